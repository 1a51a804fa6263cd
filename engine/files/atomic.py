"""Writing that either succeeds whole or leaves what was there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.cases import Cases
from engine.text.errors import InputError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to. It takes the place of `target` only if the block ends well."""
    try:
        with tempfile.TemporaryDirectory(prefix=".cutline-", dir=target.parent) as beside:
            draft = Path(beside, f"draft{target.suffix}")
            yield draft
            if draft.is_file():
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f'"{target}" could not be written: {error.strerror or error}. Choose another folder or name, '
            "or close the program that has it open."
        ) from error


def refuse_source(target: Path, cases: Cases) -> None:
    """Raise if `target` is the file that `cases` came from, by whatever name or link."""
    source = cases.origin.path if cases.origin else cases.path
    with suppress(OSError):  # one of the two is not there
        if source and target.samefile(source):
            raise InputError(
                f'"{target}" is the source of these cases, which is never overwritten. Choose another name.'
            )
