"""Curves and swarms of dots. pyqtgraph hands the arrays to Qt without a Python loop."""

import math
from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from engine.arrays import Floats
from ui.widgets.canvas import Canvas, Colour

JAGGED = 4
"""A curve that goes up and down more than this many heights of its canvas."""


def draw_curve(canvas: Canvas, x: Floats, y: Floats, colour: Colour, width: float, dashed: bool) -> None:
    """Points that are not finite leave a gap."""
    painter, pen = canvas.painter, canvas.pen(colour, width, dashed)
    if dashed or not canvas.is_raster or np.nansum(np.abs(np.diff(y))) < JAGGED * canvas.height:
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(pg.arrayToQPath(x, y, connect="finite"), pen)
        return
    # Qt strokes separate lines many times faster than one wide, jagged path.
    ends = np.column_stack([x[:-1], y[:-1], x[1:], y[1:]])
    ends = ends[np.isfinite(ends).all(axis=1)]
    if len(ends):
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawLines(*lines.drawargs())


def draw_band(canvas: Canvas, x: Floats, low: Floats, high: Floats, colour: Colour) -> None:
    outline = pg.arrayToQPath(np.append(x, x[::-1]), np.append(low, high[::-1]))
    canvas.painter.fillPath(outline, canvas.colour(colour))


def draw_dots(canvas: Canvas, x: Floats, y: Floats, radius: float, colour: Colour) -> None:
    painter = canvas.painter
    if not canvas.is_raster:
        for centre in zip(x.tolist(), y.tolist(), strict=True):
            canvas.dot(*centre, radius, colour)
    elif len(x):
        density = painter.deviceTransform().m11()
        sprite = _sprite(round(radius * density, 1), canvas.colour(colour).rgba())
        side, (fragments, first) = sprite.width(), _fragments(1 << len(x).bit_length())
        # The columns: centre, source rectangle, scales, rotation and opacity.
        fields = fragments.ndarray()[: len(x)]
        fields[:] = (0, 0, 0, 0, side, side, 1, 1, 0, 1)
        fields[:, 0], fields[:, 1] = x * density // 1 + side % 2 / 2, y * density // 1 + side % 2 / 2
        painter.save()
        painter.scale(1 / density, 1 / density)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(first, len(x), sprite)
        painter.restore()


@cache
def _fragments(room: int) -> tuple[PrimitiveArray, QPainter.PixmapFragment]:
    """Kept for the next swarm, since wrapping the memory costs more than drawing a few dots."""
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(room)
    return fragments, fragments.drawargs()[0]


@lru_cache(maxsize=64)
def _sprite(radius: float, rgba: int) -> QPixmap:
    side = 2 * math.ceil(radius) + 1
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(rgba))
        painter.drawEllipse(QPointF(side / 2, side / 2), radius, radius)
    return sprite
