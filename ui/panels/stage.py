"""What an audience sees: the headline, the dots and the row of tabs. The window adds the chrome."""

import weakref
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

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

DESIGN_SIZE = (1366, 690)
"""The stage of a laptop, at which the scale is 1."""
LEAST_SIZE, COMFORTABLE_WIDTH = (890, 540), 1100
PRESENTED_SIZE = (1130, 620)
SMALLEST_SCALE, SMALLEST_SHARED_SCALE = 0.85, 0.8
BELOW_THE_DOTS = frozenset(PARTS) - {"headline"}


def scale_for(width: int, height: int, beside: int = 0) -> float:
    """Type grows with the window, though more slowly, so that a large screen also gains room.

    `beside` is the width, in units, of a panel that shares the window with the stage.
    """
    fit = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    scale = max(round((fit if fit < 1 else 1 + (fit - 1) * 0.75) * 20) / 20, SMALLEST_SCALE)
    return min(scale, max(int(width / (COMFORTABLE_WIDTH + beside) * 50) / 50, SMALLEST_SHARED_SCALE))


class Stage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.headline = Sentence(store, self._headline, HEADLINE, 42, ground="ground")
        self.headline.setObjectName("headline")
        self.notices, self.dots, self.tabs = Notices(store), DotsCard(store), TabsRow(store)
        self._plan: Callable[[], object] = lambda: None
        self._lower_share = 0.48
        self._divider = QSplitter(Qt.Orientation.Vertical)
        self._divider.setChildrenCollapsible(False)
        self._divider.setHandleWidth(7)
        self._divider.addWidget(self.dots)
        self._divider.addWidget(self.tabs)
        self._divider.setStretchFactor(0, 1)
        self._divider.splitterMoved.connect(self._divider_moved)
        self.setLayout(column(self.headline, self.notices, (self._divider, 1), gap=0, margins=(16, 5, 16, 12)))
        self.wish(*LEAST_SIZE)

    def present(self, results: Results) -> None:
        chosen = results.settings
        self.headline.setHidden("headline" in chosen.hidden and not self.store.theme.is_for_audience)
        self.tabs.setHidden(chosen.view == "outcomes" and chosen.hidden >= BELOW_THE_DOTS)

    def heightForWidth(self, width: int) -> int:
        """A wrapped banner makes the scroll area ask; only a stage that cannot fit should scroll."""
        return self.store.theme.px(LEAST_SIZE[1] - 60) + self.notices.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        lower = round(self._divider.height() * self._lower_share)
        self._divider.setSizes([self._divider.height() - lower, lower])

    def _divider_moved(self) -> None:
        self._lower_share = self.tabs.height() / self._divider.height()

    def _headline(self, results: Results) -> str:
        if results.plan is not self._plan():
            self._plan, self.headline.longest = weakref.ref(results.plan), longest_headline(results)
        return "" if "headline" in results.settings.hidden else headline(results, self.store.cutoff_places)
