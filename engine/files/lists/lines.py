"""DuckDB holds the lines of a list, and the writers of CSV and of workbooks read them through this module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from engine.files.formats.detecting import in_plain_words
from engine.files.formats.workspace import Workspace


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

    @abstractmethod
    def cells_sql(
        self,
        own: Callable[[tuple[str, ...]], Sequence[str]] = tuple,
        other: Callable[[str, str], str] = lambda text, _lacks: text,
    ) -> list[str]:
        """SQL for each column's text.

        `own` may respell the list's own words. `other` may wrap a source's cell, given the marks that it cannot hold.
        """

    def in_plain_words(self) -> AbstractContextManager[None]:
        return in_plain_words(Path(self.name))

    def page(self, start: int, count: int) -> list[tuple[str, ...]]:
        """Up to `count` lines from the one at `start`, counted from 0."""
        lines = f"{self.table} WHERE rowid >= {start} AND rowid < {start + count}"
        return self.space.database.execute(f"SELECT {', '.join(self.cells_sql())} FROM {lines}").fetchall()

    def line_bytes(self) -> int:
        texts = ", ".join(["''", *(f"t{at}" for at in range(len(self._others)))])
        return int(self.space.rows(f"SELECT avg(strlen(concat({texts}))) FROM {self.table}")[0][0] or 0)
