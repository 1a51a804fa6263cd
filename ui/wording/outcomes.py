"""The headline, and the words of the Outcomes tab."""

from dataclasses import dataclass
from fractions import Fraction

from engine.analysis.results import FEW_CASES, Results
from engine.counting.outcomes import CELLS, Cell
from engine.decisions.policies import Policy
from engine.geometry.dots import Dots
from engine.text import numbers
from engine.text.markup import Fact, Row, Table, strong, styled
from engine.text.numbers import count, percent

TEXTBOOK: dict[Cell, str] = {
    "tp": "true positive",
    "fp": "false positive",
    "fn": "false negative",
    "tn": "true negative",
}
OPTIMISTIC = "optimistic, since it was tuned on these same rows"


def money(results: Results, amount: float | Fraction) -> str:
    return numbers.money(amount, results.settings.currency)


def cutoff_of(results: Results, policy: Policy) -> str:
    return numbers.cutoff(results.plan.shown_cutoff(policy))


def cell_name(results: Results, cell: Cell) -> str:
    return str(getattr(results.words, cell))


def data_summary(results: Results) -> str:
    words, sweep, test = results.words, results.sweep, results.study.models.test
    parts = [f"{numbers.counted(sweep.cases, words.case, words.cases)}, {sweep.positives:,} {words.is_positive}"]
    if test:
        parts.append(f"validation rows; {test.sweep.cases:,} held out")
    if results.study.cases.invented:
        parts.append("invented data")
    return " · ".join([*parts, *filter(None, [columns_used(results)])])


def columns_used(results: Results) -> str:
    reading = results.study.cases.reading
    if reading.label is None:
        return ""
    text = f"score: {results.study.model_names[0]} · positive: {reading.label} = {reading.positive}"
    return text + (" · lower is positive" if reading.lower_is_positive else "")


def dot_text(results: Results, row: int, cell: Cell) -> str:
    truth = results.words.is_positive if cell in ("tp", "fn") else results.words.is_negative
    score = numbers.exactly(results.sweep.score(row))
    return f"Score {score} · really {truth} · {cell_name(results, cell)} ({TEXTBOOK[cell]})"


def legend(results: Results, dots: Dots, with_tips: bool) -> str:
    words, above, below = results.words, dots.positives.per_dot, dots.negatives.per_dot
    text = f"1 dot = {numbers.counted(below, words.case, words.cases)}"
    if above != below:
        text = f"1 dot = {numbers.counted(above, words.case, words.cases)} above the line, {below:,} below"
    if not with_tips:
        return text
    if max(above, below) > 1:
        text += " · scroll to zoom"
    return text + (" · piled up? Try Rank" if dots.are_piled and results.settings.axis == "score" else "")


def headline(results: Results, places: int = 0) -> str:
    """The decision in a sentence. `places` pads the cutoff, so that the text holds still in a drag."""
    words, outcomes, tiers = results.words, results.outcomes, results.tiers
    cutoff = results.settings.cutoff
    opening = "You" if cutoff is None else f"At {numbers.cutoff(cutoff, places)} you"
    listed = f"{strong(count(outcomes.flagged))} {words.case if outcomes.flagged == 1 else words.cases}"
    if tiers:
        action = f"act on {listed}, send {strong(count(tiers.review.cases))} to a person"
    elif not outcomes.flagged:
        action = f"flag {strong('nobody')}"
    else:
        action = f"flag {'all ' if outcomes.flagged == outcomes.cases > 1 else ''}{listed}"
    decision = tiers or results.current
    if outcomes.positives:
        caught = styled("tp", f"{tiers.caught if tiers else outcomes.tp:,} of {outcomes.positives:,}")
        action += f" and catch {caught} {words.positives}"
    else:
        action += f", and there are no {words.positives} to catch"
    sentence = f"{opening} {action}. {_verdict(results, decision.cost, decision.saving)}"
    if over := results.over_capacity:
        sentence += " " + styled("bad", f"{over:,} over capacity.")
    return sentence


def longest_headline(results: Results) -> str:
    """About as long as the headline gets in a drag, which is when everyone is flagged."""
    return headline(results.changed(results.moved(results.plan.flag_all.cutoff)), places=3)


def _verdict(results: Results, cost: Fraction, saving: Fraction) -> str:
    total = f"That {'gains' if cost < 0 else 'costs'} {strong(money(results, abs(cost)))}"
    if not saving:
        return f"{total}, the same as doing nothing."
    gap = money(results, abs(saving))
    if saving > 0:
        return f"{total}, which is {gap} {'better' if cost < 0 else 'less'} than doing nothing."
    worse = styled("bad", f"{gap} {'worse' if cost < 0 else 'more'}")
    return f"{total}, which is {worse} than doing nothing."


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


def outcome_table(results: Results) -> Table:
    outcomes, costs = results.outcomes, results.plan.costs
    rows = [
        Row(cell, (cell_name(results, cell), TEXTBOOK[cell], count(outcomes.count(cell)), money(results, cost)))
        for cell in CELLS
        for cost in [costs.of_cell(outcomes, cell)]
    ]
    return Table(("Outcome", "", "Count", "Cost"), rows, text_columns=2)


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
