"""A capacity that ends in a tie, and the verdicts after tuning or beside an odd segment."""

import numpy as np
import pytest

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.analysis.work import Scene
from engine.cases import Cases, Categories, Reading
from engine.deployment import checking
from engine.deployment.applying import Applied
from engine.deployment.checking import check
from engine.deployment.promise import Promise, promise_of
from engine.files.lists.selection import Selection
from engine.stored import from_stored, to_stored
from engine.text.markup import plain
from tests.simulations import measured
from tests.tuned_simulations import after_a_goal, deciles, one_odd_segment
from ui.wording import advice, compare, deployment, frames, memo, review, segments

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


def test_the_rates_intervals_are_those_of_the_drawn_list():
    chances, held = np.array([0.02, 0.05, 0.1, 0.3, 0.6]), []
    caught = 0.2 * 0.6 + 0.1 * 0.3  # by a capacity of 30%: the top rating, and half of the next
    for seed in range(200):
        random = np.random.default_rng(seed)
        ratings = random.integers(5, size=1000)
        cases = Cases("", ratings + 1.0, random.random(1000) < chances[ratings])
        results = start(cases, {**CHOSEN, "capacity": 300})
        truths = (results.precision_interval, caught / 0.3), (results.recall_interval, caught / chances.mean())
        held.append([low < truth < high for (low, high), truth in truths])
    assert np.mean(held, axis=0).min() > 0.93


def test_a_scene_and_the_live_test_count_the_drawn_list():
    results = start(CASES, {**CHOSEN, "capacity": 300, "success_share": 0.5})
    scene = Scene("", results.settings, caption="{flagged} and {tp}", money=False)
    assert plain(frames.headline_of(scene, results)).startswith("You flag 300 cases and catch 175 of 217")
    assert plain(frames.caption(scene, results)) == "300 and 175"
    assert results.experiment.control_rate == pytest.approx((147 + 60 * 123 / 260) / 300)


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
    assert (checked.verdict, checked.warnings) == ("holds", ())


@pytest.mark.parametrize("more", [{}, {"capacity": 300}, {"capacity": 300, "power": 2}])
@pytest.mark.parametrize("times", [1, 3])
def test_a_check_counts_the_draw_as_the_memo_does_on_a_table_of_any_size(more, times):
    cases = GROUPED.with_columns(scores=GROUPED.scores / 10)
    results = start(cases, {**CHOSEN, **more})
    checked = check(promise_of(results), cases.with_columns(counts=cases.counts * times), was_acted_on=False)
    found, saving = checking.as_json(checked), float(results.decision.saving)
    assert (found["promised"]["saving"], found["actual"]["saving"]) == pytest.approx((saving, saving * times))
    assert found["actual"]["flagged"] == results.assumptions.capacity * times
    assert [found["compared"]["saving"][each] * 1147 for each in ("promised", "actual")] == pytest.approx([saving] * 2)
    assert found["compared"]["recall"]["actual"] == pytest.approx(results.decision.outcomes.recall)
    [row] = [row for row in review.comparison_table(checked).rows if row.key == "saving"]
    assert float(row.cells[1].replace(",", "")) == pytest.approx(results.decision.expected * times, rel=0.005)


def test_a_check_of_a_draw_tells_an_unchanged_model_from_a_weaker_one():
    random, chances = np.random.default_rng(0), np.array([0.02, 0.05, 0.1, 0.2, 0.5])

    def sample(chances):
        scores = random.choice(5, 4000, p=[0.3, 0.25, 0.2, 0.13, 0.12])
        return Cases("", scores + 1.0, random.random(4000) < chances[scores], reading=Reading("s"))

    chosen = {"miss_cost": 100, "action_cost": 20, "capacity": 150, "cutoff": "cheapest"}
    promises = [promise_of(start(sample(chances), chosen)) for _ in range(25)]
    same, weaker = (
        [check(promise, sample(later), was_acted_on=False).verdict for promise in promises]
        for later in (chances, np.array([0.08, 0.1, 0.1, 0.15, 0.3]))
    )
    assert same.count("worse") <= 2 and same.count("holds") >= 15 and weaker.count("worse") >= 24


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
