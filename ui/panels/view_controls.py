"""The buttons and fields with which a view is worked. Each function gives those of one view, for one row."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from engine.analysis.assumptions import USUAL_REQUIREMENTS
from engine.analysis.options import MOST_DRAWS
from engine.analysis.results import Results
from engine.decisions.tiers import cheapest_pair, suggested_review_cost
from engine.statistics.pairs import MOST_PAIRS
from engine.text.numbers import short_percent
from engine.text.sentences import Text, tr
from ui.plots.live_test import SHOWN_TRIALS
from ui.state.store import Store
from ui.widgets.controls import NUMBER, SHARE, WHOLE, Field, Slider, button, label, switch
from ui.widgets.panel import Item, Panel, row
from ui.widgets.requests import run_command

TEST_SHARE = 0.3
POWERS = sorted({round(4 ** (step / 30), 2) for step in range(-30, 31)})
SLIDE_MS = 700
REQUIRED = {
    "recall": Text("Required recall"),
    "precision": Text("Required precision"),
    "specificity": Text("Required specificity"),
}
Controls = tuple[QWidget, ...]


def shown(owner: Panel, when: Callable[[Results], object], *items: Item) -> QWidget:
    """Hold `items` in a row that is there only `when` the results call for it."""
    holder = QWidget()
    holder.setLayout(row(*items))
    owner.bind(lambda results: holder.setVisible(bool(when(results))))
    return holder


def assume(owner: Panel, text: str, setting: str) -> QPushButton:
    """Make a button that opens the assumptions at the field of `setting`."""
    return button(text, lambda: run_command(owner, f"assume.{setting}"))


def turn_to(owner: Panel, text: str, view: str) -> QWidget:
    """Make a button that leads to another view. A lesson keeps to its own, so there it is left out."""
    made = button(text, partial(owner.store.change_quietly, view=view))
    return shown(owner, lambda results: "tabs" not in results.display.hidden, made)


def ways_to_get_a_column(owner: Panel, text: str, when: Callable[[Results], object]) -> QWidget:
    """Offer the import dialog where a file is open, and else the example that has every kind of column."""
    choose = button(text, lambda: run_command(owner, "columns"))
    example = button(tr("Try it on the loan example"), lambda: run_command(owner, "example.lending"))

    def present(results: Results) -> None:
        choose.setVisible(results.study.cases.path is not None)
        example.setVisible(results.study.cases.path is None)

    owner.bind(present)
    return shown(owner, when, choose, example)


def requirement(owner: Panel, rate: str) -> Controls:
    usual = short_percent(USUAL_REQUIREMENTS[rate])
    return label(str(REQUIRED[rate])), Field(owner, f"required_{rate}", SHARE, usual, 60)


def requirements(owner: Panel) -> Controls:
    return tuple(item for rate in REQUIRED for item in requirement(owner, rate))


def switch_tiers(store: Store, on: bool) -> None:
    """Start from the cheapest review cutoff, at a price of a review that makes some worth while if none is given."""
    results = store.results
    if not on:
        store.change(review_cutoff=None)
        return
    if results.study.gain or results.decision.is_by_segment:
        store.change(review_cutoff=0.0)  # which is refused, with the reason
        return
    choices, ledger, costs = results.plan.choices, results.ledger, results.plan.costs
    price = results.assumptions.review_cost or suggested_review_cost(ledger, costs)
    _, row_seen = cheapest_pair(choices, ledger, replace(costs, review=price)) or (
        0,
        results.plan.policies.cheapest.row,
    )
    moved = results.moved(choices.cutoff_for(max(row_seen, choices.row(1))), review=True)
    store.change(cutoff=moved.cutoff, review_cutoff=moved.review_cutoff, review_cost=price)


def tiers(owner: Panel) -> Controls:
    on = switch(owner, tr("Send some to a person"), lambda now: bool(now.tiers), partial(switch_tiers, owner.store))
    on.setObjectName("tiers")
    return (on,)


def tops(owner: Panel) -> Controls:
    share, count = Field(owner, "top_share", SHARE, width=60), Field(owner, "top_k", WHOLE, width=70)
    return label(tr("Top share")), share, label(tr("Top k")), count


def draw_pairs(store: Store, count: int) -> None:
    store.change(view="ranking.pairs", pairs=min(store.settings.display.pairs + count, MOST_PAIRS))


def pairs(owner: Panel) -> Controls:
    store = owner.store
    return (
        button(tr("Draw a pair"), partial(draw_pairs, store, 1), "primary", name="pairs"),
        button(tr("Draw a thousand"), partial(draw_pairs, store, 1000)),
        button(tr("Start again"), lambda: store.change(pairs=0)),
        turn_to(owner, tr("Back to the curves"), "ranking.roc"),
    )


def power(owner: Panel) -> Controls:
    store = owner.store

    def slide() -> None:
        store.finish_glide()
        store.glide(store.settings.replace(power=2 if store.settings.preparation.power == 1 else 1), SLIDE_MS)

    def present(results: Results) -> None:
        slider.show_value(results.settings.preparation.power)
        square.setText(tr("Square the scores") if results.settings.preparation.power == 1 else tr("Put them back"))

    slider = Slider(tr("Power"), POWERS, lambda power, gesture: store.change(gesture, power=power))
    square, field = button("", slide, "small"), Field(owner, "power", NUMBER, width=56)
    owner.bind(present)
    return (shown(owner, lambda now: now.study.can_distort, square, label(tr("Power")), field, slider),)


def repair(owner: Panel) -> Controls:
    store = owner.store
    on = switch(owner, "", lambda now: now.settings.preparation.repaired, lambda on: store.change(repaired=on))
    on.setObjectName("repaired")
    owner.bind(
        lambda now: on.setText(
            tr("Repair the scores") if now.study.given.main.calibration else tr("Turn them into probabilities")
        )
    )
    return (on,)


def samples(owner: Panel) -> Controls:
    def draw() -> None:
        owner.store.change(samples=owner.store.settings.display.samples % MOST_DRAWS + 1)

    return (button(tr("Draw another sample"), draw, "primary", name="samples"),)


def split(owner: Panel) -> Controls:
    def has_none(results: Results) -> bool:
        return not results.study.models.test

    text = tr("Hold out {share} at random", share=short_percent(TEST_SHARE))
    hold_out = button(text, lambda: owner.store.change(test_share=TEST_SHARE), "primary")
    latest = tr("Hold out the latest {share}", share=short_percent(TEST_SHARE))
    owner.bind(lambda now: hold_out.setText(text if now.study.cases.dates is None else latest))
    share, seed = Field(owner, "test_share", SHARE, tr("none")), Field(owner, "seed", WHOLE)
    at_random = label(tr("Test rows")), share, label(tr("Seed")), seed
    return (
        shown(owner, has_none, hold_out),
        ways_to_get_a_column(owner, tr("Choose a split column…"), has_none),
        shown(owner, lambda now: now.settings.preparation.test_share is not None, *at_random),
    )


def models(owner: Panel) -> Controls:
    return (ways_to_get_a_column(owner, tr("Choose a second score column…"), lambda now: not now.study.models.other),)


def segments(owner: Panel) -> Controls:
    return (ways_to_get_a_column(owner, tr("Choose a segment column…"), lambda now: not now.study.models.segments),)


def one_cutoff(owner: Panel) -> QWidget:
    return button(tr("Use one cutoff for all"), lambda: owner.store.change(segment_cutoffs=()))


def dates(owner: Panel) -> Controls:
    return (ways_to_get_a_column(owner, tr("Choose a date column…"), lambda now: now.study.cases.dates is None),)


def costs(owner: Panel) -> Controls:
    return (
        shown(owner, lambda now: not now.assumptions.has_costs, assume(owner, tr("Enter the costs…"), "miss_cost")),
    )


def capacity(owner: Panel) -> Controls:
    return (assume(owner, tr("Enter the capacity…"), "capacity"),)


def success(owner: Panel) -> Controls:
    enter = assume(owner, tr("Enter the success rate…"), "success_share")
    plan = turn_to(owner, tr("Plan a live test"), "live.plan")
    return *costs(owner), shown(owner, lambda now: now.assumptions.has_costs, enter), plan


def live_test(owner: Panel) -> Controls:
    enter = assume(owner, tr("Enter the success rate…"), "success_share")
    test_power = label(tr("Power of the test")), Field(owner, "test_power", SHARE, width=60)
    return enter, *test_power, turn_to(owner, tr("Simulate it"), "live.simulate")


def trials(owner: Panel) -> Controls:
    def run(count: int) -> None:
        owner.store.change(trials=min(owner.store.settings.display.trials + count, MOST_DRAWS))

    return (
        button(tr("Run a simulated test"), lambda: run(1), "primary", name="trials"),
        button(tr("Run {number} more", number=SHOWN_TRIALS), lambda: run(SHOWN_TRIALS)),
        button(tr("Start again"), lambda: owner.store.change(trials=0)),
    )
