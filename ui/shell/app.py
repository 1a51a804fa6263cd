"""Starts Qt and the log, and keeps the window alive through unexpected errors."""

import logging
import signal
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engine.assets import ASSETS
from engine.source import Source
from engine.teaching.lessons import Lesson
from engine.text.errors import no_memory
from engine.text.sentences import paragraph, tr
from ui.qt import application
from ui.shell.speech import speak_at_start
from ui.shell.window import Window
from ui.state.preferences import folder, load_preferences

SETTLED_MS = 700
LAPTOP_HEIGHT = 850
"""On a lower screen the window opens maximized."""


def run(source: Source, lesson: Lesson | None) -> int:
    app = application()
    app.setWindowIcon(QIcon(str(ASSETS / "icons" / "cutline.svg")))
    log = start_log()
    preferences = load_preferences()
    faults = speak_at_start(preferences)
    window = Window(preferences, source, lesson)
    if faults:
        window.say_later(faults.text.written("window"))
    if not preferences.was_invited:
        preferences.prefer(was_invited=True)
    report_errors_to(window, log)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would not see Ctrl+C while Qt waits
    is_laptop = window.screen().availableSize().height() < LAPTOP_HEIGHT and app.platformName() != "offscreen"
    window.showMaximized() if is_laptop else window.show()
    window.recovery.offer()
    QTimer.singleShot(SETTLED_MS, window, window.stage.prepare_views)
    return QApplication.exec()


def start_log() -> Path | None:
    """Where the log is; None if it cannot be written."""
    path = folder() / "cutline.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8")
    except OSError:
        return None
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s", force=True)
    return path


def report_errors_to(window: Window, log: Path | None) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("Unexpected error", exc_info=(kind, error, trace))
        cause = tr("Something went wrong inside Cutline ({kind}: {error}).", kind=kind.__name__, error=str(error))
        cause = str(no_memory()) if isinstance(error, MemoryError) else cause
        details = tr("The details are in {path}.", path=log) if log else ""
        window.say_later(paragraph(cause, tr("Your work is kept."), details))

    sys.excepthook = report
