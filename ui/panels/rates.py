"""The rates beside the dots. With tiers they count what the reviews find, as the tiles do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.text.catalogue import speech
from engine.text.numbers import percent
from engine.text.sentences import paragraph, tr
from ui.panels.tiles import Pointable
from ui.plots.counts import RateDrawing, fitting
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Panel, column
from ui.wording.rates import metric_name, metric_questions, rate_text

RATES = ("precision", "recall", "f1", "accuracy")
CLINICAL_RATES = ("recall", "specificity", "precision", "npv")
MARGIN = 8


class Metric(Pointable):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, metric_name(name))
        self.setObjectName(name)
        self.setAccessibleName(metric_name(name))
        set_role(self, Role.Indicator)
        self._laid_out: tuple[object, RateDrawing] | None = None
        self._shown: object = None
        self._question = ""
        self.wish(280, 66, least=(150, 32))

    def drawing(self, results: Results) -> RateDrawing:
        is_lit, is_staged = self.store.lit == self.spot, bool(results.display.hidden)
        key = results.words, results.ledger.sizes, is_lit, is_staged, self.size(), self.store.theme
        if self._laid_out is None or self._laid_out[0] != key:
            box = QRectF(0, 0, *self.units).adjusted(MARGIN, 0, -MARGIN, 0)
            self._laid_out = key, RateDrawing(box, results, self.spot, is_lit or is_staged)
            self._question = metric_questions(results.words, self.spot)[0]
        return self._laid_out[1]

    def present(self, results: Results) -> None:
        self._text = text = rate_text(results, self.spot)
        if (shown := (text, results.decision.outcomes.metric(self.spot), self.drawing(results))) != self._shown:
            self._shown = shown
            self.setAccessibleDescription(
                paragraph(f"{text.value}, {text.arithmetic}.", self._question, *text.asides[:1])
            )
            set_value(self, text.value)
            self.update()

    def still_key(self, results: Results) -> object:
        return self.drawing(results)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        self.drawing(results).draw_still(canvas, self.store.lit == self.spot)

    def draw(self, canvas: Canvas, results: Results) -> None:
        assert self._laid_out
        self._laid_out[1].draw(canvas, results, self._text)


class Accuracy(Pointable):
    """One line under the rates, beside what doing nothing scores. In a lesson it may have the whole card."""

    VALUE_WIDTH = 49

    def __init__(self, store: Store) -> None:
        super().__init__(store, "accuracy", tr("Accuracy"))
        self.setObjectName("accuracy")
        self.setAccessibleName(tr("Accuracy"))
        set_role(self, Role.Indicator)
        self._shown: tuple[str, object] = "", None
        self.wish(280, 32, least=(150, 20))

    def present(self, results: Results) -> None:
        self._value, key = percent(results.decision.outcomes.accuracy), self.still_key(results)
        if key != self._shown[1]:
            self._baselines = rate_text(results, "accuracy").asides
        if (shown := (self._value, key)) != self._shown:
            self._shown = shown
            self.setAccessibleDescription(f"{self._value}; {self._baselines[0]}")
            set_value(self, self._value)
            self.update()

    def still_key(self, results: Results) -> object:
        return results.ledger.sizes, self.store.lit == self.spot

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        y, right, middle = canvas.height / 2 + 1, canvas.width - MARGIN, canvas.width / 2
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 2, canvas.width, canvas.height - 2), canvas.theme.chosen, 7)
        if self._is_alone:
            canvas.text(middle, y - 52, tr("Accuracy"), "ink", 21, STRONG, "centre")
            canvas.text(middle, y + 52, self._baselines[0], "muted", LARGE, align="centre", room=right - MARGIN)
            return
        canvas.line(MARGIN, 1, right, 1, "border")
        self._value_x = MARGIN + canvas.text(MARGIN, y, tr("Accuracy"), "ink", BODY, STRONG) + 7
        room = right - self._value_x - self.VALUE_WIDTH
        baseline = fitting(self._baselines, room) or fitting(self._baselines[1:], room * 1.08)
        canvas.text(right, y, baseline, "muted", SMALL, align="right", room=room)

    def draw(self, canvas: Canvas, results: Results) -> None:
        y = canvas.height / 2
        if self._is_alone:
            canvas.text(canvas.width / 2, y, self._value, "ink", 56, BOLD, "centre", digits=True)
        else:
            canvas.text(self._value_x, y + 1, self._value, "ink", BODY, BOLD, room=self.VALUE_WIDTH, digits=True)

    @property
    def _is_alone(self) -> bool:
        return self.units[1] > 130


def revealed(owner: Panel, widget: QWidget, *parts: str, when: Callable[[Settings], bool] = lambda _: True) -> QWidget:
    """Hide `widget` while all of `parts` are hidden, and altogether unless it is wanted `when`.

    Before an audience it keeps its place, so nothing shifts when it appears. In a lesson, the others share the room.
    """

    def present(results: Results) -> None:
        is_wanted = when(results.settings)
        is_hidden = not is_wanted or results.display.hidden.issuperset(parts)
        if is_hidden:
            policy.setRetainSizeWhenHidden(is_wanted and owner.store.theme.is_for_audience)
            widget.setSizePolicy(policy)
        widget.setHidden(is_hidden)

    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    owner.bind(present)
    return widget


def shown_rates(vocabulary: tuple[str, ...], settings: Settings) -> tuple[str, ...]:
    """A lesson or a scene that hides or lights single rates speaks of the usual four, whatever they are called."""
    is_staged = not settings.display.hidden.isdisjoint(RATES) or settings.display.spotlight in set(RATES) - set(
        vocabulary
    )
    return RATES if is_staged else vocabulary


def rates_card(store: Store) -> Panel:
    card, vocabulary = Panel(store, "card"), CLINICAL_RATES if speech().is_clinical else RATES

    def is_shown(name: str, settings: Settings) -> bool:
        return name in shown_rates(vocabulary, settings)

    def placed(name: str) -> tuple[QWidget, int]:
        made, stretch = (Accuracy(store), 3) if name == "accuracy" else (Metric(store, name), 7)
        return revealed(card, made, name, when=partial(is_shown, name)), stretch

    card.setLayout(column(*map(placed, dict.fromkeys((*vocabulary, *RATES))), gap=0, margins=(8, 6, 8, 4)))
    return card
