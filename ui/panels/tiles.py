"""The four outcome tiles, as a matrix that lies like the dots."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from engine.analysis.results import Results
from engine.counting.outcomes import Cell
from engine.text.sentences import paragraph, tr
from ui.plots.counts import QUADRANTS, TileDrawing, draw_heading
from ui.state.store import Store
from ui.theme import SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted, Panel, explain
from ui.widgets.requests import run_command
from ui.wording.dots import class_headings, flag_headings
from ui.wording.glossary import meaning_of
from ui.wording.outcomes import TEXTBOOK, cell_name


class Pointable(Painted):
    """Pointing at it, or tabbing to it, lights up what it is made of."""

    def __init__(self, store: Store, spot: str, term: str) -> None:
        super().__init__(store)
        self.spot = spot
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        explain(self, meaning_of(term))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.store.point(self.spot)

    def leaveEvent(self, event: QEvent) -> None:
        self.store.point(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.shows_focus:
            self.store.point(self.spot)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.store.point(None)


class Tile(Pointable):
    """Its cost shows when it or the costs are pointed at, and in a lesson or on paper."""

    def __init__(self, store: Store, cell: Cell) -> None:
        super().__init__(store, cell, TEXTBOOK[cell])
        self.cell, self._meaning = cell, ""
        self._laid_out: tuple[object, TileDrawing] | None = None
        self._texts = ("", "")
        self.setObjectName(f"tile_{cell}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        explain(self, paragraph(meaning_of(TEXTBOOK[cell]), tr("Click to list them.")))
        set_role(self, Role.Button)
        self.wish(120, 100, least=(84, 62))

    def drawing(self, results: Results) -> TileDrawing:
        lit, hidden, theme = self.store.lit, results.display.hidden, self.store.theme
        is_priced = "cost" not in hidden and bool(hidden or lit in (self.cell, "cost") or theme.is_for_export)
        key = results.words, lit, is_priced and results.plan, results.ledger.sizes, self.size(), theme
        if self._laid_out is None or self._laid_out[0] != key:
            box = QRectF(0, 0, *self.units).adjusted(1, 1, -1, -1)
            self._laid_out = key, TileDrawing(box, results, self.cell, lit, is_priced)
            name = cell_name(results, self.cell)
            self._meaning = tr("{outcome}, {term}", outcome=name, term=TEXTBOOK[self.cell])
            self.setAccessibleName(name)
        return self._laid_out[1]

    def present(self, results: Results) -> None:
        drawing, before = self.drawing(results), self._texts
        self._texts = drawing.texts(results)
        set_value(self, self._texts[0])
        self.setAccessibleDescription(f"{self._texts[0]} {self._meaning}")
        if self._still is None or self._still[0][0] is not drawing:
            self.update()
        elif self._texts != before:
            self.update(self.store.theme.to_pixels.mapRect(drawing.figures).toAlignedRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            run_command(self, f"browse.{self.cell}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            run_command(self, f"browse.{self.cell}")
        else:
            event.ignore()

    def still_key(self, results: Results) -> object:
        return self.drawing(results)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        self.drawing(results).draw_still(canvas)
        self._texts = self.drawing(results).texts(results)

    def draw(self, canvas: Canvas, results: Results) -> None:
        assert self._laid_out
        self._laid_out[1].draw(canvas, *self._texts)


class Heading(Painted):
    """Names a column of the matrix, or a row."""

    minds_moves = False

    def __init__(self, store: Store, index: int, is_row: bool) -> None:
        super().__init__(store)
        self._index, self._is_row = index, is_row
        set_role(self, Role.RowHeader if is_row else Role.ColumnHeader)

    def present(self, results: Results) -> None:
        texts = class_headings(results.words) if self._is_row else flag_headings(results)
        if texts[self._index] != self.accessibleName():
            self.setAccessibleName(texts[self._index])
            longest = max(text_width(word, SMALL, STRONG) for word in texts[self._index].split() or [""])
            width = min(max(longest * 0.85, 54), 72)  # the canvas squeezes a word a little
            self.wish(*((width, 40) if self._is_row else (60, 32 if results.tiers else 18)))
            self.updateGeometry()
            self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        draw_heading(canvas, QRectF(0, 0, canvas.width, canvas.height), self.accessibleName(), self._is_row)


def matrix(store: Store) -> Panel:
    card, grid = Panel(store, "card"), QGridLayout()
    grid.setContentsMargins(10, 7, 10, 10)
    grid.setSpacing(4)
    for index in (1, 2):
        grid.addWidget(Heading(store, index - 1, is_row=False), 0, index)
        grid.addWidget(Heading(store, index - 1, is_row=True), index, 0)
        grid.setColumnStretch(index, 1)
        grid.setRowStretch(index, 1)
    for index, cell in enumerate(QUADRANTS):
        grid.addWidget(Tile(store, cell), 1 + index // 2, 1 + index % 2)
    card.setLayout(grid)
    return card
