"""Read a table again for the columns that its cases do not hold, and prove that the rows still pair."""

import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.cases import Cases, TableFile
from engine.files.columns.number_styles import Spelling, number_sql
from engine.files.columns.profiles import TableSample
from engine.files.digest import digesting, files_of
from engine.files.errors import SourceChanged
from engine.files.formats.querying import text_sql
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import ROW_GROUP, Workspace
from engine.files.reading.joining import opened_whole
from engine.files.reading.loaded_cells import PACKED, LoadedCells, packed_sql
from engine.files.reading.loading import Loaded, load_rows
from engine.files.reading.score_values import could_give
from engine.progress import Cancelled, Progress
from engine.text.sentences import Text, tr

_SLICE_BYTES = 2**23


def source_cells(
    cases: Cases, origin: TableFile, columns: tuple[str, ...], progress: Progress
) -> Generator[list[bytes], None, None]:
    """Blocks with a JSON array of texts for each case, in order."""
    with source_loaded(cases, origin, columns, progress) as space:
        cells = LoadedCells.numbered(len(columns))
        texts = cells.unpacked_sql(PACKED) if cells.places else f"[{', '.join(cells.names)}]"
        [(rows, size)] = space.rows(f"SELECT count(*), avg(strlen(concat({', '.join(cells.stored)}))) FROM loaded")
        step = max(1, min(ROW_GROUP, int(_SLICE_BYTES / (size + 3 * len(columns)))))
        is_used = cases.row_numbers.is_used(len(cases.scores))
        for start in range(0, rows, step):
            found = space.arrays(
                f"SELECT to_json({texts})::VARCHAR AS cells FROM loaded "
                f"WHERE rowid >= {start} AND rowid < {start + step}",
                tr("Collecting the columns"),
                start / rows,
            )["cells"]
            yield [text.encode() for text in found[is_used[start : start + len(found)]]]


@contextmanager
def source_loaded(cases: Cases, origin: TableFile, columns: tuple[str, ...], progress: Progress) -> Iterator[Workspace]:
    """A workspace whose table `loaded` has the numbered `LoadedCells` of every row, even if it is no case."""
    changed = SourceChanged(
        "source_changed",
        Text(
            "{file} has changed since it was opened, so its other columns may no longer belong to these cases.",
            file=cases.name,
        ),
        Text("Open it again, or go on without its other columns."),
    )
    sources = [origin.path, *map(Path, filter(None, [cases.reading.labels]))]
    lost = next((path for path in sources if not files_of(path)), None)
    gone = SourceChanged(
        "source_gone",
        Text(
            "{file} is gone from {folder}, or can no longer be read.",
            file=(lost or origin.path).name,
            folder=str((lost or origin.path).parent),
        ),
        Text("Put it back, or go on without its other columns."),
    )
    if lost:
        raise gone
    with (
        digesting(origin.path, progress, cases.reading.labels) as digest,
        ExitStack() as stack,
    ):
        try:
            table, _, space = stack.enter_context(opened_whole(origin.path, cases.reading, progress))
            if not {*columns, cases.reading.score} <= set(table.names):
                raise changed
            loaded = _load_rows(table, columns, cases.reading.score or "", space)
        finally:  # a changed file is the cause of whatever else went wrong
            try:
                if not isinstance(sys.exception(), Cancelled | KeyboardInterrupt) and digest() != origin.digest:
                    raise changed
            except OSError:
                raise gone from None
        if not _is_paired(cases, loaded, space):
            raise changed
        yield space


def _is_paired(cases: Cases, loaded: Loaded, space: Workspace) -> bool:
    is_used, done = cases.row_numbers.is_used(len(cases.scores)), 0
    if not 0 <= len(is_used) - loaded.rows < 8:
        return False
    for start in range(0, loaded.rows, 4 * ROW_GROUP):
        query = f"SELECT score FROM loaded WHERE rowid >= {start} AND rowid < {start + 4 * ROW_GROUP}"
        found = space.arrays(query, tr("Collecting the columns"), start / loaded.rows)["score"]
        scores = np.ma.filled(found, np.nan)[is_used[start : start + len(found)]]
        column = loaded.table[cases.reading.score or ""]
        if not could_give(scores, cases.scores[done : done + len(scores)], column, cases.reading):
            return False
        done += len(scores)
    return done == len(cases.scores)


def _load_rows(table: SourceTable, columns: tuple[str, ...], score: str, space: Workspace) -> Loaded:
    style = Spelling(table, TableSample(table, space), space).style(table[score])
    if (cells := LoadedCells.numbered(len(columns))).places:
        roles = {PACKED: packed_sql([table[name] for name in columns])}
    else:
        roles = {cell: text_sql(table[name]) for cell, name in zip(cells.names, columns, strict=True)}
    roles["score"] = number_sql(table[score], style)
    # Which rows are cases is known, and the test for totals is slow.
    plain = replace(table, is_empty="false", total_kind="0", faults=())
    return space.in_little_memory(lambda: load_rows(plain, roles, space))
