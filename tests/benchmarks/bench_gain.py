"""Time switching to the expected gain against the opening count, and try its saving to expect on new cases."""

import argparse
import sys
import time

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from targets import Targets

from engine.analysis.results import revised, start
from engine.cases import Cases

COSTS = {"action_cost": 25, "cutoff": "cheapest"}


def invent(random, size):
    evidence, scale = random.normal(-2.4, 1.4, size), random.normal(size=size)
    chances = 1 / (1 + np.exp(0.3 * scale - evidence))
    scores, amounts = 1 / (1 + np.exp(-evidence)), np.exp(4.2 + scale).round(2)
    return Cases("invented", scores, random.random(size) < chances, amounts=amounts), chances * amounts - 25


def speed(targets, size):
    cases, rounds = invent(np.random.default_rng(0), size)[0], []
    for _ in range(3):
        began = time.perf_counter()
        results = start(cases, COSTS)
        opened = time.perf_counter()
        revised(results, results.settings.with_ranking("gain", 0))
        rounds.append((opened - began, time.perf_counter() - opened))
    opening, switching = np.min(rounds, axis=0)
    targets.at_most(f"switching, times the opening ({switching:.3f} s against {opening:.3f} s)", switching / opening, 2)


def forecasts(samples):
    random = np.random.default_rng(1)
    for size, capacity in ((300, None), (3000, None), (3000, 150)):
        found = []
        for _ in range(samples):
            results = start(invent(random, size)[0], {**COSTS, "capacity": capacity, "rank_by": "gain"})
            new, worths = invent(random, 50_000)
            flagged = results.study.gain.of(new, new.scores) >= results.settings.cutoff
            decision, real = results.decision, worths[flagged].sum() * size / len(worths)
            low, high = decision.interval
            is_advised = results.recommendation.rankings.clearly_better is not None
            found.append((float(decision.saving), decision.expected, real, low <= real <= high, is_advised))
        seen, expected, real, covered, advised = np.mean(found, axis=0)
        print(
            f"{size} cases, capacity {capacity}: the saving seen is too high by {seen / real - 1:.1%} and that to "
            f"expect by {expected / real - 1:.1%}; the interval covers {covered:.0%}; a clear lead in {advised:.0%}"
        )


def main():
    parser, targets = argparse.ArgumentParser(description=__doc__), Targets()
    parser.add_argument("--cases", type=int, default=10_000_000)
    parser.add_argument("--samples", type=int, default=0, help="for the simulation of the saving to expect")
    options = parser.parse_args()
    speed(targets, options.cases)
    if options.samples:
        forecasts(options.samples)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
