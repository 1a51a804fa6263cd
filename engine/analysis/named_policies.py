"""The policies that have a name, such as the cheapest or the default."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from engine.analysis.operation import Ledgers
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.costs import Costs
from engine.decisions.policies import DEFAULT_CUTOFF, Policy, policy_at, policy_of_row, saving_most
from engine.decisions.tiers import Tiers, cheapest_pair_within, tiers_at
from engine.decisions.ties import Tie, tie_worth_filling
from engine.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class NamedPolicies:
    """Each named policy is found when it is first read. It is None if these cases or costs have no such policy."""

    ledgers: Ledgers
    costs: Costs
    capacity: int | None
    has_tiers: bool
    _pair: list[Tiers] = field(default_factory=list, init=False, repr=False)

    @property
    def ledger(self) -> Ledger:
        return self.ledgers.main

    @property
    def choices(self) -> Choices:
        return self.ledgers.models.main.choices

    @property
    def limit(self) -> int | None:
        """The most cases that may be flagged. With tiers the capacity limits the reviews instead."""
        return None if self.has_tiers else self.capacity

    @cached_property
    def flag_none(self) -> Policy:
        return self.of_row(0)

    @cached_property
    def flag_all(self) -> Policy:
        return self.of_row(self.ledger.sweep.last_row)

    @cached_property
    def default(self) -> Policy | None:
        return self._for_probabilities(DEFAULT_CUTOFF)

    @cached_property
    def formula(self) -> Policy | None:
        return self._for_probabilities(self.costs.formula_cutoff(self.ledger.odds_ratio))

    @cached_property
    def cheapest(self) -> Policy:
        """The cheapest with no limit on the flagged cases."""
        return self._cheapest(self.choices, self.ledger)

    @cached_property
    def within_capacity(self) -> Policy | None:
        return None if self.capacity is None else self._cheapest(self.choices, self.ledger, self.capacity)

    @property
    def unsplit(self) -> Policy:
        """The cheapest single cutoff that flags no more than the `limit`."""
        return self.cheapest if self.has_tiers else self.within_capacity or self.cheapest

    @cached_property
    def tie(self) -> Tie | None:
        """The tie from which the `limit` is best filled at random, if there is one. Gains seldom tie."""
        if self.limit is None or self.ledgers.models.gain:
            return None
        return tie_worth_filling(self.choices, self.costs, self.limit, self.unsplit)

    @property
    def workable(self) -> Policy:
        """The cheapest single cutoff that the team can work. It may take in a `tie`, and then counts all of it."""
        return self.tie.policy if self.tie else self.unsplit

    @property
    def workable_saving(self) -> Fraction:
        return (self.tie or self.unsplit).saving

    @property
    def capacity_price(self) -> Fraction:
        """What the capacity adds to the least cost."""
        return max((self.tie or self.within_capacity or self.cheapest).cost - self.cheapest.cost, Fraction())

    @cached_property
    def step_price(self) -> Fraction:
        """What keeping to round cutoffs adds to the least cost."""
        return self.cheapest.cost - self._cheapest(self.ledgers.models.main.every_cutoff, self.ledger).cost

    @cached_property
    def full_list(self) -> Policy | None:
        """The longest list within the capacity, which is where the plots mark it."""
        if self.capacity is None:
            return None
        row = self.ledger.row_within(self.capacity)
        return policy_of_row(self.ledgers.models.main.every_cutoff, self.ledger, self.costs, row)

    @cached_property
    def cheapest_by_segment(self) -> dict[str, Policy]:
        models = self.ledgers.models.segments
        return {name: self._cheapest(models[name].choices, ledger) for name, ledger in self.ledgers.segments.items()}

    @cached_property
    def cheapest_of_other(self) -> Policy | None:
        other, ledger = self.ledgers.models.other, self.ledgers.other
        return self._searched(other.choices, ledger) if other and ledger else None

    def cheapest_tiers(self, progress: Progress = unwatched) -> Tiers:
        """The cheapest pair of cutoffs within the capacity. The first call may be slow, and belongs on a worker."""
        if not self._pair:
            rows = cheapest_pair_within(self.choices, self.ledger, self.costs, self.capacity, progress)
            act, review = map(self.choices.cutoff_for, rows)
            self._pair.append(tiers_at(self.ledger, self.costs, act, review))
        return self._pair[0]

    def shown_cutoff(self, policy: Policy) -> float | None:
        """The policy's cutoff. The formula's, which may not end, is rounded as far as keeps its split."""
        is_formula = policy is self.formula and policy.cutoff is not None
        return self.ledger.sweep.tidy(policy.cutoff or 0) if is_formula else policy.cutoff

    def of_row(self, row: int) -> Policy:
        return policy_of_row(self.choices, self.ledger, self.costs, row)

    def _cheapest(self, choices: Choices, ledger: Ledger, capacity: int | None = None) -> Policy:
        """An expected gain pays from 0, and a search would only fit the luck of these cases."""
        if not self.ledgers.models.gain:
            return self._searched(choices, ledger, capacity)
        paying = policy_at(ledger, self.costs, 0.0)
        if capacity is None or (last := ledger.row_within(capacity)) >= paying.row:
            return paying
        return policy_of_row(choices, ledger, self.costs, last)

    def _searched(self, choices: Choices, ledger: Ledger, capacity: int | None = None) -> Policy:
        return policy_of_row(choices, ledger, self.costs, saving_most(choices, ledger, self.costs.prices, capacity))

    def _for_probabilities(self, cutoff: float | None) -> Policy | None:
        is_usable = cutoff is not None and self.ledger.sweep.has_probabilities
        return policy_at(self.ledger, self.costs, cutoff) if is_usable else None
