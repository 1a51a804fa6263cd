"""One cost model, in which nothing replaces anything. `test_operation` holds it against brute force."""

from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.cases import Cases
from tests.brute import random_cases

# At 0.5: 50 catches, 40 false alarms, 10 misses and 300 right skips.
CASES = Cases("", np.array([0.9, 0.9, 0.1, 0.1]), np.array([True, False] * 2), np.array([50, 40, 10, 300]))
LOANS = replace(random_cases(400), amounts=np.random.default_rng(1).integers(1000, 20_000, 400).astype(float))
LENDER = {"miss_cost": 90, "miss_amount": 0.6, "false_alarm_cost": 3000, "hit_cost": 40, "hit_amount": 0.01}


@pytest.mark.parametrize(
    ("chosen", "catch", "false_alarm"),
    [
        ({}, 0, 1),
        ({"false_alarm_cost": 7, "hit_cost": 4}, 4, 7),
        ({"action_cost": 15}, 15, 15),
        ({"action_cost": 15, "success_share": 0.8}, 15 + 12, 15),
        ({"false_alarm_cost": 7, "success_share": 0.8}, 12, 7),
        ({"false_alarm_cost": 7, "hit_cost": -5, "action_cost": 15, "success_share": 0.8}, 15 - 4 + 12, 22),
        ({"false_alarm_cost": 7, "hit_cost": -5, "action_cost": 15, "success_share": 0}, 75, 22),
    ],
)
def test_what_a_catch_and_a_false_alarm_cost(chosen, catch, false_alarm):
    decision = start(CASES, {"miss_cost": 60, "pass_cost": -2, **chosen}).decision
    assert decision.cost == 50 * catch + 40 * false_alarm + 10 * 60 - 300 * 2
    assert decision.saving == 60 * 60 - 340 * 2 - decision.cost


@pytest.mark.parametrize("tiers", [{}, {"review_cutoff": 0.2, "review_cost": 90}])
@pytest.mark.parametrize("neutral", [{"success_share": 1}, {"action_cost": 0}])
def test_an_action_that_always_works_or_is_free_changes_no_figure(neutral, tiers):
    before, after = (as_json(complete(start(LOANS, {**LENDER, **tiers, **each}))) for each in ({}, neutral))
    del before["live_test"]["experiment"], after["live_test"]["experiment"]
    assert after == before


def test_an_actions_cost_adds_to_every_flag():
    before, after = (start(LOANS, {**LENDER, **each, "cutoff": 0.3}) for each in ({}, {"action_cost": 20}))
    assert after.decision.cost - before.decision.cost == 20 * (LOANS.scores >= 0.3).sum()


@pytest.mark.parametrize("alone", ["miss_cost", "false_alarm_cost", "action_cost"])
def test_one_cost_alone_gives_no_verdict_and_the_search_takes_the_other_as_one(alone):
    cases = random_cases(500)
    found = as_json(complete(start(cases, {alone: 0.5})))
    assert (found["decision"]["standing"], found["recommendation"]) == ("no costs", None)
    both = start(cases, {"false_alarm_cost" if alone == "miss_cost" else "miss_cost": 1, alone: 0.5})
    assert found["policies"]["cheapest"]["cost"] == both.plan.policies.cheapest.cost
    assert both.decision.standing != "no costs"


@pytest.mark.parametrize("other", [{"false_alarm_amount": 0.1}, {"false_alarm_cost": 500}, {"action_cost": 500}])
def test_amounts_price_a_miss_but_not_a_false_alarm(other):
    assert [start(LOANS, each).decision.standing == "no costs" for each in ({}, other)] == [True, False]


@pytest.mark.parametrize("tiers", [{}, {"review_cutoff": 0.2, "review_cost": 90}])
def test_at_the_break_even_share_nothing_is_saved(tiers):
    chosen = {**LENDER, **tiers, "false_alarm_cost": 300, "action_cost": 20}
    even = start(LOANS, {**chosen, "success_share": 0.9}).decision.break_even_share
    assert start(LOANS, {**chosen, "success_share": even}).decision.saving == pytest.approx(0, abs=1e-6)
