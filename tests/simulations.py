"""Each verdict and interval tried on samples from a known truth. The tests run a few, and a benchmark many.

Evidence is a bell curve, shifted for the positives by as much as gives the AUC, and a score is the true probability.
A trial returns, for each claim, whether it held in one sample, or None where Cutline said that it cannot tell.
"""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from engine.analysis.notices import study_notices
from engine.analysis.results import start
from engine.cases import Cases, Categories
from engine.decisions.bootstrap import has_enough_to_resample

NORMAL = NormalDist()
SETTINGS = [(200, 0.2), (200, 0.02), (4000, 0.2), (4000, 0.02)]


@dataclass(frozen=True)
class World:
    size: int
    rate: float
    auc: float = 0.8

    @property
    def shift(self):
        return math.sqrt(2) * NORMAL.inv_cdf(self.auc)

    @property
    def costs(self):
        """So that the best cutoff is one and a half times the base rate."""
        return {"miss_cost": round(1 / (1.5 * self.rate) - 1, 2), "false_alarm_cost": 1}

    def draw(self, random):
        labels = random.random(self.size) < self.rate
        return Cases("", self.scored(random.standard_normal(self.size), labels), labels)

    def scored(self, noise, labels):
        return 1 / (1 + np.exp(-self.shift * (noise + self.shift * (labels - 0.5)) - logit(self.rate)))

    def rates(self, cutoff):
        """The true recall and false-positive rate."""
        if cutoff is None or not 0 < cutoff < 1:
            return (1.0, 1.0) if cutoff is not None and cutoff <= 0 else (0.0, 0.0)
        evidence = (logit(cutoff) - logit(self.rate)) / self.shift + self.shift / 2
        return NORMAL.cdf(self.shift - evidence), NORMAL.cdf(-evidence)

    def precision(self, cutoff):
        recall, alarms = self.rates(cutoff)
        return self.rate * recall / (self.rate * recall + (1 - self.rate) * alarms)

    def saving(self, cutoff, share=None):
        (recall, alarms), miss = self.rates(cutoff), self.costs["miss_cost"]
        worth = miss if share is None else share * miss - 1
        return self.size * (self.rate * recall * worth - (1 - self.rate) * alarms)


def logit(share):
    return math.log(share / (1 - share))


def covers(interval, truth):
    return interval and interval[0] <= truth <= interval[1]


def intervals(world, random):
    """At a cutoff fixed beforehand."""
    cases, cutoff = world.draw(random), 1.5 * world.rate
    results = start(cases, {**world.costs, "cutoff": cutoff})
    acting = results.changed(results.settings.replace(false_alarm_cost=0, action_cost=1, success_share=0.8))
    auc, strict = results.study.main.auc, results.changed(results.moved(0.5))
    repaired = start(cases, {"repaired": True}).study.main.auc
    good = start(replace(world, auc=0.97).draw(random), {}).study.main.auc
    return {
        "precision covers": covers(results.precision_interval, world.precision(cutoff)),
        "recall covers": covers(results.recall_interval, world.rates(cutoff)[0]),
        "AUC covers": auc and covers(auc.interval, world.auc),
        "AUC of 0.97 covers": good and covers(good.interval, 0.97),
        "AUC after a repair covers": repaired and covers(repaired.interval, world.auc),
        "saving covers": covers(results.decision.interval, world.saving(cutoff)),
        "saving at 0.5 covers": covers(strict.decision.interval, world.saving(0.5)),
        "saving with an action covers": covers(acting.decision.interval, world.saving(cutoff, 0.8)),
    }


def tuning(world, random):
    """At cutoffs that were searched for. Savings are shares of the most that can truly be saved."""
    results = start(world.draw(random), {**world.costs, "cutoff": "cheapest"})
    plan, most = results.plan, world.saving(1.5 * world.rate)
    truth, f1 = world.saving(results.settings.cutoff), plan.goals.every["best_f1"]
    at_f1 = f1 and results.changed(results.moved(f1.cutoff)).decision
    useless = replace(results.study.cases, labels=random.permutation(results.study.cases.labels))
    return {
        "saving at the cheapest covers": covers(results.decision.interval, truth),
        "saving at the best F1 covers": f1 and covers(at_f1.interval, world.saving(f1.cutoff)),
        "tuned saving is too high by": (float(plan.policies.workable.saving) - truth) / most,
        "saving to expect is too high by": (plan.tuning.expected_saving - truth) / most,
        "useless scores are said to save": start(useless, {**world.costs, "cutoff": "cheapest"}).decision.standing
        == "saves",
    }


def tiers(world, random):
    review, miss = 0.3, world.costs["miss_cost"]
    results = start(
        world.draw(random), {**world.costs, "review_cost": review, "review_cutoff": 0, "cutoff": "cheapest"}
    )

    def saving(act, seen):
        acted, reached = (np.multiply(world.rates(each), (world.rate, 1 - world.rate)) for each in (act, seen))
        return world.size * (miss * reached[0] - acted[1] - review * (reached - acted).sum())

    truth = saving(results.settings.cutoff, results.settings.review_cutoff)
    return {
        "saving of tuned tiers covers": covers(results.decision.interval, truth),
        "tiers' saving to expect is too high by": (results.plan.tuning.expected_saving_of_tiers - truth)
        / saving(1 - review, review / miss),
    }


def resampling(world, random):
    results = start(world.draw(random), {**world.costs, "cutoff": 1.5 * world.rate})
    band, row, cutoff = results.plan.tuning.bootstrap(), results.current.row, results.settings.cutoff
    cost = world.size * world.rate * world.costs["miss_cost"] - world.saving(cutoff)
    ends = [np.interp(row, band.rows, end) for end in (band.low, band.high)]
    is_told = has_enough_to_resample(results.sweep)
    return {
        "cost band covers": covers(ends, cost) if is_told else None,
        "cheapest cutoff's range covers": covers(band.cheapest_range, row) if is_told else None,
    }


def goals(world, random):
    required = round(2 * world.rate if world.rate > 0.1 else 5 * world.rate, 2)
    found = start(world.draw(random), {"required_precision": required}).plan.goals.every
    sure, recall = found["guaranteed_recall"], found["best_precision_at_recall"]
    precision, specificity = found["best_recall_at_precision"], found["best_recall_at_specificity"]
    return {
        "guaranteed recall is met": sure and world.rates(sure.cutoff)[0] >= 0.8,
        "required recall is met": recall and world.rates(recall.cutoff)[0] >= 0.8,
        "required precision is met": precision and world.precision(precision.cutoff) >= required,
        "required specificity is met": specificity and world.rates(specificity.cutoff)[1] <= 0.05,
    }


def calibration(world, random):
    cases = world.draw(random)
    honest, doubled, halved = (
        start(replace(cases, scores=1 / (1 + (1 / cases.scores - 1) / odds)), {}).plan.study.honesty
        for odds in (1, 2, 0.5)
    )
    return {
        "honest scores are called off": honest == "off",
        "honest scores are called honest": honest == "honest",
        "doubled odds are called off": doubled == "off",
        "doubled or halved odds are called honest": "honest" in (doubled, halved),
    }


def _segmented(worlds, random):
    parts = [each.draw(random) for each in worlds]
    codes = np.arange(len(parts), dtype=np.int32).repeat([each.size for each in worlds])
    scores, labels = (np.concatenate([getattr(part, name) for part in parts]) for name in ("scores", "labels"))
    return Cases("", scores, labels, segments=Categories(codes, tuple("abcde"[: len(parts)])))


def segments(world, random):
    """Five segments, each as large as the world."""
    chosen, cutoff = {"cutoff": 1.5 * world.rate}, 1.5 * world.rate
    unlike = [replace(world, rate=world.rate * factor) for factor in (0.5, 0.75, 1, 1.5, 2)]
    rates, alike, poor = (
        start(_segmented(worlds, random), chosen)
        for worlds in (unlike, [world] * 5, [replace(world, auc=0.6), *[world] * 4])
    )
    verdicts, weak, flags = (
        rates.plan.study.segment_verdicts,
        poor.plan.study.segment_verdicts.get("a"),
        alike.segment_gaps["a"],
    )
    recall = alike.segment_gaps["a"].recall
    return {
        "an equal segment is called weak": any(each.is_weak for each in verdicts.values()) if verdicts else None,
        "a segment of AUC 0.6 is called weak": weak and weak.is_weak,
        "an error gap is claimed between equals": any(each.has_error_gap for each in alike.segment_gaps.values()),
        "a segment's recall covers": recall and covers(recall.own.interval, world.rates(cutoff)[0]),
        "the flag ratio covers": covers(flags.flag_rate.ratio_interval, 1),
    }


def held_out(world, random):
    """The test rows are as many again."""

    def differs(later):
        cases = _segmented([world, later], random)
        split = replace(cases, segments=None, is_test=cases.segments.codes == 1)
        return bool(start(split, world.costs).plan.tuning.held_out.shifts)

    return {
        "like held-out rows are said to differ": differs(world),
        "a doubled base rate is noticed": differs(replace(world, rate=2 * world.rate)),
    }


def ranking(world, random):
    cases = world.draw(random)
    noise = start(replace(cases, scores=random.random(world.size)), {})
    both = start(replace(cases, other_scores=world.scored(random.standard_normal(world.size), cases.labels)), {})
    is_told = has_enough_to_resample(both.sweep)
    return {
        "noise is said to run backwards": "reversed_scores" in [each.code for each in study_notices(noise.study)],
        "one of two equal models is called better": both.study.models.comparison.is_significant if is_told else None,
    }


TRIALS = (intervals, tuning, tiers, resampling, goals, calibration, segments, held_out, ranking)


def measured(trial, size, rate, samples):
    """For each claim, its mean over the samples in which it was made; None where it hardly ever was."""
    random = np.random.default_rng([size, round(100 * rate)])
    runs = [trial(World(size, rate), random) for _ in range(samples)]
    made = {claim: [run[claim] for run in runs if run[claim] is not None] for claim in runs[0]}
    return {claim: float(np.mean(found)) if len(found) > samples / 10 else None for claim, found in made.items()}


def bounds(claim):
    """What Cutline's words promise. A claim with no bounds is measured for the record."""
    if claim.endswith("covers") or claim == "guaranteed recall is met":
        return 0.92, 1.0
    if claim.endswith("to expect is too high by"):
        return -0.15, 0.08
    if claim == "honest scores are called off":
        return 0.0, 0.01
    return (0.0, 0.05) if claim in FALSE_ALARMS else None


FALSE_ALARMS = (
    "useless scores are said to save",
    "doubled or halved odds are called honest",
    "an equal segment is called weak",
    "an error gap is claimed between equals",
    "like held-out rows are said to differ",
    "noise is said to run backwards",
    "one of two equal models is called better",
)
