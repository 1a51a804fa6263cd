"""ARFF, the format of Weka and OpenML: a line for each column's name, and then the rows."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import empty_file
from engine.files.formats.decoding import decoded_text
from engine.files.formats.delimited import copied_table
from engine.files.formats.header_rows import Layout
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import Workspace
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

SIGNATURE = re.compile(rb"(?i)(\s*%[^\n]*\n)*+\s*@relation\s")

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?i)\s*@attribute\s+({_QUOTED}|[^\s{{]+)")
_CELL = re.compile(rf"(?:^|[,\t])\s*({_QUOTED}|[^,\t]*)")


def open_arff(path: Path, reading: Reading, space: Workspace) -> SourceTable:
    decoded = decoded_text(path, reading, space)
    with decoded.path.open(encoding="utf-8") as file:
        lines = enumerate(file, 1)
        names, above = [], 0
        for number, line in lines:
            if attribute := _ATTRIBUTE.match(line):
                names.append(_unquoted(attribute[1]))
            elif line.strip().lower().startswith("@data"):
                above = number
                break
        if not names or not above:
            raise empty_file(path.name)
        limits.check_columns(len(names))

        def rows() -> Iterator[list[str]]:
            for number, line in lines:
                if number % 1024 == 0:
                    space.progress(tr("Checking the rows"), min(number / decoded.lines, 1.0))
                yield _cells(line.strip(), len(names), number)

        rest = rows()
        head = list(islice(rest, limits.SAMPLE_ROWS))
        return decoded.told(copied_table(chain(head, rest), Layout(tuple(names), 0), head, above + 1, space))


def _cells(line: str, width: int, number: int) -> list[str]:
    if not line or line.startswith("%"):
        return [""] * width
    cells = [_unquoted(cell) for cell in _CELL.findall(line)]
    if line.startswith("{") or len(cells) != width:
        raise InputError(
            "unsupported_arff",
            Text("Line {line} does not have one value for each attribute.", line=str(number)),
            Text("Save the table as CSV, or as ARFF that is neither sparse nor weighted."),
        )
    return cells


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", cell[1:-1]) if re.fullmatch(_QUOTED, cell) else cell.strip()
