"""Time `cutline.report` on arrays, beside scikit-learn's counts, AUC, average precision and Brier score."""

import sys
import time

import numpy as np
from sklearn import metrics
from targets import Targets

import cutline


def ours(labels, scores):
    return cutline.report(labels, scores, miss_cost=60, false_alarm_cost=15)["ranking"]["auc"]


def usual(labels, scores):
    for measure in (metrics.confusion_matrix_at_thresholds, metrics.average_precision_score, metrics.brier_score_loss):
        measure(labels, scores)
    return metrics.roc_auc_score(labels, scores)


def timed(work, *arrays):
    began = time.perf_counter()
    work(*arrays)
    return time.perf_counter() - began


def pairs(size, count):
    """Return the median of the pairs' ratios, and the median times in words."""
    random = np.random.default_rng(0)
    scores = random.beta(2, 8, size)
    labels = (random.random(size) < scores).astype(int)
    assert abs(ours(labels, scores) - usual(labels, scores)) < 1e-9
    times = np.array([[timed(work, labels, scores) for work in (ours, usual)] for _ in range(count)])
    own, theirs = 1000 * np.median(times, axis=0)
    return np.median(times[:, 0] / times[:, 1]), f"{size:,} cases ({own:.0f} ms against {theirs:.0f})"


def main():
    targets = Targets()
    ratio, said = pairs(4000, 51)
    targets.at_most(f"{said}, times as long", ratio, 5)
    for size, count, target in ((10**5, 15, 1), (10**6, 5, 3)):
        ratio, said = pairs(size, count)
        targets.at_least(f"{said}, times as fast", 1 / ratio, target)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
