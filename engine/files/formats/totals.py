"""The line of totals that a spreadsheet keeps under its cases."""

import os
from pathlib import Path

from engine.files.formats.layout import is_blank
from engine.files.formats.table import Row

_TAIL = 2**16  # bytes
_WORDS = {"total", "totals", "grand total", "sum"}
_WORDS |= {"summe", "gesamt", "gesamtergebnis", "ergebnis", "total général", "total general", "totale", "totaal"}


def total_from_end(path: Path, delimiter: str, sample: list[Row]) -> int | None:
    """Where the last filled line is a total: how many lines of empty cells follow it."""
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
        lines = file.read().decode(errors="replace").rstrip("\n").split("\n")
    for after, line in enumerate(reversed(lines)):
        cells = line.replace('"', "").split(delimiter)
        if not is_blank(cells):
            word = _first_word(cells)
            is_a_name = sum(_first_word(row) == word for row in sample) > 1  # a segment may be called "Total"
            return after if word in _WORDS and not is_a_name else None
    return None


def without_total(sample: list[Row]) -> list[Row]:
    return sample[:-1] if sample and _first_word(sample[-1]) in _WORDS else sample


def _first_word(cells: Row | list[str]) -> str:
    return next((cell for cell in cells if cell.strip()), "").strip(" :").casefold()
