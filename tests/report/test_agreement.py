"""No two parts of the headline, the report and the memo disagree, and none says more than the user gave."""

from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.checklist import checklist
from engine.analysis.report import complete
from engine.analysis.results import start
from engine.cases import Cases, Categories, Reading
from engine.teaching.examples import example_named
from engine.text.markup import plain, spans
from engine.text.numbers import modest
from tests.brute import random_cases
from tests.simulations import World
from ui.wording import advice, live_test, memo, memo_detail, outcomes, segments, uncertainty
from ui.wording.compare import policy_table
from ui.wording.memo_risks import risks
from ui.wording.report import as_text, sections

OFFER = {"false_alarm_cost": 0, "action_cost": 15}


def churn(**chosen):
    example = example_named("churn")
    return start(example.cases(), {**example.settings, **chosen})


def sentences(report):
    results = report.results
    parts = [part for section in sections(report).values() for part in section if isinstance(part, str)]
    return [
        outcomes.headline(results),
        memo.saving_note(results),
        memo.departure(results),
        memo.passing(results),
        *risks(report),
        *parts,
    ]


def coloured(report, colour):
    return [text for sentence in sentences(report) for style, text in spans(sentence) if style == colour]


def test_a_share_at_which_it_loses_is_marked_everywhere():
    results = churn(cutoff=0.19, **OFFER, success_share=0.65)
    assert results.decision.saving == 0.65 * 490 * 60 - 1420 * 15
    assert results.decision.standing == "loses"
    assert "It costs more than doing nothing." in memo.departure(results)
    assert ("bad", "more than doing nothing") in spans(outcomes.headline(results))
    assert ("bad", "65%") in spans(live_test.saving_sentence(results))
    assert [row.key for row in policy_table(results).rows if row.style == "good"] == ["cheapest"]
    assert "no test can show that it does" in live_test.plan_sentence(results)


def test_paying_leads_the_live_test():
    said = plain(live_test.plan_sentence(churn(cutoff=0.19, **OFFER, success_share=0.8)))
    assert said.index("3,356") < said.index("groups of 33")


@pytest.mark.parametrize(("amount", "shown"), [(26260, 26200), (73.6, 73), (4.567, 4.56), (-14.2, -15), (0.3, 0.3)])
def test_rounding_never_lifts_a_saving_to_expect(amount, shown):
    assert modest(amount) == shown


def test_a_share_that_nobody_gave_takes_no_saving_away():
    report = complete(start(random_cases(4000), {"miss_cost": 4, "false_alarm_cost": 1, "cutoff": "cheapest"}))
    assert report.results.decision.saving == 4 * report.results.outcomes.tp - report.results.outcomes.fp
    assert report.results.experiment is None
    assert "loses" not in as_text(report)
    assert "good" in dict(spans(advice.recommendation(report.results)))


def test_costs_that_nobody_set_give_no_verdict_and_the_goal_leads():
    cases = random_cases(2000)
    report = complete(start(cases, {"required_recall": 0.95, "cutoff": "guaranteed_recall"}))
    assert report.results.decision.saving < 0
    assert not coloured(report, "bad")
    assert "doing nothing." not in as_text(report)
    assert plain(outcomes.headline(report.results)).startswith("Your goal: recall ≥ 95%. At ")
    assert "95% sure of that recall" in advice.recommendation(report.results)
    assert "short of the 95% required" in risks(complete(start(cases, {"required_recall": 0.95})))[0]
    assert (memo.saving_note(report.results), memo.spending(report.results)) == ("", [])


def test_a_requirement_that_is_only_just_met_comes_with_a_warning():
    results = start(random_cases(2000), {"cutoff": "best_recall_at_precision"})
    assert "may well fall short" in advice.recommendation(results)


@pytest.mark.parametrize("seed", range(5))
def test_sixty_rows_of_noise_earn_nothing_green(seed):
    random = np.random.default_rng(seed)
    groups = Categories(random.integers(3, size=60).astype(np.int32), ("a", "b", "c"))
    cases = Cases("", random.random(60), random.random(60) < 0.25, segments=groups)
    report = complete(start(cases, {"miss_cost": 3, "false_alarm_cost": 1, "cutoff": "cheapest"}))
    assert not [text for text in coloured(report, "good") if text != "3"]  # the costs' own ratio
    assert "good" not in dict(spans(advice.recommendation(report.results)))
    assert "done" not in [checklist(report.results)[item] for item in ("cutoff", "calibration", "segments")]


def test_held_out_rows_that_differ_are_a_problem_on_the_first_page():
    random = np.random.default_rng(0)
    parts = [World(3000, rate).draw(random) for rate in (0.05, 0.18)]
    scores, labels = (np.concatenate([getattr(part, name) for part in parts]) for name in ("scores", "labels"))
    report = complete(
        start(
            Cases("", scores, labels, is_test=np.arange(6000) >= 3000),
            {"miss_cost": 10, "false_alarm_cost": 1, "cutoff": "cheapest"},
        )
    )
    assert plain(risks(report)[0]).startswith("Problem. The held-out rows differ")
    assert "good" not in dict(spans(advice.recommendation(report.results)))
    assert coloured(report, "good") == ["10"]  # the costs' own ratio


def test_every_weak_segment_is_named():
    right = {"north": 900, "poor": 700, "south": 900, "worst": 550, "east": 900}  # of each class's 1,000
    counts = np.array([[hits, 1000 - hits, 1000 - hits, hits] for hits in right.values()]).ravel()
    groups = Categories(np.arange(5, dtype=np.int32).repeat(4), tuple(right))
    cases = Cases("", np.tile([0.9, 0.9, 0.1, 0.1], 5), np.tile([True, False], 10), counts, segments=groups)
    results = start(cases, {})
    assert "poor (AUC 0.70 against 0.90), worst (AUC 0.55 against 0.85)." in plain(segments.segments_sentence(results))


def test_scores_that_run_opposite_ways_get_no_verdict():
    cases = random_cases(500)
    results = start(replace(cases, other_scores=-cases.scores, reading=Reading(score="new", compare="old")), {})
    assert plain(uncertainty.comparison_sentence(results)).endswith("so they are not compared.")


@pytest.mark.parametrize("labels", [[0, 0, 0], [1, 1, 1], [0, 1, 1]])
@pytest.mark.parametrize("cutoff", [None, 0, 0.5])
@pytest.mark.parametrize(
    "chosen",
    [
        {"required_precision": 1},
        {"miss_cost": 0, "false_alarm_cost": 0, "success_share": 0},
        {"miss_cost": 5, "action_cost": 1, "success_share": 1, "review_cutoff": 0, "capacity": 0, "repaired": True},
        {"required_recall": 1, "review_cutoff": 0},
    ],
)
def test_the_smallest_data_still_gets_whole_sentences(labels, cutoff, chosen):
    groups, is_test = Categories(np.array([0, 1, 1] * 2, np.int32), ("a", "b")), np.arange(6) > 2
    cases = Cases("", np.array([0.2, 0.2, 1] * 2), np.array(labels * 2, bool), segments=groups, is_test=is_test)
    report = complete(start(cases, {**chosen, "cutoff": cutoff}))
    said = [
        *sentences(report),
        *memo_detail.assumptions(report.results),
        *(text for _, text in memo_detail.checklist_texts(report).values()),
    ]
    assert all(plain(sentence).endswith(".") for sentence in said if sentence)
    assert not any(word in as_text(report).split() for word in ("None", "nan", "inf"))
