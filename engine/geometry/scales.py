"""The stretch of values that one side of a chart shows, and the round values to mark on it."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.decimals import round_unit, round_values

DWARFED = 3
"""A curve that climbs this many depths of its valley above doing nothing would flatten the valley."""


@dataclass(frozen=True)
class Scale:
    low: float = 0
    high: float = 1

    def with_air(self, below: float, above: float) -> "Scale":
        """Wider by these shares of its length. A single value gets a length of its own."""
        low, high = self.low, self.high
        length = max(high - low, abs(high) * 1e-8) if high > low else max(abs(high), 10.0)
        return Scale(low - below * length, high + above * length)

    def towards(self, other: "Scale", share: float) -> "Scale":
        return Scale(self.low + (other.low - self.low) * share, self.high + (other.high - self.high) * share)

    def ticks(self, most: float) -> list[float]:
        """Round values, no closer than a `most`th of the length."""
        return list(round_values(self.low, self.high, round_unit((self.high - self.low) / max(most, 2))).tolist())


def cost_scale(nothing: float, *curves: Floats) -> Scale:
    """A scale for these costs and that of doing `nothing`. Costs that would dwarf the valley run off its top."""
    costs = np.concatenate([*curves, [nothing]])
    low, high = float(costs.min()), float(costs.max())
    depth = max(nothing - low, abs(nothing) * 0.2)
    if depth > 0 and high > nothing + DWARFED * depth:
        high = nothing + 0.6 * depth
    return Scale(low, high).with_air(0.2, 0.04 if high - nothing > (high - low) * 0.15 else 0.16)


def rounded_up(size: float) -> float:
    """1, 2 or 5 times a power of ten, so that a chart whose reach follows the cutoff seldom has to change."""
    return float(round_unit(size)) if size > 0 else 0.0
