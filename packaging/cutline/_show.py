"""Open the window from Python. The caller does not import Qt."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def show(labels: Iterable[Any], scores: Iterable[Any] | None = None, **options: Any) -> "subprocess.Popen[bytes]":
    """Open the window on these cases in a process of its own, and return that process at once.

    It takes what `decide` takes, and raises `ValueError` for data that cannot be cases. The window outlives the caller.

    >>> window = cutline.show(labels, scores, miss_cost=60, false_alarm_cost=15)
    >>> window.terminate()
    """
    from cutline._call import call_with_outcomes  # numpy is not needed to start the command line
    from cutline._private import engine

    call = call_with_outcomes(labels, scores, options)
    scratch = engine("files.scratch")
    folder = scratch.new_scratch()
    try:
        with scratch.mark_in_use(folder) as mark:
            path = call.save(folder)
            window = subprocess.Popen(
                # -P keeps the script's folder off the path; the caller's own modules are never on it.
                [sys.executable, "-P", str(Path(__file__).with_name("_guest.py")), str(path), *call.flags],
                # The window holds the mark from its first moment to its last, whatever becomes of the caller.
                stdin=mark,
                # Interrupting a notebook's kernel must not close the window.
                start_new_session=os.name == "posix",
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    threading.Thread(target=_remove_after, args=(window, folder), daemon=True).start()
    return window


def _remove_after(window: "subprocess.Popen[bytes]", folder: Path) -> None:
    """The window removes its own file, unless it is killed."""
    window.wait()
    shutil.rmtree(folder, ignore_errors=True)
