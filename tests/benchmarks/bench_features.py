"""Time each feature's whole command beside the plain report on the same table, under a cap of 2 GB. Linux."""

import argparse
import sys

from processes import BARE, CAPPED, in_turns, ratio, table_of
from targets import Targets

MODELS = ("second", "third", "fourth")
COLUMNS = ", ".join(
    [
        BARE,
        "round(hash(id) % 50000 / 100, 2) AS spend, 'R' || id % 8 AS region",
        "DATE '2026-01-01' + (id % 730)::INTEGER AS day",
        *(f"round(0.8 * score + hash(id || '{name}') % 200000 / 1e6, 6) AS {name}" for name in MODELS),
    ]
)
COSTS = ["--miss-cost", "60", "--false-alarm-cost", "15"]


def commands(table):
    """The plain report comes first."""
    report, export = ["report", table, "--json"], ["export", table, *COSTS, "--to"]
    return {
        "the plain report": [*report, *COSTS],
        "expected gain": [*report, "--amount", "spend", "--action-cost", "25", "--rank-by", "gain"],
        "segments' cutoffs": [*report, *COSTS, "--segment", "region", "--segment-cutoffs", "equal_recall"],
        "by month": [*report, *COSTS, "--date", "day"],
        "four models": [*report, *COSTS, *(f"--compare={name}" for name in MODELS)],
        "SQL": [*export, table.with_name("rule.sql")],
        "the web page": [*export, table.with_name("page.html")],
    }


def main():
    parser, targets = argparse.ArgumentParser(description=__doc__), Targets()
    parser.add_argument("--rows", type=int, nargs="+", default=(4000, 5_000_000))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    for rows in options.rows:
        with table_of(rows, COLUMNS) as table:
            named = commands(table)
            runs = in_turns(options.repeats, *([*CAPPED, *words, "--score", "score"] for words in named.values()))
        print(f"{rows:,} rows to the plain report: {runs[0]}")
        for name, each in list(zip(named, runs, strict=True))[1:]:
            targets.at_most(f"{name}, {each}, times as long", ratio(each, runs[0]), 3)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
