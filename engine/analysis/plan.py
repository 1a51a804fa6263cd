"""The results that depend on the costs and goals, but not on where the cutoff stands."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from engine.analysis.goals import GOALS, REQUIRED_RATES
from engine.analysis.held_out import HeldOut
from engine.analysis.operation import Ledgers
from engine.analysis.settings import Settings
from engine.analysis.study import Study
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.counting.sweep import Sweep
from engine.decisions import policies
from engine.decisions.bootstrap import Bootstrap, resample
from engine.decisions.costs import Costs
from engine.decisions.expectation import expected_saving, expected_saving_of_pair
from engine.decisions.experiment import real_saving
from engine.decisions.policies import DEFAULT_CUTOFF, Policy, policy_at, policy_of_row, saving_most
from engine.decisions.saving_interval import saving_interval
from engine.decisions.sensitivity import Tradeoff, tradeoff_of
from engine.decisions.tiers import Tiers, cheapest_pair_within, tiers_at
from engine.geometry.axis import Axis
from engine.geometry.view import AXIS_KINDS
from engine.progress import Progress, unwatched
from engine.statistics.honesty import Honesty
from engine.statistics.ranking import Top, average_precision, top_of
from engine.statistics.segments import Verdict, judge_segments


@dataclass(frozen=True)
class Criteria:
    """The part of the settings that a `Plan` reads."""

    costs: Costs
    has_costs: bool
    capacity: int | None
    has_tiers: bool
    review_cost: float
    required_recall: float
    required_precision: float
    required_specificity: float
    given: frozenset[str]
    goal: str | None
    save_share: float
    has_share: bool
    top_share: float
    top_k: int
    seed: int
    base_rate: float | None
    volume: int | None
    period: str | None

    @staticmethod
    def of(chosen: Settings) -> "Criteria":
        return Criteria(
            chosen.costs,
            chosen.has_costs,
            chosen.capacity,
            chosen.review_cutoff is not None,
            chosen.review_cost,
            chosen.required_recall,
            chosen.required_precision,
            chosen.required_specificity,
            chosen.given,
            chosen.goal,
            chosen.share,
            chosen.has_share,
            chosen.top_share,
            chosen.top_k,
            chosen.seed,
            chosen.base_rate,
            chosen.volume,
            chosen.period,
        )

    def required(self, rate: str) -> float:
        return float(getattr(self, f"required_{rate}"))

    @cached_property
    def requirements(self) -> dict[str, float]:
        """The least value of each rate that the user asked for, by giving it or by choosing its goal."""
        of_goal = GOALS.get(self.goal or "")
        asked = (rate for rate in REQUIRED_RATES if f"required_{rate}" in self.given or rate == of_goal)
        return {rate: self.required(rate) for rate in asked}


@dataclass(frozen=True, eq=False)
class Plan:
    """Each property is worked out when first read. The methods are slow, and belong on a worker."""

    study: Study
    criteria: Criteria
    _pair: list[Tiers] = field(default_factory=list, init=False, repr=False)

    @property
    def sweep(self) -> Sweep:
        return self.study.main.sweep

    @cached_property
    def ledgers(self) -> Ledgers:
        return Ledgers(self.study.models, self.criteria.base_rate, self.criteria.volume, self.criteria.period)

    @cached_property
    def ledger(self) -> Ledger:
        """The table in the operation's terms. `sweep` is the evidence."""
        return self.ledgers.main

    @property
    def choices(self) -> Choices:
        return self.study.main.choices

    @property
    def costs(self) -> Costs:
        return self.criteria.costs

    @cached_property
    def axes(self) -> dict[str, Axis]:
        """The unzoomed axis of each kind."""
        return {kind: Axis(self.sweep, kind, ledger=self.ledger) for kind in AXIS_KINDS}

    @cached_property
    def flag_none(self) -> Policy:
        return self._of_row(0)

    @cached_property
    def flag_all(self) -> Policy:
        return self._of_row(self.sweep.last_row)

    @cached_property
    def default(self) -> Policy | None:
        return self._for_probabilities(DEFAULT_CUTOFF)

    @cached_property
    def formula(self) -> Policy | None:
        return self._for_probabilities(self.costs.formula_cutoff(self.ledger.tilt))

    @cached_property
    def cheapest(self) -> Policy:
        return self._cheapest(self.choices, self.ledger)

    @cached_property
    def cheapest_of_all(self) -> Policy:
        """With no step."""
        return self._cheapest(self.study.main.every_cutoff, self.ledger)

    @cached_property
    def within_capacity(self) -> Policy | None:
        capacity = self.criteria.capacity
        return None if capacity is None else self._cheapest(self.choices, self.ledger, capacity)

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
        row = self.ledger.row_within(self.criteria.capacity)
        return policy_of_row(self.study.main.every_cutoff, self.ledger, self.costs, row)

    @cached_property
    def really_cheapest(self) -> Policy:
        """The one cutoff that really saves most at the share, within the capacity."""
        prices = self.costs.prices(share=self.criteria.save_share)
        return self._of_row(saving_most(self.choices, self.ledger, prices, self.limit))

    @cached_property
    def goals(self) -> dict[str, Policy | None]:
        """None where a goal cannot be reached."""
        choices, ledger, wanted = self.choices, self.ledger, self.criteria
        rows = {
            "best_f1": policies.best_f1_row(choices, ledger),
            "best_balanced_accuracy": policies.best_balanced_accuracy_row(choices),
            "best_precision_at_recall": policies.best_precision_row(choices, wanted.required_recall),
            "guaranteed_recall": policies.guaranteed_recall_row(choices, ledger, wanted.required_recall),
            "best_recall_at_precision": policies.best_recall_row(choices, ledger, wanted.required_precision),
            "best_recall_at_specificity": policies.best_recall_at_specificity_row(choices, wanted.required_specificity),
        }
        return {goal: None if row is None else self._of_row(row) for goal, row in rows.items()}

    def named(self, name: str) -> Policy | None:
        """`name` is one of `NAMES`."""
        policy: Policy | None = self.goals[name] if name in GOALS else getattr(self, name)
        return policy

    @cached_property
    def own_goals(self) -> dict[str, Policy]:
        """The reachable goals that are the user's, foremost first: one that was chosen, or those of a requirement."""
        wanted = self.criteria
        asked = [goal for goal, rate in GOALS.items() if rate in wanted.requirements]
        names = [wanted.goal, *asked] if wanted.goal else asked
        return {name: policy for name in names if (policy := self.goals[name])}

    @cached_property
    def goal(self) -> str | None:
        """The goal that decides. A requirement does so by itself only where there are no costs."""
        if self.criteria.has_costs and not self.criteria.goal:
            return None
        return next(iter(self.own_goals), None)

    @property
    def chosen(self) -> Policy:
        """What the user's goal chooses, or else the costs."""
        return self.own_goals[self.goal] if self.goal else self.recommended

    @property
    def advised(self) -> Policy | None:
        """The one to take: by the user's goal, or else the share, or else the costs. None without any."""
        if self.goal or not self.criteria.has_costs:
            return self.chosen if self.goal else None
        return self.really_cheapest if self.criteria.has_share else self.recommended

    @property
    def backs_cheapest(self) -> bool:
        """Whether the cheapest cutoff may be shown as a good one: costs decide, and no share turns it to a loss."""
        wanted = self.criteria
        left = real_saving(self.recommended.outcomes, self.costs, wanted.save_share).left
        return wanted.has_costs and not self.goal and not (wanted.has_share and left < 0)

    def is_searched(self, policy: Policy) -> bool:
        """Whether a search of these cases ends at this cutoff, or a search that is always on show at its split.

        The default and the formula owe nothing to the cases, even where they split them the same way.
        """
        rows, cutoffs = self._searched
        is_fixed = policy in (self.default, self.formula)
        return policy.cutoff in cutoffs or (policy.row in rows and not is_fixed)

    @cached_property
    def _searched(self) -> tuple[set[int], set[float | None]]:
        shown = [self.cheapest, self.recommended, *self.own_goals.values()]
        shown += [policy for goal, policy in self.goals.items() if policy and GOALS[goal] is None]
        shown += [self.really_cheapest] if self.criteria.has_share else []
        cutoffs = {policy.cutoff for policy in (*shown, *self.goals.values()) if policy}
        return {policy.row for policy in shown}, cutoffs

    @cached_property
    def expected_saving(self) -> float:
        """What the recommended cutoff should save on as many new cases."""
        return self._expected(self.recommended, self.recommended.saving, None)

    @cached_property
    def expected_real_saving(self) -> float:
        """The same for the cutoff that really saves most, at the share."""
        share, policy = self.criteria.save_share, self.really_cheapest
        return self._expected(policy, real_saving(policy.outcomes, self.costs, share).left, share)

    @cached_property
    def expected_saving_of_tiers(self) -> float:
        """The same for the cheapest pair. It needs `cheapest_tiers`, which is slow the first time."""
        wanted, tuned = self.criteria, float(self.cheapest_tiers().saving)
        prices = self.costs.prices(wanted.review_cost)
        return tuned and min(
            expected_saving_of_pair(self.choices, self.ledger, prices, wanted.capacity, wanted.seed), tuned
        )

    @property
    def honesty(self) -> Honesty | None:
        """Whether the scores in use are honest probabilities. A repair is judged only on rows that did not fit it."""
        if self.study.main.calibration is None:
            return None
        if self.study.preparation.repaired:
            return self.honesty_on_test_rows or "unclear"
        return self.study.main.calibration.verdict

    @property
    def honesty_on_test_rows(self) -> Honesty | None:
        test = self.study.models.test
        return test.calibration.verdict if test and test.calibration else None

    @cached_property
    def segment_verdicts(self) -> dict[str, Verdict]:
        return judge_segments(self.sweep, self.study.models.segments)

    @cached_property
    def top_by_share(self) -> Top:
        return top_of(self.ledger, self.criteria.top_share * self.ledger.cases)

    @cached_property
    def top_by_count(self) -> Top:
        return top_of(self.ledger, self.criteria.top_k)

    @cached_property
    def average_precision(self) -> float | None:
        """At another base rate it takes a pass over the table."""
        tilt = self.ledger.tilt
        return self.study.main.average_precision if tilt == 1 else average_precision(self.sweep, float(tilt))

    @cached_property
    def tradeoff(self) -> Tradeoff:
        return tradeoff_of(self.choices, self.ledger, self.costs, self.cheapest.row)

    @cached_property
    def tradeoff_within_limit(self) -> Tradeoff:
        return tradeoff_of(self.choices, self.ledger, self.costs, self.recommended.row, self.limit)

    @cached_property
    def cheapest_by_segment(self) -> dict[str, Policy]:
        models = self.study.models.segments
        return {name: self._cheapest(models[name].choices, ledger) for name, ledger in self.ledgers.segments.items()}

    @cached_property
    def cheapest_of_other(self) -> Policy | None:
        other, ledger = self.study.models.other, self.ledgers.other
        return self._cheapest(other.choices, ledger) if other and ledger else None

    @cached_property
    def held_out(self) -> HeldOut | None:
        return self.on_test_rows(self.chosen)

    def on_test_rows(self, policy: Policy) -> HeldOut | None:
        test = self.ledgers.test
        if test is None:
            return None
        found = policy_at(test, self.costs, policy.cutoff)
        if policy.cutoff is None:
            return HeldOut(policy, found, (0.0, 0.0))
        return HeldOut(policy, found, saving_interval(test, self.costs.on_paper, self.criteria.seed, found.row))

    def shown_cutoff(self, policy: Policy) -> float | None:
        """The policy's cutoff; the formula's, which may not end, is rounded as far as keeps its split."""
        is_formula = policy is self.formula and policy.cutoff is not None
        return self.sweep.tidy(policy.cutoff or 0) if is_formula else policy.cutoff

    def cheapest_tiers(self, progress: Progress = unwatched) -> Tiers:
        """It is kept once found."""
        if not self._pair:
            price, capacity = self.criteria.review_cost, self.criteria.capacity
            rows = cheapest_pair_within(self.choices, self.ledger, self.costs, price, capacity, progress)
            act, review = map(self.choices.cutoff_for, rows)
            self._pair.append(tiers_at(self.ledger, self.costs, price, act, review))
        return self._pair[0]

    def bootstrap(self, progress: Progress = unwatched) -> Bootstrap:
        """It finds the cheapest tiers too, so whoever has it can ask at once whether a decision is tuned."""
        if self.criteria.has_tiers:
            self.cheapest_tiers(progress)
        return resample(self.choices, self.ledger, self.costs, self.cheapest.row, self.criteria.seed, progress)

    @property
    def limit(self) -> int | None:
        """Of the flagged cases. With tiers the capacity limits the reviews instead."""
        return None if self.criteria.has_tiers else self.criteria.capacity

    def _expected(self, policy: Policy, tuned: Fraction, share: float | None) -> float:
        if policy.cutoff is None:
            return 0.0
        prices = self.costs.prices(share=share)
        return min(expected_saving(self.choices, self.ledger, prices, self.limit, self.criteria.seed), float(tuned))

    def _of_row(self, row: int) -> Policy:
        return policy_of_row(self.choices, self.ledger, self.costs, row)

    def _cheapest(self, choices: Choices, ledger: Ledger, capacity: int | None = None) -> Policy:
        return policy_of_row(choices, ledger, self.costs, saving_most(choices, ledger, self.costs.on_paper, capacity))

    def _for_probabilities(self, cutoff: float | None) -> Policy | None:
        usable = cutoff is not None and self.sweep.has_probabilities
        return policy_at(self.ledger, self.costs, cutoff) if usable else None
