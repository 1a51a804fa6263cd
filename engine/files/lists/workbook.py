"""A list of cases as an .xlsx workbook, in which no cell is a formula or a link."""

import io
import re
import traceback
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from engine.files.errors import quoted
from engine.files.lists.lines import Lines
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

MOST_LINES = 2**20 - 1  # below the header
MOST_COLUMNS = 2**14
LONGEST_CELL = 2**15 - 1

_PAGE_CELLS = 50_000
_SAMPLE_CELLS = 20_000
_PRINTED_COLUMNS = 10  # more would be too small to read on one page
_USE_CSV = Text("Export it as .csv instead.")
_DECIMAL = re.compile(r"(?!-0\Z)-?(?:0|[1-9][0-9]*)(?:\.([0-9]{1,30}))?")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_EXCEL_DIGITS = 15


class _Exact(float):
    """This number is written in full. XlsxWriter prints 16 digits, which could move a score across the cutoff."""

    def __format__(self, _spec: str) -> str:
        return repr(self).removesuffix(".0")


class _WatchedFile(io.FileIO):
    """Packing the workbook is one long call, and its writes are the only place to report from or stop."""

    progress: Progress

    def write(self, data: Any, /) -> int:
        watching, self.progress = self.progress, unwatched  # so that it raises only once
        watching(tr("Packing the workbook"), None)
        self.progress = watching
        return super().write(data)


def check_fits(listing: Lines, target: Path) -> None:
    if listing.rows > MOST_LINES:
        cause = Text(
            "The list is too long for the workbook {name}: it has {size} lines, "
            "and the limit of an .xlsx sheet is {limit}.",
            name=target.name,
            size=listing.rows,
            limit=MOST_LINES,
        )
        raise InputError("list_too_long", cause, _USE_CSV)
    if len(listing.columns) > MOST_COLUMNS:
        cause = Text(
            "The list is too wide for the workbook {name}: it has {size} columns, "
            "and the limit of an .xlsx sheet is {limit}.",
            name=target.name,
            size=len(listing.columns),
            limit=MOST_COLUMNS,
        )
        raise InputError("list_too_wide", cause, _USE_CSV)


def write_workbook(draft: Path, sheets: dict[str, Lines], progress: Progress) -> None:
    """Write the sheets to `draft`. Working files go beside it, in a folder that the caller removes."""
    raw = _WatchedFile(draft, "w")
    raw.progress = progress
    with io.BufferedWriter(raw) as file:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": str(draft.parent), "use_zip64": True})
        try:
            for name, listing in sheets.items():
                _fill(book, book.add_worksheet(name), listing, chain.from_iterable(_pages(listing, progress)))
            book.close()
        except BaseException as error:
            # XlsxWriter has no way to give up: let go of its archive while the file is still open.
            raw.progress = unwatched
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
            traceback.clear_frames(error.__traceback__)
            if isinstance(error, xlsxwriter.exceptions.FileCreateError):
                raise error.args[0] from None
            raise


def _pages(listing: Lines, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    step = min(_PAGE_CELLS // len(listing.columns), listing.lines_a_page())
    for start in range(0, listing.rows, step):
        progress(tr("Writing the list"), start / listing.rows)
        yield listing.page(start, step)


def _with_decimal_points(listing: Lines) -> set[int]:
    """The columns whose first lines show that a point is a decimal mark. Elsewhere 1.200 may be 1,200."""
    return {
        column
        for cells in listing.page(0, _SAMPLE_CELLS // len(listing.columns) + 1)
        for column, text in enumerate(cells)
        if "." in text and _DECIMAL.fullmatch(text) and not _MAYBE_THOUSANDS.fullmatch(text)
    }


def _fill(book: Any, sheet: Any, listing: Lines, lines: Iterable[tuple[str, ...]]) -> None:
    as_text = {"num_format": "@", "indent": 1}
    text_style, over_text = book.add_format(as_text), book.add_format({**as_text, "bold": True})
    over_numbers = book.add_format({"num_format": "@", "bold": True, "align": "right"})

    @cache
    def with_decimals(places: int) -> Any:
        return book.add_format({"num_format": f"0.{'0' * places}" if places else "0"})

    def write_text(row: int, column: int, text: str, style: Any) -> None:
        if len(text) > LONGEST_CELL:
            raise InputError(
                "cell_too_long",
                Text(
                    "The column {column} has a cell of {size} characters in line {line} of the list, "
                    "and the limit of an .xlsx cell is {limit}.",
                    column=quoted(listing.columns[column]),
                    size=len(text),
                    line=row + 1,
                    limit=LONGEST_CELL,
                ),
                _USE_CSV,
            )
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
        elif text:
            sheet.write_string(row, column, text, style)

    for column, name in enumerate(listing.columns):
        sheet.set_column(column, column, min(max(len(name) + 4, 16 if column > 1 else 10), 40))
        write_text(0, column, name, over_numbers if column in listing.numbers else over_text)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    if len(listing.columns) <= _PRINTED_COLUMNS:
        sheet.fit_to_pages(1, 0)
    pointed = _with_decimal_points(listing)
    for row, cells in enumerate(lines, 1):
        for column, text in enumerate(cells):
            if column in listing.numbers:
                sheet.write_number(row, column, _Exact(text))
            elif not (number := _DECIMAL.fullmatch(text)) or (
                column not in pointed and _MAYBE_THOUSANDS.fullmatch(text)
            ):
                write_text(row, column, text, text_style)
            elif len(text.lstrip("-0.").replace(".", "")) <= _EXCEL_DIGITS:
                sheet.write_number(row, column, float(text), with_decimals(len(number[1] or "")))
            elif number[1] and repr(float(text)) == text:
                sheet.write_number(row, column, _Exact(text))
            else:
                write_text(row, column, text, text_style)
