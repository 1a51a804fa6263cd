"""One sheet of a workbook, by way of a CSV copy whose lines are the sheet's rows."""

import csv
import re
import threading
import zipfile
from collections.abc import Iterator
from concurrent.futures import Future, wait
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats.delimited import text_table
from engine.files.formats.layout import find_layout, has_number
from engine.files.formats.table import Table
from engine.files.formats.workspace import TICK, Workspace
from engine.text.errors import InputError

_EXPORT = "Save the sheet with the scores as CSV."


def open_workbook(path: Path, reading: Reading, space: Workspace, *, may_ask: bool) -> Table:
    """With no sheet named, the only visible one that holds a table; if not `may_ask`, the first such."""
    if zipfile.is_zipfile(path):
        _check_size(path)
    try:
        with path.open("rb") as file:  # by name, the ending would decide the format
            book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if reading.sheet is None:
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _find_sheet(book, visible or list(names), reading, space, may_ask)
        else:
            sheet = _load(book, _named(reading.sheet, names, reading), space)
    except CalamineError as error:
        raise InputError(
            f"{path.name} cannot be read as a workbook: it is damaged, has a password, or is some other "
            f"kind of file ({error}). {_EXPORT}"
        ) from None
    return replace(_copied(sheet, space), sheets=names, sheet=sheet.name)


def _check_size(path: Path) -> None:
    """Refuse before reading, since the reader aborts the process when memory runs out."""
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        if not any(part.filename.startswith("xl/") or part.filename == "content.xml" for part in parts):
            raise InputError(f"{path.name} is a zip archive, not a workbook. Unpack it and open the table.")
        limits.check_unpacked(sum(part.file_size for part in parts), limits.MOST_WORKBOOK_BYTES, _EXPORT)
        for part in parts:
            if part.filename.startswith("xl/worksheets/"):
                with archive.open(part) as file:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', file.read(4096))
                if corner is None:
                    continue
                width = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > limits.MOST_SHEET_CELLS:
                    raise InputError(
                        f"A sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the limit of "
                        f"{limits.MOST_SHEET_CELLS:,} cells. Delete its unused rows and columns."
                    )


def _named(wanted: str, names: tuple[str, ...], reading: Reading) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise Unclear(
        f"There is no sheet {quoted(wanted)}. Name one of {listed(names)} with --sheet.",
        replace(reading, sheet=None),
    )


def _find_sheet(
    book: CalamineWorkbook, names: list[str], reading: Reading, space: Workspace, may_ask: bool
) -> CalamineSheet:
    first = None
    tables: list[str] = []
    for name in names:
        sheet = _load(book, name, space)
        rows = islice(_rows(sheet), limits.SAMPLE_ROWS)
        cases = (cells for cells in rows if sum(map(bool, cells)) > 1 and has_number(cells))
        if len(list(islice(cases, 2))) == 2:
            first = first if tables else sheet
            tables.append(name)
            if not may_ask:
                break
        elif first is None and sheet.start is not None:
            first = sheet
    if len(tables) > 1:
        raise Unclear(f"The sheets {listed(tables)} each hold a table. Name one with --sheet.", reading)
    if first is None:
        raise InputError("The workbook is empty. Export the scores and labels again.")
    return first


def _load(book: CalamineWorkbook, name: str, space: Workspace) -> CalamineSheet:
    """Loading cannot be interrupted, so when cancelled it is left to finish unheeded, in memory."""
    loading: Future[CalamineSheet] = Future()

    def load() -> None:
        try:
            loading.set_result(book.get_sheet_by_name(name))
        except BaseException as error:  # a panic in the reader is no Exception
            loading.set_exception(error if isinstance(error, Exception) else CalamineError(str(error)))

    threading.Thread(target=load, daemon=True).start()
    while not wait([loading], TICK).done:
        space.progress("Opening the workbook", None)
    return loading.result()


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """The rows from the sheet's first, as text, without the empty columns on the left."""
    if sheet.start is not None:
        for cells in sheet.iter_rows():
            yield [_text(cell) for cell in cells[-sheet.width :]]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return re.sub(r"[\r\n\0]", " ", str(cell))


def _copied(sheet: CalamineSheet, space: Workspace) -> Table:
    limits.check_columns(sheet.width)
    rows = _rows(sheet)
    head = list(islice(rows, max(10, min(limits.SAMPLE_ROWS, 100_000 // max(sheet.width, 1)))))
    layout = find_layout(head)
    copy = space.scratch / "sheet.csv"
    lines = 0
    with copy.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        for lines, cells in enumerate(chain(head[layout.start :], rows), 1):
            if lines % 256 == 1:
                space.progress("Reading the sheet", min(lines / sheet.height, 1.0))
            writer.writerow(cells)
    table = text_table(copy, ",", layout, layout.sample(head), space, skip=0, lines=lines)
    return replace(table, first_row=layout.start + 1)
