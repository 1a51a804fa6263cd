"""Find the header and the first case among the first rows of a text or a sheet."""

import re
from collections import Counter
from dataclasses import dataclass

from engine.cases import Notice
from engine.files.formats import names
from engine.files.formats.table import Row
from engine.text.sentences import Text
from engine.text.spelling import is_missing, rough_number

Rows = list[list[str]]

HEADER_WITHIN = 100
"""How many rows that are not empty may come before the header."""

_ROLES = names.TRUTH | names.SCORE


@dataclass(frozen=True)
class Layout:
    headings: tuple[str, ...]  # one a column; blank where the file gives none
    start: int  # the index of the first row below the titles and the header
    has_header: bool = False
    notices: tuple[Notice, ...] = ()

    def fitted(self, cells: list[str]) -> Row | None:
        """The row with one cell a column, or None if it is ragged. Blanks past the end are spared."""
        width = len(self.headings)
        return tuple(cells[:width]) if len(cells) >= width and is_blank(cells[width:]) else None

    def head(self, rows: Rows) -> list[Row]:
        fitted = (self.fitted(cells) for cells in rows[self.start :] if not is_blank(cells))
        return [row for row in fitted if row is not None]


def is_blank(cells: list[str]) -> bool:
    return not any(cell.strip() for cell in cells)


def has_number(cells: list[str]) -> bool:
    return any(rough_number(cell) is not None for cell in cells)


def usual_width(rows: Rows) -> int:
    """The commonest width of the rows that could be cases; of equals, the one met first."""
    wide = [cells for cells in rows if len(cells) > 1 and not is_blank(cells)]
    widths = Counter(len(cells) for cells in wide if has_number(cells)) or Counter(map(len, wide))
    return widths.most_common(1)[0][0] if widths else 1


def find_layout(rows: Rows, delimiter: str = "") -> Layout:
    """Rows above the header are titles. With no header, the cases start at the first number."""
    if _has_oranges_header(rows):
        return Layout(tuple(rows[0]), 3, True)
    filled = {at: cells for at, cells in enumerate(rows) if not is_blank(cells)}
    filled = dict(list(filled.items())[: 3 * HEADER_WITHIN])
    width = usual_width(list(filled.values()))
    if width == 1 and len(filled) > 1 and not has_number(rows[top := min(filled)]) and len(rows[top]) == 1:
        return Layout(tuple(rows[top]), top + 1, True)
    body = _Body([cells for cells in filled.values() if len(cells) == width and has_number(cells)], width)
    cases = [at for at, cells in filled.items() if body.is_case(cells)]
    ranked = [
        (rank, at)
        for at in list(filled)[:HEADER_WITHIN]
        if 2 * sum(case < at for case in cases) <= len(cases) and (rank := body.header_rank(_uncommented(filled[at])))
    ]
    if ranked:
        top = max(ranked)[1]

        def heads_an_earlier_table(rank: tuple[bool, int, bool, int], at: int) -> bool:
            """Where files were joined, another header stands below this one."""
            has_same_names = _names(filled[at]) == _names(filled[top])
            return has_same_names or (rank[0] and rank[2] and sum(at < case < top for case in cases) > 5)

        at = next(at for rank, at in ranked if heads_an_earlier_table(rank, at))
        best = _uncommented(filled[at])
        above = any(case < at for case in cases)
        return Layout(body.headings(best, delimiter), at + 1, True, (_ABOVE_HEADER,) if above else ())
    start = next((at for at, cells in filled.items() if has_number(cells) or body.is_case(cells)), 0)
    if filled and _counts_from_zero(first := rows[start]) and len(first) == width:
        if not first[0] or body.is_foreign(first):  # pandas numbers the columns that have no names
            return Layout(("",) * width, start + 1, True)
        return Layout(("",) * width, start, notices=(_NUMBERED_HEADER,))
    return Layout(("",) * width, start)


_ABOVE_HEADER = Notice("rows_above_header", Text("Rows with numbers above the header were taken for titles."))
_NUMBERED_HEADER = Notice(
    "no_header",
    Text("The first row, which counts up from 0, was read as a case. If it is a header, name its columns."),
)


def _has_oranges_header(rows: Rows) -> bool:
    """Under the names, Orange writes a row of types or of each column's values, and then a row of roles."""
    if len(rows) < 3 or not 1 < len(rows[0]) == len(rows[1]) >= len(rows[2]) or has_number(rows[2]):
        return False
    is_type = [cell in ("continuous", "discrete", "string", "time", "c", "d", "s", "t") for cell in rows[1]]
    are_types = all(known or not cell or " " in cell for known, cell in zip(is_type, rows[1], strict=True))
    roles = (re.fullmatch(r"class|meta|ignore|weight|[cmiw]|.*=.*", word) for cell in rows[2] for word in cell.split())
    return any(is_type) and are_types and all(roles)


def _uncommented(cells: list[str]) -> list[str]:
    """Without the "# " that numpy puts before a header."""
    return [cells[0].removeprefix("# "), *cells[1:]]


def _names(header: list[str]) -> list[str]:
    return sorted(cell.strip().casefold() for cell in _uncommented(header))


def _counts_from_zero(cells: list[str]) -> bool:
    numbered = [cell for cell in cells if cell]
    return len(numbered) > 1 and numbered == [str(number) for number in range(len(numbered))]


class _Body:
    """What the rows of the usual width have in common, against which a header stands out."""

    def __init__(self, rows: Rows, width: int) -> None:
        self.rows = rows
        self.width = width
        self.values = [Counter(cells[at] for cells in rows) for at in range(width)]
        self.filled = [at for at, values in enumerate(self.values) if any(cell.strip() for cell in values)]
        self.numeric = [at for at, values in enumerate(self.values) if _is_numeric(values)]

    def is_case(self, cells: list[str]) -> bool:
        if len(cells) != self.width:
            return False
        present = [cells[at] for at in self.numeric if not is_missing(cells[at])]
        if not present:
            return sum(bool(cell.strip()) for cell in cells) > 1 and bool(self.numeric)
        return all(rough_number(cell) is not None for cell in present)

    def is_foreign(self, cells: list[str]) -> bool:
        """Whether a cell is the odd one out in a column that otherwise has two values."""
        return any(len(seen) == 3 and seen[cell] == 1 for cell, seen in zip(cells, self.values, strict=True))

    def header_rank(self, cells: list[str]) -> tuple[bool, int, bool, int] | None:
        """How much a row looks like the header, or None if it cannot be."""
        texts = {cell for cell in cells if not is_missing(cell) and rough_number(cell) is None}
        numbers = [cell for cell in cells if rough_number(cell) is not None]
        names_a_role = any(len(text) < 60 and names.says(text, _ROLES) for text in texts)
        if not texts or len(texts) + len(numbers) < 2:
            return None
        if numbers and not names_a_role and not _counts_from_zero(numbers) and len(numbers) >= len(texts):
            return None
        fits = len(cells) == self.width
        is_near = abs(len(cells) - self.width) == 1
        if fits:
            recurs = not numbers and any(cell in texts and cell in self.values[at] for at, cell in enumerate(cells))
            is_odd = not self.numeric or any(cells[at] in texts for at in self.numeric)
            names_classes = _counts_from_zero(numbers) and self.is_foreign(cells)
            if recurs or not (is_odd or (names_classes and (names_a_role or len(self.rows) > 3))):
                return None
        elif numbers or not (names_a_role or is_near):
            return None
        # A title leaves columns unnamed; a header, at most the index.
        is_plain = any(text.strip().lower() in _ROLES for text in texts) and " " not in "".join(texts).strip()
        is_full = all(cells[at].strip() for at in self.filled if at) if fits else is_near and is_plain
        plainness = names_a_role + sum(text.strip().lower() in ("score", "label") for text in texts)
        return is_full, plainness, fits, len(texts)

    def headings(self, header: list[str], delimiter: str) -> tuple[str, ...]:
        if len(header) == self.width + 1 and header[0] == "#":
            return tuple(header[1:])
        while len(header) > self.width and not header[-1].strip():
            header = header[:-1]
        if len(header) == self.width - 1 and self._has_row_names(delimiter):
            return ("", *header)
        return tuple(header)

    def _has_row_names(self, delimiter: str) -> bool:
        """Whether a header one name short is R's, and not the sign of a cell too many in each row."""
        firsts = [cells[0] for cells in self.rows]
        if len(set(firsts)) < len(firsts) or is_blank([cells[-1] for cells in self.rows]):
            return False
        if any(number % 1 for cell in firsts if (number := rough_number(cell))):
            return False
        # Decimal commas that are not quoted also make one cell too many.
        return delimiter != "," or any("." in cell and has_number([cell]) for row in self.rows for cell in row)


def _is_numeric(values: Counter[str]) -> bool:
    numbers = sum(times for cell, times in values.items() if rough_number(cell) is not None)
    present = sum(times for cell, times in values.items() if not is_missing(cell))
    return numbers > 0 and 2 * numbers >= present
