"""A private X display on Linux, so that real windows open without a desktop, or without disturbing one."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bootstrap.project import SetupError


@contextmanager
def screen(*options: str) -> Iterator[None]:
    """Sets DISPLAY for as long as it lasts. `options` are Xvfb's."""
    if sys.platform != "linux":
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        before = os.environ.get("DISPLAY", "")
        try:
            if not (number := server.stdout and server.stdout.readline().strip()):
                raise SetupError("Xvfb did not start.")
            os.environ["DISPLAY"] = f":{number}"
            yield
        finally:
            os.environ["DISPLAY"] = before
            server.terminate()
