"""What a column's name and a sample of its cells say about it, for the guesses of its role."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from engine.files import limits
from engine.files.columns.classes import Value, fold, is_understood, tally
from engine.files.formats import names
from engine.files.formats.querying import rows_of
from engine.files.formats.table import EMPTY, Column, Row, SourceTable
from engine.files.formats.totals import POSSIBLE
from engine.files.formats.workspace import Workspace
from engine.text.spelling import is_missing, rough_number

_MOST_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    sample: tuple[str, ...]
    rows: float  # about how many the whole table has

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def words(self) -> tuple[str, ...]:
        return names.words(self.name)

    def says(self, vocabulary: frozenset[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    @cached_property
    def cells(self) -> list[float | None]:
        """One entry a row of the sample; None where it is not a number."""
        return [rough_number(cell) for cell in self.sample]

    @cached_property
    def numbers(self) -> list[float]:
        return [number for number in self.cells if number is not None]

    @cached_property
    def values(self) -> dict[str, Value]:
        """Tally the values as labels, without a repeated header. Of very many, only the commonest are kept."""
        spellings = Counter(cell for cell in self.sample if cell.strip() != self.name)
        return tally(dict(spellings.most_common(60)))

    @cached_property
    def is_numeric(self) -> bool:
        present = sum(not is_missing(cell) for cell in self.sample)
        return bool(self.numbers) and 2 * len(self.numbers) >= present

    def by_class(self, classes: "Profile") -> dict[str, list[float]]:
        """Group this column's numbers by the values of another column."""
        sides: dict[str, list[float]] = {}
        for number, key in zip(self.cells, map(fold, classes.sample), strict=True):
            if number is not None and key in classes.values:
                sides.setdefault(key, []).append(number)
        return sides

    def is_cut_into(self, classes: "Profile") -> bool:
        """Whether one cutoff on its numbers gives the two values of another column."""
        sides = self.by_class(classes).values()
        return len(sides) == 2 and max(map(min, sides)) >= min(map(max, sides))

    @property
    def is_blank(self) -> bool:
        return not self.values

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and any(number % 1 for number in self.numbers)

    @cached_property
    def is_probability(self) -> bool:
        """Rounding error and a few strays, such as a total, do not change that."""
        strays = sum(not -1e-6 <= number <= 1 + 1e-6 for number in self.numbers)
        return self.has_fractions and 50 * strays <= len(self.numbers)

    @cached_property
    def hides_fractions(self) -> bool:
        """Whether its cells hold numbers such as 0.83 in some wrapping that cannot be read."""
        short = (cell for cell in self.sample if len(cell) < 100)
        wrapped = sum(bool(re.search(r"(?<![\w.,])0[.,]\d", cell)) for cell in short)
        return not self.is_numeric and 2 * wrapped > len(self.sample)

    @property
    def is_yes_or_no(self) -> bool:
        """A few odd rows, such as a total, do not change what a column is."""
        rows = [value.rows for value in self.values.values()]
        is_pair = len(rows) <= 4 and 10 * sum(rows[2:]) <= sum(rows)
        is_pair = is_pair and not self.has_fractions and not self.says(names.SCORE)
        return bool(rows) and (is_understood(self.values) or (is_pair and is_understood(list(self.values)[:2])))

    @property
    def is_identifier(self) -> bool:
        """Say whether the column is an id, by its name or as whole numbers that never repeat, like an index."""
        if self.says(names.SCORE) or self.has_fractions:
            return self.words[-1:] == ("id",)
        if self.says(names.IDENTIFIER) or self.name.lower().endswith("id"):
            return not self.is_yes_or_no or self.says(names.IDENTIFIER)
        if not 2 < len(self.numbers) == len(set(self.numbers)):
            return False
        span = max(self.numbers) - min(self.numbers) + 1
        return span == len(self.numbers) or (len(self.numbers) > 20 and span <= 10 * self.rows)


class TableSample:
    """A sample of the whole table, taken when it is first wanted.

    It is the rows whose cells have the lowest hashes, so the order of the rows does not change it.
    """

    def __init__(self, table: SourceTable, space: Workspace) -> None:
        self._table, self._space = table, space
        self._size = max(100, min(limits.SAMPLE_ROWS, _MOST_CELLS // len(table.columns)))

    @cached_property
    def profiles(self) -> list[Profile]:
        found = self._lowest(grouped=False)
        if len(found) == self._size and 2 * len({row[0] for row in found}) < self._size:
            found = self._lowest(grouped=True)  # or a few rows that repeat would fill it
        rows = len(found) if len(found) < self._size else self._size * 2**64 / (found[-1][0] + 1)
        found = [row for row in found if row[1] != EMPTY]
        if 2 * sum(kind not in (0, POSSIBLE) for _, kind, _, _ in found) <= len(found):  # or "Total" is a name
            found = [row for row in found if row[1] in (0, POSSIBLE)]
        most = self._size // max(len(found), 1)
        sample = [cells for _, _, times, cells in found for _ in range(min(times, most))]
        return [
            Profile(column, tuple(cells[at] for cells in sample), rows) for at, column in enumerate(self._table.columns)
        ]

    def __getitem__(self, name: str) -> Profile:
        return self.profiles[self._table.names.index(name)]

    def _lowest(self, *, grouped: bool) -> list[tuple[int, int, int, Row]]:
        """The hash, kind, number of repeats and cells of each row."""
        table = self._table
        texts = ", ".join(column.start_sql(200) for column in table.columns)
        is_sound = " AND ".join(f"NOT coalesce({sql}, false)" for sql, _ in table.faults) or "true"

        def query(source: str) -> str:
            repeats, groups = ("count(*)", "GROUP BY ALL") if grouped else ("1", "")
            rows = f"SELECT *, {repeats} AS repeats FROM {source} WHERE {is_sound} {groups}"
            lowest = (
                f"SELECT hash(*COLUMNS(* EXCLUDE (repeats))) AS rank, * FROM ({rows}) ORDER BY 1 LIMIT {self._size}"
            )
            return f"SELECT rank, {table.kind}, repeats, {texts} FROM ({lowest}) ORDER BY 1"

        return [(rank, kind, times, tuple(row)) for rank, kind, times, *row in rows_of(table, query, self._space)]
