"""The picture: the dots over a chart on the same axis, with the cutoff typed in its handle."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QScrollBar, QSizePolicy, QStackedLayout, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.teaching.example_names import shown_name
from engine.text.sentences import tr
from ui.panels.cutoff_fields import HandleField
from ui.panels.dot_actions import dots_button
from ui.panels.lanes import Lanes
from ui.plots.cases import CasesPlot
from ui.plots.chart import AxisChart
from ui.state.store import Store
from ui.widgets.controls import button, literal
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import note
from ui.wording.dots import block_legend, pile_legend
from ui.wording.quantities import assumptions
from ui.wording.segment_cutoffs import rule_name

SCROLL_STEPS = 10**9


class Picture(Panel):
    """The dots, and under them whichever chart the view has. `tools` is for the row above, beside the tabs."""

    minds_moves = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = CasesPlot(store)
        self.field, self._review_field = (HandleField(self, self.plot, is_review) for is_review in (False, True))
        self.plot.typed.connect(lambda first: self.start_typing(first, self.plot.moves_review))
        self.plot.clicked.connect(lambda handle: self.start_typing(is_review=bool(handle)))
        self.tools = DotTools(store, self.plot)
        self._charts: dict[object, AxisChart] = {}
        self._lower, self._stack = QWidget(), QStackedLayout()
        self._lower.setLayout(self._stack)
        for part in (self.plot, self._lower):
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._column = column((self.plot, 1), (self._lower, 1), gap=0)
        self._lanes: Lanes | None = None  # made when they are first shown
        self.setLayout(self._column)

    def show_lanes(self, is_shown: bool) -> None:
        """Put a lane for each segment in the place of the dots, or take them away. They take the dots' focus too."""
        if is_shown and self._lanes is None:
            self._lanes = Lanes(self.store)
            self._column.addWidget(self._lanes, 1)
        if self._lanes:
            self._lanes.setVisible(is_shown)
            self.plot.setHidden(is_shown)
            self.plot.setFocusProxy(self._lanes if is_shown else None)  # type: ignore[arg-type]

    def set_chart(self, make: Callable[[Store], AxisChart] | None, shares: tuple[int, int]) -> None:
        """Set a chart under the dots, or none. The two share the height as `shares` says."""
        if make and make not in self._charts:
            chart = self._charts[make] = make(self.store)
            chart.dots = self.plot
            self._stack.addWidget(chart)
        self.plot.has_axis = make is None
        self.plot.update()
        if make:
            self._stack.setCurrentWidget(self._charts[make])
        self._lower.setVisible(make is not None)
        for index, share in enumerate(shares):
            self._column.setStretch(index, share)
        self.wish(600, 260, least=(300, 160 if make else 108))

    def start_typing(self, first: str = "", is_review: bool = False) -> None:
        if self._lanes and self.plot.isHidden():
            self._lanes.start_typing()
            return
        field = self._review_field if is_review and self.store.results.tiers else self.field
        field.start_typing(first)


class DotTools(Panel):
    """Says what a dot stands for and what has been done to the scores, and holds the ways to show the dots."""

    def __init__(self, store: Store, plot: CasesPlot) -> None:
        super().__init__(store)
        self._plot, self._button = plot, dots_button(store, plot)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName(tr("Visible part of the axis"))
        self._scroll.setMinimumWidth(90)
        self._scroll.valueChanged.connect(self._scrolled)
        self.legend = note(store, self._legend, 30)
        self.legend.minds_moves = False
        plot.laid_out.connect(lambda: self.legend.present(store.results))
        badges = (
            self._badge(_distorted, power=1),
            self._badge(_repaired, repaired=False),
            self._badge(_by_gain, rank_by="score"),
            self._badge(self._only, segment=None),
            self._badge(self._parted, segment_cutoffs=()),
        )
        self.setLayout(row((self.legend, 1), *badges, self._scroll, self._button, gap=6))

    def present(self, results: Results) -> None:
        super().present(results)
        (start, end), is_for_audience = results.display.zoom, self.store.theme.is_for_audience
        self._button.setHidden(is_for_audience or results.shows_lanes)
        self._scroll.setVisible(end - start < 1 and not results.display.gathered and not is_for_audience)
        with QSignalBlocker(self._scroll):
            page = max(round((end - start) * SCROLL_STEPS), 1)
            self._scroll.setRange(0, SCROLL_STEPS - page)
            self._scroll.setPageStep(page)
            self._scroll.setValue(round(start * SCROLL_STEPS))

    def _scrolled(self, value: int) -> None:
        start, end = self.store.settings.display.zoom
        self.store.change("zoom", zoom=self._plot.dots.axis.panned((value / SCROLL_STEPS - start) / (end - start)))

    def _legend(self, results: Results) -> str:
        if results.shows_lanes:
            return assumptions(results)
        dots = self._plot.dots
        if results.display.gathered > 0.5:
            return " · ".join(filter(None, (block_legend(results.words, dots.blocks(results)), assumptions(results))))
        return pile_legend(results, dots.dots, dots.axis, not self.store.theme.is_for_audience)

    def _only(self, chosen: Settings) -> str:
        if not chosen.display.segment or self.store.results.shows_lanes:
            return ""
        name = shown_name(self.store.results.study.cases, chosen.display.segment)
        return tr("Dots of {segment} only", segment=name[:24])

    def _parted(self, chosen: Settings) -> str:
        """Without the tabs, as in a lesson, there would be no way back to the lanes."""
        return rule_name(self.store.results) if chosen.segment_cutoffs and "tabs" not in chosen.display.hidden else ""

    def _badge(self, write: Callable[[Settings], str], **undone: Any) -> QPushButton:
        """Make a button that says that the dots are not the plain data, and takes that back when clicked."""
        made = button("", lambda: self.store.change(**undone), "badge", tr("Click to take this back."))

        def present(results: Results) -> None:
            text = write(results.settings)
            made.setVisible(bool(text))
            made.setText(literal(f"{text}  ×"))

        self.bind(present)
        return made


def _distorted(chosen: Settings) -> str:
    power = float(chosen.preparation.power)
    return tr("Distorted: scores to the power {power}", power=power) if power != 1 else ""


def _repaired(chosen: Settings) -> str:
    return tr("Repaired on these rows") if chosen.preparation.repaired else ""


def _by_gain(chosen: Settings) -> str:
    return tr("Ranked by expected gain") if chosen.preparation.is_by_gain else ""
