"""The four outcome tiles, as a matrix that lies like the dots, and as a compact strip."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from engine.analysis.results import Results
from engine.counting.outcomes import Cell
from engine.text.sentences import paragraph, tr
from ui.plots.cases import lit_cells
from ui.state.store import Store
from ui.theme import BODY, BOLD, SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted, Panel, explain, row
from ui.widgets.requests import run_command
from ui.wording.dots import class_headings, flag_headings, in_two_lines
from ui.wording.glossary import meaning_of
from ui.wording.outcomes import TEXTBOOK, cell_name
from ui.wording.quantities import cost_of_cell, how_many, longest_count

QUADRANTS: tuple[Cell, ...] = ("fn", "tp", "tn", "fp")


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
    def __init__(self, store: Store, cell: Cell, compact: bool = False) -> None:
        super().__init__(store, cell, TEXTBOOK[cell])
        self.cell, self._compact = cell, compact
        self._key: object = None
        self._figures: QRect | None = None  # where the count and the cost are drawn
        self._meaning = self._number = self._cost = ""
        self._shown: object = None
        self.setObjectName(f"tile_{cell}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        explain(self, paragraph(meaning_of(TEXTBOOK[cell]), tr("Click to list them.")))
        set_role(self, Role.Button)
        if compact:
            self.ground = "ground"
        else:
            self.wish(160, 100, least=(110, 70))

    def present(self, results: Results) -> None:
        cell, words = self.cell, results.words
        is_priced = bool(results.plan.costs.each[cell]) and "cost" not in results.display.hidden
        if (key := (words, self.store.lit, is_priced, results.ledger.sizes)) != self._key:
            self._key, self._shown = key, None
            self._introduce(results)
            self.update()
        outcomes = results.decision.outcomes
        self._number = number = how_many(outcomes, cell)
        self._cost = cost = cost_of_cell(results, outcomes, cell) if is_priced and not self._compact else ""
        if (number, cost) != self._shown:
            self._shown = number, cost
            set_value(self, number)
            self.setAccessibleDescription(f"{number} {self._meaning}")
            self.update() if self._figures is None else self.update(self._figures)

    def _introduce(self, results: Results) -> None:
        name = cell_name(results, self.cell)
        self._meaning = tr("{outcome}, {term}", outcome=name, term=TEXTBOOK[self.cell])
        self.setAccessibleName(name)
        if self._compact:
            most = results.outcomes.positives if self.cell in ("tp", "fn") else results.outcomes.negatives
            named = min(text_width(name, SMALL), 110) + 5
            width = min(27 + text_width(longest_count(results, most), BODY + 1, BOLD, True), 100) + named
            self.wish(width, 28, least=(56, 28))
            self.updateGeometry()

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
        return self._key

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        is_dimmed = self.cell not in lit_cells(self.store.lit)
        is_lit, self._ink = self.store.lit is not None and not is_dimmed, "muted" if is_dimmed else "ink"
        fill = canvas.theme.tint(self.cell, 0.03 if is_dimmed else 0.14)
        edge = canvas.pen(self.cell, 2) if is_lit else canvas.pen(canvas.theme.tint(self.cell, 0.25))
        canvas.box(QRectF(1, 1, canvas.width - 2, canvas.height - 2), fill, 7, edge)
        if self._compact:
            canvas.dot(11, canvas.height / 2, 4, self.cell)
            return
        name_y, number_y, term_y, cost_y = self._rows(canvas.height, self._shared_width(canvas))
        canvas.dot(15, name_y, 4.5, self.cell)
        canvas.text(25, name_y, cell_name(results, self.cell), self._ink, BODY + 1, STRONG, room=canvas.width - 29)
        if term_y is not None:
            canvas.text(10, term_y, TEXTBOOK[self.cell], "muted", SMALL, room=canvas.width - 14)
        # One size for all four, whatever the cutoff: that of the longest count there could be.
        room, longest = canvas.width - 20, longest_count(results)
        size = min(int(canvas.height * 0.32), 44, int(100 * room / text_width(longest, 100, BOLD, True)))
        self._number_at = number_y, size
        self._cost_at = 10 + (text_width(TEXTBOOK[self.cell], SMALL) + 8 if cost_y == term_y else 0), cost_y
        top = number_y - size * 0.5
        figures = QRectF(8, top, canvas.width - 10, cost_y + 9 - top if self._cost else size * 1.15)
        self._figures = canvas.theme.to_pixels.mapRect(figures).toAlignedRect()

    def draw(self, canvas: Canvas, results: Results) -> None:
        number, middle = self._number, canvas.height / 2
        if self._compact:
            name, room = cell_name(results, self.cell), canvas.width - 23
            strip = self.parentWidget()
            if strip and strip.width() < strip.sizeHint().width():  # squeezed: in all four, the name goes under
                canvas.text(19, middle - 5, number, self._ink, SMALL, BOLD, room=room, digits=True)
                canvas.text(19, middle + 6, name, "muted", SMALL - 2, room=room)
            else:
                used = canvas.text(19, middle, number, self._ink, BODY + 1, BOLD, room=room, digits=True)
                canvas.text(23 + used, middle, name, "muted", SMALL, room=room - used - 4)
            return
        (number_y, size), (x, cost_y) = self._number_at, self._cost_at
        canvas.text(10, number_y, number, self._ink, size, BOLD, digits=True)
        canvas.text(x, cost_y, self._cost, self._ink, SMALL, STRONG, room=canvas.width - x - 5, digits=True)

    def _shared_width(self, canvas: Canvas) -> float:
        """Neighbours may differ by a pixel, and must still be laid out alike."""
        card = self.parentWidget()
        return min(tile.units[0] for tile in card.findChildren(Tile)) if card else canvas.width

    @staticmethod
    def _rows(height: float, width: float) -> tuple[float, float, float | None, float]:
        """The y of the name, the count, the textbook term and the cost.

        In a narrow tile the cost has its own line, and the term gives way where that would leave the count no room.
        """
        margin = min(height * 0.17, 26)
        last = height - margin + 3
        term = last if width >= 168 else last - 15 if height >= 72 and width >= 76 else None
        return margin, (margin + (term or last)) / 2 + 1, term, last


class Heading(Painted):
    """Names a column of the matrix, or a row."""

    minds_moves = False

    def __init__(self, store: Store, index: int, is_row: bool) -> None:
        super().__init__(store)
        self._index, self._is_row = index, is_row
        set_role(self, Role.RowHeader if is_row else Role.ColumnHeader)
        self.wish(*((60, 40) if is_row else (60, 18)))

    def present(self, results: Results) -> None:
        texts = class_headings(results.words) if self._is_row else flag_headings(results)
        if texts[self._index] != self.accessibleName():
            self.setAccessibleName(texts[self._index])
            self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        middle, text = canvas.height / 2, self.accessibleName()
        if not self._is_row:
            canvas.text(canvas.width / 2, middle, text, "muted", SMALL, STRONG, "centre", canvas.width)
            return
        lines = in_two_lines(text, text_width(text, SMALL - 1, STRONG) > canvas.width)
        for index, line in enumerate(lines):
            canvas.text(0, middle + 16 * index - 8 * (len(lines) - 1), line, "muted", SMALL, STRONG, room=canvas.width)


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


def strip(store: Store) -> Panel:
    panel = Panel(store)
    panel.setLayout(row(*(Tile(store, cell, compact=True) for cell in QUADRANTS), gap=4))
    panel.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return panel
