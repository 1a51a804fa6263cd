"""Put a list's lines in order in a scratch file, with the same memory for any length."""

from collections.abc import Iterable
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.files.lists.selection import BLOCK, Selection
from engine.progress import Progress
from engine.text.sentences import tr

LINE = np.dtype([("case", np.int32), ("row", np.int32), ("start", np.int64), ("size", np.int32)])
"""An index into the cases, the row's number in the source, and where its other cells are kept."""

Lines = NDArray[Any]


def read_lines(file: IO[bytes], start: int, stop: int) -> Lines:
    file.seek(start * LINE.itemsize)
    return np.frombuffer(file.read((stop - start) * LINE.itemsize), LINE)


def write_ranked(
    blocks: Iterable[Lines], selection: Selection, runs: IO[bytes], out: IO[bytes], progress: Progress
) -> None:
    """Sort each block into `runs`, then merge the runs one band of keys at a time. Ties keep their order.

    The bands alternate: the keys between two edges, then those equal to an edge. Those need no
    sorting, so any number of equal scores passes through a run at a time.
    """

    def ordered(lines: Lines) -> Lines:
        return lines[selection.keys(lines["case"]).argsort(kind="stable")]

    edges = _edges(selection)
    bounds, written = [], 0
    for lines in map(ordered, blocks):
        keys = selection.keys(lines["case"])
        cuts = np.column_stack([keys.searchsorted(edges, "left"), keys.searchsorted(edges, "right")])
        bounds.append(np.concatenate([[0], cuts.ravel(), [len(lines)]]) + written)
        runs.write(lines.tobytes())
        written += len(lines)
    for band in range(2 * len(edges) + 1):
        spans = [(int(run[band]), int(run[band + 1])) for run in bounds if run[band] < run[band + 1]]
        parts: Iterable[Lines] = (read_lines(runs, *span) for span in spans)
        if spans and band % 2 == 0:
            parts = [ordered(np.concatenate(list(parts)))]
        for part in parts:
            progress(tr("Ranking the cases"), out.tell() / LINE.itemsize / written)
            out.write(part.tobytes())


def _edges(selection: Selection) -> Floats:
    """Keys with about a block of rows between neighbours."""
    sweep = selection.given
    shares = np.linspace(0, sweep.cases, len(selection.scores) // BLOCK + 1, endpoint=False)
    return np.union1d(sweep.keys[sweep.rows_within(shares)], sweep.keys[::BLOCK])
