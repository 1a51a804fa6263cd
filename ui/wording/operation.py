"""The words of the view in which the operation is described."""

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.wording.quantities import price_of


def period_titles() -> dict[str | None, str]:
    return {
        None: tr("in all"),
        "day": tr("a day"),
        "week": tr("a week"),
        "month": tr("a month"),
        "quarter": tr("a quarter"),
        "year": tr("a year"),
    }


def operation_hint(results: Results) -> str:
    assumed = results.assumptions
    if results.sweep.amounts and not results.plan.costs.prices.alarm:
        return tr("<bad>A false alarm costs nothing yet</bad>, so flagging nearly everyone looks best.")
    if assumed.has_action:
        each = {cell: price_of(results, price) for cell, price in results.plan.costs.each.items()}
        return tr("With the action, a catch costs {tp} and a false alarm {fp}.", tp=each["tp"], fp=each["fp"])
    if assumed.has_costs and results.study.cases.path:
        return tr("If the action can fail, enter its success rate. Until then every catch counts in full.")
    if results.ledger.is_estimate:
        return tr("Every figure follows these answers. How sure it is still depends on the observed cases alone.")
    return tr("Describe the real operation, and every figure follows. An empty field takes these rows as they are.")
