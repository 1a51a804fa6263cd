"""What a user sees is current, whole and in sight, and what they type is kept."""

from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QStyle, QStyleOptionComboBox, QStyleOptionViewItem

from engine.source import Source
from engine.teaching.classroom.handin import read_hand_in
from tests.months import history
from ui.teaching.courses import grade_folder
from ui.wording import gradebook

HEAD = 'format = 2\ntitle = "Offers to customers who may leave"\nexample = "churn"\n'
WRITING = '[[steps]]\ntitle = "Why"\ntext = "Think."\n[steps.writing]\nask = "Why?"\n'
CHOICE = """[[steps]]
title = "The cutoff"
text = "Choose."
[steps.question]
ask = "Which of these two measures guards against missing a customer who leaves?"
answers = [
  { text = "Recall, which counts the leavers who were caught", feedback = "", right = true },
  { text = "Precision, which counts the flags that were right", feedback = "" },
]
"""


def said(app):
    return " ".join(each.text() for each in app.all(QLabel))


@pytest.mark.parametrize("command", ["check", "apply"])
def test_a_refusal_goes_once_a_later_table_is_read(launch, table, command):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    for name, text in (("empty.csv", ""), ("q4.csv", history(1))):
        app.window.menus.run(command)
        app.settle()
        app.name_file(table(text, name))
        assert ("empty.csv" in app.messages) == (not text)


def test_the_positive_value_shows_whole(launch, table):
    text = history(0, 4000).replace(",1\n", ",Left within 90 days\n").replace(",0\n", ",Stayed with us\n")
    app = launch(Source(table(text)))
    box, option = app.named("positive"), QStyleOptionComboBox()
    app.choose(box, "Left")
    box.initStyleOption(option)
    field = box.style().subControlRect(
        QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, box
    )
    assert box.currentText().endswith("rows)")
    assert box.fontMetrics().horizontalAdvance(box.currentText()) <= field.width()
    assert app.top().width() <= app.window.width()


@pytest.mark.parametrize("lost", ["", "Ann,,1\n"])
def test_a_row_of_totals_is_no_risk(run, table, lost):
    path = table(history(0) + lost + "Grand total,412.5,300\n")
    assert "1 with a total" in " ".join(run("report", path).split())
    run("export", path, "--to", "memo.pdf")
    first = " ".join(PdfReader("memo.pdf").pages[0].extract_text().split())
    assert "with a total" not in first and ("Skipped 1 row: 1 with a missing score" in first) == bool(lost)


@pytest.fixture
def sit(launch, table):
    def sit(steps):
        app = launch(Source(table(HEAD + steps, "quiz.toml")))
        app.window.side.lessons.shelf.turn_to("Ada")
        return app

    return sit


def hand_in(app, folder):
    app.pick("side_more", "Hand in")
    app.name_file(folder / "ada.handin")


def test_a_written_answer_is_on_the_disk_soon_after_the_typing(sit, home):
    app = sit(WRITING)
    field = app.named("written_answer")
    field.setFocus()
    QTest.keyClicks(field, "Misses kill.")
    app.until(lambda: "Misses kill." in (home / "progress.json").read_text(encoding="utf-8"))
    assert field.hasFocus() and not field.isReadOnly()


def test_a_long_written_answer_is_warned_of_and_handed_in_whole(sit, tmp_path):
    app, text = sit(WRITING), "Misses kill. " * 90 + "So flag more."
    app.named("written_answer").insertPlainText(text)
    app.until(lambda: "Shorten your answer to 1,000 characters." in said(app))
    hand_in(app, tmp_path)
    [record] = read_hand_in(tmp_path / "ada.handin").records.values()
    assert [each.tries for each in record.efforts.values()] == [(text,)]


def test_the_gradebook_tells_steps_apart_and_needs_no_sideways_scrolling(sit, tmp_path):
    app = sit(CHOICE * 2 + WRITING)
    for _ in range(2):
        app.do_task(1)
        app.click(app.window.side.lessons.next)
    QTest.keyClicks(app.named("written_answer"), "A missed leaver costs four times as much as a wasted offer.")
    hand_in(app, tmp_path)
    names = [row[0].partition(":")[0] for row in gradebook.misconceptions(grade_folder(tmp_path, [])).rows]
    assert names == ["Step 1, The cutoff", "Step 2, The cutoff"]
    app.window.menus.run("gradebook")
    app.name_file(tmp_path)
    app.named("grades").selectRow(0)
    app.settle()
    answers = app.named("answers")
    remark = answers.item(2, answers.columnCount() - 1)
    assert remark.text() == "It waits for your mark." and not answers.horizontalScrollBar().isVisible()
    assert answers.viewport().rect().contains(answers.visualItemRect(remark))


def test_scenes_of_one_name_have_their_numbers(app):
    app.press("Ctrl+M", "Ctrl+M")
    rows, shown = app.window.side.scenes.list, []
    for at in range(rows.count()):
        rows.itemDelegate().initStyleOption(option := QStyleOptionViewItem(), rows.model().index(at, 0))
        shown.append(option.text)
    assert shown == ["1. The cutoff", "2. The cutoff"]
    assert [scene.name for scene in app.window.document.scenes] == ["The cutoff"] * 2


def test_the_videos_preview_opens_on_a_scene_at_rest(app):
    app.press("Ctrl+M", "Ctrl+M")
    first, second = app.window.document.scenes
    app.window.document.edit_scenes((replace(first, move=0, hold=1), replace(second, move=6, hold=1, is_title=True)))
    app.window.menus.run("clip")
    app.settle()
    dialog = app.top()
    assert dialog.preview.frame.shot.scene.is_title and dialog.preview.frame.earlier is None
    dialog.moment.setFocus()
    app.press("Right")
    assert dialog.preview.frame.earlier is not None  # the slider still reaches the fade


def test_two_shares_differ_by_at_most_100_points(run, decide, table):
    decision = decide("--cutoff", "0.5", text="score,label\n0.9,1\n0.1,0\n")
    later = table("score,label\n0.9,0\n0.8,0\n0.7,0\n0.2,1\n0.1,1\n0.3,0\n")
    review = " ".join(run("check", decision, later, "--acted", "no").split())
    assert "flags that were right 100.0% 0.0% −100.0% to " in review
