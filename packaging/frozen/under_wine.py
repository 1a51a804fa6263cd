"""A PyInstaller runtime hook. Under Wine, and only there, Qt aborts when it reads the desktop's settings."""

import ctypes
import sys

if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)
