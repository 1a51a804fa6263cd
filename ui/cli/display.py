"""Finds out whether a window can open, since Qt aborts the whole process when it cannot."""

import ctypes
import os
import sys

from engine.text.sentences import tr


def why_no_display() -> str | None:
    if sys.platform in ("win32", "darwin") or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return None
    if os.environ.get("WAYLAND_DISPLAY"):
        return None
    name = os.environ.get("DISPLAY")
    if not name:
        return tr("There is no display, so this is the report instead of the window.")
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return tr("The X11 libraries are missing, so this is the report instead of the window.")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return (
        tr("The display {name} does not answer, so this is the report instead of the window.", name=name)
        if failed
        else None
    )
