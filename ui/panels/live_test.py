"""The Live test tab: what would the action really save, and how would we find out?"""

from engine.analysis.options import MOST_DRAWS
from engine.text.sentences import Text, tr
from ui.panels.view import Hint, Tab, View
from ui.plots.live_test import SHOWN_TRIALS, PowerCurve, SavingLine, TrialsChart
from ui.state.store import Store
from ui.widgets.controls import SHARE, WHOLE, Field, Slider, button, form, live_label
from ui.widgets.panel import column, explain, row
from ui.widgets.text import Facts, note
from ui.wording import live_test as words
from ui.wording import methods

SUCCESS = Text("Success rate")


def saving(store: Store) -> View:
    view = View(store, words.saving_sentence)
    shares = [percent / 100 for percent in range(101)]
    slider = Slider(str(SUCCESS), shares, lambda share, gesture: store.change(gesture, success_share=share))
    view.bind(lambda results: slider.show_value(results.plan.costs.success))
    field = form((str(SUCCESS), Field(view, "success_share", SHARE, tr("all"))))
    controls = column(field, slider, note(store, words.saving_explanation, 64), 1)
    evidence = (SavingLine(store), 4), (Facts(store, words.saving_facts), 3)
    view.fill((controls, 3), *evidence, when=lambda results: results.assumptions.has_costs)
    costs = button(tr("Enter the costs…"), lambda: store.change_quietly(view="policies.costs"), "primary")
    offer = column(Hint(store, words.saving_explanation, 20), row(costs, 1), 1)
    return view.fill(offer, when=lambda results: not results.assumptions.has_costs)


def plan(store: Store) -> View:
    view = View(store, words.plan_sentence)
    explain(view.sentence, str(methods.EXPERIMENT))
    fields = form(
        (str(SUCCESS), Field(view, "success_share", SHARE, tr("all"))),
        (tr("Power of the test"), Field(view, "test_power", SHARE)),
        (live_label(view, words.capacity_title), Field(view, "capacity", WHOLE, tr("not set"))),
    )
    return view.fill(column(fields, 1), (PowerCurve(store), 1), (Facts(store, words.plan_facts), 1))


def simulate(store: Store) -> View:
    def run(count: int) -> None:
        store.change(trials=min(store.settings.display.trials + count, MOST_DRAWS))

    buttons = (
        button(tr("Run a simulated test"), lambda: run(1), "primary", name="trials"),
        button(tr("Run {number} more", number=SHOWN_TRIALS), lambda: run(SHOWN_TRIALS)),
        button(tr("Start again"), lambda: store.change(trials=0)),
    )
    view = View(store, words.trials_sentence)
    return view.fill(column(*buttons, 1), (TrialsChart(store), 5), (Facts(store, words.trial_facts), 3))


TAB = Tab(
    Text("Live test"),
    {
        "live.saving": (Text("Break-even"), saving),
        "live.plan": (Text("Plan the test"), plan),
        "live.simulate": (Text("Simulate"), simulate),
    },
)
