"""The main window: the one place where the parts are wired together."""

import html
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QGridLayout, QMainWindow, QMenu, QScrollArea, QToolTip, QWidget

from engine.files.endings import FOR_LESSONS
from engine.source import Source
from engine.teaching.lessons import Lesson
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.dialogs.base import ask
from ui.export.recording import ENDINGS as RECORDINGS
from ui.filing.exporter import Exporter
from ui.filing.loader import Loader
from ui.filing.recovery import Recovery
from ui.filing.saver import Saver
from ui.panels.stage import Stage
from ui.shell.actions.file import open_path
from ui.shell.appearance import Appearance
from ui.shell.curtain import Curtain
from ui.shell.menus import Menus
from ui.shell.parts import Parts
from ui.shell.place import carry_place
from ui.shell.topbar import TopBar
from ui.shell.troubles import TroubleStrip
from ui.state.document import Document
from ui.state.preferences import Preferences
from ui.state.store import Store
from ui.state.worker import Worker
from ui.teaching.presenter import Presenter
from ui.teaching.reel import Reel
from ui.teaching.side import SidePanel
from ui.theme import THEMES
from ui.widgets.activity import Activity
from ui.widgets.panel import column, row
from ui.widgets.requests import CommandEvent, RefusalEvent

if TYPE_CHECKING:
    from ui.teaching.editor.editor import Editor

LEAST_SIZE = (860, 420)
"""A maximized window on a 1366×768 screen at 150%, less its title and the task bar."""


class Window(QMainWindow):
    _error = Signal(str)

    def __init__(self, preferences: Preferences, source: Source | None = None, lesson: Lesson | None = None) -> None:
        """An example is there at once; a file or a lesson opens on a worker, behind its progress."""
        super().__init__()
        source = source or Source()
        first = Source() if source.path or source.story else source
        self.store = store = Store(first.open().results, THEMES[preferences.theme], self, self.refuse)
        self.curtain = Curtain(self, store)
        self.document = document = Document(store, self)
        self.exporter = exporter = Exporter(self, document, preferences)
        self.saver = saver = Saver(self, document, exporter, preferences)
        self.loader = loader = Loader(self, document, saver, preferences)
        self.recovery = Recovery(self, document, loader, preferences.troubles)
        self.reel = reel = Reel(self, document)
        self._preferences, self._may_close = preferences, False
        self.setAcceptDrops(True)
        self.setMinimumSize(*LEAST_SIZE)
        self.resize(self.screen().availableSize() * 0.85)
        self._furnish()
        document.changed.connect(self._entitle)
        document.replaced.connect(self._reveal_stage)
        store.stepped.connect(self._entitle)
        exporter.wrote.connect(lambda message: self._say(message, "done"))
        exporter.aimed.connect(self.recovery.note_target)
        exporter.aimed.connect(reel.changed)  # the editor takes the shape that was exported
        self._error.connect(self._say, Qt.ConnectionType.QueuedConnection)
        self._reveal_stage()
        if source.path or source.story or lesson:
            self.stage.hide()  # the first example must not pass for the user's own data
            loader.worker.ended.connect(lambda: QTimer.singleShot(0, self, self._reveal_stage))
            if lesson:
                self.side.lessons.start(lesson)
            elif source.path and source.path.suffix.lower() in FOR_LESSONS:
                self.side.lessons.open_file(source.path)
            else:
                loader.open(source, self.side.edit_story if source.story else lambda: None)

    def _furnish(self) -> None:
        """Make all that shows words. None of it holds the work, so it can be made again in other words."""
        store, document, loader, reel, preferences = (
            self.store,
            self.document,
            self.loader,
            self.reel,
            self._preferences,
        )
        self.stage = stage = Stage(store)
        self.side = side = SidePanel(reel, loader, preferences, stage)
        self.presenter = presenter = Presenter(self, reel, side)
        self.editor: Editor | None = None  # made when it is first wanted
        self.appearance = appearance = Appearance(self, store, preferences, side, presenter)
        self.activity = activity = Activity(
            loader.worker, store.counter, self.exporter.worker, reel.worker, reel.voice.worker
        )
        self._parts = Parts(
            self, preferences, document, store, loader, self.saver, self.exporter, stage, side, presenter, appearance,
            activity, self._shown_store, self._reword_soon,
        )  # fmt: skip
        self.menus = Menus(self.menuBar(), self._parts)
        self.top_bar = TopBar(self._parts, self.menus)
        side.set_menus(self.menus.named["learn"], self.menus.named["story"])
        self._lay_out()
        side.turned.connect(self._arrange)
        presenter.switched.connect(self._present)
        appearance.apply()
        self._entitle()

    def _reword_soon(self, change: Callable[[], InputError | None]) -> None:
        """The menu that asks for it is among what is replaced."""
        QTimer.singleShot(0, self, partial(self._reword, change))

    def _reword(self, change: Callable[[], InputError | None]) -> None:
        self.store.finish_glide()
        self.store.point(None)
        side, bar, body, had_drawer = self.side, self.menuBar(), self.takeCentralWidget(), self.stage.shows_assumptions
        assert body
        kinds = (QAction, QShortcut, Menus, Presenter)
        old = [body, *bar.findChildren(QMenu), *(each for each in self.children() if isinstance(each, kinds))]
        body.hide()
        bar.clear()
        self.store.restyled.disconnect()  # only widgets listen, and some through functions that would outlive them
        faults = change()
        self._furnish()
        for each in old:
            each.deleteLater()
        carry_place(side, self.side)
        self.stage.show_assumptions(had_drawer)
        self._present()
        self.refuse(faults)
        self.stage.prepare_views()

    def refuse(self, error: InputError | None) -> None:
        self._say(error.text.written("window") if error else "")
        self._reveal_stage()

    def say_later(self, message: str) -> None:
        """Safe from inside a paint event, and from another thread."""
        self._error.emit(message)

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, CommandEvent):
            self.menus.run(event.name)
        elif isinstance(event, RefusalEvent):
            self.refuse(event.error)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.apply()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix.lower() in RECORDINGS and self.document.scenes:
            self.reel.voice.load(paths[0])
            self.side.edit_story()
        elif len(paths) == 1:
            open_path(self._parts, paths[0])
        else:
            self.refuse(InputError("several_files", Text("Cutline opens one file at a time. Drop just one.")))

    def closeEvent(self, event: QCloseEvent) -> None:
        is_writing = self.exporter.worker.is_busy
        if not self._may_close and (is_writing or any(each.is_modified for each in self.document.everything)):
            event.ignore()
            self._ask_while_writing() if is_writing and not self.saver.is_saving else self._ask_to_save()
            return
        self.presenter.pause()
        for worker in self.findChildren(Worker):
            worker.stop()
        self.loader.close()
        self.recovery.close()

    def _ask_while_writing(self) -> None:
        def wait() -> None:
            self.exporter.when_written(self._ask_to_save) if self.exporter.worker.is_busy else self._ask_to_save()

        def stop() -> None:
            self.exporter.worker.cancel()
            self._ask_to_save()

        answers = {tr("Stop it and quit"): stop, tr("Quit when it is done"): wait}
        ask(self, tr("Still writing"), tr("An export is still being written."), answers)

    def _ask_to_save(self) -> None:
        self.saver.leave(self.document.everything, self.close_without_asking)

    def _lay_out(self) -> None:
        scroller, body, self._layers = QScrollArea(), QWidget(), QGridLayout()
        self._scroller = scroller
        self._add_layer(scroller)
        self.presenter.made_audience.connect(self._add_layer)  # the stage stays under the frame, for screen readers
        scroller.setWidgetResizable(True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(self.stage)
        troubles = TroubleStrip(self._preferences.troubles)
        self._rows = column(self.top_bar, troubles, (row((self._layers, 1), self.side, gap=0), 1), gap=0)
        body.setLayout(self._rows)
        self.setCentralWidget(body)

    def _add_layer(self, layer: QWidget) -> None:
        self._layers.addWidget(layer, 0, 0)

    def _arrange(self) -> None:
        presenter, side = self.presenter, self.side
        is_editing = side.is_editing and not presenter.is_on
        self.menuBar().setHidden(presenter.is_on)
        self.top_bar.setHidden(presenter.is_on)
        side.setHidden(side.showing is None or (presenter.is_on and not (presenter.shows_side and side.is_teaching)))
        if is_editing and self.editor is None:
            from ui.teaching.editor.editor import Editor

            self.editor = Editor(self.reel, self.loader, self._preferences)
            self._add_layer(self.editor)
            self._rows.addWidget(self.editor.transport)
        self._scroller.setHidden(is_editing)
        if self.editor:
            self.editor.setVisible(is_editing)
        presenter.arrange()
        self.appearance.apply()
        self.menus.refresh()

    def _present(self) -> None:
        self._arrange()
        shown = (self.presenter.shown_audience, self.editor, self.stage.dots.plot)
        next((each for each in shown if each and each.isVisible()), self).setFocus()

    def _shown_store(self) -> Store:
        if self.presenter.is_on:
            return self.presenter.audience.shown
        return self.editor.draft if self.editor and self.side.is_editing else self.store

    def _say(self, message: str, role: str = "error") -> None:
        """An audience is told of no file that was written, but a presenter must hear of a failure."""
        if self.editor and self.editor.isVisible():
            self.editor.say(message, "bad" if role == "error" else "muted")
        elif not self.presenter.is_on or role == "error":
            self.stage.notices.say(message, role)
        if self.presenter.shown_audience and message and role == "error":
            QToolTip.showText(self.mapToGlobal(QPoint(20, 20)), f"<qt>{html.escape(message)}</qt>")

    def _entitle(self) -> None:
        opened = self.document.current
        self.setWindowTitle(tr("{name} – Cutline", name=opened.name + "*" * opened.is_modified))

    def _reveal_stage(self) -> None:
        if self.stage.isHidden() or not self.isVisible():
            self.stage.show()
            self.stage.dots.plot.setFocus()
