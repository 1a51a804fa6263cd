"""Where a chart's values lie on its canvas. It outlives the drawing, for the moving marks and the pointer."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.arrays import Floats
from engine.geometry.scales import Scale
from ui.plots.shapes import Box, Curve, Guide, Pair


@dataclass(frozen=True, eq=False)
class Frame:
    """`rect` is the view box, in units, and `ranges` are what it shows. A value beyond them lies on the edge."""

    rect: QRectF
    across: Scale
    up: Scale
    ranges: tuple[Pair, Pair]

    def x(self, value: float) -> float:
        return self.rect.left() + self.rect.width() * _share(value, self.across, self.ranges[0])

    def y(self, value: float) -> float:
        return self.rect.bottom() - self.rect.height() * _share(value, self.up, self.ranges[1])

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        ((x0, x1), (y0, y1)), rect = self.ranges, self.rect
        across, up = (self.across.bent(x) - x0) / (x1 - x0), (self.up.bent(y) - y0) / (y1 - y0)
        return rect.left() + rect.width() * across.clip(0, 1), rect.bottom() - rect.height() * up.clip(0, 1)

    def path(self, line: Curve | Guide) -> tuple[Floats, Floats]:
        """Many points in one pixel add time and nothing else, so only one of them stays."""
        x, y = self.points(np.asarray(line.x, np.float64), np.asarray(line.y, np.float64))
        moved = np.ones(len(x), bool)
        moved[1:-1] = ((np.diff(x.round()) != 0) | (np.diff(y.round()) != 0))[:-1]
        return x[moved], y[moved]

    def area(self, box: Box) -> QRectF:
        rect = QRectF(QPointF(self.x(box.x[0]), self.y(box.y[1])), QPointF(self.x(box.x[1]), self.y(box.y[0])))
        wider, taller = (box.thickness / 2 * (ends[0] == ends[1]) for ends in (box.x, box.y))
        return rect.normalized().adjusted(-wider, -taller, wider, taller)


def _share(value: float, scale: Scale, ends: Pair) -> float:
    bent = value if scale.knee is None else math.asinh((value - scale.origin) / scale.knee)
    return min(max((bent - ends[0]) / (ends[1] - ends[0]), 0.0), 1.0)
