"""A student's work, and the small file in which it is handed in. It holds what was asked and answered."""

import hashlib
import json
import marshal  # only to make keys of what JSON has read: it is quick, and tells 1 from 1.0 and true
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from sys import intern
from typing import Any

from engine.stored import fields_from_stored, from_stored, to_stored
from engine.teaching.classroom.tasks import Effort
from engine.text.errors import InputError
from engine.text.sentences import Text

KIND, VERSION = "cutline hand-in", 2
SUFFIX = ".handin"
LARGEST_FILE = 5_000_000
LONGEST_NAME = 80
MOST_LESSONS = 200


@dataclass(frozen=True)
class LessonRecord:
    """A record holds what one student did at one lesson."""

    lesson: str = ""  # a built-in one's name
    title: str = ""  # only to say which lesson is meant, where it cannot be found
    efforts: dict[str, Effort] = field(default_factory=dict)  # by `task_id`
    done: frozenset[int] = frozenset()  # steps, from 0
    drawn_for: str = ""  # the name from which the student's own cases are drawn
    marks_practice: bool = False  # it was begun when predictions still counted, and keeps that mark

    def handed_in(self) -> "LessonRecord":
        """Give each draft as its answer. Writing is a step's last task, so that step is then done."""
        steps = (task.partition(".")[0] for task, effort in self.efforts.items() if effort.draft.strip())
        done = self.done | {int(step) - 1 for step in steps if step.isdecimal()}
        return replace(self, efforts={task: effort.handed_in() for task, effort in self.efforts.items()}, done=done)


@dataclass(frozen=True)
class HandIn:
    student: str
    written: str  # in UTC, as 2030-01-31T09:00:00Z, by the student's clock
    records: dict[str, LessonRecord]  # by edition
    assignment: str = ""  # the identity of the one for which the work was done


def migrated(records: dict[str, LessonRecord], student: str) -> dict[str, LessonRecord]:
    """Bring records of version 1 up to date. Their cases came from the name with its accents."""
    return {edition: replace(each, drawn_for=student, marks_practice=True) for edition, each in records.items()}


def now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


def tidy_name(name: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())[:LONGEST_NAME].strip()


def stored_records(records: dict[str, LessonRecord]) -> dict[str, Any]:
    return {
        edition: to_stored(record) | {"efforts": {task: to_stored(each) for task, each in record.efforts.items()}}
        for edition, record in records.items()
    }


def encoded(hand_in: HandIn) -> bytes:
    work = to_stored(hand_in) | {"records": stored_records(hand_in.records)}
    whole = {"kind": KIND, "version": VERSION, "work": work, "check": _check(work)}
    return json.dumps(whole, ensure_ascii=False).encode() + b"\n"


def decoded(content: bytes) -> HandIn:
    """Anything may be in it. The error's code is "foreign" or "newer", or else the file is damaged."""
    damaged = Text("It is damaged, or was changed after it was written.")
    if len(content) > LARGEST_FILE or KIND.encode() not in content:
        raise InputError("foreign", Text("It is not a Cutline hand-in."))
    try:
        whole = json.loads(content)
        if whole["version"] > VERSION:
            raise InputError("newer", Text("A newer Cutline wrote it. Update Cutline to mark it."))
        is_whole = whole["kind"] == KIND and whole["check"] == _check(whole["work"])
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("damaged", damaged) from None
    if not is_whole:
        raise InputError("damaged", damaged)
    try:
        found = from_stored(HandIn, whole["work"] | {"records": {}})
        found.records.update({intern(edition): _record(each) for edition, each in whole["work"]["records"].items()})
    except (InputError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError("damaged", damaged) from None
    if not (len(found.records) <= MOST_LESSONS and found.student and found.student == tidy_name(found.student)):
        raise InputError("damaged", damaged)
    return found if whole["version"] == VERSION else replace(found, records=migrated(found.records, found.student))


def _record(stored: dict[str, Any]) -> LessonRecord:
    """Read a record. All but its efforts and its student is the same for a whole class, so that part is shared."""
    efforts = {intern(task): _effort(each) for task, each in stored.pop("efforts", {}).items()}
    drawn_for = intern(stored.pop("drawn_for", ""))
    return LessonRecord(efforts=efforts, drawn_for=drawn_for, **_heading(marshal.dumps(stored, 2)))


@lru_cache(1024)
def _heading(entries: bytes) -> dict[str, Any]:
    return fields_from_stored(LessonRecord, marshal.loads(entries))


def _effort(stored: dict[str, Any]) -> Effort:
    """Read an effort. All but its time is the same for many students, so its parts are shared."""
    tries, begun = stored.pop("tries", []), stored.pop("begun", "")
    if not (isinstance(tries, list) and isinstance(begun, str)):
        raise TypeError
    return _shared(marshal.dumps(stored, 2))(_tries(marshal.dumps(tries, 2)), begun=begun)


@lru_cache(8192)
def _tries(tries: bytes) -> tuple[Any, ...]:
    return tuple(marshal.loads(tries))


@lru_cache(4096)
def _shared(entries: bytes) -> Callable[..., Effort]:
    return partial(Effort, **fields_from_stored(Effort, marshal.loads(entries)))


def read_hand_in(path: Path) -> HandIn:
    try:
        if not path.is_file():
            return decoded(b"")
        with path.open("rb") as file:
            return decoded(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError("unreadable", Text("It cannot be read: {cause}.", cause=error.strerror)) from None


def _check(work: object) -> str:
    """It shows damage and careless edits. Anyone who reads this can forge it."""
    return hashlib.sha256(json.dumps(work, sort_keys=True, allow_nan=False, check_circular=False).encode()).hexdigest()[
        :16
    ]
