"""The list of named scenes."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from engine.analysis.work import MOST_SCENES, Scene
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.dialogs.base import ask
from ui.panels.tabs import TABS
from ui.state.document import Document
from ui.teaching.presenter import TRANSITION_MS
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import run_command, show_refusal

HINT = Text("A scene keeps the cutoff, the costs and the view. Click one to go there; double-click or F2 renames it.")


class ScenesPage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document.store)
        self._document, self.list = document, QListWidget()
        self.list.setAccessibleName(tr("Scenes"))
        self.list.setSpacing(3)
        self.list.itemClicked.connect(self._visit)
        self.list.itemActivated.connect(self._visit)
        self.list.itemChanged.connect(self._renamed, Qt.ConnectionType.QueuedConnection)
        self._edits = [
            button("↑", lambda: self._shift(-1), "small", tr("Move the scene up")),
            button("↓", lambda: self._shift(1), "small", tr("Move the scene down")),
            button(tr("Update"), self._update, "small", tr("Replace the scene by this view")),
            button(tr("Delete"), self._delete, "small"),
        ]
        add = button(tr("Add this view"), self.add, "primary")
        onward = row(
            button(tr("Present"), lambda: run_command(self, "present")),
            button(tr("Save…"), lambda: run_command(self, "save")),
            1,
            gap=6,
        )
        self.setLayout(
            column(label(str(HINT), wrap=True), row(add, 1), (self.list, 1), row(*self._edits, 1, gap=4), onward)
        )
        self.setFocusProxy(add)
        self._document.changed.connect(self._list)
        self.list.currentRowChanged.connect(self._enable)
        self._list()

    def add(self) -> None:
        self.store.finish_glide()
        scenes, settings = self._document.scenes, self.store.settings
        if len(scenes) >= MOST_SCENES:
            show_refusal(
                self,
                InputError(
                    "too_many_scenes", Text("There can be at most {most} scenes. Delete one first.", most=MOST_SCENES)
                ),
            )
            return
        view = next(tab.views[settings.view][0] for tab in TABS if settings.view in tab.views)
        self._document.edit_scenes(
            (
                *scenes,
                Scene(
                    tr(
                        "{number}. {view} at {cutoff}",
                        number=len(scenes) + 1,
                        view=view,
                        cutoff=numbers.cutoff(settings.cutoff),
                    ),
                    settings,
                ),
            )
        )
        self.list.setCurrentRow(len(scenes))

    def _list(self) -> None:
        place, scenes = self.list.currentRow(), self._document.scenes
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
        scenes, place = self._document.scenes, self.list.currentRow()
        self._document.edit_scenes((*scenes[:place], *instead, *scenes[place + 1 :]))

    def _visit(self) -> None:
        self.store.glide(self._document.scenes[self.list.currentRow()].settings, TRANSITION_MS)

    def _delete(self) -> None:
        name = self._document.scenes[self.list.currentRow()].name
        ask(
            self.window(),
            tr("Delete a scene"),
            tr('Delete "{name}"? This cannot be undone.', name=name),
            {tr("Delete"): self._put},
        )

    def _update(self) -> None:
        self.store.finish_glide()
        self._put(replace(self._document.scenes[self.list.currentRow()], settings=self.store.settings))

    def _renamed(self) -> None:
        names = (self.list.item(index).text().strip() for index in range(self.list.count()))
        pairs = zip(self._document.scenes, names, strict=True)
        self._document.edit_scenes(tuple(replace(scene, name=name[:100] or scene.name) for scene, name in pairs))

    def _shift(self, by: int) -> None:
        scenes, place = list(self._document.scenes), self.list.currentRow()
        if 0 <= place + by < len(scenes):
            scenes.insert(place + by, scenes.pop(place))
            self._document.edit_scenes(tuple(scenes))
            self.list.setCurrentRow(place + by)
