"""Spreads the drawing of a change over several turns of the event loop, and then shows all of it at once."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from ui.state.store import Store
from ui.widgets.panel import Painted

PATIENCE_S = 0.04
"""Where changes follow each other faster than they are drawn, as from a slider, the window is painted this often."""
NESTING = 6
"""Qt hands a change of size up by one layout at a time, and through at most this many."""


class Curtain(QObject):
    """After any change but a move, the window keeps its last picture until the next is ready.

    Meanwhile the layouts settle, so that nothing is drawn at a size that it does not keep, and each chart is drawn in
    a turn of its own, so that input is heard in between. Only the painting waits: the widgets' values change at once.
    """

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._lowered_at, self._is_rising = window, 0.0, False
        self._steps: Iterator[bool] = iter(())
        self._turns = QTimer(self)
        self._turns.timeout.connect(self._step)
        store.followers[self._lower] = False

    @property
    def is_down(self) -> bool:
        return self._turns.isActive() or self._is_rising

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        if self._is_rising:
            self._is_rising = False
            self._window.removeEventFilter(self)
        return self.is_down

    def _lower(self) -> None:
        if not self.is_down:  # a change that comes while it rises is painted with the last
            self._lowered_at = time.monotonic()
            self._window.installEventFilter(self)
            self._turns.start()
        self._steps = self._prepare() if time.monotonic() - self._lowered_at < PATIENCE_S else iter(())

    def _prepare(self) -> Iterator[bool]:
        for _ in range(NESTING):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        yield True
        for each in self._window.findChildren(Painted):
            if isValid(each) and each.isVisible() and not each.visibleRegion().isEmpty() and each.prepare():
                yield True

    def _step(self) -> None:
        is_done = True  # also after an error, which must not leave the window frozen
        try:
            is_done = not next(self._steps, False)
        finally:
            if is_done:
                self._turns.stop()
                self._is_rising = True
                QCoreApplication.postEvent(self._window, QEvent(QEvent.Type.UpdateRequest))
