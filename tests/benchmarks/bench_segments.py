"""Time the cutoffs of equal recall for a million cases in four segments, with the counting."""

import sys
import timeit

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from targets import Targets

from engine.analysis.results import start
from engine.cases import Cases, Categories

CASES = 1_000_000


def main():
    random, targets = np.random.default_rng(0), Targets()
    codes = random.integers(4, size=CASES)
    scores = random.beta(1.2 + codes / 2, 5)
    cases = Cases("million", scores, random.random(CASES) < scores, segments=Categories(codes, tuple("ABCD")))
    chosen = {"miss_cost": 6, "false_alarm_cost": 1, "segment_cutoffs": "equal_recall"}
    seconds = min(timeit.repeat(lambda: start(cases, chosen), number=1, repeat=5))
    targets.at_most("equal recall for a million cases, in seconds", seconds, 0.5)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
