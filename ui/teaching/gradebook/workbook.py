"""The gradebook as a workbook, or as a CSV for a learning platform. A name is only ever text. It needs no Qt."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter  # type: ignore[import-untyped]

from engine.files.atomic import replacing
from engine.files.scratch import scratch_folder
from engine.progress import Progress, unwatched
from engine.teaching.classroom.gradebook import Gradebook
from engine.text.errors import InputError
from engine.text.numbers import for_programs
from engine.text.sentences import Text, tr, tr_as
from ui.wording import gradebook as words

SUFFIX = ".xlsx"
WIDEST, CHARTED = 60, 12
LONGEST_CELL = 32_767
_ROWS_A_STEP = 500
_UNFIT = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
"""A workbook spells these characters by their numbers."""

Row = tuple[words.Cell, ...]


def check_target(path: Path) -> None:
    if path.suffix.lower() not in (SUFFIX, ".csv"):
        raise InputError("not_a_workbook", Text("Give the gradebook a name that ends in .xlsx or .csv."))


def _write_csv(path: Path, book: Gradebook) -> None:
    """Write the class list's own columns and one of points, since Canvas makes an assignment of each further one."""
    title = book.assignment.title if book.assignment else "Cutline"
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow((*(book.roster.columns if book.roster else ("Student",)), title))
        for student in book.students:
            if student.listed or not book.roster:
                name = f"'{student.name}" if student.name.startswith(tuple("=+-@")) else student.name
                writer.writerow(
                    (*(student.listed.cells if student.listed else (name,)), for_programs(round(student.points, 4)))
                )


def write_gradebook(path: Path, book: Gradebook, progress: Progress = unwatched) -> None:
    check_target(path)
    if path.suffix.lower() == ".csv":
        _write_csv(path, book)
        return
    content = io.BytesIO()
    with (
        scratch_folder() as folder,
        xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": folder}) as workbook,
    ):
        held = words.misconceptions(book)
        pages = [_page(workbook, each, progress) for each in (words.grades(book), held, words.questions(book))]
        answers = _page(workbook, words.answers(book, book.students[:1]), progress)
        _page(workbook, words.changes(book), progress)
        _page(workbook, words.files(book), progress, [(), (words.caution(),)])
        if last := min(len(held.rows), CHARTED):
            chart, name = workbook.add_chart({"type": "bar"}), pages[1].get_name()
            series = {"categories": [name, 1, 0, last, 0], "values": [name, 1, 1, last, 1]}
            chart.add_series(series | {"gap": 60, "fill": {"color": "gray"}})
            chart.set_title({"name": tr("What the class gets wrong")})
            chart.set_y_axis({"reverse": True})
            chart.set_x_axis({"name": held.columns[1], "min": 0, "major_unit": max(len(book.students) // 8, 1)})
            chart.set_legend({"none": True})
            chart.set_size({"width": 760, "height": 130 + 34 * last})
            pages[1].insert_chart(len(held.rows) + 2, 0, chart)
    with replacing(path) as draft:
        _copy_with_rows(content, draft, answers.index + 1, words.answer_rows(book, book.students[1:]), progress)


def _copy_with_rows(content: io.BytesIO, path: Path, sheet: int, rows: Iterator[Row], progress: Progress) -> None:
    """Copy a workbook, with more rows below those of one sheet.

    A class's answers are millions of cells that mostly repeat, and XlsxWriter would encode each one anew.
    """
    cell, longer = lru_cache(8192)(_cell), f"xl/worksheets/sheet{sheet}.xml"
    with ZipFile(content) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            if name != longer:
                target.writestr(name, source.read(name))
                continue
            above, end, below = re.sub(rb"<dimension [^>]*>", b"", source.read(name)).partition(b"</sheetData>")
            numbered = enumerate(rows, above.count(b"<row ") + 1)
            with target.open(name, "w") as part:
                part.write(above)
                while some := list(islice(numbered, _ROWS_A_STEP)):
                    progress(tr_as("progress", "Saving"), None)
                    part.write(b"".join(b'<row r="%d">%b</row>' % (at, b"".join(map(cell, each))) for at, each in some))
                part.write(end + below)


def _cell(value: words.Cell) -> bytes:
    if value is None or value == "":
        return b"<c/>"
    if not isinstance(value, str):
        return f"<c><v>{for_programs(value)}</v></c>".encode()
    text = _UNFIT.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(value[:LONGEST_CELL]))
    return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'.encode(errors="replace")


def _page(workbook: Any, sheet: words.Sheet, progress: Progress, more: Iterable[Row] = ()) -> Any:
    """Write a sheet, and below it `more` rows."""
    page = workbook.add_worksheet(sheet.title[:31])
    bold, percent = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "0%"})
    for at, cells in enumerate(chain([sheet.columns], sheet.rows, more)):
        if not at % _ROWS_A_STEP:
            progress(tr_as("progress", "Saving"), None)
        for place, cell in enumerate(cells):
            if cell == "":
                continue
            if isinstance(cell, str):
                # XlsxWriter would take this shape of text for its own markup.
                is_markup = cell.startswith("<r>") and cell.endswith("</r>")
                page.write_string(at, place, cell + " " if is_markup else cell, None if at else bold)
            elif cell is not None:
                page.write_number(at, place, float(cell), percent if isinstance(cell, words.Share) else None)
    for place, cells in enumerate(zip(sheet.columns, *sheet.rows, strict=True)):
        page.set_column(place, place, min(max(len(words.shown(cell)) for cell in cells) + 2, WIDEST))
    page.freeze_panes(1, 1)
    return page
