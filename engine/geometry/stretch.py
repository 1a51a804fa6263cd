"""The logit scale, which stretches both ends of a probability and still has a place for 0 and for 1."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.counting.sweep import Sweep

OUTER_SHARE = 0.02
"""Of each class, this much at an end may lie where the stretching has died away."""
SOFTNESS = (1e-12, 0.01)


@dataclass(frozen=True)
class Stretch:
    """A stretch maps p to log((p + a) / (1 - p + b)) from `low` to `low + 1`, and is linear beyond those ends."""

    low: float
    a: float
    b: float

    def applied(self, heights: Floats) -> Floats:
        inside = np.minimum(np.maximum(heights, self.low), self.low + 1)
        beyond = np.minimum(np.maximum(heights - inside, -1e6), 1e6)
        return np.log((inside - self.low + self.a) / (self.low + 1 - inside + self.b)) + beyond

    def undone(self, lengths: Floats) -> Floats:
        first, last = np.log(self.a / (1 + self.b)), np.log((1 + self.a) / self.b)
        inside = np.minimum(np.maximum(lengths, first), last)
        near = (1 + self.a + self.b) / (1 + np.exp(np.abs(inside)))  # from the nearer end, to keep its digits
        heights = np.where(inside < 0, self.low + (near - self.a), self.low + 1 - (near - self.b))
        ends = np.where(lengths <= first + 1e-13, self.low, np.where(lengths >= last - 1e-13, self.low + 1, heights))
        return np.asarray(ends + np.where(np.abs(lengths - inside) > 1e-13, lengths - inside, 0))


def stretch_for(sweep: Sweep) -> Stretch:
    """Stretch each end of the range from 0 to 1 as far as the scores crowd towards it."""
    low = -1.0 if sweep.lower_is_positive else 0.0
    first, last = int(-sweep.keys[0] == low + 1), sweep.last_row - int(-sweep.keys[-1] == low)
    heights = [low + 0.5]
    for counts in (sweep.tp, sweep.fp):
        if (between_ends := int(counts[last] - counts[first])) > 0:
            outer = int(between_ends * OUTER_SHARE)
            heights += (
                -sweep.keys[counts.searchsorted([counts[first] + outer + 1, counts[last] - outer]) - 1]
            ).tolist()
    a, b = np.clip([(min(heights) - low) / 2, (low + 1 - max(heights)) / 2], *SOFTNESS).tolist()
    return Stretch(low, a, b)


def landmarks() -> list[Floats]:
    """The scores worth a tick, in sets of falling importance."""
    tenths = [float(f"1e-{power}") for power in range(1, 13)]
    halves = [float(f"{lead}e-{power}") for power in range(1, 13) for lead in (5, 2)]
    return [
        np.array([0.5, 0.0, 1.0, *tenths, *(round(1 - value, 12) for value in tenths)]),
        np.array([*halves, *(round(1 - value, 12) for value in halves)]),
    ]
