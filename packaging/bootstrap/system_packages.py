"""Installs what Qt and the builds need from a Linux system, or names it."""

import os
import shlex
import shutil
import subprocess
import sys

from bootstrap.project import SetupError
from ui.cli.desktop import Dependency, command_for, install_commands, missing_of

FOR_BUILDING = (Dependency("Xvfb", "xvfb", "xorg-server-xvfb"), Dependency("objdump", "binutils", "binutils"))
FOR_PAGES = (Dependency("chromium", "chromium", "chromium"),)
"""The tests drag the exported web page in it."""
FOR_WINE = (Dependency("wine", "wine wine64", "wine"),)


def provide(needs: tuple[Dependency, ...]) -> None:
    missing = missing_of(needs) if sys.platform == "linux" else []
    if not missing:
        return
    commands = install_commands(missing)
    if commands and (prefix := _as_administrator()) is not None:
        print(f"cutline: Installing system packages: {shlex.join(commands[-1])}", file=sys.stderr, flush=True)
        for command in commands:
            subprocess.call([*prefix, *command], stdin=subprocess.DEVNULL, stdout=sys.stderr)
        missing = missing_of(needs)
    if missing:
        line = command_for(missing)
        raise SetupError(
            f"This system lacks {', '.join(need.file for need in missing)}. "
            + (f"Install them with:\n  {line}" if line else "Install them with your system's package manager.")
        )


def _as_administrator() -> list[str] | None:
    """What to put before a command; None if that would take a password."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n"]
    return None
