"""Numbers as people and spreadsheets spell them, read without rounding."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from engine.files.errors import quoted
from engine.files.formats.table import Column, Table
from engine.files.formats.workspace import literal
from engine.text.errors import InputError

MISSING = frozenset(
    {"", "na", "n/a", "nan", "null", "none", "<na>", "\\n", "#n/a", "(null)", "?", ".", "-"}
    | {"#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
)
"""What tools write in place of a value, in lower case."""

# The patterns are read both by Python and by DuckDB.
_SPACES = " \t\u00a0\u2009\u202f"
_EDGES = f"^[{_SPACES}\u200b\ufeff='\"]+|[{_SPACES}\u200b'\"]+$"
_SIGNS = f"[{_SPACES}]*[$€£¥][{_SPACES}]*"
_GROUP_MARKS = f"{_SPACES}'’"
_OTHER = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    grouped = f"[1-9][0-9]{{0,2}}([{_OTHER[decimal]}{_GROUP_MARKS}][0-9]{{3}})+([{decimal}][0-9]*)?"
    bare = f"([0-9]+([{decimal}][0-9]*)?|[{decimal}][0-9]+)([eE][-+]?[0-9]+|[{_SPACES}]*%)?"
    return f"[-+]?({grouped}|{bare})"


_SPELLED = {decimal: re.compile(_pattern(decimal)) for decimal in ".,"}
_TWO_WAYS = {mark: re.compile(f"[-+]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}") for mark in ".,"}
_NOISE = re.compile(f"{_EDGES}|{_SIGNS}")


def _tidy(text: str) -> str:
    return _NOISE.sub("", text).replace("−", "-")


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


@lru_cache(maxsize=2**14)
def rough_number(text: str) -> float | None:
    """A cell's finite value, good enough for guessing what its column is; None for any other cell."""
    if len(text) > 400:
        return None
    tidy = _tidy(text)
    for decimal in ",." if _TWO_WAYS[","].fullmatch(tidy) else ".,":
        if _SPELLED[decimal].fullmatch(tidy):
            bare = re.sub(f"[{_OTHER[decimal]}{_GROUP_MARKS}]", "", tidy)
            value = float(bare.replace(",", ".").replace("%", "e-2"))
            return value if math.isfinite(value) else None
    return None


@dataclass(frozen=True)
class _Style:
    """How to read the numbers that can be read two ways, such as 1,234. All others speak for themselves."""

    decimal: str
    is_grouped: bool  # the other mark parts thousands; if not, such a number is unusable


def _decimal_marks(cells: tuple[str, ...]) -> Counter[str]:
    """How many cells can be read with only this decimal mark."""
    marks: Counter[str] = Counter()
    for cell in cells:
        if len(cell) < 400:
            fitting = [mark for mark in ".," if _SPELLED[mark].fullmatch(_tidy(cell))]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks


def _style(column: Column, table: Table, *, is_whole: bool) -> _Style:
    cells = [_tidy(cell) for cell in column.sample if len(cell) < 400]
    if marks := _decimal_marks(column.sample):
        decimal = marks.most_common(1)[0][0]
        return _Style(decimal, is_whole or not any(decimal in cell for cell in cells))
    open_cells = [cell for cell in cells if any(way.fullmatch(cell) for way in _TWO_WAYS.values())]
    marks = sum((_decimal_marks(other.sample[:50]) for other in table.columns[:200]), Counter[str]())
    if len(marks) == 1:
        return _Style(next(iter(marks)), is_whole or bool(open_cells))
    # 1.250 beside 980 is hardly a fixed number of decimals.
    has_integers = any(cell.isdigit() for cell in cells)
    for cell in open_cells:
        if "." in cell if is_whole else "," in cell or (has_integers and cell.endswith("0")):
            raise InputError(
                f"In the column {quoted(column.name)}, the mark in {quoted(cell)} could be a decimal mark "
                "or a thousands separator. Export the numbers without thousands separators, and with a "
                "decimal point."
            )
    return _Style(".", is_whole)


def number_sql(column: Column, table: Table, *, is_whole: bool = False) -> str:
    """SQL for a column as doubles: NaN where the value is missing, NULL where it is not a number.

    Each is the double nearest to the decimal that the user sees: 0.7 for a float32 that prints so,
    and 0.071 for "7.1%", which a division by 100 would miss.
    """
    if column.type == "DOUBLE" or column.type.endswith(("INT", "INTEGER", "BOOLEAN")):
        return f"coalesce({column.cell}::DOUBLE, 'nan'::DOUBLE)"
    text = f"{column.cell}::VARCHAR"
    if column.type == "FLOAT" or column.type.startswith("DECIMAL"):
        return f"coalesce({text}::DOUBLE, 'nan'::DOUBLE)"
    style = _style(column, table, is_whole=is_whole)
    usual = text if style.decimal == "." else f"replace(replace({text}, '.', '?'), ',', '.')"
    return (
        f"coalesce(try_cast({usual} AS DOUBLE), CASE WHEN {text} IS NULL THEN 'nan'::DOUBLE END, "
        f"try_cast(replace({usual}, '%', 'e-2') AS DOUBLE), try_cast({_unusual_sql(text, style)} AS DOUBLE))"
    )


def _unusual_sql(text: str, style: _Style) -> str:
    """SQL that respells a cell for DuckDB's cast. It is slow, and runs only where that cast failed."""
    tidy = f"replace(regexp_replace({text}, {literal(_NOISE.pattern)}, '', 'g'), '−', '-')"

    def bare(decimal: str) -> str:
        ungrouped = f"regexp_replace({tidy}, {literal(f'[{_OTHER[decimal]}{_GROUP_MARKS}]')}, '', 'g')"
        return f"replace(replace({ungrouped}, ',', '.'), '%', 'e-2')"

    def matches(pattern: re.Pattern[str]) -> str:
        return f"regexp_full_match({tidy}, {literal(pattern.pattern)})"

    own, other = style.decimal, _OTHER[style.decimal]
    # Not IN, which DuckDB turns into a join that tidies every row.
    return f"""CASE
        WHEN list_contains([{", ".join(map(literal, sorted(MISSING)))}], lower({tidy})) THEN 'nan'
        WHEN {matches(_TWO_WAYS[other])} THEN {bare(own) if style.is_grouped else "NULL"}
        WHEN {matches(_SPELLED[own])} THEN {bare(own)}
        WHEN contains({tidy}, '{own}') AND NOT contains({tidy}, '{other}') THEN NULL -- 1.234.567 among 0.91
        WHEN {matches(_SPELLED[other])} THEN {bare(other)}
    END"""
