"""A scene's end is set as a time in the story, such as a pause in its recording, and is kept as its move and hold."""

from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.work import LONGEST_SECONDS, Scene

SHORTEST_SECONDS = 0.2


def dragged_to(scenes: Sequence[Scene], index: int, time: float, pushes: bool = False) -> tuple[Scene, ...]:
    """End a scene as near to `time` as it can. The later ends stay where they are, unless it `pushes` them along."""
    scene, later = scenes[index], list(scenes[index + 1 :])
    seconds = time - sum(each.seconds for each in scenes[:index])
    if later and not pushes:
        both = scene.seconds + later[0].seconds
        seconds = max(min(seconds, both - SHORTEST_SECONDS), both - later[0].move - LONGEST_SECONDS)
        later[0] = _lasting(later[0], both - _lasting(scene, seconds).seconds)
    return (*scenes[:index], _lasting(scene, seconds), *later)


def tapped_at(scenes: Sequence[Scene], index: int, time: float) -> tuple[Scene, ...]:
    """End a scene at `time`. The later ends are pushed along only if the next scene would have no time to hold."""
    left = sum(each.seconds for each in scenes[: index + 2]) - time
    holds = (left - each.move for each in scenes[index + 1 : index + 2])
    return dragged_to(scenes, index, time, any(not 0 < hold <= LONGEST_SECONDS for hold in holds))


def _lasting(scene: Scene, seconds: float) -> Scene:
    """Change a scene's hold, to the thousandth of a second. Its move is shortened only once no hold is left."""
    seconds = round(max(seconds, SHORTEST_SECONDS), 3)
    move = min(scene.move, seconds)
    return replace(scene, move=move, hold=min(round(seconds - move, 3), LONGEST_SECONDS))
