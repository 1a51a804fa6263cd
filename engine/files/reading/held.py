"""A table's rows are held after reading, so that a list that follows at once needs no second pass."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from engine.cases import Reading
from engine.files.reading.loaded_cells import PACKED, LoadedCells

if TYPE_CHECKING:
    from engine.files.formats.table import SourceTable
    from engine.files.formats.workspace import Workspace


def cell_names(columns: tuple[str, ...], reading: Reading) -> dict[str, str]:
    """What the table `loaded` calls the text of each column. The label's is there in any case."""
    return {name: "label" if name == reading.label else f"t{at}" for at, name in enumerate(columns)}


@dataclass
class HeldRows:
    """The rows of a table are held for one list. Leaving the context frees them."""

    space: "Workspace | None" = None
    table: "SourceTable | None" = None
    _names: dict[str, str] = field(default_factory=dict)
    _stack: ExitStack = field(default_factory=ExitStack)

    def hold(self, stack: ExitStack, space: "Workspace", table: "SourceTable", reading: Reading) -> None:
        self._stack, self.space, self.table = stack.pop_all(), space, table
        self._names = cell_names(table.names, reading)

    def cells(self, columns: tuple[str, ...], space: "Workspace") -> LoadedCells:
        """Say what the table `loaded` calls these columns, and free its others."""
        loaded = space.columns_of("loaded")
        if PACKED in loaded:
            places = {name: place for place, name in enumerate(self._names, 1)}
            cells = LoadedCells(places=tuple(places[name] for name in columns))
        else:
            cells = LoadedCells(tuple(self._names[name] for name in columns))
        for name in loaded.difference(cells.stored, ["kind"]):  # a table needs a column
            space.rows(f'ALTER TABLE loaded DROP "{name}"')
        return cells

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
