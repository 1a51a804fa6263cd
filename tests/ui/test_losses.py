"""Inputs, another window's save, a class's progress and unsaved work outlast what goes wrong around them."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from engine.cases import Reading
from engine.files.saved.unsaved import read_record
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from engine.text import catalogue
from engine.text.sentences import tr, tr_n
from ui.cli.commands import main
from ui.panels.notices import Banner
from ui.shell.speech import speak
from ui.state import preferences
from ui.teaching.journal import Journal

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = "id,score,label\n1,0.9,1\n2,0.3,0\n"


def question(app):
    return " ".join(label.text() for label in app.top().findChildren(QLabel))


@pytest.fixture
def inputs(tmp_path, monkeypatch, table):
    monkeypatch.chdir(tmp_path)
    table("id,score\n1,0.9\n2,0.3\n", "s.csv")
    table("id,label\n1,1\n2,0\n", "o.csv")
    shutil.copytree(FIXTURES / "class-1", "class")
    shutil.copy(FIXTURES / "lesson-1.toml", "lesson.toml")
    assert main(["export", str(table(CASES)), "--to", "d.cutline"]) == 0


@pytest.mark.parametrize(
    ("command", "read", "name"),
    [
        ("export s.csv --labels o.csv --id id", "o.csv", "o.csv"),
        ("export s.csv --labels o.csv --id id", "o.csv", "link.cutline"),
        ("export s.csv --labels o.csv --id id", "o.csv", "link.svg"),
        ("export d.cutline --without-cases", "d.cutline", "d.cutline"),
        ("export --lesson lesson.toml --worksheet", "lesson.toml", "link.pdf"),
        ("export class/course.cutline --worksheet --student Ada", "class/course.cutline", "link.pdf"),
        ("grade class", "class/swapper.handin", "link.xlsx"),
        ("grade class", "class/course.cutline", "link.xlsx"),
    ],
)
def test_no_command_replaces_what_it_reads(qapp, inputs, capsys, command, read, name):
    before = Path(read).read_bytes()
    if name != read:
        Path(name).hardlink_to(read)
    assert main([*command.split(), "--to", name]) == 2
    assert "never overwritten" in capsys.readouterr().err
    assert Path(name).read_bytes() == before


def test_saved_work_and_a_gradebook_may_be_written_again(inputs):
    for command in ["export d.cutline --cutoff 0.2 --to d.cutline", *["grade class --to class/grades.xlsx"] * 2]:
        assert main(command.split()) == 0
    assert Source(Path("d.cutline")).open().results.settings.cutoff == 0.2


def test_the_window_keeps_the_outcomes_and_frees_saved_work_that_it_has_left(inputs, launch, tmp_path):
    app = launch(Source(tmp_path / "d.cutline"))
    app.window.loader.open(Source(tmp_path / "s.csv", reading=Reading(labels="o.csv", id="id")))
    app.settle()
    (tmp_path / "o.1.cutline").hardlink_to("o.csv")
    (tmp_path / "d.1.cutline").symlink_to("d.cutline")
    for name, message in (("o.1", "never overwritten"), ("d.1", "Wrote")):
        app.press("Ctrl+Shift+S")
        if app.top().windowTitle() != "Save as":
            app.click("Save…")
        app.name_file(tmp_path / name)
        app.click("Replace")
        assert message in app.messages


@pytest.mark.parametrize(("answer", "kept"), [("Cancel", 1), ("Replace", 2), ("Save under another name…", 1)])
def test_a_second_windows_save_asks_before_it_erases_the_firsts(inputs, launch, tmp_path, answer, kept):
    path = tmp_path / "d.cutline"
    one, other = launch(Source(path)), launch(Source(path))
    one.activate()
    one.press("Ctrl+M", "Ctrl+S")
    other.activate()
    other.press("Ctrl+M", "Ctrl+M", "Ctrl+S")
    other.activate()
    assert "d.cutline has changed since you opened or saved it" in question(other)
    other.click(answer)
    if answer.startswith("Save"):
        other.name_file(tmp_path / "mine.cutline")
        assert len(Source(tmp_path / "mine.cutline").open().scenes) == 2
    assert len(Source(path).open().scenes) == kept


def test_a_file_that_was_only_touched_is_saved_without_a_question(inputs, launch, tmp_path):
    app = launch(Source(path := tmp_path / "d.cutline"))
    for scenes in (1, 2):
        path.write_bytes(path.read_bytes())
        app.press("Ctrl+M")
        app.press("Ctrl+S")
        assert len(Source(path).open().scenes) == scenes


@pytest.mark.parametrize(
    ("name", "damaged"),
    [
        ("progress", '{"students": {"ada": {"name": "Ada", "rec'),
        ("progress", '{"students": ["ada"]}'),
        ("progress", '{"students": {"": {"records": 7}}}'),
        ("preferences", '{"theme": "da'),
    ],
)
def test_a_damaged_file_is_set_aside_and_named(launch, home, name, damaged):
    home.mkdir()
    (home / f"{name}.json").write_text(damaged)
    (home / f"{name}-damaged-1.json").write_text("an earlier one")
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    app.do_task()
    assert f"{name}.json is damaged" in app.messages
    assert f"{name}-damaged-2.json" in app.messages
    assert [each.read_text() for each in sorted(home.glob("*-damaged-*"))] == ["an earlier one", damaged]
    assert json.loads((home / "progress.json").read_text())["students"][""]["records"]
    app.click(app.all(Banner)[0].findChild(QPushButton))
    assert not app.messages


def test_progress_that_cannot_be_read_for_a_while_is_not_written_over(launch, home, monkeypatch):
    launch(lesson=built_in_lessons()["accuracy-trap"]).do_task()

    def held(_):
        raise PermissionError(13, "In use")

    troubles = preferences.Preferences().troubles
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", held)
        journal = Journal({}, troubles)
        journal.set_test_mode(True)
    assert "is not being saved" in str(troubles.showing["progress"])
    journal.set_test_mode(False)
    assert (len(Journal({}, troubles).records), troubles.showing) == (1, {})


def test_the_window_says_when_progress_and_the_crash_record_cannot_be_written(launch, home):
    home.write_text("a file in the place of the folder")
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    app.do_task()
    assert "Progress in the lessons is not being saved" in app.messages
    app = launch()
    app.press("Ctrl+M")
    assert "a crash would lose it" in app.messages
    home.unlink()
    app.press("Ctrl+M")
    assert not app.messages


def test_the_crash_record_follows_a_cutoff_that_keeps_moving(app, home):
    app.press("Ctrl+M")
    [path] = home.glob("unsaved/*/unsaved.json")
    first, turn = app.cutoff, 0
    while read_record(path).works[0].settings.cutoff == first:
        turn += 1
        assert turn < 3000
        app.drag(app.at_position(0.6 + turn % 20 / 100))
    assert read_record(path).works[0].settings.cutoff > 0.55


@pytest.fixture
def after_a_crash(launch, table, home):
    """A window that died with a scene on a table and two on an example, and a way to start the next."""
    app = launch(Source(table(CASES)))
    app.press("Ctrl+M")
    app.choose(app.window.top_bar.chooser, "Spam")
    app.press("Ctrl+M", "Ctrl+M")
    [folder] = home.glob("unsaved/*/")
    shutil.copytree(folder, folder.with_name("dead"))

    def restore():
        app = launch()
        app.window.recovery.offer()
        app.activate()
        app.click("Restore them")
        return app

    return restore


def test_a_missing_table_holds_up_no_other_work_and_is_offered_again(after_a_crash, table, tmp_path):
    (tmp_path / "cases.csv").unlink()
    app = after_a_crash()
    assert [len(each.scenes) for each in app.window.document.everything] == [2]
    assert "Your changes to cases.csv could not be restored" in app.messages
    table(CASES)
    app = after_a_crash()
    assert [len(each.scenes) for each in app.window.document.everything] == [1]
    assert "changed" not in app.messages


def test_a_table_that_has_changed_is_named(after_a_crash, table):
    table(CASES + "3,0.5,1\n")
    assert "cases.csv has changed since Cutline read it" in after_a_crash().messages


def test_pasted_cells_stay_while_their_window_is_open(app, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    QApplication.clipboard().setText(CASES)
    app.press("Ctrl+V")
    assert main(["lessons"]) == 0
    assert len(list(tmp_path.glob("cutline-scratch-*/*/Pasted cells"))) == 1
    app.window.close()
    assert not list(tmp_path.glob("cutline-*"))


@pytest.mark.parametrize("ending", [".gif", ".srt", ".png"])
@pytest.mark.parametrize("option", ["--fps", "--seconds", "--scene", "--size"])
def test_a_number_that_makes_no_sense_is_refused(qapp, tmp_path, capsys, option, ending):
    for number in ("0", "-1", "nan", "inf", "1e308", "-1e308", "1e-320", "9" * 400):
        text = f"{number}x{number}" if option == "--size" else number
        assert main(["export", "--example", "churn", f"{option}={text}", "--to", str(tmp_path / f"a{ending}")]) == 2
        assert capsys.readouterr().err.startswith("cutline: ")


@pytest.mark.parametrize(
    ("field", "text", "problem"), [("fps", "0", "from 1 to 50 frames"), ("seconds", "1e308", "at most 1,440")]
)
def test_the_dialog_refuses_it_too(app, field, text, problem):
    app.window.exporter.ask_picture("clip")
    app.activate()
    dialog = app.top()
    app.type(getattr(dialog, field), text)
    assert problem in dialog.problem.text()


def test_an_action_that_never_pays_has_a_ratio_of_zero(launch):
    app = launch(Source(example="invoices", chosen={"action_cost": 2000, "success_share": 0.1}))
    app.view("policies.sensitivity")
    app.window.grab()
    assert app.store.results.tradeoff.ratio == 0
    assert "say -" not in app.sentence.replace("−", "-")


@pytest.fixture
def own_po(home, monkeypatch):
    monkeypatch.setattr("ui.cli.language.settings_folder", lambda: home)
    home.mkdir()
    yield lambda text: (home / "fr.po").write_text(text, encoding="utf-8")
    catalogue.use(catalogue.ENGLISH)


@pytest.mark.parametrize(
    "broken",
    [
        'msgid "{name} – Cutline"\nmsgid_plural "{other}"\nmsgstr[0] "{other}"\nmsgstr[1] "{other}"\n',
        'msgid "{name} – Cutline"\nmsgstr "' + "{name}" * 500 + '"\n',
        'msgid ""\nmsgstr "Plural-Forms: nplurals*=2; plural*=n\\n"\n',
    ],
    ids=["plural", "repeats", "header"],
)
def test_a_broken_translation_is_named_and_the_window_opens(qapp, launch, own_po, broken):
    own_po(broken)
    try:
        assert "1 part of the translation is broken" in str(speak("fr", False))
        assert launch().window.windowTitle().endswith(" – Cutline")
    finally:
        speak("en", False)


@pytest.mark.parametrize("rule", ["n/(n-4000)>0", "n>500 ? 0-5 : 0"])
def test_a_rule_for_plurals_that_fails_at_a_large_number_takes_the_last_form(own_po, rule):
    header = f'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural={rule};\\n"\n\n'
    own_po(header + 'msgid "a row"\nmsgid_plural "rows"\nmsgstr[0] "une ligne"\nmsgstr[1] "lignes"\n')
    assert main(["lessons", "--language", "fr"]) == 0
    assert (tr_n("a row", "rows", 4000), tr("Yes")) == ("lignes", "Yes")


def test_a_repeated_field_does_not_crash_a_commands_refusal(own_po, capsys):
    own_po('msgid "unrecognized arguments: {words}"\nmsgstr "{words} ? {words} !"\n')
    assert main(["lessons", "--language", "fr", "--what"]) == 2
    assert "--what" in capsys.readouterr().err
