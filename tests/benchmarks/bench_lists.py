"""Lists beside pandas, from 5,000 columns under a cap, and then with `apply` and saved work for their memory. Linux.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_lists.py
"""

import argparse
import ctypes
import re
import sys
import time
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
from processes import AS_EXPORTED, BARE, CAPPED, in_turns, ratio, run, table_of
from targets import Targets

from engine.files.lists.listing import open_listing
from engine.files.lists.writing import write_list
from engine.files.saved.archive import save_work
from engine.source import Source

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


def commands(table):
    """Those that write the flagged list, from the table alone and from a saved decision."""
    decision, to = table.with_name("decision.cutline"), ["--to", table.with_name("list.csv")]
    export = ["main.py", "export", table, "--cutoff", CUTOFF]
    run(*export, "--without-cases", "--to", decision)
    return {"The flagged list": [*export, *to], "apply": ["main.py", "apply", decision, table, *to]}


def beside_pandas(table, targets, repeats):
    ours, theirs = commands(table), table.with_name("theirs.csv")
    usual, *runs = in_turns(repeats, ["-c", PANDAS, table, CUTOFF, theirs], *ours.values())
    assert lines_of(table.with_name("list.csv")) == lines_of(theirs)
    print(f"pandas: {usual}")
    for name, each in zip(ours, runs, strict=True):
        print(f"{name}: {each}")
        targets.at_least("times as fast as pandas", ratio(usual, each), 2.5)


def from_a_wide_table(targets, rows=5000):
    """The command fails, and so does the benchmark, if it needs more than 2 GB of address space."""
    with table_of(rows) as narrow:
        header, *lines = narrow.read_text().splitlines()
        table, listed, more = narrow.with_name("wide.csv"), narrow.with_name("list.csv"), range(5000 - 3)
        cells = "".join(f",{at / 1000}" for at in more)
        with table.open("w") as file:
            file.write(header + "".join(f",x{at}" for at in more) + "\n")
            file.writelines(f"{line}{cells}\n" for line in lines)
        [ours] = in_turns(1, [*CAPPED, "export", table, "--cutoff", CUTOFF, "--to", listed])
        assert lines_of(listed) == 1 + sum(float(line.split(",")[1]) >= float(CUTOFF) for line in lines)
    targets.at_most(f"{rows:,} rows of 5,000 columns under a cap ({ours}), in GB", ours.peak / 1e9, 2)


def lines_of(path):
    with path.open("rb") as file:
        return sum(1 for _ in file)


def at_ten_million(table):
    print(f"apply to {ROWS:,} rows: {in_turns(1, commands(table)['apply'])[0]}")
    folder, work = table.parent, Source(table, chosen={"cutoff": float(CUTOFF)}).open()

    def flagging(lines):
        return work.results.changed(work.results.settings.replace(cutoff=work.results.sweep.score(lines)))

    for with_source in (False, True):
        title = f"list of all, source {with_source}"
        with measured(title, open_listing, flagging(ROWS), "flagged", with_source=with_source) as listing:
            measured("a page of 200", listing.page, ROWS // 2, 200)
    for name, lines in (("a.csv", 10**5), ("a.csv", ROWS), ("a.xlsx", 10**5)):
        measured(f"{name}, {lines:,} lines", write_list, folder / name, flagging(lines), "flagged")
    for columns in ((), ("id",)):
        measured(f"save with {columns}", save_work, folder / "a.cutline", work, columns)
        print(f"{(folder / 'a.cutline').stat().st_size / 1e6:.0f} MB on disk")
        measured("open", Source(folder / "a.cutline").open)


def main():
    parser, targets = argparse.ArgumentParser(description=__doc__), Targets()
    parser.add_argument("--rows", type=int, default=ROWS, help="for the lists beside pandas")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=("pandas", "wide", "memory"))
    options = parser.parse_args()
    if options.only in (None, "pandas"):
        for title, columns in (("Six columns", AS_EXPORTED), ("Id, score and label alone", BARE)):
            print(f"{title}, {options.rows:,} rows")
            with table_of(options.rows, columns) as table:
                beside_pandas(table, targets, options.repeats)
    if options.only in (None, "wide"):
        from_a_wide_table(targets)
    if options.only in (None, "memory"):
        with table_of(ROWS) as table:
            at_ten_million(table)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
