"""A study seen through one `Settings`. The window, the report and the exports all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.analysis.amounts import fitted_to
from engine.analysis.decision import Decision
from engine.analysis.goals import GOALS, NAMES
from engine.analysis.missing import why_missing
from engine.analysis.options import CHEAPEST
from engine.analysis.plan import Criteria, Plan
from engine.analysis.settings import ASSUMED, Settings
from engine.analysis.study import Study, prepare
from engine.cases import Cases
from engine.counting.ledger import Ledger
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.decisions.experiment import (
    Experiment,
    RealSaving,
    Trial,
    plan_experiment,
    real_saving,
    simulate,
    weekly_intake,
)
from engine.decisions.policies import DEFAULT_CUTOFF, Policy, policy_at
from engine.decisions.sensitivity import Tradeoff
from engine.decisions.tiers import Tiers, tiers_at
from engine.geometry.axis import Axis
from engine.geometry.view import opening_axis
from engine.options import check_name
from engine.progress import Progress, unwatched
from engine.statistics.evidence import predictive_interval
from engine.statistics.intervals import Interval
from engine.statistics.pairs import Pairs, draw_pairs
from engine.statistics.segments import RateGaps, compare_rates
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.words import Words

FEW_CASES = 30
"""A rate over fewer cases than this gets a note of caution."""


@dataclass(frozen=True, eq=False)
class Results:
    """Making one costs a lookup; the rest is worked out when first read."""

    plan: Plan
    settings: Settings
    current: Policy  # at the cutoff; `decision` includes any reviews

    @property
    def study(self) -> Study:
        return self.plan.study

    @property
    def sweep(self) -> Sweep:
        return self.plan.sweep

    @property
    def ledger(self) -> Ledger:
        return self.plan.ledger

    @property
    def axis(self) -> Axis:
        """The one in view."""
        whole = self.plan.axes[self.settings.axis]
        return whole if self.settings.zoom == whole.zoom else replace(whole, zoom=self.settings.zoom)

    @property
    def words(self) -> Words:
        cases = self.study.cases
        return cases.words.shown(cases.invented)

    @property
    def outcomes(self) -> Outcomes:
        return self.current.outcomes

    def changed(self, settings: Settings, row: int | None = None) -> "Results":
        """For settings with the same preparation. `row` is that of their cutoff, where it is known."""
        criteria = Criteria.of(settings)
        return _results(self.plan if criteria == self.plan.criteria else Plan(self.study, criteria), settings, row)

    def at_stop(self, settings: Settings, row: int | None) -> "Results":
        """As `changed`, for settings that `moved` gave."""
        has_same_plan = (settings.review_cutoff is not None) == self.plan.criteria.has_tiers
        return _results(self.plan, settings, row) if has_same_plan else self.changed(settings, row)

    def moved(self, cutoff: float | None, review: bool = False) -> Settings:
        """The settings with one cutoff moved. It pushes the other ahead of it rather than cross it."""
        act, seen = self.settings.cutoff, self.settings.review_cutoff
        if review:
            seen = cutoff
            act = cutoff if _out_of_order(self.sweep, act, seen) else act
        else:
            act = cutoff
            seen = cutoff if _out_of_order(self.sweep, act, seen) else seen
        return self.settings.with_cutoffs(act, seen)

    @cached_property
    def decision(self) -> Decision:
        return Decision(self.plan, self.current, self.tiers)

    @cached_property
    def tiers(self) -> Tiers | None:
        return None if self.settings.review_cutoff is None else self.three_ways

    @property
    def three_ways(self) -> Tiers:
        """The tiers, also where there is one cutoff and so nobody in the middle one."""
        chosen = self.settings
        review_cutoff = chosen.cutoff if chosen.review_cutoff is None else chosen.review_cutoff
        return tiers_at(self.ledger, self.plan.costs, chosen.review_cost, chosen.cutoff, review_cutoff)

    @cached_property
    def held_out_tiers(self) -> Tiers | None:
        """The present pair of cutoffs on the test rows."""
        tested = self.decision.on_test_rows
        return tested.tiers if tested else None

    @property
    def work_with_test_rows(self) -> int | None:
        """What the capacity would have to cover if it were meant for every row. None with no split, or a volume."""
        test = self.plan.ledgers.test
        if test is None or self.plan.ledgers.is_whole:
            return None
        if self.tiers and self.held_out_tiers:
            return self.tiers.review.cases + self.held_out_tiers.review.cases
        return self.outcomes.flagged + test.outcomes(test.sweep.row_at(self.settings.cutoff)).flagged

    def as_given(self, cutoff: float | None) -> float | None:
        """The cutoff that makes the same split of the scores as they came, before any power or repair."""
        given = self.study.given.main.sweep
        if given is self.sweep:
            return cutoff
        return given.cutoff_for(given.row_within(self.sweep.outcomes(self.sweep.row_at(cutoff)).flagged))

    @cached_property
    def safe_ratios(self) -> Interval | None:
        return self.plan.tradeoff.safe_ratios(self.current.row)

    @property
    def is_within_limit(self) -> bool:
        """Whether a capacity limits the flagged cases, and they fit it."""
        return self.plan.limit is not None and not self.decision.over_capacity

    @property
    def tradeoff(self) -> Tradeoff:
        """A list that fits the capacity is held only against others that do."""
        return self.plan.tradeoff_within_limit if self.is_within_limit else self.plan.tradeoff

    @cached_property
    def workable_ratios(self) -> Interval | None:
        return self.tradeoff.safe_ratios(self.current.row)

    @property
    def precision_interval(self) -> Interval | None:
        return predictive_interval(self.ledger, self.current.row, "precision")

    @property
    def npv_interval(self) -> Interval | None:
        return predictive_interval(self.ledger, self.current.row, "npv")

    @property
    def recall_interval(self) -> Interval | None:
        return self.current.evidence.share("recall").interval

    @property
    def specificity_interval(self) -> Interval | None:
        return self.current.evidence.share("specificity").interval

    @cached_property
    def by_segment(self) -> dict[str, Policy]:
        return {
            name: policy_at(ledger, self.plan.costs, self.settings.cutoff)
            for name, ledger in self.plan.ledgers.segments.items()
        }

    @cached_property
    def segment_gaps(self) -> dict[str, RateGaps]:
        return compare_rates(self.current.evidence, {name: policy.evidence for name, policy in self.by_segment.items()})

    @cached_property
    def pairs(self) -> Pairs | None:
        return draw_pairs(self.sweep.weighted, self.settings.pairs, self.settings.seed)

    @cached_property
    def real_saving(self) -> RealSaving:
        return real_saving(self.outcomes, self.plan.costs, self.settings.share)

    @cached_property
    def experiment(self) -> Experiment | None:
        chosen = self.settings
        a_week = weekly_intake(self.outcomes, chosen.capacity, chosen.period)
        return plan_experiment(self.current, self.plan.costs, chosen.share, chosen.test_power, a_week)

    @cached_property
    def trials(self) -> list[Trial]:
        return simulate(self.experiment, self.settings.trials, self.settings.seed) if self.experiment else []


def results_of(study: Study, settings: Settings) -> Results:
    return _results(Plan(study, Criteria.of(settings)), settings, None)


def start(cases: Cases, chosen: Mapping[str, Any], progress: Progress = unwatched) -> Results:
    """Count `cases` under the `chosen` settings. Unless chosen, the cutoff is 0.5 or else the cheapest.

    A chosen cutoff may be one of `NAMES`. `CHEAPEST` asks for the recommended one, or with tiers for the cheapest pair.
    """
    chosen = fitted_to(cases, chosen)
    name = chosen["cutoff"] if isinstance(chosen.get("cutoff"), str) else None
    named = {"cutoff": None, "goal": name if name in GOALS else None} if name else {}
    settings = Settings(**{"confirmed": frozenset(ASSUMED).intersection(chosen), **chosen, **named})
    study = prepare(cases, settings.preparation, progress)
    if "axis" not in chosen:
        settings = replace(settings, axis=opening_axis(study.main.sweep))
    plan = Plan(study, Criteria.of(settings))
    if name == CHEAPEST and plan.criteria.has_tiers:
        pair = plan.cheapest_tiers(progress)
        settings = replace(settings, cutoff=pair.cutoff, review_cutoff=pair.review_cutoff)
    elif name:
        settings = replace(settings, cutoff=plan.shown_cutoff(_policy_named(plan, name)))
    elif "cutoff" not in chosen:
        settings = replace(settings, cutoff=DEFAULT_CUTOFF if plan.sweep.has_probabilities else plan.cheapest.cutoff)
    return results_of(study, settings)


def _policy_named(plan: Plan, name: str) -> Policy:
    check_name(Text("policy or goal"), name, NAMES)
    if policy := plan.recommended if name == CHEAPEST else plan.named(name):
        return policy
    raise InputError("no_such_policy", Text('There is no "{name}" cutoff here.', name=name), why_missing(plan, name))


def revised(results: Results, settings: Settings) -> Results:
    """The same cases under any other settings."""
    if settings.preparation == results.study.preparation:
        return results.changed(settings)
    return results_of(prepare(results.study.cases, settings.preparation, earlier=results.study), settings)


def with_recall(results: Results, recall: float) -> Results:
    """With the cutoff moved to where it first catches this share of the positives."""
    choices = results.plan.choices
    place = int(choices.tp.searchsorted(max(round(recall * choices.sweep.positives), 1)))
    return results.changed(results.moved(choices.cutoff_for(choices.row(min(place, choices.last)))))


def carried_over(settings: Settings, earlier: Sweep, study: Study) -> Settings:
    """`settings` for a study whose scores may be on another scale: there, flag about as many as before."""
    sweep = study.main.sweep
    if (earlier.has_probabilities and sweep.has_probabilities) or earlier is sweep:
        return settings

    def carried(cutoff: float | None) -> float | None:
        flagged = earlier.outcomes(earlier.row_at(cutoff)).flagged
        return sweep.cutoff_for(sweep.row_within(flagged * sweep.cases // earlier.cases))

    return replace(
        settings, cutoff=carried(settings.cutoff), review_cutoff=carried(settings.review_cutoff), zoom=(0.0, 1.0)
    )


def _results(plan: Plan, settings: Settings, row: int | None) -> Results:
    if _out_of_order(plan.sweep, settings.cutoff, settings.review_cutoff):
        ends = {"review": numbers.cutoff(settings.review_cutoff), "cutoff": numbers.cutoff(settings.cutoff)}
        if plan.sweep.lower_is_positive:
            rule = Text("The review cutoff ({review}) must be at or above the cutoff ({cutoff}).", **ends)
        else:
            rule = Text("The review cutoff ({review}) must be at or below the cutoff ({cutoff}).", **ends)
        raise InputError("cutoffs_out_of_order", rule, Text("The cases between the two go to a person."))
    return Results(plan, settings, policy_at(plan.ledger, plan.costs, settings.cutoff, row))


def _out_of_order(sweep: Sweep, cutoff: float | None, review_cutoff: float | None) -> bool:
    return cutoff is not None and review_cutoff is not None and review_cutoff * sweep.sign < cutoff * sweep.sign
