"""`--language` and `--clinical-words` change what people read, and nothing that programs read."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths

from tests import made_up
from ui.cli import language
from ui.cli.commands import COMMANDS, main
from ui.wording.languages import settings_folder


@pytest.fixture
def run(home, monkeypatch, capsys):
    made_up.install(home)
    monkeypatch.setattr(language, "settings_folder", lambda: home)
    yield lambda *words: (main(list(words)), *capsys.readouterr())
    language.choose([])


def without_messages(report):
    return json.loads(report, object_hook=lambda found: {key: found[key] for key in found.keys() - {"message"}})


@pytest.mark.parametrize("example", ["churn", "lending"])
def test_json_is_the_same_in_any_words(run, example):
    words = ("report", "--example", example, "--json", "--miss-cost", "1.125", "--capacity", "50")
    assert without_messages(run(*words, "--language", "lb", "--clinical-words")[1]) == without_messages(run(*words)[1])


def test_the_report_follows_the_flags_and_is_otherwise_english(run, monkeypatch):
    monkeypatch.setenv("LANG", "lb_LU.UTF-8")
    words = ("report", "--example", "churn", "--cutoff", "0,19")
    translated, clinical, usual = (run(*words, *more)[1] for more in (["--language=lb"], ["--clinical-words"], []))
    assert all(text in translated for text in (made_up.made_up("Recall"), "0,19", "34,5"))
    assert ("Recall" in usual, "Recall" in clinical, "Sensitivity" in clinical) == (True, False, True)


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_every_commands_help_is_translated(run, capsys, command):
    with pytest.raises(SystemExit):
        run(*command, "--language", "lb", "--help")
    assert capsys.readouterr().out.startswith(made_up.made_up("usage: "))


def test_an_unknown_language_is_refused_with_the_known_ones(run):
    code, _, said = run("report", "--example", "churn", "--language", "xx")
    assert (code, '"xx"' in said, "lb" in said) == (2, True, True)


def test_a_report_finds_the_settings_where_the_window_does():
    assert settings_folder().parent == Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    )


def test_english_needs_no_babel():
    code = "from ui.cli.entry import run; run(['report', '--example', 'churn'])"
    code += "; import sys; assert 'babel' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True, capture_output=True)


def test_one_flagged_customer_takes_the_case_of_its_sentence(run):
    _, german, _ = run("report", "--example", "churn", "--capacity", "1", "--cutoff", "cheapest", "--language", "de")
    assert "markieren Sie 1 Kunden und" in german
