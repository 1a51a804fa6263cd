"""A quick run of every simulation. With so few samples only a gross fault shows; the benchmark runs many."""

import pytest

from tests.simulations import SETTINGS, TRIALS, bounds, measured

SAMPLES = 16


@pytest.mark.parametrize("trial", TRIALS)
def test_each_claim_holds_about_as_often_as_it_says(trial):
    columns = [measured(trial, size, rate, SAMPLES) for size, rate in SETTINGS]
    promised = {claim: ends for claim in columns[0] if (ends := bounds(claim))}
    assert promised
    for claim, (low, high) in promised.items():
        found = [each[claim] for each in columns if each[claim] is not None]
        slack = 0.25 if "too high" in claim else 0.07
        assert low - slack <= sum(found) / len(found) <= high + slack, claim
