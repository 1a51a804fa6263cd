"""The table of ways to set the segments' cutoffs."""

from engine.analysis.results import Results
from engine.decisions.rules import BySegment
from engine.text.sentences import tr
from ui.widgets.panel import Panel
from ui.widgets.table import LiveTable
from ui.wording.segment_cutoffs import Presets, preset_in_use, preset_table, presets_of
from ui.wording.tables import Table


def presets_table(owner: Panel) -> LiveTable:
    """The presets are found on a worker, once for each plan, and a drag changes none of them."""
    store = owner.store

    def found(results: Results) -> tuple[Presets, Table]:
        def work(_progress: object) -> tuple[Presets, Table]:
            presets = presets_of(results)
            return presets, preset_table(results, presets)

        ready = store.from_worker("presets", results.plan, work) if results.can_part_cutoffs else None
        return ready or ({}, preset_table(results, {}))

    def pick(name: str) -> None:
        results = store.results
        if preset := found(results)[0].get(name):
            rule = preset.rule
            store.visit(results.under(rule) if isinstance(rule, BySegment) else results.moved(rule.cutoff))

    return LiveTable(
        owner,
        tr("Ways to set the segments' cutoffs; a click applies a row"),
        lambda results: found(results)[1],
        pick,
        lambda results: preset_in_use(results, found(results)[0]),
    )
