"""The view that sets policies side by side."""

from collections.abc import Callable
from dataclasses import replace

from engine.analysis.goals import GOALS, NAMES
from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels.view import View
from ui.state.store import Store
from ui.widgets.panel import explain
from ui.widgets.table import LiveTable
from ui.wording import advice, methods
from ui.wording.compare import policy_table
from ui.wording.tables import Table


def pickable(view: View, name: str, gather: Callable[[Results], Table]) -> LiveTable:
    store = view.store

    def apply(key: str) -> None:
        """A goal that is clicked becomes the user's, until a policy is."""
        store.finish_glide()
        results = store.results
        if key in NAMES and (policy := results.plan.named(key)):
            moved = results.moved(results.plan.shown_cutoff(policy))
            store.glide(replace(moved, goal=key if key in GOALS else None))

    return LiveTable(view, name, gather, apply, lambda _: "current")


def compare(store: Store) -> View:
    view = View(store, advice.recommendation)
    explain(view.sentence, str(methods.EXPECTED_SAVING))
    return view.fill(pickable(view, tr("Policies; a click applies a row"), policy_table))
