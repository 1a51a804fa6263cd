"""The words of the assumptions."""

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.wording.quantities import a_period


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
