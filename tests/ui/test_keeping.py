"""Nothing that a user has made is lost: not by quitting, opening, saving, a second window or a crash."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.state.preferences import load_preferences

IDS = "id,score,label\n007,0.9,1\n008,0.3,0\n"
CRASH = """
import os, pathlib, sys
from engine.source import Source
from tests.driver import Driver
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences
from PySide6.QtWidgets import QApplication
folder = pathlib.Path(sys.argv[1])
preferences.folder = lambda: folder / "home"
application()
app = Driver(Window(preferences.Preferences(has_motion=False), Source(folder / "cases.csv")))
exec(sys.argv[2])
app.until(lambda: not app.window.recovery.is_behind)
os._exit(9)
"""


def question(app):
    return " ".join(label.text() for label in app.top().findChildren(QLabel))


def save_with_ids(app, path):
    app.press("Ctrl+S")
    app.top().list.setFocus()
    app.press("Space")
    app.click("Save…")
    app.name_file(path)


def held_back(monkeypatch, name, real):
    """Makes `real` wait, on its worker, for the event that this returns."""
    release = threading.Event()
    monkeypatch.setattr(name, lambda *given: release.wait(60) and real(*given))
    return release


@pytest.fixture
def saved(launch, table, tmp_path):
    app = launch(Source(table(IDS)))
    save_with_ids(app, tmp_path / "plan.cutline")
    return app, tmp_path / "plan.cutline"


@pytest.fixture
def crash(table, tmp_path, launch):
    def after(acts):
        table(IDS)
        root = Path(__file__).parents[2]
        run = subprocess.run([sys.executable, "-c", CRASH, tmp_path, acts], cwd=root, capture_output=True, text=True)
        assert run.returncode == 9, run.stderr
        app = launch()
        app.window.recovery.offer()
        app.activate()
        return app

    return after


def test_an_edit_to_saved_work_is_marked_and_asked_about(saved):
    app, path = saved
    app.press("Ctrl+2")
    assert app.window.windowTitle() == "plan.cutline – Cutline"
    app.press("Ctrl+1")
    app.type("miss_cost", "9")
    assert app.window.windowTitle() == "plan.cutline* – Cutline"
    app.press("Ctrl+Z")
    assert app.window.windowTitle() == "plan.cutline – Cutline"
    app.press("Ctrl+Y", "Ctrl+L", "Return", "Ctrl+Q")
    assert "changes to plan.cutline are not saved" in question(app)
    app.click("Save")
    assert (app.window.isVisible(), Source(path).open().results.settings.assumptions.miss_cost) == (False, 9)


def test_saving_again_keeps_the_ids_after_the_source_has_changed(saved, table):
    app, path = saved
    table("id,score,label\nX,0.5,1\n")
    app.press("End", "Ctrl+S", "Return")
    results = Source(path).open().results
    assert (results.settings.cutoff, results.study.cases.origin.columns) == (None, ("id",))


def test_enter_does_not_give_up_columns_that_can_no_longer_be_read(launch, table, tmp_path):
    app = launch(Source(table(IDS)))
    table("id,score,label\nX,0.5,1\n")
    save_with_ids(app, tmp_path / "plan.cutline")
    app.activate()
    assert "has changed" in question(app)
    app.press("Return")
    assert not (tmp_path / "plan.cutline").exists()


def test_a_dotted_name_gets_its_ending_and_asks_before_replacing(app, tmp_path):
    earlier = tmp_path / "plan_v1.2.cutline"
    earlier.write_text("earlier")
    for answer, is_replaced in (("Cancel", False), ("Replace", True)):
        app.press("Ctrl+Shift+S")
        app.name_file(tmp_path / "plan_v1.2")
        assert "plan_v1.2.cutline already exists" in question(app)
        app.click(answer)
        assert (earlier.read_bytes() != b"earlier") == is_replaced
    assert app.window.windowTitle() == "plan_v1.2.cutline – Cutline"


def test_quitting_waits_for_a_save(saved, monkeypatch):
    from engine.files.saved.archive import save_work

    app, path = saved
    release = held_back(monkeypatch, "engine.files.saved.archive.save_work", save_work)
    app.press("End", "Ctrl+S", "Ctrl+Q", wait=False)
    assert app.window.isVisible()
    release.set()
    app.settle()
    assert (app.window.isVisible(), Source(path).open().results.settings.cutoff) == (False, None)


def test_a_scene_added_while_a_file_loads_is_asked_about(app, table, monkeypatch):
    release = held_back(monkeypatch, "engine.source.Source.open", Source.open)
    app.drop(table(IDS), wait=False)
    app.press("Ctrl+M", wait=False)
    release.set()
    app.settle()
    app.click("Cancel")
    assert (sum(app.tiles), len(app.window.document.scenes)) == (4000, 1)


def test_reopening_the_file_that_is_being_left_shows_what_was_just_saved(saved):
    app, path = saved
    app.press("End")
    app.drop(path)
    app.click("Save")
    assert (app.cutoff, app.window.windowTitle()) == (None, "plan.cutline – Cutline")


def test_unsaved_scenes_wait_through_a_lesson_without_a_question(launch, table):
    app = launch(Source(table(IDS)))
    app.press("Ctrl+M", "Ctrl+L", "Return")
    assert (app.top(), app.window.windowTitle()) == (app.window, "The waiting room – Cutline")
    app.choose(app.window.top_bar.chooser, "cases.csv")
    assert (len(app.window.document.scenes), app.window.windowTitle()) == (1, "cases.csv* – Cutline")


def test_a_table_opens_with_its_last_costs_however_it_is_opened(launch, table):
    path = table(IDS)
    first = launch(Source(path))
    first.type("miss_cost", "$60")
    first.drop(path)
    assert first.named("miss_cost").text() == "$60"
    first.window.close()
    later = launch(Source(path, chosen={"false_alarm_cost": 4}))
    assert [later.named(name).text() for name in ("miss_cost", "false_alarm_cost")] == ["$60", "$4"]


def test_two_windows_keep_each_others_preferences_and_progress(launch, table):
    one, other = launch(lesson=built_in_lessons()["accuracy-trap"]), launch()
    other.window.menus.run("theme.dark")
    other.drop(table(IDS))
    one.activate()
    one.press("F4")
    other.window.menus.run("larger")
    stored = load_preferences()
    assert (stored.theme, stored.text_size) == ("dark", 1.15)
    assert [record.done for record in other.window.side.lessons.journal.records.values()] == [{0}]
    assert [Path(each.path).name for each in stored.recent] == ["cases.csv"]


def test_preferences_keep_what_a_later_release_wrote(app, home):
    home.mkdir(exist_ok=True)
    (home / "preferences.json").write_text(json.dumps({"version": 2, "later": [1]}))
    app.window.menus.run("theme.dark")
    assert json.loads((home / "preferences.json").read_text()) == {"version": 2, "later": [1], "theme": "dark"}


def test_costs_and_scenes_come_back_after_a_crash_in_a_lesson(crash, launch, tmp_path):
    app = crash("""
app.type("miss_cost", "$60"); app.press("Ctrl+M", "Ctrl+S"); app.top().list.setFocus(); app.press("Space")
app.click("Save…"); app.name_file(folder / "plan.cutline")
app.type("miss_cost", "70"); app.press("Ctrl+D", "End", "Ctrl+M", "Ctrl+L", "Return")
(folder / "cases.csv").unlink()
""")
    assert "changes to plan.cutline" in question(app)
    app.click("Restore them")
    assert (app.window.windowTitle(), app.named("miss_cost").text()) == ("plan.cutline* – Cutline", "$70")
    app.press("Ctrl+S")
    work = Source(tmp_path / "plan.cutline").open()
    assert [scene.settings.cutoff for scene in work.scenes] == [0.5, None]
    assert work.results.study.cases.origin.columns == ("id",)
    later = launch()
    later.window.recovery.offer()
    assert later.top() is later.window


def test_a_pinned_option_comes_back_after_a_crash(crash):
    app = crash("""app.press("Ctrl+Shift+P"); app.type("option_name_0", "Today")""")
    app.click("Restore them")
    assert [pin.name for pin in app.store.settings.options] == ["Today"]
    app.press("Ctrl+Q")
    assert "not saved" in question(app)


def test_a_table_and_a_story_that_waits_beside_it_both_come_back_after_a_crash(crash):
    app = crash("""
chooser = app.window.top_bar.chooser
app.press("Ctrl+M"); app.choose(chooser, "Spam"); app.press("Ctrl+M", "Ctrl+M"); app.choose(chooser, "cases.csv")
""")
    app.click("Restore them")
    assert [len(each.scenes) for each in app.window.document.everything] == [2, 1]


def test_pasted_cells_come_back_after_a_crash(crash):
    app = crash("""
QApplication.clipboard().setText("score,label\\n0.9,1\\n0.8,1\\n0.2,1\\n0.1,0")
app.press("Ctrl+V"); app.type("miss_cost", "5")
""")
    app.click("Restore them")
    assert (app.tiles, app.named("miss_cost").text()) == ((2, 0, 1, 1), "5")
    app.press("Ctrl+Q")
    assert "not saved" in question(app)


def test_the_next_start_removes_a_killed_saves_draft_and_can_discard_its_work(crash, tmp_path, home):
    app = crash("""
app.press("Ctrl+M", "Ctrl+S"); app.click("Save…")
import engine.files.saved.archive as archive
archive._write_array = lambda *_: os._exit(9)
app.name_file(folder / "plan.cutline")
""")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["cases.csv", "home"]
    app.click("Discard them")
    assert not list((home / "unsaved").iterdir())


def test_the_work_of_a_window_that_is_still_open_is_not_offered(launch):
    launch().press("Ctrl+M")
    other = launch()
    other.window.recovery.offer()
    assert other.top() is other.window
