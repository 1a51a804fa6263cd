"""The words of the Policies tab."""

import math

from engine.analysis.results import Results
from engine.decisions.policies import Policy
from engine.decisions.sensitivity import TOLERANCE_PERCENT, ratios_around
from engine.decisions.tiers import Tiers, break_even_review_cost
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import DASH, count, rough, short_percent
from engine.text.sentences import Text, paragraph, tr
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import a_period, about, in_the_period, money, rough_money
from ui.wording.tables import Fact, Row, Table

NOT_PROBABILITIES = Text("the scores are not probabilities")


def formula_arithmetic(results: Results) -> str:
    costs = results.plan.costs
    alarm, worth = (numbers.exactly(float(price)) for price in (costs.alarm_price, costs.catch_worth))
    if (tilt := results.ledger.tilt) != 1:
        alarm = f"{alarm}×{rough(float(tilt))}"
    return f"{alarm} ÷ ({alarm} + {worth})"


def why_no_formula(results: Results) -> str:
    if not results.sweep.has_probabilities:
        return str(NOT_PROBABILITIES)
    if results.plan.costs.on_paper.has_shares:
        return tr("the costs differ from case to case")
    return tr("the action never pays") if results.plan.costs.catch_worth < 0 else tr("no mistake costs anything")


def capacity_sentence(results: Results) -> str:
    limit, work, over = results.settings.capacity, results.decision.workload, results.decision.over_capacity
    if limit is None:
        return tr(
            "Can the team cope? Enter how many {cases} it can handle, and see what the limit costs.",
            cases=a_period(results, results.words.cases),
        )
    capacity = a_period(results, count(limit))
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
    if whole <= limit:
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
        caveat = tr("on these rows, if every catch is a free success")
        if results.settings.has_action:
            caveat = tr("at {share} success", share=short_percent(results.settings.share))
        price = Fact(tr("What the limit costs"), money(results, plan.capacity_price), caveat)
        facts += [fact(tr("Cheapest within capacity"), plan.within_capacity), price]
    return facts


def costs_sentence(results: Results) -> str:
    if not results.settings.has_costs:
        return tr("The costs decide the cutoff, and <strong>none are set</strong>: each mistake just counts as 1.")
    formula, cheapest = results.plan.formula, cutoff_of(results, results.plan.cheapest)
    if formula:
        return tr(
            "The costs decide the cutoff: the formula gives <strong>{formula}</strong>, "
            "and the cheapest on these rows is <strong>{cheapest}</strong>.",
            formula=cutoff_of(results, formula),
            cheapest=cheapest,
        )
    why = tr("The formula does not apply: {reason}.", reason=why_no_formula(results))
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
    general = tr("what a wrong flag wastes ÷ (that + what a right flag saves)")
    if results.ledger.tilt != 1:
        general = tr("a false alarm counts for more, or less, as the base rate differs from the rows'")
    formula = f"{formula_arithmetic(results)} = {cutoff_of(results, plan.formula)}" if plan.formula else DASH
    cutoff = cutoff_of(results, plan.cheapest)
    facts = [
        Fact(tr("The formula"), formula, general if plan.formula else why_no_formula(results)),
        Fact(tr("Cheapest"), money(results, plan.cheapest.cost), tr("at {cutoff}, tuned on these rows", cutoff=cutoff)),
    ]
    if not results.settings.has_costs:
        return facts
    expected = money(results, numbers.modest(plan.expected_saving))
    tuned, expected = money(results, plan.recommended.saving), a_period(results, expected)
    if plan.recommended.row == plan.cheapest.row:
        note = tr("on as many new cases; here it is {tuned}", tuned=tuned)
    else:
        note = tr("within capacity, on as many new cases; here it is {tuned}", tuned=tuned)
    label = tr("Saving to expect on paper") if results.settings.has_share else tr("Saving to expect")
    return [*facts, Fact(label, expected, note)]


def sensitivity_sentence(results: Results) -> str:
    limited = tr("That leaves out the capacity.") if results.plan.capacity_price else ""
    if results.is_within_limit:
        limited = tr("Only the cutoffs that fit the capacity are compared.")
    average = tr("Each is taken at its average amount.") if results.plan.costs.on_paper.has_shares else ""
    return paragraph(_sensitivity(results), average, limited)


def sensitivity_note(results: Results) -> str:
    curve = tr(
        "Costs are guesses. "
        "The curve shows how much you would overpay with this cutoff if the true costs were different."
    )
    if charted_safe_ratios(results) is None:
        return paragraph(curve, tr("Nowhere on this chart is that as little as {tolerance}.", tolerance=tolerance()))
    green = tr(
        "In the green range that is {tolerance} at most, so a wide range means that a rough guess will do.",
        tolerance=tolerance(),
    )
    return paragraph(curve, green)


def charted_safe_ratios(results: Results) -> tuple[float, float] | None:
    """The part of the safe range that lies on the chart."""
    if (safe := results.workable_ratios) is None:
        return None
    ends = ratios_around(results.plan.tradeoff.ratio, 2)
    low, high = max(safe[0], float(ends[0])), min(safe[1], float(ends[-1]))
    return (low, high) if low <= high else None


def _sensitivity(results: Results) -> str:
    safe, ratio = results.workable_ratios, results.plan.tradeoff.ratio
    if safe is None:
        return tr(
            "On these rows, whatever the costs, this cutoff is <strong>never</strong> within {tolerance} "
            "of the cheapest.",
            tolerance=tolerance(),
        )
    low, high = safe
    if low == 0 and high == math.inf:
        return tr(
            "On these rows, whatever the costs, this cutoff stays within {tolerance} of the cheapest.",
            tolerance=tolerance(),
        )
    is_unlimited = results.plan.capacity_price and not results.is_within_limit
    if ratio is None or not results.settings.has_costs or is_unlimited or results.plan.goal:
        return _safe_range(low, high)
    if results.settings.has_share and results.plan.costs.on_paper.has_shares:
        return paragraph(_safe_range(low, high), tr("Your costs say {ratio} on paper.", ratio=rough(ratio)))
    if results.settings.has_share and results.plan.costs.alarm_price:
        costs, share = results.plan.costs, results.settings.save_share
        real = max(float(costs.real_worth(share).fixed / costs.alarm_price), 0.0)
        yours = tr(
            "Your costs say {ratio} on paper, and {real} at {share} success.",
            ratio=rough(ratio),
            real=styled("good" if low <= real <= high else "bad", rough(real)),
            share=short_percent(share),
        )
        return paragraph(_safe_range(low, high), yours)
    yours = styled("good" if low <= ratio <= high else "bad", rough(ratio))
    return paragraph(_safe_range(low, high), tr("Your costs say {ratio}.", ratio=yours))


def _safe_range(low: float, high: float) -> str:
    if high == math.inf:
        return tr(
            "On these rows, this cutoff stays within {tolerance} of the cheapest "
            "if a miss is <strong>at least {low}</strong> times as bad as a false alarm.",
            tolerance=tolerance(),
            low=rough(low),
        )
    if not low:
        return tr(
            "On these rows, this cutoff stays within {tolerance} of the cheapest "
            "if a miss is <strong>at most {high}</strong> times as bad as a false alarm.",
            tolerance=tolerance(),
            high=rough(high),
        )
    return tr(
        "On these rows, this cutoff stays within {tolerance} of the cheapest "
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
    if not results.settings.has_costs:
        return tr(
            "With {reviewed} sent to a person, whether that pays depends on costs that are not set.",
            reviewed=tiers.review.cases,
        )
    gain = results.plan.cheapest.cost - tiers.cost
    reviewed, total = about(results, tiers.review.expected_cases), in_the_period(results, tiers.cost)
    gap = rough_money(results, abs(gain))
    if gain >= 0:
        return tr(
            "With {reviewed} sent to a person the total is <strong>{total}</strong>, "
            "<strong>{gap} less</strong> than with the best single cutoff on these rows, if every review is right.",
            reviewed=reviewed,
            total=total,
            gap=gap,
        )
    return tr(
        "With {reviewed} sent to a person the total is <strong>{total}</strong>, "
        "<bad>{gap} more</bad> than with the best single cutoff on these rows, if every review is right.",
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
    total = (
        tr("Total"),
        "",
        count(results.outcomes.cases),
        count(results.outcomes.positives),
        money(results, tiers.cost),
    )
    return Table(columns, [*rows, Row("total", total, "strong")], text_columns=2)


def cheapest_tiers_sentence(results: Results, best: Tiers | None) -> str:
    if best is None:
        return tr("Finding the cheapest pair…")
    if not results.settings.has_costs:
        return ""
    cost = money(results, best.cost)
    if best.review.expected_cases:
        expected = -numbers.modest(results.plan.expected_saving_of_tiers - float(results.plan.flag_none.cost))
        price = tr(
            "It costs <strong>{cost}</strong> on the rows that it was tuned on; expect about {expected} on new ones.",
            cost=cost,
            expected=money(results, expected),
        )
        return paragraph(_cheapest_pair(best, results.settings.capacity is not None), price)
    limit = break_even_review_cost(results.plan.costs)
    if limit is not None and results.settings.review_cost >= limit:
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
