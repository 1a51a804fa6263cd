"""The horizontal axis of the plots. A *position* runs from 0 at the left edge to 1 at the right.

The flagged cases are always on the right, so where lower is positive the scores fall along it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger
from engine.counting.sweep import Sweep
from engine.decimals import round_unit, round_values
from engine.geometry.dot_settings import MOST_BLOCKS, AxisKind
from engine.geometry.stretch import Stretch, landmarks, stretch_for

WIDEST_BLOCK = 0.1
FARTHEST = 1e300
"""The axis ends here, so that its length is finite. Scores beyond still count."""
WHOLE = (0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Blocks:
    """Few, much-tied scores are drawn as blocks, and a cutoff stands between two of them."""

    first_row: int
    centres: Floats  # the positions of the rows from `first_row` on
    widths: Floats


@dataclass(frozen=True)
class Axis:
    """An axis shows the `zoom` part of the scores, plain or stretched, or of the cases in order of rank."""

    sweep: Sweep
    kind: AxisKind = "score"
    zoom: tuple[float, float] = WHOLE
    ledger: Ledger | None = None  # by whose workload the cases are ranked
    is_of_gains: bool = False  # the scores are expected gains, in the ledger's money
    currency: str = ""

    @cached_property
    def _workload(self) -> Ledger | None:
        """Its heights stay numbers of observed cases, each widened or narrowed by what it stands for."""
        return self.ledger if self.ledger and not self.ledger.is_even else None

    @cached_property
    def stretch(self) -> Stretch | None:
        """Scores beyond 0 and 1 have no logit, and keep their plain axis."""
        return stretch_for(self.sweep) if self.kind == "logit" and self.sweep.within_unit else None

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The unzoomed ends, as *heights*: negated keys, or numbers of cases left unflagged."""
        low, high = self._from_lengths(np.array(self._whole)).tolist()
        return low, high

    @cached_property
    def ends(self) -> tuple[float, float]:
        low, high = self._from_lengths(np.array(self._shown)).tolist()
        return low, high

    def position(self, heights: Floats) -> Floats:
        low, high = self._shown
        span = high - low
        return (np.minimum(np.maximum(self._lengths(heights), low - 1e4 * span), high + 1e4 * span) - low) / span

    def _position_of(self, height: float) -> float:
        """`position` for one height, which numpy would take many times as long over."""
        (low, high), length = self._shown, float(self.stretch.applied(np.array(height))) if self.stretch else height
        span = high - low
        return (min(max(length, low - 1e4 * span), high + 1e4 * span) - low) / span

    def heights(self, positions: Floats) -> Floats:
        low, high = self._shown
        return self._from_lengths(low + positions * (high - low))

    def _lengths(self, heights: Floats) -> Floats:
        """*Lengths* are what the axis spaces evenly: the heights themselves, unless it is stretched."""
        return self.stretch.applied(heights) if self.stretch else heights

    def _from_lengths(self, lengths: Floats) -> Floats:
        return self.stretch.undone(lengths) if self.stretch else lengths

    @cached_property
    def _whole(self) -> tuple[float, float]:
        sweep = self.sweep
        if self.kind == "rank":
            return 0.0, float(sweep.cases)
        low, high = least, most = self._lengths(np.clip(-sweep.keys[[-1, 0]], -FARTHEST, FARTHEST)).tolist()
        if sweep.within_unit:
            low, high = self._lengths(np.array([0.0, 1.0]) - sweep.lower_is_positive).tolist()
        span = max(high - low, abs(high) * 1e-9, 1e-290) if high > low else max(1.0, abs(high))
        margin = 0.0 if sweep.within_unit else 0.01 * span
        if _are_blocks(sweep, 0, sweep.last_row):
            reach = WIDEST_BLOCK * 0.6 * span
            return min(low, least - reach), max(high, most + reach)
        return low - margin, high + margin

    @cached_property
    def _shown(self) -> tuple[float, float]:
        low, high = self._whole
        return low + self.zoom[0] * (high - low), high - (1 - self.zoom[1]) * (high - low)

    @cached_property
    def visible_rows(self) -> tuple[int, int]:
        """Return two rows of a score axis. Those after the first and up to the second are in view."""
        low, high = self.ends
        return int(self.sweep.keys.searchsorted(-high)), int(self.sweep.keys.searchsorted(-low, "right"))

    @cached_property
    def blocks(self) -> Blocks | None:
        if self.kind == "rank" or not _are_blocks(self.sweep, *self.visible_rows):
            return None
        # One row more on each side, since part of its block may be in view.
        first, last = max(self.visible_rows[0] - 1, 0), min(self.visible_rows[1] + 1, self.sweep.last_row)
        centres = self.position(-self.sweep.keys[first:last])
        gaps = -np.diff(centres, prepend=np.inf, append=-np.inf)
        room = np.minimum(gaps[:-1], gaps[1:])
        return Blocks(first + 1, centres, np.minimum(room, min(1.5 * np.median(room), WIDEST_BLOCK * 1.12)))

    def place(self, cutoff: float | None, row: int) -> float:
        """Where the line of a cutoff stands. It may lie outside 0..1."""
        if self.kind == "rank":
            return float(self.places_of_rows(np.array([row]))[0])
        if cutoff is None:
            return self._position_of(self.extent[1]) + 1e-9
        position = self._position_of(-cutoff * self.sweep.sign)
        if blocks := self.blocks:
            flagged = row - blocks.first_row
            if 0 <= flagged < len(blocks.centres):
                position = min(position, blocks.centres[flagged] - blocks.widths[flagged] / 2)
            if 0 <= flagged + 1 < len(blocks.centres):
                position = max(position, blocks.centres[flagged + 1] + blocks.widths[flagged + 1] / 2)
        return float(position)

    def places_of_rows(self, rows: Ints) -> Floats:
        """The rightmost position at which each row is the one flagged."""
        if self.kind == "rank" and (work := self._workload):
            return self.position((1 - work.flagged(rows) / work.cases) * self.sweep.cases)
        if self.kind == "rank":
            return self.position((self.sweep.cases - self.sweep.flagged(rows)).astype(np.float64))
        return self.position(np.where(rows > 0, -self.sweep.keys[rows - 1], self.extent[1]))

    def rows_at(self, positions: Floats) -> Ints:
        """The row that flags what lies to the right of each position."""
        heights = self.heights(positions)
        if self.kind == "rank" and (work := self._workload):
            return work.rows_within(np.maximum(1 - heights / self.sweep.cases, 0) * work.cases)
        if self.kind == "rank":
            return self.sweep.rows_within(np.maximum(np.rint(self.sweep.cases - heights), 0))
        return self.sweep.keys.searchsorted(-heights, "right")

    def ticks(self, most: int) -> list[tuple[float, float]]:
        """Positions with their round values: scores, or the shares of cases flagged from there up."""
        low, high = self.ends
        if self.stretch:
            return self._stretched_ticks(most)
        if self.kind == "rank":
            low, high = 1 - high / self.sweep.cases, 1 - low / self.sweep.cases
            values = round_values(low, high, round_unit((high - low) / most))
            heights = (1 - values) * self.sweep.cases
        else:
            unit = round_unit((high - low) / most)
            if self.blocks and not (self.sweep.keys[slice(*self.visible_rows)] % 1).any():
                unit = round_unit(max(1.0, (high - low) / (most * 1.5)))  # whole scores get whole ticks
            heights = round_values(low, high, unit)
            values = heights * -self.sweep.sign + 0.0
        return list(zip(self.position(heights).tolist(), values.tolist(), strict=True))

    def _stretched_ticks(self, most: int) -> list[tuple[float, float]]:
        """The roundest scores first, each where it has room."""
        low, high = self.ends
        even = round_values(low, high, round_unit(max(high - low, 1e-300) / most)) * -self.sweep.sign + 0.0
        ticks: list[tuple[float, float]] = []
        for values in (*landmarks(), even[(even >= 0) & (even <= 1)]):
            for position, value in zip(self.position(values * -self.sweep.sign).tolist(), values.tolist(), strict=True):
                if -1e-9 <= position <= 1 + 1e-9 and all(abs(position - other) > 0.7 / most for other, _ in ticks):
                    ticks.append((position, value))
            if len(ticks) > most // 2:
                break
        return sorted(ticks)

    def zoomed(self, factor: float, around: float) -> tuple[float, float]:
        """The zoom that magnifies by `factor` and keeps the position `around` where it is."""
        low, high = self._whole
        finest = 10 / (high - low) if self.kind == "rank" else 1e-11 * max(abs(low), abs(high)) / (high - low)
        if self.stretch:  # near 1, a float has few digits left to tell scores apart
            finest = max(finest, 1e-13 / (self.stretch.a if self.stretch.low else self.stretch.b) / (high - low))
        start, end = self.zoom
        span = min(max((end - start) / factor, finest, 1e-11), 1.0)
        return _within_whole(start + around * (end - start - span), span)

    def panned(self, by: float) -> tuple[float, float]:
        """The zoom moved right by a share of the view."""
        start, end = self.zoom
        return _within_whole(start + by * (end - start), end - start)


def _within_whole(start: float, span: float) -> tuple[float, float]:
    start = min(max(start, 0.0), 1 - span)
    return (start, min(start + span, 1.0)) if span < 1 - 1e-9 else WHOLE


def _are_blocks(sweep: Sweep, first: int, last: int) -> bool:
    cases = sweep.outcomes(last).flagged - sweep.outcomes(first).flagged
    return 0 < last - first <= MOST_BLOCKS and cases >= 1.5 * (last - first)
