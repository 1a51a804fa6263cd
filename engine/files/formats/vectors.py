"""Cells that hold a score for each class, such as [0.2, 0.8], taken apart into further columns."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.files import limits
from engine.files.formats.nested import Leaf, Number, are_shares, leaves, parsed
from engine.files.formats.table import Column, SourceTable
from engine.files.formats.workspace import literal
from engine.text.spelling import rough_number

# The patterns are read both by Python and by DuckDB.
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_VECTOR = re.compile(rf"\s*(?:[A-Za-z_.]*\()?[\[{{(]+\s*({_NUMBER}(?:[,;\s]+{_NUMBER})+)\s*[\]}})]+(?:,[^()]*\))?\s*")
_STARRED = re.compile(r"\*?[01](\.[0-9]+)?")
_PYTHON_TO_JSON = {"'": '"', "(": "[", ")": "]"}
_TRIED = 50


def with_vectors(table: SourceTable) -> SourceTable:
    parts = [part for column in table.columns for part in _parts(column)] + list(_wekas_parts(table.columns))
    new = {part.name: part for part in parts if part.name not in table.names}
    if len(table.columns) + len(new) > limits.MOST_COLUMNS:
        return table
    return replace(table, columns=(*table.columns, *new.values()))


def _parts(column: Column) -> Iterator[Column]:
    filled = [cell for cell in column.head if cell.strip()][:_TRIED]
    if 2 * sum(cell.rstrip().endswith(("]", "}", ")")) for cell in filled) <= len(filled):
        return
    if any(rough_number(cell) is not None for cell in filled):
        return  # one number in brackets
    text = f"{column.cell}::VARCHAR"
    is_vector = 2 * sum(bool(_VECTOR.fullmatch(cell)) for cell in filled) > len(filled)
    rows = [dict((_of_vector if is_vector else _of_json)(cell, column.name, text)) for cell in column.head]
    for leaf in dict.fromkeys(leaf for row in rows for leaf in row):
        yield Column(*leaf, tuple(row.get(leaf, "") for row in rows), part_of=column.name)


def _of_vector(cell: str, name: str, text: str) -> Iterator[tuple[Leaf, str]]:
    found = _VECTOR.fullmatch(cell)
    numbers = [Number(each) for each in re.findall(_NUMBER, found[1])] if found else []
    inner = f"regexp_extract({text}, {literal(f'^{_VECTOR.pattern}$')}, 1)"
    if len(numbers) == 2 or are_shares(numbers):
        for at, number in enumerate(numbers):
            # A cell that is no vector stays as it is, to be reported as no number.
            part = f"regexp_extract_all({inner}, {literal(_NUMBER)})[{at + 1}]"
            yield (f"{name}[{at}]", f"coalesce({part}, nullif('?' || {text}, '?'))"), number


def _of_json(cell: str, name: str, text: str) -> Iterator[tuple[Leaf, str]]:
    """JSON, or what Python prints of lists and dictionaries."""
    mended = text
    for old, new in _PYTHON_TO_JSON.items():
        mended = f"replace({mended}, {literal(old)}, {literal(new)})"
    keyed = f"""regexp_replace({mended}, '([{{,] *)(-?[0-9]+|True|False):', '\\1"\\2":', 'g')"""
    whole = f"coalesce(try_cast({text} AS JSON), try_cast({keyed} AS JSON))"
    respelled = re.sub(r"([{,] *)(-?[0-9]+|True|False):", r'\1"\2":', cell.translate(str.maketrans(_PYTHON_TO_JSON)))
    value = parsed(cell) or parsed(respelled)
    if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict | list) for item in value)):
        yield from leaves(value, whole, name)


def _wekas_parts(columns: tuple[Column, ...]) -> Iterator[Column]:
    """Weka writes a column a class under one heading, counts the classes from 1, and stars the likeliest."""
    first = next((at for at, column in enumerate(columns) if column.head and _is_starred(columns[at:])), len(columns))
    for number, column in enumerate(columns[first:], 1):
        head = tuple(cell.removeprefix("*") for cell in column.head)
        yield Column(f"{columns[first].name} {number}", f"ltrim({column.cell}, '*')", head, part_of=column.name)


def _is_starred(columns: tuple[Column, ...]) -> bool:
    if len(columns) < 2 or not all(column.name.startswith("column ") for column in columns[1:]):
        return False
    cells = [column.head[0] for column in columns]
    return all(map(_STARRED.fullmatch, cells)) and "".join(cells).count("*") == 1
