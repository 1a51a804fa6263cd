"""The methods against their textbook forms, and seeded simulations of whether they keep their word."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from engine.analysis.results import start
from engine.cases import Cases, Categories
from engine.counting.building import build_sweep
from engine.decisions.costs import Costs
from engine.decisions.experiment import chance_to_show_pay, plan_experiment, simulate
from engine.decisions.policies import policy_at
from engine.decisions.saving_interval import saving_interval
from engine.statistics.intervals import holm, wilson
from engine.statistics.ranking import measure_auc
from engine.statistics.segments import judge_segments
from engine.teaching.generators import Population, from_groups
from engine.text.errors import InputError
from tests.brute import counts_at, counts_of, random_cases

OFFER = Costs(miss=60, false_alarm=0, action=15, success=0.8)


def flagging(*counts, costs=OFFER):
    """A policy with these four outcomes."""
    counts = np.array(counts)
    columns = np.array([1.0, 1, 0, 0]), np.array([True, False, True, False]), counts
    return policy_at(build_sweep(*(column[counts > 0] for column in columns)), costs, 0.5)


def experiment(counts, success, power=0.8, a_week=None):
    costs = replace(OFFER, success=success)
    return plan_experiment(flagging(*counts, costs=costs), costs, power, a_week)


def covers(interval, truth):
    return interval[0] <= truth <= interval[1]


@pytest.mark.parametrize(("successes", "trials"), [(0, 5), (1, 1), (3, 10), (490, 1420)])
def test_wilson_equals_scipys(successes, trials):
    assert wilson(successes, trials) == pytest.approx(stats.binomtest(successes, trials).proportion_ci(method="wilson"))


def test_wilson_covers():
    draws = np.random.default_rng(0).binomial(60, 0.3, 4000).tolist()
    assert np.mean([covers(wilson(draw, 60), 0.3) for draw in draws]) == pytest.approx(0.95, abs=0.02)


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def placements(scores, labels):
    wins = (np.sign(scores[labels][:, None] - scores[~labels]) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def test_delongs_variance_and_paired_test_equal_the_sums_over_all_pairs():
    random, base = np.random.default_rng(2), random_cases(150)
    first, second = base.scores.round(1), (base.scores + random.normal(0, 0.2, 150)).round(1)
    counts = random.integers(1, 4, 150)
    cases = Cases("", first, base.labels, counts, other_scores=second)
    a, b = (placements(scores.repeat(counts), base.labels.repeat(counts)) for scores in (first, second))
    gaps = [x - y for x, y in zip(a, b, strict=True)]
    z = gaps[0].mean() / np.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps))
    tables = start(cases, {}).study.models
    assert tables.main.auc.variance == pytest.approx(sum(side.var(ddof=1) / len(side) for side in a))
    assert (tables.comparison.z, tables.comparison.p_value) == pytest.approx((z, 2 * stats.norm.sf(abs(z))))
    assert start(cases, {"swapped": True}).study.models.comparison.z == pytest.approx(-z)
    assert start(replace(cases, other_scores=first * 2), {}).study.models.comparison.p_value == 1


def test_delongs_interval_covers():
    samples = (from_groups("", seed, [Population(400, 100, 0.76)]) for seed in range(600))
    found = [covers(measure_auc(build_sweep(each.scores, each.labels)).interval, 0.76) for each in samples]
    assert np.mean(found) == pytest.approx(0.95, abs=0.025)


def test_the_savings_interval_covers_at_a_fixed_cutoff():
    shares, costs = [0.12, 0.23, 0.06, 0.59], Costs(60, 15)
    samples = np.random.default_rng(0).multinomial(1000, shares, 800).tolist()
    found = [
        covers(saving_interval(flagging(*each).ledger, costs.prices, 1, 1), 120 * 60 - 230 * 15) for each in samples
    ]
    assert np.mean(found) == pytest.approx(0.95, abs=0.025)


def test_the_bootstraps_band_covers_and_is_seeded():
    # Honest scores, even on 0..1: at 0.5 an eighth of the cases are missed and an eighth are false alarms.
    found = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        scores = (random.integers(10, size=600) + 0.5) / 10
        results = start(Cases("", scores, random.random(600) < scores), {"miss_cost": 4})
        band, edge = results.plan.tuning.bootstrap(), results.current.row
        found.append(band.low[edge] <= 600 * 5 / 8 <= band.high[edge])
    assert np.mean(found) == pytest.approx(0.95, abs=0.04)
    assert np.array_equal(results.plan.tuning.bootstrap().costs, band.costs)


def test_the_bootstrap_has_about_a_thousand_bands_at_any_size():
    results = start(random_cases(100_000), {"miss_cost": 4})
    band = results.plan.tuning.bootstrap()
    assert 900 < len(band.rows) <= 1003
    assert band.cheapest_range[0] < results.plan.policies.cheapest.row < band.cheapest_range[1]


@pytest.mark.parametrize(("has_amounts", "chosen"), [(False, {"miss_cost": 4}), (True, {"action_cost": 12})])
def test_the_range_among_the_contenders_is_that_of_the_whole_curves(has_amounts, chosen):
    held, widths = [], []
    for seed in range(8):
        random = np.random.default_rng(seed)
        scores, amounts = random.beta(2, 8, 3000), random.lognormal(3, 1.5, 3000) if has_amounts else None
        tuning = start(Cases("", scores, random.random(3000) < scores, amounts=amounts), chosen).plan.tuning
        curves = tuning.bootstrap()
        (first, last), cheapest = curves.cheapest_range, curves.rows[curves.cheapest]
        assert tuning.bootstrap_without_curves().cheapest_range == (first, last)
        held.append(np.mean((cheapest >= first) & (cheapest <= last)))
        widths.append((last - first) / np.ptp(np.quantile(cheapest, (0.025, 0.975))))
    assert np.mean(held) == pytest.approx(0.95, abs=0.03)
    assert np.mean(widths) == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize(("share", "power"), [(0.3, 0.8), (0.1, 0.9), (0.6, 0.8)])
def test_the_planned_test_has_its_power_and_its_size(share, power):
    planned = experiment((490, 930, 244, 2336), share, power, a_week=400)
    assert np.mean([trial.found_effect for trial in simulate(planned, 5000, 0)]) == pytest.approx(power, abs=0.025)
    useless = simulate(replace(planned, treated_rate=planned.control_rate), 5000, 0)
    assert np.mean([not covers(trial.interval, 0) for trial in useless]) == pytest.approx(0.05, abs=0.012)
    assert planned.weeks == np.ceil(2 * planned.per_group / 400)


def test_a_tiny_trials_interval_holds_only_possible_effects():
    trials = simulate(experiment((9, 1, 5, 5), 1), 200, 0)
    assert max(trial.interval[1] for trial in trials) == 1


def test_with_no_catch_there_is_no_test_to_plan():
    assert experiment((0, 0, 5, 5), 0.3) is None


def test_the_test_of_paying_has_its_power():
    planned = experiment((490, 930, 244, 2336), 0.8, 0.8, a_week=400)
    size = planned.per_group_to_pay
    control, treated = (
        np.random.default_rng(0).binomial(size, [[planned.control_rate], [planned.treated_rate]], (2, 8000)) / size
    )
    lowest = control - treated - 1.96 * np.sqrt((control * (1 - control) + treated * (1 - treated)) / size)
    assert np.mean(lowest > 15 / 60) == pytest.approx(0.8, abs=0.02)
    assert chance_to_show_pay(size, 0.8, size) == pytest.approx(0.8)
    assert (size, planned.per_group, planned.weeks_to_pay) == (3356, 33, 17)
    assert experiment((490, 930, 244, 2336), 0.65).per_group_to_pay is None


def verdicts_for(cases):
    tables = start(cases, {}).study.models
    return judge_segments(tables.main.sweep, tables.segments)


def test_a_segment_is_judged_against_the_mean_of_the_other_large_segments():
    groups = [Population(900, 300, 0.85, "a"), Population(500, 150, 0.55, "b", 0.85), Population(30, 5, 0.5, "tiny")]
    cases = from_groups("", 0, groups)
    verdicts, rest = verdicts_for(cases), cases.segments.codes == 0
    assert {name: verdict.is_weak for name, verdict in verdicts.items()} == {"a": False, "b": True}
    assert verdicts["b"].rest_auc == pytest.approx(roc_auc_score(cases.labels[rest], cases.scores[rest]))


def test_past_fifty_segments_the_smallest_are_pooled():
    codes = np.arange(60, dtype=np.int32).repeat(np.arange(1, 61))
    results = start(replace(random_cases(len(codes)), segments=Categories(codes, tuple(map(str, range(60))))), {})
    segments = results.study.models.segments
    assert (len(segments), results.study.models.segments.pooled, segments["other"].sweep.cases) == (
        50,
        11,
        sum(range(12)),
    )
    assert tuple(np.sum([counts_of(each) for each in results.by_segment.values()], axis=0)) == counts_of(
        results.current
    )


def test_test_rows_have_no_say_in_the_cutoff():
    cases, is_test = random_cases(1000), np.arange(1000) % 3 == 0
    held = start(replace(cases, is_test=is_test), {"miss_cost": 4}).plan.tuning.held_out
    validation, test = (Cases("", cases.scores[rows], cases.labels[rows]) for rows in (~is_test, is_test))
    assert held.validation == start(validation, {"miss_cost": 4}).plan.policies.cheapest
    assert counts_of(held.test) == counts_at(test, held.validation.cutoff)
    assert held.gap_per_case == pytest.approx(held.test.cost / 334 - held.validation.cost / 666)


@pytest.mark.parametrize("counts", [None, np.full(500, 7)])
def test_a_random_split_is_seeded_and_loses_no_case(counts):
    cases = replace(random_cases(500), counts=counts)
    first, again, other = (start(cases, {"test_share": 0.3, "seed": seed}) for seed in (1, 1, 2))
    assert first.current == again.current != other.current
    assert first.sweep.cases + first.study.models.test.sweep.cases == start(cases, {}).sweep.cases
    with pytest.raises(InputError, match="too few cases"):
        start(random_cases(1), {"test_share": 0.5})
