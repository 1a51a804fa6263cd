"""The launcher's commands: each prepares what it needs, then hands over."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from bootstrap import system_packages
from bootstrap.environment import prepared
from bootstrap.project import BUILD, ROOT, SetupError, requirements, wine_constraints
from ui.cli import desktop

NEED_NO_QT = {"report", "lessons", "grade", "--help", "-h"}


def run(words: list[str]) -> int:
    try:
        command = {"test": _test, "build": _build}.get(words[0]) if words else None
        return command(words[1:]) if command else _program(words)
    except (SetupError, OSError) as error:
        print(f"cutline: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _program(words: list[str]) -> int:
    python = prepared(ROOT / ".venv", requirements())
    if words[:1] == ["export"]:
        system_packages.provide(desktop.FOR_DRAWING)
    elif not NEED_NO_QT.intersection(words[:1]):
        system_packages.provide(desktop.for_this_desktop())
    return _hand_over(python, str(ROOT / "main.py"), *words)


def _test(words: list[str]) -> int:
    if words[:1] == ["--wine-qt"]:
        python, words = prepared(BUILD / "wine-qt", requirements("test"), wine_constraints()), words[1:]
    else:
        python = prepared(ROOT / ".venv", requirements("test"))
    system_packages.provide(desktop.FOR_DRAWING + system_packages.FOR_PAGES)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.chdir(ROOT)
    return _hand_over(python, "-m", "pytest", *words)


def _build(words: list[str]) -> int:
    """In an environment of its own: PyInstaller would carry off pandas and SciPy if it found them."""
    python = prepared(BUILD / "environment", requirements("bundle"))
    os.environ["PYTHONPATH"] = str(ROOT / "packaging")
    return _hand_over(python, "-P", "-m", "bundle", *words)


def _hand_over(python: Path, *words: str) -> int:
    if os.name == "posix":
        os.execv(python, [str(python), *words])
    # On Windows, exec returns to the shell at once and loses the exit code.
    child = subprocess.Popen([python, *words])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which decides
    return child.wait()
