"""Rows of one customer or patient say less than as many rows of different ones. This measures how much less.

A figure's *design effect* is the sum of each customer's summed residual squared, over the sum of the rows' squared
residuals. Its evidence is divided by that. It is 1 for unrelated rows, and 10 for ten copies of each.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats, Ints

MOST_ROWS = 100_000
"""Of a larger table, whole customers with about this many rows are kept."""
BANDS_A_CLASS = 16
_CUSTOMERS_AT_A_TIME = 10_000


def design_effect(ids: Ints, residuals: Floats, counts: Ints | None = None) -> float:
    """Measure the design effect in one pass. It is never below 1, so no interval is narrower for the ids."""
    totals = residuals if counts is None else residuals * counts
    apart = float(totals @ residuals)
    return max(float((np.bincount(ids, totals) ** 2).sum()) / apart, 1.0) if apart else 1.0


def sampled_rows(ids: Ints) -> Ints:
    """Choose the rows to keep. Customers are numbered in no order, so the first numbers are a random sample."""
    last = np.partition(ids, MOST_ROWS)[MOST_ROWS] if len(ids) > MOST_ROWS else ids.max()
    return np.flatnonzero(ids <= last)


@dataclass(frozen=True, eq=False)
class Repeats:
    """This holds which rows of a sweep belong to one customer, for all customers or for a sample of them.

    A *position* is a number of observed cases from the most likely on, so a power or a repair changes none. Classes
    are indexed with the positives first. A design effect is read from the products of the customers' sums in a few
    dozen bands of scores, so it takes no pass over the rows.
    """

    customers: Ints  # of each kept row, numbered from 0
    positions: Ints  # how many cases have a more likely score
    labels: Bools
    counts: Floats
    weights: Floats
    amounts: Floats | None
    cases: int  # in the whole sweep

    @cached_property
    def _ends(self) -> Ints:
        shares = np.linspace(0, 1, BANDS_A_CLASS, endpoint=False)
        sides = [self.positions[side] for side in (self.labels, ~self.labels) if side.any()]
        even = [np.quantile(side, shares, method="lower") for side in sides]
        top = np.quantile(self.positions, [0.003, 0.01, 0.03], method="lower")
        return np.unique(np.concatenate([[0, self.cases], top, *even]).astype(np.int64))

    @cached_property
    def _sums(self) -> tuple[Floats, Floats, Floats]:
        """For each class and band: its weight, its squared weight, and its products with each other by customer."""
        cells, size = self._cells(self._ends), 2 * (len(self._ends) - 1)
        held, products = self.counts * self.weights, np.zeros((size, size))
        for first in range(0, self.size, _CUSTOMERS_AT_A_TIME):
            many = min(_CUSTOMERS_AT_A_TIME, self.size - first)
            rows = (self.customers >= first) & (self.customers < first + many)
            sums = np.bincount((self.customers[rows] - first) * size + cells[rows], held[rows], many * size)
            products += sums.reshape(many, size).T @ sums.reshape(many, size)
        weights, squares = (np.bincount(cells, each, size).astype(float) for each in (held, held * self.weights))
        return weights, squares, products

    @cached_property
    def size(self) -> int:
        """How many customers are kept."""
        return int(self.customers.max()) + 1

    @cached_property
    def rows_a_positive(self) -> float:
        """The design effect that the positives would have if each customer's rows were copies."""
        return design_effect(self.customers, self.labels.astype(float), self.counts.astype(np.int64))

    def effect(self, positions: Ints, values: Floats, whole: Floats | None = None) -> float:
        """Return the design effect of the sum of `values` over the sum of `whole`, or else of their mean.

        Both are given for each class and each group between two of the rising `positions`.
        """
        ends = self._ends
        within = np.diff(np.clip(positions[:, None], ends[:-1], ends[1:]), axis=0) / np.diff(ends)
        return self._effect(values @ within, (np.ones(values.shape) if whole is None else whole) @ within)

    @cached_property
    def effect_on_ranking(self) -> float:
        """The design effect of the AUC, from each band's share of the other class that it outranks."""
        weights = self._sums[0].reshape(2, -1)
        if not (totals := weights.sum(axis=1, keepdims=True)).all():
            return 1.0
        ahead = (weights.cumsum(axis=1) - weights / 2) / totals
        placements = np.array([1 - ahead[1], ahead[0]])
        return self._of_residuals((placements - placements[0] @ weights[0] / totals[0]) / totals)

    @cached_property
    def effect_on_calibration(self) -> float:
        """The design effect of the gaps between the outcomes and the rates at their scores."""
        positives, negatives = self._sums[0].reshape(2, -1)
        rates = positives / np.maximum(positives + negatives, 1e-300)
        return self._of_residuals(np.array([1 - rates, -rates]))

    def shares(self, positions: Ints, times: Ints | Bools, mean: float) -> tuple[Floats, Floats]:
        """Count each customer so many `times`, for each sample in their first axis.

        Return the multiples of each group's weight, and of its amounts, that the samples hold: (sample, class, group).
        They average `mean`. Where only some customers are kept, they vary as little as those of all would.
        """
        cells, size = self._cells(positions), 2 * (len(positions) - 1)
        rows = np.flatnonzero(self.positions < positions[-1])
        cells, customers, held = cells[rows], self.customers[rows], (self.counts * self.weights)[rows]
        kept = (self.counts.sum() / self.cases) ** 0.5

        def of(sizes: Floats) -> Floats:
            whole = np.bincount(cells, sizes, size)
            drawn = np.array([np.bincount(cells, sizes * each[customers], size) for each in times], float)
            found = np.divide(drawn, whole, out=np.full(drawn.shape, mean), where=whole > 0)
            return np.asarray(found if kept == 1 else mean + (found - mean) * kept).reshape(len(times), 2, size // 2)

        of_weights = of(held)
        return of_weights, of_weights if self.amounts is None else of(held * self.amounts[rows])

    def _cells(self, ends: Ints) -> Ints:
        return np.where(self.labels, 0, len(ends) - 1) + ends.searchsorted(self.positions, "right") - 1

    def _effect(self, values: Floats, whole: Floats) -> float:
        weights = self._sums[0].reshape(2, -1)
        if not (total := (weights * whole).sum()):
            return 1.0
        residuals = values - (weights * values).sum() / total * whole
        of_copies = self._of_residuals(whole)
        customers = total**2 / (whole.ravel() @ self._sums[2] @ whole.ravel())
        # One customer, or a rate of 0 or 1, leaves no residuals. A customer's rows are then taken to be copies.
        if customers < 2 or (weights * residuals**2).sum() <= 1e-20 * (weights * values**2).sum():
            return of_copies
        found = self._of_residuals(residuals)
        return max(found, min(found * float(customers / (customers - 1)), of_copies))

    def _of_residuals(self, residuals: Floats) -> float:
        (_, squares, products), flat = self._sums, residuals.ravel()
        apart = float(squares @ flat**2)
        return max(float(flat @ products @ flat) / apart, 1.0) if apart else 1.0
