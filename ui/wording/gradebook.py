"""A gradebook's tables. A share stays a number here, so that a workbook can compute with it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine.teaching.classroom.gradebook import HARMLESS, Gradebook, GradedStudent
from engine.teaching.classroom.marks import Mark
from engine.teaching.classroom.matching import asked_in
from engine.teaching.classroom.syllabus import Unit
from engine.teaching.classroom.tasks import Seen, is_right, locked
from engine.teaching.course import PreparedStep
from engine.teaching.inquiry import telling
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.lessons import emphasized, filled
from ui.wording.tries import given, right_figure


class Share(float):
    """A share is a number from 0 to 1 that is shown as a percentage."""


Cell = str | float | None
QUESTION_COLUMN = 3  # of the answers
MOST_REMEMBERED = 50_000


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def shown(cell: Cell) -> str:
    if isinstance(cell, Share):
        return numbers.short_percent(round(cell, 2))
    if isinstance(cell, float) and not cell.is_integer():
        return numbers.general(round(cell, 2), 10)
    return numbers.DASH if cell is None else cell if isinstance(cell, str) else numbers.count(cell)


def caution() -> str:
    return tr(
        "Marks are worked out again from the answers. That discourages copying, but it is not exam security: "
        "a student can practise first, or forge a file."
    )


def left_out(book: Gradebook, suffix: str) -> str:
    """Say what a CSV lacks: students who are not on the list, the ids that a platform needs, or written answers."""
    if suffix.lower() != ".csv":
        return ""
    names, said = [student.name for student in book.students if not student.listed], []
    if book.roster and names:
        said.append(
            tr("The CSV leaves out those who are not on the class list: {students}.", students=", ".join(names))
        )
    if not (book.roster and all(each.id for each in book.roster.students)):
        said.append(tr("Moodle and Canvas need each student's id, so give the platform's own CSV as the class list."))
    if waiting := sum(mark.waits for student in book.students for mark in student.every_mark):
        said.append(
            tr_n(
                "{count} written answer counts as 0 until you mark it.",
                "{count} written answers count as 0 until you mark them.",
                waiting,
            )
        )
    return paragraph(*said)


def files_to_look_at(book: Gradebook) -> int:
    return len({remark.file for remark in book.remarks if remark.code not in HARMLESS})


def summary(book: Gradebook) -> str:
    files, missing = files_to_look_at(book), sum(not student.files for student in book.students)
    marks = [student.every_mark for student in book.students]
    changed = sum(any(mark.before is not None for mark in each) for each in marks)
    waiting = sum(mark.waits for each in marks for mark in each)
    parts = (
        tr_n("{count} student", "{count} students", len(book.students)),
        missing and tr_n("{count} has not handed in", "{count} have not handed in", missing),
        changed and tr_n("{count} was regraded", "{count} were regraded", changed),
        waiting and tr_n("{count} written answer to mark", "{count} written answers to mark", waiting),
        files and tr_n("{count} file needs a look", "{count} files need a look", files),
    )
    return " · ".join(part for part in parts if isinstance(part, str))


def grades(book: Gradebook) -> Sheet:
    def line(student: GradedStudent) -> tuple[Cell, ...]:
        marks, shares = student.every_mark, (student.share(unit.edition) for unit in book.units)
        tried = [mark for mark in marks if mark.effort.tries]
        return (
            student.name,
            *(None if share is None else Share(share) for share in shares),
            student.points,
            student.out_of,
            sum(len(mark.effort.tries) for mark in marks),
            sum(mark.effort.hinted for mark in marks),
            sum(mark.effort.shown for mark in marks),
            Share(sum(mark.effort.in_test for mark in tried) / len(tried)) if tried else None,
            _commonest(book, student.mistakes),
            _standing(book, student),
        )

    help_used = (tr("Tries"), tr("Hints"), tr("Show me"), tr("In test mode"))
    after = (tr("Points"), tr("Out of"), *help_used, tr("Commonest mistake"), tr("Remark"))
    return Sheet(
        tr("Grades"), (tr("Student"), *(unit.title for unit in book.units), *after), [*map(line, book.students)]
    )


def _standing(book: Gradebook, student: GradedStudent) -> str:
    if not student.files:
        return tr("Has not handed in")
    if book.roster and not student.listed:
        return tr("Not on the class list")
    return tr("Has a written answer to mark") if any(mark.waits for mark in student.every_mark) else ""


def changes(book: Gradebook) -> Sheet:
    """List each mark that a correction, a revision or the teacher has touched."""
    rows: list[tuple[Cell, ...]] = [
        (student.name, unit.title, mark.step + 1, mark.before, mark.credit, _why(mark))
        for student in book.students
        for unit, mark in marks_in_order(book, student)
        if mark.before is not None or mark.is_as_asked or mark.note is not None
    ]
    titles, gone = {unit.edition: unit.title for unit in book.units}, tr("The task was removed, and is not marked.")
    rows += [(each.name, titles[edition], None, None, None, gone) for each in book.students for edition, _ in each.gone]
    return Sheet(tr("Changes"), (tr("Student"), tr("Lesson"), tr("Step"), tr("Before"), tr("Points"), tr("Why")), rows)


def _why(mark: Mark) -> str:
    if mark.note is not None:
        return paragraph(tr("You gave this mark."), mark.note)
    if mark.before is not None:
        return tr("The key was corrected.")
    if mark.is_as_asked:
        return tr("The student's copy had other cases, costs or cutoffs, so it is marked as it was asked.")
    if mark.waits:
        return tr("It waits for your mark.")
    return "" if mark.worth else tr("This is a prediction, and is not marked.")


def marks_in_order(book: Gradebook, student: GradedStudent) -> list[tuple[Unit, Mark]]:
    return [(unit, mark) for unit in book.units for mark in student.marks.get(unit.edition, ())]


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
        for marks in zip(
            *filter(None, (each.marks.get(unit.edition) for each in book.students if each.files)), strict=True
        ):
            answered = sum(bool(mark.effort.tries) for mark in marks)
            at_once = (
                Share(sum(mark.credit == 1 for mark in marks) / len(marks)) if any(m.worth for m in marks) else None
            )
            commonest = _commonest(book, Counter(mark.mistake for mark in marks if mark.mistake))
            asked = _asked(book.course(unit).steps[marks[0].step], marks[0].task)
            rows.append((unit.title, marks[0].step + 1, asked, len(marks), answered, at_once, commonest))
    counts = (tr("Students"), tr("Answered"), tr("Full point"))
    return Sheet(tr("Questions"), (tr("Lesson"), tr("Step"), tr("Question"), *counts, tr("Commonest mistake")), rows)


def answers(book: Gradebook, students: list[GradedStudent]) -> Sheet:
    place = (tr("Student"), tr("Lesson"), tr("Step"), tr("Question"), tr("Answers given"), tr("A right answer"))
    columns = (*place, tr("Points"), tr("Hints"), tr("Show me"), tr("Mistake"), tr("Remark"))
    return Sheet(tr("Answers"), columns, list(answer_rows(book, students)))


def answer_rows(book: Gradebook, students: list[GradedStudent]) -> Iterator[tuple[Cell, ...]]:
    """Yield each student's marks in order, and then their tries at tasks that were removed."""
    asked, right = lru_cache(1024)(_asked), lru_cache(1024)(_right_answer)
    names = {mistake: str(name) for mistake, name in book.mistake_names.items()}
    titles, gone = {unit.edition: unit.title for unit in book.units}, tr("The task was removed, and is not marked.")
    known: dict[object, str] = {}

    def repeated(step: PreparedStep, task: str, attempt: Any, seen: Seen) -> str:
        """Word once what many students tried on the same cases."""
        if (key := (step, task, seen.text, repr(attempt))) not in known:
            if len(known) > MOST_REMEMBERED:
                known.clear()
            known[key] = _given(step, task, attempt, seen)
        return known[key]

    for student in students:
        for unit in book.units:
            marks, said = student.marks.get(unit.edition, ()), student.worded.get(unit.edition)
            if marks and not said:
                steps = book.course(unit, student.drawn_for.get(unit.edition, "")).steps
                said = [
                    worded(step, mark)
                    if unit.is_personal
                    else (asked(step, mark.task), _tries(step, mark, repeated), right(step, mark.task))
                    for step, mark in ((steps[mark.step], mark) for mark in marks)
                ]
            for mark, (question, tries, answer) in zip(marks, said or (), strict=True):
                yield (
                    student.name, unit.title, mark.step + 1, question, tries or None, answer,
                    mark.credit if mark.worth else None, int(mark.effort.hinted), int(mark.effort.shown),
                    names[mark.mistake] if mark.mistake else "", _why(mark),
                )  # fmt: skip
        for edition, effort in student.gone:
            tries = " → ".join(seen.text or str(attempt) for attempt, seen in effort.history)
            yield student.name, titles[edition], None, effort.asked, tries, None, None, None, None, "", gone


def worded(step: PreparedStep, mark: Mark) -> tuple[str, str, str]:
    """Word a task on a student's own cases. Their own way to meet a goal saves the search for one."""
    own = (each for each, seen in mark.effort.history if mark.task == "goal" and seen.basis in ("", step.basis))
    met = next((each for each in own if is_right(step, "goal", each)), None)
    right = given(step, "goal", met) if met else _right_answer(step, mark.task)
    return _asked(step, mark.task), _tries(step, mark, _given), right


def _tries(step: PreparedStep, mark: Mark, word: Callable[[PreparedStep, str, Any, Seen], str]) -> str:
    return " → ".join([word(step, mark.task, *each) for each in mark.effort.history])


def _given(step: PreparedStep, task: str, attempt: Any, seen: Seen) -> str:
    """Word a chosen answer as the student read it. Where it quotes figures, those are today's."""
    if task == "question" and (attempt is None or (seen.text and "{" not in seen.text)):
        return plain(emphasized(seen.text)) or numbers.DASH
    return given(step, task, attempt)


def _commonest(book: Gradebook, mistakes: Counter[str]) -> str:
    return "".join(
        tr("{mistake} ({times}×)", mistake=book.mistake_names[mistake], times=times)
        for mistake, times in mistakes.most_common(1)
    )


def _asked(step: PreparedStep, task: str) -> str:
    """Under the step's title, since "Work it out" alone says little."""
    return plain(filled(asked_in(step.scene, task), step.results))


def _right_answer(step: PreparedStep, task: str) -> str:
    if task == "question" and step.scene.question:
        return given(step, task, [answer.right for answer in step.scene.question.answers].index(True))
    if task == "inquiry" and step.scene.inquiry:
        return " ".join(given(step, task, place) for place in telling(step.scene.inquiry))
    if task == "goal" and step.solution:
        return given(step, task, locked(step, step.solution))
    return right_figure(step) if task == "calculation" else ""


def files(book: Gradebook) -> Sheet:
    """List every file, with those that need a look first."""
    remarks = sorted(book.remarks, key=lambda each: each.code in HARMLESS)
    rows: list[tuple[Cell, ...]] = [(remark.file, str(remark.text)) for remark in remarks]
    remarked = {remark.file for remark in book.remarks}
    rows += [
        (file, tr("Marked for {student}.", student=student.name))
        for student in book.students
        for file in student.files
        if file not in remarked
    ]
    return Sheet(tr("Files"), (tr("File"), tr("What became of it")), rows)
