"""Draws what does not move in a chart, with pyqtgraph, onto any canvas: a picture, an SVG or a PDF.

All charts take turns on one `PlotItem`, which is never on screen. Making one costs more than drawing a chart,
and it keeps nothing of a chart once that is drawn.
"""

import html
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPicture
from PySide6.QtWidgets import (
    QAbstractGraphicsShapeItem,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsScene,
)

from ui.plots.frame import Frame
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
    def boundingRect(self) -> QRectF:
        """With room for the labels at the ends, which would otherwise be left out."""
        return QRectF(super().boundingRect()).adjusted(-60, -10, 60, 10)

    def paint(self, painter: QPainter, *_: object) -> None:
        """Directly: a recorded `QPicture` would be rescaled to the resolution of a PDF."""
        self.drawPicture(painter, *self.generateDrawSpecs(painter))


class _Dots(pg.ScatterPlotItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *rest: object) -> None:
        """Undo the rescaling of its recorded `QPicture` on a device of another resolution."""
        factor = QPicture().logicalDpiY() / painter.fontMetrics().fontDpi()
        painter.scale(factor, factor)
        super().paint(painter, *rest)


@cache
def _board() -> tuple[Any, Any]:
    """An axis draws nothing unless its scene has a view."""
    window = pg.GraphicsView(background=None)
    window.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
    item = pg.PlotItem(axisItems={side: _Axis(side) for side in ("left", "bottom")}, enableMenu=False)
    item.hideButtons()
    item.layout.setContentsMargins(0, 0, 0, 0)
    item.getViewBox().disableAutoRange()
    item.getViewBox().setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)  # a dot on the edge
    for side, offset in (("left", 7), ("bottom", 2)):
        axis = item.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setStyle(tickFont=font(SMALL), tickTextOffset=offset, tickAlpha=255, tickLength=3 * (side == "bottom"))
        axis.setPen(QPen(Qt.PenStyle.NoPen))
        axis.setZValue(item.getViewBox().zValue() - 1)
        axis.label.setFont(font(SMALL))
    item.getAxis("left").setGrid(255)
    window.addItem(item)
    return window, item


def draw_plot(canvas: Canvas, plot: Plot, room: QRectF) -> Frame:
    window, item = _board()
    frame = _lay_out(item, canvas, plot, room)
    # Shapes are given in units, so that a pen is as wide in a document as on screen.
    shapes, view = list(_items(canvas, frame, plot.shapes)), item.getViewBox()
    try:
        for shape in shapes:
            shape.setPos(-frame.rect.topLeft())
            shape.setParentItem(view)
        canvas.painter.setBrush(Qt.BrushStyle.NoBrush)  # the view box would be filled with the last one
        window.scene().render(canvas.painter, room, room)
    finally:
        for shape in shapes:
            window.scene().removeItem(shape)
    return frame


def _lay_out(item: Any, canvas: Canvas, plot: Plot, room: QRectF) -> Frame:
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
    across_title = [_cut(plot.across.title, width + 2 * RIGHT)] if below > TICK_LINE else []
    across_ticks = _thinned(plot.across, width)
    _dress(item.getAxis("left"), canvas, plot.up, up_ticks, up_title)
    _dress(item.getAxis("bottom"), canvas, plot.across, across_ticks, across_title)
    item.getAxis("left").setWidth(beside)
    item.getAxis("bottom").setHeight(below)
    view = item.getViewBox()
    view.setRange(xRange=astuple(plot.across.scale), yRange=astuple(plot.up.scale), padding=0)
    item.layout.activate()
    item.setGeometry(QRectF(room.left(), room.top() + TOP, beside + width, height + below))
    item.layout.activate()
    for side in ("left", "bottom"):
        item.getAxis(side).resizeEvent()  # which centres the title
    return Frame(view.mapRectToScene(view.rect()), plot.across.scale, plot.up.scale)


def _dress(axis: Any, canvas: Canvas, ruler: Ruler, ticks: Ticks, title: list[str]) -> None:
    low, high = astuple(ruler.scale)
    hair = (high - low) * 1e-7  # rounding must not lose a tick at an end
    places = np.array([value for value, _ in ticks], np.float64).clip(low + hair, high - hair)
    axis.setTicks([[(place, text) for place, (_, text) in zip(places.tolist(), ticks, strict=True)]])
    line = canvas.pen(canvas.theme.tint("tn", 0.25 if axis.orientation == "left" else 0.7), canvas.crisp(1))
    if axis.tickPen() != line:
        axis.setTickPen(line)
        axis.setTextPen(canvas.pen("muted"))
    written = "<br>".join(map(html.escape, title))
    written = written and f"<center>{written}</center>"
    if (written, canvas.theme.muted) != (axis.labelText, axis.labelStyle.get("color")):
        axis.setLabel(written, color=canvas.theme.muted)
        axis.label.setTextWidth(max((text_width(text, SMALL) for text in title), default=0) + 12)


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
    (low, high), length = astuple(ruler.scale), width
    while True:
        ticks = ruler.ticks(length)
        places = np.array([value for value, _ in ticks], np.float64) / (high - low) * width
        spans = sorted(zip(places.tolist(), (text_width(text, SMALL) / 2 + 5 for _, text in ticks), strict=True))
        if all(left + first <= right - second for (left, first), (right, second) in pairwise(spans)):
            return ticks
        length *= 0.8
        if length < 20:
            return ticks[:1]


def _items(canvas: Canvas, frame: Frame, shapes: Sequence[Shape]) -> Iterator[Any]:
    for shape in shapes:
        match shape:
            case Curve():
                yield _curve(canvas, frame, shape)
            case Guide():
                is_straight = shape.x[0] == shape.x[1] or shape.y[0] == shape.y[1]
                pen = canvas.pen(shape.colour, canvas.crisp(1) if is_straight else 1, shape.is_dashed)
                yield pg.PlotCurveItem(*frame.path(shape), pen=pen, antialias=not is_straight)
            case Band():
                # One outline, since `FillBetweenItem` takes longer than all the rest of a chart.
                x, y = frame.points(np.append(shape.x, shape.x[::-1]), np.append(shape.low, shape.high[::-1]))
                known = np.isfinite(x + y)
                yield _filled(QGraphicsPathItem(pg.arrayToQPath(x[known], y[known])), canvas, shape)
            case Box():
                yield _filled(QGraphicsRectItem(frame.area(shape)), canvas, shape)
    if points := [shape for shape in shapes if isinstance(shape, Point)]:
        yield _Dots(
            [frame.x(point.x) for point in points],
            [frame.y(point.y) for point in points],
            size=[2 * point.radius for point in points],
            pen=[canvas.pen("card", 0.75 / point.radius) for point in points],  # a symbol is 1 wide
            brush=[QBrush(canvas.colour(point.colour)) for point in points],
            pxMode=False,
            antialias=True,
        )


def _filled(item: QAbstractGraphicsShapeItem, canvas: Canvas, shape: Band | Box) -> QAbstractGraphicsShapeItem:
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(canvas.theme.veil(shape.colour, shape.opacity))
    return item


def _curve(canvas: Canvas, frame: Frame, curve: Curve) -> Any:
    x, y = frame.path(curve)
    pen = canvas.pen(curve.colour, curve.width, curve.is_dashed)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    # Qt strokes separate lines many times faster than one wide, jagged path.
    in_pieces = canvas.is_raster and not curve.is_dashed and np.nansum(np.abs(np.diff(y))) > JAGGED * canvas.height
    if in_pieces:
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    item = pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True)
    item.setSegmentedLineMode("on" if in_pieces else "off")
    return item
