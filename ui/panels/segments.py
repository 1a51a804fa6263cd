"""The Segments tab: whom does the model fail?"""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

from engine.text.sentences import Text, tr
from ui.panels.view import Tab, View
from ui.plots.segments import SegmentRates, shown_segment
from ui.state.store import Store
from ui.widgets.controls import button
from ui.widgets.panel import Item, column, explain
from ui.widgets.requests import run_command
from ui.widgets.table import LiveTable
from ui.widgets.text import note
from ui.wording import methods
from ui.wording import segments as words


def ways_to_get_a_column(view: View, text: str) -> tuple[QPushButton, QPushButton]:
    """A button for the import dialog, where a file is open, and one for the example that has it all."""
    choose = button(text, lambda: run_command(view, "columns"))
    view.bind(lambda results: choose.setVisible(results.study.cases.path is not None))
    return choose, button(tr("Try it on the loan example"), lambda: run_command(view, "example.lending"))


def _view(store: Store, make: Callable[[View, Callable[[str], None]], Item]) -> View:
    def show_only(name: str) -> None:
        store.change(segment=None if name == store.settings.display.segment else name)

    view = View(store, words.segments_sentence)
    explain(view.sentence, str(methods.SEGMENTS))
    view.fill(make(view, show_only), when=lambda results: results.study.models.segments)
    ways = ways_to_get_a_column(view, tr("Choose a segment column…"))
    return view.offer(*ways, when=lambda results: not results.study.models.segments)


def segments(store: Store) -> View:
    key = tr(
        "A dot is a segment's figure, its bar the 95% interval, and the tick the rest's. "
        "Red is clearly worse. Scales start at 0."
    )
    return _view(store, lambda view, pick: column((SegmentRates(view, pick), 1), note(store, lambda _: key, 16), gap=2))


def counts(store: Store) -> View:
    name = tr("Counts by segment; a click shows only that segment's dots, and a click on a heading, or S, sorts")
    return _view(store, lambda view, pick: LiveTable(view, name, words.segment_table, pick, shown_segment))


TAB = Tab(Text("Segments"), {"segments": (Text("Compare"), segments), "segments.table": (Text("Counts"), counts)})
