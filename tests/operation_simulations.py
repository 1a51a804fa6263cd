"""Samples of an operation whose truth is known, to see how often each interval and verdict is right."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.results import start
from engine.cases import Cases, Categories

RATE, VOLUME, SHIFT = 0.03, 50_000, 1.4


@dataclass(frozen=True)
class Design:
    """Three in ten of the sampled cases are positive, against 3% in the operation."""

    size: int
    by_weights: bool = False  # with uneven weights, and not a base rate
    skew: float | None = None  # the standard deviation of the amounts' logarithm

    def cases(self, seed, size=None):
        random, size = np.random.default_rng(seed), size or self.size
        labels = random.random(size) < 0.3
        evidence = random.standard_normal((2, size)) + SHIFT * labels
        scores, others = 1 / (1 + (1 - RATE) / RATE * np.exp(SHIFT**2 / 2 - SHIFT * evidence))
        weights = np.where(labels, RATE / 0.3, (1 - RATE) / 0.7) * random.lognormal(0, 0.6, size)
        amounts = None if self.skew is None else random.lognormal(np.log(100) - self.skew**2 / 2, self.skew, size)
        segments = Categories(random.integers(0, 3, size).astype(np.int32), ("a", "b", "c"))
        made = Cases("simulated", scores, labels, segments=segments, other_scores=others, amounts=amounts)
        return replace(made, weights=weights if self.by_weights else None)

    def results(self, cases):
        costs = {"miss_cost": 100, "false_alarm_cost": 8} if self.skew is None else {"false_alarm_amount": 0.08}
        mix = {} if self.by_weights else {"base_rate": RATE}
        return start(cases, {**costs, **mix, "volume": VOLUME, "cutoff": 0.05})

    @cached_property
    def _population(self):
        """Amounts and weights owe nothing to the scores, so their means stand in for them."""
        plain = Design(self.size)
        return plain.results(replace(plain.cases(10**6, 1_000_000), segments=None, other_scores=None))

    def truth(self, cutoff):
        return self._population.changed(self._population.moved(cutoff))

    def trial(self, seed):
        """Each claim, with whether it was right or how far off it was."""
        found, truth = self.results(self.cases(seed)), self.truth(0.05)
        plan = found.plan
        tuned, really = (
            found.changed(found.moved(plan.policies.cheapest.cutoff)),
            self.truth(plan.policies.cheapest.cutoff),
        )
        most = float(truth.plan.policies.cheapest.saving)

        def covers(interval, value):
            return interval[0] <= value <= interval[1]

        return {
            "Precision covers": covers(found.precision_interval, truth.outcomes.precision),
            "NPV covers": covers(found.npv_interval, truth.outcomes.npv),
            "Recall covers": covers(found.recall_interval, truth.outcomes.recall),
            "AUC covers": covers(found.study.main.auc.interval, truth.study.main.auc.value),
            "Saving covers": covers(found.decision.interval, truth.current.saving),
            "Saving at the cheapest covers": covers(tuned.decision.interval, really.current.saving),
            "Tuned saving is too high by": float(tuned.current.saving - really.current.saving) / most,
            "Saving to expect is too high by": (plan.tuning.expected_saving - float(really.current.saving)) / most,
            "An equal segment is called weak": any(each.is_weak for each in plan.study.segment_verdicts.values()),
            "An error gap is claimed between equals": any(each.has_error_gap for each in found.segment_gaps.values()),
            "One of two equal models is called better": found.study.models.comparison.is_significant,
            **({"Honest scores are called off": plan.study.honesty == "off"} if self.by_weights else {}),
        }

    def rates(self, trials):
        found = [self.trial(seed) for seed in range(trials)]
        return {claim: float(np.mean([each[claim] for each in found])) for claim in found[0]}


DESIGNS = {
    "Base rate": Design(1000),
    "Weights": Design(1000, by_weights=True),
    "Amounts": Design(1000, skew=1),
    "Skewed amounts": Design(1000, skew=2),
    "200 rows, weights, amounts": Design(200, by_weights=True, skew=1.5),
}
