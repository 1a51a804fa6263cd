"""Curves at screen resolution. None of them passes over the table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.costs import Costs
from engine.geometry.axis import Axis

TOP_ROWS = 300
"""The first rows are always drawn, since that is where precision jumps about."""


@dataclass(frozen=True, eq=False)
class Rates:
    """The rates at some rows of a table; NaN where one is undefined."""

    ledger: Ledger
    rows: Ints

    @cached_property
    def _counts(self) -> Floats:
        return self.ledger.counts(self.rows)

    @property
    def precision(self) -> Floats:
        return _rates(self._counts[0], self._counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return _rates(self._counts[0], float(self.ledger.sizes[0]))

    @property
    def f1(self) -> Floats:
        return _rates(2 * self._counts[0], self._counts.sum(axis=0) + float(self.ledger.sizes[0]))

    @property
    def false_positive_rate(self) -> Floats:
        return _rates(self._counts[1], float(self.ledger.sizes[1]))

    @property
    def flagged_share(self) -> Floats:
        return _rates(self._counts.sum(axis=0), self.ledger.cases)

    @property
    def amount_recall(self) -> Floats:
        caught = self.ledger.amounts(np.append(self.rows, -1))[0]
        return _rates(caught[:-1], caught[-1])

    def costs(self, costs: Costs) -> Floats:
        rows = np.append(self.rows, -1)
        return costs.totals(self.ledger.counts(rows), self.ledger.amounts(rows))[:-1]

    def net_benefit(self, cutoffs: Floats) -> Floats:
        """`cutoffs` are those of the rows, each below 1."""
        return np.asarray((self._counts[0] - self._counts[1] * cutoffs / (1 - cutoffs)) / self.ledger.cases)


def as_scored(chances: Floats, odds_ratio: float) -> Floats:
    """The scores, honest for the rows, that mean these chances in the operation."""
    return chances * odds_ratio / (chances * odds_ratio + 1 - chances)


def along_axis(axis: Axis, pixels: int) -> tuple[Floats, Rates]:
    """Positions across an axis, and the rates of the cutoffs that stand there."""
    positions = np.linspace(0, 1, max(pixels, 2))
    rows = axis.rows_at(positions)
    if axis.kind == "rank":  # no cutoff stands inside a tie, so join its ends
        rows = np.unique(np.append(rows, axis.sweep.last_row))[::-1]
        positions = axis.places_of_rows(rows)
    return positions, Rates(axis.ledger or Ledger(axis.sweep), rows)


def along_ranking(choices: Choices, ledger: Ledger, points: int) -> Rates:
    """The rates at rows spread over both classes, from flagging nobody to flagging everyone."""
    shares = np.linspace(0, 1, points)
    places = [np.arange(min(TOP_ROWS, choices.last)), np.array([choices.last])]
    for counts in (choices.tp, choices.fp):
        reached = counts.searchsorted((shares * counts[-1]).astype(np.int64))
        places += [reached, np.maximum(reached - 1, 0)]  # both ends of a tie
    return Rates(ledger, choices.rows(np.unique(np.concatenate(places))))


def _rates(part: Floats, whole: Floats | float) -> Floats:
    rates = np.full(len(part), np.nan)
    np.divide(part, whole, out=rates, where=np.asarray(whole) > 0)
    return rates
