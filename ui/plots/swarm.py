"""The dots of one view, placed in a box of a given size, and how they are drawn."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.analysis.results import Results
from engine.arrays import Floats
from engine.counting.outcomes import Cell
from engine.counting.sweep import Sweep
from engine.geometry.axis import Axis
from engine.geometry.dots import Swarm, lay_out, locate
from engine.geometry.stops import find_stops
from ui.plots.score_axis import axis_ticks, axis_title
from ui.theme import BODY, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width

HANDLE_BAND, AXIS_BAND, RIGHT_MARGIN = 36, 22, 26
RADII = (1.4, 5.5)
MOST_TO_SPREAD, NUDGES, NEIGHBOURS = 1000, 12, np.arange(1, 25)
AIR = 1.12
"""The side of a dot's own square, in diameters, where the dots are densest."""


@dataclass(frozen=True, eq=False)
class Side:
    """One class: the positives above the line, or the negatives below it."""

    swarm: Swarm
    flagged: Cell
    unflagged: Cell
    x: Floats
    y: Floats
    radius: float
    base: float  # the y of a dot that lies on the line

    @cached_property
    def leftward(self) -> Floats:
        """The negated x, which rises, for searching."""
        return -self.x


class DotLayout:
    """All that the dots need for one view and size. A move of the cutoff changes none of it."""

    def __init__(self, results: Results, width: float, height: float, pixels_per_unit: float) -> None:
        settings, words = results.settings, results.words
        segment = results.study.models.segments.get(settings.segment or "")
        self.shown: Sweep = segment.sweep if segment else results.sweep
        self.axis = Axis(results.sweep, settings.axis, settings.zoom)
        self.dots = lay_out(self.axis, segment.sweep if segment else None)
        self._classes = (words.is_positive, words.is_negative)
        self._gutter = min(max(text_width(word, BODY, STRONG) for word in (*self._classes, "top share")), 110)
        left = self._gutter + 36
        self.rect = rect = QRectF(left, HANDLE_BAND, width - left - RIGHT_MARGIN, height - HANDLE_BAND - AXIS_BAND)
        self.stops = find_stops(self.axis, results.plan.choices, round(rect.width() * pixels_per_unit))
        above, below = self.dots.positives, self.dots.negatives
        share = min(max(above.crowding**0.5 / (above.crowding**0.5 + below.crowding**0.5), 0.4), 0.6)
        self.line = rect.top() + rect.height() * share
        rooms = (self.line - rect.top() - 2, rect.bottom() - self.line - 4)
        radii = [self._radius(swarm, room) for swarm, room in zip((above, below), rooms, strict=True)]
        radii = [min(radius, 1.3 * min(radii)) for radius in radii]  # a much larger dot would seem to weigh more
        self.sides = (
            self._side(above, "tp", "fn", radii[0], -rooms[0]),
            self._side(below, "fp", "tn", radii[1], rooms[1]),
        )

    def x(self, position: float) -> float:
        """Of a cutoff's line. One beyond the view stands just outside it."""
        return self.rect.left() + min(max(position * self.rect.width(), -8), self.rect.width() + 8)

    def position(self, x: float) -> float:
        return (x - self.rect.left()) / self.rect.width()

    def case_at(self, positive: bool, rank: int) -> QPointF:
        side = self.sides[not positive]
        x, nearest = locate(self.axis, side.swarm, positive, rank)
        return QPointF(self.x(x), side.y[nearest] if nearest >= 0 else side.base)

    def dot_near(self, point: QPointF) -> tuple[Side, int] | None:
        side = self.sides[point.y() > self.line]
        distances = np.hypot(side.x - point.x(), side.y - point.y())
        return (side, int(distances.argmin())) if len(distances) and distances.min() < side.radius + 4 else None

    def draw(self, canvas: Canvas, flagged: bool) -> None:
        """The whole picture as if every case were flagged, or none."""
        self._draw_ground(canvas, 0 if flagged else canvas.width)
        for side in self.sides:
            draw_dots(canvas, side.x, side.y, side.radius, side.flagged if flagged else side.unflagged)

    def draw_whole(self, canvas: Canvas, x: float, row: int) -> None:
        """The picture for one cutoff, each dot drawn once: for vector graphics."""
        self._draw_ground(canvas, x)
        for side in self.sides:
            _draw_in_true_colours(canvas, side, slice(None), row)

    def draw_straddlers(self, canvas: Canvas, x: float, row: int) -> None:
        """Dots that the line cuts through are whole cases, so each gets its one true colour."""
        for side in self.sides:
            first, last = side.leftward.searchsorted((-x - side.radius - 1, -x + side.radius + 1)).tolist()
            _draw_in_true_colours(canvas, side, slice(first, last, (last - first) // 300 + 1), row)

    def _draw_ground(self, canvas: Canvas, flagged_from: float) -> None:
        rect = self.rect
        canvas.box(QRectF(flagged_from, 0, canvas.width - flagged_from, rect.bottom()), canvas.theme.tint("tp", 0.045))
        canvas.line(6, self.line, canvas.width - 6, self.line, "tn")
        canvas.line(0, rect.bottom(), canvas.width, rect.bottom(), "border")
        for position, text in axis_ticks(self.axis, rect.width()):
            x = rect.left() + position * rect.width()
            canvas.line(x, rect.bottom(), x, rect.bottom() + 3, "tn")
            x = min(x, canvas.width - text_width(text, SMALL) / 2)
            canvas.text(x, rect.bottom() + 13, text, "muted", SMALL, align="centre")
        canvas.text(8, rect.bottom() + 13, axis_title(self.axis), "muted", SMALL)
        for word, y in zip(self._classes, (self.line - 31, self.line + 15), strict=True):
            canvas.text(8, y, "Really", "muted")
            canvas.text(8, y + 16, word, "muted", BODY, STRONG, room=self._gutter + 1)

    def _radius(self, swarm: Swarm, room: float) -> float:
        radius = math.sqrt(max(room * self.rect.width(), 0) / swarm.crowding) / (2 * AIR)
        return min(max(radius, RADII[0]), RADII[1])

    def _side(self, swarm: Swarm, flagged: Cell, unflagged: Cell, radius: float, room: float) -> Side:
        base = self.line + math.copysign(radius + 2, room)
        needed = swarm.crowding / self.rect.width() * (2 * radius * AIR * 2) ** 2
        reach = math.copysign(min(max(abs(room) - 2 * radius - 2, 0), needed), room)
        x = self.rect.left() + np.clip(swarm.x, -0.005, 1.005) * self.rect.width()
        y = _spread(x, swarm.y * abs(reach), 2 * radius + 0.8, max(abs(room) - 2 * radius - 2, 0))
        return Side(swarm, flagged, unflagged, x, base + np.copysign(y, room), radius, base)


def draw_dots(canvas: Canvas, x: Floats, y: Floats, radius: float, colour: str) -> None:
    for centre in zip(x.tolist(), y.tolist(), strict=True):
        canvas.dot(*centre, radius, colour)


def _spread(x: Floats, y: Floats, apart: float, top: float) -> Floats:
    """Nudge dots that overlap up or down, where they are few enough to be seen one by one."""
    if not 1 < len(x) <= MOST_TO_SPREAD:
        return y
    following = np.append(x, -np.inf).take(np.arange(len(x))[:, None] + NEIGHBOURS, mode="clip")
    first, step = np.nonzero(np.abs(x[:, None] - following) < apart)
    second = first + NEIGHBOURS[step]
    clearance = np.sqrt(apart**2 - (x[first] - x[second]) ** 2)
    for _ in range(NUDGES):
        gap = y[first] - y[second]
        push = np.copysign(np.maximum(clearance - np.abs(gap), 0), gap) * 0.45
        y = np.clip(y + np.bincount(first, push, len(x)) - np.bincount(second, push, len(x)), 0, top)
    return y


def _draw_in_true_colours(canvas: Canvas, side: Side, dots: slice, row: int) -> None:
    x, y, flagged = side.x[dots], side.y[dots], side.swarm.rows[dots].searchsorted(row, "right")
    draw_dots(canvas, x[:flagged], y[:flagged], side.radius, side.flagged)
    draw_dots(canvas, x[flagged:], y[flagged:], side.radius, side.unflagged)
