"""An assignment is the students' copy: the lessons that the teacher chose, and the names to pick from.

It is a zip archive of `assignment.json` and, for the teacher's own lessons, `course.cutline` and lesson files.
Those lessons are only ever played. They never become open work, so no editor, story or export can show their key.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from engine.stored import from_stored
from engine.teaching.lessons import LARGEST_FILE
from engine.text.errors import InputError
from engine.text.sentences import Text

SUFFIX, VERSION = ".assignment", 1
MANIFEST, COURSE = "assignment.json", "course.cutline"
_LARGEST = {MANIFEST: 5_000_000, COURSE: 2_000_000_000}


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    lessons: dict[str, str]  # their titles by edition, in order
    is_test: bool = False
    students: tuple[str, ...] = ()  # their labels
    files: dict[str, str] = field(default_factory=dict)  # the edition that each lesson file was set under, by its name


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    damaged = InputError("damaged", Text("{name} is not a whole assignment. Get a new copy of it.", name=path.name))
    try:
        with zipfile.ZipFile(path) as archive:
            if any(each.file_size > _LARGEST.get(each.filename, LARGEST_FILE) for each in archive.infolist()):
                raise damaged
            yield archive
    except InputError:
        raise
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, RuntimeError):
        raise damaged from None


def read_assignment(path: Path) -> Assignment:
    with opened(path) as archive:
        stored = json.loads(archive.read(MANIFEST))
        if stored["version"] > VERSION:
            raise InputError("newer", Text("A newer Cutline wrote {name}. Update Cutline to open it.", name=path.name))
        return from_stored(Assignment, stored["assignment"])
