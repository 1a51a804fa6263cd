"""The words of the memo's later pages, for the reader who checks its first."""

from dataclasses import replace

from engine.analysis.notices import describe_shifts
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import plain
from engine.text.numbers import fixed, percent
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording import advice, calibration, live_test, policies, quantities, segments, uncertainty
from ui.wording.compare import policy_table
from ui.wording.operation import costs_assumed
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import a_period, money
from ui.wording.tables import Row, Table


def every_policy(results: Results) -> Table:
    """The window keeps a last row for the cutoff that moves. Here a row that says the same takes its place."""
    table = policy_table(results)
    *rows, present = table.rows
    same = next((row for row in rows if row.cells[2] == present.cells[2]), None)
    if same is None:
        return replace(table, rows=[*rows, replace(present, cells=(tr("Proposed here"), *present.cells[1:]))])
    return replace(table, rows=[replace(row, style="strong") if row is same else row for row in rows])


def sureness(report: Report) -> Table:
    results = report.results
    facts = uncertainty.interval_facts(results) + uncertainty.resample_facts(results, report.bootstrap)
    here = (
        percent(results.decision.listed.precision),
        percent(results.decision.listed.recall),
        fixed(results.study.main.auc_value),
        money(results, results.decision.saving),
        cutoff_of(results, results.plan.policies.cheapest),
    )
    rows = [
        Row(fact.label, (fact.label, fact.note, value, fact.value)) for fact, value in zip(facts, here, strict=False)
    ]
    return Table((tr("Figure"), "", tr("Estimate"), tr("Likely range")), rows, text_columns=2)


def methods(results: Results) -> list[str]:
    chosen, plan = results.settings, results.plan
    found = [
        tr(
            "Precision is caught ÷ flagged. Recall is caught ÷ all {positives}. AUC is the chance that one of the "
            "{positives} is ranked ahead of one of the {negatives}.",
            positives=results.words.positives,
            negatives=results.words.negatives,
        )
    ]
    if results.ledger.is_estimate:
        found.append(tr("Counts and money are scaled to the operation. Every range rests on the observed cases alone."))
    if not chosen.assumptions.has_costs:
        return found + _of_options(results)
    found.append(tr("The cost adds up what each outcome costs. The saving is the cost of doing nothing, less that."))
    found.append(
        tr(
            "Page 1 gives the saving to expect on new cases: the saving on these rows, less what choosing the cutoff "
            "on them flatters it, rounded down. The savings on the other pages are as counted."
        )
    )
    if plan.policies.formula:
        found.append(
            tr(
                "The formula's cutoff is what a wrong flag wastes ÷ (that + what a right flag saves). "
                "It holds only for scores that are honest probabilities."
            )
        )
    found.append(
        tr(
            "A likely range is a 95% interval, from redrawing the shares of the observed outcomes. Where a cutoff "
            "was tuned on these rows, it is widened by what tuning flatters it. It takes the costs as certain."
        )
    )
    return found + _of_options(results)


def _of_options(results: Results) -> list[str]:
    paired = tr(
        "An option is compared with today's policy on the same rows, so only the cases that the two treat "
        "differently count towards the range of the gap."
    )
    return [paired] if results.recommendation.today else []


def segment_rates(results: Results) -> Table:
    """Give the window's table of segments, with each one named by its column."""
    table = segments.rate_table(results)
    rows = [replace(row, cells=(segments.named(results, row.key), *row.cells[1:])) for row in table.rows]
    return replace(table, rows=rows)


def total_cost(results: Results) -> str:
    """Add up the costs of the four outcomes."""
    if not results.assumptions.has_costs:
        return ""
    decision = results.decision
    cost, baseline = money(results, decision.cost), money(results, results.plan.policies.flag_none.cost)
    rounded = tr("The counts are rounded, and the money comes from the unrounded ones.")
    total = tr("In all it costs {cost}, against {baseline} for doing nothing.", cost=cost, baseline=baseline)
    return paragraph(total, rounded if results.ledger.is_estimate else "")


def assumptions(results: Results) -> list[str]:
    chosen, cases, costs = results.settings, results.words.cases, results.plan.costs
    limited = a_period(results, cases)
    found = [costs_assumed(results)]
    if costs.success < 1:
        share, positives = numbers.short_percent(costs.success), results.words.positives
        found.append(tr("The action works on {share} of the {positives} it reaches.", share=share, positives=positives))
    found += filter(None, [quantities.assumptions(results)])
    if chosen.assumptions.capacity is not None and results.tiers:
        found.append(
            tr("The team can review {capacity} of these {cases}.", capacity=chosen.assumptions.capacity, cases=limited)
        )
    elif chosen.assumptions.capacity is not None:
        found.append(
            tr("The team can handle {capacity} of these {cases}.", capacity=chosen.assumptions.capacity, cases=limited)
        )
    if results.tiers:
        found.append(
            tr("A review costs {cost}, and is always right.", cost=money(results, chosen.assumptions.review_cost))
        )
    if chosen.preparation.step:
        found.append(tr("Cutoffs were tried in steps of {step}.", step=numbers.exactly(chosen.preparation.step)))
    if results.study.cases.case_ids is None:
        found.append(
            tr("Future {cases} are like these, independent of each other, and scored by the same model.", cases=cases)
        )
    else:
        found.append(tr("Future {cases} are like these, and scored by the same model.", cases=cases))
    if results.study.cases.invented:
        found.append(tr("The data is invented."))
    return found


def _choice(report: Report) -> str:
    results = report.results
    plan, decision, test = results.plan, results.decision, results.study.models.test
    if plan.tuning.held_out and plan.tuning.held_out.shifts:
        return str(describe_shifts(plan.tuning.held_out))
    if decision.unmet:
        return plain(advice.shortfall(decision))
    if decision.fails_on_test_rows:
        return tr("It saves on the validation rows, but loses on the held-out ones.")
    if results.recommendation.decision is None:
        return tr("Neither costs nor a goal were given to choose it by.")
    if not report.is_recommended:
        return tr("Page 1 recommends another policy.")
    if test is None:
        return tr("It is the best on these rows, but none were held out.")
    return tr_n(
        "It is the best on the validation rows; {count} test row had no say.",
        "It is the best on the validation rows; {count} test rows had no say.",
        test.sweep.cases,
    )


def _baseline(results: Results) -> str:
    decision = results.decision
    if not results.assumptions.has_costs:
        return tr("Without costs, it cannot be weighed against doing nothing.")
    cost = tr("Doing nothing costs {cost}.", cost=money(results, results.plan.policies.flag_none.cost))
    if decision.standing == "loses":
        return paragraph(cost, tr("This policy does {loss} worse.", loss=money(results, -decision.saving)))
    return paragraph(cost, tr("This policy may do no better.") if decision.standing == "unsure" else "")


def checklist_texts(report: Report) -> dict[str, tuple[str, str]]:
    """Give the name of each item, and the evidence for its mark."""
    results = report.results
    chosen, models = results.settings, results.study.models
    capacity = (
        tr("No capacity was given.") if chosen.assumptions.capacity is None else policies.capacity_sentence(results)
    )
    grouped = segments.segments_sentence(results) if models.segments else tr("No segments were given.")
    grouped = tr("The gaps are under Segments.") if segments.segment_problems(results) else grouped
    sized = live_test.plan_sentence(results) if results.experiment else ""
    return {
        "baseline": (tr("A baseline on the same data"), _baseline(results)),
        "matrix": (tr("The four outcomes"), tr("They are counted above.")),
        "costs": (
            tr("Both costs written down"),
            tr("They are under Assumptions.") if chosen.assumptions.has_costs else tr("None were given."),
        ),
        "cutoff": (tr("Cutoff chosen on validation rows"), _choice(report)),
        "capacity": (tr("The team's capacity"), plain(capacity)),
        "calibration": (tr("Calibration"), plain(calibration.calibration_sentence(results))),
        "segments": (tr("Key segments"), plain(grouped)),
        "live_test": (
            tr("A planned live test"),
            paragraph(plain(sized), tr("The data cannot show that a test is arranged.")),
        ),
        "version": (
            tr("The model's version recorded"),
            tr("It is under Record.") if chosen.memo.model_version else tr("None was given."),
        ),
    }
