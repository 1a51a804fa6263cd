"""A data set: a score and a true label for each case, and where they came from."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.text.catalogue import translated
from engine.text.sentences import Place, Wording
from engine.words import Words

MOST_CASES = 10**15
"""The largest total of counts. Below 2**53, every total is exact as a float too."""

LARGEST_WEIGHT = 10**15
"""Of a weight or an amount, so that no product or total of them overflows."""

FIRST_ROWS = 5
"""How many row numbers are kept for each reason to skip."""

NO_OUTCOME = ("a missing label", "an id that has no outcome")
"""The reasons for skipping a row that has a score, and lacks only its outcome."""

LISTED = "(listed)"
"""The label of a file that lists only the positives: to be in it is the outcome."""


@dataclass(frozen=True)
class Reading:
    """How a table becomes cases. None means "guess" for the first three and "none" for the rest."""

    score: str | None = None
    label: str | None = None
    positive: str | None = None
    negatives: tuple[str, ...] = ()
    count: str | None = None
    segment: str | None = None
    split: str | None = None
    compare: str | None = None
    sheet: str | None = None
    lower_is_positive: bool = False
    predicted: str | None = None  # with it, `score` is the confidence in this column's class
    against_rest: bool = False
    reverse_compare: bool = False  # the compared score runs the other way from the main one
    encoding: str | None = None
    labels: str | None = None  # the path of a second table, which holds `label`
    id: str | None = None  # the column that pairs the two tables' rows
    weight: str | None = None
    amount: str | None = None
    no_outcome: Literal["negative", "skip"] | None = None  # what a case with no outcome is; None: skip, or ask


@dataclass(frozen=True)
class Skipped:
    """The rows of a source that were left out for one reason."""

    reason: str  # in English, for programs; `engine.skipped` has the words for people
    rows: int
    first_rows: tuple[int, ...]  # a few, numbered as the user's editor or spreadsheet shows them
    positives: int = 0  # how many of the rows are known to be really positive


@dataclass(frozen=True)
class Notice:
    """A warning about the data or a result. Programs read the code and the values, people the text."""

    code: str
    text: Wording

    @property
    def message(self) -> str:
        return str(self.text)

    def written(self, place: Place) -> str:
        return self.text.written(place)


@dataclass(frozen=True, eq=False)
class Segments:
    """The group that each case belongs to: `names[codes[i]]`."""

    codes: NDArray[np.int32]
    names: tuple[str, ...]


@dataclass(frozen=True)
class RowNumbers:
    """Which rows of the source became cases, numbered as the user's editor or spreadsheet shows them."""

    first: int = 1
    used: bytes = field(default=b"", repr=False)  # a bit a row from `first` on; empty: none was left out

    def is_used(self, cases: int) -> Bools:
        """For each row from `first` on. It may end in up to seven rows that do not exist."""
        if not self.used:
            return np.ones(cases, np.bool_)
        return np.unpackbits(np.frombuffer(self.used, np.uint8)).view(np.bool_)


@dataclass(frozen=True)
class TableFile:
    """The table that cases were read from. Its other columns are read when they are wanted."""

    path: Path  # absolute
    columns: tuple[str, ...]  # those that have no role
    digest: str  # SHA-256 of the file as it was read


@dataclass(frozen=True)
class SavedFile:
    """The saved work that cases came from. Its kept columns are held here, so the file may change or go."""

    path: Path  # absolute
    columns: tuple[str, ...]
    cells: bytes = field(repr=False)  # gzipped lines, a JSON array of texts for each case


@dataclass(frozen=True, eq=False)
class Cases:
    """Parallel arrays with one entry a usable row, in the source's order. There is at least one."""

    name: str
    scores: Floats  # all finite
    labels: Bools  # True: really positive
    counts: Ints | None = None  # how many cases a row stands for, each above 0; None: one
    segments: Segments | None = None
    is_test: Bools | None = None  # True: a test row, False: a validation row; None: no split
    other_scores: Floats | None = None  # a second model's, all finite
    reading: Reading = field(default_factory=Reading)  # what was used, guesses filled in
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[Notice, ...] = ()  # anything else that the reader wants the user to know
    words: Words = field(default_factory=Words)
    path: Path | None = None  # of a table, whose columns can be chosen again
    invented: bool = False
    row_numbers: RowNumbers = RowNumbers()
    origin: TableFile | SavedFile | None = None  # where the source's other columns are
    weights: Floats | None = None  # how much each of a row's cases counts in the workload: 0 or more, and not all 0
    amounts: Floats | None = None  # what is at stake in each of a row's cases, 0 or more

    @property
    def title(self) -> str:
        """The name as it is shown."""
        return translated(self.name) if self.invented else self.name

    @property
    def source_rows(self) -> Ints:
        """Each case's row, numbered as the user's editor or spreadsheet shows it."""
        return np.flatnonzero(self.row_numbers.is_used(len(self.scores))) + self.row_numbers.first

    @property
    def without_outcome(self) -> int:
        """How many rows were skipped for having no outcome."""
        return sum(group.rows for group in self.skipped if group.reason in NO_OUTCOME)

    @property
    def lists_only_positives(self) -> bool:
        """Whether the outcomes seem to record only the positives, so that the missing ones may be the negatives."""
        if not self.without_outcome:
            return False
        negatives = len(self.labels) - np.count_nonzero(self.labels)
        return bool(negatives <= len(self.labels) / 10 and negatives < self.without_outcome)

    def take(self, rows: Bools) -> "Cases":
        """The cases where `rows` is true."""
        names = ("scores", "labels", "counts", "is_test", "other_scores", "weights", "amounts")
        columns = {name: column[rows] for name in names if (column := getattr(self, name)) is not None}
        segments = self.segments and Segments(self.segments.codes[rows], self.segments.names)
        return replace(self, segments=segments, **columns)
