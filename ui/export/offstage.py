"""A second stage that is never on screen, for figures and frames."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QImage, QPaintDevice, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from engine.analysis.results import Results
from engine.progress import Progress
from engine.text.sentences import tr
from ui.export.request import Request
from ui.export.thread import OnWindowThread
from ui.panels.dots import DotsCard
from ui.panels.outcomes import CostCard, rates_card
from ui.panels.stage import PRESENTED_SIZE, Stage
from ui.panels.tabs import TabsRow
from ui.panels.tiles import matrix
from ui.state.store import Store
from ui.state.worker import Worker
from ui.theme import THEMES, palette, style_sheet
from ui.widgets.panel import column

MAKERS: dict[str, tuple[Callable[[Store], QWidget], tuple[int, int]]] = {
    "all": (Stage, PRESENTED_SIZE),
    "dots": (DotsCard, (860, 300)),
    "tiles": (matrix, (420, 280)),
    "rates": (rates_card, (420, 280)),
    "cost": (CostCard, (520, 300)),
    "tab": (TabsRow, (1130, 310)),
}
"""Each panel, and the least room in units that it is laid out in before it is magnified."""

_ALIVE: set[QWidget] = set()
"""Held here, so that the export's thread never drops the last reference to a widget."""


class Offstage(QWidget):
    dismissed = Signal()

    def __init__(self, results: Results, panel: str, pixels: tuple[int, int], theme: str) -> None:
        super().__init__()
        make, least = MAKERS[panel]
        self.pixels, self._is_whole = pixels, panel == "all"
        self._zoom = min(pixels[0] / least[0], pixels[1] / least[1])
        self.store = Store(results, replace(THEMES[theme], is_for_audience=True, is_for_export=True), self)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setPalette(palette(self.store.theme))
        self.setStyleSheet(style_sheet(self.store.theme))
        margin = 0 if self._is_whole else 8
        self.setLayout(column(make(self.store), margins=(margin,) * 4))
        self.setFixedSize(*(round(side / self._zoom) for side in pixels))
        self.dismissed.connect(self._leave)
        _ALIVE.add(self)
        self.show()

    def _leave(self) -> None:
        for worker in self.findChildren(Worker):
            worker.stop()
        self.hide()
        self.deleteLater()
        _ALIVE.discard(self)

    def display(self, results: Results, places: int) -> None:
        """A single panel is shown even where the scene hides it."""
        settings = results.settings if self._is_whole else replace(results.settings, hidden=frozenset())
        self.store.display(results.changed(settings, results.current.row), places)

    def draw_on(self, device: QPaintDevice) -> None:
        for _ in range(3):  # a layout that changes asks its parent's to follow
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(0, 0, *self.pixels, self.store.theme.colour("ground"))
            painter.scale(self._zoom, self._zoom)
            self.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)

    def image(self) -> QImage:
        image = QImage(*self.pixels, QImage.Format.Format_RGB32)
        self.draw_on(image)
        return image


class Camera:
    """Drives an `Offstage` from the export's thread."""

    def __init__(self, stage: Offstage, on_window_thread: OnWindowThread, progress: Progress) -> None:
        self.stage, self.on_window_thread, self._progress = stage, on_window_thread, progress

    def display(self, results: Results, places: int = 0) -> None:
        """Show `results`, and wait for those that come from a worker, so that each run gives the same picture."""
        self.on_window_thread(lambda: self.stage.display(results, places))
        while self.on_window_thread(lambda: self.stage.store.is_busy):
            self._progress(tr("Counting"), None)
            time.sleep(0.01)

    def image(self, results: Results, places: int = 0) -> QImage:
        self.display(results, places)
        return self.on_window_thread(self.stage.image)


@contextmanager
def offstage(
    results: Results, request: Request, theme: str, on_window_thread: OnWindowThread, progress: Progress
) -> Iterator[Camera]:
    stage = on_window_thread(lambda: Offstage(results, request.panel, request.pixels, theme))
    try:
        yield Camera(stage, on_window_thread, progress)
    finally:
        stage.dismissed.emit()  # safe from any thread, also once cancelled
