"""This module estimates the optimism of a cutoff that is chosen on the same cases that judge it."""

import math
from dataclasses import dataclass
from functools import cached_property

from engine.analysis.goals import Goals
from engine.analysis.held_out import HeldOut
from engine.analysis.named_policies import NamedPolicies
from engine.analysis.policy_names import GOALS
from engine.decisions.bootstrap import Bootstrap, BootstrapCurves, resample, resample_curves
from engine.decisions.expectation import expected_saving, expected_saving_of_pair
from engine.decisions.gain_fit import GainFit
from engine.decisions.policies import Policy, policy_at
from engine.decisions.saving_interval import saving_interval
from engine.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class Tuning:
    """A cutoff that a search found is *tuned*: it fits the luck of these cases, and saves less on new ones.

    The gap is its *optimism*. Cross-validation estimates it, held-out rows show it, and the bootstrap shows how far
    the search would wander between samples.
    """

    policies: NamedPolicies
    goals: Goals
    seed: int
    gain_fit: GainFit | None = None  # where the cases are ranked by it, the fit is what was tuned

    def is_searched(self, policy: Policy) -> bool:
        """Whether a search of these cases ends at this cutoff, or a search that is always on show at its split.

        The default and the formula owe nothing to the cases, even where they split them the same way.
        """
        if policy.cutoff == self.policies.workable.cutoff:  # which spares every edit of a cost the search for each goal
            return True
        rows, cutoffs = self._searched
        is_fixed = policy in (self.policies.default, self.policies.formula)
        return policy.cutoff in cutoffs or (policy.row in rows and not is_fixed)

    def flatters(self, policy: Policy) -> bool:
        """Whether a search has made this cutoff's rates look better than they are. It cannot at the default."""
        is_inside = 0 < policy.row < self.policies.ledger.sweep.last_row
        return is_inside and policy != self.policies.default and self.is_searched(policy)

    @cached_property
    def _searched(self) -> tuple[set[int], set[float | None]]:
        shown = [self.policies.cheapest, self.policies.unsplit, self.policies.workable, *self.goals.own.values()]
        shown += [policy for goal, policy in self.goals.every.items() if policy and GOALS[goal] is None]
        cutoffs = {policy.cutoff for policy in (*shown, *self.goals.every.values()) if policy}
        return {policy.row for policy in shown}, cutoffs

    @cached_property
    def expected_saving(self) -> float:
        """What the cheapest workable cutoff should save on as many new cases."""
        named, best = self.policies, self.policies.workable
        if best.cutoff is None:
            return 0.0
        if self.gain_fit:
            return float(best.saving) - self.gain_fit.optimism(named.costs.prices, named.ledger, best.cutoff)
        found = expected_saving(named.choices, named.ledger, named.costs.prices, named.limit, self.seed, named.tie)
        tuned = float(named.workable_saving)
        return tuned if math.isclose(found, tuned) else min(found, tuned)  # rounding is no optimism

    @cached_property
    def expected_saving_of_tiers(self) -> float:
        """What the cheapest pair should save on as many new cases. Finding that pair may be slow."""
        named, tuned = self.policies, float(self.policies.cheapest_tiers().saving)
        if not tuned:
            return 0.0
        found = expected_saving_of_pair(named.choices, named.ledger, named.costs.prices, named.capacity, self.seed)
        return min(found, tuned)

    def optimism(self, *, with_tiers: bool) -> float:
        """How much more the cheapest cutoff, or the cheapest pair, saves here than it will on new cases."""
        if with_tiers:
            return float(self.policies.cheapest_tiers().saving) - self.expected_saving_of_tiers
        return float(self.policies.workable_saving) - self.expected_saving

    @cached_property
    def held_out(self) -> HeldOut | None:
        """The chosen cutoff on the test rows, if there are any."""
        return self.on_test_rows(self.goals.chosen)

    def on_test_rows(self, policy: Policy) -> HeldOut | None:
        test, costs = self.policies.ledgers.test, self.policies.costs
        if test is None:
            return None
        found = policy_at(test, costs, policy.cutoff)
        if policy.cutoff is None:
            return HeldOut(policy, found, (0.0, 0.0))
        return HeldOut(policy, found, saving_interval(test, costs.prices, self.seed, found.row))

    def bootstrap(self, progress: Progress = unwatched) -> BootstrapCurves:
        """Resample the cases. It also finds the cheapest tiers, so that asking what is tuned is then quick."""
        named = self.policies
        if named.has_tiers:
            named.cheapest_tiers(progress)
        return resample_curves(named.choices, named.ledger, named.costs, named.cheapest.row, self.seed, progress)

    def bootstrap_without_curves(self, progress: Progress = unwatched) -> Bootstrap:
        named = self.policies
        return resample(named.choices, named.ledger, named.costs, named.cheapest.row, self.seed, progress)
