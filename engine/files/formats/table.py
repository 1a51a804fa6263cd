"""A table in any format, as the rest of the reader sees it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.cases import Notice, Skipped

Row = tuple[str, ...]
Fault = tuple[str, str | None]
"""SQL that is true of an unusable row, and the reason to report; None for a row that is no loss."""

EMPTY = 1
"""The kind of a row that is mere spacing."""
FLOAT_LISTS = ("FLOAT[]", "DOUBLE[]")
_FIRST_ITEMS = 10


@dataclass(frozen=True)
class Column:
    name: str  # unique in its table
    cell: str  # SQL for its value in a row of the table's source
    head: tuple[str, ...]  # its first cells as text, "" where there is none: to show, and never to guess a role from
    type: str = "VARCHAR"
    is_repeat: bool = False  # an earlier column has the same name in the file
    part_of: str | None = None  # the column from whose cells, such as [0.2, 0.8], this one is taken
    lacks: str = ""  # marks that none of its cells can hold, so that a list need not look for them
    heading: str = ""  # as the file has it, where `name` has only tidied its spaces

    def start_sql(self, letters: int) -> str:
        """SQL for the start of its text. Of a long list, such as an embedding, only the first items are spelled."""
        text = f"{self.cell}::VARCHAR"
        if self.type in FLOAT_LISTS:
            items = ", ".join(f"{self.cell}[{at + 1}]" for at in range(_FIRST_ITEMS))  # casting a slice casts them all
            end = f"CASE len({self.cell}) > {_FIRST_ITEMS} WHEN true THEN ', …' WHEN false THEN ']' END"
            text = f"'[' || concat_ws(', ', {items}) || {end}"
        return f"coalesce(left({text}, {letters}), '')"


@dataclass(frozen=True)
class SourceTable:
    """The user's table is queried through `source`, an SQL expression whose row `i` is their row `first_row + i`."""

    columns: tuple[Column, ...]
    source: str
    first_row: int = 1
    is_empty: str = "false"  # SQL: the row is mere spacing
    faults: tuple[Fault, ...] = ()  # those that make a row unusable whatever its columns mean
    total_kind: str = "0"  # SQL: one of the kinds in `totals`, or 0
    skipped: tuple[Skipped, ...] = ()  # rows that `source` holds as empty ones
    notices: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    code_page: str | None = None  # the encoding of a text that is not Unicode
    has_header_line: bool = False  # so that another may stand among the rows
    is_for_list: bool = False  # so the texts of its other columns are loaded with the cases
    # Text is first read as it stands. If that fails, or gives any other number of rows than
    # `expected_rows`, then `rewritten()` is the same table from a copy with one clean row a line.
    expected_rows: int | None = None
    rewritten: "Callable[[], SourceTable] | None" = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def kind(self) -> str:
        """SQL for a row's kind: 0 for a case, `EMPTY`, a later number for each of `faults`, or a total's."""
        tests = (self.is_empty, *(sql for sql, _ in self.faults))
        branches = " ".join(f"WHEN {sql} THEN {kind}" for kind, sql in enumerate(tests, EMPTY))
        return f"(CASE {branches} ELSE {self.total_kind} END)::UTINYINT"

    @property
    def kind_faults(self) -> list[Fault]:
        """`faults`, for rows that were stored with their kind in a column `kind`."""
        return [(f"kind = {kind}", reason) for kind, (_, reason) in enumerate(self.faults, EMPTY + 1)]

    def __getitem__(self, name: str) -> Column:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}


def named_columns(
    headings: Iterable[str], cells: list[str], head: list[Row], types: list[str] | None = None
) -> tuple[Column, ...]:
    """Columns with unique names: "column 3" for a blank heading, "score (2)" for a repeated one."""
    given = list(headings)
    names = [" ".join(text.split()) or f"column {at + 1}" for at, text in enumerate(given)]
    taken = set(names)
    times: Counter[str] = Counter()
    columns = []
    for at, name in enumerate(names):
        times[name] += 1
        unique = name
        if times[name] > 1:
            while (unique := f"{name} ({times[name]})") in taken:
                times[name] += 1
            taken.add(unique)
        values = tuple(row[at] for row in head)
        heading = given[at] if given[at].strip() and given[at] != name == unique else ""
        columns.append(
            Column(unique, cells[at], values, types[at] if types else "VARCHAR", unique != name, heading=heading)
        )
    return tuple(columns)
