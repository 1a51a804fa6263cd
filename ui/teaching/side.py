"""The panel beside the stage. It holds one of the lessons, the sandbox and the scenes."""

from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtWidgets import QStackedLayout, QToolTip, QWidget

from engine.text.sentences import Text, tr
from ui.filing.loader import Loader
from ui.panels.stage import Stage
from ui.state.document import Document
from ui.state.preferences import Preferences
from ui.teaching.lessons import LessonsPage
from ui.teaching.sandbox import SandboxPage
from ui.teaching.scenes import ScenesPage
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row

Page = TypeVar("Page", bound=QWidget)
TITLES = {"lessons": Text("Lessons"), "sandbox": Text("Sandbox"), "scenes": Text("Scenes")}


class SidePanel(Panel):
    turned = Signal()  # to another page, or to none

    def __init__(self, document: Document, loader: Loader, preferences: Preferences, stage: Stage) -> None:
        super().__init__(document.store, "side")
        self._document, self._loader, self._preferences, self._stage = document, loader, preferences, stage
        self._stack, self._title = QStackedLayout(), label(role="title")
        self.showing: str | None = None
        self.invitation = label(tr("New to cutoffs? Start here →"))
        if preferences.was_invited:
            self.invitation.hide()
        top = row((self._title, 1), button("×", self.dismiss, "small", tr("Close this panel")))
        self.setLayout(column(top, (self._stack, 1), margins=(16, 10, 12, 12)))
        self.hide()
        document.replaced.connect(self._replaced)

    @cached_property
    def lessons(self) -> LessonsPage:
        return LessonsPage(
            self._document, self._loader, self._preferences, self._stage, lambda: self.turn_to("lessons")
        )

    @cached_property
    def sandbox(self) -> SandboxPage:
        return SandboxPage(self._document, self._loader)

    @cached_property
    def scenes(self) -> ScenesPage:
        return ScenesPage(self._document)

    def turn_to(self, name: str) -> None:
        if self.showing == "lessons" != name:
            self.lessons.leave()
        page = self._added(getattr(self, name))
        self.showing = name
        self._stack.setCurrentWidget(page)
        self._title.setText(str(TITLES[name]))
        self.invitation.hide()
        self.turned.emit()
        page.setFocus()

    def toggle(self, name: str) -> None:
        if self.showing == name:
            self.dismiss()
        elif name == "sandbox" and not self.sandbox.is_open:
            self.sandbox.begin(lambda: self.turn_to(name))
        else:
            self.turn_to(name)

    def dismiss(self) -> None:
        if self.showing == "lessons":
            self.lessons.leave()
        self.showing = None
        self.turned.emit()
        self._stage.dots.plot.setFocus()

    def add_scene(self, is_presenting: bool) -> None:
        """A lesson or the sandbox stays open: its views make good scenes."""
        if self.showing is None and not is_presenting:
            self.turn_to("scenes")
            self._stage.dots.plot.setFocus()
        self._added(self.scenes).add()
        if not self.scenes.isVisible():
            corner, text = (
                self.window().mapToGlobal(QPoint(20, 20)),
                tr("Scenes: {count}", count=len(self._document.scenes)),
            )
            QToolTip.showText(corner, text, self.window(), QRect(), 1200)

    def _added(self, page: Page) -> Page:
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        return page

    def _replaced(self) -> None:
        """A lesson and the sandbox do not speak of other cases. One that has just begun turns to itself again."""
        if self.showing in ("lessons", "sandbox"):
            self.dismiss()
