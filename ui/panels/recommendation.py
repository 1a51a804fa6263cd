"""The recommendation as the window shows it: one sentence, and one button that follows it."""

from PySide6.QtWidgets import QPushButton

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.state.store import Store
from ui.widgets.controls import button
from ui.widgets.panel import Panel
from ui.wording import advice


def recommendation(store: Store) -> str:
    return advice.recommendation(store.results) if store.recommendation() else tr("Finding the cheapest pair…")


def use_button(owner: Panel) -> QPushButton:
    use = button("", owner.store.follow_recommendation, "go", name="use_recommendation")

    def present(results: Results) -> None:
        use.setText(advice.use_label(results))
        use.setHidden(owner.store.theme.is_for_audience)

    owner.bind(present)
    return use
