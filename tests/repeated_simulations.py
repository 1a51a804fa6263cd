"""Trials with ten rows a customer, who has one outcome and nearly one score. A world's size is its customers."""

from dataclasses import replace

import numpy as np

from engine.analysis.results import start
from engine.cases import Cases, Categories
from engine.deployment.applying import Applied
from engine.deployment.checking import check
from engine.deployment.promise import promise_of
from tests.simulations import covers

ROWS = 10
SHARED = 0.9
"""The share of the evidence's variance that a customer's rows have in common."""


def visits(world, random, with_ids=True):
    ids = np.arange(world.size, dtype=np.int32).repeat(ROWS)
    labels = (random.random(world.size) < world.rate)[ids]

    def scores():
        noise = SHARED**0.5 * random.standard_normal(world.size)[ids] + (1 - SHARED) ** 0.5 * random.normal(
            size=len(ids)
        )
        return world.scored(noise, labels)

    segments = Categories(ids % 3, ("a", "b", "c"))
    return Cases("", scores(), labels, other_scores=scores(), segments=segments, case_ids=ids if with_ids else None)


def repeated_cases(world, random, with_ids=True):
    cases, cutoff = visits(world, random, with_ids), 1.5 * world.rate
    fixed = start(cases, {**world.costs, "cutoff": cutoff})
    plain = cases.with_columns(segments=None, other_scores=None)
    tuned = start(plain, {**world.costs, "cutoff": "cheapest"})
    shuffled = random.permutation(cases.labels[::ROWS]).repeat(ROWS)
    useless = start(plain.with_columns(labels=shuffled), {**world.costs, "cutoff": "cheapest"})
    promise, later = promise_of(fixed), visits(world, random, with_ids).with_columns(segments=None, other_scores=None)
    band, auc, truth = fixed.plan.tuning.bootstrap(), fixed.study.main.auc, ROWS * world.saving(tuned.settings.cutoff)
    cost = ROWS * (world.size * world.rate * world.costs["miss_cost"] - world.saving(cutoff))
    sure = fixed.plan.goals.every["guaranteed_recall"]
    halves = replace(plain, is_test=np.arange(len(shuffled)) >= len(shuffled) / 2)
    return {
        "precision covers": covers(fixed.precision_interval, world.precision(cutoff)),
        "recall covers": covers(fixed.recall_interval, world.rates(cutoff)[0]),
        "AUC covers": auc and covers(auc.interval, world.auc),
        "saving covers": covers(fixed.decision.interval, ROWS * world.saving(cutoff)),
        "saving at the cheapest covers": covers(tuned.decision.interval, truth),
        "cost band covers": covers(
            [np.interp(fixed.current.row, band.rows, end) for end in (band.low, band.high)], cost
        ),
        "guaranteed recall is met": sure and world.rates(sure.cutoff)[0] >= 0.8,
        "saving to expect is too high by": (tuned.decision.expected - truth) / (ROWS * world.saving(cutoff)),
        "useless scores are said to save": useless.decision.standing == "saves",
        "honest scores are called off": fixed.study.honesty == "off",
        "an equal segment is called weak": any(each.is_weak for each in fixed.study.segment_verdicts.values()),
        "an error gap is claimed between equals": any(each.has_error_gap for each in fixed.segment_gaps.values()),
        "like held-out rows are said to differ": bool(start(halves, world.costs).plan.tuning.held_out.shifts),
        "one of two equal models is called better": fixed.study.models.comparison.is_significant,
        "an unchanged model is called worse": check(promise, later, was_acted_on=False).verdict == "worse",
        "unchanged scores are said to have moved": Applied(promise, later).shift is not None,
    }
