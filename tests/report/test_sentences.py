"""What the sentences and tables say of 400 cases whose figures can be worked out in the head."""

from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.checklist import checklist, fingerprint
from engine.analysis.pins import Pin
from engine.analysis.report import complete
from engine.analysis.results import start
from engine.cases import Cases, Categories, Reading
from engine.text.markup import plain, spans
from engine.words import Words
from ui.wording import (
    advice,
    calibration,
    live_test,
    memo,
    memo_detail,
    outcomes,
    policies,
    ranking,
    segments,
    uncertainty,
)
from ui.wording.compare import policy_table

CASES = Cases(
    "visits",
    scores=np.array([0.9, 0.9, 0.6, 0.6, 0.3, 0.3, 0.1, 0.1]),
    labels=np.array([True, False] * 4),
    counts=np.array([30, 10, 20, 30, 8, 92, 2, 208]),
    words=Words(case="guest", cases="guests", positives="leavers"),
)
MIRRORED = replace(CASES, scores=(1 - CASES.scores).round(1), reading=Reading(lower_is_positive=True))
TIERS = {"cutoff": 0.8, "review_cutoff": 0.2, "review_cost": 1}


def results(cases=CASES, **chosen):
    return start(cases, {"cutoff": 0.5, "miss_cost": 10, "false_alarm_cost": 2, "currency": "$", **chosen})


def cells(table, name):
    return next(dict(zip(table.columns, row.cells, strict=True)) for row in table.rows if row.cells[0] == name)


@pytest.mark.parametrize(
    ("chosen", "action", "verdict"),
    [
        ({}, "At 0.5 you flag 90 guests and catch 50 of 60", "costs $180"),
        ({"cutoff": None}, "You flag nobody and catch 0 of 60", "costs $600"),
        ({"cutoff": 0.05}, "At 0.05 you flag all 400 guests and catch 60 of 60", "costs $680, more than doing nothing"),
        ({"hit_cost": -5}, "At 0.5 you flag 90 guests and catch 50 of 60", "gains $70"),
        ({"pass_cost": -20}, "At 0.5 you flag 90 guests and catch 50 of 60", "gains $5,820, less than doing nothing"),
        (
            TIERS,
            "At 0.8 you act on 40 guests, send 150 to a person and catch 58 of 60",
            "costs $190",
        ),
    ],
)
def test_the_headline(chosen, action, verdict):
    said = plain(outcomes.headline(results(**chosen)))
    assert said.startswith(f"{action} leavers. That {verdict}.")


@pytest.mark.parametrize(
    ("capacity", "warned"), [(90, []), (40, ["50 over capacity."]), (41, ["49 over capacity."]), (89, [])]
)
def test_a_list_as_long_as_the_capacity_or_filled_from_a_tie_fits(capacity, warned):
    said = spans(outcomes.headline(results(capacity=capacity)))
    assert [text for style, text in said if style == "bad"] == warned


@pytest.mark.parametrize(
    ("cases", "chosen", "rule"),
    [
        (CASES, {}, "Flag each guest that scores 0.5 or more."),
        (MIRRORED, {}, "Flag each guest that scores 0.5 or less."),
        (
            MIRRORED,
            {"cutoff": 0.2, "review_cutoff": 0.8},
            "Flag each guest that scores 0.2 or less. Send the others up to 0.8 to a person.",
        ),
    ],
)
def test_the_memos_rule_runs_the_way_that_the_scores_do(cases, chosen, rule):
    assert plain(memo.rule(results(cases, **chosen))) == rule


def test_the_memo_gives_each_cost_to_its_own_outcome():
    costs = memo_detail.assumptions(results(hit_cost=-5, pass_cost=1))[0]
    assert costs == "A miss costs $10. A false alarm costs $2. A catch costs −$5, and rightly skipping $1."


@pytest.mark.parametrize(("cutoff", "mark"), [(0.5, "done"), (0.05, "problem")])
def test_the_memo_does_not_pass_a_policy_that_loses(cutoff, mark):
    found = results(cutoff=cutoff)
    assert ("It costs more than doing nothing." in memo.departure(found)) == (mark == "problem")
    assert checklist(complete(found).results)["baseline"] == mark


@pytest.mark.parametrize("column", ["scores", "labels", "counts"])
def test_the_fingerprint_changes_with_any_of_the_evidence(column):
    assert fingerprint(replace(CASES, **{column: getattr(CASES, column)[::-1]})) != fingerprint(CASES)


@pytest.mark.parametrize(
    ("cases", "cutoffs", "ranges"),
    [
        (CASES, (0.8, 0.2), ["0.8 and above", "from 0.2 to 0.8", "below 0.2"]),
        (MIRRORED, (0.2, 0.8), ["0.2 and below", "from 0.8 to 0.2", "above 0.8"]),
    ],
)
def test_the_tiers_ranges_run_the_way_that_the_scores_do(cases, cutoffs, ranges):
    rows = policies.tier_table(results(cases, cutoff=cutoffs[0], review_cutoff=cutoffs[1], review_cost=1)).rows
    assert [row.cells[1] for row in rows[:3]] == ranges
    assert [row.cells[2:] for row in rows[:3]] == [("40", "30", "$20"), ("150", "28", "$150"), ("210", "2", "$20")]


@pytest.mark.parametrize(("share", "style", "saving"), [(0.5, "strong", "$70"), (0.1, "bad", "−$130")])
def test_the_live_test_tells_a_saving_from_a_loss(share, style, saving):
    found = results(false_alarm_cost=0, action_cost=2, success_share=share)
    assert {("strong", "36.0%"), (style, f"{share:.0%}")} <= set(spans(live_test.saving_sentence(found)))
    assert [fact.value for fact in live_test.saving_facts(found)] == [f"${500 * share:.0f}", "$180", saving, "36.0%"]


@pytest.mark.parametrize("swapped", [False, True])
def test_the_better_of_two_models_is_named_whichever_is_the_main_one(swapped):
    cases = replace(CASES, other_scores=np.repeat([0.3, 0.9, 0.1, 0.3], 2), reading=Reading(score="new", compare="old"))
    assert plain(uncertainty.comparison_sentence(results(cases, swapped=swapped))).startswith(
        "new ranks clearly better than old"
    )


def test_a_segments_figures_stand_under_their_own_headings():
    cases = replace(CASES, segments=Categories(np.array([0, 0, 1, 1, 0, 0, 1, 1], np.int32), ("town", "country")))
    wanted = {"Size": "140", "Base rate": "27.1%", "Precision": "75.0%", "Recall": "78.9%"}
    wanted |= {"False-positive rate": "9.8%", "Flag rate": "28.6%", "Flag ratio": "1.49×"}
    wanted |= {"Caught": "30", "False alarm": "10", "Missed": "8", "Rightly skipped": "92", "Cost": "$100"}
    found = [cells(table(results(cases)), "town") for table in (segments.rate_table, segments.segment_table)]
    assert (found[0] | found[1]).items() >= wanted.items()


def test_a_bands_figures_stand_under_their_own_headings():
    wanted = {"Cases": "50", "Expected": "30.0", "Actual": "20", "Mean score": "60.0%", "Real rate": "40.0%"}
    assert cells(calibration.band_table(results()), "0.6 to 0.7").items() >= wanted.items()


def test_precision_and_recall_each_have_their_place_in_the_sentence():
    assert plain(ranking.precision_recall_sentence(results())) == (
        "To catch 83.3% of the leavers you accept a list that is 55.6% right; a random list would be 15.0% right."
    )


def test_each_interval_is_given_to_its_own_rate():
    said = plain(uncertainty.intervals_sentence(results()))
    assert "precision is likely 45.3% to 65.4% and recall is likely 72.0% to 90.7%" in said


def test_the_policies_are_priced_against_each_other():
    assert (
        cells(policy_table(results(options=(Pin("Few", 0.8),))), "The default").items()
        >= {
            "": 'nobody chose it · same as "Cheapest"',
            "Cost": "$180",
            "Saving on these rows": "$420",
        }.items()
    )
    assert ("bad", "$10 more") in spans(policies.tiers_sentence(results(**TIERS)))
    assert "the formula's cutoff costs $104 more here" in [
        fact.note for fact in calibration.distortion_facts(results())
    ]


@pytest.mark.parametrize(("cutoff", "style"), [(0.5, "good"), (0.8, "bad")])
def test_costs_outside_the_safe_range_are_marked(cutoff, style):
    assert (style, "5") in spans(policies.sensitivity_sentence(results(cutoff=cutoff)))


def test_the_memo_does_not_recommend_more_than_the_team_can_work():
    found = results(capacity=41)
    assert "the cheapest within the capacity" in advice.recommendation(found)
    assert cells(memo.options_table(found), "Recommended")["Flagged"] == "40"
    assert "It is 49 over the team's capacity." in memo.departure(found)


def test_the_validation_and_test_rows_each_get_their_own_cost():
    counts = np.array([*CASES.counts, *[10] * 7, 30])
    cases = Cases("split", np.tile(CASES.scores, 2), np.tile(CASES.labels, 2), counts, is_test=np.arange(16) >= 8)
    said = plain(uncertainty.held_out_sentence(results(cases)))
    assert "costs $0.45 per case there and $2.40 on the test rows" in said


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        (CASES.counts, ("bad", "should not be read as probabilities")),
        ([9000, 1000, 6000, 4000, 3000, 7000, 1000, 9000], ("good", "can be read as probabilities")),
    ],
)
def test_only_honest_scores_are_called_probabilities(counts, verdict):
    assert verdict in spans(calibration.calibration_sentence(results(replace(CASES, counts=np.array(counts)))))
