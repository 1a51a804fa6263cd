"""Writing that either succeeds whole or leaves what was there."""

import os
import secrets
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from errno import EACCES, EDQUOT, EFBIG, ENOSPC
from pathlib import Path
from typing import IO

from engine.cases import Cases
from engine.text.errors import InputError
from engine.text.sentences import Text

_DRAFTS = ".cutline-"
_IN_USE = "in-use"
_LONGEST_WRITE_S = 24 * 3600
_FLUSH_EVERY_S = 0.1


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to. It takes the place of `target` only if the block ends well.

    A link is followed, and a file keeps its rights.
    """
    try:
        real = Path(os.path.realpath(target))
        if real.exists() and not (os.access(real, os.W_OK) and (real.is_file() or real.is_dir())):
            raise PermissionError(EACCES, os.strerror(EACCES))
        remove_dead_drafts(real.parent)
        with _folder_for_drafts(real.parent) as beside:
            draft = beside / f"draft{target.suffix}"
            yield draft
            if draft.is_file():
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
            _copy_rights(real, draft)
            draft.replace(real)
    except OSError as error:
        advice = Text("Choose another folder or name, or close the program that has it open.")
        if error.errno in (ENOSPC, EDQUOT, EFBIG):
            advice = Text("Free some space, or choose a folder on another disk.")
        cause = Text('"{path}" could not be written: {cause}.', path=target, cause=error.strerror or error)
        raise InputError("not_written", cause, advice) from error


@contextmanager
def flushing(draft: Path) -> Iterator[None]:
    """Sends a long draft to the disk while it is being written, so that little is left to wait for at its end."""
    if sys.platform == "win32":  # where a second handle can lock the writer out
        yield
        return
    is_written = threading.Event()

    def flush() -> None:
        while not is_written.wait(_FLUSH_EVERY_S):
            os.fsync(file.fileno())

    with draft.open("r+b") as file, ThreadPoolExecutor(1) as pool:
        running = pool.submit(flush)
        try:
            yield
        finally:
            is_written.set()
        running.result()  # the system tells of a failed write only once


def remove_dead_drafts(folder: Path) -> None:
    """Those that a killed program left. One that is still being written is held open, and stays."""
    with suppress(OSError):
        for drafts in folder.glob(f"{_DRAFTS}????????"):
            with suppress(OSError):
                if _is_dead(drafts):
                    shutil.rmtree(drafts)


def refuse_source(target: Path, cases: Cases) -> None:
    """Raise if `target` is the file that `cases` came from, by whatever name or link."""
    source = cases.origin.path if cases.origin else cases.path
    with suppress(OSError):  # one of the two is not there
        if source and target.samefile(source):
            raise InputError(
                "is_the_source",
                Text(
                    '"{path}" is the source of these cases, which is never overwritten. Choose another name.',
                    path=target,
                ),
            )


@contextmanager
def _folder_for_drafts(parent: Path) -> Iterator[Path]:
    # Not tempfile's: on Windows a file that is renamed out of a private folder stays private.
    folder = parent / f"{_DRAFTS}{secrets.token_hex(4)}"
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
    try:
        with (folder / _IN_USE).open("wb") as mark:
            with suppress(OSError):  # some network disks have no locks, and then no draft counts as dead
                _lock(mark)
                mark.write(b"1")
                mark.flush()
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _is_dead(drafts: Path) -> bool:
    """Raises `OSError` where its lock is held."""
    path = drafts / _IN_USE
    if not (path.is_file() and path.stat().st_size):
        return time.time() - drafts.stat().st_mtime > _LONGEST_WRITE_S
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


def _copy_rights(earlier: Path, draft: Path) -> None:
    with suppress(OSError):  # there is no earlier file, or the disk knows no rights
        status = earlier.stat()
        if sys.platform != "win32":
            for owner in ((-1, status.st_gid), (status.st_uid, -1)):
                with suppress(PermissionError):
                    os.chown(draft, *owner)
        shutil.copymode(earlier, draft)
