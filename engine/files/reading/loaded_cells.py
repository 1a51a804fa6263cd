"""This module says where the table `loaded` keeps the texts of a source's columns.

Each has a column of its own, which is quickest. But DuckDB sets memory aside for each column at each step of a query,
so the texts of a wide table are *packed* into one list a row, in which an empty cell may be NULL.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.files import limits

PACKED = "texts"
"""The column of `loaded` that holds the lists."""


@dataclass(frozen=True)
class LoadedCells:
    names: tuple[str, ...] = ()  # of their columns
    places: tuple[int, ...] = ()  # or else in the list, counted from 1

    @classmethod
    def numbered(cls, count: int) -> "LoadedCells":
        if count > limits.WIDE:
            return cls(places=tuple(range(1, count + 1)))
        return cls(tuple(f"t{at}" for at in range(count)))

    def first(self, count: int) -> "LoadedCells":
        return LoadedCells(self.names[:count], self.places[:count])

    @property
    def sql(self) -> list[str]:
        """SQL for each text, or for the one list of them all."""
        return [f"list_select({PACKED}, {list(self.places)})"] if self.places else list(self.names)


def packed_sql(cells: Sequence[str]) -> str:
    return f"[{', '.join(f'{cell}::VARCHAR' for cell in cells)}]"


def each_sql(texts: str, written: Callable[[str], str] = str) -> str:
    """Return SQL for a list with no NULL, each of whose texts is `written` by some more SQL."""
    return f"""list_transform({texts}, lambda text: {written("coalesce(text, '')")})"""


def joined_sql(texts: str, delimiter: str = "") -> str:
    return f"list_aggregate({texts}, 'string_agg', '{delimiter}')"
