"""Where a double-click app starts."""

import ctypes
import io
import sys
from pathlib import Path

from engine.assets import ASSETS
from frozen import precompiled
from ui.cli.entry import run


def start(words: list[str]) -> int:
    has_console = sys.stderr is not None
    if words[:1] == ["--self-test"]:
        from frozen.probe import attach

        attach(Path(words[1]))
        words = words[2:]
        has_console = bool(words) or sys.platform != "win32"  # a double-click has none of the trial's pipes
    words = words or [str(path) for path in (ASSETS.parent / "work").glob("*")]  # put there by `build --with`
    return run(words) if has_console else _without_console(words)


def _without_console(words: list[str]) -> int:
    """The windowed program on Windows has nowhere to print, so what it would print goes in a message box."""
    sys.stdout, sys.stderr = printed, complaint = io.StringIO(), io.StringIO()
    code = 0
    try:
        code = run(words)
    finally:  # --help leaves by SystemExit
        hint = "To read what this command prints, run it with cutline-console.exe." if printed.getvalue() else ""
        message = complaint.getvalue().removeprefix("cutline: ") if code else hint
        if message and sys.platform == "win32":
            ctypes.windll.user32.MessageBoxW(None, message, "Cutline", 0)
    return code


if __name__ == "__main__":
    precompiled.load(ASSETS.parent)
    sys.exit(start(sys.argv[1:]))
