"""Trials of what tuning, ties and an odd segment do to the verdicts, in the worlds of `tests.simulations`."""

from dataclasses import replace

import numpy as np

from engine.analysis.results import start
from engine.deployment.checking import check
from engine.deployment.promise import promise_of
from tests.simulations import NORMAL, _segmented, covers


def after_a_goal(world, random):
    if not (cases := world.draw(random)).labels.any():
        return dict.fromkeys(("tuned precision covers", "tuned recall covers", "an unchanged model is called worse"))
    results = start(cases, {"cutoff": "best_f1"})
    cutoff = results.settings.cutoff
    later = check(promise_of(results), replace(world, size=3000).draw(random), was_acted_on=False)
    return {
        "tuned precision covers": covers(results.precision_interval, world.precision(cutoff)),
        "tuned recall covers": covers(results.recall_interval, world.rates(cutoff)[0]),
        "an unchanged model is called worse": later.verdict == "worse",
    }


def one_odd_segment(world, random):
    poor, strong = (
        start(_segmented([replace(world, auc=auc), *[world] * 4], random), {"cutoff": 1.5 * world.rate})
        for auc in (0.6, 0.95)
    )
    verdicts = strong.study.segment_verdicts
    return {
        "the odd segment has an error gap": poor.segment_gaps["a"].has_error_gap,
        "an equal one beside it has one too": any(poor.segment_gaps[name].has_error_gap for name in "bcde"),
        "an equal one beside a strong one is weak": any(each.is_weak for each in verdicts.values())
        if verdicts
        else None,
    }


def deciles(world, random):
    """The capacity is just what the top decile holds, and then half of that."""
    cases = world.draw(random)
    ranked = replace(cases, scores=(cases.scores.argsort().argsort() * 10 // world.size + 1).astype(float))
    edges = np.linspace(-3, 6, 2000)
    passing = [world.rate * NORMAL.cdf(world.shift - edge) + (1 - world.rate) * NORMAL.cdf(-edge) for edge in edges]
    edge = np.interp(0.1, passing[::-1], edges[::-1])
    truth = world.saving(world.scored(edge, 0))
    whole, half = (
        start(ranked, {**world.costs, "capacity": world.size // parts, "cutoff": "cheapest"}).decision
        for parts in (10, 20)
    )
    return {
        "with deciles, the saving to expect is too high by": whole.expected / truth - 1,
        "in half a decile, the saving to expect is too high by": half.expected / (truth / 2) - 1,
        "the saving in half a decile covers": covers(half.interval, truth / 2),
    }


TRIALS = (after_a_goal, one_odd_segment, deciles)
