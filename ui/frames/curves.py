"""A curve in a frame, with its title."""

import re
from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.analysis.work import Callout
from ui.frames.part import Look
from ui.frames.plotted import Plotted
from ui.plots.chart import AxisChart, DraggedChart
from ui.plots.cost import CostCurve
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RankingCurve, RatesChart
from ui.plots.shapes import Point
from ui.state.store import Store
from ui.theme import BOLD, SMALL
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording import frames as words
from ui.wording.quantities import money
from ui.wording.rates import cost_caveat

CHARTS: dict[str, Callable[[Store], DraggedChart]] = {
    "cost": CostCurve,
    "roc": lambda store: RankingCurve(store, ROC),
    "precision-recall": lambda store: RankingCurve(store, PRECISION_RECALL),
    "gains": lambda store: RankingCurve(store, GAINS),
    "by-cutoff": RatesChart,
}


class TitledChart(Plotted):
    """A chart under its title. What holds still is kept as a picture."""

    least, most_zoom, above = QSizeF(340, 245), 1.5, 24
    _still: tuple[object, QImage] | None = None
    _span: tuple[float, float] | None = None
    _inset = 0
    has_title, _has_prices_below = True, False

    def _make(self, results: Results) -> QWidget:
        self.chart = CHARTS[self.name](self.store)
        if self.name == "cost":
            # Room is kept for longer numbers, so that the chart holds still while a price moves.
            total = money(results, results.plan.policies.flag_all.cost).rjust(9, "0")
            roomy = re.sub(r"\d[\d.,]*", lambda price: price[0].rjust(6, "0"), words.prices(results))
            needed = text_width(f"{words.cost_title(results)} {total}", 16, BOLD) + text_width(roomy, 11) + 24
            self._has_prices_below = needed > self.size.width()
            self.below = 33 if self._has_prices_below else 18
        elif self.chart.is_square:
            self.below = int(max(self.size.height() - self.above - self.size.width(), 0) / 2)
            self.above += self.below
        return self.chart

    @property
    def left(self) -> int:
        """A square chart stands in the middle."""
        spare = self.size.width() - self.chart.height() - 60
        return int(max(spare, 0) / 2) if self.chart.is_square else self._inset

    def on_the_way(self, first: Self, looks: tuple[Look, Look], share: float) -> Self:
        part = super().on_the_way(first, looks, share)

        def mixed(length: Callable[[Self], float]) -> int:
            return round((length(first) * first.zoom * (1 - share) + length(self) * self.zoom * share) / part.zoom)

        near = first if share < 0.5 else self
        part.has_title, part._has_prices_below = near.has_title, near._has_prices_below
        part.above, part._inset, part._still = mixed(lambda end: end.above), mixed(lambda end: end._inset), None
        part.chart.resize(mixed(lambda end: end.chart.width()), mixed(lambda end: end.chart.height()))
        return part

    def line_up(self, start: float, end: float, results: Results) -> None:
        """Have its axis run between two x of the frame's units, as that of the dots above it does."""
        if (start, end) != self._span and isinstance(self.chart, AxisChart):
            self._span, height, scratch = (start, end), self.chart.height(), QImage(1, 1, QImage.Format.Format_RGB32)
            with QPainter(scratch) as painter:
                self.chart.draw_still(Canvas(painter, self.store.theme, self.size.width(), height), results)
            rect = self.chart.frame.rect
            self._inset, self._still = max(round(start / self.zoom - rect.left()), 0), None
            self.chart.resize(round(min(end / self.zoom - rect.right(), 0) + self.size.width()), height)

    def show(self, look: Look) -> None:
        self.chart.telling = look.telling
        super().show(look)

    def draw(self, canvas: Canvas, look: Look) -> None:
        self.show(look)
        results, painter = look.results, canvas.painter

        def told(detail: str, text: str) -> str:
            return text if look.shows(f"curves.{detail}") else ""

        name = self.chart.accessibleName() if self.has_title else ""
        title = told("title", words.cost_title(results) if self.name == "cost" else name)
        start = self.left if self.chart.is_square else 0
        used = canvas.text(start, self.above - 13, title, "ink", 16, BOLD, room=canvas.width - start)
        if self.name == "cost":
            is_on_curve = not (results.tiers or results.decision.is_by_segment)  # which is of one cutoff
            cost = told("total", money(results, results.decision.drawn.cost)) if is_on_curve else ""
            prices = told("prices", words.prices(results))
            used += canvas.text(used + 8, 11, cost, "ink", 16, BOLD, digits=True)
            if self._has_prices_below:
                canvas.text(0, canvas.height - 23, prices, "muted", 11, room=canvas.width)
            else:
                room = canvas.width - used - 18
                canvas.text(canvas.width, 12, prices, "muted", SMALL, align="right", room=room)
            canvas.text(0, canvas.height - 8, told("footnote", cost_caveat(results)), "muted", 11, room=canvas.width)
        painter.translate(self.left, self.above)
        canvas.width, canvas.height = self.chart.width() - self.left, self.chart.height()
        if canvas.is_raster:
            self._draw_kept(canvas, results)
        else:
            self.chart.draw_still(canvas, results)
        self.chart.draw(canvas, results)

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        results, chart = look.results, self.chart
        if callout.on == "cheapest" or callout.at is not None:
            cutoff = results.plan.policies.workable.cutoff if callout.on == "cheapest" else callout.at
            results = results.changed(results.moved(cutoff))
        points = [mark for mark in chart.marks(results) if isinstance(mark, Point)]
        points = [each for each in points if each.detail == results.display.spotlight] or points
        if points:
            x, y = points[-1].x, points[-1].y
        elif isinstance(chart, AxisChart):
            x, y = chart.place(results), results.outcomes.f1 or 0
        else:
            return None
        return QPointF(self.left + chart.frame.x(x), self.above + chart.frame.y(y)), 9

    def field(self) -> QRectF:
        return self.chart.frame.rect.translated(self.left, self.above)

    def axis_band(self) -> QRectF:
        field = self.field()
        return QRectF(field.bottomLeft(), QPointF(field.right(), self.above + self.chart.height()))

    def labels(self) -> list[QRectF]:
        return [label.box.translated(self.left, self.above) for label in self.chart.labels]

    def _draw_kept(self, canvas: Canvas, results: Results) -> None:
        painter, device = canvas.painter, canvas.painter.device()
        key = self.chart.still_key(results), self.chart.telling, painter.transform(), device.width(), device.height()
        if self._still is None or self._still[0] != key:
            image = QImage(device.width(), device.height(), QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(0)
            with QPainter(image) as kept:
                kept.setTransform(painter.transform())
                self.chart.draw_still(Canvas(kept, canvas.theme, canvas.width, canvas.height), results)
            self._still = key, image
        painter.save()
        painter.resetTransform()
        painter.drawImage(0, 0, self._still[1])
        painter.restore()
