"""The dots on their way from one layout to another, as one picture: each flies to the place of its own cases."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.arrays import Ints
from engine.geometry.flight import ClassDots, Moment
from engine.geometry.gather import Gathering
from ui.plots.swarm import DotLayout

End = tuple[DotLayout, Results]


class LayoutBetween(DotLayout):
    """Its lengths are `share` of the way from the first's to the last's, and its words are those of the nearer."""

    def __init__(self, first: End, last: End, share: float) -> None:
        self._ends, self._share = (first, last), share
        near = self._near = (first if share < 0.5 else last)[0]
        vars(self).update(vars(near))
        self.unit = self._mixed(first[0].unit, last[0].unit)
        old, new = ([side * end.unit for side in _sides(end.rect)] for end, _ in self._ends)
        self.rect = QRectF(*(self._mixed(*pair) / self.unit for pair in zip(old, new, strict=True)))
        stretch = self.rect.width() * self.unit / near.dots.room.width
        self.dots = replace(near.dots, column_x=near.dots.column_x * stretch)

    def x_of(self, cutoff: float | None, row: int) -> float:
        return self._mixed(*(end.x_of(cutoff, row) * end.unit for end, _ in self._ends)) / self.unit

    def line(self, results: Results) -> float:
        return self._mixed(*(end.line(own) * end.unit for end, own in self._ends)) / self.unit

    def divider(self, results: Results, x: float) -> float:
        return self._mixed(*(end.divider(own, _cut(end, own)) * end.unit for end, own in self._ends)) / self.unit

    def blocks(self, results: Results) -> Gathering:
        """With rows of one pixel, so that the labels keep pace with the edges."""
        old, new = (end.blocks(own) for end, own in self._ends)
        above, below = (round(self._mixed(old.rows[side] * old.pitch, new.rows[side] * new.pitch)) for side in (0, 1))
        return replace(self._near.blocks(results), pitch=1, rows=(above, below))

    def moment(self, results: Results, x: float) -> Moment:
        old, new = (end.moment(own, _cut(end, own)) for end, own in self._ends)
        lines = [(end.line(own) - end.rect.top()) * end.unit for end, own in self._ends]
        above, below = (self._flock(*pair, lines) for pair in zip(old.flocks, new.flocks, strict=True))
        return Moment((above, below), self._mixed(old.pitch, new.pitch))

    def _mixed(self, first: float, last: float) -> float:
        return first + (last - first) * self._share

    def _flock(self, old: ClassDots, new: ClassDots, lines: list[float]) -> ClassDots:
        """Where the scales differ, dots merge or part. A class with no dot at one end fades."""
        share = self._share
        if not len(old.ranks) or not len(new.ranks):
            only, line, seen = (old, lines[0], 1 - share) if len(old.ranks) else (new, lines[1], share)
            return ClassDots(only.ranks, only.x, only.y - line + self._mixed(*lines), only.opacity * seen)
        goals = _partners(old, new)
        unreached = np.setdiff1d(np.arange(len(new.ranks)), goals)
        starts = np.append(_partners(new, old)[unreached], np.arange(len(old.ranks)))
        goals = np.append(unreached, goals)
        x, y, opacity = (
            first[starts] + (last[goals] - first[starts]) * share
            for first, last in ((old.x, new.x), (old.y, new.y), (old.opacity, new.opacity))
        )
        return ClassDots(old.ranks[starts] if share < 0.5 else new.ranks[goals], x, y, opacity)


def _sides(rect: QRectF) -> tuple[float, float, float, float]:
    return rect.left(), rect.top(), rect.width(), rect.height()


def _cut(layout: DotLayout, results: Results) -> float:
    return layout.x_of(results.settings.cutoff, results.current.row)


def _partners(flock: ClassDots, other: ClassDots) -> Ints:
    """For each dot, that of `other` which is as far up the column of the same cases. So neighbours fly together."""
    order = other.ranks.argsort()
    middles = (other.ranks[order][1:] + other.ranks[order][:-1]) / 2
    nearest = order[middles.searchsorted(flock.ranks)]
    (first, height), (start, count) = _columns(flock), _columns(other)
    level = np.arange(len(first)) - first
    partners: Ints = start[nearest] + (2 * level + 1) * count[nearest] // (2 * height)
    return partners


def _columns(flock: ClassDots) -> tuple[Ints, Ints]:
    """For each dot, where its column starts in the flock, and how many it has."""
    starts = np.flatnonzero(np.diff(flock.x, prepend=np.inf))
    counts = np.diff(starts, append=len(flock.x))
    return starts.repeat(counts), counts.repeat(counts)
