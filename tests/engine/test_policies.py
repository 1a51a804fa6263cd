from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.analysis.results import start
from engine.analysis.settings import Settings
from engine.counting.sweep import BLOCK
from engine.text.errors import InputError
from tests.brute import (
    COSTS,
    cost_of,
    counts_at,
    counts_of,
    every_split,
    four_costs,
    random_cases,
    results_for,
    small_cases,
)

SHARES = st.sampled_from([0.1, 0.3, 0.5, 0.75, 0.9, 1])


@given(small_cases(), four_costs, st.integers(0, 40))
def test_the_cheapest_with_and_without_a_capacity(cases, costs, capacity):
    plan, splits = start(cases, {**costs, "capacity": capacity}).plan, every_split(cases)
    within = [counts for counts in splits if sum(counts[:2]) <= capacity]
    for policy, allowed in ((plan.policies.cheapest, splits), (plan.policies.within_capacity, within)):
        best = min(allowed, key=lambda counts: cost_of(counts, costs))  # the first is the one that flags fewest
        assert counts_of(policy) == best == counts_at(cases, policy.cutoff)
        assert policy.cost == cost_of(best, costs)


@given(small_cases(unit=True), four_costs, st.sampled_from(["0.01", "0.05", "0.3", "0.007", "2"]), st.integers(0, 40))
def test_a_step_searches_only_its_decimal_multiples(cases, costs, step, capacity):
    plan = start(cases, {**costs, "step": float(step), "capacity": capacity}).plan
    cutoffs = [float(k * Fraction(step)) for k in range(int(1 / Fraction(step)) + 1, -1, -1)]
    splits = [counts_at(cases, cutoff) for cutoff in (None, *cutoffs)]
    within = [counts for counts in splits if sum(counts[:2]) <= capacity]
    for policy, allowed in ((plan.policies.cheapest, splits), (plan.policies.within_capacity, within)):
        assert counts_of(policy) == min(allowed, key=lambda counts: cost_of(counts, costs))
        assert policy.cutoff in (None, *cutoffs)
        assert counts_at(cases, policy.cutoff) == counts_of(policy)


@given(small_cases(), SHARES, SHARES)
def test_the_other_goals(cases, recall, precision):
    goals = start(cases, {"required_recall": recall, "required_precision": precision}).plan.goals.every
    splits = every_split(cases)
    _, _, positives, negatives = splits[0]

    def best(merit, allowed=lambda tp, fp: True):
        found = [counts for counts in splits if positives and allowed(*counts[:2])]
        return max(found, key=lambda counts: merit(*counts[:2]), default=None)

    wanted = {
        "best_f1": best(lambda tp, fp: Fraction(2 * tp, tp + fp + positives)),
        "best_balanced_accuracy": best(lambda tp, fp: tp * negatives - fp * positives, lambda tp, fp: negatives),
        "best_precision_at_recall": best(
            lambda tp, fp: (Fraction(tp, tp + fp), tp), lambda tp, fp: tp >= Fraction(str(recall)) * positives
        ),
        "best_recall_at_precision": best(
            lambda tp, fp: tp, lambda tp, fp: tp and tp >= Fraction(str(precision)) * (tp + fp)
        ),
    }
    assert {name: goals[name] and counts_of(goals[name]) for name in wanted} == wanted


@given(small_cases(), four_costs, COSTS, st.none() | st.integers(0, 20))
def test_the_cheapest_pair_of_cutoffs(cases, costs, review_cost, capacity):
    def total(act, seen):
        reviews = sum(seen[:2]) - sum(act[:2])
        decided = (seen[0], act[1], seen[2], act[3])
        fits = capacity is None or reviews <= capacity
        return cost_of(decided, costs) + reviews * Fraction(str(review_cost)) if fits else np.inf

    best = start(cases, {**costs, "review_cost": review_cost, "capacity": capacity}).plan.policies.cheapest_tiers()
    assert best.cost == min(total(*pair) for pair in combinations_with_replacement(every_split(cases), 2))
    assert best.cost == total(counts_at(cases, best.cutoff), counts_at(cases, best.review_cutoff))


@given(small_cases(), st.data())
def test_the_safe_ratios_are_where_the_cutoff_brings_95_percent_of_the_best_saving(cases, data):
    assume(0 < cases.labels.sum() < len(cases.labels))
    cases = replace(cases, counts=20 * (np.ones(len(cases.labels), int) if cases.counts is None else cases.counts))
    cutoff = data.draw(st.sampled_from(cases.scores.tolist()))
    (tp, fp, _, _), spare = counts_at(cases, cutoff), data.draw(st.sampled_from([0, 60, 10**6]))
    safe = start(cases, {"cutoff": cutoff, "capacity": tp + fp + spare}).safe_ratios
    splits = [each for each in every_split(cases) if sum(each[:2]) <= tp + fp + spare]
    assert spare < 10**6 or safe == start(cases, {"cutoff": cutoff}).safe_ratios
    for ratio in np.geomspace(0.0123, 87.3, 41):
        is_close = ratio * tp - fp >= 0.95 * max(ratio * counts[0] - counts[1] for counts in splits)
        assert is_close == (safe is not None and safe[0] <= ratio <= safe[1])


def test_with_amounts_a_ratio_is_between_a_miss_and_a_false_alarm_of_average_size():
    cases = replace(random_cases(600), amounts=np.random.default_rng(1).lognormal(3, 1, 600).round(2))
    low, high = start(cases, {"false_alarm_amount": 0.25, "cutoff": "cheapest"}).safe_ratios
    order = np.argsort(-cases.scores)
    labels, amounts = cases.labels[order], cases.amounts[order]
    caught, alarms = ((amounts * side).cumsum() for side in (labels, ~labels))
    own = (caught - 0.25 * alarms).argmax()
    for ratio in (low, high):
        savings = ratio * caught / amounts[labels].mean() - alarms / amounts[~labels].mean()
        assert savings[own] / savings.max() == pytest.approx(0.95)


@pytest.mark.parametrize(("positives", "has_ratios"), [(19, False), (20, True)])
def test_too_few_cases_give_no_safe_ratios(positives, has_ratios):
    results = results_for([0.9] * positives + [0.1] * 99, [1] * positives + [0] * 99, miss_cost=4, false_alarm_cost=1)
    assert results.safe_ratios == ((0, np.inf) if has_ratios else None)


@pytest.mark.parametrize("capacity", [0, 17, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 999, 10**9])
def test_searches_across_blocks_equal_a_full_pass(capacity):
    chosen = {
        "miss_cost": 20,
        "false_alarm_cost": 1,
        "capacity": capacity,
        "required_recall": 0.7,
        "required_precision": 0.25,
    }
    results = start(random_cases(3 * BLOCK + 5), chosen)
    plan, tp, fp = results.plan, results.sweep.tp, results.sweep.fp
    precision = tp / np.maximum(tp + fp, 1)
    assert plan.policies.within_capacity.row == np.where(tp + fp <= capacity, 20 * tp - fp, -1).argmax()
    assert plan.goals.every["best_precision_at_recall"].row == np.where(tp >= 0.7 * tp[-1], precision, 0).argmax()
    assert plan.goals.every["best_recall_at_precision"].row == np.where(precision >= 0.25, tp, 0).argmax()


def test_costs_that_are_equal_as_decimals_tie_and_the_fewest_flagged_wins():
    results = results_for([0.5] * 4, [1, 0, 0, 0], miss_cost=0.9, false_alarm_cost=0.3)
    assert results.plan.policies.cheapest.cutoff is None
    assert results.plan.policies.flag_all.cost == results.plan.policies.flag_none.cost == Fraction(9, 10)


def test_the_formula_takes_all_four_costs_and_needs_probabilities():
    costs = {"miss_cost": 50, "false_alarm_cost": 12, "hit_cost": -10, "pass_cost": -3}
    assert results_for([0.1, 0.9], [0, 1], **costs).plan.policies.formula.cutoff == 0.2
    margins = results_for([-1, 0.4, 3], [0, 1, 1])
    assert (margins.plan.policies.formula, margins.plan.policies.default, margins.study.main.calibration) == (
        None,
        None,
        None,
    )
    assert margins.settings.cutoff == margins.plan.policies.cheapest.cutoff == 0


@pytest.mark.parametrize(
    ("nonsense", "named"),
    [
        ({"capacity": -3}, "capacity.*negative"),
        ({"miss_cost": float("nan")}, "miss cost"),
        ({"hit_cost": 2}, "mistake would be better"),
        ({"false_alarm_cost": -1}, "mistake would be better"),
        ({"step": 0}, "step"),
        ({"power": -1}, "power"),
        ({"view": "nowhere"}, "nowhere"),
    ],
)
def test_nonsense_is_refused_by_name(nonsense, named):
    with pytest.raises(InputError, match=named):
        Settings.of(**nonsense)


def test_one_cutoff_pushes_the_other_and_crossed_ones_are_refused():
    results = results_for([0.1, 0.5, 0.9], [0, 1, 1], cutoff=0.6, review_cutoff=0.3)
    assert results.moved(0.2).review_cutoff == 0.2
    assert results.moved(0.8, review=True).cutoff == 0.8
    with pytest.raises(InputError, match="at or below"):
        results_for([0.1, 0.9], [0, 1], cutoff=0.3, review_cutoff=0.6)
