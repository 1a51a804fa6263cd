"""Saved work names a file that it does not hold by a path from its own folder, so that the two can move together."""

import os
from pathlib import Path, PureWindowsPath


def link_to(file: Path, work: Path) -> str:
    try:
        return Path(os.path.relpath(file, work.parent)).as_posix()
    except ValueError:  # they are on two drives
        return file.name


def linked(link: str, work: Path) -> Path:
    """Return the file that a link leads to, or else the one of that name beside the work, if that is there.

    A link from a root counts only for its name, since on Windows it could lead to another computer.
    """
    folder, named = work.absolute().parent, PureWindowsPath(link)
    beside = folder / named.name
    far = beside if named.anchor else Path(os.path.normpath(folder / link))
    return beside if os.path.isfile(beside) and not os.path.isfile(far) else far  # noqa: PTH113, as these never raise
