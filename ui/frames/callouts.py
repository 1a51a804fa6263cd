"""A label with an arrow. It goes where the scene at rest has least ink, and keeps that offset as its target moves."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPolygonF

from ui.frames.prose import draw_prose, set_prose
from ui.theme import STRONG, Theme
from ui.widgets.canvas import Canvas

PADDING, EDGE = 11, 14
REACHES = (24, 44, 70, 100, 140, 190)
DIRECTIONS = 16
LEANS = {"pile.tp": -1, "pile.fn": -1, "case.positive": -1, "pile.fp": 1, "pile.tn": 1, "case.negative": 1}
"""A label would rather stay on its dots' side of the line: -1 is above."""


@dataclass(frozen=True)
class Label:
    text: str
    size: int
    widest: float

    def box(self, theme: Theme) -> QSizeF:
        used = set_prose(self.text, theme, self.size, self.widest, STRONG)[1]
        return used + QSizeF(2 * PADDING + 2, PADDING)


def ink_of(image: QImage, theme: Theme) -> NDArray[np.bool_]:
    """Where a frame differs from its ground by more than a tint."""
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    ground = theme.colour("card")
    levels = (ground.blue(), ground.green(), ground.red())
    apart = [np.abs(pixels[..., channel].astype(np.int16) - level) > 45 for channel, level in enumerate(levels)]
    return np.asarray(apart[0] | apart[1] | apart[2])


def place(ink: NDArray[np.bool_], room: QRectF, target: QPointF, ring: float, size: QSizeF, lean: int) -> QPointF:
    """The offset of the label's middle. `ink` has a pixel a unit, and the label is marked in it."""

    def under(box: QRectF) -> NDArray[np.bool_]:
        box = box.adjusted(-8, -8, 8, 8)
        return ink[max(int(box.top()), 0) : int(box.bottom()), max(int(box.left()), 0) : int(box.right())]

    def cost(box: QRectF) -> float:
        arrow = QLineF(_nearest(box, target), target)
        along = (arrow.pointAt(step / 12) for step in range(9))
        crossed = sum(bool(ink[int(at.y()) % len(ink), int(at.x()) % ink.shape[1]]) for at in along)
        is_cramped, is_across = arrow.length() < 20 + 1.6 * ring, lean * (box.center().y() - target.y()) < 0
        covered = float(under(box).sum())
        return 0.6 * covered + abs(arrow.length() - 50) + 6 * crossed + 1e5 * is_cramped + 250 * is_across

    boxes = []
    for reach, step in product(REACHES, range(DIRECTIONS)):
        across, down = (turn(2 * math.pi * step / DIRECTIONS) for turn in (math.cos, math.sin))
        offset = QPointF(across * (reach + size.width() / 2), down * (reach + size.height() / 2))
        boxes.append(_within(room, target + offset, size))
    best = min(boxes, key=cost)
    under(best)[:] = True
    return best.center() - target


def swung(first: QPointF, last: QPointF, share: float) -> QPointF:
    """An offset on its way to another. It goes round the target, not over it."""
    start, end = QLineF(QPointF(), first), QLineF(QPointF(), last)
    turn = (start.angleTo(end) + 180) % 360 - 180
    return QLineF.fromPolar(start.length() + (end.length() - start.length()) * share, start.angle() + turn * share).p2()


def draw_callout(canvas: Canvas, label: Label, target: QPointF, ring: float, offset: QPointF, grown: float) -> None:
    """The arrow has `grown` that share of the way from the label."""
    box = _within(QRectF(0, 0, canvas.width, canvas.height), target + offset, label.box(canvas.theme))
    arrow, painter = QLineF(_nearest(box, target), target), canvas.painter
    if (length := (arrow.length() - ring - 2) * grown) > 14:
        arrow.setLength(length)
        along = (arrow.p2() - arrow.p1()) / length
        base, side = arrow.p2() - along * 13, QPointF(-along.y(), along.x()) * 6
        for colour, width in (("card", 6.0), ("ink", 2.5)):
            painter.setPen(canvas.pen(colour, width))
            painter.drawLine(QLineF(arrow.p1(), base))
            painter.setPen(canvas.pen(colour, 3) if colour == "card" else Qt.PenStyle.NoPen)
            painter.setBrush(canvas.colour(colour))
            painter.drawPolygon(QPolygonF([arrow.p2(), base + side, base - side]))
    if ring:
        canvas.dot(target.x(), target.y(), ring, None, canvas.pen("ink", 2.5))
    canvas.box(box, "card", 9, canvas.pen("ink", 2))
    inside = QRectF(box.left() + PADDING + 1, box.top(), label.widest, box.height())
    draw_prose(canvas, inside, label.text, label.size, "ink", STRONG)


def _within(room: QRectF, middle: QPointF, size: QSizeF) -> QRectF:
    x = min(max(middle.x() - size.width() / 2, room.left() + EDGE), room.right() - EDGE - size.width())
    y = min(max(middle.y() - size.height() / 2, room.top() + EDGE), room.bottom() - EDGE - size.height())
    return QRectF(QPointF(x, y), size)


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    x = min(max(point.x(), box.left() + 8), box.right() - 8)
    y = min(max(point.y(), box.top() + 8), box.bottom() - 8)
    return QPointF(x, y)
