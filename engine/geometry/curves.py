"""Curves at screen resolution. None of them passes over the table."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.sweep import Sweep
from engine.decisions.costs import Costs
from engine.geometry.axis import Axis

TOP_ROWS = 300
"""The first rows are always drawn, since that is where precision jumps about."""


@dataclass(frozen=True, eq=False)
class Rates:
    """The rates at some rows of a table; NaN where one is undefined."""

    sweep: Sweep
    rows: Ints

    @property
    def precision(self) -> Floats:
        return _rates(self.sweep.tp[self.rows], self.sweep.flagged(self.rows))

    @property
    def recall(self) -> Floats:
        return _rates(self.sweep.tp[self.rows], self.sweep.positives)

    @property
    def f1(self) -> Floats:
        return _rates(2 * self.sweep.tp[self.rows], self.sweep.flagged(self.rows) + self.sweep.positives)

    @property
    def false_positive_rate(self) -> Floats:
        return _rates(self.sweep.fp[self.rows], self.sweep.negatives)

    @property
    def flagged_share(self) -> Floats:
        return _rates(self.sweep.flagged(self.rows), self.sweep.cases)

    def costs(self, costs: Costs) -> Floats:
        sweep = self.sweep
        return costs.totals(sweep.tp[self.rows], sweep.fp[self.rows], sweep.positives, sweep.negatives)


def along_axis(axis: Axis, pixels: int) -> tuple[Floats, Rates]:
    """Positions across an axis, and the rates of the cutoffs that stand there."""
    positions = np.linspace(0, 1, max(pixels, 2))
    rows = axis.rows_at(positions)
    if axis.kind == "rank":  # no cutoff stands inside a tie, so join its ends
        rows = np.unique(np.append(rows, axis.sweep.last_row))[::-1]
        positions = axis.places_of_rows(rows)
    return positions, Rates(axis.sweep, rows)


def along_ranking(choices: Choices, points: int) -> Rates:
    """The rates at rows spread over both classes, from flagging nobody to flagging everyone."""
    shares = np.linspace(0, 1, points)
    places = [np.arange(min(TOP_ROWS, choices.last)), np.array([choices.last])]
    for counts in (choices.tp, choices.fp):
        reached = counts.searchsorted((shares * counts[-1]).astype(np.int64))
        places += [reached, np.maximum(reached - 1, 0)]  # both ends of a tie
    return Rates(choices.sweep, choices.rows(np.unique(np.concatenate(places))))


def _rates(part: Ints, whole: Ints | int) -> Floats:
    rates = np.full(len(part), np.nan)
    np.divide(part, whole, out=rates, where=np.asarray(whole) > 0)
    return rates
