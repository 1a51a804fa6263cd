"""The words of the Policies tab."""

import math

from engine.analysis.results import Results
from engine.decisions.policies import Policy
from engine.decisions.sensitivity import TOLERANCE_PERCENT
from engine.decisions.tiers import Tiers, break_even_review_cost
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import DASH, count, percent, rough, short_percent
from engine.text.sentences import Text, paragraph, tr
from ui.wording.outcomes import cases_noun, cutoff_of, money
from ui.wording.tables import Fact, Row, Table

NOT_PROBABILITIES = Text("the scores are not probabilities")


def named_policies(results: Results) -> dict[str, Policy | None]:
    """The rows of the policy table and the goal table, by their keys."""
    names = ("flag_none", "flag_all", "default", "formula", "cheapest", "within_capacity")
    return {**{name: getattr(results.plan, name) for name in names}, **results.plan.goals}


def recommendation(results: Results) -> str:
    best = results.plan.recommended
    is_limited, flagged = best is results.plan.within_capacity, best.outcomes.flagged
    if not flagged and is_limited:
        return tr(
            "<strong>Do nothing</strong>: at these costs no list that fits the capacity saves more than it wastes."
        )
    if not flagged:
        return tr("<strong>Do nothing</strong>: at these costs no list saves more than it wastes.")
    cases, cutoff = cases_noun(results.words, flagged), cutoff_of(results, best)
    if is_limited:
        policy = tr(
            "The cheapest policy that fits the capacity is to flag {flagged} {cases}, "
            "at a cutoff of <strong>{cutoff}</strong>.",
            flagged=flagged,
            cases=cases,
            cutoff=cutoff,
        )
    else:
        policy = tr(
            "The cheapest policy is to flag {flagged} {cases}, at a cutoff of <strong>{cutoff}</strong>.",
            flagged=flagged,
            cases=cases,
            cutoff=cutoff,
        )
    saving = tr(
        "It saves <good>{saving}</good>, which is optimistic, since it was tuned on these same rows.",
        saving=money(results, best.saving),
    )
    return paragraph(policy, saving)


def formula_arithmetic(results: Results) -> str:
    costs = results.plan.costs
    alarm, worth = (numbers.exactly(float(price)) for price in (costs.alarm_price, costs.catch_worth))
    return f"{alarm} ÷ ({alarm} + {worth})"


def why_no_formula(results: Results) -> str:
    return tr("no mistake costs anything") if results.sweep.has_probabilities else str(NOT_PROBABILITIES)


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
        ("cheapest", tr("Cheapest"), steps, plan.cheapest),
        ("within_capacity", tr("Cheapest within capacity"), limit, plan.within_capacity),
        ("current", tr("Your cutoff"), "", results.current),
    ]

    def row(key: str, name: str, note: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, note, *[DASH] * 6), "muted")
        figures = (*_figures(results, policy), money(results, policy.cost), money(results, policy.saving))
        style = "strong" if key == "current" else "good" if policy is plan.recommended else ""
        return Row(key, (name, note, *figures), style)

    columns = (tr("Policy"), "", tr("Cutoff"), tr("Flagged"), tr("Caught"), tr("Precision"), tr("Cost"), tr("Saving"))
    return Table(columns, [row(*entry) for entry in rows], text_columns=2)


def _figures(results: Results, policy: Policy) -> tuple[str, ...]:
    outcomes = policy.outcomes
    return cutoff_of(results, policy), count(outcomes.flagged), count(outcomes.tp), percent(outcomes.precision)


def capacity_sentence(results: Results) -> str:
    capacity, work, over = results.settings.capacity, results.decision.workload, results.decision.over_capacity
    if capacity is None:
        return tr(
            "Can the team cope? Enter how many {cases} it can handle, and see what the limit costs.",
            cases=results.words.cases,
        )
    if over and results.tiers:
        return tr(
            "The review list of {work} is <bad>{over} too long</bad> for a capacity of {capacity}.",
            work=work,
            over=over,
            capacity=capacity,
        )
    if over:
        return tr(
            "The list of {work} is <bad>{over} too long</bad> for a capacity of {capacity}.",
            work=work,
            over=over,
            capacity=capacity,
        )
    if results.tiers:
        fits = tr(
            "The review list of {work} <good>fits</good> the capacity of {capacity}.", work=work, capacity=capacity
        )
    else:
        fits = tr("The list of {work} <good>fits</good> the capacity of {capacity}.", work=work, capacity=capacity)
    whole = results.work_with_test_rows or 0
    if whole <= capacity:
        return fits
    return paragraph(
        fits,
        tr("That counts only the validation rows: with the test rows it is <strong>{whole}</strong>.", whole=whole),
    )


def capacity_facts(results: Results) -> list[Fact]:
    plan = results.plan

    def fact(label: str, policy: Policy) -> Fact:
        note = tr(
            "cutoff {cutoff}, {flagged} flagged", cutoff=cutoff_of(results, policy), flagged=policy.outcomes.flagged
        )
        return Fact(label, money(results, policy.cost), note)

    if tiers := results.tiers:
        return [
            Fact(tr("Sent to a person"), count(tiers.review.cases), tr("with tiers, the capacity limits only these")),
            Fact(tr("Acted on"), count(tiers.act.cases), tr("with no limit")),
        ]
    facts = [fact(tr("Cheapest with no limit"), plan.cheapest)]
    if plan.within_capacity:
        price = Fact(
            tr("What the limit costs"), money(results, plan.capacity_price), tr("a larger team would save this")
        )
        facts += [fact(tr("Cheapest within capacity"), plan.within_capacity), price]
    return facts


def goals_sentence(results: Results) -> str:
    best = results.plan.goals["best_f1"]
    if best is None:
        return tr(
            "With no {positives} in the data, none of these goals can be reached.", positives=results.words.positives
        )
    extra, cutoff = best.cost - results.plan.cheapest.cost, cutoff_of(results, best)
    if not extra:
        return tr(
            "Each goal picks its own cutoff: the best F1 is at <strong>{cutoff}</strong>, which is also the cheapest.",
            cutoff=cutoff,
        )
    return tr(
        "Each goal picks its own cutoff: the best F1 is at <strong>{cutoff}</strong>, "
        "which costs <strong>{extra}</strong> more than the cheapest.",
        cutoff=cutoff,
        extra=money(results, extra),
    )


def goal_table(results: Results) -> Table:
    chosen = results.settings
    names = {
        "best_f1": tr("Best F1"),
        "best_balanced_accuracy": tr("Best balanced accuracy"),
        "best_precision_at_recall": tr(
            "Best precision with recall ≥ {recall}", recall=short_percent(chosen.required_recall)
        ),
        "best_recall_at_precision": tr(
            "Best recall with precision ≥ {precision}", precision=short_percent(chosen.required_precision)
        ),
    }

    def row(key: str, name: str, policy: Policy | None) -> Row:
        if policy is None:
            return Row(key, (name, tr("unreachable"), *[DASH] * 6), "muted")
        rates = (percent(policy.outcomes.metric(rate)) for rate in ("precision", "recall", "f1", "balanced_accuracy"))
        cells = (name, *_figures(results, policy)[:2], *rates, money(results, policy.cost))
        return Row(key, cells, "strong" if key == "current" else "")

    rows = [row(key, names[key], policy) for key, policy in results.plan.goals.items()]
    columns = (
        tr("Goal"),
        tr("Cutoff"),
        tr("Flagged"),
        tr("Precision"),
        tr("Recall"),
        tr("F1"),
        tr("Balanced"),
        tr("Cost"),
    )
    return Table(columns, [*rows, row("current", tr("Your cutoff"), results.current)])


def costs_sentence(results: Results) -> str:
    formula, cheapest = results.plan.formula, cutoff_of(results, results.plan.cheapest)
    if formula:
        return tr(
            "The costs decide the cutoff: the formula gives <strong>{formula}</strong>, "
            "and the cheapest on these rows is <strong>{cheapest}</strong>.",
            formula=cutoff_of(results, formula),
            cheapest=cheapest,
        )
    if results.sweep.has_probabilities:
        why = tr("The formula does not apply: no mistake costs anything.")
    else:
        why = tr("The formula does not apply: the scores are not probabilities.")
    return paragraph(
        tr(
            "The costs decide the cutoff: the cheapest on these rows is <strong>{cheapest}</strong>.", cheapest=cheapest
        ),
        why,
    )


def tolerance() -> str:
    """How much dearer than the cheapest a cutoff may be and still count as safe."""
    return short_percent(TOLERANCE_PERCENT / 100)


def costs_facts(results: Results) -> list[Fact]:
    plan = results.plan
    general = tr("(false alarm − pass) ÷ ((false alarm − pass) + (miss − hit))")
    formula = f"{formula_arithmetic(results)} = {cutoff_of(results, plan.formula)}" if plan.formula else DASH
    finest = tr("the cheapest with no step is {cutoff}", cutoff=cutoff_of(results, plan.cheapest_of_all))
    tuned = tr(
        "at {cutoff}; optimistic, since it was tuned on these same rows", cutoff=cutoff_of(results, plan.cheapest)
    )
    return [
        Fact(tr("The formula"), formula, general if plan.formula else why_no_formula(results)),
        Fact(tr("Cheapest"), money(results, plan.cheapest.cost), tuned),
        Fact(
            tr("A finer step would save"),
            money(results, plan.step_price),
            finest if results.settings.step else tr("with no step, every cutoff is already tried"),
        ),
    ]


def sensitivity_sentence(results: Results) -> str:
    safe, ratio = results.safe_ratios, results.plan.costs.ratio
    if safe is None:
        return tr(
            "Whatever the costs, this cutoff is <bad>never</bad> within {tolerance} of the cheapest: "
            "another always does better.",
            tolerance=tolerance(),
        )
    low, high = safe
    if low == 0 and high == math.inf:
        return tr("Whatever the costs, this cutoff stays within {tolerance} of the cheapest.", tolerance=tolerance())
    if ratio is None:
        return _safe_range(low, high)
    yours = styled("good" if low <= ratio <= high else "bad", rough(ratio))
    return paragraph(_safe_range(low, high), tr("Your costs say {ratio}.", ratio=yours))


def _safe_range(low: float, high: float) -> str:
    if high == math.inf:
        return tr(
            "This cutoff stays within {tolerance} of the cheapest "
            "if a miss is <strong>at least {low}</strong> times as bad as a false alarm.",
            tolerance=tolerance(),
            low=rough(low),
        )
    if not low:
        return tr(
            "This cutoff stays within {tolerance} of the cheapest "
            "if a miss is <strong>at most {high}</strong> times as bad as a false alarm.",
            tolerance=tolerance(),
            high=rough(high),
        )
    return tr(
        "This cutoff stays within {tolerance} of the cheapest "
        "if a miss is <strong>{low} to {high}</strong> times as bad as a false alarm.",
        tolerance=tolerance(),
        low=rough(low),
        high=rough(high),
    )


def tiers_sentence(results: Results) -> str:
    tiers = results.tiers
    if tiers is None:
        return tr(
            "Unsure {cases} can go to a person. Add a second cutoff to see whether that pays.",
            cases=results.words.cases,
        )
    gain = results.plan.cheapest.cost - tiers.cost
    reviewed, total, gap = tiers.review.cases, money(results, tiers.cost), money(results, abs(gain))
    if gain >= 0:
        return tr(
            "With {reviewed} sent to a person the total is <strong>{total}</strong>, "
            "<good>{gap} less</good> than with the best single cutoff, assuming that every review is right.",
            reviewed=reviewed,
            total=total,
            gap=gap,
        )
    return tr(
        "With {reviewed} sent to a person the total is <strong>{total}</strong>, "
        "<bad>{gap} more</bad> than with the best single cutoff, assuming that every review is right.",
        reviewed=reviewed,
        total=total,
        gap=gap,
    )


def tier_table(results: Results) -> Table:
    tiers, words, is_lower = results.three_ways, results.words, results.sweep.lower_is_positive
    columns = (tr("Tier"), tr("Scores"), _capital(words.cases), _capital(words.positives), tr("Cost"))
    act, review = numbers.cutoff(tiers.cutoff), numbers.cutoff(tiers.review_cutoff)

    def onward(cutoff: str) -> str:
        return tr("{cutoff} and below", cutoff=cutoff) if is_lower else tr("{cutoff} and above", cutoff=cutoff)

    reviewing = onward(review) if tiers.cutoff is None else tr("from {review} to {act}", review=review, act=act)
    ignoring = tr("above {cutoff}", cutoff=review) if is_lower else tr("below {cutoff}", cutoff=review)
    each = (
        ("act", tr("Act"), tr("none") if tiers.cutoff is None else onward(act), tiers.act),
        ("review", tr("Send to a person"), reviewing if results.tiers else tr("none"), tiers.review),
        ("ignore", tr("Ignore"), tr("all") if tiers.review_cutoff is None else ignoring, tiers.ignore),
    )
    rows = [
        Row(key, (name, scores, count(tier.cases), count(tier.positives), money(results, tier.cost)))
        for key, name, scores, tier in each
    ]
    total = (tr("Total"), "", count(results.sweep.cases), count(results.sweep.positives), money(results, tiers.cost))
    return Table(columns, [*rows, Row("total", total, "strong")], text_columns=2)


def cheapest_tiers_sentence(results: Results, best: Tiers | None) -> str:
    if best is None:
        return tr("Finding the cheapest pair…")
    cost = money(results, best.cost)
    if best.review.cases:
        price = tr("It costs <strong>{cost}</strong>, optimistic, since it was tuned on these same rows.", cost=cost)
        return paragraph(_cheapest_pair(best, results.settings.capacity is not None), price)
    limit = break_even_review_cost(results.plan.costs)
    if results.settings.review_cost >= limit:
        why = tr("Reviewing does not pay here; from {limit} a review it never does.", limit=money(results, limit))
    else:
        why = tr("Reviewing does not pay here.")
    return paragraph(why, tr("One cutoff costs {cost}.", cost=cost))


def _cheapest_pair(best: Tiers, is_limited: bool) -> str:
    act, review, reviewed = numbers.cutoff(best.cutoff), numbers.cutoff(best.review_cutoff), best.review.cases
    if best.cutoff is None and is_limited:
        return tr(
            "The cheapest pair within capacity: act on nobody, review {reviewed} from <strong>{review}</strong>.",
            reviewed=reviewed,
            review=review,
        )
    if best.cutoff is None:
        return tr(
            "The cheapest pair: act on nobody, review {reviewed} from <strong>{review}</strong>.",
            reviewed=reviewed,
            review=review,
        )
    if is_limited:
        return tr(
            "The cheapest pair within capacity: "
            "act from <strong>{act}</strong>, review {reviewed} from <strong>{review}</strong>.",
            act=act,
            reviewed=reviewed,
            review=review,
        )
    return tr(
        "The cheapest pair: act from <strong>{act}</strong>, review {reviewed} from <strong>{review}</strong>.",
        act=act,
        reviewed=reviewed,
        review=review,
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
