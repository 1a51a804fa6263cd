"""Builds the menus and shortcuts from the list of actions, and keeps them in step with the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from engine.source import Source
from engine.text.sentences import Wording, tr
from ui.shell.actions import edit, export, file, teach, view
from ui.shell.actions.action import Action, Menu
from ui.shell.actions.help import help_menu
from ui.shell.parts import Parts
from ui.widgets.controls import literal

_OF_BUTTONS = (export.MENU, teach.LEARN, teach.STORY)
_WORKING = (file.MENU, edit.MENU, view.MENU, *_OF_BUTTONS)
MENUS = (*_WORKING, help_menu(_WORKING))
_BARRED_IN_A_TEST = ("memo", "list", "figure", "copy", "clip", "save", "save_as", "apply", "check", "add_scene")
"""These commands would put out the figures that a test keeps back."""


class Menus(QObject):
    def __init__(self, bar: QMenuBar, parts: Parts) -> None:
        super().__init__(parts.window)
        self._parts = parts
        self.actions: dict[str, QAction] = {}
        self.named: dict[str, QMenu] = {}
        self._changing: list[tuple[Action, QAction]] = []
        for menu in MENUS:
            self._fill(QMenu(bar) if menu in _OF_BUTTONS else bar.addMenu(str(menu.text)), menu)
        self.named["recent"].aboutToShow.connect(self._list_recent)
        parts.store.stepped.connect(self.refresh)
        parts.document.changed.connect(self.refresh)
        self.refresh()

    def run(self, name: str) -> None:
        self._update([each for each in self._changing if each[0].name == name])
        self.actions[name].trigger()

    def refresh(self) -> None:
        """What a key can run. The rest waits until its menu opens, so that a drag pays nothing for it."""
        self._update([each for each in self._changing if each[0].keys and isinstance(each[0].text, Wording)])

    def _update(self, changing: list[tuple[Action, QAction]]) -> None:
        for action, made in changing:
            if not isinstance(action.text, Wording):
                made.setText(action.title(self._parts))
            is_barred = action.name in _BARRED_IN_A_TEST and self._parts.side.is_testing
            made.setEnabled(not is_barred and (action.is_enabled is None or bool(action.is_enabled(self._parts))))
            if action.is_checked:
                made.setChecked(action.is_checked(self._parts))

    def _fill(self, made: QMenu, menu: Menu) -> None:
        self.named[menu.name] = made
        made.aboutToShow.connect(lambda: self._update(self._changing))
        if menu.listed:
            made.aboutToShow.connect(partial(self._list, made, menu.listed))
        for entry in menu.entries:
            if entry is None:
                made.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(made.addMenu(str(entry.text)), entry)
            else:
                made.addAction(self._action(entry))
        for action in menu.by_key:
            self._action(action)

    def _list(self, menu: QMenu, entries: Callable[[], tuple[Action | None, ...]]) -> None:
        menu.clear()
        for entry in entries():
            made = menu.addAction(entry.title(self._parts)) if entry else menu.addSeparator()
            if entry:
                made.triggered.connect(lambda _=False, action=entry: action.run(self._parts))
                made.setCheckable(entry.is_checked is not None)
                self._update([(entry, made)])

    def _action(self, action: Action) -> QAction:
        made = self.actions[action.name] = QAction(action.title(self._parts), self._parts.window)
        made.setShortcuts(action.shortcuts)
        made.setCheckable(action.is_checked is not None)
        made.triggered.connect(lambda: action.run(self._parts))
        made.triggered.connect(self.refresh)
        self._parts.window.addAction(made)  # its shortcut works while the menu bar is hidden too
        if action.is_enabled or action.is_checked or action.name in _BARRED_IN_A_TEST:
            self._changing.append((action, made))
        return made

    def _list_recent(self) -> None:
        menu, preferences = self.named["recent"], self._parts.preferences
        menu.clear()
        for recent in preferences.recent:
            menu.addAction(literal(recent.path), partial(self._parts.loader.open, Source(Path(recent.path))))
        if preferences.recent:
            menu.addSeparator()
            menu.addAction(tr("Forget these"), lambda: preferences.prefer(recent=()))
        else:
            menu.addAction(tr("No files yet")).setEnabled(False)
