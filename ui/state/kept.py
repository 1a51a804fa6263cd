"""Reads the JSON files of the settings folder. One that is damaged is set aside, and never written over."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from engine.text.sentences import Text
from ui.state.troubles import Troubles


def read_kept(path: Path, troubles: Troubles) -> dict[str, Any]:
    """Empty where there is no file. Raises `OSError` where one can be neither read nor set aside."""
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    with suppress(ValueError, RecursionError):
        if isinstance(stored := json.loads(content), dict):
            return stored
    set_aside(path, troubles, Path.rename)
    return {}


def set_aside(path: Path, troubles: Troubles, move_or_copy: Callable[[Path, Path], object]) -> None:
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    aside = next(each for each in names if not each.exists())
    move_or_copy(path, aside)
    told = Text(
        "{name} is damaged, so Cutline goes on without what it could not read. The file is kept as {path}.",
        name=path.name,
        path=aside,
    )
    troubles.report(aside.name, told)
