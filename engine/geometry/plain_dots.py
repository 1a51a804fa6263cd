"""Cases without outcomes as columns of dots, none of which stands on the wrong side of the cutoff."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.counting.sweep import BLOCK
from engine.decimals import round_unit

COLUMNS, ROWS = 96, 22
_LEAST_LISTED_DOTS = 40
_SAMPLE = 100_000


@dataclass(frozen=True, eq=False)
class PlainDots:
    low: float  # the score at the left of the first column; the end columns also hold all that lies beyond
    width: float  # of a column
    dots: Ints  # for each tier, the number in each column; more than `ROWS` in all do not fit
    unit: int  # the cases that a dot stands for
    shift: float  # from a score to the middle of its column, where each column holds one score

    @property
    def high(self) -> float:
        return self.low + self.width * int(self.dots.shape[1])


def plain_dots(
    scores: Floats, counts: Ints | None, tiers: NDArray[np.uint8], cutoffs: list[float], lower_is_positive: bool
) -> PlainDots:
    """`tiers` has 0, 1 or 2 for each score. The `cutoffs` fall between columns, unless they nearly touch."""
    sample = scores[:: max(len(scores) // _SAMPLE, 1)].clip(-1e300, 1e300)
    ends = [*np.quantile(sample, [0.001, 0.999], method="nearest"), *cutoffs]
    low, high = float(min(ends)), float(max(ends))
    width = (high - low or max(abs(low), 1)) / (COLUMNS - 3)
    step = float(np.median(np.diff(distinct))) if len(distinct := np.unique(sample)) > 1 else 0.0
    if step > width / 8:
        width = step * math.ceil(width / step)  # or rounded scores would fill the columns unevenly
    if len(cutoffs) > 1 and (between := round(abs(cutoffs[1] - cutoffs[0]) / width)):
        width = abs(cutoffs[1] - cutoffs[0]) / between
    anchor = cutoffs[0] if cutoffs else low
    before = math.floor((anchor - low) / width) + 1
    columns = before + math.floor((high - anchor) / width) + 2
    held = np.zeros(3 * columns)
    for start in range(0, len(scores), BLOCK):
        part = slice(start, start + BLOCK)
        places = ((scores[part].clip(low, high) - anchor) / width).round(9)
        column = (np.ceil(places) - 1 if lower_is_positive else np.floor(places)).astype(np.int64) + before
        cells = tiers[part].astype(np.int64) * columns + column.clip(0, columns - 1)
        held += np.bincount(cells, None if counts is None else counts[part], len(held))
    by_tier = held.reshape(3, columns)
    # Where few are listed, they get dots of their own, and the tallest columns are cut short.
    wanted = min(by_tier.sum(axis=0).max() / ROWS, (by_tier[:2].sum() or math.inf) / _LEAST_LISTED_DOTS)
    unit = int(round_unit(max(wanted, 1)))
    dots = np.diff(np.floor(by_tier.cumsum(axis=1) / unit + 0.5), prepend=0).astype(np.int64)
    place = round((float(distinct[0]) - anchor) / width, 9)
    middle = math.ceil(place) - 0.5 if lower_is_positive else math.floor(place) + 0.5
    shift = (middle - place) * width if math.isclose(width, step) else 0.0
    return PlainDots(anchor - before * width, width, dots, unit, shift)
