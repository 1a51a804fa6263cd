"""Marks outlast corrections, namesakes and a change of laptop."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from engine.progress import unwatched
from engine.teaching.classroom.assignment import Assignment
from engine.teaching.classroom.edits import Edits, Override
from engine.teaching.classroom.gradebook import grade
from engine.teaching.classroom.handin import HandIn, LessonRecord, decoded, encoded
from engine.teaching.classroom.hiding import spoiled_by
from engine.teaching.classroom.marks import marks_of
from engine.teaching.classroom.matching import begun
from engine.teaching.classroom.roster import near_name, read_roster, typed_roster
from engine.teaching.classroom.syllabus import built_in_units
from engine.teaching.classroom.tasks import Effort, answer_of, task_id
from engine.text.errors import InputError
from ui.cli.commands import main
from ui.teaching.class_files import write_assignment, write_edits
from ui.teaching.courses import open_course
from ui.wording import gradebook as words
from ui.wording.tries import stakes

FIXTURES = Path(__file__).parents[2] / "fixtures"
UNITS = {unit.name: unit for unit in built_in_units()}
HEAD = 'format = 2\nedition = "quiz"\ntitle = "Ofers"\nexample = "churn"\n'
CHOICE = """[[steps]]
title = "Misses"
text = "Choose."
[steps.question]
ask = "Which guards against misses?"
answers = [{ text = "Precision", feedback = "", right = true }, { text = "Recall", feedback = "" }]
"""
BILL = """[[steps]]
title = "The bill"
text = "Add it up."
set = { cutoff = 0.5, action_cost = 10 }
[steps.calculation]
ask = "What does it cost?"
figure = "cost"
"""
OWN = """[[steps]]
title = "By heart"
text = "Count."
[steps.calculation]
ask = "How many outcomes are there?"
number = 4
"""
QUIZ = HEAD + CHOICE + BILL + OWN
SWAPPED = QUIZ.replace('"Precision"', '"?"').replace('"Recall"', '"Precision"').replace('"?"', '"Recall"')
RIGHT = object()
ALL_RIGHT, ALL_WRONG = {0: [0], 1: [RIGHT], 2: [4]}, {0: [1], 1: [1], 2: [5]}


def sat(unit, student, tries):
    """Make a record as the window does, from the tries at each step's first task."""
    course, efforts = unit.prepare(student, unwatched), {}
    for index, attempts in tries.items():
        step = course.steps[index]
        task = step.scene.tasks[0]
        effort = begun(step.scene, index, task)
        for attempt in attempts:
            effort = effort.tried(step, task, answer_of(step) if attempt is RIGHT else attempt, False)
        efforts[task_id(index, task)] = effort
    return LessonRecord(unit.name, unit.title, efforts)


class Room:
    def __init__(self, folder):
        self.folder, self.files = folder, 0
        self.write(QUIZ)

    def write(self, text):
        (self.folder / "quiz.toml").write_text(text)
        [self.unit] = open_course(self.folder / "quiz.toml")

    def hand_in(self, student, tries, unit=None):
        self.files += 1
        unit = unit or self.unit
        work = HandIn(student, f"2030-01-{self.files:02}", {unit.edition: sat(unit, student, tries)})
        (self.folder / f"{self.files}.handin").write_bytes(encoded(work))

    def book(self, names=""):
        return grade(self.folder, [], open_course, roster=typed_roster(names) if names else None)

    def marks(self, names=""):
        return {each.name: (each.points, each.out_of) for each in self.book(names).students}


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


@pytest.mark.parametrize("quiz", [QUIZ, QUIZ.replace('edition = "quiz"\n', "")], ids=["named", "digested"])
def test_a_mended_title_keeps_the_marks(room, quiz):
    room.write(quiz)
    room.hand_in("Ada", ALL_RIGHT)
    room.write(quiz.replace("Ofers", "Offers"))
    assert room.marks() == {"Ada": (3, 3)}


def test_swapped_texts_regrade_and_say_whom(room):
    room.hand_in("Ada", {0: [1]})
    room.hand_in("Bo", {0: [0]})
    room.hand_in("Cy", {2: [4]})
    room.write(SWAPPED)
    book = room.book()
    assert words.changes(book).rows == [
        ("Ada", "Ofers", 1, 0, 1, "The key was corrected."),
        ("Bo", "Ofers", 1, 1, 0, "The key was corrected."),
    ]
    assert words.answers(book, book.students[:1]).rows[0][4:7] == ("Recall", "Recall", 1)
    assert words.summary(book) == "3 students · 2 were regraded"


def test_a_corrected_number_regrades(room):
    room.hand_in("Ada", ALL_WRONG)
    room.write(QUIZ.replace("number = 4", "number = 5"))
    assert words.changes(room.book()).rows == [("Ada", "Ofers", 3, 0, 1, "The key was corrected.")]


def test_an_answer_to_the_first_copy_is_marked_as_it_was_asked(room):
    room.hand_in("Ada", {1: [RIGHT]})
    room.write(QUIZ.replace("action_cost = 10", "action_cost = 12"))
    room.hand_in("Bo", {1: [RIGHT]})
    assert room.marks() == {"Ada": (1, 3), "Bo": (1, 3)}
    [change] = words.changes(room.book()).rows
    assert (change[0], "as it was asked" in change[-1]) == ("Ada", True)


def test_steps_may_move_and_a_removed_one_keeps_its_tries(room):
    room.hand_in("Ada", {0: [0], 1: [RIGHT], 2: [3, 4]})
    room.write(HEAD + OWN + BILL)
    book = room.book()
    assert [row[4] for row in words.answers(book, book.students).rows][::2] == ["3 → 4", "Precision"]
    assert room.marks() == {"Ada": (1.5, 2)}


def test_namesakes_have_a_row_each_until_they_are_merged(room):
    room.hand_in("Sam Lee", ALL_RIGHT)
    room.hand_in("Sam Lee", ALL_WRONG)
    assert room.marks() == {"Sam Lee": (3, 3), "Sam Lee [2.handin]": (0, 3)}
    write_edits(room.folder, Edits().given(["1.handin", "2.handin"], "Sam Lee"))
    [student] = room.book().students
    assert (student.points, [len(mark.effort.tries) for mark in student.every_mark]) == (3, [2, 2, 2])


def test_a_split_holds_when_the_files_are_renamed(room):
    room.hand_in("Sam Lee", ALL_RIGHT)
    room.hand_in("Sam Lee", ALL_WRONG)
    write_edits(room.folder, room.book().given(["2.handin"], "Sam Li"))
    (room.folder / "2.handin").rename(room.folder / "0.handin")
    assert room.marks() == {"Sam Lee": (3, 3), "Sam Li": (0, 3)}


def test_listed_namesakes_are_never_guessed(room):
    room.hand_in("Sam Lee (2)", ALL_RIGHT)
    room.hand_in("Sam Lee", {0: [0]})
    assert room.marks("Sam Lee (1)\nSam Lee (2)") == {"Sam Lee": (1, 3), "Sam Lee (1)": (0, 3), "Sam Lee (2)": (3, 3)}


def test_two_laptops_add_up_and_a_second_sitting_earns_nothing_more(room):
    room.hand_in("Ada", {0: [1], 1: [RIGHT]})
    room.hand_in("Ada", {0: [0], 2: [4]})
    assert room.marks("Ada") == {"Ada": (2, 3)}


def test_no_try_is_dropped(room):
    room.hand_in("Ada", {2: range(10, 50)})
    assert room.book().students[0].every_mark[2].effort.tries == tuple(range(10, 50))


def test_accents_make_neither_another_student_nor_other_homework(room):
    room.hand_in("Zoé Muñoz", {0: [RIGHT]}, UNITS["homework"])
    room.hand_in("zoe munoz", {1: [RIGHT]}, UNITS["homework"])
    assert room.marks() == {"Zoé Muñoz": (2, 9)}
    with_accents, without = (UNITS["homework"].prepare(name, unwatched).steps[0] for name in ("Zoé", "Zoe"))
    assert with_accents.basis == without.basis


def test_a_record_is_not_marked_on_another_students_cases(room):
    unit = UNITS["homework"]
    tries = sat(unit, "Ada", {1: [RIGHT]}).efforts["2.calculation"].tries
    copied = LessonRecord(efforts={"2.calculation": Effort(tries)}, drawn_for="ada")
    (room.folder / "bo.handin").write_bytes(encoded(HandIn("Bo", "", {unit.edition: copied})))
    assert room.marks() == {"Bo": (0, 9)}


def test_the_first_hand_ins_keep_their_homework_and_their_predictions(tmp_path):
    shutil.copy(FIXTURES / "accents-1.handin", tmp_path)
    [student] = grade(tmp_path, [], open_course).students
    assert (student.name, student.points, student.out_of) == ("Zoé", 15, 15)


def test_a_hand_in_of_the_second_version_is_regraded(room):
    shutil.copy(FIXTURES / "quiz-2.handin", room.folder)
    assert decoded((FIXTURES / "quiz-2.handin").read_bytes()).student == "Ada"
    assert room.marks() == {"Ada": (3, 3)}
    room.write(SWAPPED)
    assert room.marks() == {"Ada": (2, 3)}


def test_a_wrong_prediction_costs_nothing_but_shows_the_misconception():
    unit = UNITS["accuracy-trap"]
    marks = marks_of(unit.prepare("", unwatched), sat(unit, "", {2: [1]}))
    assert (sum(mark.worth for mark in marks), len(marks), marks[2].mistake) == (4, 5, "trusts_accuracy")


@pytest.mark.parametrize(
    ("name", "near"),
    [("Zoe Munoz", "Zoé Muñoz"), ("Munoz, Zoe", "Zoé Muñoz"), ("Zoé Muñoz", None), ("Student 12", None), ("Bo", None)],
)
def test_a_near_name_is_offered(name, near):
    assert near_name(name, ["Zoé Muñoz", "Student 13"]) == near


def test_a_skipped_lesson_counts_as_0_and_an_override_is_kept(room):
    lessons = {unit.edition: unit.title for unit in (room.unit, UNITS["homework"])}
    write_assignment(room.folder / "a.assignment", Assignment("a", "Week 1", lessons, False, ("Ada", "Bo")), None)
    room.hand_in("Ada", ALL_RIGHT)
    room.hand_in("Ada", {1: [RIGHT]}, UNITS["accuracy-trap"])
    assert room.marks() == {"Ada": (3, 12), "Bo": (0, 12)}
    write_edits(room.folder, Edits().overridden(Override("Bo", "quiz/1.question", 0.5, "Said it aloud.")))
    assert room.marks()["Bo"] == (0.5, 12)
    (room.folder / "gradebook.json").write_text("{")
    with pytest.raises(InputError, match="holds your changes"):
        room.book()


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (12),Current Score
    Points Possible,,,,,10,(read only)
"Muñoz, Zoé",41,007,zoe,A,9,90
"Lee, Sam",42,008,sam,A,,
"Student, Test",99,,f00,A,,
"""
MOODLE = """\ufeff"First name";"Last name";"ID number";Institution;"Email address";"Course total (Real)"
Zoé;Muñoz;007;;z@example.org;-
Sam;Lee;008;;s@example.org;-
"""


@pytest.mark.parametrize(
    ("listed", "header", "zoe"),
    [
        (CANVAS, "Student,ID,SIS User ID,SIS Login ID,Section", ["Muñoz, Zoé", "41", "007", "zoe", "A"]),
        (MOODLE, "First name,Last name,ID number,Email address", ["Zoé", "Muñoz", "007", "z@example.org"]),
    ],
    ids=["canvas", "moodle"],
)
def test_the_csv_has_the_platforms_own_columns(room, tmp_path_factory, capsys, listed, header, zoe):
    roster = tmp_path_factory.mktemp("list") / "list.csv"
    roster.write_text(listed, encoding="utf-8")
    room.hand_in("Zoe Munoz", {0: [0], 2: [3, 4]})
    room.hand_in("Visitor", {0: [0]})
    target = roster.with_name("marks.csv")
    assert main(["grade", str(room.folder), "--roster", str(roster), "--to", str(target), "--json"]) == 0
    said = capsys.readouterr()
    students = [(each["id"], each["handed_in"], each["points"]) for each in json.loads(said.out)["students"]]
    assert set(students) == {("007", True, 1.5), ("008", False, 0), (None, True, 1)}
    assert "not on the class list: Visitor" in said.err
    titles, sam, last = csv.reader(target.read_text(encoding="utf-8").splitlines())
    assert (titles, sam[-1], last) == ([*header.split(","), "Cutline"], "0", [*zoe, "1.5"])


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"Ada\nada\n"])
def test_a_list_that_names_nobody_clearly_is_refused(tmp_path, content):
    (tmp_path / "list.csv").write_bytes(content)
    with pytest.raises(InputError):
        read_roster(tmp_path / "list.csv")


def test_the_platforms_list_in_the_folder_gives_an_assignment_its_ids(room, tmp_path_factory, capsys):
    marks = tmp_path_factory.mktemp("out") / "marks.csv"
    write_assignment(room.folder / "a.assignment", Assignment("a", "Quiz", {"quiz": "Ofers"}, False, ("Zoé Li",)), None)
    room.hand_in("Zoé Li", ALL_RIGHT)
    main(["grade", str(room.folder), "--to", str(marks)])
    assert "need each student's id" in capsys.readouterr().err
    (room.folder / "other.csv").write_text("First name,Last name,ID number\nBo,Li,8\n")
    (room.folder / "class.csv").write_text("First name,Last name,ID number\nZoé,Li,7\n", encoding="utf-8")
    main(["grade", str(room.folder), "--to", str(marks)])
    assert not capsys.readouterr().err
    assert marks.read_text(encoding="utf-8").splitlines() == ["First name,Last name,ID number,Quiz", "Zoé,Li,7,3"]
    assert words.files_to_look_at(room.book()) == 1


def test_a_quarter_point_is_not_rounded():
    assert [words.shown(each) for each in (0.75, 5.25, 2.0, 1200)] == ["0.75", "5.25", "2", "1,200"]


def test_the_workbook_holds_every_students_answers_as_text(room, tmp_path_factory):
    for name in ("Ada", "=1+1", "B <b> & _x0041_ é"):
        room.hand_in(name, ALL_WRONG)
        room.hand_in(name, {0: [RIGHT], 1: [0.999]}, UNITS["homework"])
    path, book = tmp_path_factory.mktemp("out") / "grades.xlsx", room.book()
    main(["grade", str(room.folder), "--to", str(path)])
    wanted = [["" if cell is None else cell for cell in row] for row in words.answer_rows(book, book.students)]
    assert len(wanted) > 30
    assert CalamineWorkbook.from_path(path).get_sheet_by_name("Answers").to_python()[1:] == wanted


def test_a_step_that_returns_to_drawn_cases_gives_their_figure_away(room):
    steps = (("street", '[steps.calculation]\nask = "?"\nfigure = "precision"'), ("clinic", ""), ("street", ""))
    written = (
        f'[[steps]]\ntitle = "A"\ntext = "B"\ncases = "{on}"\nshow = ["precision"]\n{task}\n' for on, task in steps
    )
    room.write(HEAD + "".join(written))
    course = room.unit.prepare("", unwatched)
    assert [spoiled_by(at, course, LessonRecord(), True) for at in (1, 2)] == [[], [(0, "calculation")]]


@pytest.mark.parametrize("listed", ["Mia Roth", "Roth, Mia"])
def test_every_file_of_a_listed_student_is_theirs(room, listed):
    for step, tries in ALL_RIGHT.items():
        room.hand_in("Mia Roth", {step: tries})
    assert room.marks(listed) == {listed: (3, 3)}
    assert not words.files_to_look_at(room.book(listed))


def test_a_given_mark_outlasts_another_spelling_of_the_list(room):
    room.hand_in("Sam Lee (2)", ALL_WRONG)
    write_edits(room.folder, Edits().overridden(Override("Sam Lee (2)", "quiz/1.question", 0.5)))
    names = "Lee, Sam (1)\nLee, Sam (2)"
    assert room.marks(names) == {"Lee, Sam (1)": (0, 3), "Lee, Sam (2)": (0.5, 3)}
    write_edits(room.folder, room.book(names).edits.without("Lee, Sam (2)", "quiz/1.question"))
    assert room.marks(names)["Lee, Sam (2)"] == (0, 3)


def test_the_files_that_need_a_look_come_first(room):
    (room.folder / "z.txt").write_text("notes")
    assert [row[0] for row in words.files(room.book()).rows] == ["z.txt", "quiz.toml"]


def test_an_unmarked_prediction_says_that_a_marked_task_follows():
    steps = [step for unit in UNITS.values() for step in unit.prepare("", unwatched).steps]
    predictions = [step for step in steps if step.scene.question and step.scene.question.is_practice]
    said = {(len(step.scene.tasks) > 1, stakes(step, "question", True, True)) for step in predictions}
    plain = "This is a prediction, and is not marked."
    assert said == {(False, plain), (True, f"{plain} A marked task follows it.")}


def test_hand_ins_that_share_their_parts_keep_their_own_tries():
    for tries in ((1,), (1.0,), (True,), ("1",), ({"cutoff": 1},), ({"cutoff": 1.0},)):
        record = LessonRecord("a", "A", {"1.goal": Effort(tries)}, frozenset({0}), str(tries))
        work = HandIn("Ada", "2030-01-01", {"edition": record})
        assert repr(decoded(encoded(work))) == repr(work)
