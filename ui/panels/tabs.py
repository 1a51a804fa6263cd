"""The main card: the tabs, the picture, and under it the page of the view that the settings name."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTabBar, QWidget

from engine.analysis.results import Results
from engine.text.markup import plain
from engine.text.sentences import Text, tr
from ui.panels import questions
from ui.panels.calibration import Calibration
from ui.panels.compare import SUBJECTS, Subjects, comparable
from ui.panels.exhibit import Exhibit
from ui.panels.outcomes import CHARTS, ChartChoice
from ui.panels.picture import Picture
from ui.panels.policies import Policies
from ui.panels.ranking import CURVES, Curves
from ui.panels.views import VIEWS
from ui.plots.cost import CostCurve
from ui.state.store import Store
from ui.state.worker import is_working
from ui.theme import SMALL
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import run_command
from ui.wording.quantities import assumptions

PAUSE_MS = 60
ROOM_FOR_LEGEND = 110


@dataclass(frozen=True)
class Tab:
    """Its `page` shows several of its views at once. Any other stands alone, and the `selector` leads to it."""

    title: Text
    views: tuple[str, ...]
    page: Callable[[Store], Panel] | None = None
    selector: Callable[[Store], Panel] | None = None
    alone: tuple[str, ...] = ()


TABS = (
    Tab(Text("Outcomes"), CHARTS, selector=ChartChoice),
    Tab(Text("Policies"), tuple(f"policies.{name}" for name in ("compare", "costs", "goals", "tiers")), Policies),
    Tab(Text("Ranking"), (*CURVES, "ranking.pairs"), Curves, alone=("ranking.pairs",)),
    Tab(Text("Calibration"), tuple(name for name in VIEWS if name.startswith("calibration.")), Calibration),
    Tab(Text("How sure?"), questions.VIEWS, selector=questions.Questions),
    Tab(Text("Compare"), SUBJECTS, selector=Subjects),
)
OUTCOMES, POLICIES, *_, COMPARE = TABS


def tab_of(view: str) -> Tab:
    return next(tab for tab in TABS if view in tab.views)


class Tabs(Panel):
    """While the tabs are hidden, as in a lesson, the view stands alone under the dots."""

    def __init__(self, store: Store, picture: Picture) -> None:
        super().__init__(store, "card")
        self.bar, self._picture = QTabBar(), picture
        self._made: dict[object, Panel] = {}  # the pages and selectors by their makers, and the exhibits by their names
        self._last_views: dict[Tab, str] = {}
        self._shown: object = None
        self._withheld = (False, False)
        self.bar.setObjectName("tabs")
        self.bar.setAccessibleName(tr("Tabs"))
        self.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.bar.setDrawBase(False)
        self.bar.setExpanding(False)
        self.bar.setUsesScrollButtons(False)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in TABS[:-1]:
            self.bar.addTab(str(tab.title))
        self.bar.currentChanged.connect(self.open_tab)
        self._below, self._pages = QWidget(), column(gap=4)
        self._beside = row((self._pages, 1), gap=14, margins=(6, 4, 6, 2))
        self._below.setLayout(self._beside)
        self._top, self._second = (
            row(self.bar, 0, (picture.tools, 1), gap=12, margins=(2, 0, 2, 0)),
            row(margins=(8, 0, 2, 0)),
        )
        self._column = column(self._top, self._second, picture, self._below, gap=0, margins=(5, 3, 5, 5))
        self.setLayout(self._column)
        self.choice = ChartChoice(store)
        self._add(ChartChoice, self.choice)

    def prepare_views(self) -> None:
        """Make the pages ahead of time, one at each quiet moment, so that opening a tab does not have to."""
        wanted = (key for tab in TABS for name in tab.views for key in self._keys(name, is_alone=False))
        if unmade := next((key for key in wanted if key not in self._made), None):
            if not is_working(self.window()) and not QApplication.mouseButtons():
                self._part(unmade).ensurePolished()
            QTimer.singleShot(PAUSE_MS, self, self.prepare_views)

    def open_tab(self, index: int) -> None:
        """Turn to the view that was last shown on that tab."""
        if index < self.bar.count():
            tab, results = TABS[index], self.store.results
            views = (comparable(results) or tab.views) if tab is COMPARE else tab.views
            last = self._last_views.get(tab)
            self.store.point(None)
            self.store.change_quietly(view=last if last in views else views[0])

    def turn(self, by: int) -> None:
        """Go to the next tab, or with -1 to the one before."""
        self.open_tab((self.bar.currentIndex() + by) % self.bar.count())

    def withhold(self, figures: bool, shortcuts: bool) -> None:
        """For a lesson, leave out a view's sentence and figures, or the recommendation."""
        self._withheld = (figures, shortcuts)
        self.present(self.store.results)

    def present(self, results: Results) -> None:
        name, hidden = results.display.view, results.display.hidden
        tab, has_evidence = tab_of(name), bool(VIEWS[name].when(results))
        key = (
            name,
            hidden,
            self._withheld,
            has_evidence,
            results.shows_lanes,
            tab is COMPARE or bool(comparable(results)),
        )
        if key != self._shown:
            self._shown = key
            focused = self.window().focusWidget()
            self._mark(tab, has_compare=key[-1], is_hidden="tabs" in hidden)
            self._turn_to(name, hidden, has_evidence)
            if focused and self.isAncestorOf(focused) and not focused.isVisible():
                run_command(self, "focus")  # Qt would pick some field of the new page
        self._place_tools()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tools()

    def _mark(self, tab: Tab, has_compare: bool, is_hidden: bool) -> None:
        with QSignalBlocker(self.bar):
            self.bar.removeTab(TABS.index(COMPARE))
            if has_compare:
                self.bar.addTab(str(COMPARE.title))
            self.bar.setCurrentIndex(TABS.index(tab))
        self.bar.setHidden(is_hidden)

    def _turn_to(self, name: str, hidden: frozenset[str], has_evidence: bool) -> None:
        tab, is_alone, is_bare = tab_of(name), "tabs" in hidden, name == "outcomes" and "cost" in hidden
        if name != "policies.costs":
            self._last_views[tab] = name
        wanted = [] if is_bare else [self._part(key) for key in self._keys(name, is_alone)]
        for part in sorted(self._made.values(), key=wanted.__contains__):
            part.setVisible(part in wanted)
            if part in wanted and isinstance(part, Exhibit):
                part.withhold(self._withheld[0] and name != "outcomes", self._withheld[1])
        self._below.setHidden(is_bare)
        controls = (each for part in wanted for each in part.findChildren(QWidget))
        by_key = [each for each in controls if each.focusPolicy() & Qt.FocusPolicy.TabFocus and self.isAncestorOf(each)]
        for first, second in pairwise([self._picture.field, *by_key]):  # a page made late would come last of all
            QWidget.setTabOrder(first, second)
        is_policies = tab is POLICIES and not is_alone
        chart = CostCurve if is_policies else VIEWS[name].under_dots if has_evidence and not is_bare else None
        has_lanes = self.store.results.shows_lanes
        self._picture.show_lanes(has_lanes)
        self._picture.set_chart(None if has_lanes else chart, (2, 1) if name == "outcomes" else (5, 4))
        shares = (1, 0) if chart or is_bare else (2, 3) if is_alone or tab is COMPARE else (1, 3)
        if has_lanes and shares[1]:
            shares = (4, 3) if name == "segments.cutoffs" else (2, 3)
        for half, share in zip((self._picture, self._below), shares, strict=True):
            self._column.setStretchFactor(half, share)
            half.setSizePolicy(
                QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored if share else QSizePolicy.Policy.Preferred
            )
        self._picture.setMinimumHeight(self._picture.minimumSizeHint().height())
        self._column.activate()  # or the new page would be painted once at the size of the old

    def _keys(self, name: str, is_alone: bool) -> list[object]:
        tab = tab_of(name)
        if is_alone:
            return [ChartChoice, name] if name == "outcomes" else [name]
        return [*filter(None, [tab.selector]), tab.page if tab.page and name not in tab.alone else name]

    def _part(self, key: object) -> Panel:
        if key not in self._made:
            self._add(key, key(self.store) if callable(key) else Exhibit(self.store, VIEWS[str(key)]))
        return self._made[key]

    def _add(self, key: object, part: Panel) -> None:
        """A selector goes before the pages, for the Tab key as for the eye."""
        self._made[key] = part
        part.hide()
        if isinstance(part, questions.Questions):
            self._beside.insertWidget(0, part)
        elif any(key is tab.selector for tab in TABS):
            self._pages.insertWidget(0, part)
        else:
            self._pages.addWidget(part, 1)

    def _place_tools(self) -> None:
        """The legend says what a dot stands for, so it takes a row of its own sooner than be cut short."""
        tools, taken = self._picture.tools, 0 if self.bar.isHidden() else self.bar.sizeHint().width()
        on_two_lines = text_width(plain(assumptions(self.store.results)), SMALL) / 2 + ROOM_FOR_LEGEND
        needed = self.store.theme.px(on_two_lines) + tools.minimumSizeHint().width()
        old, new = (self._top, self._second) if self.width() - taken < needed else (self._second, self._top)
        if old.indexOf(tools) >= 0:
            old.removeWidget(tools)
            new.addWidget(tools, 1)
