"""The files that this process has read. `replacing` writes over none of them, by whatever name or link."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from engine.text.errors import InputError
from engine.text.sentences import Text

_read: dict[str, tuple[int, int]] = {}
"""The disk of each file and its number there, by its path without links."""
_excepted: ContextVar[str | None] = ContextVar("excepted", default=None)


def note_inputs(*paths: Path) -> None:
    """Remember these files as inputs. One that does not exist is passed over."""
    for path in paths:
        with suppress(OSError, ValueError):
            _read[os.path.realpath(path)] = _identity(path)


def forget_input(path: Path) -> None:
    _read.pop(os.path.realpath(path), None)


def forget_inputs() -> None:
    _read.clear()


@contextmanager
def saving_over(path: Path | None) -> Iterator[None]:
    """Within the block, and on this thread alone, open work may replace its own file."""
    token = _excepted.set(os.path.realpath(path) if path else None)
    try:
        yield
    finally:
        _excepted.reset(token)


def refuse_input(target: Path) -> None:
    if not target.exists():
        return
    real, identity, own = os.path.realpath(target), _identity(target), _excepted.get()
    # A disk gives the number of a deleted file to a new one, so a match by number is looked at again.
    alike = (path for path, noted in _read.copy().items() if path == real or noted == identity)
    if any(_is_same(target, path) for path in alike) and not (own and _is_same(target, own)):
        cause = Text('"{path}" is a file that Cutline reads, which is never overwritten.', path=target)
        raise InputError("is_the_source", cause, Text("Choose another name."))


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _is_same(target: Path, other: str) -> bool:
    try:
        return target.samefile(other)
    except OSError:
        return False
