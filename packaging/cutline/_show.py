"""Open the window from Python. The caller does not import Qt."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def show(labels: Iterable[Any], scores: Iterable[Any], **options: Any) -> "subprocess.Popen[bytes]":
    """Open the window on these cases in a process of its own, and return that process at once.

    `labels`, `scores`, `counts`, `weights`, `amounts`, `negative_amounts`,
    `segments`, `dates`, `split`, `compare` and `case_ids` are lists, arrays or series
    with one entry a case, matched by position. The other options are those of the command line, such as
    `miss_cost=60`, with `negatives` for a list of `--negative`. Raises `ValueError` for data that cannot be cases.
    The window outlives the caller.
    """
    from cutline import _handover  # numpy is not needed to start the command line
    from cutline._call import sorted_call
    from cutline._private import engine

    call = sorted_call({"labels": labels, "scores": scores, **options})
    scratch = engine("files.scratch")
    folder = scratch.new_scratch()
    try:
        with scratch.mark_in_use(folder) as mark:
            path = _handover.save(call.arrays, folder)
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
