"""Float32 scores that arrive with more digits are read as they print, and true doubles never change."""

import numpy as np
import pytest

from engine.widened import narrowed

RANDOM = np.random.default_rng(0)
VOTES = np.arange(11) / 10


@pytest.mark.parametrize("form", ["%.17g", "%.16g", "%.15g", "%.12g", "%.9g", "%.8e", "%.10f", "%.9f", "%.8f"])
def test_votes_come_back_however_they_were_written(form):
    assert narrowed(np.array([float(form % each) for each in np.float32(VOTES)])).tolist() == VOTES.tolist()


@pytest.mark.parametrize("form", ["%.17g", "%.15g", "%.9g"])
def test_any_float32_is_read_as_it_prints(form):
    singles = np.float32(RANDOM.normal(size=20_000) * 10.0 ** RANDOM.integers(-25, 2, 20_000))
    found = narrowed(np.array([float(form % each) for each in singles]))
    assert (np.float32(found) == singles).all()
    assert found.tolist() == singles.astype(str).astype(float).tolist()


@pytest.mark.parametrize("widened", [0.699999988, 0.699999988079071])
def test_one_widened_score_among_short_ones_is_enough(widened):
    assert narrowed(np.array([0.9] * 100 + [widened, 999])).tolist() == [0.9] * 100 + [0.7, 999]


@pytest.mark.parametrize(
    "doubles",
    [
        RANDOM.random(1000),
        RANDOM.random(1000).round(8),
        RANDOM.random(1000).round(9),
        (0.001 + RANDOM.random(20) / 1000).round(10),
        np.arange(1025) / 1024,
        [0.699999988079071, 0.123456789012],
        [0.69999998812345],
        [0.49999999999999994, 2.0**-30],
        [2.0**30, 1234567.25, 1e300, 5e-324],
        [],
    ],
)
def test_true_doubles_stay(doubles):
    assert narrowed(np.array(doubles, float)).tolist() == list(doubles)
