"""Lists beside pandas on 3 million rows. Then lists, `apply` and saved work on 10 million, with their memory. Linux.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_lists.py
"""

import ctypes
import re
import sys
import time
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
from processes import AS_EXPORTED, BARE, in_turns, run, table_of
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


def beside_pandas(table, targets):
    ours, theirs = commands(table), table.with_name("theirs.csv")
    usual, *runs = in_turns(3, ["-c", PANDAS, table, CUTOFF, theirs], *ours.values())
    assert lines_of(table.with_name("list.csv")) == lines_of(theirs)
    print(f"pandas: {usual}")
    for name, each in zip(ours, runs, strict=True):
        print(f"{name}: {each}")
        targets.at_least("times as fast as pandas", usual.seconds / each.seconds, 2)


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


if __name__ == "__main__":
    found = Targets()
    for title, columns in (("Six columns", AS_EXPORTED), ("Id, score and label alone", BARE)):
        print(title)
        with table_of(3_000_000, columns) as cases:
            beside_pandas(cases, found)
    with table_of(ROWS) as cases:
        at_ten_million(cases)
    sys.exit(bool(found.missed))
