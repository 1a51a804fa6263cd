"""The Policies tab: what should we do, what does it save, and can the team cope?"""

from dataclasses import replace

from engine.analysis.assumptions import USUAL_REQUIREMENTS
from engine.decisions.tiers import cheapest_pair, suggested_review_cost
from engine.text.numbers import short_percent
from engine.text.sentences import Text, tr
from ui.panels.compare import Compare, pickable
from ui.panels.operation import Operation
from ui.panels.recommendation import recommendation, use_button
from ui.panels.view import Hint, Tab, View
from ui.plots.cost import CostCurve
from ui.plots.sensitivity import SensitivityChart
from ui.state.store import Store
from ui.widgets.controls import MONEY, SCORE, SHARE, WHOLE, Field, form, live_label, switch
from ui.widgets.panel import column, explain, row
from ui.widgets.table import LiveTable
from ui.widgets.text import Facts, Sentence, note
from ui.wording import methods
from ui.wording import policies as words
from ui.wording.goals import goal_table, goals_sentence
from ui.wording.quantities import a_period


def capacity(store: Store) -> View:
    view = View(store, words.capacity_sentence)
    go = use_button(view)
    shorter = tr("The best list may be shorter: the next cases may not pay, or be tied.")
    hint = note(store, lambda now: "" if now.settings.assumptions.capacity is None else shorter, 62)
    controls = column(
        form(
            (
                live_label(view, lambda now: a_period(now, tr("Capacity"))),
                Field(view, "capacity", WHOLE, tr("no limit"), 96),
            )
        ),
        go,
        hint,
        1,
    )
    return view.fill(controls, (Facts(store, words.capacity_facts), 3), (CostCurve(store, shows_default=False), 4))


def _requirement(view: View, rate: str) -> Field:
    return Field(view, f"required_{rate}", SHARE, short_percent(USUAL_REQUIREMENTS[rate]))


def goals(store: Store) -> View:
    view = View(store, goals_sentence)
    explain(view.sentence, str(methods.GOALS))
    recall = form((tr("Required recall"), _requirement(view, "recall")))
    precision = form((tr("Required precision"), _requirement(view, "precision")))
    specificity = form((tr("Required specificity"), _requirement(view, "specificity")))
    hint = Hint(store, lambda _: tr("Click a row to make it your goal."), 20)
    return view.fill(
        column(
            (pickable(view, tr("Goals; a click applies a row"), goal_table), 1),
            row(recall, precision, specificity, (hint, 1), gap=24),
        )
    )


def sensitivity(store: Store) -> View:
    view = View(store, words.sensitivity_sentence)
    go = use_button(view)
    return view.fill((SensitivityChart(store), 2), (column(note(store, words.sensitivity_note, 100), row(go, 1), 1), 1))


def tiers(store: Store) -> View:
    view = View(store, words.tiers_sentence)

    def switch_tiers(on: bool) -> None:
        results = store.results
        if not on:
            store.change(review_cutoff=None)
            return
        choices, ledger, costs = results.plan.choices, results.ledger, results.plan.costs
        price = results.assumptions.review_cost or suggested_review_cost(ledger, costs)
        _, row_seen = cheapest_pair(choices, ledger, replace(costs, review=price)) or (
            0,
            results.plan.policies.cheapest.row,
        )
        cutoff = choices.cutoff_for(max(row_seen, choices.row(1)))
        moved = results.moved(cutoff, review=True)
        store.change(cutoff=moved.cutoff, review_cutoff=moved.review_cutoff, review_cost=price)

    on = switch(view, tr("Send some to a person"), lambda results: results.tiers is not None, switch_tiers)
    on.setObjectName("tiers")
    fields = form(
        (tr("Review from"), Field(view, "review_cutoff", SCORE, tr("off"))),
        (tr("One review costs"), Field(view, "review_cost", MONEY)),
        (tr("Capacity for reviews"), Field(view, "capacity", WHOLE, tr("no limit"))),
    )
    go = use_button(view)
    assumption = tr(
        "A reviewed case is taken to be decided rightly, at the cost of one review. A capacity limits the reviews."
    )
    found = Sentence(store, lambda now: recommendation(store) if now.tiers else assumption, 13, 36)
    table = LiveTable(view, tr("Tiers"), words.tier_table)
    return view.fill(column(on, fields, 1), (column((table, 1), row((found, 1), go)), 1))


TAB = Tab(
    Text("Policies"),
    {
        "policies.compare": (Text("Compare"), Compare),
        "policies.capacity": (Text("Capacity"), capacity),
        "policies.goals": (Text("Other goals"), goals),
        "policies.costs": (Text("Your operation"), Operation),
        "policies.sensitivity": (Text("If costs are off"), sensitivity),
        "policies.tiers": (Text("Tiers"), tiers),
    },
)
