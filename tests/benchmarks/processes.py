"""Whole commands, timed in turns on a made-up CSV. Linux and macOS."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]

# In a process of its own, since a child's peak memory starts from its parent's.
WRITE = """
import sys, duckdb, numpy as np
rows, random = int(sys.argv[2]), np.random.default_rng(0)
score = random.beta(2, 8, rows)
cases = {"id": np.arange(rows), "score": score, "label": (random.random(rows) < score).astype(np.int8)}
duckdb.sql(f"SELECT {sys.argv[3]} FROM cases").write_csv(sys.argv[1])
"""
BARE = "id, score, label"
AS_EXPORTED = (
    "'C' || (1000000 + id) AS customer, round(score, 6) AS score, label, "
    "['north', 'south', 'east', 'west'][id % 4 + 1] AS region, round(hash(id) % 50000 / 100, 2) AS spend, "
    "DATE '2026-01-01' + (id % 300)::INTEGER AS joined"
)
CAPPED = (
    "-c",
    "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2); "
    "runpy.run_path('main.py', run_name='__main__')",
)
"""In the place of main.py, these words give the program 2 GB of address space."""


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    processor_seconds: float
    peak: int  # bytes
    output: bytes
    rounds: tuple[float, ...] = ()  # the seconds of each of its turns

    def __str__(self):
        return (
            f"{self.seconds:.2f} s ({self.processor_seconds:.1f} s of processor time), peak {self.peak / 1e6:,.0f} MB"
        )


def run(*words):
    """One Python process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT) as child:
        output, complaint = child.stdout.read(), child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, complaint
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak, output)


def in_turns(repeats, *commands):
    """For each command, its quickest run with its highest peak."""
    for folder in ("engine", "ui"):  # as pip does for Cutline and for the baselines, even where Python is told not to
        compileall.compile_dir(ROOT / folder, quiet=1)
    rounds = [[run(*words) for words in commands] for _ in range(repeats)]
    return [
        replace(min(runs), peak=max(each.peak for each in runs), rounds=tuple(each.seconds for each in runs))
        for runs in zip(*rounds, strict=True)
    ]


def ratio(one, other):
    """How many times as long the first command takes: the median over the rounds."""
    return median(first / second for first, second in zip(one.rounds, other.rounds, strict=True))


@contextmanager
def table_of(rows, columns=BARE):
    """Its path, in a folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "cases.csv")
        run("-c", WRITE, table, str(rows), columns)
        with table.open("rb") as written:
            os.fsync(written.fileno())  # or the system would write it out during a run
        yield table
