"""Time dated rows to the report against pandas with scikit-learn, and a move with 120 periods."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from bench_window import SIZE, moves, show
from processes import BARE, in_turns, ratio, table_of
from targets import Targets

from engine.analysis.results import start
from tests.dated_simulations import COSTS, dated, verdicts
from tests.driver import Driver
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences

USUAL_WAY = """
import sys, pandas as pd
from sklearn.metrics import confusion_matrix, confusion_matrix_at_thresholds, roc_auc_score
table = pd.read_csv(sys.argv[1], usecols=["score", "label", "day"], parse_dates=["day"])
confusion_matrix_at_thresholds(table.label, table.score), roc_auc_score(table.label, table.score)
for month, part in table.groupby(table.day.dt.to_period("M")):
    roc_auc_score(part.label, part.score)
    print(month, confusion_matrix(part.label, part.score >= 0.5)[1, 1])
"""


def to_the_report(targets, rows, repeats):
    with table_of(rows, f"{BARE}, DATE '2026-01-01' + (id % 730)::INTEGER AS day") as table:
        command = ["main.py", "report", table, "--date", "day", "--json"]
        ours, usual = in_turns(repeats, command, ["-c", USUAL_WAY, table])
    caught = {name: str(each["at_cutoff"]["tp"]) for name, each in json.loads(ours.output)["periods"].items()}
    assert caught == dict(map(str.split, usual.output.decode().splitlines()))
    print(f"{rows:,} dated rows: {ours}\npandas and scikit-learn: {usual}")
    targets.at_least("times as fast as pandas with scikit-learn", ratio(usual, ours), 3)


def a_move(targets, rows, repeats):
    application(offscreen=not os.environ.get("DISPLAY"))
    app = Driver(Window(preferences.Preferences()), SIZE)
    pair = [start(dated(np.random.default_rng(0), 120, size // 120), COSTS) for size in (4000, rows)]
    for view in ("outcomes", "periods", "periods.table"):
        times = []
        for results in pair * repeats:  # in turns, so that a drift of the machine hits both
            show(app, results, view)
            times.append(np.median(moves(app, 15)))
        few, many = np.median(np.reshape(times, (-1, 2)), axis=0)
        targets.at_most(f"{view}, {rows:,} cases against 4,000 ({many:.1f} and {few:.1f} ms)", many / few, 1.2)
    app.close()


def main():
    parser, targets = argparse.ArgumentParser(description=__doc__), Targets()
    parser.add_argument("--rows", type=int, default=10**7)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--samples", type=int, default=0, help="for the simulation of the verdicts")
    options = parser.parse_args()
    to_the_report(targets, options.rows, options.repeats)
    with tempfile.TemporaryDirectory() as folder:
        preferences.folder = lambda: Path(folder)
        a_move(targets, options.rows, options.repeats)
    kinds = [{}, {"months": 24, "size": 100}, {"weak": [4]}, {"weak": [3, 4, 5]}, {"arrived": {5: 0.5}}]
    for how in kinds if options.samples else ():
        print(how, dict(verdicts(options.samples, **how)))
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
