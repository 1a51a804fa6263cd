"""The Ranking tab: how well do the scores order the cases, whatever the cutoff?"""

from engine.statistics.pairs import MOST_PAIRS
from ui.panels.view import Tab, View
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RankingCurve, RatesChart, TallyChart
from ui.state.store import Store
from ui.widgets.controls import SHARE, WHOLE, Field, button, form
from ui.widgets.panel import column
from ui.widgets.text import Facts
from ui.wording import ranking as words
from ui.wording.rates import metric_facts


def roc(store: Store) -> View:
    return View(store, words.auc_sentence).fill((RankingCurve(store, ROC), 1), (Facts(store, words.roc_facts), 1))


def precision_recall(store: Store) -> View:
    view = View(store, words.precision_recall_sentence)
    return view.fill((RankingCurve(store, PRECISION_RECALL), 1), (Facts(store, words.precision_recall_facts), 1))


def gains(store: Store) -> View:
    view = View(store, words.gains_sentence)
    fields = form(("Top share", Field(view, "top_share", SHARE)), ("Top k", Field(view, "top_k", WHOLE)))
    return view.fill(column(fields, 1), (RankingCurve(store, GAINS), 4), (Facts(store, words.gains_facts), 3))


def rates(store: Store) -> View:
    facts = Facts(store, lambda results: metric_facts(results)[:3])
    return View(store, words.rates_sentence).fill((RatesChart(store), 2), (facts, 1))


def pairs(store: Store) -> View:
    def draw(count: int) -> None:
        store.change(pairs=min(store.settings.pairs + count, MOST_PAIRS))

    buttons = (
        button("Draw a pair", lambda: draw(1), "primary", name="pairs"),
        button("Draw a thousand", lambda: draw(1000)),
        button("Start again", lambda: store.change(pairs=0)),
    )
    view = View(store, words.pairs_sentence)
    facts = Facts(store, words.pairs_facts)
    return view.fill(column(*buttons, 1), (TallyChart(store), 4), (facts, 3), when=lambda now: now.study.main.auc)


TAB = Tab(
    "Ranking",
    {
        "ranking.roc": ("ROC and AUC", roc),
        "ranking.precision-recall": ("Precision-recall", precision_recall),
        "ranking.gains": ("Gains and lift", gains),
        "ranking.rates": ("By cutoff", rates),
        "ranking.pairs": ("Draw a pair", pairs),
    },
)
