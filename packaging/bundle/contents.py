"""What an app leaves out of all that PyInstaller finds."""

import re
import sys
from pathlib import PurePath

from bootstrap.project import ROOT

UNUSED_MODULES = [
    "av",  # its wheel carries GPL encoders
    "miniaudio",  # it would only play what av decodes
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),  # the program never uses the network
    "pkg_resources",  # Babel names it as a fallback, and it cannot start without setuptools
    *("tkinter", "readline", "curses", "sqlite3", "setuptools", "PySide6.QtUiTools", "PySide6.QtDBus"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "duckdb.experimental"),
]

MICROSOFT_RUNTIME = re.compile(r"(?i)(vcruntime|msvcp|concrt)140(_\w+)?\.dll")

_PLUGINS = re.compile(
    r"/(platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\."
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"  # accents and other scripts, typed on Linux
    r"|platformthemes/libqxdgdesktopportal"  # the desktop's own file dialog
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/libbradient)"
)
_LANGUAGES = "|".join(path.stem for path in (ROOT / "assets" / "languages").glob("*.po"))
_UNUSED_FILES = re.compile(
    rf"PySide6/(Qt/)?(translations/(?!qtbase_({_LANGUAGES})\.qm$)|plugins/styles/)|opengl32sw\.dll$|^docs/.*\.gif$"
)
_PART_OF_WINDOWS = re.compile(r"(?i)(.*/)?(ucrtbase|api-ms-win-.*)\.dll")
_PART_OF_LINUX = re.compile(
    r"lib(stdc\+\+|gcc_s|z|zstd|lzma|lz4|expat|fontconfig|freetype|png16|brotli\w+|g\w+-2\.0|pcre2-8"
    r"|dbus-1|systemd|cap|gcrypt|gpg-error|X11|X11-xcb|Xau|Xdmcp|bsd|md|wayland-\w+)\.so[.\d]*"
)
"""Every desktop has these. An older copy in the app would be loaded into that desktop's newer libraries."""


def is_used_plugin(source: str) -> bool:
    return bool(_PLUGINS.search(PurePath(source).as_posix()))


def is_carried(destination: str, _source: str, kind: str) -> bool:
    name = PurePath(destination).as_posix()
    if kind == "SYMLINK" and sys.platform == "linux":  # a USB stick cannot hold them, and no library needs them
        return False
    return not (_UNUSED_FILES.search(name) or _PART_OF_WINDOWS.fullmatch(name) or _PART_OF_LINUX.fullmatch(name))
