"""Find the header and the first case among the first rows of a text or a sheet."""

import re
from collections import Counter
from dataclasses import dataclass

from engine.cases import Notice
from engine.files.formats import names
from engine.files.formats.table import Row
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.text.spelling import is_missing, rough_number

Rows = list[list[str]]

HEADER_WITHIN = 100
"""How many rows that are not empty may come before the header."""

_ROLES = names.TRUTH | names.SCORE
_NAME_OF_A_CLASS = re.compile(r"\s*\w+\(-?\d+\)\s*")  # such as probability(1)
_FEW = 5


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
    return any(_number(cell) is not None for cell in cells)


def usual_width(rows: Rows) -> int:
    """The commonest width of the rows that could be cases; of equals, the one met first."""
    wide = [cells for cells in rows if len(cells) > 1 and not is_blank(cells)]
    widths = Counter(len(cells) for cells in wide if has_number(cells)) or Counter(map(len, wide))
    return widths.most_common(1)[0][0] if widths else 1


def find_layout(rows: Rows, delimiter: str = "") -> Layout:
    """The header is the row near the top that is least like the cases. Rows above it are titles."""
    if _has_oranges_header(rows):
        return Layout(tuple(rows[0]), 3, True)
    filled = {at: cells for at, cells in enumerate(rows) if not is_blank(cells)}
    filled = dict(list(filled.items())[: 3 * HEADER_WITHIN])
    width = usual_width(list(filled.values()))
    if width == 1 and len(filled) > 1 and not has_number(rows[top := min(filled)]) and len(rows[top]) == 1:
        return Layout(tuple(rows[top]), top + 1, True)
    body = _Body([cells for cells in filled.values() if len(cells) == width], width)
    if header := _find_header(filled, body):
        notices = (_ABOVE_HEADER,) if header.cases_above else ()
        return Layout(body.headings(_uncommented(rows[header.at]), delimiter), header.at + 1, True, notices)
    start = next((at for at, cells in filled.items() if has_number(cells) or body.likeness(cells)), 0)
    if filled and _counts_from_zero(first := rows[start]) and len(first) == width > 1:
        if not (first[0] or (first[1:] == ["0"] and body.likeness(first))) or body.has_a_stranger(first):
            return Layout(("",) * width, start + 1, True)  # pandas numbers the columns that have no names
        return Layout(("",) * width, start, notices=(_NUMBERED_HEADER,))
    return Layout(("",) * width, start)


def refuse_cases_in_columns(rows: Rows) -> None:
    """Such a table has a few long rows: one of labels and one of scores, each perhaps after its name."""
    filled = [cells for cells in rows if not is_blank(cells)]
    long = [[cell for cell in cells[1:] if cell.strip()] for cells in filled[: 2 * _FEW + 1]]
    long = [cells for cells in long if len(cells) >= max(len(filled) + 1, _FEW)]
    if len(filled) > 2 * _FEW or any(len(set(cells)) > 2 and any(map(_is_role, cells)) for cells in long):
        return
    has_labels = any(len(set(cells)) == 2 and not any(map(_is_fraction, cells)) for cells in long)
    numeric = [cells for cells in long if len(set(cells)) > 2 and _is_numeric(cells)]
    if has_labels and any(len(cells) > 20 or 2 * sum(map(_is_fraction, cells)) > len(cells) for cells in numeric):
        raise InputError(
            "cases_in_columns",
            Text("The table runs across: it has one case in each column, and Cutline needs one in each row."),
            Text("Turn it round: in a spreadsheet, copy it and choose Paste Special, Transpose."),
        )


@dataclass(frozen=True)
class _Header:
    at: int
    rank: tuple[int, ...]
    cases_above: int


def _find_header(filled: dict[int, list[str]], body: "_Body") -> _Header | None:
    """Of equals it is the first, since a case that failed may be all words too."""
    best, cases = None, 0
    for at in list(filled)[:HEADER_WITHIN]:
        cells = _uncommented(filled[at])
        rank = body.header_rank(cells)
        if rank is None:
            cases += body.is_case(cells)
            if 2 * cases > len(body.rows) or (best and best.rank[0] and cases > best.cases_above + _FEW):
                break
        elif not cases or at - 1 not in filled or any(map(_is_role, cells)):  # or it is one of the cases
            # Only in a table of two columns is a title such as "Report,Q3" as wide as the header.
            follows_a_title = best and rank == best.rank and body.width == 2 and cases == best.cases_above
            if not best or rank > best.rank or follows_a_title:
                best = _Header(at, rank, cases)
    return best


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


def _number(cell: str) -> float | None:
    return None if _NAME_OF_A_CLASS.fullmatch(cell) else rough_number(cell)


def _is_fraction(cell: str) -> bool:
    return bool((_number(cell) or 0) % 1)


def _is_word(cell: str) -> bool:
    return not is_missing(cell) and _number(cell) is None


def _is_role(cell: str) -> bool:
    """Whether it is a name such as "Risk Score" or "churn_prob", and not a remark such as "no score given"."""
    if len(cell) > 60 or not names.says(cell, _ROLES):
        return False
    return " " not in cell.strip() or set(names.words(cell)) <= _ROLES


def _shape(cell: str) -> str:
    """What ids such as q7 and q10 have in common. A number's shape is itself."""
    return cell.strip() if _number(cell) is not None else re.sub(r"\d+", "0", cell[:60].strip().casefold())


def _counts_from_zero(cells: list[str]) -> bool:
    numbered = cells if cells[0] else cells[1:]
    return numbered == [str(number) for number in range(len(numbered))]


class _Body:
    """What the rows of the usual width have in common, against which a header stands out."""

    def __init__(self, rows: Rows, width: int) -> None:
        numbered = [cells for cells in rows if has_number(cells)]
        self.rows = numbered if 4 * len(numbered) >= len(rows) else rows
        self.width = width
        self._distinct = set(map(tuple, self.rows))  # so that a repeated header is not like itself
        self._columns = [[cells[at] for cells in self._distinct] for at in range(width)]
        self._shapes = [Counter(map(_shape, cells)) for cells in self._columns]
        self._filled = [at for at, cells in enumerate(self._columns) if not is_blank(cells)]
        self._numeric = {at for at, cells in enumerate(self._columns) if _is_numeric(cells)}
        self._graded = {at for at in self._numeric if any(map(_is_fraction, self._columns[at]))}

    def likeness(self, cells: list[str]) -> set[int]:
        """The columns in which the row has what other rows have. A whole number among fractions may be a name."""
        if len(cells) != self.width:
            return set()
        own = tuple(cells) in self._distinct

        def is_like(at: int, cell: str) -> bool:
            if at in self._graded:
                return _is_fraction(cell)
            if at in self._numeric and cell != "0":
                return _number(cell) is not None
            return not is_missing(cell) and self._shapes[at][_shape(cell)] > own

        return {at for at, cell in enumerate(cells) if is_like(at, cell)}

    def is_case(self, cells: list[str]) -> bool:
        return bool(self.likeness(cells)) and all(_number(cells[at]) is not None for at in self._numeric)

    def has_a_stranger(self, cells: list[str]) -> bool:
        """Whether a cell is the odd one out in a column that otherwise has a few values, or ids of one shape."""
        own = tuple(cells) in self._distinct
        return any(
            shapes[_shape(cell)] == own and len(set(column)) - own > 1 and 2 * (len(shapes) - own) <= len(column) - own
            for cell, shapes, column in zip(cells, self._shapes, self._columns, strict=True)
            if not is_missing(cell)
        )

    def header_rank(self, cells: list[str]) -> tuple[int, ...] | None:
        """How much a row looks like the header, or None if it cannot be."""
        alike = self.likeness(cells)
        words = {at: cell for at, cell in enumerate(cells) if at not in alike and _is_word(cell)}
        if not words or sum(not is_missing(cell) for cell in cells) < 2:
            return None
        roles = {cell for cell in words.values() if _is_role(cell)}
        fits, is_near = len(cells) == self.width, abs(len(cells) - self.width) == 1
        if fits:
            against = len({cell for at, cell in words.items() if at in self._numeric}) + len(roles)
            if against <= len(alike) and (alike or (self._numeric and not self.has_a_stranger(cells))):
                return None
        elif has_number(cells) or not (is_near or any(names.says(cell[:60], _ROLES) for cell in cells)):
            return None
        # A title leaves columns unnamed; a header, at most the index.
        is_plain = bool(roles) and " " not in "".join(cells).strip()
        is_full = all(cells[at].strip() for at in self._filled if at) if fits else is_near and is_plain
        return is_full, not alike, bool(roles), fits, len({cell for cell in cells[1:] if not is_missing(cell)})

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


def _is_numeric(cells: list[str]) -> bool:
    numbers = sum(_number(cell) is not None for cell in cells)
    return numbers > 0 and numbers >= sum(map(_is_word, cells))
