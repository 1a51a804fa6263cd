"""How a table is fitted to the width of a page, with no figure ever broken or made smaller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.text.markup import plain
from ui.theme import REGULAR, STRONG
from ui.widgets.glyphs import text_width
from ui.wording.tables import Table

CELL_GAP = 14
LEAST_TEXT_COLUMN = 110


@dataclass(frozen=True)
class Fitted:
    table: Table
    widths: list[float]
    notes: list[str]  # one to stand under each row


def fitted(table: Table, size: int, width: float) -> list[Fitted]:
    """As room runs short the head wraps, the notes go under their rows, and the cells wrap between words.

    A table that is still too wide becomes two, each with the first column.
    """
    notes, places = [""] * len(table.rows), range(len(table.columns))
    steps = _ever_narrower(table, size)
    room = width - CELL_GAP * (len(places) - 1)
    if sum(steps[1]) > room and table.text_columns == 2 and not table.columns[1]:
        first, *rest = fitted(_only(table, [0, *places[2:]]), size, width)
        return [replace(first, notes=[row.cells[1] for row in table.rows]), *rest]
    if sum(steps[0]) <= room:
        return [Fitted(table, [each + (room - sum(steps[0])) / len(places) for each in steps[0]], notes)]
    for wide, narrow in pairwise(steps):
        if sum(narrow) <= room:
            share = (room - sum(narrow)) / (sum(wide) - sum(narrow))
            widths = [low + share * (high - low) for low, high in zip(narrow, wide, strict=True)]
            return [Fitted(_wrapped(table, size, widths), widths, notes)]
    if len(places) <= 2:
        return [Fitted(table, [room / len(places)] * len(places), notes)]
    half = (len(places) + 1) // 2
    parts = places[:half], [0, *places[half:]]
    return [each for part in parts for each in fitted(_only(table, part), size, width)]


def _ever_narrower(table: Table, size: int) -> list[list[float]]:
    """The columns' widths: whole, with the head wrapped, with the text wrapped too, and with every cell wrapped."""

    def widest(texts: Iterable[str], weight: int) -> float:
        lines = (line for text in texts for line in plain(text).splitlines())
        return max((text_width(line, size, weight) for line in lines), default=0) + 2

    def of_column(place: int, name: str) -> list[float]:
        cells, head = [row.cells[place] for row in table.rows], widest(name.split(" "), REGULAR)
        body = max(widest(cells, STRONG), head)
        whole = max(body, widest([name], REGULAR))
        if place < table.text_columns:
            return [whole, body, *[min(body, LEAST_TEXT_COLUMN)] * 2]
        words = widest((word for cell in cells for word in cell.split(" ")), STRONG)
        return [whole, body, body, max(words, min(head, LEAST_TEXT_COLUMN))]

    return list(map(list, zip(*(of_column(*each) for each in enumerate(table.columns)), strict=True)))


def _wrapped(table: Table, size: int, widths: Sequence[float]) -> Table:
    """Qt would also break a line between a minus and its currency sign."""

    def lines(cell: str, width: float) -> str:
        made: list[str] = []
        for word in cell.split(" "):
            if made and text_width(plain(f"{made[-1]} {word}"), size, STRONG) + 1 <= width:
                made[-1] += f" {word}"
            else:
                made.append(word)
        return "\n".join(made)

    first = table.text_columns
    rows = [
        replace(row, cells=(*row.cells[:first], *map(lines, row.cells[first:], widths[first:]))) for row in table.rows
    ]
    return replace(table, rows=rows)


def _only(table: Table, places: Sequence[int]) -> Table:
    rows = [replace(row, cells=tuple(row.cells[place] for place in places)) for row in table.rows]
    text_columns = sum(place < table.text_columns for place in places)
    return Table(tuple(table.columns[place] for place in places), rows, text_columns)
