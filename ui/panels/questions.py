"""The How sure? tab: how much would these figures vary?"""

from engine.analysis.options import MOST_DRAWS
from engine.text.numbers import short_percent
from engine.text.sentences import Text, tr
from ui.panels.segments import ways_to_get_a_column
from ui.panels.view import Tab, View
from ui.plots.cost import ResampledCost, bootstrap_of
from ui.plots.ranking import ROC, RankingCurve
from ui.plots.uncertainty import ComparedCosts, IntervalBars
from ui.state.store import Store
from ui.widgets.controls import SHARE, WHOLE, Field, button, form
from ui.widgets.panel import Panel, column, explain, row
from ui.widgets.table import LiveTable
from ui.widgets.text import Facts, note
from ui.wording import methods
from ui.wording import uncertainty as words

TEST_SHARE = 0.3


def intervals(store: Store) -> View:
    view = View(store, words.intervals_sentence)
    explain(view.sentence, str(methods.INTERVALS))
    return view.fill((IntervalBars(store), 3), (Facts(store, words.interval_facts), 2))


def resample(store: Store) -> View:
    view = View(store, lambda results: words.resample_sentence(results, bootstrap_of(store)))
    explain(view.sentence, str(methods.RESAMPLING))
    draw = button(
        tr("Draw another sample"),
        lambda: store.change(samples=store.settings.display.samples % MOST_DRAWS + 1),
        "primary",
        name="samples",
    )
    facts = Facts(store, lambda results: words.other_sample_facts(results, bootstrap_of(store)))
    key = tr("The band holds 95% of the samples' costs, and the green bar 95% of their cheapest cutoffs.")
    beside = column((facts, 1), note(store, lambda _: key, 32), row(draw, 1), gap=2)
    return view.fill((ResampledCost(store), 3), (beside, 2))


def held_out(store: Store) -> View:
    view, at_random = View(store, words.held_out_sentence), Panel(store)
    explain(view.sentence, str(methods.HELD_OUT))
    share = form((tr("Test rows"), Field(at_random, "test_share", SHARE, tr("none"))))
    at_random.setLayout(row(share, form((tr("Seed"), Field(at_random, "seed", WHOLE))), gap=18))
    view.bind(lambda results: at_random.setVisible(results.settings.preparation.test_share is not None))
    table = column(
        (LiveTable(view, tr("Validation and test rows"), words.held_out_table), 1), row(at_random, 1, gap=18)
    )
    view.fill((table, 2), (Facts(store, words.held_out_facts), 1), when=lambda results: results.study.models.test)
    hold_out = tr("Hold out {share} at random", share=short_percent(TEST_SHARE))
    split = button(hold_out, lambda: store.change(test_share=TEST_SHARE), "primary")
    ways = ways_to_get_a_column(view, tr("Choose a split column…"))
    return view.offer(split, *ways, when=lambda results: not results.study.models.test)


def compare(store: Store) -> View:
    view = View(store, words.comparison_sentence)
    explain(view.sentence, str(methods.COMPARISON))
    swap = button(tr("Swap the models"), lambda: store.change(swapped=not store.settings.preparation.swapped))
    beside = column((Facts(store, words.comparison_facts), 1), row(swap, 1))
    charts = (ComparedCosts(store), 4), (RankingCurve(store, ROC, compares=True), 3)
    view.fill(*charts, (beside, 4), when=lambda results: results.study.models.other)
    ways = ways_to_get_a_column(view, tr("Choose a second score column…"))
    return view.offer(*ways, when=lambda results: not results.study.models.other)


TAB = Tab(
    Text("How sure?"),
    {
        "sure.intervals": (Text("Intervals"), intervals),
        "sure.resample": (Text("Other samples"), resample),
        "sure.held-out": (Text("Held-out rows"), held_out),
        "sure.compare": (Text("Two models"), compare),
    },
)
