"""The words of the Policies tab."""

import math

from engine.analysis.results import Results
from engine.decisions.policies import Policy
from engine.decisions.sensitivity import TOLERANCE_PERCENT
from engine.decisions.tiers import Tiers, break_even_review_cost
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import DASH, count, percent, rough, short_percent
from ui.wording.outcomes import OPTIMISTIC, cutoff_of, money
from ui.wording.tables import Fact, Row, Table

NOT_PROBABILITIES = "the scores are not probabilities"
CLOSE = f"within {TOLERANCE_PERCENT}% of the cheapest"


def named_policies(results: Results) -> dict[str, Policy | None]:
    """The rows of the policy table and the goal table, by their keys."""
    names = ("flag_none", "flag_all", "default", "formula", "cheapest", "within_capacity")
    return {**{name: getattr(results.plan, name) for name in names}, **results.plan.goals}


def recommendation(results: Results) -> str:
    plan, words = results.plan, results.words
    best = plan.recommended
    fits = " that fits the capacity" if best is plan.within_capacity else ""
    if not best.outcomes.flagged:
        return f"{strong('Do nothing')}: at these costs no list{fits} saves more than it wastes."
    listed = numbers.counted(best.outcomes.flagged, words.case, words.cases)
    return (
        f"The cheapest policy{fits} is to flag {listed}, at a cutoff of {strong(cutoff_of(results, best))}. "
        f"It saves {styled('good', money(results, best.saving))}, which is {OPTIMISTIC}."
    )


def formula_arithmetic(results: Results) -> str:
    costs = results.plan.costs
    alarm, worth = (numbers.exactly(float(price)) for price in (costs.alarm_price, costs.catch_worth))
    return f"{alarm} ÷ ({alarm} + {worth})"


def why_no_formula(results: Results) -> str:
    return "no mistake costs anything" if results.sweep.has_probabilities else NOT_PROBABILITIES


def policy_table(results: Results) -> Table:
    plan, chosen = results.plan, results.settings
    steps = f"in steps of {numbers.exactly(chosen.step)}" if chosen.step else "of every possible cutoff"
    limit = "no capacity is set" if chosen.capacity is None else f"at most {chosen.capacity:,} flagged"
    rows = [
        ("flag_none", "Do nothing", "the baseline", plan.flag_none),
        ("flag_all", "Flag everyone", "needs no model", plan.flag_all),
        ("default", "The default", "nobody chose it" if plan.default else NOT_PROBABILITIES, plan.default),
        ("formula", "The formula", (formula_arithmetic if plan.formula else why_no_formula)(results), plan.formula),
        ("cheapest", "Cheapest", steps, plan.cheapest),
        ("within_capacity", "Cheapest within capacity", limit, plan.within_capacity),
        ("current", "Your cutoff", "", results.current),
    ]

    def row(key: str, name: str, note: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, note, *[DASH] * 6), "muted")
        figures = (*_figures(results, policy), money(results, policy.cost), money(results, policy.saving))
        style = "strong" if key == "current" else "good" if policy is plan.recommended else ""
        return Row(key, (name, note, *figures), style)

    columns = ("Policy", "", "Cutoff", "Flagged", "Caught", "Precision", "Cost", "Saving")
    return Table(columns, [row(*entry) for entry in rows], text_columns=2)


def _figures(results: Results, policy: Policy) -> tuple[str, ...]:
    outcomes = policy.outcomes
    return cutoff_of(results, policy), count(outcomes.flagged), count(outcomes.tp), percent(outcomes.precision)


def capacity_sentence(results: Results) -> str:
    capacity, words = results.settings.capacity, results.words
    if capacity is None:
        return f"Can the team cope? Enter how many {words.cases} it can handle, and see what the limit costs."
    work = results.decision.workload
    listed, over = f"The {'review list' if results.tiers else 'list'} of {work:,}", results.decision.over_capacity
    if results.decision.over_capacity:
        return f"{listed} is {styled('bad', f'{over:,} too long')} for a capacity of {capacity:,}."
    whole = results.work_with_test_rows or 0
    rest = f" That counts only the validation rows: with the test rows it is {strong(count(whole))}." * (
        whole > capacity
    )
    return f"{listed} {styled('good', 'fits')} the capacity of {capacity:,}.{rest}"


def capacity_facts(results: Results) -> list[Fact]:
    plan = results.plan

    def fact(label: str, policy: Policy) -> Fact:
        note = f"cutoff {cutoff_of(results, policy)}, {policy.outcomes.flagged:,} flagged"
        return Fact(label, money(results, policy.cost), note)

    if tiers := results.tiers:
        return [
            Fact("Sent to a person", count(tiers.review.cases), "with tiers, the capacity limits only these"),
            Fact("Acted on", count(tiers.act.cases), "with no limit"),
        ]
    facts = [fact("Cheapest with no limit", plan.cheapest)]
    if plan.within_capacity:
        price = Fact("What the limit costs", money(results, plan.capacity_price), "a larger team would save this")
        facts += [fact("Cheapest within capacity", plan.within_capacity), price]
    return facts


def goals_sentence(results: Results) -> str:
    best = results.plan.goals["best_f1"]
    if best is None:
        return f"With no {results.words.positives} in the data, none of these goals can be reached."
    extra = best.cost - results.plan.cheapest.cost
    price = f"costs {strong(money(results, extra))} more than the cheapest" if extra else "is also the cheapest"
    return f"Each goal picks its own cutoff: the best F1 is at {strong(cutoff_of(results, best))}, which {price}."


def goal_table(results: Results) -> Table:
    chosen = results.settings
    names = {
        "best_f1": "Best F1",
        "best_balanced_accuracy": "Best balanced accuracy",
        "best_precision_at_recall": f"Best precision with recall ≥ {short_percent(chosen.required_recall)}",
        "best_recall_at_precision": f"Best recall with precision ≥ {short_percent(chosen.required_precision)}",
    }

    def row(key: str, name: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, "unreachable", *[DASH] * 6), "muted")
        rates = (percent(policy.outcomes.metric(rate)) for rate in ("precision", "recall", "f1", "balanced_accuracy"))
        cells = (name, *_figures(results, policy)[:2], *rates, money(results, policy.cost))
        return Row(key, cells, "strong" if key == "current" else "")

    rows = [row(key, names[key], policy) for key, policy in results.plan.goals.items()]
    columns = ("Goal", "Cutoff", "Flagged", "Precision", "Recall", "F1", "Balanced", "Cost")
    return Table(columns, [*rows, row("current", "Your cutoff", results.current)])


def costs_sentence(results: Results) -> str:
    plan = results.plan
    cheapest = f"the cheapest on these rows is {strong(cutoff_of(results, plan.cheapest))}"
    if plan.formula is None:
        return f"The costs decide the cutoff: {cheapest}. The formula does not apply: {why_no_formula(results)}."
    formula = strong(cutoff_of(results, plan.formula))
    return f"The costs decide the cutoff: the formula gives {formula}, and {cheapest}."


def costs_facts(results: Results) -> list[Fact]:
    plan = results.plan
    general = "(false alarm − pass) ÷ ((false alarm − pass) + (miss − hit))"
    formula = f"{formula_arithmetic(results)} = {cutoff_of(results, plan.formula)}" if plan.formula else DASH
    finest = f"the cheapest with no step is {cutoff_of(results, plan.cheapest_of_all)}"
    return [
        Fact("The formula", formula, general if plan.formula else why_no_formula(results)),
        Fact("Cheapest", money(results, plan.cheapest.cost), f"at {cutoff_of(results, plan.cheapest)}; {OPTIMISTIC}"),
        Fact(
            "A finer step would save",
            money(results, plan.step_price),
            finest if results.settings.step else "with no step, every cutoff is already tried",
        ),
    ]


def sensitivity_sentence(results: Results) -> str:
    safe, ratio = results.safe_ratios, results.plan.costs.ratio
    if safe is None:
        return f"Whatever the costs, this cutoff is {styled('bad', 'never')} {CLOSE}: another always does better."
    low, high = safe
    if low == 0 and high == math.inf:
        return f"Whatever the costs, this cutoff stays {CLOSE}."
    span = f"{rough(low)} to {rough(high)}" if low and high < math.inf else ""
    span = span or (f"at least {rough(low)}" if low else f"at most {rough(high)}")
    yours = ""
    if ratio is not None:
        yours = f" Your costs say {styled('good' if low <= ratio <= high else 'bad', rough(ratio))}."
    return f"This cutoff stays {CLOSE} if a miss is {strong(span)} times as bad as a false alarm.{yours}"


def tiers_sentence(results: Results) -> str:
    tiers = results.tiers
    if tiers is None:
        return f"Unsure {results.words.cases} can go to a person. Add a second cutoff to see whether that pays."
    gain = results.plan.cheapest.cost - tiers.cost
    effect = styled("good" if gain >= 0 else "bad", f"{money(results, abs(gain))} {'less' if gain >= 0 else 'more'}")
    return (
        f"With {tiers.review.cases:,} sent to a person the total is {strong(money(results, tiers.cost))}, "
        f"{effect} than with the best single cutoff, assuming that every review is right."
    )


def tier_table(results: Results) -> Table:
    tiers, words = results.three_ways, results.words
    columns = ("Tier", "Scores", _capital(words.cases), _capital(words.positives), "Cost")
    act, review = numbers.cutoff(tiers.cutoff), numbers.cutoff(tiers.review_cutoff)
    onward, short = ("and below", "above") if results.sweep.lower_is_positive else ("and above", "below")
    acting = "none" if tiers.cutoff is None else f"{act} {onward}"
    reviewing = f"{review} {onward}" if tiers.cutoff is None else f"from {review} to {act}"
    each = (
        ("Act", acting, tiers.act),
        ("Send to a person", reviewing if results.tiers else "none", tiers.review),
        ("Ignore", "all" if tiers.review_cutoff is None else f"{short} {review}", tiers.ignore),
    )
    rows = [
        Row(name, (name, scores, count(tier.cases), count(tier.positives), money(results, tier.cost)))
        for name, scores, tier in each
    ]
    total = ("Total", "", count(results.sweep.cases), count(results.sweep.positives), money(results, tiers.cost))
    return Table(columns, [*rows, Row("total", total, "strong")], text_columns=2)


def cheapest_tiers_sentence(results: Results, best: Tiers | None) -> str:
    if best is None:
        return "Finding the cheapest pair…"
    if not best.review.cases:
        limit = break_even_review_cost(results.plan.costs)
        why = f"from {money(results, limit)} a review it never does" if results.settings.review_cost >= limit else ""
        return f"Reviewing does not pay here{'; ' * bool(why)}{why}. One cutoff costs {money(results, best.cost)}."
    act = "on nobody" if best.cutoff is None else f"from {strong(numbers.cutoff(best.cutoff))}"
    within = "" if results.settings.capacity is None else " within capacity"
    return (
        f"The cheapest pair{within}: act {act}, review {best.review.cases:,} from "
        f"{strong(numbers.cutoff(best.review_cutoff))}. It costs {strong(money(results, best.cost))}, {OPTIMISTIC}."
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
