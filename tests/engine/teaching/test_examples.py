import pytest

from engine.analysis.checklist import fingerprint
from engine.counting.outcomes import Outcomes
from engine.source import Source
from engine.teaching.examples import examples
from engine.teaching.sandbox import Sandbox

FINGERPRINTS = {
    "invoices": "b6f7b35f473c1251",
    "churn": "047fbb57e092ae20",
    "first-look": "e431c85f8dc6bbc0",
    "fraud": "6794bae872bc5648",
    "screening": "39a73366e6c591c4",
    "spam": "d286afe2e144bc8d",
    "search": "927f55671a2608a5",
    "lending": "f2c9d7a5c489bc88",
    "tutoring": "93b8cf952fee9356",
    "vans": "529516d248a7a600",
}


def opened(name, **chosen):
    return Source(example=name, chosen=chosen).open().results


def test_churn_has_its_figures():
    results = opened("churn")
    plan, model = results.plan, results.study.main
    assert (results.outcomes, results.current.cost) == (Outcomes(109, 52, 625, 3214), 38280)
    assert (plan.policies.cheapest.cutoff, plan.policies.cheapest.outcomes, plan.policies.cheapest.cost) == (
        0.19,
        Outcomes(490, 930, 244, 2336),
        28590,
    )
    assert (plan.policies.flag_none.cost, results.top_by_share.positives, round(model.auc_value, 2)) == (
        44040,
        225,
        0.76,
    )
    assert round(model.calibration.error, 3) == 0.014
    assert round(opened("churn", power=2).study.main.calibration.error, 3) == 0.131


def test_first_look_has_its_figures_and_jumps_at_the_top():
    results = opened("first-look")
    assert results.outcomes == Outcomes(131, 63, 29, 277)
    assert [results.sweep.outcomes(row).precision for row in (1, 2, 3)] == [1, 1 / 2, 2 / 3]


def test_fraud_is_rare_and_the_team_is_small():
    results = opened("fraud")
    assert (
        results.sweep.cases,
        results.plan.policies.flag_none.outcomes.accuracy,
        results.settings.assumptions.capacity,
    ) == (
        10**6,
        0.997,
        200,
    )


def test_lending_hides_a_failing_segment_in_a_good_auc():
    tables = opened("lending").study.models
    assert tables.main.auc_value > 0.8 > 0.6 > tables.segments["Self-employed"].auc_value
    assert tables.test.sweep.cases + tables.main.sweep.cases == 8000
    assert tables.comparison.is_significant


@pytest.mark.parametrize("name", examples())
def test_an_example_is_the_same_everywhere_and_says_that_it_is_invented(name):
    cases = examples()[name].cases()
    assert (fingerprint(cases), cases.invented) == (FINGERPRINTS[name], True)


def test_the_sandbox_keeps_a_positive_however_rare():
    assert Sandbox(size=20, rate=0.001, auc=0.5).cases().labels.sum() == 1
