"""The row under the dots: the tab bar, the strip of counts, and the view that the settings name."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy, QStackedLayout, QTabBar, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import VIEWS
from engine.text.sentences import Text, tr
from ui.panels import calibration, live_test, policies, ranking, segments, uncertainty
from ui.panels.outcomes import outcomes_tab
from ui.panels.tiles import strip
from ui.panels.view import Tab, View
from ui.state.store import Store
from ui.state.worker import is_working
from ui.widgets.controls import button
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import run_command
from ui.widgets.text import Facts

TABS = (
    Tab(Text("Outcomes"), {"outcomes": (Text("Outcomes"), outcomes_tab)}, is_bare=True),
    policies.TAB,
    ranking.TAB,
    calibration.TAB,
    segments.TAB,
    uncertainty.TAB,
    live_test.TAB,
)
PAUSE_MS = 60
UNLIMITED = 2**24 - 1


class Page(Panel):
    """One tab: a selector, and its views, each made when first wanted."""

    def __init__(self, store: Store, tab: Tab) -> None:
        super().__init__(store, "" if tab.is_bare else "card")
        self.last_view = next(iter(tab.views))
        self._tab, self._stack = tab, QStackedLayout()
        self._made: dict[str, Panel] = {}
        self._choices = {
            name: button(title, partial(store.change_quietly, view=name), "choice")
            for name, (title, _) in tab.views.items()
            if len(tab.views) > 1
        }
        for choice in self._choices.values():
            choice.setCheckable(True)
            choice.setMinimumHeight(18)  # they close up in a low window
            choice.clicked.connect(self._mark)
        selector = [column(*self._choices.values(), 1, gap=2, margins=(0, 4, 0, 0))] * bool(self._choices)
        margins = (0, 0, 0, 0) if tab.is_bare else (8 if selector else 14, 5, 14, 8)
        self.setLayout(row(*selector, (self._stack, 1), gap=18, margins=margins))

    def has(self, name: str) -> bool:
        return name in self._made

    def view(self, name: str) -> Panel:
        if name not in self._made:
            self._made[name] = self._tab.views[name][1](self.store)
            self._stack.addWidget(self._made[name])
        return self._made[name]

    def turn_to(self, name: str) -> None:
        self.last_view = name
        self._stack.setCurrentWidget(self.view(name))
        self._mark()

    def veil(self, selector: bool, figures: bool, shortcuts: bool) -> None:
        for choice in self._choices.values():
            choice.setHidden(selector)
        view = self.view(self.last_view)
        for part in (*view.findChildren(Facts), *([view.sentence] if isinstance(view, View) else [])):
            if bool(part.property("veiled")) != figures:
                part.setProperty("veiled", figures)
                part.setHidden(figures)
        for each in view.findChildren(QPushButton):
            if each.property("role") == "go" and bool(each.property("veiled")) != shortcuts:
                each.setProperty("veiled", shortcuts)
                each.setMaximumWidth(0 if shortcuts else UNLIMITED)  # its view says when it is shown and enabled
                each.blockSignals(shortcuts)

    def _mark(self) -> None:
        for name, choice in self._choices.items():
            choice.setChecked(name == self.last_view)


class TabsRow(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.bar, self._strip, self._stack, self._top = QTabBar(), strip(store), QStackedLayout(), QWidget()
        self._pages: dict[int, Page] = {}
        self._shown: object = None
        self._veiled = (False, False)
        self.bar.setObjectName("tabs")
        self.bar.setAccessibleName(tr("Tabs"))
        self.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.bar.setDrawBase(False)
        self.bar.setExpanding(False)
        self.bar.setUsesScrollButtons(False)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in TABS:
            self.bar.addTab(tab.title)
        self.bar.currentChanged.connect(self.open_tab)
        self._top.setLayout(row(self.bar, 1, self._strip))
        self.setLayout(column(self._top, (self._stack, 1)))
        self.wish(900, 292, least=(720, 205))

    def page(self, index: int) -> Page:
        if index not in self._pages:
            self._pages[index] = Page(self.store, TABS[index])
            self._stack.addWidget(self._pages[index])
        return self._pages[index]

    def prepare_views(self) -> None:
        """Make the views ahead of time, one at each quiet moment, so that opening a tab does not have to."""
        pages = ((self.page(index), tab) for index, tab in enumerate(TABS))
        if unmade := next(((page, name) for page, tab in pages for name in tab.views if not page.has(name)), None):
            if not is_working(self.window()) and not QApplication.mouseButtons():
                page, name = unmade
                for widget in (page, page.view(name)):
                    widget.ensurePolished()
            QTimer.singleShot(PAUSE_MS, self, self.prepare_views)

    def open_tab(self, index: int) -> None:
        self.store.change_quietly(view=self.page(index % len(TABS)).last_view)

    def turn(self, by: int) -> None:
        """To the next view or the last, across the tabs."""
        self.store.change_quietly(view=VIEWS[(VIEWS.index(self.store.settings.display.view) + by) % len(VIEWS)])

    def veil(self, figures: bool, shortcuts: bool) -> None:
        """For a lesson: leave out a view's sentence and figures, and the buttons that go to the best cutoff."""
        self._veiled = (figures, shortcuts)
        self.present(self.store.results)

    def present(self, results: Results) -> None:
        name, hidden = results.display.view, results.display.hidden
        if (name, hidden, self._veiled) == self._shown:
            return
        self._shown = (name, hidden, self._veiled)
        index = next(index for index, tab in enumerate(TABS) if name in tab.views)
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(index)
        self.bar.setHidden("tabs" in hidden)
        self._strip.setHidden(TABS[index].is_bare or "tiles" in hidden)
        focused = self.window().focusWidget()
        self.page(index).turn_to(name)
        self.page(index).veil("tabs" in hidden and not self.store.theme.is_for_audience, *self._veiled)
        self._stack.setCurrentWidget(self.page(index))
        if focused and self.isAncestorOf(focused) and not focused.isVisible():
            run_command(self, "focus")  # Qt would pick some field of the new view
