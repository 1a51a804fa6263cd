"""Which cases are drawn as dots, and where. The work grows with the dots, not with the cases."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.sweep import Sweep
from engine.decimals import round_unit
from engine.geometry.axis import Axis

MOST_DOTS = 5000
"""Of one class."""
FEWEST_DOTS = 400
"""A rare class that would get fewer dots than this at the common one's scale keeps a scale of its own."""
BLOCK_FILL = 0.8
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Swarm:
    """The dots of one class, from right to left."""

    per_dot: int
    ranks: Ints  # of each dot's case within its class, from the top and from 0
    rows: Ints  # the first row of the axis's table that flags it
    x: Floats  # its position on the axis
    y: Floats  # its distance from the line, 0 to 1
    crowding: float  # dots per whole axis where they are densest, which sets their size


@dataclass(frozen=True, eq=False)
class Dots:
    positives: Swarm
    negatives: Swarm

    @property
    def are_piled(self) -> bool:
        """Whether most dots share a sliver of the axis, so that ranks would read better."""
        x = max(self.positives.x, self.negatives.x, key=len)
        return len(x) > 100 and float(x[len(x) // 5] - x[-len(x) // 5]) < 0.02


def lay_out(axis: Axis, part: Sweep | None = None) -> Dots:
    """Choose dots evenly by rank within each class. `part` shows a segment on the axis of the whole."""
    shown = part or axis.sweep
    ranges = [_visible_ranks(axis, shown, counts) for counts in (shown.tp, shown.fp)]
    sizes = [last - first for first, last in ranges]
    common = _scale(max(sizes), MOST_DOTS)
    scales = [common if size >= FEWEST_DOTS * common else min(common, _scale(size, MOST_DOTS)) for size in sizes]
    positives, negatives = (
        _swarm(axis, shown, counts, np.arange(first + per_dot // 2, last, per_dot), per_dot)
        for counts, (first, last), per_dot in zip((shown.tp, shown.fp), ranges, scales, strict=True)
    )
    return Dots(positives, negatives)


def locate(axis: Axis, swarm: Swarm, positive: bool, rank: int) -> tuple[float, int]:
    """The position of one case of the whole, and the dot that stands for it (-1 with none in view)."""
    counts = axis.sweep.tp if positive else axis.sweep.fp
    _, x = _positions(axis, axis.sweep, counts, np.array([rank]))
    nearest = min(int(swarm.ranks.searchsorted(rank)), len(swarm.ranks) - 1)
    return float(x[0]), nearest


def _scale(cases: int, most: int) -> int:
    return int(round_unit(max(1.0, cases / most)))


def _visible_ranks(axis: Axis, shown: Sweep, counts: Ints) -> tuple[int, int]:
    whole = axis.sweep

    def above(row: int) -> int:
        """The cases of this class that `row` of the whole flags."""
        return int(counts[shown.keys.searchsorted(whole.keys[row - 1], "right")]) if row else 0

    if axis.kind != "rank":
        first, last = axis.visible_rows
        return above(first), above(last)
    ranks = []
    for height in reversed(axis.ends):  # an edge of the view may cut through a tie
        flagged = min(max(whole.cases - height, 0), whole.cases)
        row = min(whole.row_within(int(flagged)), whole.last_row - 1)
        before, after = whole.flagged(np.array([row, row + 1])).tolist()
        ranks.append(above(row) + round((above(row + 1) - above(row)) * (flagged - before) / (after - before)))
    return ranks[0], ranks[1]


def _positions(axis: Axis, shown: Sweep, counts: Ints, ranks: Ints) -> tuple[Ints, Floats]:
    whole = axis.sweep
    own_rows = counts.searchsorted(ranks + 1)
    rows = own_rows
    if shown is not whole:
        rows = np.minimum(whole.keys.searchsorted(shown.keys[own_rows - 1]) + 1, whole.last_row)
    into_tie = (ranks - counts[own_rows - 1] + 0.5) / (counts[own_rows] - counts[own_rows - 1])
    x = axis.places_of_rows(rows)
    if axis.kind == "rank":
        before, after = whole.flagged(rows - 1), whole.flagged(rows)
        x = axis.position(whole.cases - before - into_tie * (after - before))
    elif blocks := axis.blocks:
        x += (0.5 - into_tie) * BLOCK_FILL * blocks.widths.take(rows - blocks.first_row, mode="clip")
    return rows, x


def _swarm(axis: Axis, shown: Sweep, counts: Ints, ranks: Ints, per_dot: int) -> Swarm:
    rows, x = _positions(axis, shown, counts, ranks)
    if not len(ranks):
        return Swarm(per_dot, ranks, rows, x, x, 1.0)
    if blocks := axis.blocks:
        block = rows - blocks.first_row
        density = np.bincount(block)[block] / (BLOCK_FILL * np.maximum(blocks.widths[block], 0.004))
    else:
        density = _density(x)
    # A thin spike must not flatten all the rest, so the very densest dots may overlap.
    crowding = float(min(density.max(), 2 * np.median(density)) if not blocks else density.max())
    # Multiples of the golden ratio spread any run of neighbours evenly over the height.
    y = (np.arange(len(ranks)) * GOLDEN + 0.3) % 1 * np.minimum(density / crowding, 1) ** (1 if blocks else 0.85)
    return Swarm(per_dot, ranks, rows, x, y, crowding)


def _density(x: Floats, bins: int = 400) -> Floats:
    """Dots per whole axis around each dot, smoothed more where they are few."""
    index = np.clip((x * bins).astype(np.int64), 0, bins - 1)
    spread = float(np.clip(x.std() * bins * 0.55 * len(x) ** -0.2, 1.5, 24))
    kernel = np.exp(-0.5 * (np.arange(-72, 73) / spread) ** 2)
    weight = np.convolve(np.ones(bins), kernel, "same")  # less at the ends, where half the kernel is outside
    smooth = np.convolve(np.bincount(index, minlength=bins), kernel, "same") / weight
    return np.interp(x, (np.arange(bins) + 0.5) / bins, smooth * bins)
