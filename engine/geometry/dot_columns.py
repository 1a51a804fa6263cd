"""How many cases of each class stand in each column of dots. The work grows with the pixels, not the cases.

Here and in the other modules of the dots, lengths are whole pixels, and columns run from right to left, which
is the order of the table.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger, as_ledger
from engine.counting.sweep import Sweep
from engine.geometry.axis import WHOLE, Axis
from engine.geometry.stops import Stop

BLOCK_FILL = 0.85
SMOOTHINGS = 6
WIDEST_GRAIN = 0.01
"""Of the axis. Rounded scores that lie closer together than this fill the gaps between them."""


@dataclass(frozen=True, eq=False)
class Scaled:
    """A cumulative column in whole cases of the workload, worked out only where it is read."""

    column: Ints
    total: int

    def __getitem__(self, rows: Ints | int) -> Ints:
        return np.asarray(np.rint(self.column[rows] * (self.total / max(int(self.column[-1]), 1))), np.int64)

    def searchsorted(self, cases: int) -> int:
        """The first row that reaches this many."""
        return int(self.column.searchsorted(math.ceil((cases - 0.5) / self.total * int(self.column[-1]))))


def class_counts(table: Sweep | Ledger) -> tuple[Ints, Ints] | tuple[Scaled, Scaled]:
    """The cumulative positives and negatives. All that the dots know of how many there are comes from here."""
    ledger = as_ledger(table)
    if not ledger.is_estimate:
        return ledger.sweep.tp, ledger.sweep.fp
    weighted, everyone = ledger.sweep.weighted, ledger.everyone
    return Scaled(weighted.tp, everyone.positives), Scaled(weighted.fp, everyone.negatives)


@dataclass(frozen=True, eq=False)
class Columns:
    x: Floats  # of their middles
    before: Floats  # (2, columns + 1): the cases of each class to the right of each column, and then of all
    runs: Ints | None = None  # how many columns each tie has, where scores are drawn as blocks

    @cached_property
    def cases(self) -> Floats:
        return np.diff(self.before)

    def dots(self, side: int, per_dot: int) -> tuple[int, Ints]:
        """How many dots of a class lie to the right of the view, and how many stand in each column."""
        passed = dots_among(self.before[side], per_dot)
        heights = np.diff(passed)
        if self.runs is not None:  # a tie fills whole rows, and has what is left over in its middle
            starts = self.runs.cumsum() - self.runs
            runs = self.runs.repeat(self.runs)
            rows, rest = np.divmod(np.add.reduceat(heights, starts).repeat(self.runs), runs)
            into = np.arange(len(heights)) - starts.repeat(self.runs) - (runs - rest) // 2
            heights = rows + ((into >= 0) & (into < rest))
        return int(passed[0]), heights


def dots_among(cases: Floats, per_dot: int) -> Ints:
    """A dot stands where the middle one of its cases does."""
    return (np.rint(cases).astype(np.int64) + (per_dot - 1) // 2) // per_dot


@dataclass(frozen=True, eq=False)
class Spread:
    """A spread lays the cases of `shown`, which may be a segment, along `width` pixels of the whole data's axis."""

    axis: Axis
    shown: Ledger
    width: int
    slack: int  # how far a case may be moved to even out neighbouring columns
    between: Sequence[Stop] = ()  # from left to right; if given, the cases lie evenly from each to the next
    _found: dict[int, Columns] = field(default_factory=dict, init=False, repr=False)

    def columns(self, pitch: int) -> Columns:
        if pitch not in self._found:
            self._found[pitch] = self._blocks(pitch) if self.axis.blocks else self._grid(pitch)
        return self._found[pitch]

    def _grid(self, pitch: int) -> Columns:
        """The middle of the axis, where a cutoff most often stands, falls between two columns."""
        middle = self.width // 2
        sliver = 0 if self.axis.kind == "rank" else pitch // 3  # so little of a column at an end joins the next
        reach = max(-(-(self.width - middle - sliver) // pitch), 1)
        edges = middle + pitch * np.arange(reach, -reach - 1, -1)
        x = (edges[1:] + pitch / 2).astype(np.float64)
        slack = np.where(edges == middle, 0, min(self.slack, pitch // 3))
        edges[[0, -1]], slack[:2], slack[-2:] = (self.width, 0), 0, 0
        before, least, most = (self._right_of.take(edges + by, axis=1, mode="clip") for by in (0, slack, -slack))
        for _ in range(SMOOTHINGS):
            mean = (before[:, :-2] + before[:, 2:]) / 4 + before[:, 1:-1] / 2
            before[:, 1:-1] = np.minimum(np.maximum(mean, least[:, 1:-1]), most[:, 1:-1])
        return Columns(x, before)

    def _blocks(self, pitch: int) -> Columns:
        axis, (first, last) = self.axis, self.axis.visible_rows
        assert axis.blocks
        in_view = slice(first + 1 - axis.blocks.first_row, last + 1 - axis.blocks.first_row)
        centres, widths = axis.blocks.centres[in_view] * self.width, axis.blocks.widths[in_view] * self.width
        widths = np.minimum(widths, 2 * np.minimum(centres, self.width - centres) + pitch)
        x: list[float] = []
        rows, runs = [], []
        for row, centre, width in zip(range(first, last), centres.tolist(), widths.tolist(), strict=True):
            run = max(int(max(width * BLOCK_FILL, min(width, 3 * pitch)) / pitch), 1)
            right = round(centre + run * pitch / 2) - pitch / 2
            if x and x[-1] - right < pitch:  # too close for a column of its own
                if x[-1] - right < pitch / 2:
                    continue
                right, run = x[-1] - pitch, max(run - 1, 1)
            x += [right - pitch * column for column in range(run)]
            rows.append(row)
            runs.append(run)
        edges = np.append(0, np.cumsum(runs))
        counts = self._flagged_by(np.array([*rows, last]))
        if self.between:
            known = np.unique([row for _, row in self.between])
            counts = np.array([np.interp([*rows, last], known, each) for each in self._flagged_by(known)])
        before = np.array([np.interp(np.arange(len(x) + 1), edges, each) for each in counts])
        return Columns(np.array(x), before, np.array(runs))

    @cached_property
    def _right_of(self) -> Floats:
        """(2, width + 1): the cases of each class to the right of each pixel's edge."""
        axis, whole = self.axis, self.axis.sweep
        positions = np.arange(self.width + 1) / self.width
        if self.between:
            return self._evenly(positions)
        rows = axis.rows_at(positions)
        following = np.minimum(rows + 1, whole.last_row)
        here, beyond = self._flagged_by(rows), self._flagged_by(following)
        right, left = axis.places_of_rows(rows), axis.places_of_rows(following)
        into_tie = np.clip((right - positions) / np.maximum(right - left, 1e-300), 0, 1)
        if axis.kind == "rank":
            return np.asarray(np.minimum.accumulate(here + (beyond - here) * into_tie, axis=1))
        first, last = axis.visible_rows
        if whole.outcomes(last).flagged - whole.outcomes(first).flagged >= 3 * (last - first):
            here += np.where(right - left <= WIDEST_GRAIN, (beyond - here) * into_tie, 0)  # or they beat with columns
        ends = self._flagged_by(np.array([last, first]))
        here = np.clip(here, ends[:, 1:], ends[:, :1])
        here[:, [0, -1]] = ends
        return here

    def _evenly(self, positions: Floats) -> Floats:
        """Count the cases to the right of each position, knowing only how many each stop flags."""
        ends = self.axis.position(np.array(self.axis.extent))
        places = np.clip([self.axis.place(*stop) for stop in self.between], *ends)
        counts = self._flagged_by(np.array([row for _, row in self.between]))
        found = np.array([np.interp(positions, places, each) for each in counts])
        for end, (zoom, whole) in enumerate(zip(self.axis.zoom, WHOLE, strict=True)):
            if zoom == whole:  # scores at the very end of the axis are in view
                found[:, -end] = counts[:, -end]
        return found

    def _flagged_by(self, rows: Ints) -> Floats:
        """The shown cases of each class that these rows of the whole flag."""
        whole = self.axis.sweep
        if self.shown.sweep is not whole:
            rows = np.where(rows > 0, self.shown.sweep.keys.searchsorted(whole.keys[rows - 1], "right"), 0)
        return np.array([counts[rows] for counts in class_counts(self.shown)], np.float64)
