"""A gradebook's tables. A share stays a number here, so that a workbook can compute with it."""

from collections import Counter
from dataclasses import dataclass

from engine.teaching.classroom.gradebook import Gradebook, GradedStudent, Mark
from engine.teaching.classroom.tasks import locked
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import tr, tr_n
from ui.wording.lessons import filled
from ui.wording.tries import given, right_figure


class Share(float):
    """A share is a number from 0 to 1 that is shown as a percentage."""


Cell = str | float | None


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def shown(cell: Cell) -> str:
    if isinstance(cell, Share):
        return numbers.short_percent(round(cell, 2))
    return numbers.DASH if cell is None else cell if isinstance(cell, str) else numbers.count(cell)


def caution() -> str:
    return tr(
        "Marks are worked out again from the answers. That discourages copying, but it is not exam security: "
        "a student can practise first, or forge a file."
    )


def files_to_look_at(book: Gradebook) -> int:
    return len({remark.file for remark in book.remarks if remark.code != "course"})


def summary(book: Gradebook) -> str:
    students = tr_n("{count} student", "{count} students", len(book.students))
    files = files_to_look_at(book)
    return " · ".join(
        [students, tr_n("{count} file needs a look", "{count} files need a look", files)] if files else [students]
    )


def grades(book: Gradebook) -> Sheet:
    def line(student: GradedStudent) -> tuple[Cell, ...]:
        marks, shares = student.every_mark, (student.share(unit.edition) for unit in book.units)
        tried = [mark for mark in marks if mark.effort.tries]
        return (
            student.name,
            *(None if share is None else Share(share) for share in shares),
            sum(mark.credit for mark in marks),
            len(marks),
            sum(len(mark.effort.tries) for mark in marks),
            sum(mark.effort.hinted for mark in marks),
            sum(mark.effort.shown for mark in marks),
            Share(sum(mark.effort.in_test for mark in tried) / len(tried)) if tried else None,
            _commonest(book, student.mistakes),
        )

    help_used = (tr("Tries"), tr("Hints"), tr("Show me"), tr("In test mode"))
    after = (tr("Points"), tr("Out of"), *help_used, tr("Commonest mistake"))
    return Sheet(
        tr("Grades"), (tr("Student"), *(unit.title for unit in book.units), *after), [*map(line, book.students)]
    )


def holders(book: Gradebook, mistake: str) -> str:
    return ", ".join(student.name for student in book.students if mistake in student.mistakes)


def misconceptions(book: Gradebook) -> Sheet:
    rows: list[tuple[Cell, ...]] = [
        (str(book.mistake_names[each]), count, holders(book, each)) for each, count in book.held
    ]
    return Sheet(tr("Misconceptions"), (tr("Misconception"), tr("Students"), tr("Who")), rows)


def questions(book: Gradebook) -> Sheet:
    """Shares are of the students who began the lesson, as their own marks are."""
    rows: list[tuple[Cell, ...]] = []
    for unit in book.units:
        for marks in zip(*filter(None, (student.marks.get(unit.edition) for student in book.students)), strict=True):
            answered = sum(bool(mark.effort.tries) for mark in marks)
            at_once = Share(sum(mark.credit == 1 for mark in marks) / len(marks))
            commonest = _commonest(book, Counter(mark.mistake for mark in marks if mark.mistake))
            rows.append((unit.title, marks[0].step + 1, _asked(marks[0]), len(marks), answered, at_once, commonest))
    counts = (tr("Students"), tr("Answered"), tr("Full point"))
    return Sheet(tr("Questions"), (tr("Lesson"), tr("Step"), tr("Question"), *counts, tr("Commonest mistake")), rows)


def answers(book: Gradebook, students: list[GradedStudent]) -> Sheet:
    rows: list[tuple[Cell, ...]] = [
        (
            *(student.name, unit.title, mark.step + 1, _asked(mark)),
            " → ".join(given(mark.prepared, mark.task, attempt) for attempt in mark.effort.tries) or None,
            *(_right_answer(mark), mark.credit, int(mark.effort.hinted), int(mark.effort.shown)),
            str(book.mistake_names[mark.mistake]) if mark.mistake else "",
        )
        for student in students
        for unit in book.units
        for mark in student.marks.get(unit.edition, ())
    ]
    place = (tr("Student"), tr("Lesson"), tr("Step"), tr("Question"), tr("Answers given"), tr("A right answer"))
    return Sheet(tr("Answers"), (*place, tr("Points"), tr("Hints"), tr("Show me"), tr("Mistake")), rows)


def _commonest(book: Gradebook, mistakes: Counter[str]) -> str:
    return "".join(
        tr("{mistake} ({times}×)", mistake=book.mistake_names[mistake], times=times)
        for mistake, times in mistakes.most_common(1)
    )


def _asked(mark: Mark) -> str:
    """Under the step's title, since "Work it out" alone says little."""
    scene = mark.prepared.scene
    return plain(filled(" · ".join(filter(None, (mark.title, getattr(scene, mark.task).ask))), mark.prepared.results))


def _right_answer(mark: Mark) -> str:
    step = mark.prepared
    if mark.task == "question" and step.scene.question:
        return given(step, mark.task, [answer.right for answer in step.scene.question.answers].index(True))
    if mark.task == "goal" and step.solution:
        return given(step, mark.task, locked(step, step.solution))
    return right_figure(step)


def files(book: Gradebook) -> Sheet:
    """List every file, with those that need a look first."""
    rows: list[tuple[Cell, ...]] = [(remark.file, str(remark.text)) for remark in book.remarks]
    remarked = {remark.file for remark in book.remarks}
    rows += [
        (file, tr("Marked for {student}.", student=student.name))
        for student in book.students
        for file in student.files
        if file not in remarked
    ]
    return Sheet(tr("Files"), (tr("File"), tr("What became of it")), rows)
