"""One sheet of a workbook, by way of a CSV copy whose lines are the sheet's rows."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats.delimited import copied_table
from engine.files.formats.header_rows import find_layout, has_number, refuse_cases_in_columns
from engine.files.formats.sheet_size import SAVE_AS_CSV, oversized_sheets
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import TICK, Workspace
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


def open_workbook(path: Path, reading: Reading, space: Workspace, *, may_ask: bool) -> SourceTable:
    """Open the named sheet, or else the only visible one with a table. If not `may_ask`, the first will do."""
    oversized = oversized_sheets(path, space)

    def load(name: str) -> CalamineSheet:
        if name in oversized:
            raise oversized[name]
        return _load(book, name, space)

    try:
        with path.open("rb") as file:  # by name, the ending would decide the format
            book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if reading.sheet is None:
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _find_sheet(load, visible or list(names), reading, may_ask)
        else:
            sheet = load(_named(reading.sheet, names, reading))
    except CalamineError as error:
        raise InputError(
            "unreadable_workbook",
            Text(
                "{file} cannot be read as a workbook: it is damaged, has a password, or is some other "
                "kind of file ({detail}).",
                file=path.name,
                detail=str(error),
            ),
            SAVE_AS_CSV,
        ) from None
    return replace(_copied(sheet, space), sheets=names, sheet=sheet.name)


def _named(wanted: str, names: tuple[str, ...], reading: Reading) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    raise Ambiguous(
        "unknown_sheet",
        replace(reading, sheet=None),
        Text(
            "There is no sheet {name}. Name one of {sheets} with {option}.",
            name=quoted(wanted),
            sheets=listed(names),
            option=control("sheet"),
        ),
    )


def _find_sheet(
    load: Callable[[str], CalamineSheet], names: list[str], reading: Reading, may_ask: bool
) -> CalamineSheet:
    first = None
    tables: list[str] = []
    for name in names:
        sheet = load(name)
        if first is not None and _holds_skipped_rows(sheet):
            continue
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
        raise Ambiguous(
            "which_sheet",
            reading,
            Text(
                "The sheets {sheets} each hold a table. Name one with {option}.",
                sheets=listed(tables),
                option=control("sheet"),
            ),
        )
    if first is None:
        raise InputError("empty_file", Text("The workbook is empty. Export the scores and labels again."))
    return first


def _holds_skipped_rows(sheet: CalamineSheet) -> bool:
    """The sheet beside one of Cutline's lists is known by its headings, which are the same in every language."""
    return [cell.partition(" (Cutline")[0] for cell in next(_rows(sheet), [])[:2]] == ["row", "reason"]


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
        space.progress(tr("Opening the workbook"), None)
    return loading.result()


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """The rows from the sheet's first, as text, without the empty columns on the left.

    A cell merged down a column belongs to each of its rows. A fraction does not, or one case would become several.
    """
    if sheet.start is None:
        return
    left = sheet.start[1]
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top and 0 <= column - left < sheet.width:
            merged.setdefault(top, []).append((column - left, bottom))
    carried: dict[int, tuple[str, int]] = {}
    for row, whole in enumerate(sheet.iter_rows()):
        values = whole[-sheet.width :]
        cells = [_text(value) for value in values]
        for at, (text, bottom) in carried.items() if any(cells) else ():
            cells[at] = text if row <= bottom else cells[at]
        for at, bottom in merged.get(row, ()):
            if not isinstance(value := values[at], float) or value.is_integer():
                carried[at] = cells[at], bottom
        yield cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")


def _copied(sheet: CalamineSheet, space: Workspace) -> SourceTable:
    limits.check_columns(sheet.width)
    rows = _rows(sheet)
    head = list(islice(rows, max(10, min(limits.SAMPLE_ROWS, 100_000 // max(sheet.width, 1)))))
    if len(head) >= sheet.height:
        refuse_cases_in_columns(head)
    layout = find_layout(head)

    def watched() -> Iterator[list[str]]:
        for done, cells in enumerate(chain(head[layout.start :], rows)):
            if done % 256 == 0:
                space.progress(tr("Reading the sheet"), min(done / sheet.height, 1.0))
            yield cells

    return copied_table(watched(), layout, head[layout.start :], layout.start + 1, space)
