"""Every goal of every built-in lesson shows what it needs, and a miss says which way to go."""

import shutil
from pathlib import Path

import pytest

from engine.analysis.results import revised
from engine.teaching.classroom.gradebook import grade
from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.hiding import parts_in_window, spoiled_by
from engine.teaching.classroom.syllabus import earlier_units
from engine.teaching.classroom.tasks import Effort, is_right, locked, outcome_of, read_answer
from engine.teaching.goals import SOUGHT, gauges, way_on
from engine.teaching.lessons import built_in_lessons, lesson_named
from engine.teaching.quantities import quantity
from engine.text.clinical import TERMS, in_clinical_words
from tests.engine.teaching.test_classroom import course_of
from ui.teaching.courses import open_course
from ui.wording.tries import calculation_feedback, figure_title, goal_feedback

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASED_MARKS = {
    "sort-by-hand": (4, 4), "accuracy-trap": (5.5, 6), "four-outcomes": (4.5, 5), "precision-and-recall": (7, 8),
    "tested-positive": (4.5, 5), "jumpy-at-the-top": (4.5, 5), "harmonic-f1": (3.5, 4), "which-mistake": (5.5, 6),
    "costs": (5.5, 6), "ranking": (5.5, 6), "capacity-and-tiers": (6, 7), "honest-probabilities": (6.5, 7),
    "what-averages-hide": (4.5, 5), "forecast": (6, 7), "challenge": (1, 2), "homework": (8.5, 9),
}  # fmt: skip


def goals_of(name):
    """List each goal that has more than one try, with the steps that come after it."""
    steps = course_of(name).steps
    return [(step, steps[at + 1 :]) for at, step in enumerate(steps) if step.scene.goal and not step.unseen]


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_figure_of_a_goal_is_on_the_screen_by_name(name):
    for step, later in goals_of(name):
        goal, shown = step.scene.goal, {gauge.figure for gauge in gauges(step, later)}
        for figure in (*goal.at_least, *goal.at_most):
            watched = SOUGHT.get(figure, figure)
            is_in_tiles = watched in ("tp", "fp", "fn", "tn") and "tiles" in parts_in_window(step.results.settings)
            assert watched in (*shown, None) or is_in_tiles, (step.scene.name, figure)
        assert all(figure_title(step.results, figure) != figure for figure in shown), step.scene.name


@pytest.mark.parametrize("name", built_in_lessons())
def test_following_the_feedback_meets_every_goal(name):
    for step, _ in goals_of(name):
        opening = locked(step, step.results.settings)
        said = goal_feedback(step, Effort((opening,)), in_test=False)
        assert "Not yet" in said
        assert any(word in said for word in ("Move", "Raise", "Lower", "Press", "Try another")), step.scene.name
        if step.scene.goal.solution.keys() - {"cutoff"}:
            continue
        choices = step.results.plan.choices
        low, high = 0, choices.last
        while low <= high:
            middle = (low + high) // 2
            attempt = {"cutoff": choices.cutoff_for(choices.row(middle))}
            if is_right(step, "goal", attempt):
                break
            is_left = way_on(step, outcome_of(step, attempt)).change == "more"
            low, high = (middle + 1, high) if is_left else (low, middle - 1)
        assert low <= high, step.scene.name


@pytest.mark.parametrize(
    ("name", "number", "typed", "said"),
    [
        ("costs", 2, "20", "Right: 0.2."),
        ("costs", 2, "25", "You divided by the miss alone."),
        ("costs", 2, "0.1", "too low"),
        ("costs", 5, "$5,000", "Right: 5000."),
        ("costs", 5, "50000", "too high"),
        ("diagnostic-test", 1, "680/700", "You divided by all who were not flagged"),
        ("diagnostic-test", 6, "6/24", "Those are the odds."),
        ("fair-to-whom", 6, "30", "too low"),
        ("vendor", 3, "56000", "The false alarms cost something too."),
    ],
)
def test_a_typed_number_is_understood_and_a_miss_says_why_or_which_way(name, number, typed, said):
    step = course_of(name).steps[number - 1]
    assert said in calculation_feedback(step, Effort((read_answer(step, typed),)), in_test=False)


def test_a_figure_that_is_quoted_for_other_cases_is_given_away_if_it_is_the_same():
    assert spoiled_by(5, course_of("diagnostic-test"), LessonRecord(), False) == [(4, "calculation")]


@pytest.mark.parametrize("name", ["four-outcomes", "diagnostic-test"])
def test_clinical_words_do_not_explain_a_term_by_itself(name):
    [point] = [each for each in built_in_lessons()[name].remember if "word for" in each or "Doctors say" in each]
    assert in_clinical_words(point, TERMS) == point


def test_a_gauge_never_shows_what_is_still_to_be_worked_out():
    steps = course_of("homework").steps
    assert [gauge.figure for gauge in gauges(steps[6], [])] == ["recall", "flagged"]
    assert [gauge.figure for gauge in gauges(steps[6], steps)] == ["flagged"]


@pytest.mark.parametrize("name", built_in_lessons())
def test_whoever_is_ringed_exists_and_the_teacher_has_a_guide(name):
    lesson = built_in_lessons()[name]
    for step in course_of(name).steps:
        answers = step.scene.question.answers if step.scene.question else ()
        for ringed in filter(None, (step.results.display.ringed, *(answer.ringed for answer in answers))):
            assert set(ringed) <= set(step.results.study.cases.scores.tolist())
    assert all((lesson.minutes, lesson.teacher.goals, lesson.teacher.questions, lesson.teacher.mistakes))
    assert not lesson.is_core or all(step.notes for step in lesson.steps)


def test_the_first_four_lessons_open_on_the_same_people():
    first, *others = (course_of(name).steps[0].results.study.cases for name in list(built_in_lessons())[:4])
    assert all(each.scores.tolist() == first.scores.tolist() for each in others)


def test_the_saving_that_the_lesson_on_costs_quotes_is_the_best_on_the_score():
    step = course_of("costs").steps[-1]
    by_score = revised(step.results, step.results.settings.replace(rank_by="score", cutoff=0.5))
    assert f"${round(float(quantity(by_score, 'cheapest.saving')[0]), -3):,.0f}" in step.scene.caption


def test_a_hand_in_of_every_released_lesson_keeps_its_marks(tmp_path):
    shutil.copy(FIXTURES / "every-lesson-1.handin", tmp_path)
    book = grade(tmp_path, [], open_course)
    [student] = book.students
    marks = {unit.name: student.marks[unit.edition] for unit in book.units}
    assert {name: (sum(mark.credit for mark in each), len(each)) for name, each in marks.items()} == RELEASED_MARKS
    assert not book.remarks
    assert [lesson_named(name).name for name in RELEASED_MARKS] == list(RELEASED_MARKS)
    assert not {unit.edition for unit in earlier_units()} & {each.edition for each in built_in_lessons().values()}
