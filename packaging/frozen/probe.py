"""`--self-test FILE.json`: use the window as a person would, write down what it showed, and quit.

FILE.answers, if there is one, lists what to type into a lesson. The probe only observes; bundle/trial.py knows what
is right.
"""

import json
import logging
import re
import sys
import time
import traceback
from collections.abc import Callable
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QImageReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QTabBar, QWidget

from engine.assets import ASSETS
from ui.qt import application
from ui.shell.window import Window

PATIENCE = 120
"""Seconds to wait for the window; an emulated processor is slow."""
LOADED_LATE = ("duckdb", "PIL", "xlsxwriter", "python_calamine", "chardet", "babel")


def attach(record: Path) -> None:
    QStandardPaths.setTestModeEnabled(True)  # leaves the user's preferences alone
    app = application()
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # which take no events from Qt

    def run() -> None:
        log = BufferingHandler(capacity=1000)
        log.setLevel(logging.ERROR)
        logging.root.addHandler(log)
        try:
            seen = _use_the_window(record)
            seen["errors"] = [log.format(entry) for entry in log.buffer]
        except Exception:
            seen = {"errors": [traceback.format_exc()]}
        try:
            record.write_text(json.dumps(seen), encoding="utf-8")
            # Only the main window: closing it may delete the others.
            for window in [each for each in app.topLevelWidgets() if isinstance(each, Window)]:
                window.close_without_asking()
        finally:
            app.exit()

    QTimer.singleShot(0, run)


def _use_the_window(record: Path) -> dict[str, Any]:
    window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, Window))
    _wait_until(lambda: (window.stage.isVisible() or window.side.is_editing) and not window.activity.is_busy)
    QTest.qWait(300)
    window.grab().save(str(record.with_suffix(".png")))
    seen = {
        "platform": QApplication.platformName(),
        "reads_svg": not QImageReader(str(ASSETS / "icons" / "cutline.svg")).read().isNull(),
        "modules": [name for name in LOADED_LATE if name in sys.modules],
        "cancel": QApplication.translate("QPlatformTheme", "Cancel"),
    }
    if window.side.is_editing:
        return seen | {"captions": _present(window, record.with_suffix(".png"))}
    if (answers := record.with_suffix(".answers")).exists():
        _hand_in(window, json.loads(answers.read_text(encoding="utf-8")), record.with_suffix(".handin"))
        return seen
    return seen | _explore(window)


def _explore(window: Window) -> dict[str, Any]:
    offered = [unit.title for unit in window.side.lessons.own_units] if window.side.showing == "lessons" else []
    if offered:
        window.menus.run("lessons")  # a course keeps its figures back while its list shows
        QTest.qWait(50)
    seen = {"lessons": offered, "opened": _reading(window), "dragged": _drag(window)}
    for tabs in _visible(window, "tabs"):
        assert isinstance(tabs, QTabBar)
        for index in range(tabs.count()):
            QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(index).center())
            QTest.qWait(50)
    return seen


def _present(window: Window, picture: Path) -> list[str]:
    """The caption of each scene. The picture is of the middle one."""
    audience, count, captions = window.presenter.audience, len(window.reel.scenes), []
    window.menus.run("present_framed")
    window.store.has_motion = False
    for index in range(count):
        _wait_until(lambda: audience.isVisible() and not audience.is_moving and not window.activity.is_busy)
        audience.repaint()
        captions.append(audience.accessibleDescription())
        if index == count // 2:
            window.grab().save(str(picture))
        window.presenter.step(1)
    return captions


def _hand_in(window: Window, answers: list[list[str]], target: Path) -> None:
    """`answers` holds the tries at each step."""
    page = window.side.lessons
    page.journal.clear()  # Windows keeps the test mode's folder from one build to the next
    page.go(0)
    for tries in answers:
        for typed in tries:
            QTest.qWait(50)
            (field,) = _visible(window, "answer")
            QTest.keyClicks(field, typed)
            QTest.keyClick(field, Qt.Key.Key_Return)
        QTest.qWait(50)
        QTest.mouseClick(page.next, Qt.MouseButton.LeftButton)
    window.menus.run("hand_in")
    (dialog,) = window.findChildren(QFileDialog)
    (name,) = dialog.findChildren(QLineEdit, "fileNameEdit")
    name.setText(str(target))
    dialog.accept()
    _wait_until(target.exists)


def _drag(window: Window) -> list[dict[str, str]]:
    (cases,), handle = _visible(window, "cases"), window.windowHandle()
    places = [cases.mapTo(window, QPoint(cases.width() * tenth // 10, cases.height() // 2)) for tenth in (2, 3, 5, 7)]
    readings = []
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=places[0])
    for place in places[1:]:
        QTest.qWait(50)
        QTest.mouseMove(handle, place)
        QTest.qWait(50)
        readings.append(_reading(window))
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=places[-1])
    return readings


def _reading(window: Window) -> dict[str, str]:
    """The number that each of the cutoff and the tiles gives to a screen reader, where it is in view."""
    return {
        name.removeprefix("tile_"): number[0].replace(",", "")
        for name in ("cutoff", "tile_tp", "tile_fp", "tile_fn", "tile_tn")
        for widget in _visible(window, name)
        if (number := re.match(r"-?[\d,]+(\.\d+)?(e-?\d+)?", widget.accessibleDescription()))
    }


def _visible(window: Window, name: str) -> list[QWidget]:
    return [widget for widget in window.findChildren(QWidget, name) if widget.isVisible()]


def _wait_until(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError("The window never got that far.")
        QApplication.processEvents()
        time.sleep(0.02)  # unlike QTest.qWait, this lets the loading thread run
