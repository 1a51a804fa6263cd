"""The words of the cards of the rates and of the cost."""

from dataclasses import dataclass

from engine.analysis.results import FEW_CASES, Results
from engine.text import numbers
from engine.text.numbers import percent
from ui.wording.outcomes import money
from ui.wording.tables import Fact


@dataclass(frozen=True)
class MetricText:
    name: str
    value: str
    questions: tuple[str, ...]  # the longest first; or why the value is undefined
    arithmetic: str
    caution: str = ""


def metric_text(results: Results, name: str) -> MetricText:
    """For precision, recall or f1."""
    outcomes, words = results.outcomes, results.words
    tp, fp, fn, value = f"{outcomes.tp:,}", f"{outcomes.fp:,}", f"{outcomes.fn:,}", outcomes.metric(name)
    if name == "f1":
        average = outcomes.plain_average
        question = "Undefined: no catch is possible" if value is None else "High only if both are"
        aside = "" if average is None else f"plain average {percent(average)}"
        return MetricText("F1", percent(value), (question,), f"2×{tp} / (2×{tp} + {fp} + {fn})", aside)
    if name == "precision":
        cases, wrong, why_not = outcomes.flagged, fp, "nobody is flagged"
        questions = (
            f"Of those flagged, how many are {words.positives}?",
            "How many flags are right?",
            "Flags that are right",
        )
    else:
        cases, wrong, why_not = outcomes.positives, fn, f"there are no {words.positives}"
        questions = (f"Of all {words.positives}, how many are flagged?", "How many are caught?", "Share caught")
    caution = f"rests on only {numbers.counted(cases, words.case, words.cases)}" * (0 < cases < FEW_CASES)
    shown = questions if cases else (f"Undefined: {why_not}", why_not)
    return MetricText(name.title(), percent(value), shown, f"{tp} / ({tp} + {wrong})", caution)


def cost_caveat(results: Results) -> str:
    if results.tiers:
        return f"The curve leaves out the reviews. With them it is {money(results, results.tiers.cost)}."
    return "The cheapest is optimistic: it is tuned on these rows."


def metric_facts(results: Results) -> list[Fact]:
    outcomes = results.outcomes
    baseline = f"doing nothing scores {percent(results.plan.flag_none.outcomes.accuracy)}"
    return [
        *(
            Fact(text.name, text.value, text.questions[0] if text.value == numbers.DASH else text.arithmetic)
            for text in (metric_text(results, name) for name in ("precision", "recall", "f1"))
        ),
        Fact("Accuracy", percent(outcomes.accuracy), baseline),
        Fact("Specificity", percent(outcomes.specificity)),
        Fact("Balanced accuracy", percent(outcomes.balanced_accuracy)),
        Fact("MCC", numbers.fixed(outcomes.mcc)),
    ]
