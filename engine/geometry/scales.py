"""The stretch of values that one side of a chart shows, and the round values to mark on it."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.decimals import round_unit, round_values

DWARFED = 3
"""A curve that climbs this many depths of its valley above doing nothing would flatten the valley."""


@dataclass(frozen=True)
class Scale:
    """Even, or with a `knee` *uneven*: nearly even within a knee of `origin`, and logarithmic beyond."""

    low: float = 0
    high: float = 1
    knee: float | None = None
    origin: float = 0

    def bent(self, values: Floats) -> Floats:
        """The values as they are spaced on the chart."""
        return values if self.knee is None else np.arcsinh((values - self.origin) / self.knee)

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.bent(np.array([self.low, self.high], np.float64)).tolist()
        return low, high

    def with_air(self, below: float, above: float) -> "Scale":
        """Wider by these shares of its length. A single value gets a length of its own."""
        low, high = self.ends
        length = max(high - low, abs(high) * 1e-8) if high > low else max(abs(high), 10.0)
        low, high = low - below * length, high + above * length
        if self.knee is not None:
            low, high = (self.origin + self.knee * math.sinh(end) for end in (low, high))
        return Scale(low, high, self.knee, self.origin)

    def ticks(self, most: float) -> list[float]:
        """Round values, no closer than a `most`th of the length."""
        most = max(most, 2)
        if self.knee is None:
            return list(round_values(self.low, self.high, round_unit((self.high - self.low) / most)).tolist())
        reach = max(abs(self.low), abs(self.high))
        powers = range(math.ceil(math.log10(reach)), math.floor(math.log10(self.knee)) - 1, -1)
        leads = (0, 1, -1, 5, -5, 2, -2, 3, 4, 6, 8)
        roundest_first = [float(f"{lead}e{power}") for lead in leads for power in powers]
        for knees in (100, 10, 1):  # for a curve that lies far from zero
            unit = round_unit(knees * self.knee)
            roundest_first += round_values(self.origin, self.origin + 4 * float(unit), unit).tolist()
        (low, high), kept = self.ends, dict[float, float]()
        for value, place in zip(roundest_first, self.bent(np.array(roundest_first)).tolist(), strict=True):
            if low <= place <= high and all(abs(place - other) >= (high - low) / most for other in kept.values()):
                kept[value] = place
        return sorted(kept)


def cost_scale(nothing: float, *curves: Floats) -> Scale:
    """Holds every cost, and that of doing `nothing`. Uneven where flagging everyone dwarfs the valley."""
    costs = np.concatenate([*curves, [nothing]])
    low, high = float(costs.min()), float(costs.max())
    depth = max(nothing - low, abs(nothing) * 0.2)
    is_dwarfed = depth > 0 and high > nothing + DWARFED * depth
    scale = Scale(low, high, depth / 3, low) if is_dwarfed else Scale(low, high)
    return scale.with_air(0.2, 0.04 if high - nothing > (high - low) * 0.15 else 0.16)


def rounded_up(size: float) -> float:
    """1, 2 or 5 times a power of ten, so that a chart whose reach follows the cutoff seldom has to change."""
    return float(round_unit(size)) if size > 0 else 0.0
