"""A data set: a score and a true label for each case, and where they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.roles import COLUMN_ROLES, COMPARED, DTYPES, HELD, MOST_MODELS
from engine.text.catalogue import translated
from engine.text.errors import InputError
from engine.text.sentences import Place, Text, Wording
from engine.words import Words

MOST_CASES = 10**15
"""The largest total of counts. Below 2**53, every total is exact as a float too."""

LARGEST_WEIGHT = 10**15
"""Of a weight or an amount, so that no product or total of them overflows."""

FIRST_ROWS = 5
"""How many row numbers are kept for each reason to skip."""

NO_OUTCOME = ("a missing label", "an id that has no outcome")
"""The reasons for skipping a row that has a score, and lacks only its outcome."""

NO_CASE_ID = "none"
"""In the place of a column of case ids, it says that no two rows belong together."""

LISTED = "(listed)"
"""The label of a file that lists only the positives: to be in it is the outcome."""


Kind = TypeVar("Kind")


def _with_every_column_role(reading: type[Kind]) -> type[Kind]:
    """Give the class a field for each column role. It need spell out only those that code reads by name."""
    for role in COLUMN_ROLES:
        reading.__annotations__[role] = str | None
        setattr(reading, role, None)
    return reading


@dataclass(frozen=True)
@_with_every_column_role
class Reading:
    """A reading says how a table becomes cases. None means "guess" for the first three fields, and else "none"."""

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
    negative_amount: str | None = None  # with it, `amount` is what is at stake if the case is positive
    no_outcome: Literal["negative", "skip"] | None = None  # what a case with no outcome is; None: skip, or ask
    case_id: str | None = None  # None: an id column that repeats, if there is one
    date: str | None = None
    where: tuple[str, ...] = ()  # each is COLUMN=VALUE
    headings: tuple[str, ...] = ()  # found, never asked: those of its columns that the file spaces otherwise

    @property
    def compared(self) -> tuple[str, ...]:
        return tuple(name for role in COMPARED if (name := getattr(self, role)) is not None)

    def comparing(self, columns: Sequence[str]) -> "Reading":
        """Return this reading with these columns, each taken once, as the compared models."""
        columns = list(dict.fromkeys(columns))
        if len(columns) >= MOST_MODELS:
            text = Text("At most {most} models can be compared, the main one included.", most=MOST_MODELS)
            raise InputError("too_many_models", text)
        roles: dict[str, Any] = dict.fromkeys(COMPARED) | dict(zip(COMPARED, columns, strict=False))
        return replace(self, **roles)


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
class Categories:
    """A column that puts each case in a group: case `i` is in `names[codes[i]]`."""

    codes: NDArray[np.integer[Any]]
    names: tuple[str, ...]

    def __getitem__(self, rows: Bools | Ints | slice) -> "Categories":
        return Categories(self.codes[rows], self.names)


@dataclass(frozen=True)
class RowNumbers:
    """Which rows of the source became cases, numbered as the user's editor or spreadsheet shows them."""

    first: int = 1
    used: bytes = field(default=b"", repr=False)  # a bit a row from `first` on; empty: none was left out

    def is_used(self, cases: int) -> Bools:
        """Say whether each row from `first` on became a case. The last seven entries may be padding."""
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


@dataclass(frozen=True, eq=False, kw_only=True)
class Provenance:
    """Where a table of cases came from, and how it was read."""

    reading: Reading = field(default_factory=Reading)  # what was used, guesses filled in
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[Notice, ...] = ()  # anything else that the reader wants the user to know
    words: Words = field(default_factory=Words)
    path: Path | None = None  # of a table, whose columns can be chosen again
    invented: bool = False
    row_numbers: RowNumbers = RowNumbers()
    origin: TableFile | SavedFile | None = None  # where the source's other columns are


class _Column(Generic[Kind]):
    """Reads the column of the attribute's name, with its type."""

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name

    def __get__(self, cases: "Cases", _owner: type) -> Kind:
        return cast(Kind, cases.columns.get(self.name))


@dataclass(frozen=True, eq=False, init=False)
class Cases(Provenance):
    """Cases are a table of named columns, with one entry for each usable row of the source, in the source's order.

    `engine.roles` names the columns that there can be. `scores` and `labels` are always there, with at least one
    row. Any other may be absent: it is then not in `columns`, and its attribute is None. No column is changed in place.

    The scores are as the source gave them. Which model is the main one, and which way each runs, is for
    `engine.analysis.scores` to say.

    A column is given by its name, as in `Cases("loans", scores, labels, amounts=amounts)`. It takes the place of the
    one in `columns`, and None leaves it out.
    """

    name: str
    columns: Mapping[str, NDArray[Any] | Categories]

    scores = _Column[Floats]()
    labels = _Column[Bools]()  # True: really positive
    counts = _Column[Ints | None]()  # how many cases a row stands for; None: one
    weights = _Column[Floats | None]()  # how much each of a row's cases counts in the workload; not all 0
    amounts = _Column[Floats | None]()  # what is at stake in each of a row's cases
    negative_amounts = _Column[Floats | None]()  # what is at stake instead, if the case is negative
    segments = _Column[Categories | None]()
    case_ids = _Column[Ints | None]()  # rows with one number are one customer or patient
    dates = _Column[Ints | None]()  # days, counted from 1970
    is_test = _Column[Bools | None]()  # True: a test row, False: a validation row

    def __init__(self, name: str, *first_columns: NDArray[Any] | None, **named: Any) -> None:
        given = {**named.pop("columns", {}), **dict(zip(HELD, first_columns, strict=False))}
        given |= {column: named.pop(column) for column in HELD if column in named}
        super().__init__(**named)
        vars(self).update(name=name, columns={key: given[key] for key in HELD if given.get(key) is not None})

    @property
    def title(self) -> str:
        return translated(self.name) if self.invented else self.name

    @property
    def source_rows(self) -> Ints:
        """Return each case's row, numbered as the user's editor or spreadsheet shows it."""
        return np.flatnonzero(self.row_numbers.is_used(len(self.scores))) + self.row_numbers.first

    @property
    def both_amounts(self) -> tuple[Floats, Floats]:
        """What is at stake in each case if it is positive, and if it is negative. The cases must have amounts."""
        assert self.amounts is not None
        return self.amounts, self.amounts if self.negative_amounts is None else self.negative_amounts

    @property
    def real_amounts(self) -> Floats | None:
        """What was at stake in each case, given its outcome."""
        return self.amounts if self.negative_amounts is None else np.where(self.labels, *self.both_amounts)

    @cached_property
    def amounts_tell_outcomes(self) -> bool:
        """Whether only one class has amounts, as with losses, which are not known when a case is decided."""

        def has_any(amounts: Floats, label: bool) -> bool:
            return any(amounts[rows][self.labels[rows] == label].any() for rows in (slice(4096), slice(None)))

        columns = (each for each in (self.amounts, self.negative_amounts) if each is not None)
        has_both_classes = self.labels.any() and not self.labels.all()
        return bool(has_both_classes) and any(has_any(each, True) != has_any(each, False) for each in columns)

    @property
    def can_rank_by_gain(self) -> bool:
        return self.amounts is not None and not self.amounts_tell_outcomes

    @property
    def without_outcome(self) -> int:
        return sum(group.rows for group in self.skipped if group.reason in NO_OUTCOME)

    @property
    def lists_only_positives(self) -> bool:
        """Whether the outcomes seem to record only the positives, so that the missing ones may be the negatives."""
        if not self.without_outcome:
            return False
        negatives = len(self.labels) - np.count_nonzero(self.labels)
        return bool(negatives <= len(self.labels) / 10 and negatives < self.without_outcome)

    def take(self, rows: Bools | Ints) -> "Cases":
        """These rows of every column. The provenance, with its row numbers, stays that of the whole table."""
        return replace(self, columns={name: column[rows] for name, column in self.columns.items()})

    def with_columns(self, **columns: NDArray[Any] | Categories | None) -> "Cases":
        return replace(self, **cast(dict[str, Any], columns))

    def without_extras(self) -> "Cases":
        """Drop the columns that only add an analysis, such as the segments."""
        return self.with_columns(**{name: None for name in self.columns if HELD[name].is_extra})

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Return each column as it is stored, with codes in the place of categories."""
        plain = {name: each.codes if isinstance(each, Categories) else each for name, each in self.columns.items()}
        return {name: np.ascontiguousarray(array, DTYPES[HELD[name].holds]) for name, array in plain.items()}
