"""A data set: a score and a true label for each case, and where they came from."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.words import Words

MOST_CASES = 10**15
"""The largest total of counts. Below 2**53, every total is exact as a float too."""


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


@dataclass(frozen=True)
class Skipped:
    """The rows of a source that were left out for one reason."""

    reason: str  # completes "3 rows with ...": "a missing score"
    rows: int
    first_rows: tuple[int, ...]  # a few, numbered as the user's editor or spreadsheet shows them


@dataclass(frozen=True)
class Notice:
    """A warning about the data or a result. Programs read the code, people the message."""

    code: str
    message: str


@dataclass(frozen=True, eq=False)
class Segments:
    """The group that each case belongs to: `names[codes[i]]`."""

    codes: NDArray[np.int32]
    names: tuple[str, ...]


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
    path: Path | None = None
    invented: bool = False
