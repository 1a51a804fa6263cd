"""What is stored or read by programs is the same in every language, and what people read follows it."""

import csv
import zipfile

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from tests import made_up
from ui.cli import language
from ui.cli.commands import main

ROWS = "score,label,note\n0.125,0,a;b\n0.75,1,1.10\n,1,x\n0.5,1,c\n0.25,0,d\n"


@pytest.fixture
def run(home, monkeypatch, capsys, qapp):
    made_up.install(home)
    monkeypatch.setattr(language, "settings_folder", lambda: home)

    def command(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    yield command
    language.choose([])


def test_saved_work_is_the_same_and_its_notices_follow_the_reader(run, table, tmp_path):
    source = table("score,label,weight\n" + "0.125,0,1.5\n0.75,1,2\n,1,1\n0.5,1,3\n0.25,0,2\n" * 9)
    stored = []
    for more in ([], ["--language", "lb", "--clinical-words"]):
        run("export", source, "--to", tmp_path / "work.cutline", *more)
        with zipfile.ZipFile(tmp_path / "work.cutline") as archive:
            stored.append({name: archive.read(name) for name in archive.namelist() if name.endswith(".json")})
    assert stored[0] == stored[1]
    assert any(b"unused_weight" in each for each in stored[0].values())
    from_table, from_work = (run("report", each, "--language", "lb") for each in (source, tmp_path / "work.cutline"))
    assert from_work == from_table


def test_the_memos_command_has_plain_numbers(run, tmp_path):
    words = ("--example", "churn", "--cutoff", "0,19", "--options", "A: 0,25", "--language", "lb")
    run("export", *words, "--to", tmp_path / "memo.pdf")
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "memo.pdf").pages).split())
    assert all(part in text for part in ("--cutoff 0.19", "A: 0.25", "--language lb", "0,19"))


def listed(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter=";"))


def test_a_list_with_semicolons_has_decimal_commas_and_the_sources_own_cells(run, table, tmp_path):
    run("export", table(ROWS), "--cutoff", "0.1", "--to", tmp_path / "list.csv", "--semicolons")
    cells = [(row["score"], row["note"]) for row in listed(tmp_path / "list.csv")]
    assert cells == [("0,75", "1.10"), ("0,5", "c"), ("0,25", "d"), ("0,125", "a;b")]


def test_the_window_offers_that_list(app, tmp_path):
    app.press("Ctrl+Shift+E")
    [dialog] = app.all(QFileDialog)
    dialog.selectNameFilter(dialog.nameFilters()[-1])
    app.name_file(tmp_path / "list.csv")
    assert listed(tmp_path / "list.csv")[0]["score"].startswith("0,9")
