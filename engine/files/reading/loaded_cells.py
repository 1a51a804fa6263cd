"""This module says where the table `loaded` keeps the texts of a source's columns.

Each has a column of its own, which is quickest. But DuckDB sets memory aside for each column at each step of a query,
so the cells of a wide table are *packed* into one text a row, which is unpacked a few rows at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.files import limits
from engine.files.formats.table import Column

PACKED = "texts"
"""The column of `loaded` that holds the packed cells."""
_BETWEEN, _NUL = "chr(0) || '|'", "chr(0) || '0'"
"""What parts two packed cells, and what stands for a NUL within one."""


def packed_sql(columns: Sequence[Column]) -> str:
    def escaped(column: Column) -> str:
        may_hold_nul = "VARCHAR" in column.type and "\0" not in column.lacks
        return f"replace({column.cell}::VARCHAR, chr(0), {_NUL})" if may_hold_nul else f"{column.cell}::VARCHAR"

    return f"concat({f', {_BETWEEN}, '.join(map(escaped, columns))})"


def _split_sql(packed: str) -> str:
    return f"list_transform(string_split({packed}, {_BETWEEN}), lambda text: replace(text, {_NUL}, chr(0)))"


@dataclass(frozen=True)
class LoadedCells:
    names: tuple[str, ...] = ()  # of their columns
    places: tuple[int, ...] = ()  # or else among the packed cells, counted from 1
    split: Callable[[str], str] = _split_sql  # SQL for the list of all the packed cells

    @classmethod
    def numbered(cls, count: int) -> "LoadedCells":
        if count > limits.WIDE:
            return cls(places=tuple(range(1, count + 1)))
        return cls(tuple(f"t{at}" for at in range(count)))

    def first(self, count: int) -> "LoadedCells":
        return replace(self, names=self.names[:count], places=self.places[:count])

    @property
    def stored(self) -> list[str]:
        """The columns of `loaded` that hold them."""
        return [PACKED] if self.places else list(self.names)

    def unpacked_sql(self, packed: str, written: Callable[[str], str] = str) -> str:
        """Return SQL for the list of these cells, each `written` by some more SQL. A NULL row gives empty ones."""
        cells = f"list_select(coalesce({self.split(packed)}, []), {list(self.places)})"
        return f"""list_transform({cells}, lambda text: {written("coalesce(text, '')")})"""
