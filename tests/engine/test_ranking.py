import numpy as np
import pytest
from hypothesis import assume, given
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression

from engine.analysis.results import start
from engine.cases import Cases
from engine.counting.ledger import Ledger
from engine.statistics.model import measure
from engine.statistics.pairs import draw_pairs
from engine.statistics.ranking import top_of
from engine.text.errors import InputError
from tests.brute import random_cases, results_for, small_cases, spelled_out


@given(small_cases())
def test_auc_and_average_precision_equal_scikit_learns(cases):
    model, (scores, labels) = start(cases, {}).study.main, spelled_out(cases)
    scores = -scores if cases.reading.lower_is_positive else scores
    if len(set(labels)) == 1:
        assert model.auc is None
        return
    assert model.auc_value == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert model.average_precision == pytest.approx(metrics.average_precision_score(labels, scores))


@given(small_cases(unit=True))
def test_the_top_counts_a_tie_pro_rata(cases):
    sweep, (scores, labels) = start(cases, {}).sweep, spelled_out(cases)
    shared = [labels[scores == score].mean() for score in np.sort(scores)[::-1]]
    for size in (0.1 * len(scores), 1, len(scores)):
        wanted = np.interp(size, np.arange(len(scores) + 1), np.cumsum([0, *shared]))
        assert top_of(Ledger(sweep), size).positives == pytest.approx(wanted)


@given(small_cases(unit=True))
def test_calibration_equals_the_obvious_sums(cases):
    found, (scores, labels) = start(cases, {}).study.main.calibration, spelled_out(cases)
    bands = np.array([max(k for k in range(10) if k / 10 <= score) for score in scores])
    assert [band.cases for band in found.bands] == np.bincount(bands, minlength=10).tolist()
    assert found.error == pytest.approx(np.abs(np.bincount(bands, scores - labels)).sum() / len(scores))
    assert found.brier == pytest.approx(np.mean((scores - labels) ** 2))
    assert found.expected_positives == pytest.approx(scores.sum())


def test_rare_scores_that_are_five_times_too_high_are_not_called_honest():
    labels = np.arange(100_000) < 200
    assert results_for(np.full(100_000, 0.01), labels).study.main.calibration.verdict == "off"
    assert results_for(np.full(100_000, 0.002), labels).study.main.calibration.verdict == "unclear"  # 200 positives


@given(small_cases())
def test_the_repair_is_the_isotonic_regression(cases):
    scores, labels = spelled_out(cases)
    assume(np.diff(np.unique(scores)).min(initial=1) > 1e-9)  # scikit-learn merges closer scores
    oracle = IsotonicRegression(increasing=not cases.reading.lower_is_positive)
    study = start(cases, {"repaired": True}).study
    assert study.repair(scores) == pytest.approx(oracle.fit_transform(scores, labels))
    assert study.main.calibration.error == pytest.approx(0, abs=1e-12)


def test_a_power_gives_what_the_raised_scores_would():
    cases = random_cases(2000)
    raised, direct = start(cases, {"power": 2}), start(Cases("", cases.scores**2, cases.labels), {})
    assert (raised.current, raised.plan.policies.cheapest) == (direct.current, direct.plan.policies.cheapest)
    assert raised.study.main.auc == raised.study.given.main.auc
    with pytest.raises(InputError, match="between 0 and 1"):
        results_for([-1, 2], [0, 1], power=2)


def test_drawn_pairs_extend_one_sequence_and_close_in_on_the_auc():
    cases = random_cases(3000)
    model = start(Cases("", cases.scores.round(1), cases.labels), {}).study.main
    few, many = draw_pairs(model.sweep, 10, 0), draw_pairs(model.sweep, 50_000, 0)
    assert np.array_equal(few.running_share, many.running_share[:10])
    assert many.running_share[-1] == (many.wins + many.ties / 2) / 50_000 == pytest.approx(model.auc_value, abs=0.006)


def test_a_table_measured_on_two_threads_gives_the_same_figures(monkeypatch):
    sweep = start(random_cases(500), {}).sweep
    alone = measure(sweep)
    monkeypatch.setattr("engine.statistics.model.WORTH_TWO_THREADS", 1)
    shared = measure(sweep)
    assert (shared.auc, shared.average_precision) == (alone.auc, alone.average_precision)
    assert shared.calibration.bands == alone.calibration.bands
