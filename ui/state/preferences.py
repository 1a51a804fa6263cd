"""What the program remembers between launches. A damaged or read-only file never stops it."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths

from engine.analysis.settings import Settings
from engine.cases import Reading
from engine.files.atomic import replacing
from engine.source import OF_THE_PROBLEM
from engine.stored import from_stored, to_stored
from engine.text.errors import InputError
from engine.words import Words
from ui.theme import THEMES

VERSION = 1
MOST_RECENT = 8
TEXT_SIZES = (1.0, 1.15, 1.3, 1.5)


@dataclass(frozen=True)
class Recent:
    """A file, the answers that it took to open it, and the costs that were last set for it."""

    path: str
    reading: Reading = field(default_factory=Reading)
    words: Words = field(default_factory=Words)
    currency: str = ""
    miss_cost: float = Settings.miss_cost
    false_alarm_cost: float = Settings.false_alarm_cost
    hit_cost: float = Settings.hit_cost
    pass_cost: float = Settings.pass_cost
    review_cost: float = Settings.review_cost
    capacity: int | None = None

    @property
    def chosen(self) -> dict[str, Any]:
        """Only what was set, so that it overrides nothing in saved work."""
        return {name: value for name in OF_THE_PROBLEM if (value := getattr(self, name)) != getattr(Settings, name)}

    def with_costs(self, settings: Settings) -> "Recent":
        return replace(self, **{name: getattr(settings, name) for name in OF_THE_PROBLEM})


@dataclass
class Preferences:
    theme: str = "light"
    text_size: float = 1.0
    has_motion: bool = True
    was_invited: bool = False
    recent: tuple[Recent, ...] = ()
    lesson_steps: dict[str, int] = field(default_factory=dict)  # how many of each lesson's steps are done

    def remember(self, entry: Recent) -> None:
        self.recent = (entry, *(other for other in self.recent if other.path != entry.path))[:MOST_RECENT]
        self.save()

    def note_costs(self, path: str, settings: Settings) -> None:
        recent = tuple(each.with_costs(settings) if each.path == path else each for each in self.recent)
        if recent != self.recent:
            self.recent = recent
            self.save()

    def save(self) -> None:
        try:
            folder().mkdir(parents=True, exist_ok=True)
            with replacing(_path()) as draft:
                draft.write_text(json.dumps({"version": VERSION, **to_stored(self)}, indent=1), encoding="utf-8")
        except (OSError, InputError) as error:
            logging.warning("The preferences were not saved: %s", error)


_ALLOWED: dict[str, Callable[[Any], bool]] = {"theme": THEMES.__contains__, "text_size": TEXT_SIZES.__contains__}


def load_preferences() -> Preferences:
    """Each entry that is sound is kept, whatever has happened to the others."""
    preferences = Preferences()
    try:
        stored = dict(json.loads(_path().read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError, RecursionError):
        return preferences
    for name in stored.keys() & vars(preferences).keys():
        try:
            value = getattr(from_stored(Preferences, {name: stored[name]}), name)
        except InputError:
            continue
        if name not in _ALLOWED or _ALLOWED[name](value):
            setattr(preferences, name, value)
    return preferences


def folder() -> Path:
    """Holds the preferences and the log."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation), "Cutline")


def _path() -> Path:
    return folder() / "preferences.json"
