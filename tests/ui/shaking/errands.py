"""Whole jobs, begun from wherever the aimless input has led. Each has its own right answer."""

import csv
import re
from functools import wraps

import numpy as np
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from engine.analysis.pins import MOST_PINS
from engine.analysis.work import Work
from engine.teaching.classroom.syllabus import built_in_units, units_in
from engine.teaching.classroom.tasks import is_right
from engine.teaching.lessons import built_in_lessons
from engine.text.catalogue import speech
from engine.text.conventions import own_name, wider
from engine.text.sentences import tr
from tests.ui.shaking.direct import as_used, cells_of, number_in, passing
from ui.dialogs.deployment import ApplyDialog, CheckDialog, ChoiceDialog

LATER = np.random.default_rng(5).random(120).round(3)
CAME_TRUE = np.random.default_rng(6).random(120) < LATER


def errand(job):
    """It begins once the window is at rest, unless a question has come up by then."""

    @wraps(job)
    def begin(hands):
        if isinstance(field := hands.app.window.focusWidget(), QLineEdit):
            field.clearFocus()  # which enters what a stray key left in it
        hands.app.settle()
        if hands.app.top() is hands.app.window:
            job(hands, hands.app)

    return begin


def state_of(app):
    window = app.window
    lessons = window.side.lessons if window.side.showing == "lessons" else None
    place = lessons and lessons.course and (lessons.index, dict(lessons.journal.records))
    where = {"work": window.document.current, "scenes": window.document.scenes, "page": window.side.showing}
    return app.store.settings.flat() | where | {"place": place}


@errand
def undo_and_redo(hands, app):
    menus, before, steps = app.window.menus, state_of(app), 0
    if app.window.presenter.is_playing:
        return
    for _ in range(hands.dice.randint(1, 4)):
        menus.refresh()
        steps += menus.actions["undo"].isEnabled()
        menus.run("undo")
        app.settle()
    for _ in range(steps):
        menus.run("redo")
        app.settle()
    assert state_of(app) == before


@errand
def switch_words(hands, app):
    if app.window.presenter.is_on:
        return
    before = state_of(app)
    history, edits = list(app.store.history.past), list(app.window.document.current.edits.past)
    hands.done.append(choice := hands.dice.choice(["clinical", "en", "es", "de"]))
    if choice == "clinical":
        was_clinical = speech().is_clinical
        app.window.menus.run("clinical_words")
        app.settle()
        assert speech().is_clinical != was_clinical
    else:
        menu = app.window.menus.named["language"]
        menu.aboutToShow.emit()
        next(each for each in menu.actions() if each.text() == own_name(choice)).trigger()
        app.settle()
        assert wider(speech().language.code)[-1] == choice
    assert state_of(app) == before
    assert (list(app.store.history.past), list(app.window.document.current.edits.past)) == (history, edits)


@errand
def pin(hands, app):
    if len(before := app.store.settings.options) < MOST_PINS:
        app.window.menus.run("pin")
        app.activate()
        app.press("Return")
        assert (app.store.settings.options[:-1], app.top()) == (before, app.window)


def _use_on_later_cases(hands, command):
    """With the decision that shows. Gives the results, or None if that is not the user's own."""
    app, before = hands.app, state_of(hands.app)
    cases = app.store.results.study.cases
    if app.window.document.current.is_visit or app.window.presenter.is_playing or cases.reading.score != "score":
        return None
    path = hands.new_path(".csv")
    rows = (f"{score},{score},{int(label)},1,10,s0\n" for score, label in zip(LATER, CAME_TRUE, strict=True))
    path.write_text("score,other,label,weight,amount,group\n" + "".join(rows))
    app.window.menus.run(command)
    app.settle()
    if not app.all(QFileDialog):
        app.click(tr("Use the open decision"))
    app.name_file(path)
    assert state_of(app) == before
    return app.store.results


@errand
def apply(hands, app):
    if results := _use_on_later_cases(hands, "apply"):
        assert isinstance(app.top(), ApplyDialog), app.messages
        scores, chosen = as_used(results, LATER), results.settings
        acted = passing(results, scores, chosen.cutoff)
        listed = acted | passing(results, scores, chosen.review_cutoff)
        assert int(re.search(r"\d+", app.top().headline.text())[0]) == acted.sum()
        app.click(tr("Write the list…"))
        app.name_file(path := hands.new_path(".csv"))
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert sorted(int(row["row"]) - 2 for row in csv.DictReader(file)) == np.flatnonzero(listed).tolist()


@errand
def check(hands, app):
    if results := _use_on_later_cases(hands, "check"):
        if isinstance(app.top(), ChoiceDialog):
            app.click(tr("No, they were left alone"))
        assert isinstance(app.top(), CheckDialog), app.messages
        tp, _, fn, _ = (int(cell.sum()) for cell in cells_of(results, LATER, CAME_TRUE))
        if fn:  # a list in which every case passes has no recall to judge
            said = app.top().sheet.accessibleName()
            shares = [number_in(each) for each in re.findall(r"[\d.,]+(?=\s?%)", said)]
            assert any(abs(share - 100 * tp / (tp + fn)) < 0.51 for share in shares), said


@errand
def start_lesson(hands, app):
    hands.done.append(name := hands.dice.choice(list(built_in_lessons())))
    page = app.window.side.lessons
    page.start(hands.dice.choice([built_in_lessons()[name]] * 2 + page.own_units[:1]))
    app.settle()
    if page.course and app.top() is app.window:
        page.go(hands.dice.randrange(len(page.course.steps)))


@errand
def do_task(hands, app):
    """A right answer settles the task, whatever was pressed before it. Then on to the next step."""
    page = app.window.side.lessons
    if not (page.isVisible() and page.card):
        return
    if task := page.card.task:
        hands.done.append(task.name)
        app.do_task()
        if "they are put back" in task.feedback.text():
            app.do_task()
        assert task.is_settled, task.feedback.text()
        assert task.step.unseen or is_right(task.step, task.name, task.effort.tries[-1])
    else:
        app.click(page.next)


@errand
def hand_in(hands, app):
    """The gradebook then holds the student, with every try at the lessons that it knows."""
    page = app.window.side.lessons
    if not any(record.efforts for record in page.journal.records.values()):
        return
    app.window.menus.run("hand_in")
    app.activate()
    if app.all(QLineEdit, "student_name"):
        app.type("student_name", "Bo")
    if not app.all(QFileDialog):  # the name that stood typed in the list was another student's
        return
    (folder := hands.new_path("")).mkdir()
    student, work = page.journal.student, page.journal.work
    app.name_file(folder / "mine.handin")
    if page.keeps_key:
        return
    app.window.menus.run("gradebook")
    app.name_file(folder)
    grades = app.named("grades")
    cells = {grades.horizontalHeaderItem(at).text(): grades.item(0, at).text() for at in range(grades.columnCount())}
    own = (unit for each in app.window.document.everything for unit in units_in(Work(each.results, each.scenes)))
    known = {unit.edition for unit in (*built_in_units(), *own)}
    handed = {edition: record.efforts.values() for edition, record in work.items()}
    assert (grades.rowCount(), cells[tr("Student")]) == (1, student)
    assert int(cells[tr("Tries")]) == sum(len(each.tries) for edition in known & {*handed} for each in handed[edition])
    is_marked = app.top().findChild(QWidget, "files").item(0, 1).text() == tr("Marked for {student}.", student=student)
    assert is_marked == (handed.keys() <= known)
