"""A file is either written whole, or left as it was."""

import os
import secrets
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from errno import EACCES, EDQUOT, EFBIG, ENOSPC
from pathlib import Path

from engine.files.inputs import refuse_input
from engine.files.scratch import in_use, remove_dead
from engine.files.swapping import swap_in
from engine.text.errors import InputError
from engine.text.sentences import Text

_DRAFTS = ".cutline-"
_FLUSH_EVERY_S = 0.1


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to. It takes the place of `target` only if the block ends well.

    A link is followed, a file keeps its rights, and a file that this process has read is refused.
    """
    try:
        refuse_input(target)
        real = Path(os.path.realpath(target))
        if real.exists() and not (os.access(real, os.W_OK) and (real.is_file() or real.is_dir())):
            raise PermissionError(EACCES, os.strerror(EACCES))
        remove_dead_drafts(real.parent)
        with in_use(_folder_for_drafts(real.parent)) as beside:
            draft = beside / f"draft{target.suffix}"
            yield draft
            if draft.is_file():
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
            swap_in(draft, real)
    except OSError as error:
        raise not_written(target, error) from error


def not_written(target: Path, error: OSError) -> InputError:
    """Make the error for a failed write. Its first sentence is the cause, and its second says what to do."""
    advice = Text("Choose another folder or name, or close the program that has it open.")
    if error.errno in (ENOSPC, EDQUOT, EFBIG):
        advice = Text("Free some space, or choose a folder on another disk.")
    cause = Text('"{path}" could not be written: {cause}.', path=target, cause=error.strerror or error)
    return InputError("not_written", cause, advice)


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
    """Remove the drafts that a killed program left. One that is still being written is held open, and stays."""
    remove_dead(folder, _DRAFTS)


def _folder_for_drafts(parent: Path) -> Path:
    # Not tempfile's: on Windows a file that is renamed out of a private folder stays private.
    folder = parent / f"{_DRAFTS}{secrets.token_hex(4)}"
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
    return folder
