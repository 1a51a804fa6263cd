"""This module finds the rows that belong to one customer or patient. It keeps numbers for them, and never their ids."""

import numpy as np
from numpy.typing import NDArray

from engine.cases import NO_CASE_ID, Reading
from engine.files.columns.assignment import taken
from engine.files.formats import names
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.collect import Output
from engine.files.reading.loading import Loaded
from engine.text.spelling import BLANKS

FEWEST_OF_OTHER_IDS = 20
"""A column such as "region_id" with fewer values names groups rather than cases."""
_ROWS_TO_PROBE = 100_000
_ID = frozenset({"id", "uid", "uuid"})
_WHO = frozenset({
    "customer", "cust", "client", "patient", "user", "member", "account", "subject", "person", "participant",
    "borrower", "applicant", "employee", "student", "household", "card", "case",
})  # fmt: skip
_IS_BLANK = f"list_contains([{', '.join(f'hash({literal(text)})' for text in BLANKS)}], case_id)"


def id_column(reading: Reading, table: SourceTable) -> str | None:
    """Return the column that was named, or else the one whose name says most clearly that it identifies someone."""
    if reading.case_id is not None or reading.count is not None:
        return None if reading.case_id == NO_CASE_ID else reading.case_id
    used = taken(reading)
    free = [column.name for column in table.columns if column.name not in used and column.part_of is None]
    ids = [name for name in free if _names_someone(name) or not _ID.isdisjoint(names.words(name)[-1:])]
    return max(ids, key=lambda name: (_names_someone(name), len(names.words(name)) == 1), default=None)


def repeating_ids(column: str, reading: Reading, loaded: Loaded, space: Workspace) -> dict[str, Output]:
    """Give the output of the loaded hashes, unless the column was only guessed and a sample of its ids never repeat.

    A row with a blank id is a case of its own.
    """
    if reading.case_id is None:
        step = loaded.rows // _ROWS_TO_PROBE + 1
        last = (2**64 - 1) // step
        [(rows, ids)] = space.rows(
            f"SELECT count(*), count(DISTINCT case_id) FROM (SELECT * FROM loaded WHERE case_id <= {last}) "
            f"WHERE kind = 0 AND isfinite(score) AND NOT {_IS_BLANK}"
        )
        if ids == rows or ids * step < (2 if _names_someone(column) else FEWEST_OF_OTHER_IDS):
            return {}
    return {"case_id": Output(f"CASE WHEN {_IS_BLANK} THEN hash(rowid) ELSE case_id END", np.uint64)}


def numbered(hashes: NDArray[np.uint64]) -> NDArray[np.int32]:
    """Number the customers in the order of their hashes, which is the same for any order of the rows."""
    return np.unique(hashes, return_inverse=True)[1].astype(np.int32)


def _names_someone(name: str) -> bool:
    """Whether the name is one like "patient", "customer_id" or "userid"."""
    return "".join(word for word in names.words(name) if word not in _ID).removesuffix("id") in _WHO
