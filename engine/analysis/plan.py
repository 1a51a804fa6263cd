"""The results that depend on the assumptions, but not on where the cutoff stands."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.analysis.assumptions import Assumptions
from engine.analysis.contest import Contest
from engine.analysis.goals import Goals
from engine.analysis.named_policies import NamedPolicies
from engine.analysis.operation import Ledgers
from engine.analysis.policy_names import GOALS, RECOMMENDED
from engine.analysis.segment_rules import SegmentRules
from engine.analysis.study import Study, validation_counts
from engine.analysis.tuning import Tuning
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.counting.sweep import Sweep
from engine.decisions.costs import Costs
from engine.decisions.policies import Policy
from engine.decisions.sensitivity import Tradeoff, tradeoff_of
from engine.geometry.axis import Axis
from engine.geometry.dot_settings import AXIS_KINDS
from engine.statistics.ranking import average_precision


@dataclass(frozen=True, eq=False)
class Plan:
    """A plan is a study under one set of assumptions, searched for its best cutoffs.

    Work comes at three speeds. A `Study` sorts and counts the cases once. A `Plan` prices that table and searches it,
    whenever a cost or a limit changes. `Results` looks up one cutoff, at every move of a drag, and keeps the plan.

    Everything here is worked out when it is first read. The searches are in three parts: `policies`, `goals` and
    `tuning`.
    """

    study: Study
    assumptions: Assumptions
    has_tiers: bool
    covers_test_rows: bool = False  # whether the validation rows' counts are scaled to all, as a capacity needs

    @property
    def sweep(self) -> Sweep:
        """The observed cases at every cutoff, which are the evidence."""
        return self.study.main.sweep

    @cached_property
    def ledger(self) -> Ledger:
        """The same table, scaled to the operation's base rate and volume."""
        return self.ledgers.main

    @cached_property
    def ledgers(self) -> Ledgers:
        assumed, covered = self.assumptions, self.study.periods_covered(self.assumptions.period)
        return Ledgers(
            self.study.models, assumed.base_rate, assumed.volume, assumed.period, covered, self.covers_test_rows
        )

    @property
    def choices(self) -> Choices:
        return self.study.main.choices

    @property
    def costs(self) -> Costs:
        return self.assumptions.costs

    @cached_property
    def policies(self) -> NamedPolicies:
        return NamedPolicies(self.ledgers, self.costs, self.assumptions.capacity, self.has_tiers)

    @cached_property
    def goals(self) -> Goals:
        return Goals(self.policies, self.assumptions)

    @cached_property
    def tuning(self) -> Tuning:
        study = self.study
        return Tuning(self.policies, self.goals, study.preparation.seed, study.gain_fit if study.gain else None)

    @cached_property
    def segment_rules(self) -> SegmentRules:
        return SegmentRules(self.policies, self.study.preparation.seed)

    @property
    def given_ledger(self) -> Ledger:
        """The ledger of the scores as they came, before any power or repair."""
        given = self.study.given
        return replace(self.ledger, sweep=given.main.sweep, parts=given.segments.sweeps)

    @cached_property
    def contest(self) -> Contest:
        chosen = self.study.preparation
        is_plain = chosen.power == 1 and not (chosen.repaired or self.study.gain or self.has_tiers)
        of_main = self.tuning if is_plain else None
        return Contest(self.study.plain, self.assumptions, self.policies.limit, self.covers_test_rows, of_main)

    @cached_property
    def luck(self) -> float:
        """How much of the main model's saving is owed to picking the best of several on these cases."""
        has_rivals = self.study.models.compared and self.assumptions.has_costs
        return self.contest.luck_of(self.contest.main) if has_rivals else 0.0

    @cached_property
    def late_in_use(self) -> str | None:
        """The first period whose outcomes may not have arrived, unless all such rows are held out."""
        study, period = self.study.plain, self.assumptions.period
        if not (late := study.late_periods(period)):
            return None
        in_use = validation_counts(study.cases, study.preparation)
        is_counted = in_use is None or any(in_use[study.periods(period).rows(name)].any() for name in late)
        return late[0] if is_counted else None

    def named(self, name: str) -> Policy | None:
        """The single cutoff that goes by one of `NAMES`, if it exists."""
        if name == RECOMMENDED:
            has_grounds = self.goals.deciding or self.assumptions.has_costs
            return self.goals.chosen if has_grounds and not self.late_in_use else None
        policy: Policy | None = self.goals.policy(name) if name in GOALS else getattr(self.policies, name)
        return policy

    @cached_property
    def axes(self) -> dict[str, Axis]:
        """Return the unzoomed axis of each kind."""
        whole = Axis(
            self.sweep, ledger=self.ledger, is_of_gains=bool(self.study.gain), currency=self.assumptions.currency
        )
        return {kind: replace(whole, kind=kind) for kind in AXIS_KINDS}

    @cached_property
    def average_precision(self) -> float | None:
        """The area under the precision-recall curve, at the operation's base rate."""
        odds_ratio = self.ledger.odds_ratio
        return (
            self.study.main.average_precision if odds_ratio == 1 else average_precision(self.sweep, float(odds_ratio))
        )

    @cached_property
    def tradeoff(self) -> Tradeoff:
        return tradeoff_of(self.choices, self.ledger, self.costs, self.policies.cheapest.row)

    @cached_property
    def tradeoff_within_limit(self) -> Tradeoff:
        return tradeoff_of(self.choices, self.ledger, self.costs, self.policies.unsplit.row, self.policies.limit)
