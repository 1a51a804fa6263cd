"""The camera takes the pictures of an export from the export's thread."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage

from engine.progress import Progress
from engine.teaching.story import StoryFrame
from engine.text.sentences import tr
from ui.export.request import Request
from ui.export.thread import OnWindowThread
from ui.frames.composer import Composer, Format
from ui.state.worker import is_working
from ui.theme import THEMES

_ALIVE: set["_Composer"] = set()
"""Held here, so that the export's thread never drops the last reference to a widget."""


class _Composer(Composer):
    dismissed = Signal()

    def __init__(self, form: Format) -> None:
        super().__init__(form)
        self.dismissed.connect(self._leave)
        _ALIVE.add(self)

    def _leave(self) -> None:
        self.close()
        _ALIVE.discard(self)


class Camera:
    def __init__(self, composer: Composer, on_window_thread: OnWindowThread, progress: Progress) -> None:
        self.composer, self.on_window_thread, self._progress = composer, on_window_thread, progress

    def image(self, frame: StoryFrame) -> QImage:
        """Draw a frame once its workers have finished, so that each run gives the same picture."""
        composer = self.composer
        while True:
            image, is_waiting = self.on_window_thread(lambda: (composer.image(frame), is_working(composer)))
            if not is_waiting:
                return image
            while self.on_window_thread(lambda: is_working(composer)):
                self._progress(tr("Counting"), None)
                time.sleep(0.01)


@contextmanager
def camera_for(request: Request, theme: str, on_window_thread: OnWindowThread, progress: Progress) -> Iterator[Camera]:
    composer = on_window_thread(lambda: _Composer(format_of(request, theme)))
    try:
        yield Camera(composer, on_window_thread, progress)
    finally:
        composer.dismissed.emit()  # safe from any thread, also once cancelled


def format_of(request: Request, theme: str) -> Format:
    has_title, is_bare = bool(request.title), request.panel != "all"
    look = replace(THEMES[theme], has_even_digits=request.suffix not in (".svg", ".pdf"))  # which keep text as text
    return Format(request.pixels, look, request.captions or has_title, is_bare, request.transparent, has_title)
