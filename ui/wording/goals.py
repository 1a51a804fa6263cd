"""The words for goals other than the least cost, and for how far each can be relied on."""

from engine.analysis.missing import why_missing
from engine.analysis.policy_names import GOALS
from engine.analysis.results import Results
from engine.decisions.policies import Policy, fewest_to_guarantee
from engine.text.numbers import DASH, count, percent, short_percent
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.outcomes import cutoff_of, flagged_cases, your_goal
from ui.wording.policies import rules_of_thumb
from ui.wording.quantities import how_many, money
from ui.wording.tables import Row, Table


def goal_advice(results: Results, goal: str) -> str:
    policy = results.plan.goals.own[goal]
    _, cases = flagged_cases(results, policy.outcomes)
    takes = tr(
        "That takes a cutoff of <strong>{cutoff}</strong>, which flags {flagged} {cases}.",
        cutoff=cutoff_of(results, policy),
        flagged=how_many(policy.outcomes, "flagged"),
        cases=cases,
    )
    return paragraph(your_goal(results, goal), takes, reliance(results, goal))


def reliance(results: Results, goal: str) -> str:
    """What to expect of a goal's cutoff on new cases."""
    if goal == "guaranteed_recall":
        return tr("It leaves a margin for luck, so you can be 95% sure of that recall on new cases like these.")
    if GOALS[goal] is None:
        return tr("It was tuned on these rows, so expect a little less on new ones.")
    doubt = tr("It leaves no margin for luck, so on new cases it may well fall short.")
    if GOALS[goal] != "recall":
        return doubt
    if safe := results.plan.goals.every["guaranteed_recall"]:
        return paragraph(doubt, tr("To be 95% sure, use a cutoff of {cutoff}.", cutoff=cutoff_of(results, safe)))
    return paragraph(doubt, str(why_missing(results.plan, "guaranteed_recall")))


def goals_sentence(results: Results) -> str:
    plan, best = results.plan, results.plan.goals.every["best_f1"]
    if best is None:
        return tr(
            "With no {positives} in the data, none of these goals can be reached.", positives=results.words.positives
        )
    if plan.goals.deciding:
        return goal_advice(results, results.decision.goal or plan.goals.deciding)
    extra, cutoff = best.cost - plan.policies.cheapest.cost, cutoff_of(results, best)
    if not results.assumptions.has_costs:
        return tr("Each goal picks its own cutoff: the best F1 is at <strong>{cutoff}</strong>.", cutoff=cutoff)
    if not extra:
        return tr(
            "Each goal picks its own cutoff: the best F1 is at <strong>{cutoff}</strong>, which is also the cheapest.",
            cutoff=cutoff,
        )
    return tr(
        "Each goal picks its own cutoff: the best F1 is at <strong>{cutoff}</strong>, "
        "which costs <strong>{extra}</strong> more than the cheapest on these rows.",
        cutoff=cutoff,
        extra=money(results, extra),
    )


def goal_names(results: Results) -> dict[str, str]:
    recall = short_percent(results.assumptions.required("recall"))
    return {
        "best_f1": tr("Best F1"),
        "best_balanced_accuracy": tr("Best balanced accuracy"),
        "best_precision_at_recall": tr("Best precision with recall ≥ {recall}", recall=recall),
        "guaranteed_recall": tr("Guaranteed recall ≥ {recall}", recall=recall),
        "best_recall_at_precision": tr(
            "Best recall with precision ≥ {precision}",
            precision=short_percent(results.assumptions.required("precision")),
        ),
        "best_recall_at_specificity": tr(
            "Best recall with specificity ≥ {specificity}",
            specificity=short_percent(results.assumptions.required("specificity")),
        ),
    }


def goal_note(results: Results, goal: str) -> str:
    is_reached = results.plan.goals.every[goal] is not None
    if goal == "guaranteed_recall" and is_reached:
        return tr("95% sure on new cases")
    if goal == "guaranteed_recall" and results.sweep.weights:
        return tr("not for weighted cases")
    if goal == "guaranteed_recall" and (needed := fewest_to_guarantee(results.assumptions.required("recall"))):
        return tr_n("needs {count} positive", "needs {count} positives", needed)
    if not is_reached:
        return tr("unreachable")
    return tr("often missed on new cases") if GOALS[goal] else ""


def goal_table(results: Results, with_rules_of_thumb: bool = False) -> Table:
    plan, rates = results.plan, ("precision", "recall", "specificity", "f1", "balanced_accuracy")
    columns = [tr("Goal"), "", tr("Cutoff"), tr("Flagged"), tr("Precision"), tr("Recall"), tr("Specificity")]
    columns += [tr("F1"), tr("Balanced"), tr("Cost") if results.assumptions.has_costs else tr("Mistakes")]

    def row(key: str, name: str, note: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, note, *[DASH] * (len(columns) - 2)), "muted")
        figures = (cutoff_of(results, policy), how_many(policy.outcomes, "flagged"))
        figures_at = (percent(policy.outcomes.metric(rate)) for rate in rates)
        cost = (
            money(results, policy.cost)
            if results.assumptions.has_costs
            else count(policy.outcomes.fp + policy.outcomes.fn)
        )
        style = "strong" if key == "current" else "good" if key == plan.goals.deciding else ""
        return Row(key, (name, note, *figures, *figures_at, cost), style)

    rows = [row(key, name, goal_note(results, key), plan.goals.every[key]) for key, name in goal_names(results).items()]
    if with_rules_of_thumb:
        rows += [row(*each) for each in rules_of_thumb(results) if each[-1]]
    return Table(tuple(columns), [*rows, row("current", tr("Your cutoff"), "", results.decision.drawn)], text_columns=2)
