"""The figures of a diagnostic test, and what the units on tests, fairness and the vendor claim."""

import json
import math
import warnings
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from sklearn import metrics

from engine.analysis.report import policy_json
from engine.analysis.results import start
from engine.counting.outcomes import Outcomes
from engine.teaching.classroom.gradebook import grade
from engine.teaching.classroom.handin import SUFFIX, HandIn, LessonRecord, encoded
from engine.teaching.classroom.syllabus import built_in_units
from engine.teaching.classroom.tasks import Effort, credit, is_right, locked
from engine.teaching.course import prepare_lesson
from engine.teaching.lessons import built_in_lessons
from engine.teaching.sandbox import PAPER, Sandbox
from engine.text.errors import InputError
from ui.wording.gradebook import answer_rows
from ui.wording.lessons import written


@cache
def steps_of(name):
    return prepare_lesson(built_in_lessons()[name]).steps


@pytest.mark.parametrize("cells", [(9, 4, 2, 30), (0, 4, 2, 30), (9, 4, 0, 30), (1, 7, 5, 2)])
def test_the_figures_of_a_test_equal_scikit_learns(cells):
    labels, flags = np.repeat([1, 0, 1, 0], cells), np.repeat([1, 1, 0, 0], cells)
    found = Outcomes(*cells)
    with warnings.catch_warnings(action="ignore"):
        assert (found.lr_positive, found.lr_negative) == pytest.approx(metrics.class_likelihood_ratios(labels, flags))
    assert found.npv == pytest.approx(metrics.precision_score(labels, flags, pos_label=0))
    odds = found.chance_before / (1 - found.chance_before)
    for ratio, chance in (
        (found.lr_positive, found.chance_after_positive),
        (found.lr_negative, found.chance_after_negative),
    ):
        assert chance == pytest.approx(odds * ratio / (1 + odds * ratio))


@pytest.mark.parametrize(
    ("cells", "ratios"),
    [
        ((3, 0, 1, 5), (math.inf, 0.25)),
        ((3, 5, 1, 0), (0.75, math.inf)),
        ((0, 0, 4, 5), (None, 1)),
        ((4, 5, 0, 0), (1, None)),
        ((0, 2, 0, 5), (None, None)),
        ((2, 0, 5, 0), (None, None)),
    ],
)
def test_a_ratio_over_nothing_is_infinite_or_undefined(cells, ratios):
    assert (Outcomes(*cells).lr_positive, Outcomes(*cells).lr_negative) == ratios


def test_an_infinite_ratio_is_a_sign_in_a_lesson_and_null_in_the_json():
    results = start(Sandbox(100, 0.2, sensitivity=0.5, specificity=1).cases(), {})
    assert (written(results, "lr_positive"), written(results, "lr_negative")) == ("∞", "0.5")
    found = json.loads(json.dumps(policy_json(results.current), allow_nan=False))
    assert (found["lr_positive"], found["lr_negative"], found["chance_after_negative"]) == (None, 0.5, 1 / 9)


@pytest.mark.parametrize("paper", [(0.9731, 0.6204, 0.003), (1, 0, 0.8), (0.0001, 0.9999, 0.5)])
def test_a_papers_figures_give_bayes_rule(paper):
    found, cleared, rate = paper
    outcomes = start(replace(PAPER, sensitivity=found, specificity=cleared).cases(), {"base_rate": rate}).outcomes
    assert (outcomes.recall, outcomes.specificity, outcomes.chance_before) == pytest.approx(paper)
    assert outcomes.chance_after_positive == pytest.approx(found * rate / (found * rate + (1 - cleared) * (1 - rate)))
    assert outcomes.lr_positive == pytest.approx(found / (1 - cleared))


@pytest.mark.parametrize("rates", [(0.9, None), (1.2, 0.5)])
def test_half_a_test_or_an_impossible_one_is_refused(rates):
    with pytest.raises(InputError, match="both a sensitivity and a specificity"):
        replace(PAPER, sensitivity=rates[0], specificity=rates[1])


def test_no_two_cutoffs_meet_two_of_the_fairness_goals():
    steps = [step for step in steps_of("fair-to-whom") if step.scene.goal]
    cases, cutoffs = steps[0].results.study.cases, np.arange(1, 100) / 100

    def counted(code):
        own = cases.segments.codes == code
        flags, labels = cases.scores[own] >= cutoffs[:, None], cases.labels[own]
        flagged, tp = flags.sum(1), flags[:, labels].sum(1)
        return zip(
            cutoffs.tolist(), flagged, np.c_[flagged / 200, tp / labels.sum(), tp / flagged.clip(1)], strict=True
        )

    met = []
    for (hill, here, ours), (river, there, theirs) in product(counted(0), counted(1)):
        closed = (abs(ours - theirs) <= 0.03 + 1e-9).tolist()
        if 110 <= here + there <= 130 and any(closed):
            met.append(closed)
            results = steps[0].results
            settings = results.changed(results.moved_in("Hill School", hill)).moved_in("River School", river)
            assert [is_right(step, "goal", locked(step, settings)) for step in steps] == closed
    assert set(np.sum(met, axis=1)) == {1}
    assert min(np.sum(met, axis=0)) >= 20


def test_the_vendor_tells_the_truth_and_is_still_not_worth_the_price():
    meeting = steps_of("vendor")[1]
    results, segments = meeting.results, meeting.results.study.models.segments
    assert (results.outcomes.accuracy, meeting.findings[0].outcomes.accuracy) == (0.95, 0.96)
    assert results.current.saving < 50_000 < results.plan.policies.cheapest.saving
    assert segments["Electric"].auc_value < 0.6 < 0.9 < segments["Diesel"].auc_value


def test_few_blind_choices_of_questions_earn_the_point_and_further_ones_add_nothing():
    meeting = steps_of("vendor")[1]
    marks = [credit(meeting, "inquiry", Effort(asked)) for asked in combinations(range(9), 6)]
    assert [marks.count(mark) for mark in (1, 0.5, 0)] == [4, 30, 50]
    assert credit(meeting, "inquiry", Effort(tuple(range(8, -1, -1)))) == 0


def test_an_inquiry_that_leaves_no_choice_is_refused():
    lesson = built_in_lessons()["vendor"]
    step = replace(lesson.steps[1], inquiry=replace(lesson.steps[1].inquiry, most=9))
    with pytest.raises(InputError, match="not enough for all"):
        prepare_lesson(replace(lesson, steps=(step,)))


def test_the_gradebook_lists_the_questions_asked_and_both_cutoffs(tmp_path):
    fair, meeting = steps_of("fair-to-whom")[2], Effort((5, 0, 1, 2, 3, 6))
    efforts = {"vendor": {"2.inquiry": meeting}, "fair-to-whom": {"3.goal": Effort((locked(fair, fair.solution),))}}
    records = {built_in_lessons()[name].edition: LessonRecord(name, "", each) for name, each in efforts.items()}
    (tmp_path / f"Ada{SUFFIX}").write_bytes(encoded(HandIn("Ada", "2030-01-01T00:00:00Z", records)))
    book = grade(tmp_path, built_in_units(), None)
    answers = {row[4]: row[6] for row in answer_rows(book, book.students) if row[4]}
    assert answers.pop("Hill School: 0.55 · River School: 0.22") == 1
    [(asked, points)] = answers.items()
    assert (asked.split(" → ")[0], asked.count("?"), points) == ("Which method does the model use?", 6, 0.5)
