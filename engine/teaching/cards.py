"""The title cards that part a work's scenes into lessons."""

import secrets
from collections.abc import Sequence

from engine.analysis.work import Scene


def is_lesson_card(scene: Scene) -> bool:
    return scene.is_title and scene.starts_lesson


def lessons_among(scenes: Sequence[Scene]) -> list[tuple[Scene | None, list[Scene]]]:
    """Split scenes into lessons at their title cards. Those before the first card count if they ask anything."""
    groups: list[tuple[Scene | None, list[Scene]]] = [(None, [])]
    for scene in scenes:
        if is_lesson_card(scene):
            groups.append((scene, []))
        else:
            groups[-1][1].append(scene)
    return [(card, steps) for card, steps in groups if steps and (card or any(step.tasks for step in steps))]


def new_id() -> str:
    """Make the lasting identity of a new lesson or step."""
    return secrets.token_hex(6)
