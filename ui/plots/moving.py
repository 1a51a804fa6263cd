"""Draws the marks that follow the cutoff. They go straight onto the canvas, over the picture of the rest."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF

from ui.plots.frame import Frame
from ui.plots.shapes import Box, Curve, Cutoff, Guide, Mark, Point
from ui.widgets.canvas import Canvas


def draw_mark(canvas: Canvas, frame: Frame, mark: Mark) -> None:
    match mark:
        case Cutoff(joins=float(x)):
            canvas.line(x, 0, x, frame.rect.bottom(), "ink", 2)
        case Cutoff():
            x = frame.x(mark.x)
            canvas.line(x, frame.rect.top(), x, frame.rect.bottom(), "ink", 1.5)
        case Point():
            side = 2 * mark.radius + 2
            canvas.badge(frame.x(mark.x), frame.y(mark.y), side, side, draw_point, mark.radius, mark.colour)
        case Box(x=(x, other), y=(low, high)) if x == other:
            colour = canvas.theme.veil(mark.colour, mark.opacity)
            canvas.line(frame.x(x), frame.y(low), frame.x(x), frame.y(high), colour, mark.thickness)
        case Box():
            canvas.box(frame.area(mark), canvas.theme.veil(mark.colour, mark.opacity), min(mark.thickness // 4, 4))
        case Guide():
            (x0, x1), (y0, y1) = map(frame.x, mark.x), map(frame.y, mark.y)
            canvas.line(x0, y0, x1, y1, mark.colour, dashed=mark.is_dashed)
        case Curve():
            path = pg.arrayToQPath(*frame.points(mark.x, mark.y), connect="finite")
            canvas.painter.strokePath(path, canvas.pen(mark.colour, mark.width, mark.is_dashed))


def draw_point(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    canvas.dot(x, y, radius, colour, canvas.pen("card", 1.5))


def reach_of(frame: Frame, mark: Mark) -> QRectF:
    """All that `draw_mark` draws on."""
    match mark:
        case Cutoff():
            rect, air = QRectF(frame.x(mark.x) if mark.joins is None else mark.joins, 0, 0, frame.rect.bottom()), 3.0
        case Point():
            rect, air = QRectF(frame.x(mark.x), frame.y(mark.y), 0, 0), mark.radius + 2
        case Box():
            rect, air = frame.area(mark), 2
        case _:
            rect, air = frame.rect, 3
    return rect.adjusted(-air, -air, air, air)
