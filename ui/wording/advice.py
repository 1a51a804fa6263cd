"""Which policy to take, and what to expect of it."""

from fractions import Fraction

from engine.analysis.decision import Decision
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.numbers import percent, short_percent
from engine.text.sentences import paragraph, tr
from ui.wording.goals import goal_advice
from ui.wording.outcomes import cutoff_of, flagged_cases, requirement
from ui.wording.quantities import a_period, in_the_period, money


def recommendation(results: Results) -> str:
    plan = results.plan
    if plan.goal:
        return goal_advice(results, plan.goal)
    if plan.advised is None:
        if unreachable := plan.criteria.requirements:
            rate, least = next(iter(unreachable.items()))
            return tr("No cutoff reaches your goal: {goal}.", goal=requirement(rate, least))
        return tr(
            "<strong>No costs or goal are set</strong>, so no cutoff is recommended. "
            "Until they are, the cheapest is just the one with the fewest mistakes."
        )
    advised = Decision(plan, plan.advised, None)
    if not plan.recommended.row:
        advice = _do_nothing(bool(plan.capacity_price))
    elif results.settings.has_share:
        advice = _at_the_share(results, advised)
    else:
        advice = paragraph(_cheapest(results), _outlook(results, advised))
    return paragraph(advice, shortfall(advised))


def _do_nothing(is_limited: bool) -> str:
    if is_limited:
        return tr(
            "<strong>Do nothing</strong>: at these costs no list that fits the capacity saves more than it wastes."
        )
    return tr("<strong>Do nothing</strong>: at these costs no list saves more than it wastes.")


def _cheapest(results: Results) -> str:
    best = results.plan.recommended
    (flagged, cases), cutoff = flagged_cases(results, best.outcomes), cutoff_of(results, best)
    if best is results.plan.within_capacity:
        return tr(
            "The cheapest policy that fits the capacity is to flag {flagged} {cases}, "
            "at a cutoff of <strong>{cutoff}</strong>.",
            flagged=flagged,
            cases=cases,
            cutoff=cutoff,
        )
    return tr(
        "The cheapest policy is to flag {flagged} {cases}, at a cutoff of <strong>{cutoff}</strong>.",
        flagged=flagged,
        cases=cases,
        cutoff=cutoff,
    )


def _at_the_share(results: Results, advised: Decision) -> str:
    plan, share = results.plan, short_percent(results.settings.save_share)
    cheapest, (flagged, cases) = Decision(plan, plan.recommended, None), flagged_cases(results, advised.outcomes)
    if not advised.policy.row and plan.limit is not None:
        best = _do_nothing(is_limited=True)
    elif not advised.policy.row:
        best = tr("<strong>Do nothing</strong>: at {share} success no list saves more than it costs.", share=share)
    else:
        fields = {"share": share, "cutoff": cutoff_of(results, advised.policy), "flagged": flagged, "cases": cases}
        best = tr(
            "At {share} success, a cutoff of <strong>{cutoff}</strong> really saves most, and flags {flagged} {cases}.",
            **fields,
        )
        if plan.limit is not None:
            best = tr(
                "At {share} success and within the capacity, a cutoff of <strong>{cutoff}</strong> really saves most, "
                "and flags {flagged} {cases}.",
                **fields,
            )
        best = paragraph(best, _outlook(results, advised))
    if cheapest.policy.row == advised.policy.row:
        return best
    cutoff, amount = cutoff_of(results, cheapest.policy), in_the_period(results, abs(cheapest.real_saving))
    if cheapest.real_saving < 0:
        other = tr("The cheapest on paper, {cutoff}, really <bad>loses {amount}</bad>.", cutoff=cutoff, amount=amount)
    else:
        other = tr("The cheapest on paper, {cutoff}, really saves {amount}.", cutoff=cutoff, amount=amount)
    return paragraph(best, other)


def _outlook(results: Results, decision: Decision) -> str:
    """Of a policy that was searched for."""
    here, expected = in_the_period(results, decision.bottom_line or Fraction()), decision.expected or 0.0
    about = a_period(results, money(results, numbers.modest(expected)))
    if expected <= 0:
        return tr(
            "It saves {here} on the rows that it was tuned on, but <strong>expect no saving</strong> on new ones.",
            here=here,
        )
    if decision.standing == "saves" and not decision.unmet:
        if is_hardly_flattered(decision):
            return tr("On as many new ones, expect it to save about <good>{about}</good>.", about=about)
        return tr(
            "It saves {here} on the rows that it was tuned on; expect about <good>{about}</good> on as many new ones.",
            here=here,
            about=about,
        )
    outlook = tr(
        "It saves {here} on the rows that it was tuned on; expect about <strong>{about}</strong> on as many new ones.",
        here=here,
        about=about,
    )
    return paragraph(outlook, doubt(decision))


def is_hardly_flattered(decision: Decision) -> bool:
    """Whether the saving to expect would only repeat the one on these rows."""
    return (decision.expected or 0) >= 0.99 * (decision.bottom_line or 0)


def doubt(decision: Decision) -> str:
    """Why a saving cannot be relied on, if it cannot."""
    if decision.standing != "unsure":
        return ""
    if decision.fails_on_test_rows:
        return tr("But it <bad>loses on the held-out rows</bad>.")
    if decision.plan.held_out and decision.plan.held_out.shifts:
        return tr("But the held-out rows differ, so that may not hold.")
    return tr("There are too few cases to rule out a loss.")


def shortfall(decision: Decision) -> str:
    return paragraph(
        *(
            tr(
                "At {value}, it <bad>falls short</bad> of what you require: {goal}.",
                value=percent(decision.outcomes.metric(rate) or 0),
                goal=requirement(rate, least),
            )
            for rate, least in decision.unmet.items()
        )
    )
