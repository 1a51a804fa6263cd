"""Builds the menus and shortcuts from the list of actions, and keeps them in step with the window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ui.shell.actions import MENUS, RECENT, Action, Menu
from ui.widgets.controls import literal
from ui.wording.glossary import GLOSSARY

if TYPE_CHECKING:
    from ui.shell.window import Window

CUTOFF_KEYS = {
    "← →": "Move it by about 1% of the axis",
    "Shift+← →": "Move it past one score",
    "Ctrl+← →, Page Up, Page Down": "Move it by about 10%",
    "Home, End": "Flag everyone, flag nobody",
    "A digit": "Type a cutoff",
    "↑ ↓": "With tiers: choose the upper or the lower cutoff",
    "Wheel, Shift+wheel": "Zoom, and move along the axis",
}
LESSON_KEYS = {"Alt+→, Alt+←": "Next step, and back", "↑ ↓, Enter": "Choose an answer", "F3, F4": "Hint, and Show me"}


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.by_text: dict[str, QMenu] = {}
        self._changing: list[tuple[Action, QAction]] = []
        self._keys: dict[str, str] = {}
        for menu in MENUS:
            self._fill(window.menuBar().addMenu(menu.text), menu)
        self.by_text[RECENT].aboutToShow.connect(self._list_recent)
        window.store.changed.connect(self.refresh)

    def run(self, name: str) -> None:
        self.actions[name].trigger()

    def refresh(self) -> None:
        for action, made in self._changing:
            if action.is_enabled:
                made.setEnabled(bool(action.is_enabled(self._window)))
            if action.is_checked:
                made.setChecked(action.is_checked(self._window))

    def show_glossary(self) -> None:
        from ui.dialogs.help import Reference

        Reference(self._window, "Glossary", {"": GLOSSARY}).open()

    def show_keys(self) -> None:
        from ui.dialogs.help import Reference

        presenter = self._window.presenter
        groups = [
            ("The cutoff", CUTOFF_KEYS),
            ("The window", self._keys),
            ("In a lesson", LESSON_KEYS),
            ("While presenting", presenter.keys),
        ]
        Reference(self._window, "Keys", dict(groups[-1:] + groups[:-1] if presenter.is_on else groups)).open()

    def _fill(self, made: QMenu, menu: Menu) -> None:
        self.by_text[menu.text] = made
        for entry in menu.entries:
            if entry is None:
                made.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(made.addMenu(entry.text), entry)
            else:
                made.addAction(self._action(entry))

    def _action(self, action: Action) -> QAction:
        made = self.actions[action.name] = QAction(action.text, self._window)
        keys = {(sequence := QKeySequence(key)).toString(): sequence for key in action.keys}
        made.setShortcuts(list(keys.values()))
        made.setCheckable(action.is_checked is not None)
        made.triggered.connect(lambda: action.run(self._window))
        made.triggered.connect(self.refresh)
        self._window.addAction(made)  # its shortcut works while the menu bar is hidden too
        if action.is_enabled or action.is_checked:
            self._changing.append((action, made))
        if keys:
            native = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self._keys[native] = action.text.replace("&", "").rstrip("…")
        return made

    def _list_recent(self) -> None:
        menu, window = self.by_text[RECENT], self._window
        menu.clear()
        for recent in window.preferences.recent:
            reopen = partial(window.documents.then, partial(window.loader.open_recent, recent))
            menu.addAction(literal(recent.path), reopen)
        if window.preferences.recent:
            menu.addSeparator()
            menu.addAction("Forget these", lambda: window.prefer(recent=()))
        else:
            menu.addAction("No files yet").setEnabled(False)
