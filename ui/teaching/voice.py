"""The open work's recording, which is read on a worker when it is chosen or first wanted."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.progress import Progress
from engine.text.errors import InputError
from ui.export.recording import Recording, read_recording
from ui.state.document import Document
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal


class Voice(QObject):
    """The work goes on naming a recording that cannot be read, so that nothing is lost where it can."""

    changed = Signal()

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document, self.worker = window, document, Worker(self)
        self.recording: Recording | None = None
        self.fault: InputError | None = None  # why the work's recording could not be read
        document.replaced.connect(self._forget)

    @property
    def path(self) -> Path | None:
        return self._document.current.voice

    def load(self, path: Path) -> None:
        """Make a file the story's recording. One that cannot be read leaves the earlier one in its place."""

        def take(recording: Recording) -> None:
            self._document.set_voice(path)
            show_refusal(self._window, None)
            self._take(recording)

        def refuse(error: InputError) -> None:
            show_refusal(self._window, error)
            self.refresh()

        self.worker.start(lambda told: _read(path, told), take, refuse)

    def refresh(self) -> None:
        """Read the work's recording, which may have been changed, moved or put back since."""
        if (path := self.path) and not self.worker.is_busy:
            self.worker.start(lambda told: _read(path, told), self._take, lambda error: self._take(None, error))

    def remove(self) -> None:
        self._document.set_voice(None)
        self._forget()

    def _forget(self) -> None:
        self.worker.cancel()
        self._take(None)

    def _take(self, recording: Recording | None, fault: InputError | None = None) -> None:
        self.recording, self.fault = recording, fault
        self.changed.emit()


def _read(path: Path, progress: Progress) -> Recording:
    recording = read_recording(path, progress)
    _ = recording.peaks  # counted here, off the window's thread
    return recording
