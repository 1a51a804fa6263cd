"""Plays a lesson through: the scene of each step, and a way to meet each goal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.analysis.results import Results, revised
from engine.analysis.settings import PARTS, Settings, fields_of
from engine.decimals import as_decimal
from engine.geometry.axis import Axis
from engine.geometry.curves import along_ranking
from engine.geometry.stops import find_stops
from engine.progress import Progress, unwatched
from engine.stored import fields_from_stored
from engine.teaching.examples import example_named
from engine.teaching.figures import POLICIES, figure, policy_named
from engine.teaching.lessons import FIGURE, Goal, Lesson, Step, naming, place_of_step
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

SEARCHED_ROWS = 500


@dataclass(frozen=True, eq=False)
class PreparedStep:
    """A step with the scene that it starts from. Later steps go on from its `solution`."""

    step: Step
    opening: Results
    solution: Settings | None


@dataclass(frozen=True, eq=False)
class Course:
    lesson: Lesson
    steps: tuple[PreparedStep, ...]


def prepare_lesson(lesson: Lesson, progress: Progress = unwatched) -> Course:
    """Raises an `InputError` that names the step whose scene, figure or goal does not work."""
    prepared: list[PreparedStep] = []
    with naming(f'"{lesson.title}"'):
        results = example_named(lesson.example).results(progress)
        for index, step in enumerate(lesson.steps):
            progress(tr("Preparing the lesson"), index / len(lesson.steps))
            with naming(place_of_step(index, step.title)):
                prepared.append(_prepare(step, results, progress))
            results = revised(prepared[-1].opening, prepared[-1].solution or prepared[-1].opening.settings)
    return Course(lesson, tuple(prepared))


def lesson_opening(lesson: Lesson) -> tuple[str, dict[str, Any]]:
    """The example and the settings that a lesson opens with, with every part showing."""
    first = prepare_lesson(replace(lesson, steps=lesson.steps[:1])).steps[0]
    settings = replace(first.opening.settings, hidden=frozenset(), spotlight=None)
    return first.step.example or lesson.example, fields_of(settings)


def is_met(goal: Goal, results: Results) -> bool:
    def margin(name: str, bound: float) -> float | None:
        value, unit = figure(results, name)
        if unit == "text":
            raise InputError(
                "not_a_figure_to_reach", Text('"{name}" is not a number, so it cannot be a goal.', name=name)
            )
        if value is None or isinstance(value, str):
            return None
        return float(value - (bound if isinstance(value, float) else as_decimal(bound)))

    over = [margin(*each) for each in goal.at_least.items()]
    under = [margin(*each) for each in goal.at_most.items()]
    return all(gap is not None and gap >= 0 for gap in over) and all(gap is not None and gap <= 0 for gap in under)


def _prepare(step: Step, before: Results, progress: Progress) -> PreparedStep:
    hidden = before.settings.hidden if step.show is None else frozenset(PARTS) - step.show
    Settings(hidden=step.show or frozenset())  # refuses a part that does not exist
    if step.example:
        before = example_named(step.example).results(progress)
    opening = _set(revised(before, replace(before.settings, hidden=hidden, spotlight=step.spotlight)), step.set)
    for text in step.texts():
        for name in FIGURE.findall(text):
            figure(opening, name)
    if step.goal and is_met(step.goal, opening):
        raise InputError(
            "goal_already_met", Text("The goal is met before the learner does anything. Start from another cutoff.")
        )
    return PreparedStep(step, opening, _solve(step.goal, opening) if step.goal else None)


def _set(results: Results, stored: Mapping[str, Any]) -> Results:
    """Besides a number, a cutoff may be "nobody" or a policy's name, and any setting may be "none"."""
    chosen = {name: None if value in ("none", "nobody") else value for name, value in stored.items()}
    policy_name = chosen.pop("cutoff") if isinstance(chosen.get("cutoff"), str) else None
    results = revised(results, replace(results.settings, **fields_from_stored(Settings, chosen, "set")))
    segment = results.settings.segment
    if segment and segment not in results.study.models.segments:
        raise InputError("no_such_segment", Text('This example has no segment "{name}".', name=segment))
    if policy_name is None:
        return results
    if policy_name not in POLICIES:
        raise InputError(
            "bad_cutoff", Text('The cutoff must be a number, "nobody", or one of: {known}.', known=", ".join(POLICIES))
        )
    policy = policy_named(results, policy_name)
    if policy is None:
        raise InputError("no_such_policy", Text('There is no "{name}" policy with these settings.', name=policy_name))
    return results.changed(results.moved(results.plan.shown_cutoff(policy)))


def _solve(goal: Goal, opening: Results) -> Settings:
    tries = (
        [_set(opening, goal.solution)]
        if goal.solution
        else (opening.changed(opening.moved(each)) for each in _cutoffs(opening))
    )
    solved = next((results for results in tries if is_met(goal, results)), None)
    if solved is None and goal.solution:
        raise InputError("wrong_solution", Text("The goal's solution does not meet it."))
    if solved is None:
        raise InputError(
            "goal_unreachable", Text("No cutoff was found that meets the goal. Ease it, or give its solution.")
        )
    return solved.settings


def _cutoffs(opening: Results) -> Iterator[float | None]:
    """Round ones first, the nearest to the scene's own first of those."""
    choices, here = opening.plan.choices, opening.current.row
    stops = find_stops(Axis(opening.sweep), choices, 126)
    nearby = sorted(map(stops.at, np.linspace(0, 1, 126).tolist()), key=lambda stop: abs(stop[1] - here))
    yield from (cutoff for cutoff, _ in nearby)
    yield from (policy.cutoff for name in POLICIES if (policy := policy_named(opening, name)))
    yield from map(choices.cutoff_for, along_ranking(choices, SEARCHED_ROWS).rows.tolist())
