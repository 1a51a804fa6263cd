"""Time a key that is typed into a caption, in a story of 20 scenes and in one of 200, and the same in a course."""

import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from PySide6.QtTest import QTest
from targets import Targets

from engine.analysis.work import MOST_SCENES, Scene
from engine.source import Source
from tests.driver import Driver
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences

TYPED = "The cutoff decides who is flagged"
KEY_SECONDS = 0.12


def editing(count, is_course):
    app = Driver(Window(preferences.load_preferences(), Source()), (1366, 745))
    moved = app.store.results.moved
    scenes = [Scene(f"Scene {at}", moved(round(at / count, 3)), caption=f"Caption {at}") for at in range(count)]
    scenes[-5] = replace(scenes[-5], caption="")
    if is_course:
        scenes[::10] = (replace(card, is_title=True, starts_lesson=True) for card in scenes[::10])
    app.window.document.edit_scenes(tuple(scenes))
    app.window.side.edit_story()
    app.window.reel.choose(count - 5)
    app.settle()
    app.until(lambda: not app.window.side.scenes.is_drawing)
    return app


def typing(app):
    """Milliseconds of the processor for each key at a typist's pace, with all that it sets off on any thread.

    The first key is given apart: it makes room for the caption, which can change the size of every scene's dots.
    """
    field, times = app.named("scene_caption"), []
    for letter in TYPED:
        began, due = time.process_time(), time.monotonic() + KEY_SECONDS
        QTest.keyClicks(field, letter)
        app.pump()
        while time.monotonic() < due:
            time.sleep(0.01)
            app.pump()
        times.append(time.process_time() - began)
    return times[0] * 1000, np.mean(times[1:]) * 1000


def main():
    application(offscreen=not os.environ.get("DISPLAY"))
    targets = Targets()
    for kind, is_course in (("story", False), ("course", True)):
        costs = []
        for count in (20, MOST_SCENES):
            app = editing(count, is_course)
            first, later = typing(app)
            app.close()
            costs.append(later)
            print(f"In a {kind} of {count} scenes, the first key takes {first:.0f} ms, and a later one {later:.0f} ms.")
        targets.at_most(f"A key in a {kind} of {MOST_SCENES} scenes, against 20", costs[1] / costs[0], 1.25)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        preferences.folder = lambda: Path(home)
        sys.exit(main())
