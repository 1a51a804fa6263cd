"""`--self-test FILE.json`: use the window as a person would, write down what it showed, and quit.

It only observes; bundle/trial.py knows the right answers.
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
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from engine.assets import ASSETS
from ui.qt import application
from ui.shell.window import Window

PATIENCE = 120
"""Seconds to wait for the data to show; an emulated processor is slow."""
LOADED_LATE = ("duckdb", "PIL", "xlsxwriter", "python_calamine", "chardet", "babel")


def attach(record: Path) -> None:
    QStandardPaths.setTestModeEnabled(True)  # leaves the user's preferences alone
    app = application()

    def run() -> None:
        log = BufferingHandler(capacity=1000)
        log.setLevel(logging.ERROR)
        logging.root.addHandler(log)
        try:
            seen = _use_the_window(record.with_suffix(".png"))
            seen["errors"] = [log.format(entry) for entry in log.buffer]
        except Exception:
            seen = {"errors": [traceback.format_exc()]}
        record.write_text(json.dumps(seen), encoding="utf-8")
        try:
            # Only the main window: closing it may delete the others.
            for window in [each for each in app.topLevelWidgets() if isinstance(each, Window)]:
                window.close_without_asking()
        finally:
            app.exit()

    QTimer.singleShot(0, run)


def _use_the_window(picture: Path) -> dict[str, Any]:
    window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, Window))
    _wait_until(lambda: window.stage.isVisible() and not window.activity.is_busy)
    QTest.qWait(300)
    seen = {
        "platform": QApplication.platformName(),
        "reads_svg": not QImageReader(str(ASSETS / "icons" / "cutline.svg")).read().isNull(),
        "modules": [name for name in LOADED_LATE if name in sys.modules],
        "in_lesson": window.side.showing == "lessons" and window.side.lessons.course is not None,
        "opened": _reading(window),
        "dragged": _drag(window),
    }
    window.grab().save(str(picture))
    for tabs in _visible(window, "tabs"):
        assert isinstance(tabs, QTabBar)
        for index in range(tabs.count()):
            QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(index).center())
            QTest.qWait(50)
    return seen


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
            raise TimeoutError("The window never showed its data.")
        QApplication.processEvents()
        time.sleep(0.02)  # unlike QTest.qWait, this lets the loading thread run
