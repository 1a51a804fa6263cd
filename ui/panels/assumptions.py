"""The drawer in which the user describes the real operation, once, for every view to follow."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QScrollArea, QSizePolicy, QWidget

from engine.analysis.assumptions import AMOUNT_SHARES, COSTS
from engine.analysis.results import Results
from engine.teaching.sandbox import BASE_RATES
from engine.text import numbers
from engine.text.sentences import tr
from engine.words import Words
from ui.panels.view_controls import shown
from ui.plots.counts import QUADRANTS
from ui.state.store import Store
from ui.theme import BODY, BOLD, SMALL
from ui.widgets.canvas import Canvas
from ui.widgets.controls import MONEY, SCORE, SHARE, WHOLE, CostField, Field, Slider, button, label
from ui.widgets.panel import Item, Painted, Panel, column, explain, row
from ui.widgets.requests import run_command
from ui.widgets.text import note
from ui.wording import operation as words
from ui.wording.outcomes import cell_name
from ui.wording.quantities import price_of

ASSUMED = (
    *COSTS,
    *AMOUNT_SHARES,
    "action_cost",
    "success_share",
    "capacity",
    "review_cost",
    "volume",
    "base_rate",
    "step",
)
"""The settings that have a field in the drawer."""
FIELD = 88
ROUND_COSTS = (10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90)
SHARES = [percent / 100 for percent in range(101)]


def costs_around(cost: float) -> list[float]:
    """List the round costs from a tenth of `cost` to ten times it, for a slider to move through."""
    size = cost if cost > 0 else 10
    power = math.floor(math.log10(size))
    rounded = (float(f"{digits}e{power + shift}") for shift in (-2, -1, 0) for digits in ROUND_COSTS)
    return sorted({cost, *(each for each in rounded if size / 10 <= each <= size * 10)})


class Drawer(Panel):
    """Has every input once, with the rarer ones folded away, and ends in what one case of each outcome costs."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        self.setObjectName("drawer")
        self._rarer, questions = QWidget(), QWidget()
        self._rarer.setLayout(column(*self._rare(), gap=3))
        self._fold = button("", lambda: self._unfold(self._rarer.isHidden()), "choice", name="rarer")
        self._unfold(False)
        parts = (*self._mistakes(), *self._action(), *self._cases(), self._fold, self._rarer, 1)
        questions.setLayout(column(*parts, gap=3, margins=(0, 0, 6, 0)))
        self._scroller = QScrollArea()
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(questions)
        close = button("×", lambda: run_command(self, "assumptions"), "small", tr("Close this panel"))
        self._warning = note(store, words.costs_warning, 30)
        ending = column(
            label(tr("So one case costs"), "section"), EachCase(store), self._warning, gap=3, margins=(0, 0, 6, 0)
        )
        top = row((label(tr("Assumptions"), "title"), 1), close, margins=(0, 0, 6, 0))
        self.setLayout(column(top, (self._scroller, 1), ending, gap=3, margins=(12, 7, 6, 10)))

    def present(self, results: Results) -> None:
        super().present(results)
        self._warning.setVisible(bool(words.costs_warning(results)))

    def go_to(self, setting: str) -> None:
        """Put the keys in the field of `setting`, and bring it into view."""
        if field := self.findChild(Field, setting):
            self._unfold(self._rarer.isAncestorOf(field) or not self._rarer.isHidden())
            field.setFocus()
            field.selectAll()
            self._scroller.ensureWidgetVisible(field)

    def _unfold(self, is_open: bool) -> None:
        self._rarer.setVisible(is_open)
        self._fold.setText(tr("▾ Fewer inputs") if is_open else tr("▸ More inputs"))

    def _line(self, title: str | Callable[[Results], str], control: QWidget, tip: str = "") -> QGridLayout:
        """Set a question beside its control. The question wraps, so that the user's own words are never cut."""
        name, line = label(title if isinstance(title, str) else "", "", wrap=True), QGridLayout()
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name.setBuddy(control)
        if not isinstance(title, str):
            self.bind(lambda results: name.setText(title(results)))
        line.addWidget(name, 0, 0)
        line.addWidget(control, 0, 1)
        line.setColumnStretch(0, 1)
        if tip:
            explain(control, tip)
        return line

    def _slider(self, name: str, setting: str, values: list[float]) -> Slider:
        slider = Slider(name, values, lambda value, gesture: self.store.change(gesture, **{setting: value}))
        slider.setObjectName(f"{setting}_slider")
        return slider

    def _share_of_amount(self, outcome: str) -> QWidget:
        field = Field(self, f"{outcome}_amount", SHARE, width=FIELD)
        line = self._line(
            tr("Plus, of its amount"), field, tr("The share of each case's own amount that it costs as well.")
        )
        return shown(self, lambda results: results.assumptions.miss_amount is not None, line)

    def _mistakes(self) -> list[Item]:
        def slide(slider: Slider, mistake: str, results: Results) -> None:
            cost = getattr(results.plan.costs, mistake)
            if cost not in slider.values:
                slider.values = costs_around(cost)
            slider.show_value(cost)

        def title(mistake: str, results: Results) -> str:
            return tr("{mistake} costs", mistake=getattr(results.words, mistake))

        items: list[Item] = [_section(tr("The mistakes"))]
        for mistake in ("miss", "false_alarm"):
            field = CostField(self, mistake, FIELD)
            slider = self._slider(field.accessibleName(), f"{mistake}_cost", [])
            self.bind(partial(slide, slider, mistake))
            items += [self._line(partial(title, mistake), field, tr("What one such case costs. Below 0 it is a gain."))]
            items += [slider, self._share_of_amount(mistake)]
        return items

    def _action(self) -> list[Item]:
        cost = Field(self, "action_cost", MONEY, tr("nothing"), FIELD)
        share, capacity = (
            Field(self, "success_share", SHARE, tr("all"), FIELD),
            Field(self, "capacity", WHOLE, tr("no limit"), FIELD),
        )
        slider = self._slider(share.accessibleName(), "success_share", SHARES)
        self.bind(lambda results: slider.show_value(results.plan.costs.success))
        works = tr("The share of the flagged positives whom the action saves. The others still cost a miss.")
        review = self._line(tr("One review costs"), Field(self, "review_cost", MONEY, width=FIELD))
        return [
            _section(tr("The action")),
            self._line(
                tr("Each flag also costs"),
                cost,
                tr("What acting on one flag costs, right or wrong. It adds to the other costs."),
            ),
            self._line(tr("It works on"), share, works),
            shown(self, lambda results: results.assumptions.success_share is not None, slider),
            self._line(
                words.capacity_question, capacity, tr("How many flagged cases the team can handle, in the same period.")
            ),
            shown(self, lambda results: results.tiers, review),
        ]

    def _cases(self) -> list[Item]:
        volume, rate = Field(self, "volume", WHOLE, " ", FIELD), Field(self, "base_rate", SHARE, " ", FIELD)
        slider = self._slider(tr("Base rate"), "base_rate", BASE_RATES)

        def present(results: Results) -> None:
            """An empty field shows what stands in for it."""
            volume.setPlaceholderText(numbers.count(results.outcomes.cases))
            rate.setPlaceholderText(numbers.percent(results.outcomes.base_rate))
            slider.show_value(results.outcomes.base_rate or 0)
            for control in (rate, slider):
                control.setEnabled(all(results.ledger.sizes))

        self.bind(present)
        of_volume = tr("How many cases the real operation has. Leave it empty for as many as there are here.")
        of_rate = tr("The positives' share in the real operation. Leave it empty for their share here.")
        return [
            _section(tr("The cases")),
            self._line(lambda now: tr("How many {cases}?", cases=now.words.cases), volume, of_volume),
            self._line(tr("In what period?"), PeriodBox(self)),
            self._line(lambda now: tr("Share of {positives}", positives=now.words.positives), rate, of_rate),
            slider,
        ]

    def _rare(self) -> list[Item]:
        items: list[Item] = []
        for outcome, title in (("hit", tr("A catch costs")), ("pass", tr("A right skip costs"))):
            field = Field(self, f"{outcome}_cost", MONEY, width=FIELD)
            items += [self._line(title, field, tr("What one such case costs. Below 0 it is a gain."))]
            items += [self._share_of_amount(outcome)]
        tip = tr("Let a mistake cost a share of each case's own amount, such as its loan.")
        amounts = button(tr("Add amounts…"), lambda: run_command(self, "columns"), "small", tip, "amount")
        tip = tr("Use your own words, such as customers and leavers.")
        naming = button(tr("Name the cases…"), lambda: run_command(self, "columns"), "small", tip, "words")
        return [
            *items,
            self._line(tr("Round cutoffs to"), Field(self, "step", SCORE, tr("none"), FIELD)),
            shown(self, lambda now: now.study.cases.path and now.sweep.amounts is None, amounts),
            shown(self, lambda now: now.study.cases.path and now.study.cases.words == Words(), naming),
        ]


def _section(title: str) -> QLabel:
    made = label(title, "section")
    made.setContentsMargins(0, 5, 0, 0)
    return made


class PeriodBox(QComboBox):
    def __init__(self, owner: Panel) -> None:
        super().__init__()
        self.setObjectName("period")
        self.setAccessibleName(tr("Period"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for period, title in words.period_titles().items():
            self.addItem(title, period)
        self.activated.connect(lambda: owner.store.change(period=self.currentData()))
        owner.bind(lambda results: self.setCurrentIndex(max(self.findData(results.assumptions.period), 0)))


class EachCase(Painted):
    """What one case of each outcome costs once all the fields are combined, laid out like the tiles."""

    minds_moves = False

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("each_case")
        self.wish(240, 76, least=(180, 76))

    def present(self, results: Results) -> None:
        self.setAccessibleName("; ".join(f"{name} {price}" for name, price in self._prices(results)))
        explain(self, self.accessibleName())
        self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        width, height = (canvas.width - 4) / 2, (canvas.height - 4) / 2
        for index, (cell, (name, price)) in enumerate(zip(QUADRANTS, self._prices(results), strict=True)):
            box = QRectF(index % 2 * (width + 4), index // 2 * (height + 4), width, height)
            canvas.box(box, canvas.theme.tint(cell), 6)
            canvas.text(box.left() + 7, box.top() + 10, name, "ink", SMALL, room=width - 12)
            canvas.text(box.left() + 7, box.top() + 26, price, "ink", BODY, BOLD, room=width - 12)

    def _prices(self, results: Results) -> list[tuple[str, str]]:
        each = results.plan.costs.each
        return [(cell_name(results, cell), price_of(results, each[cell], is_short=True)) for cell in QUADRANTS]
