"""Runs programs as someone who was handed the zip: a new home, no Python on the path, no admin rights."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from bootstrap.project import SetupError

NOBODY = 65534
_KEPT = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA")


class Visitor:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.runner: list[str] = []  # what goes before each program, such as Wine
        self.variables = {name: os.environ[name] for name in _KEPT if name in os.environ}
        self.variables |= dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP", "PATH", "XDG_RUNTIME_DIR"), str(home))
        self.variables["LANG"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        self._identity: dict[str, Any] = {}
        home.mkdir(mode=0o700)
        if sys.platform != "win32" and os.geteuid() == 0:  # nothing is read-only to root
            os.chown(home, NOBODY, NOBODY)
            self._identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}

    def start(self, *words: str | Path) -> "subprocess.Popen[bytes]":
        """Its output is piped: under Wine, Python cannot start with a file for that."""
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*self.runner, *words], cwd=self.home, env=self.variables, **pipes, **self._identity)

    def run(self, *words: str | Path) -> str:
        """What it printed. Raises `SetupError` unless it ends well."""
        process = self.start(*words)
        try:
            printed, complaint = process.communicate(timeout=300)
        finally:
            process.kill()
        if process.returncode:
            command = " ".join(map(str, words))
            raise SetupError(f"`{command}` ended with {process.returncode}:\n{complaint.decode(errors='replace')}")
        return printed.decode(errors="replace")
