"""The main window: the one place where the parts are wired together."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QScrollArea, QWidget

from engine.analysis.work import Work
from engine.files.endings import SUFFIXES
from engine.source import Source
from engine.teaching.lessons import Lesson
from engine.text.errors import InputError
from ui.dialogs.base import choose_file
from ui.panels.stage import Stage, scale_for
from ui.shell.actions import EXPORT
from ui.shell.documents import Documents
from ui.shell.exporter import Exporter
from ui.shell.loader import Loader
from ui.shell.menus import Menus
from ui.shell.topbar import TopBar
from ui.state.preferences import TEXT_SIZES, Preferences
from ui.state.store import Store
from ui.state.worker import Worker
from ui.teaching.presenter import Presenter
from ui.teaching.side import SIDE_WIDTH, SidePanel
from ui.theme import THEMES, palette, style_sheet
from ui.widgets.activity import Activity
from ui.widgets.controls import button
from ui.widgets.panel import column, row
from ui.widgets.requests import CommandEvent, RefusalEvent

LEAST_SIZE = (1000, 600)
CHROME_HEIGHT = 0.095
"""The share of the height that the menus and the top bar take."""


class Window(QMainWindow):
    preferences: Preferences
    store: Store
    stage: Stage
    top_bar: TopBar
    side: SidePanel
    menus: Menus
    loader: Loader
    documents: Documents
    exporter: Exporter
    presenter: Presenter
    _error = Signal(str)

    def __init__(self, preferences: Preferences, source: Source | None = None, lesson: Lesson | None = None) -> None:
        """An example is there at once; a file or a lesson opens on a worker, behind its progress."""
        super().__init__()
        source = source or Source()
        self.preferences = preferences
        first = Source() if source.path else source
        self.store = store = Store(first.open().results, THEMES[preferences.theme], self, self.refuse)
        self.loader, self.stage = Loader(self, store, preferences), Stage(store)
        self.documents, self.exporter, self.presenter = Documents(self), Exporter(self), Presenter(self)
        self.side, self.menus = SidePanel(self), Menus(self)
        self.activity = Activity(self.loader.worker, store.counter, self.exporter.worker)
        self.top_bar = TopBar(store, self.activity, self._buttons(), self._pick)
        self._scroller = QScrollArea()
        self._styled: object = None
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(self.stage)
        body = QWidget()
        body.setLayout(column(self.top_bar, (row((self._scroller, 1), self.side, gap=0), 1), gap=0))
        self.setCentralWidget(body)
        self.setAcceptDrops(True)
        self.setMinimumSize(*LEAST_SIZE)
        self.resize(self.screen().availableSize() * 0.85)
        self.loader.loaded.connect(self._loaded)
        store.opened.connect(self._opened)
        self._error.connect(self.stage.notices.say, Qt.ConnectionType.QueuedConnection)
        self.restyle()
        self._opened()
        if source.path or lesson:
            self.stage.hide()  # the first example must not pass for the user's own data
            self.loader.worker.ended.connect(lambda: QTimer.singleShot(0, self, self._reveal_stage))
            self.side.lessons.start(lesson) if lesson else self.loader.open(source)

    def open(self, source: Source) -> None:
        self.documents.then(partial(self.loader.open, source))

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.side.lessons.open_file(path)
        else:
            self.open(Source(path))

    def choose_file(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".cutline"))
        choose_file(
            self, "Open scores and labels", f"Tables and saved work ({patterns});;All files (*)", self.open_path
        )

    def paste(self) -> None:
        self.documents.then(partial(self.loader.open_pasted, QApplication.clipboard().text()))

    def escape(self) -> None:
        if self.activity.is_busy:
            self.activity.cancel()
        elif self.presenter.is_on:
            self.presenter.leave()
        else:
            self.stage.notices.say("")
            self.stage.dots.plot.setFocus()

    def refuse(self, error: InputError | None) -> None:
        self.stage.notices.say(error.text.written("window") if error else "")
        self._reveal_stage()

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, CommandEvent):
            self.menus.run(event.name)
        elif isinstance(event, RefusalEvent):
            self.refuse(event.error)

    def say_later(self, message: str) -> None:
        """Safe from inside a paint event, and from another thread."""
        self._error.emit(message)

    def prefer(self, **chosen: Any) -> None:
        vars(self.preferences).update(chosen)
        self.preferences.save()
        self.restyle()

    def resize_text(self, steps: int) -> None:
        index = TEXT_SIZES.index(self.preferences.text_size) + steps
        self.prefer(text_size=TEXT_SIZES[min(max(index, 0), len(TEXT_SIZES) - 1)])

    def restyle(self) -> None:
        """Fit the type to the room that the stage has, and to the preferences."""
        if self.presenter.is_on:
            scale = self.presenter.scale_for(self.width(), self.height())
        else:
            height = round(self.height() * (1 - CHROME_HEIGHT))
            scale = (
                scale_for(self.width(), height, SIDE_WIDTH * (not self.side.isHidden())) * self.preferences.text_size
            )
        theme = replace(THEMES[self.preferences.theme], scale=scale, is_for_audience=self.presenter.is_on)
        self.store.has_motion = self.preferences.has_motion
        if theme != self._styled:
            self._styled = theme
            self.setPalette(palette(theme))
            self.setStyleSheet(style_sheet(theme))
            self.store.restyle(theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:
            self.open_path(paths[0])
        else:
            self.refuse(InputError("Cutline opens one file at a time. Drop just one."))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.documents.has_unsaved_scenes:
            event.ignore()
            self.documents.then(self._close_anyway)
            return
        self.presenter.pause()
        for worker in self.findChildren(Worker):
            worker.stop()
        self.loader.close()

    def _close_anyway(self) -> None:
        self.documents.clear()
        self.close()

    def _buttons(self) -> list[QWidget]:
        def of(action: str, text: str, role: str = "") -> QWidget:
            return button(text, partial(self.menus.run, action), role)

        export = button("Export", lambda: None)
        export.setMenu(self.menus.by_text[EXPORT])
        lessons = of("lessons", "Lessons", "primary")
        return [
            self.side.invitation,
            lessons,
            of("open", "Open file…"),
            of("reset", "Reset"),
            export,
            of("present", "Present"),
        ]

    def _pick(self, example: str | None) -> None:
        if example:
            self.open(Source(example=example))
        elif self.store.results.study.cases.invented:
            self.documents.then(self.documents.return_to_own)

    def _loaded(self, work: Work, path: Path | None) -> None:
        self.documents.take(work.scenes, path)
        self.side.data_changed()
        if path and not work.results.study.cases.path:
            self.setWindowTitle(f"{path.name} – Cutline")

    def _opened(self) -> None:
        self.setWindowTitle(f"{self.store.results.study.cases.name} – Cutline")
        self._reveal_stage()
        self.menus.refresh()

    def _reveal_stage(self) -> None:
        if self.stage.isHidden() or not self.isVisible():
            self.stage.show()
            self.stage.dots.plot.setFocus()
