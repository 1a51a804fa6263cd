"""The stated limits of a table and of saved work, and the words that refuse one past them."""

from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording

MOST_ROWS = 100_000_000
MOST_COLUMNS = 5_000
LONGEST_LINE = 1_000_000  # bytes
MOST_GZIP_BYTES = 4 * 10**9  # unpacked
MOST_WORKBOOK_BYTES = 10**9  # unpacked
MOST_SHEET_CELLS = 100_000_000  # empty ones too: the whole rectangle is held in memory
MOST_SPARSE_CELLS = 10_000_000  # of a rectangle that is nearly empty
MOST_JSON_BYTES = 200 * 10**6  # of JSON that is not one record after another, and so is parsed whole
MOST_VALUES = 10_000  # different ones, in a label, segment or split column

MOST_SAVED_BYTES = 4 * 10**9  # unpacked, but for the kept columns
MOST_MANIFEST_BYTES = 16 * 10**6
MOST_KEPT_BYTES = 2 * 10**9  # of the kept columns, unpacked
LONGEST_KEPT_ROW = 16 * 10**6  # bytes

WIDE = 250
"""With more columns, a table is read on one thread and its texts are packed, to save memory."""

SAMPLE_ROWS = 2_000
"""How many rows the guesses are made from."""


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            "too_many_rows",
            Text("The file has more than {millions} million rows, which is the limit.", millions=MOST_ROWS / 10**6),
            Text(
                "Group it by score and label where it is stored, and name the column of counts with {option}.",
                option=control("count"),
            ),
        )


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            "too_many_columns",
            Text("The file has {columns} columns, and the limit is {limit}.", columns=columns, limit=MOST_COLUMNS),
            Text("Export only the columns that you need, with one case a row."),
        )


def check_line(length: int, line: int) -> None:
    if length > LONGEST_LINE:
        raise InputError(
            "line_too_long",
            Text("Line {line} is too long: the limit is {limit} bytes a line.", line=line, limit=LONGEST_LINE),
            Text("Export only the columns that you need, with one case a line."),
        )


def check_unpacked(size: int, limit: int, mend: Wording) -> None:
    if size > limit:
        problem = Text("The file's unpacked size is more than {limit} GB, which is the limit.", limit=limit / 10**9)
        raise InputError("too_large", problem, mend)


def check_kept(size: int, longest_row: int = 0) -> None:
    if size > MOST_KEPT_BYTES or longest_row > LONGEST_KEPT_ROW:
        raise InputError(
            "kept_too_large",
            Text(
                "The kept columns are too large: the limit is {gigabytes} GB of text, and {megabytes} MB a case.",
                gigabytes=MOST_KEPT_BYTES / 10**9,
                megabytes=LONGEST_KEPT_ROW / 10**6,
            ),
            Text("Save the work with fewer columns."),
        )
