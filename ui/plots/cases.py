"""The case dots and the cutoff's handle.

The ground is kept as one picture and the dots as another. A move colours again only the dots that the line has
crossed, and repaints only that strip.
"""

import html
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS, MADE_OF
from engine.geometry.axis import Axis
from engine.geometry.dot_settings import COLOURED, CUT, SPLIT
from engine.geometry.flight import Moment
from engine.geometry.gather import Flagged
from engine.geometry.stops import Stop
from engine.text.sentences import tr
from ui.plots.dot_labels import Capacity, Pill, draw_block_labels, draw_capacity, draw_pills, edge_pills, place_capacity
from ui.plots.dragging import CutoffPlot
from ui.plots.handles import Handles, arrow_at, draw_handles, draw_lines, place_handles
from ui.plots.people import draw_people, draw_rings
from ui.plots.stamps import Palette, Stamps
from ui.plots.swarm import DotLayout, is_magnified
from ui.state.store import Store
from ui.theme import Theme
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.wording.dots import dot_text

GRIP = 7
WHEEL_ZOOM = 1.3
DIMMED = 0.25
VECTOR_UNIT = 2
"""A document has no pixels, so its dots are laid out as for a fine screen."""


def lit_cells(spot: str | None) -> tuple[str, ...]:
    """The cells that pointing at `spot` keeps bright."""
    return (spot,) if spot in CELLS else ("fp", "fn") if spot == "cost" else MADE_OF.get(spot or "", CELLS)


@dataclass(frozen=True, eq=False)
class Marks:
    """All that follows the cutoff, worked out once a move."""

    dots: DotLayout
    flagged: Flagged
    moment: Moment
    handles: Handles
    pills: list[Pill]
    capacity: Capacity | None

    def changes_since(self, before: "Marks", height: float) -> list[QRectF]:
        """Where piles look different after a move."""
        spans = list(zip(before.handles.lines, self.handles.lines, strict=True))
        for first, last, _ in self.moment.crossed(before.flagged, self.flagged):
            start, end = (self.dots.point(self.moment.x.item(dot), 0).x() for dot in (first, last - 1))
            spans.append((start, end))
        reach = (self.dots.crowd.width if self.dots.crowd else self.moment.pitch) / self.dots.unit / 2 + 2
        strips: list[tuple[float, float]] = []
        for left, right in sorted(map(sorted, spans)):  # each rectangle more makes all the drawing dearer
            if strips and left - strips[-1][1] < 4 * reach:
                left, right = strips[-1][0], max(strips.pop()[1], right)
            strips.append((left, right))
        areas = [QRectF(left - reach, 0, right - left + 2 * reach, height) for left, right in strips]
        areas += map(QRectF.united, before.handles.areas, self.handles.areas)
        return areas + ([pill.box for pill in before.pills + self.pills] if before.pills != self.pills else [])


class CasesPlot(CutoffPlot):
    typed = Signal(str)  # the first character of a cutoff
    laid_out = Signal()  # for another size, so a dot may stand for more or fewer cases
    clicked = Signal(int)  # a handle, without a drag: 0 is the cutoff's and 1 the review cutoff's
    has_axis = True
    least_per_dot = 1
    withheld: frozenset[str] = frozenset()  # by a story's scene

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Cases and cutoff"))
        self._dots: tuple[object, DotLayout] | None = None
        self._marks: tuple[object, Marks] | None = None
        self._shown: tuple[object, Marks] | None = None
        self._stamps = Stamps()
        self._export_unit: float | None = None
        self._grab_offset = 0.0
        self._pressed_at: float | None = None  # until a press that changes nothing becomes a drag
        self._is_on_handle = False
        self.setObjectName("cases")
        self.setAccessibleDescription(tr("Arrow keys move the cutoff: with Shift by one score, with Ctrl by a tenth."))
        set_role(self, Role.Slider)
        self.setMouseTracking(True)
        self.wish(600, 260, least=(300, 96))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def dots(self) -> DotLayout:
        results, theme = self.store.results, self.store.theme
        chosen, unit = results.settings, self._export_unit or theme.scale * self.devicePixelRatioF()
        view = chosen.display.axis, chosen.display.zoom, chosen.display.segment, is_magnified(chosen.display)
        key = (
            results.study,
            results.ledger.scale,
            view,
            self.size(),
            theme,
            unit,
            self.has_axis or (results.tiers is None,),
            self.least_per_dot,
        )
        if self._dots is None or self._dots[0] != key:
            is_projected = theme.name == "projector"
            self._dots = key, DotLayout(results, *self.units, unit, is_projected, self.has_axis, self.least_per_dot)
        return self._dots[1]

    @property
    def marks(self) -> Marks:
        dots, results, places = key = self.dots, self.store.results, self.store.cutoff_places
        if self._marks is None or self._marks[0] != key:
            handles = place_handles(dots, results, places, self.units[0])
            moment, pills = dots.moment(results, handles.lines[0]), edge_pills(dots, results, handles.lines)
            capacity = place_capacity(dots, results, handles.divider, self.units[0])
            self._marks = key, Marks(dots, dots.flagged(results), moment, handles, pills, capacity)
        return self._marks[1]

    @property
    def span(self) -> tuple[float, float]:
        """The x of the two ends of the axis, in units."""
        rect = self.dots.rect
        return rect.left(), rect.right()

    def axis(self, results: Results) -> Axis:
        return self.dots.axis

    def present(self, results: Results) -> None:
        set_value(self, self._spoken)
        if not self.dots.is_laid_out:  # all is painted anew, perhaps at yet another size
            self._shown = None
            self.update()
            return
        marks, chosen, theme = self.marks, results.settings, self.store.theme
        rest = (
            marks.moment,
            len(marks.handles.lines),
            self.moves_review,
            self.store.lit,
            marks.capacity,
            chosen.display.build,
            chosen.display.ringed,
        )
        before, self._shown = self._shown, ((*rest, self._pair(results)), marks)
        if before is None or before[0] != self._shown[0]:
            self.update()
            return
        pixels = theme.to_pixels.mapRect
        for area in marks.changes_since(before[1], self.height() / theme.scale):
            self.update(pixels(area).toRect().adjusted(-2, -2, 2, 2))

    def _spoken(self) -> str:
        is_review = self.moves_review and self.store.results.tiers is not None
        return self.marks.handles.texts[is_review] if self.isVisible() else ""

    def hideEvent(self, event: QHideEvent) -> None:
        self._dots = self._marks = self._shown = None
        self._stamps = Stamps()
        super().hideEvent(event)

    # Drawing

    def still_key(self, results: Results) -> object:
        chosen = results.settings
        gathered, split = chosen.display.gathered, chosen.display.built(SPLIT)
        if gathered % 1 or split % 1:
            return None
        return self.dots, split, gathered and self.dots.blocks(results)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        if self.store.theme.is_for_export:  # only the painter knows how large the figure's pixels are
            usual = self._export_unit or VECTOR_UNIT  # a document keeps the layout of its picture, if it has one
            self._export_unit = canvas.painter.deviceTransform().m11() if canvas.is_raster else usual
        self.laid_out.emit()
        self.dots.draw_ground(canvas, results, self.withheld)

    def draw(self, canvas: Canvas, results: Results) -> None:
        marks, chosen, painter = self.marks, results.settings, canvas.painter
        dots, handles, cut = marks.dots, marks.handles, chosen.display.built(CUT)
        if "dots.cutoff" in self.withheld:
            cut = 0
        else:
            self._draw_tints(canvas, results, marks)
        palette = outcome_palette(canvas.theme, chosen.display.built(COLOURED), lit_cells(self.store.lit))
        if not dots.shows_people(results):
            self._stamps.draw(canvas, dots.rect.topLeft(), dots.unit, marks.moment, marks.flagged, palette)
        if cut:
            painter.setOpacity(cut)
            draw_lines(canvas, dots, results, handles)
            if marks.capacity:
                draw_capacity(canvas, dots, marks.capacity)
            has_ring = self.hasFocus() and not self.store.theme.is_for_audience
            draw_handles(canvas, handles, int(self.moves_review and results.tiers is not None) if has_ring else None)
        if chosen.display.gathered > 0.75 and "dots.counts" not in self.withheld:
            painter.setOpacity(4 * chosen.display.gathered - 3)
            draw_block_labels(canvas, dots, results, handles.divider, lit_cells(self.store.lit))
        painter.setOpacity(1)
        if dots.shows_people(results):
            draw_people(canvas, dots, marks.moment, marks.flagged, palette)
        if chosen.display.ringed:
            draw_rings(canvas, dots, marks.moment, results)
        draw_pills(canvas, marks.pills)
        if pair := self._pair(results):
            ends = [dots.case_at(positive, rank) for positive, rank in zip((True, False), pair, strict=True)]
            canvas.line(ends[0].x(), ends[0].y(), ends[1].x(), ends[1].y(), "ink", 1.5, dashed=True)
            radius = max(8, dots.dots.pitch / dots.unit / 2 + 3)
            for end in ends:
                canvas.dot(end.x(), end.y(), radius, None, canvas.pen("card", 5))
                canvas.dot(end.x(), end.y(), radius, None, canvas.pen("ink", 2.5))

    def _draw_tints(self, canvas: Canvas, results: Results, marks: Marks) -> None:
        chosen, handles, rect, unit = results.settings, marks.handles, marks.dots.rect, marks.dots.unit
        if strength := chosen.display.built(CUT) * max(1 - 2 * chosen.display.gathered, 0):
            x, *review = (round(line * unit) / unit for line in (handles.divider, *handles.lines[1:]))
            bottom = rect.bottom() if marks.dots.has_axis else canvas.height
            canvas.box(QRectF(x, 0, canvas.width - x, bottom), canvas.theme.veil("tn", 0.09 * strength))
            for left in review:
                canvas.box(QRectF(left, 0, x - left, rect.bottom()), canvas.theme.veil("review", 0.14 * strength))

    def _pair(self, results: Results) -> tuple[int, int] | None:
        chosen = results.settings
        is_piled = not chosen.display.gathered and chosen.display.build >= SPLIT
        is_shown = chosen.display.view == "ranking.pairs" and is_piled and self.dots.shown is results.sweep
        if not (is_shown and (pairs := results.pairs)):
            return None
        drawn_from, shown = results.sweep.weighted, results.outcomes
        return (
            pairs.positive_rank * shown.positives // drawn_from.positives,
            pairs.negative_rank * shown.negatives // drawn_from.negatives,
        )

    # Input

    def grab_at(self, point: QPointF) -> None:
        handles, is_gathered = self.marks.handles, bool(self.store.settings.display.gathered)
        lines, held = handles.lines, [box.contains(point) for box in handles.boxes]
        on_review_line = not is_gathered and abs(point.x() - lines[-1]) < min(GRIP, abs(point.x() - lines[0]))
        self.moves_review = len(lines) > 1 and not held[0] and (held[1] or on_review_line)
        # Among the blocks a place is no score, so a press changes nothing and the drag goes on from the handle.
        self._grab_offset = lines[self.moves_review] - point.x() if held[self.moves_review] or is_gathered else 0.0
        self._pressed_at = point.x() if held[self.moves_review] or is_gathered else None
        self._is_on_handle = held[self.moves_review]
        self.update()

    def stop_at(self, point: QPointF) -> Stop | None:
        if self._pressed_at is not None and abs(point.x() - self._pressed_at) < 1:
            return None
        self._pressed_at = None
        return self.dots.stops.at(self.dots.position(point.x() + self._grab_offset))

    def release(self) -> None:
        if not self._is_on_handle or self._pressed_at is None:
            return
        if direction := arrow_at(self.marks.handles.boxes[self.moves_review], self._pressed_at):
            self.nudge(direction)
        else:
            self.clicked.emit(int(self.moves_review))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        QToolTip.hideText()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._drag or event.buttons():
            return
        marks, results = self.marks, self.store.results
        if any(box.contains(self.in_units(event)) for box in marks.handles.boxes):
            QToolTip.showText(event.globalPosition().toPoint(), tr("Drag it, or click to type a cutoff."), self)
        elif found := marks.dots.dot_near(marks.moment, self.in_units(event)):
            (side, rank), score = found, marks.dots.score_of(*found)
            is_one_case = marks.dots.piles[side].per_dot == 1
            if results.display.gathered:
                is_one_case = (blocks := marks.dots.blocks(results)).dots == blocks.cases
            is_one_case = is_one_case and not results.ledger.is_estimate
            text = dot_text(results, score, CELLS[side + 2 * (rank >= marks.flagged[side])], is_one_case)
            QToolTip.showText(event.globalPosition().toPoint(), f"<nobr>{html.escape(text)}</nobr>", self)
        else:
            QToolTip.hideText()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.store.settings.display.gathered:
            return
        across, up = event.angleDelta().x() / 120, event.angleDelta().y() / 120
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(up):
            self.store.change("zoom", zoom=self.dots.axis.panned(-0.1 * (across + up)))
        else:
            around = self.dots.position(event.position().x() / self.store.theme.scale)
            self.store.change("zoom", zoom=self.dots.axis.zoomed(WHEEL_ZOOM**up, min(max(around, 0), 1)))

    def zoom_by(self, factor: float) -> None:
        """Around the cutoff, where that is in view. The blocks have no axis to zoom."""
        if self.store.settings.display.gathered:
            return
        around = self.dots.position(self.marks.handles.lines[0])
        self.store.change(
            zoom=self.dots.axis.zoomed(factor, min(max(around, 0), 1) if -0.002 < around < 1.002 else 0.5)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.store.results.tiers:
            self.moves_review = event.key() == Qt.Key.Key_Down
            self.present(self.store.results)
        elif event.text() and event.text() in "0123456789.-":
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)
            self._keep_in_view(event)

    def _keep_in_view(self, event: QKeyEvent) -> None:
        results, axis = self.store.results, self.dots.axis
        place = axis.place(results.settings.cutoff, results.current.row)
        if event.isAccepted() and not self.moves_review and not 0 <= place <= 1:
            self.store.change_quietly(zoom=axis.panned(place - 0.5))


@lru_cache(maxsize=8)
def outcome_palette(theme: Theme, share: float, lit: tuple[str, ...]) -> Palette:
    """The colours of the outcomes, `share` of the way there from plain."""
    if share == 1:
        return tuple(theme.veil(cell, 1 if cell in lit else DIMMED).rgba() for cell in CELLS)
    return tuple(_blend(theme.tint("muted", 0.85), theme.colour(cell), share).rgba() for cell in CELLS)


def _blend(first: QColor, last: QColor, share: float) -> QColor:
    pairs = ((first.red(), last.red()), (first.green(), last.green()), (first.blue(), last.blue()))
    return QColor(*(round(old + (new - old) * share) for old, new in pairs))
