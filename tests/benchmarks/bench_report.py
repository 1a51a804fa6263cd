"""Time `report` on a large CSV as a whole process, against pandas and scikit-learn. Linux and macOS.

Run from the project's root: .venv/bin/python tests/benchmarks/bench_report.py
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from targets import Targets

ROOT = Path(__file__).resolve().parents[2]

# In a process of its own, since a child's peak memory starts from its parent's.
WRITE = """
import sys, duckdb, numpy as np
rows, random = int(sys.argv[2]), np.random.default_rng(0)
score = random.beta(2, 8, rows)
cases = {"id": np.arange(rows), "score": score, "label": (random.random(rows) < score).astype(np.int8)}
duckdb.sql("FROM cases").write_csv(sys.argv[1])
"""

USUAL_WAY = """
import sys, pandas as pd
from sklearn.metrics import confusion_matrix_at_thresholds, roc_auc_score
table = pd.read_csv(sys.argv[1])
confusion_matrix_at_thresholds(table.label, table.score)
print(roc_auc_score(table.label, table.score))
"""

PROFILE = """
import collections, pathlib, sys, time
spent, last = collections.Counter(), ["Importing", time.perf_counter()]
def progress(doing, _share):
    spent[last[0]] += time.perf_counter() - last[1]
    last[:] = doing, time.perf_counter()
import tests.benchmarks.as_the_program, engine.files.reading.read, engine.analysis.report, engine.source
engine.analysis.report.complete(engine.source.Source(pathlib.Path(sys.argv[1])).open(progress).results, progress)
progress("", None)
print(", ".join(f"{doing} {seconds:.2f} s" for doing, seconds in spent.items() if seconds >= 0.01))
"""


def run(*arguments):
    """Seconds, peak bytes and the output of one Python process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, cwd=ROOT) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output


def measure(rows, repeats):
    """Cutline's best time, its highest peak, and how many times as fast it is."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "cases.csv"))
        run("-c", WRITE, path, str(rows))
        pairs = [(run("main.py", "report", path, "--json"), run("-c", USUAL_WAY, path)) for _ in range(repeats)]
        profile = min(run("-c", PROFILE, path) for _ in range(repeats))[2].decode().strip()
    ours, usual = zip(*pairs, strict=True)
    report = json.loads(ours[0][2])
    assert report["cases"] == rows
    assert abs(report["ranking"]["auc"] - float(usual[0][2])) < 1e-9
    seconds, peak, usual_seconds = min(ours)[0], max(each[1] for each in ours), min(usual)[0]
    print(
        f"{rows:>11,} rows: {seconds:5.2f} s against {usual_seconds:5.2f} s; "
        f"peak {peak / 1e6:,.0f} MB against {usual[0][1] / 1e6:,.0f} MB\n  {profile}"
    )
    return seconds, peak, usual_seconds / seconds


def hundred_million():
    """Once, and without the baseline."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "cases.csv"))
        run("-c", WRITE, path, str(10**8))
        seconds, peak, output = run("main.py", "report", path, "--json")
    assert json.loads(output)["cases"] == 10**8
    print(f"100,000,000 rows: {seconds:.1f} s; peak {peak / 1e6:,.0f} MB, or {peak / 1e8:.0f} bytes a case")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--huge", action="store_true", help="also run 100 million rows")
    options, targets = parser.parse_args(), Targets()
    small_seconds, small_peak, _ = measure(1_000_000, options.repeats)
    seconds, peak, ratio = measure(10_000_000, options.repeats)
    targets.at_least("times as fast as pandas with scikit-learn", ratio, 4)
    targets.at_most("bytes a case", peak / 1e7, 80)
    targets.at_most("growth of the time, for 10 times the rows", seconds / small_seconds, 10)
    targets.at_most("growth of the memory, for 10 times the rows", peak / small_peak, 10)
    if options.huge:
        hundred_million()
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
