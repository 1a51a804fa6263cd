"""The dots in a frame, with their legend."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.analysis.work import Callout
from engine.counting.outcomes import CELLS
from engine.geometry.dot_columns import class_counts
from engine.geometry.dot_settings import CUT
from ui.frames.part import Look
from ui.frames.plotted import Plotted
from ui.frames.prose import draw_prose, fitting_size
from ui.frames.resizing import LayoutBetween
from ui.plots.cases import CasesPlot, Marks
from ui.plots.dot_labels import label_heights
from ui.plots.swarm import AXIS_BAND, DotLayout
from ui.theme import BODY, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording import frames as words
from ui.wording.dots import block_legend, block_moral, pile_legend
from ui.wording.outcomes import cell_name
from ui.wording.quantities import assumptions

NARROW = 620
"""Dots of less width have no room beside the handle for what the blocks say."""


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
        marks, withheld = super().marks, self.withheld
        has_sentence = "dots.sentence" not in withheld and (self.has_room_for_moral or self.store.results.tiers)
        has_sides = "dots.sides" not in withheld
        captions = [each for each in marks.handles.captions if (has_sentence if each.has_digits else has_sides)]
        return replace(
            marks,
            handles=replace(marks.handles, captions=captions),
            pills=[] if "dots.edges" in withheld else marks.pills,
            capacity=marks.capacity if self.shows_capacity and "dots.capacity" not in withheld else None,
        )


class Dots(Plotted):
    least, most_zoom, below = QSizeF(430, 245), 1.5, 20

    def _make(self, results: Results) -> QWidget:
        self.plot = _FramedCases(self.store)
        self.plot.has_room_for_moral = self.size.width() >= NARROW
        if self.size.width() < NARROW or text_width(assumptions(results), SMALL) > 0.6 * self.size.width():
            self.below = 36  # the legend takes two lines
        if self.size.width() < NARROW and assumptions(results):
            self.below = 52  # also under what the blocks say
        return self.plot

    @cached_property
    def span(self) -> tuple[float, float]:
        """The ends of its axis, in the frame's units from its left edge."""
        return self.plot.dots.rect.left() * self.zoom, self.plot.dots.rect.right() * self.zoom

    def key(self, look: Look) -> object:
        return look.results, look.places, look.scene.money, look.telling.withheld, look.per_dot

    def show(self, look: Look) -> None:
        self.plot.shows_capacity = look.scene.money
        self.plot.withheld, self.plot.least_per_dot = look.telling.withheld, look.per_dot
        super().show(look)

    def per_dot(self, look: Look) -> int:
        """Return the cases that a dot stands for, in the piles or in the blocks of whole cases."""
        self.show(look)
        display, dots = look.results.display, self.plot.dots
        if display.gathered:
            return 1 if display.per_thousand else dots.blocks(look.results).per_dot
        return min(pile.per_dot for pile in dots.piles)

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
        canvas.painter.setOpacity(abs(2 * chosen.display.gathered - 1))
        if chosen.display.gathered > 0.5:
            blocks = dots.blocks(results)
            whole = [assumed] if (assumed := assumptions(results)) else words.whole_of(results, blocks)
            legend = [block_legend(results.words, blocks), *whole]
            told = blocks.counts(dots.flagged(results))
            morals = block_moral(results.words, told, blocks.out_of, chosen.display.spotlight)
            if morals and look.shows("dots.sentence") and not self.plot.has_room_for_moral and not results.tiers:
                canvas.text(8, line.top() + 10, morals[0], "ink", BODY, STRONG, room=line.width(), digits=True)
            line.setTop(line.top() + (0 if self.plot.has_room_for_moral else 19))
        else:
            legend = [pile_legend(results, dots.dots, dots.axis, False)]
            if self.plot.marks.capacity and chosen.assumptions.capacity is not None and chosen.display.build >= CUT:
                legend.append(words.capacity_key(chosen.assumptions.capacity))
        text = " · ".join([*legend, *words.caveats(results)]) if look.shows("dots.legend") else ""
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
            rank = class_counts(dots.ledger)[side][dots.shown.row_at(score)] - 0.6
            index = seen[np.abs(flock.ranks[seen] - rank).argmin()]
            return dots.point(flock.x[index], flock.y[index]), moment.pitch / dots.unit / 2 + 3
        inside = (moment.outcomes(marks.flagged) == CELLS.index(which)) & (moment.opacity > 0)
        if not inside.any():  # where its first dot would be
            across, down = 12 if which in ("tp", "fp") else -12, -8 if which in ("tp", "fn") else 8
            return QPointF(marks.handles.divider + across, dots.line(look.results) + down), 0
        return dots.point(float(moment.x[inside].mean()), float(moment.y[inside].mean())), 0

    def number(self, cell: str, results: Results) -> tuple[QPointF, int]:
        """Return about where the count of a gathered block is written, and its size."""
        is_left, side = divmod(CELLS.index(cell), 2)
        across = -24 - text_width(cell_name(results, CELLS[2 + side]), BODY, STRONG) if is_left else 20
        return QPointF(self.plot.marks.handles.divider + across, label_heights(self.plot.dots, results)[side]), LARGE

    def field(self) -> QRectF:
        return self.plot.dots.rect

    def axis_band(self) -> QRectF:
        if self.store.results.display.gathered > 0.5:
            return QRectF()
        return QRectF(0, self.field().bottom(), self.size.width(), AXIS_BAND)

    def labels(self) -> list[QRectF]:
        marks = self.plot.marks
        counts = (QRectF(marks.handles.divider - 110, lane.top(), 220, lane.height()) for lane in self.lanes()[1:])
        return [*(pill.box for pill in (*marks.pills, *([marks.capacity.label] if marks.capacity else []))), *counts]

    def lanes(self) -> list[QRectF]:
        results, width = self.store.results, self.size.width()
        heights = label_heights(self.plot.dots, results) if results.display.gathered == 1 else []
        handle = [QRectF(0, 0, width, self.plot.dots.rect.top() - 4)] if results.display.build >= CUT else []
        return [*handle, *(QRectF(0, y - 8, width, 16) for y in heights)]
