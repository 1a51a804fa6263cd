"""CSV, TSV and space-separated text. DuckDB's sniffer misreads silently, so it is told everything."""

import re
from collections import deque
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from engine.files import limits
from engine.files.formats.decoding import decoded_text
from engine.files.formats.layout import Layout, find_layout, has_number, is_blank, usual_width
from engine.files.formats.records import Record, squeezed, take_record
from engine.files.formats.table import Row, Table, named_columns
from engine.files.formats.totals import total_from_end, without_total
from engine.files.formats.untidy import rewrite_rows
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError
from engine.text.spelling import rough_number

_HEAD = 2**19  # characters to guess from
_TRIAL = 2**15  # of them, those on which each delimiter is tried, if that makes enough lines


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    is_aligned: bool = False  # runs of blanks part the cells

    def records(self, lines: list[str]) -> list[Record]:
        waiting = deque(map(squeezed, lines) if self.is_aligned else lines)
        records = []
        while waiting:
            records.append(take_record(waiting, iter(()), self.delimiter))
        return records


_DIALECTS = (*map(_Dialect, "\t;,| "), _Dialect(" ", is_aligned=True))


def open_delimited(path: Path, space: Workspace) -> Table:
    decoded = decoded_text(path, space)
    with decoded.path.open(encoding="utf-8") as file:
        lines = file.readlines(_HEAD)[: limits.SAMPLE_ROWS]
        lines += islice(file, max(10 - len(lines), 0))
    if not "".join(lines).strip():
        raise InputError(f"{path.name} is empty. Export the scores and labels again.")
    if stated := re.match(r'"?sep=([^\w"\n])', lines[0], re.IGNORECASE | re.ASCII):
        dialect, lines[0] = _Dialect(stated[1]), "\n"
    else:
        dialect = _find_dialect(lines, space)
    records = dialect.records(lines)
    rows = [record.cells for record in records]
    limits.check_columns(usual_width(rows))
    layout = find_layout(rows, dialect.delimiter)
    limits.check_columns(len(layout.headings))
    above = sum(record.lines for record in records[: layout.start])
    table = text_table(
        decoded.path, dialect.delimiter, layout, layout.sample(rows), space, skip=above, lines=decoded.lines
    )

    def rewritten() -> Table:
        copy = space.scratch / "rewritten.csv"
        skipped, notices = rewrite_rows(decoded.path, copy, dialect.delimiter, dialect.is_aligned, layout, above, space)
        source = _source(copy, dialect.delimiter, len(layout.headings), 0, space)
        return replace(table, source=source, skipped=skipped, notices=table.notices + notices)

    # How DuckDB skips lines with quotes or none at all is not to be relied on.
    is_worth_a_try = above <= 1 and not dialect.is_aligned and not stated and bool(lines[0].strip())
    return replace(table, expected_rows=decoded.lines - above if is_worth_a_try else None, rewritten=rewritten)


def text_table(
    path: Path, delimiter: str, layout: Layout, sample: list[Row], space: Workspace, *, skip: int, lines: int
) -> Table:
    """The table in a UTF-8 file that has one row a line: all but the first `skip` of its `lines`."""
    after_total = total_from_end(path, delimiter, sample)
    cells = [f"c{at}" for at in range(len(layout.headings))]
    # Nearly every row is settled by the first letter of its last cell.
    is_filled = f"{cells[-1]} >= '!' AND {cells[-1]} < '~'"
    is_blank_row = f"trim(concat({', '.join(cells)}), ' \t\u00a0') = ''"
    return Table(
        named_columns(layout.headings, cells, sample if after_total is None else without_total(sample)),
        _source(path, delimiter, len(cells), skip, space),
        first_row=skip + 1,
        is_empty=f"CASE WHEN {is_filled} THEN false ELSE {is_blank_row} END",
        broken_reason="a total",
        total_at=None if after_total is None else lines - skip - after_total - 1,
        notices=layout.notices,
    )


def _source(path: Path, delimiter: str, width: int, skip: int, space: Workspace) -> str:
    columns = ", ".join(f"c{at}: 'VARCHAR'" for at in range(width))
    return (
        f"read_csv({space.file(path)}, columns = {{{columns}}}, delim = {literal(delimiter)}, "
        f"""quote = '"', escape = '"', new_line = '\\n', header = false, skip = {skip}, """
        "auto_detect = false, strict_mode = true, compression = 'none', hive_partitioning = false, "
        f"max_line_size = {4 * limits.LONGEST_LINE}, buffer_size = {8 * limits.LONGEST_LINE})"
    )


def _find_dialect(lines: list[str], space: Workspace) -> _Dialect:
    """Of the delimiters that give rows of one width, the one with a header and the most numeric cells."""
    lines = [line for line in lines if line.strip()]
    lines = lines[: max(5, min(300, _TRIAL * len(lines) // sum(map(len, lines))))]
    trials = []
    for dialect in _DIALECTS:
        space.progress("Finding the columns", None)
        rows = [record.cells for record in dialect.records(lines) if not is_blank(record.cells)]
        width = usual_width(rows)
        alike = [cells for cells in rows if len(cells) == width > 1]
        if alike:
            trials.append((dialect, rows, [cells for cells in alike if has_number(cells)], len(alike)))
    if not trials:
        raise InputError(
            "The file has only one column, and a score and a label are both needed. "
            "Part the columns with commas, semicolons, tabs or spaces."
        )
    most = max(len(cases) for _, _, cases, _ in trials)

    def merit(trial: tuple[_Dialect, list[list[str]], list[list[str]], int]) -> tuple[float, ...]:
        dialect, rows, cases, alike = trial
        if not cases:
            return (0, dialect.delimiter != " ", alike)
        width = len(cases[0])
        layout = find_layout([cells[: limits.MOST_COLUMNS] for cells in rows], dialect.delimiter)
        header = rows[layout.start - 1] if layout.has_header else []
        fit = (len(header) == width) + (bool(header) and len(layout.headings) == width)
        numbers = sum(rough_number(cell) is not None for cells in cases for cell in cells)
        return (1, 2 * len(cases) >= most, fit, round(numbers / (len(cases) * width), 1), alike)

    return max(trials, key=merit)[0]
