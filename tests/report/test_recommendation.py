"""There is one recommendation with one figure, in no more digits than it deserves, and that figure is fair."""

import re

import numpy as np
import pytest

from engine.analysis.pins import Pin
from engine.analysis.recommendation import Outlook
from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.teaching.examples import examples
from engine.text.errors import InputError
from engine.text.markup import plain
from tests.brute import cost_of, counts_at, random_cases
from tests.simulations import World, covers
from ui.wording import advice
from ui.wording.report import as_text

COSTS = {"miss_cost": 60, "false_alarm_cost": 15}
CASES = random_cases(4000)


def told(results):
    """The JSON's recommendation, and the first paragraph of the text that speaks of a saving."""
    report = complete(results)
    lead = next(each for each in as_text(report).split("\n\n") if re.search("sav|today", each))
    return as_json(report)["recommendation"], lead.replace("\n", " ")


def figures(sentence):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", sentence)]


def against_today(cutoff):
    return start(CASES, {**COSTS, "options": (Pin("Today", cutoff, is_today=True),)})


@pytest.mark.parametrize("name", [name for name, each in examples().items() if "miss_cost" in each.settings])
def test_the_text_and_the_json_of_an_example_lead_with_one_cutoff_and_one_saving(name):
    found, lead = told(examples()[name].results())
    assert figures(lead)[:2] == [found["cutoff"], found["expected_saving"]]


@pytest.mark.parametrize(
    "chosen",
    [{"capacity": 300}, {"action_cost": 3, "success_share": 0.8}, {"review_cutoff": 0.1, "review_cost": 9}],
)
def test_the_recommendation_is_the_same_wherever_the_cutoff_stands(chosen):
    placed, following = (start(CASES, {**COSTS, **chosen, "cutoff": cutoff}) for cutoff in (0.9, "recommended"))
    found, lead = told(placed)
    assert (found, lead) == told(following)
    assert figures(lead) == [*following.decision.rule.cutoffs, found["expected_saving"]]
    assert placed.recommended() == following.settings
    assert [complete(each).is_recommended for each in (placed, following)] == [False, True]


def test_the_saving_is_net_of_what_todays_policy_saves():
    alone, results = start(CASES, COSTS).recommendation.outlook, against_today(0.5)
    todays = cost_of(counts_at(CASES, None), COSTS) - cost_of(counts_at(CASES, 0.5), COSTS)
    assert results.recommendation.outlook.expected == pytest.approx(alone.expected - todays)
    found, lead = told(results)
    assert (found["against"], figures(lead)) == ("today", [found["cutoff"], found["expected_saving"]])
    assert lead.endswith("more than today's policy.")
    assert found["saving_interval"][0] < found["expected_saving"] < found["saving_interval"][1] < alone.interval[0]


def test_todays_policy_gains_nothing_on_itself():
    found, lead = told(against_today(start(CASES, COSTS).plan.policies.cheapest.cutoff))
    assert (found["expected_saving"], found["saving_interval"]) == (0, (0, 0))
    assert lead.endswith("That is today's policy, so nothing changes.")


def test_a_goal_decides_and_with_no_costs_has_no_figure():
    results = start(CASES, {"required_recall": 0.9, "cutoff": "recommended"})
    found = as_json(complete(results))["recommendation"]
    assert (found["cutoff"], found["goal"]) == (results.settings.cutoff, "guaranteed_recall")
    assert (found["expected_saving"], found["against"], found["saving_interval"]) == (None, None, None)


@pytest.mark.parametrize(
    ("chosen", "asked"),
    [
        ({}, "what the two mistakes cost"),
        ({"miss_cost": 4}, "what a false alarm or the action costs"),
        ({"action_cost": 4}, "what a miss costs"),
    ],
)
@pytest.mark.parametrize("tiers", [{}, {"review_cutoff": 0.1}])
def test_with_nothing_to_go_by_it_asks_for_what_is_missing(chosen, asked, tiers):
    assert asked in plain(advice.recommendation(start(CASES, {**chosen, **tiers})))
    with pytest.raises(InputError, match='no "recommended" cutoff'):
        start(CASES, {**chosen, **tiers, "cutoff": "recommended"})


@pytest.mark.parametrize(
    ("expected", "error", "shown"),
    [
        (15_678, 20_000, 10_000),
        (15_678, 1_400, 15_000),
        (15_678, 900, 15_600),
        (15_678, 2, 15_600),
        (15_678, 0, 15_600),
        (678, 90_000, 600),
        (-678, 40, -680),
        (0.678, 0.04, 0.67),
        (0, 40, 0),
    ],
)
def test_the_figure_ends_at_the_first_digit_of_its_standard_error_and_is_cut_down(expected, error, shown):
    assert Outlook(None, None, expected, (expected - 1.96 * error, expected + 1.96 * error)).saving == shown


@pytest.mark.parametrize("today", [None, 0.6])
def test_the_saving_to_expect_is_about_unbiased_where_the_tuned_one_is_not(today):
    """The mean of 300 errors is good to about 0.02 of the most that can be saved."""
    world, random, errors = World(400, 0.2), np.random.default_rng(0), []
    chosen = {**world.costs, "options": (Pin("Today", today, is_today=True),) if today else ()}
    for _ in range(300):
        outlook = start(world.draw(random), chosen).recommendation.outlook
        truth = world.saving(outlook.decision.rule.cutoff) - world.saving(today)
        error = outlook.expected - truth
        errors.append((error, error + outlook.decision.optimism, covers(outlook.interval, truth)))
    expected, tuned, covered = np.mean(errors, axis=0)
    assert abs(expected) < 0.06 * world.saving(0.3) < tuned / 2
    assert covered > 0.92


def test_the_report_does_not_pin_another_cutoffs_warning_on_the_recommendation():
    placed, following = (
        " ".join(as_text(complete(start(CASES, {**COSTS, "capacity": 100, "cutoff": cutoff}))).split())
        for cutoff in (0.2, "recommended")
    )
    order = r"Use a cutoff.* is for another cutoff\..* --cutoff recommended\. At 0\.2 you flag.* Warning: The flagged"
    assert re.search(order, placed)
    assert "another cutoff" not in following and "Warning" not in following
