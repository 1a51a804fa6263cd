"""The Segments tab: whom does the model fail?"""

from PySide6.QtWidgets import QPushButton

from engine.analysis.results import Results
from engine.statistics.segments import judge_segments
from engine.text.sentences import Text, tr
from ui.panels.view import Tab, View
from ui.state.store import Store
from ui.widgets.controls import button
from ui.widgets.requests import run_command
from ui.widgets.table import LiveTable
from ui.wording import segments as words


def ways_to_get_a_column(view: View, text: str) -> tuple[QPushButton, QPushButton]:
    """A button for the import dialog, where a file is open, and one for the example that has it all."""
    choose = button(text, lambda: run_command(view, "columns"))
    view.bind(lambda results: choose.setVisible(results.study.cases.path is not None))
    return choose, button(tr("Try it on the loan example"), lambda: run_command(view, "example.lending"))


def segments(store: Store) -> View:
    def verdicts(results: Results) -> words.Verdicts:
        models = results.study.models
        return store.from_worker(
            "segments", models, lambda progress: judge_segments(models.main.sweep, models.segments, progress)
        )

    def show_only(name: str) -> None:
        store.change(segment=None if name == store.settings.segment else name)

    view = View(store, lambda results: words.segments_sentence(results, verdicts(results)))
    table = LiveTable(
        view,
        tr("Segments; a click shows only that segment's dots, and a click on a heading, or S, sorts"),
        lambda results: words.segment_table(results, verdicts(results)),
        show_only,
        lambda results: results.settings.segment,
    )
    table.setObjectName("segment")
    view.fill(table, when=lambda results: results.study.models.segments)
    ways = ways_to_get_a_column(view, tr("Choose a segment column…"))
    return view.offer(*ways, when=lambda results: not results.study.models.segments)


TAB = Tab(Text("Segments"), {"segments": (Text("Segments"), segments)})
