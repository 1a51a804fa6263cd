"""A class from end to end: the teacher writes a lesson, students hand it in, and the gradebook tells them apart."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QWidget
from python_calamine import CalamineWorkbook

from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.cli.commands import main
from ui.state.troubles import Troubles
from ui.teaching.journal import Journal

ILL = (0.95, 0.9, 0.85, 0.7, 0.65, 0.55, 0.4, 0.3)
WELL = (0.8, 0.75, 0.6, 0.58, 0.52, 0.5, 0.45, 0.35, 0.25, 0.2, 0.15, 0.1)
BIOPSIES = "risk,malignant\n" + "".join(f"{score},{int(score in ILL)}\n" for score in ILL + WELL)


def write(app, **texts):
    for name, text in texts.items():
        app.type(f"scene_{name}", text)


def cells_of(table):
    return [[table.item(row, at).text() for at in range(table.columnCount())] for row in range(table.rowCount())]


def turn_to_tab(app, index):
    bar = app.named("gradebook_tabs")
    app.drag(bar.mapTo(app.top(), bar.tabRect(index).center()), window=app.top())


def write_the_lesson(app, course):
    app.window.menus.run("write_lesson")
    QTest.keyClicks(app.window.focusWidget(), "Biopsies")
    app.press("Return")
    app.click("Add this view")
    app.click("Edit the story")
    for figure in ("Precision", "Recall"):
        app.choose(app.named("scene_task"), "Work out")
        app.choose(app.named("scene_figure"), figure)
        write(app, name=figure, calculation_ask=f"What is the {figure.lower()}?")
        app.click("Duplicate")
    app.choose(app.named("scene_task"), "Choose an answer")
    write(app, name="Which?", question_ask="Which guards against misses?")
    write(app, answer_0="Recall", answer_1="Precision", answer_2="Accuracy")
    app.choose(app.named("scene_mistake_1"), "Swaps precision")
    app.click("Duplicate")
    app.choose(app.named("scene_task"), "Reach a goal")
    write(app, name="Find them", goal_ask="Find every cancer with at most 16 biopsies.", bound_0="100")
    app.choose(app.named("scene_bound_figure_1"), "Flagged")
    assert "No cutoff was found" in app.named("scene_proof").text()
    write(app, bound_1="16")
    assert "Recall: at least 100%. Flagged: at most 16. It can be reached" in app.named("scene_proof").text()
    app.press("Ctrl+S")
    if not app.all(QFileDialog):
        app.click("Save…")
    app.name_file(course)


def sit(app, student, answers, folder):
    page = app.window.side.lessons
    app.type("student", student)
    assert page.shelf.list.item(0).text() == "•  Biopsies"  # with nothing of the last student's
    page.shelf.list.setCurrentRow(0)
    app.press("Return")
    for tries in answers:
        for answer in tries:
            app.do_task(answer)
        assert page.index or not app.all(QWidget, "recall")  # which the next step asks for
        app.click(page.next)
        if app.top() is not app.window:  # past a task that was given up
            app.click("Go on")
    app.click("Hand in…")
    app.name_file(folder / f"{len(student)}.handin")
    app.click("All lessons")


def test_the_gradebook_tells_a_careful_student_from_a_swapper_and_a_guesser(launch, table, tmp_path, capsys):
    course, folder = tmp_path / "course.cutline", tmp_path / "handed in"
    folder.mkdir()
    teacher = launch(Source(table(BIOPSIES)))
    write_the_lesson(teacher, course)
    laptop = launch(Source(course))
    assert not laptop.all(QWidget, "precision")
    sit(laptop, "Careful", [["50"], ["6/8"], [0], ["0.3"]], folder)
    sit(laptop, "Swaps them", [["75", "50"], ["50", "75"], [1, 0], ["0.3"]], folder)
    sit(laptop, "=1+1", [["12", "99"], ["33"], [2, 1, 0], ["0.9", "0.01"]], folder)
    (folder / "notes.txt").write_text("Remember the milk.")

    teacher.activate()
    teacher.window.menus.run("gradebook")
    teacher.name_file(folder)
    grades = teacher.named("grades")
    rows = [[grades.item(row, at).text() for at in (0, 1, 8)] for row in range(grades.rowCount())]
    assert rows == [
        ["=1+1", "0%", "Types numbers that fit no known slip (2×)"],
        ["Careful", "100%", ""],
        ["Swaps them", "50%", "Swaps precision and recall (3×)"],
    ]
    assert [grades.item(2, at).text() for at in (2, 3)] == ["2", "4"]
    assert teacher.named("files").item(0, 0).text() == "notes.txt"  # which comes first, since it needs a look
    turn_to_tab(teacher, 0)
    assert "Swaps precision and recall: 1 (Swaps them)" in teacher.named("misconceptions").accessibleName()
    turn_to_tab(teacher, 1)
    assert cells_of(teacher.named("questions"))[2][1:6] == [
        "3",
        "Which? · Which guards against misses?",
        "3",
        "3",
        "33%",
    ]
    place = grades.viewport().mapTo(teacher.top(), grades.visualItemRect(grades.item(2, 0)).center())
    teacher.drag(place, window=teacher.top())
    given = [["75% → 50%", "50.0%"], ["50% → 75%", "75.0%"], ["Precision → Recall", "Recall"], ["0.3", "0.26"]]
    assert [row[4:6] for row in cells_of(teacher.named("answers"))] == given

    teacher.click("Save as a workbook…")
    teacher.name_file(tmp_path / "saved.xlsx")
    sheet = CalamineWorkbook.from_path(tmp_path / "saved.xlsx").get_sheet_by_name("Grades").to_python()
    assert [row[:2] for row in sheet[1:]] == [["=1+1", 0], ["Careful", 1], ["Swaps them", 0.5]]

    assert main(["grade", str(folder), "--course", str(course), "--to", str(tmp_path / "grades.xlsx")]) == 0
    assert "not exam security" in capsys.readouterr().out
    sheet = CalamineWorkbook.from_path(tmp_path / "grades.xlsx").get_sheet_by_name("Grades").to_python()
    assert [row[:2] for row in sheet[1:]] == [["=1+1", 0], ["Careful", 1], ["Swaps them", 0.5]]
    sheet = CalamineWorkbook.from_path(tmp_path / "grades.xlsx").get_sheet_by_name("Answers").to_python()
    assert [row[4:6] for row in sheet[-4:]] == given
    assert main(["export", str(course), "--key", "--to", str(tmp_path / "key.pdf")]) == 0


def test_homework_asks_whose_it_is_and_a_test_gives_one_try_and_no_help(launch):
    app = launch()
    app.press("Ctrl+L")
    app.click(app.named("test_mode"))
    page = app.window.side.lessons
    page.shelf.list.setCurrentRow(list(built_in_lessons()).index("homework"))
    app.press("Return")
    app.activate()
    app.type("student_name", "Ada")
    app.settle()
    app.activate()
    assert page.course.lesson.student == "Ada"
    assert not [each for each in app.all(QAbstractButton) if "(F" in each.text()]
    app.press("F4")
    app.type("answer", "39")
    assert any("recorded: <b>39</b>" in each.text() for each in app.all(QLabel))
    assert not app.all(QWidget, "answer") + app.all(QWidget, "tile_fn")


def test_two_windows_keep_each_students_work(launch):
    lesson = built_in_lessons()["accuracy-trap"]
    one, other = launch(lesson=lesson), launch(lesson=lesson)
    for app, student, key in ((one, "Ada", "F3"), (other, "Bo", "F4")):
        app.activate()
        app.window.side.lessons.journal.turn_to(student)
        app.press(key)
    one.activate()
    one.press("Ctrl+Return")
    journal, seen = Journal({}, Troubles()), []
    for student in (" ADA", "Bo"):
        journal.turn_to(student)
        [effort] = next(iter(journal.records.values())).efforts.values()
        seen.append((effort.hinted, effort.shown, len(effort.tries)))
    assert seen == [(True, False, 1), (False, True, 0)]


@pytest.mark.parametrize("options", ["homework --student Ada", "homework --student Ada --key", "costs --worksheet"])
def test_a_worksheet_is_printed(qapp, tmp_path, options):
    assert main(["export", "--lesson", *options.split(), "--to", str(tmp_path / "sheet.pdf")]) == 0
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


def test_homework_on_paper_needs_a_student(tmp_path, capsys):
    assert main(["export", "--lesson", "homework", "--to", str(tmp_path / "sheet.pdf")]) == 2
    assert "--student" in capsys.readouterr().err


def test_a_lesson_as_a_plain_pdf_says_that_it_is_a_memo(qapp, tmp_path, capsys):
    assert main(["export", "--lesson", "costs", "--to", str(tmp_path / "memo.pdf")]) == 0
    assert "add --worksheet" in capsys.readouterr().err


def test_a_lesson_with_cases_of_its_own_has_a_report(capsys):
    assert main(["report", "--lesson", "tested-positive", "--json"]) == 0
    counts = json.loads(capsys.readouterr().out)["at_cutoff"]
    assert (counts["tp"], counts["fp"]) == (9, 99)
