"""Numbers as people and spreadsheets spell them, read without rounding."""

import re
from collections import Counter
from dataclasses import dataclass

from engine.files.errors import quoted
from engine.files.formats.table import Column, Table
from engine.files.formats.workspace import literal
from engine.text.errors import InputError
from engine.text.spelling import GROUP_MARKS, MISSING, NOISE, OTHER, SPELLED, TWO_WAYS, trimmed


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
            fitting = [mark for mark in ".," if SPELLED[mark].fullmatch(trimmed(cell))]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks


def _style(column: Column, table: Table, *, is_whole: bool) -> _Style:
    cells = [trimmed(cell) for cell in column.sample if len(cell) < 400]
    if marks := _decimal_marks(column.sample):
        decimal = marks.most_common(1)[0][0]
        return _Style(decimal, is_whole or not any(decimal in cell for cell in cells))
    open_cells = [cell for cell in cells if any(way.fullmatch(cell) for way in TWO_WAYS.values())]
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
    tidy = f"replace(regexp_replace({text}, {literal(NOISE.pattern)}, '', 'g'), '−', '-')"

    def bare(decimal: str) -> str:
        ungrouped = f"regexp_replace({tidy}, {literal(f'[{OTHER[decimal]}{GROUP_MARKS}]')}, '', 'g')"
        return f"replace(replace({ungrouped}, ',', '.'), '%', 'e-2')"

    def matches(pattern: re.Pattern[str]) -> str:
        return f"regexp_full_match({tidy}, {literal(pattern.pattern)})"

    own, other = style.decimal, OTHER[style.decimal]
    # Not IN, which DuckDB turns into a join that tidies every row.
    return f"""CASE
        WHEN list_contains([{", ".join(map(literal, sorted(MISSING)))}], lower({tidy})) THEN 'nan'
        WHEN {matches(TWO_WAYS[other])} THEN {bare(own) if style.is_grouped else "NULL"}
        WHEN {matches(SPELLED[own])} THEN {bare(own)}
        WHEN contains({tidy}, '{own}') AND NOT contains({tidy}, '{other}') THEN NULL -- 1.234.567 among 0.91
        WHEN {matches(SPELLED[other])} THEN {bare(other)}
    END"""
