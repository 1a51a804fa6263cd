"""These sentences tell a teacher who marks by hand which answers the key accepts."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor, log10

from engine.analysis.results import Results
from engine.teaching.classroom.tasks import answer_of, answer_unit, is_right, locked, slack_at
from engine.teaching.course import PreparedStep
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.lessons import written


def accepted_figures(step: PreparedStep) -> str:
    """The ends are rounded inwards, so the window accepts all that the key does."""
    value, unit = answer_of(step), answer_unit(step)
    slack = slack_at(step, value)
    if not slack or (unit in ("count", "money") and slack <= 0.5):
        return ""
    scale = 10 ** -floor(log10(slack))
    ends = ceil((value - slack) * scale - 1e-9) / scale, floor((value + slack) * scale + 1e-9) / scale
    low, high = map(numbers.short_percent if unit in ("share", "points") else numbers.exactly, ends)
    return tr("Accept {low} to {high}.", low=low, high=high)


def accepted_among(step: PreparedStep, offered: Sequence[Results]) -> str:
    """Nothing, where only the key's own answer will do."""
    cutoffs = [written(each, "cutoff") for each in offered if _meets(step, each.settings.cutoff)]
    return tr("In the table, accept: {cutoffs}.", cutoffs=" · ".join(cutoffs)) if cutoffs[1:] else ""


def accepted_cutoffs(step: PreparedStep) -> str:
    """Say which cutoffs meet a step's goal. Each split of the cases is tried, so they must be few."""
    sweep = step.results.sweep
    runs = groupby(range(1, sweep.last_row + 1), lambda row: _meets(step, sweep.score(row)))
    nobody = tr("Accept flagging nobody.") if _meets(step, None) else ""
    return paragraph(nobody, *(_span(step, list(rows)) for is_met, rows in runs if is_met))


def _meets(step: PreparedStep, cutoff: float | None) -> bool:
    return is_right(step, "goal", locked(step, step.results.moved(cutoff)))


def _span(step: PreparedStep, rows: list[int]) -> str:
    """From the score that must be flagged, to the first that must not."""
    sweep = step.results.sweep
    last = numbers.exactly(sweep.score(rows[0]), 2)
    if rows[-1] == sweep.last_row:
        if sweep.lower_is_positive:
            return tr("Accept any cutoff of {last} or more.", last=last)
        return tr("Accept any cutoff of {last} or less.", last=last)
    beyond = numbers.exactly(sweep.score(rows[-1] + 1), 2)
    if sweep.lower_is_positive:
        return tr("Accept any cutoff that is at least {last} and below {beyond}.", last=last, beyond=beyond)
    return tr("Accept any cutoff that is above {beyond} and at most {last}.", last=last, beyond=beyond)
