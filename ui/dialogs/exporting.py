"""This dialog asks which of the source's other columns go into saved work."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.text.sentences import tr
from ui.dialogs.base import Dialog
from ui.widgets.controls import label


class KeepDialog(Dialog):
    """This dialog asks which other columns to save. They may be personal, so none is ticked at first."""

    def __init__(
        self, parent: QWidget, columns: tuple[str, ...], kept: tuple[str, ...], take: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__(parent, tr("Save work"))
        self._take, self.list = take, QListWidget()
        self.list.setAccessibleName(tr("Other columns to keep"))
        for name in columns:
            item = QListWidgetItem(name, self.list)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
        text = tr(
            "The file holds the scores, outcomes, settings and scenes. Tick any other column to keep, such as an id."
        )
        self.fill(label(text, "", wrap=True), (self.list, 1), self.closing_row(self.default_button(tr("Save…"))))
        self.size_within_parent(440, 340)

    def accept(self) -> None:
        super().accept()
        items = map(self.list.item, range(self.list.count()))
        self._take(tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked))
