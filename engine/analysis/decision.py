"""A decision joins a rule with the outcomes, the cost and the saving that it leads to."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from engine.analysis.plan import Plan
from engine.counting.ledger import Ledger
from engine.counting.outcomes import Outcomes
from engine.decimals import as_decimal
from engine.decisions.policies import Policy, policy_at
from engine.decisions.rules import Rule, Tally, rule_of
from engine.decisions.saving_interval import interval_of_tie, saving_interval
from engine.decisions.segment_cutoffs import SegmentedPolicy
from engine.decisions.tiers import Tiers
from engine.decisions.ties import Tie, Tied
from engine.statistics.intervals import Interval

Standing = Literal["no costs", "loses", "even", "unsure", "saves"]


@dataclass(frozen=True, eq=False)
class Decision:
    """A decision is a rule, counted on the cases of a plan and judged under its assumptions.

    The headline, the tiles, the report and the memo all read this, so they cannot disagree. Its outcomes, cost and
    saving are those after any reviews or draw from a tie. `policy` has the figures before them.

    The figures of the tally are lookups. `interval`, `expected` and `standing` take a few milliseconds, and with
    tiers they need the cheapest pair, which may be slow the first time.
    """

    plan: Plan
    rule: Rule
    tally: Tally
    is_held_out: bool = False  # counted on the test rows

    @staticmethod
    def at(plan: Plan, cutoff: float | None, review_cutoff: float | None = None, row: int | None = None) -> "Decision":
        """`row` is that of the cutoff, where it is known."""
        rule = rule_of(cutoff, review_cutoff, lower_is_positive=plan.sweep.lower_is_positive)
        return Decision(plan, rule, rule.count(plan.ledger, plan.costs, row))

    @staticmethod
    def under(plan: Plan, rule: Rule) -> "Decision":
        return Decision(plan, rule, rule.count(plan.ledger, plan.costs))

    @staticmethod
    def of(plan: Plan, policy: Policy) -> "Decision":
        return Decision.at(plan, policy.cutoff, None, policy.row)

    @property
    def policy(self) -> Policy:
        return self.tally.before_review

    @property
    def tiers(self) -> Tiers | None:
        return self.tally if isinstance(self.tally, Tiers) else None

    @cached_property
    def tie(self) -> Tie | None:
        """The tie that this cutoff takes in, of which the team works only a random part."""
        tie = None if self.is_by_segment else self.plan.policies.tie
        return tie if tie and self.tally.last_rows == tie.policy.last_rows and not self.is_held_out else None

    @property
    def tied(self) -> Tied | None:
        return self.tie.figures if self.tie else None

    @property
    def drawn(self) -> Policy:
        """The figures before any review, but after any draw from a tie."""
        return self.tie.drawn if self.tie else self.policy

    @property
    def listed(self) -> Outcomes:
        return self.drawn.outcomes

    @property
    def undrawn_catches(self) -> float:
        """The positives among the cases that are left in a tie."""
        return float(self.tally.outcomes.expected("tp") - self.outcomes.expected("tp"))

    @property
    def undrawn_saving(self) -> float:
        """What the cases that are left in a tie would add to the saving."""
        return float(self.tally.saving - self.saving)

    @property
    def is_by_segment(self) -> bool:
        return isinstance(self.tally, SegmentedPolicy)

    @cached_property
    def segment_search(self) -> str | None:
        """The search that some or all of the segments' cutoffs come from."""
        return self.plan.segment_rules.search_behind(self.tally) if isinstance(self.tally, SegmentedPolicy) else None

    @property
    def outcomes(self) -> Outcomes:
        return (self.tie or self.tally).outcomes

    @property
    def rows(self) -> Outcomes:
        """The outcomes of the observed cases, which are not scaled to the operation."""
        return self.tally.rows

    @property
    def cost(self) -> Fraction:
        return (self.tie or self.tally).cost

    @property
    def saving(self) -> Fraction:
        """What it saves on these cases against doing nothing."""
        return (self.tie or self.tally).saving

    @property
    def workload(self) -> int:
        """What a capacity limits: the reviews with tiers, and otherwise the flagged cases."""
        capacity, (whole, expected) = self.plan.assumptions.capacity, self.tally.workload
        if capacity is None:
            return whole
        if self.tie:
            return capacity
        return max(whole, capacity + 1) if expected > capacity else min(whole, capacity)  # whatever the rounding

    @property
    def over_capacity(self) -> int:
        capacity = self.plan.assumptions.capacity
        return 0 if capacity is None else max(0, self.workload - capacity)

    @property
    def goal(self) -> str | None:
        """The goal of the user's that this rule is the answer to."""
        own = () if self.is_by_segment else self.plan.goals.own.items()
        return next((name for name, policy in own if policy.last_rows == self.tally.last_rows), None)

    @property
    def unmet(self) -> dict[str, float]:
        """The user's requirements that these very rows fall short of."""
        required = self.plan.assumptions.requirements.items()
        return {rate: least for rate, least in required if (self.outcomes.metric(rate) or 0) < least}

    @property
    def at_stake(self) -> Fraction:
        """What the catches would be worth if the action always worked and were free."""
        return self.plan.costs.at_stake.of(self.outcomes, "tp")

    @property
    def spent(self) -> Fraction:
        """What the actions, the false alarms and the reviews cost."""
        return as_decimal(self.plan.costs.success) * self.at_stake - self.saving

    @property
    def break_even_share(self) -> float | None:
        """The success share at which the saving is 0. It may be above 1, and is None where nothing is at stake."""
        return float(self.spent / self.at_stake) if self.at_stake > 0 else None

    @property
    def standing(self) -> Standing:
        """The verdict in money. Only "saves" may be shown in green."""
        if not self.plan.assumptions.has_costs:
            return "no costs"
        if self.saving <= 0:
            return "loses" if self.saving else "even"
        held = self.plan.tuning.held_out
        is_doubtful = self.interval[0] <= 0 or (held and held.shifts) or self.fails_on_test_rows
        return "unsure" if is_doubtful else "saves"

    @property
    def optimism(self) -> float:
        """How much of the saving is owed to tuning, and to picking the model.

        That of the cheapest rule stands for any that is tuned.
        """
        if not self.is_tuned:
            return 0.0
        if self.segment_search:
            return self.plan.segment_rules.optimism(self.segment_search) + self.plan.luck
        return self.plan.tuning.optimism(with_tiers=self.tiers is not None) + self.plan.luck

    @property
    def expected(self) -> float:
        """The saving to expect on as many new cases."""
        return float(self.saving) - self.optimism

    @cached_property
    def interval(self) -> Interval:
        """The 95% interval of the saving. It reaches lower by the optimism."""
        has_cutoff = self.policy.row if self.is_by_segment else any(each is not None for each in self.rule.cutoffs)
        if not has_cutoff:
            return 0.0, 0.0  # flagging nobody is the baseline itself
        seed = self.plan.study.preparation.seed
        if self.tie:
            low, high = interval_of_tie(self.tie, self.plan.costs.prices, seed)
        else:
            low, high = saving_interval(self.policy.ledger, self.plan.costs.prices, seed, *self.tally.last_rows)
        return low - self.optimism, high

    @cached_property
    def on_test_rows(self) -> "Decision | None":
        """Only tiers or a cutoff that a search found are tried there: to drag by the test rows would tune on them."""
        plan, test = self.plan, self.plan.ledgers.test
        if test is None or self.is_held_out:
            return None
        if not (self.segment_search if self.is_by_segment else self.tiers or plan.tuning.is_searched(self.policy)):
            return None
        return Decision(plan, self.rule, self.counted_on(test), is_held_out=True)

    def counted_on(self, test: Ledger) -> Tally:
        """Count the rule on the ledger of the test rows."""
        parts = self.plan.study.test_segments if self.is_by_segment else {}
        return self.rule.count(replace(test, parts=parts) if parts else test, self.plan.costs)

    @property
    def fails_on_test_rows(self) -> bool:
        """Whether it saves on the rows that chose it, and loses on the held-out ones."""
        tested = self.on_test_rows
        return self.plan.assumptions.has_costs and tested is not None and tested.saving < 0 < self.saving

    @cached_property
    def is_tuned(self) -> bool:
        """Whether a cutoff was searched for on these rows, or cuts scores that were fitted to them."""
        if self.is_held_out:
            return False
        plan = self.plan
        if self.is_by_segment:
            return plan.study.preparation.repaired or self.segment_search is not None
        of_pair = plan.policies.cheapest_tiers().last_rows if self.tiers else ()
        is_fitted = plan.study.preparation.repaired or plan.study.preparation.is_by_gain
        return any(
            is_fitted or plan.tuning.is_searched(each) or each.row in of_pair
            for each in (policy_at(plan.ledger, plan.costs, cutoff) for cutoff in self.rule.cutoffs)
            if 0 < each.row < plan.sweep.last_row
        )

    @property
    def flatters_its_rates(self) -> bool:
        """Whether a search of these cases chose the rule, and so flatters its precision and recall."""
        return self.segment_search is not None if self.is_by_segment else self.plan.tuning.flatters(self.policy)

    @property
    def on_given_scores(self) -> Rule:
        """A rule that splits these cases the same way by their scores as they came, before any power or repair."""
        study = self.plan.study
        return self.rule.restated(study.as_given, study.given.main.sweep.lower_is_positive)
