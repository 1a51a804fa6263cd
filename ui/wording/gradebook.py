"""A gradebook's tables. A share stays a number here, so that a workbook can compute with it."""

from dataclasses import dataclass

from engine.teaching.classroom.gradebook import Gradebook, Student
from engine.text import numbers
from engine.text.sentences import tr, tr_n


class Share(float):
    """From 0 to 1."""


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


def summary(book: Gradebook) -> str:
    students = tr_n("{count} student", "{count} students", len(book.students))
    files = len({remark.file for remark in book.remarks if remark.code != "course"})
    return " · ".join(
        [students, *[tr_n("{count} file needs a look", "{count} files need a look", files)] * bool(files)]
    )


def grades(book: Gradebook) -> Sheet:
    def line(student: Student) -> tuple[Cell, ...]:
        marks, shares = student.every_mark, (student.share(unit.edition) for unit in book.units)
        tried = [mark for mark in marks if mark.effort.tries]
        commonest = [
            tr("{mistake} ({times}×)", mistake=book.mistake_names[mistake], times=times)
            for mistake, times in student.mistakes.most_common(1)
        ]
        return (
            student.name,
            *(None if share is None else Share(share) for share in shares),
            sum(mark.credit for mark in marks),
            sum(len(mark.effort.tries) for mark in marks),
            sum(mark.effort.hinted for mark in marks),
            sum(mark.effort.shown for mark in marks),
            Share(sum(mark.effort.in_test for mark in tried) / len(tried)) if tried else None,
            next(iter(commonest), ""),
        )

    after = (tr("Points"), tr("Tries"), tr("Hints"), tr("Show me"), tr("In test mode"), tr("Commonest mistake"))
    return Sheet(
        tr("Grades"), (tr("Student"), *(unit.title for unit in book.units), *after), [*map(line, book.students)]
    )


def misconceptions(book: Gradebook) -> Sheet:
    def holders(mistake: str) -> str:
        return ", ".join(student.name for student in book.students if mistake in student.mistakes)

    rows: list[tuple[Cell, ...]] = [(str(book.mistake_names[each]), count, holders(each)) for each, count in book.held]
    return Sheet(tr("Misconceptions"), (tr("Misconception"), tr("Students"), tr("Who")), rows)


def answers(book: Gradebook) -> Sheet:
    kinds = {"question": tr("Choose an answer"), "calculation": tr("Work out a figure"), "goal": tr("Reach a goal")}
    rows: list[tuple[Cell, ...]] = [
        (
            *(student.name, unit.title, mark.step + 1, mark.title, kinds[mark.task], mark.credit),
            *(len(mark.effort.tries), int(mark.effort.hinted), int(mark.effort.shown)),
            str(book.mistake_names[mark.mistake]) if mark.mistake else "",
        )
        for student in book.students
        for unit in book.units
        for mark in student.marks.get(unit.edition, ())
    ]
    place = (tr("Student"), tr("Lesson"), tr("Step"), tr("Title"), tr("Task"))
    return Sheet(tr("Answers"), (*place, tr("Points"), tr("Tries"), tr("Hints"), tr("Show me"), tr("Mistake")), rows)


def files(book: Gradebook) -> Sheet:
    """Every one, with those that need a look first."""
    rows: list[tuple[Cell, ...]] = [(remark.file, str(remark.text)) for remark in book.remarks]
    remarked = {remark.file for remark in book.remarks}
    rows += [
        (file, tr("Marked for {student}.", student=student.name))
        for student in book.students
        for file in student.files
        if file not in remarked
    ]
    return Sheet(tr("Files"), (tr("File"), tr("What became of it")), rows)
