"""Every view and lesson, played in a made-up language that is 40% longer, shows no English and cuts no text."""

import re
from dataclasses import replace

import pytest

from engine.analysis.settings import VIEWS
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from engine.text import catalogue
from tests import made_up
from tests.reading import Reader
from ui.qt import follow_language
from ui.shell.speech import speak

ENGLISH_WORD = re.compile(r"(?<![\w-])[A-Za-z]{2,}(?!\w)")
NO_LANGUAGE = re.compile(r"Cutline|(Ctrl|Alt|Shift)\+\w+|--[a-z-]+")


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


def data_of(app):
    """The cells of a data set are not translated."""
    cases = app.store.results.study.cases
    return [*(cases.segments.names if cases.segments else ()), cases.reading.score or "", cases.reading.compare or ""]


@pytest.mark.parametrize("example", ["churn", "lending"])
def test_every_view(launch, monkeypatch, example):
    app = launch(Source(example=example))
    reader, found = Reader(app, monkeypatch), {}
    for view in VIEWS:
        app.view(view)
        found |= dict.fromkeys(faults(reader, data_of(app)) - found.keys(), view)
    assert not found, "\n".join(f"{view}: {fault}" for fault, view in found.items())


def test_every_lesson(app, monkeypatch):
    reader, page, found = Reader(app, monkeypatch), app.window.side.lessons, {}
    for name, lesson in built_in_lessons().items():
        page.start(replace(lesson, student="7"))
        app.settle()
        for index, step in enumerate(lesson.steps):
            page.go(index)
            app.settle()
            asked = faults(reader, [*data_of(app), step.code])
            for answer in page.card.answers:
                answer.click()
            app.settle()
            answered = faults(reader, [*data_of(app), step.code]) if step.question else set()
            found |= dict.fromkeys((asked | answered) - found.keys(), f"{name} {index + 1}")
        page.go(len(lesson.steps))
        app.pump()
        found |= dict.fromkeys(faults(reader, data_of(app)) - found.keys(), name)
    assert not found, "\n".join(f"{step}: {fault}" for fault, step in found.items())
