"""The cases of a tile, in a table that fetches only the rows in view."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from engine.counting.outcomes import Cell
from engine.files.errors import SourceChanged
from engine.files.lists.listing import Listing, open_listing
from engine.text.errors import InputError
from engine.text.numbers import counted
from engine.text.sentences import tr
from ui.dialogs.base import Dialog
from ui.state.store import Store
from ui.state.worker import Worker
from ui.widgets.activity import Activity
from ui.widgets.cells import ROOT, Index
from ui.widgets.controls import button, label
from ui.widgets.panel import row
from ui.wording.outcomes import cell_name

PAGE = 64
MOST_ROWS = 50_000_000
"""A view's height in pixels must fit in 31 bits."""


class ListingModel(QAbstractTableModel):
    def __init__(self, listing: Listing, parent: QTableView) -> None:
        super().__init__(parent)
        self._listing = listing
        self._pages: dict[int, list[tuple[str, ...]]] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return min(self._listing.rows, MOST_ROWS)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._listing.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._listing.columns[section] if is_title else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        page, place = divmod(index.row(), PAGE)
        if page not in self._pages:
            self._pages = dict(list(self._pages.items())[-3:]) | {page: self._listing.page(page * PAGE, PAGE)}
        return self._pages[page][place][index.column()]


class CasesDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, cell: Cell, save: Callable[[], object]) -> None:
        results, name = store.results, cell_name(store.results, cell)
        super().__init__(parent, name)
        self._results, self._cell = results, cell
        self._listing: Listing | None = None
        self.worker, self.table, self.problem = Worker(self), QTableView(), label(role="bad", wrap=True)
        self.table.setAccessibleName(name)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setDefaultSectionSize(store.theme.px(23))
        self.table.horizontalHeader().setResizeContentsPrecision(0)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.problem.hide()

        def export() -> None:
            self.accept()
            save()

        cases = counted(results.decision.outcomes.count(cell), results.words.case, results.words.cases)
        title = label(tr("{outcome}: {cases}, the most likely first", outcome=name, cases=cases), "title")
        closing = row(
            button(tr("Export this list…"), export), Activity(self.worker), 1, self.default_button(tr("Close"))
        )
        self.fill(title, self.problem, (self.table, 1), closing)
        self.size_within_parent(860, 600)
        self._open(with_source=True)

    def done(self, code: int) -> None:
        self.worker.stop()
        self.table.setModel(None)
        if self._listing:
            self._listing.close()
        super().done(code)

    def _open(self, with_source: bool) -> None:
        results, cell = self._results, self._cell
        self.worker.start(lambda progress: open_listing(results, cell, progress, with_source), self._show, self._refuse)

    def _show(self, listing: Listing) -> None:
        self._listing = listing
        self.table.setModel(ListingModel(listing, self.table))
        self.table.resizeColumnsToContents()
        for place in range(len(listing.columns)):
            self.table.setColumnWidth(place, min(self.table.columnWidth(place) + 36, 320))

    def _refuse(self, error: InputError) -> None:
        self.problem.setText(error.text.written("window"))
        self.problem.show()
        if isinstance(error, SourceChanged):
            self._open(with_source=False)
