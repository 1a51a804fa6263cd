"""Refuse a sheet before it is loaded, since the reader aborts the process when memory runs out."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from engine.files import limits
from engine.files.errors import quoted
from engine.files.formats.workspace import Workspace
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

SAVE_AS_CSV = Text("Save the sheet with the scores as CSV.")

_STATED = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED = re.compile(rb'c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)><(?!/)')
_BLOCK = 2**20


def oversized_sheets(path: Path, space: Workspace) -> dict[str, InputError]:
    """The refusal for each sheet of an xlsx whose filled cells span too large a rectangle."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":  # an xls may hold a zipped theme
            return {}
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check_unpacked(size, limits.MOST_WORKBOOK_BYTES, SAVE_AS_CSV)
        corners = {name: _far_corner(archive, part, space) for name, part in _sheet_parts(archive).items()}
    return {
        name: InputError(
            "sheet_too_large",
            Text(
                "The sheet {sheet} has filled cells as far as {cell}, which is past the limit of its size.",
                sheet=quoted(name),
                cell=corner,
            ),
            Text("Delete the cells that lie far from the table, or save the table as CSV."),
        )
        for name, corner in corners.items()
        if corner
    }


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    try:
        book, links = (
            ElementTree.fromstring(archive.read(name)) for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        )
    except (KeyError, ElementTree.ParseError):
        return {}  # another kind of workbook, or damage that the reader will put in words
    targets = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    return {
        sheet.get("name", ""): targets[value]
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and targets.get(value) in archive.NameToInfo
    }


def _far_corner(archive: zipfile.ZipFile, part: str, space: Workspace) -> str | None:
    """Cells that are only formatted count in the size that a sheet states, but take no memory."""
    with archive.open(part) as file:
        block = file.read(_BLOCK)
        stated = _STATED.search(block[:4096])
        if stated and _width(stated[1]) * int(stated[2]) <= limits.MOST_SPARSE_CELLS:
            return None
        column, row, filled = b"A", 0, 0
        while block:
            space.progress(tr("Opening the workbook"), None)
            if cells := _FILLED.findall(block):
                column = max(column, *{letters for letters, _ in cells}, key=_width)
                row, filled = max(row, *(int(number) for _, number in cells)), filled + len(cells)
            more = file.read(_BLOCK)
            block = more and block[-200:] + more
    allowed = min(max(limits.MOST_SPARSE_CELLS, 10 * filled), limits.MOST_SHEET_CELLS)
    return f"{column.decode()}{row}" if _width(column) * row > allowed else None


def _width(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))
