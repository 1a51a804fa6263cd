"""The one Qt application, for the window or for an export."""

import sys
from functools import cache

from PySide6.QtWidgets import QApplication

from ui.theme import font


@cache
def application(offscreen: bool = False) -> QApplication:
    """Windows always has a display, and its offscreen platform sees none of the system's fonts."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["Cutline", *["-platform", "offscreen"] * (offscreen and sys.platform != "win32")])
    app.setApplicationName("Cutline")
    app.setStyle("Fusion")
    app.setFont(font())
    return app
