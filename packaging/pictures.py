"""Renews the README's pictures in docs/images: the window as it opens, and a clip from a built-in story."""

import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from PySide6.QtCore import QStandardPaths
from PySide6.QtTest import QTest

from engine.source import Source
from ui.cli.terminal import counter, on_this_thread
from ui.export.request import Request
from ui.export.run import export
from ui.qt import application
from ui.shell.window import Window
from ui.state.preferences import Preferences

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def write_window() -> None:
    window = Window(Preferences(has_motion=False, was_invited=True), Source(), None)
    window.show()
    window.resize(1366, 768)
    QTest.qWait(1000)
    window.grab().save(str(IMAGES / "window.png"))
    window.close_without_asking()


def write_clip() -> None:
    work = Source(story="precision-and-recall").open()
    names = [scene.name for scene in work.scenes]
    scenes = work.scenes[names.index("The cutoff") : names.index("A high cutoff") + 1]
    request = Request(IMAGES / "sweep.gif", size=(768, 432), fps=Fraction(12))
    export(replace(work, scenes=scenes), request, "light", on_this_thread, counter)


if __name__ == "__main__":
    QStandardPaths.setTestModeEnabled(True)  # keeps the window away from your own settings
    application(offscreen=True)
    write_window()
    write_clip()
