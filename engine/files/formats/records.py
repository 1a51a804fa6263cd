"""Split lines of delimited text into cells, so that a stray quote costs no other row."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from engine.files.limits import LONGEST_LINE
from engine.text.spelling import is_missing, rough_number

csv.field_size_limit(max(csv.field_size_limit(), 4 * LONGEST_LINE))


@dataclass(frozen=True)
class Record:
    cells: list[str]
    lines: int = 1  # more where a quoted cell holds line breaks
    has_stray_quote: bool = False


def squeezed(text: str) -> str:
    """Lines whose columns are aligned with runs of blanks, with one space between cells."""
    return re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))


def take_record(waiting: deque[str], later: Iterator[str], delimiter: str) -> Record:
    """Take the first record off `waiting`. Lines looked at beyond its end move there from `later`."""
    line = waiting.popleft().rstrip("\n")
    if '"' not in line:
        return Record(line.split(delimiter))
    # Spark and R write a quote inside a cell as \" rather than "".
    escapes = (None, "\\") if '\\"' in line else (None,)
    for escape in escapes:
        if cells := _parse(iter([line]), delimiter, escape)[0]:
            return Record(cells)
    if line.count('"') % 2 == 0:
        return Record(_lenient(line, delimiter))
    for escape in (None, "\\"):
        cells, lines = _parse(_lines_from(line, waiting, later), delimiter, escape)
        if cells and not _are_rows([line, *islice(waiting, lines - 1)], delimiter, len(cells)):
            for _ in range(lines - 1):
                waiting.popleft()
            return Record(cells, lines)
    before, _, after = line.rpartition('"')
    return Record(_lenient(before + after, delimiter), has_stray_quote=True)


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


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines between two quotes are rows themselves: as wide, with numbers in like places."""
    rows = [line.rstrip("\n").replace('"', "").split(delimiter) for line in lines[:20]]
    width = max(min(width, len(rows[0])), 2)
    rows = [row for row in rows if len(row) >= width]
    numbers = [{at for at, cell in enumerate(row) if rough_number(cell) is not None} for row in rows]
    gaps = [{at for at, cell in enumerate(row) if is_missing(cell)} for row in rows]
    return any(
        numbers[one] & numbers[other] and numbers[one] ^ numbers[other] <= gaps[one] | gaps[other]
        for one, other in combinations(range(len(rows)), 2)
    )
