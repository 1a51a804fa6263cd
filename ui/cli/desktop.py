"""What Qt needs from a Linux desktop, and the command that installs it.

The launcher uses this before anything is installed, so it imports only the standard library.
"""

import ctypes
import os
import shlex
import shutil
import socket
from pathlib import Path
from typing import NamedTuple


class Dependency(NamedTuple):
    """A shared library or a program, and its package on two families of Linux."""

    file: str
    debian: str
    arch: str


FOR_DRAWING = (
    Dependency("libEGL.so.1", "libegl1", "libglvnd"),
    Dependency("libGL.so.1", "libgl1", "libglvnd"),
    Dependency("libX11.so.6", "libx11-6", "libx11"),
    Dependency("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Dependency("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Dependency("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Dependency("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Dependency("libzstd.so.1", "libzstd1", "zstd"),
)
FOR_X11 = (
    Dependency("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Dependency("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Dependency("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Dependency("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Dependency("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Dependency("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Dependency("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Dependency("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Dependency("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Dependency("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Dependency("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Dependency("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Dependency("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Dependency("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Dependency("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
FOR_WAYLAND = (
    Dependency("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Dependency("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)


def platforms() -> list[str]:
    """List the Qt platforms that this desktop offers, the likeliest first."""
    asked = [name.partition(":")[0] for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    return [
        name
        for name in asked or ("wayland", "xcb")
        if (_wayland_answers() if name.startswith("wayland") else name != "xcb" or os.environ.get("DISPLAY"))
    ]


def needs_of(platform: str) -> tuple[Dependency, ...]:
    return FOR_DRAWING + (FOR_X11 if platform == "xcb" else FOR_WAYLAND if platform.startswith("wayland") else ())


def for_this_desktop() -> tuple[Dependency, ...]:
    """List what Qt needs on this desktop. With no display it needs nothing, since Qt is never loaded."""
    return next(map(needs_of, platforms()), ())


def missing_of(needs: tuple[Dependency, ...]) -> list[Dependency]:
    return [need for need in needs if not _is_there(need.file)]


def _is_there(file: str) -> bool:
    if ".so" not in file:
        return bool(shutil.which(file))
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def install_commands(missing: list[Dependency]) -> list[list[str]]:
    if shutil.which("apt-get"):
        names = sorted({name for need in missing for name in need.debian.split()})
        return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *names]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({need.arch for need in missing})]]
    # RPM finds a package by a file that it provides.
    provided = [f"{need.file}()(64bit)" if ".so" in need.file else f"/usr/bin/{need.file}" for need in missing]
    return [[tool, "install", "-y", *provided] for tool in ("dnf", "zypper") if shutil.which(tool)][:1]


def command_for(missing: list[Dependency]) -> str:
    """Return the install command for a user to paste. It is empty if the package manager is unknown."""
    return " && ".join(shlex.join(["sudo", *command]) for command in install_commands(missing))


def _wayland_answers() -> bool:
    """The variable outlives its session in tmux and over ssh."""
    if not (name := os.environ.get("WAYLAND_DISPLAY")):
        return False
    path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(path))
        except OSError:
            return False
    return True
