"""A test is set, sat at two laptops, corrected and marked, all through the window."""

import json
import shutil
import time
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from engine.source import Source
from engine.teaching.classroom.assignment import Assignment, read_assignment
from engine.teaching.classroom.handin import read_hand_in
from engine.teaching.classroom.syllabus import unit_of
from engine.teaching.lessons import built_in_lessons
from ui.cli.commands import main
from ui.state import preferences
from ui.state.troubles import Troubles
from ui.teaching.class_files import write_assignment
from ui.teaching.courses import grade_folder
from ui.teaching.journal import Journal
from ui.wording import gradebook as words

FIXTURES = Path(__file__).parents[1] / "fixtures"


def said(app):
    return " ".join(each.text() for each in app.all(QLabel))


def cells_of(table, *columns):
    return [[table.item(row, at).text() for at in columns] for row in range(table.rowCount())]


def click_row(app, table, row):
    table.scrollToItem(table.item(row, 0))
    place = table.viewport().mapTo(app.top(), table.visualItemRect(table.item(row, 0)).center())
    app.drag(place, window=app.top())


def edit_step(app, row):
    app.window.side.edit_story()
    app.settle()
    app.window.side.scenes.list.setCurrentRow(row)
    app.settle()


def start_first(app):
    shelf = app.window.side.lessons.shelf
    shelf.list.setCurrentRow(0)
    shelf.list.setFocus()
    app.press("Return")


def set_a_test(app, target):
    app.window.menus.run("set_assignment")
    app.activate()
    lessons = app.named("assignment_lessons")
    for row in (0, 4):
        lessons.setCurrentRow(row)
        QTest.keyClick(lessons, Qt.Key.Key_Space)
    app.named("class_list").setPlainText("Sam Lee (1)\nSam Lee (2)\nZoé")
    app.click(app.named("assignment_test"))
    app.click("Save the students' copy…")
    app.name_file(target)


def test_a_test_from_setting_to_marks(launch, tmp_path):
    folder = tmp_path / "sat"
    folder.mkdir()
    teacher = launch(Source(Path(shutil.copy(FIXTURES / "class-1" / "course.cutline", tmp_path))))
    edit_step(teacher, 4)
    assert not teacher.all(QWidget, "scene_move") + teacher.all(QWidget, "scene_data")
    teacher.choose(teacher.named("scene_task"), "Write a short")
    teacher.type("scene_writing_ask", "Why?")
    edit_step(teacher, 2)
    teacher.choose(teacher.named("scene_figure"), "A number of my own")
    teacher.type("scene_number", "12")
    assert "The answer is 12." in said(teacher)
    set_a_test(teacher, folder / "test.assignment")

    first = launch()
    first.drop(folder / "test.assignment")
    page = first.window.side.lessons
    assert [unit.title for unit in page.shelf.units] == ["Biopsies", "The accuracy trap"]
    assert (first.window.document.scenes, page.keeps_key) == ((), True)
    assert sum(first.tiles) == 400  # and not the example on which built-in lessons ask
    first.choose(first.named("listed_student"), "Sam Lee (2)")
    start_first(first)
    assert "1 point. You have one try." in said(first)
    for command in ("memo", "add_scene", "worksheets", "gradebook"):
        first.window.menus.run(command)
        assert not first.window.menus.actions[command].isEnabled()
    first.do_task("50")
    first.click("All lessons")
    assert sum(first.tiles) == 400  # the test's own cases have gone
    first.click("Hand in…")
    first.name_file(folder / "first.handin")
    assert first.named("listed_student").currentText() == ""

    (preferences.folder() / "progress.json").unlink()
    second = launch(Source(folder / "test.assignment"))
    second.drop(folder / "first.handin")
    start_first(second)
    page = second.window.side.lessons
    assert (page.journal.student, page.index) == ("Sam Lee (2)", 1)
    for answer in ("12", 1):
        second.do_task(answer)
        second.click(page.next)
    QTest.keyClicks(second.named("written_answer"), "Misses kill.")
    second.click("Back")
    second.click(page.next)
    assert second.named("written_answer").toPlainText() == "Misses kill."
    second.press("Ctrl+Return")
    second.click(page.next)
    second.click("Hand in…")
    second.name_file(folder / "second.handin")
    second.click("Next lesson")
    assert "Sam Lee (2) · Test · The accuracy trap" in said(second)

    (preferences.folder() / "progress.json").unlink()  # the teacher has a laptop of their own
    teacher.activate()
    edit_step(teacher, 3)
    teacher.click(teacher.named("scene_right_1"))
    [badge] = [each for each in teacher.all(QLabel) if each.text() == "Right answer"]
    assert badge.parent() is teacher.named("scene_answer_0").parent()
    edit_step(teacher, 0)
    teacher.type("scene_name", "Tissue")
    teacher.window.menus.run("gradebook")
    teacher.name_file(folder)
    grades = teacher.named("grades")
    assert cells_of(grades, 0, 3, 4, 10) == [
        ["Sam Lee (1)", "0", "8", "Has not handed in"],
        ["Sam Lee (2)", "3", "8", "Has a written answer to mark"],
        ["Zoé", "0", "8", "Has not handed in"],
    ]
    assert cells_of(teacher.named("changes"), 0, 1, 2, 3, 4) == [["Sam Lee (2)", "Tissue", "3", "0", "1"]]
    teacher.click("Export for Moodle or Canvas…")
    teacher.name_file(tmp_path / "early.csv")
    assert "1 written answer counts as 0 until you mark it." in said(teacher)
    click_row(teacher, grades, 1)
    teacher.click("Give a mark…")
    assert "Why?" in said(teacher)
    teacher.choose(teacher.named("given_points"), "0.5")
    teacher.type("given_note", "Too short.")
    teacher.activate()
    teacher.settle()
    assert cells_of(teacher.named("answers"), 4, 6, 10)[3] == ["Misses kill.", "0.5", "You gave this mark. Too short."]
    teacher.click("Split…")
    teacher.type("split_name", "Zoe")
    teacher.activate()
    teacher.settle()
    assert cells_of(grades, 3) == [["0"], ["3.5"], ["1"]]
    click_row(teacher, grades, 2)
    teacher.click("Merge…")
    teacher.click("Merge")
    teacher.activate()
    teacher.settle()
    teacher.click("Export for Moodle or Canvas…")
    teacher.name_file(tmp_path / "marks.csv")
    lines = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()
    assert lines == ["Student,ID,Assignment", "Sam Lee,1,1", "Sam Lee,2,3.5", "Zoé,,0"]


def test_the_first_hand_ins_outlast_edits_in_the_editor(launch, tmp_path):
    folder = shutil.copytree(FIXTURES / "class-1", tmp_path / "class")
    app = launch(Source(folder / "course.cutline"))
    edit_step(app, 3)
    app.click(app.named("scene_right_1"))
    app.click("↑")
    edit_step(app, 0)
    app.type("scene_name", "Tissue")
    [student] = grade_folder(folder, app.window.side.lessons.own_units).students
    assert [(mark.task, mark.credit) for mark in student.every_mark] == [
        ("calculation", 0.5),
        ("question", 1),
        ("calculation", 0.5),
        ("goal", 1),
    ]


def test_a_typed_class_list_shows_who_is_missing_and_the_window_goes_on(launch, tmp_path):
    folder = shutil.copytree(FIXTURES / "class-1", tmp_path / "listed")
    app = launch()
    app.window.menus.run("gradebook")
    app.name_file(folder)
    app.click("Class list…")
    app.named("class_list").setPlainText("Ada\nSwaps them")
    app.click("Use this list")
    app.activate()
    app.settle()
    assert cells_of(app.named("grades"), 0, 9) == [["Ada", "Has not handed in"], ["Swaps them", ""]]
    app.click("Close")
    app.activate()
    app.type("cutoff", "0.3")
    assert app.cutoff == 0.3


def test_a_near_name_is_offered_and_the_stakes_come_first(launch):
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    page = app.window.side.lessons
    page.journal.turn_to("Zoé Muñoz")
    assert "A hint costs ½." in said(app)
    app.do_task()
    page.go(2)
    app.settle()
    assert "This is a prediction, and is not marked." in said(app)
    app.click("All lessons")
    app.type("student", "Zoe Munoz")
    app.click("Yes, that is me")
    assert app.named("student").text() == "Zoé Muñoz"
    assert page.shelf.list.item(3).text().endswith("(1 of 4)")


def test_progress_of_each_version_opens(launch):
    launch()
    path = preferences.folder() / "progress.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    for version in (1, 2):
        shutil.copy(FIXTURES / f"progress-{version}.json", path)
        Journal({}, Troubles()).set_test_mode(False)
        [record] = Journal({}, Troubles()).work.values()
        assert json.loads(path.read_text())["version"] == 2
        assert (record.drawn_for, record.marks_practice) == (("Zoé", True), ("zoe", False))[version - 1]
        assert record.efforts["1.calculation"].tries == (3,)


QUIZ = """format = 2
title = "Ofers"
example = "churn"
[[steps]]
title = "By heart"
text = "Count."
[steps.calculation]
ask = "How many outcomes are there?"
number = 3
"""


def test_a_lesson_file_is_set_and_outlasts_a_new_title_and_key(launch, tmp_path):
    quiz, test = tmp_path / "quiz.toml", tmp_path / "test.assignment"
    quiz.write_text(QUIZ)
    app = launch()
    app.window.menus.run("set_assignment")
    app.activate()
    app.click("Add a lesson file…")
    app.name_file(quiz)
    app.named("class_list").setPlainText("Sam Lee (1)\nSam Lee (2)")
    app.click("Save the students' copy…")
    app.name_file(test)
    quiz.unlink()
    app.drop(test)
    app.choose(app.named("listed_student"), "Sam Lee (2)")
    start_first(app)
    app.do_task("4")
    app.click("All lessons")
    app.click("Hand in…")
    app.name_file(tmp_path / "sam.handin")
    quiz.write_text(QUIZ.replace("Ofers", "Offers").replace("3", "4"))
    book = grade_folder(tmp_path, [])
    assert words.changes(book).rows == [("Sam Lee (2)", "Offers", 1, 0, 1, "The key was corrected.")]
    assert [(each.points, each.out_of) for each in book.students] == [(0, 1), (1, 1)]


@pytest.mark.parametrize("leaves", [True, False])
def test_a_written_answer_that_was_only_typed_is_kept_and_handed_in(launch, tmp_path, leaves):
    quiz, folder = tmp_path / "quiz.toml", tmp_path / "in"
    folder.mkdir()
    quiz.write_text(QUIZ.partition("[steps.calculation]")[0] + '[steps.writing]\nask = "Why?"\n')
    app = launch(Source(quiz))
    app.window.side.lessons.shelf.turn_to("Ada")
    QTest.keyClicks(app.named("written_answer"), "Misses kill.")
    if leaves:
        app.click("Next")
        app = launch(Source(quiz))
        assert app.named("written_answer").toPlainText() == "Misses kill."
    app.pick("side_more", "Hand in")
    app.name_file(folder / "ada.handin")
    [record] = read_hand_in(folder / "ada.handin").records.values()
    assert [(each.tries, each.draft) for each in record.efforts.values()] == [(("Misses kill.",), "")]
    assert "Your answer is recorded." in said(app)
    assert Journal({}, Troubles()).student == ""  # the laptop is free for the next one


def test_a_name_that_was_not_typed_leaves_the_choice_as_it_was(launch, tmp_path):
    edition = unit_of(built_in_lessons()["costs"]).edition
    write_assignment(tmp_path / "a.assignment", Assignment("a", "Week", {edition: ""}, False, ("Ada",)), None)
    app = launch(Source(tmp_path / "a.assignment"))
    app.choose(app.named("listed_student"), "Ada")
    app.choose(app.named("listed_student"), "I am not on the list")
    app.click("Cancel")
    assert app.window.side.lessons.shelf.findChild(QWidget, "listed_student").currentText() == "Ada"


def test_the_systems_hidden_files_need_no_look(tmp_path):
    folder = shutil.copytree(FIXTURES / "class-1", tmp_path / "class")
    before = grade_folder(folder, []).remarks
    (folder / ".Trashes").mkdir()
    for name in (".DS_Store", "._swapper.handin", ".Trashes/notes.txt"):
        (folder / name).write_text("not work")
    assert grade_folder(folder, []).remarks == before


def test_no_key_shows_from_the_start_of_a_test_until_it_is_handed_in(launch, tmp_path, capsys, monkeypatch):
    lesson, test, quiz = built_in_lessons()["accuracy-trap"], tmp_path / "test.assignment", tmp_path / "quiz.toml"
    write_assignment(test, Assignment("a", "Test", {unit_of(lesson).edition: ""}, True, ("Ada",)), None)
    quiz.write_text(QUIZ)
    app = launch(Source(test))
    page = app.window.side.lessons
    for command in ("write_lesson", "set_assignment", "worksheets", "gradebook"):
        app.window.menus.run(command)
        assert not app.window.menus.actions[command].isEnabled()
    for leave in (lambda: app.window.menus.run("example.churn"), lambda: app.drop(quiz)):
        leave()
        app.settle()
        assert (sum(app.tiles), page.course) == (400, None)
        assert "A test is open." in said(app)
    app.choose(app.named("listed_student"), "Ada")
    start_first(app)
    app.do_task()
    app.click("All lessons")
    app.click("Close the assignment")
    app.window.menus.run("worksheets")
    assert not app.all(QWidget, "worksheet_lesson")
    key = ["export", "--lesson", lesson.name, "--key", "--to", str(tmp_path / "key.pdf")]
    assert main(key) and "A test was begun" in capsys.readouterr().err

    again = launch(lesson=lesson)
    assert again.window.side.lessons.course is None and "A test was begun" in said(again)
    with monkeypatch.context() as later:
        tomorrow = time.time() + 25 * 3600
        later.setattr("time.time", lambda: tomorrow)
        assert Journal({}, Troubles()).refusal() is None
    again.drop(test)
    again.click("Hand in…")
    again.name_file(tmp_path / "ada.handin")
    assert Journal({}, Troubles()).refusal() is None


def test_an_assignment_is_revised_without_typing_it_again(launch, tmp_path):
    target = tmp_path / "test.assignment"
    teacher = launch(Source(Path(shutil.copy(FIXTURES / "class-1" / "course.cutline", tmp_path))))
    set_a_test(teacher, target)
    first = read_assignment(target)

    def revise(app):
        app.window.menus.run("set_assignment")
        app.activate()
        app.click("Revise an earlier one…")
        app.name_file(target)
        app.activate()

    revise(teacher)
    teacher.named("class_list").appendPlainText("Ida")
    teacher.click("Save the students' copy…")
    teacher.name_file(tmp_path / "again.assignment")
    again = read_assignment(tmp_path / "again.assignment")
    assert (again.lessons, again.is_test, again.students) == (first.lessons, True, (*first.students, "Ida"))

    without_the_course = launch()
    revise(without_the_course)
    assert "open their course or add their files: Biopsies." in said(without_the_course)
