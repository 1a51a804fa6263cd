"""The Outcomes tab: the matrix, the rates made of it, and what it costs."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.outcomes import MADE_OF
from engine.results import Results
from ui.panels.tiles import Pointable, matrix
from ui.plots.cost import CostCurve
from ui.store import Store
from ui.theme import BODY, BOLD, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.controls import MONEY, Field, button, label, live_label
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import note
from ui.wording.numbers import percent
from ui.wording.outcomes import metric_text

BAR = 8


class Metric(Pointable):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, name)
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.wish(280, 66, least=(220, 54))

    def present(self, results: Results) -> None:
        self._text = text = metric_text(results, self.spot)
        self.describe(f"{text.value}, {text.arithmetic}. {text.question} {text.caution}".strip())
        self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        text, y, left, right = self._text, canvas.height / 2 + 3, 8, canvas.width - 8
        spread = min(canvas.height * 0.3, 21)
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 0, canvas.width, canvas.height), canvas.theme.tint("tp", 0.09), 7)
        start = left + canvas.text(left, y - spread, text.name, "ink", LARGE, STRONG) + 10
        end = right - canvas.text(right, y - spread, text.value, "ink", 21, BOLD, "right", digits=True) - 10
        canvas.text(start, y - spread + 1, text.caution, "muted", SMALL, room=end - start)
        self._draw_bar(canvas, QRectF(left, y - BAR / 2, right - left, BAR), results.outcomes.metric(self.spot))
        y += spread - 3
        used = canvas.text(right, y, text.arithmetic, "muted", SMALL, align="right", room=canvas.width * 0.62)
        canvas.text(left, y, text.question, "muted", SMALL, room=right - left - used - 10)

    def _draw_bar(self, canvas: Canvas, bar: QRectF, value: float | None) -> None:
        track = canvas.theme.tint("tn", 0.3)
        part, rest = ("ink", track) if self.spot == "f1" else MADE_OF[self.spot]
        canvas.box(bar, track if value is None else rest, BAR / 2)
        if value:
            canvas.box(QRectF(bar.left(), bar.top(), max(bar.width() * value, 2), BAR), part, BAR / 2)


class Accuracy(Pointable):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "accuracy", "accuracy")
        self.setObjectName("accuracy")
        self.setAccessibleName("accuracy")
        self.wish(280, 32, least=(220, 28))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def present(self, results: Results) -> None:
        self._value = percent(results.outcomes.accuracy)
        self._baseline = f"doing nothing scores {percent(results.plan.flag_none.outcomes.accuracy)}"
        self.describe(f"{self._value}; {self._baseline}")
        self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        y, right = canvas.height / 2 + 1, canvas.width - 8
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 2, canvas.width, canvas.height - 2), canvas.theme.tint("tp", 0.09), 7)
        canvas.line(8, 1, right, 1, "border")
        used = canvas.text(8, y, "Accuracy", "ink", BODY, STRONG) + 14
        used += canvas.text(used, y, self._value, "ink", BODY, BOLD, digits=True)
        canvas.text(right, y, self._baseline, "muted", BODY, align="right", room=right - used - 8)


class CostCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        go = button("Go to cheapest", lambda: store.go_to(store.results.plan.recommended.cutoff), "go")
        go.setObjectName("go_to_cheapest")
        self.bind(lambda results: go.setHidden(store.is_clean))
        self.bind(lambda results: self._light(store.lit == "cost"))
        costs = row(
            live_label(self, lambda results: results.words.miss, 90),
            Field(self, "miss_cost", MONEY, width=66),
            1,
            live_label(self, lambda results: results.words.false_alarm, 110),
            Field(self, "false_alarm_cost", MONEY, width=66),
            gap=6,
        )
        caveat = note(store, lambda _: "The cheapest is optimistic: it is tuned on these rows.", 26)
        self.setLayout(
            column(
                row(label("Total cost", "title"), (costs, 1), gap=18),
                (CostCurve(store), 1),
                row((caveat, 1), go),
                gap=2,
                margins=(14, 8, 10, 6),
            )
        )

    def _light(self, is_lit: bool) -> None:
        theme = self.store.theme
        sheet = f'QFrame[role="card"] {{ border-color: {theme.tp}; }}' if is_lit else ""
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)


def outcomes_tab(store: Store) -> Panel:
    tab, rates = Panel(store), Panel(store, "card")
    metrics: dict[str, QWidget] = {name: Metric(store, name) for name in ("precision", "recall", "f1")}
    metrics["accuracy"] = Accuracy(store)
    rates.setLayout(column(*metrics.values(), gap=0, margins=(8, 6, 8, 4)))
    parts: dict[str, QWidget] = {"tiles": matrix(store), "rates": rates, "cost": CostCard(store)}
    tab.setLayout(row((parts["tiles"], 31), (rates, 30), (parts["cost"], 39)))
    for widget in parts.values():
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    for widget in (*parts.values(), *metrics.values()):
        policy = widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # nothing shifts when a part is revealed
        widget.setSizePolicy(policy)

    def reveal(results: Results) -> None:
        hidden = results.settings.hidden
        for name, widget in (parts | metrics).items():
            widget.setHidden(metrics.keys() <= hidden if widget is rates else name in hidden)

    tab.bind(reveal)
    return tab
