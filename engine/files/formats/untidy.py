"""Copy untidy delimited text so that each line is one clean row, and account for every line."""

import csv
import re
from collections import deque
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engine.cases import FIRST_ROWS, Notice, Skipped
from engine.files.formats.header_rows import Layout, is_blank
from engine.files.formats.records import squeezed, take_record
from engine.files.formats.workspace import Workspace
from engine.skipped import row_numbers
from engine.text.sentences import Plural, tr

_BLOCK = 2**16

LINE_BREAK = "\0"
"""Stands for a line break within a cell in a copy, so that a line is a row. No text that is read holds one."""


@dataclass(frozen=True)
class Rewritten:
    skipped: tuple[Skipped, ...]
    notices: tuple[Notice, ...]
    has_line_breaks: bool


def rewrite_rows(
    source: Path, copy: Path, delimiter: str, is_aligned: bool, layout: Layout, above: int, space: Workspace
) -> Rewritten:
    """Copy the lines after the first `above`. One that gives no row becomes empty, so none moves."""
    width = len(layout.headings)
    mark = re.escape(delimiter)
    cell = f'(?:"[^"\\n]*+(?:""[^"\\n]*+)*+"|[^"\\n{mark}]*+)'
    clean = re.compile(f"(?:(?:{cell}{mark}){{{width - 1}}}{cell}\\n)*+")
    empty_row = delimiter * (width - 1) + "\n"
    ragged, strays, joined = _Lines(), _Lines(), _Lines()
    line, done, size = above + 1, 0, source.stat().st_size
    with source.open(encoding="utf-8") as file, copy.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        deque(islice(file, above), maxlen=0)
        later = map(squeezed, file) if is_aligned else file
        while block := file.read(_BLOCK) + file.readline():
            done += len(block)
            space.progress(tr("Checking the rows"), min(done / size, 1.0))
            block = squeezed(block) if is_aligned else block
            if clean.fullmatch(block):
                out.write(block)
                line += block.count("\n")
                continue
            waiting = deque(f"{text}\n" for text in block.removesuffix("\n").split("\n"))
            while waiting:
                if clean.fullmatch(waiting[0]):
                    out.write(waiting.popleft())
                    line += 1
                    continue
                record = take_record(waiting, later, delimiter, width)
                row = layout.fitted(record.cells)
                if row is not None:
                    writer.writerow(text.replace("\n", LINE_BREAK) for text in row)
                    if record.has_stray_quote:
                        strays.add(line)
                elif record.has_stray_quote or not is_blank(record.cells):
                    ragged.add(line)
                if record.lines > 1:
                    joined.add(line)
                out.write(empty_row * (record.lines if row is None else record.lines - 1))
                line += record.lines
    skipped = Skipped(f"more or fewer than {width} cells", ragged.count, tuple(ragged.first))
    notices = []
    if strays.count:
        text = Plural(
            "A quote that opens no cell was ignored, on line {lines}.",
            "A quote that opens no cell was ignored, on lines {lines}.",
            strays.count,
            lines=strays.numbers,
        )
        notices.append(Notice("stray_quotes", text))
    if joined.count:
        text = Plural(
            "A quoted cell that runs over several lines was read as one cell, on line {lines}.",
            "A quoted cell that runs over several lines was read as one cell, on lines {lines}.",
            joined.count,
            lines=joined.numbers,
        )
        notices.append(Notice("line_breaks", text))
    return Rewritten((skipped,) if ragged.count else (), tuple(notices), bool(joined.count))


class _Lines:
    def __init__(self) -> None:
        self.count = 0
        self.first: list[int] = []

    def add(self, line: int) -> None:
        self.count += 1
        if self.count <= FIRST_ROWS:
            self.first.append(line)

    @property
    def numbers(self) -> str:
        return row_numbers(tuple(self.first), self.count)
