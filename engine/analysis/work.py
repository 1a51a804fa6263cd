"""What is open: results to look at, and the scenes that were named along the way."""

from dataclasses import dataclass

from engine.analysis.results import Results
from engine.analysis.settings import Settings

MOST_SCENES = 200


@dataclass(frozen=True)
class Scene:
    name: str
    settings: Settings


@dataclass(frozen=True, eq=False)
class Work:
    results: Results
    scenes: tuple[Scene, ...] = ()
