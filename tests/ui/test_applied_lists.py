"""What `apply` puts into its list, and what it puts beside it."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel
from python_calamine import CalamineWorkbook

import cutline
from engine.cases import Reading
from engine.deployment.applying import Applied
from engine.files.lists.applied import contents_of_applied
from engine.files.lists.dialect import COMMAS, SEMICOLONS
from engine.files.lists.writing import write_contents
from engine.files.reading.new_cases import read_new_cases
from engine.source import Source, open_decision
from ui.cli.commands import main

PAST = "score,label,w\n" + "".join(f"{at / 100},{int(at % 7 < at / 15)},{1 + at % 3}\n" for at in range(100))
GAPS = "name,score\nAda,0.9\nBo,\nCy,999\n=Di,failed\nEd,0.1\n"
CLEAN = "name,score\nAda,0.9\nEd,0.1\n"
BESIDE = [
    ["3", "The score is missing.", "Bo", ""],
    ["4", "The score is a code, far outside the range of the scores.", "Cy", "999"],
    ["5", "The score is not a number.", "'=Di", "failed"],
]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Gives the JSON, the summary, or the message of a refusal."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code, (out, said) = main([str(word) for word in words]), capsys.readouterr()
        return said if code else json.loads(out) if "--json" in words else out

    Path("past.csv").write_text(PAST)
    run("export", "past.csv", "--cutoff", "0.7", "--weight", "w", "--without-cases", "--to", "d.cutline")
    return run


@pytest.fixture
def apply(run):
    def apply(text, *flags, to="list.csv"):
        Path("new.csv").write_text(text, encoding="utf-8", newline="")
        return run("apply", "d.cutline", "new.csv", "--to", to, *flags)

    return apply


def lines(name="list.csv", delimiter=","):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def as_the_window_writes(name, dialect=COMMAS):
    promise = open_decision(Path("d.cutline"))
    applied = Applied(promise, read_new_cases(Path("new.csv"), promise, Reading()))
    return write_contents(Path(name), contents_of_applied(applied), dialect=dialect)


def test_another_scale_is_refused_and_writes_nothing(apply):
    assert "look like percentages" in apply("name,score\nAda,90.5\nBo,12\nCy,0.4\n")
    assert not Path("list.csv").exists()
    with pytest.raises(ValueError, match="look like logits"):
        cutline.apply("d.cutline", [-2.2, 1.7, -0.8])


def test_python_flags_no_code_and_every_widened_score(run):
    with pytest.warns(UserWarning, match="Codes"):
        flags = cutline.apply("d.cutline", np.float32([0.7, 999, 0.6, -1]).astype(float))
    assert flags.tolist() == [True, False, False, False]


@pytest.mark.parametrize("widened", ["0.699999988", "0.699999988079071"])
def test_report_and_apply_flag_a_widened_score(run, apply, widened):
    assert apply(f"name,score,label\nAda,{widened},1\nBo,0.5,0\n", "--json")["flagged"] == 1
    assert run("report", "new.csv", "--cutoff", "0.7", "--json")["at_cutoff"]["flagged"] == 1
    as_the_window_writes("again.csv")
    assert lines()[1] == lines("again.csv")[1] == ["1", "Ada", "1", "0.7", "act", "2"]


@pytest.mark.parametrize("weights", [("", "2", "1"), ("heavy", "-1", "inf"), ("0", "0", "0"), ("1e99", "1", "1")])
def test_no_weight_drops_a_case(apply, weights):
    found = apply("name,score,w\nAda,0.9,{}\nBo,0.8,{}\nCy,0.1,{}\n".format(*weights), "--json")
    assert (found["cases"], found["skipped"]) == (3, 0)
    assert [line[1:3] for line in lines()[1:]] == [["Ada", weights[0]], ["Bo", weights[1]]]


def test_unscored_rows_go_into_a_second_file(apply):
    assert "could not be scored are in list-skipped.csv" in apply(GAPS)
    assert [line[1] for line in lines()[1:]] == ["Ada"]
    assert lines("list-skipped.csv")[1:] == BESIDE
    assert lines(as_the_window_writes("again.csv").second_file)[1:] == BESIDE
    assert apply(GAPS, "--json")["skipped_to"] == "list-skipped.csv"


def test_unscored_rows_go_onto_a_second_sheet(apply):
    assert 'on the sheet "Skipped rows"' in apply(GAPS, to="list.xlsx")
    with CalamineWorkbook.from_path("list.xlsx") as book:
        header, *rows = book.get_sheet_by_name("Skipped rows").to_python()
    assert header == ["row", "reason", "name", "score"]
    assert [(row[0], row[2], row[3]) for row in rows] == [(3, "Bo", ""), (4, "Cy", 999), (5, "=Di", "failed")]


def test_packed_cells_give_the_same_list_and_skipped_rows(apply, monkeypatch):
    def both():
        apply(GAPS + "Ed,Jr,0.8\n" * 7)
        return lines("list.csv"), lines("list-skipped.csv")

    usual = both()
    monkeypatch.setattr("engine.files.limits.WIDE", 1)
    assert both() == usual


def test_lines_that_fit_no_columns_are_all_accounted_for(apply):
    apply("name,score\n" + "Ada,0.9\n" * 40 + "Bo,Jr,0.8\n" * 7)
    assert [line[0] for line in lines("list-skipped.csv")[1:]] == ["42", "43", "44", "45", "46", ""]
    assert lines("list-skipped.csv")[-1][1] == "The line has more or fewer than 2 cells. (2 more)"


def test_the_second_file_of_an_earlier_run_goes(apply):
    apply(GAPS)
    assert apply(CLEAN, "--json")["skipped_to"] is None
    assert not list(Path().glob("list-*"))


@pytest.mark.parametrize("is_edited", [True, False])
def test_a_users_own_file_is_never_lost(apply, is_edited):
    apply(GAPS)
    own = Path("list-skipped.csv")
    own.write_bytes(kept := own.read_bytes().replace(b"failed", b"0.8000") if is_edited else b"my notes")
    assert "list-skipped-2.csv" in apply(GAPS)
    apply(CLEAN)
    assert (list(Path().glob("list-*")), own.read_bytes()) == ([own], kept)


@pytest.mark.parametrize("dialect", [COMMAS, SEMICOLONS])
def test_no_piece_of_a_cell_runs_wherever_a_spreadsheet_splits(run, dialect):
    notes = [
        f"x{mark}{gap}{sign}6*7{mark}y"
        for mark in (*",;\t\n", "\r\n", ";;")
        for gap in ("", " ", '"')
        for sign in "=+-@"
    ]
    with Path("new.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["note;=1,=2", "score"], *([note, 0.9] for note in notes)])
    as_the_window_writes("list.csv", dialect)
    other = ";" if dialect is COMMAS else ","
    pieces = re.split(f"[{other}\t\r\n]", Path("list.csv").read_text(encoding="utf-8"))
    assert [piece for piece in pieces if re.match('[ "]*[-=+@]', piece)] == []
    found = [line[1].replace("'", "").replace("\r", "") for line in lines(delimiter=dialect.delimiter)[1:]]
    assert found == [note.replace("\r", "") for note in notes]


def test_phone_numbers_come_as_written_unless_they_would_be_worked_out(apply):
    safe = ["+49 30 1234", "+4930123456", "+1 (555) 010-0100", "+33.1.23.45", "+49 (0)30 12/34"]
    unsafe = ["+1-555-0100", "+1 - 2", "+49 30+A1", "+1 2|cmd"]
    apply("phone,score\n" + "".join(f"{each},0.9\n" for each in safe + unsafe))
    assert [line[1] for line in lines()[1:]] == safe + [f"'{each}" for each in unsafe]


def test_the_flagged_lists_outcomes_are_those_before_its_reviews(run):
    tiers = ("past.csv", "--cutoff", "0.7", "--review-cutoff", "0.4")
    run("export", *tiers, "--to", "list.csv")
    header, *rows = lines()
    found = {(row[header.index("tier")], row[header.index("really")], row[header.index("outcome")]) for row in rows}
    positives = {(tier, outcome) for tier, really, outcome in found if really == "positive"}
    assert positives == {("act", "Caught"), ("review", "Missed")}
    assert ("review", "negative", "False alarm") not in found


def test_the_window_says_where_the_unscored_rows_are(launch, table, tmp_path):
    app = launch(Source(table(PAST, "past.csv"), chosen={"cutoff": 0.7}))
    app.drop(table(GAPS))
    app.click("Use the open decision")
    app.click("Write the list…")
    app.name_file(tmp_path / "list.csv")
    said = " ".join(each.text() for each in app.window.findChildren(QLabel))
    assert re.search(r"could not be scored are in .*list-skipped\.csv", said)
    assert lines(tmp_path / "list-skipped.csv")[1:] == BESIDE


@pytest.mark.parametrize("to", ["list.csv", "list.xlsx"])
@pytest.mark.parametrize("other", ["note", "reason", "row"])
def test_a_list_with_rows_beside_it_pairs_with_its_outcomes(run, apply, to, other):
    ids = ["+4917", "-12", "00007", "+1-555-0100", "-a3", "=x"]
    apply(f"key,score,{other}\n" + "".join(f"{each},0.9,a\n" for each in ids) + "y,,a\nz,999,a\n", to=to)
    Path("later.csv").write_text("key,label\n" + "".join(f"{each},{at % 2}\n" for at, each in enumerate(ids)))
    found = run("check", "d.cutline", to, "--labels", "later.csv", "--id", "key", "--acted", "no", "--json")
    assert (found["cases"], found["skipped"], found["actual"]["tp"]) == (6, 0, 3)
