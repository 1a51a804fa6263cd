"""The view in which the user describes the real operation, once, for every other view to follow."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QSizePolicy, QWidget

from engine.analysis.results import Results
from engine.teaching.sandbox import BASE_RATES
from engine.text import numbers
from engine.text.sentences import tr
from engine.words import Words
from ui.panels.recommendation import recommendation, use_button
from ui.panels.view import COLUMN_GAP, Hint, View
from ui.plots.cost import CostCurve
from ui.state.store import Store
from ui.widgets.controls import MONEY, SCORE, SHARE, WHOLE, CostField, Field, Slider, button, label, live_label
from ui.widgets.panel import column, explain, row
from ui.widgets.requests import run_command
from ui.widgets.text import Facts
from ui.wording import operation as words
from ui.wording.policies import costs_facts

GAP, LABEL, AMPLE = 16, 160, 400
HEIGHT_FOR_FOOT = 200
ROOM_FOR_CURVE, ROOM_FOR_FACTS = 180, 620
"""In units. The questions come first, and what they leave goes to the curve, and then to the figures."""


class Operation(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store, lambda _: recommendation(store))
        self._questions = QWidget()
        groups = (column(group, 1) for group in (self._cases(), self._mistakes(), self._action()))
        self._foot = self._next_steps()
        self._questions.setLayout(column(row(*groups, gap=GAP), self._foot, 1))
        self._questions.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._facts, self._curve = Facts(store, costs_facts), CostCurve(store)
        for extra in (self._facts, self._curve):
            extra.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.fill(self._questions, (self._facts, 1000), (self._curve, 1200), 1)
        self._fitted_for: object = None
        self.bind(self._refit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _refit(self, results: Results) -> None:
        if (key := (results.words, results.assumptions.miss_amount is None, self.store.theme)) != self._fitted_for:
            self._fitted_for = key
            self._share_room()

    def _share_room(self) -> None:
        room = (self.width() - self._questions.sizeHint().width() - COLUMN_GAP) / self.store.theme.scale
        self._curve.setVisible(room >= ROOM_FOR_CURVE)
        self._foot.setVisible(self.height() >= self.store.theme.px(HEIGHT_FOR_FOOT))
        self._facts.setVisible(room >= ROOM_FOR_FACTS)

    def _named(self, write: Callable[[Results], str]) -> QLabel:
        return live_label(self, write, AMPLE if self.store.theme.is_for_export else LABEL)

    def _next_steps(self) -> QWidget:
        store, foot = self.store, QWidget()
        tip = tr("Let a mistake cost a share of each case's own amount, such as its loan.")
        amounts = button(tr("Add amounts…"), lambda: run_command(self, "columns"), "small", tip, "amount")
        tip = tr("Use your own words, such as customers and leavers.")
        naming = button(tr("Name the cases…"), lambda: run_command(self, "columns"), "small", tip, "words")
        go = use_button(self)

        def present(results: Results) -> None:
            amounts.setVisible(results.study.cases.path is not None and results.sweep.amounts is None)
            naming.setVisible(results.study.cases.path is not None and results.study.cases.words == Words())

        self.bind(present)
        foot.setLayout(row((Hint(store, words.operation_hint, 30), 1), naming, amounts, go))
        return foot

    def _cases(self) -> QGridLayout:
        store = self.store
        volume, rate = Field(self, "volume", WHOLE, " ", 92), Field(self, "base_rate", SHARE, " ", 92)
        explain(volume, tr("How many cases the real operation has. Leave it empty for as many as there are here."))
        explain(rate, tr("The positives' share in the real operation. Leave it empty for their share here."))
        slider = Slider(tr("Base rate"), BASE_RATES, lambda share, gesture: store.change(gesture, base_rate=share))
        slider.setObjectName("base_rate_slider")
        slider.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        def present(results: Results) -> None:
            """An empty field shows what stands in for it."""
            volume.setPlaceholderText(numbers.count(results.outcomes.cases))
            rate.setPlaceholderText(numbers.percent(results.outcomes.base_rate))
            slider.show_value(results.outcomes.base_rate or 0)
            for control in (rate, slider):
                control.setEnabled(all(results.ledger.sizes))

        self.bind(present)
        return _grid(
            (self._named(lambda now: tr("How many {cases}?", cases=now.words.cases)), volume),
            (label(tr("In what period?")), PeriodBox(self)),
            (self._named(lambda now: tr("Share of {positives}", positives=now.words.positives)), rate),
            (slider,),
        )

    def _mistakes(self) -> QGridLayout:
        def line(title: QLabel, outcome: str) -> tuple[QWidget, ...]:
            is_mistake, plus = outcome in ("miss", "false_alarm"), label("+")
            fixed = CostField(self, outcome, 66) if is_mistake else Field(self, f"{outcome}_cost", MONEY, width=66)
            share, of_what = Field(self, f"{outcome}_amount", SHARE, width=56), label(tr("of amount"))

            def present(results: Results) -> None:
                for part in (plus, share, of_what):
                    part.setVisible(results.assumptions.miss_amount is not None)

            self.bind(present)
            explain(fixed, tr("What one such case costs. Below 0 it is a gain."))
            explain(share, tr("The share of each case's own amount that it costs as well."))
            return title, fixed, plus, share, of_what

        return _grid(
            line(self._named(lambda now: tr("{mistake} costs", mistake=now.words.miss)), "miss"),
            line(self._named(lambda now: tr("{mistake} costs", mistake=now.words.false_alarm)), "false_alarm"),
            line(label(tr("A catch costs")), "hit"),
            line(label(tr("A right skip costs")), "pass"),
        )

    def _action(self) -> QGridLayout:
        cost, share = Field(self, "action_cost", MONEY, "–", 70), Field(self, "success_share", SHARE, tr("all"), 70)
        explain(cost, tr("What acting on one flag costs, right or wrong. It adds to the other costs."))
        explain(share, tr("The share of the flagged positives whom the action saves. The others still cost a miss."))
        capacity, step = Field(self, "capacity", WHOLE, tr("no limit"), 70), Field(self, "step", SCORE, tr("none"), 70)
        explain(capacity, tr("How many flagged cases the team can handle, in the same period."))
        return _grid(
            (label(tr("Acting on a flag costs")), cost),
            (label(tr("Success rate")), share),
            (label(tr("Team's capacity")), capacity),
            (label(tr("Round cutoffs to")), step),
        )


class PeriodBox(QComboBox):
    def __init__(self, owner: View) -> None:
        super().__init__()
        self.setObjectName("period")
        self.setAccessibleName(tr("Period"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for period, title in words.period_titles().items():
            self.addItem(title, period)
        self.activated.connect(lambda: owner.store.change(period=self.currentData()))
        owner.bind(lambda results: self.setCurrentIndex(max(self.findData(results.assumptions.period), 0)))


def _grid(*lines: tuple[QWidget, ...]) -> QGridLayout:
    """A line of one widget takes the whole width."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(5)
    grid.setVerticalSpacing(3)
    for index, line in enumerate(lines):
        for place, widget in enumerate(line):
            grid.addWidget(widget, index, place, 1, -1 if len(line) == 1 else 1)
    return grid
