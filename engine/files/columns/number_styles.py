"""Numbers as people and spreadsheets spell them, read without rounding."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine.files.columns.profiles import TableSample
from engine.files.errors import quoted
from engine.files.formats.querying import rows_of
from engine.files.formats.table import Column, SourceTable
from engine.files.formats.typed import HALF
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.text.spelling import GROUP_MARKS, MISSING, NOISE, OTHER, SPELLED, TWO_WAYS, trimmed

_ENOUGH = 200


@dataclass(frozen=True)
class Style:
    """A style says how to read an ambiguous number, such as 1,234. Other numbers need none."""

    decimal: str = "."
    is_grouped: bool = False  # the other mark parts thousands; if not, such a number is unusable
    is_mixed: bool = False  # the other mark is a decimal mark too


class Spelling:
    """Settles a column's style by cells that can be read only one way, wherever in the file they are."""

    def __init__(self, table: SourceTable, survey: TableSample, space: Workspace) -> None:
        self._table, self._survey, self._space = table, survey, space

    def style(self, column: Column, *, is_whole: bool = False) -> Style:
        """The first decimal mark that is found. Should the column have both, `rechecked` finds that."""
        if _is_typed(column):
            return Style()
        if marks := _decimal_marks(column.head):
            return Style(marks[0], is_whole)
        cells = self._cells(column, "contains(text, '.') OR contains(text, ',')")
        if not _decimal_marks(cells) and len(cells) == _ENOUGH:
            cells += self._cells(column, f"({_proof_sql('.')}) OR ({_proof_sql(',')})")
        if marks := _decimal_marks(cells):
            return Style(marks[0], is_whole)
        return self._by_other_signs(column, is_whole) if cells else Style(".", is_whole)

    def rechecked(self, column: Column, style: Style) -> Style:
        """Choose the style again for a column in which some cells gave no number."""
        if _is_typed(column) or style.is_grouped or not self._cells(column, _proof_sql(OTHER[style.decimal])):
            return style
        return Style(style.decimal, is_mixed=True)

    def _by_other_signs(self, column: Column, is_whole: bool) -> Style:
        """No cell has a sure decimal mark. Sure groups settle it, then the other columns."""
        own = self._survey[column.name].sample
        if len(marks := _only_readings(own)) == 1:
            return Style(marks[0], is_grouped=True)
        open_cells = sorted(cell for cell in map(trimmed, own) if any(way.fullmatch(cell) for way in TWO_WAYS.values()))
        others = (cell for other in self._survey.profiles[:200] for cell in other.sample[:50])
        if len(marks := _only_readings(others)) == 1:
            return Style(marks[0], is_whole or bool(open_cells))
        # 1.250 beside 980 is hardly a fixed number of decimals.
        has_integers = any(cell.strip().isdigit() for cell in own)
        for cell in open_cells:
            if "." in cell if is_whole else "," in cell or (has_integers and cell.endswith("0")):
                raise InputError(
                    "ambiguous_number",
                    Text(
                        "In the column {column}, the mark in {cell} could be a decimal mark or a thousands separator.",
                        column=quoted(column.name),
                        cell=quoted(cell),
                    ),
                    Text("Export the numbers without thousands separators, and with a decimal point."),
                )
        return Style(".", is_whole)

    def _cells(self, column: Column, test: str) -> list[str]:
        """Some of the cells whose `text` passes an SQL test."""

        def query(source: str) -> str:
            return (
                f"SELECT text FROM (SELECT {column.cell}::VARCHAR AS text FROM {source}) WHERE {test} LIMIT {_ENOUGH}"
            )

        return [text for (text,) in rows_of(self._table, query, self._space)]


def _only_readings(cells: Iterable[str]) -> list[str]:
    """The decimal marks that some cell cannot be read without."""
    fitting = (
        "".join(mark for mark in ".," if SPELLED[mark].fullmatch(trimmed(cell))) for cell in cells if len(cell) < 400
    )
    return sorted({marks for marks in fitting if len(marks) == 1})


def _decimal_marks(cells: Iterable[str]) -> list[str]:
    """Those that some cell holds, and can hold only as a decimal mark."""
    some = list(cells)
    return [mark for mark in ".," if any(_only_readings([cell]) == [mark] for cell in some if mark in cell)]


def _proof_sql(mark: str) -> str:
    own, other = (
        f"regexp_full_match({_tidy_sql('text')}, {literal(SPELLED[each].pattern)})" for each in (mark, OTHER[mark])
    )
    return f"CASE WHEN contains(text, '{mark}') THEN {own} AND NOT {other} ELSE false END"


def _is_typed(column: Column) -> bool:
    return column.type in ("DOUBLE", "FLOAT", HALF, "BOOLEAN") or bool(re.search(r"INT(EGER)?$|^DECIMAL", column.type))


def number_sql(column: Column, style: Style) -> str:
    """SQL for a column as doubles: NaN where the value is missing, NULL where it is not a number.

    Each is the double nearest to the decimal that the user sees: 0.7 for a float32 that prints so,
    and 0.071 for "7.1%", which a division by 100 would miss.
    """
    text = f"{column.cell}::VARCHAR"
    if _is_typed(column):
        is_decimal = column.type == "FLOAT" or column.type.startswith("DECIMAL")
        return f"coalesce({text if is_decimal else column.cell}::DOUBLE, 'nan'::DOUBLE)"
    usual = text if style.decimal == "." else f"replace(replace({text}, '.', '?'), ',', '.')"
    return (
        f"coalesce(try_cast({usual} AS DOUBLE), CASE WHEN {text} IS NULL THEN 'nan'::DOUBLE END, "
        f"try_cast(replace({usual}, '%', 'e-2') AS DOUBLE), try_cast({_unusual_sql(text, style)} AS DOUBLE))"
    )


def _tidy_sql(text: str) -> str:
    return f"replace(regexp_replace({text}, {literal(NOISE.pattern)}, '', 'g'), '−', '-')"


def _unusual_sql(text: str, style: Style) -> str:
    """SQL that respells a cell for DuckDB's cast. It is slow, and runs only where that cast failed."""
    tidy = _tidy_sql(text)

    def bare(decimal: str) -> str:
        ungrouped = f"regexp_replace({tidy}, {literal(f'[{OTHER[decimal]}{GROUP_MARKS}]')}, '', 'g')"
        return f"replace(replace({ungrouped}, ',', '.'), '%', 'e-2')"

    def matches(pattern: re.Pattern[str]) -> str:
        return f"regexp_full_match({tidy}, {literal(pattern.pattern)})"

    own, other = style.decimal, OTHER[style.decimal]
    two_ways = bare(own) if style.is_grouped else bare(other) if style.is_mixed else "NULL"
    # Not IN, which DuckDB turns into a join that tidies every row.
    return f"""CASE
        WHEN list_contains([{", ".join(map(literal, sorted(MISSING)))}], lower({tidy})) THEN 'nan'
        WHEN {matches(TWO_WAYS[other])} THEN {two_ways}
        WHEN {matches(SPELLED[own])} THEN {bare(own)}
        WHEN contains({tidy}, '{own}') AND NOT contains({tidy}, '{other}') THEN NULL -- 1.234.567 among 0.91
        WHEN {matches(SPELLED[other])} THEN {bare(other)}
    END"""
