"""This module finds what a lesson's step must hide, so that it gives away no answer."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.analysis.settings import PARTS, Settings
from engine.analysis.work import RATES, Scene
from engine.cases import Cases
from engine.counting.outcomes import CELLS
from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.tasks import Effort, answer_of, is_right, is_settled, locked, task_id
from engine.teaching.course import Course, PreparedStep
from engine.teaching.lessons import FIGURE
from engine.teaching.quantities import quantity

CURVE_VIEWS = {
    "by-cutoff": "ranking.rates",
    **{name: f"ranking.{name}" for name in ("roc", "precision-recall", "gains")},
}
_PRINTED_IN: dict[Any, tuple[str, ...]] = {
    **dict.fromkeys(CELLS, ("tiles", "headline", "precision", "recall")),
    **dict.fromkeys(("cost", "saving", "extra_cost"), ("headline", "cost")),
    **dict.fromkeys(("specificity", "npv"), RATES),  # in clinical words they stand in the place of others
    "flagged": ("headline",),
    "precision": ("precision", "f1"),
    "recall": ("recall", "f1"),
    "f1": ("f1",),
    "plain_average": ("f1",),
    "accuracy": ("accuracy",),
}
"""The parts of the first screen in which a figure can be read."""


def concealed(scene: Scene) -> frozenset[str]:
    """What waits for the answers: all that the step names, and all that would print the figure to be worked out."""
    if not scene.calculation:
        return frozenset(scene.conceal)
    printing = _PRINTED_IN.get(scene.calculation.figure, ())
    return frozenset({*scene.conceal, "headline", "tabs", "view", "cost", *RATES, *printing})


def covered(scene: Scene, settings: Settings) -> Settings:
    """`settings` as they show before the answers."""
    parts = concealed(scene)
    view = "outcomes" if "view" in parts else settings.display.view
    return settings.replace(hidden=settings.display.hidden | (parts - {"view", "figures"}), view=view)


def kept_for(later: Sequence[Scene], scene: Scene) -> frozenset[str]:
    """The parts of `scene` that print what a later step has the learner work out."""
    alike = (each for each in later if (each.data, each.settings.cutoff) == (scene.data, scene.settings.cutoff))
    return frozenset(
        part for each in alike if each.calculation for part in _PRINTED_IN.get(each.calculation.figure, ())
    )


def as_step(scene: Scene, later: Sequence[Scene]) -> Scene:
    """The window shows what the editor's frame does, as far as it can, less what is kept for the later steps."""
    curves = (CURVE_VIEWS[part] for part in scene.parts if part in CURVE_VIEWS)
    view = scene.settings.display.view if "tab" in scene.parts else next(curves, "outcomes")
    hidden = frozenset(PARTS).difference(scene.parts) | kept_for(later, scene)
    return replace(scene, settings=scene.settings.replace(hidden=hidden, view=view))


def parts_in_window(settings: Settings) -> frozenset[str]:
    """The parts that the window shows, named as a frame's are. The tiles and the rates stay beside every view."""
    view = settings.display.view
    curves = (part for part, its_view in CURVE_VIEWS.items() if its_view == view)
    below = (*RATES, "cost") if view == "outcomes" else (*RATES, "tab", *curves)
    return frozenset({"headline", "dots", "tiles", *below}) - settings.display.hidden


def _are_same(one: Cases, other: Cases) -> bool:
    """Say whether these are the same cases. A lesson that comes back to drawn cases draws them anew."""
    return one is other or (np.array_equal(one.scores, other.scores) and np.array_equal(one.labels, other.labels))


def gives_away(later: PreparedStep, step: PreparedStep, task: str) -> bool:
    """Whether the `later` step opens on a way to meet the goal of `step`, or prints its figure."""
    now, asked = later.results, step.scene.calculation
    if task == "calculation" and asked and asked.figure in FIGURE.findall(f"{later.scene.name} {later.scene.caption}"):
        quoted = quantity(now, asked.figure)[0]
        if quoted is not None and math.isclose(float(quoted), answer_of(step)):  # on whichever cases
            return True
    if task in ("question", "writing") or not _are_same(now.study.cases, step.results.study.cases):
        return False
    if task == "inquiry":
        return True  # what follows on the same cases builds on its findings
    if task == "goal":
        return is_right(step, task, locked(step, now.settings))
    assert asked
    if not asked.figure:
        return False
    value = quantity(now, asked.figure)[0]
    if value is None or float(value) != answer_of(step):
        return False
    is_printed = not parts_in_window(now.settings).isdisjoint(_PRINTED_IN.get(asked.figure, ()))
    return is_printed and now.outcomes == step.results.outcomes


def spoiled_by(index: int, course: Course, record: LessonRecord, in_test: bool) -> list[tuple[int, str]]:
    """The skipped tasks, each with its step, whose answers show in step `index`. The last page shows none."""
    return [
        (earlier, task)
        for later in course.steps[index : index + 1]
        for earlier, step in enumerate(course.steps[:index])
        for task in step.scene.tasks
        if not is_settled(step, task, record.efforts.get(task_id(earlier, task), Effort()), in_test)
        and gives_away(later, step, task)
    ]
