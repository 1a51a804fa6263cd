"""Time `report` on a large CSV as a whole process, against pandas and scikit-learn. Linux and macOS.

Run from the project's root: .venv/bin/python tests/benchmarks/bench_report.py
"""

import argparse
import json
import sys

from processes import in_turns, ratio, table_of
from targets import Targets

USUAL_WAY = """
import sys, pandas as pd
from sklearn.metrics import confusion_matrix_at_thresholds, roc_auc_score
table = pd.read_csv(sys.argv[1], usecols=["score", "label"])
confusion_matrix_at_thresholds(table.label, table.score)
print(roc_auc_score(table.label, table.score))
"""


def alone(rows, repeats):
    with table_of(rows) as table:
        [ours] = in_turns(repeats, ["main.py", "report", table, "--json"])
    assert json.loads(ours.output)["cases"] == rows
    print(f"{rows:,} rows: {ours}, or {ours.peak / rows:.0f} bytes a case")
    return ours


def beside_the_usual_way(rows, repeats):
    with table_of(rows) as table:
        ours, usual = in_turns(repeats, ["main.py", "report", table, "--json"], ["-c", USUAL_WAY, table])
    report = json.loads(ours.output)
    assert report["cases"] == rows
    assert report["calibration"]["verdict"] == "honest"
    assert abs(report["ranking"]["auc"] - float(usual.output)) < 1e-9
    print(f"{rows:,} rows: {ours}\npandas and scikit-learn: {usual}")
    return ours, usual


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--huge", action="store_true", help="also run 100 million rows, once")
    options, targets = parser.parse_args(), Targets()
    small = alone(10**6, options.repeats)
    ours, usual = beside_the_usual_way(10**7, options.repeats)
    targets.at_least("times as fast as pandas with scikit-learn", ratio(usual, ours), 4)
    targets.at_most("bytes a case", ours.peak / 10**7, 80)
    targets.at_most("growth of the time, for 10 times the rows", ours.seconds / small.seconds, 10)
    if options.huge:
        alone(10**8, 1)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
