"""The launcher's commands: each prepares what it needs, then hands over."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from bootstrap import system_libraries
from bootstrap.environment import prepared
from bootstrap.project import ROOT, SetupError, requirements

NEED_NO_QT = {"report", "lessons", "--help", "-h", "--version"}


def run(words: list[str]) -> int:
    try:
        return _test(words[1:]) if words[:1] == ["test"] else _program(words)
    except (SetupError, OSError) as error:
        print(f"cutline: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _program(words: list[str]) -> int:
    python = prepared(ROOT / ".venv", requirements())
    if words[:1] == ["export"]:
        system_libraries.provide(system_libraries.FOR_DRAWING)
    elif not NEED_NO_QT.intersection(words[:1]):
        system_libraries.provide(system_libraries.for_this_desktop())
    return _hand_over(python, str(ROOT / "main.py"), *words)


def _test(words: list[str]) -> int:
    python = prepared(ROOT / ".venv", requirements("test"))
    system_libraries.provide(system_libraries.FOR_DRAWING)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.chdir(ROOT)
    return _hand_over(python, "-m", "pytest", *words)


def _hand_over(python: Path, *words: str) -> int:
    if os.name == "posix":
        os.execv(python, [str(python), *words])
    # On Windows, exec returns to the shell at once and loses the exit code.
    child = subprocess.Popen([python, *words])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which decides
    return child.wait()
