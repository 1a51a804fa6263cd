"""The Outcomes tab: the matrix, the rates made of it, and what it costs."""

from PySide6.QtGui import QResizeEvent

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels.rates import RATES, rates_card, revealed
from ui.panels.recommendation import recommendation, use_button
from ui.panels.tiles import matrix
from ui.plots.cost import CostCurve
from ui.state.store import Store
from ui.widgets.controls import CostField, button, label, live_label
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import note
from ui.wording.quantities import a_period

FIELD = 66


class CostCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        go = use_button(self)
        self.bind(lambda results: self._light(store.lit == "cost"))
        fields = (
            live_label(self, lambda results: results.words.miss, 90),
            CostField(self, "miss", FIELD),
            live_label(self, lambda results: results.words.false_alarm, 110),
            CostField(self, "false_alarm", FIELD),
        )
        self._names = fields[0], fields[2]
        more = button(tr("Costs…"), lambda: store.change_quietly(view="policies.costs"), "small", name="costs")

        def offer_costs(results: Results) -> None:
            """Two fields would tell only part of what an action or the amounts cost."""
            is_more = results.assumptions.has_action or results.sweep.amounts is not None
            more.setVisible(is_more)
            for field in fields:
                field.setHidden(is_more)

        self.bind(offer_costs)
        self._costs = costs = row(*fields[:2], 1, *fields[2:], more, gap=6)
        caveat = note(store, lambda _: recommendation(store), 28)
        self._title = label("", "title")
        self.bind(lambda results: self._title.setText(a_period(results, tr("Total cost"))))
        self.setLayout(
            column(
                row(self._title, (costs, 1), gap=18),
                (CostCurve(store), 1),
                row((caveat, 1), go),
                gap=2,
                margins=(10, 6, 10, 4),
            )
        )

        self.bind(lambda _: self._fit_title())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        """It gives way to the names of the costs, which then wrap rather than be cut."""
        names = sum(name.fontMetrics().horizontalAdvance(name.text()) for name in self._names)
        is_tight = self.width() < names + self.store.theme.px(2 * FIELD) + 44
        for name in self._names:
            name.setWordWrap(is_tight)
        needed = self._title.sizeHint().width() + self._costs.sizeHint().width() + 44
        self._title.setHidden(self.width() < needed or (is_tight and not self._names[0].isHidden()))

    def _light(self, is_lit: bool) -> None:
        theme = self.store.theme
        sheet = f'QFrame[role="card"] {{ border-color: {theme.tp}; }}' if is_lit else ""
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)


def outcomes_tab(store: Store) -> Panel:
    tab = Panel(store)
    tiles, rates = revealed(tab, matrix(store), "tiles"), revealed(tab, rates_card(store), *RATES)
    tab.setLayout(row((tiles, 33), (rates, 29), (revealed(tab, CostCard(store), "cost"), 38)))
    return tab
