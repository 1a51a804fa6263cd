"""Writing files from the window, one at a time: each on a worker, with progress and cancel."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from engine.counting.outcomes import Cell
from engine.files.errors import SourceChanged
from engine.files.lists.dialect import COMMAS, SEMICOLONS, Dialect
from engine.progress import Cancelled, Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.dialogs.base import ask, choose_file, choose_target
from ui.export.request import Request, Which
from ui.export.thread import OnWindowThread, Value
from ui.state.document import Document
from ui.state.preferences import Preferences
from ui.state.worker import Refused, Worker
from ui.widgets.requests import show_refusal
from ui.wording.outcomes import cell_name

if TYPE_CHECKING:
    from ui.dialogs.picturing import Purpose


class Exporter(QObject):
    wrote = Signal(str)  # what to tell the user
    aimed = Signal(Path)  # the file that is about to be written
    _called = Signal(object, object)

    def __init__(self, window: QWidget, document: Document, preferences: Preferences) -> None:
        super().__init__(window)
        self._preferences = preferences
        self._window, self._document, self._store = window, document, document.store
        self.worker = Worker(self)
        self._folder: Path | None = None
        self._waiting: list[Callable[[], object]] = []
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def ask_memo(self) -> None:
        from ui.dialogs.memo import MemoDialog

        name = tr("{name} memo", name=self._stem)

        def choose() -> None:
            self.choose({tr("PDF"): ".pdf"}, name, lambda path: self.write(Request(path)))

        self._store.finish_glide()
        MemoDialog(self._window, self._store, self._document.current.path, f"{name}.pdf", choose).open()

    def ask_rule(self) -> None:
        self.choose({"SQL": ".sql"}, tr("{name} rule", name=self._stem), lambda path: self.write(Request(path)))

    def ask_page(self) -> None:
        view, picked = tr("This view as a web page"), list[str]()
        kinds = [tr("The story as a web page"), view] if self._document.scenes else [view]

        def take(path: Path) -> None:
            self.write(Request(path, clip="sweep" if view in picked else None))

        self._store.finish_glide()
        self.choose(dict.fromkeys(kinds, ".html"), None, take, picked.append)

    def ask_picture(self, purpose: "Purpose") -> None:
        from ui.dialogs.picturing import PictureDialog

        def choose(kind: str, request: Request) -> None:
            name = self._stem if request.suffix else tr("{name} frames", name=self._stem)
            self.choose({kind: request.suffix}, name, lambda path: self._write_each(replace(request, target=path)))

        work, theme = self._document.work(), self._store.theme.name
        PictureDialog(self._window, purpose, work, theme, self._preferences, choose, self.copy).open()

    def _write_each(self, request: Request) -> None:
        """Ask before the files of single scenes replace others, which the file dialog could not know of."""
        parts = request.parts(len(self._document.scenes)) if request.is_split else []
        if taken := [part.target.name for part in parts if part.target.exists()]:
            question = tr("Files for these scenes exist already, such as {name}. Replace them?", name=taken[0])
            answers = {tr("Replace"): lambda: self.write(request)}
            QTimer.singleShot(0, self, lambda: ask(self._window, tr("Save as"), question, answers, is_risky=True))
        else:
            self.write(request)

    def ask_list(self, which: Which) -> None:
        name = tr("{name} flagged", name=self._stem)
        if which != "flagged":
            name = f"{self._stem} {cell_name(self._store.results, which).lower()}"
        self.choose_list(name, lambda path, dialect: self.write(Request(path, which=which, dialect=dialect)))

    def choose_list(self, name: str, take: Callable[[Path, Dialect], object]) -> None:
        semicolons, picked = tr("CSV with semicolons and decimal commas"), list[str]()
        kinds = {tr("Excel workbook"): ".xlsx", tr("CSV"): ".csv", semicolons: ".csv"}
        self.choose(kinds, name, lambda path: take(path, SEMICOLONS if semicolons in picked else COMMAS), picked.append)

    def browse(self, cell: Cell) -> None:
        from ui.dialogs.browsing import CasesDialog

        self._store.finish_glide()
        CasesDialog(self._window, self._store, cell, lambda: self.ask_list(cell)).open()

    def choose(
        self,
        kinds: dict[str, str],
        name: str | None,
        take: Callable[[Path], object],
        picked: Callable[[str], object] = str,
    ) -> None:
        """Ask where to write, suggesting `name`, or else the work's own."""
        name = "".join(letter for letter in name or self._stem if letter not in '\\/:*?"<>|')

        def chosen(path: Path) -> None:
            self._folder = path.parent
            try:
                take(path)
            except InputError as error:
                self._refuse(error)

        choose_target(self._window, kinds, self._likely_folder / f"{name}{next(iter(kinds.values()))}", chosen, picked)

    def choose_to_read(self, title: str, kinds: dict[str, tuple[str, ...]], take: Callable[[Path], object]) -> None:
        def chosen(path: Path) -> None:
            self._folder = path.parent
            take(path)

        choose_file(self._window, title, kinds, chosen, self._likely_folder)

    def write(self, request: Request) -> None:
        from ui.export.run import export, written

        work, theme = self._document.work(), self._store.theme.name
        request = replace(request, origin=self._document.current.path)

        def refused(error: InputError) -> None:
            self.offer_without_source(error, lambda: self.write(replace(request, with_source=False)))

        self.start(
            lambda progress: export(work, request, theme, self.bridge(progress), progress),
            lambda _: self.wrote.emit(written(work, request)),
            refused,
            request.target,
        )

    def offer_without_source(self, error: InputError, go_on: Callable[[], object]) -> None:
        """Any other error than a changed source is just shown."""
        if isinstance(error, SourceChanged):
            answers = {tr("Go on without its other columns"): go_on}
            ask(self._window, tr("The source has changed"), error.text.written("window"), answers, is_risky=True)
        else:
            self._refuse(error)

    def copy(self, request: Request) -> None:
        from ui.export.camera import camera_for
        from ui.export.footage import footage_of

        work, theme = self._document.work(), self._store.theme.name

        def draw(progress: Progress) -> QImage:
            with camera_for(request, theme, self.bridge(progress), progress) as camera:
                return camera.image(footage_of(work, request, progress).shots[0].at_rest)

        def done(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self.wrote.emit(tr("The figure is on the clipboard."))

        self.start(draw, done, self._refuse)

    def start(
        self,
        work: Callable[[Progress], Value],
        done: Callable[[Value], None],
        refused: Refused,
        target: Path | None = None,
    ) -> None:
        if self.worker.is_busy:  # starting another would cancel it
            busy = Text("Something is still being written. Wait for it, or cancel it.")
            self._refuse(InputError("still_writing", busy))
            return
        waiting = self._waiting = []

        def finish(value: Value) -> None:
            done(value)
            for act in waiting:
                act()

        if target:
            self.aimed.emit(target)
        self.worker.start(work, finish, refused)

    def when_written(self, act: Callable[[], object]) -> None:
        """Call `act` once the file being written is whole, and never if the write fails or is cancelled."""
        self._waiting[:] = [act]

    @property
    def _likely_folder(self) -> Path:
        """The last that was chosen, or that of the open work, or of the work before."""
        files = [self._document.current.path, *(Path(each.path) for each in self._preferences.recent[:1])]
        folders = [self._folder, *(each.parent for each in files if each)]
        return next((each for each in folders if each and each.is_dir()), Path.home())

    @property
    def _stem(self) -> str:
        return Path(self._document.current.name).stem

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)

    def bridge(self, progress: Progress) -> OnWindowThread:
        def on_window_thread(call: Callable[[], Value]) -> Value:
            outcome: Future[Value] = Future()
            self._called.emit(call, outcome)
            try:
                while not wait([outcome], 0.25).done:  # a window that is closing waits for this thread
                    progress(tr("Drawing"), None)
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
