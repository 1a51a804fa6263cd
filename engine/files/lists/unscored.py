"""The rows of a table of new cases that could not be scored, with their cells and the reason."""

import numpy as np

from engine.cases import Cases
from engine.files.formats.workspace import Workspace, literal
from engine.files.lists.contents import OwnColumn, headings
from engine.files.lists.lines import Lines, Writing
from engine.files.reading.loaded_cells import LoadedCells
from engine.skipped import Unscored, reason_of
from engine.text.sentences import tr


class UnscoredLines(Lines):
    """The rows that could not be scored are listed in the source's order. `others` are all the source's columns."""

    view = table = "unscored"
    numbers = frozenset()

    def __init__(self, cases: Cases, others: tuple[str, ...]) -> None:
        self.name, self._others, self._first = cases.name, others, cases.row_numbers.first
        self._reasons = [str(reason_of(group)) for group in cases.skipped]
        places, reasons = [], []
        for at, group in enumerate(cases.skipped):
            rows = group.places if isinstance(group, Unscored) else np.array(group.first_rows, np.int64) - self._first
            places.append(rows)
            reasons.append(np.full(len(rows), at))
            if more := group.rows - len(rows):  # of the lines that fit no columns, only the first are known
                places.append(np.array([-1]))
                reasons.append(np.array([len(self._reasons)]))
                self._reasons.append(tr("{reason} ({count} more)", reason=self._reasons[at], count=more))
        self._rows = {"place": np.concatenate(places), "reason": np.concatenate(reasons)}
        self.rows = len(self._rows["place"])
        _, row, reason, *theirs = headings((OwnColumn("reason", np.asarray),), others)
        self.columns = (row, reason, *theirs)

    def fill(self, space: Workspace, cells: LoadedCells) -> None:
        """`cells` are what the table `loaded` calls the source's columns."""
        self.space, self._cells = space, cells
        blank = "NULL" if self.is_packed else "''"
        texts = ", ".join(f"coalesce({cell}, {blank}) AS t{at}" for at, cell in enumerate(cells.stored))
        space.database.register("left_out", self._rows)
        space.rows(
            f"CREATE OR REPLACE TABLE unscored AS SELECT place, reason, {texts} "
            "FROM left_out LEFT JOIN loaded ON loaded.rowid = place ORDER BY place < 0, place",
            tr("Collecting the columns"),
        )
        space.database.unregister("left_out")

    def cells_sql(self, writing: Writing) -> list[str]:
        row = f"CASE WHEN place < 0 THEN '' ELSE (place + {self._first})::VARCHAR END"
        reason = f"[{', '.join(map(literal, writing.own(tuple(self._reasons))))}][reason + 1]"
        return [row, reason, *self._others_sql(writing, [""] * len(self._others))]
