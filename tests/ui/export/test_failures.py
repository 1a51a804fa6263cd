"""What the command line keeps, and how it fails."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from engine.source import Source
from ui.cli.commands import main

MAIN = Path(__file__).parents[3] / "main.py"


def test_saved_work_keeps_its_columns_unless_told_otherwise(table, tmp_path):
    work = tmp_path / "d.cutline"

    def kept(*words):
        assert main(["export", *map(str, words), "--to", str(work)]) == 0
        return Source(work).open().results.study.cases.origin.columns

    assert kept(table("id,mail,score,label\n7,a,0.9,1\n8,b,0.3,0\n"), "--keep", "id", "--keep", "mail") == (
        "id",
        "mail",
    )
    assert kept(work, "--cutoff", "0.3") == ("id", "mail")
    assert kept(work, "--keep", "id") == ("id",)
    assert kept(work, "--keep", "") == ()


def test_saved_work_holds_only_the_settings_that_were_changed(table, tmp_path):
    source, work = table("score,label\n0.9,1\n0.3,0\n"), tmp_path / "d.cutline"
    assert main(["export", str(source), "--miss-cost", "60", "--to", str(work)]) == 0
    with zipfile.ZipFile(work) as archive:
        assert json.loads(archive.read("cutline.json"))["settings"] == {"miss_cost": 60}


def test_running_out_of_memory_is_one_message(monkeypatch, capsys):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("engine.analysis.study.build_sweep", exhausted)
    assert main(["report", "--example", "churn"]) == 2
    assert "not enough memory" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_full_disk_is_one_message_and_leaves_nothing(tmp_path, name):
    resource = pytest.importorskip("resource")
    pytest.importorskip("av")
    words = ["export", "--example", "churn", "--size", "640x360", "--seconds", "1", "--fps", "4", "--to", name]
    run = subprocess.run(
        [sys.executable, "-B", MAIN, *words],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert (run.returncode, "Traceback" in run.stderr, "Free some space" in run.stderr) == (2, False, True)
    assert not list(tmp_path.iterdir())


def test_a_redirected_report_is_utf8_in_any_code_page():
    words = ["report", "--example", "churn", "--cutoff", "0"]
    said = subprocess.check_output([sys.executable, MAIN, *words], env={"PYTHONIOENCODING": "cp1252"})
    assert "−$" in said.decode("utf-8")


def test_a_control_character_leaves_an_svg_valid(qapp, table, tmp_path):
    source = table("score,label\n0.9,1\n0.3,0\n", "a\x01b.csv" if sys.platform != "win32" else "a b.csv")
    assert main(["export", str(source), "--currency", "\x02", "--to", str(tmp_path / "a.svg")]) == 0
    assert ElementTree.parse(tmp_path / "a.svg").find("{*}title").text == "a b.csv"


def test_an_option_given_twice_brings_a_warning(capsys):
    assert main(["report", "--example", "churn", "--cutoff", "0.2", "--cutoff", "0.3", "--json"]) == 0
    said = capsys.readouterr()
    report = json.loads(said.out)
    assert (report["at_cutoff"]["cutoff"], report["warnings"][-1]["code"]) == (0.3, "repeated_option")
    assert "--cutoff was given more than once" in said.err
