"""The page of the Policies tab: one recommendation over a short table, to which the user adds rows."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from engine.analysis.policy_names import GOALS
from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels import view_controls as controls
from ui.panels.advice import Advice
from ui.panels.exhibit import following
from ui.panels.policy_tables import PolicyTable, apply_policy, pickable
from ui.panels.views import tier_table
from ui.plots.gain import GainChart, shown_gain
from ui.state.store import Store
from ui.widgets.controls import button, literal
from ui.widgets.flow import flow
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import run_command
from ui.widgets.table import LiveTable
from ui.widgets.text import note
from ui.wording.goals import goal_names, goal_note, goal_table
from ui.wording.policies import tiers_sentence

USUAL = "policies.compare"
ROW, TALLEST = 27, 240
"""In units. The page is as tall as its table needs, and the picture has the rest."""
CHART_ROWS = 7


class Policies(Panel):
    """Every goal at once, or the three tiers, can take the short table's place."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        every, tiers = following(store), following(store)
        table = pickable(every, tr("Goals; a click applies a row"), partial(goal_table, with_rules_of_thumb=True))
        every.setLayout(column((table, 1), flow(*controls.requirements(every), gap=8)))
        tiers.setLayout(column((tier_table(tiers), 1), note(store, tiers_sentence, 30), gap=0))
        self._tables = {USUAL: PolicyTable(store, is_short=True), "policies.goals": every, "policies.tiers": tiers}
        self._room = Panel(store)
        self._chart = GainChart(store)
        for each in (every, tiers, self._chart):  # or they would work out their figures when the page is first shown
            each.hide()
        self._room.setLayout(row(*((each, 3) for each in self._tables.values()), (self._chart, 1)))
        tip = tr("Keep the present cutoff, tiers and capacity under a name, to compare here and in the memo.")
        pin = button(tr("Pin this policy…"), lambda: run_command(self, "pin"), "small", tip, "options")
        edit = button(tr("Edit options…"), lambda: run_command(self, "options"), "small")
        show_tiers = button(tr("Show the tiers"), partial(store.change_quietly, view="policies.tiers"), "small")
        back = button(tr("Back to the policies"), partial(store.change_quietly, view=USUAL), "small")
        buttons = flow(
            pin,
            controls.shown(self, lambda now: now.settings.options, edit),
            self._goal_button(),
            *(
                controls.shown(self, partial(self._requires, rate), *controls.requirement(self, rate))
                for rate in controls.REQUIRED
            ),
            *controls.tiers(self),
            controls.shown(self, lambda now: now.tiers and self._is_usual(now), show_tiers),
            controls.shown(self, lambda now: not self._is_usual(now), back),
            gap=6,
            apart=1,
        )
        self.setLayout(column(Advice(store), (self._room, 1), buttons, gap=4))

    def present(self, results: Results) -> None:
        super().present(results)
        shown = self._tables.get(results.display.view, self._tables[USUAL])
        for each in sorted(self._tables.values(), key=lambda each: each is shown):
            each.setVisible(each is shown)
        rows = len(shown.findChildren(LiveTable)[0].shown.rows) + (1 if self._is_usual(results) else 2.4)
        has_chart = self._is_usual(results) and shown_gain(self.store) is not None
        self._chart.setVisible(has_chart)
        self._room.wish(600, min(max(rows, CHART_ROWS if has_chart else 0) * ROW, TALLEST), least=(300, 60))
        self._room.setMaximumHeight(self._room.sizeHint().height())

    def _is_usual(self, results: Results) -> bool:
        return results.display.view not in self._tables.keys() - {USUAL}

    def _requires(self, rate: str, results: Results) -> bool:
        return rate in results.assumptions.requirements and results.display.view != "policies.goals"

    def _goal_button(self) -> QPushButton:
        store, tip = self.store, tr("Choose the cutoff by a goal, such as a least recall, in place of the costs.")
        made = button(tr("Add a goal…"), lambda: None, "small", tip, "goal")
        menu = QMenu(made)
        self.bind(lambda now: made.setText(tr("Change the goal…") if now.plan.goals.own else tr("Add a goal…")))

        def fill() -> None:
            results, goals = store.results, store.results.plan.goals
            menu.clear()
            for goal, name in goal_names(results).items():
                is_reached = goals.every[goal] is not None
                text = name if is_reached else f"{name} ({goal_note(results, goal)})"
                action = menu.addAction(literal(text), partial(apply_policy, store, goal))
                action.setCheckable(True)
                action.setChecked(goal == goals.deciding)
                action.setEnabled(is_reached)
            menu.addSeparator()
            menu.addAction(tr("Compare them all"), partial(store.change_quietly, view="policies.goals"))
            cleared = {f"required_{rate}": None for rate in GOALS.values() if rate}
            remove = menu.addAction(tr("Remove the goal"), lambda: store.change(goal=None, **cleared))
            remove.setEnabled(bool(goals.deciding or results.assumptions.requirements))

        menu.aboutToShow.connect(fill)
        made.setMenu(menu)
        return made
