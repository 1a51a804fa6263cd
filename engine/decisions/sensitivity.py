"""How wrong the costs may be before a cutoff stops being a good one.

A *ratio* is how many false alarms are as bad as one miss; with amounts, each of the average size. Only the extra
cost of mistakes counts here, `ratio * misses + alarms`, because no cutoff changes the rest.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.bands import band_edges
from engine.decisions.costs import Costs, Price
from engine.statistics.intervals import Interval

TOLERANCE_PERCENT = 1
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

    def mistakes(self, row: int) -> tuple[float, float]:
        misses, alarms = self._mistakes(np.array([row]))
        return float(misses[0]), float(alarms[0])

    def safe_ratios(self, row: int) -> Interval | None:
        """The ratios at which `row` costs at most 1% more than the cheapest; None if there are none.

        The range may start at 0 and end at infinity. Each rival bounds it on one side.
        """
        (misses, alarms), (their_misses, their_alarms) = self.mistakes(row), self._of_rivals
        slope = 100 * misses - (100 + TOLERANCE_PERCENT) * their_misses
        room = (100 + TOLERANCE_PERCENT) * their_alarms - 100 * alarms
        if (room[slope == 0] < 0).any():
            return None
        low = float((room[slope < 0] / slope[slope < 0]).max(initial=0.0)) + 0.0
        high = float((room[slope > 0] / slope[slope > 0]).min(initial=math.inf))
        return (low, high) if low <= high and high > 0 else None

    def least_costs(self, ratios: Floats) -> Floats:
        """The cost of the cheapest cutoff at each ratio."""
        misses, alarms = self._of_rivals
        return np.asarray((np.outer(ratios, misses) + alarms).min(axis=1))

    def excess(self, row: int, ratios: Floats, least: Floats) -> Floats:
        """By what share `row` costs more than `least` at each ratio; infinite where the least is free."""
        misses, alarms = self.mistakes(row)
        extra = ratios * misses + alarms - least
        return np.divide(extra, least, out=np.where(extra > 0, np.inf, 0.0), where=least > 0)

    def _mistakes(self, rows: Ints) -> tuple[Floats, Floats]:
        caught, alarms = _priced(self.ledger, self.prices, np.append(rows, self.ledger.sweep.last_row))
        return np.maximum(caught[-1] - caught[:-1], 0), alarms[:-1]

    @cached_property
    def _of_rivals(self) -> tuple[Floats, Floats]:
        return self._mistakes(self.rivals)


def tradeoff_of(
    choices: Choices, ledger: Ledger, costs: Costs, cheapest_row: int, capacity: int | None = None
) -> Tradeoff:
    last = choices.last if capacity is None else choices.place_within(ledger.row_within(capacity))
    if not costs.on_paper.has_shares:
        hull = choices.hull if capacity is None else choices.hull_between(0, last)
        return Tradeoff(ledger, hull.rows, (_EACH_ALIKE, _EACH_ALIKE), costs.ratio)
    rivals = np.union1d(choices.rows(band_edges(choices, last, RIVALS)), [cheapest_row])
    prices = costs.on_paper.catch, costs.on_paper.alarm
    totals = _priced(ledger, prices, np.array([ledger.sweep.last_row]))
    worth, alarm = (Fraction(total.max()) / (size or 1) for total, size in zip(totals, ledger.sizes, strict=True))
    of_miss, of_alarm = (
        price * (1 / mean) if mean > 0 else _EACH_ALIKE for price, mean in zip(prices, (worth, alarm), strict=True)
    )
    return Tradeoff(ledger, rivals, (of_miss, of_alarm), max(float(worth / alarm), 0.0) if alarm > 0 else None)


def _priced(ledger: Ledger, prices: tuple[Price, Price], rows: Ints) -> list[Floats]:
    return list(map(Price.of_many, prices, ledger.counts(rows), ledger.amounts(rows)))


def ratios_around(ratio: float | None, count: int) -> Floats:
    """From well below `ratio` to well above, evenly by factors. They hold `ratio`, and 1, which a default assumes."""
    centre = ratio or 1.0
    return np.unique(np.append(np.geomspace(min(centre / REACH, 0.5), max(centre * REACH, 2), count), centre))
