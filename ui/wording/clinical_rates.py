"""The words of specificity and NPV, the two rates that count who is rightly left alone."""

from engine.analysis.results import FEW_CASES
from engine.counting.outcomes import MADE_OF, Outcomes
from engine.text.numbers import count, percent
from engine.text.sentences import tr, tr_n
from engine.words import Words
from ui.wording.quantities import how_many
from ui.wording.rates import MetricText


def metric_name(name: str) -> str:
    return tr("Specificity") if name == "specificity" else tr("NPV")


def metric_questions(words: Words, name: str) -> tuple[str, ...]:
    """What a rate asks, the longest wording first."""
    if name == "specificity":
        whole = tr("Of all {negatives}, how many are not flagged?", negatives=words.negatives)
        return whole, tr("How many negatives are cleared?"), tr("Share cleared")
    whole = tr("Of those not flagged, how many are {negatives}?", negatives=words.negatives)
    return whole, tr("How many all-clears are right?"), tr("Right all-clears")


def metric_text(outcomes: Outcomes, words: Words, name: str, observed: Outcomes) -> MetricText:
    """A caution counts the `observed` cases, where the outcomes are only expected."""
    share, cases = outcomes.metric(name), sum(map(observed.count, MADE_OF[name]))
    value, arithmetic = percent(share), _share(*(how_many(outcomes, cell) for cell in MADE_OF[name]))
    if share is None and name == "npv":
        return MetricText(value, arithmetic, (tr("Undefined: everyone is flagged"), tr("Undefined")))
    if share is None:
        why_not = tr("Undefined: there are no {negatives}", negatives=words.negatives)
        return MetricText(value, arithmetic, (why_not, tr("Undefined")))
    if cases >= FEW_CASES:
        return MetricText(value, arithmetic)
    nouns = {"case": words.case, "cases": words.cases}
    caution = tr_n("rests on only {count} {case}", "rests on only {count} {cases}", cases, **nouns)
    return MetricText(value, arithmetic, (caution, tr_n("only {count} case", "only {count} cases", cases)))


def longest_arithmetic(positives: int, negatives: int, name: str) -> str:
    return _share(count(negatives), count(negatives if name == "specificity" else positives))


def _share(right: str, wrong: str) -> str:
    return f"{right} / ({right} + {wrong})"
