"""The results that depend on the costs and goals, but not on where the cutoff stands."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from engine.analysis.settings import Settings
from engine.analysis.study import Study
from engine.counting.choices import Choices
from engine.counting.sweep import Sweep
from engine.decisions import policies
from engine.decisions.bootstrap import Bootstrap, resample, saving_interval
from engine.decisions.costs import Costs
from engine.decisions.policies import DEFAULT_CUTOFF, Policy, cheapest_row, policy_at, policy_of_row
from engine.decisions.tiers import Tiers, cheapest_pair_within, tiers_at
from engine.geometry.axis import Axis
from engine.geometry.view import AXIS_KINDS
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval
from engine.statistics.ranking import Top, top_of


@dataclass(frozen=True)
class Criteria:
    """The part of the settings that a `Plan` reads."""

    costs: Costs
    capacity: int | None
    has_tiers: bool
    review_cost: float
    required_recall: float
    required_precision: float
    top_share: float
    top_k: int
    seed: int

    @staticmethod
    def of(chosen: Settings) -> "Criteria":
        return Criteria(
            chosen.costs,
            chosen.capacity,
            chosen.review_cutoff is not None,
            chosen.review_cost,
            chosen.required_recall,
            chosen.required_precision,
            chosen.top_share,
            chosen.top_k,
            chosen.seed,
        )


@dataclass(frozen=True)
class HeldOut:
    """The recommended cutoff on the rows that chose it, and on rows that had no say."""

    validation: Policy
    test: Policy
    saving_interval: Interval  # on the test rows

    @property
    def costs_per_case(self) -> tuple[float, float]:
        return per_case(self.validation.cost, self.validation), per_case(self.test.cost, self.test)

    @property
    def savings_per_case(self) -> tuple[float, float]:
        return per_case(self.validation.saving, self.validation), per_case(self.test.saving, self.test)

    @property
    def gap_per_case(self) -> float:
        """Above 0 where the test rows cost more."""
        validation, test = self.costs_per_case
        return test - validation


def per_case(amount: Fraction, policy: Policy) -> float:
    return float(amount / policy.outcomes.cases)


@dataclass(frozen=True, eq=False)
class Plan:
    """Each property is worked out when first read. The methods are slow, and belong on a worker."""

    study: Study
    criteria: Criteria
    _pair: list[Tiers] = field(default_factory=list, init=False, repr=False)

    @property
    def sweep(self) -> Sweep:
        return self.study.main.sweep

    @property
    def choices(self) -> Choices:
        return self.study.main.choices

    @property
    def costs(self) -> Costs:
        return self.criteria.costs

    @cached_property
    def axes(self) -> dict[str, Axis]:
        """The unzoomed axis of each kind."""
        return {kind: Axis(self.sweep, kind) for kind in AXIS_KINDS}

    @cached_property
    def flag_none(self) -> Policy:
        return policy_of_row(self.choices, self.costs, 0)

    @cached_property
    def flag_all(self) -> Policy:
        return policy_of_row(self.choices, self.costs, self.sweep.last_row)

    @cached_property
    def default(self) -> Policy | None:
        return self._for_probabilities(DEFAULT_CUTOFF)

    @cached_property
    def formula(self) -> Policy | None:
        return self._for_probabilities(self.costs.formula_cutoff)

    @cached_property
    def cheapest(self) -> Policy:
        return self._cheapest(self.choices)

    @cached_property
    def cheapest_of_all(self) -> Policy:
        """With no step."""
        return self._cheapest(self.study.main.every_cutoff)

    @cached_property
    def within_capacity(self) -> Policy | None:
        return None if self.criteria.capacity is None else self._cheapest(self.choices, self.criteria.capacity)

    @property
    def recommended(self) -> Policy:
        """The cheapest that the team can work. With tiers, the capacity limits the reviews instead."""
        return self.cheapest if self.criteria.has_tiers else self.within_capacity or self.cheapest

    @property
    def capacity_price(self) -> Fraction:
        return (self.within_capacity or self.cheapest).cost - self.cheapest.cost

    @property
    def step_price(self) -> Fraction:
        return self.cheapest.cost - self.cheapest_of_all.cost

    @property
    def formula_price(self) -> Fraction | None:
        return self.formula.cost - self.cheapest.cost if self.formula else None

    @cached_property
    def full_list(self) -> Policy | None:
        """The longest list within the capacity, which is where the plots mark it."""
        if self.criteria.capacity is None:
            return None
        return policy_of_row(self.study.main.every_cutoff, self.costs, self.sweep.row_within(self.criteria.capacity))

    @cached_property
    def goals(self) -> dict[str, Policy | None]:
        """None where a goal cannot be reached."""
        rows = {
            "best_f1": policies.best_f1_row(self.choices),
            "best_balanced_accuracy": policies.best_balanced_accuracy_row(self.choices),
            "best_precision_at_recall": policies.best_precision_row(self.choices, self.criteria.required_recall),
            "best_recall_at_precision": policies.best_recall_row(self.choices, self.criteria.required_precision),
        }
        return {
            goal: None if row is None else policy_of_row(self.choices, self.costs, row) for goal, row in rows.items()
        }

    @cached_property
    def top_by_share(self) -> Top:
        return top_of(self.sweep, self.criteria.top_share * self.sweep.cases)

    @cached_property
    def top_by_count(self) -> Top:
        return top_of(self.sweep, self.criteria.top_k)

    @cached_property
    def cheapest_by_segment(self) -> dict[str, Policy]:
        return {name: self._cheapest(model.choices) for name, model in self.study.models.segments.items()}

    @cached_property
    def cheapest_of_other(self) -> Policy | None:
        other = self.study.models.other
        return self._cheapest(other.choices) if other else None

    @cached_property
    def held_out(self) -> HeldOut | None:
        test = self.study.models.test
        if test is None:
            return None
        policy = policy_at(test.sweep, self.costs, self.recommended.cutoff)
        return HeldOut(self.recommended, policy, saving_interval(policy.outcomes, self.costs, self.criteria.seed))

    def shown_cutoff(self, policy: Policy) -> float | None:
        """The policy's cutoff; the formula's, which may not end, is rounded as far as keeps its split."""
        is_formula = policy is self.formula and policy.cutoff is not None
        return self.sweep.tidy(policy.cutoff or 0) if is_formula else policy.cutoff

    def cheapest_tiers(self, progress: Progress = unwatched) -> Tiers:
        """It is kept once found."""
        if not self._pair:
            price, capacity = self.criteria.review_cost, self.criteria.capacity
            act, review = map(
                self.choices.cutoff_for, cheapest_pair_within(self.choices, self.costs, price, capacity, progress)
            )
            self._pair.append(tiers_at(self.sweep, self.costs, price, act, review))
        return self._pair[0]

    def bootstrap(self, progress: Progress = unwatched) -> Bootstrap:
        """It finds the cheapest tiers too, so whoever has it can ask at once whether a decision is tuned."""
        if self.criteria.has_tiers:
            self.cheapest_tiers(progress)
        return resample(self.choices, self.costs, self.cheapest.row, self.criteria.seed, progress)

    def _cheapest(self, choices: Choices, capacity: int | None = None) -> Policy:
        return policy_of_row(choices, self.costs, cheapest_row(choices, self.costs, capacity))

    def _for_probabilities(self, cutoff: float | None) -> Policy | None:
        usable = cutoff is not None and self.sweep.has_probabilities
        return policy_at(self.sweep, self.costs, cutoff) if usable else None
