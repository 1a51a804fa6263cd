"""The words of the cards of the rates and of the cost."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.analysis.results import FEW_CASES, Results
from engine.counting.outcomes import MADE_OF, Outcomes, rate
from engine.text import numbers
from engine.text.catalogue import speech
from engine.text.numbers import count, percent
from engine.text.sentences import Text, tr, tr_n
from engine.words import Words
from ui.wording.quantities import how_many, money
from ui.wording.tables import Fact

_NAMES = {
    "precision": Text("Precision"),
    "recall": Text("Recall"),
    "f1": Text("F1"),
    "accuracy": Text("Accuracy"),
    "specificity": Text("Specificity"),
    "npv": Text("NPV"),
}
DIAGNOSTIC = {
    "lr_positive": Text("LR+"),
    "lr_negative": Text("LR−"),
    "chance_before": Text("Chance before the test"),
    "chance_after_positive": Text("Chance after a positive"),
    "chance_after_negative": Text("Chance after a negative"),
}
"""The figures with which a diagnostic test is read, beyond its four rates."""
_UNDEFINED: dict[str, Callable[[Words], str]] = {
    "precision": lambda _: tr("Undefined: nobody is flagged"),
    "recall": lambda words: tr("Undefined: there are no {positives}", positives=words.positives),
    "specificity": lambda words: tr("Undefined: there are no {negatives}", negatives=words.negatives),
    "npv": lambda _: tr("Undefined: everyone is flagged"),
}


@dataclass(frozen=True)
class MetricText:
    """The part of a rate's text that changes with the cutoff."""

    value: str
    arithmetic: str
    asides: tuple[str, ...] = ()  # a caution, or why the value is undefined; the longest first


def metric_name(name: str) -> str:
    return str(_NAMES[name])


def metric_questions(words: Words, name: str) -> tuple[str, ...]:
    """What a rate asks, the longest wording first."""
    nouns = {"positives": words.positives, "negatives": words.negatives, "cases": words.cases}
    match name:
        case "precision":
            whole = tr("Of those flagged, how many are {positives}?", **nouns)
            return whole, tr("How many flags are right?"), tr("Flags that are right"), tr("Right flags")
        case "recall":
            return (
                tr("Of all {positives}, how many are flagged?", **nouns),
                tr("How many are caught?"),
                tr("Share caught"),
            )
        case "specificity":
            whole = tr("Of all {negatives}, how many are not flagged?", **nouns)
            return whole, tr("How many negatives are cleared?"), tr("Share cleared")
        case "npv":
            whole = tr("Of those not flagged, how many are {negatives}?", **nouns)
            return whole, tr("How many all-clears are right?"), tr("Right all-clears")
        case "accuracy":
            return (tr("Of all {cases}, how many do we get right?", **nouns),)
    return tr("High only if precision and recall both are"), tr("High only if both are"), tr("Needs both")


def metric_text(outcomes: Outcomes, words: Words, name: str, observed: Outcomes | None = None) -> MetricText:
    """A caution counts the `observed` cases, where the outcomes are only expected."""
    value = percent(outcomes.metric(name))
    if name == "f1":
        return _f1_text(outcomes, value)
    if name == "accuracy":
        baseline = percent(rate(float(outcomes.expected("negatives")), float(outcomes.expected("cases"))))
        asides = (
            tr("doing nothing scores {accuracy}", accuracy=baseline),
            tr("do nothing {accuracy}", accuracy=baseline),
        )
        return MetricText(value, f"{count(outcomes.tp + outcomes.tn)} / {count(outcomes.cases)}", asides)
    right, wrong = MADE_OF[name]
    arithmetic, observed = _share(how_many(outcomes, right), how_many(outcomes, wrong)), observed or outcomes
    cases = observed.count(right) + observed.count(wrong)
    if not cases:
        why_not = _UNDEFINED[name]
        return MetricText(value, arithmetic, (why_not(words), tr("Undefined")))
    if cases < FEW_CASES:
        nouns = {"case": words.case, "cases": words.cases}
        caution = tr_n("rests on only {count} {case}", "rests on only {count} {cases}", cases, **nouns)
        return MetricText(value, arithmetic, (caution, tr_n("only {count} case", "only {count} cases", cases)))
    if name == "recall" and outcomes.amount_recall is not None:
        share = percent(outcomes.amount_recall)
        return MetricText(
            value, arithmetic, (tr("{share} of the money", share=share), tr("money {share}", share=share))
        )
    return MetricText(value, arithmetic)


def rate_text(results: Results, name: str) -> MetricText:
    """The figures of a rate at the present cutoff, after any reviews."""
    return metric_text(results.decision.outcomes, results.words, name, results.decision.rows)


def longest_arithmetic(outcomes: Outcomes, name: str) -> str:
    """As long as that of any cutoff, so that what stands beside it need not change in a drag."""
    if name == "f1":
        return _f1_from_rates(percent(0.5), percent(1))
    if name == "accuracy":
        return f"{count(outcomes.cases)} / {count(outcomes.cases)}"
    return _share(
        *(count(outcomes.positives if cell in ("tp", "fn") else outcomes.negatives) for cell in MADE_OF[name])
    )


def _f1_text(outcomes: Outcomes, value: str) -> MetricText:
    if outcomes.f1 is None:
        return MetricText(value, _f1_from_counts(outcomes), (tr("Undefined: no catch is possible"), tr("Undefined")))
    average = outcomes.plain_average
    asides = () if average is None else (tr("plain average {average}", average=percent(average)),)
    if not outcomes.f1:  # the two rates are 0 or undefined, and would make 0 / 0
        return MetricText(value, _f1_from_counts(outcomes), asides)
    return MetricText(value, _f1_from_rates(percent(outcomes.precision), percent(outcomes.recall)), asides)


def _share(right: str, wrong: str) -> str:
    return f"{right} / ({right} + {wrong})"


def _f1_from_rates(precision: str, recall: str) -> str:
    return f"2×{precision}×{recall} / ({precision} + {recall})"


def _f1_from_counts(outcomes: Outcomes) -> str:
    tp, fp, fn = (how_many(outcomes, cell) for cell in ("tp", "fp", "fn"))
    return f"2×{tp} / (2×{tp} + {fp} + {fn})"


def accuracy_baseline(results: Results) -> str:
    return tr("doing nothing scores {accuracy}", accuracy=percent(results.plan.policies.flag_none.outcomes.accuracy))


def cost_caveat(results: Results) -> str:
    if results.tiers:
        return tr("The curve leaves out the reviews. With them it is {cost}.", cost=money(results, results.tiers.cost))
    if not results.assumptions.has_costs:
        return tr("No costs are set: each mistake just counts as 1.")
    return tr("Picked with hindsight: new cases may cost more.")


def _rate_facts(outcomes: Outcomes, words: Words) -> list[Fact]:
    texts = {name: metric_text(outcomes, words, name) for name in ("precision", "recall", "f1")}
    return [
        Fact(metric_name(name), text.value, text.asides[0] if text.value == numbers.DASH else text.arithmetic)
        for name, text in texts.items()
    ]


def cutoff_facts(results: Results) -> list[Fact]:
    """The three rates where the line crosses their curves, which know nothing of reviews."""
    facts = _rate_facts(results.outcomes, results.words)
    return [Fact(fact.label, fact.value, tr("before any review")) for fact in facts] if results.tiers else facts


def money_caught(outcomes: Outcomes) -> list[Fact]:
    if outcomes.amount_recall is None:
        return []
    return [Fact(tr("Money caught"), percent(outcomes.amount_recall), tr("the share of the positives' amounts"))]


def diagnostic_facts(outcomes: Outcomes) -> list[Fact]:
    return [
        Fact(str(title), (numbers.ratio if name.startswith("lr_") else percent)(outcomes.metric(name)))
        for name, title in DIAGNOSTIC.items()
    ]


def metric_facts(results: Results) -> list[Fact]:
    """For the report, which gives them beside the four counts, and so makes F1 of those too. After any reviews."""
    outcomes = results.decision.outcomes
    precision, recall, f1 = _rate_facts(outcomes, results.words)
    return [
        precision,
        recall,
        f1 if outcomes.f1 is None else Fact(f1.label, f1.value, _f1_from_counts(outcomes)),
        Fact(tr("Accuracy"), percent(outcomes.accuracy), accuracy_baseline(results)),
        Fact(tr("Specificity"), percent(outcomes.specificity)),
        *([Fact(tr("NPV"), percent(outcomes.npv)), *diagnostic_facts(outcomes)] if speech().is_clinical else []),
        *money_caught(outcomes),
        Fact(tr("Balanced accuracy"), percent(outcomes.balanced_accuracy)),
        Fact(tr("MCC"), numbers.fixed(outcomes.mcc)),
    ]
