"""This module scales the observed counts to the base rate and the volume of the real operation."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.counting.workload import Workload
from engine.decimals import as_decimal

Pair = tuple[Fraction, Fraction]
"""For the positives, and for the negatives."""

AS_GIVEN: Pair = (Fraction(1), Fraction(1))


@dataclass(frozen=True, eq=False)
class Masses:
    """Groups of observed cases, as (class, group). With w the workload that a case stands for and a its amount,
    each field is the sum of the product that it spells."""

    cases: Ints | Floats
    w: Floats
    ww: Floats
    wa: Floats
    wwa: Floats
    wwaa: Floats

    def thinned(self, effect: float) -> "Masses":
        """The same workload on so many times less evidence."""
        if effect == 1:
            return self
        return Masses(self.cases / effect, self.w, self.ww * effect, self.wa, self.wwa * effect, self.wwaa * effect)


@dataclass(frozen=True, eq=False)
class Ledger:
    """A ledger reads a `Sweep` in the terms of the real operation, with its base rate and its volume.

    The sweep holds the observed cases, on which every interval rests. The ledger multiplies the positives by one factor
    and the negatives by another, so its counts are expected values and need not be whole. Nothing is counted again, and
    the rows are the sweep's. With no weights, base rate or volume, the two give the same counts.
    """

    sweep: Sweep  # the evidence
    scale: Pair = AS_GIVEN  # what the weights of each class are multiplied by
    has_base_rate: bool = False  # if so, the classes' shares were given, and are no matter of luck
    parts: Mapping[str, Sweep] = field(default_factory=dict)  # the segments' tables, for a rule that needs them

    @cached_property
    def is_estimate(self) -> bool:
        """Whether its counts are other than the observed ones."""
        return self.sweep.weights is not None or self.scale != AS_GIVEN

    @cached_property
    def is_even(self) -> bool:
        """Whether every observed case stands for as much as any other."""
        return self.sweep.weights is None and self.scale[0] == self.scale[1] and not self.has_base_rate

    @property
    def odds_ratio(self) -> Fraction:
        """Return the odds of a positive in the weighted rows, divided by those in the operation."""
        return self.scale[1] / self.scale[0]

    @cached_property
    def case_units(self) -> Pair:
        """The workload that 1 in the weighted table stands for."""
        unit = self.sweep.weights.unit if self.sweep.weights else 1
        return self.scale[0] * unit, self.scale[1] * unit

    @cached_property
    def amount_units(self) -> Pair:
        unit = self.sweep.amounts.unit if self.sweep.amounts else 0
        return self.scale[0] * unit, self.scale[1] * unit

    @cached_property
    def sizes(self) -> Pair:
        table = self.sweep.weighted
        return table.positives * self.case_units[0], table.negatives * self.case_units[1]

    @cached_property
    def cases(self) -> float:
        return float(sum(self.sizes))

    @cached_property
    def everyone(self) -> Outcomes:
        return self.outcomes(self.sweep.last_row)

    @cached_property
    def _in_common(self) -> tuple[list[int], int]:
        units = (*self.case_units, *self.amount_units)
        denominator = math.lcm(*(unit.denominator for unit in units))
        return [int(unit * denominator) for unit in units], denominator

    def outcomes(self, row: int, reviewed_to: int | None = None) -> Outcomes:
        """A review finds the positives from `row` on to `reviewed_to`, and flags none of the negatives."""
        sweep, found = self.sweep, row if reviewed_to is None else reviewed_to

        def cells(tp: Ints, fp: Ints, positive: int, negative: int) -> Outcomes:
            caught, alarms = tp.item(found), fp.item(row)
            missed, passed = tp.item(-1) - caught, fp.item(-1) - alarms
            return Outcomes(caught * positive, alarms * negative, missed * positive, passed * negative)

        if not (self.is_estimate or sweep.amounts):
            return sweep.outcomes(row) if found == row else cells(sweep.tp, sweep.fp, 1, 1)
        units, denominator = self._in_common
        amounts = cells(sweep.amounts.tp, sweep.amounts.fp, *units[2:]) if sweep.amounts else None
        return Workload.of(cells(sweep.weighted.tp, sweep.weighted.fp, *units[:2]), amounts, denominator)

    def counts(self, rows: Ints) -> Floats:
        """(2, rows): the positives and the negatives that each row flags."""
        table, (positive, negative) = self.sweep.weighted, self.case_units
        return np.array([table.tp[rows] * float(positive), table.fp[rows] * float(negative)])

    def amounts(self, rows: Ints) -> Floats:
        """Return the amounts of the flagged positives and negatives, with the shape (2, rows)."""
        sums, (positive, negative) = self.sweep.amounts, self.amount_units
        if sums is None:
            return np.zeros((2, len(rows)))
        return np.array([sums.tp[rows] * float(positive), sums.fp[rows] * float(negative)])

    def flagged(self, rows: Ints) -> Floats:
        return np.asarray(self.counts(rows).sum(axis=0))

    def rows_within(self, limits: Floats) -> Ints:
        """Return, for each limit of 0 or more, the last row that flags no more, but for rounding."""
        if not self.is_estimate:
            return self.sweep.rows_within(limits)
        rows, last = np.zeros(len(limits), np.int64), self.sweep.last_row
        for bit in reversed(range(last.bit_length())):
            further = np.minimum(rows + (1 << bit), last)
            rows = np.where(self.flagged(further) <= limits * (1 + 1e-14), further, rows)
        return rows

    def row_within(self, limit: int) -> int:
        """Return the last row whose workload is within `limit`, by exact arithmetic."""
        table, ((positive, negative, *_), denominator) = self.sweep.weighted, self._in_common

        def flagged(row: int) -> int:
            return int(table.tp[row]) * positive + int(table.fp[row]) * negative

        return bisect_right(range(table.last_row + 1), limit * denominator, key=flagged) - 1

    def masses(self, rows: Ints) -> Masses:
        """Sum the weights and amounts of the cases between each two of the rising `rows`."""
        sweep, scale = self.sweep, np.array(self.scale, float)[:, None]
        seen = np.array([sweep.tp[rows], sweep.fp[rows]])
        cases, w, wa = np.diff(seen), np.diff(self.counts(rows)), np.diff(self.amounts(rows))

        def second(name: str, first: Floats) -> Floats:
            """Return a second moment, clipped to what is possible for a factor whose sum is `first`."""
            assert sweep.moments
            found = np.diff([each.among(name, own) for each, own in zip(sweep.moments, seen, strict=True)])
            return np.asarray(np.clip(found * scale**2, first**2 / np.maximum(cases, 1), first**2))

        ww = second("ww", w) if sweep.weights else w * scale
        wwaa = second("wwaa", wa) if sweep.amounts else wa
        wwa = wa * scale
        if sweep.moments and sweep.weights and sweep.amounts:
            wwa = np.diff([each.among("wwa", own) for each, own in zip(sweep.moments, seen, strict=True)]) * scale**2
        return Masses(cases, w, ww, wa, wwa, wwaa)

    def of(self, part: Sweep) -> "Ledger":
        """Apply the same scale to a segment of these cases, or to another model's table of them."""
        return Ledger(part, self.scale)


def ledger_for(sweep: Sweep, base_rate: float | None, volume: Fraction | None) -> Ledger:
    """Scale a sweep to a base rate and a volume. With one class only, the base rate cannot be changed."""
    positives, negatives = Ledger(sweep).sizes
    total = volume or positives + negatives
    if base_rate is None or not (positives and negatives):
        return Ledger(sweep, (total / (positives + negatives),) * 2)
    share = as_decimal(base_rate)
    return Ledger(sweep, (total * share / positives, total * (1 - share) / negatives), has_base_rate=True)


def as_ledger(table: Sweep | Ledger) -> Ledger:
    return table if isinstance(table, Ledger) else Ledger(table)
