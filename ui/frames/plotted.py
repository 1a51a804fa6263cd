"""The parts that the window's own widgets draw: the dots and the curves."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.analysis.work import Callout
from engine.counting.outcomes import CELLS
from engine.geometry.columns import class_counts
from engine.geometry.view import CUT
from ui.frames.part import Look, Part
from ui.frames.prose import draw_prose, fitting_size
from ui.frames.resizing import LayoutBetween
from ui.plots.cases import CasesPlot, Marks
from ui.plots.chart import AxisChart, DraggedChart
from ui.plots.cost import CostCurve
from ui.plots.dot_labels import label_heights
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RankingCurve, RatesChart
from ui.plots.shapes import Point
from ui.plots.swarm import DotLayout
from ui.state.store import Store
from ui.state.worker import Worker
from ui.theme import BODY, BOLD, SMALL, STRONG, Theme
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording import frames as words
from ui.wording.dots import block_legend, block_moral, pile_legend
from ui.wording.quantities import assumptions, money
from ui.wording.rates import cost_caveat

NARROW = 620
"""Dots of less width have no room beside the handle for what the blocks say."""
CHARTS: dict[str, Callable[[Store], DraggedChart]] = {
    "cost": CostCurve,
    "roc": lambda store: RankingCurve(store, ROC),
    "precision-recall": lambda store: RankingCurve(store, PRECISION_RECALL),
    "gains": lambda store: RankingCurve(store, GAINS),
    "by-cutoff": RatesChart,
}


class Plotted(Part):
    """Its widget has a store of its own, and is never on screen."""

    is_drawn = False  # one that is about to fade in has a place, but no axis yet
    above = below = 0
    """The units that the widget leaves for words."""

    def __init__(self, name: str, room: QSizeF, is_alone: bool, results: Results, theme: Theme, owner: QObject) -> None:
        super().__init__(name, room, is_alone)
        self.store = Store(results, theme, owner, lambda _error: None)
        self.widget = self._make(results)
        self._spare: Self | None = None
        self._fit()
        self.store.destroyed.connect(self.widget.deleteLater)

    def close(self) -> None:
        if self._spare:
            self._spare.close()
        for worker in self.store.findChildren(Worker):
            worker.stop()
        self.widget.hide()
        self.widget.deleteLater()
        self.store.deleteLater()

    def key(self, look: Look) -> object:
        return look.results, look.places

    def show(self, look: Look) -> None:
        self.is_drawn = True
        if self.store.results is not look.results or self.store.cutoff_places != look.places:
            self.store.blockSignals(True)  # only a worker's result, or the user's hand, is news
            self.store.display(look.results, look.places)
            self.store.blockSignals(False)

    def _stand_in(self) -> Self:
        """With a widget of its own, so that this one's keeps its layout."""
        if self._spare is None:
            store = self.store
            self._spare = type(self)(self.name, self.size * self.zoom, False, store.results, store.theme, store)
        return self._spare

    def _fit(self) -> None:
        self.widget.resize(int(self.size.width()), int(self.size.height()) - self.above - self.below)

    def _make(self, results: Results) -> QWidget:
        raise NotImplementedError


class _FramedCases(CasesPlot):
    between: LayoutBetween | None = None
    shows_capacity = has_room_for_moral = True

    def fix_unit(self, unit: float) -> None:
        """Ahead of the first drawing, which would tell it."""
        self._export_unit = unit

    @property
    def dots(self) -> DotLayout:
        return self.between or super().dots

    @property
    def marks(self) -> Marks:
        marks = super().marks
        if not self.has_room_for_moral and not self.store.results.tiers:
            captions = [each for each in marks.handles.captions if not each.has_digits]
            marks = replace(marks, handles=replace(marks.handles, captions=captions))
        return marks if self.shows_capacity else replace(marks, capacity=None)


class Dots(Plotted):
    least, most_zoom, below = QSizeF(430, 245), 1.5, 20

    def _make(self, results: Results) -> QWidget:
        self.plot = _FramedCases(self.store)
        self.plot.has_room_for_moral = self.size.width() >= NARROW
        if self.size.width() < NARROW or text_width(assumptions(results), SMALL) > 0.6 * self.size.width():
            self.below = 36  # the legend takes two lines
        return self.plot

    @cached_property
    def span(self) -> tuple[float, float]:
        """The ends of its axis, in the frame's units from its left edge."""
        return self.plot.dots.rect.left() * self.zoom, self.plot.dots.rect.right() * self.zoom

    def key(self, look: Look) -> object:
        return look.results, look.places, look.scene.money

    def show(self, look: Look) -> None:
        self.plot.shows_capacity = look.scene.money
        super().show(look)

    def on_the_way(self, first: Self, looks: tuple[Look, Look], share: float) -> Self:
        part, ends = super().on_the_way(first, looks, share), []
        for end, look in zip((first, self), looks, strict=True):
            end.show(look)
            ends.append((end.plot.dots, look.results))
        near = first if share < 0.5 else self
        part.below, part.plot.has_room_for_moral = near.below, near.plot.has_room_for_moral
        part.plot.between = LayoutBetween(ends[0], ends[1], share)
        part._fit()
        return part

    def draw(self, canvas: Canvas, look: Look) -> None:
        self.show(look)
        results, chosen, height = look.results, look.results.settings, canvas.height
        canvas.height = self.plot.height()
        self.plot.draw_still(canvas, results)
        self.plot.draw(canvas, results)
        dots, line = self.plot.dots, QRectF(8, height - self.below, canvas.width - 8, self.below)
        canvas.painter.setOpacity(abs(2 * chosen.gathered - 1))
        if chosen.gathered > 0.5:
            blocks = dots.blocks(results)
            legend = [block_legend(results.words, blocks), *words.whole_of(results, blocks)]
            morals = block_moral(results.words, blocks.counts(dots.flagged(results)), blocks.out_of)
            if morals and not self.plot.has_room_for_moral and not results.tiers:
                canvas.text(8, line.top() + 10, morals[0], "ink", BODY, STRONG, room=line.width(), digits=True)
            line.setTop(line.top() + (0 if self.plot.has_room_for_moral else 19))
        else:
            legend = [pile_legend(results, dots.dots, dots.axis, False)]
            if self.plot.marks.capacity and chosen.capacity is not None and chosen.build >= CUT:
                legend.append(words.capacity_key(chosen.capacity))
        text = " · ".join([*legend, *words.caveats(results)])
        draw_prose(canvas, line, text, fitting_size(text, canvas.theme, SMALL, line.size()), "muted")

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        self.show(look)
        marks, (kind, _, which) = self.plot.marks, callout.on.partition(".")
        dots, moment = marks.dots, marks.moment
        if kind == "cutoff":
            return QPointF(marks.handles.divider, dots.rect.top() + dots.rect.height() * 0.12), 0
        if kind == "case":
            side = int(which == "negative")
            flock, score = moment.flocks[side], look.at_rest.settings.cutoff if callout.at is None else callout.at
            if not (seen := np.flatnonzero(flock.opacity > 0.5)).size:
                return None
            rank = class_counts(dots.shown)[side][dots.shown.row_at(score)] - 0.6
            index = seen[np.abs(flock.ranks[seen] - rank).argmin()]
            return dots.point(flock.x[index], flock.y[index]), moment.pitch / dots.unit / 2 + 3
        inside = (moment.outcomes(marks.flagged) == CELLS.index(which)) & (moment.opacity > 0)
        if not inside.any():  # where its first dot would be
            across, down = 12 if which in ("tp", "fp") else -12, -8 if which in ("tp", "fn") else 8
            return QPointF(marks.handles.divider + across, dots.line(look.results) + down), 0
        return dots.point(float(moment.x[inside].mean()), float(moment.y[inside].mean())), 0

    def field(self) -> QRectF:
        return self.plot.dots.rect

    def labels(self) -> list[QRectF]:
        marks = self.plot.marks
        counts = (QRectF(marks.handles.divider - 110, lane.top(), 220, lane.height()) for lane in self.lanes()[1:])
        return [*(pill.box for pill in (*marks.pills, *([marks.capacity.label] if marks.capacity else []))), *counts]

    def lanes(self) -> list[QRectF]:
        results, width = self.store.results, self.size.width()
        heights = label_heights(self.plot.dots, results) if results.settings.gathered == 1 else []
        handle = [QRectF(0, 0, width, self.plot.dots.rect.top() - 4)] * (results.settings.build >= CUT)
        return [*handle, *(QRectF(0, y - 8, width, 16) for y in heights)]


class Curve(Plotted):
    """A chart under its title. What holds still is kept as a picture."""

    least, most_zoom, above = QSizeF(340, 245), 1.5, 24
    _still: tuple[object, QImage] | None = None
    _span: tuple[float, float] | None = None
    _inset = 0
    has_title, _has_prices_below = True, False

    def _make(self, results: Results) -> QWidget:
        self.chart = CHARTS[self.name](self.store)
        if self.name == "cost":
            title = f"{words.cost_title(results)} {money(results, results.plan.flag_all.cost)}"
            needed = text_width(title, 16, BOLD) + text_width(words.prices(results), 11) + 24
            self._has_prices_below = needed > self.size.width()
            self.below = 18 + 15 * self._has_prices_below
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

    def draw(self, canvas: Canvas, look: Look) -> None:
        self.show(look)
        results, painter = look.results, canvas.painter
        title = words.cost_title(results) if self.name == "cost" else self.chart.accessibleName() * self.has_title
        start = self.left * self.chart.is_square
        used = canvas.text(start, self.above - 13, title, "ink", 16, BOLD, room=canvas.width - start)
        if self.name == "cost":
            cost = "" if results.tiers else money(results, results.current.cost)  # the curve knows no reviews
            used += canvas.text(used + 8, 11, cost, "tp", 16, BOLD, digits=True)
            if self._has_prices_below:
                canvas.text(0, canvas.height - 23, words.prices(results), "muted", 11, room=canvas.width)
            else:
                room = canvas.width - used - 18
                canvas.text(canvas.width, 12, words.prices(results), "muted", SMALL, align="right", room=room)
            canvas.text(0, canvas.height - 8, cost_caveat(results), "muted", 11, room=canvas.width)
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
            cutoff = results.plan.recommended.cutoff if callout.on == "cheapest" else callout.at
            results = results.changed(results.moved(cutoff))
        points = [mark for mark in chart.marks(results) if isinstance(mark, Point)]
        if points:
            x, y = points[-1].x, points[-1].y
        elif isinstance(chart, AxisChart):
            x, y = chart.place(results), results.outcomes.f1 or 0
        else:
            return None
        return QPointF(self.left + chart.frame.x(x), self.above + chart.frame.y(y)), 9

    def field(self) -> QRectF:
        return self.chart.frame.rect.translated(self.left, self.above)

    def labels(self) -> list[QRectF]:
        return [label.box.translated(self.left, self.above) for label in self.chart.labels]

    def _draw_kept(self, canvas: Canvas, results: Results) -> None:
        painter, device = canvas.painter, canvas.painter.device()
        key = self.chart.still_key(results), painter.transform(), device.width(), device.height()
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
