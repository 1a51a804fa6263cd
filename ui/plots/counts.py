"""The one drawing of an outcome's tile and of a rate's bar, for the window, frames and the memo.

Each is laid out once in a box. `draw_still` gives what no cutoff changes, and `draw` the figures over that.
"""

from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.counting.outcomes import MADE_OF, Cell
from engine.text.catalogue import speech
from engine.text.sentences import tr
from ui.plots.cases import lit_cells
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import in_two_lines
from ui.wording.outcomes import TEXTBOOK, cell_name
from ui.wording.quantities import cost_of_cell, how_many, longest_count
from ui.wording.rates import MetricText, longest_arithmetic, metric_name, metric_questions

QUADRANTS: tuple[Cell, ...] = ("fn", "tp", "tn", "fp")
"""The outcomes row by row, as they lie among the dots."""
INSET, BAR, PIN = 10, 8, 6.5
THREE_ROWS, ROOMY = 48, 62
"""Under the first height a rate does without its last row, and under the second its value is smaller."""


class TileDrawing:
    """A name, a count and the textbook's term. A cost stands beside the term, or in its place where room is short."""

    def __init__(self, box: QRectF, results: Results, cell: Cell, spot: str | None, is_priced: bool) -> None:
        self.box, self.cell, self.term = box, cell, TEXTBOOK[cell]
        self._is_dim = cell not in lit_cells(spot)
        self._is_lit, self._ink = spot is not None and not self._is_dim, "muted" if self._is_dim else "ink"
        room, margin, name = box.width() - 2 * INSET, min(box.height() * 0.17, 24), cell_name(results, cell)
        longest = max(text_width(cell_name(results, each), BODY + 1, STRONG) for each in QUADRANTS)
        self._name_size = BODY + 1 if longest <= room - 10 else BODY
        may_wrap = longest > room  # for all four alike, so that their counts line up
        is_wide = text_width(name, self._name_size, STRONG) > room - 10
        self._names = in_two_lines(name, True) if may_wrap and is_wide else [name]
        self._name_y, self._foot_y = box.top() + margin, box.bottom() - margin + 3
        top = self._name_y + (15 if may_wrap else 0)
        if may_wrap and box.height() < 86 and not is_priced:  # the name matters more than the textbook's term
            self.term, self._foot_y = "", box.bottom() + 8
        widest = int(100 * room / text_width(longest_count(results), 100, BOLD, True))
        self.size = min(int((self._foot_y - top) * 0.5), 56, widest)
        self._number_y = (top + self._foot_y) / 2 + 1
        self._is_priced = is_priced and bool(results.plan.costs.each[cell])
        if self._is_priced:
            policies = results.plan.policies
            dearest = cost_of_cell(
                results, (policies.flag_all if cell in ("tp", "fp") else policies.flag_none).outcomes, cell
            )
            if text_width(self.term, SMALL) + text_width(dearest, SMALL, BOLD, True) + 8 > room:
                self.term = ""

    @property
    def figures(self) -> QRectF:
        """Where `draw` writes."""
        top = self._number_y - self.size * 0.55
        height = self._foot_y + 9 - top if self._is_priced else self.size * 1.2
        return QRectF(self.box.left() + INSET - 2, top, self.box.width() - INSET, height)

    def count_box(self, results: Results) -> QRectF:
        width = text_width(how_many(results.decision.outcomes, self.cell), self.size, BOLD, True)
        return QRectF(self.box.left() + INSET, self._number_y, width, 0)

    def texts(self, results: Results) -> tuple[str, str]:
        """The count, and the cost if that is shown."""
        outcomes = results.decision.outcomes
        return how_many(outcomes, self.cell), cost_of_cell(results, outcomes, self.cell) if self._is_priced else ""

    def draw_still(self, canvas: Canvas) -> None:
        theme, box, cell, left = canvas.theme, self.box, self.cell, self.box.left() + INSET
        canvas.box(
            box, theme.tint(cell, 0.04 if self._is_dim else 0.15), 8, canvas.pen(cell, 2) if self._is_lit else None
        )
        canvas.dot(left + 3, self._name_y, 4, theme.tint(cell, 0.4) if self._is_dim else cell)
        for place, line in enumerate(self._names):
            y, room = self._name_y + 15 * place, box.right() - left - 15
            canvas.text(left + 12, y, line, self._ink, self._name_size, STRONG, room=room)
        canvas.text(left, self._foot_y, self.term, "muted", SMALL, room=box.right() - left - 4)

    def draw(self, canvas: Canvas, number: str, cost: str) -> None:
        left, right = self.box.left() + INSET, self.box.right() - INSET
        canvas.text(left, self._number_y, number, self._ink, self.size, BOLD, digits=True)
        x = right if self.term else left
        canvas.text(x, self._foot_y, cost, self._ink, SMALL, BOLD, "right" if self.term else "left", right - left, True)


def draw_heading(canvas: Canvas, box: QRectF, text: str, is_row: bool) -> None:
    """Name a row or a column of the tiles."""
    x = box.left() if is_row else box.center().x()
    is_too_wide = text_width(text, SMALL, STRONG) > box.width()
    lines = in_two_lines(text, is_too_wide) if is_row or (is_too_wide and box.height() >= 30) else [text]
    if is_row and box.height() >= 64:
        wide = {line for line in lines if text_width(line, SMALL, STRONG) > box.width()}
        lines = [part for line in lines for part in (in_two_lines(line, True) if line in wide else [line])]
    for place, line in enumerate(lines):
        y = box.center().y() + 16 * place - 8 * (len(lines) - 1)
        canvas.text(x, y, line, "muted", SMALL, STRONG, "left" if is_row else "centre", box.width())


def fitting(texts: tuple[str, ...], room: float, digits: bool = False) -> str:
    """The first of these small texts that has room, if any has."""
    return next((text for text in texts if text_width(text, SMALL, REGULAR, digits) <= room), "")


def draw_bar(canvas: Canvas, bar: QRectF, name: str, share: float | None) -> None:
    """With no `share`, draw the whole of a rate, in the colour of the mistake that it counts. With one, fill it."""
    filled, rest = ("ink", "tn") if name in ("f1", "accuracy") else MADE_OF[name]
    if share is None:
        canvas.box(bar, canvas.theme.tint(rest, 0.2), bar.height() / 2)
    elif share:
        canvas.box(QRectF(bar.left(), bar.top(), max(bar.width() * share, 2), bar.height()), filled, bar.height() / 2)


class RateDrawing:
    """A name and a value, a bar, and the question beside its arithmetic. No word moves or resizes in a drag.

    F1 keeps its formula, its plain average and the two rates that it lies between until `shows_working`.
    """

    def __init__(self, box: QRectF, results: Results, name: str, shows_working: bool) -> None:
        self.box, self._name, self._title = box, name, metric_name(name)
        self._shows_working = shows_working or name != "f1"
        height, middle = box.height(), box.center().y()
        spread = min(height * 0.3, 21)
        self._ys = (
            (middle - 7, middle + 9, None)
            if height < THREE_ROWS
            else (middle - spread, middle + 1, middle + spread - 1)
        )
        self._size = 21 if height >= ROOMY else 17
        self._bar = QRectF(box.left(), self._ys[1] - BAR / 2, box.width(), BAR)
        self._aside_x = box.left() + text_width(self._title, LARGE, STRONG) + 9
        longest = longest_arithmetic(results.outcomes, name) if self._shows_working else ""
        room = box.width() - text_width(longest, SMALL, digits=True) - 6
        self.question = fitting(metric_questions(results.words, name), room)
        self._room = box.width() - text_width(self.question, SMALL) - 4
        self._letters = tr("P"), tr("S") if speech().is_clinical else tr("R")

    def draw_still(self, canvas: Canvas, is_lit: bool) -> None:
        top, _, bottom = self._ys
        if is_lit:
            canvas.box(self.box.adjusted(-8, 0, 8, 0), canvas.theme.chosen, 7)
        canvas.text(self.box.left(), top, self._title, "ink", LARGE, STRONG)
        draw_bar(canvas, self._bar, self._name, None)
        if bottom is not None:
            canvas.text(self.box.left(), bottom, self.question, "muted", SMALL)

    def draw(self, canvas: Canvas, results: Results, text: MetricText) -> None:
        (top, middle, bottom), right, outcomes = self._ys, self.box.right(), results.decision.outcomes
        canvas.text(right, top, text.value, "ink", self._size, BOLD, "right", right - self._aside_x, digits=True)
        draw_bar(canvas, self._bar, self._name, outcomes.metric(self._name) or 0)
        if not self._shows_working:
            return
        if text.asides:
            room = right - self._aside_x - text_width(max(text.value, "00.0%", key=len), self._size, BOLD, True) - 4
            canvas.text(self._aside_x, top + 1, fitting(text.asides, room, True), "muted", SMALL, digits=True)
        if bottom is not None:
            canvas.text(right, bottom, text.arithmetic, "muted", SMALL, align="right", room=self._room, digits=True)
        if self._name == "f1" and outcomes.precision is not None and outcomes.recall is not None:
            for x, letter in zip(self._pins(outcomes.precision, outcomes.recall), self._letters, strict=True):
                canvas.badge(x, middle, 2 * PIN + 2, 2 * PIN + 2, _draw_pin, letter)

    def _pins(self, precision: float, recall: float) -> tuple[float, float]:
        """Pins that would overlap stand side by side."""
        width = self._bar.width()
        middle, apart = (precision + recall) / 2 * width, (precision - recall) / 2 * width
        apart = max(abs(apart), PIN) * (1 if apart >= 0 else -1)
        middle = self.box.left() + min(max(middle, abs(apart)), width - abs(apart))
        return middle + apart, middle - apart


def _draw_pin(canvas: Canvas, x: float, y: float, letter: str) -> None:
    canvas.dot(x, y, PIN, "card", canvas.pen("ink", 1.3))
    canvas.text(x, y, letter, "ink", 9, BOLD, "centre")
