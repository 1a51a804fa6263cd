"""Folders that last only while a process uses them. What a killed process leaves, a later one removes."""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_SCRATCH = "cutline-scratch-"
_IN_USE = "in-use"
_LONGEST_UNMARKED_S = 24 * 3600


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder among the temporary files, for the length of the block."""
    with in_use(new_scratch()) as folder:
        yield folder


def new_scratch() -> Path:
    remove_dead_scratch()
    return Path(tempfile.mkdtemp(prefix=_SCRATCH))


def remove_dead_scratch() -> None:
    with suppress(OSError):  # there may be no temporary folder at all
        remove_dead(Path(tempfile.gettempdir()), _SCRATCH)


@contextmanager
def in_use(folder: Path) -> Iterator[Path]:
    """Keeps a new folder for the length of the block, and then removes it."""
    try:
        with mark_in_use(folder):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def mark_in_use(folder: Path) -> IO[bytes]:
    """The folder counts as used for as long as any process has this file open."""
    mark = (folder / _IN_USE).open("w+b", buffering=0)
    with suppress(OSError):  # some network disks have no locks, and then only its age counts
        _lock(mark)
        mark.write(b"1")
    return mark


def remove_dead(parent: Path, prefix: str) -> None:
    """Removes the folders that no process uses, among those named by `prefix` and eight more characters."""
    with suppress(OSError):
        for folder in parent.glob(f"{prefix}????????"):
            with suppress(OSError):
                if not folder.is_symlink() and _is_dead(folder):
                    shutil.rmtree(folder)


def _is_dead(folder: Path) -> bool:
    """Raises `OSError` where its lock is held."""
    path = folder / _IN_USE
    if not (path.is_file() and path.stat().st_size):
        return time.time() - folder.stat().st_mtime > _LONGEST_UNMARKED_S
    if sys.platform == "win32":
        path.unlink()  # which an open file refuses
    else:
        with path.open("r+b") as mark:
            _lock(mark)
    return True


def _lock(file: IO[bytes]) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
