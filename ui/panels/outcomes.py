"""The row of the Outcomes tab, which chooses the chart under the dots and has the two costs at hand."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels.view_controls import shown
from ui.panels.views import VIEWS
from ui.state.store import Store
from ui.theme import GAP
from ui.widgets.controls import CostField, live_label
from ui.widgets.panel import Panel, row

CHARTS = ("outcomes", "ranking.rates", "ranking.benefit")


class ChartChoice(Panel):
    """The fields give way to the assumptions when those are open, when two costs tell only part, or room is short."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._has_fields = True
        self._chooser = QComboBox()
        self._chooser.setObjectName("chart")
        self._chooser.setAccessibleName(tr("Chart under the dots"))
        self._chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name in CHARTS:
            self._chooser.addItem(str(VIEWS[name].title), name)
        self._chooser.activated.connect(lambda: store.change_quietly(view=self._chooser.currentData()))
        fields = (
            live_label(self, lambda results: results.words.miss, 110),
            CostField(self, "miss", 66),
            live_label(self, lambda results: results.words.false_alarm, 130),
            CostField(self, "false_alarm", 66),
        )
        self._fields = shown(self, self._offers_costs, *fields)
        self.setLayout(row(self._chooser, 1, self._fields))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.store.results)

    def offer_fields(self, is_offered: bool) -> None:
        self._has_fields = is_offered
        self.present(self.store.results)

    def present(self, results: Results) -> None:
        super().present(results)
        self._chooser.setCurrentIndex(self._chooser.findData(results.display.view))
        self._chooser.setHidden(
            "tabs" in results.display.hidden or (results.shows_lanes and results.display.view == "outcomes")
        )

    def _offers_costs(self, results: Results) -> bool:
        is_more = results.assumptions.has_action or results.sweep.amounts is not None
        taken = 0 if "tabs" in results.display.hidden else self._chooser.sizeHint().width() + 2 * GAP
        has_room = self.width() - taken >= self._fields.sizeHint().width()
        return self._has_fields and has_room and not is_more and results.display.view == "outcomes"
