"""The Linux libraries that Qt's wheels leave to the system: finds the missing ones, and installs or names them."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

from bootstrap.project import SetupError


class Library(NamedTuple):
    file: str
    debian: str
    arch: str


FOR_DRAWING = (
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
)
FOR_X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
FOR_WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)


def for_this_desktop() -> tuple[Library, ...]:
    """None without a display, where the program prints its report and never loads Qt."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform.startswith(("offscreen", "minimal")):
        return FOR_DRAWING
    if os.environ.get("WAYLAND_DISPLAY") and platform != "xcb":
        return FOR_DRAWING + FOR_WAYLAND
    return FOR_DRAWING + FOR_X11 if os.environ.get("DISPLAY") else ()


def provide(libraries: tuple[Library, ...]) -> None:
    missing = _missing(libraries) if sys.platform == "linux" else []
    if not missing:
        return
    commands = _install_commands(missing)
    if commands and (prefix := _as_administrator()) is not None:
        print(f"cutline: Installing system libraries for Qt: {shlex.join(commands[-1])}", file=sys.stderr, flush=True)
        for command in commands:
            subprocess.call([*prefix, *command], stdin=subprocess.DEVNULL, stdout=sys.stderr)
        missing = _missing(libraries)
    if missing:
        mend = " && ".join(shlex.join(["sudo", *command]) for command in _install_commands(missing))
        raise SetupError(
            f"Qt needs these system libraries: {', '.join(library.file for library in missing)}. "
            + (f"Install them with:\n  {mend}" if mend else "Install them with your system's package manager.")
        )


def _missing(libraries: tuple[Library, ...]) -> list[Library]:
    return [library for library in libraries if not _loads(library.file)]


def _loads(file: str) -> bool:
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def _install_commands(missing: list[Library]) -> list[list[str]]:
    if shutil.which("apt-get"):
        names = sorted({library.debian for library in missing})
        return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *names]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({library.arch for library in missing})]]
    provided = [f"{library.file}()(64bit)" for library in missing]  # RPM finds a package by its library
    return [[tool, "install", "-y", *provided] for tool in ("dnf", "zypper") if shutil.which(tool)][:1]


def _as_administrator() -> list[str] | None:
    """What to put before a command; None if that would take a password."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n"]
    return None
