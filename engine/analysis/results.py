"""Results are a study seen through one `Settings`. The window, the report and the exports all read them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.analysis.assumptions import AMOUNT_SHARES, Assumptions
from engine.analysis.decision import Decision
from engine.analysis.missing import why_missing
from engine.analysis.options import CHEAPEST
from engine.analysis.pins import Pin
from engine.analysis.plan import Plan
from engine.analysis.policy_names import GOALS, NAMES, RECOMMENDED
from engine.analysis.recommendation import Recommendation
from engine.analysis.scores import with_model_named
from engine.analysis.settings import Display, Settings
from engine.analysis.study import Study, prepare, ranked_for
from engine.analysis.timeline import Timeline
from engine.cases import Cases
from engine.counting.ledger import Ledger
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.decisions.bootstrap import has_enough_to_resample
from engine.decisions.experiment import (
    Experiment,
    Trial,
    plan_experiment,
    simulate,
    weekly_intake,
)
from engine.decisions.policies import DEFAULT_CUTOFF, Policy, policy_at
from engine.decisions.rules import BySegment
from engine.decisions.segment_cutoffs import SegmentCutoff, each_changed
from engine.decisions.sensitivity import Tradeoff
from engine.decisions.tiers import Tiers, tiers_at
from engine.geometry.axis import Axis
from engine.geometry.dots import opening_axis, zoom_on_gains
from engine.migration import with_main_model
from engine.option_spec import check_name
from engine.progress import Progress, unwatched
from engine.statistics.evidence import Evidence, predictive_interval
from engine.statistics.intervals import TUNED_Z, Interval, Z
from engine.statistics.pairs import Pairs, draw_pairs
from engine.statistics.periods import USUAL_PERIOD
from engine.statistics.ranking import TopCases, top_of
from engine.statistics.segments import RateGaps, compare_rates
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.words import Words

FEW_CASES = 30
"""A rate over fewer cases than this gets a note of caution."""


@dataclass(frozen=True, eq=False)
class Results:
    """Results hold all that there is to say about some cases under one `Settings`.

    It is pure: the same cases and settings give the same results, and nothing in it changes. Making one from another
    costs a lookup where only a cutoff has moved, since the plan and the recommendation are handed on. The rest is
    worked out when it is first read.
    """

    settings: Settings
    decision: Decision  # the user's present rule
    recommendation: Recommendation
    is_repricing: bool = False  # a moment in an animation, between two prices

    @property
    def plan(self) -> Plan:
        return self.decision.plan

    @property
    def assumptions(self) -> Assumptions:
        return self.settings.assumptions

    @property
    def display(self) -> Display:
        return self.settings.display

    @cached_property
    def current(self) -> Policy:
        """The figures at the cutoff, before any review."""
        return self.decision.policy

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
        whole = self.plan.axes[self.settings.display.axis]
        return whole if self.settings.display.zoom == whole.zoom else replace(whole, zoom=self.settings.display.zoom)

    @property
    def words(self) -> Words:
        cases = self.study.cases
        return cases.words.shown(cases.invented)

    @property
    def outcomes(self) -> Outcomes:
        return self.current.outcomes

    def changed(self, settings: Settings, row: int | None = None) -> "Results":
        """The results for settings with the same preparation. `row` is that of their cutoff, where it is known."""
        before, plan, recommendation = self.settings, self.plan, self.recommendation
        has_same_assumptions = settings.assumptions is before.assumptions or settings.assumptions == before.assumptions
        has_same_ranking = settings.preparation.rank_by == before.preparation.rank_by
        if not (has_same_assumptions and has_same_ranking) or (settings.review_cutoff is not None) != plan.has_tiers:
            return results_of(self.study, settings)
        if settings.options != before.options:
            if _has_capacity(settings) != plan.covers_test_rows:
                return results_of(self.study, settings)
            recommendation = Recommendation(plan, _today(settings))
        results = _results(recommendation, settings, row)
        return replace(results, is_repricing=True) if self.is_repricing else results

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

    def moved_in(self, segment: str, cutoff: float | None) -> Settings:
        """The settings with the cutoff of one segment moved, and those of the others where they stand."""
        rule, names = self.decision.rule, self.plan.segment_rules.names
        own = tuple(SegmentCutoff(name, cutoff if name == segment else rule.within(name).cutoff) for name in names)
        return replace(self.settings, cutoff=rule.cutoff if segment in names else cutoff, segment_cutoffs=own)

    @property
    def can_part_cutoffs(self) -> bool:
        """Whether each segment could be given its own cutoff."""
        return bool(self.study.models.segments) and self.tiers is None and not self.study.gain

    @property
    def shows_lanes(self) -> bool:
        """Whether each segment's dots stand apart, in the place of the one picture."""
        return self.decision.is_by_segment or (self.display.view == "segments.cutoffs" and self.can_part_cutoffs)

    def under(self, rule: BySegment) -> Settings:
        return replace(self.settings, cutoff=rule.cutoff, segment_cutoffs=rule.segment_cutoffs)

    def recommended(self) -> Settings | None:
        """The settings that follow the recommendation, if there is one."""
        best = self.recommendation.decision
        if best is None:
            return None
        if self.recommendation.changes_ranking:
            return self.adopting(best)
        if self.recommendation.is_pair:
            return self.settings.with_cutoffs(*best.rule.cutoffs)
        return self.moved(best.rule.cutoff)

    def adopting(self, decision: Decision) -> Settings:
        """The settings for a decision that ranks the cases the other way."""
        settings = self.settings.with_ranking(decision.plan.study.preparation.rank_by, decision.rule.cutoff)
        sweep = decision.plan.sweep
        zoom = zoom_on_gains(sweep) if decision.plan.study.gain else settings.display.zoom
        return settings.replace(axis=opening_axis(sweep), zoom=zoom, goal=None)

    @property
    def tiers(self) -> Tiers | None:
        return self.decision.tiers

    @property
    def three_ways(self) -> Tiers:
        """The tiers, also where there is one cutoff and so nobody in the middle one."""
        return self.tiers or tiers_at(self.ledger, self.plan.costs, self.settings.cutoff, self.settings.cutoff)

    @property
    def is_within_limit(self) -> bool:
        """Whether a capacity limits the flagged cases, and they fit it."""
        return self.plan.policies.limit is not None and not (self.decision.over_capacity or self.decision.tie)

    @property
    def tradeoff(self) -> Tradeoff:
        """A list that fits the capacity is held only against others that do."""
        return self.plan.tradeoff_within_limit if self.is_within_limit else self.plan.tradeoff

    @cached_property
    def safe_ratios(self) -> Interval | None:
        """The cost ratios at which the cutoff is good enough. None if there are none, or too few cases to tell."""
        if self.decision.is_by_segment:
            return None
        return self.tradeoff.safe_ratios(self.current.row) if has_enough_to_resample(self.sweep) else None

    @cached_property
    def top_by_share(self) -> TopCases:
        return top_of(self.ledger, self.display.top_share * self.ledger.cases)

    @cached_property
    def top_by_count(self) -> TopCases:
        return top_of(self.ledger, self.display.top_k)

    @property
    def precision_interval(self) -> Interval | None:
        return predictive_interval(self.current.ledger, self._evidence, "precision", self._z)

    @cached_property
    def _evidence(self) -> Evidence:
        return (self.decision.tie or self.current).evidence

    @property
    def _z(self) -> float:
        """A cutoff that a search found flatters its own precision and recall, so their intervals are wider."""
        return TUNED_Z if self.decision.flatters_its_rates else Z

    @property
    def npv_interval(self) -> Interval | None:
        return predictive_interval(self.current.ledger, self._evidence, "npv")

    @property
    def recall_interval(self) -> Interval | None:
        return self._evidence.share("recall").interval_at(self._z)

    @property
    def specificity_interval(self) -> Interval | None:
        return self._evidence.share("specificity").interval

    @cached_property
    def by_segment(self) -> dict[str, Policy]:
        return {
            name: policy_at(ledger, self.plan.costs, self.decision.rule.within(name).cutoff)
            for name, ledger in self.plan.ledgers.segments.items()
        }

    @cached_property
    def segment_gaps(self) -> dict[str, RateGaps]:
        return compare_rates(self.current.evidence, {name: policy.evidence for name, policy in self.by_segment.items()})

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.plan, self.decision.rule, self.current)

    @cached_property
    def pairs(self) -> Pairs | None:
        return draw_pairs(self.sweep.weighted, self.settings.display.pairs, self.settings.preparation.seed)

    @cached_property
    def experiment(self) -> Experiment | None:
        """The live test to run. None until the user expects a success share, or where there is no effect to find."""
        assumed = self.assumptions
        if assumed.success_share is None:
            return None
        a_week = weekly_intake(self.outcomes, assumed.capacity, assumed.period)
        return plan_experiment(self.decision.drawn, self.plan.costs, self.display.test_power, a_week)

    @cached_property
    def trials(self) -> list[Trial]:
        return (
            simulate(self.experiment, self.settings.display.trials, self.settings.preparation.seed)
            if self.experiment
            else []
        )


def results_of(study: Study, settings: Settings, covers_test_rows: bool = False) -> Results:
    """With `covers_test_rows`, or with any capacity, the validation rows stand for the held-out ones too."""
    has_tiers = settings.review_cutoff is not None
    covers_test_rows = covers_test_rows or _has_capacity(settings)
    plan = Plan(ranked_for(study, settings), settings.assumptions, has_tiers, covers_test_rows)
    return _results(Recommendation(plan, _today(settings)), settings, None)


def start(cases: Cases, chosen: Mapping[str, Any], progress: Progress = unwatched) -> Results:
    """Count `cases` under the `chosen` settings. Unless chosen, the cutoff is 0.5 or else the cheapest.

    A chosen cutoff may be one of `NAMES`. `CHEAPEST` keeps to the capacity, and with tiers is the cheapest pair.
    With amounts, a miss costs its whole amount unless a share is chosen. Without them, such shares are dropped.
    With negative amounts, a false alarm likewise costs the whole of its own.
    The chosen cutoffs of the segments may be the name of a search.
    """
    own = chosen.get("segment_cutoffs")
    results = _with_one_cutoff(cases, {**chosen, "segment_cutoffs": ()}, progress)
    if not own:
        return results
    rules = results.plan.segment_rules
    if isinstance(own, str):
        return results.changed(results.under(rules.found(own)))
    rules.require_known(own, cases.segments.names if cases.segments else ())
    return results.changed(replace(results.settings, segment_cutoffs=own))


def _with_one_cutoff(cases: Cases, chosen: Mapping[str, Any], progress: Progress) -> Results:
    values = {name: value for name, value in chosen.items() if cases.amounts is not None or name not in AMOUNT_SHARES}
    values = with_main_model(values)
    if cases.amounts is not None and values.get("miss_amount") is None:
        values["miss_amount"] = 1
    if cases.amounts is not None and cases.negative_amounts is not None:
        values.setdefault("false_alarm_amount", 1)
    if cases.dates is not None and values.get("period") is None:
        values["period"] = USUAL_PERIOD
    name = values["cutoff"] if isinstance(values.get("cutoff"), str) else None
    if name:
        values["cutoff"] = None
    if name and name != RECOMMENDED:
        values["goal"] = name if name in GOALS else None
    settings = with_model_named(Settings.of(**values), cases)
    study = ranked_for(prepare(cases, settings.preparation, progress), settings, progress)
    if "axis" not in chosen:
        settings = settings.replace(axis=opening_axis(study.main.sweep))
    if study.gain and "zoom" not in chosen and settings.display.axis != "rank":
        settings = settings.replace(zoom=zoom_on_gains(study.main.sweep))
    if "cutoff" in chosen and not name:
        return results_of(study, settings)
    unplaced = results_of(study, settings.with_cutoffs(None, settings.review_cutoff))
    policies, review_cutoff = unplaced.plan.policies, settings.review_cutoff
    if name == RECOMMENDED and unplaced.plan.late_in_use:
        raise InputError("late_outcomes", why_missing(unplaced.plan, name))
    if name == RECOMMENDED and unplaced.recommendation.changes_ranking and (advised := unplaced.recommended()):
        return revised(unplaced, advised)
    if (name == CHEAPEST and policies.has_tiers) or (name == RECOMMENDED and unplaced.recommendation.is_pair):
        pair = policies.cheapest_tiers(progress)
        cutoff, review_cutoff = pair.cutoff, pair.review_cutoff
    elif name:
        cutoff = policies.shown_cutoff(_policy_named(unplaced.plan, name))
    elif study.gain:
        cutoff = policies.workable.cutoff
    else:
        cutoff = DEFAULT_CUTOFF if study.main.sweep.has_probabilities else policies.cheapest.cutoff
    return unplaced.changed(settings.with_cutoffs(cutoff, review_cutoff))


def _policy_named(plan: Plan, name: str) -> Policy:
    check_name(Text("policy or goal"), name, NAMES)
    if policy := plan.policies.workable if name == CHEAPEST else plan.named(name):
        return policy
    raise InputError("no_such_policy", Text('There is no "{name}" cutoff here.', name=name), why_missing(plan, name))


def revised(results: Results, settings: Settings) -> Results:
    """Return the results of the same cases under other settings."""
    if settings.preparation == results.study.preparation:
        return results.changed(settings)
    return results_of(prepare(results.study.cases, settings.preparation, earlier=results.study), settings)


def with_recall(results: Results, recall: float) -> Results:
    """Move the cutoff to where it first catches this share of the positives."""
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

    moved = settings.with_cutoffs(carried(settings.cutoff), carried(settings.review_cutoff))
    return moved.replace(zoom=(0.0, 1.0), segment_cutoffs=each_changed(settings.segment_cutoffs, carried))


def _has_capacity(settings: Settings) -> bool:
    return settings.assumptions.capacity is not None or any(pin.capacity is not None for pin in settings.options)


def _today(settings: Settings) -> Pin | None:
    return next((pin for pin in settings.options if pin.is_today), None)


def _results(recommendation: Recommendation, settings: Settings, row: int | None) -> Results:
    plan = recommendation.plan
    if settings.segment_cutoffs:
        by_segment = plan.segment_rules.rule(settings.cutoff, settings.segment_cutoffs)
        return Results(settings, Decision.under(plan, by_segment), recommendation)
    if _out_of_order(plan.sweep, settings.cutoff, settings.review_cutoff):
        ends = {"review": numbers.cutoff(settings.review_cutoff), "cutoff": numbers.cutoff(settings.cutoff)}
        if plan.sweep.lower_is_positive:
            rule = Text("The review cutoff ({review}) must be at or above the cutoff ({cutoff}).", **ends)
        else:
            rule = Text("The review cutoff ({review}) must be at or below the cutoff ({cutoff}).", **ends)
        raise InputError("cutoffs_out_of_order", rule, Text("The cases between the two go to a person."))
    return Results(settings, Decision.at(plan, settings.cutoff, settings.review_cutoff, row), recommendation)


def _out_of_order(sweep: Sweep, cutoff: float | None, review_cutoff: float | None) -> bool:
    return cutoff is not None and review_cutoff is not None and review_cutoff * sweep.sign < cutoff * sweep.sign
