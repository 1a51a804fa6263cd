"""What Qt and the builds need from a Linux system: finds what is missing, and installs or names it."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

from bootstrap.project import SetupError


class Need(NamedTuple):
    """A shared library or a program, and its package on two families of Linux."""

    file: str
    debian: str
    arch: str


FOR_DRAWING = (
    Need("libEGL.so.1", "libegl1", "libglvnd"),
    Need("libGL.so.1", "libgl1", "libglvnd"),
    Need("libX11.so.6", "libx11-6", "libx11"),
    Need("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Need("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Need("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Need("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Need("libzstd.so.1", "libzstd1", "zstd"),
)
FOR_X11 = (
    Need("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Need("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Need("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Need("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Need("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Need("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Need("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Need("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Need("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Need("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Need("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Need("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Need("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Need("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Need("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
FOR_WAYLAND = (
    Need("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Need("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)
FOR_BUILDING = (Need("Xvfb", "xvfb", "xorg-server-xvfb"), Need("objdump", "binutils", "binutils"))
FOR_WINE = (Need("wine", "wine wine64", "wine"),)


def for_this_desktop() -> tuple[Need, ...]:
    """None without a display, where the program prints its report and never loads Qt."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform.startswith(("offscreen", "minimal")):
        return FOR_DRAWING
    if os.environ.get("WAYLAND_DISPLAY") and platform != "xcb":
        return FOR_DRAWING + FOR_WAYLAND
    return FOR_DRAWING + FOR_X11 if os.environ.get("DISPLAY") else ()


def provide(needs: tuple[Need, ...]) -> None:
    missing = _missing(needs) if sys.platform == "linux" else []
    if not missing:
        return
    commands = _install_commands(missing)
    if commands and (prefix := _as_administrator()) is not None:
        print(f"cutline: Installing system packages: {shlex.join(commands[-1])}", file=sys.stderr, flush=True)
        for command in commands:
            subprocess.call([*prefix, *command], stdin=subprocess.DEVNULL, stdout=sys.stderr)
        missing = _missing(needs)
    if missing:
        mend = " && ".join(shlex.join(["sudo", *command]) for command in _install_commands(missing))
        raise SetupError(
            f"This system lacks {', '.join(need.file for need in missing)}. "
            + (f"Install them with:\n  {mend}" if mend else "Install them with your system's package manager.")
        )


def _missing(needs: tuple[Need, ...]) -> list[Need]:
    return [need for need in needs if not _is_there(need.file)]


def _is_there(file: str) -> bool:
    if ".so" not in file:
        return bool(shutil.which(file))
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def _install_commands(missing: list[Need]) -> list[list[str]]:
    if shutil.which("apt-get"):
        names = sorted({name for need in missing for name in need.debian.split()})
        return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *names]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({need.arch for need in missing})]]
    # RPM finds a package by a file that it provides.
    provided = [f"{need.file}()(64bit)" if ".so" in need.file else f"/usr/bin/{need.file}" for need in missing]
    return [[tool, "install", "-y", *provided] for tool in ("dnf", "zypper") if shutil.which(tool)][:1]


def _as_administrator() -> list[str] | None:
    """What to put before a command; None if that would take a password."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n"]
    return None
