"""What a learner needs in order to meet a goal: the figures to watch, and the way to go after a miss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.analysis.results import Results, revised
from engine.analysis.work import Goal
from engine.geometry.crowd import MOST_IN_A_CROWD
from engine.migration import renamed
from engine.teaching.course import PreparedStep, shortfalls

SOUGHT: dict[str, str | None] = {
    "extra_cost": "cost",
    "spare_flags": "flagged",
    "catches_short": "tp",
    "share_of_best": None,
    "repaired": None,
    "auc": None,
    "shown_segment_auc": None,
}
"""These figures would answer the task, so another is watched in their place. None: the dots or a control show it."""


@dataclass(frozen=True)
class Gauge:
    """A gauge is a figure that the learner watches, with the bounds that the goal sets on it."""

    figure: str
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Way:
    """A way is the change of one setting that leads from a miss towards the goal."""

    setting: str
    change: Literal["more", "fewer", "raise", "lower", "other"]  # more or fewer are flagged, for a cutoff


def gauges(step: PreparedStep, unanswered: Sequence[PreparedStep]) -> list[Gauge]:
    """List the figures of a step's goal, less any that an `unanswered` step asks for on the same cases."""
    goal, cases = step.scene.goal, step.results.study.cases
    if goal is None or goal.unseen:
        return []
    others = (each for each in unanswered if each is not step and each.results.study.cases is cases)
    asked = {each.scene.calculation.figure for each in others if each.scene.calculation}
    found: dict[str, Gauge] = {}
    for name in (*goal.at_least, *goal.at_most):
        if name not in SOUGHT:
            found[name] = Gauge(name, goal.at_least.get(name), goal.at_most.get(name))
        elif watched := SOUGHT[name]:
            found.setdefault(watched, Gauge(watched))
    return [gauge for name, gauge in found.items() if name not in asked]


def way_on(step: PreparedStep, missed: Results) -> Way | None:
    """Find what sets a miss apart from the goal's solution. Any other setting is put right before the cutoff."""
    goal, solution = step.scene.goal, step.solution
    assert goal
    assert solution
    for name in renamed(goal.solution).keys() - {"cutoff", "segment_cutoffs"}:
        now, wanted = missed.settings.value(name), solution.value(name)
        if now == wanted:
            continue
        if isinstance(wanted, bool) or not (isinstance(now, int | float) and isinstance(wanted, int | float)):
            return Way(name, "other")
        return Way(name, "raise" if now < wanted else "lower")
    more = revised(missed, solution).outcomes.flagged - missed.outcomes.flagged
    return Way("cutoff", "more" if more > 0 else "fewer") if more else None


def scores_at_fault(goal: Goal, missed: Results) -> tuple[float, ...]:
    """Return the scores of the misses or of the false alarms, whichever keep a try from the goal."""
    cases, sweep, row = missed.study.cases, missed.sweep, missed.current.row
    faults = set(shortfalls(goal, missed))
    if len(cases.scores) > MOST_IN_A_CROWD:
        return ()
    if faults & {("recall", True), ("tp", True), ("fn", False)}:
        counts, rows = sweep.tp, range(row + 1, sweep.last_row + 1)
    elif faults & {("precision", True), ("fp", False)}:
        counts, rows = sweep.fp, range(1, row + 1)
    else:
        return ()
    return tuple(sweep.score(each) for each in rows if counts[each] > counts[each - 1])
