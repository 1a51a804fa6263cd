"""The model behind a live table."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from ui.wording.glossary import meaning_of
from ui.wording.tables import Table

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Cells(QAbstractTableModel):
    """A table as the header, the keys and screen readers see it."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table = Table(())
        self.titles: list[str] = []

    def show(self, table: Table) -> None:
        before = self.table
        if (len(table.columns), len(table.rows)) != (len(before.columns), len(before.rows)):
            self.beginResetModel()
            self.table, self.titles = table, list(table.columns)
            self.endResetModel()
            return
        self.table = table
        changed = [
            (index, place)
            for index, (entry, earlier) in enumerate(zip(table.rows, before.rows, strict=True))
            for place, text in enumerate(entry.cells)
            if text != earlier.cells[place] or entry.style != earlier.style
        ]
        if changed:
            rows, places = zip(*changed, strict=True)
            self.dataChanged.emit(self.index(rows[0], min(places)), self.index(rows[-1], max(places)))

    def entitle(self, titles: list[str]) -> None:
        self.titles = titles
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(titles) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.table.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return self.table.rows[index.row()].cells[index.column()] if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.titles):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignLeft if section < self.table.text_columns else Qt.AlignmentFlag.AlignRight
            return side | Qt.AlignmentFlag.AlignVCenter
        if role == Qt.ItemDataRole.ToolTipRole:
            return meaning_of(self.table.columns[section])
        return self.titles[section] if role == Qt.ItemDataRole.DisplayRole else None
