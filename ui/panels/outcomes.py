"""The Outcomes tab: the matrix, the rates made of it, and what it costs."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.results import Results
from engine.counting.outcomes import MADE_OF
from engine.text.numbers import percent
from ui.panels.tiles import Pointable, matrix
from ui.plots.cost import CostCurve
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.controls import MONEY, Field, button, label, live_label
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import note
from ui.wording.rates import cost_caveat, metric_text

BAR = MARGIN = 8
RATES = ("precision", "recall", "f1", "accuracy")


class Metric(Pointable):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, name)
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.wish(280, 66, least=(220, 54))

    def present(self, results: Results) -> None:
        self._text = text = metric_text(results, self.spot)
        self.describe(f"{text.value}, {text.arithmetic}. {text.questions[0]} {text.caution}".strip())
        super().present(results)

    def live_parts(self, results: Results) -> list[QRectF]:
        width, height = self.units
        (top, middle, bottom), name = self._rows(height), MARGIN + text_width(self._text.name, LARGE, STRONG)
        start = name if self._text.caution else width - 130
        fraction = text_width(self._text.arithmetic, SMALL, digits=True) + MARGIN + 2
        return [
            QRectF(start, top - 12, width - start, 24),
            QRectF(0, middle - BAR, width, 2 * BAR),
            QRectF(width - fraction, bottom - 9, fraction, 18),
        ]

    def still_key(self, results: Results) -> object:
        return self._text.questions, self.store.lit == self.spot, len(self._text.arithmetic)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        text, (top, _, bottom) = self._text, self._rows(canvas.height)
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 0, canvas.width, canvas.height), canvas.theme.tint("tp", 0.09), 7)
        canvas.text(MARGIN, top, text.name, "ink", LARGE, STRONG)
        room = canvas.width - 2 * MARGIN - text_width(text.arithmetic, SMALL, digits=True) - 10
        question = next((each for each in text.questions if text_width(each, SMALL - 1) <= room), "")
        canvas.text(MARGIN, bottom, question, "muted", SMALL, room=room)

    def draw(self, canvas: Canvas, results: Results) -> None:
        text, (top, middle, bottom), right = self._text, self._rows(canvas.height), canvas.width - MARGIN
        start = MARGIN + text_width(text.name, LARGE, STRONG) + 10
        end = right - canvas.text(right, top, text.value, "ink", 21, BOLD, "right", digits=True) - 10
        canvas.text(start, top + 1, text.caution, "muted", SMALL, room=end - start, digits=True)
        bar = QRectF(MARGIN, middle - BAR / 2, right - MARGIN, BAR)
        self._draw_bar(canvas, bar, results.outcomes.metric(self.spot))
        canvas.text(right, bottom, text.arithmetic, "muted", SMALL, align="right", room=bar.width(), digits=True)

    @staticmethod
    def _rows(height: float) -> tuple[float, float, float]:
        middle, spread = height / 2 + 3, min(height * 0.3, 21)
        return middle - spread, middle, middle + spread - 3

    def _draw_bar(self, canvas: Canvas, bar: QRectF, value: float | None) -> None:
        track = canvas.theme.tint("tn", 0.3)
        part, rest = ("ink", track) if self.spot == "f1" else MADE_OF[self.spot]
        canvas.box(bar, track if value is None else rest, BAR / 2)
        if value:
            canvas.box(QRectF(bar.left(), bar.top(), max(bar.width() * value, 2), BAR), part, BAR / 2)


class Accuracy(Pointable):
    VALUE_X = 75

    def __init__(self, store: Store) -> None:
        super().__init__(store, "accuracy", "accuracy")
        self.setObjectName("accuracy")
        self.setAccessibleName("accuracy")
        self.wish(280, 32, least=(220, 28))

    def present(self, results: Results) -> None:
        self._value = percent(results.outcomes.accuracy)
        self._baseline = f"doing nothing scores {percent(results.plan.flag_none.outcomes.accuracy)}"
        self.describe(f"{self._value}; {self._baseline}")
        super().present(results)

    def still_key(self, results: Results) -> object:
        return self._baseline, self.store.lit == self.spot

    def live_parts(self, results: Results) -> list[QRectF]:
        return super().live_parts(results) if self._is_alone else [QRectF(self.VALUE_X, 2, 56, self.units[1])]

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        y, right = canvas.height / 2 + 1, canvas.width - MARGIN
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 2, canvas.width, canvas.height - 2), canvas.theme.tint("tp", 0.09), 7)
        if self._is_alone:
            canvas.text(canvas.width / 2, y - 52, "Accuracy", "ink", 21, STRONG, "centre")
            canvas.text(canvas.width / 2, y + 52, self._baseline, "muted", LARGE, align="centre")
            return
        canvas.line(MARGIN, 1, right, 1, "border")
        canvas.text(MARGIN, y, "Accuracy", "ink", BODY, STRONG)
        canvas.text(right, y, self._baseline, "muted", align="right", room=right - self.VALUE_X - 54, digits=True)

    def draw(self, canvas: Canvas, results: Results) -> None:
        if self._is_alone:
            canvas.text(canvas.width / 2, canvas.height / 2, self._value, "ink", 56, BOLD, "centre", digits=True)
        else:
            canvas.text(self.VALUE_X, canvas.height / 2 + 1, self._value, "ink", BODY, BOLD, room=52, digits=True)

    @property
    def _is_alone(self) -> bool:
        """In a lesson it may have the whole card."""
        return self.units[1] > 150


class CostCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        go = button("Go to cheapest", store.go_to_cheapest, "go")
        go.setObjectName("go_to_cheapest")
        self.bind(lambda results: go.setHidden(store.theme.is_for_audience))
        self.bind(lambda results: self._light(store.lit == "cost"))
        self._costs = costs = row(
            live_label(self, lambda results: results.words.miss, 90),
            Field(self, "miss_cost", MONEY, width=66),
            1,
            live_label(self, lambda results: results.words.false_alarm, 110),
            Field(self, "false_alarm_cost", MONEY, width=66),
            gap=6,
        )
        caveat = note(store, cost_caveat, 31)
        self._title = label("Total cost", "title")
        self.setLayout(
            column(
                row(self._title, (costs, 1), gap=18),
                (CostCurve(store), 1),
                row((caveat, 1), go),
                gap=2,
                margins=(14, 8, 10, 6),
            )
        )

        self.bind(lambda _: self._fit_title())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        """It gives way to the names of the costs."""
        self._title.setHidden(self.width() < self._title.sizeHint().width() + self._costs.sizeHint().width() + 44)

    def _light(self, is_lit: bool) -> None:
        theme = self.store.theme
        sheet = f'QFrame[role="card"] {{ border-color: {theme.tp}; }}' if is_lit else ""
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)


def _revealed(owner: Panel, widget: QWidget, *parts: str) -> QWidget:
    """Hide `widget` while all of `parts` are hidden.

    Before an audience it keeps its place, so nothing shifts when it appears. In a lesson, the others share the room.
    """

    def present(results: Results) -> None:
        is_hidden = results.settings.hidden.issuperset(parts)
        if is_hidden:
            policy.setRetainSizeWhenHidden(owner.store.theme.is_for_audience)
            widget.setSizePolicy(policy)
        widget.setHidden(is_hidden)

    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    owner.bind(present)
    return widget


def rates_card(store: Store) -> Panel:
    card = Panel(store, "card")
    metrics = (*(Metric(store, name) for name in RATES[:-1]), Accuracy(store))
    card.setLayout(
        column(
            *((_revealed(card, each, each.spot), 7 if isinstance(each, Metric) else 3) for each in metrics),
            gap=0,
            margins=(8, 6, 8, 4),
        )
    )
    return card


def outcomes_tab(store: Store) -> Panel:
    tab = Panel(store)
    tiles, rates = _revealed(tab, matrix(store), "tiles"), _revealed(tab, rates_card(store), *RATES)
    tab.setLayout(row((tiles, 33), (rates, 29), (_revealed(tab, CostCard(store), "cost"), 38)))
    return tab
