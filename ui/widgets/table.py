"""A live table. It paints its own cells, so that a drag can change all of them at once."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from engine.analysis.results import Results
from ui.theme import BODY, REGULAR, SMALL, STRONG, font
from ui.widgets.canvas import Canvas
from ui.widgets.cells import Cells
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel
from ui.wording.tables import Row, Table

WIDEST_TEXT = 270
ROW_HEIGHTS = (16, 30)
MARGIN, PADDING = 3, 12


def on_two_lines(title: str) -> list[str]:
    return title.rsplit(" ", 1)


class LiveTable(QTableView):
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
        self._cells = Cells(self)
        self._gather, self._pick, self._picked = gather, pick, picked
        self._sorted_by: tuple[int, bool] | None = None
        self._picked_key: str | None = None
        self._fitted_for: object = None
        self._lengths: list[int] = []
        self.setModel(self._cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
            self.clicked.connect(lambda index: pick(self.shown.rows[index.row()].key))
        owner.bind(self.present)

    @property
    def shown(self) -> Table:
        return self._cells.table

    def present(self, results: Results) -> None:
        table, picked = self._gather(results), self._picked(results)
        if self._sorted_by:
            index, falling = self._sorted_by
            table.rows.sort(key=lambda entry: entry.order[index], reverse=falling)
        self._cells.show(table)
        if picked != self._picked_key:
            for index, entry in enumerate(table.rows):
                if entry.key in (picked, self._picked_key):
                    top, height = self.rowViewportPosition(index), self.rowHeight(index)
                    self.viewport().update(0, top, self.viewport().width(), height)
            self._picked_key = picked
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, dirty, current = self.store.theme, event.rect(), self.currentIndex()
        edges = (
            (self.columnViewportPosition(place), self.columnWidth(place)) for place in range(len(self.shown.columns))
        )
        spans = {
            place: (left / theme.scale, (left + width) / theme.scale)
            for place, (left, width) in enumerate(edges)
            if left <= dirty.right() and left + width > dirty.left()
        }
        with QPainter(self.viewport()) as painter:
            canvas = Canvas(painter, theme, self.viewport().width() / theme.scale, self.height() / theme.scale)
            for index, entry in enumerate(self.shown.rows):
                top, height = self.rowViewportPosition(index), self.rowHeight(index)
                if top <= dirty.bottom() and top + height > dirty.top():
                    band = QRectF(0, top / theme.scale, canvas.width, height / theme.scale)
                    self.draw_row(canvas, entry, band, spans)
            if self.hasFocus() and current.isValid():
                cell = canvas.painter.transform().inverted()[0].mapRect(QRectF(self.visualRect(current)))
                canvas.box(cell.adjusted(1, 1, -1, -1), None, 3, canvas.pen("ink"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and current.isValid():
            if self._pick:
                self._pick(self.shown.rows[current.row()].key)
        elif event.key() == Qt.Key.Key_S and current.isValid():
            self._sort(current.column())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def updateGeometries(self) -> None:
        """It resizes the viewport, which may rewrap the titles, and Qt ignores a call from within this one."""
        super().updateGeometries()
        if self._is_head_misplaced:
            super().updateGeometries()

    @property
    def _is_head_misplaced(self) -> bool:
        return self.horizontalHeader().height() != self.horizontalHeader().sizeHint().height()

    def draw_row(self, canvas: Canvas, entry: Row, band: QRectF, spans: dict[int, tuple[float, float]]) -> None:
        if entry.key == self._picked_key:
            canvas.box(band, canvas.theme.chosen)
        y, text_columns = band.center().y(), self.shown.text_columns
        ink = entry.style if entry.style in ("good", "bad", "muted") else "ink"
        weight = STRONG if entry.style in ("strong", "good", "bad") else REGULAR
        for place, (left, right) in spans.items():
            text, room = entry.cells[place], right - left - 2 * MARGIN
            if place >= text_columns:
                canvas.text(right - MARGIN, y, text, ink, BODY, weight, "right", room, digits=True)
            elif place and entry.style != "bad":  # a note beside the name
                canvas.text(left + MARGIN, y, text, "muted", room=room)
            else:
                canvas.text(left + MARGIN, y, text, ink, BODY, weight, room=room)

    def least_widths(self) -> list[float]:
        """Of the columns, in units, with their titles on two lines."""
        if not self.shown.rows:
            return []
        titles = (max(text_width(line, SMALL, STRONG) for line in on_two_lines(each)) for each in self.shown.columns)
        return [max(widths) + PADDING for widths in zip(titles, self._text_widths(), strict=True)]

    def _text_widths(self) -> list[float]:
        table = self.shown
        return [
            1.04 * min(max(text_width(text, BODY, STRONG, place >= table.text_columns) for text in texts), WIDEST_TEXT)
            for place, texts in enumerate(zip(*(entry.cells for entry in table.rows), strict=True))
        ]

    def _fit(self) -> None:
        """Share out the width. The columns hold still in a drag unless a number outgrows its own."""
        table, theme = self.shown, self.store.theme
        cells = list(zip(*(entry.cells for entry in table.rows), strict=True))
        lengths = [max(map(len, texts)) for texts in cells]
        key = (table.columns, self._sorted_by, self.size(), self.viewport().width(), theme, cells[:1])
        if self._fitted_for == key and all(map(int.__le__, lengths, self._lengths)):
            return
        self._fitted_for, self._lengths = key, lengths
        if not cells:
            return
        small, pad = QFontMetrics(font(theme.px(SMALL))), theme.px(PADDING)
        needed = [theme.px(width) + pad for width in self._text_widths()]
        # As if with a scroll bar, which the height of the titles may bring or take away.
        across = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        for wrapped in (False, True):
            titles = [self._title(place, wrapped) for place in range(len(cells))]
            widths = [
                max(least, small.size(0, title).width() + pad) for least, title in zip(needed, titles, strict=True)
            ]
            if sum(widths) <= across:
                break
        spare = max(self.viewport().width() - sum(widths), 0) // len(widths)
        self._cells.entitle(titles)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width + spare)
        room = (self.height() - self.horizontalHeader().sizeHint().height() - 4) // len(table.rows)
        lowest, highest = map(theme.px, ROW_HEIGHTS)
        self.verticalHeader().setDefaultSectionSize(min(room, highest) if room >= lowest else theme.px(24))
        if self._is_head_misplaced:
            self.updateGeometries()

    def _title(self, place: int, wrapped: bool) -> str:
        title = self.shown.columns[place]
        title = "\n".join(on_two_lines(title)) if wrapped else title
        if self._sorted_by and self._sorted_by[0] == place:
            title += " ↓" if self._sorted_by[1] else " ↑"
        return title

    def _sort(self, place: int) -> None:
        if self.shown.rows and self.shown.rows[0].order:
            self._sorted_by = (place, self._sorted_by == (place, False))
            self.present(self.store.results)
