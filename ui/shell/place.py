"""Carries the user's place over to a side panel that was made again in other words."""

from dataclasses import replace

from engine.teaching.classroom.syllabus import unit_of
from engine.teaching.course import Course
from engine.teaching.lessons import Lesson, built_in_lessons, in_language
from ui.state.history import History
from ui.teaching.lessons import LessonsPage
from ui.teaching.sandbox import SandboxPage
from ui.teaching.side import SidePanel
from ui.teaching.sorting import SortingBoard

_OF_THE_SANDBOX = ("recipe", "made_with", "_is_fixed", "_pinned", "_recall", "_left_at", "_visit")


def carry_place(old: SidePanel, new: SidePanel) -> None:
    if "sandbox" in vars(old):
        _carry_sandbox(old.sandbox, new.sandbox)
    if "lessons" in vars(old):
        vars(new.lessons.journal).update(vars(old.lessons.journal))  # its file may be read-only
        new.lessons.shelf.test_mode.setChecked(old.lessons.shelf.test_mode.isChecked())
    if old.showing:
        new.turn_to(old.showing)
    if old.showing == "lessons":
        _carry_lesson(old.lessons, new.lessons)
    if old.is_editing:
        new.edit_story()


def _carry_sandbox(old: SandboxPage, new: SandboxPage) -> None:
    for name in _OF_THE_SANDBOX:
        setattr(new, name, getattr(old, name))
    new._pin.setEnabled(old._is_fixed)


def _carry_lesson(old: LessonsPage, new: LessonsPage) -> None:
    """Entering a step sets its scene, so what the learner has done since is put back. The journal has the answers."""
    if old.course is None or old.unit is None:
        return
    store, built_in = old.store, built_in_lessons().get(old.unit.name)
    results, home, history = store.results, store.home, store.history
    store.history = History()
    new.course = _reworded(old.course, built_in) if built_in else old.course
    new.unit, new._in_test = unit_of(built_in) if built_in else old.unit, old._in_test
    new._stack.setCurrentIndex(1)
    new.go(old.index)
    store.finish_glide()
    store.home, store.history = home, history
    store.display(results)
    if old.card and old.card.board and new.card and new.card.board:
        _carry_sorting(old.card.board, new.card.board)


def _reworded(course: Course, english: Lesson) -> Course:
    """With the same cases, which are not counted again."""
    lesson = replace(in_language(english), student=course.lesson.student, is_test=course.lesson.is_test)
    steps = (
        replace(prepared, scene=step.scene(prepared.scene.settings, prepared.scene.data))
        for step, prepared in zip(lesson.steps, course.steps, strict=True)
    )
    return Course(lesson, tuple(steps))


def _carry_sorting(old: SortingBoard, new: SortingBoard) -> None:
    for before, person in zip(old.people, new.people, strict=True):
        if before.isChecked():
            person.click()
    if old.is_revealed:
        new._reveal()
