"""The words of the assumptions."""

from engine.analysis.results import Results
from engine.decimals import as_decimal
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.quantities import a_period, money, price_of


def period_titles() -> dict[str | None, str]:
    return {
        None: tr("in all"),
        "day": tr("a day"),
        "week": tr("a week"),
        "month": tr("a month"),
        "quarter": tr("a quarter"),
        "year": tr("a year"),
    }


def capacity_question(results: Results) -> str:
    return a_period(results, tr("The team can review") if results.tiers else tr("The team can handle"))


def costs_warning(results: Results) -> str:
    if results.sweep.amounts and not results.plan.costs.prices.alarm:
        return tr("<bad>A false alarm costs nothing yet</bad>, so flagging nearly everyone looks best.")
    return "" if results.assumptions.has_costs else tr("Until both costs are entered, a missing one counts as 1.")


def costs_assumed(results: Results) -> str:
    costs, words = results.plan.costs, results.words
    if not results.assumptions.has_costs:
        return tr("No costs were given. Wherever a cost is shown, each mistake just counts as 1.")
    each: dict[str, str] = {cell: price_of(results, price) for cell, price in costs.each.items()}
    mistakes = (
        tr("{mistake} costs {cost}.", mistake=name, cost=each[cell])
        for name, cell in ((words.miss, "fn"), (words.false_alarm, "fp"))
    )
    if not (costs.each["tp"] or costs.each["tn"] or costs.action):
        return paragraph(*mistakes, tr("Right decisions cost nothing."))
    sentences = [*mistakes, tr("A catch costs {hit}, and rightly skipping {skip}.", hit=each["tp"], skip=each["tn"])]
    if costs.action:
        action = money(results, as_decimal(costs.action))
        sentences.append(tr("Those costs include {cost} for acting on each flag.", cost=action))
    if costs.success < 1:
        failing = numbers.short_percent(float(1 - as_decimal(costs.success)))
        sentences.append(tr("A catch's cost includes a miss in the {share} where the action fails.", share=failing))
    return paragraph(*sentences)
