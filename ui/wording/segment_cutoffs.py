"""The words for a cutoff for each segment: the lanes, the presets, and what each leaves unequal."""

from engine.analysis.decision import Decision
from engine.analysis.notices import UNLAWFUL
from engine.analysis.results import Results
from engine.counting.outcomes import Outcomes
from engine.decisions.rules import Rule
from engine.decisions.segment_cutoffs import NOT_WITH_GAIN, NOT_WITH_TIERS, SEARCHES
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.quantities import a_period, how_many, money, rough_money
from ui.wording.tables import Row, Table

ONE_FOR_ALL = "one_for_all"
Presets = dict[str, Decision]


def segment_column(results: Results) -> str:
    return shown_name(results.study.cases, results.study.models.segments.column)


def rule_name(results: Results) -> str:
    return tr("A cutoff for each {column}", column=segment_column(results))


def lane_rates(outcomes: Outcomes) -> dict[str, float | None]:
    return {tr("Flagged"): outcomes.flagged_share, tr("Recall"): outcomes.recall, tr("Precision"): outcomes.precision}


def preset_names(results: Results) -> dict[str, str]:
    cheapest = tr("Cheapest for each") if results.assumptions.has_costs else tr("Fewest mistakes for each")
    names = tr("One for all"), cheapest, tr("Equal recall"), tr("Equal flag rate")
    return dict(zip((ONE_FOR_ALL, *SEARCHES), names, strict=True))


def presets_of(results: Results) -> Presets:
    """Run every search, and estimate its optimism. On many cases this belongs on a worker."""
    plan = results.plan
    found = {ONE_FOR_ALL: Decision.of(plan, plan.policies.workable)}
    for name in SEARCHES:
        found[name] = Decision.under(plan, plan.segment_rules.found(name))
    _ = [each.expected for each in found.values() if plan.assumptions.has_costs]
    return found


def preset_in_use(results: Results, presets: Presets) -> str | None:
    return next((name for name, each in presets.items() if each.rule == results.decision.rule), None)


def preset_table(results: Results, presets: Presets) -> Table:
    """Say what each preset costs, and how far apart it leaves the segments' rates."""
    has_costs, names = results.assumptions.has_costs, preset_names(results)
    figures = (a_period(results, tr("Cost")), tr("Saving to expect")) if has_costs else (tr("Mistakes"), tr("Caught"))

    def row(name: str, decision: Decision) -> Row:
        outcomes = decision.outcomes
        if has_costs:
            own = money(results, decision.cost), rough_money(results, numbers.modest(decision.expected))
        else:
            own = numbers.count(outcomes.fn + outcomes.fp), how_many(outcomes, "tp")
        return Row(name, (names[name], *own, *map(_spread, _rates(decision).values())))

    columns = (tr("Cutoffs"), *figures, *lane_rates(results.outcomes))
    return Table(columns, [row(*each) for each in presets.items()])


def cutoffs_sentence(results: Results, with_hint: bool = False) -> str:
    """Say what the present cutoffs cost against the best single one, and which rate they leave most unequal."""
    if not results.study.models.segments:
        return tr("A cutoff for each segment needs a column of segments.")
    if results.tiers:
        return str(NOT_WITH_TIERS)
    if results.study.gain:
        return str(NOT_WITH_GAIN)
    if not results.decision.is_by_segment:
        hint = tr("Drag a segment's handle to give it its own, or pick a row below.") if with_hint else ""
        return paragraph(tr("Every segment has the same cutoff."), hint)
    more, price = results.plan.policies.workable_saving - results.decision.saving, ""
    if results.assumptions.has_costs and more:
        amount = money(results, abs(more))
        if more > 0:
            price = tr("Here these cost <strong>{amount} more</strong> than the best single cutoff.", amount=amount)
        else:
            price = tr("Here these cost <strong>{amount} less</strong> than the best single cutoff.", amount=amount)
    rate, values = max(_rates(results.decision).items(), key=lambda each: max(each[1] or [0]) - min(each[1] or [0]))
    if len(set(values)) < 2:
        return paragraph(price, tr("The segments' rates are equal."))
    return paragraph(
        price, tr('Most unequal is "{rate}": <strong>{spread}</strong>.', rate=rate, spread=_spread(values))
    )


def presets_note(_results: Results) -> str:
    return paragraph(tr("The rates run from the lowest segment's to the highest's."), str(UNLAWFUL))


def needs_one_cutoff(results: Results) -> str:
    return tr("This is about one cutoff for all, and you have one for each {column}.", column=segment_column(results))


def cutoff_table(results: Results, rule: Rule) -> Table:
    rows = [
        Row(
            name,
            (
                shown_name(results.study.cases, name),
                numbers.cutoff(rule.within(name).cutoff),
                *map(numbers.percent, lane_rates(policy.outcomes).values()),
            ),
        )
        for name, policy in results.by_segment.items()
    ]
    return Table((tr("Segment"), tr("Cutoff"), *lane_rates(results.outcomes)), rows)


def _rates(decision: Decision) -> dict[str, list[float]]:
    """List each rate in every segment that has it."""
    found: dict[str, list[float]] = {}
    for name, ledger in decision.plan.ledgers.segments.items():
        outcomes = ledger.outcomes(ledger.sweep.row_at(decision.rule.within(name).cutoff))
        for rate, value in lane_rates(outcomes).items():
            found.setdefault(rate, []).extend([] if value is None else [value])
    return found


def _spread(values: list[float]) -> str:
    low, high = (numbers.percent(end(values, default=None)) for end in (min, max))
    return low if low == high else numbers.span(low, high)
