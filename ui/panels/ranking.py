"""The Ranking tab: how well do the scores order the cases, whatever the cutoff?"""

from engine.statistics.pairs import MOST_PAIRS
from engine.text.sentences import Text, tr
from ui.panels.view import COLUMN_GAP, Tab, View
from ui.plots.benefit import BenefitChart
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, CurveKind, RankingCurve, RatesChart, TallyChart
from ui.state.store import Store
from ui.widgets.controls import SHARE, WHOLE, Field, button, form
from ui.widgets.panel import Item, column, row
from ui.widgets.text import Facts
from ui.wording import ranking as words
from ui.wording.benefit import benefit_facts, benefit_sentence
from ui.wording.rates import cutoff_facts


def _beside_square(view: View, kind: CurveKind, *evidence: Item) -> View:
    """The sentence moves in beside the square curve, which so has the whole height."""
    view.sentence.wish(60, 46)
    return view.fill(
        (RankingCurve(view.store, kind), 1), (column(view.sentence, (row(*evidence, gap=COLUMN_GAP), 1)), 1)
    )


def roc(store: Store) -> View:
    return _beside_square(View(store, words.auc_sentence), ROC, Facts(store, words.roc_facts))


def precision_recall(store: Store) -> View:
    view = View(store, words.precision_recall_sentence)
    return _beside_square(view, PRECISION_RECALL, Facts(store, words.precision_recall_facts))


def gains(store: Store) -> View:
    view = View(store, words.gains_sentence)
    fields = form((tr("Top share"), Field(view, "top_share", SHARE)), (tr("Top k"), Field(view, "top_k", WHOLE)))
    return _beside_square(view, GAINS, (Facts(store, words.gains_facts), 1), column(fields, 1, margins=(0, 6, 0, 0)))


def rates(store: Store) -> View:
    facts = Facts(store, cutoff_facts)
    return View(store, words.rates_sentence).fill((RatesChart(store), 2), (facts, 1))


def benefit(store: Store) -> View:
    view = View(store, benefit_sentence)
    facts = Facts(store, benefit_facts)
    return view.fill((BenefitChart(store), 2), (facts, 1), when=lambda now: now.sweep.has_probabilities)


def pairs(store: Store) -> View:
    def draw(count: int) -> None:
        store.change(pairs=min(store.settings.display.pairs + count, MOST_PAIRS))

    buttons = (
        button(tr("Draw a pair"), lambda: draw(1), "primary", name="pairs"),
        button(tr("Draw a thousand"), lambda: draw(1000)),
        button(tr("Start again"), lambda: store.change(pairs=0)),
    )
    view = View(store, words.pairs_sentence)
    facts = Facts(store, words.pairs_facts)
    return view.fill(column(*buttons, 1), (TallyChart(store), 4), (facts, 3), when=lambda now: now.study.main.auc)


TAB = Tab(
    Text("Ranking"),
    {
        "ranking.roc": (Text("ROC and AUC"), roc),
        "ranking.precision-recall": (Text("Precision-recall"), precision_recall),
        "ranking.gains": (Text("Gains and lift"), gains),
        "ranking.rates": (Text("By cutoff"), rates),
        "ranking.benefit": (Text("Decision curve"), benefit),
        "ranking.pairs": (Text("Draw a pair"), pairs),
    },
)
