"""Finds out whether a window can open, since Qt aborts the whole process when it cannot."""

import ctypes
import os
import sys

from engine.text.errors import InputError
from engine.text.sentences import Paragraph, Text, paragraph, tr
from ui.cli import desktop


def why_no_display() -> str | None:
    """Where one can, Qt is told which of the desktop's platforms to use."""
    if sys.platform in ("win32", "darwin"):
        return None
    reasons = []
    for platform in desktop.platforms():
        if missing := desktop.missing_of(desktop.needs_of(platform)):
            reasons.append(paragraph(tr("This is the report instead of the window."), str(_lacking(missing))))
        elif platform == "xcb" and not _x11_answers():
            name = os.environ["DISPLAY"]
            reasons.append(
                tr("The display {name} does not answer, so this is the report instead of the window.", name=name)
            )
        else:
            asked = os.environ.get("QT_QPA_PLATFORM", "")
            if reasons or not asked.startswith(platform):
                os.environ["QT_QPA_PLATFORM"] = platform
            return None
    return reasons[0] if reasons else tr("There is no display, so this is the report instead of the window.")


def require_drawing() -> None:
    """An export needs no display, but Qt does not load without these."""
    if sys.platform == "linux" and (missing := desktop.missing_of(desktop.FOR_DRAWING)):
        raise InputError("missing_libraries", _lacking(missing))


def _lacking(missing: list[desktop.Dependency]) -> Paragraph:
    advice = Text("Install them with your system's package manager.")
    if command := desktop.command_for(missing):
        advice = Text("Install them with: {command}", command=command)
    return Paragraph((Text("This system lacks {files}.", files=", ".join(need.file for need in missing)), advice))


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
