"""The table that sets policies side by side."""

from engine.analysis.goals import REALLY_CHEAPEST
from engine.analysis.results import Results
from engine.decisions.experiment import real_saving
from engine.decisions.policies import Policy
from engine.text import numbers
from engine.text.numbers import DASH, count, percent, short_percent
from engine.text.sentences import tr
from ui.wording.outcomes import cutoff_of, goal_label, money
from ui.wording.policies import NOT_PROBABILITIES, formula_arithmetic, why_no_formula
from ui.wording.tables import Row, Table


def policy_table(results: Results) -> Table:
    plan, chosen = results.plan, results.settings
    steps = (
        tr("in steps of {step}", step=numbers.exactly(chosen.step)) if chosen.step else tr("of every possible cutoff")
    )
    limit = (
        tr("no capacity is set")
        if chosen.capacity is None
        else tr("at most {capacity} flagged", capacity=chosen.capacity)
    )
    rows = [
        ("flag_none", tr("Do nothing"), tr("the baseline"), plan.flag_none),
        ("flag_all", tr("Flag everyone"), tr("needs no model"), plan.flag_all),
        ("default", tr("The default"), tr("nobody chose it") if plan.default else str(NOT_PROBABILITIES), plan.default),
        ("formula", tr("The formula"), (formula_arithmetic if plan.formula else why_no_formula)(results), plan.formula),
        ("cheapest", tr("Cheapest"), steps if chosen.has_costs else tr("the fewest mistakes"), plan.cheapest),
        ("within_capacity", tr("Cheapest within capacity"), limit, plan.within_capacity),
    ]
    if chosen.has_share:
        share = tr("at {share} success", share=short_percent(chosen.save_share))
        rows.append((REALLY_CHEAPEST, tr("Really saves most"), share, plan.really_cheapest))
    if plan.goal:
        rows.append((plan.goal, tr("Your goal"), goal_label(results, plan.goal), plan.chosen))
    rows.append(("current", tr("Your cutoff"), tr("before any review") if results.tiers else "", results.current))
    columns = [tr("Policy"), "", tr("Cutoff"), tr("Flagged"), tr("Caught"), tr("Precision")]
    if chosen.has_share:
        columns += [tr("Cost"), tr("Saving on paper"), tr("Real saving")]
    else:
        columns += [tr("Cost"), tr("Saving")] if chosen.has_costs else [tr("Missed"), tr("Mistakes")]

    def row(key: str, name: str, note: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, note, *[DASH] * (len(columns) - 2)), "muted")
        style = "strong" if key == "current" else "good" if policy is plan.advised else ""
        return Row(key, (name, note, *_figures(results, policy)), style)

    return Table(tuple(columns), [row(*entry) for entry in rows], text_columns=2)


def _figures(results: Results, policy: Policy) -> list[str]:
    outcomes, chosen = policy.outcomes, results.settings
    figures = [cutoff_of(results, policy), count(outcomes.flagged), count(outcomes.tp), percent(outcomes.precision)]
    if not chosen.has_costs:
        return [*figures, count(outcomes.fn), count(outcomes.fn + outcomes.fp)]
    amounts = [policy.cost, policy.saving]
    if chosen.has_share:
        amounts.append(real_saving(outcomes, results.plan.costs, chosen.save_share).left)
    return [*figures, *(money(results, amount) for amount in amounts)]
