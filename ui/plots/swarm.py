"""The dots of one view, placed in a box of a given size, and the ground that they stand on."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.analysis.dot_counts import shown_ledger, shown_outcomes
from engine.analysis.results import Results
from engine.geometry.crowd import Crowd, as_crowd
from engine.geometry.dot_columns import class_counts
from engine.geometry.dot_settings import SPLIT, DotSettings
from engine.geometry.dots import Area, Pile, Piles, lay_out
from engine.geometry.flight import Flight, Moment, Piled
from engine.geometry.gather import Flagged, Gathering, gather
from engine.geometry.stops import Stops, find_stops
from engine.text.sentences import tr
from ui.plots.score_axis import axis_ticks, axis_title
from ui.theme import BODY, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import class_headings, in_two_lines

HANDLE_BAND, AXIS_BAND, RIGHT_MARGIN = 36, 24, 26
WIDEST_NAME = 110
PEOPLE = ("person", "patient")
"""A few cases of these kinds are drawn as figures."""


def is_magnified(settings: DotSettings) -> bool:
    """Dots of two scales must not be mixed in one pile."""
    return settings.magnify and settings.build >= SPLIT


class DotLayout:
    """All that the dots need for one view and size. A move of the cutoff changes none of it.

    Its own lengths are units. Those of the engine's values in it are pixels from the corner of `rect`.
    """

    def __init__(
        self,
        results: Results,
        width: float,
        height: float,
        unit: float,
        is_projected: bool,
        has_axis: bool = True,
        least_per_dot: int = 1,
    ) -> None:
        """Without `has_axis`, a chart stands below and carries the axis for both."""
        settings, self.has_axis = results.settings, has_axis
        self.band = AXIS_BAND if has_axis or results.tiers else 2
        self.ledger, self.unit, self._choices = shown_ledger(results), unit, results.plan.choices
        self.shown, self.axis = self.ledger.sweep, results.axis
        self._names = [in_two_lines(name) for name in class_headings(results.words)]
        self.title = axis_title(self.axis) if self.axis.kind == "rank" or self.axis.is_of_gains else tr("score")
        widths = [text_width(line, BODY, STRONG) for name in self._names for line in name]
        self._gutter = min(max(*widths, text_width(tr("top share"), SMALL)), WIDEST_NAME)
        left, top = round((self._gutter + 30) * unit), round(HANDLE_BAND * unit)
        across = max(int((width - RIGHT_MARGIN) * unit - left) // 2 * 2, 2)
        room = Area(across, max(int((height - self.band) * unit) - top, 2), unit, is_projected, least_per_dot)
        self.rect = QRectF(left / unit, top / unit, room.width / unit, room.height / unit)
        self._room, self._is_magnified = room, is_magnified(settings.display)
        is_whole = self.shown is self.axis.sweep and not self.ledger.is_estimate
        self._are_people = is_whole and results.study.cases.words.case in PEOPLE
        self._flights: dict[tuple[bool, bool], Flight] = {}

    @cached_property
    def _laid_out(self) -> Piles:
        """It waits until it is wanted, since a chart asks for `rect` at sizes that the layouts then change."""
        return lay_out(self.axis, self._room, self.ledger, self._is_magnified)

    @property
    def is_laid_out(self) -> bool:
        return "_laid_out" in vars(self)

    @cached_property
    def crowd(self) -> Crowd | None:
        return as_crowd(self._laid_out, self.axis) if self._are_people else None

    @cached_property
    def dots(self) -> Piles:
        return self.crowd.dots if self.crowd else self._laid_out

    @property
    def piles(self) -> tuple[Pile, Pile]:
        return self.dots.piles

    @cached_property
    def piled(self) -> Piled:
        return Piled(self.dots)

    @cached_property
    def stops(self) -> Stops:
        return find_stops(self.axis, self._choices, min(self.dots.room.width, round(self.rect.width() * 1.5)))

    def x(self, position: float) -> float:
        """A position beyond the view stands just outside it."""
        return self.rect.left() + min(max(position * self.rect.width(), -8), self.rect.width() + 8)

    def x_of(self, cutoff: float | None, row: int) -> float:
        """Where the line of a cutoff is drawn. `row` is that of the whole."""
        own_row = row if self.shown is self.axis.sweep else self.shown.row_at(cutoff)
        positives, negatives = (int(counts[own_row]) for counts in class_counts(self.ledger))
        x = self.dots.between(self._pixels(self.x(self.axis.place(cutoff, row))), (positives, negatives))
        x = self.rect.left() + x / self.unit
        return x + 8 if cutoff is None else x

    def position(self, x: float) -> float:
        return (x - self.rect.left()) / self.rect.width()

    def point(self, x: float, y: float) -> QPointF:
        """From pixels."""
        return self.rect.topLeft() + QPointF(x, y) / self.unit

    def flagged(self, results: Results) -> Flagged:
        outcomes = shown_outcomes(results)
        return outcomes.tp, outcomes.fp

    def blocks(self, results: Results) -> Gathering:
        return self._flight(results).blocks

    def line(self, results: Results) -> float:
        """The y of the line between the classes."""
        y, share = float(self.dots.line), results.display.gathered
        return self.rect.top() + (y + (self.blocks(results).line - y) * share if share else y) / self.unit

    def divider(self, results: Results, x: float) -> float:
        """The x between the flagged dots and the others, for a cutoff that stands at `x` on the axis."""
        if share := results.display.gathered:
            return self.point(*self._flight(results).lines(share, self.flagged(results), self._pixels(x))).x()
        return x

    def moment(self, results: Results, x: float) -> Moment:
        if share := results.display.gathered:
            return self._flight(results).at(share, self.flagged(results), self._pixels(x))
        return self.piled.split(results.display.built(SPLIT))

    def case_at(self, positive: bool, rank: int) -> QPointF:
        x, y = self.dots.places(int(not positive), np.array([rank]))
        pile = self.piles[not positive]
        if self.crowd and rank in pile.ranks:
            x, y = pile.x[pile.ranks == rank], pile.y[pile.ranks == rank]
        return self.point(x[0], y[0])

    def shows_people(self, results: Results) -> bool:
        """Say whether the cases stand as figures. They are dots while they are mixed or gathered."""
        return self.crowd is not None and results.display.build >= SPLIT and not results.display.gathered

    def figure_at(self, x: float, y: float) -> QRectF:
        """Return the box, in units, of the figure whose middle is at these pixels."""
        assert self.crowd
        across, down = self.crowd.width / 2, self.crowd.height / 2
        return QRectF(self.point(x - across, y - down), self.point(x + across, y + down))

    def score_of(self, side: int, rank: int) -> float:
        return self.shown.score(int(class_counts(self.ledger)[side].searchsorted(rank + 1)))

    def scores_of(self, moment: Moment) -> list[float]:
        return [self.score_of(side, rank) for side, flock in enumerate(moment.flocks) for rank in flock.ranks.tolist()]

    def dot_near(self, moment: Moment, point: QPointF) -> tuple[int, int] | None:
        """Its class's side of the line, and its rank."""
        at = (point - self.rect.topLeft()) * self.unit
        distances = np.where(moment.opacity > 0, np.hypot(moment.x - at.x(), moment.y - at.y()), np.inf)
        reach = self.crowd.height / 2 if self.crowd else moment.pitch / 2 + 3 * self.unit
        if not len(distances) or distances.min() > reach:
            return None
        index, above = int(distances.argmin()), len(moment.flocks[0].ranks)
        side = int(index >= above)
        return side, int(moment.flocks[side].ranks[index - side * above])

    def draw_ground(self, canvas: Canvas, results: Results, withheld: frozenset[str] = frozenset()) -> None:
        rect, line, painter = self.rect, self.line(results), canvas.painter
        painter.setOpacity(max(1 - 2 * results.display.gathered, 0))
        if painter.opacity() and self.has_axis and "dots.axis" not in withheld:
            canvas.line(0, rect.bottom(), canvas.width, rect.bottom(), "border")
            for position, text in self._ticks:
                x = rect.left() + position * rect.width()
                canvas.line(x, rect.bottom(), x, rect.bottom() + 4, "tn")
                x = min(x, canvas.width - text_width(text, SMALL) / 2)
                canvas.text(x, rect.bottom() + 14, text, "muted", SMALL, align="centre")
            if not self._ticks or self._clear_of_title(*self._ticks[0]):
                canvas.text(8, rect.bottom() + 14, self.title, "muted", SMALL)
        painter.setOpacity(results.display.built(SPLIT))
        if painter.opacity():
            canvas.line(6, line - 0.5 / self.unit, canvas.width - 6, line - 0.5 / self.unit, "tn")
            for name, first in zip(self._names, (line + 3 - 15 * len(self._names[0]), line + 12), strict=True):
                for index, text in enumerate(() if "dots.classes" in withheld else name):
                    canvas.text(8, first + 15 * index, text, "muted", BODY, STRONG, room=self._gutter + 1)
        painter.setOpacity(1)

    @cached_property
    def _ticks(self) -> list[tuple[float, str]]:
        return sorted(axis_ticks(self.axis, self.rect.width()))

    def _clear_of_title(self, position: float, text: str) -> bool:
        return self.x(position) - text_width(text, SMALL) / 2 > 12 + text_width(self.title, SMALL)

    def _pixels(self, x: float) -> float:
        return (x - self.rect.left()) * self.unit

    def _flight(self, results: Results) -> Flight:
        """The blocks need no axis, so they take its band, unless a second handle is there."""
        per_thousand, has_tiers = key = results.display.per_thousand, results.tiers is not None
        if key not in self._flights:
            room = self.dots.room
            room = replace(room, height=room.height + (0 if has_tiers else int(self.band * self.unit)))
            self._flights[key] = Flight(self.piled, gather(self.ledger, room, per_thousand))
        return self._flights[key]
