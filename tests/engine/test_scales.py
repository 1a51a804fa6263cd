import numpy as np
import pytest

from engine.decisions.sensitivity import ratios_around
from engine.geometry.scales import Scale, cost_scale, rounded_up


@pytest.mark.parametrize("seed", range(60))
def test_a_cost_scale_holds_the_valley_and_spaces_its_ticks(seed):
    random = np.random.default_rng(seed)
    costs = (random.lognormal(0, random.uniform(0.1, 4), 50) - random.choice([0, 3])) * 10.0 ** random.integers(-6, 13)
    scale = cost_scale(float(costs[0]), costs)
    assert scale.low < costs.min() <= costs[0] < scale.high
    ticks = (np.array(scale.ticks(8)) - scale.low) / (scale.high - scale.low)
    assert len(ticks) >= 3
    assert -1e-9 <= ticks[0] < ticks[-1] <= 1 + 1e-9
    assert np.diff(ticks).min() >= 1 / 8 - 1e-9


def test_costs_run_off_the_top_only_where_the_valley_would_be_flat():
    assert cost_scale(44_040, np.array([48_990.0, 28_590.0])).high > 48_990
    scale = cost_scale(800, np.array([36_000.0, 528.0]))
    assert (800 - 528) / (scale.high - scale.low) > 0.2


@pytest.mark.parametrize("cost", [0.0, 5.0, -3e12])
def test_a_flat_curve_still_has_a_scale(cost):
    scale = cost_scale(cost, np.array([cost]))
    assert scale.low < cost < scale.high
    assert scale.ticks(5)


def test_round_values():
    assert Scale(0, 1).ticks(5) == [0, 0.2, 0.4, 0.6, 0.8, 1]
    assert [rounded_up(size) for size in (-1, 0.3, 2, 51)] == [0, 0.5, 2, 100]


@pytest.mark.parametrize("ratio", [None, 0, 0.001, 4, 100])
def test_the_ratios_shown_hold_the_users_own_and_equal_costs(ratio):
    ratios = ratios_around(ratio, 20)
    assert (ratio or 1) in ratios[1:-1]
    assert ratios[0] < 1 < ratios[-1]
