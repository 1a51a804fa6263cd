"""The one answer: which rule to use, and what it should save."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from engine.analysis.decision import Decision
from engine.analysis.pins import Pin
from engine.analysis.plan import Plan
from engine.analysis.policy_names import RECOMMENDED
from engine.decisions.difference import difference_interval, treat_alike
from engine.decisions.rules import rule_of
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval, Z
from engine.text.numbers import modest


@dataclass(frozen=True, eq=False)
class Outlook:
    """What a decision should save on as many new cases, against today's policy or else against doing nothing."""

    decision: Decision
    today: Pin | None
    expected: float
    interval: Interval

    @property
    def saving(self) -> float:
        """The one figure to tell. It ends at the first digit that chance could change, and is never rounded up."""
        error = (self.interval[1] - self.interval[0]) / (2 * Z)
        if not (self.expected and error):
            return modest(self.expected)
        digits = math.floor(math.log10(abs(self.expected))) - math.floor(math.log10(error)) + 1
        return modest(self.expected, min(max(digits, 1), 3))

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
    def is_sure(self) -> bool:
        """Whether neither luck nor the held-out rows put the saving in doubt."""
        return self.interval[0] > 0 and self.decision.standing != "unsure"


def outlook_of(decision: Decision, today: Pin | None) -> Outlook:
    """Today's policy is taken to have been fixed before these cases were seen."""
    plan, given = decision.plan, decision.plan.study.given.main.sweep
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
    return Outlook(decision, today, decision.expected - float(theirs.saving), (low - decision.optimism, high))


@dataclass(frozen=True, eq=False)
class Recommendation:
    """This is the rule that Cutline advises. The window, the report, the memo and the JSON all lead with it.

    The user's goal chooses it, if one decides. Otherwise it is the cheapest rule that the team can work: one cutoff,
    or with tiers a pair. With neither a goal nor costs there is nothing to go by, and `decision` is None.

    It does not depend on where the cutoff stands, so one is kept through a drag.
    """

    plan: Plan
    today: Pin | None

    @property
    def is_pair(self) -> bool:
        """Whether it is a pair of cutoffs, which a window should find on a worker."""
        return self.plan.has_tiers and self.plan.assumptions.has_costs and not self.plan.goals.deciding

    @cached_property
    def decision(self) -> Decision | None:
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
        _ = self.outlook and self.outlook.is_sure
        return self

    def is_followed_by(self, decision: Decision) -> bool:
        """Whether that decision meets the goal, or else is workable and saves as much."""
        if self.decision is None or decision.is_by_segment:
            return False
        if self.plan.goals.deciding:
            return any(policy.row == decision.policy.row for policy in self.plan.goals.own.values())
        return not decision.over_capacity and decision.saving >= self.decision.saving
