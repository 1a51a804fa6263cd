"""What the teacher has decided in a gradebook. It is kept in one file among the hand-ins."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.stored import from_stored
from engine.teaching.classroom.roster import Roster, plain_name
from engine.text.errors import InputError
from engine.text.sentences import Text

FILE, VERSION = "gradebook.json", 1


@dataclass(frozen=True)
class Override:
    student: str
    task: str  # the lesson's edition, the step's identity and the kind of task
    points: float
    note: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.points <= 1:
            raise InputError("bad_points", Text("A task earns from 0 to 1 point."))


@dataclass(frozen=True)
class Edits:
    roster: Roster | None = None
    owners: dict[str, str] = field(default_factory=dict)  # to whom the teacher gave each file, by its name and digest
    overrides: tuple[Override, ...] = ()

    def spelled_as(self, roster: Roster) -> "Edits":
        """Keep the teacher's marks with their students under a list that writes the names in another way."""
        overrides = (replace(each, student=roster.label_of(each.student) or each.student) for each in self.overrides)
        return replace(self, overrides=tuple(overrides))

    def without(self, student: str, task: str) -> "Edits":
        kept = (each for each in self.overrides if (plain_name(each.student), each.task) != (plain_name(student), task))
        return replace(self, overrides=tuple(kept))

    def overridden(self, override: Override) -> "Edits":
        return replace(self, overrides=(*self.without(override.student, override.task).overrides, override))

    def given(self, files: list[str], student: str, merged: str = "") -> "Edits":
        """Give files to a student, who also takes over the overrides of a `merged` one."""
        overrides = (
            replace(each, student=student) if plain_name(each.student) == plain_name(merged) else each
            for each in self.overrides
        )
        return replace(self, owners=self.owners | dict.fromkeys(files, student), overrides=tuple(overrides))


def read_edits(folder: Path) -> Edits:
    """Refuse a damaged file, since marks without the teacher's edits would be wrong."""
    try:
        stored = json.loads((folder / FILE).read_bytes())
        if stored["version"] == VERSION:
            return from_stored(Edits, stored["edits"])
    except (FileNotFoundError, NotADirectoryError):
        return Edits()
    except (InputError, OSError, ValueError, KeyError, TypeError, RecursionError):
        pass
    refusal = Text(
        "{path} holds your changes to the marks, but it is damaged or from a newer Cutline. "
        "Restore it, or move it away to mark without them.",
        path=folder / FILE,
    )
    raise InputError("damaged_edits", refusal)
