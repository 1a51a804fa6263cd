"""A list of cases as CSV in which no cell is a formula. DuckDB writes it."""

import errno
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import duckdb

from engine.files.atomic import flushing
from engine.files.formats.workspace import literal
from engine.files.lists.dialect import Dialect
from engine.files.lists.lines import Lines, Writing
from engine.text.sentences import tr

_SPACE = r"\f\v\x1c-\x1f\x85\pZ"
_SIGN = r"[-=+@\x{ff0d}\x{ff1d}\x{ff0b}\x{ff20}]"
_FORMULA = rf"^(?:[\t\r]|[\s{_SPACE}]*{_SIGN})"
_PHONE = r"\+[0-9][0-9.]*|\+[-0-9 ()./]*[0-9)] +[0-9(][-0-9 ()./]*"
"""It can name no function and no cell. Nor is it a sum, as +1-555-0100 is, since a space parts two of its numbers."""
_NEGATIVE = r"-[0-9.,]*[0-9](?:[eE][-+]?[0-9]+| ?%)?"
_SAMPLE = 2**16
_DISK_FULL = re.compile("No space left|not enough space|quota exceeded|File too large")


def write_csv(draft: Path, listing: Lines, dialect: Dialect) -> None:
    """Raises `OSError` where the file cannot be written."""
    space, cell_sql = listing.space, partial(_cell_sql, dialect.delimiter)
    line_sql = partial(_line_sql, dialect.delimiter)

    def written(texts: tuple[str, ...]) -> list[str]:
        query = f"SELECT {cell_sql('text')} AS cell FROM (SELECT unnest([{', '.join(map(literal, texts))}]) AS text)"
        return [text for (text,) in space.rows(f"SELECT {line_sql('cell')} FROM ({query})")]

    def joined(cells: str) -> str:
        return f"list_aggregate({cells}, 'string_agg', '{dialect.delimiter}')"

    # Excel takes a file for UTF-8 only if it begins with the byte order mark.
    header = "\ufeff" + dialect.delimiter.join(written(listing.columns)).replace("\0", " ")
    # One cell a line is written much faster, and DuckDB's own quoting would take in empty cells and any with a "#".
    line = f", '{dialect.delimiter}', ".join(listing.cells_sql(Writing(written, dialect.number_sql, cell_sql, joined)))

    def lines_sql(source: str) -> str:
        return f"SELECT {line_sql('joined')} AS line FROM (SELECT concat({line}) AS joined FROM {source})"

    draft.touch()
    with flushing(draft):
        (_write_pages if listing.is_packed else _copy)(draft, listing, header, lines_sql)


def _write_pages(draft: Path, listing: Lines, header: str, lines_sql: Callable[[str], str]) -> None:
    step = listing.lines_a_page()
    with draft.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{header}\r\n")
        for start in range(0, listing.rows, step):
            query = lines_sql(listing.page_sql(start, step))
            with listing.in_plain_words():
                lines = listing.space.arrays(query, tr("Writing the list"), start / listing.rows)["line"]
            file.writelines(f"{line}\r\n" for line in lines)


def _copy(draft: Path, listing: Lines, header: str, lines_sql: Callable[[str], str]) -> None:
    space, name = listing.space, header.replace('"', '""')
    options = "FORMAT csv, QUOTE '', ESCAPE '', NEW_LINE '\\r\\n', COMPRESSION none, USE_TMP_FILE false"
    lines = f'FROM ({lines_sql(listing.view)}) AS lines("{name}")'
    query = f"COPY ({lines}) TO {literal(str(space.nameable(draft)))} ({options})"
    done = partial(share_written, draft, listing.rows + 1)
    with listing.in_plain_words():
        try:
            space.in_little_memory(lambda: space.rows(query, tr("Writing the list"), done))
            return
        except duckdb.IOException as error:
            if str(space.spill) in str(error):  # the sort's disk is at fault, and not the list's
                raise
            cause = str(error).rpartition(": ")[2]
    raise OSError(errno.ENOSPC if _DISK_FULL.search(cause) else errno.EIO, cause)


def share_written(draft: Path, lines: int) -> float | None:
    """Estimate the share written from the length of the middle lines, or return None during the sort."""
    with suppress(OSError):
        if (size := draft.stat().st_size) > 2 * _SAMPLE:
            with draft.open("rb") as file:
                file.seek(size // 2)
                return min(size * file.read(_SAMPLE).count(b"\n") / _SAMPLE / lines, 1.0) or None
    return None


def _cell_sql(delimiter: str, text: str, lacks: str = "") -> str:
    """With quotes where needed, and an apostrophe before what a spreadsheet would run."""
    is_formula = f"regexp_matches({text}, '{_FORMULA}') AND NOT regexp_full_match({text}, '{_NEGATIVE}|{_PHONE}')"
    # The first letter settles nearly every cell.
    is_plain = f"({text} >= '.' AND {text} < '=') OR ({text} >= 'A' AND {text} < '~')"
    safe = f"CASE WHEN {is_plain} THEN {text} WHEN {is_formula} THEN '''' || {text} ELSE {text} END"
    marks = {delimiter, *',"\r\n'}
    inside = _guarded_sql(safe, marks - {delimiter, '"'})
    quoted = f"""'"' || replace({inside}, '"', '""') || '"'"""
    return f"CASE WHEN {_holds_sql(text, marks - set(lacks))} THEN {quoted} ELSE {safe} END"


def _line_sql(delimiter: str, line: str) -> str:
    """Guards the pieces after the marks that need no quotes. It is quicker to look for them once a line."""
    marks = {";", "\t"} - {delimiter}
    return f"CASE WHEN {_holds_sql(line, marks)} THEN {_guarded_sql(line, marks)} ELSE {line} END"


def _guarded_sql(text: str, marks: set[str]) -> str:
    """A spreadsheet that expects another delimiter ignores the quotes, and starts a cell after each of these marks."""
    return f"""regexp_replace({text}, '([{"".join(sorted(marks))}])([{_SPACE}"]*{_SIGN})', '\\1''\\2', 'g')"""


def _holds_sql(text: str, marks: set[str]) -> str:
    return " OR ".join(f"contains({text}, chr({ord(mark)}))" for mark in sorted(marks)) or "false"
