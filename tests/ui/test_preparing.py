"""A teacher prepares a class in the window: the goal that is marked, what students see, and the paper."""

import pytest
from pypdf import PdfReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from engine.source import Source
from ui.cli.commands import main


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.fixture
def writing(launch):
    app = launch(Source(example="first-look"), size=(1366, 700))
    app.window.menus.run("write_lesson")
    app.press("Return")
    app.click("Add this view")
    app.click("Edit the story")
    return app


def test_a_goals_side_is_in_sight_and_its_rows_keep_their_places(writing):
    app = writing
    app.choose(app.named("scene_task"), "Reach a goal")
    app.choose(app.named("scene_bound_figure_1"), "False alarm")
    app.type("scene_bound_1", "110")
    side, value = app.named("scene_bound_side_1"), app.named("scene_bound_1")
    assert (side.currentText(), side.geometry().intersects(value.geometry())) == ("At most", False)
    assert "Recall: at least 90%. False alarm: at most 110." in app.named("scene_proof").text()
    app.choose(app.named("scene_bound_side_0"), "At most")
    app.choose(side, "At least")
    app.type("scene_bound_0", "95")
    assert "False alarm: at least 110. Recall: at most 95%." in app.named("scene_proof").text()


def test_students_see_the_preview_less_what_the_editor_names(writing):
    app = writing
    app.click("Duplicate")
    app.choose(app.named("scene_task"), "Work out")
    assert app.named("scene_unseen").text().endswith("answered: Headline, Precision, Recall, F1, Accuracy, Cost curve.")
    app.window.reel.choose(1)
    assert app.named("scene_unseen").text().endswith("so students do not see them: Precision, F1.")
    app.press("Ctrl+L")
    app.window.side.lessons.shelf.list.setCurrentRow(0)
    app.press("Return")
    parts = ("headline", "tile_tp", "precision", "recall", "f1", "accuracy", "cost_curve", "tabs")
    assert [name for name in parts if not app.all(QWidget, name)] == ["precision", "f1", "tabs"]


def test_worksheets_and_their_key_are_written_from_the_window(app, tmp_path):
    app.window.menus.run("worksheets")
    app.activate()
    app.choose(app.named("worksheet_lesson"), "Homework")
    app.click("Save…")
    names = app.named("worksheet_students")  # still there, since nobody is named
    names.setFocus()
    for name in ("Ana", "", "Ben"):
        QTest.keyClicks(names, name)
        app.press("Return")
    app.click("Save…")
    (tmp_path / "week 1 key.pdf").write_text("last year's")
    app.name_file(tmp_path / "week 1.pdf")
    app.activate()
    app.click("Replace")
    assert "the answers in week 1 key.pdf" in app.messages
    sheets, key = (text_of(tmp_path / name) for name in ("week 1.pdf", "week 1 key.pdf"))
    assert ("Ana" in sheets, "Ben" in sheets, "Accept" in sheets) == (True, True, False)
    assert "Answer: 0.18. Accept 0.174 to 0.184." in key
    assert "above 0.67 and at most 0.69" in key


def printed(lesson, folder):
    assert main(["export", "--lesson", lesson, "--worksheet", "--to", str(folder / "sheet.pdf")]) == 0
    return text_of(folder / "sheet.pdf")


def test_a_worksheet_gives_the_cutoff_that_its_questions_rest_on(qapp, tmp_path):
    sheet = printed("four-outcomes", tmp_path)
    assert "The cutoff is 38. What happens to the person at 37.4?" in sheet
    assert "The cutoff is 38. Count them" in sheet
    assert "TP = 5 and FP = 1. Write down a cutoff that does it." in sheet
    assert "Nobody is flagged. What is the nurse's accuracy?" in printed("accuracy-trap", tmp_path)


def test_a_worksheet_names_no_cutoff_before_the_screen_does_and_lists_its_cases_once(qapp, tmp_path):
    sheet = printed("sort-by-hand", tmp_path)
    assert "above the line. What does a temperature tell you?" in sheet
    assert sheet.count("39.60") == 1
