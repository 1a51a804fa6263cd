"""The stated limits of a table, and the words that refuse one past them."""

from engine.errors import InputError

MOST_ROWS = 100_000_000
MOST_COLUMNS = 5_000
LONGEST_LINE = 1_000_000  # bytes
MOST_GZIP_BYTES = 4 * 10**9  # unpacked
MOST_WORKBOOK_BYTES = 10**9  # unpacked
MOST_SHEET_CELLS = 100_000_000  # empty ones too: the whole rectangle is held in memory
MOST_VALUES = 10_000  # different ones, in a label, segment or split column

SAMPLE_ROWS = 2_000
"""How many of the first rows the guesses are made from."""


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"The file has more than {MOST_ROWS / 10**6:g} million rows, which is the limit. Group it "
            "by score and label where it is stored, and name the column of counts with --count."
        )


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"The file has {columns:,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Export only the columns that you need, with one case a row."
        )


def check_line(length: int, line: int) -> None:
    if length > LONGEST_LINE:
        raise InputError(
            f"Line {line:,} is too long: the limit is {LONGEST_LINE:,} bytes a line. "
            "Export only the columns that you need, with one case a line."
        )


def check_unpacked(size: int, limit: int, mend: str) -> None:
    if size > limit:
        raise InputError(f"The file's unpacked size is more than {limit / 10**9:g} GB, which is the limit. {mend}")
