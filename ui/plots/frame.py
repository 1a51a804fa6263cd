"""A pair of axes on a canvas: it maps values to units, and keeps labels off the curves and each other."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from engine.arrays import Floats
from engine.decimals import round_unit, round_values
from engine.geometry.axis import Axis
from engine.text import numbers
from ui.plots.marks import draw_band, draw_curve
from ui.theme import SMALL, STRONG
from ui.widgets.canvas import Canvas, Colour
from ui.widgets.glyphs import text_width

Ticks = list[tuple[float, str]]
Range = tuple[float, float]
LABEL_HEIGHT = 16
_LABEL_RISES = np.array([13, -13, 0, 27, -27, 42, -42])  # the nearest first


def round_ticks(ends: Range, most: float, write: Callable[[float], str]) -> Ticks:
    unit = round_unit((ends[1] - ends[0]) / max(most, 2))
    return [(value, write(value)) for value in round_values(*ends, unit).tolist()]


def percent_ticks(most: float, top: float = 1) -> Ticks:
    return round_ticks((0, top), most, numbers.short_percent)


def axis_ticks(axis: Axis, width: float) -> Ticks:
    """As many as have room in `width` units."""
    most = max(int(width / 48), 2)
    while True:
        found = axis.ticks(min(most, 11))
        places = max((numbers.places_of(value) for _, value in found), default=0)
        ticks = [
            (position, numbers.exactly(value, places) if axis.kind == "score" else numbers.short_percent(value))
            for position, value in found
        ]
        if most <= 2 or sum(text_width(text, SMALL) + 14 for _, text in ticks) <= width:
            return ticks
        most //= 2


def axis_title(axis: Axis) -> str:
    return "score" if axis.kind == "score" else "top share"


def padded(*values: Floats, share: float = 0.1) -> Range:
    """A range that holds all the values, with some air."""
    low, high = float(min(map(np.nanmin, values))), float(max(map(np.nanmax, values)))
    air = max((high - low) * share, abs(high) * 1e-9) if high > low else max(abs(high) * share, 1.0)
    return low - air, high + air


class Frame:
    """Making one draws the grid. It outlives its canvas, so that the live layer can use it."""

    def __init__(
        self, canvas: Canvas, x: Range, y: Range, x_ticks: Ticks, y_ticks: Ticks, x_title: str = "", y_title: str = ""
    ) -> None:
        self._x, self._y = x, y
        left = max((text_width(text, SMALL) for _, text in y_ticks), default=0) + 10
        top, bottom = (22 if y_title else 8), (35 if x_title else 21)
        self.rect = rect = QRectF(left, top, max(canvas.width - left - 18, 9), max(canvas.height - top - bottom, 9))
        self._inked: list[Floats] = [np.empty((0, 2))]
        self._labels: list[QRectF] = []
        for value, text in y_ticks:
            canvas.line(rect.left(), self.y(value), rect.right(), self.y(value), canvas.theme.tint("tn", 0.25))
            canvas.text(left - 8, self.y(value), text, "muted", SMALL, align="right")
        for value, text in x_ticks:
            half = text_width(text, SMALL) / 2
            canvas.text(
                min(self.x(value), canvas.width - half), rect.bottom() + 13, text, "muted", SMALL, align="centre"
            )
        canvas.text(rect.center().x(), canvas.height - 8, x_title, "muted", SMALL, align="centre", room=rect.width())
        canvas.text(0, 7, y_title, "muted", SMALL, room=canvas.width)

    def x(self, value: float) -> float:
        return self.rect.left() + self.rect.width() * _share(value, self._x)

    def y(self, value: float) -> float:
        return self.rect.bottom() - self.rect.height() * _share(value, self._y)

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        (x0, x1), (y0, y1), rect = self._x, self._y, self.rect
        across, up = np.clip((x - x0) / (x1 - x0), 0, 1), np.clip((y - y0) / (y1 - y0), 0, 1)
        return rect.left() + rect.width() * across, rect.bottom() - rect.height() * up

    def curve(
        self, canvas: Canvas, x: Floats, y: Floats, colour: Colour = "ink", width: float = 2, dashed: bool = False
    ) -> None:
        xs, ys = self.points(x, y)
        above = np.pad(y > self._y[1], 1, "edge")
        ys[above[:-2] & above[1:-1] & above[2:]] = np.nan  # leave the frame, rather than run along its top
        moved = np.ones(len(xs), bool)  # many points in one pixel add time and nothing else
        moved[1:-1] = ((np.diff(xs.round()) != 0) | (np.diff(ys.round()) != 0))[:-1]
        draw_curve(canvas, xs[moved], ys[moved], colour, width, dashed)

    def obstacle(self, x: Floats, y: Floats) -> None:
        """Keep later labels off this curve."""
        xs, ys = self.points(x, y)
        known = np.isfinite(ys)
        if known.sum() > 1:
            xs, ys = xs[known], ys[known]
            length = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
            steps = np.linspace(0, length[-1], 300)
            self._inked.append(np.column_stack([np.interp(steps, length, xs), np.interp(steps, length, ys)]))

    def trace(
        self, canvas: Canvas, x: Floats, y: Floats, colour: Colour = "ink", width: float = 2, dashed: bool = False
    ) -> None:
        """A curve of the still layer, which labels avoid."""
        self.curve(canvas, x, y, colour, width, dashed)
        self.obstacle(x, y)

    def guide(self, canvas: Canvas, x: Range, y: Range, colour: Colour = "muted") -> None:
        """A dashed straight line."""
        canvas.line(self.x(x[0]), self.y(y[0]), self.x(x[1]), self.y(y[1]), colour, dashed=True)
        self.obstacle(np.array(x), np.array(y))

    def band(self, canvas: Canvas, x: Floats, low: Floats, high: Floats, colour: Colour) -> None:
        xs, lows = self.points(x, low)
        draw_band(canvas, xs, lows, self.points(x, high)[1], colour)

    def upright(self, canvas: Canvas, x: float, colour: Colour = "ink", width: float = 1.5) -> None:
        """A line from top to bottom, broken where it would strike out a label."""
        across, top = self.x(x), self.rect.top()
        crossed = [box for box in self._labels if box.height() == LABEL_HEIGHT and box.left() < across < box.right()]
        for end, restart in [*sorted((box.top(), box.bottom()) for box in crossed), (self.rect.bottom(), 0.0)]:
            if end > top:
                canvas.line(across, top, across, end, colour, width)
            top = max(top, restart)

    def point(self, canvas: Canvas, x: float, y: float, colour: Colour = "ink", radius: float = 5.5) -> None:
        """A value beyond the top gets an arrow, since a dot there would read as the top's value."""
        if y > self._y[1]:
            canvas.dot(self.x(x), self.rect.top() + 2, 7, "card")
            canvas.text(self.x(x), self.rect.top() + 2, "↑", colour, SMALL + 2, STRONG, "centre")
        else:
            canvas.dot(self.x(x), self.y(y), radius, colour, canvas.pen("card", 1.5))

    def label(self, canvas: Canvas, x: float, y: float, text: str, colour: str = "muted") -> None:
        """Write `text` beside a point, on whichever side is clearest."""
        text = text if len(text) < 40 else f"{text[:38]}…"
        width = text_width(text, SMALL, STRONG) + 4
        across, up, inked, inside = self.x(x), self.y(y), np.concatenate(self._inked), self.rect
        lefts = np.clip(across + np.array([8, -8 - width, -width / 2]), inside.left() + 2, inside.right() + 14 - width)
        tops = np.clip(up + _LABEL_RISES - LABEL_HEIGHT / 2, 0, inside.bottom() - LABEL_HEIGHT)
        in_column = np.abs(inked[:, 0] - (lefts[:, None] + width / 2)) < width / 2 + 2
        in_row = np.abs(inked[:, 1] - (tops[:, None] + LABEL_HEIGHT / 2)) < LABEL_HEIGHT / 2 + 1
        places = [QRectF(left, top, width, LABEL_HEIGHT) for top in tops.tolist() for left in lefts.tolist()]
        self._labels.append(QRectF(across - 4, up - 4, 8, 8))
        clashes = np.array([sum(map(place.intersects, self._labels)) for place in places])
        clutter = (in_row[:, None] & in_column).sum(axis=2).ravel() + 100 * clashes
        best = places[clutter.argmin()]
        self._labels.append(best)
        if clutter.min():
            canvas.box(best.adjusted(0, 2, 0, -2), canvas.theme.veil("card", 0.8))
        canvas.text(best.left() + 2, best.center().y(), text, colour, SMALL, STRONG)


def _share(value: float, ends: Range) -> float:
    return min(max((value - ends[0]) / (ends[1] - ends[0]), 0.0), 1.0)
