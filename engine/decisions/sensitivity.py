"""This module finds how wrong the costs may be before a cutoff stops being a good one.

A *ratio* is how many false alarms one catch is worth; with amounts, each of the average size. A cutoff's
saving against doing nothing is then `ratio * catches - alarms`. It is held against the best saving at that ratio, and
not against the total cost, most of which no cutoff can change.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.bands import band_edges
from engine.decisions.costs import Costs, Price
from engine.statistics.intervals import Interval

KEPT_PERCENT = 95
"""A cutoff is good enough where it brings this much of the best saving."""
REACH = 12
RIVALS = 10_000
"""With amounts there is no hull, and a cutoff is held against this many others and the cheapest."""

_EACH_ALIKE = Price(Fraction(1))


@dataclass(frozen=True, eq=False)
class Tradeoff:
    ledger: Ledger
    rivals: Ints  # the rows that may be cheapest at some ratio
    prices: tuple[Price, Price]  # of a miss and of a false alarm, each 1 on average
    ratio: float | None  # that of the user's costs; 0 where a catch does not pay

    def safe_ratios(self, row: int) -> Interval | None:
        """The ratios at which `row` brings `KEPT_PERCENT` of the best saving; None if there are none.

        The range may start at 0 and end at infinity. Each rival bounds it on one side.
        """
        (catches, alarms), (their_catches, their_alarms) = self._flagged(np.array([row])), self._of_rivals
        slope = KEPT_PERCENT * their_catches - 100 * catches
        room = KEPT_PERCENT * their_alarms - 100 * alarms
        if (room[slope == 0] < 0).any():
            return None
        low = float((room[slope < 0] / slope[slope < 0]).max(initial=0.0)) + 0.0
        high = float((room[slope > 0] / slope[slope > 0]).min(initial=math.inf))
        return (low, high) if low <= high and high > 0 else None

    def best_savings(self, ratios: Floats) -> Floats:
        catches, alarms = self._of_rivals
        return np.asarray((np.outer(ratios, catches) - alarms).max(axis=1))

    def share_kept(self, row: int, ratios: Floats, best: Floats) -> Floats:
        """The share of the `best` savings that `row` brings at each ratio. A loss counts as 0."""
        catches, alarms = self._flagged(np.array([row]))
        saving = ratios * catches - alarms
        return np.divide(saving, best, out=np.where(saving < 0, 0.0, 1.0), where=best > 0).clip(0, 1)

    def _flagged(self, rows: Ints) -> list[Floats]:
        return _priced(self.ledger, self.prices, rows)

    @cached_property
    def _of_rivals(self) -> list[Floats]:
        return self._flagged(self.rivals)


def tradeoff_of(
    choices: Choices, ledger: Ledger, costs: Costs, cheapest_row: int, capacity: int | None = None
) -> Tradeoff:
    last = choices.last if capacity is None else choices.place_within(ledger.row_within(capacity))
    if not costs.prices.has_shares:
        hull = choices.hull if capacity is None else choices.hull_between(0, last)
        return Tradeoff(ledger, hull.rows, (_EACH_ALIKE, _EACH_ALIKE), costs.ratio)
    rivals = np.union1d(choices.rows(band_edges(choices, last, RIVALS)), [cheapest_row])
    prices = costs.prices.catch, costs.prices.alarm
    worth, alarm = _mean_prices(ledger, costs)
    of_miss, of_alarm = (
        price * (1 / mean) if mean > 0 else _EACH_ALIKE for price, mean in zip(prices, (worth, alarm), strict=True)
    )
    return Tradeoff(ledger, rivals, (of_miss, of_alarm), max(float(worth / alarm), 0.0) if alarm > 0 else None)


def leeway(ledger: Ledger, costs: Costs, safe: Interval) -> float:
    """By what share of itself any one of the entered costs may be wrong, while the ratio stays in the `safe` range.

    The ratio moves faster than a cost does where that cost is part of a difference, as a catch less its action.
    """
    worth, alarm = _mean_prices(ledger, costs)
    without = [replace(costs, action=0)]
    for at, name in enumerate(("hit", "false_alarm", "miss", "pass_")):
        tp, fp, fn, tn = (0 if place == at else share for place, share in enumerate(costs.shares))
        without.append(replace(costs, shares=(tp, fp, fn, tn), **{name: 0}))
    parts = [
        (worth - its_worth, alarm - its_alarm)
        for its_worth, its_alarm in (_mean_prices(ledger, each) for each in without)
    ]
    reaches = (
        abs((worth - end * alarm) / pull)
        for end in safe
        for of_worth, of_alarm in parts
        if (pull := of_worth - end * of_alarm)
    )
    return min(reaches, default=math.inf)


def _mean_prices(ledger: Ledger, costs: Costs) -> tuple[Fraction, Fraction]:
    """What a catch is worth and what a false alarm costs, each of the average size."""
    totals = _priced(ledger, (costs.prices.catch, costs.prices.alarm), np.array([ledger.sweep.last_row]))
    worth, alarm = (Fraction(total.max()) / (size or 1) for total, size in zip(totals, ledger.sizes, strict=True))
    return worth, alarm


def _priced(ledger: Ledger, prices: tuple[Price, Price], rows: Ints) -> list[Floats]:
    return list(map(Price.of_many, prices, ledger.counts(rows), ledger.amounts(rows)))


def ratios_around(ratio: float | None, count: int) -> Floats:
    """Return cost ratios on a log scale around `ratio`. They include `ratio` and 1, which a default assumes."""
    centre = ratio or 1.0
    return np.unique(np.append(np.geomspace(min(centre / REACH, 0.5), max(centre * REACH, 2), count), centre))
