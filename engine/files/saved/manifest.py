"""What saved work says beside its arrays, and the checks that it holds together."""

import json
import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.analysis.scores import scores_of
from engine.analysis.settings import Settings
from engine.analysis.work import MOST_SCENES, Scene
from engine.cases import LARGEST_WEIGHT, MOST_CASES, Cases, Categories, Reading, Skipped
from engine.files import limits
from engine.files.errors import quoted
from engine.files.saved.stored_notices import StoredNotice
from engine.migration import migrate_work
from engine.roles import HELD, Content
from engine.stored import from_stored, to_stored
from engine.teaching.examples import example_named, examples
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.words import Words

VERSION = 3
"""The format of saved work, with or without its cases. Each earlier one has a migration."""

_BOUNDS: dict[Content | None, tuple[float, float, Text]] = {
    "scores": (-sys.float_info.max, sys.float_info.max, Text("A score is not a finite number.")),
    "truths": (0, 1, Text("A label or split is neither 0 nor 1.")),
    "counts": (1, MOST_CASES, Text("A count is out of range.")),
    "sizes": (0, LARGEST_WEIGHT, Text("A weight or an amount is out of range.")),
    "ids": (0, limits.MOST_ROWS, Text("A case id is out of range.")),
    "dates": (-30_000, 90_000, Text("A date is out of range.")),
    "groups": (0, limits.MOST_VALUES, Text("A case is in no known segment.")),
}


class NewerFormat(Exception):
    """A later release wrote the file. The argument is that release's number."""


@dataclass(frozen=True)
class Manifest:
    """A manifest describes saved work. Its field names, nested ones too, are the format and must not change."""

    version: int
    name: str
    invented: bool
    rows: int
    first_row: int
    members: tuple[str, ...]  # so that one which damage has renamed is missed
    segments: tuple[str, ...]
    columns: tuple[str, ...]
    reading: Reading
    words: Words
    skipped: tuple[Skipped, ...]
    notices: tuple[StoredNotice, ...]
    settings: Settings
    scenes: tuple[Scene, ...]
    saved_by: str = ""  # the number of the release
    other_groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    voice: str = ""  # the story's recording, as a path from the folder of the work

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """The names of the groups in each column that has them."""
        return {column: names for column, names in {"segments": self.segments, **self.other_groups}.items() if names}


def encoded(manifest: Manifest) -> bytes:
    return json.dumps(to_stored(manifest), indent=1, default=np.generic.item).encode()


def version_of(stored: Any) -> object:
    """Raises `NewerFormat` for a format that this release does not know."""
    version = stored.get("version") if isinstance(stored, dict) else None
    if type(version) is int and version > VERSION:
        raise NewerFormat(quoted(str(stored.get("saved_by", "?"))))
    return version


def parsed(stored: Any, details: bytes = b"") -> Manifest:
    """`details` is the second member in which format 1 kept some entries."""
    if version_of(stored) == 1:
        named = (name for name, each in examples().items() if stored["invented"] and each.title == stored["name"])
        migrate_work(stored, json.loads(details or b"{}"), next(named, None))
    manifest = from_stored(Manifest, stored)
    require(manifest.version >= 1, Text("Its version is unknown."))
    require(manifest.rows >= 1 and 1 <= manifest.first_row <= limits.MOST_ROWS, Text("Its rows are miscounted."))
    require(
        len(manifest.scenes) <= MOST_SCENES,
        Text("It has more than {most} scenes, which is the limit.", most=MOST_SCENES),
    )
    groups = ((names, limits.MOST_VALUES) for names in manifest.groups.values())
    for names, most in (*groups, (manifest.columns, limits.MOST_COLUMNS)):
        require(len(set(names)) == len(names) <= most, Text("It has repeated or too many segments or columns."))
    require(
        all(each.rows > 0 and each.first_rows for each in manifest.skipped), Text("Its skipped rows are miscounted.")
    )
    return manifest


def require(holds: object, fault: Text) -> None:
    if not holds:
        raise InputError("inconsistent_work", fault)


def check_cases(cases: Cases) -> None:
    """All that `Cases` promises of its arrays, but for their lengths."""
    for name, array in cases.arrays().items():
        least, most, fault = _BOUNDS[HELD[name].holds]
        if isinstance(column := cases.columns[name], Categories):
            most = len(column.names) - 1
        values = array.view(np.uint8) if array.dtype == bool else array
        require(least <= values.min() and values.max() <= most, fault)
    require(cases.is_test is None or cases.is_test.any() != cases.is_test.all(), Text("The split has only one part."))
    require(cases.counts is None or cases.counts.sum(dtype=float) <= MOST_CASES, Text("A count is out of range."))
    require(cases.weights is None or cases.weights.any(), Text("Every weight is 0."))
    used = np.bitwise_count(np.frombuffer(cases.row_numbers.used, np.uint8))
    require(not len(used) or used.sum() == len(cases.scores), Text("The row numbers do not match the cases."))


def check_fit(cases: Cases, manifest: Manifest) -> None:
    """Refuse settings and scenes that ask for what these cases do not have."""
    for scene in manifest.scenes:
        if scene.example:
            example_named(scene.example)
    own = [(scene.name, scene.settings) for scene in manifest.scenes if scene.data is None]
    for name, settings in [(None, manifest.settings), *own]:
        view = Text("The current view") if name is None else Text("The scene {name}", name=quoted(name))
        try:
            score = scores_of(cases, settings.preparation).main
        except InputError:
            fault = Text("{view} is of a model that these cases do not have.", view=view)
            raise InputError("inconsistent_work", fault) from None
        sign = -1 if score.lower_is_positive and not settings.preparation.repaired else 1
        act, review = settings.cutoff, settings.review_cutoff
        require(
            not settings.segment_cutoffs or cases.segments is not None,
            Text("{view} has a cutoff for each segment, and there are no segments.", view=view),
        )
        require(
            not settings.preparation.test_share or cases.is_test is None,
            Text("{view} splits rows that a column has split.", view=view),
        )
        require(
            settings.preparation.power == 1 or (score.values.min() >= 0 and score.values.max() <= 1),
            Text("{view} raises scores beyond 0 to 1 to a power.", view=view),
        )
        require(
            not settings.preparation.is_by_gain or (cases.amounts is not None and settings.assumptions.has_costs),
            Text("{view} ranks by expected gain, without amounts or costs.", view=view),
        )
        require(
            act is None or review is None or review * sign <= act * sign,
            Text("{view} has its cutoffs out of order.", view=view),
        )
