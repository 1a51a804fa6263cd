"""The verdicts' methods against independent answers, and what each verdict needs before it is given."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.isotonic import IsotonicRegression

from engine.analysis.checklist import checklist
from engine.analysis.notices import all_notices
from engine.analysis.pin_comparison import weigh
from engine.analysis.pins import Pin
from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.analysis.settings import Settings
from engine.cases import Cases, Categories
from engine.statistics.gaps import Proportion, chance_of_gap
from engine.statistics.intervals import binomial_bound
from engine.statistics.ordering import in_natural_order
from engine.stored import from_stored, to_stored
from engine.teaching.sandbox import Sandbox
from engine.text.errors import InputError
from tests.brute import counts_of, every_split, random_cases, results_for, small_cases, spelled_out
from tests.simulations import World

COSTS = {"miss_cost": 4, "false_alarm_cost": 1}


def codes(results):
    return [notice.code for notice in all_notices(results)]


@pytest.mark.parametrize("trials", [1, 13, 14, 59, 226, 5000, 10**7, 10**10])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.8, 0.95, 0.999])
def test_the_binomial_bound_is_the_least_surprising_count(trials, share):
    bound = binomial_bound(trials, share)
    assert stats.binom.sf(bound - 1, trials, share) <= 0.05 + 1e-12 < stats.binom.sf(bound - 2, trials, share)


@pytest.mark.parametrize(("recall", "needed"), [(0.8, 14), (0.9, 29), (0.95, 59)])
def test_a_guarantee_needs_enough_positives(recall, needed):
    def guaranteed(size):
        return results_for(np.arange(size), [1] * size, required_recall=recall, cutoff="guaranteed_recall")

    assert guaranteed(needed).outcomes.tp == needed
    with pytest.raises(InputError, match=f"takes {needed} positives"):
        guaranteed(needed - 1)


@given(small_cases(), st.sampled_from([0.5, 0.9, 1]))
def test_the_best_recall_at_a_specificity(cases, least):
    found, splits = start(cases, {"required_specificity": least}).plan, every_split(cases)
    allowed = [each for each in splits if each[3] >= Fraction(str(least)) * (each[1] + each[3])]
    best = max(allowed, key=lambda each: (each[0], -each[1])) if 0 < cases.labels.sum() < len(cases.labels) else None
    assert (policy := found.goals.every["best_recall_at_specificity"]) is best or counts_of(policy) == best


@given(small_cases(unit=True))
def test_the_parts_of_the_brier_score(cases):
    cases = replace(cases, scores=cases.scores.round(6))
    found, (scores, labels) = start(cases, {}).study.main.calibration, spelled_out(cases)
    of_fit = np.mean((IsotonicRegression().fit_transform(scores, labels) - labels) ** 2)
    assert found.miscalibration == pytest.approx(np.mean((scores - labels) ** 2) - of_fit, abs=1e-9)
    assert found.discrimination == pytest.approx(labels.var() - of_fit, abs=1e-9)
    assert found.verdict != "honest"


def test_a_certain_but_tiny_miscalibration_is_not_called_off():
    scores, labels = np.array([0.1, 0.1, 0.6, 0.6]), np.array([True, False] * 2)
    counts = np.array([102, 898, 603, 397]) * 10**6
    assert start(Cases("", scores, labels, counts), {}).plan.study.honesty == "honest"


def test_scores_of_a_rare_class_that_are_four_times_too_low_are_called_off():
    def verdict(seed, times):
        random = np.random.default_rng(seed)
        chances = stats.logistic.cdf(random.normal(-6.5, 1.5, 20_000))
        return start(Cases("", chances / times, random.random(20_000) < chances), {}).study.honesty

    assert {verdict(seed, 4) for seed in range(25)} == {"off"}
    assert sum(verdict(seed, 1) == "off" for seed in range(25)) <= 1


@pytest.mark.parametrize("share", [0.2, 0.5])
def test_a_capacity_is_for_the_held_out_rows_too(share):
    cases, chosen = random_cases(20_000), {"miss_cost": 30, "false_alarm_cost": 1, "test_share": share}
    results = start(cases, {**chosen, "capacity": 2000, "cutoff": "cheapest"})
    assert (results.outcomes.cases, codes(results)) == (20_000, [])
    assert 1990 <= results.outcomes.flagged <= 2000
    assert (cases.scores >= results.settings.cutoff).sum() == pytest.approx(2000, rel=0.06)


@pytest.mark.parametrize(("pinned", "now"), [(2000, None), (None, 2000)])
def test_options_with_and_without_a_capacity_count_the_same_rows(pinned, now):
    results = start(random_cases(3000), {"miss_cost": 3, "false_alarm_cost": 1, "test_share": 0.5, "capacity": now})
    results = results.changed(results.settings.replace(options=(Pin("Then", 0.5, None, pinned),)))
    [option] = weigh(results)
    assert (option.results.outcomes.cases, option.results.decision.cost) == (3000, results.decision.cost)


def test_a_repair_is_judged_only_on_held_out_rows():
    cases = random_cases(40_000)
    assert start(cases, {"power": 2, "repaired": True}).plan.study.honesty == "unclear"
    assert start(cases, {"power": 2, "repaired": True, "test_share": 0.5}).plan.study.honesty == "honest"
    later = np.arange(40_000) % 2 == 0
    drifted = replace(cases, scores=np.where(later, cases.scores**2, cases.scores), is_test=later)
    assert start(drifted, {"repaired": True}).plan.study.honesty == "off"


@pytest.mark.parametrize("table", [(1, 15, 140, 200), (3, 4, 2, 190), (60, 400, 90, 400), (0, 30, 25, 100)])
def test_the_chance_of_a_gap_is_close_to_fishers(table):
    part, whole, other, others = table
    cells = [[part, whole - part], [other, others - other]]
    exact = 2 * min(stats.fisher_exact(cells, side).pvalue for side in ("less", "greater"))
    assert 0.5 < chance_of_gap(Proportion(part, whole), Proportion(other, others)) / exact < 2.5


def test_a_segment_that_ranks_well_but_is_seldom_caught_is_a_problem():
    cases, is_few = World(4000, 0.2).draw(np.random.default_rng(0)), np.arange(4000) < 600
    scores = np.where(is_few, cases.scores / 3, cases.scores)
    results = start(
        Cases("", scores, cases.labels, segments=Categories(is_few.astype(np.int32), ("many", "few"))), {"cutoff": 0.22}
    )
    few = as_json(complete(results))["segments"]["few"]
    assert (few["against_rest"]["is_weak"], few["against_rest"]["has_error_gap"]) == (False, True)
    assert few["gaps"]["flag_rate"]["ratio"] < 0.2
    assert checklist(complete(results).results)["segments"] == "problem"


@pytest.mark.parametrize(
    "names",
    [
        ["under 18", "18-25", "26-100", "over 100", "unknown"],
        ["<5k", "5k-20k", "20k+"],
        ["-10", "-2", "3", "20"],
        ["Q4 2019", "Q4 2020"],
        ["week 2", "week 10"],
        ["Low", "Medium", "High", "other"],
        ["Mon", "Wed", "Sun"],
    ],
)
def test_segments_come_in_their_natural_order(names):
    assert in_natural_order(names[::-1]) == names


def test_names_with_no_order_stay_as_they_came():
    assert in_natural_order(["west", "area 51", "east"]) == ["west", "area 51", "east"]


def test_held_out_rows_with_another_base_rate_are_a_problem():
    random = np.random.default_rng(0)
    first, later = World(3000, 0.05).draw(random), World(3000, 0.18).draw(random)
    scores = np.append(first.scores, later.scores / 4)
    cases = Cases("", scores, np.append(first.labels, later.labels), is_test=np.arange(6000) >= 3000)
    results = start(cases, {"miss_cost": 10, "false_alarm_cost": 1, "cutoff": "cheapest"})
    marks = checklist(complete(results).results)
    assert "held_out_differs" in codes(results)
    assert (marks["cutoff"], marks["calibration"], results.decision.standing) == ("problem", "problem", "unsure")


def test_the_saving_to_expect_keeps_to_the_capacity():
    cases = random_cases(5000)
    free, limited = (start(cases, {**COSTS, "capacity": capacity}).plan for capacity in (None, 100))
    assert 0.85 * free.policies.workable.saving < free.tuning.expected_saving < free.policies.workable.saving
    assert 0.85 * limited.policies.workable.saving < limited.tuning.expected_saving <= limited.policies.workable.saving
    pair = start(cases, {**COSTS, "capacity": 100, "review_cost": 0.2, "review_cutoff": 0}).plan
    assert (
        0.85 * pair.policies.cheapest_tiers().saving
        < pair.tuning.expected_saving_of_tiers
        < pair.policies.cheapest_tiers().saving
    )


def test_with_no_catch_the_interval_still_allows_for_one():
    low, high = results_for([0.1] * 200, [1] * 4 + [0] * 196, miss_cost=50).decision.interval
    assert low < 0 < high


@pytest.mark.parametrize("name", ["best_f1", "best_recall_at_precision", "guaranteed_recall", "cheapest"])
def test_any_searched_cutoff_is_tuned(name):
    found = start(random_cases(2000), {**COSTS, "cutoff": name})
    assert start(random_cases(2000), {**COSTS, "cutoff": found.settings.cutoff}).decision.is_tuned
    assert not found.changed(found.moved(0.5)).decision.is_tuned


def test_a_requirement_decides_only_where_there_are_no_costs():
    cases = random_cases(2000)
    alone, priced = (start(cases, {"required_recall": 0.95, **costs}) for costs in ({}, COSTS))
    assert (alone.recommendation.decision.outcomes.recall > 0.95, alone.decision.standing) == (True, "no costs")
    assert priced.recommendation.decision.policy == priced.plan.policies.cheapest
    assert priced.decision.unmet == {"recall": 0.95}
    assert start(cases, {}).recommendation.decision is None
    assert start(cases, {**COSTS, "cutoff": "best_f1"}).decision.goal == "best_f1"


def test_a_cost_of_one_counts_as_given_only_if_it_was():
    for chosen, has_costs in (({"miss_cost": 1, "false_alarm_cost": 1}, True), ({}, False)):
        settings = start(random_cases(50), chosen).settings
        for kept in (settings, from_stored(Settings, to_stored(settings)), Settings.of(**settings.beyond_the_scores())):
            assert kept.assumptions.has_costs == has_costs


def test_a_coin_is_not_said_to_run_backwards():
    found = [start(Sandbox(size=2000, auc=0.5, seed=seed).cases(), {}) for seed in range(12)]
    assert any(each.study.main.auc.value < 0.5 for each in found)
    assert not any(map(codes, found))
    cases = random_cases(200)
    assert codes(start(replace(cases, labels=~cases.labels), {})) == ["reversed_scores"]
