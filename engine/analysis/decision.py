"""The one value that says what is being decided, whether by one cutoff or by a pair of tiers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine.analysis.plan import Plan
from engine.counting.outcomes import Outcomes
from engine.decisions.bootstrap import saving_interval
from engine.decisions.policies import Policy
from engine.decisions.tiers import Tiers
from engine.statistics.intervals import Interval


@dataclass(frozen=True, eq=False)
class Decision:
    """The headline, the tiles, the report and the memo all read this, so that they cannot disagree."""

    plan: Plan
    policy: Policy  # at the cutoff, before any review
    tiers: Tiers | None

    @cached_property
    def outcomes(self) -> Outcomes:
        """After the reviews, each of which decides its case rightly."""
        acted, found = self.policy.outcomes, self.tiers.review.positives if self.tiers else 0
        return Outcomes(acted.tp + found, acted.fp, acted.fn - found, acted.tn)

    @property
    def cost(self) -> Fraction:
        return self.plan.flag_none.cost - self.saving

    @property
    def saving(self) -> Fraction:
        """Against doing nothing."""
        return self.tiers.saving if self.tiers else self.policy.saving

    @property
    def workload(self) -> int:
        """What a capacity limits: the reviews with tiers, and otherwise the flagged cases."""
        return self.tiers.review.cases if self.tiers else self.policy.outcomes.flagged

    @property
    def over_capacity(self) -> int:
        capacity = self.plan.criteria.capacity
        return 0 if capacity is None else max(0, self.workload - capacity)

    @cached_property
    def interval(self) -> Interval:
        """Of the saving."""
        costs, criteria, reviewed = self.plan.costs, self.plan.criteria, []
        if self.tiers:
            review, price = self.tiers.review, criteria.review_cost
            reviewed = [(review.positives, float(costs.catch_worth) - price), (review.cases - review.positives, -price)]
        return saving_interval(self.policy.outcomes, costs, criteria.seed, reviewed)

    @cached_property
    def is_tuned(self) -> bool:
        """Whether a cutoff is one that was searched for on these rows, which makes the saving optimistic.

        With tiers this needs `Plan.cheapest_tiers`, which is slow the first time.
        """
        plan, sweep = self.plan, self.plan.sweep
        rows, found = {self.policy.row}, {plan.cheapest.row, plan.recommended.row}
        if self.tiers:
            best = plan.cheapest_tiers()
            rows.add(sweep.row_at(self.tiers.review_cutoff))
            found |= {sweep.row_at(best.cutoff), sweep.row_at(best.review_cutoff)}
        return bool(rows & found - {0, sweep.last_row})
