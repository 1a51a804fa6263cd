"""The tables of policies, in which a click applies a row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent

from engine.analysis.pin_comparison import PinComparison, applied, intervals, weigh
from engine.analysis.policy_names import GOALS, NAMES
from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.state.store import Store
from ui.widgets.panel import Panel, column
from ui.widgets.table import LiveTable
from ui.wording.compare import FILLED, OTHER_RANKING, PAIR, PINNED, compared, shortened
from ui.wording.tables import Table

NARROW, CRAMPED = 1100, 720
"""In units. Below the first width only the figures that decide are shown, and below the second notes give way."""


def apply_policy(store: Store, key: str) -> None:
    """Go to the policy of that key. A goal becomes the user's, until another policy is applied."""
    store.finish_glide()
    results = store.results
    pins = {PINNED + pin.name: pin for pin in results.settings.options}
    if key == PAIR:
        store.follow_recommendation()
    elif key == OTHER_RANKING and (rankings := results.recommendation.rankings):
        store.glide(results.adopting(rankings.by_score if results.study.gain else rankings.by_gain))
    elif key == FILLED:
        store.glide(results.moved(results.plan.policies.workable.cutoff).replace(goal=None))
    elif key in pins and (settings := applied(results, pins[key])):
        store.glide(settings.replace(goal=None))
    elif key in NAMES and (policy := results.plan.named(key)):
        moved = results.moved(results.plan.policies.shown_cutoff(policy))
        store.glide(moved.replace(goal=key if key in GOALS else None))


def pickable(owner: Panel, name: str, gather: Callable[[Results], Table]) -> LiveTable:
    return LiveTable(owner, name, gather, lambda key: apply_policy(owner.store, key), lambda _: "current")


@dataclass(frozen=True, eq=False)
class _Weighing:
    """The pinned options, counted once and kept through a drag, which changes none of them."""

    key: object
    options: list[PinComparison]


class PolicyTable(Panel):
    """Policies and pinned options side by side. The short table leaves out the rules of thumb."""

    minds_moves = True

    def __init__(self, store: Store, is_short: bool = False) -> None:
        super().__init__(store)
        self._weighing: _Weighing | None = None
        self._is_short = is_short
        self._table = pickable(self, tr("Policies; a click applies a row"), self._gather)
        self.setLayout(column(self._table))

    def _gather(self, results: Results) -> Table:
        store, found = self.store, self.store.recommendation()
        key = results.plan, results.settings.options, found is None
        if self._weighing is None or self._weighing.key != key:
            is_counting = not (found or results.study.gain or results.tiers)  # the gains, for any pin on them
            self._weighing = _Weighing(key, weigh(results, with_gains=not is_counting))
        options = self._weighing.options
        ranges = store.from_worker("options", self._weighing, partial(intervals, options)) if options else None
        is_narrow = self.width() < store.theme.px(NARROW) and not store.theme.is_for_export
        pair = found.decision if found and found.is_pair else None
        table = compared(results, options, ranges or {}, is_narrow, self._is_short, pair, found)
        rows = [
            replace(each, cells=(shortened(each.cells[0]), *each.cells[1:])) if each.key.startswith(PINNED) else each
            for each in table.rows
        ]
        if options and self.width() < store.theme.px(CRAMPED) and not store.theme.is_for_export:
            rows = [replace(each, cells=(each.cells[0], "", *each.cells[2:])) for each in rows]
        return replace(table, rows=rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self._table.present(self.store.results)

    def hideEvent(self, event: QHideEvent) -> None:
        self._weighing = None
        super().hideEvent(event)
