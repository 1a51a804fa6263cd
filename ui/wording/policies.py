"""The words of the Policies tab."""

import math

from engine.analysis.results import Results
from engine.decisions.bootstrap import has_enough_to_resample
from engine.decisions.policies import Policy
from engine.decisions.sensitivity import KEPT_PERCENT, ratios_around
from engine.decisions.tiers import break_even_review_cost
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import DASH, count, rough, short_percent
from engine.text.sentences import Text, paragraph, tr
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import a_period, about, in_the_period, money, rough_money
from ui.wording.segment_cutoffs import needs_one_cutoff
from ui.wording.tables import Fact, Row, Table
from ui.wording.ties import draw_note, draw_sentence

NOT_PROBABILITIES = Text("the scores are not probabilities")


def formula_arithmetic(results: Results) -> str:
    costs = results.plan.costs
    alarm, worth = (numbers.exactly(float(price)) for price in (costs.alarm_price, costs.catch_worth))
    if (odds_ratio := results.ledger.odds_ratio) != 1:
        alarm = f"{alarm}×{rough(float(odds_ratio))}"
    return f"{alarm} ÷ ({alarm} + {worth})"


def why_no_formula(results: Results) -> str:
    if not results.sweep.has_probabilities:
        return str(NOT_PROBABILITIES)
    if results.plan.costs.prices.has_shares:
        return tr("the costs differ from case to case")
    return tr("the action never pays") if results.plan.costs.catch_worth < 0 else tr("no mistake costs anything")


def rules_of_thumb(results: Results) -> list[tuple[str, str, str, Policy | None]]:
    """List the cutoffs that need no search, each with its key, its name and a note."""
    policies = results.plan.policies
    return [
        ("flag_all", tr("Flag everyone"), tr("needs no model"), policies.flag_all),
        ("default", tr("The default"), tr("nobody chose it"), policies.default),
        ("formula", tr("The formula"), formula_arithmetic(results) if policies.formula else "", policies.formula),
    ]


def capacity_sentence(results: Results) -> str:
    limit, work, over = results.assumptions.capacity, results.decision.workload, results.decision.over_capacity
    if limit is None:
        return tr(
            "Can the team cope? Enter how many {cases} it can handle, and see what the limit costs.",
            cases=a_period(results, results.words.cases),
        )
    capacity = a_period(results, count(limit))
    if results.decision.tied:
        return draw_sentence(results.decision.tied, results.words)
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
        return tr(
            "The review list of {work} <good>fits</good> the capacity of {capacity}.", work=work, capacity=capacity
        )
    return tr("The list of {work} <good>fits</good> the capacity of {capacity}.", work=work, capacity=capacity)


def capacity_note(results: Results) -> str:
    if results.assumptions.capacity is None:
        return ""
    return tr("The best list may be shorter: the next cases may not pay, or be tied.")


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
    facts = [fact(tr("Cheapest with no limit"), plan.policies.cheapest)]
    if plan.policies.within_capacity:
        price = Fact(tr("What the limit costs"), money(results, plan.policies.capacity_price), tr("on these rows"))
        facts += [fact(tr("Cheapest within capacity"), plan.policies.within_capacity), price]
    if tie := plan.policies.tie:
        facts[1] = Fact(tr("Fill the capacity"), money(results, tie.cost), draw_note(tie.figures))
    return facts


def kept_share() -> str:
    """How much of the best saving a cutoff must bring to count as good enough."""
    return short_percent(KEPT_PERCENT / 100)


def costs_facts(results: Results) -> list[Fact]:
    plan = results.plan
    general = tr("what a wrong flag wastes ÷ (that + what a right flag saves)")
    if results.ledger.odds_ratio != 1:
        general = tr("a false alarm counts for more, or less, as the base rate differs from the rows'")
    formula = (
        f"{formula_arithmetic(results)} = {cutoff_of(results, plan.policies.formula)}"
        if plan.policies.formula
        else DASH
    )
    cutoff = cutoff_of(results, plan.policies.cheapest)
    return [
        Fact(tr("The formula"), formula, general if plan.policies.formula else why_no_formula(results)),
        Fact(
            tr("Cheapest"),
            money(results, plan.policies.cheapest.cost),
            tr("at {cutoff}, tuned on these rows", cutoff=cutoff),
        ),
    ]


def sensitivity_sentence(results: Results) -> str:
    if results.decision.is_by_segment:
        return needs_one_cutoff(results)
    if not has_enough_to_resample(results.sweep):
        return tr("There are <strong>too few cases to tell</strong> how far the costs may be off.")
    limited = tr("That leaves out the capacity.") if results.plan.policies.capacity_price else ""
    if results.is_within_limit:
        limited = tr("Only the cutoffs that fit the capacity are compared.")
    average = tr("Each is taken at its average amount.") if results.plan.costs.prices.has_shares else ""
    return paragraph(_sensitivity(results), average, limited)


def sensitivity_note(results: Results) -> str:
    curve = tr(
        "Costs are guesses. "
        "The curve shows how much of the best saving this cutoff would bring if the true costs were different."
    )
    if charted_safe_ratios(results) is None:
        return curve
    green = tr(
        "In the green range that is at least {share}, so a wide range means that a rough guess will do.",
        share=kept_share(),
    )
    return paragraph(curve, green)


def charted_safe_ratios(results: Results) -> tuple[float, float] | None:
    """The part of the safe range that lies on the chart."""
    if (safe := results.safe_ratios) is None:
        return None
    ends = ratios_around(results.plan.tradeoff.ratio, 2)
    low, high = max(safe[0], float(ends[0])), min(safe[1], float(ends[-1]))
    return (low, high) if low <= high else None


def _sensitivity(results: Results) -> str:
    safe, ratio = results.safe_ratios, results.plan.tradeoff.ratio
    if safe is None:
        return tr(
            "Whatever the costs, a cutoff of {cutoff} <strong>never</strong> brings {share} of the best saving "
            "on these rows.",
            cutoff=cutoff_of(results, results.current),
            share=kept_share(),
        )
    is_unlimited = results.plan.policies.capacity_price and not results.is_within_limit
    if ratio is None or not results.assumptions.has_costs or is_unlimited or results.plan.goals.deciding:
        return _safe_range(*safe)
    yours = styled("good" if safe[0] <= ratio <= safe[1] else "bad", rough(ratio))
    return paragraph(_safe_range(*safe), tr("Your costs say {ratio}.", ratio=yours))


def _safe_range(low: float, high: float) -> str:
    if (low, high) == (0, math.inf):
        return tr("Whatever the costs, this cutoff brings at least {share} of the best saving.", share=kept_share())
    if high == math.inf:
        times = tr("at least {low}", low=rough(low))
    else:
        times = numbers.span(rough(low), rough(high)) if low else tr("at most {high}", high=rough(high))
    return tr(
        "This cutoff brings at least {share} of the best saving "
        "if a catch is worth <strong>{times}</strong> times what a false alarm costs.",
        share=kept_share(),
        times=times,
    )


def tiers_sentence(results: Results) -> str:
    tiers = results.tiers
    if tiers is None:
        return tr(
            "Unsure {cases} can go to a person. Add a second cutoff to see whether that pays.",
            cases=results.words.cases,
        )
    if not results.assumptions.has_costs:
        return tr(
            "With {reviewed} sent to a person, whether that pays depends on costs that are not set.",
            reviewed=tiers.review.cases,
        )
    gain = results.plan.policies.cheapest.cost - tiers.cost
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


def tiers_note(_results: Results) -> str:
    return tr(
        "A reviewed case is taken to be decided rightly, at the cost of one review. A capacity limits the reviews."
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


def review_limit(results: Results) -> str:
    """Why the recommendation has no reviews, where their cost alone explains it."""
    limit = break_even_review_cost(results.plan.costs)
    if limit is None or results.assumptions.review_cost < limit or not results.assumptions.has_costs:
        return ""
    return tr("Reviewing does not pay here; from {limit} a review it never does.", limit=money(results, limit))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
