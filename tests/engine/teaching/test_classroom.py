import hashlib
import json
import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from engine.progress import unwatched
from engine.teaching.classroom.arithmetic import worked_out
from engine.teaching.classroom.gradebook import grade
from engine.teaching.classroom.handin import HandIn, LessonRecord, decoded, encoded
from engine.teaching.classroom.hiding import gives_away
from engine.teaching.classroom.marks import marks_of
from engine.teaching.classroom.syllabus import built_in_units, earlier_units
from engine.teaching.classroom.tasks import Effort, answer_of, credit, is_right, locked, read_answer, slip_of, task_id
from engine.teaching.drawn import open_drawn, shuffled
from engine.teaching.inquiry import telling
from engine.teaching.quantities import quantity
from engine.text.errors import InputError
from ui.teaching.courses import open_course
from ui.wording.marking import accepted_cutoffs, accepted_figures
from ui.wording.tries import right_figure

FIXTURES = Path(__file__).parents[2] / "fixtures"
UNITS = {unit.name: unit for unit in built_in_units()}


@cache
def course_of(name, student="Ada"):
    return UNITS[name].prepare(student, unwatched)


def right(step, task):
    if task == "question":
        return [answer.right for answer in step.scene.question.answers].index(True)
    return answer_of(step) if task == "calculation" else locked(step, step.solution)


def record_of(course, strategy):
    efforts = {
        task_id(index, task): strategy(index, step, task)
        for index, step in enumerate(course.steps)
        for task in step.scene.tasks
    }
    return LessonRecord(course.lesson.name, course.lesson.title, efforts)


def careful(index, step, task):
    if task == "inquiry":
        return Effort(tuple(telling(step.scene.inquiry)))
    return Effort((right(step, task),))


def homework(student, written="2030-01-01T00:00:00Z", strategy=careful):
    return HandIn(student, written, {UNITS["homework"].edition: record_of(course_of("homework", student), strategy)})


@pytest.mark.parametrize("name", UNITS)
def test_blind_strategies_earn_no_full_mark(name):
    course = course_of(name)

    def share(strategy):
        marks = marks_of(course, record_of(course, strategy))
        return sum(mark.credit for mark in marks) / sum(mark.worth for mark in marks)

    def blind(student, place, cutoffs):
        def strategy(index, step, task):
            if task == "inquiry":
                seats = shuffled(len(step.scene.inquiry.leads), student, UNITS[name].edition, index, task)
                return Effort(tuple(seats[:: place or 1]))
            if task == "question":
                order = shuffled(len(step.scene.question.answers), student, UNITS[name].edition, index)
                return Effort((order[place], *order))
            scores = step.results.study.cases.scores  # the sweep goes along the axis, whatever its scale
            places = (
                cutoffs if step.results.sweep.within_unit else np.interp(cutoffs, (0, 1), (min(scores), max(scores)))
            )
            tries = tuple(locked(step, step.results.moved(float(each))) for each in places)
            return Effort((0.5,) if task == "calculation" else tries)

        return strategy

    assert share(careful) == 1
    assert share(lambda *task: replace(careful(*task), shown=True)) == 0
    sweep = np.linspace(1, 0, 12).round(2).tolist()
    shares = [
        share(blind(student, place, way)) for student in "abcdef" for place in (0, -1) for way in (sweep, sweep[::-1])
    ]
    assert max(shares) < 1
    assert np.mean(shares) < 0.45


def test_the_right_answer_has_no_favourite_place():
    places = [shuffled(4, student, "edition", 0).index(0) for student in range(2000)]
    assert all(420 < places.count(place) < 580 for place in range(4))


def test_help_and_second_tries_cost_points():
    step = course_of("precision-and-recall").steps[0]
    good, bad = answer_of(step), 0.1
    efforts = [Effort((good,)), Effort((bad, good)), Effort((good,), hinted=True), Effort((bad, bad, good))]
    efforts.append(Effort((bad, good), in_test=True))
    assert [credit(step, "calculation", each) for each in efforts] == [1, 0.5, 0.5, 0, 0]


@pytest.mark.parametrize("text", ["62.5%", "62,5", "63", "0.625", "5/8", "5/(5+3)", "100 × 5 ÷ (20 − 12)"])
def test_a_share_is_typed_in_any_usual_way(text):
    step = course_of("precision-and-recall").steps[1]
    assert is_right(step, "calculation", read_answer(step, text))


@pytest.mark.parametrize("text", ["131/(131+63", "131/", "2(3)", "1/(2-2)", "1e200*1e200", "two+2", "()"])
def test_a_broken_sum_is_refused(text):
    with pytest.raises(InputError):
        read_answer(course_of("precision-and-recall").steps[0], text)


def test_a_sum_is_worked_out_as_python_would():
    random = np.random.default_rng(0)

    def made_up(depth):
        if not depth:
            return str(random.integers(1, 99) + 0.37)
        form = random.choice(["{}{}{}", "({}{}{})", "-({}{}{})"])
        return form.format(made_up(depth - 1), random.choice(list("+-*/")), made_up(random.integers(depth)))

    for text in map(made_up, [1, 2, 3] * 60):
        assert worked_out(text, float) == pytest.approx(eval(text))


def test_the_key_accepts_just_the_cutoffs_that_the_window_does():
    for student in "abcdefgh":
        for step in course_of("homework", student).steps[6:8]:
            ends = [float(each) for each in re.findall(r"\d\.\d\d", accepted_cutoffs(step))]
            for cutoff in np.arange(0.005, 1, 0.005).round(3).tolist():
                is_accepted = any(low < cutoff <= high for low, high in zip(ends[::2], ends[1::2], strict=True))
                assert is_accepted == is_right(step, "goal", {"cutoff": cutoff})


@pytest.mark.parametrize("name", UNITS)
def test_the_keys_figures_are_right_in_the_window(name):
    for step in (each for each in course_of(name).steps if each.scene.calculation):
        for text in (right_figure(step), *re.findall(r"\d[\d.]*\d%?", accepted_figures(step))):
            assert is_right(step, "calculation", read_answer(step, text))


def test_no_step_of_the_homework_gives_another_away():
    for student in "abcdefgh":
        for step, later in combinations(course_of("homework", student).steps, 2):
            assert not any(gives_away(later, step, task) for task in step.scene.tasks)


def test_all_is_not_near_enough_to_nearly_all():
    step = next(unit for unit in earlier_units() if unit.name == "accuracy-trap").prepare("", unwatched).steps[1]
    assert [is_right(step, "calculation", read_answer(step, text)) for text in ("99.7", "100")] == [True, False]


def test_homework_is_the_same_everywhere():
    results = open_drawn("homework", "  ADA ")
    cases = results.study.cases
    rows = json.dumps([cases.scores.tolist(), cases.labels.tolist()])
    assert hashlib.sha256(rows.encode()).hexdigest()[:16] == "3379f8a2e9716205"
    assert (results.outcomes.tp, results.outcomes.fp, results.outcomes.fn) == (10, 11, 2)
    assert UNITS["homework"].edition == "d4aab0bde263"  # with another, earlier hand-ins would have no mark


def test_homework_differs_is_solvable_and_shows_a_swap():
    seen = set()
    for number in range(60):
        course = UNITS["homework"].prepare(str(number), unwatched)  # which proves each goal
        step, cases = course.steps[1], course.steps[1].results.study.cases
        seen.add(cases.scores.tobytes())
        recall = step.results.outcomes.recall
        assert not is_right(step, "calculation", recall)
        assert slip_of(step, recall).mistake == "swaps_precision_recall"
        lists = [cases.labels[cases.scores >= each] for each in cases.scores]
        fewest = min(len(each) for each in lists if 5 * each.sum() >= 4 * cases.labels.sum())
        most = max(each.sum() for each in lists if each.mean() >= 0.75)
        assert (cases.scores >= course.steps[6].solution.cutoff).sum() == fewest
        assert cases.labels[cases.scores >= course.steps[7].solution.cutoff].sum() == most
        assert quantity(step.results, "score_sum")[0] == pytest.approx(cases.scores.sum(), abs=0.51)
    assert len(seen) == 60


def test_the_two_populations_have_one_test():
    street, clinic = (open_drawn(name).outcomes for name in ("street", "clinic"))
    assert (street.recall, street.false_positive_rate) == (clinic.recall, clinic.false_positive_rate) == (0.9, 0.1)


def test_no_file_is_dropped_and_copied_answers_do_not_fit(tmp_path):
    edition = UNITS["homework"].edition

    def with_try(student, task, attempt):
        return encoded(HandIn(student, "", {edition: LessonRecord(efforts={task: Effort((attempt,))})}))

    (tmp_path / "inner").mkdir()
    contents = {
        "inner/ada": encoded(homework("Ada", "2030-01-02T00:00:00Z")),
        "ada again": encoded(homework("ada", strategy=lambda *_: Effort())),
        "copied": encoded(replace(homework("Ada"), student="Bo")),
        "cut": encoded(homework("Cy"))[:200],
        "edited": encoded(homework("Cy")).replace(b'"Cy"', b'"Di"'),
        "deep": b'"cutline hand-in"'.rjust(100_000, b"["),
        "essay": b"\xff\x00",
        "later": b'{"kind": "cutline hand-in", "version": 3}',
        "other course": encoded(HandIn("Ed", "", {"0": LessonRecord(title="Rocks")})),
        "no such answer": with_try("Flo", "9.question", -1),
        "free mistakes": with_try("Gus", "7.goal", {"required_recall": 1}),
        "words": with_try("Hal", "7.goal", {"cutoff": "low"}),
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    book = grade(tmp_path, [], open_course)
    assert {remark.file: remark.code for remark in book.remarks} == {
        **dict.fromkeys(("cut", "edited", "deep", "no such answer", "free mistakes", "words"), "damaged"),
        "inner/ada": "joined",
        "essay": "foreign",
        "later": "newer",
        "other course": "unknown_lesson",
    }
    shares = {student.name: student.share(edition) for student in book.students}
    assert (shares["ada"], shares["Ed"]) == (1, None)
    assert shares["Bo"] < 0.5


def test_a_course_and_a_hand_in_of_the_first_format_are_marked():
    assert decoded((FIXTURES / "class-1" / "swapper.handin").read_bytes()).student == "Swaps them"
    book = grade(FIXTURES / "class-1", [], open_course)
    [student] = book.students
    assert [mark.credit for mark in student.every_mark] == [0.5, 0.5, 0, 1]
    assert book.held == [("swaps_precision_recall", 1)]
