"""Time building the table for 10 million cases, against a bare sort, and with amounts against an argsort."""

import sys
import timeit
from functools import partial

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from targets import Targets

from engine.counting.building import build_sweep

CASES = 10_000_000


def compare(targets, what, ours, theirs, target, repeats):
    """The best time of each, taken in turns."""
    rounds = [[timeit.timeit(call, number=1) for call in (ours, theirs)] for _ in range(repeats)]
    seconds, usual = np.min(rounds, axis=0)
    targets.at_most(f"{what} ({seconds:.3f} s against {usual:.3f} s)", seconds / usual, target)


def main():
    random, targets = np.random.default_rng(0), Targets()
    plain = random.beta(1.2, 5, CASES)
    labels = random.random(CASES) < plain
    # Scores of both signs are parted first, and a bare sort of a hundred values has little to do.
    kinds = {"probabilities": (plain, 1.2), "signed": (np.log(plain) + 2, 2), "tied": (plain.round(2), 2)}
    for kind, (scores, target) in kinds.items():
        ours = partial(build_sweep, scores, labels)
        compare(targets, f"{kind}, times a bare sort", ours, partial(np.sort, scores), target, 11)
    with_amounts = partial(build_sweep, plain, labels, amounts=random.lognormal(1, 1, CASES).round(2))
    compare(targets, "with amounts, times an argsort", with_amounts, plain.argsort, 2, 5)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
