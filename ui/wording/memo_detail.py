"""The memo's tables and methods, for the reader who checks its first page."""

from dataclasses import replace

from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text.numbers import fixed, percent
from engine.text.sentences import tr
from ui.wording import uncertainty
from ui.wording.compare import compared
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import money
from ui.wording.tables import Row, Table


def policies(results: Results) -> Table:
    """The window keeps a last row for the cutoff that moves. Here a row that says the same takes its place."""
    table = compared(results, [], {})
    *rows, present = table.rows
    same = next((row for row in rows if row.cells[2] == present.cells[2]), None)
    if same is None:
        return replace(table, rows=[*rows, replace(present, cells=(tr("Proposed here"), *present.cells[1:]))])
    return replace(table, rows=[replace(row, style="strong") if row is same else row for row in rows])


def sureness(report: Report) -> Table:
    results = report.results
    facts = uncertainty.interval_facts(results) + uncertainty.resample_facts(results, report.bootstrap)
    here = (
        percent(results.outcomes.precision),
        percent(results.outcomes.recall),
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
    return [paired] * any(pin.is_today for pin in results.settings.options)
