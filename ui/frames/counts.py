"""The four tiles and the rates, drawn large for a frame."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from engine.analysis.results import Results
from engine.analysis.work import Callout, Scene
from engine.text import numbers
from ui.frames.part import Look, Part
from ui.plots.counts import QUADRANTS, RateDrawing, TileDrawing, draw_bar, draw_heading, fitting
from ui.theme import BOLD, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import class_headings, flag_headings
from ui.wording.frames import Term, formula, share_of_the_blocks
from ui.wording.rates import MetricText, metric_name, metric_questions, rate_text

GUTTER, HEADING, BETWEEN = 72, 20, 6
TERM_SIZE, TERM_HEIGHT, FRACTION_WIDTH = 22, 46, 250
WIDEST_TERM = (FRACTION_WIDTH - 20) / 2
UNTOLD = "?"
"""What stands in the place of a number that is withheld."""


def _is_priced(scene: Scene) -> bool:
    return scene.money and (scene.show is not None or "cost" not in scene.settings.display.hidden)


def _told(text: MetricText, look: Look) -> MetricText:
    is_worked = look.shows("rates.working") and all(look.shows(f"tiles.{cell}") for cell in QUADRANTS)
    return MetricText(
        text.value if look.shows("rates.value") else UNTOLD,
        text.arithmetic if is_worked else "",
        text.asides if look.shows("rates.aside") else (),
    )


class Tiles(Part):
    """They lie as the dots do."""

    least, most_zoom = QSizeF(380, 195), 1.6

    def key(self, look: Look) -> object:
        return look.results, _is_priced(look.scene), "dots" in look.scene.parts, look.telling.withheld

    def box(self, cell: str) -> QRectF:
        whole = self.size.boundedTo(QSizeF(3.4 * self.size.height(), 1.25 * self.size.width()))
        left, top = (self.size.width() - whole.width()) / 2, (self.size.height() - whole.height()) / 2
        width, height = (whole.width() - GUTTER - BETWEEN - 2) / 2, (whole.height() - HEADING - BETWEEN - 2) / 2
        down, across = divmod(QUADRANTS.index(cell), 2)
        x, y = left + GUTTER + across * (width + BETWEEN), top + HEADING + down * (height + BETWEEN)
        return QRectF(x, y, width, height)

    def number(self, cell: str, results: Results) -> tuple[QPointF, int]:
        """The middle of a count, and its size."""
        tile = self._tile(cell, results)
        return tile.count_box(results).center(), tile.size

    def draw(self, canvas: Canvas, look: Look) -> None:
        results = look.results
        if look.shows("tiles.headings"):
            self._draw_headings(canvas, results)
        for each in QUADRANTS:
            tile = self._tile(each, results, _is_priced(look.scene))
            is_told, (count, cost) = look.shows(f"tiles.{each}"), tile.texts(results)
            share = share_of_the_blocks(look.scene, results, each) if is_told else ""
            tile.term = (share or tile.term) if look.shows("tiles.terms") else ""
            tile.draw_still(canvas)
            tile.draw(canvas, count if is_told else UNTOLD, cost if is_told and look.shows("tiles.costs") else "")

    def _draw_headings(self, canvas: Canvas, results: Results) -> None:
        for cell, text in zip(("fn", "tp"), flag_headings(results), strict=True):
            box = self.box(cell)
            draw_heading(canvas, QRectF(box.left(), box.top() - HEADING, box.width(), HEADING - 2), text, is_row=False)
        for cell, text in zip(("fn", "tn"), class_headings(results.words), strict=True):
            box = self.box(cell)
            draw_heading(canvas, QRectF(box.left() - GUTTER, box.top(), GUTTER - 4, box.height()), text, is_row=True)

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        count = self._tile(callout.on.partition(".")[2], look.results).count_box(look.results)
        return count.topRight() + QPointF(6, 0), 0

    def _tile(self, cell: str, results: Results, is_priced: bool = False) -> TileDrawing:
        own = QUADRANTS[QUADRANTS.index(cell)]
        return TileDrawing(self.box(cell), results, own, results.display.spotlight, is_priced)


class Rate(Part):
    """With room, a fraction of the tiles' numbers; without, two lines and a bar."""

    def __init__(self, name: str, room: QSizeF, is_alone: bool, large_from: float) -> None:
        self.is_large = room.width() >= 370 and room.height() >= large_from
        self.least, self.most_zoom = (QSizeF(410, 200), 1.6) if self.is_large else (QSizeF(330, 62), 1.7)
        super().__init__(name, room, is_alone)

    @property
    def _box(self) -> QRectF:
        box = QRectF(0, 0, min(self.size.width(), 420 if self.is_large else 640), self.least.height())
        box.moveCenter(QRectF(QPointF(), self.size).center())
        return box

    def key(self, look: Look) -> object:
        return look.results, look.arrived, look.telling.withheld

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
        text, is_lit = _told(rate_text(results, self.name), look), results.display.spotlight == self.name
        if not self.is_large:
            small = RateDrawing(box.adjusted(8, 0, -8, 0), results, self.name, shows_working=True)
            small.question = small.question if look.shows("rates.question") else ""
            small.draw_still(canvas, is_lit)
            if look.shows("rates.value"):
                small.draw(canvas, results, text)
            return
        left, right, top, whole = box.left(), box.right(), box.top(), painter.opacity()
        canvas.text(left, top + 15, metric_name(self.name), "ink", 24, BOLD)
        if look.shows("rates.question"):
            canvas.text(left, top + 41, metric_questions(results.words, self.name)[0], "muted", 14, room=box.width())
        self._draw_fraction(canvas, look)
        answered, start = min(max(look.arrived * 4 - 3, 0), 1), left + FRACTION_WIDTH + 6
        painter.setOpacity(whole * answered)
        canvas.text(start, top + 112, "=", "muted", 26)
        canvas.text(start + 26, top + 112, text.value, "ink", 40, BOLD, room=right - start - 26, digits=True)
        canvas.text(right, top + 172, fitting(text.asides, box.width()), "muted", 12, align="right")
        painter.setOpacity(whole)
        bar = QRectF(left + 1, top + 183, box.width() - 2, 10)
        draw_bar(canvas, bar, self.name, None)
        if look.shows("rates.value"):
            draw_bar(canvas, bar, self.name, (results.decision.outcomes.metric(self.name) or 0) * answered)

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
                number = term.text if look.shows("rates.working") and look.shows(f"tiles.{term.source}") else UNTOLD
                canvas.text(x, box.top() + 16, number, "ink", TERM_SIZE, BOLD, "centre", box.width() - 8, True)

    def number(self, _cell: str, _results: Results) -> tuple[QPointF, int]:
        """The middle of the value, and its size."""
        box = self._box
        if self.is_large:
            return QPointF(box.right() - 60, box.top() + 112), 40
        return QPointF(box.right() - 34, box.top() + 13), 22
