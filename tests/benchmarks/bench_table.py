"""Time building the table for 10 million cases, against scikit-learn and a bare sort."""

import sys
import timeit
from functools import partial

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from sklearn.metrics import confusion_matrix_at_thresholds
from targets import Targets

from engine.counting.building import build_sweep

CASES = 10_000_000


def best(call, repeats):
    return min(timeit.repeat(call, number=1, repeat=repeats))


def main():
    random, targets = np.random.default_rng(0), Targets()
    plain = random.beta(1.2, 5, CASES)
    labels = random.random(CASES) < plain
    kinds = {"probabilities": (plain, 25, 2), "signed": (np.log(plain) + 2, 10, 3), "tied": (plain.round(2), 10, 3)}
    for kind, (scores, times_as_fast, of_a_sort) in kinds.items():
        ours, sort = best(partial(build_sweep, scores, labels), 7), best(partial(np.sort, scores), 7)
        usual = best(partial(confusion_matrix_at_thresholds, labels, scores), 2)
        print(f"{kind}: {ours:.3f} s; np.sort {sort:.3f} s; scikit-learn {usual:.2f} s")
        targets.at_least("times as fast as scikit-learn", usual / ours, times_as_fast)
        targets.at_most("times a bare sort", ours / sort, of_a_sort)
    amounts = random.lognormal(1, 1, CASES).round(2)
    ours, sort = best(partial(build_sweep, plain, labels, amounts=amounts), 3), best(plain.argsort, 3)
    print(f"with amounts: {ours:.3f} s; argsort {sort:.3f} s")
    targets.at_most("times an argsort", ours / sort, 2)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
