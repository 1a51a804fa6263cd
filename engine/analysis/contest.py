"""This module ranks the models by what each should save at its own best cutoff."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from engine.analysis.assumptions import Assumptions
from engine.analysis.goals import Goals
from engine.analysis.named_policies import NamedPolicies
from engine.analysis.operation import Ledgers
from engine.analysis.study import Models, Study, validation_counts
from engine.analysis.tuning import Tuning
from engine.arrays import Floats
from engine.decisions.bootstrap import has_enough_to_resample
from engine.decisions.gain_fit import savings_if_flagged, workloads
from engine.decisions.policies import Policy
from engine.decisions.saving_interval import interval_of_tie, rounded_saving, saving_interval
from engine.progress import Progress, unwatched
from engine.statistics.intervals import SIGNIFICANCE, Interval
from engine.statistics.model import Model

DRAWS = 4000


@dataclass(frozen=True, eq=False)
class Entry:
    """One model in a contest, with its cheapest workable cutoff and what that should save on as many new cases."""

    name: str
    model: Model
    policies: NamedPolicies
    expected: float
    seed: int

    @property
    def best(self) -> Policy:
        return self.policies.workable

    @cached_property
    def interval(self) -> Interval:
        """The 95% interval of the saving, just as a decision at that cutoff has it."""
        named, prices = self.policies, self.policies.costs.prices
        if named.tie:
            low, high = interval_of_tie(named.tie, prices, self.seed)
        else:
            low, high = saving_interval(named.ledger, prices, self.seed, self.best.row)
        return low - (float(named.workable_saving) - self.expected), high


@dataclass(frozen=True, eq=False)
class Contest:
    """A contest gives each model one cutoff on its scores as they came, under the same costs, step and capacity.

    The user may pick any model after seeing them all, so the intervals hold for every pair of models at once.
    """

    study: Study  # of the scores, and not of the gains
    assumptions: Assumptions
    limit: int | None  # the most cases that may be flagged
    covers_test_rows: bool  # whether the validation rows' counts are scaled to all the rows
    of_main: Tuning | None = None  # the main model's search, where a plan has made the same one

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The best comes first. With no costs, that is the one with the highest AUC."""
        study, assumed = self.study, self.assumptions
        main = study.given.main.with_step(study.preparation.step)
        entries, covered = [], study.periods_covered(assumed.period)
        for name in study.scores.by_name:
            model = study.models.compared.get(name, main)
            alone = Models(model, study.models.test, study.models.segments, {}, {})
            ledgers = Ledgers(alone, assumed.base_rate, assumed.volume, assumed.period, covered, self.covers_test_rows)
            policies = NamedPolicies(ledgers, assumed.costs, self.limit, has_tiers=False)
            tuning = Tuning(policies, Goals(policies, assumed), study.preparation.seed)
            if self.of_main and name == study.scores.chosen:
                policies, tuning = self.of_main.policies, self.of_main
            entries.append(Entry(name, model, policies, tuning.expected_saving, study.preparation.seed))
        entries.sort(key=lambda each: (-each.expected if assumed.has_costs else 0, -(each.model.auc_value or 0)))
        return {each.name: each for each in entries}

    @property
    def main(self) -> Entry:
        return self.entries[self.study.scores.chosen]

    @property
    def leader(self) -> Entry:
        return next(iter(self.entries.values()))

    def interval(self, one: Entry, other: Entry) -> Interval:
        """Return the paired interval of what `one` should save beyond `other`. The allowance for tuning widens it."""
        first, second = (list(self.entries).index(each.name) for each in (one, other))
        spread = self._covariance
        variance = spread[first, first] + spread[second, second] - 2 * spread[first, second]
        z = -NormalDist().inv_cdf(SIGNIFICANCE / 2 / math.comb(len(self.entries), 2))
        reach = z * math.sqrt(max(variance, 0))
        gaps = one.expected - other.expected, float(one.policies.workable_saving - other.policies.workable_saving)
        return min(gaps) - reach, max(gaps) + reach

    @cached_property
    def contenders(self) -> list[Entry]:
        """The other models that may be as good as the leader."""
        leader, *others = self.entries.values()
        can_tell = has_enough_to_resample(leader.model.sweep)
        return [each for each in others if not can_tell or self.interval(leader, each)[0] <= 0]

    @property
    def beats_nothing(self) -> bool:
        """Whether the leader's saving is beyond what the luckiest of so many useless models would show."""
        z = -NormalDist().inv_cdf(SIGNIFICANCE / 2 / len(self.entries))
        return bool(self.leader.expected > z * math.sqrt(self._covariance[0, 0]))

    @cached_property
    def luck(self) -> float:
        """How much the leader's expected saving is flattered by its having been picked as the best.

        The contest is replayed with chance added. The savings of the leader and its contenders are first drawn
        together, since chance has already spread them.
        """
        close = [list(self.entries).index(each.name) for each in (self.leader, *self.contenders)]
        if len(close) == 1:
            return 0.0
        savings = np.array([each.expected for each in self.entries.values()])[close]
        random = np.random.default_rng(self.study.preparation.seed)
        spread = self._covariance[np.ix_(close, close)]
        chance = random.multivariate_normal(np.zeros(len(close)), spread, DRAWS, check_valid="ignore")
        chance -= chance.mean(axis=1, keepdims=True)
        real_share = max(1 - chance.var() / savings.var(), 0) if savings.var() else 0
        winners = (savings * math.sqrt(real_share) + chance).argmax(axis=1)
        return float(np.clip(chance[np.arange(DRAWS), winners].mean(), 0, max(self.leader.expected, 0)))

    def luck_of(self, entry: Entry) -> float:
        """Return a model's part in that luck. No other model is promised more than the leader is."""
        return max(self.luck - (self.leader.expected - entry.expected), 0.0)

    def saving_of(self, entry: Entry) -> float:
        """Return the saving to tell, as the recommendation has it where that model is the main one."""
        luck, (low, high) = self.luck_of(entry), entry.interval
        return rounded_saving(entry.expected - luck, (low - luck, high))

    def worked_out(self, progress: Progress = unwatched) -> "Contest":
        """Do all the slow work now."""
        _ = self.beats_nothing, self.luck, [each.interval for each in self.entries.values()]
        return self

    @cached_property
    def _covariance(self) -> Floats:
        """The covariance of the models' savings between samples. The rows of one customer vary together."""
        study, entries = self.study, self.entries.values()
        cases, in_use = study.cases, validation_counts(study.cases, study.preparation)
        given = cases.counts if in_use is None else in_use
        counts = np.ones(len(cases.scores)) if given is None else given.astype(np.float64)
        ledger, ids = self.leader.policies.ledger, cases.case_ids
        priced = cases if cases.amounts is not None else cases.with_columns(amounts=np.zeros(len(counts)))
        worths = savings_if_flagged(priced, self.assumptions.costs.prices) * workloads(cases, ledger)
        parts = []
        for entry in entries:
            saved = worths * self._flagged(entry)
            saved -= saved @ counts / counts.sum()
            parts.append(saved * np.sqrt(counts) if ids is None else np.bincount(ids, saved * counts))
        return np.array([[one @ other for other in parts] for one in parts])

    def _flagged(self, entry: Entry) -> Floats:
        """Return each row's chance of being flagged, which is below 1 in a tie that is filled at random."""
        sweep, tie = entry.model.sweep, entry.policies.tie
        keys = self.study.scores.by_name[entry.name].values * sweep.sign

        def within(row: int) -> Floats:
            cutoff = sweep.cutoff_for(row)
            return np.zeros(len(keys)) if cutoff is None else (keys <= cutoff * sweep.sign).astype(np.float64)

        flagged = within(entry.best.row)
        return flagged - float(1 - tie.share) * (flagged - within(entry.best.row - 1)) if tie else flagged
