"""A list of cases, most likely first, that is read a page at a time from scratch files."""

import tempfile
from collections.abc import Generator
from contextlib import ExitStack, closing
from typing import IO, Self

import numpy as np

from engine.analysis.results import Results
from engine.cases import TableFile
from engine.files.lists.columns import headings, own_columns
from engine.files.lists.ranked import LINE, Lines, read_lines, write_ranked
from engine.files.lists.selection import BLOCK, Selection, Which
from engine.files.reading.other_cells import decoded, other_cells, other_columns
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

__all__ = ["Listing", "Which", "open_listing", "other_columns"]


class Listing:
    """Its size is known when it is made, its lines after `fill`. For one thread at a time."""

    def __init__(self, results: Results, which: Which, with_source: bool) -> None:
        self._selection = Selection(results, which)
        cases = results.study.cases
        self._others = other_columns(cases) if with_source else ()
        if with_source and isinstance(cases.origin, TableFile) and cases.reading.label:
            self._others += (cases.reading.label,)  # the cases know its class, but not its spelling
        self._own = own_columns(self._selection)
        self._files = ExitStack()
        self.columns = headings(self._own, self._others)
        self.rows = self._selection.rows
        self.numbers = frozenset(at for at, column in enumerate(self._own) if column.is_number)
        """The places of the columns that hold nothing but numbers."""
        self.line_bytes = 0
        """The average size of a line's other cells."""

    def fill(self, progress: Progress) -> None:
        try:
            with ExitStack() as files, tempfile.TemporaryFile() as runs:
                self._lines = files.enter_context(tempfile.TemporaryFile())
                self._cells = files.enter_context(tempfile.TemporaryFile(buffering=256))
                with closing(self._unranked(self._cells, progress)) as blocks:
                    write_ranked(blocks, self._selection, runs, self._lines, progress)
                self._lines.flush()
                self._cells.flush()
                self.line_bytes = self._cells.tell() // max(self.rows, 1)
                self._files = files.pop_all()
        except OSError as error:
            raise InputError(
                "no_scratch",
                Text(
                    "The list could not be prepared in the temporary folder {folder}: {cause}.",
                    folder=tempfile.gettempdir(),
                    cause=error.strerror or error,
                ),
                Text("Free some space, or set TMPDIR to a folder on another disk."),
            ) from None

    def page(self, start: int, count: int) -> list[tuple[str, ...]]:
        """Up to `count` lines from the one at `start`, counted from 0."""
        stop = min(start + count, self.rows)
        if not 0 <= start < stop:
            return []
        lines = read_lines(self._lines, start, stop)
        columns = [column.cells(lines, start + 1) for column in self._own]
        if self._others:
            block = []
            for place, size in zip(lines["start"].tolist(), lines["size"].tolist(), strict=True):
                self._cells.seek(place)
                block.append(self._cells.read(size))
            columns += zip(*decoded(block), strict=True)
        return list(zip(*columns, strict=True))

    def close(self) -> None:
        self._files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _unranked(self, cells: IO[bytes], progress: Progress) -> Generator[Lines, None, None]:
        """The listed lines in the source's order. Their other cells go to `cells`."""
        cases = self._selection.cases
        total, numbers = len(cases.scores), cases.row_numbers
        used_rows = np.arange(8 * len(numbers.used), dtype=np.int32)[numbers.is_used(total)] if numbers.used else None

        def lines_of(start: int, stop: int) -> Lines:
            listed = self._selection.within(start, stop) + start
            lines = np.zeros(len(listed), LINE)
            lines["case"] = listed
            lines["row"] = numbers.first + (listed if used_rows is None else used_rows[listed])
            return lines

        if not self._others:
            for start in range(0, total, BLOCK):
                progress(tr("Finding the cases"), start / total)
                yield lines_of(start, start + BLOCK)
            return
        start = 0
        with closing(other_cells(cases, self._others, progress)) as blocks:
            for block in blocks:
                lines = lines_of(start, start + len(block))
                texts = [block[at] for at in (lines["case"] - start).tolist()]
                lines["size"] = list(map(len, texts))
                lines["start"] = cells.tell() + lines["size"].cumsum(dtype=np.int64) - lines["size"]
                cells.write(b"".join(texts))
                start += len(block)
                yield lines


def open_listing(results: Results, which: Which, progress: Progress = unwatched, with_source: bool = True) -> Listing:
    """The flagged cases, the reviewed ones included, or those of a tile. The caller closes it.

    Raises `SourceChanged` if the table has changed or gone; without the source, the cases alone are listed.
    """
    listing = Listing(results, which, with_source)
    listing.fill(progress)
    return listing
