"""The view that sets policies and pinned options side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtGui import QHideEvent, QResizeEvent

from engine.analysis.pin_comparison import PinComparison, applied, intervals, weigh
from engine.analysis.policy_names import GOALS, NAMES
from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels.recommendation import recommendation, use_button
from ui.panels.view import View
from ui.state.store import Store
from ui.widgets.controls import button
from ui.widgets.panel import column, explain, row
from ui.widgets.requests import run_command
from ui.widgets.table import LiveTable
from ui.wording import methods
from ui.wording.compare import PINNED, compared, shortened
from ui.wording.tables import Table

NARROW = 1100
"""In units. Below this, as beside a side panel, only the figures that decide are shown."""


def pickable(view: View, name: str, gather: Callable[[Results], Table]) -> LiveTable:
    store = view.store

    def apply(key: str) -> None:
        """A goal that is clicked becomes the user's, until a policy is."""
        store.finish_glide()
        results = store.results
        pins = {PINNED + pin.name: pin for pin in results.settings.options}
        if key in pins and (settings := applied(results, pins[key])):
            store.glide(settings.replace(goal=None))
        elif key in NAMES and (policy := results.plan.named(key)):
            moved = results.moved(results.plan.policies.shown_cutoff(policy))
            store.glide(moved.replace(goal=key if key in GOALS else None))

    return LiveTable(view, name, gather, apply, lambda _: "current")


@dataclass(frozen=True, eq=False)
class _Weighing:
    """Kept from one move to the next, which changes no option."""

    key: object
    options: list[PinComparison]


class Compare(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store, lambda _: recommendation(store))
        self._weighing: _Weighing | None = None
        explain(self.sentence, str(methods.EXPECTED_SAVING))
        tip = tr("Keep the present cutoff, tiers and capacity under a name, to compare here and in the memo.")
        pin = button(tr("Pin as an option…"), lambda: run_command(self, "pin"), "small", tip, "options")
        edit = button(tr("Edit options…"), lambda: run_command(self, "options"), "small")
        self.bind(lambda results: edit.setVisible(bool(results.settings.options)))
        self._shown = pickable(self, tr("Policies; a click applies a row"), self._table)
        self.fill(row((self._shown, 1), column(use_button(self), pin, edit, 1, margins=(0, 4, 0, 0))))

    def _table(self, results: Results) -> Table:
        if not results.settings.options:
            theme = self.store.theme
            return compared(results, [], {}, self.width() < theme.px(NARROW) and not theme.is_for_export)
        key = results.plan, results.settings.options
        if self._weighing is None or self._weighing.key != key:
            self._weighing = _Weighing(key, weigh(results))
        options = self._weighing.options
        ranges = self.store.from_worker("options", self._weighing, lambda progress: intervals(options, progress))
        table = compared(results, options, ranges or {})
        pinned = [replace(it, cells=(shortened(it.cells[0]), *it.cells[1:])) for it in table.rows[: len(options)]]
        return replace(table, rows=[*pinned, *table.rows[len(options) :]])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shown.present(self.store.results)

    def hideEvent(self, event: QHideEvent) -> None:
        self._weighing = None
        super().hideEvent(event)
