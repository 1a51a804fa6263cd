"""Write a list of cases for a spreadsheet, a page at a time."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from engine.analysis.results import Results
from engine.files.atomic import refuse_source, replacing
from engine.files.lists.listing import Listing, Which
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

_PAGE_CELLS = 10_000
_PAGE_BYTES = 2**21
_FORMULA = re.compile(r"(?!-[0-9.,]*[0-9](?:[eE][-+]?[0-9]+| ?%)?\Z)(?:[\t\r]|\s*[-=+@\uff0d\uff1d\uff0b\uff20])")


def write_list(
    target: Path, results: Results, which: Which, progress: Progress = unwatched, with_source: bool = True
) -> int:
    """The kind follows the ending, .csv or .xlsx. Gives the number of lines below the header."""
    kind = target.suffix.lower()
    if kind not in (".csv", ".xlsx"):
        raise InputError(
            "unknown_ending",
            Text('A list cannot be written as "{name}". End the name in .csv or .xlsx.', name=target.name),
        )
    refuse_source(target, results.study.cases)
    listing = Listing(results, which, with_source)
    if kind == ".xlsx":
        from engine.files.lists import workbook as list_workbook

        list_workbook.check_fits(listing, target)
    with replacing(target) as draft, listing:
        listing.fill(progress)
        if kind == ".xlsx":
            list_workbook.write_workbook(draft, listing, chain.from_iterable(_pages(listing, progress)), progress)
        else:
            _write_csv(draft, listing, progress)
    return listing.rows


def _pages(listing: Listing, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    step = max(1, min(_PAGE_CELLS // len(listing.columns), _PAGE_BYTES // (listing.line_bytes + 1)))
    for start in range(0, listing.rows, step):
        progress(tr("Writing the list"), start / listing.rows)
        yield listing.page(start, step)


def _write_csv(draft: Path, listing: Listing, progress: Progress) -> None:
    # Excel takes a file for UTF-8 only if it begins with the byte order mark.
    with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("\ufeff")
        writer = csv.writer(file)
        writer.writerow(_as_text(listing.columns))
        for page in _pages(listing, progress):
            columns = enumerate(zip(*page, strict=True))
            safe = [cells if at in listing.numbers else _as_text(cells) for at, cells in columns]
            writer.writerows(zip(*safe, strict=True))


def _as_text(cells: tuple[str, ...]) -> tuple[str, ...]:
    """With an apostrophe before each that a spreadsheet would run. A negative number is left alone."""
    formulas = set(filter(_FORMULA.match, set(cells)))
    return tuple(f"'{cell}" if cell in formulas else cell for cell in cells) if formulas else cells
