"""The one answer: which rule to use, and what it should save."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from engine.analysis.decision import Decision
from engine.analysis.pins import Pin
from engine.analysis.plan import Plan
from engine.analysis.policy_names import RECOMMENDED
from engine.analysis.study import ranked_by_gain
from engine.analysis.two_rankings import TwoRankings, has_two_rankings, paired_error, two_rankings
from engine.decisions.difference import difference_interval, treat_alike
from engine.decisions.rules import Tally, rule_of
from engine.decisions.saving_interval import rounded_saving
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval, Z


@dataclass(frozen=True, eq=False)
class Outlook:
    """What a decision should save on as many new cases, against today's policy or else against doing nothing."""

    decision: Decision
    today: Pin | None
    expected: float
    interval: Interval
    before: Tally | None = None  # today's policy on the same cases, where it treats some of them otherwise

    @property
    def saving(self) -> float:
        """The one figure to tell."""
        return rounded_saving(self.expected, self.interval)

    @property
    def likely_range(self) -> Interval:
        """The interval, rounded outwards at the digit where `saving` ends."""
        low, high = self.interval
        if low == high:
            return low, high
        step = 10.0 ** math.floor(math.log10(max((high - low) / (2 * Z), abs(self.expected) / 100)))
        return math.floor(low / step) * step, math.ceil(high / step) * step

    @property
    def is_today(self) -> bool:
        """Whether the decision treats these cases just as today's policy does."""
        return self.today is not None and self.interval == (0, 0)

    @property
    def share_to_beat_today(self) -> float | None:
        """The success share below which today's policy is the cheaper. None unless the decision catches more."""
        if self.before is None:
            return None
        decision, costs = self.decision, self.decision.plan.costs
        more = decision.at_stake - costs.at_stake.of(self.before.outcomes, "tp")
        return costs.success - float((decision.saving - self.before.saving) / more) if more > 0 else None

    @property
    def is_sure(self) -> bool:
        """Whether neither luck nor the held-out rows put the saving in doubt."""
        return self.interval[0] > 0 and self.decision.standing != "unsure"


def outlook_of(decision: Decision, today: Pin | None) -> Outlook:
    """Today's policy is taken to have been fixed before these cases were seen."""
    plan, given = decision.plan, decision.plan.study.given.main.sweep
    if today and (today.is_by_gain or plan.study.gain):
        return _across_rankings(decision, today)
    is_lower = given.lower_is_positive
    before = rule_of(today.cutoff, today.review_cutoff, lower_is_positive=is_lower) if today else None
    if today and today.segment_cutoffs:
        rules = plan.segment_rules
        before = (
            replace(rules.rule(today.cutoff, today.segment_cutoffs), lower_is_positive=is_lower)
            if rules.segments
            else None
        )
    if before is None or not before.is_in_order:
        return Outlook(decision, None, decision.expected, decision.interval)
    ledger, own = plan.given_ledger, decision.on_given_scores
    theirs = before.count(ledger, plan.costs)
    if treat_alike(ledger, own, before):
        return Outlook(decision, today, 0.0, (0.0, 0.0))
    low, high = difference_interval(ledger, own, before, plan.costs.prices, plan.study.preparation.seed)
    low, high = (end - decision.undrawn_saving for end in (low, high))
    gap = decision.expected - float(theirs.saving)
    return Outlook(decision, today, gap, (low - decision.optimism, high), theirs)


def _across_rankings(decision: Decision, today: Pin) -> Outlook:
    """The outlook where the decision, today's policy or both are on the expected gain."""
    study, assumptions = decision.plan.study, decision.plan.assumptions
    is_lower = not today.is_by_gain and study.plain.given.main.sweep.lower_is_positive
    rule = rule_of(today.cutoff, today.review_cutoff, lower_is_positive=is_lower)
    if not (rule.is_in_order and study.cases.can_rank_by_gain) or (today.segment_cutoffs and not study.models.segments):
        return outlook_of(decision, None)
    study = ranked_by_gain(study, assumptions) if today.is_by_gain else replace(study.plain, models=study.plain.given)
    plan = replace(decision.plan, study=study, has_tiers=rule.has_reviews)
    before = Decision.under(
        plan, plan.segment_rules.rule(today.cutoff, today.segment_cutoffs) if today.segment_cutoffs else rule
    )
    reach, gap = Z * paired_error(decision, before, assumptions.costs.prices), float(decision.saving - before.saving)
    if not (reach or gap):
        return Outlook(decision, today, 0.0, (0.0, 0.0))
    return Outlook(
        decision, today, gap - decision.optimism, (gap - decision.optimism - reach, gap + reach), before.tally
    )


@dataclass(frozen=True, eq=False)
class Recommendation:
    """This is the rule that Cutline advises. The window, the report, the memo and the JSON all lead with it.

    The user's goal chooses it, if one decides. Otherwise it is the cheapest rule that the team can work: one cutoff,
    or with tiers a pair. With neither a goal nor costs there is nothing to go by, and `decision` is None. So it is
    where the search would count rows whose outcomes may not have arrived.

    Where the costs differ from case to case, the ranking in use gives way to the other one if that is clearly better.
    `decision` then has a plan of its own.

    It does not depend on where the cutoff stands, so one is kept through a drag.
    """

    plan: Plan
    today: Pin | None

    @property
    def is_pair(self) -> bool:
        """Whether it is a pair of cutoffs, which a window should find on a worker."""
        return self.plan.has_tiers and self.plan.assumptions.has_costs and not self.plan.goals.deciding

    @property
    def is_slow(self) -> bool:
        """Whether finding it takes a search for a pair, a second count of the cases, or a contest of models."""
        has_contest = bool(self.plan.study.models.compared) and self.plan.assumptions.has_costs
        return self.plan.has_tiers or has_two_rankings(self.plan) or has_contest

    @cached_property
    def rankings(self) -> TwoRankings | None:
        return two_rankings(self.plan) if has_two_rankings(self.plan) else None

    @property
    def changes_ranking(self) -> bool:
        return self.decision is not None and self.decision.plan is not self.plan

    @cached_property
    def decision(self) -> Decision | None:
        if self.plan.late_in_use:
            return None
        if not self.plan.goals.deciding and self.rankings and (better := self.rankings.clearly_better):
            return better
        if self.is_pair:
            pair = self.plan.policies.cheapest_tiers()
            return Decision.at(self.plan, pair.cutoff, pair.review_cutoff)
        policy = self.plan.named(RECOMMENDED)
        return Decision.of(self.plan, policy) if policy else None

    @cached_property
    def outlook(self) -> Outlook | None:
        """Return the saving to expect, or None where no verdict in money can be given."""
        return outlook_of(self.decision, self.today) if self.decision and self.plan.assumptions.has_costs else None

    def worked_out(self, progress: Progress = unwatched) -> "Recommendation":
        """Do all the slow work now, and tell `progress` of it."""
        if self.plan.has_tiers:
            self.plan.policies.cheapest_tiers(progress)
        _ = self.plan.luck, self.outlook and self.outlook.is_sure, self.rankings and self.rankings.interval
        return self

    def is_followed_by(self, decision: Decision) -> bool:
        """Whether that decision meets the goal, or else is workable and saves as much."""
        if self.decision is None or decision.is_by_segment:
            return False
        if self.decision.plan.study.gain != decision.plan.study.gain:
            return False
        if self.plan.goals.deciding:
            return any(policy.row == decision.policy.row for policy in self.plan.goals.own.values())
        return not decision.over_capacity and decision.saving >= self.decision.saving
