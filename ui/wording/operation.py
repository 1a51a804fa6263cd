"""The words of the view in which the operation is described."""

from engine.analysis.decision import Decision
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.advice import doubt
from ui.wording.outcomes import cutoff_of
from ui.wording.policies import costs_sentence
from ui.wording.quantities import a_period, money


def period_titles() -> dict[str | None, str]:
    return {
        None: tr("in all"),
        "day": tr("a day"),
        "week": tr("a week"),
        "month": tr("a month"),
        "quarter": tr("a quarter"),
        "year": tr("a year"),
    }


def success_stand_in(results: Results) -> str:
    chosen = results.settings
    return numbers.short_percent(chosen.share) if chosen.has_action or chosen.has_share else numbers.DASH


def operation_hint(results: Results) -> str:
    if results.sweep.amounts and not results.plan.costs.on_paper.alarm:
        return tr("<bad>A false alarm costs nothing yet</bad>, so flagging nearly everyone looks best.")
    if results.settings.has_action:
        return tr("Every flag pays for the action, and where it fails, the cost of a miss as well.")
    if results.settings.has_costs and not results.settings.knows_success and results.study.cases.path:
        return tr("If the action can fail, enter its success rate. Until then every catch counts in full.")
    if results.ledger.is_estimate:
        return tr("Every figure follows these answers. How sure it is still depends on the observed cases alone.")
    return tr("Describe the real operation, and every figure follows. An empty field takes these rows as they are.")


def operation_sentence(results: Results) -> str:
    chosen, plan = results.settings, results.plan
    is_described = results.ledger.is_estimate or chosen.period or chosen.has_action or results.sweep.amounts
    if plan.goal and is_described:
        return tr(
            "Your goal takes a cutoff of <strong>{cutoff}</strong>. In this operation its precision is "
            "<strong>{precision}</strong>.",
            cutoff=cutoff_of(results, plan.chosen),
            precision=numbers.percent(plan.chosen.outcomes.precision),
        )
    if not is_described or plan.advised is None or results.tiers:
        return costs_sentence(results)
    best = Decision(plan, plan.advised, None)
    if not best.policy.row:
        return tr("In this operation, <strong>flagging nobody</strong> costs least.")
    cutoff, expected = cutoff_of(results, best.policy), numbers.modest(best.expected or 0)
    if expected <= 0:
        return tr(
            "In this operation the best cutoff is {cutoff}, but <strong>expect no saving</strong>.", cutoff=cutoff
        )
    found = tr(
        "In this operation the best cutoff is <strong>{cutoff}</strong>: on new {cases}, expect it to save about "
        "<strong>{saving}</strong>.",
        cutoff=cutoff,
        cases=results.words.cases,
        saving=a_period(results, money(results, expected)),
    )
    return paragraph(found, doubt(best))
