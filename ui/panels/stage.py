"""What an audience sees: the headline over the main card, beside the tiles and the rates."""

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from ui.panels.notices import Notices
from ui.panels.picture import Picture
from ui.panels.rates import RATES, rates_card, revealed
from ui.panels.tabs import PAUSE_MS, Tabs
from ui.panels.tiles import matrix
from ui.state.store import Store
from ui.theme import HEADLINE
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import Sentence
from ui.wording.outcomes import headline, longest_headline

if TYPE_CHECKING:
    from ui.panels.assumptions import Drawer

LEAST_SIZE = (760, 430)
"""In units. The window's type is never so large that the stage gets less."""
PRESENTED_SIZE = (1130, 620)
COUNTS_SHARE, COUNTS_WIDTHS = 0.27, (280, 400)


class Stage(Panel):
    drawn = Signal(bool)  # the assumptions were opened, or closed

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.headline = Sentence(store, self._headline, HEADLINE, 42, ground="ground")
        self.headline.setObjectName("headline")
        self.notices, self.dots = Notices(store), Picture(store)
        self.tabs, self._counts = Tabs(store, self.dots), QWidget()
        tiles, rates = revealed(self, matrix(store), "tiles"), revealed(self, rates_card(store), *RATES)
        self._cards = tiles, rates
        self._counts.setLayout(column((tiles, 1), (rates, 1), 0, gap=10))
        self.drawer: Drawer | None = None  # made after the first painting
        self._plan: Callable[[], object] = lambda: None
        self._view = ""
        self._body, self._row = QWidget(), row((self.tabs, 1), self._counts, gap=10)
        self._body.setLayout(self._row)
        self._column = column(self.headline, self.notices, (self._body, 1), gap=0, margins=(14, 5, 14, 12))
        self._stand_in: QWidget | None = None
        self.setLayout(self._column)
        self.wish(*LEAST_SIZE)

    @property
    def shows_assumptions(self) -> bool:
        return self.drawer is not None and not self.drawer.isHidden()

    def show_assumptions(self, is_open: bool, setting: str = "") -> None:
        """Open the drawer in the place of the tiles and rates, at the field of `setting`, or close it."""
        if is_open:
            self._make_drawer()
        if self.drawer:
            had_keys = self.drawer.isAncestorOf(self.window().focusWidget() or self)
            self.drawer.setVisible(is_open)
            self._share_room()
            self.tabs.choice.offer_fields(not is_open)
            if is_open and setting:
                self.drawer.go_to(setting)
            elif had_keys and not is_open:
                self.dots.plot.setFocus()
        self.drawn.emit(is_open)

    def prepare_views(self) -> None:
        """Make the drawer and the pages ahead of time."""
        self._make_drawer()
        QTimer.singleShot(PAUSE_MS, self, self.tabs.prepare_views)

    def _make_drawer(self) -> None:
        if self.drawer is None:
            from ui.panels.assumptions import Drawer

            self.drawer = Drawer(self.store)
            self.drawer.hide()
            self._row.addWidget(self.drawer)
            self.drawer.ensurePolished()

    def introduce(self, line: QWidget) -> None:
        self._column.insertWidget(0, line)

    def give_way_to(self, stand_in: QWidget | None) -> None:
        """It takes the place of all under the headline, and is deleted when another or None takes its own."""
        if self._stand_in:
            self._stand_in.hide()
            self._stand_in.deleteLater()
        self._stand_in = stand_in
        self._body.setHidden(stand_in is not None)
        if stand_in:
            self._column.addWidget(stand_in, 1)
            stand_in.show()

    def present(self, results: Results) -> None:
        super().present(results)
        view, before, self._view = results.display.view, self._view, results.display.view
        self.headline.setHidden("headline" in results.display.hidden and not self.store.theme.is_for_audience)
        if view != before and view == "policies.costs":
            self.show_assumptions(True)
        self._share_room()

    def heightForWidth(self, width: int) -> int:
        """A wrapped banner makes the scroll area ask; only a stage that cannot fit should scroll."""
        return self.store.theme.px(LEAST_SIZE[1] - 20) + self.notices.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """Before an audience the counts keep their place while they are hidden, so that nothing shifts."""
        theme, hidden = self.store.theme, self.store.settings.display.hidden
        narrowest, widest = map(theme.px, COUNTS_WIDTHS)
        for part in filter(None, (self._counts, self.drawer)):
            part.setFixedWidth(
                min(max(round(self.width() * COUNTS_SHARE), narrowest), widest, round(self.width() * 0.345))
            )
        for card in self._cards:  # one that stands alone in a lesson keeps its shape
            card.setMaximumHeight(max(self.height() // 2, theme.px(150)))
        is_empty = hidden.issuperset(("tiles", *RATES)) and not theme.is_for_audience
        self._counts.setHidden(self.shows_assumptions or is_empty)

    def _headline(self, results: Results) -> str:
        if results.plan is not self._plan():
            self._plan, self.headline.longest = weakref.ref(results.plan), longest_headline(results)
        return "" if "headline" in results.display.hidden else headline(results)
