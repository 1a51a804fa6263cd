"""The headline, and the words of the Outcomes tab."""

from fractions import Fraction

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS, Cell
from engine.decisions.policies import Policy
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import count
from ui.wording.tables import Row, Table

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
    decision = results.decision
    if outcomes.positives:
        caught = styled("tp", f"{results.decision.outcomes.tp:,} of {outcomes.positives:,}")
        action += f" and catch {caught} {words.positives}"
    else:
        action += f", and there are no {words.positives} to catch"
    sentence = f"{opening} {action}. {_verdict(results, decision.cost, decision.saving)}"
    if over := results.decision.over_capacity:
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


def outcome_table(results: Results) -> Table:
    outcomes, costs = results.outcomes, results.plan.costs
    rows = [
        Row(cell, (cell_name(results, cell), TEXTBOOK[cell], count(outcomes.count(cell)), money(results, cost)))
        for cell in CELLS
        for cost in [costs.of_cell(outcomes, cell)]
    ]
    return Table(("Outcome", "", "Count", "Cost"), rows, text_columns=2)
