"""This module sets a cutoff on the expected gain beside one on the score."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.decision import Decision
from engine.analysis.plan import Plan
from engine.analysis.study import ranked_by_gain, validation_counts
from engine.arrays import Floats
from engine.counting.repeats import design_effect
from engine.decisions.costs import Prices
from engine.decisions.gain_fit import savings_if_flagged, workloads
from engine.decisions.rules import ACT, REVIEW
from engine.statistics.intervals import Interval, Z

LEAST_LEAD = 0.01
"""A ranking that adds less than this share of the saving is not worth a change, however sure that is."""


@dataclass(frozen=True, eq=False)
class TwoRankings:
    """These are the cheapest workable rule on the score and that on the gain, under the same assumptions."""

    by_score: Decision
    by_gain: Decision

    @property
    def lead(self) -> float:
        """How much more the gain should save on as many new cases."""
        return self.by_gain.expected - self.by_score.expected

    @cached_property
    def interval(self) -> Interval:
        """The 95% interval of the `lead`. The allowance for tuning is uncertain too, so it only widens it."""
        reach = Z * paired_error(self.by_gain, self.by_score, self.by_gain.plan.costs.prices)
        seen = float(self.by_gain.saving - self.by_score.saving)
        return min(self.lead, seen) - reach, max(self.lead, seen) + reach

    @property
    def clearly_better(self) -> Decision | None:
        """The one whose lead is beyond luck and large enough to matter, if there is one."""
        better = self.by_gain if self.lead > 0 else self.by_score
        low, high = self.interval
        is_clear = (low > 0 or high < 0) and abs(self.lead) > LEAST_LEAD * better.expected > 0
        return better if is_clear else None


def has_two_rankings(plan: Plan) -> bool:
    """Whether the costs differ from case to case, so that the gain could order the cases better than the score."""
    can_differ = plan.costs.prices.has_shares and plan.assumptions.has_costs and not plan.has_tiers
    return can_differ and not plan.study.cases.amounts_tell_outcomes


def two_rankings(plan: Plan) -> TwoRankings:
    """Count the cases in the other order too, which is slow on large data."""
    study = plan.study
    other = replace(plan, study=study.plain if study.gain else ranked_by_gain(study, plan.assumptions), has_tiers=False)
    by_score, by_gain = (other, plan) if study.gain else (plan, other)
    return TwoRankings(*(Decision.of(each, each.policies.workable) for each in (by_score, by_gain)))


def paired_error(one: Decision, other: Decision, prices: Prices) -> float:
    """The standard error of the gap between two rules' savings, where they may order the cases differently."""
    study, ledger = one.plan.study, one.plan.ledger
    tiers = [each.on_given_scores.assign(each.plan.study.ranked, study.cases.segments) for each in (one, other)]
    rows = np.flatnonzero(tiers[0] != tiers[1])
    cases, in_use = study.cases.take(rows), validation_counts(study.cases, study.preparation)
    counts = cases.counts if in_use is None else in_use[rows].astype(np.int64)
    acted, reviewed = (savings_if_flagged(cases, each) for each in (prices, prices.of_reviewing))
    ours, theirs = (np.select([each[rows] == ACT, each[rows] == REVIEW], [acted, reviewed]) for each in tiers)
    gaps: Floats = (ours - theirs) * workloads(cases, ledger)
    totals = gaps if counts is None else gaps * counts
    variance = max(float(totals @ gaps - totals.sum() ** 2 / ledger.sweep.cases), 0.0)
    effect = 1 if cases.case_ids is None else design_effect(cases.case_ids, gaps, counts)
    return math.sqrt(variance * effect)
