"""A workspace gives one reading its DuckDB connection, its scratch folder and its progress callback."""

import glob
import math
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import duckdb
from numpy.typing import NDArray

from engine.files import limits
from engine.files.scratch import scratch_folder
from engine.progress import Progress
from engine.text.sentences import tr

Result = TypeVar("Result")
Share = Callable[[], float | None]

TICK = 0.05
"""Seconds between calls of `progress` while another thread works."""
ROW_GROUP = 122_880
"""DuckDB stores a table in groups of so many rows."""
LITTLE_MEMORY = 384 * 10**6
"""What a list may take before its rows go to the disk. On a roomy computer it may take twice as much."""
_ROOMY = 6 * 10**9
_BYTES_A_COLUMN = 90_000
_SPILL = "spill"


def literal(text: str) -> str:
    """`text` as an SQL string. Binding a parameter would import pandas, which takes 0.3 s."""
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


@dataclass(frozen=True)
class Workspace:
    """A workspace runs queries on a second thread, so that the caller can report progress and be cancelled."""

    database: duckdb.DuckDBPyConnection
    scratch: Path
    progress: Progress
    worker: ThreadPoolExecutor
    more_memory: int = 0  # bytes beyond `LITTLE_MEMORY`
    is_for_figures: bool = False  # nothing will be listed or kept, so the file is not searched for rare columns

    @property
    def spill(self) -> Path:
        """Where DuckDB moves rows that do not fit in its memory."""
        return self.scratch / _SPILL

    def rows(self, query: str, doing: str = "", done: Share | None = None) -> list[tuple[Any, ...]]:
        """`done` gives the share that is done, for a query where DuckDB misjudges it."""
        return self._watch(
            lambda: self.database.execute(query).fetchall(), doing or tr("Reading"), None, done or self._of_query
        )

    def arrays(self, query: str, doing: str, share: float) -> dict[str, NDArray[Any]]:
        return dict(self._watch(lambda: self.database.sql(query).fetchnumpy(), doing, share, lambda: share))

    def columns_of(self, table: str) -> set[str]:
        return {name for name, *_ in self.rows(f"DESCRIBE {table}")}

    def in_little_memory(self, work: Callable[[], Result]) -> Result:
        """Past a low limit, DuckDB moves rows to the scratch folder. `work` may be run twice."""
        [(usual, size, threads)] = self.rows(
            "SELECT current_setting('memory_limit') AS usual, parse_formatted_bytes(usual), current_setting('threads')"
        )
        allowed = LITTLE_MEMORY * (2 if min(size, _address_space()) >= _ROOMY else 1) + self.more_memory
        self.rows(f"SET threads = {min(threads, 2)}")  # each thread needs room of its own
        self.rows(f"SET memory_limit = '{allowed}B'")
        try:
            return work()
        except duckdb.OutOfMemoryException:  # very wide rows, or large Parquet pages
            self.rows(f"SET memory_limit = '{usual}'")  # RESET leaves the lower limit in force
            return work()
        finally:
            self.database.execute(f"SET memory_limit = '{usual}'")

    def with_room_for(self, columns: int) -> "Workspace":
        """Each thread that scans a table sets memory aside for each column, so a wide one gets one thread."""
        if columns <= limits.WIDE:
            return self
        self.rows("SET threads = 1")
        return replace(self, more_memory=columns * _BYTES_A_COLUMN)

    def new_file(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch), name)

    def file(self, path: Path) -> str:
        """SQL that names exactly this file, although DuckDB takes every path for a pattern."""
        return literal(glob.escape(str(self.nameable(path))))

    def nameable(self, path: Path) -> Path:
        """The file, or a link to it."""
        path = path.absolute()
        if os.name == "posix" and re.search(r"[\\\ud800-\udfff]", str(path)):
            # No pattern spells a backslash, or a name that is not Unicode.
            link = self.new_file("table")
            link.symlink_to(path)
            return link
        return path

    def _of_query(self) -> float | None:
        percent = self.database.query_progress()
        return min(percent / 100, 1.0) if percent > 0 else None

    def _watch(self, work: Callable[[], Result], doing: str, at_first: float | None, done: Share) -> Result:
        self.progress(doing, at_first)
        running = self.worker.submit(work)
        try:
            while not wait([running], TICK).done:
                self.progress(doing, done())
        finally:
            while not running.done():  # an interrupt is lost if the query has not begun yet
                self.database.interrupt()
                wait([running], TICK)
        return running.result()


def _address_space() -> float:
    """DuckDB knows how much memory the computer has, but not of a cap on this process."""
    if sys.platform == "win32":
        return math.inf
    import resource

    cap = resource.getrlimit(resource.RLIMIT_AS)[0]
    return math.inf if cap == resource.RLIM_INFINITY else cap


@contextmanager
def workspace(progress: Progress, *, is_for_figures: bool = False) -> Iterator[Workspace]:
    """Leaving it, in any way, frees the database's memory and removes the scratch files."""
    with scratch_folder() as scratch:
        settings: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "enable_external_file_cache": False,
            # It would run the slow reading of oddly spelled numbers on every row.
            "disabled_optimizers": "common_subexpressions",
            "temp_directory": str(scratch / _SPILL),
        }
        with duckdb.connect(config=settings) as database, ThreadPoolExecutor(1) as worker:
            # In a notebook without ipywidgets, DuckDB refuses the same two as SET statements.
            database.execute("PRAGMA disable_print_progress_bar; PRAGMA enable_progress_bar")
            yield Workspace(database, scratch, progress, worker, is_for_figures=is_for_figures)
