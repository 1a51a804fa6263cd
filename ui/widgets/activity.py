"""The progress of long work, and its Cancel button."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.text.sentences import tr
from ui.state.worker import Worker
from ui.widgets.controls import button, label
from ui.widgets.panel import row

PATIENCE_MS = 150
"""Work that ends sooner shows no progress, which would only flicker."""


class Activity(QWidget):
    """Shows whichever of its workers is busy, and can cancel it."""

    def __init__(self, *workers: Worker) -> None:
        super().__init__()
        self._workers = workers
        self._doing, self._bar, self._delay = label(), QProgressBar(), QTimer(self)
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(110)
        self._bar.setAccessibleName(tr("Progress"))
        self.setLayout(row(self._doing, self._bar, button(tr("Cancel"), self.cancel, "small"), gap=8))
        self._delay.setSingleShot(True)
        self._delay.timeout.connect(self._settle)
        self.hide()
        for worker in workers:
            worker.progressed.connect(self._progressed)
            worker.ended.connect(self._settle)

    @property
    def is_busy(self) -> bool:
        return any(worker.is_busy for worker in self._workers)

    def cancel(self) -> None:
        for worker in self._workers:
            worker.cancel()

    def _progressed(self, doing: str, share: float | None) -> None:
        self._doing.setText(tr("{doing}…", doing=doing[:40]))
        self._bar.setRange(0, 0 if share is None else 1000)
        self._bar.setValue(round((share or 0) * 1000))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start(PATIENCE_MS)

    def _settle(self) -> None:
        self.setVisible(self.is_busy)
