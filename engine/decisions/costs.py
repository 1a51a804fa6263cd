"""The one cost model. Sums are exact in the decimals that the user typed: 3 × 0.3 equals 0.9."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine.arrays import Floats
from engine.counting.outcomes import CELLS, Cell, Outcomes
from engine.counting.workload import Workload
from engine.decimals import as_decimal

NOTHING = Fraction()


@dataclass(frozen=True)
class Price:
    """The price of one case is a fixed part plus a share of the case's amount."""

    fixed: Fraction = NOTHING
    share: Fraction = NOTHING

    def __add__(self, other: "Price") -> "Price":
        return Price(self.fixed + other.fixed, self.share + other.share)

    def __sub__(self, other: "Price") -> "Price":
        return self + other * -1

    def __mul__(self, times: Fraction | int) -> "Price":
        return Price(self.fixed * times, self.share * times)

    def __bool__(self) -> bool:
        return bool(self.fixed or self.share)

    def of(self, outcomes: Outcomes, cell: Cell) -> Fraction:
        fixed = self.fixed * outcomes.expected(cell)
        return fixed + self.share * outcomes.amount(cell) if self.share else fixed

    def of_many(self, cases: Floats, amounts: Floats) -> Floats:
        fixed = float(self.fixed) * cases
        return fixed + float(self.share) * amounts if self.share else fixed


@dataclass(frozen=True)
class Prices:
    """A saving depends only on these prices, which are derived from the `Costs`."""

    catch: Price  # what flagging a positive saves
    alarm: Price  # what flagging a negative adds
    review: Price = Price()

    def savings(self, cases: Floats, amounts: Floats) -> Floats:
        """Return what flagging these cases saves, given by class. It is in floats, so not for choosing a cutoff."""
        return self.catch.of_many(cases[0], amounts[0]) - self.alarm.of_many(cases[1], amounts[1])

    @property
    def has_shares(self) -> bool:
        return bool(self.catch.share or self.alarm.share)

    @property
    def of_acting(self) -> "Prices":
        """A pair of tiers saves this up to its cutoff, and `of_reviewing` up to its review cutoff."""
        return Prices(self.review, self.alarm - self.review)

    @property
    def of_reviewing(self) -> "Prices":
        return Prices(self.catch - self.review, self.review)


@dataclass(frozen=True)
class Costs:
    """Costs say what one case costs, by its outcome. A cost below 0 is a gain.

    Each of the four outcomes has a fixed cost, plus a share of the case's amount. Every flag also pays for the
    `action`, which works on the share `success` of the positives and leaves the others as misses. So:

        a miss costs           miss
        a right skip costs     pass
        a false alarm costs    false_alarm + action
        a catch costs          action + success × hit + (1 − success) × miss

    A case that goes to a person costs one `review`, and is then decided rightly.
    """

    miss: float = 1
    false_alarm: float = 1
    hit: float = 0
    pass_: float = 0
    shares: tuple[float, float, float, float] = (0, 0, 0, 0)  # of the amount, in the order of `CELLS`
    action: float = 0
    success: float = 1
    review: float = 0

    @cached_property
    def _without_action(self) -> dict[Cell, Price]:
        typed = zip(CELLS, (self.hit, self.false_alarm, self.miss, self.pass_), self.shares, strict=True)
        return {cell: Price(as_decimal(cost), as_decimal(share)) for cell, cost, share in typed}

    @cached_property
    def each(self) -> dict[Cell, Price]:
        """What one case of each outcome costs in all."""
        own, action = self._without_action, Price(as_decimal(self.action))
        return {**own, "tp": action + own["fn"] - self.at_stake * as_decimal(self.success), "fp": action + own["fp"]}

    @property
    def at_stake(self) -> Price:
        """What the action saves on a positive where it works."""
        return self._without_action["fn"] - self._without_action["tp"]

    @cached_property
    def _in_common(self) -> tuple[list[int], int]:
        """`each` over one denominator, since a move makes a sum for every segment and fractions add slowly."""
        prices = [*(price.fixed for price in self.each.values()), *(price.share for price in self.each.values())]
        denominator = math.lcm(*(price.denominator for price in prices))
        return [int(price * denominator) for price in prices], denominator

    @cached_property
    def prices(self) -> Prices:
        each = self.each
        return Prices(each["fn"] - each["tp"], each["fp"] - each["tn"], Price(as_decimal(self.review)))

    @property
    def catch_worth(self) -> Fraction:
        """What flagging a positive saves, apart from any share of its amount."""
        return self.prices.catch.fixed

    @property
    def alarm_price(self) -> Fraction:
        """What flagging a negative adds, apart from any share of its amount."""
        return self.prices.alarm.fixed

    @property
    def ratio(self) -> float | None:
        """How many false alarms are as bad as one miss. With amounts there is no one such number."""
        if self.prices.has_shares or not self.alarm_price:
            return None
        return float(max(self.catch_worth, NOTHING) / self.alarm_price)

    def formula_cutoff(self, odds_ratio: Fraction) -> float | None:
        """The probability at which flagging and not flagging cost the same.

        `odds_ratio` is the odds of a positive in the rows over those in the operation.
        """
        if self.prices.has_shares or self.catch_worth < 0:
            return None
        stakes = self.alarm_price * odds_ratio + self.catch_worth
        return float(self.alarm_price * odds_ratio / stakes) if stakes else None

    def of_cell(self, outcomes: Outcomes, cell: Cell) -> Fraction:
        return self.each[cell].of(outcomes, cell)

    def total(self, outcomes: Outcomes) -> Fraction:
        return self._summed(outcomes, is_saving=False)

    def saving(self, outcomes: Outcomes) -> Fraction:
        """Return the saving against flagging nobody. Below 0 it is a loss."""
        return self._summed(outcomes, is_saving=True)

    def _summed(self, outcomes: Outcomes, is_saving: bool) -> Fraction:
        prices, denominator = self._in_common

        def summed(cells: Outcomes, hit: int, false_alarm: int, miss: int, pass_: int) -> int:
            if is_saving:
                return (miss - hit) * cells.tp - (false_alarm - pass_) * cells.fp
            return hit * cells.tp + false_alarm * cells.fp + miss * cells.fn + pass_ * cells.tn

        if not isinstance(outcomes, Workload):
            return Fraction(summed(outcomes, *prices[:4]), denominator)
        shares = summed(outcomes.amounts, *prices[4:]) if outcomes.amounts else 0
        return Fraction(summed(outcomes.parts, *prices[:4]) + shares, denominator * outcomes.denominator)

    def totals(self, cases: Floats, amounts: Floats) -> Floats:
        """`total` for many rows at once, in floats. Each is (2, …, rows), and its last row flags everyone."""
        nothing = sum(
            self.each[cell].of_many(cases[side, ..., -1:], amounts[side, ..., -1:])
            for side, cell in enumerate(CELLS[2:])
        )
        return nothing - self.prices.savings(cases, amounts)
