"""The second file of a CSV list, which holds the rows that could not be scored.

Its header carries a checksum of its name and its bytes. Only a file that still matches is replaced or removed, so one
that the user has made, changed or renamed is never lost.
"""

import os
import re
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from engine.text.errors import InputError
from engine.text.sentences import Text

UNSIGNED = "reason (Cutline 00000000)"
"""The heading of the reasons, until the checksum takes the place of its zeros."""
_SIGNATURE = re.compile(rb"reason \(Cutline ([0-9a-f]{8})\)")
_HEAD = 64
_BLOCK = 2**20


def earlier_files(target: Path, source: Path | None) -> list[Path]:
    """The second files that were written beside this list, and have been left as they were."""
    name = re.compile(f"{re.escape(target.stem)}-skipped(-[0-9]+)?\\.csv")
    with suppress(OSError):
        return [path for path in target.parent.iterdir() if name.fullmatch(path.name) and _is_ours(path, source)]
    return []


def free_name(target: Path, earlier: list[Path]) -> Path:
    paths = (target.with_name(f"{target.stem}-skipped{'' if at == 1 else f'-{at}'}.csv") for at in count(1))
    return next(path for path in paths if path in earlier or not os.path.lexists(path))


def sign(draft: Path, name: str) -> None:
    if found := _checksum(draft, name):
        with draft.open("r+b") as file:
            file.seek(found[0].start(1))
            file.write(found[1])


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        cause = Text(
            'The list was written, but "{path}" belongs to an earlier one and could not be removed.', path=path
        )
        raise InputError("not_removed", cause, Text("Close the program that has it open, and delete it.")) from error


def _is_ours(path: Path, source: Path | None) -> bool:
    with suppress(OSError):
        if path.is_symlink() or not path.is_file() or (source and source.exists() and path.samefile(source)):
            return False
        found = _checksum(path, path.name)
        return found is not None and found[0][1] == found[1]
    return False


def _checksum(path: Path, name: str) -> tuple[re.Match[bytes], bytes] | None:
    """The signature in the file's header, and what it should hold."""
    with path.open("rb") as file:
        if not (signature := _SIGNATURE.search(head := file.read(_HEAD))):
            return None
        total = zlib.crc32(os.fsencode(name) + head[: signature.start(1)] + head[signature.end(1) :])
        while block := file.read(_BLOCK):
            total = zlib.crc32(block, total)
    return signature, b"%08x" % total
