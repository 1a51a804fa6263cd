"""The recommendation as the window shows it: one sentence, and one button that follows it."""

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.state.store import Store
from ui.widgets.controls import button, change_role
from ui.widgets.panel import Panel, explain, row
from ui.widgets.requests import run_command
from ui.widgets.text import lead
from ui.wording import advice, methods


def recommendation(store: Store) -> str:
    if store.recommendation():
        return advice.recommendation(store.results)
    if store.results.tiers:
        return tr("Finding the cheapest pair…")
    if store.results.study.models.compared:
        return tr("Comparing the models")
    return tr("Comparing the score with the expected gain…")


class Advice(Panel):
    """Until there is something to recommend, its button leads to the costs."""

    minds_moves = True

    def __init__(self, store: Store) -> None:
        super().__init__(store, "advice")
        self.sentence = lead(store, lambda _: recommendation(store), "advice")
        self.sentence.minds_moves = False
        self._use = button("", store.follow_recommendation, "go", name="use_recommendation")
        self._enter = button(tr("Enter the costs…"), lambda: run_command(self, "assume.miss_cost"), "primary")
        explain(self.sentence, str(methods.EXPECTED_SAVING))
        self.setLayout(row((self.sentence, 1), self._use, self._enter, margins=(12, 1, 4, 1)))

    def present(self, results: Results) -> None:
        has_advice = results.assumptions.has_costs or bool(results.plan.goals.deciding)
        has_buttons = not self.store.theme.is_for_audience
        self._use.setVisible(has_buttons and has_advice and not results.plan.late_in_use)
        self._enter.setVisible(has_buttons and not has_advice)
        found = self.store.recommendation()
        is_in_use = found is not None and found.is_followed_by(results.decision)
        if self._use.hasFocus() and is_in_use:
            run_command(self, "focus")
        self._use.setEnabled(not is_in_use)
        label = advice.use_label(results) if found or results.recommendation.is_pair else tr("Use the recommendation")
        self._use.setText(tr("✓ In use") if is_in_use else label)
        if (role := "advice" if has_advice else "goal") != self.property("role"):
            self.sentence.set_ground("advice" if has_advice else "soft")
            change_role(self, role)
