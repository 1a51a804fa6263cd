"""A live table. Only the cells that change are touched, so it keeps up with a drag."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from engine.results import Results
from ui.theme import BODY, REGULAR, SMALL, STRONG, font
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel
from ui.wording.glossary import meaning_of
from ui.wording.markup import Row, Table

WIDEST_TEXT = 270
ROW_HEIGHTS = (16, 30)


class LiveTable(QTableWidget):
    """`pick` gets the key of a row that was clicked or entered; the `picked` row is tinted."""

    def __init__(
        self,
        owner: Panel,
        name: str,
        gather: Callable[[Results], Table],
        pick: Callable[[str], None] | None = None,
        picked: Callable[[Results], str | None] = lambda _: None,
    ) -> None:
        super().__init__()
        self.store = owner.store
        self.shown = Table(())
        self._gather, self._pick, self._picked = gather, pick, picked
        self._sorted_by: tuple[int, bool] | None = None
        self._looks: list[object] = []
        self._fitted_for: object = None
        self._lengths: list[int] = []
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.sectionClicked.connect(self._sort)
        if pick:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            self.cellClicked.connect(lambda index, _column: pick(self.shown.rows[index].key))
        owner.bind(self.present)

    def present(self, results: Results) -> None:
        table, before, theme = self._gather(results), self.shown, self.store.theme
        if self._sorted_by:
            index, falling = self._sorted_by
            table.rows.sort(key=lambda entry: entry.order[index], reverse=falling)
        self.shown = table
        if (len(table.columns), len(table.rows)) != (len(before.columns), len(before.rows)):
            self._rebuild()
            before = Table(())
        picked = self._picked(results)
        is_afresh = not before.rows
        self.model().blockSignals(is_afresh)  # all of it is painted anyway, and a signal a cell is slow
        for index, entry in enumerate(table.rows):
            for place, text in enumerate(entry.cells):
                if is_afresh or text != before.rows[index].cells[place]:
                    self._cell(index, place).setText(text)
            look = (entry.style, entry.key == picked, theme)
            if look != self._looks[index]:
                self._looks[index] = look
                self._style(index, entry, entry.key == picked)
        self.model().blockSignals(False)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            if self._pick:
                self._pick(self.shown.rows[self.currentRow()].key)
        elif event.key() == Qt.Key.Key_S and self.currentColumn() >= 0:
            self._sort(self.currentColumn())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _cell(self, index: int, place: int) -> QTableWidgetItem:
        item = self.item(index, place)
        assert item
        return item

    def _item(self, place: int, text: str = "") -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        side = Qt.AlignmentFlag.AlignLeft if place < self.shown.text_columns else Qt.AlignmentFlag.AlignRight
        item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _rebuild(self) -> None:
        self.setColumnCount(len(self.shown.columns))
        self.setRowCount(len(self.shown.rows))
        self._looks, self._fitted_for = [None] * self.rowCount(), None
        for index in range(self.rowCount()):
            for place in range(self.columnCount()):
                self.setItem(index, place, self._item(place))

    def _font(self, place: int, is_strong: bool) -> QFont:
        return font(self.store.theme.px(BODY), STRONG if is_strong else REGULAR, place >= self.shown.text_columns)

    def _style(self, index: int, entry: Row, is_picked: bool) -> None:
        theme = self.store.theme
        for place in range(self.columnCount()):
            is_note = 0 < place < self.shown.text_columns and entry.style != "bad"
            colour = "muted" if is_note else entry.style if entry.style in ("good", "bad", "muted") else "ink"
            item = self._cell(index, place)
            item.setFont(self._font(place, entry.style in ("strong", "good", "bad") and not is_note))
            item.setForeground(theme.colour(colour))
            item.setBackground(theme.tint("tp") if is_picked else theme.colour("card"))

    def _fit(self) -> None:
        """Share out the width. The columns hold still in a drag unless a number outgrows its own."""
        table, theme = self.shown, self.store.theme
        cells = list(zip(*(entry.cells for entry in table.rows), strict=True))
        lengths = [max(map(len, texts)) for texts in cells]
        key = (table.columns, self._sorted_by, self.size(), self.viewport().width(), theme, cells[:1])
        if not cells or (self._fitted_for == key and all(map(int.__le__, lengths, self._lengths))):
            return
        self._fitted_for, self._lengths = key, lengths
        small, pad = QFontMetrics(font(theme.px(SMALL))), theme.px(12)
        needed = [
            theme.px(
                min(max(text_width(text, BODY, STRONG, place >= table.text_columns) for text in texts), WIDEST_TEXT)
                * 1.04
            )
            + pad
            for place, texts in enumerate(cells)
        ]
        for wrapped in (False, True):
            titles = [self._title(place, wrapped) for place in range(len(cells))]
            widths = [
                max(least, small.size(0, title).width() + pad) for least, title in zip(needed, titles, strict=True)
            ]
            if sum(widths) <= self.viewport().width():
                break
        spare = max(self.viewport().width() - sum(widths), 0) // len(widths)
        for place, (title, width) in enumerate(zip(titles, widths, strict=True)):
            item = self._item(place, title)
            item.setToolTip(meaning_of(table.columns[place]))
            self.setHorizontalHeaderItem(place, item)
            self.setColumnWidth(place, width + spare)
        room = (self.height() - self.horizontalHeader().sizeHint().height() - 4) // len(table.rows)
        lowest, highest = map(theme.px, ROW_HEIGHTS)
        self.verticalHeader().setDefaultSectionSize(min(room, highest) if room >= lowest else theme.px(24))

    def _title(self, place: int, wrapped: bool) -> str:
        title = self.shown.columns[place]
        title = "\n".join(title.rsplit(" ", 1)) if wrapped else title
        if self._sorted_by and self._sorted_by[0] == place:
            title += " ↓" if self._sorted_by[1] else " ↑"
        return title

    def _sort(self, place: int) -> None:
        if self.shown.rows and self.shown.rows[0].order:
            self._sorted_by = (place, self._sorted_by == (place, False))
            self.present(self.store.results)
