"""Every view, lesson and dialog, played in a made-up language that is 40% longer, shows no English and cuts no text."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel

from engine.analysis.settings import VIEWS
from engine.cases import Reading
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from engine.text import catalogue, numbers
from engine.text.sentences import tr
from tests import made_up
from tests.reading import Reader
from ui.dialogs.base import Dialog
from ui.qt import follow_language
from ui.shell.speech import speak
from ui.widgets.activity import Activity

ENGLISH_WORD = re.compile(r"(?<![\w-])[A-Za-z]{2,}(?!\w)")
QT_KEYS = "Ctrl Tab Esc PgUp PgDown Backspace Space"  # Qt names them, and has no words for this language
CLASS = Path(__file__).parents[1] / "fixtures" / "class-1"
NO_LANGUAGE = re.compile(r"Cutline|(Ctrl|Alt|Shift)\+\w+|--[a-z-]+|\{[\w.]+[|}]")


@pytest.fixture(autouse=True)
def made_up_language(home, launch):
    made_up.install(home)
    assert speak("lb", is_clinical=False) is None
    yield
    catalogue.use(catalogue.ENGLISH)
    follow_language()


def faults(reader, allowed=()):
    english = {
        f"English: {text}"
        for text in reader.texts()
        if not set(ENGLISH_WORD.findall(NO_LANGUAGE.sub("", text))) <= set(re.findall(r"[A-Za-z]+", " ".join(allowed)))
    }
    return english | {f"Cut: {text}" for text in reader.cut()}


@pytest.mark.parametrize("example", ["churn", "lending"])
def test_every_view(launch, monkeypatch, example):
    app = launch(Source(example=example))
    reader, found = Reader(app, monkeypatch), {}
    for view in VIEWS:
        app.view(view)
        found |= dict.fromkeys(faults(reader) - found.keys(), view)
    assert not found, "\n".join(f"{view}: {fault}" for fault, view in found.items())


def test_every_lesson(app, monkeypatch):
    reader, page, found = Reader(app, monkeypatch), app.window.side.lessons, {}
    app.window.findChild(Activity).setMaximumWidth(0)  # on a slow machine it takes the summary's room for a moment
    for name, lesson in built_in_lessons().items():
        page.start(replace(lesson, student="7"))
        app.settle()
        for index, step in enumerate(lesson.steps):
            page.go(index)
            app.settle()
            asked = faults(reader, [step.code])
            for answer in page.card.answers:
                answer.click()
            app.settle()
            answered = faults(reader, [step.code]) if step.question else set()
            found |= dict.fromkeys((asked | answered) - found.keys(), f"{name} {index + 1}")
        page.go(len(lesson.steps))
        app.pump()
        found |= dict.fromkeys(faults(reader) - found.keys(), name)
    assert not found, "\n".join(f"{step}: {fault}" for fault, step in found.items())


def test_a_lesson_names_an_examples_segments_in_the_language(app):
    page = app.window.side.lessons
    page.start(next(lesson for lesson in built_in_lessons().values() if lesson.title.startswith("What averages")))
    app.settle()
    page.go(1)
    app.settle()
    app.choose(app.named("lesson_segment"), made_up.made_up("Retired"))
    assert app.store.settings.display.segment == "Retired"
    app.press("F4")
    assert app.named("lesson_segment").currentText() == made_up.made_up("Self-employed")
    assert made_up.made_up("Self-employed") in " ".join(each.text() for each in page.findChildren(QLabel))


def rows(columns="id,s,y"):
    """Of one letter each, so that no cell reads as English."""
    cells = ({"id": at, "s": at / 400, "t": at / 400, "y": int(at * 7 % 400 < at)} for at in range(400))
    return "\n".join([columns, *(",".join(str(row[name]) for name in columns.split(",")) for row in cells)])


class Tour:
    """Reads each dialog that is opened, and notes its kind."""

    def __init__(self, app, monkeypatch, allowed):
        self.app, self.reader, self.allowed, self.found, self.kinds = app, Reader(app, monkeypatch), allowed, {}, set()

    def look(self, place):
        self.app.activate()
        self.app.settle()
        assert not self.app.all(QFileDialog)
        self.kinds.add(type(self.app.top()))
        self.found |= dict.fromkeys(faults(self.reader, self.allowed) - self.found.keys(), place)

    def close(self):
        for dialog in self.app.all(QDialog):
            dialog.reject()
        self.app.activate()

    def visit(self, action, file=None):
        self.app.window.menus.run(action)
        if file:
            self.app.settle()
            self.app.name_file(file)
        self.look(action)
        self.close()

    def check(self):
        assert not self.found, "\n".join(f"{place}: {fault}" for fault, place in self.found.items())


def test_every_dialog(launch, monkeypatch, table, tmp_path):
    reading = Reading(score="s", label="y")
    app = launch(Source(table(rows(), "q.csv"), reading=reading, chosen={"miss_cost": 60, "false_alarm_cost": 15}))
    tour = Tour(app, monkeypatch, ["csv cutline handin course swapper id utf", QT_KEYS, numbers.day(date.today())])
    app.window._preferences.prefer(figure_choices={"panel": "dots"}, clip_choices={"panel": "dots"})
    app.type("cutoff", "0,3")
    for action in ("columns", "memo", "figure", "clip", "browse.tp", "pin", "glossary", "keys", "save", "lessons"):
        tour.visit(action)
    app.click(tr("Clear progress"))
    tour.look("question")
    tour.close()
    tour.visit("apply", table(rows("id,s"), "n.csv"))
    (tmp_path / "e.csv").write_bytes("id,s\nñ,0.9\n".encode("cp1252"))
    app.window.menus.run("apply")
    app.settle()
    app.name_file(tmp_path / "e.csv")
    tour.look("accented cells")
    app.choose(app.top().encodings, tr("Any language (Unicode, UTF-8)"))
    tour.look("which encoding")
    tour.close()
    for answer in (tr("Yes, they were acted on"), tr("No, they were left alone")):
        app.window.menus.run("check")
        app.settle()
        app.name_file(table(rows(), "c.csv"))
        tour.look("whether acted on")
        app.click(answer)
        tour.look("check")
        tour.close()
    app.drop(table(rows("id,t"), "t.csv"))
    tour.look("which decision")
    app.click(tr("Use the open decision"))
    tour.look("which column")
    tour.close()
    app.window.menus.run("save_decision")
    app.name_file(tmp_path / "d.cutline")
    app.window.stage.notices.say("")
    app.drop(tmp_path / "d.cutline")
    tour.look("decision")
    tour.close()
    tour.allowed.append(" ".join(path.read_text(errors="ignore") for path in CLASS.glob("*.handin")))
    tour.visit("gradebook", CLASS)
    tour.visit("worksheets")
    tour.visit("set_assignment")
    tour.check()
    assert tour.kinds >= {Dialog, *Dialog.__subclasses__()}


def test_the_story_editor(launch, monkeypatch):
    app = launch(Source(story="costs"))
    tour = Tour(app, monkeypatch, [])
    app.window.menus.run("edit_story")
    tour.look("title card")
    app.click(app.named("scene_teach"))
    app.click(app.named("scene_starts_lesson"))
    tour.look("start of a lesson")
    app.window.side._reel.choose(2)
    tour.look("scene")
    for task in ("Choose an answer", "Work out a figure", "Write a short answer", "Reach a goal"):
        app.choose(app.named("scene_task"), tr(task))
        tour.look(task)
    app.click(app.named("scene_staging"))
    app.choose(app.named("scene_data"), tr("Sandbox"))
    tour.look("sandbox")
    tour.check()
    app.type("scene_hold", "2.5")
    assert (app.named("scene_hold").text(), app.window.document.scenes[2].hold) == ("2,5", 2.5)


def test_the_list_of_lessons_and_the_sandbox(app, monkeypatch):
    tour = Tour(app, monkeypatch, [])
    for page in ("lessons", "sandbox", "scenes"):
        tour.visit(page)
    tour.check()
