"""The four tiles and the rates, drawn large for a frame."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from engine.analysis.results import Results
from engine.analysis.work import Callout, Scene
from engine.counting.outcomes import MADE_OF, Cell
from engine.text import numbers
from engine.text.sentences import tr
from ui.frames.part import Look, Part
from ui.panels.tiles import QUADRANTS
from ui.plots.cases import lit_cells
from ui.theme import BOLD, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import class_headings, flag_headings, in_two_lines
from ui.wording.frames import Term, formula, rate_text, share_of_the_blocks
from ui.wording.outcomes import TEXTBOOK, cell_name
from ui.wording.quantities import cost_of_cell, how_many

GUTTER, HEADING, BETWEEN = 72, 20, 6
TERM_SIZE, TERM_HEIGHT, FRACTION_WIDTH = 22, 46, 250
WIDEST_TERM = (FRACTION_WIDTH - 20) / 2
SMALLEST_COST = 9


def _is_priced(scene: Scene) -> bool:
    return scene.money and (scene.show is not None or "cost" not in scene.settings.display.hidden)


class Tiles(Part):
    """They lie as the dots do."""

    least, most_zoom = QSizeF(380, 195), 1.6
    _dearest: tuple[object, dict[Cell, float]] | None = None

    def key(self, look: Look) -> object:
        return look.results, _is_priced(look.scene), "dots" in look.scene.parts

    def box(self, cell: str) -> QRectF:
        whole = self.size.boundedTo(QSizeF(3.4 * self.size.height(), 1.25 * self.size.width()))
        left, top = (self.size.width() - whole.width()) / 2, (self.size.height() - whole.height()) / 2
        width, height = (whole.width() - GUTTER - BETWEEN - 2) / 2, (whole.height() - HEADING - BETWEEN - 2) / 2
        down, across = divmod(QUADRANTS.index(cell), 2)
        x, y = left + GUTTER + across * (width + BETWEEN), top + HEADING + down * (height + BETWEEN)
        return QRectF(x, y, width, height)

    def number(self, cell: str, results: Results) -> tuple[QPointF, int]:
        """The middle of a count, and its size: one for all four, whatever the cutoff."""
        box, longest = self.box(cell), numbers.count(max(results.outcomes.positives, results.outcomes.negatives))
        size = min(int(box.height() * 0.4), 64, int(100 * (box.width() - 24) / text_width(longest, 100, BOLD, True)))
        return box.center() + QPointF(0, 1), size

    def draw(self, canvas: Canvas, look: Look) -> None:
        words = look.results.words
        for cell, text in zip(("fn", "tp"), flag_headings(look.results), strict=True):
            box = self.box(cell)
            canvas.text(box.center().x(), box.top() - 11, text, "muted", 13, STRONG, "centre", box.width())
        for cell, heading in zip(("fn", "tn"), class_headings(words), strict=True):
            lines, box = in_two_lines(heading, text_width(heading, 13, STRONG) > GUTTER - 4), self.box(cell)
            for place, line in enumerate(lines):
                y = box.center().y() + 16 * place - 8 * (len(lines) - 1)
                canvas.text(box.left() - GUTTER, y, line, "muted", 13, STRONG, room=GUTTER - 4)
        for each in QUADRANTS:
            self._draw_tile(canvas, look, each)

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        cell = next(each for each in QUADRANTS if callout.on.endswith(each))
        middle, size = self.number(cell, look.results)
        width = text_width(how_many(look.results.decision.outcomes, cell), size, BOLD, True)
        return middle + QPointF(width / 2 + 6, 0), 0

    def _least_widths(self, results: Results) -> dict[Cell, float]:
        """In which each tile's greatest cost can be read, so that the term beside it does not come and go in a drag."""
        plan = results.plan
        if self._dearest is None or self._dearest[0] is not plan:
            ends = {
                cell: plan.policies.flag_all if cell in ("tp", "fp") else plan.policies.flag_none for cell in QUADRANTS
            }
            costs = {cell: cost_of_cell(results, end.outcomes, cell) for cell, end in ends.items()}
            self._dearest = plan, {cell: text_width(cost, SMALLEST_COST, BOLD, True) for cell, cost in costs.items()}
        return self._dearest[1]

    def _draw_tile(self, canvas: Canvas, look: Look, cell: Cell) -> None:
        results, box, theme = look.results, self.box(cell), canvas.theme
        spot, costs = results.display.spotlight, results.plan.costs
        is_dim = cell not in lit_cells(spot)
        ink, edge = "tn" if is_dim else "ink", canvas.pen(cell, 2) if spot and not is_dim else None
        canvas.box(box, theme.tint(cell, 0.05 if is_dim else 0.16), 9, edge)
        x, room, inset = box.center().x(), box.width() - 16, min(box.height() * 0.19, 30)
        used = canvas.text(x + 7, box.top() + inset, cell_name(results, cell), ink, 15, STRONG, "centre", room - 14)
        canvas.dot(x - used / 2 - 3, box.top() + inset, 4.5, theme.tint(cell, 0.4) if is_dim else cell)
        middle, size = self.number(cell, results)
        number = how_many(results.decision.outcomes, cell)
        canvas.text(x, middle.y(), number, ink, size, BOLD, "centre", digits=True)
        y, share = box.bottom() - inset + 2, share_of_the_blocks(look.scene, results, cell)
        term = share or TEXTBOOK[cell]
        if _is_priced(look.scene) and costs.each[cell]:
            cost, beside = cost_of_cell(results, results.decision.outcomes, cell), room - text_width(term, 11) - 6
            if share or self._least_widths(results)[cell] <= beside:
                canvas.text(box.left() + 9, y, term, "tn" if is_dim else "muted", 11)
                canvas.text(box.right() - 9, y, cost, ink, 13, BOLD, "right", beside, digits=True)
            else:
                canvas.text(x, y, cost, ink, 13, BOLD, "centre", room, digits=True)
        else:
            canvas.text(x, y, term, "tn" if is_dim else "muted", 12, align="centre")


class Rate(Part):
    """With room, a fraction of the tiles' numbers; without, two lines and a bar."""

    def __init__(self, name: str, room: QSizeF, is_alone: bool, large_from: float) -> None:
        self.is_large = room.width() >= 370 and room.height() >= large_from
        self.least, self.most_zoom = (QSizeF(410, 200), 1.6) if self.is_large else (QSizeF(330, 58), 1.7)
        super().__init__(name, room, is_alone)

    @property
    def _box(self) -> QRectF:
        box = QRectF(0, 0, min(self.size.width(), 420 if self.is_large else 640), self.least.height())
        box.moveCenter(QRectF(QPointF(), self.size).center())
        return box

    def key(self, look: Look) -> object:
        return look.results, look.arrived

    def terms(self, results: Results) -> list[tuple[Term, QRectF]]:
        """The numbers and signs of the fraction, each in its place. No place moves with the cutoff."""
        if not self.is_large:
            return []
        placed, longest = [], numbers.count(results.outcomes.cases) if self.name != "f1" else "00.0%"
        width = min(max(text_width(longest, TERM_SIZE, BOLD, True) + 16, 88 if self.name == "f1" else 104), WIDEST_TERM)
        for terms, y in zip(formula(results, self.name), (60, 118), strict=True):
            widths = [width if term.name else 20 for term in terms]
            x = self._box.left() + (FRACTION_WIDTH - sum(widths)) / 2
            for term, each in zip(terms, widths, strict=True):
                placed.append((term, QRectF(x, self._box.top() + y, each, TERM_HEIGHT)))
                x += each
        return placed

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        box = self._box
        return QPointF(box.right() - 50, box.top() + (90 if self.is_large else 0)), 0

    def draw(self, canvas: Canvas, look: Look) -> None:
        results, box, painter = look.results, self._box, canvas.painter
        name, questions, text = rate_text(results, self.name)
        is_lit, is_large = results.display.spotlight == self.name, self.is_large
        left, right, top, whole = box.left(), box.right(), box.top(), painter.opacity()
        size = 24 if is_large else 17
        used = canvas.text(left, top + (15 if is_large else 13), name, "tp" if is_lit else "ink", size, BOLD)
        bar = QRectF(left + 1, top + (183 if is_large else 28), box.width() - 2, 10 if is_large else 7)
        filled, rest = ("ink", "tn") if self.name in ("f1", "accuracy") else MADE_OF[self.name]
        canvas.box(bar, canvas.theme.tint(rest, 0.1), bar.height() / 2, canvas.pen(canvas.theme.tint(rest, 0.7)))
        aside_room = box.width() - (0 if is_large else used + 90)
        aside = self._aside(results, text.asides, aside_room)
        if is_large:
            canvas.text(left, top + 41, questions[0], "muted", 14, room=box.width())
            self._draw_fraction(canvas, look)
            answered = min(max(look.arrived * 4 - 3, 0), 1)
            painter.setOpacity(whole * answered)
            start = left + FRACTION_WIDTH + 6
            canvas.text(start, top + 112, "=", "muted", 26)
            canvas.text(start + 26, top + 112, text.value, "ink", 40, BOLD, room=right - start - 26, digits=True)
            canvas.text(right, top + 172, aside, "muted", 12, align="right", room=aside_room)
            painter.setOpacity(whole)
        else:
            answered = 1
            canvas.text(right, top + 13, text.value, "ink", 22, BOLD, "right", digits=True)
            canvas.text(left + used + 9, top + 14, aside, "muted", 12, room=aside_room)
            used = canvas.text(right, top + 45, text.arithmetic, "muted", 12, align="right", digits=True)
            question = next((each for each in questions if text_width(each, 12) < box.width() - 130), "")
            if self.name != "f1":
                canvas.text(left, top + 45, question, "muted", 12, room=box.width() - used - 6)
        if value := (results.decision.outcomes.metric(self.name) or 0) * answered:
            bar.setWidth(max(bar.width() * value, 2))
            canvas.box(bar, filled, bar.height() / 2)

    def _aside(self, results: Results, asides: tuple[str, ...], room: float) -> str:
        """The longest wording that has room, or else the shortest."""
        for each in asides:
            if text_width(each, 12) <= room:
                return each
        if self.name == "accuracy":
            return tr(
                "do nothing {accuracy}", accuracy=numbers.percent(results.plan.policies.flag_none.outcomes.accuracy)
            )
        return asides[-1] if asides else ""

    def _draw_fraction(self, canvas: Canvas, look: Look) -> None:
        left, y = self._box.left(), self._box.top() + 112
        canvas.line(left + 4, y, left + FRACTION_WIDTH - 4, y, "ink", 2)
        for term, box in self.terms(look.results):
            x = box.center().x()
            if not term.name:
                canvas.text(x, box.center().y(), term.text, "ink", 20, STRONG, "centre")
                continue
            canvas.box(box.adjusted(1, 0, -1, 0), canvas.theme.tint(term.colour, 0.16), 7)
            canvas.text(x, box.bottom() - 10, term.name, "muted", 11, STRONG, "centre", box.width() - 6)
            if look.arrived >= 1 or not term.source:
                canvas.text(x, box.top() + 16, term.text, "ink", TERM_SIZE, BOLD, "centre", box.width() - 8, True)

    def number(self, _cell: str, _results: Results) -> tuple[QPointF, int]:
        """The middle of the value, and its size."""
        box = self._box
        if self.is_large:
            return QPointF(box.right() - 60, box.top() + 112), 40
        return QPointF(box.right() - 34, box.top() + 13), 22
