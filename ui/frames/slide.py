"""A tab's view, set anew for a frame: its sentence, its charts or table beside or above its figures, and a foot.

The view is built as for the window, and says what there is to show. Its controls stay out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtWidgets import QApplication, QWidget

from engine.analysis.assumptions import Assumptions
from engine.analysis.results import Results
from engine.text.sentences import paragraph
from ui.frames.facts import CARD, draw_cards
from ui.frames.layout import shared
from ui.frames.part import Look
from ui.frames.plotted import Plotted
from ui.frames.prose import draw_prose, fitting_size, set_prose
from ui.frames.tables import draw_table, set_table
from ui.panels.exhibit import Exhibit
from ui.panels.views import VIEWS
from ui.plots.calibration import Reliability
from ui.plots.chart import BESIDE_A_SQUARE, Chart, DraggedChart
from ui.theme import REGULAR
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted, column
from ui.widgets.table import LiveTable
from ui.widgets.text import LINE, Facts, Sentence
from ui.wording.frames import inputs_of_costs

LOW, NARROW = 400, 900
"""A room of less height lies under the dots of a wide frame, and one of less width has its pieces stacked."""
AMPLE = (2400, 400)
"""In a window of this size a view leaves nothing out."""
CHART, FACT, FACTS_IN_A_ROW = QSizeF(300, 200), QSizeF(320, 66), QSizeF(540, 112)
"""The least rooms, before they are magnified."""
MOST_ZOOM, GAP, COLUMN_AIR = 1.7, 30, 5
PRICED = (
    *(f"policies.{name}" for name in ("compare", "goals", "tiers", "sensitivity", "capacity")),
    *(f"sure.{name}" for name in ("saving", "resample", "held-out", "compare", "rival")),
    *("live.saving", "live.plan"),
)
"""These views rest on the costs without naming them, so a frame adds them to the foot."""


class Slide(Plotted):
    least = QSizeF(560, 240)
    _foot_height, _shows_facts = 0.0, True
    _widths: list[float] | None = None
    _measured: Assumptions | None = None  # those under which its table was last measured

    def _make(self, results: Results) -> QWidget:
        name, holder = results.display.view, QWidget()
        view = self._view = Exhibit(self.store, VIEWS[name], is_for_frame=True)
        holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        holder.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        holder.setUpdatesEnabled(False)
        holder.setLayout(column(view))
        holder.setFixedSize(*AMPLE)
        holder.show()
        return holder

    def draw(self, canvas: Canvas, look: Look) -> None:
        if self._measured != look.at_rest.assumptions:
            self._measure_table(look)
        self.show(look)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        shown = [each for each in self._view.findChildren(QWidget) if each.isVisible()]
        charts = [each for each in shown if isinstance(each, Chart | DraggedChart)]
        table = next((each for each in shown if isinstance(each, LiveTable) and each.shown.rows), None)
        facts = next((each for each in shown if isinstance(each, Facts) and each.facts), None)
        notes = [each.text for each in shown if isinstance(each, Sentence) and each is not self._view.sentence]
        if look.results.display.view in PRICED:
            notes.append(inputs_of_costs(look.results))
        free, sentence = QRectF(QPointF(), self.size), self._view.sentence.text
        sentence = sentence if look.shows("tab.sentence") else ""
        self._shows_facts = look.shows("tab.figures")
        for chart in charts:
            chart.telling = replace(look.telling, trail=None)
        if not charts and not table:
            self._draw_alone(canvas, free, sentence)
            return
        self._draw_sentence(canvas, free, sentence)
        self._draw_foot(canvas, free, paragraph(*notes), look.shows("tab.footnote"))
        if table:
            self._draw_table(canvas, free, table, facts)
        else:
            self._draw_charts(canvas, free, charts, facts)

    def _measure_table(self, look: Look) -> None:
        """At both ends of a sweep, where its numbers are longest."""
        self._measured, results = look.at_rest.assumptions, look.at_rest
        if table := self._view.findChild(LiveTable):
            for cutoff in (None, results.plan.policies.flag_all.cutoff):
                self.show(replace(look, results=results.changed(results.moved(cutoff))))
                self._widened(table)

    def _widened(self, table: LiveTable) -> list[float]:
        """Its columns never narrow again, so that it holds still in a clip."""
        widths, before = [width + COLUMN_AIR for width in table.least_widths()], self._widths or []
        self._widths = list(map(max, widths, before)) if len(before) == len(widths) else widths
        return self._widths

    @property
    def _is_low(self) -> bool:
        return self.size.height() < LOW

    @property
    def _is_narrow(self) -> bool:
        return self.size.width() < NARROW and not self._is_low

    def _draw_alone(self, canvas: Canvas, free: QRectF, sentence: str) -> None:
        free.adjust(free.width() * 0.1, 0, -free.width() * 0.1, 0)
        size = fitting_size(sentence, canvas.theme, 22 if self._is_low else 32, free.size())
        draw_prose(canvas, free, sentence, size, "ink", REGULAR, True)

    def _draw_sentence(self, canvas: Canvas, free: QRectF, sentence: str) -> None:
        """In a band of its own, so that nothing moves as it changes. It takes that from `free`."""
        largest = 18 if self._is_low else 30 if free.height() > 1000 else 22 if self._is_narrow else 26
        lines = 4 if free.height() > 1000 else 3 if self._is_narrow else 2
        band = QRectF(free.topLeft(), QSizeF(free.width(), lines * largest * LINE + 1))
        size = fitting_size(sentence, canvas.theme, largest, band.size())
        on_one_line = fitting_size(sentence, canvas.theme, largest, QSizeF(band.width(), largest * LINE + 1))
        draw_prose(canvas, band, sentence, on_one_line if on_one_line >= 0.87 * largest else size)  # no lone last word
        free.setTop(band.bottom() + (2 if self._is_low else 12))

    def _draw_foot(self, canvas: Canvas, free: QRectF, text: str, is_shown: bool) -> None:
        """Its band only ever grows, and is taken from `free`."""
        size = 13 if self._is_low else 19 if free.height() > 900 else 16
        if text:
            needed = set_prose(text, canvas.theme, size, free.width())[1].height() + size / 2
            self._foot_height = max(self._foot_height, min(needed, free.height() / 3))
            band = QRectF(free.left(), free.bottom() - self._foot_height, free.width(), self._foot_height)
            if is_shown:
                draw_prose(canvas, band, text, fitting_size(text, canvas.theme, size, band.size()), "muted", down=1)
        free.setBottom(free.bottom() - self._foot_height)

    def _draw_table(self, canvas: Canvas, free: QRectF, table: LiveTable, facts: Facts | None) -> None:
        is_beside, most_zoom = self._is_low and free.width() >= NARROW, 1.3 if self._is_low else 1.9
        room = self._take_for(facts, free, is_beside) if facts else QRectF()
        setting = set_table(self._widened(table), len(table.shown.rows), free.size(), self._is_narrow, most_zoom)
        spare = max(free.height() - setting.height * setting.zoom, 0)
        with _within(canvas, free.translated(0, spare / 2.5), setting.zoom) as inner:
            draw_table(inner, table, setting)
        if facts and self._shows_facts:
            _draw_facts(canvas, room.translated(0, 0 if is_beside else -spare / 2), facts, self._is_low)

    def _draw_charts(
        self, canvas: Canvas, free: QRectF, charts: list[Chart | DraggedChart], facts: Facts | None
    ) -> None:
        is_beside = self._is_low or (not self._is_narrow and len(charts) == 1)
        if facts:
            is_square = is_beside and len(charts) == 1 and self._is_square(charts[0])
            room = self._take_for(facts, free, is_beside, free.height() + 2 * BESIDE_A_SQUARE if is_square else 0)
            if self._shows_facts:
                _draw_facts(canvas, room, facts, self._is_low)
        weights = [1 if self._is_square(chart) else 1.2 for chart in charts]
        for chart, rect in zip(charts, shared(free, weights, free.width() > free.height(), 12), strict=True):
            zoom = min(rect.width() / CHART.width(), rect.height() / CHART.height(), 1.2 if self._is_low else MOST_ZOOM)
            if self._is_square(chart):
                size = QSizeF(rect.size()).boundedTo(QSizeF(rect.height() + BESIDE_A_SQUARE * zoom, rect.width()))
                rect = QRectF(rect.center() - QPointF(size.width(), size.height()) / 2, size)
            _draw_widget(canvas, rect, zoom, chart)

    def _is_square(self, chart: Chart | DraggedChart) -> bool:
        """Only a low frame has the width for the bars beside a reliability diagram."""
        return chart.is_square or (isinstance(chart, Reliability) and not self._is_low)

    def _take_for(self, facts: Facts, free: QRectF, is_beside: bool, at_most_left: float = 0) -> QRectF:
        """The room of the figures, from the right of `free` or from its bottom."""
        room = QRectF(free)
        if is_beside:
            share = 0.64 if free.width() >= NARROW else 0.57
            room.setLeft(free.left() + min(free.width() * share, (at_most_left or free.width()) + GAP))
            free.setRight(room.left() - GAP)
        else:
            in_rows = len(facts.facts) * FACT.height() * MOST_ZOOM
            in_a_row = FACTS_IN_A_ROW.height() * min(free.width() / _row_width(facts), 1.3)
            room.setTop(free.bottom() - (in_rows if free.height() > 800 else in_a_row))
            free.setBottom(room.top() - GAP / 2)
        return room


@contextmanager
def _within(canvas: Canvas, rect: QRectF, zoom: float) -> Iterator[Canvas]:
    canvas.painter.save()
    canvas.painter.translate(rect.topLeft())
    canvas.painter.scale(zoom, zoom)
    yield Canvas(canvas.painter, canvas.theme, int(rect.width() / zoom + 1e-6), int(rect.height() / zoom + 1e-6))
    canvas.painter.restore()


def _draw_widget(canvas: Canvas, rect: QRectF, zoom: float, widget: Painted) -> None:
    with _within(canvas, rect, zoom) as inner:
        widget.setFixedSize(max(int(inner.width), 1), max(int(inner.height), 1))
        widget.draw_still(inner, widget.store.results)
        widget.draw(inner, widget.store.results)


def _row_width(facts: Facts) -> float:
    return max(FACTS_IN_A_ROW.width(), 190 * len(facts.facts))


def _draw_facts(canvas: Canvas, room: QRectF, facts: Facts, is_low: bool) -> None:
    """As cards where there is the height, and else as the window has them, in rows or abreast."""
    cards = min(room.width() / CARD.width(), room.height() / CARD.height() / len(facts.facts), MOST_ZOOM)
    if cards > 1.3 and room.height() > 0.7 * room.width():
        with _within(canvas, room, cards) as inner:
            draw_cards(inner, facts.facts)
        return
    height, most = FACT.height() * len(facts.facts), 1.2 if is_low else MOST_ZOOM
    stacked = min(room.width() / FACT.width(), room.height() / height, most)
    abreast = min(room.width() / _row_width(facts), room.height() / FACTS_IN_A_ROW.height(), most)
    if abreast > stacked:
        _draw_widget(canvas, room, abreast, facts)
        return
    size = QSizeF(min(room.width(), 1.3 * FACT.width() * stacked), height * stacked)
    _draw_widget(canvas, QRectF(room.center() - QPointF(size.width(), size.height()) / 2, size), stacked, facts)
