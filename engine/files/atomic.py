"""Writing that either succeeds whole or leaves what was there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import InputError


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
