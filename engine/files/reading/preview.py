"""What the import dialog shows of a file before it is read as cases."""

from dataclasses import dataclass
from pathlib import Path

from engine.cases import Reading
from engine.files.columns import assignment
from engine.files.columns.classes import named_values, tally
from engine.files.columns.profiles import TableSample
from engine.files.formats.detecting import opened
from engine.files.formats.querying import text_sql
from engine.files.reading.loading import load_rows, spellings
from engine.progress import Progress, unwatched

_SHOWN = 50


@dataclass(frozen=True)
class Preview:
    columns: tuple[str, ...]  # unique, and as `Reading` takes them
    rows: tuple[tuple[str, ...], ...]  # the first few, without empty and ragged ones
    sheets: tuple[str, ...]  # none unless the file is a workbook
    sheet: str | None  # the one shown
    code_page: str | None = None


def preview(path: Path, sheet: str | None, progress: Progress = unwatched, encoding: str | None = None) -> Preview:
    """The top of the table. With no `sheet`, a workbook shows its first that holds a table."""
    with opened(path, Reading(sheet=sheet, encoding=encoding), progress, may_ask=False) as (table, _):
        rows = zip(*(column.head[:_SHOWN] for column in table.columns), strict=True)
        return Preview(table.names, tuple(rows), table.sheets, table.sheet, table.code_page)


def accented_cells(path: Path, reading: Reading, progress: Progress = unwatched) -> tuple[str, ...]:
    """A few cells whose letters depend on the code page, by which a user can judge it. Unicode needs none."""
    if reading.encoding is None:
        return ()
    with opened(path, reading, progress, may_ask=False) as (table, space):
        if table.code_page is None:
            return ()
        cells = ", ".join(text_sql(column) for column in table.columns)
        every = f"SELECT unnest([{cells}]) AS text FROM {table.source}"
        found = space.rows(f"SELECT text FROM ({every}) WHERE strlen(text) > length(text) LIMIT {_SHOWN}")
        texts = [*(name for name in table.names if not name.isascii()), *(text for (text,) in found)]
        return tuple(dict.fromkeys(text[:30] for text in texts))[:4]


def label_values(path: Path, reading: Reading, progress: Progress = unwatched) -> tuple[tuple[str, int], ...]:
    """The label's commonest values in the whole file, with their rows. Missing labels are no value."""
    own = Reading() if reading.labels else reading
    with opened(Path(reading.labels or path), own, progress, may_ask=False) as (table, space):
        reading = assignment.with_exact_names(Reading(label=reading.label, negatives=named_values(reading)), table)
        reading, _ = assignment.with_label(reading, TableSample(table, space))
        load_rows(table, {"label": text_sql(table[reading.label or ""])}, space)
        values = tally(spellings("label", reading, space), reading.negatives)
        return tuple((value.spelling, value.rows) for value in values.values())[:_SHOWN]
