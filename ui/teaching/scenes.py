"""The list of named scenes."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from engine.analysis.work import MOST_SCENES, Scene
from engine.text import numbers
from engine.text.errors import InputError
from ui.dialogs.base import ask
from ui.panels.tabs import TABS
from ui.teaching.presenter import TRANSITION_MS
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import show_refusal

if TYPE_CHECKING:
    from ui.shell.window import Window

HINT = "A scene keeps the cutoff, the costs and the view. Click one to go there; double-click or F2 renames it."


class ScenesPage(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window.store)
        self._documents, self.list = window.documents, QListWidget()
        self.list.setAccessibleName("Scenes")
        self.list.setSpacing(3)
        self.list.itemClicked.connect(self._visit)
        self.list.itemActivated.connect(self._visit)
        self.list.itemChanged.connect(self._renamed, Qt.ConnectionType.QueuedConnection)
        self._edits = [
            button("↑", lambda: self._shift(-1), "small", "Move the scene up"),
            button("↓", lambda: self._shift(1), "small", "Move the scene down"),
            button("Update", self._update, "small", "Replace the scene by this view"),
            button("Delete", self._delete, "small"),
        ]
        add = button("Add this view", self.add, "primary")
        onward = row(
            button("Present", lambda: window.menus.run("present")), button("Save…", self._documents.save), 1, gap=6
        )
        self.setLayout(column(label(HINT, wrap=True), row(add, 1), (self.list, 1), row(*self._edits, 1, gap=4), onward))
        self.setFocusProxy(add)
        self._documents.scenes_changed.connect(self._list)
        self.list.currentRowChanged.connect(self._enable)
        self._list()

    def add(self) -> None:
        self.store.finish_glide()
        scenes, settings = self._documents.scenes, self.store.settings
        if len(scenes) >= MOST_SCENES:
            show_refusal(self, InputError(f"There can be at most {MOST_SCENES} scenes. Delete one first."))
            return
        view = next(tab.views[settings.view][0] for tab in TABS if settings.view in tab.views)
        self._documents.edit(
            (*scenes, Scene(f"{len(scenes) + 1}. {view} at {numbers.cutoff(settings.cutoff)}", settings))
        )
        self.list.setCurrentRow(len(scenes))

    def _list(self) -> None:
        place, scenes = self.list.currentRow(), self._documents.scenes
        with QSignalBlocker(self.list):
            self.list.clear()
            for scene in scenes:
                item = QListWidgetItem(scene.name)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                self.list.addItem(item)
            self.list.setCurrentRow(min(place, len(scenes) - 1))
        self._enable()

    def _enable(self) -> None:
        for edit in self._edits:
            edit.setEnabled(self.list.currentRow() >= 0)

    def _put(self, *instead: Scene) -> None:
        """Replace the chosen scene."""
        scenes, place = self._documents.scenes, self.list.currentRow()
        self._documents.edit((*scenes[:place], *instead, *scenes[place + 1 :]))

    def _visit(self) -> None:
        self.store.glide(self._documents.scenes[self.list.currentRow()].settings, TRANSITION_MS)

    def _delete(self) -> None:
        name = self._documents.scenes[self.list.currentRow()].name
        ask(self.window(), "Delete a scene", f'Delete "{name}"? This cannot be undone.', {"Delete": self._put})

    def _update(self) -> None:
        self.store.finish_glide()
        self._put(replace(self._documents.scenes[self.list.currentRow()], settings=self.store.settings))

    def _renamed(self) -> None:
        names = (self.list.item(index).text().strip() for index in range(self.list.count()))
        pairs = zip(self._documents.scenes, names, strict=True)
        self._documents.edit(tuple(replace(scene, name=name[:100] or scene.name) for scene, name in pairs))

    def _shift(self, by: int) -> None:
        scenes, place = list(self._documents.scenes), self.list.currentRow()
        if 0 <= place + by < len(scenes):
            scenes.insert(place + by, scenes.pop(place))
            self._documents.edit(tuple(scenes))
            self.list.setCurrentRow(place + by)
