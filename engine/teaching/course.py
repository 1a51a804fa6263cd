"""Plays a lesson through: the scene of each step, and a way to meet each goal."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.analysis.assumptions import COSTS
from engine.analysis.results import Results, revised
from engine.analysis.settings import PARTS, Settings
from engine.analysis.work import Goal, Scene, Sliders
from engine.cases import Cases
from engine.decimals import as_decimal
from engine.geometry.axis import Axis
from engine.geometry.curves import along_ranking
from engine.geometry.stops import find_stops
from engine.migration import FORMER_NAMES, renamed
from engine.option_spec import check_name
from engine.progress import Progress, unwatched
from engine.stored import fields_from_stored
from engine.teaching.drawn import open_drawn
from engine.teaching.figures import POLICIES, Unit, policy_named
from engine.teaching.inquiry import check_inquiry
from engine.teaching.lessons import FIGURE, Lesson, in_language, naming, place_of_step
from engine.teaching.misconceptions import MISCONCEPTIONS, Slip, slips
from engine.teaching.quantities import quantity
from engine.teaching.story import Shot, check_figures, open_data
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

SEARCHED_ROWS = 500
MOST_BY_HAND = 30
SAMPLED_ROWS = 1000
Opened = dict[str | Sliders, Results]
_BASIS = (
    *("cutoff", "review_cutoff", "miss_cost", "false_alarm_cost", "hit_cost", "pass_cost", "action_cost"),
    *("success_share", "miss_amount", "false_alarm_amount", "hit_amount", "pass_amount", "review_cost"),
    *("capacity", "power", "repaired", "test_share", "base_rate", "volume", "required_recall", "required_precision"),
)


@dataclass(frozen=True, eq=False)
class PreparedStep(Shot):
    """A shot, with the settings that meet its scene's goal."""

    unseen: Results | None = None  # the cases on which the goal is judged, where they are not the step's own
    judged: dict[object, bool] = field(default_factory=dict)  # the tries at its goal so far, which a class repeats

    @cached_property
    def solution(self) -> Settings | None:
        return _solve(self.scene.goal, self.unseen or self.results) if self.scene.goal else None

    @cached_property
    def figure(self) -> tuple[float, Unit]:
        """Return the number that the learner is to work out, with its unit."""
        asked = self.scene.calculation
        assert asked
        value, unit = quantity(self.results, asked.figure) if asked.figure else (asked.number, "number")
        return float(value or 0), unit

    @cached_property
    def findings(self) -> list[Results]:
        """Return the evidence for each lead of the step's inquiry."""
        leads = self.scene.inquiry.leads if self.scene.inquiry else ()
        return [_set(self.results, {**lead.set, "hidden": sorted(set(PARTS) - lead.show)}) for lead in leads]

    @cached_property
    def slips(self) -> list[Slip]:
        asked = self.scene.calculation
        return list(slips(self.results, asked.figure)) if asked and asked.figure else []

    @cached_property
    def basis(self) -> str:
        """Digest the cases and the settings on which the answers rest."""
        cases, settings = self.results.study.cases, self.scene.settings.flat()
        values = [len(cases.scores), *(np.inf if settings[name] is None else settings[name] for name in _BASIS)]
        numbers = np.concatenate((values, cases.scores[:SAMPLED_ROWS], cases.labels[:SAMPLED_ROWS]), dtype="<f8")
        return hashlib.sha256(numbers.round(6).tobytes()).hexdigest()[:12]

    @cached_property
    def levers(self) -> frozenset[str]:
        """The settings by which the goal may be met. Making mistakes free is no way to cut their cost."""
        named = set(renamed(self.scene.goal.solution) if self.scene.goal else ())
        return frozenset({"cutoff", "review_cutoff", *named, *(() if named.isdisjoint(COSTS) else COSTS)})


@dataclass(frozen=True, eq=False)
class Course:
    lesson: Lesson
    steps: tuple[PreparedStep, ...]

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return tuple(step.scene for step in self.steps)


def prepare_lesson(
    lesson: Lesson, progress: Progress = unwatched, is_proven: bool = False, examples: Opened | None = None
) -> Course:
    """Raises an `InputError` that names the step whose scene, figure or goal does not work.

    A step goes on from the solution of the one before, unless it starts afresh. A lesson that `is_proven` already is
    neither checked nor translated again, and its goals are solved only when needed. Lessons that are given the
    same `examples` count each one once.
    """
    prepared: list[PreparedStep] = []
    lesson = lesson if is_proven else in_language(lesson)
    data: str | Sliders | None = None if lesson.cases else lesson.example
    opened = {} if examples is None else examples

    def counted(data: str | Sliders) -> Results:
        if data not in opened:
            opened[data] = open_data(data, progress)
        return opened[data]

    with naming(f'"{lesson.title}"'):
        results = counted(data) if data else open_drawn(lesson.cases, lesson.student)
        for index, step in enumerate(lesson.steps):
            progress(tr("Preparing the lesson"), index / len(lesson.steps))
            with naming(place_of_step(index, step.title)):
                goal = prepared[-1].scene.goal if prepared and not step.is_afresh else None
                if goal and (goal.solution or "cutoff" not in step.set) and prepared[-1].solution:
                    results = revised(results, prepared[-1].solution)
                hidden = results.display.hidden if step.show is None else frozenset(PARTS) - step.show
                if step.show and not is_proven:
                    Settings.of(hidden=step.show)  # refuses a part that does not exist
                if other := step.example or step.sandbox:
                    data = other
                    results = counted(data)
                elif step.cases:
                    data, results = None, open_drawn(step.cases, lesson.student)
                shown = results.display
                if (shown.hidden, shown.spotlight, shown.ringed) != (hidden, step.spotlight, ()):
                    staged = results.settings.replace(hidden=hidden, spotlight=step.spotlight, ringed=())
                    results = revised(results, staged)
                results = _set(results, step.set)
                shot = Shot(step.scene(results.settings, data), results)
                prepared.append((_as_step if is_proven else prove)(shot, lesson.student))
    return Course(lesson, tuple(prepared))


def prove(shot: Shot, student: str = "") -> PreparedStep:
    """Any scene as a step: its figures exist, its questions have answers, and its goal is not met yet but can be."""
    check_figures(shot)
    _check_tasks(shot)
    step, goal = _as_step(shot, student), shot.scene.goal
    if goal and is_met(goal, step.unseen or step.results):
        raise InputError(
            "goal_already_met", Text("The goal is met before the learner does anything. Start from another cutoff.")
        )
    _ = step.solution, step.findings  # these refuse a goal that cannot be met, and settings that do not exist
    return step


def _as_step(shot: Shot, student: str) -> PreparedStep:
    unseen = shot.scene.goal and shot.scene.goal.unseen
    judged = revised(open_drawn(unseen, student), shot.results.settings) if unseen else None
    return PreparedStep(shot.scene, shot.results, judged)


def _check_tasks(shot: Shot) -> None:
    scene = shot.scene
    if scene.by_hand and len(shot.results.study.cases.scores) > MOST_BY_HAND:
        raise InputError("too_many_cards", Text("At most {most} cases can be sorted by hand.", most=MOST_BY_HAND))
    if scene.inquiry:
        check_inquiry(scene.inquiry)
    if question := scene.question:
        if len(question.answers) < 2 or sum(answer.right for answer in question.answers) != 1:
            raise InputError("bad_question", Text("A question needs two or more answers, and just one that is right."))
        for mistake in filter(None, (answer.mistake for answer in question.answers)):
            check_name(Text("misconception"), mistake, tuple(MISCONCEPTIONS))
    if scene.goal and not (scene.goal.at_least or scene.goal.at_most):
        raise InputError("bad_goal", Text("A goal needs a figure to reach."))
    asked = scene.calculation
    if asked and not asked.figure and asked.number is None:
        raise InputError("nothing_to_work_out", Text("Give the number that is the right answer, or name a figure."))
    if asked and asked.figure:
        value, _ = quantity(shot.results, asked.figure)
        if value is None or isinstance(value, str) or value == np.inf:
            refusal = Text('"{name}" is not a number in this step, so nobody can work it out.', name=asked.figure)
            raise InputError("nothing_to_work_out", refusal)
        if asked.figure in FIGURE.findall(" ".join((scene.name, scene.caption, scene.code, asked.ask))):
            refusal = Text('The text gives away "{name}", which the learner is to work out.', name=asked.figure)
            raise InputError("answer_in_text", refusal)


def lesson_opening(lesson: Lesson) -> tuple[Cases, dict[str, Any]]:
    """The cases and the settings that a lesson opens with, with every part showing."""
    first = prepare_lesson(replace(lesson, steps=lesson.steps[:1])).steps[0].results
    return first.study.cases, first.settings.replace(hidden=frozenset(), spotlight=None).flat()


def is_met(goal: Goal, results: Results) -> bool:
    return not any(_missed(goal, results))


def shortfalls(goal: Goal, results: Results) -> list[tuple[str, bool]]:
    """The figures that miss their bounds, and whether each is too low."""
    return list(_missed(goal, results))


def _missed(goal: Goal, results: Results) -> Iterator[tuple[str, bool]]:
    def margin(name: str, bound: float) -> float | None:
        value, unit = quantity(results, name)
        if unit == "text":
            raise InputError(
                "not_a_figure_to_reach", Text('"{name}" is not a number, so it cannot be a goal.', name=name)
            )
        if value is None or isinstance(value, str):
            return None
        return float(value - (bound if isinstance(value, float) else as_decimal(bound)))

    yield from (
        (name, True) for name, bound in goal.at_least.items() if (gap := margin(name, bound)) is None or gap < 0
    )
    yield from (
        (name, False) for name, bound in goal.at_most.items() if (gap := margin(name, bound)) is None or gap > 0
    )


def _set(results: Results, stored: Mapping[str, Any]) -> Results:
    """Besides a number, a cutoff may be "nobody" or a policy's name, and any setting may be "none"."""
    chosen = {name: None if value in ("none", "nobody") else value for name, value in renamed(stored).items()}
    policy_name = chosen.pop("cutoff") if isinstance(chosen.get("cutoff"), str) else None
    if chosen:
        results = revised(results, results.settings.replace(**fields_from_stored(Settings, chosen, "set")))
    segment = results.display.segment
    if segment and segment not in results.study.models.segments:
        raise InputError("no_such_segment", Text('This example has no segment "{name}".', name=segment))
    if policy_name is None:
        return results
    policy_name = FORMER_NAMES.get(policy_name, policy_name)
    if policy_name not in POLICIES:
        raise InputError(
            "bad_cutoff", Text('The cutoff must be a number, "nobody", or one of: {known}.', known=", ".join(POLICIES))
        )
    policy = policy_named(results, policy_name)
    if policy is None:
        raise InputError("no_such_policy", Text('There is no "{name}" policy with these settings.', name=policy_name))
    return results.changed(results.moved(results.plan.policies.shown_cutoff(policy)))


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
    nearby = sorted(dict.fromkeys(map(stops.at, np.linspace(0, 1, 126).tolist())), key=lambda stop: abs(stop[1] - here))
    yield from (cutoff for cutoff, _ in nearby)
    yield from (policy.cutoff for name in POLICIES if (policy := policy_named(opening, name)))
    yield from map(choices.cutoff_for, along_ranking(choices, opening.ledger, SEARCHED_ROWS).rows.tolist())


def reworded(course: Course, english: Lesson) -> Course:
    """A built-in lesson in the language now in use, with the same cases, which are not counted again."""
    lesson = replace(in_language(english), student=course.lesson.student, is_test=course.lesson.is_test)
    steps = (
        replace(prepared, scene=step.scene(prepared.scene.settings, prepared.scene.data))
        for step, prepared in zip(lesson.steps, course.steps, strict=True)
    )
    return Course(lesson, tuple(steps))
