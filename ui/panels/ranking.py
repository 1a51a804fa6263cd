"""The page of the Ranking tab: how well do the scores order the cases, whatever the cutoff?"""

from functools import partial

from PySide6.QtGui import QResizeEvent

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels import view_controls as controls
from ui.panels.exhibit import COLUMN_GAP
from ui.panels.views import VIEWS
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import Facts, lead
from ui.wording.tables import Fact

CURVES = ("ranking.roc", "ranking.precision-recall", "ranking.gains")
ROOM_FOR_FACTS = 330
"""In units. On a lower page the curves take the room of the figures."""


class Curves(Panel):
    """The three curves side by side, each over its figures, under the sentence of the one that the view names."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._facts = [Facts(store, partial(self._figures, name)) for name in CURVES]
        columns = []
        for name, facts in zip(CURVES, self._facts, strict=True):
            facts.wish(200, 72, least=(120, 66))
            title, chart = label(str(VIEWS[name].title), "section"), VIEWS[name].evidence[0](self)
            columns.append((column(title, (chart, 1), facts, gap=2), 1))
        draw = button(tr("Draw a pair"), partial(controls.draw_pairs, store, 1), "small", name="pairs")
        sentence = lead(store, self._sentence)
        foot = row(controls.shown(self, lambda now: now.study.main.auc, draw), 1, *controls.tops(self))
        self.setLayout(column(sentence, (row(*columns, gap=COLUMN_GAP), 1), foot, gap=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for facts in self._facts:
            facts.setVisible(self.height() >= self.store.theme.px(ROOM_FOR_FACTS))

    def _sentence(self, results: Results) -> str:
        write = VIEWS[results.display.view if results.display.view in CURVES else CURVES[0]].sentence
        return write(self.store) if write else ""

    def _figures(self, name: str, _results: Results) -> list[Fact]:
        gather = VIEWS[name].facts
        return gather(self.store) if gather else []
