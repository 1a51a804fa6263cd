"""Draws what does not move in a chart, with pyqtgraph, onto any canvas: a picture, an SVG or a PDF.

All charts take turns on one pair of axes and one curve, which paint straight onto the canvas. Making those items, or
setting them in a scene, costs more than drawing a chart. Lengths are units, so that a pen is as wide in a document as
on screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from engine.geometry.scales import Scale
from ui.plots.frame import Frame, straightened
from ui.plots.moving import draw_mark, draw_point
from ui.plots.rulers import Ruler, Ticks
from ui.plots.shapes import Band, Box, Curve, Guide, Point, Shape
from ui.theme import SMALL, font, metrics
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width

TOP, RIGHT, TICK_LINE, TITLE_LINE = 9, 18, 21, 14
LEAST_FOR_TITLES = (150, 84)
JAGGED = 4
"""A curve that goes up and down more than this many heights of its chart."""


@dataclass(frozen=True)
class Plot:
    """Later shapes lie over earlier ones, and points over all. A square suits a diagonal that means something."""

    across: Ruler
    up: Ruler
    shapes: Sequence[Shape] = ()
    is_square: bool = False
    span: tuple[float, float] | None = None  # the x of its two ends, where it must line up with the dots


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side, pen=QPen(Qt.PenStyle.NoPen))
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font(SMALL), tickTextOffset=7 if side == "left" else 2, autoExpandTextSpace=False)
        self.setWidth(0) if side == "left" else self.setHeight(0)

    def boundingRect(self) -> QRectF:
        """With room for the labels, which would otherwise be left out."""
        return QRectF(self.rect()).adjusted(-200, -20, 200, 30)

    def mapToDevice(self, point: QPointF) -> QPointF:
        """An axis asks its view for this, and here it has none."""
        return point


_axis, _curve = cache(_Axis), cache(pg.PlotCurveItem)


def draw_plot(canvas: Canvas, plot: Plot, room: QRectF) -> Frame:
    painter = canvas.painter
    painter.save()
    painter.setClipRect(room, Qt.ClipOperation.IntersectClip)
    frame = _draw_sides(canvas, plot, room)
    for shape in sorted(plot.shapes, key=lambda each: isinstance(each, Point)):
        _draw_shape(canvas, frame, shape)
    painter.restore()
    return frame


def _draw_sides(canvas: Canvas, plot: Plot, room: QRectF) -> Frame:
    has_titles = room.width() >= LEAST_FOR_TITLES[0] and room.height() >= LEAST_FOR_TITLES[1]
    below = TICK_LINE + TITLE_LINE * bool(has_titles and plot.across.title)
    height = max(room.height() - TOP - below, 9)
    for _ in range(1 + plot.is_square):  # a square that must be less high has other ticks
        up_ticks, up_title = plot.up.ticks(height), _wrapped(plot.up.title * has_titles, height + 2 * TOP)
        beside = max((text_width(text, SMALL) for _, text in up_ticks), default=0) + 10
        beside = round(beside + (TITLE_LINE * len(up_title) + 4) * bool(up_title))
        width = max(room.width() - beside - RIGHT, 9)
        if plot.span:
            beside, width = round(plot.span[0] - room.left()), plot.span[1] - plot.span[0]
        if plot.is_square:
            width = height = min(width, height)
    rect = QRectF(room.left() + beside, room.top() + TOP, width, height)
    _draw_axis(canvas, "left", rect, plot.up.scale, up_ticks)
    _draw_axis(canvas, "bottom", rect, plot.across.scale, _thinned(plot.across, width))
    if below > TICK_LINE:
        title = _cut(plot.across.title, width + 2 * RIGHT)
        canvas.text(rect.center().x(), rect.bottom() + below - TITLE_LINE / 2, title, "muted", SMALL, align="centre")
    canvas.painter.save()
    canvas.painter.translate(room.left(), rect.center().y())
    canvas.painter.rotate(-90)
    for index, text in enumerate(up_title):
        canvas.text(0, TITLE_LINE * (index + 0.5), text, "muted", SMALL, align="centre")
    canvas.painter.restore()
    return Frame(rect, plot.across.scale, plot.up.scale)


def _draw_axis(canvas: Canvas, side: str, rect: QRectF, scale: Scale, ticks: Ticks) -> None:
    axis, painter = _axis(side), canvas.painter
    spine, lines, texts = _laid_out(side, rect.width(), rect.height(), scale, tuple(ticks))
    pen = canvas.pen(canvas.theme.tint("tn", 0.25 if side == "left" else 0.7), canvas.crisp(1))
    axis.resize(rect.size())
    axis.setTextPen(canvas.pen("muted"))
    painter.save()
    painter.translate(rect.topLeft() if side == "left" else rect.bottomLeft())
    axis.drawPicture(painter, spine, [(pen, start, end) for _, start, end in lines], texts)
    painter.restore()


@lru_cache(maxsize=64)
def _laid_out(side: str, width: float, height: float, scale: Scale, ticks: tuple[tuple[float, str], ...]) -> Any:
    """Have pyqtgraph place the ticks and labels of one side. The left one's ticks cross the chart, as its grid."""
    axis, hair = _axis(side), (scale.high - scale.low) * 1e-7  # rounding must not lose a tick at an end
    axis.resize(width, height)
    axis.setStyle(tickLength=-round(width) if side == "left" else 3)
    axis.setRange(scale.low, scale.high)
    axis.setTicks([[(min(max(value, scale.low + hair), scale.high - hair), text) for value, text in ticks]])
    scrap = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(scrap) as painter:
        return axis.generateDrawSpecs(painter)


def _wrapped(title: str, room: float) -> list[str]:
    """On one line, or else on the two that are most alike in length."""
    words = title.split(" ")
    if text_width(title, SMALL) <= room or len(words) < 2:
        return [_cut(title, room)] if title else []
    splits = ([" ".join(words[:place]), " ".join(words[place:])] for place in range(1, len(words)))
    return [_cut(text, room) for text in min(splits, key=lambda pair: max(text_width(text, SMALL) for text in pair))]


def _cut(text: str, room: float) -> str:
    return metrics(SMALL).elidedText(text, Qt.TextElideMode.ElideRight, room + 1)


def _thinned(ruler: Ruler, width: float) -> Ticks:
    """As many ticks along the bottom as have room for their labels."""
    low, high, length = ruler.scale.low, ruler.scale.high, width
    while True:
        ticks = ruler.ticks(length)
        places = np.array([value for value, _ in ticks], np.float64) / (high - low) * width
        spans = sorted(zip(places.tolist(), (text_width(text, SMALL) / 2 + 5 for _, text in ticks), strict=True))
        if all(left + first <= right - second for (left, first), (right, second) in pairwise(spans)):
            return ticks
        length *= 0.8
        if length < 20:
            return ticks[:1]


def _draw_shape(canvas: Canvas, frame: Frame, shape: Shape) -> None:
    match shape:
        case Curve():
            _draw_curve(canvas, frame, shape)
        case Guide():
            draw_mark(canvas, frame, shape)
        case Band():
            x, y = frame.points(np.append(shape.x, shape.x[::-1]), np.append(shape.low, shape.high[::-1]))
            known = np.isfinite(x + y)
            canvas.painter.fillPath(pg.arrayToQPath(x[known], y[known]), canvas.theme.veil(shape.colour, shape.opacity))
        case Box():
            canvas.box(frame.area(shape), canvas.theme.veil(shape.colour, shape.opacity))
        case Point():
            draw_point(canvas, frame.x(shape.x), frame.y(shape.y), shape.radius, shape.colour)


def _draw_curve(canvas: Canvas, frame: Frame, curve: Curve) -> None:
    x, y = straightened(*frame.path(curve)) if canvas.is_raster else frame.path(curve)
    pen = canvas.pen(curve.colour, curve.width, curve.is_dashed)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    # Qt strokes separate lines many times faster than one wide, jagged path.
    in_pieces = canvas.is_raster and not curve.is_dashed and np.nansum(np.abs(np.diff(y))) > JAGGED * canvas.height
    if in_pieces:
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    item = _curve()
    item.setData(x, y, pen=pen, connect="finite", antialias=True)
    item.setSegmentedLineMode("on" if in_pieces else "off")
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    item.paint(canvas.painter, None, None)
