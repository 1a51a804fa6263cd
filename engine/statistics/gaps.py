"""Whether a rate differs between two groups of observed cases, beyond chance and by enough to matter."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.counting.outcomes import rate
from engine.statistics.evidence import Proportion
from engine.statistics.intervals import SIGNIFICANCE, Interval, Z, holm, lower_tail

SMALLEST_GAP = 0.05
LARGEST_RATIO = 0.8
"""A gap matters from five points, or where the lower rate is at most four fifths of the higher."""

Key = TypeVar("Key")


@dataclass(frozen=True)
class Gap:
    """A gap is the difference in one rate between two groups, neither of which is empty."""

    own: Proportion
    other: Proportion
    p_value: float  # two-sided, after Holm's correction
    is_explained: bool = False  # by another group, which was named for it

    @property
    def rates(self) -> tuple[float, float]:
        return self.own.part / self.own.whole, self.other.part / self.other.whole

    @property
    def difference(self) -> float:
        own, other = self.rates
        return own - other

    @property
    def is_clear(self) -> bool:
        if self.p_value >= SIGNIFICANCE or self.is_explained:
            return False
        low, high = sorted(self.rates)
        return high - low >= SMALLEST_GAP or low <= LARGEST_RATIO * high

    @property
    def ratio(self) -> float | None:
        return rate(*self.rates)

    @property
    def ratio_interval(self) -> Interval | None:
        """Katz's, on the logarithm. None where either group has no such case."""
        if not (ratio := self.ratio):
            return None
        spread = math.exp(Z * math.sqrt(sum(1 / each.part - 1 / each.whole for each in (self.own, self.other))))
        return ratio / spread, ratio * spread


def find_gaps(pairs: Mapping[Key, tuple[Proportion, Proportion]]) -> dict[Key, Gap]:
    """Test the pairs as one family. A pair with an empty group is left out."""
    usable = {key: pair for key, pair in pairs.items() if pair[0].whole and pair[1].whole}
    adjusted = holm([chance_of_gap(*pair) for pair in usable.values()])
    return {key: Gap(*pair, p_value) for (key, pair), p_value in zip(usable.items(), adjusted, strict=True)}


def chance_of_gap(own: Proportion, other: Proportion) -> float:
    """The likelihood-ratio test with a continuity correction: close to Fisher's exact test, in constant time."""
    cases, hits = own.whole + other.whole, own.part + other.part
    surplus = (own.part * other.whole - other.part * own.whole) / cases
    if abs(surplus) <= 0.5:
        return 1.0
    surplus -= math.copysign(0.5, surplus)
    deviance = 0.0
    for group, side in ((own.whole, 1), (other.whole, -1)):
        for kind, sign in ((hits, side), (cases - hits, -side)):
            expected = group * kind / cases
            deviance += 2 * (expected + sign * surplus) * math.log1p(sign * surplus / expected)
    return 2 * lower_tail(-math.sqrt(max(deviance, 0.0)))
