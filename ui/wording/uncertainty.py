"""The words of the How sure? tab."""

from engine.analysis.held_out import per_case
from engine.analysis.notices import describe_shifts
from engine.analysis.results import Results
from engine.decisions.bootstrap import SAMPLES, Bootstrap, has_enough_to_resample
from engine.statistics.intervals import Interval
from engine.teaching.example_names import shown_models
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import count, fixed, percent, percent_range
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.advice import doubt, likely_range
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import a_period, money
from ui.wording.tables import Fact, Row, Table


def money_range(results: Results, interval: Interval) -> str:
    return numbers.span(*(numbers.rough_money(end, results.assumptions.currency) for end in interval))


def saving_sentence(results: Results) -> str:
    decision = results.decision
    if decision.standing == "no costs":
        return tr("Without costs, it cannot be weighed against doing nothing.")
    if decision.interval == (0, 0):
        return tr("Nobody is flagged, so nothing is spent and nothing is saved.")
    if (high := decision.interval[1]) < 0:
        return tr(
            "On new {cases}, your cutoff would likely cost <bad>{range}</bad> more than doing nothing.",
            cases=results.words.cases,
            range=a_period(results, money_range(results, (-high, -decision.interval[0]))),
        )
    likely = tr(
        "On new {cases}, your cutoff would likely save <strong>{range}</strong> against doing nothing.",
        cases=results.words.cases,
        range=a_period(results, money_range(results, decision.interval)),
    )
    return paragraph(likely, doubt(decision), _against_today(results))


def _against_today(results: Results) -> str:
    outlook = results.recommendation.outlook
    if outlook is None or outlook.today is None or outlook.saving <= 0:
        return ""
    return tr(
        "The recommendation would likely save <strong>{range}</strong> more than today's policy.",
        range=likely_range(results, outlook),
    )


def saving_note(results: Results) -> str:
    if not results.assumptions.has_costs:
        return ""
    return tr("A bar holds 95% of the savings that luck could bring. Green ones are clear of a loss.")


def intervals_sentence(results: Results) -> str:
    precision, recall = results.precision_interval, results.recall_interval
    if recall and results.current.evidence.flags_nobody:
        likely = tr("Flagging nobody catches nobody in any sample, so its recall is <strong>exactly 0</strong>.")
    elif precision and recall:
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
    if results.tiers:
        caveat = tr("That is before any review.")
    else:
        caveat = tr("This cutoff was picked to suit them, which may flatter it.") if results.decision.is_tuned else ""
    if results.ledger.is_estimate:
        sample = tr(
            "The {total} observed {cases} are only a sample.", total=results.sweep.cases, cases=results.words.cases
        )
    else:
        sample = tr("These {cases} are only a sample.", cases=results.words.cases)
    return paragraph(sample, likely, caveat)


def interval_facts(results: Results) -> list[Fact]:
    auc = results.study.main.auc
    interval = auc.interval if auc else None
    note = tr("95% interval, before any review") if results.tiers else tr("95% interval")
    is_guaranteed = results.decision.goal == "guaranteed_recall"
    of_recall = tr("95% interval; its low end is 97.5% sure, the guarantee 95%") if is_guaranteed else note
    if interval is None:
        of_auc = Fact(tr("AUC"), numbers.DASH, tr("too few cases to tell"))
    else:
        scope = tr("95% interval, before the repair") if results.settings.preparation.repaired else tr("95% interval")
        of_auc = Fact(tr("AUC"), numbers.span(*map(fixed, interval)), scope)
    return [
        Fact(tr("Precision"), percent_range(results.precision_interval), note),
        Fact(tr("Recall"), percent_range(results.recall_interval), of_recall),
        of_auc,
    ]


def cheapest_range(results: Results, bootstrap: Bootstrap) -> str:
    cutoffs = [results.plan.choices.cutoff_for(row) for row in bootstrap.cheapest_range]
    ends = [tr("flagging nobody") if end is None else numbers.cutoff(end) for end in cutoffs]
    low, high = ends if results.sweep.lower_is_positive else ends[::-1]
    return low if low == high else numbers.span(low, high)


def resample_sentence(results: Results, bootstrap: Bootstrap | None) -> str:
    if bootstrap is None:
        return tr_n("Drawing {count} other sample…", "Drawing {count} other samples…", SAMPLES)
    if not has_enough_to_resample(results.sweep):
        return tr("There are <strong>too few cases to tell</strong> where another sample's cheapest cutoff would be.")
    return tr(
        "With another sample of {cases}, the cheapest cutoff would likely be <strong>{range}</strong>; "
        "here it is {cutoff}.",
        cases=results.words.cases,
        range=cheapest_range(results, bootstrap),
        cutoff=cutoff_of(results, results.plan.policies.cheapest),
    )


def drawn_sample(results: Results) -> int | None:
    """Which of the bootstrap's samples "draw another sample" has reached."""
    return (results.display.samples - 1) % SAMPLES if results.display.samples else None


def resample_facts(results: Results, bootstrap: Bootstrap | None) -> list[Fact]:
    if bootstrap is None or not results.assumptions.has_costs:
        return []
    return [_saving_fact(results), _cheapest_fact(results, bootstrap)]


def other_sample_facts(results: Results, bootstrap: Bootstrap | None) -> list[Fact]:
    """Beside the chart, which also shows where the fewest mistakes lie when no costs are set."""
    if bootstrap is None or results.assumptions.has_costs:
        return resample_facts(results, bootstrap)
    unpriced = Fact(tr("Saving at your cutoff"), numbers.DASH, tr("No costs are set: each mistake just counts as 1."))
    return [unpriced, _cheapest_fact(results, bootstrap)]


def _saving_fact(results: Results) -> Fact:
    decision = results.decision
    label = tr("Saving at your cutoff")
    note = tr("95% interval, widened since it was tuned on these rows") if decision.is_tuned else tr("95% interval")
    if results.plan.costs.prices.has_shares:
        note = tr("95% interval, but too narrow if a few amounts dwarf the rest")
    return Fact(label, a_period(results, money_range(results, decision.interval)), note)


def _cheapest_fact(results: Results, bootstrap: Bootstrap) -> Fact:
    if not has_enough_to_resample(results.sweep):
        return Fact(tr("Cheapest cutoff"), numbers.DASH, tr("too few cases to tell where it would be"))
    if results.plan.policies.capacity_price:
        note = tr_n(
            "in 95% of {count} sample, with no limit on the capacity",
            "in 95% of {count} samples, with no limit on the capacity",
            SAMPLES,
        )
    else:
        note = tr_n("in 95% of {count} sample", "in 95% of {count} samples", SAMPLES)
    label = tr("Cheapest cutoff")
    return Fact(label, cheapest_range(results, bootstrap), note)


def held_out_sentence(results: Results) -> str:
    held, case = results.plan.tuning.held_out, results.words.case
    if held is None:
        return tr("A cutoff looks best on the rows that chose it. Hold some rows back to get an honest figure.")
    cutoff = cutoff_of(results, held.validation)
    validation, test = (money(results, cost) for cost in held.costs_per_case)
    if held.validation.cutoff is None:
        found = tr("The validation rows choose to flag nobody, so there is no cutoff to try on the test rows.")
    elif results.plan.goals.deciding or not results.assumptions.has_costs:
        found = tr(
            "The cutoff chosen on the validation rows, <strong>{cutoff}</strong>, "
            "has a recall of {validation} there and <strong>{test}</strong> on the test rows.",
            cutoff=cutoff,
            validation=percent(held.validation.outcomes.recall),
            test=percent(held.test.outcomes.recall),
        )
    else:
        found = tr(
            "The cheapest single cutoff on the validation rows, <strong>{cutoff}</strong>, "
            "costs {validation} per {case} there and <strong>{test}</strong> on the test rows.",
            cutoff=cutoff,
            validation=validation,
            case=case,
            test=test,
        )
    return paragraph(found, styled("bad", str(describe_shifts(held))) if held.shifts else "")


def held_out_table(results: Results) -> Table:
    held, chosen = results.plan.tuning.held_out, results.settings
    columns = [tr("Rows"), tr("Cases"), tr("Base rate"), tr("Flagged"), tr("Precision"), tr("Recall")]
    if chosen.assumptions.has_costs:
        columns += [tr("Cost per case"), tr("Saving per case")]
    if held is None:
        return Table(tuple(columns))
    rows = []
    for name, policy in ((tr("Validation (optimistic)"), held.validation), (tr("Test (honest)"), held.test)):
        outcomes = policy.outcomes
        cells = [name, count(policy.rows.cases), percent(outcomes.base_rate), count(policy.rows.flagged)]
        cells += [percent(outcomes.precision), percent(outcomes.recall)]
        if results.assumptions.has_costs:
            cells += [money(results, per_case(amount, policy)) for amount in (policy.cost, policy.saving)]
        rows.append(Row(name, tuple(cells), "strong" if policy is held.test else ""))
    return Table(tuple(columns), rows)


def held_out_facts(results: Results) -> list[Fact]:
    held = results.plan.tuning.held_out
    if held is None:
        return []
    if not results.assumptions.has_costs:
        return [
            Fact(
                tr("Recall on the test rows"),
                percent_range(held.test.evidence.share("recall").interval),
                tr("95% interval"),
            )
        ]
    label = tr("Saving on the test rows")
    interval = tr("95% interval: {range}", range=money_range(results, held.saving_interval))
    facts = [
        Fact(tr("Gap per case"), money(results, held.gap_per_case), tr("the test cost less the validation cost")),
        Fact(label, money(results, held.test.saving), interval),
    ]
    if results.tiers and (pair := results.decision.on_test_rows):
        note = tr("the saving on the test rows")
        facts.append(Fact(tr("With your tiers"), money(results, pair.saving), note))
    return facts


def comparison_sentence(results: Results) -> str:
    given, (first, second) = results.study.plain.given, shown_models(results.study)
    if given.other is None or given.comparison is None:
        return tr("Is another model better? Give these cases a second column of scores to compare the two.")
    if given.comparison.is_reversed:
        return tr(
            "{first} and {second} <strong>run in opposite directions</strong>, so they are not compared.",
            first=first,
            second=second,
        )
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
    if not has_enough_to_resample(results.sweep):
        return tr(
            "There are <strong>too few cases to tell</strong> whether {first} ranks better than {second}: "
            "AUC {high} against {low}.",
            first=first,
            second=second,
            high=high,
            low=low,
        )
    p_value = numbers.p_value(given.comparison.p_value)
    if given.comparison.is_significant:
        return tr(
            "<good>{first}</good> ranks clearly better than {second}: AUC {high} against {low} ({p_value}).",
            first=first,
            second=second,
            high=high,
            low=low,
            p_value=p_value,
        )
    return tr(
        "The gap between {first} and {second} <strong>could be chance</strong>: AUC {high} against {low} ({p_value}).",
        first=first,
        second=second,
        high=high,
        low=low,
        p_value=p_value,
    )
