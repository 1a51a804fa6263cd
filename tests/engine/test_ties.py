"""A capacity that ends in a tie, and the verdicts after tuning or beside an odd segment."""

import numpy as np
import pytest

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.cases import Cases, Categories, Reading
from engine.deployment.applying import Applied
from engine.deployment.checking import check
from engine.deployment.promise import Promise, promise_of
from engine.files.lists.selection import Selection
from engine.stored import from_stored, to_stored
from engine.text.markup import plain
from tests.simulations import measured
from tests.tuned_simulations import after_a_goal, deciles, one_odd_segment
from ui.wording import advice, compare, deployment, memo, segments

GROUPED = Cases(
    "",
    np.repeat([5.0, 4, 2], 2),
    np.tile([True, False], 3),
    np.array([147, 30, 60, 200, 10, 700]),
    reading=Reading("s"),
)
CASES = GROUPED.with_columns(counts=None).take(np.arange(6).repeat(GROUPED.counts))
CHOSEN = {"miss_cost": 100, "false_alarm_cost": 5, "capacity": 100, "cutoff": "cheapest"}


def test_the_capacity_is_filled_from_a_tie_and_every_text_says_so():
    results = start(CASES, CHOSEN)
    found = as_json(complete(results))
    saving = pytest.approx((147 * 100 - 30 * 5) * 100 / 177)
    assert found["decision"]["tied"] == {"score": 5, "cases": 177, "taken": 100, "saving": saving}
    assert "over_capacity" not in [each["code"] for each in found["warnings"]]
    for text in (advice.recommendation(results), memo.rule(results)):
        assert "Of the 177 cases that score 5, take 100 at random" in plain(text)
    [row] = [row for row in compare.policy_table(results).rows if row.style == "good"]
    assert row.cells[:5] == ("Fill the capacity", "100 of 177 tied, at random", "5", "100", "83")


@pytest.mark.parametrize(("capacity", "is_filled"), [(177, False), (180, False), (300, True), (500, False)])
def test_a_tie_is_split_only_where_that_adds_enough(capacity, is_filled):
    assert bool(start(CASES, {**CHOSEN, "capacity": capacity}).decision.tied) == is_filled


@pytest.mark.parametrize("cases", [CASES, GROUPED])
def test_the_lists_hold_one_seeded_draw(cases):
    def listed(which, seed=0):
        selection = Selection(start(cases, {**CHOSEN, "capacity": 300, "seed": seed}), which)
        rows = selection.within(0, len(cases.scores))
        return rows.repeat(selection.counts(rows)).tolist()

    assert cases.scores[listed("flagged")].tolist() == [5] * 177 + [4] * 123
    assert sorted(listed("tp") + listed("fp")) == listed("flagged")
    assert listed("flagged") != listed("flagged", seed=2)
    assert len(listed("fn") + listed("tn")) == 1147 - 300


@pytest.mark.parametrize("cases", [CASES, GROUPED])
def test_a_decision_without_its_cases_draws_from_new_ones(cases):
    promise = from_stored(Promise, to_stored(promise_of(start(cases, CHOSEN))))
    applied = Applied(promise, cases)
    assert (applied.flagged, applied.over_capacity, applied.warnings) == (100, 0, ())
    assert "among the 177 that score 5, so 100 of them were drawn at random" in deployment.applied_text(applied)
    checked = check(promise, cases, was_acted_on=False)
    assert (checked.verdict, [each.code for each in checked.warnings]) == ("holds", ["tied"])


def test_only_one_of_two_segments_is_marked():
    counts = np.array([90, 300, 10, 700, 50, 200, 50, 800])
    halves = Categories(np.repeat([0, 1], 4), ("north", "south"))
    cases = Cases("", np.tile([0.9, 0.9, 0.1, 0.1], 2), np.tile([True, False], 4), counts, segments=halves)
    marks = {row.key: row.cells[1] for row in segments.rate_table(start(cases, {})).rows if row.style == "bad"}
    assert list(marks) == ["south"]


def test_a_tuned_cutoff_keeps_its_promises():
    found = measured(after_a_goal, 200, 0.2, 200)
    assert min(found["tuned precision covers"], found["tuned recall covers"]) >= 0.92
    assert found["an unchanged model is called worse"] <= 0.07


def test_an_odd_segment_is_named_alone():
    found = measured(one_odd_segment, 4000, 0.2, 20)
    assert found.pop("the odd segment has an error gap") == 1
    assert max(found.values()) <= 0.1


def test_the_saving_to_expect_of_deciles_is_fair():
    found = measured(deciles, 4000, 0.2, 30)
    assert found.pop("the saving in half a decile covers") >= 0.9
    assert max(map(abs, found.values())) < 0.05
