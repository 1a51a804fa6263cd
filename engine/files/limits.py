"""The stated limits of a table and of saved work, and the words that refuse one past them."""

from engine.text.errors import InputError

MOST_ROWS = 100_000_000
MOST_COLUMNS = 5_000
LONGEST_LINE = 1_000_000  # bytes
MOST_GZIP_BYTES = 4 * 10**9  # unpacked
MOST_WORKBOOK_BYTES = 10**9  # unpacked
MOST_SHEET_CELLS = 100_000_000  # empty ones too: the whole rectangle is held in memory
MOST_VALUES = 10_000  # different ones, in a label, segment or split column

MOST_SAVED_BYTES = 4 * 10**9  # unpacked, but for the kept columns
MOST_MANIFEST_BYTES = 16 * 10**6
MOST_KEPT_BYTES = 2 * 10**9  # of the kept columns, unpacked
LONGEST_KEPT_ROW = 16 * 10**6  # bytes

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


def check_kept(size: int, longest_row: int = 0) -> None:
    if size > MOST_KEPT_BYTES or longest_row > LONGEST_KEPT_ROW:
        raise InputError(
            f"The kept columns are too large: the limit is {MOST_KEPT_BYTES / 10**9:g} GB of text, "
            f"and {LONGEST_KEPT_ROW / 10**6:g} MB a case. Save the work with fewer columns."
        )
