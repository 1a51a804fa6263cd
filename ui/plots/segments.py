"""The segments side by side: each one's AUC and rates as a dot with its interval, beside a tick for the rest.

It is drawn in a table's cells, so that fifty segments scroll, and keys and screen readers reach every figure.
"""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QHeaderView

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.theme import BODY, REGULAR, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel
from ui.widgets.table import MARGIN, LiveTable
from ui.wording.segments import SegmentEstimate, estimates, rate_table
from ui.wording.tables import Row

PICTURED = (3, 4, 6, 7)
"""The columns that hold a dot, in the order of `estimates`."""
NARROW = {1: 122, 2: 76, 5: 76}
FIGURE, INSET, LEAST_PICTURED = 52, 22, 160
ENDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


def shown_segment(results: Results) -> str | None:
    return results.display.segment


class SegmentRates(LiveTable):
    def __init__(self, owner: Panel, pick: Callable[[str], None]) -> None:
        self._estimates: dict[str, list[SegmentEstimate]] = {}
        self._ends = [1.0] * len(PICTURED)
        name = tr("Segments; a click shows only that segment's dots, and a click on a heading, or S, sorts")
        super().__init__(owner, name, rate_table, pick, shown_segment)
        self.setObjectName("segment")

    def present(self, results: Results) -> None:
        found = {name: estimates(results, name) for name in results.by_segment}
        if found != self._estimates:
            is_move = _aucs(found) == _aucs(self._estimates)
            self._estimates = found
            self._ends = [_end(column) for column in zip(*found.values(), strict=True)]
            left = self.columnViewportPosition(PICTURED[1]) if is_move else 0
            self.viewport().update(self.viewport().rect().adjusted(left, 0, 0, 0))
        super().present(results)

    def least_widths(self) -> list[float]:
        return [LEAST_PICTURED if place in PICTURED else width for place, width in enumerate(super().least_widths())]

    def _fit(self) -> None:
        """The dots get all the room that the words and counts leave."""
        super()._fit()
        theme, header = self.store.theme, self.horizontalHeader()
        if self.shown.rows and header.sectionResizeMode(PICTURED[0]) != QHeaderView.ResizeMode.Stretch:
            for place in PICTURED:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        if self.shown.rows:
            longest = max(text_width(row.cells[0], BODY, STRONG) for row in self.shown.rows)
            for place, width in {0: min(max(longest + 16, 70), 200), **NARROW}.items():
                self.setColumnWidth(place, theme.px(width))

    def draw_row(self, canvas: Canvas, entry: Row, band: QRectF, spans: dict[int, tuple[float, float]]) -> None:
        super().draw_row(canvas, entry, band, {place: span for place, span in spans.items() if place < 2})
        y = band.center().y()
        for place, (left, right) in spans.items():
            if place < 2:
                continue
            column = PICTURED.index(place) if place in PICTURED else None
            estimate = None if column is None else self._estimates[entry.key][column]
            style = estimate.style if estimate else ""
            ink, weight = "bad" if style == "bad" else "ink", STRONG if style else REGULAR
            canvas.text(right - MARGIN, y, entry.cells[place], ink, BODY, weight, "right", digits=True)
            if estimate and column is not None:
                canvas.line(left + INSET / 2, band.top(), left + INSET / 2, band.bottom(), "border")
                _draw_dot(canvas, estimate, left + INSET, right - FIGURE - MARGIN, self._ends[column], y)


def _aucs(found: dict[str, list[SegmentEstimate]]) -> list[tuple[str, SegmentEstimate]]:
    return [(name, each[0]) for name, each in found.items()]


def _end(column: tuple[SegmentEstimate, ...]) -> float:
    """Of a column's scale. It moves in round steps, so that it holds still in a drag."""
    highest = max(max(each.value or 0, each.rest or 0) for each in column)
    return next((end for end in ENDS if 1.25 * highest <= end), 1.0)


def _draw_dot(canvas: Canvas, estimate: SegmentEstimate, left: float, right: float, end: float, y: float) -> None:
    def x(value: float) -> float:
        return left + (right - left) * min(value / end, 1)

    if estimate.value is None:
        return
    colour = "bad" if estimate.style == "bad" else "ink"
    canvas.line(left, y, right, y, "border")
    if estimate.interval:
        low, high = map(x, estimate.interval)
        canvas.box(QRectF(low, y - 3, max(high - low, 1), 6), canvas.theme.tint(colour, 0.35), 3)
        if estimate.interval[1] > end:
            canvas.text(right, y - 1, "›", colour, BODY, STRONG)
    if estimate.rest is not None:
        canvas.line(x(estimate.rest), y - 7, x(estimate.rest), y + 7, "ink")
    canvas.badge(x(estimate.value), y, 10, 10, Canvas.dot, 4, colour)
