"""Lists beside pandas on 3 million rows. Then lists, `apply` and saved work on 10 million, with their memory. Linux.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_lists.py
"""

import ctypes
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import duckdb
import numpy as np
from targets import Targets

from engine.cases import Reading
from engine.files.lists.applied import contents_of_applied
from engine.files.lists.listing import open_listing
from engine.files.lists.writing import write_contents, write_list
from engine.files.reading.later import read_new_cases
from engine.files.saved.archive import save_work
from engine.source import Source
from engine.using.applying import Applied
from engine.using.promise import promise_of

ROWS = 10_000_000
CUTOFF = "0.17"  # it flags about 53%
PANDAS = (
    "import sys, pandas; table = pandas.read_csv(sys.argv[1]); flagged = table[table.score >= float(sys.argv[2])]; "
    "flagged.sort_values('score', ascending=False, kind='stable').to_csv(sys.argv[3], index=False)"
)


def megabytes(entry):
    return int(re.search(rf"{entry}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def measured(title, work, *arguments, **options):
    ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would be used again unseen
    Path("/proc/self/clear_refs").write_text("5")
    before, start = megabytes("VmRSS"), time.perf_counter()
    result = work(*arguments, **options)
    print(f"{title}: {time.perf_counter() - start:.3f} s, {megabytes('VmHWM') - before:.0f} MB more", flush=True)
    return result


def write_table(path, rows):
    random = np.random.default_rng(0)
    score = random.beta(2, 8, rows)
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        database.register("t", {"id": np.arange(rows), "score": score, "label": (random.random(rows) < score) * 1})
        database.sql("FROM t").write_csv(str(path))


def seconds(*words):
    """The whole command, at its best of three."""

    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def beside_pandas(folder, targets):
    table, decision, out = folder / "cases.csv", folder / "decision.cutline", folder / "a.csv"
    write_table(table, 3_000_000)
    export = ["main.py", "export", table, "--cutoff", CUTOFF]
    subprocess.run([sys.executable, *export, "--without-cases", "--to", decision], check=True, capture_output=True)
    theirs = seconds("-c", PANDAS, table, CUTOFF, out)
    for name, words in (("The flagged list", export), ("apply", ["main.py", "apply", decision, table])):
        ours = seconds(*words, "--to", out)
        targets.at_least(f"{name}, times as fast as pandas ({ours:.1f} s against {theirs:.1f} s)", theirs / ours, 2)


def at_ten_million(folder):
    write_table(folder / "cases.csv", ROWS)
    work = Source(folder / "cases.csv", chosen={"cutoff": float(CUTOFF)}).open()
    promise = promise_of(work.results)

    def apply():
        cases = read_new_cases(folder / "cases.csv", promise.reading, Reading())
        write_contents(folder / "a.csv", contents_of_applied(Applied(promise, cases)))

    measured("apply", apply)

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
    found = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        beside_pandas(Path(scratch), found)
        at_ten_million(Path(scratch))
    sys.exit(bool(found.missed))
