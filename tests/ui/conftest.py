import gc
import json
from pathlib import Path
from types import SimpleNamespace

import miniaudio
import pytest

from engine.source import Source
from tests.driver import Driver
from tests.months import history
from ui.cli.commands import main
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences
from ui.teaching.editor import playback


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The folder of the preferences."""
    folder = tmp_path / "home"
    monkeypatch.setattr(preferences, "folder", lambda: folder)
    return folder


@pytest.fixture
def launch(qapp, qtbot):
    """Opens windows. Through `qtbot`, an error inside Qt's event loop fails the test."""
    application()
    drivers = []

    def open_window(source=None, lesson=None, size=(1366, 745), motion=False, **chosen):
        stored = preferences.load_preferences()
        stored.has_motion = motion
        drivers.append(Driver(Window(stored, source or Source(chosen=chosen), lesson), size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.close()
    drivers.clear()
    gc.collect()  # here, and not on some later test's worker thread
    gc.freeze()  # or each collection would pass over all that the earlier tests imported and cached


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def table(tmp_path):
    def write(text, name="cases.csv"):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Gives the JSON, or the message of a refusal."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code, (out, said) = main([str(word) for word in words]), capsys.readouterr()
        return said if code else json.loads(out) if "--json" in words else out

    return run


@pytest.fixture
def decide(run, table):
    def decide(*flags, text=None):
        assert run("export", table(text or history(0), "q3.csv"), *flags, "--to", "d.cutline") == ""
        return Path("d.cutline").absolute()

    return decide


@pytest.fixture
def speaker(monkeypatch):
    """A sound device and a clock, which both run only as far as `play` says."""
    speaker = SimpleNamespace(now=0.0, heard=b"", running=False)

    def play(seconds):
        speaker.now += seconds
        if speaker.running:
            speaker.heard += speaker.feed.send(round(seconds * 48_000))

    speaker.play, speaker.close = play, lambda: vars(speaker).update(running=False)
    speaker.start = lambda feed: vars(speaker).update(feed=feed, running=True, heard=b"")
    monkeypatch.setattr(miniaudio, "PlaybackDevice", lambda **_: speaker)
    monkeypatch.setattr(playback, "monotonic", lambda: speaker.now)
    return speaker
