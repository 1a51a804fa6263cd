"""Plays a lesson through: the scene of each step, and a way to meet each goal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.axis import Axis
from engine.curves import along_ranking
from engine.decimals import as_decimal
from engine.errors import InputError
from engine.plain_data import fields_from_plain
from engine.progress import Progress, unwatched
from engine.results import Results, revised
from engine.settings import PARTS, Settings, fields_of
from engine.source import Source
from engine.stops import find_stops
from engine.teaching.figures import POLICIES, figure, policy_named
from engine.teaching.lessons import FIGURE, Goal, Lesson, Step, naming, place_of_step

SEARCHED_ROWS = 500


@dataclass(frozen=True, eq=False)
class Staged:
    """A step with the scene that it starts from. Later steps go on from its `solution`."""

    step: Step
    scene: Results
    solution: Settings | None


@dataclass(frozen=True, eq=False)
class Course:
    lesson: Lesson
    steps: tuple[Staged, ...]


def stage_lesson(lesson: Lesson, progress: Progress = unwatched) -> Course:
    """Raises an `InputError` that names the step whose scene, figure or goal does not work."""
    staged: list[Staged] = []
    with naming(f'"{lesson.title}"'):
        results = Source(example=lesson.example).open(progress).results
        for index, step in enumerate(lesson.steps):
            progress("Preparing the lesson", index / len(lesson.steps))
            with naming(place_of_step(index, step.title)):
                staged.append(_stage(step, results, progress))
            results = revised(staged[-1].scene, staged[-1].solution or staged[-1].scene.settings)
    return Course(lesson, tuple(staged))


def lesson_source(lesson: Lesson) -> Source:
    """The scene that a lesson opens with, with every part showing."""
    first = stage_lesson(replace(lesson, steps=lesson.steps[:1])).steps[0]
    settings = replace(first.scene.settings, hidden=frozenset(), spotlight=None)
    return Source(example=first.step.example or lesson.example, chosen=fields_of(settings))


def is_met(goal: Goal, results: Results) -> bool:
    def margin(name: str, bound: float) -> float | None:
        value, unit = figure(results, name)
        if unit == "text":
            raise InputError(f'"{name}" is not a number, so it cannot be a goal.')
        if value is None or isinstance(value, str):
            return None
        return float(value - (bound if isinstance(value, float) else as_decimal(bound)))

    over = [margin(*each) for each in goal.at_least.items()]
    under = [margin(*each) for each in goal.at_most.items()]
    return all(gap is not None and gap >= 0 for gap in over) and all(gap is not None and gap <= 0 for gap in under)


def _stage(step: Step, before: Results, progress: Progress) -> Staged:
    hidden = before.settings.hidden if step.show is None else frozenset(PARTS) - step.show
    Settings(hidden=step.show or frozenset())  # refuses a part that does not exist
    if step.example:
        before = Source(example=step.example).open(progress).results
    scene = _set(revised(before, replace(before.settings, hidden=hidden, spotlight=step.spotlight)), step.set)
    for text in step.texts():
        for name in FIGURE.findall(text):
            figure(scene, name)
    if step.goal and is_met(step.goal, scene):
        raise InputError("The goal is met before the learner does anything. Start from another cutoff.")
    return Staged(step, scene, _solve(step.goal, scene) if step.goal else None)


def _set(results: Results, plain: Mapping[str, Any]) -> Results:
    """Besides a number, a cutoff may be "nobody" or a policy's name, and any setting may be "none"."""
    chosen = {name: None if value in ("none", "nobody") else value for name, value in plain.items()}
    policy_name = chosen.pop("cutoff") if isinstance(chosen.get("cutoff"), str) else None
    results = revised(results, replace(results.settings, **fields_from_plain(Settings, chosen, "set")))
    segment = results.settings.segment
    if segment and segment not in results.study.tables.segments:
        raise InputError(f'This example has no segment "{segment}".')
    if policy_name is None:
        return results
    if policy_name not in POLICIES:
        raise InputError(f'The cutoff must be a number, "nobody", or one of: {", ".join(POLICIES)}.')
    policy = policy_named(results, policy_name)
    if policy is None:
        raise InputError(f'There is no "{policy_name}" policy with these settings.')
    return results.changed(results.moved(results.plan.shown_cutoff(policy)))


def _solve(goal: Goal, scene: Results) -> Settings:
    tries = (
        [_set(scene, goal.solution)]
        if goal.solution
        else (scene.changed(scene.moved(each)) for each in _cutoffs(scene))
    )
    solved = next((results for results in tries if is_met(goal, results)), None)
    if solved is None and goal.solution:
        raise InputError("The goal's solution does not meet it.")
    if solved is None:
        raise InputError("No cutoff was found that meets the goal. Ease it, or give its solution.")
    return solved.settings


def _cutoffs(scene: Results) -> Iterator[float | None]:
    """Round ones first, the nearest to the scene's own first of those."""
    choices, here = scene.plan.choices, scene.current.row
    stops = find_stops(Axis(scene.sweep), choices, 126)
    nearby = sorted(map(stops.at, np.linspace(0, 1, 126).tolist()), key=lambda stop: abs(stop[1] - here))
    yield from (cutoff for cutoff, _ in nearby)
    yield from (policy.cutoff for name in POLICIES if (policy := policy_named(scene, name)))
    yield from map(choices.cutoff_for, along_ranking(choices, SEARCHED_ROWS).rows.tolist())
