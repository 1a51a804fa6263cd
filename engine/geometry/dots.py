"""The two piles of dots. Both have one scale, one size and one packing, so that area is count."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger, as_ledger
from engine.counting.sweep import Sweep
from engine.geometry.axis import Axis
from engine.geometry.dot_columns import Columns, Spread, class_counts, dots_among
from engine.geometry.dot_settings import MOST_BLOCKS, AxisKind
from engine.geometry.stops import Stop

LEAST_PIXELS = 5
"""From one dot to the next. Anything finer is a mesh, not dots."""
PITCHES = (3.8, 6.0, 15.0)
"""In units: the least; the least that is worth having once a dot stands for many; and the most."""
FEWEST_DOTS = 50
"""Sooner than leave the smaller class fewer, the other runs off the edge. A low strip may have fewer."""
SMALLER_SHARE = 0.05
"""The smaller class then gets at most this much of the box, so that it still looks small."""
MOST_EXCESS = 0.12
"""Its share of the dots in view is also at most this much above its true share, where it has enough dots."""
RARE = 10
"""A class is rare when the other has this many times its cases."""
SPIKE = 2.5
"""A column this many times as tall as the fifth tallest may run off the edge, and not flatten the rest."""
END, PILED = 0.02, 1 / 3
"""Scores are piled when this share of them lies this near to 0 or 1."""
VERY_RARE = 100
"""A class is very rare when the other has this many times its cases."""
FADING_ROWS = 4
LINE_PLAY = 1.5
"""In units: how far past the middle of a dot a line may go before the dot changes sides."""
HEADROOM, LINE_GAP = 30, 2
"""In units, on each side of the line: for the name of the class, and between the line and the dots."""


@dataclass(frozen=True)
class Area:
    """The piles are drawn in this box, which is measured in pixels with y running down."""

    width: int
    height: int
    unit: float = 1  # the pixels in a unit of length, which grows with the type
    is_seen_from_afar: bool = False  # so the finest dots are not worth having
    least_per_dot: int = 1  # in a story, where a dot stands for as many cases in every scene

    @property
    def gap(self) -> int:
        return max(round(LINE_GAP * self.unit), 1)

    @property
    def pitches(self) -> tuple[int, int, int]:
        least, fair, most = (max(round(pitch * self.unit), LEAST_PIXELS) for pitch in PITCHES)
        return (least + fair + 1) // 2 if self.is_seen_from_afar else least, fair, most

    def rows(self, pitch: int) -> int:
        return max((self.height - 2 * self.gap) // pitch, 2)

    def headroom(self, pitch: int) -> int:
        return min(math.ceil(HEADROOM * self.unit / pitch), self.rows(pitch) // 4)


@dataclass(frozen=True, eq=False)
class Pile:
    """The dots of one class, highest score first. A column keeps only as many as the whole box could hold."""

    per_dot: int
    skipped: int  # dots to the right of the view
    heights: Ints  # of the columns, were there no edge
    rows: int  # that there is room for
    ranks: Ints  # of each dot's middle case within its class, from the top and from 0
    column: Ints
    level: Ints  # 0 is next to the line
    x: Floats
    y: Floats

    @cached_property
    def opacity(self) -> Floats:
        return fading(self.level, self.heights[self.column], self.rows)

    @cached_property
    def _seen(self) -> Ints:
        return self.ranks[self.level < self.rows]

    @cached_property
    def _in_view(self) -> int:
        return int(self.heights.sum())

    @property
    def runs_off(self) -> bool:
        return len(self._seen) < self._in_view

    @property
    def cases_seen(self) -> int:
        return len(self._seen) * self.per_dot

    def beyond_edge(self, flagged: int) -> tuple[int, int]:
        """The unflagged and the flagged cases that the edge hides, when `flagged` of the class are flagged."""
        dots = min(max(int(dots_among(np.array(flagged), self.per_dot)) - self.skipped, 0), self._in_view)
        hidden = dots - int(self._seen.searchsorted(flagged))
        return (self._in_view - len(self._seen) - hidden) * self.per_dot, hidden * self.per_dot

    def column_of(self, ranks: Ints) -> Ints:
        """-1 to the right of the view, and one more than the last to its left."""
        return np.append(0, self.heights.cumsum()).searchsorted(ranks // self.per_dot - self.skipped, "right") - 1


@dataclass(frozen=True, eq=False)
class Piles:
    room: Area
    pitch: int  # from one dot to the next, across and down
    line: int
    column_x: Floats
    piles: tuple[Pile, Pile]  # the positives above the line, and the negatives below it
    is_crowd: bool = False  # each dot is the middle of a figure

    @property
    def magnification(self) -> int:
        above, below = (pile.per_dot for pile in self.piles)
        return max(above, below) // min(above, below)

    def between(self, x: float, flagged: tuple[int, int]) -> float:
        """A dot stands in a column and not at its very score, so a line at `x` gives way rather than pass one."""
        left, right = -math.inf, math.inf
        for pile, cases in zip(self.piles, flagged, strict=True):
            first = bisect_left(pile.ranks.data, cases)
            left = max(left, pile.x.item(first)) if first < len(pile.x) else left
            right = min(right, pile.x.item(first - 1)) if first else right
        least, most = left - LINE_PLAY * self.room.unit, right + LINE_PLAY * self.room.unit
        return float(min(max(x, least), most) if least <= most else (least + most) / 2)

    def places(self, side: int, ranks: Ints) -> tuple[Floats, Floats]:
        """Where any cases of a class are: on their dot, at the edge that hides them, or beside the view."""
        pile = self.piles[side]
        column = pile.column_of(ranks)
        x = np.concatenate([[self.room.width + self.pitch], self.column_x, [-self.pitch]])[column + 1]
        heights = np.pad(pile.heights, 1)
        into = ranks // pile.per_dot - pile.skipped - (heights.cumsum() - heights)[column + 1]
        level = np.clip(into, 0, np.clip(heights[column + 1] - 1, 0, pile.rows - 1))
        return x, level_y(self.room, self.pitch, self.line, side, level)


def lay_out(
    axis: Axis, room: Area, part: Sweep | Ledger | None = None, magnify: bool = False, between: Sequence[Stop] = ()
) -> Piles:
    """`part` shows a segment on the axis of the whole. Dots that lie evenly `between` stops show no case's score."""
    shown = as_ledger(part or axis.ledger or axis.sweep)
    spread = Spread(axis, shown, room.width, max(round(1.2 * room.unit), 1), between)
    positives, negatives = (int(counts[-1]) for counts in class_counts(shown))
    times = magnification(shown) if magnify else 1
    weights = (1, times) if positives < negatives else (times, 1)
    scale, pitch = _scale(spread, room, np.array(weights))
    columns = spread.columns(pitch)
    stacks = [columns.dots(side, scale * weight) for side, weight in enumerate(weights)]
    rows = _shared_rows(room, pitch, *(int(heights.max()) for _, heights in stacks))
    line = room.height - room.gap - rows[1] * pitch
    above, below = (
        _pile(columns, room, pitch, line, side, scale * weights[side], *stacks[side], rows[side]) for side in (0, 1)
    )
    return Piles(room, pitch, line, columns.x, (above, below))


def opening_axis(sweep: Sweep) -> AxisKind:
    """Choose the axis for scores whose user has chosen none.

    The ends are stretched where most cases pile up there, unless one class is very rare and lies in between: the other
    would then fill the picture as one slab. Stretching cannot spread scores of exactly 0 or 1.
    """
    if not sweep.within_unit or sweep.last_row <= MOST_BLOCKS:
        return "score"
    rows = np.sort(sweep.rows_at(np.array([5e-324, END, 1 - END, 1 - 2**-53])))
    (rare, rare_piled), (common, piled) = sorted(
        (counts[-1], np.diff(counts[rows])[::2].sum()) for counts in class_counts(sweep)
    )
    is_slab = 0 < VERY_RARE * rare <= common and rare_piled < rare / 2
    return "logit" if rare_piled + piled >= PILED * (rare + common) and not is_slab else "score"


def zoom_on_gains(sweep: Sweep) -> tuple[float, float]:
    """Choose the part of the axis that holds 0 and nearly all cases. A few large amounts would squeeze the rest."""
    if sweep.last_row <= MOST_BLOCKS:
        return 0.0, 1.0
    rows = np.maximum(sweep.rows_within(sweep.cases * np.array([0.95, 0.005])), 1)
    low, high = min(sweep.score(rows[0]), 0), max(sweep.score(rows[1]), 0)
    air = (high - low) / 20
    start, end = np.clip(Axis(sweep).position(np.array([low - air, high + air])), 0, 1).tolist()
    return (start, end) if end - start > 1e-6 else (0.0, 1.0)


def magnification(table: Sweep | Ledger) -> int:
    """The round factor that brings a rare class near the other's size; 1 where neither is rare."""
    rare, common = sorted(int(counts[-1]) for counts in class_counts(table))
    return _round_below(common / rare) if rare and common >= RARE * rare else 1


def round_scales(least: int = 1) -> Iterator[int]:
    return (scale for power in count() for lead in (1, 2, 5) if (scale := lead * 10**power) >= least)


def level_y(room: Area, pitch: int, line: int, side: int, level: Ints) -> Floats:
    return np.asarray(line + (2 * side - 1) * (room.gap + (level + 0.5) * pitch))


def fading(level: Ints, heights: Ints, rows: int) -> Floats:
    """The opacity of dots: a column that goes on beyond the edge fades towards it."""
    return np.where(heights > rows, np.clip((rows - level) / (min(FADING_ROWS, rows // 3) + 1), 0, 1), 1.0)


def _round_below(most: float) -> int:
    power = 10 ** (len(str(max(int(most), 1))) - 1)
    return int(next((lead for lead in (5, 2) if lead * power <= most), 1) * power)


def _scale(spread: Spread, room: Area, weights: Ints) -> tuple[int, int]:
    """The cases that a dot stands for, and the pitch."""
    least, fair, most = room.pitches

    def peaks(pitch: int, with_spikes: bool) -> Floats:
        columns = spread.columns(pitch)
        tallest = np.sort(columns.cases / weights[:, None])
        if with_spikes or columns.runs is not None or tallest.shape[1] < 5:
            return tallest[:, -1]
        is_spike = (tallest[:, -1] > SPIKE * tallest[:, -5]) & (tallest[:, -5] > 0)
        return np.where(is_spike, 1.3 * tallest[:, -5], tallest[:, -1])

    def fits(scale: int, pitch: int, with_spikes: bool) -> bool:
        needed = np.maximum(np.ceil(peaks(pitch, with_spikes) / scale), room.headroom(pitch))
        return bool(needed.sum() <= room.rows(pitch))

    def largest(scale: int, pitch: int, with_spikes: bool) -> tuple[int, int]:
        finest, too_large = pitch, most + 1 if with_spikes else fair + 2
        while too_large - pitch > 1:
            middle = (pitch + too_large) // 2
            pitch, too_large = (middle, too_large) if fits(scale, middle, with_spikes) else (pitch, middle)
        if spread.axis.kind == "rank" and weights.max() == 1:  # level columns are best filled by whole dots
            per_pixel = spread.columns(pitch).cases.sum() / scale / room.width
            nearby = range(pitch, max(finest, math.ceil(0.75 * pitch)) - 1, -1)
            pitch = min(nearby, key=lambda each: round(abs(per_pixel * each - max(round(per_pixel * each), 1)), 1))
        return scale, pitch

    if fits(room.least_per_dot, least, True):
        return largest(room.least_per_dot, least, True)
    sizes = spread.columns(least).cases.sum(axis=1) / weights
    smaller = int(np.where(sizes >= 0.5, sizes, np.inf).argmin())
    fewest = min(FEWEST_DOTS, 2 * room.rows(fair))
    for scale in round_scales(room.least_per_dot):
        pitch = least if scale <= max(2, room.least_per_dot) else fair
        if scale > max(sizes[smaller] / fewest, 1):
            break
        if fits(scale, pitch, True):
            return largest(scale, pitch, True)
        if fits(scale, pitch, False) and not fits(2 * scale, pitch, True):
            return largest(scale, pitch, False)
    if fits(coarsest := max(_round_below(sizes[smaller] / fewest), room.least_per_dot), least, True):
        return largest(coarsest, least, True)
    dots_in_box = room.rows(fair) * room.width / fair
    wanted = max(sizes[smaller] / (SMALLER_SHARE * dots_in_box), 3 * peaks(least, False)[smaller] / room.rows(least))
    larger = spread.columns(fair).cases[1 - smaller] / weights[1 - smaller]

    def looks_small(scale: int) -> bool:
        """Say whether the smaller class keeps near its true share of the dots in view, though the other runs off."""
        rows = room.rows(fair) - peaks(fair, True)[smaller] / scale
        seen = sizes[smaller] + np.minimum(larger, max(rows, 1) * scale).sum()
        return bool(sizes[smaller] / seen <= sizes[smaller] / sizes.sum() + MOST_EXCESS)

    scales = round_scales(room.least_per_dot)
    scale = next(each for each in scales if each >= coarsest or (each >= wanted and looks_small(each)))
    is_far_off = peaks(fair, True).max() / scale > 3 * room.rows(fair)
    return scale, fair if is_far_off and peaks(fair, False)[smaller] / scale < room.rows(fair) / 3 else least


def _shared_rows(room: Area, pitch: int, above: int, below: int) -> tuple[int, int]:
    """The line sits where the piles need it. If they cannot both fit, the lower pile of the two is served first."""
    rows = room.rows(pitch)
    above, below = max(above, room.headroom(pitch)), max(below, room.headroom(pitch))
    if above + below <= rows:
        above += (rows - above - below) // 2
    elif above <= below:
        above = min(above + 1, rows // 2)
    else:
        above = rows - min(below + 1, rows // 2)
    return above, rows - above


def _pile(
    columns: Columns, room: Area, pitch: int, line: int, side: int, per_dot: int, skipped: int, heights: Ints, rows: int
) -> Pile:
    kept = np.minimum(heights, room.rows(pitch))
    column = np.arange(len(kept)).repeat(kept)
    level = np.arange(len(column)) - (kept.cumsum() - kept)[column]
    # What is seen of a column that runs off is an even sample of it, so that its colours are in proportion.
    dots = skipped + (heights.cumsum() - heights)[column] + level * heights[column] // kept[column]
    y = level_y(room, pitch, line, side, level)
    return Pile(per_dot, skipped, heights, rows, dots * per_dot + per_dot // 2, column, level, columns.x[column], y)
