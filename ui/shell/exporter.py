"""Saving and exporting from the window: each runs on a worker, with progress and cancel."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.analysis.work import Work
from engine.files.errors import SourceChanged
from engine.progress import Cancelled, Progress
from engine.text.errors import InputError
from ui.dialogs.base import ask, choose_file
from ui.export.request import Request, Which
from ui.export.thread import OnWindowThread, Value
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal

if TYPE_CHECKING:
    from ui.shell.window import Window

WITHOUT_SOURCE = "Go on without its other columns"


class Exporter(QObject):
    _called = Signal(object, object)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._store = window, window.store
        self.worker = Worker(self)
        self._folder: Path | None = None
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def choose(self, kinds: str, ending: str, take: Callable[[Path], object]) -> None:
        """Ask where to write, suggesting a name after the data."""
        opened = self._window.documents.path
        name = "".join(
            letter for letter in Path(self._store.results.study.cases.name).stem if letter not in '\\:*?"<>|'
        )
        folder = self._folder or (
            opened.parent if opened and not self._window.loader.is_passing(opened) else Path.home()
        )

        def chosen(path: Path) -> None:
            self._folder = path.parent
            try:
                take(path)
            except InputError as error:
                show_refusal(self._window, error)

        choose_file(self._window, "Save as", kinds, chosen, folder / f"{name}{ending}")

    def choose_list(self, which: Which, name: str) -> None:
        self.choose(
            "Excel workbook (*.xlsx);;CSV (*.csv)", f" {name}.xlsx", lambda path: self.write(Request(path, which=which))
        )

    def write(self, request: Request, then: Callable[[], object] = lambda: None) -> None:
        from ui.export.run import export, written

        self._store.finish_glide()
        documents, theme = self._window.documents, self._store.theme.name
        work = Work(self._store.results, documents.scenes)
        request = replace(request, origin=documents.path)

        def done(_: None) -> None:
            self._window.stage.notices.say(written(work, request), "done")
            then()

        def refused(error: InputError) -> None:
            if isinstance(error, SourceChanged):
                alone = replace(request, with_source=False, keep=())
                ask(
                    self._window,
                    "The source has changed",
                    str(error),
                    {WITHOUT_SOURCE: lambda: self.write(alone, then)},
                )
            else:
                show_refusal(self._window, error)

        self._start(lambda progress: export(work, request, theme, self._bridge(progress), progress), done, refused)

    def copy(self, request: Request) -> None:
        from ui.export.offstage import offstage

        self._store.finish_glide()
        results, theme = self._store.results, self._store.theme.name

        def draw(progress: Progress) -> QImage:
            with offstage(results, request, theme, self._bridge(progress), progress) as camera:
                return camera.image(results)

        def done(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._window.stage.notices.say("The figure is on the clipboard.", "done")

        self._start(draw, done, lambda error: show_refusal(self._window, error))

    def _start(
        self, work: Callable[[Progress], Value], done: Callable[[Value], None], refused: Callable[[InputError], None]
    ) -> None:
        if self.worker.is_busy:  # starting another would cancel it
            show_refusal(self._window, InputError("Something is still being written. Wait for it, or cancel it."))
        else:
            self.worker.start(work, done, refused)

    def _bridge(self, progress: Progress) -> OnWindowThread:
        def on_window_thread(call: Callable[[], Value]) -> Value:
            outcome: Future[Value] = Future()
            self._called.emit(call, outcome)
            try:
                while not wait([outcome], 0.25).done:  # a window that is closing waits for this thread
                    progress("Drawing", None)
            except Cancelled:
                if outcome.cancel():
                    raise
            return outcome.result()

        return on_window_thread

    def _call(self, call: Callable[[], object], outcome: Future[object]) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)
