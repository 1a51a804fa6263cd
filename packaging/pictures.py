"""Renews the manual's pictures in docs/images from the running program: a folder for each language, and a clip."""

import sys
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from engine.assets import MANUAL
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.cli.terminal import counter, on_this_thread
from ui.export.request import Request
from ui.export.run import export
from ui.qt import application
from ui.shell.speech import speak
from ui.shell.window import Window
from ui.state.preferences import Preferences
from ui.wording.languages import SHIPPED

IMAGES = MANUAL / "images"
SETTLING = 2500
"""The milliseconds in which the window's workers finish, with room to spare."""


@dataclass(frozen=True)
class Picture:
    """The window after a `command` of its menus, or the dialog which that opens."""

    source: Source = field(default_factory=Source)
    lesson: str | None = None
    command: str | None = None
    scene: int | None = None


PICTURES = {
    "window": Picture(),
    "policies": Picture(Source(chosen={"view": "policies.costs"})),
    "memo": Picture(command="memo"),
    "lesson": Picture(lesson="four-outcomes"),
    "assignment": Picture(command="set_assignment"),
    "editor": Picture(Source(story="costs"), scene=5),
}


def taken(picture: Picture) -> QImage:
    lesson = built_in_lessons()[picture.lesson] if picture.lesson else None
    window = Window(Preferences(has_motion=False, was_invited=True), picture.source, lesson)
    window.show()
    window.resize(1366, 768)
    QTest.qWait(SETTLING)
    if picture.command:
        window.menus.run(picture.command)
    if picture.scene:
        window.reel.choose(picture.scene)
    QTest.qWait(SETTLING)
    dialogs = [each for each in window.findChildren(QDialog) if each.isVisible()]
    image = (dialogs[0] if dialogs else window).grab().toImage()
    window.close_without_asking()
    return image


def write_pictures(language: str) -> None:
    speak(language, is_clinical=False)
    (IMAGES / language).mkdir(exist_ok=True)
    for name, picture in PICTURES.items():
        taken(picture).save(str(IMAGES / language / f"{name}.png"), quality=0)


def write_clip() -> None:
    work = Source(story="precision-and-recall").open()
    names = [scene.name for scene in work.scenes]
    scenes = work.scenes[names.index("The cutoff") : names.index("A high cutoff") + 1]
    request = Request(IMAGES / "sweep.gif", size=(768, 432), fps=Fraction(12))
    export(replace(work, scenes=scenes), request, "light", on_this_thread, counter)


if __name__ == "__main__":
    QStandardPaths.setTestModeEnabled(True)  # keeps the window away from your own settings
    application(offscreen=True)
    write_clip()
    for code in sys.argv[1:] or ["en", *sorted(path.stem for path in SHIPPED.glob("*.po"))]:
        write_pictures(code)
