"""The one value that says what is being decided, whether by one cutoff or by a pair of tiers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from engine.analysis.plan import Plan
from engine.counting.outcomes import Outcomes
from engine.decimals import as_decimal
from engine.decisions.experiment import real_saving
from engine.decisions.policies import Policy, policy_at
from engine.decisions.saving_interval import saving_interval
from engine.decisions.tiers import Tiers, tiers_at
from engine.statistics.intervals import Interval

Standing = Literal["no costs", "loses", "even", "unsure", "saves"]


@dataclass(frozen=True, eq=False)
class Decision:
    """The headline, the tiles, the report and the memo all read this, so that they cannot disagree."""

    plan: Plan
    policy: Policy  # at the cutoff, before any review
    tiers: Tiers | None
    is_held_out: bool = False  # counted on the test rows

    @property
    def outcomes(self) -> Outcomes:
        """After the reviews, each of which decides its case rightly."""
        return self.tiers.outcomes if self.tiers else self.policy.outcomes

    @property
    def rows(self) -> Outcomes:
        """The observed cases, after the reviews."""
        acted = self.policy.rows
        found = self.policy.ledger.sweep.outcomes(self.tiers.review_row) if self.tiers else acted
        return Outcomes(found.tp, acted.fp, found.fn, acted.tn)

    @property
    def cost(self) -> Fraction:
        return self.tiers.cost if self.tiers else self.policy.cost

    @property
    def saving(self) -> Fraction:
        """Against doing nothing."""
        return self.tiers.saving if self.tiers else self.policy.saving

    @property
    def workload(self) -> int:
        """What a capacity limits: the reviews with tiers, and otherwise the flagged cases."""
        tiers, capacity, outcomes = self.tiers, self.plan.criteria.capacity, self.policy.outcomes
        whole = tiers.review.cases if tiers else outcomes.flagged
        if capacity is None or not self.policy.ledger.is_estimate:
            return whole
        expected = tiers.review.expected_cases if tiers else outcomes.expected("flagged")
        return max(whole, capacity + 1) if expected > capacity else min(whole, capacity)  # whatever the rounding

    @property
    def over_capacity(self) -> int:
        capacity = self.plan.criteria.capacity
        return 0 if capacity is None else max(0, self.workload - capacity)

    @property
    def goal(self) -> str | None:
        """The goal of the user's that this cutoff is the answer to."""
        if self.tiers:
            return None
        return next((name for name, policy in self.plan.own_goals.items() if policy.row == self.policy.row), None)

    @property
    def unmet(self) -> dict[str, float]:
        """The user's requirements that these very rows fall short of."""
        required = self.plan.criteria.requirements.items()
        return {rate: least for rate, least in required if (self.outcomes.metric(rate) or 0) < least}

    @cached_property
    def real_saving(self) -> Fraction:
        """What is left where each flag is paid for, also one that a review raises, and only the share is saved."""
        plan, reviews = self.plan, self.tiers.review.expected_cases if self.tiers else 0
        left = real_saving(self.outcomes, plan.costs, plan.criteria.save_share).left
        return left - reviews * as_decimal(plan.criteria.review_cost)

    @property
    def break_even_share(self) -> float | None:
        """At which the real saving is 0. It may be above 1; None where nothing is caught."""
        at_stake = self.plan.costs.at_stake.of(self.outcomes, "tp")
        spent = as_decimal(self.plan.criteria.save_share) * at_stake - self.real_saving
        return float(spent / at_stake) if at_stake > 0 else None

    @property
    def bottom_line(self) -> Fraction | None:
        """The saving that a verdict rests on: the real one once a share is given, and none without costs."""
        criteria = self.plan.criteria
        return None if not criteria.has_costs else self.real_saving if criteria.has_share else self.saving

    @property
    def standing(self) -> Standing:
        """Only "saves" may be shown in green."""
        amount, held = self.bottom_line, self.plan.held_out
        if amount is None:
            return "no costs"
        if amount <= 0:
            return "loses" if amount else "even"
        is_doubtful = self.bottom_interval[0] <= 0 or (held and held.shifts) or self.fails_on_test_rows
        return "unsure" if is_doubtful else "saves"

    @property
    def bottom_interval(self) -> Interval:
        return self.real_interval if self.plan.criteria.has_share else self.interval

    @property
    def expected(self) -> float | None:
        """The bottom line to expect on as many new cases, where this is the policy that a search for it finds."""
        plan = self.plan
        if self.tiers:
            is_best = not plan.criteria.has_share and self.saving == plan.cheapest_tiers().saving
            return plan.expected_saving_of_tiers if is_best else None
        if plan.criteria.has_share:
            return plan.expected_real_saving if self.policy.row == plan.really_cheapest.row else None
        return plan.expected_saving if self.policy.row == plan.recommended.row else None

    @cached_property
    def on_test_rows(self) -> "Decision | None":
        """Only for tiers or a cutoff that a search found: to drag by the test rows would be to tune on them."""
        plan, test, tiers = self.plan, self.plan.ledgers.test, self.tiers
        if test is None or self.is_held_out or not (tiers or plan.is_searched(self.policy)):
            return None
        if tiers:
            tiers = tiers_at(test, plan.costs, plan.criteria.review_cost, tiers.cutoff, tiers.review_cutoff)
        return Decision(plan, policy_at(test, plan.costs, self.policy.cutoff), tiers, is_held_out=True)

    @property
    def fails_on_test_rows(self) -> bool:
        """Whether it saves on the rows that chose it, and loses on the held-out ones."""
        tested = self.on_test_rows
        return tested is not None and (tested.bottom_line or 0) < 0 < (self.bottom_line or 0)

    @cached_property
    def interval(self) -> Interval:
        """Of the saving. At a tuned cutoff it reaches lower, by what tuning flatters the cheapest."""
        return self._interval(None, self._optimism if self.is_tuned else 0.0)

    @cached_property
    def real_interval(self) -> Interval:
        plan, share, optimism = self.plan, self.plan.criteria.save_share, 0.0
        if self.is_tuned:
            tuned = real_saving(plan.really_cheapest.outcomes, plan.costs, share).left
            optimism = self._optimism if self.tiers else float(tuned) - plan.expected_real_saving
        return self._interval(share, optimism)

    @cached_property
    def is_tuned(self) -> bool:
        """Whether a cutoff was searched for on these rows, or cuts scores that were fitted to them.

        With tiers this needs `Plan.cheapest_tiers`, which is slow the first time.
        """
        if self.is_held_out:
            return False
        plan, sweep, cutoffs, of_pair = self.plan, self.plan.sweep, [self.policy], set()
        if self.tiers:
            best = plan.cheapest_tiers()
            cutoffs.append(policy_at(plan.ledger, plan.costs, self.tiers.review_cutoff))
            of_pair = {sweep.row_at(best.cutoff), sweep.row_at(best.review_cutoff)}
        return any(
            plan.study.preparation.repaired or plan.is_searched(each) or each.row in of_pair
            for each in cutoffs
            if 0 < each.row < sweep.last_row
        )

    @property
    def _optimism(self) -> float:
        plan = self.plan
        if self.tiers:
            return float(plan.cheapest_tiers().saving) - plan.expected_saving_of_tiers
        return float(plan.recommended.saving) - plan.expected_saving

    def _interval(self, share: float | None, optimism: float) -> Interval:
        criteria, tiers = self.plan.criteria, self.tiers
        if self.policy.cutoff is None and not tiers:
            return 0.0, 0.0  # flagging nobody is the baseline itself
        rows = self.policy.row, tiers.review_row if tiers else None
        prices = self.plan.costs.prices(criteria.review_cost, share)
        low, high = saving_interval(self.policy.ledger, prices, criteria.seed, *rows)
        return low - optimism, high
