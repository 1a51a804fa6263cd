"""Read a table again for the columns that its cases do not hold, and prove that the rows still pair."""

from collections.abc import Generator
from pathlib import Path

import duckdb
import numpy as np

from engine.cases import Cases, TableFile
from engine.files.columns.numbers import Spelling, number_sql
from engine.files.columns.profiles import Survey
from engine.files.digest import digesting, files_of
from engine.files.errors import SourceChanged
from engine.files.formats.querying import text_sql
from engine.files.formats.table import Table
from engine.files.formats.workspace import Workspace
from engine.files.reading.joining import opened_whole
from engine.files.reading.loading import Loaded, load_rows
from engine.files.reading.scores import could_give
from engine.progress import Progress
from engine.text.sentences import Text, tr

_SLICE_ROWS = 122_880  # a row group of DuckDB's
_SLICE_BYTES = 2**23
_MEMORY = "256MB"


def source_cells(
    cases: Cases, origin: TableFile, columns: tuple[str, ...], progress: Progress
) -> Generator[list[bytes], None, None]:
    """Blocks with a JSON array of texts for each case, in order. Only one that is run to its end is proved."""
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
    with digesting(origin.path, progress, cases.reading.labels) as digest:
        try:
            if digest() != origin.digest:
                raise changed
        except OSError:
            raise gone from None
        with opened_whole(origin.path, cases.reading, progress) as (table, _, space):
            digest()
            loaded = _load_rows(table, columns, cases.reading.score or "", space)
            digest()
            is_used = cases.row_numbers.is_used(len(cases.scores))
            if not 0 <= len(is_used) - loaded.rows < 8:
                raise changed
            [(size,)] = space.rows("SELECT avg(strlen(cells)) FROM loaded")
            step = max(1, min(_SLICE_ROWS, int(_SLICE_BYTES / size)))
            done = 0
            for start in range(0, loaded.rows, step):
                found = space.arrays(
                    f"SELECT cells, score FROM loaded WHERE rowid >= {start} AND rowid < {start + step}",
                    tr("Collecting the columns"),
                    start / loaded.rows,
                )
                used = is_used[start : start + len(found["score"])]
                scores = np.ma.filled(found["score"], np.nan)[used]
                if not could_give(
                    scores, cases.scores[done : done + len(scores)], table[cases.reading.score or ""], cases.reading
                ):
                    raise changed
                done += len(scores)
                yield [text.encode() for text in found["cells"][used]]
            if done != len(cases.scores):
                raise changed


def _load_rows(table: Table, columns: tuple[str, ...], score: str, space: Workspace) -> Loaded:
    named = {column.name: column for column in table.columns}
    texts = ", ".join(text_sql(named[name]) for name in columns)
    style = Spelling(table, Survey(table, space), space).style(named[score])
    roles = {"cells": f"to_json([{texts}])::VARCHAR", "score": number_sql(named[score], style)}
    [(usual,)] = space.rows("SELECT current_setting('memory_limit')")
    # Past its limit, DuckDB moves the loaded rows to the scratch folder. Each thread needs room of its own.
    space.rows(f"SET threads = 2; SET memory_limit = '{_MEMORY}'")
    try:
        return load_rows(table, roles, space)
    except duckdb.OutOfMemoryException:  # very wide rows, or large Parquet pages
        space.rows(f"SET memory_limit = '{usual}'")  # RESET leaves the lower limit in force
        return load_rows(table, roles, space)
