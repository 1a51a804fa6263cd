"""The words of the How sure? tab."""

from engine.analysis.results import Results
from engine.decisions.bootstrap import SAMPLES, Bootstrap
from engine.decisions.policies import Policy
from engine.statistics.intervals import Interval
from engine.statistics.model import Model
from engine.text import numbers
from engine.text.numbers import count, fixed, percent, percent_range
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.outcomes import cutoff_of, money
from ui.wording.tables import Fact, Row, Table


def money_range(results: Results, interval: Interval) -> str:
    return numbers.span(*(numbers.rough_money(end, results.settings.currency) for end in interval))


def intervals_sentence(results: Results) -> str:
    precision, recall = results.precision_interval, results.recall_interval
    if precision and recall:
        likely = tr(
            "Among all like them, precision is likely <strong>{precision}</strong> "
            "and recall is likely <strong>{recall}</strong>.",
            precision=percent_range(precision),
            recall=percent_range(recall),
        )
    elif precision:
        likely = tr(
            "Among all like them, precision is likely <strong>{range}</strong>.", range=percent_range(precision)
        )
    elif recall:
        likely = tr("Among all like them, recall is likely <strong>{range}</strong>.", range=percent_range(recall))
    else:
        return tr("Nothing is flagged and nothing is positive, so there is no rate to be sure about.")
    return paragraph(tr("These {cases} are only a sample.", cases=results.words.cases), likely)


def interval_facts(results: Results) -> list[Fact]:
    auc = results.study.main.auc
    interval = auc.interval if auc else None
    return [
        Fact(tr("Precision"), percent_range(results.precision_interval), tr("95% interval, Wilson's")),
        Fact(tr("Recall"), percent_range(results.recall_interval), tr("95% interval, Wilson's")),
        Fact(
            tr("AUC"), numbers.span(*map(fixed, interval)) if interval else numbers.DASH, tr("95% interval, DeLong's")
        ),
    ]


def _cheapest_range(results: Results, bootstrap: Bootstrap) -> str:
    cutoffs = [results.plan.choices.cutoff_for(row) for row in bootstrap.cheapest_range]
    ends = [tr("flagging nobody") if end is None else numbers.cutoff(end) for end in cutoffs]
    low, high = ends if results.sweep.lower_is_positive else ends[::-1]
    return low if low == high else numbers.span(low, high)


def resample_sentence(results: Results, bootstrap: Bootstrap | None) -> str:
    if bootstrap is None:
        return tr_n("Drawing {count} other sample…", "Drawing {count} other samples…", SAMPLES)
    return tr(
        "With another sample of {cases}, the cheapest cutoff would likely be <strong>{range}</strong>; "
        "here it is {cutoff}.",
        cases=results.words.cases,
        range=_cheapest_range(results, bootstrap),
        cutoff=cutoff_of(results, results.plan.cheapest),
    )


def drawn_sample(results: Results) -> int | None:
    """Which of the bootstrap's samples "draw another sample" has reached."""
    return (results.settings.samples - 1) % SAMPLES if results.settings.samples else None


def resample_facts(results: Results, bootstrap: Bootstrap | None) -> list[Fact]:
    if bootstrap and results.decision.is_tuned:
        note = tr("optimistic: this cutoff was tuned on these rows")
    else:
        note = tr("95% interval, for a cutoff fixed beforehand")
    facts = [Fact(tr("Saving at your cutoff"), money_range(results, results.decision.interval), note)]
    if bootstrap is None:
        return facts
    if results.plan.capacity_price:
        note = tr_n(
            "in 95% of {count} sample, with no limit on the capacity",
            "in 95% of {count} samples, with no limit on the capacity",
            SAMPLES,
        )
    else:
        note = tr_n("in 95% of {count} sample", "in 95% of {count} samples", SAMPLES)
    return [*facts, Fact(tr("Cheapest cutoff"), _cheapest_range(results, bootstrap), note)]


def held_out_sentence(results: Results) -> str:
    held, case = results.plan.held_out, results.words.case
    if held is None:
        return tr("A cutoff looks best on the rows that chose it. Hold some rows back to get an honest figure.")
    cutoff = cutoff_of(results, held.validation)
    validation, test = (money(results, cost) for cost in held.costs_per_case)
    if results.tiers:
        return tr(
            "The single cutoff chosen on the validation rows, <strong>{cutoff}</strong>, "
            "costs {validation} per {case} there and <strong>{test}</strong> on the test rows.",
            cutoff=cutoff,
            validation=validation,
            case=case,
            test=test,
        )
    return tr(
        "The cutoff chosen on the validation rows, <strong>{cutoff}</strong>, "
        "costs {validation} per {case} there and <strong>{test}</strong> on the test rows.",
        cutoff=cutoff,
        validation=validation,
        case=case,
        test=test,
    )


def held_out_table(results: Results) -> Table:
    held = results.plan.held_out
    columns = (
        tr("Rows"),
        tr("Cases"),
        tr("Flagged"),
        tr("Precision"),
        tr("Recall"),
        tr("Cost per case"),
        tr("Saving per case"),
    )
    if held is None:
        return Table(columns)
    rows = []
    sides = (tr("Validation (optimistic)"), tr("Test (honest)")), (held.validation, held.test)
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
    interval = tr("95% interval: {range}", range=money_range(results, held.saving_interval))
    facts = [
        Fact(tr("Gap per case"), money(results, held.gap_per_case), tr("the test cost less the validation cost")),
        Fact(tr("Saving on the test rows"), money(results, held.test.saving), interval),
    ]
    if pair := results.held_out_tiers:
        facts.append(Fact(tr("With your tiers"), money(results, pair.saving), tr("the saving on the test rows")))
    return facts


def comparison_sentence(results: Results) -> str:
    given, (first, second) = results.study.given, results.study.model_names
    if given.other is None or given.comparison is None:
        return tr("Is another model better? Give these cases a second column of scores to compare the two.")
    if given.main.auc is None or given.other.auc is None:
        return tr("With one class only, two models cannot be compared.")
    aucs = given.main.auc.value, given.other.auc.value
    if aucs[0] < aucs[1]:
        first, second, aucs = second, first, aucs[::-1]
    high, low = map(fixed, aucs)
    if given.comparison.p_value is None:
        return tr(
            "<strong>{first}</strong> has an AUC {high} against {low} for {second}, "
            "but these cases leave no variation to test that with.",
            first=first,
            second=second,
            high=high,
            low=low,
        )
    p_value = numbers.p_value(given.comparison.p_value)
    if given.comparison.is_significant:
        return tr(
            "<good>{first}</good> ranks clearly better than {second}: "
            "AUC {high} against {low} (paired DeLong test, {p_value}).",
            first=first,
            second=second,
            high=high,
            low=low,
            p_value=p_value,
        )
    return tr(
        "The gap between {first} and {second} <strong>could be chance</strong>: "
        "AUC {high} against {low} (paired DeLong test, {p_value}).",
        first=first,
        second=second,
        high=high,
        low=low,
        p_value=p_value,
    )


def comparison_facts(results: Results) -> list[Fact]:
    plan, models = results.plan, results.study.models
    if models.other is None or plan.cheapest_of_other is None:
        return []

    def fact(name: str, model: Model, policy: Policy) -> Fact:
        note = tr(
            "cheapest (optimistic) at {cutoff}, {flagged} flagged; AUC {auc}",
            cutoff=numbers.cutoff(policy.cutoff),
            flagged=policy.outcomes.flagged,
            auc=fixed(model.auc_value),
        )
        return Fact(name, money(results, policy.cost), note)

    first, second = results.study.model_names
    return [fact(first, models.main, plan.cheapest), fact(second, models.other, plan.cheapest_of_other)]
