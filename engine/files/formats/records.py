"""Split lines of delimited text into cells, as RFC 4180 says. Only what breaks its rules is repaired."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from engine.files.limits import LONGEST_LINE

csv.field_size_limit(max(csv.field_size_limit(), 4 * LONGEST_LINE))


@dataclass(frozen=True)
class SplitRow:
    cells: list[str]
    lines: int = 1  # more where a quoted cell holds line breaks
    has_stray_quote: bool = False


def squeezed(text: str) -> str:
    """Lines whose columns are aligned with runs of blanks, with one space between cells."""
    return re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))


def take_record(waiting: deque[str], later: Iterator[str], delimiter: str, width: int | None = None) -> SplitRow:
    """Take the first record off `waiting`. Lines looked at beyond its end move there from `later`.

    Quotes on different lines enclose one cell if that gives a record of `width` cells, or it is unknown.
    """
    line = waiting.popleft().rstrip("\n")
    if '"' not in line:
        return SplitRow(line.split(delimiter))
    # Spark and R write a quote inside a cell as \" rather than "".
    for escape in (None, "\\"):
        cells, lines = _parse(_lines_from(line, waiting, later), delimiter, escape)
        fits = width is None or (len(cells) >= width and not "".join(cells[width:]).strip())
        if lines == 1 or (cells and fits):
            for _ in range(lines - 1):
                waiting.popleft()
            return SplitRow(cells, lines)
    if line.count('"') % 2 == 0:
        return SplitRow(_lenient(line, delimiter))
    before, _, after = line.rpartition('"')
    return SplitRow(_lenient(before + after, delimiter), has_stray_quote=True)


def _parse(lines: Iterator[str], delimiter: str, escape: str | None) -> tuple[list[str], int]:
    """The first record's cells and how many lines it took; no cells if it is not well formed."""
    reader = csv.reader(lines, delimiter=delimiter, escapechar=escape, skipinitialspace=delimiter != " ", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], 0


def _lenient(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "), [])


def _lines_from(first: str, waiting: deque[str], later: Iterator[str]) -> Iterator[str]:
    yield first + "\n"
    length = len(first)
    for line in waiting:
        if (length := length + len(line)) > LONGEST_LINE:
            return
        yield line
    for line in later:
        waiting.append(line)
        if (length := length + len(line)) > LONGEST_LINE:
            return
        yield line
