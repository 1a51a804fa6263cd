import math
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from engine.analysis.results import start
from engine.cases import Cases
from engine.counting.building import build_sweep
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import BLOCK
from engine.decimals import shortest_between
from tests.brute import counts_at, every_split, results_for, small_cases, spelled_out


@given(small_cases())
def test_every_row_equals_brute_force_and_its_cutoff_gives_it_back(cases):
    sweep = start(cases, {}).sweep
    for row, counts in enumerate(every_split(cases)):
        assert sweep.outcomes(row) == Outcomes(*counts)
        assert counts_at(cases, sweep.cutoff_for(row)) == counts
        assert sweep.row_at(sweep.cutoff_for(row)) == row
    assert row == sweep.last_row


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(("shift", "places"), [(0, 17), (0, 1), (0, 5), (-0.5, 17), (-0.5, 2), (-2, 5)])
def test_tables_of_many_blocks_equal_scikit_learns(shift, places, lower):
    random = np.random.default_rng(1)
    scores, labels = (random.random(3 * BLOCK + 7) + shift).round(places), random.random(3 * BLOCK + 7) < 0.3
    sweep = build_sweep(scores, labels, lower_is_positive=lower)
    _, fp, _, tp, thresholds = metrics.confusion_matrix_at_thresholds(labels, -scores if lower else scores)
    assert np.array_equal(sweep.tp[1:], tp)
    assert np.array_equal(sweep.fp[1:], fp)
    assert np.array_equal(-sweep.keys, thresholds)


@given(st.lists(st.tuples(st.integers(-4, 4), st.booleans()), min_size=1, max_size=30), st.booleans())
def test_a_table_counted_in_two_halves_is_whole_wherever_the_ties_fall(pairs, lower):
    scores, labels = np.array([score / 2 for score, _ in pairs]), np.array([label for _, label in pairs])
    with mock.patch("engine.counting.building.WORTH_TWO_THREADS", 2):
        sweep = build_sweep(scores, labels, lower_is_positive=lower)
    keys = scores if lower else -scores
    assert list(sweep.keys) == sorted(set(keys))
    assert list(sweep.tp) == [0, *(np.sum(labels & (keys <= key)) for key in sweep.keys)]
    assert list(sweep.fp) == [0, *(np.sum(~labels & (keys <= key)) for key in sweep.keys)]


@given(small_cases(unit=True))
def test_metrics_equal_scikit_learns(cases):
    results, (scores, labels) = start(cases, {"cutoff": 0.4}), spelled_out(cases)
    flagged, outcomes = scores >= 0.4, results.outcomes
    for name, oracle in (
        ("precision", metrics.precision_score),
        ("recall", metrics.recall_score),
        ("f1", metrics.f1_score),
    ):
        wanted = oracle(labels, flagged, zero_division=np.nan)
        assert outcomes.metric(name) == (None if math.isnan(wanted) else pytest.approx(wanted))
    assert outcomes.accuracy == pytest.approx(metrics.accuracy_score(labels, flagged))
    if len(set(labels)) == 2:
        assert outcomes.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(labels, flagged))
        assert outcomes.specificity == pytest.approx(metrics.recall_score(~labels, ~flagged))
        assert (outcomes.mcc or 0) == pytest.approx(metrics.matthews_corrcoef(labels, flagged))


@pytest.mark.parametrize(
    ("inside", "outside", "step", "shortest"),
    [
        (0.6, 0.55, None, 0.6),
        (0.5, 0.2, None, 0.4),  # 0.3 and 0.4 are as near to the middle: upward
        (0.2, 0.5, None, 0.4),
        (0.19093, 0.19081, None, 0.1909),
        (0.3000000000000001, 0.30000000000000004, None, 0.3000000000000001),
        (5, 4, None, 5),
        (-0.25, -0.5, None, -0.4),
        (0.031, -math.inf, None, 0),
        (9.5, math.inf, None, 10),
        (0.38, 0.31, 0.05, 0.35),
        (0.9, 0.1, 0.25, 0.5),
        (0.39, 0.31, 0.03, 0.36),
    ],
)
def test_a_found_cutoff_is_the_shortest_decimal_nearest_the_middle(inside, outside, step, shortest):
    assert shortest_between(inside, outside, step) == shortest


def test_the_two_zeros_are_one_score_and_the_extremes_keep_their_order():
    results = results_for([0.0, -0.0, 5e-324, -5e-324, 1.7e308, -1.7e308], [1, 0, 1, 0, 1, 0], cutoff=0)
    assert results.sweep.last_row == 5
    assert results.outcomes == Outcomes(3, 1, 0, 2)


def test_products_of_huge_counts_do_not_overflow():
    def with_counts(factor):
        counts = np.array([7, 2, 3, 8]) * factor
        return start(Cases("", np.array([0.8, 0.2, 0.8, 0.2]), np.array([1, 1, 0, 0], bool), counts), {})

    small, huge = with_counts(1), with_counts(10**13)
    assert huge.study.main.auc_value == small.study.main.auc_value
    assert huge.outcomes.mcc == pytest.approx(small.outcomes.mcc)
    assert huge.plan.policies.cheapest.cost == 5 * 10**13
    assert huge.plan.goals.every["best_recall_at_precision"].outcomes.tp == 7 * 10**13
