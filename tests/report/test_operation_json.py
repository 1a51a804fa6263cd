"""The JSON of an operation, from a file and flags, against sums over the rows that import nothing of the engine."""

import math

import numpy as np
import pytest
from scipy import special, stats
from sklearn import metrics

from tests.report.test_json import printed

Z = stats.norm.ppf(0.975)
RANDOM = np.random.default_rng(5)
LABELS = RANDOM.random(900) < 0.3
SCORES = special.expit(RANDOM.normal(1.5 * LABELS - 1.4)).round(3)
WEIGHTS, AMOUNTS = RANDOM.uniform(0.5, 3, 900).round(2), RANDOM.lognormal(4, 1, 900).round(2)
FLAGGED = SCORES >= 0.4
CELLS = {"tp": FLAGGED & LABELS, "fp": FLAGGED & ~LABELS, "fn": ~FLAGGED & LABELS, "tn": ~FLAGGED & ~LABELS}
OPERATION = "--base-rate 4% --volume 20,000 --period month --cutoff 0.4"


@pytest.fixture
def report(tmp_path):
    path = tmp_path / "cases.csv"
    rows = np.column_stack([SCORES, LABELS, WEIGHTS, AMOUNTS])
    np.savetxt(path, rows, "%g", ",", header="score,label,w,loan", comments="")
    return lambda flags: printed(["report", str(path), *flags.split()])


def workload(weights):
    return 20_000 * weights * np.where(LABELS, 0.04 / weights[LABELS].sum(), 0.96 / weights[~LABELS].sum())


def test_a_policy_is_the_operations_and_its_rows_are_the_evidence(report):
    found = report(f"{OPERATION} --weight w --amount loan --miss-amount 0.9 --action-cost 2 --success-share 0.6")
    work, policy = workload(WEIGHTS), found["at_cutoff"]
    tp, fp, fn, tn = counts = [work[rows].sum() for rows in CELLS.values()]
    amounts = {cell: (work * AMOUNTS)[rows].sum() for cell, rows in CELLS.items()}
    saving = 0.6 * 0.9 * amounts["tp"] - 2 * (tp + fp)
    assert found["operation"] == {"base_rate": 0.04, "volume": 20_000, "period": "month"}
    assert (found["cases"], policy["rows"]) == (900, {cell: rows.sum() for cell, rows in CELLS.items()})
    assert [policy[cell] for cell in CELLS] == pytest.approx(counts)
    assert policy["amounts"] == pytest.approx(amounts)
    assert policy["amount_recall"] == pytest.approx(amounts["tp"] / (amounts["tp"] + amounts["fn"]))
    assert (policy["npv"], policy["net_benefit"]) == pytest.approx((tn / (tn + fn), (tp - fp * 0.4 / 0.6) / 20_000))
    assert policy["mcc"] == pytest.approx(metrics.matthews_corrcoef(LABELS, FLAGGED, sample_weight=work))
    assert policy["saving"] == pytest.approx(saving)
    assert (found["policies"]["formula"], found["goals"]["guaranteed_recall"]) == (None, None)

    loss, share = 0.9 * AMOUNTS[FLAGGED] * LABELS[FLAGGED], work[FLAGGED] / (tp + fp)
    variance = sum(left * share @ loss**2 - (left * share @ loss) ** 2 for left in (1, 0.4))
    size = math.ceil((Z + stats.norm.ppf(0.8)) ** 2 * variance / (saving / (tp + fp)) ** 2)
    assert found["live_test"]["experiment"]["per_group_to_pay"] == size


def test_the_predictive_intervals_and_the_formula_under_a_base_rate(report):
    found = report(f"{OPERATION} --miss-cost 60 --false-alarm-cost 5")
    tp, fp, fn, tn = (rows.sum() for rows in CELLS.values())
    variances = {
        "precision": fn / (tp + fn) / tp + tn / (fp + tn) / fp,
        "npv": tp / (tp + fn) / fn + fp / (fp + tn) / tn,
    }
    for name, variance in variances.items():
        ends = special.expit(special.logit(found["at_cutoff"][name]) + np.array([-Z, Z]) * variance**0.5)
        assert found["uncertainty"][f"{name}_interval"] == pytest.approx(ends)
    odds = 5 / 60 * (LABELS.sum() / (~LABELS).sum()) / (0.04 / 0.96)
    assert found["policies"]["formula"]["cutoff"] == pytest.approx(odds / (1 + odds))
    top = workload(np.ones(900))[np.argsort(-SCORES, kind="stable")].cumsum() <= 2000
    assert found["ranking"]["capture_top_10"] == pytest.approx(
        LABELS[np.argsort(-SCORES, kind="stable")][top].sum() / LABELS.sum(), abs=0.01
    )
