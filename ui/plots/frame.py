"""Where a chart's values lie on its canvas. It outlives the drawing, for the moving marks and the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.arrays import Floats
from engine.geometry.scales import Scale
from ui.plots.shapes import Box, Curve, Guide

RUN, UNSEEN = 8, 0.08
"""So many points count as straight where none strays this far, in units."""


@dataclass(frozen=True, eq=False)
class Frame:
    """`rect` is the view box, in units. A value beyond a scale lies on the edge."""

    rect: QRectF
    across: Scale
    up: Scale

    def x(self, value: float) -> float:
        return self.rect.left() + self.rect.width() * _share(value, self.across)

    def y(self, value: float) -> float:
        return self.rect.bottom() - self.rect.height() * _share(value, self.up)

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        rect = self.rect
        across, up = ((values - side.low) / (side.high - side.low) for values, side in ((x, self.across), (y, self.up)))
        return rect.left() + rect.width() * across.clip(0, 1), rect.bottom() - rect.height() * up.clip(0, 1)

    def path(self, line: Curve | Guide) -> tuple[Floats, Floats]:
        """Of many points in one pixel only one stays. A curve ends where it leaves the chart at the top or bottom."""
        heights = np.asarray(line.y, np.float64)
        x, y = self.points(np.asarray(line.x, np.float64), heights)
        if isinstance(line, Curve):
            is_within = np.pad((heights >= self.up.low) & (heights <= self.up.high), 1)
            y[~(is_within[:-2] | is_within[1:-1] | is_within[2:])] = np.nan
        moved = np.ones(len(x), bool)
        moved[1:-1] = ((np.diff(x.round()) != 0) | (np.diff(y.round()) != 0))[:-1]
        return x[moved], y[moved]

    def area(self, box: Box) -> QRectF:
        rect = QRectF(QPointF(self.x(box.x[0]), self.y(box.y[1])), QPointF(self.x(box.x[1]), self.y(box.y[0])))
        wider, taller = (box.thickness / 2 * (ends[0] == ends[1]) for ends in (box.x, box.y))
        return rect.normalized().adjusted(-wider, -taller, wider, taller)


def straightened(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Leave out the inner points of each run that lies along a straight line, since every point takes time to draw."""
    points, places = x + 1j * y, np.arange(len(x))
    first = places // RUN * RUN
    start, chord = points[first], points[np.minimum(first + RUN, len(x) - 1)] - points[first]
    along = ((points - start) * chord.conj()).real / np.maximum(np.abs(chord) ** 2, 1e-12)
    is_off = ~(np.abs(points - start - along.clip(0, 1) * chord) < UNSEEN)  # as is a gap
    kept = (places == first) | (places == len(x) - 1) | (np.bincount(first, is_off)[first] > 0)
    return x[kept], y[kept]


def _share(value: float, scale: Scale) -> float:
    return min(max((value - scale.low) / (scale.high - scale.low), 0.0), 1.0)
