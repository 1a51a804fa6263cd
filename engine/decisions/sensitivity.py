"""How wrong the costs may be before a cutoff stops being a good one.

A *ratio* is how many false alarms are as bad as one miss. Only the extra cost of mistakes counts
here, `ratio * fn + fp`, because no cutoff changes the rest.
"""

import math

import numpy as np

from engine.arrays import Floats
from engine.counting.hull import Hull
from engine.counting.outcomes import Outcomes
from engine.statistics.intervals import Interval

TOLERANCE_PERCENT = 1
REACH = 12


def safe_ratios(hull: Hull, outcomes: Outcomes) -> Interval | None:
    """The ratios at which `outcomes` cost at most 1% more than the cheapest; None if there are none.

    The range may start at 0 and end at infinity. Each corner of the hull bounds it on one side.
    """
    slope = 100 * outcomes.fn - (100 + TOLERANCE_PERCENT) * (outcomes.positives - hull.tp)
    room = (100 + TOLERANCE_PERCENT) * hull.fp - 100 * outcomes.fp
    if (room[slope == 0] < 0).any():
        return None
    low = float((room[slope < 0] / slope[slope < 0]).max(initial=0.0)) + 0.0
    high = float((room[slope > 0] / slope[slope > 0]).min(initial=math.inf))
    return (low, high) if low <= high and high > 0 else None


def least_costs(hull: Hull, ratios: Floats) -> Floats:
    """The cost of the cheapest cutoff at each ratio."""
    return np.asarray((np.outer(ratios, hull.tp[-1] - hull.tp) + hull.fp).min(axis=1))


def excess(outcomes: Outcomes, ratios: Floats, least: Floats) -> Floats:
    """By what share `outcomes` cost more than `least` at each ratio; infinite where the least is free."""
    extra = ratios * outcomes.fn + outcomes.fp - least
    return np.divide(extra, least, out=np.where(extra > 0, np.inf, 0.0), where=least > 0)


def ratios_around(ratio: float | None, count: int) -> Floats:
    """From well below `ratio` to well above, evenly by factors. They hold `ratio`, and 1, which a default assumes."""
    centre = ratio or 1.0
    return np.unique(np.append(np.geomspace(min(centre / REACH, 0.5), max(centre * REACH, 2), count), centre))
