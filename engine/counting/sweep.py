"""The cumulative table: what every possible cutoff would flag, counted once."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.outcomes import Outcomes
from engine.counting.repeats import Repeats
from engine.counting.sums import Moments, Sums
from engine.decimals import shortest_between

BLOCK = 1 << 17
"""Rows handled at a time in a pass over a table.

Few enough for the temporaries to stay in the cache. But after each numpy call a worker must win the
interpreter's lock back from the window, so smaller blocks make a load crawl while the window is busy.
"""
WORTH_TWO_THREADS = 2 * BLOCK


@dataclass(frozen=True, eq=False)
class Sweep:
    """A sweep is the cumulative table of the true and false positives that each possible cutoff would flag.

    Row 0 flags nobody. After it comes one row for each distinct score, most suspect first, so tied cases are always
    flagged together. The outcomes of a cutoff are read from its row, with no pass over the cases.

    Row `r` flags the cases of `keys[:r]`. A key is the negated score, or the score itself where lower
    is positive, so the keys rise either way. A cutoff of None flags nobody.
    """

    keys: Floats  # (last_row,), strictly rising
    tp: Ints  # (last_row + 1,), cumulative
    fp: Ints
    lower_is_positive: bool = False
    weights: Sums | None = None  # `tp` and `fp` stay the observed cases
    amounts: Sums | None = None  # each times its weight
    moments: tuple[Moments, Moments] | None = None  # with either
    repeats: Repeats | None = None  # where several rows are one customer

    @property
    def weighted(self) -> "Sweep":
        """The same rows with the weights, in their unit, for counts."""
        return self._of_weights or self

    @cached_property
    def _of_weights(self) -> "Sweep | None":
        return Sweep(self.keys, self.weights.tp, self.weights.fp, self.lower_is_positive) if self.weights else None

    @cached_property
    def effective_sizes(self) -> tuple[float, float]:
        """How many unweighted and unrelated positives, and negatives, would say as much about the ranking."""
        if self.repeats is None:
            return self._kish_sizes
        positives, negatives = (size / self.repeats.effect_on_ranking for size in self._kish_sizes)
        return positives, negatives

    @property
    def _kish_sizes(self) -> tuple[float, float]:
        if not (self.weights and self.moments):
            return self.positives, self.negatives
        totals = (float(int(sums[-1]) * self.weights.unit) for sums in (self.weights.tp, self.weights.fp))
        squares = (float(each.sums["ww"][-1]) for each in self.moments)
        positives, negatives = (
            round(total**2 / square, 6) if total else 0.0 for total, square in zip(totals, squares, strict=True)
        )
        return positives, negatives

    @cached_property
    def positives(self) -> int:
        return int(self.tp[-1])

    @cached_property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def cases(self) -> int:
        return self.positives + self.negatives

    @property
    def last_row(self) -> int:
        """Return the row that flags everyone."""
        return len(self.keys)

    @property
    def sign(self) -> float:
        """A score times this is its key, and the reverse."""
        return 1.0 if self.lower_is_positive else -1.0

    @property
    def within_unit(self) -> bool:
        return all(0 <= self.score(row) <= 1 for row in (1, self.last_row))

    @property
    def has_probabilities(self) -> bool:
        return self.within_unit and not self.lower_is_positive

    def score(self, row: int) -> float:
        """The score that `row` (1 or more) flags and the row before it does not."""
        return float(self.keys[row - 1]) * self.sign + 0.0

    def outcomes(self, row: int) -> Outcomes:
        tp, fp = self.tp.item(row), self.fp.item(row)
        return Outcomes(tp, fp, self.positives - tp, self.negatives - fp)

    def flagged(self, rows: Ints) -> Ints:
        return self.tp[rows] + self.fp[rows]

    def row_at(self, cutoff: float | None) -> int:
        """The row that flags `score >= cutoff` (`<=` where lower is positive)."""
        return 0 if cutoff is None else int(self.keys.searchsorted(cutoff * self.sign, "right"))

    def rows_at(self, cutoffs: Floats) -> Ints:
        return self.keys.searchsorted(cutoffs * self.sign, "right")

    def rows_within(self, limits: Ints | Floats) -> Ints:
        """Return, for each limit of 0 or more, the last row that flags no more cases than that."""
        rows = np.zeros(len(limits), np.int64)
        for bit in reversed(range(self.last_row.bit_length())):
            further = np.minimum(rows + (1 << bit), self.last_row)
            rows = np.where(self.flagged(further) <= limits, further, rows)
        return rows

    def row_within(self, limit: int) -> int:
        return int(self.rows_within(np.array([min(limit, self.cases)]))[0])

    def cutoff_for(self, row: int, step: float | None = None) -> float | None:
        """The shortest decimal that makes the split of `row`; with a `step`, a multiple of that."""
        if row == 0:
            return None
        beyond = self.score(row + 1) if row < self.last_row else self.sign * math.inf
        return shortest_between(self.score(row), beyond, step)

    def tidy(self, cutoff: float) -> float:
        """`cutoff` rounded to as few digits, three or more, as keep its split."""
        row = self.row_at(cutoff)
        rounded = (float(f"{cutoff:.{digits}g}") for digits in range(3, 18))
        return next(value for value in rounded if self.row_at(value) == row)

    def blocks(self) -> Iterator[tuple[Floats, Ints, Ints]]:
        """Slices of `keys`, `tp` and `fp`. The counts are one longer: they start at the row before."""
        for start in range(0, self.last_row, BLOCK):
            rows = slice(start, start + BLOCK + 1)
            yield self.keys[start : start + BLOCK], self.tp[rows], self.fp[rows]

    def rescored(self, change: Callable[[Floats], Floats], lower_is_positive: bool) -> "Sweep":
        """The table after a change of scores that keeps their order; it may make some equal."""
        keys = change(self.keys * self.sign + 0.0) * (1.0 if lower_is_positive else -1.0)
        keys = np.maximum.accumulate(keys)  # a vectorized power can be off by a last bit
        last_of_run = np.append(keys[1:] != keys[:-1], True)
        if last_of_run.all():
            return replace(self, keys=keys, lower_is_positive=lower_is_positive)
        rows = np.append(True, last_of_run)
        weights, amounts = (sums and sums.at(rows) for sums in (self.weights, self.amounts))
        counts = keys[last_of_run], self.tp[rows], self.fp[rows]
        return Sweep(*counts, lower_is_positive, weights, amounts, self.moments, self.repeats)
