"""The words of the How sure? tab."""

from engine.analysis.results import Results
from engine.decisions.bootstrap import SAMPLES, Bootstrap
from engine.decisions.policies import Policy
from engine.statistics.intervals import Interval
from engine.statistics.model import Model
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import count, fixed, percent, percent_range
from ui.wording.outcomes import cutoff_of, money
from ui.wording.tables import Fact, Row, Table


def money_range(results: Results, interval: Interval) -> str:
    return " to ".join(numbers.rough_money(end, results.settings.currency) for end in interval)


def intervals_sentence(results: Results) -> str:
    known = [
        f"{name} is likely {strong(percent_range(interval))}"
        for name, interval in (("precision", results.precision_interval), ("recall", results.recall_interval))
        if interval
    ]
    if not known:
        return "Nothing is flagged and nothing is positive, so there is no rate to be sure about."
    return f"These {results.words.cases} are only a sample. Among all like them, {' and '.join(known)}."


def interval_facts(results: Results) -> list[Fact]:
    auc = results.study.main.auc
    interval = auc.interval if auc else None
    return [
        Fact("Precision", percent_range(results.precision_interval), "95% interval, Wilson's"),
        Fact("Recall", percent_range(results.recall_interval), "95% interval, Wilson's"),
        Fact("AUC", " to ".join(map(fixed, interval)) if interval else numbers.DASH, "95% interval, DeLong's"),
    ]


def _cheapest_range(results: Results, bootstrap: Bootstrap) -> str:
    cutoffs = [results.plan.choices.cutoff_for(row) for row in bootstrap.cheapest_range]
    ends = [numbers.cutoff(end) for end in (cutoffs if results.sweep.lower_is_positive else cutoffs[::-1])]
    return " to ".join(dict.fromkeys(ends)).replace(numbers.cutoff(None), "flagging nobody")


def resample_sentence(results: Results, bootstrap: Bootstrap | None) -> str:
    if bootstrap is None:
        return f"Drawing {SAMPLES} other samples…"
    return (
        f"With another sample of {results.words.cases}, the cheapest cutoff would likely be "
        f"{strong(_cheapest_range(results, bootstrap))}; here it is {cutoff_of(results, results.plan.cheapest)}."
    )


def drawn_sample(results: Results) -> int | None:
    """Which of the bootstrap's samples "draw another sample" has reached."""
    return (results.settings.samples - 1) % SAMPLES if results.settings.samples else None


def resample_facts(results: Results, bootstrap: Bootstrap | None) -> list[Fact]:
    caveat = "optimistic: this cutoff was tuned on these rows" if bootstrap and results.decision.is_tuned else ""
    note = caveat or "95% interval, for a cutoff fixed beforehand"
    facts = [Fact("Saving at your cutoff", money_range(results, results.decision.interval), note)]
    if bootstrap:
        note = f"in 95% of {SAMPLES} samples" + ", with no limit on the capacity" * bool(results.plan.capacity_price)
        facts.append(Fact("Cheapest cutoff", _cheapest_range(results, bootstrap), note))
    return facts


def held_out_sentence(results: Results) -> str:
    held, case = results.plan.held_out, results.words.case
    if held is None:
        return "A cutoff looks best on the rows that chose it. Hold some rows back to get an honest figure."
    validation, test = (money(results, cost) for cost in held.costs_per_case)
    return (
        f"The {'single ' * bool(results.tiers)}cutoff chosen on the validation rows, "
        f"{strong(cutoff_of(results, held.validation))}, costs {validation} per {case} there "
        f"and {strong(test)} on the test rows."
    )


def held_out_table(results: Results) -> Table:
    held = results.plan.held_out
    columns = ("Rows", "Cases", "Flagged", "Precision", "Recall", "Cost per case", "Saving per case")
    if held is None:
        return Table(columns)
    rows = []
    sides = ("Validation (optimistic)", "Test (honest)"), (held.validation, held.test)
    for name, policy, cost, saving in zip(*sides, held.costs_per_case, held.savings_per_case, strict=True):
        outcomes = policy.outcomes
        rates = (percent(outcomes.precision), percent(outcomes.recall))
        cells = (name, count(outcomes.cases), count(outcomes.flagged), *rates)
        style = "strong" if policy is held.test else ""
        rows.append(Row(name, (*cells, money(results, cost), money(results, saving)), style))
    return Table(columns, rows)


def held_out_facts(results: Results) -> list[Fact]:
    held = results.plan.held_out
    if held is None:
        return []
    interval = f"95% interval: {money_range(results, held.saving_interval)}"
    facts = [
        Fact("Gap per case", money(results, held.gap_per_case), "the test cost less the validation cost"),
        Fact("Saving on the test rows", money(results, held.test.saving), interval),
    ]
    if pair := results.held_out_tiers:
        facts.append(Fact("With your tiers", money(results, pair.saving), "the saving on the test rows"))
    return facts


def comparison_sentence(results: Results) -> str:
    given, (first, second) = results.study.given, results.study.model_names
    if given.other is None or given.comparison is None:
        return "Is another model better? Give these cases a second column of scores to compare the two."
    if given.main.auc is None or given.other.auc is None:
        return "With one class only, two models cannot be compared."
    aucs = given.main.auc.value, given.other.auc.value
    if aucs[0] < aucs[1]:
        first, second, aucs = second, first, aucs[::-1]
    figures = f"AUC {fixed(aucs[0])} against {fixed(aucs[1])}"
    if given.comparison.p_value is None:
        return f"{strong(first)} has an {figures} for {second}, but these cases leave no variation to test that with."
    test = f"paired DeLong test, {numbers.p_value(given.comparison.p_value)}"
    if given.comparison.is_significant:
        return f"{styled('good', first)} ranks clearly better than {second}: {figures} ({test})."
    return f"The gap between {first} and {second} {strong('could be chance')}: {figures} ({test})."


def comparison_facts(results: Results) -> list[Fact]:
    plan, models = results.plan, results.study.models
    if models.other is None or plan.cheapest_of_other is None:
        return []

    def fact(name: str, model: Model, policy: Policy) -> Fact:
        auc = fixed(model.auc_value)
        note = (
            f"cheapest (optimistic) at {numbers.cutoff(policy.cutoff)}, {policy.outcomes.flagged:,} flagged; AUC {auc}"
        )
        return Fact(name, money(results, policy.cost), note)

    first, second = results.study.model_names
    return [fact(first, models.main, plan.cheapest), fact(second, models.other, plan.cheapest_of_other)]
