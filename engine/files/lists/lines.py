"""DuckDB holds the lines of a list, and the writers of CSV and of workbooks read them through this module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from engine.files.formats.detecting import in_plain_words
from engine.files.formats.workspace import Workspace
from engine.files.reading.loaded_cells import LoadedCells

_PAGE_BYTES = 2**22


@dataclass(frozen=True)
class Writing:
    """How a format respells each kind of cell. All but `own` wrap SQL."""

    own: Callable[[tuple[str, ...]], Sequence[str]] = tuple  # the list's own words
    number: Callable[[str], str] = str
    other: Callable[[str, str], str] = lambda text, _lacks: text  # a source's cell, given the marks that it cannot hold
    packed: Callable[[str], str] = str  # a list of those


class Lines(ABC):
    """A list's lines are in order in the SQL `view`, and `table` serves pages. The source's cells are `t0`, `t1`…"""

    view: str
    table: str
    space: Workspace
    name: str  # of the source
    columns: tuple[str, ...]
    rows: int
    numbers: frozenset[int]
    """The places of the columns that hold nothing but numbers."""
    _others: tuple[str, ...]
    _cells = LoadedCells()

    @property
    def is_packed(self) -> bool:
        """Whether `t0` holds all the source's cells, so that they must be read by the page."""
        return bool(self._cells.places)

    @abstractmethod
    def cells_sql(self, writing: Writing) -> list[str]:
        """SQL for each column's text, in order. Packed cells are one entry."""

    def _others_sql(self, writing: Writing, lacks: Sequence[str]) -> list[str]:
        if self.is_packed:
            all_lack = "".join(set(lacks[0]).intersection(*lacks))
            return [writing.packed(self._cells.unpacked_sql("t0", lambda text: writing.other(text, all_lack)))]
        return [writing.other(f"t{at}::VARCHAR", marks) for at, marks in enumerate(lacks)]

    def in_plain_words(self) -> AbstractContextManager[None]:
        return in_plain_words(Path(self.name))

    def page(self, start: int, count: int) -> list[tuple[str, ...]]:
        """Up to `count` lines from the one at `start`, counted from 0."""
        query = f"SELECT {', '.join(self.cells_sql(Writing()))} FROM {self.page_sql(start, count)}"
        found = self.space.database.execute(query).fetchall()
        if not self.is_packed:
            return found
        return [tuple(text for cell in row for text in (cell if isinstance(cell, list) else [cell])) for row in found]

    def page_sql(self, start: int, count: int) -> str:
        return f"{self.table} WHERE rowid >= {start} AND rowid < {start + count}"

    def lines_a_page(self) -> int:
        """As many as take a few megabytes."""
        texts = ", ".join(["' '", *(f"t{at}" for at in range(len(self._cells.stored)))])
        with self.in_plain_words():
            [(size,)] = self.space.rows(f"SELECT avg(strlen(concat({texts}))) FROM {self.table}")
        return max(1, int(_PAGE_BYTES / (size or 1)))
