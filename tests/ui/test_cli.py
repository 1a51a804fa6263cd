import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.teaching.lessons import built_in_lessons
from engine.text import numbers, parsing
from ui.cli.commands import main

ROOT = Path(__file__).parents[2]
POLICY = "cutoff flagged tp fp fn tn precision recall f1 specificity accuracy balanced_accuracy mcc cost"


def report(capsys, *words):
    assert main(["report", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_json_has_every_promised_key(capsys):
    found = report(capsys, "--example", "lending", "--capacity", "500", "--review-cutoff", "0.2")
    promised = {
        "": "cases positives skipped warnings",
        "columns": "score label positive",
        "at_cutoff": POLICY,
        **{
            f"policies/{name}": POLICY
            for name in ["flag_none", "flag_all", "default", "formula", "cheapest", "within_capacity"]
        },
        "ranking": "auc auc_interval average_precision capture_top_10",
        "calibration": "error brier",
        "segments/Hourly": "cases positives auc at_cutoff",
        "tiers": "act review ignore cost",
        "tiers/review": "cases positives",
        "held_out/validation": POLICY,
        "held_out/test": POLICY,
        "comparison": "auc z p_value",
    }
    for path, keys in promised.items():
        part = found
        for key in filter(None, path.split("/")):
            part = part[key]
        assert part.keys() >= set(keys.split()), path
    assert [warning["code"] for warning in found["warnings"]] == ["over_capacity"]


def test_the_readable_report_has_every_tab(capsys):
    assert main(["report", "--example", "lending", "--cutoff", "cheapest"]) == 0
    text = capsys.readouterr().out
    assert "At 0.1682 you flag 1,168 applications" in text
    assert all(
        f"\n{tab}\n---" in text for tab in ("Policies", "Ranking", "Calibration", "Segments", "How sure?", "Live test")
    )


def test_with_tiers_the_report_speaks_of_the_pair(capsys, table):
    rows = "0.9,1,{0}\n0.5,1,{0}\n0.4,0,{0}\n0.1,0,{0}\n"
    path = table("score,label,part\n" + rows.format("validation") + rows.format("test") * 2)
    words = "--split part --cutoff 0.8 --review-cutoff 0.3 --review-cost 1 --miss-cost 10 --false-alarm-cost 1"
    assert main(["report", str(path), *words.split(), "--capacity", "6"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert f"With your tiers {6 * 10 - 6 * 1} the saving on the test rows" in text
    assert "Sent to a person 6 with tiers, the capacity limits only these" in text
    assert "headline's saving" not in text


def test_negative_numbers_and_none_are_values(capsys, table):
    found = report(capsys, table("score,label\n-1e-6,1\n-3,0\n"), "--cutoff", "-1e-5", "--hit-cost", "-5")
    assert (found["at_cutoff"]["tp"], found["at_cutoff"]["cost"]) == (1, -5)
    assert report(capsys, "--example", "churn", "--step", "none")["policies"]["cheapest"]["cost"] == 28515


@pytest.mark.parametrize("rows", ["0.5,1", "0.5,0", "0,0\n0,1", "1e308,1\n-1e308,0", "5e-324,1\n0,0\n0,0\n1,1"])
@pytest.mark.parametrize("costs", [[], ["--miss-cost", "0", "--false-alarm-cost", "0", "--capacity", "0"]])
def test_the_smallest_and_oddest_data_still_reports(capsys, table, rows, costs):
    path = table(f"score,label\n{rows}\n")
    assert report(capsys, path, *costs)["cases"] == len(rows.split())
    assert main(["report", str(path), *costs]) == 0


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("report", "FILE"),
        ("report --example nope", "churn"),
        ("report --example churn --miss-cost lots", "--miss-cost"),
        ("report --example churn --capacity -3", "negative"),
        ("report --example churn --capacity 100%", "whole number"),
        ("report --example churn --score x", "its own columns"),
        ("report --example churn --colour red", "--colour"),
        ("report missing.csv", "missing.csv"),
        ("missing.csv", "missing.csv"),
        ("--lesson nope", "accuracy-trap"),
        ("lessons --check missing.toml", "missing.toml"),
    ],
)
def test_bad_input_exits_with_two_and_one_line(capsys, words, named):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), named in printed.err) == ("", 1, True)


def test_lessons_are_listed_and_checked_and_reported(capsys):
    assert main(["lessons"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0].split()[0]) == (len(built_in_lessons()) + 1, "sort-by-hand")
    assert lines[-1].endswith("which-mistake")
    assert main(["lessons", "--check", str(ROOT / "tests/fixtures/lesson-1.toml")]) == 0
    assert "is sound" in capsys.readouterr().out
    assert report(capsys, "--lesson", "capacity-and-tiers")["policies"]["within_capacity"]["flagged"] == 381


def test_a_report_imports_neither_qt_nor_duckdb_for_an_example():
    script = "import sys, ui.cli.commands; ui.cli.commands.main(['report', '--example', 'churn']); "
    script += "print({'PySide6', 'duckdb'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).stdout.split()[-1] == b"set()"


def test_a_list_from_a_table_imports_neither_qt_nor_the_lessons(tmp_path):
    table, to = tmp_path / "cases.csv", tmp_path / "list.csv"
    table.write_text("score,label\n0.9,1\n0.7,0\n0.4,1\n0.2,0\n")
    script = "import sys, ui.cli.commands; ui.cli.commands.main(sys.argv[1:]); "
    script += "print({'PySide6', 'engine.teaching.lessons'} & {*sys.modules})"
    done = subprocess.run([sys.executable, "-c", script, "export", table, "--to", to], cwd=ROOT, capture_output=True)
    assert (done.stdout.strip(), len(to.read_bytes().splitlines())) == (b"set()", 3)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_prints_the_report():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    run = subprocess.run([sys.executable, ROOT / "main.py"], env=bare, capture_output=True, text=True)
    assert (run.returncode, "no display" in run.stderr, "109 of 734" in run.stdout) == (0, True, True)


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        (numbers.percent(3266 / 4000), "81.7%"),
        (numbers.percent(0.9997), "99.97%"),
        (numbers.percent(0.00004), "0.004%"),
        (numbers.money(-4950, "$"), "−$4,950"),
        (numbers.money(12.5, "EUR"), "12.50\N{NO-BREAK SPACE}EUR"),
        (numbers.cutoff(1e-9), "1e-9"),
        (numbers.cutoff(0.1 + 0.2), "0.30000000000000004"),
        (numbers.cutoff(1200.0), "1200"),
    ],
)
def test_numbers_are_written_truthfully(written, wanted):
    assert written == wanted


@pytest.mark.parametrize(("text", "value"), [("1,200", 1200), ("0,125", 0.125), ("−$5", -5), ("7.1%", 0.071)])
def test_numbers_are_read_as_meant(text, value):
    assert parsing.read_number(text, "cost") == value
