"""A student's work, and the small file in which it is handed in. The file holds tries, never marks."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from engine.stored import from_stored, to_stored
from engine.teaching.classroom.tasks import MOST_TRIES, Effort
from engine.text.errors import InputError
from engine.text.sentences import Text

KIND, VERSION = "cutline hand-in", 1
SUFFIX = ".handin"
LARGEST_FILE = 500_000
LONGEST_NAME = 80
MOST_LESSONS = 200


@dataclass(frozen=True)
class LessonRecord:
    """A record holds what one student did at one edition of a lesson."""

    lesson: str = ""  # a built-in one's name
    title: str = ""  # only to say which lesson is meant, where it cannot be found
    efforts: dict[str, Effort] = field(default_factory=dict)  # by `task_id`
    done: frozenset[int] = frozenset()  # steps, from 0


@dataclass(frozen=True)
class HandIn:
    student: str
    written: str  # in UTC, as 2030-01-31T09:00:00Z, by the student's clock
    records: dict[str, LessonRecord]  # by edition


def tidy_name(name: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())[:LONGEST_NAME].strip()


def stored_records(records: dict[str, LessonRecord]) -> dict[str, Any]:
    return {
        edition: to_stored(record) | {"efforts": {task: to_stored(each) for task, each in record.efforts.items()}}
        for edition, record in records.items()
    }


def encoded(hand_in: HandIn) -> bytes:
    work = {"student": hand_in.student, "written": hand_in.written, "records": stored_records(hand_in.records)}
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
        found = from_stored(HandIn, whole["work"])
    except InputError:
        raise InputError("damaged", damaged) from None
    efforts = (effort for record in found.records.values() for effort in record.efforts.values())
    is_within = len(found.records) <= MOST_LESSONS and all(len(each.tries) <= MOST_TRIES for each in efforts)
    if not (is_within and found.student and found.student == tidy_name(found.student)):
        raise InputError("damaged", damaged)
    return found


def _check(work: object) -> str:
    """It shows damage and careless edits. Anyone who reads this can forge it."""
    return hashlib.sha256(json.dumps(work, sort_keys=True, allow_nan=False).encode()).hexdigest()[:16]
