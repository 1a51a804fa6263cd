"""One segment's dots on the axis of all the cases, with its own cutoff and its rates."""

from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent

from engine.analysis.results import Results
from engine.counting.choices import Choices
from engine.geometry.axis import Axis
from engine.geometry.dot_columns import class_counts
from engine.geometry.dots import Area, lay_out
from engine.geometry.flight import Piled
from engine.geometry.stops import Stop, Stops, find_stops
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.cases import lit_cells, outcome_palette
from ui.plots.dragging import CutoffPlot
from ui.plots.handles import arrow_at, draw_grip
from ui.plots.score_axis import axis_ticks, axis_title
from ui.plots.stamps import Stamps
from ui.state.store import Store
from ui.theme import BODY, BOLD, SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import one_dot
from ui.wording.segment_cutoffs import lane_rates

NAME_WIDTH, RATES_WIDTH, BAR_WIDTH = 132, 190, 44
HANDLE_HEIGHT, LEAST_HEIGHT, AXIS_HEIGHT = 20, 58, 22
ROOM_FOR_A_BAND = 96
"""In a lane of this height, the handle stands above the dots and hides none. In a lower one it stands at the foot."""


def span_of(width: float) -> tuple[float, float]:
    """The x of the two ends of the axis, in units."""
    return min(NAME_WIDTH, width * 0.2), width - min(RATES_WIDTH, width * 0.3)


def draw_lane_axis(canvas: Canvas, axis: Axis, top: float, width: float) -> None:
    left, right = span_of(width)
    canvas.text(8, top + 12, axis_title(axis) if axis.kind == "rank" else tr("score"), "muted", SMALL, room=left - 24)
    for position, text in axis_ticks(axis, right - left):
        x = left + position * (right - left)
        canvas.line(x, top, x, top + 4, "tn")
        canvas.text(x, top + 12, text, "muted", SMALL, align="centre")


class LaneLayout:
    """All that a lane needs for one view and size. A move of its cutoff changes none of it."""

    def __init__(self, results: Results, segment: str, width: float, height: float, unit: float) -> None:
        self.segment, self.width, self.height, self.unit = segment, width, height, unit
        self.axis, self._choices = results.axis, results.plan.choices
        self._ledger, self._stamps = results.plan.ledgers.segments[segment], Stamps()
        (left, right), top = span_of(width), HANDLE_HEIGHT + 6 if height >= ROOM_FOR_A_BAND else 2
        room = Area(max(int((right - left) * unit) // 2 * 2, 2), max(int((height - top - 3) * unit), 2), unit)
        self.rect = QRectF(round(left * unit) / unit, round(top * unit) / unit, room.width / unit, room.height / unit)
        self.dots = lay_out(self.axis, room, self._ledger)
        self._moment = Piled(self.dots).split(1)

    @cached_property
    def stops(self) -> Stops:
        return find_stops(self.axis, self._choices, min(self.dots.room.width, round(self.rect.width() * 1.5)))

    def x_of_cutoff(self, results: Results) -> float:
        policy, rect = results.by_segment[self.segment], self.rect
        place = self.axis.place(policy.cutoff, results.sweep.row_at(policy.cutoff))
        positives, negatives = (int(counts[policy.row]) for counts in class_counts(self._ledger))
        x = self.dots.between(min(max(place * rect.width(), -4), rect.width() + 4) * self.unit, (positives, negatives))
        return rect.left() + x / self.unit

    def handle(self, results: Results) -> QRectF:
        text = numbers.cutoff(results.by_segment[self.segment].cutoff)
        across = max(text_width(text, BODY, BOLD, True) + 40, 80)
        left = min(max(self.x_of_cutoff(results) - across / 2, self.rect.left() - 8), self.rect.right() + 8 - across)
        top = 4 if self.height >= ROOM_FOR_A_BAND else self.height - HANDLE_HEIGHT - 4
        return QRectF(left, top, across, HANDLE_HEIGHT)

    def draw_ground(self, canvas: Canvas, results: Results) -> None:
        rect, line = self.rect, self.rect.top() + self.dots.line / self.unit
        name, middle, room = shown_name(results.study.cases, self.segment), self.height / 2, rect.left() - 18
        canvas.text(8, middle - 8, name, "ink", BODY, STRONG, room=room)
        canvas.text(8, middle + 9, one_dot(results.words, self.dots.piles[0].per_dot), "muted", SMALL, room=room)
        canvas.line(rect.left(), line, rect.right(), line, "tn")
        canvas.line(0, self.height - 1, self.width, self.height - 1, "border")

    def draw(self, canvas: Canvas, results: Results, lit: str | None, is_focused: bool = False) -> None:
        policy, x, box = results.by_segment[self.segment], self.x_of_cutoff(results), self.handle(results)
        canvas.box(QRectF(x, 0, max(self.rect.right() + 4 - x, 0), self.height - 1), canvas.theme.veil("tn", 0.09))
        flagged, palette = (policy.outcomes.tp, policy.outcomes.fp), outcome_palette(canvas.theme, 1, lit_cells(lit))
        self._stamps.draw(canvas, self.rect.topLeft(), self.unit, self._moment, flagged, palette)
        canvas.line(x, 4, x, self.height - 1, "ink", 2)
        middle, size = box.center(), (box.width(), box.height())
        canvas.badge(middle.x(), middle.y(), size[0] + 8, size[1] + 8, draw_grip, *size, 0, is_focused)
        canvas.text(middle.x(), middle.y(), numbers.cutoff(policy.cutoff), "card", BODY, BOLD, "centre", digits=True)
        left, right, step = self.rect.right() + 16, self.width - 8, min(self.height / 3.3, 20)
        bar = BAR_WIDTH if right - left > 160 else 0
        for index, (name, value) in enumerate(lane_rates(policy.outcomes).items()):
            y, start = self.height / 2 + (index - 1) * step, right - 50 - bar
            canvas.text(left, y, name, "muted", SMALL, room=start - left - 4)
            if bar:
                canvas.box(QRectF(start, y - 3, bar, 6), "border")
                canvas.box(QRectF(start, y - 3, bar * (value or 0), 6), "ink")
            canvas.text(right, y, numbers.percent(value), "ink", SMALL, STRONG, "right", digits=True)


def _view_of(results: Results) -> object:
    """What a lane's layout depends on, besides its size."""
    return results.study, results.ledger.scale, results.display.axis, results.display.zoom


class Lane(CutoffPlot):
    """The pointer and the keys move this segment's cutoff alone. Up and Down go to the neighbouring lanes."""

    typed = Signal(str)  # the first character of a cutoff, or none after a click on the handle

    def __init__(self, store: Store, segment: str) -> None:
        name = shown_name(store.results.study.cases, segment)
        super().__init__(store, tr("Cutoff of {segment}", segment=name))
        self.segment = segment
        self._layout: tuple[object, LaneLayout] | None = None
        self._shown: object = None
        self._grab_offset, self._pressed_at = 0.0, -1.0
        self.setAccessibleDescription(tr("Arrow keys move the cutoff: with Shift by one score, with Ctrl by a tenth."))
        set_role(self, Role.Slider)
        self.wish(300, LEAST_HEIGHT)

    @property
    def lane(self) -> LaneLayout:
        results, unit = self.store.results, self.store.theme.scale * self.devicePixelRatioF()
        key = _view_of(results), self.size(), unit
        if self._layout is None or self._layout[0] != key:
            self._layout = key, LaneLayout(results, self.segment, *self.units, unit)
        return self._layout[1]

    def present(self, results: Results) -> None:
        """Repaint only if it is this lane that has changed."""
        if policy := results.by_segment.get(self.segment):
            shown = policy, _view_of(results), self.store.lit, results.words
            if shown != self._shown:
                rates = (f"{name} {numbers.percent(value)}" for name, value in lane_rates(policy.outcomes).items())
                set_value(self, " · ".join((numbers.cutoff(policy.cutoff), *rates)))
                self._shown = shown
                self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._layout = self._shown = None
        super().hideEvent(event)

    def still_key(self, results: Results) -> object:
        return self.lane, results.words

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        self.lane.draw_ground(canvas, results)

    def draw(self, canvas: Canvas, results: Results) -> None:
        self.lane.draw(canvas, results, self.store.lit, self.hasFocus() and not self.store.theme.is_for_audience)

    def axis(self, results: Results) -> Axis:
        return results.axis

    def held(self, results: Results) -> float | None:
        return results.by_segment[self.segment].cutoff

    def own_choices(self, results: Results) -> Choices:
        return results.study.models.segments[self.segment].choices

    def grab_at(self, point: QPointF) -> None:
        """A press on the handle, the name or the rates moves nothing until it becomes a drag."""
        lane, results = self.lane, self.store.results
        is_held = lane.handle(results).contains(point) or not lane.rect.left() <= point.x() <= lane.rect.right()
        self._grab_offset = lane.x_of_cutoff(results) - point.x() if is_held else 0.0
        self._pressed_at = point.x() if is_held else -1.0

    def stop_at(self, point: QPointF) -> Stop | None:
        if abs(point.x() - self._pressed_at) < 1:
            return None
        self._pressed_at, rect = -1.0, self.lane.rect
        return self.lane.stops.at((point.x() + self._grab_offset - rect.left()) / rect.width())

    def release(self) -> None:
        box = self.lane.handle(self.store.results)
        if not box.left() <= self._pressed_at <= box.right():
            return
        if direction := arrow_at(box, self._pressed_at):
            self.nudge(direction)
        else:
            self.typed.emit("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and event.text() in "0123456789.-":
            self.typed.emit(event.text())
        elif event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
        elif holder := self.parentWidget():
            lanes = [each for each in holder.findChildren(Lane) if each.isVisible()]
            at = lanes.index(self) + (1 if event.key() == Qt.Key.Key_Down else -1)
            lanes[at % len(lanes)].setFocus()

    def _move(self, stop: Stop, gesture: object) -> None:
        self.store.move_in(self.segment, stop[0], gesture)
