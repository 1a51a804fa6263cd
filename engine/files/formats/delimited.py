"""CSV, TSV and space-separated text. DuckDB's sniffer misreads silently, so it is told everything."""

import csv
import math
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import empty_file
from engine.files.formats.decoding import decoded_text
from engine.files.formats.header_rows import (
    Layout,
    Rows,
    find_layout,
    has_number,
    is_blank,
    refuse_cases_in_columns,
    usual_width,
)
from engine.files.formats.records import SplitRow, squeezed, take_record
from engine.files.formats.table import Row, SourceTable, named_columns
from engine.files.formats.totals import total_sql
from engine.files.formats.untidy import LINE_BREAK, rewrite_rows
from engine.files.formats.workspace import ROW_GROUP, Workspace, literal
from engine.text.sentences import tr
from engine.text.spelling import rough_number

_HEAD = 2**19  # characters to guess from
_TRIAL = 2**15  # of them, those on which each delimiter is tried, if that makes enough lines
_BUFFER = 8 * limits.LONGEST_LINE


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    is_aligned: bool = False  # runs of blanks part the cells

    def records(self, lines: list[str], most: int) -> list[SplitRow]:
        later = map(squeezed, lines) if self.is_aligned else iter(lines)
        waiting = deque(islice(later, 1))
        records: list[SplitRow] = []
        while waiting and len(records) < most:
            records.append(take_record(waiting, later, self.delimiter))
            waiting.extend(islice(later, 1))
        return records


_DIALECTS = (*map(_Dialect, "\t;,| "), _Dialect(" ", is_aligned=True))


def open_delimited(path: Path, reading: Reading, space: Workspace) -> SourceTable:
    decoded = decoded_text(path, reading, space)
    with decoded.path.open(encoding="utf-8") as file:
        lines = file.readlines(_HEAD)
        lines += islice(file, max(10 - len(lines), 0))
    if not "".join(lines).strip():
        raise empty_file(path.name)
    if stated := re.match(r'"?sep=([^\w"\n])', lines[0], re.IGNORECASE | re.ASCII):
        dialect, lines[0] = _Dialect(stated[1]), "\n"
    elif _is_named_alone(lines, reading):
        dialect = _DIALECTS[0]
    else:
        dialect = _find_dialect(lines, space)
    records = dialect.records(lines, limits.SAMPLE_ROWS)
    rows = [record.cells for record in records]
    refuse_cases_in_columns(rows)
    limits.check_columns(usual_width(rows))
    layout = find_layout(rows, dialect.delimiter)
    limits.check_columns(len(layout.headings))
    above = sum(record.lines for record in records[: layout.start])
    width = len(layout.headings)
    source = _source(decoded.path, dialect.delimiter, width, above, space, decoded.lines)
    table = decoded.told(_table(source, layout, layout.head(rows), above + 1))
    lacks = "\0" if decoded.has_quotes else dialect.delimiter + '"\r\n\0'
    table = replace(table, columns=tuple(replace(column, lacks=lacks) for column in table.columns))

    @cache
    def rewritten() -> SourceTable:
        copy = space.new_file("rewritten.csv")
        found = rewrite_rows(decoded.path, copy, dialect.delimiter, dialect.is_aligned, layout, above, space)
        source = _source(copy, dialect.delimiter, width, 0, space, decoded.lines)
        source = _with_line_breaks(source, width) if found.has_line_breaks else source
        return replace(table, source=source, skipped=found.skipped, notices=table.notices + found.notices)

    # How DuckDB skips lines with quotes or none at all is not to be relied on.
    is_worth_a_try = above <= 1 and not dialect.is_aligned and not stated and bool(lines[0].strip())
    return replace(table, expected_rows=decoded.lines - above if is_worth_a_try else None, rewritten=rewritten)


def copied_table(
    rows: Iterable[list[str]], layout: Layout, head: Rows, first_row: int, space: Workspace
) -> SourceTable:
    """The table of `rows`, each as wide as the layout, by way of a CSV copy. `head` is the first of them."""
    copy, width = space.new_file("copy.csv"), len(layout.headings)
    with copy.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerows([cell.replace("\n", LINE_BREAK) for cell in cells] for cells in rows)
    shown = [tuple(cells) for cells in head if not is_blank(cells)]
    return _table(_with_line_breaks(_source(copy, ",", width, 0, space), width), layout, shown, first_row)


def _table(source: str, layout: Layout, head: list[Row], first_row: int) -> SourceTable:
    cells = [f"c{at}" for at in range(len(layout.headings))]
    # Nearly every row is settled by the first letter of its last cell.
    is_filled = f"{cells[-1]} >= '!' AND {cells[-1]} < '~'"
    is_blank_row = f"trim(concat({', '.join(cells)}), ' \t\u00a0') = ''"
    return SourceTable(
        named_columns(layout.headings, cells, head),
        source,
        first_row,
        is_empty=f"CASE WHEN {is_filled} THEN false ELSE {is_blank_row} END",
        total_kind=total_sql(cells),
        notices=layout.notices,
        has_header_line=layout.has_header,
    )


def _with_line_breaks(source: str, width: int) -> str:
    cells = ", ".join(f"replace(c{at}, chr({ord(LINE_BREAK)}), chr(10)) AS c{at}" for at in range(width))
    return f"(SELECT {cells} FROM {source})"


def _source(path: Path, delimiter: str, width: int, skip: int, space: Workspace, lines: int = 0) -> str:
    columns = ", ".join(f"c{at}: 'VARCHAR'" for at in range(width))
    return (
        f"read_csv({space.file(path)}, columns = {{{columns}}}, delim = {literal(delimiter)}, "
        f"""quote = '"', escape = '"', new_line = '\\n', header = false, skip = {skip}, """
        "auto_detect = false, strict_mode = true, compression = 'none', hive_partitioning = false, "
        f"parallel = {width <= limits.WIDE}, "  # each part of a parallel scan sets memory aside for each column
        f"max_line_size = {4 * limits.LONGEST_LINE}, buffer_size = {_buffer_size(path.stat().st_size, lines)})"
    )


def _buffer_size(size: int, lines: int) -> int:
    """A thread takes a quarter of the buffer at a time. Rows that do not then fill a group are stored twice over.

    The size is round, since DuckDB fails on the sliver that is left of a buffer which does not part evenly.
    """
    steps = math.ceil(4.2 * ROW_GROUP * size / lines / _BUFFER) if lines > 2 * ROW_GROUP else 1
    return _BUFFER * (steps if steps in (3, 4) else 1)  # fewer change no thread's share, and more cost much memory


def _is_named_alone(lines: list[str], reading: Reading) -> bool:
    """Under the score's own name, 0,6 is one number and not two cells. Under that of the ids, so is "AB 12"."""
    header = lines[0].strip().strip('"').casefold()
    if reading.id is not None and header == reading.id.casefold():
        return True
    is_named = reading.score is not None and header == reading.score.casefold()
    return is_named and any(rough_number(line.strip()) is not None for line in lines[1:50])


def _is_one_column(rows: Rows, alike: Rows) -> bool:
    """Blanks may lie within the cells of a list of ids, as in the header "Customer ID" or the name "Ann Lee"."""
    are_mostly_whole = sum(len(cells) == 1 for cells in rows) >= len(alike)
    return are_mostly_whole or (len(rows[0]) == 1 and not any(map(has_number, alike)))


def _find_dialect(lines: list[str], space: Workspace) -> _Dialect:
    """Of the delimiters that give rows of one width, the one with a header and the most numeric cells."""
    lines = [line for line in lines if line.strip()]
    tried = max(5, min(300, _TRIAL * len(lines) // sum(map(len, lines))))
    trials = []
    for dialect in _DIALECTS:
        space.progress(tr("Finding the columns"), None)
        records = [record for record in dialect.records(lines, tried) if not is_blank(record.cells)]
        rows = [record.cells for record in records]
        width = usual_width(rows)
        if any(record.lines > 1 for record in records) and {len(cells) for cells in rows} == {width} != {1}:
            return dialect  # well formed, whatever the lines within its cells look like
        alike = [cells for cells in rows if len(cells) == width > 1]
        if alike and not (dialect.delimiter == " " and _is_one_column(rows, alike)):
            trials.append((dialect, rows, [cells for cells in alike if has_number(cells)], len(alike)))
    if not trials:
        return _DIALECTS[0]  # one column, such as the scores of new cases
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
