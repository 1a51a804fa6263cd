"""Each student's work at the lessons, in a file beside the preferences. A damaged or read-only one stops nothing."""

import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from engine.files.atomic import not_written, replacing
from engine.stored import from_stored, to_stored
from engine.teaching.classroom.assignment import Assignment
from engine.teaching.classroom.handin import HandIn, LessonRecord, migrated, stored_records, tidy_name
from engine.teaching.classroom.matching import fitted, joined, unit_for
from engine.teaching.classroom.roster import plain_name
from engine.teaching.classroom.syllabus import Unit, built_in_units, earlier_units
from engine.teaching.course import Course
from engine.teaching.drawn import student_key
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.state import preferences
from ui.state.kept import read_kept, set_aside
from ui.state.troubles import Troubles

VERSION = 2
LOCK_MS = 500
LONGEST_SITTING = timedelta(days=1)
FIRST_LENGTHS = {"accuracy-trap": 5, "harmonic-f1": 3, "costs": 3, "capacity-and-tiers": 3, "forecast": 5}
"""The steps of the first release's lessons, where they were not four. It counted the steps that were done."""


@dataclass
class Student:
    name: str = ""
    records: dict[str, LessonRecord] = field(
        default_factory=dict
    )  # by edition, with "@" and the assignment if there is one


@dataclass(frozen=True)
class Sitting:
    """A sitting is a test that was begun on this computer and is not handed in yet."""

    assignment: str = ""
    editions: tuple[str, ...] = ()
    until: float = 0  # in seconds since 1970, so that a test that is given up does not bar its lessons for good


class Journal:
    """The journal keeps each student's work. Work that is done under no name belongs to the student ""."""

    def __init__(self, counted_steps: dict[str, int], troubles: Troubles) -> None:
        """Until there is a file, progress is that which the preferences counted."""
        self._troubles, self._has_read, stored = troubles, False, {}
        with suppress(OSError):
            stored, self._has_read = read_kept(_path(), troubles), True
        self._students = _sound(stored) if stored else {"": Student("", _taken_over(counted_steps))}
        self._is_unsaved = False  # the file is behind, since it could not be written
        self._unsound: set[str] = set()  # the students whose entry in the file is damaged
        last, course = stored.get("student"), stored.get("course")
        self.student = tidy_name(last) if isinstance(last, str) else ""
        self.in_test = stored.get("in_test") is True
        self.course = course if isinstance(course, str) else ""  # the path of the last one that was open
        self.assignment = ""  # the identity of the open one, whose work is kept apart from practice
        self.has_handed_in = False  # and done nothing since, so the laptop is free for the next student
        self._sitting = _sitting_in(stored)

    def refusal(self, edition: str | None = None) -> InputError | None:
        """Say why the key of this lesson, or of any, may not show. Closing the test or the program changes nothing."""
        if time.time() < self._sitting.until and edition in (None, *self._sitting.editions):
            why = Text("A test was begun on this computer. This stays closed until it is handed in, or for a day.")
            return InputError("test_under_way", why)
        return None

    def begin_test(self, test: Assignment) -> None:
        sitting = Sitting(test.id, tuple(test.lessons), time.time() + LONGEST_SITTING.total_seconds())
        self._change(lambda _: setattr(self, "_sitting", sitting))

    @property
    def names(self) -> list[str]:
        return [each.name for each in self._students.values() if each.name and each.records]

    @property
    def work(self) -> dict[str, LessonRecord]:
        """Return the student's work at the open assignment, or else their practice, by edition."""
        parted = ((*key.rpartition("@"), record) for key, record in self.records.items() if record.efforts)
        return {
            edition if mark else rest: record
            for edition, mark, rest, record in parted
            if (rest if mark else "") == self.assignment
        }

    @property
    def unsigned(self) -> dict[str, LessonRecord]:
        return self._students.get("", Student()).records

    @property
    def records(self) -> dict[str, LessonRecord]:
        return self._students.get(student_key(self.student), Student()).records

    def record(self, unit: Unit) -> LessonRecord:
        found = self.records.get(_key(unit.edition, self.assignment))
        return found or LessonRecord(unit.name, unit.title, drawn_for=plain_name(self.student))

    def fit(self, unit: Unit, course: Course) -> None:
        """Bring the student's work at an earlier copy of a lesson into line with this one."""
        work = self.work
        found = (edition for edition, record in work.items() if unit_for(edition, record, [unit]))
        edition = unit.edition if unit.edition in work else next(found, None)
        if edition and (record := fitted(course, work[edition])) != work.get(unit.edition):

            def move(mine: Student) -> None:
                mine.records.pop(_key(edition, self.assignment), None)
                mine.records[_key(unit.edition, self.assignment)] = record

            self._change(move)

    def resume(self, hand_in: HandIn) -> None:
        """Turn to the student of a hand-in, and join its work with whatever they did here."""

        def take(mine: Student) -> None:
            for edition, record in hand_in.records.items():
                key = _key(edition, hand_in.assignment)
                mine.records[key] = joined(record, mine.records[key]) if key in mine.records else record

        self.student, self.has_handed_in = hand_in.student, False
        self._change(take)

    def note_handed_in(self) -> None:
        def finish(mine: Student) -> None:
            for edition, record in self.work.items():
                mine.records[_key(edition, self.assignment)] = record.handed_in()
            if self._sitting.assignment == self.assignment:
                self._sitting = Sitting()

        self.has_handed_in = True
        self._change(finish)

    def turn_to(self, name: str) -> None:
        self.student, self.has_handed_in = tidy_name(name), False
        self._change(lambda _: None)

    def set_test_mode(self, on: bool) -> None:
        self.in_test = on
        self._change(lambda _: None)

    def note_course(self, path: Path) -> None:
        if str(path.absolute()) != self.course:
            self.course = str(path.absolute())
            self._change(lambda _: None)

    def take_over(self, old: "Journal") -> None:
        """Take over an earlier journal's state, which a read-only file would not hold."""
        self._students, self._is_unsaved, self.student = old._students, old._is_unsaved, old.student
        self.in_test, self.course, self._has_read = old.in_test, old.course, old._has_read
        self.assignment, self.has_handed_in, self._sitting = old.assignment, old.has_handed_in, old._sitting

    def refresh(self) -> None:
        with suppress(OSError):
            self._read()

    def note(self, unit: Unit, change: Callable[[LessonRecord], LessonRecord]) -> None:
        self.has_handed_in = False
        key = _key(unit.edition, self.assignment)
        self._change(lambda mine: mine.records.update({key: change(self.record(unit))}))

    def sign(self, name: str) -> None:
        """The work that has no name becomes this student's, beside what they have done by name."""

        def take(mine: Student) -> None:
            unsigned = self._students.get("", Student()).records
            for edition in list(unsigned):
                found = unsigned.pop(edition)
                mine.records[edition] = joined(mine.records.get(edition, found), found)

        self.student = tidy_name(name)
        self._change(take)

    def clear(self) -> None:
        self._change(lambda mine: mine.records.clear())

    def _change(self, change: Callable[[Student], object]) -> None:
        """To what is on the disk now, since another window may have written meanwhile."""
        folder = preferences.folder()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        lock = QLockFile(str(folder / "progress.lock"))
        lock.tryLock(LOCK_MS)
        try:
            try:
                stored = self._read()
            finally:  # a file that cannot be read is left alone, and the change lives on here
                change(self._students.setdefault(student_key(self.student), Student(self.student)))
                self._is_unsaved = True
            self._write(stored)
        except (OSError, InputError) as error:
            cause = (not_written(_path(), error) if isinstance(error, OSError) else error).text.sentences[0]
            risk = Text("Progress in the lessons is not being saved. Hand in your work before you quit.")
            self._troubles.report("progress", risk, cause)
        else:
            self._is_unsaved = False
            self._troubles.end("progress")
        finally:
            lock.unlock()

    def _read(self) -> dict[str, Any]:
        """Takes in what the file holds, unless that would undo work which it lacks."""
        stored = read_kept(_path(), self._troubles)
        sound = _sound(stored)
        self._unsound = _entries(stored).keys() - sound.keys()
        if not self._is_unsaved:
            self._students |= sound
            self._sitting = _sitting_in(stored)
        elif not self._has_read:
            for key, student in sound.items():
                student.records |= self._students.get(key, student).records
                self._students[key] = student
        self._has_read = True
        return stored

    def _write(self, stored: dict[str, Any]) -> None:
        entries = _entries(stored)
        if self._unsound & self._students.keys() or stored.get("students", entries) is not entries:
            set_aside(_path(), self._troubles, shutil.copyfile)
        students = {
            key: {"name": each.name, "records": stored_records(each.records)} for key, each in self._students.items()
        }
        stored |= {"version": VERSION, "student": "" if self.has_handed_in else self.student, "in_test": self.in_test}
        stored |= {"course": self.course or stored.get("course", ""), "students": entries | students}
        stored["sitting"] = to_stored(self._sitting)
        with replacing(_path()) as draft:
            draft.write_text(json.dumps(stored), encoding="utf-8")


def _key(edition: str, assignment: str) -> str:
    return f"{edition}@{assignment}" if assignment else edition


def _path() -> Path:
    return preferences.folder() / "progress.json"


def _entries(stored: dict[str, Any]) -> dict[str, Any]:
    return entries if isinstance(entries := stored.get("students"), dict) else {}


def _sitting_in(stored: dict[str, Any]) -> Sitting:
    with suppress(InputError):
        return from_stored(Sitting, stored.get("sitting", {}))
    return Sitting()


def _sound(stored: dict[str, Any]) -> dict[str, Student]:
    students = {}
    for key, entry in _entries(stored).items():
        with suppress(InputError):
            student = students[key] = from_stored(Student, entry)
            if stored.get("version") == 1:
                student.records = migrated(student.records, student.name)
    return students


def _taken_over(counted: dict[str, int]) -> dict[str, LessonRecord]:
    """A finished lesson keeps its tick. No answers were kept, so they earn no marks."""
    records = {}
    for unit in {each.name: each for each in (*earlier_units(), *built_in_units())}.values() if counted else ():
        if (steps := counted.get(unit.name, 0)) > 0:
            done = unit.steps if steps >= FIRST_LENGTHS.get(unit.name, 4) else min(steps, unit.steps)
            records[unit.edition] = LessonRecord(unit.name, unit.title, done=frozenset(range(done)))
    return records
