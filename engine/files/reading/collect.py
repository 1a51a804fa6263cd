"""Move the usable loaded rows into arrays, a slice at a time, and count the rest by reason."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.cases import FIRST_ROWS, RowNumbers, Skipped
from engine.files.formats.table import Fault
from engine.files.formats.workspace import ROW_GROUP, Workspace, literal
from engine.files.reading.loading import Loaded
from engine.skipped import A_TOTAL, Unscored
from engine.text.sentences import tr

_SLICE = 16 * ROW_GROUP


@dataclass(frozen=True)
class Output:
    sql: str
    dtype: type[np.generic]


def among_sql(role: str, texts: list[str]) -> str:
    """SQL for whether a loaded text is one of these. A long IN would become a join, which reorders rows."""
    if len(texts) > 4:
        return f'list_contains([{", ".join(map(literal, texts))}], "{role}")'
    return "(" + (" OR ".join(f'"{role}" = {literal(text)}' for text in texts) or "false") + ")"


def mapped_sql(role: str, mapping: dict[str, int], space: Workspace) -> str:
    """SQL for the number that `mapping` gives a loaded text. It must hold every text that occurs."""
    space.rows(f"CREATE OR REPLACE TYPE {role}_texts AS ENUM (SELECT unnest([{', '.join(map(literal, mapping))}]))")
    return f'{list(mapping.values())}[enum_code("{role}"::{role}_texts)::INTEGER + 1]'


def collect(
    loaded: Loaded, outputs: dict[str, Output], faults: list[Fault], space: Workspace, *, with_places: bool = False
) -> tuple[dict[str, NDArray[Any]], tuple[Skipped, ...], RowNumbers]:
    """An array for each output, in the file's order. A row is skipped for the first fault that it has."""
    alike: dict[object, Fault] = {}  # the compared models share their reasons, and each reason is told once
    for sql, reason in faults:
        key = reason or sql
        alike[key] = (f"({alike[key][0]}) OR ({sql})" if key in alike else sql, reason)
    faults = list(alike.values())
    branches = " ".join(f"WHEN {sql} THEN {code}" for code, (sql, _) in enumerate(faults, 1))
    columns = ", ".join(f'{output.sql} AS "out_{name}"' for name, output in outputs.items())
    arrays = {name: np.empty(loaded.rows, output.dtype) for name, output in outputs.items()}
    totals, positives = [0] * len(faults), [0] * len(faults)
    firsts: list[list[int]] = [[] for _ in faults]
    places: list[list[Ints]] = [[] for _ in faults]
    kept = 0
    used = bytearray()

    def keep(start: int, found: dict[str, NDArray[Any]]) -> None:
        nonlocal kept
        codes = found["fault"]
        unusable = np.flatnonzero(codes)
        usable = codes == 0 if len(unusable) else slice(None)
        end = kept + len(codes) - len(unusable)
        for name, array in arrays.items():
            array[kept:end] = np.asarray(found[f"out_{name}"])[usable]
        kept = end
        used.extend(np.packbits(codes == 0).tobytes())
        for at in range(len(faults)):
            rows = unusable[codes[unusable] == at + 1]
            totals[at] += len(rows)
            if with_places:
                places[at].append(rows + start)
            positives[at] += int(np.count_nonzero(found["out_label"][rows])) if "label" in outputs else 0
            firsts[at] += (rows[: FIRST_ROWS - len(firsts[at])] + start + loaded.table.first_row).tolist()

    def fetch(start: int) -> dict[str, NDArray[Any]]:
        return space.arrays(
            f"SELECT {columns}, (CASE {branches} ELSE 0 END)::UTINYINT AS fault FROM loaded "
            f"WHERE rowid >= {start} AND rowid < {start + _SLICE}",
            tr("Collecting the cases"),
            start / loaded.rows,
        )

    with ThreadPoolExecutor(1) as keeper:  # it copies each slice while the next is fetched
        for copying in [keeper.submit(keep, start, fetch(start)) for start in range(0, loaded.rows, _SLICE)]:
            copying.result()
    skipped = tuple(
        Unscored(reason, total, tuple(first), places=np.concatenate(rows))
        if with_places
        else Skipped(reason, total, tuple(first), 0 if reason == A_TOTAL else positive)
        for (_, reason), total, first, positive, rows in zip(faults, totals, firsts, positives, places, strict=True)
        if reason and total
    )
    numbers = RowNumbers(loaded.table.first_row, bytes(used) if kept < loaded.rows else b"")
    return {name: array[:kept] for name, array in arrays.items()}, loaded.table.skipped + skipped, numbers
