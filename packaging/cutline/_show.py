"""Open the window from Python. The caller imports neither Qt nor the application."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def show(
    labels: Iterable[Any],
    scores: Iterable[Any],
    *,
    positive: object = None,
    negatives: Iterable[object] | str = (),
    counts: Iterable[Any] | None = None,
    segments: Iterable[Any] | None = None,
    split: Iterable[Any] | None = None,
    compare: Iterable[Any] | None = None,
    lower_is_positive: bool = False,
    cutoff: float | None = None,
    step: float | None = None,
    miss_cost: float | None = None,
    false_alarm_cost: float | None = None,
    hit_cost: float | None = None,
    pass_cost: float | None = None,
    capacity: int | None = None,
    review_cutoff: float | None = None,
    review_cost: float | None = None,
    power: float | None = None,
    currency: str | None = None,
) -> "subprocess.Popen[bytes]":
    """Open the window on these cases in a process of its own, and return that process at once.

    `labels`, `scores`, `counts`, `segments`, `split` and `compare` are lists, arrays or series with one
    entry a case, matched by position. The other options are those of the command line. Raises
    `ValueError` for data that cannot be cases. The window outlives the caller.
    """
    from cutline import _handover  # numpy is not needed to start the command line

    columns = {"label": labels, "score": scores, "count": counts, "segment": segments}
    columns |= {"split": split, "compare": compare}
    given = {name: values for name, values in columns.items() if values is not None or name in ("label", "score")}
    arrays = _handover.arrays(given)
    numbers = {"cutoff": cutoff, "step": step, "miss-cost": miss_cost, "false-alarm-cost": false_alarm_cost}
    numbers |= {"hit-cost": hit_cost, "pass-cost": pass_cost, "capacity": capacity, "power": power}
    numbers |= {"review-cutoff": review_cutoff, "review-cost": review_cost}
    flags = [f"--{name}={name}" for name in given]
    flags += [f"--{name}={_handover.number(value, name)}" for name, value in numbers.items() if value is not None]
    flags += [f"--negative={value!s}" for value in _each(negatives)]
    flags += [
        f"--{name}={value!s}" for name, value in (("positive", positive), ("currency", currency)) if value is not None
    ]
    flags += ["--lower-is-positive"] * bool(lower_is_positive)

    folder = Path(tempfile.mkdtemp(prefix="cutline-"))
    try:
        path = _handover.save(arrays, folder)
        window = subprocess.Popen(
            # -P keeps the script's folder off the path; the caller's own modules are never on it.
            [sys.executable, "-P", str(Path(__file__).with_name("_guest.py")), str(path), *flags],
            stdin=subprocess.DEVNULL,
            # Interrupting a notebook's kernel must not close the window.
            start_new_session=os.name == "posix",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    threading.Thread(target=_remove_after, args=(window, folder), daemon=True).start()
    return window


def _each(values: object) -> list[object]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def _remove_after(window: "subprocess.Popen[bytes]", folder: Path) -> None:
    """The window removes its own file, unless it is killed."""
    window.wait()
    shutil.rmtree(folder, ignore_errors=True)
