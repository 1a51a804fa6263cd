"""Time lists and saved work on 10 million rows, with the memory that each adds at its peak. Linux.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_lists.py
"""

import ctypes
import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import duckdb
import numpy as np

from engine.files.lists.listing import open_listing
from engine.files.lists.writing import write_list
from engine.files.saved.archive import save_work
from engine.source import Source

ROWS = 10_000_000


def megabytes(entry):
    return int(re.search(rf"{entry}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def measured(title, work, *arguments, **options):
    ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would be used again unseen
    Path("/proc/self/clear_refs").write_text("5")
    before, start = megabytes("VmRSS"), time.perf_counter()
    result = work(*arguments, **options)
    print(f"{title}: {time.perf_counter() - start:.3f} s, {megabytes('VmHWM') - before:.0f} MB more", flush=True)
    return result


def write_table(path):
    random = np.random.default_rng(0)
    score = random.beta(2, 8, ROWS)
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        database.register("t", {"id": np.arange(ROWS), "score": score, "label": (random.random(ROWS) < score) * 1})
        database.sql("FROM t").write_csv(str(path))


def main(folder):
    write_table(folder / "cases.csv")
    work = Source(folder / "cases.csv").open()

    def flagging(lines):
        return work.results.changed(replace(work.results.settings, cutoff=work.results.sweep.score(lines)))

    for with_source in (False, True):
        title = f"list of all, source {with_source}"
        with measured(title, open_listing, flagging(ROWS), "flagged", with_source=with_source) as listing:
            measured("a page of 200", listing.page, ROWS // 2, 200)
    for name, lines in (("a.csv", 10**5), ("a.csv", ROWS), ("a.xlsx", 10**5), ("a.xlsx", 10**6)):
        measured(f"{name}, {lines:,} lines", write_list, folder / name, flagging(lines), "flagged")
    for columns in ((), ("id",)):
        measured(f"save with {columns}", save_work, folder / "a.cutline", work, columns)
        print(f"{(folder / 'a.cutline').stat().st_size / 1e6:.0f} MB on disk")
        measured("open", Source(folder / "a.cutline").open)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
