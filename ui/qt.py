"""The one Qt application, for the window or for an export."""

import os
import sys
from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from engine.text.catalogue import speech
from engine.text.conventions import is_english
from ui.theme import font


@cache
def application(offscreen: bool = False) -> QApplication:
    """Windows always has a display, and its offscreen platform sees none of the system's fonts."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        # Above 64 pixels Qt would fill each glyph's outline afresh, as with a tile's count on a high-DPI screen.
        os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "256")
        # Qt would hand the tall, thin strip of a move to other threads, and wait far longer than it takes to draw.
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
        flags = ["-platform", "offscreen"] if offscreen and sys.platform != "win32" else []
        app = QApplication(["Cutline", *flags])
    app.setApplicationName("Cutline")
    app.setStyle("Fusion")
    app.setFont(font())
    return app


def follow_language() -> None:
    """Qt's own dialogs, menus and names of keys, where Qt has the language in use."""
    app, code = QApplication.instance() or application(), speech().language.code
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
        earlier.setParent(None)
    QLocale.setDefault(QLocale("en" if is_english(code) else code))
    translator, folder = QTranslator(), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if not is_english(code) and translator.load(QLocale(), "qtbase", "_", folder):
        translator.setParent(app)
        app.installTranslator(translator)
