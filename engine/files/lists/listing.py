"""A list of cases, most likely first. DuckDB puts its lines in that order, to write them or to page through."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.analysis.results import Results
from engine.cases import SavedFile, TableFile
from engine.files.formats.workspace import literal, workspace
from engine.files.limits import LONGEST_KEPT_ROW
from engine.files.lists.contents import Contents, headings
from engine.files.lists.lines import Lines, Writing
from engine.files.lists.selection import Which, contents_of
from engine.files.lists.unscored import UnscoredLines
from engine.files.reading.held import HeldRows
from engine.files.reading.loaded_cells import PACKED, LoadedCells
from engine.files.reading.other_cells import other_columns
from engine.files.reading.source_cells import source_loaded
from engine.progress import Progress, unwatched
from engine.text.sentences import tr

__all__ = ["Listing", "Which", "open_listing", "other_columns"]

Entry = TypeVar("Entry")


class Listing(Lines):
    """A listing has its size at once, its lines after `fill` and its pages after `keep`. It is not thread-safe."""

    view, table = "ranked", "listed"

    def __init__(self, contents: Contents, with_source: bool) -> None:
        self._contents, cases = contents, contents.cases
        self._others = other_columns(cases) if with_source else ()
        if with_source and isinstance(cases.origin, TableFile) and cases.reading.label:
            self._others += (cases.reading.label,)  # the cases know its class, but not its spelling
        self._held = ExitStack()
        self._arrays: set[str] = set()  # the names under which DuckDB holds some
        self._lacks = [""] * len(self._others)
        names = headings(contents.own, self._others)
        self.columns = tuple(self._in_order(names))
        self.rows = len(contents.listed)
        numbers = {0, 1, *(at for at, column in enumerate(contents.own, 2) if not column.texts)}
        self.numbers = frozenset(place for place, at in enumerate(self._in_order(range(len(names)))) if at in numbers)
        self.name = cases.name
        self._read = self._others
        self.unscored: UnscoredLines | None = None
        if contents.has_unscored and cases.skipped:
            read = (*self._others, *filter(None, (cases.reading.score, cases.reading.count)))
            self._read = tuple(dict.fromkeys(read))
            self.unscored = UnscoredLines(cases, self._read)

    def fill(self, progress: Progress, rows: HeldRows | None = None) -> None:
        cases = self._contents.cases
        origin = cases.origin if self._read else None
        with self.in_plain_words(), ExitStack() as held:
            cells = LoadedCells.numbered(len(self._read))
            if rows and rows.space and rows.table:
                self.space = replace(rows.space, progress=progress)
                cells = rows.cells(self._read, self.space)
                self._lacks = [rows.table[name].lacks for name in self._others]
            elif isinstance(origin, TableFile):
                self.space = held.enter_context(source_loaded(cases, origin, self._read, progress))
            else:
                self.space = held.enter_context(workspace(progress))
            if isinstance(origin, SavedFile):
                self.space.in_little_memory(lambda: self._load_kept(origin))
                cells = replace(cells, split=_parsed_sql)
            self._cells = cells.first(len(self._others))
            self.space.in_little_memory(lambda: self._rank(self._cells.stored))
            if unscored := self.unscored:
                self.space.in_little_memory(lambda: unscored.fill(self.space, cells))
            self._held = held.pop_all()

    def keep(self) -> None:
        """Each query of the view sorts the cells again, so pages are read from a table."""
        query = "CREATE TABLE listed AS FROM ranked"
        with self.in_plain_words():
            self.space.in_little_memory(lambda: self.space.rows(query, tr("Ranking the cases"), lambda: None))
            self.space.rows("DROP VIEW ranked; DROP TABLE IF EXISTS loaded")
            while self._arrays:
                self.space.database.unregister(self._arrays.pop())

    def cells_sql(self, writing: Writing) -> list[str]:
        cells = [writing.number("rank::VARCHAR"), writing.number("line::VARCHAR")]
        for at, column in enumerate(self._contents.own):
            if column.texts:
                cells.append(f"[{', '.join(map(literal, writing.own(column.texts)))}][v{at} + 1]")
            else:
                cells.append(writing.number(_number_sql(f"v{at}")))
        return self._in_order([*cells, *self._others_sql(writing, self._lacks)])

    def _in_order(self, columns: Sequence[Entry]) -> list[Entry]:
        """Arrange the rank, the row, the list's own columns and the source's as they are shown."""
        ours = 2 + len(self._contents.own)
        if self._contents.is_source_first:
            return [columns[0], *columns[ours:], *columns[2:ours], columns[1]]
        return list(columns)

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load_kept(self, origin: SavedFile) -> None:
        copy = self.space.new_file("kept.gz")
        copy.write_bytes(origin.cells)
        lines = (
            f"read_csv({self.space.file(copy)}, columns = {{cells: 'VARCHAR'}}, delim = '\t', quote = '', escape = '', "
            f"header = false, auto_detect = false, max_line_size = {LONGEST_KEPT_ROW + 2})"
        )
        query = f"SELECT cells AS {PACKED} FROM {lines}"
        if names := LoadedCells.numbered(len(origin.columns)).names:
            texts = ", ".join(f"cells[{at}] AS {name}" for at, name in enumerate(names, 1))
            query = f"SELECT {texts} FROM (SELECT {_parsed_sql('cells')} AS cells FROM {lines})"
        self.space.rows(f"CREATE TABLE loaded AS {query}", tr("Reading the kept columns"))

    def _rank(self, others: list[str]) -> None:
        contents, space = self._contents, self.space
        space.progress(tr("Finding the cases"), None)
        listed, total, numbers = contents.listed, len(contents.cases.scores), contents.cases.row_numbers
        ranks = space.worker.submit(contents.ranks)  # while this thread makes the columns
        places = listed
        if numbers.used:
            places = np.arange(8 * len(numbers.used), dtype=np.int32)[numbers.is_used(total)][listed]
        picked = {"line": places + np.int32(numbers.first)}
        for at, column in enumerate(contents.own):
            space.progress(tr("Finding the cases"), at / len(contents.own))
            picked[f"v{at}"] = column.values_of(listed)
        picked["rank"] = ranks.result()
        if isinstance(contents.cases.origin, SavedFile):  # it keeps the cells of its cases alone, and not of every row
            places = listed
        lines = self._beside(picked, places, others) if others else self._registered("picked", picked)
        space.rows(f"CREATE OR REPLACE VIEW ranked AS FROM {lines} ORDER BY rank")

    def _beside(self, picked: dict[str, NDArray[Any]], places: NDArray[np.int32], others: list[str]) -> str:
        """SQL for the `picked` columns with the cells of the rows at the rising `places`.

        Pairing them by position is quicker than a join on a key, but takes one thread, so it is done in two halves.
        Each pair is checked.
        """
        cells, halves = ", ".join(f"{cell} AS t{at}" for at, cell in enumerate(others)), []
        columns, is_listed = {**picked, "place": places}, np.zeros(places[-1] + 1 if len(places) else 0, bool)
        is_listed[places] = True
        for half, part in enumerate((slice(len(places) // 2), slice(len(places) // 2, None))):
            start, stop = (places[part][0], places[part][-1] + 1) if len(places[part]) else (0, 0)
            marks = self._registered(f"marks{half}", {"is_listed": is_listed[start:stop]})
            own = self._registered(f"own{half}", {name: values[part] for name, values in columns.items()})
            rows = f"(SELECT rowid AS found, {cells} FROM loaded WHERE rowid >= {start} AND rowid < {stop})"
            halves.append(
                "SELECT * EXCLUDE (found, is_listed, place) "
                "REPLACE (CASE WHEN found = place THEN rank ELSE error('The rows do not pair') END AS rank) "
                f"FROM (FROM {rows} POSITIONAL JOIN {marks} WHERE is_listed) POSITIONAL JOIN {own}"
            )
        return f"({' UNION ALL '.join(halves)})"

    def _registered(self, name: str, columns: dict[str, NDArray[Any]]) -> str:
        self.space.database.register(name, columns)
        self._arrays.add(name)
        return name


def _parsed_sql(kept: str) -> str:
    return f"""from_json({kept}, '["VARCHAR"]')"""


def _number_sql(value: str) -> str:
    """The shortest decimal that reads back exactly, as Python writes it. DuckDB's cast misprints 2**81."""
    exact, size = f"to_json({value})::VARCHAR", f"abs({value})"
    return (
        f"CASE WHEN {value} >= 1e-4 AND {value} < 1 THEN {exact} "  # most scores, settled first
        f"WHEN {size} >= 1e21 THEN replace(replace({exact}, 'e+', 'e'), 'e', 'e+') "
        f"WHEN {size} >= 1e16 THEN {value}::VARCHAR WHEN {value} = trunc({value}) THEN {value}::BIGINT::VARCHAR "
        f"WHEN {size} >= 1e-4 THEN {exact} ELSE {value}::VARCHAR END"
    )


def open_listing(results: Results, which: Which, progress: Progress = unwatched, with_source: bool = True) -> Listing:
    """The flagged cases, the reviewed ones included, or those of a tile. The caller closes it.

    Raises `SourceChanged` if the table has changed or gone; without the source, the cases alone are listed.
    """
    listing = Listing(contents_of(results, which), with_source)
    with ExitStack() as failing:
        failing.enter_context(listing).fill(progress)
        listing.keep()
        failing.pop_all()
    return listing
