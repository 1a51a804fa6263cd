"""The upper convex hull of a table's ROC points, on which every cheapest cutoff lies."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import Ints


@dataclass(frozen=True, eq=False)
class Hull:
    """A hull lists its corners in the order of their rows. The slopes between them strictly fall."""

    rows: Ints
    tp: Ints
    fp: Ints

    def best_row(self, catch_worth: Fraction, alarm_price: Fraction) -> int:
        """The first row that maximizes `catch_worth * tp - alarm_price * fp`, exactly.

        At most one of the two may be below 0.
        """

        def no_gain_after(corner: int) -> bool:
            caught, alarms = (int(side[corner + 1] - side[corner]) for side in (self.tp, self.fp))
            return catch_worth * caught <= alarm_price * alarms

        return int(self.rows[bisect_left(range(len(self.rows) - 1), True, key=no_gain_after)])


def thin_out(tp: Ints, fp: Ints) -> Ints:
    """The indices of the points that may be corners: both ends, and few that are not.

    The counts are cumulative. A corner has positives just before it and negatives just after it,
    which rules most points out at once. Each pass then drops the points on or under the line
    between their neighbours, and the passes stop when they no longer pay.
    """
    is_new = (tp[1:] != tp[:-1]) | (fp[1:] != fp[:-1])
    if not is_new.all():  # rows of no weight: of equal points, only the first can be a corner
        firsts = np.flatnonzero(np.append(True, is_new))
        return np.union1d(firsts[thin_out(tp[firsts], fp[firsts])], [len(tp) - 1])
    is_exact = int(tp[-1] - tp[0]) * int(fp[-1] - fp[0]) < 2**62
    turns = np.ones(len(tp), bool)
    turns[1:-1] = (tp[1:-1] > tp[:-2]) & (fp[2:] > fp[1:-1])
    kept = np.flatnonzero(turns)
    tp, fp = tp[kept], fp[kept]
    while len(kept) > 2:
        rise, run = np.diff(tp), np.diff(fp)
        is_corner = np.ones(len(kept), bool)
        more = 1 if is_exact else 1 + 1e-12  # in floats, a point that is in doubt stays
        is_corner[1:-1] = more * rise[:-1] * run[1:] > (1 if is_exact else 1.0) * rise[1:] * run[:-1]
        corners = np.flatnonzero(is_corner)
        worthwhile = len(corners) < 0.9 * len(kept)
        kept, tp, fp = kept[corners], tp[corners], fp[corners]
        if not worthwhile:
            break
    return kept


def upper_hull(rows: Ints, tp: Ints, fp: Ints) -> Hull:
    """Return the hull of the points `(fp, tp)` of rising `rows`."""
    kept = thin_out(tp, fp)
    corners: list[tuple[int, int, int]] = []
    for index, y, x in zip(kept.tolist(), tp[kept].tolist(), fp[kept].tolist(), strict=True):
        if corners and corners[-1][1:] == (y, x):
            continue
        while len(corners) > 1:
            (_, y0, x0), (_, y1, x1) = corners[-2:]
            if (y1 - y0) * (x - x1) > (y - y1) * (x1 - x0):
                break
            corners.pop()
        corners.append((index, y, x))
    kept = np.array([index for index, _, _ in corners])
    return Hull(rows[kept], tp[kept], fp[kept])
