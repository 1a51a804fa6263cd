"""The words of the decision curve."""

import numpy as np

from engine.analysis.results import Results
from engine.geometry.curves import as_scored
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.calibration import why_not_probabilities
from ui.wording.tables import Fact


def in_a_hundred(benefit: float | None) -> str:
    return numbers.DASH if benefit is None else numbers.rough(100 * benefit + 0.0).replace("-", "−")


def _of_everyone(results: Results) -> float | None:
    cutoff, common = results.settings.cutoff, results.outcomes.base_rate or 0
    if cutoff is None or results.current.net_benefit is None:
        return None
    return common - (1 - common) * cutoff / (1 - cutoff)


def benefit_sentence(results: Results) -> str:
    if not results.sweep.has_probabilities:
        return paragraph(why_not_probabilities(results), tr("A decision curve needs probabilities."))
    cutoff, own, everyone = results.settings.cutoff, results.current.net_benefit, _of_everyone(results)
    if not cutoff or own is None or everyone is None:
        return tr("A cutoff between 0 and 1 says how many false alarms one catch is worth. Drag it along the curve.")
    if (odds_ratio := results.ledger.odds_ratio) != 1:
        return tr(
            "This curve reads a cutoff as a chance, but the scores know only the rows' base rate. "
            "At yours, an honest {cutoff} means <strong>{chance}</strong>.",
            cutoff=numbers.cutoff(cutoff),
            chance=numbers.percent(float(as_scored(np.array(cutoff), float(1 / odds_ratio)))),
        )
    worth = tr(
        "A cutoff of {cutoff} trades false alarms for catches at {alarms} to 1.",
        cutoff=numbers.cutoff(cutoff),
        alarms=numbers.rough((1 - cutoff) / cutoff),
    )
    margin = own - max(everyone, 0)
    if margin > 1e-12:
        return paragraph(worth, tr("At that price the model <strong>beats</strong> flagging everyone or nobody here."))
    if everyone > 0:
        return paragraph(worth, tr("At that price the model is <bad>no better</bad> than flagging everyone."))
    return paragraph(worth, tr("At that price the model is <bad>no better</bad> than flagging nobody."))


def benefit_facts(results: Results) -> list[Fact]:
    cases = results.words.cases
    return [
        Fact(
            tr("Net benefit"),
            in_a_hundred(results.current.net_benefit),
            tr("catches in 100 {cases}, less false alarms at the cutoff's odds", cases=cases),
        ),
        Fact(tr("Flagging everyone"), in_a_hundred(_of_everyone(results)), tr("flagging nobody gives 0")),
    ]
