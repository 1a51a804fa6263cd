"""The system that an app is built for, when it is this one."""

import os
import platform
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bootstrap import system_packages
from bootstrap.project import BUILD
from bundle.visitor import Visitor
from ui.cli import desktop

PROGRAMS = {
    "linux": ("Cutline", "Cutline"),
    "windows": ("Cutline.exe", "cutline-console.exe"),
    "macos": ("Cutline.app/Contents/MacOS/Cutline", "Cutline.app/Contents/MacOS/Cutline"),
}
"""In the app's folder: the program for the window, and the one for commands that print."""


class Target:
    def __init__(self) -> None:
        self.system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
        self.processor = platform.machine().lower().replace("amd64", "x86_64")
        self.python = [sys.executable]
        self.python_home = Path(sys.base_prefix)
        self.packages = Path(sysconfig.get_path("purelib"))
        self.variables = dict(os.environ)

    @property
    def folder(self) -> Path:
        return BUILD / self.system

    def prepare(self) -> None:
        """PyInstaller copies these libraries from the machine that builds."""
        needs: tuple[desktop.Dependency, ...] = desktop.FOR_X11 + desktop.FOR_WAYLAND
        if self.python_home == Path("/usr"):  # Debian's Python runs without its shared library
            library = f"libpython3.{sys.version_info.minor}"
            needs += (desktop.Dependency(f"{library}.so.1.0", library, "python"),)
        system_packages.provide(needs)

    def spell(self, path: Path) -> str:
        """A path of this machine, as the target's programs name it."""
        return str(path)

    def locate(self, spelled: str) -> Path:
        """The reverse of `spell`."""
        return Path(spelled)

    @contextmanager
    def visitor(self, home: Path) -> Iterator[Visitor]:
        yield Visitor(home)
