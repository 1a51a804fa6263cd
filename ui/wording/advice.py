"""Which policy to take, and what to expect of it."""

from engine.analysis.decision import Decision
from engine.analysis.missing import why_missing
from engine.analysis.policy_names import RECOMMENDED
from engine.analysis.recommendation import Outlook
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import percent
from engine.text.sentences import paragraph, tr
from ui.wording import gain
from ui.wording.goals import goal_advice
from ui.wording.outcomes import requirement
from ui.wording.quantities import a_period
from ui.wording.ties import draw_sentence


def recommendation(results: Results) -> str:
    """The sentence that the window, the report and the memo lead with. With tiers it may be slow."""
    best, outlook = results.recommendation.decision, results.recommendation.outlook
    if results.plan.late_in_use:
        return str(why_missing(results.plan, RECOMMENDED))
    if goal := results.plan.goals.deciding:
        return goal_advice(results, goal)
    if best is None or outlook is None:
        return _why_none(results)
    if not any(best.tally.last_rows):
        return paragraph(_do_nothing(results), expectation(results, outlook) if outlook.today else "", shortfall(best))
    back = tr("Rank by the score.") if results.study.gain and results.recommendation.changes_ranking else ""
    return paragraph(
        back, _cutoffs(best), draw_sentence(best.tied, results.words), expectation(results, outlook), shortfall(best)
    )


def use_label(results: Results) -> str:
    """The words on the button that follows the recommendation."""
    if results.recommendation.is_pair:
        return tr("Use the cheapest pair")
    best = results.recommendation.decision
    if best and best.plan.study.gain and results.recommendation.changes_ranking:
        return tr("Rank by expected gain")
    cutoff = best.rule.cutoff if best else results.plan.policies.workable.cutoff
    return tr("Flag nobody") if cutoff is None else tr("Use {cutoff}", cutoff=numbers.cutoff(cutoff))


def _why_none(results: Results) -> str:
    assumed = results.assumptions
    if assumed.requirements:
        return tr("No cutoff reaches your goal: {goal}.", goal=requirement(*next(iter(assumed.requirements.items()))))
    if assumed.prices_positives:
        return tr("To get a recommendation, also enter <strong>what a false alarm or the action costs</strong>.")
    if assumed.prices_negatives:
        return tr("To get a recommendation, also enter <strong>what a miss costs</strong>.")
    return tr("To get a recommendation, enter <strong>what the two mistakes cost</strong>, or choose a goal.")


def _do_nothing(results: Results) -> str:
    if results.plan.policies.capacity_price:
        return tr(
            "<strong>Do nothing</strong>: at these costs no list that fits the capacity saves more than it wastes."
        )
    return tr("<strong>Do nothing</strong>: at these costs no list saves more than it wastes.")


def _cutoffs(best: Decision) -> str:
    if best.plan.study.gain:
        return gain.advice(best)
    cutoff, tiers = numbers.cutoff(best.rule.cutoff), best.tiers
    if tiers and tiers.review.expected_cases:
        review = numbers.cutoff(tiers.review_cutoff)
        if tiers.cutoff is None:
            return tr("Act on nobody outright, and send to a person from <strong>{review}</strong>.", review=review)
        return tr(
            "Act from <strong>{cutoff}</strong>, and send to a person from <strong>{review}</strong>.",
            cutoff=cutoff,
            review=review,
        )
    if tiers:
        return tr("Use a cutoff of <strong>{cutoff}</strong>, with no reviews.", cutoff=cutoff)
    if best.policy.row != best.plan.policies.cheapest.row and not best.tie:
        return tr("Use a cutoff of <strong>{cutoff}</strong>, the cheapest within the capacity.", cutoff=cutoff)
    return tr("Use a cutoff of <strong>{cutoff}</strong>.", cutoff=cutoff)


def likely_range(results: Results, outlook: Outlook) -> str:
    ends = (numbers.money(end, results.assumptions.currency) for end in outlook.likely_range)
    return a_period(results, numbers.span(*ends))


def expectation(results: Results, outlook: Outlook) -> str:
    """The one saving of a decision, and any reason to doubt it."""
    if outlook.is_today:
        return tr("That is today's policy, so nothing changes.")
    if outlook.saving <= 0:
        if outlook.today:
            return tr("On new cases, <strong>expect it to do no better</strong> than today's policy.")
        return tr("On new cases, <strong>expect no saving</strong> from it.")
    style = "good" if outlook.is_sure and not outlook.decision.unmet else "strong"
    saving = styled(style, a_period(results, numbers.money(outlook.saving, results.assumptions.currency)))
    if outlook.today is None:
        expected = tr("Expect it to save about {saving} against doing nothing.", saving=saving)
        return paragraph(expected, doubt(outlook.decision))
    expected = tr("Expect it to save about {saving} more than today's policy.", saving=saving)
    return paragraph(expected, doubt(outlook.decision) or ("" if outlook.is_sure else tr("That gap could be luck.")))


def doubt(decision: Decision) -> str:
    """Why a saving cannot be relied on, if it cannot."""
    if decision.standing != "unsure":
        return ""
    if decision.fails_on_test_rows:
        return tr("But it <bad>loses on the held-out rows</bad>.")
    if decision.plan.tuning.held_out and decision.plan.tuning.held_out.shifts:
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
