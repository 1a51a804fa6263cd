"""What an audience sees: the headline, the dots and the row of tabs. The window adds the chrome."""

import weakref
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import PARTS
from ui.panels.dots import DotsCard
from ui.panels.notices import Notices
from ui.panels.tabs import TabsRow
from ui.state.store import Store
from ui.theme import HEADLINE
from ui.widgets.panel import Panel, column
from ui.widgets.text import Sentence
from ui.wording.outcomes import headline, longest_headline

LEAST_SIZE = (760, 430)
"""In units. The window's type is never so large that the stage gets less."""
LOWER_SHARE, ROOMY_TABS = 0.48, 262
PRESENTED_SIZE = (1130, 620)
BELOW_THE_DOTS = frozenset(PARTS) - {"headline"}


class Stage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.headline = Sentence(store, self._headline, HEADLINE, 42, ground="ground")
        self.headline.setObjectName("headline")
        self.notices, self.dots, self.tabs = Notices(store), DotsCard(store), TabsRow(store)
        self._plan: Callable[[], object] = lambda: None
        self._lower_share = LOWER_SHARE
        self._divider = QSplitter(Qt.Orientation.Vertical)
        self._divider.setChildrenCollapsible(False)
        self._divider.setHandleWidth(7)
        self._divider.addWidget(self.dots)
        self._divider.addWidget(self.tabs)
        self._divider.setStretchFactor(0, 1)
        self._divider.splitterMoved.connect(self._divider_moved)
        self._column = column(self.headline, self.notices, (self._divider, 1), gap=0, margins=(16, 5, 16, 12))
        self._stand_in: QWidget | None = None
        self.setLayout(self._column)
        self.wish(*LEAST_SIZE)

    def introduce(self, line: QWidget) -> None:
        self._column.insertWidget(0, line)

    def give_way_to(self, stand_in: QWidget | None) -> None:
        """It takes the place of the dots and the tabs, and is deleted when another or None takes its own."""
        if self._stand_in:
            self._stand_in.hide()
            self._stand_in.deleteLater()
        self._stand_in = stand_in
        self._divider.setHidden(stand_in is not None)
        if stand_in:
            self._column.addWidget(stand_in, 1)
            stand_in.show()

    def present(self, results: Results) -> None:
        chosen = results.settings
        self.headline.setHidden("headline" in chosen.display.hidden and not self.store.theme.is_for_audience)
        self.tabs.setHidden(chosen.display.view == "outcomes" and chosen.display.hidden >= BELOW_THE_DOTS)

    def heightForWidth(self, width: int) -> int:
        """A wrapped banner makes the scroll area ask; only a stage that cannot fit should scroll."""
        return self.store.theme.px(LEAST_SIZE[1] - 20) + self.notices.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        lower = round(self._divider.height() * self._lower_share)
        if self._lower_share == LOWER_SHARE:  # in a low window the dots give way first
            lower = max(lower, self.store.theme.px(ROOMY_TABS))
        self._divider.setSizes([self._divider.height() - lower, lower])

    def _divider_moved(self) -> None:
        self._lower_share = self.tabs.height() / self._divider.height()

    def _headline(self, results: Results) -> str:
        if results.plan is not self._plan():
            self._plan, self.headline.longest = weakref.ref(results.plan), longest_headline(results)
        return "" if "headline" in results.display.hidden else headline(results)
