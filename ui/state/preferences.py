"""What the program remembers between launches. A damaged or read-only file never stops it."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QStandardPaths

from engine.analysis.assumptions import Assumptions
from engine.cases import Reading
from engine.files.atomic import replacing
from engine.migration import migrate_recent
from engine.stored import from_stored, to_stored
from engine.text.errors import InputError
from engine.words import Words
from ui.state.kept import read_kept
from ui.state.troubles import Troubles
from ui.theme import THEMES

VERSION = 2
MOST_RECENT = 8
LOCK_MS = 500
TEXT_SIZES = (1.0, 1.15, 1.3, 1.5)


@dataclass(frozen=True)
class Recent:
    """A file, the answers that it took to open it, and the costs that were last set for it."""

    path: str
    reading: Reading = field(default_factory=Reading)
    words: Words = field(default_factory=Words)
    assumptions: Assumptions = field(default_factory=Assumptions)


@dataclass
class Preferences:
    theme: str = "light"
    text_size: float = 1.0
    has_motion: bool = True
    was_invited: bool = False
    recent: tuple[Recent, ...] = ()
    lesson_steps: dict[str, int] = field(default_factory=dict)  # how many of each lesson's steps are done
    figure_choices: dict[str, str] = field(default_factory=dict)  # the last ones in its dialog
    clip_choices: dict[str, str] = field(default_factory=dict)
    language: str = ""  # none follows the system
    has_clinical_words: bool = False

    @cached_property
    def troubles(self) -> Troubles:
        """Return the reporter of errors with any file in the settings folder."""
        return Troubles()

    def prefer(self, **chosen: Any) -> None:
        self._change(lambda _: chosen)

    def remember(self, entry: Recent) -> None:
        def first(now: Preferences) -> dict[str, Any]:
            return {"recent": (entry, *(other for other in now.recent if other.path != entry.path))[:MOST_RECENT]}

        self._change(first)

    def recalled(self, path: Path) -> Recent | None:
        """What any window last remembered of a file."""
        self._change(lambda _: {})
        return next((each for each in self.recent if each.path == str(path.resolve())), None)

    def _change(self, changes: Callable[["Preferences"], dict[str, Any]]) -> None:
        """Apply a change to what is on the disk now, since another window may have written meanwhile."""
        vars(self).update(changes(self))
        lock = QLockFile(str(folder() / "preferences.lock"))
        try:
            folder().mkdir(parents=True, exist_ok=True)
            lock.tryLock(LOCK_MS)
            stored = _read(self.troubles)
            now = _sound(stored)
            if changed := changes(now):
                vars(now).update(changed)
                stored |= {"version": VERSION, **{name: to_stored(value) for name, value in changed.items()}}
                with replacing(_path()) as draft:
                    draft.write_text(json.dumps(stored, indent=1), encoding="utf-8")
            self.recent, self.lesson_steps = now.recent, now.lesson_steps
        except (OSError, InputError) as error:
            logging.warning("The preferences were not saved: %s", error)
        finally:
            lock.unlock()


_ALLOWED: dict[str, Callable[[Any], bool]] = {"theme": THEMES.__contains__, "text_size": TEXT_SIZES.__contains__}


def load_preferences() -> Preferences:
    preferences = Preferences()
    with suppress(OSError):
        vars(preferences).update(vars(_sound(_read(preferences.troubles))))
    return preferences


def _read(troubles: Troubles) -> dict[str, Any]:
    stored = read_kept(_path(), troubles)
    if stored.get("version", 1) == 1:
        with suppress(TypeError, ValueError, AttributeError, ArithmeticError):  # `_sound` drops such an entry
            for recent in stored.get("recent", ()):
                migrate_recent(recent)
    return stored


def _sound(stored: dict[str, Any]) -> Preferences:
    """Each entry that is sound is kept, whatever has happened to the others."""
    preferences = Preferences()
    for name in stored.keys() & vars(preferences).keys():
        try:
            value = getattr(from_stored(Preferences, {name: stored[name]}), name)
        except InputError:
            continue
        if name not in _ALLOWED or _ALLOWED[name](value):
            setattr(preferences, name, value)
    return preferences


def folder() -> Path:
    """Holds the preferences, the log, and what a crash would lose."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "Cutline")


def _path() -> Path:
    return folder() / "preferences.json"
