"""What outcomes cost. Sums are exact in the decimals that the user typed: 3 × 0.3 equals 0.9."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine.arrays import Floats, Ints
from engine.counting.outcomes import CELLS, Cell, Outcomes
from engine.decimals import as_decimal


@dataclass(frozen=True)
class Prices:
    """All that a saving depends on, in floats: for intervals and forecasts, not for choosing."""

    catch: float  # what flagging a positive saves
    alarm: float  # what flagging a negative adds
    review: float = 0


@dataclass(frozen=True)
class Costs:
    """The cost of one case of each outcome; below 0 it is a gain."""

    miss: float = 1
    false_alarm: float = 1
    hit: float = 0
    pass_: float = 0

    @cached_property
    def each(self) -> dict[Cell, Fraction]:
        typed = (self.hit, self.false_alarm, self.miss, self.pass_)
        return {cell: as_decimal(cost) for cell, cost in zip(CELLS, typed, strict=True)}

    @cached_property
    def _in_common(self) -> tuple[list[int], int]:
        """`each` over one denominator, since a move makes a sum for every segment and fractions add slowly."""
        denominator = math.lcm(*(cost.denominator for cost in self.each.values()))
        return [int(cost * denominator) for cost in self.each.values()], denominator

    @cached_property
    def catch_worth(self) -> Fraction:
        """What flagging a positive saves."""
        return self.each["fn"] - self.each["tp"]

    @cached_property
    def alarm_price(self) -> Fraction:
        """What flagging a negative adds."""
        return self.each["fp"] - self.each["tn"]

    @property
    def ratio(self) -> float | None:
        """How many false alarms are as bad as one miss."""
        return float(self.catch_worth / self.alarm_price) if self.alarm_price else None

    @property
    def formula_cutoff(self) -> float | None:
        """The probability at which flagging and not flagging cost the same."""
        stakes = self.alarm_price + self.catch_worth
        return float(self.alarm_price / stakes) if stakes else None

    def real_worth(self, share: float) -> Fraction:
        """`catch_worth` where the action is paid for, as for a false alarm, and works on only a `share`."""
        return as_decimal(share) * self.catch_worth - self.alarm_price

    def prices(self, review: float = 0, share: float | None = None) -> Prices:
        """With no `share`, every catch is a free success."""
        catch = self.catch_worth if share is None else self.real_worth(share)
        return Prices(float(catch), float(self.alarm_price), review)

    def of_cell(self, outcomes: Outcomes, cell: Cell) -> Fraction:
        return self.each[cell] * outcomes.count(cell)

    def total(self, outcomes: Outcomes) -> Fraction:
        (hit, false_alarm, miss, pass_), denominator = self._in_common
        return Fraction(
            hit * outcomes.tp + false_alarm * outcomes.fp + miss * outcomes.fn + pass_ * outcomes.tn, denominator
        )

    def saving(self, outcomes: Outcomes) -> Fraction:
        """Against flagging nobody; below 0 it is a loss."""
        (hit, false_alarm, miss, pass_), denominator = self._in_common
        return Fraction((miss - hit) * outcomes.tp - (false_alarm - pass_) * outcomes.fp, denominator)

    def savings(self, tp: Ints, fp: Ints) -> Floats:
        """`saving` for many counts at once, in floats: for curves and intervals, not for choosing."""
        return float(self.catch_worth) * tp - float(self.alarm_price) * fp

    def totals(self, tp: Ints, fp: Ints, positives: int | Ints, negatives: int | Ints) -> Floats:
        """`total` for many counts at once, in floats."""
        return float(self.miss) * positives + float(self.pass_) * negatives - self.savings(tp, fp)
