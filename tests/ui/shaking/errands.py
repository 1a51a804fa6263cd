"""Whole jobs, begun from wherever the aimless input has led. Each has its own right answer."""

import csv
import re
from functools import wraps

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLineEdit, QWidget

from engine.analysis.pins import MOST_PINS
from engine.analysis.work import Work
from engine.teaching.classroom.syllabus import built_in_units, units_in
from engine.teaching.classroom.tasks import is_right
from engine.teaching.lessons import built_in_lessons
from engine.text.catalogue import speech
from engine.text.conventions import own_name, wider
from engine.text.sentences import tr
from tests.recordings import click_track
from tests.ui.shaking.direct import as_used, number_in, tiers_of
from ui.dialogs.deployment import ApplyDialog, CheckDialog, ChoiceDialog
from ui.teaching.class_files import read_assignment
from ui.widgets.table import LiveTable

LATER = np.random.default_rng(5).random(120).round(3)
CAME_TRUE = np.random.default_rng(6).random(120) < LATER
AMOUNTS = np.arange(120) * 53 % 900.0
GROUPS = np.array([f"s{at % 4}" for at in range(120)])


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
    if not 0 <= cases.scores.min() < 0.5 < cases.scores.max() <= 1:  # the later scores would rightly be refused
        return None
    path = hands.new_path(".csv")
    rows = ("{0},{0},{0},{1:d},1,{2},{3}\n".format(*row) for row in zip(LATER, CAME_TRUE, AMOUNTS, GROUPS, strict=True))
    path.write_text("score,other,third,label,weight,amount,group\n" + "".join(rows))
    app.window.menus.run(command)
    app.settle()
    if not app.all(QFileDialog):
        app.click(tr("Use the open decision"))
    app.name_file(path)
    assert state_of(app) == before
    return app.store.results


def _later_tiers(results):
    return tiers_of(results, as_used(results, LATER, (AMOUNTS, AMOUNTS)), GROUPS)


@errand
def apply(hands, app):
    if results := _use_on_later_cases(hands, "apply"):
        assert isinstance(app.top(), ApplyDialog), app.messages
        acted, listed = _later_tiers(results)
        undrawn = max(acted.sum() - results.assumptions.capacity, 0) if results.decision.tie else 0
        told = [int(each) for each in re.findall(r"\d+", app.top().headline.text())]
        told.remove(len(LATER))  # which German puts first
        assert told[0] == acted.sum() - undrawn
        app.click(tr("Write the list…"))
        app.name_file(path := hands.new_path(".csv"))
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [int(row["row"]) - 2 for row in csv.DictReader(file)]
        assert listed[rows].all() and len(rows) == len({*rows}) == listed.sum() - undrawn


@errand
def check(hands, app):
    if results := _use_on_later_cases(hands, "check"):
        if isinstance(app.top(), ChoiceDialog):
            app.click(tr("No, they were left alone"))
        assert isinstance(app.top(), CheckDialog), app.messages
        listed = _later_tiers(results)[1]
        tp, fn = (CAME_TRUE & listed).sum(), (CAME_TRUE & ~listed).sum()
        if fn and results.sweep.positives and not results.decision.tie:  # or there may be no recall to judge
            said = app.top().sheet.accessibleName()
            shares = [number_in(each) for each in re.findall(r"[\d.,]+(?=\s?%)", said)]
            assert any(abs(share - 100 * tp / (tp + fn)) < 0.51 for share in shares), said


def _pick_row(hands, view, names=None):
    """Click a row of that view's table, where it shows. Gives the row's name."""
    app = hands.app
    app.view(view)
    rows = [cells[0] for cells in app.table] if app.all(LiveTable) and not app.window.presenter.is_on else []
    if rows := [name for name in rows if names is None or name in names]:
        hands.done.append(name := hands.dice.choice(rows))
        table = app.all(LiveTable)[0]
        table.setCurrentIndex(table.model().index([cells[0] for cells in app.table].index(name), 0))
        table.setFocus()
        app.press("Return")
        return name
    return None


@errand
def change_ranking(hands, app):
    if name := _pick_row(hands, "policies.compare", (tr("By expected gain"), tr("By score"))):
        assert (app.store.settings.preparation.rank_by == "gain") == (name == tr("By expected gain"))


@errand
def part_cutoffs(hands, app):
    if app.store.results.can_part_cutoffs and (name := _pick_row(hands, "segments.cutoffs")):
        assert bool(app.store.settings.segment_cutoffs) == (name != tr("One for all"))
        assert not app.store.results.decision.over_capacity


@errand
def change_model(hands, app):
    if (name := _pick_row(hands, "sure.compare", ("score", "other", "third"))) and not app.messages:
        assert (app.store.settings.preparation.model or "score") == name


@errand
def fill_capacity(hands, app):
    """The recommended list fits any capacity, by a draw where the scores tie."""
    if app.window.presenter.is_on or not app.store.results.assumptions.has_costs:
        return
    capacity = max(round(app.store.results.outcomes.cases * hands.dice.uniform(0.02, 0.3)), 1)
    hands.done.append(str(capacity))
    app.store.change(capacity=capacity, goal=None)
    app.settle()
    app.window.menus.run("cheapest")
    app.settle()


@errand
def record(hands, app):
    """The story gets a voice, which then plays."""
    if app.window.editor and app.window.editor.isVisible() and not app.window.document.current.is_visit:
        for each in app.all(QAbstractButton):
            if each.text() == tr("Load a recording…"):
                app.click(each)
                app.name_file(click_track(hands.new_path(".wav"), hands.dice.choice([0.5, 9]), [0.1]))
                assert app.window.document.work().voice
                app.press("Space")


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
        tries = task.effort.tries if task.name == "inquiry" else task.effort.tries[-1:]  # not every card is telling
        assert task.step.unseen or any(is_right(task.step, task.name, each) for each in tries)
    else:
        app.click(page.next)


@errand
def set_assignment(hands, app):
    """It opens with the lessons that were ticked, and with the class to pick a name from."""
    app.window.menus.run("set_assignment")
    app.activate()
    if not app.all(QWidget, "assignment_lessons"):
        return
    lessons = app.named("assignment_lessons")
    ticked = [lessons.item(at) for at in sorted(hands.dice.sample(range(lessons.count()), 2))]
    for item in ticked:
        item.setCheckState(Qt.CheckState.Checked)
    titles = [item.text() for item in ticked]
    app.named("class_list").setPlainText("Ana Ruiz (17)\nBo")
    app.named("assignment_test").setChecked(hands.dice.random() < 0.3)
    app.click(tr("Save the students' copy…"))
    app.name_file(path := hands.new_path(".assignment"))
    written = read_assignment(path)
    assert (list(written.lessons.values()), written.students) == (titles, ("Ana Ruiz", "Bo"))
    hands.assignments.append(path)
    app.drop(path)
    for names in app.all(QComboBox, "listed_student"):
        app.choose(names, "Bo")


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
