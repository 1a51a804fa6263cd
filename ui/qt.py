"""The one Qt application, for the window or for an export."""

import os
import sys
from functools import cache

from PySide6.QtWidgets import QApplication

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
        app = QApplication(["Cutline", *["-platform", "offscreen"] * (offscreen and sys.platform != "win32")])
    app.setApplicationName("Cutline")
    app.setStyle("Fusion")
    app.setFont(font())
    return app
