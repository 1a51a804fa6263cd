"""The panel beside the stage. It holds one of the lessons, the sandbox and the scenes."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QStackedLayout, QToolTip

from engine.analysis.results import Results
from ui.teaching.lessons import LessonsPage
from ui.teaching.sandbox import SandboxPage
from ui.teaching.scenes import ScenesPage
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row

if TYPE_CHECKING:
    from ui.shell.window import Window

SIDE_WIDTH = 345


class SidePanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window.store, "side")
        self._window, self._stack, self._title = window, QStackedLayout(), label(role="title")
        self.showing: str | None = None
        self.invitation = label("New to cutoffs? Start here →")
        if window.preferences.was_invited:
            self.invitation.hide()
        top = row((self._title, 1), button("×", self.dismiss, "small", "Close this panel"))
        self.setLayout(column(top, (self._stack, 1), margins=(16, 10, 12, 12)))
        self.hide()

    @cached_property
    def lessons(self) -> LessonsPage:
        return LessonsPage(self._window)

    @cached_property
    def sandbox(self) -> SandboxPage:
        return SandboxPage(self._window)

    @cached_property
    def scenes(self) -> ScenesPage:
        return ScenesPage(self._window)

    def present(self, results: Results) -> None:
        self.setFixedWidth(self.store.theme.px(SIDE_WIDTH))

    def turn_to(self, name: str) -> None:
        if self.showing == "lessons" != name:
            self.lessons.leave()
        page = getattr(self, name)
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        self.showing = name
        self._stack.setCurrentWidget(page)
        self._title.setText(name.title())
        self.show()
        self.invitation.hide()
        self._window.restyle()
        page.setFocus()

    def toggle(self, name: str) -> None:
        if self.showing == name:
            self.dismiss()
        elif name == "sandbox" and not self.sandbox.has_the_stage:
            self._window.documents.then(self._enter_sandbox)
        else:
            self.turn_to(name)

    def dismiss(self) -> None:
        if self.showing == "lessons":
            self.lessons.leave()
        self.showing = None
        self.hide()
        self._window.restyle()
        self._window.stage.dots.plot.setFocus()

    def add_scene(self) -> None:
        """A lesson or the sandbox stays open: its views make good scenes."""
        if self.showing is None and not self._window.presenter.is_on:
            self.turn_to("scenes")
            self._window.stage.dots.plot.setFocus()
        self.scenes.add()
        if not self.scenes.isVisible():
            corner, text = self._window.mapToGlobal(QPoint(20, 20)), f"Scenes: {len(self._window.documents.scenes)}"
            QToolTip.showText(corner, text, self._window, QRect(), 1200)

    def data_changed(self) -> None:
        """The user has opened other cases, which the lesson and the sandbox do not speak of."""
        if self.showing in ("lessons", "sandbox"):
            self.dismiss()

    def _enter_sandbox(self) -> None:
        self.turn_to("sandbox")
        self.sandbox.begin()
