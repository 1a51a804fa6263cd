"""What a view is, and the one widget that shows any view by itself."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.text.sentences import Text
from ui.panels.advice import Advice, recommendation
from ui.panels.view_controls import one_cutoff, shown
from ui.plots.chart import AxisChart
from ui.state.store import Store
from ui.widgets.flow import flow
from ui.widgets.panel import Item, Panel, column, explain, row
from ui.widgets.text import Facts, lead, note
from ui.wording.segment_cutoffs import needs_one_cutoff
from ui.wording.tables import Fact

COLUMN_GAP = 22
Evidence = Callable[[Panel], QWidget]
"""Makes a chart or a table, given the panel that will hold it."""


@dataclass(frozen=True, kw_only=True)
class View:
    """One point, made in a sentence and a picture. Its name in `engine.analysis.settings.VIEWS` is what is stored.

    A tab may set several views on one page. A lesson and a frame show a single one, as an `Exhibit`.
    """

    title: Text
    sentence: Callable[[Store], str] | None = None  # None: the recommendation
    under_dots: Callable[[Store], AxisChart] | None = None  # a chart that shares the axis of the dots
    evidence: tuple[Evidence, ...] = ()
    facts: Callable[[Store], list[Fact]] | None = None
    is_stacked: bool = False  # the figures stand under the evidence, which needs the whole width
    when: Callable[[Results], object] = lambda _: True  # whether there is any evidence to show
    otherwise: Evidence | None = None  # what is shown when there is none
    controls: Callable[[Panel], tuple[QWidget, ...]] | None = None
    note: Callable[[Results], str] | None = None
    is_for_one_cutoff: bool = False  # it has nothing to say of a cutoff for each segment
    method: Text | None = None  # for the sentence's tooltip


def following(store: Store) -> Panel:
    """Make a panel whose bound tables follow a drag."""
    panel = Panel(store)
    panel.minds_moves = True
    return panel


class Exhibit(Panel):
    """A view's sentence over its evidence and figures, with its controls and its note below.

    In a frame it also holds the chart that the window sets under the dots, and has no controls.
    """

    def __init__(self, store: Store, view: View, is_for_frame: bool = False) -> None:
        super().__init__(store)
        self._view, self._advice = view, None if view.sentence or is_for_frame else Advice(store)
        write = view.sentence or recommendation
        self.sentence = (
            self._advice.sentence
            if self._advice
            else lead(store, lambda now: needs_one_cutoff(now) if self._is_idle(now) else write(store))
        )
        if view.method:
            explain(self.sentence, str(view.method))
        gather = view.facts
        self._facts = Facts(store, lambda now: [] if self._is_idle(now) else gather(store)) if gather else None
        self._body, self._instead = following(store), view.otherwise(self) if view.otherwise else None
        charts = [view.under_dots(store)] if is_for_frame and view.under_dots else []
        parts: list[Item] = [(each, 5) for each in (*charts, *(make(self._body) for make in view.evidence))]
        parts += [(self._facts, 3)] if self._facts else []
        self._body.setLayout(column(*parts) if view.is_stacked else row(*parts, gap=COLUMN_GAP))
        layout = column(self._advice or self.sentence, gap=4)
        for part in filter(None, (self._body if parts else None, self._instead)):
            layout.addWidget(part, 1000)
        if write_note := view.note:
            layout.addWidget(shown_note := note(store, write_note, 30))
            self.bind(lambda results: shown_note.setVisible(bool(write_note(results)) and not self._is_idle(results)))
        if view.controls and not is_for_frame:
            layout.addWidget(flow(*view.controls(self), gap=8))
        if view.is_for_one_cutoff and not is_for_frame:
            layout.addWidget(shown(self, self._is_idle, one_cutoff(self), 1))
        layout.addStretch(1)
        self._has_body, self._has_charts = bool(parts), bool(charts or view.evidence)
        self.setLayout(layout)

    def present(self, results: Results) -> None:
        super().present(results)
        has_evidence = bool(self._view.when(results)) and not self._is_idle(results)
        if self._has_body:
            gather = None if self._has_charts else self._view.facts
            self._body.setVisible(has_evidence and (gather is None or bool(gather(self.store))))
        if self._instead:
            self._instead.setHidden(has_evidence)

    def _is_idle(self, results: Results) -> bool:
        return self._view.is_for_one_cutoff and results.decision.is_by_segment

    def withhold(self, figures: bool, shortcuts: bool) -> None:
        """Leave out the sentence and the figures, or the recommendation, as a lesson asks."""
        for part in filter(None, (self._advice or self.sentence, self._facts)):
            part.setHidden(figures)
        if self._advice:
            self._advice.setHidden(figures or shortcuts)
