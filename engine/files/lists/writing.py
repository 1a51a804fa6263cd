"""Write a list of cases for a spreadsheet."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from engine.analysis.results import Results
from engine.files.atomic import replacing
from engine.files.lists import beside
from engine.files.lists.contents import Contents
from engine.files.lists.delimited import write_csv
from engine.files.lists.dialect import COMMAS, Dialect
from engine.files.lists.lines import Lines
from engine.files.lists.listing import Listing
from engine.files.lists.selection import Which, contents_of
from engine.files.reading.held import HeldRows
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


@dataclass(frozen=True)
class Written:
    """The number of lines below the list's header, and where any rows went that could not be scored."""

    lines: int
    second_file: Path | None = None
    second_sheet: str | None = None


def write_list(
    target: Path,
    results: Results,
    which: Which,
    progress: Progress = unwatched,
    with_source: bool = True,
    dialect: Dialect = COMMAS,
) -> int:
    """The kind follows the ending, .csv or .xlsx. Gives the number of lines below the header."""
    return write_contents(target, contents_of(results, which), progress, with_source, dialect).lines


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
) -> Written:
    check_ending(target)
    listing = Listing(contents, with_source)
    if target.suffix.lower() == ".xlsx":
        return _as_workbook(target, listing, progress, held)
    earlier = beside.earlier_files(target, contents.cases.origin.path if contents.cases.origin else None)
    second = beside.free_name(target, earlier) if listing.unscored else None
    with listing, ExitStack() as after_the_list, replacing(target) as draft:
        listing.fill(progress, held)
        if listing.is_packed:
            listing.keep()
        write_csv(draft, listing, dialect)
        if second and (unscored := listing.unscored):
            second_draft = after_the_list.enter_context(replacing(second))
            unscored.columns = (unscored.columns[0], beside.UNSIGNED, *unscored.columns[2:])
            write_csv(second_draft, unscored, dialect)
            beside.sign(second_draft, second.name)
    for stale in set(earlier) - {second}:
        beside.remove(stale)
    return Written(listing.rows, second_file=second)


def _as_workbook(target: Path, listing: Listing, progress: Progress, held: HeldRows | None) -> Written:
    from engine.files.lists import workbook

    sheets: dict[str, Lines] = {tr("Cases"): listing}
    second = tr("Skipped rows")
    if listing.unscored:
        sheets[second] = listing.unscored
    for lines in sheets.values():
        workbook.check_fits(lines, target)
    with replacing(target) as draft, listing:
        listing.fill(progress, held)
        listing.keep()
        workbook.write_workbook(draft, sheets, progress)
    return Written(listing.rows, second_sheet=second if listing.unscored else None)
