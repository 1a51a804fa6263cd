"""The rates of the Outcomes tab. With tiers they count what the reviews find, as the tiles do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.counting.outcomes import MADE_OF
from engine.text.catalogue import speech
from engine.text.numbers import percent
from engine.text.sentences import paragraph, tr
from ui.panels.tiles import Pointable
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel, column
from ui.wording import clinical_rates, rates
from ui.wording.rates import accuracy_baseline

RATES = ("precision", "recall", "f1", "accuracy")
CLINICAL_RATES = ("recall", "specificity", "precision", "npv")
BAR = MARGIN = 8
PIN = 6.5
THREE_ROWS, ROOMY = 48, 62
"""Under the first height a rate does without its last row, and under the second its value is smaller."""


def _fitting(texts: tuple[str, ...], room: float, digits: bool = False) -> str:
    for text in texts:
        if text_width(text, SMALL, REGULAR, digits) <= room:
            return text
    return ""


class Metric(Pointable):
    """A name and a value, a bar, and the question beside its arithmetic. No word moves or resizes in a drag."""

    def __init__(self, store: Store, name: str) -> None:
        self._wording = wording = rates if name in RATES else clinical_rates
        super().__init__(store, name, wording.metric_name(name))
        self.setObjectName(name)
        self.setAccessibleName(wording.metric_name(name))
        set_role(self, Role.Indicator)
        self.question = ""  # the wording that is shown
        self._words: object = None
        self._shown: object = None
        self.wish(280, 66, least=(150, 32))

    def present(self, results: Results) -> None:
        decision, words, spot = results.decision, results.words, self.spot
        outcomes = decision.outcomes
        self._text = text = self._wording.metric_text(outcomes, words, spot, decision.rows)
        self._share = share = outcomes.metric(spot) or 0.0
        self._pins = pins = (outcomes.precision, outcomes.recall) if spot == "f1" else (None, None)
        self._key = key = words, results.ledger.sizes, self.store.lit == spot
        if (shown := (text, share, pins, key)) == self._shown:
            return
        self._shown = shown
        if words is not self._words:
            self._words, self._questions = words, self._wording.metric_questions(words, spot)
        self.setAccessibleDescription(
            paragraph(f"{text.value}, {text.arithmetic}.", self._questions[0], *text.asides[:1])
        )
        set_value(self, text.value)
        self.update()

    def still_key(self, results: Results) -> object:
        return self._key

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        """It also settles where the live parts go."""
        outcomes, theme = results.outcomes, canvas.theme
        top, middle, bottom = self._ys = self._rows()
        self._size = 21 if canvas.height >= ROOMY else 17
        self._letters = tr("P"), tr("S") if speech().is_clinical else tr("R")
        self._bar = QRectF(MARGIN, middle - BAR / 2, canvas.width - 2 * MARGIN, BAR)
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 0, canvas.width, canvas.height), canvas.theme.tint("tp", 0.09), 7)
        self._aside_x = MARGIN + 9 + canvas.text(MARGIN, top, self.accessibleName(), "ink", LARGE, STRONG)
        # Only the value is filled. The rest is hollow, in the colour of the mistake that it is made of.
        rest = "tn" if self.spot == "f1" else MADE_OF[self.spot][1]
        track = QRectF(MARGIN + 0.5, middle - BAR / 2 + 0.5, canvas.width - 2 * MARGIN - 1, BAR - 1)
        canvas.box(track, theme.tint(rest, 0.1), BAR / 2, canvas.pen(theme.tint(rest, 0.7)))
        longest = self._wording.longest_arithmetic(outcomes.positives, outcomes.negatives, self.spot)
        room = canvas.width - 2 * MARGIN - text_width(longest, SMALL, digits=True) - 6
        self.question = _fitting(self._questions, room)
        self._sum_room = self._bar.width() - canvas.text(MARGIN, bottom, self.question, "muted", SMALL) - 4

    def draw(self, canvas: Canvas, results: Results) -> None:
        text, (top, middle, bottom), bar = self._text, self._ys, self._bar
        right = bar.right()
        canvas.text(right, top, text.value, "ink", self._size, BOLD, "right", right - self._aside_x, digits=True)
        if text.asides:
            canvas.text(self._aside_x, top + 1, self._aside(), "muted", SMALL, digits=True)
        if self._share:
            filled = QRectF(MARGIN, bar.top(), max(bar.width() * self._share, 2), BAR)
            canvas.box(filled, "ink" if self.spot == "f1" else MADE_OF[self.spot][0], BAR / 2)
        for x, letter in zip(self._pin_places(), self._letters, strict=False):
            canvas.badge(x, middle, 2 * PIN + 2, 2 * PIN + 2, _draw_pin, letter)
        canvas.text(right, bottom, text.arithmetic, "muted", SMALL, align="right", room=self._sum_room, digits=True)

    def _aside(self) -> str:
        value = text_width(max(self._text.value, "00.0%", key=len), self._size, BOLD, True)
        return _fitting(self._text.asides, self._bar.right() - self._aside_x - value - 4, True)

    def _rows(self) -> tuple[float, float, float]:
        height = self.units[1]
        if height < THREE_ROWS:
            return height / 2 - 7, height / 2 + 9, height + 20
        middle, spread = (
            height / 2 + 1,
            min(height * (0.28 if speech().is_clinical else 0.33), 21),
        )  # four need more air
        return middle - spread, middle, middle + spread - 2

    def _pin_places(self) -> tuple[float, ...]:
        """F1 ends between precision and recall, nearer the lower. Pins that would overlap stand side by side."""
        (precision, recall), width = self._pins, self._bar.width()
        if precision is None or recall is None:
            return ()
        middle, apart = (precision + recall) / 2 * width, (precision - recall) / 2 * width
        apart = max(abs(apart), PIN) * (1 if apart >= 0 else -1)
        middle = MARGIN + min(max(middle, abs(apart)), width - abs(apart))
        return middle + apart, middle - apart


def _draw_pin(canvas: Canvas, x: float, y: float, letter: str) -> None:
    canvas.dot(x, y, PIN, "card", canvas.pen("tp", 1.3))
    canvas.text(x, y, letter, "tp", 9, BOLD, "centre")


class Accuracy(Pointable):
    VALUE_WIDTH = 49

    def __init__(self, store: Store) -> None:
        super().__init__(store, "accuracy", tr("Accuracy"))
        self.setObjectName("accuracy")
        self.setAccessibleName(tr("Accuracy"))
        set_role(self, Role.Indicator)
        self._shown: tuple[str, object] = "", None
        self.wish(280, 32, least=(150, 20))

    def present(self, results: Results) -> None:
        self._value = percent(results.decision.outcomes.accuracy)
        self._key = results.plan.policies.flag_none.outcomes, self.store.lit == self.spot
        if self._key != self._shown[1]:
            self._baseline = accuracy_baseline(results)
        if (shown := (self._value, self._key)) != self._shown:
            self._shown = shown
            self.setAccessibleDescription(f"{self._value}; {self._baseline}")
            set_value(self, self._value)
            self.update()

    def still_key(self, results: Results) -> object:
        return self._key

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        y, right = canvas.height / 2 + 1, canvas.width - MARGIN
        if self.store.lit == self.spot:
            canvas.box(QRectF(0, 2, canvas.width, canvas.height - 2), canvas.theme.tint("tp", 0.09), 7)
        if self._is_alone:
            canvas.text(canvas.width / 2, y - 52, tr("Accuracy"), "ink", 21, STRONG, "centre")
            canvas.text(canvas.width / 2, y + 52, self._baseline, "muted", LARGE, align="centre", room=right - MARGIN)
            return
        canvas.line(MARGIN, 1, right, 1, "border")
        self._value_x = MARGIN + canvas.text(MARGIN, y, tr("Accuracy"), "ink", BODY, STRONG) + 7
        short = tr("do nothing {accuracy}", accuracy=percent(results.plan.policies.flag_none.outcomes.accuracy))
        room = right - self._value_x - self.VALUE_WIDTH
        baseline = _fitting((self._baseline,), room) or _fitting((short,), room * 1.08)
        canvas.text(right, y, baseline, "muted", SMALL, align="right", room=room)

    def draw(self, canvas: Canvas, results: Results) -> None:
        y = canvas.height / 2
        if self._is_alone:
            canvas.text(canvas.width / 2, y, self._value, "ink", 56, BOLD, "centre", digits=True)
        else:
            canvas.text(self._value_x, y + 1, self._value, "ink", BODY, BOLD, room=self.VALUE_WIDTH, digits=True)

    @property
    def _is_alone(self) -> bool:
        """In a lesson it may have the whole card."""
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
