"""A table in any format, as the rest of the reader sees it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.cases import Notice, Skipped

Row = tuple[str, ...]

FIRST_ROWS = 5
"""How many row numbers are kept for each reason to skip."""


@dataclass(frozen=True)
class Column:
    name: str  # unique in its table
    cell: str  # SQL for its value in a row of the table's source
    sample: tuple[str, ...]  # its first cells as text; "" where there is none
    type: str = "VARCHAR"
    is_repeat: bool = False  # an earlier column has the same name in the file


@dataclass(frozen=True)
class Table:
    """`source` is an SQL table expression whose row `i` is the user's row `first_row + i`."""

    columns: tuple[Column, ...]
    source: str
    first_row: int = 1
    is_empty: str = "false"  # SQL: the row is mere spacing
    is_broken: str = "false"  # SQL: the row cannot be split into cells
    broken_reason: str = "broken JSON"
    total_at: int | None = None  # the row of `source` that holds totals; it is loaded as broken
    skipped: tuple[Skipped, ...] = ()  # rows that `source` holds as empty ones
    notices: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # Text is first read as it stands. If that fails, or gives any other number of rows than
    # `expected_rows`, then `rewritten()` is the same table from a copy with one clean row a line.
    expected_rows: int | None = None
    rewritten: "Callable[[], Table] | None" = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.names.index(name)]


def named_columns(
    headings: Iterable[str], cells: list[str], sample: list[Row], types: list[str] | None = None
) -> tuple[Column, ...]:
    """Columns with unique names: "column 3" for a blank heading, "score (2)" for a repeated one."""
    names = [" ".join(text.split()) or f"column {at + 1}" for at, text in enumerate(headings)]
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
        values = tuple(row[at] for row in sample)
        columns.append(Column(unique, cells[at], values, types[at] if types else "VARCHAR", unique != name))
    return tuple(columns)
