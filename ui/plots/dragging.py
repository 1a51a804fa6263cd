"""What every plot that moves the cutoff shares: a press anywhere, a drag, and the keys."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.analysis.results import Results
from engine.counting.choices import Choices
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, next_score, of_place, stepped
from ui.state.store import Store
from ui.widgets.panel import Painted

NORMAL_STEP, LARGE_STEP = 0.009, 0.09
"""Shares of the view, a little under 1% and 10% so that rounding up gives those."""
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


class CutoffPlot(Painted):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self.moves_review = False  # rather than the cutoff itself
        self._drag: object = None
        self._key_presses = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)

    def axis(self, results: Results) -> Axis:
        """The axis that the arrow keys step along."""
        return results.plan.axes[results.display.axis]

    def held(self, results: Results) -> float | None:
        """The cutoff that the keys move."""
        return results.tiers.review_cutoff if self.moves_review and results.tiers else results.settings.cutoff

    def own_choices(self, results: Results) -> Choices:
        """The cutoffs that the smallest step of a key goes by."""
        return results.plan.choices

    def stop_at(self, point: QPointF) -> Stop | None:
        """Where a pointer at `point`, in units, puts the cutoff."""
        raise NotImplementedError

    def grab_at(self, point: QPointF) -> None:
        """A drag starts at `point`."""

    def release(self) -> None:
        """The drag has ended."""

    def in_units(self, event: QMouseEvent) -> QPointF:
        return event.position() / self.store.theme.scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = object()
            self.grab_at(self.in_units(event))
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and (stop := self.stop_at(self.in_units(event))):
            self._move(stop, self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = None
            self.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.store.finish_glide()
        stop = self._stop_for_key(event)
        if stop is None:
            event.ignore()
            return
        self._key_presses += not event.isAutoRepeat()  # a held key is one step of undo
        self._move(stop, (id(self), self._key_presses))

    def nudge(self, direction: int) -> None:
        """Move as far as an arrow key does."""
        self.store.finish_glide()
        self._move(self._stepped(direction * NORMAL_STEP), object())

    def _stepped(self, share: float) -> Stop:
        results = self.store.results
        cutoff = self.held(results)
        return stepped(self.axis(results), results.plan.choices, (cutoff, results.sweep.row_at(cutoff)), share)

    def _move(self, stop: Stop, gesture: object) -> None:
        if self.moves_review and self.store.results.tiers and stop[0] is None:
            stop = of_place(self.store.results.plan.choices, 1)  # None would switch the tiers off
        self.store.move(stop, gesture, review=self.moves_review and self.store.results.tiers is not None)

    def _stop_for_key(self, event: QKeyEvent) -> Stop | None:
        results, key = self.store.results, event.key()
        choices = results.plan.choices
        cutoff = self.held(results)
        if key in (_Key.Key_Home, _Key.Key_End):
            return of_place(choices, choices.last if key == _Key.Key_Home else 0)
        if key not in (_Key.Key_Left, _Key.Key_Right, _Key.Key_PageDown, _Key.Key_PageUp):
            return None
        direction = 1 if key in (_Key.Key_Right, _Key.Key_PageUp) else -1
        if event.modifiers() & _Modifier.ShiftModifier:
            own = self.own_choices(results)
            return next_score(own, own.sweep.row_at(cutoff), direction)
        is_large = key in (_Key.Key_PageDown, _Key.Key_PageUp) or event.modifiers() & _Modifier.ControlModifier
        return self._stepped(direction * (LARGE_STEP if is_large else NORMAL_STEP))
