"""Plays a lesson through: the scene of each step, and a way to meet each goal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.analysis.results import Results, revised
from engine.analysis.settings import PARTS, Settings, fields_of
from engine.analysis.work import Goal, Scene, Sliders
from engine.decimals import as_decimal
from engine.geometry.axis import Axis
from engine.geometry.curves import along_ranking
from engine.geometry.stops import find_stops
from engine.progress import Progress, unwatched
from engine.stored import fields_from_stored
from engine.teaching.figures import POLICIES, figure, policy_named
from engine.teaching.lessons import Lesson, naming, place_of_step
from engine.teaching.story import Shot, check_figures, open_data
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

SEARCHED_ROWS = 500


@dataclass(frozen=True, eq=False)
class PreparedStep(Shot):
    """A shot, with the settings that meet its scene's goal."""

    solution: Settings | None = None


@dataclass(frozen=True, eq=False)
class Course:
    lesson: Lesson
    steps: tuple[PreparedStep, ...]

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return tuple(step.scene for step in self.steps)


def prepare_lesson(lesson: Lesson, progress: Progress = unwatched) -> Course:
    """Raises an `InputError` that names the step whose scene, figure or goal does not work.

    A step goes on from the solution of the one before.
    """
    prepared: list[PreparedStep] = []
    data: str | Sliders = lesson.example
    with naming(f'"{lesson.title}"'):
        results = open_data(data, progress)
        opened: dict[str | Sliders, Results] = {data: results}
        for index, step in enumerate(lesson.steps):
            progress(tr("Preparing the lesson"), index / len(lesson.steps))
            with naming(place_of_step(index, step.title)):
                hidden = results.settings.hidden if step.show is None else frozenset(PARTS) - step.show
                Settings(hidden=step.show or frozenset())  # refuses a part that does not exist
                if other := step.example or step.sandbox:
                    data = other
                    results = opened[data] = opened.get(data) or open_data(data, progress)
                results = revised(results, replace(results.settings, hidden=hidden, spotlight=step.spotlight))
                results = _set(results, step.set)
                prepared.append(prove(Shot(step.scene(results.settings, data), results)))
            results = revised(results, prepared[-1].solution or results.settings)
    return Course(lesson, tuple(prepared))


def prove(shot: Shot) -> PreparedStep:
    """Any scene as a step: its figures exist, and its goal is not met yet but can be."""
    check_figures(shot)
    goal = shot.scene.goal
    if goal and is_met(goal, shot.results):
        raise InputError(
            "goal_already_met", Text("The goal is met before the learner does anything. Start from another cutoff.")
        )
    return PreparedStep(shot.scene, shot.results, _solve(goal, shot.results) if goal else None)


def lesson_opening(lesson: Lesson) -> tuple[str, dict[str, Any]]:
    """The example and the settings that a lesson opens with, with every part showing."""
    first = prepare_lesson(replace(lesson, steps=lesson.steps[:1])).steps[0]
    settings = replace(first.results.settings, hidden=frozenset(), spotlight=None)
    return first.scene.example or lesson.example, fields_of(settings)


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
    yield from map(choices.cutoff_for, along_ranking(choices, opening.ledger, SEARCHED_ROWS).rows.tolist())
