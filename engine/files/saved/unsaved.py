"""A small record of work that is not saved, from which it can be opened again after a crash."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.analysis.settings import Settings
from engine.analysis.work import Scene
from engine.cases import Reading
from engine.files.atomic import replacing
from engine.migration import migrate_open_work
from engine.stored import from_stored, to_stored
from engine.text.errors import InputError
from engine.words import Words

VERSION = 2


@dataclass(frozen=True)
class Unsaved:
    """Unsaved work is recorded without its cases, which are in the example or the file that it names."""

    name: str
    settings: Settings
    scenes: tuple[Scene, ...]
    reading: Reading
    words: Words
    is_visit: bool = False
    example: str | None = None
    cases_in: str | None = None  # a table, saved work, or a copy of cases that have no file
    is_copy: bool = False
    saved_as: str | None = None
    table_digest: str | None = None
    saved_digest: str | None = None  # of `saved_as`, as it was opened or last saved
    voice: str | None = None


@dataclass(frozen=True)
class CrashRecord:
    version: int
    works: tuple[Unsaved, ...]  # the user's own first, then a visit
    writing_to: str | None = None  # the folder in which a killed write would have left its draft


def write_record(path: Path, works: tuple[Unsaved, ...], writing_to: str | None) -> None:
    with replacing(path) as draft:
        draft.write_text(
            json.dumps(to_stored(CrashRecord(VERSION, works, writing_to)), default=np.generic.item), encoding="utf-8"
        )


def read_record(path: Path) -> CrashRecord | None:
    """Read a crash record, or return None if it is missing, damaged or from a later release."""
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["version"] == 1:
            for work in stored["works"]:
                migrate_open_work(work, work.get("example"))
        record = from_stored(CrashRecord, stored)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError):
        return None
    return record if record.version <= VERSION else None
