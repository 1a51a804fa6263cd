"""A label with an arrow, which follows its target. Unless placed by hand, it goes where the scene has least ink."""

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

LABEL_SIZE, PADDING, EDGE = 23, 11, 14
REACHES = (24, 44, 70, 100, 140, 190, 250, 320, 400)
DIRECTIONS = 24
AIR, WORDS = 8, 3000
"""What a label keeps around it, and the cost of touching words."""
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


@dataclass(frozen=True)
class Spot:
    """Where a label stands: its middle's offset from the target, and whether it stays above its part's axis."""

    offset: QPointF
    is_over_axis: bool


def ink_of(image: QImage, theme: Theme) -> NDArray[np.bool_]:
    """Where a frame differs from its ground by more than a tint."""
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    ground = theme.colour("card")
    levels = (ground.blue(), ground.green(), ground.red())
    apart = [np.abs(pixels[..., channel].astype(np.int16) - level) > 45 for channel, level in enumerate(levels)]
    return np.asarray(apart[0] | apart[1] | apart[2])


class Obstacles:
    """What a scene at rest has drawn, at a pixel a unit. Labels go within `room`."""

    def __init__(
        self, ink: NDArray[np.bool_], room: QRectF, fields: list[QRectF], labels: list[QRectF], lanes: list[QRectF]
    ) -> None:
        self.ink, self.words, self.room, self._lanes = ink, ink.copy(), room, lanes
        for field in fields:
            _under(self.words, field, 0)[:] = False
        for label in labels:
            _under(self.words, label, 0)[:] = True

    def cost(self, box: QRectF, arrow: QLineF, ring: float) -> float:
        """Of all that a label and its arrow would hide. The tip may touch words, since it may point at some."""
        length = max(arrow.length(), 1)
        along = [arrow.pointAt(step / length) for step in range(0, int(length - ring - 10), 4)]
        crossed = sum(_under(self.ink, QRectF(at, at), 1).any() for at in along)
        is_struck = any(_under(self.words, QRectF(at, at), 5).any() for at in along)
        touched = (WORDS if _under(self.words, box, AIR).any() else 0) + (WORDS / 2 if is_struck else 0)
        touched += 10 * WORDS if any(box.intersects(lane) for lane in self._lanes) else 0
        return float(0.6 * _under(self.ink, box, AIR).sum() + 4 * crossed + touched)

    def take(self, box: QRectF) -> None:
        _under(self.ink, box, AIR)[:] = _under(self.words, box, 0)[:] = True


def _under(pixels: NDArray[np.bool_], box: QRectF, air: int) -> NDArray[np.bool_]:
    top, bottom = max(int(box.top()) - air, 0), max(int(box.bottom()) + air, 0)
    return pixels[top:bottom, max(int(box.left()) - air, 0) : max(int(box.right()) + air, 0)]


def place(ground: Obstacles, target: QPointF, ring: float, size: QSizeF, lean: int) -> QPointF:
    """The offset of the label's middle. The label is marked on the ground."""

    def awkwardness(box: QRectF) -> float:
        length = QLineF(_nearest(box, target), target).length()
        is_cramped, is_across = length < 20 + 1.6 * ring, lean * (box.center().y() - target.y()) < 0
        return abs(length - 50) + (1e5 if is_cramped else 0) + (250 if is_across else 0)

    boxes = []
    for reach, step in product(REACHES, range(DIRECTIONS)):
        across, down = (turn(2 * math.pi * step / DIRECTIONS) for turn in (math.cos, math.sin))
        offset = QPointF(across * (reach + size.width() / 2), down * (reach + size.height() / 2))
        boxes.append(within(ground.room, target + offset, size))
    least, best = math.inf, boxes[0]
    for box in sorted(boxes, key=awkwardness):
        if (cost := awkwardness(box)) >= least:
            break
        if (cost := cost + ground.cost(box, QLineF(_nearest(box, target), target), ring)) < least:
            least, best = cost, box
    ground.take(best)
    return best.center() - target


def swung(first: QPointF, last: QPointF, share: float) -> QPointF:
    """An offset on its way to another. It goes round the target, not over it."""
    start, end = QLineF(QPointF(), first), QLineF(QPointF(), last)
    turn = (start.angleTo(end) + 180) % 360 - 180
    return QLineF.fromPolar(start.length() + (end.length() - start.length()) * share, start.angle() + turn * share).p2()


def clear_of(lanes: list[QRectF], middle: QPointF, size: QSizeF) -> float:
    """How far down a label must go, when its target has taken it into a lane."""
    for lane in lanes:
        apart, least = middle.y() - lane.center().y(), (size.height() + lane.height()) / 2
        if abs(apart) < least:
            return math.copysign(least, apart) - apart
    return 0


def over(band: QRectF, middle: QPointF, size: QSizeF) -> float:
    """How far up a label must go, when its target has taken it down to an axis."""
    return 0 if band.isEmpty() else max(middle.y() + size.height() / 2 + 2 - band.top(), 0)


def draw_callout(canvas: Canvas, label: Label, box: QRectF, target: QPointF, ring: float, grown: float) -> None:
    """The arrow has `grown` that share of the way from the label."""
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


def within(room: QRectF, middle: QPointF, size: QSizeF) -> QRectF:
    x = min(max(middle.x() - size.width() / 2, room.left() + EDGE), room.right() - EDGE - size.width())
    y = min(max(middle.y() - size.height() / 2, room.top() + EDGE), room.bottom() - EDGE - size.height())
    return QRectF(QPointF(x, y), size)


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    x = min(max(point.x(), box.left() + 8), box.right() - 8)
    y = min(max(point.y(), box.top() + 8), box.bottom() - 8)
    return QPointF(x, y)
