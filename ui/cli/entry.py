"""Where every way of starting the program begins."""

import gc
import os
import sys

from ui.cli import collector


def run(words: list[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and take the second core from ours
    with collector.paused():
        from ui.cli.commands import main

    code = main(words)
    if "PySide6" not in sys.modules:
        gc.freeze()  # collecting every module's objects at the exit is a tenth of a short command
    return code
