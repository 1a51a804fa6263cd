"""No student's work is left behind, and no point is had by looking ahead."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from engine.source import Source
from engine.teaching.classroom.handin import decoded
from engine.teaching.lessons import built_in_lessons

COURSE = Path(__file__).parents[1] / "fixtures" / "class-1" / "course.cutline"


def said(app):
    return " ".join(each.text() for each in app.all(QLabel))


def start(app, name):
    shelf = app.window.side.lessons.shelf
    shelf.list.setCurrentRow([unit.name for unit in shelf.units].index(name))
    shelf.list.setFocus()
    app.press("Return")
    app.activate()


def handed_in(app, path):
    app.name_file(path)
    work = decoded(path.read_bytes())
    return work.student, sorted(record.lesson for record in work.records.values())


@pytest.fixture
def nameless(launch):
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    app.do_task()
    app.click("All lessons")
    return app


def test_work_before_the_homeworks_name_is_handed_in_with_it(nameless, tmp_path):
    app = nameless
    start(app, "homework")
    app.type("student_name", "Ana")
    assert "without a name, at: The accuracy trap. Is it yours, Ana?" in said(app)
    app.click("It is mine")
    app.do_task()
    app.click("All lessons")
    assert app.window.side.lessons.shelf.list.item(3).text().endswith("(1 of 4)")
    app.click("Hand in…")
    assert handed_in(app, tmp_path / "a.handin") == ("Ana", ["accuracy-trap", "homework"])


def test_nameless_work_waits_for_its_owner_and_joins_what_they_did_by_name(nameless, tmp_path):
    app = nameless
    app.type("student", "Bo")
    app.click("It is not mine")
    app.click("Hand in…")
    assert "nothing to hand in" in app.messages
    app.type("student", "Ana")
    app.click("Cancel")
    start(app, "accuracy-trap")
    app.press("Alt+Right")
    app.do_task()
    app.click("All lessons")
    app.click("Hand in…")
    app.click("It is mine")
    assert handed_in(app, tmp_path / "a.handin") == ("Ana", ["accuracy-trap"])
    [record] = decoded((tmp_path / "a.handin").read_bytes()).records.values()
    assert record.efforts.keys() == {"1.goal", "2.calculation"}


@pytest.mark.parametrize("is_test", [False, True])
def test_a_goal_that_the_next_step_shows_earns_nothing_once_skipped(launch, is_test):
    app = launch(lesson=replace(built_in_lessons()["jumpy-at-the-top"], is_test=is_test))
    page = app.window.side.lessons
    app.click("Next")
    assert "shows an answer to step 1" in said(app)
    app.click("Cancel")
    assert (page.index, app.cutoff) == (0, None)
    app.click("Next")
    app.click("Go on")
    app.click("Back")
    assert not app.all(QWidget, "lock_in")
    assert ("earns no point" if is_test else "One answer is 0.99.") in said(app)


def test_show_me_settles_a_goal_after_a_failed_try_and_the_cheapest_waits_for_it(launch):
    app = launch(lesson=built_in_lessons()["costs"])
    app.do_task()
    app.press("Esc", "Ctrl+B", "Ctrl+Return")
    assert app.cutoff == 0.5
    assert "Not yet" in said(app)
    app.press("F4")
    assert (app.cutoff, "Not yet" in said(app), "One answer is 0.19." in said(app)) == (0.19, False, True)
    app.press("Esc", "Left", "Ctrl+B")
    assert app.cutoff == 0.19
    assert app.window.side.lessons.card.is_done


def test_show_me_meets_the_unseen_month(launch):
    app = launch(lesson=built_in_lessons()["challenge"], motion=True)
    app.press("Alt+Right", "F4")
    assert (sum(app.tiles), app.cutoff) == (2000, 0.125)
    assert app.all(QWidget, "scoreboard")


def test_the_course_and_test_mode_outlast_a_restart(launch):
    first = launch(Source(COURSE))
    first.click(first.named("test_mode"))
    app = launch()
    app.press("Ctrl+L")
    assert app.named("test_mode").isChecked()
    app.click("Open your course again")
    assert app.window.side.lessons.shelf.list.item(0).text().startswith("•")
    assert not [each for each in app.all(QAbstractButton) if "again" in each.text()]


def test_handing_in_works_before_the_list_has_shown(nameless, launch, tmp_path):
    app = launch()
    app.window.menus.run("hand_in")
    app.activate()
    app.type("student_name", "Ana")
    assert handed_in(app, tmp_path / "a.handin") == ("Ana", ["accuracy-trap"])
    app.press("Ctrl+L")
    assert app.named("student").text() == ""  # the next student starts clean


def test_the_assumptions_wait_for_a_calculation_and_the_recommendation_for_the_goal(launch):
    app = launch(lesson=built_in_lessons()["costs"])
    app.press("Ctrl+J")
    assert (app.named("assumptions").isEnabled(), app.all(QWidget, "drawer")) == (False, [])
    app.do_task()
    app.press("Ctrl+J")
    assert "$60" in app.named("each_case").accessibleName()
    assert not app.all(QWidget, "sentence")
    app.do_task()
    assert app.sentence.startswith("Use a cutoff of 0.19")
