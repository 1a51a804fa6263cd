"""Marks a folder of hand-ins, by judging every try again. No file is passed over in silence."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from engine.progress import Progress, unwatched
from engine.teaching.classroom import assignment as assignments
from engine.teaching.classroom.assignment import Assignment, read_assignment
from engine.teaching.classroom.edits import FILE, Edits, Override, read_edits
from engine.teaching.classroom.handin import HandIn, LessonRecord, read_hand_in, tidy_name
from engine.teaching.classroom.marks import UNEXPLAINED, Mark, marks_of
from engine.teaching.classroom.matching import GONE, fitted, is_one_sitting, joined, unit_for, witnessed
from engine.teaching.classroom.roster import Listed, Roster, near_name, plain_name, read_roster, typed_roster
from engine.teaching.classroom.syllabus import Unit, built_in_units, earlier_units
from engine.teaching.classroom.tasks import Effort
from engine.teaching.course import Course, Opened, PreparedStep
from engine.teaching.misconceptions import MISCONCEPTIONS
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording, tr

MOST_FILES = 5000
COURSE_SUFFIXES = (".cutline", ".toml")
HARMLESS = ("course", "joined")
"""Remarks with these codes need no look."""

Worder = Callable[[PreparedStep, Mark], tuple[str, str, str]]
"""It words what was asked, the tries and a right answer."""
Handed = tuple[str, HandIn]
"""A hand-in comes with the name of its file."""


@dataclass
class GradedStudent:
    name: str  # unique in a gradebook
    listed: Listed | None = None
    files: list[str] = field(default_factory=list)
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # by edition
    drawn_for: dict[str, str] = field(default_factory=dict)  # by edition, where students have cases of their own
    worded: dict[str, list[tuple[str, str, str]]] = field(default_factory=dict)  # likewise, for each mark
    gone: list[tuple[str, Effort]] = field(default_factory=list)  # at tasks that were removed, with their edition

    @cached_property
    def every_mark(self) -> list[Mark]:
        return [mark for marks in self.marks.values() for mark in marks]

    @cached_property
    def mistakes(self) -> Counter[str]:
        return Counter(mark.mistake for mark in self.every_mark if mark.mistake)

    @property
    def points(self) -> float:
        return sum(mark.credit for mark in self.every_mark)

    @property
    def out_of(self) -> int:
        return sum(mark.worth for mark in self.every_mark)

    def share(self, edition: str) -> float | None:
        marks = self.marks.get(edition, ())
        worth = sum(mark.worth for mark in marks)
        return sum(mark.credit for mark in marks) / worth if worth else None


@dataclass(frozen=True)
class Remark:
    file: str
    code: str  # damaged, foreign, newer, empty, unknown_lesson, not_set, namesake, unlisted, or one of `HARMLESS`
    text: Wording


@dataclass
class Gradebook:
    """A gradebook holds the marks of a folder, and the lessons by which they were given."""

    edits: Edits
    roster: Roster | None = None
    assignment: Assignment | None = None
    units: list[Unit] = field(default_factory=list)  # those that were set, or else those that anyone handed in
    students: list[GradedStudent] = field(default_factory=list)  # in order of name
    remarks: list[Remark] = field(default_factory=list)
    mistake_names: dict[str, Wording] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)  # of the hand-ins, by the names of their files
    _courses: dict[Unit, Course] = field(default_factory=dict)
    _examples: Opened = field(default_factory=dict)

    @property
    def held(self) -> list[tuple[str, int]]:
        """Return each mistake with the number of students who made it, the commonest first."""
        counts = Counter(mistake for student in self.students for mistake in student.mistakes)
        return sorted(counts.items(), key=lambda each: (each[0] == UNEXPLAINED, -each[1], each[0]))

    def given(self, files: list[str], student: str, merged: str = "") -> Edits:
        """Give files to a student by name and by contents, so that they may be either renamed or handed in anew."""
        return self.edits.given([*files, *(self.digests[file] for file in files)], student, merged)

    def course(self, unit: Unit, drawn_for: str = "") -> Course:
        """Prepare a lesson once. One on a student's own cases is not kept, since a class of them fills the memory."""
        if unit not in self._courses:
            self._courses[unit] = unit.play("", unwatched, False, self._examples)
            for index, scene in enumerate(self._courses[unit].scenes):
                for place, answer in enumerate(scene.question.answers if scene.question else ()):
                    name = Text(
                        'Step {number}, {step}: answers "{answer}"',
                        number=index + 1,
                        step=scene.name,
                        answer=answer.text,
                    )
                    self.mistake_names[f"{unit.edition}/{index}/{place}"] = name
        if unit.is_personal and drawn_for:
            return unit.play(drawn_for, unwatched, True, self._examples)
        return self._courses[unit]


def grade(
    folder: Path,
    known: Sequence[Unit],
    open_course: Callable[[Path], list[Unit]],
    progress: Progress = unwatched,
    roster: Roster | None = None,
    word: Worder | None = None,
) -> Gradebook:
    """The lessons are the built-in ones, the `known`, and those of the courses that lie in the folder itself.

    With no `roster`, the class list is the one in the teacher's edits, or else the assignment's.
    `word` is applied to the marks on a student's own cases, which saves counting those again for a workbook.
    """
    book = Gradebook(read_edits(folder))
    book.mistake_names |= {**MISCONCEPTIONS, UNEXPLAINED: Text("Types numbers that fit no known slip")}
    units = {unit.edition: unit for unit in (*built_in_units(), *earlier_units(), *known)}
    paths = [path for path in _files(folder, book.remarks) if path != folder / FILE]
    handed: list[Path] = []
    for path in sorted(paths, key=_changed, reverse=True):  # of two copies of a course, the newer is the corrected one
        progress(tr("Reading the hand-ins"), None)
        kind = path.suffix.lower() if path.parent == folder and path.is_file() else ""
        try:
            if kind == assignments.SUFFIX:
                _take_assignment(book, path)
            elif kind in COURSE_SUFFIXES and (found := open_course(path)):
                units |= {unit.edition: unit for unit in found if unit.edition not in units}
                book.remarks.append(Remark(path.name, "course", Text("It holds lessons, and is not a hand-in.")))
            else:
                handed.append(path)
        except InputError as error:
            book.remarks.append(_refusal(_shown(path, folder), error))
    set_for = _list_set_for(book, handed)
    book.roster = roster or book.edits.roster or set_for
    if book.roster:
        book.edits = book.edits.spelled_as(book.roster)
    files = book.assignment.files if book.assignment else {}
    marker = _Marker(book, [unit.as_set(files) for unit in units.values()], word)
    for index, path in enumerate(sorted(handed)):
        progress(tr("Reading the hand-ins"), index / len(handed))
        try:
            marker.take(_shown(path, folder), read_hand_in(path))
            book.digests[_shown(path, folder)] = hashlib.sha256(path.read_bytes()).hexdigest()
        except InputError as error:
            book.remarks.append(_refusal(_shown(path, folder), error))
    marker.mark(progress)
    book.remarks.sort(key=lambda each: each.file)
    return book


def as_json(book: Gradebook) -> dict[str, Any]:
    students = [
        {
            "name": student.listed.name if student.listed else student.name,
            "id": (student.listed and student.listed.id) or None,
            "handed_in": bool(student.files),
            "points": student.points,
            "out_of": student.out_of,
            "files": student.files,
            "to_mark": sum(mark.waits for mark in student.every_mark),
            "regraded": [
                {"task": mark.id, "before": mark.before, "points": mark.credit}
                for mark in student.every_mark
                if mark.before is not None
            ],
        }
        for student in book.students
    ]
    remarks = [{"file": each.file, "code": each.code, "text": str(each.text)} for each in book.remarks]
    return {"students": students, "remarks": remarks}


def _changed(path: Path) -> float:
    return path.stat().st_mtime if path.is_file() else 0


def _refusal(file: str, error: InputError) -> Remark:
    return Remark(file, error.code if error.code in ("foreign", "newer") else "damaged", error.text)


def _list_set_for(book: Gradebook, others: list[Path]) -> Roster | None:
    """Return the assignment's class list. A CSV of just those students adds their ids, and leaves the `others`."""
    if not (book.assignment and (names := book.assignment.students)):
        return None
    lists = [typed_roster("\n".join(names))]
    for path in [path for path in others if path.suffix.lower() == ".csv" and path.is_file()]:
        with suppress(InputError):
            found = read_roster(path)
            if {each.label for each in found.students} == set(names):
                lists.append(found)
                others.remove(path)
                book.remarks.append(Remark(path.name, "course", Text("It lists the class.")))
    return max(lists, key=lambda each: (sum(bool(student.id) for student in each.students), len(each.columns)))


def _take_assignment(book: Gradebook, path: Path) -> None:
    assignment = read_assignment(path)
    if book.assignment:
        book.remarks.append(Remark(path.name, "not_set", Text("A newer assignment is in the folder, and counts.")))
    else:
        book.assignment = assignment
        book.remarks.append(Remark(path.name, "course", Text("It is the assignment that was set.")))


class _Marker:
    """A marker takes the hand-ins, settles whose each is, and then fills the gradebook."""

    def __init__(self, book: Gradebook, units: list[Unit], word: Worder | None) -> None:
        self._book, self._units, self._word = book, units, word
        self._found: dict[tuple[str, str, bool], Unit | None] = {}
        self._handed: list[Handed] = []
        self._overrides: dict[str, dict[str, Override]] = defaultdict(dict)
        for each in book.edits.overrides:
            self._overrides[plain_name(each.student)][each.task] = each
        if book.assignment:
            editions = {unit.edition: unit for unit in units}
            for edition, title in book.assignment.lessons.items():
                if not (unit := editions.get(edition)):
                    refusal = Text(
                        'The assignment has your lesson "{title}". Put your course file into the folder to mark it.',
                        title=tidy_name(title),
                    )
                    raise InputError("no_course", refusal)
                book.units.append(unit)

    def _remark(self, file: str, code: str, text: Wording) -> None:
        self._book.remarks.append(Remark(file, code, text))

    def take(self, file: str, hand_in: HandIn) -> None:
        """Keep the records that can be marked, under the editions of today's lessons."""
        assignment, name = self._book.assignment, plain_name(hand_in.student)
        records: dict[str, LessonRecord] = {}
        if not hand_in.records:
            self._remark(file, "empty", Text("It holds no work."))
        if assignment and assignment.is_test and not hand_in.assignment:
            self._remark(file, "not_set", Text("It is practice, done outside the test, so it has no mark."))
            hand_in = replace(hand_in, records={})
        elif assignment and hand_in.assignment not in ("", assignment.id):
            self._remark(
                file, "not_set", Text("It was done for another assignment. The lessons of this one are marked.")
            )
        for edition, record in hand_in.records.items():
            if (key := (edition, record.title, record.marks_practice)) not in self._found:
                self._found[key] = unit_for(edition, record, self._units)
            unit, title = self._found[key], tidy_name(record.title)
            if assignment and unit not in self._book.units:
                self._remark(file, "not_set", Text('The lesson "{title}" was not set, so it has no mark.', title=title))
            elif unit:
                if plain_name(record.drawn_for) != name:  # another student's cases are not theirs to be marked on
                    record = replace(record, drawn_for=name)
                records[unit.edition] = joined(records[unit.edition], record) if unit.edition in records else record
            else:
                text = Text(
                    'The lesson "{title}" is not known here in this edition, so it has no mark. '
                    "Put the course that was handed out into the folder.",
                    title=title,
                )
                self._remark(file, "unknown_lesson", text)
        self._handed.append((file, replace(hand_in, records=records)))

    def mark(self, progress: Progress) -> None:
        book, rows = self._book, self._rows()
        if not book.assignment:
            taken = {edition for _, hand_in in self._handed for edition in hand_in.records}
            book.units = [unit for unit in self._units if unit.edition in taken]
        self._handed.clear()
        for index, (_, (student, handed)) in enumerate(sorted(rows.items())):
            progress(tr("Marking"), index / len(rows))
            student.files = [file for file, _ in handed]
            for file in student.files[1:]:
                text = Text("It is joined with {file}, for {student}.", file=student.files[0], student=student.name)
                self._remark(file, "joined", text)
            for unit in book.units:
                self._mark_lesson(student, unit, handed)
            book.students.append(student)
            handed.clear()  # so that the next marks can use its memory

    def _rows(self) -> dict[str, tuple[GradedStudent, list[Handed]]]:
        """Give each file to a student. A name alone does not join files that answer one task each in its own way."""
        roster, given = self._book.roster, self._book.edits.owners
        owners = given | {file: given[digest] for file, digest in self._book.digests.items() if digest in given}
        rows: dict[str, tuple[GradedStudent, list[Handed]]] = {
            plain_name(each.label): (GradedStudent(each.label, each), [])
            for each in (roster.students if roster else ())
        }
        namesakes: dict[str, list[str]] = defaultdict(list)
        for file, hand_in in sorted(self._handed, key=lambda each: (each[0] not in owners, each[1].written)):
            name = owners.get(file, hand_in.student)
            if roster and (label := roster.label_of(name)):
                name = label
            elif file not in owners:
                others = namesakes[plain_name(name)]
                if not others and plain_name(name) in rows:
                    others.append(name)
                fitting = (each for each in others if not _clash(hand_in, rows[plain_name(each)][1]))
                name = next(fitting, f"{name} [{file}]" if others else name)
                if name not in others:
                    others.append(name)
                    if len(others) > 1:
                        text = Text(
                            "Another file of {student} answers the same tasks, so each has a row. "
                            "If they are one student, merge the rows.",
                            student=hand_in.student,
                        )
                        self._remark(file, "namesake", text)
                if roster:
                    self._remark(file, "unlisted", _unlisted(hand_in.student, roster))
            rows.setdefault(plain_name(name), (GradedStudent(name), []))[1].append((file, hand_in))
        for _, handed in rows.values():
            handed.sort(key=lambda each: each[1].written)
        return rows

    def _mark_lesson(self, student: GradedStudent, unit: Unit, handed: list[Handed]) -> None:
        book, edition, marked = self._book, unit.edition, None
        records = [(file, each.records[edition]) for file, each in handed if edition in each.records]
        for file, record in records:
            try:
                course = book.course(unit, record.drawn_for)
                record = fitted(course, record)
                record = witnessed(course, record) if len(records) > 1 else record
                if marked:
                    course, record = marked[0], joined(marked[1], record)
                marked = course, record, marks_of(course, record, edition)
            except InputError as error:
                self._remark(
                    file, "damaged", Text('"{title}" has no mark. {cause}', title=unit.title, cause=error.text)
                )
        if marked:
            course, record, marks = marked
            student.gone += [(edition, effort) for key, effort in record.efforts.items() if key.startswith(GONE)]
            if unit.is_personal:
                student.drawn_for[edition] = record.drawn_for
                if self._word:
                    student.worded[edition] = [self._word(course.steps[mark.step], mark) for mark in marks]
        elif book.assignment or not handed:
            marks = marks_of(book.course(unit), LessonRecord(), edition)
        else:
            return
        student.marks[edition] = marks
        if overrides := self._overrides.get(plain_name(student.name)):
            for mark in marks:
                if mark.worth and (override := overrides.get(mark.id)):
                    mark.credit, mark.note, mark.before = override.points, override.note, None


def _clash(hand_in: HandIn, others: list[Handed]) -> bool:
    for (edition, record), (_, other) in product(hand_in.records.items(), others):
        theirs = other.records[edition].efforts if edition in other.records else {}
        pairs = ((effort, theirs[key]) for key, effort in record.efforts.items() if key in theirs)
        if any(one.tries and two.tries and not is_one_sitting(one, two) for one, two in pairs):
            return True
    return False


def _unlisted(name: str, roster: Roster) -> Text:
    if roster.named(name):
        return Text("Several students on the list are called {name}. Merge this row with the right one.", name=name)
    if near := near_name(name, (each.label for each in roster.students)):
        return Text("{name} is not on the class list. If this is {near}, merge the rows.", name=name, near=near)
    return Text("{name} is not on the class list.", name=name)


def _files(folder: Path, remarks: list[Remark]) -> Iterator[Path]:
    """Also those in folders within, as a learning platform packs them. Hidden ones are the system's own."""
    if not folder.is_dir():
        raise InputError(
            "not_a_folder", Text("{path} is not a folder. Name the one that holds the hand-ins.", path=folder)
        )

    def unreadable(error: OSError) -> None:
        remarks.append(Remark(_shown(Path(error.filename), folder), "damaged", _cannot_read(error)))

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:], names = ([name for name in each if not name.startswith(".")] for each in (folders, names))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in (*names, *links)]
        if len(found) > MOST_FILES:
            refusal = Text("The folder holds over {most} files. Put the hand-ins in one of their own.", most=MOST_FILES)
            raise InputError("too_many_files", refusal)
    return iter(sorted(found))


def _shown(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix().encode(errors="replace").decode()


def _cannot_read(error: OSError) -> Text:
    return Text("It cannot be read: {cause}.", cause=error.strerror)
