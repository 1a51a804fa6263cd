"""Write a list of cases for a spreadsheet."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from engine.analysis.results import Results
from engine.files.atomic import refuse_source, replacing
from engine.files.lists.columns import Contents
from engine.files.lists.delimited import write_csv
from engine.files.lists.dialect import COMMAS, Dialect
from engine.files.lists.listing import Listing
from engine.files.lists.selection import Which, contents_of
from engine.files.reading.held import HeldRows
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

_PAGE_CELLS = 50_000
_PAGE_BYTES = 2**22


def write_list(
    target: Path,
    results: Results,
    which: Which,
    progress: Progress = unwatched,
    with_source: bool = True,
    dialect: Dialect = COMMAS,
) -> int:
    """The kind follows the ending, .csv or .xlsx. Gives the number of lines below the header."""
    return write_contents(target, contents_of(results, which), progress, with_source, dialect)


def check_ending(target: Path) -> None:
    if target.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(
            "unknown_ending",
            Text('A list cannot be written as "{name}". End the name in .csv or .xlsx.', name=target.name),
        )


def write_contents(
    target: Path,
    contents: Contents,
    progress: Progress = unwatched,
    with_source: bool = True,
    dialect: Dialect = COMMAS,
    held: HeldRows | None = None,
) -> int:
    check_ending(target)
    refuse_source(target, contents.cases)
    listing, is_workbook = Listing(contents, with_source), target.suffix.lower() == ".xlsx"
    if is_workbook:
        from engine.files.lists import workbook as list_workbook

        list_workbook.check_fits(listing, target)
    with replacing(target) as draft, listing:
        listing.fill(progress, held)
        if is_workbook:
            listing.keep()
            list_workbook.write_workbook(draft, listing, chain.from_iterable(_pages(listing, progress)), progress)
        else:
            write_csv(draft, listing, dialect)
    return listing.rows


def _pages(listing: Listing, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    step = max(1, min(_PAGE_CELLS // len(listing.columns), _PAGE_BYTES // (listing.line_bytes() + 1)))
    for start in range(0, listing.rows, step):
        progress(tr("Writing the list"), start / listing.rows)
        yield listing.page(start, step)
