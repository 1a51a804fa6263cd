"""Where the languages are: those that come with the program, and a teacher's own."""

import os
import sys
from pathlib import Path

from engine.assets import ASSETS
from engine.text.sentences import Paragraph, Plural, Wording

SHIPPED = ASSETS / "languages"
MOST_NAMED = 3


def settings_folder() -> Path:
    """Where Qt keeps settings, found without Qt, which a report does not load."""
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local", "Cutline")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Preferences" / "Cutline"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "Cutline")


def folders(settings: Path) -> tuple[Path, Path]:
    return SHIPPED, settings


def about_faults(faults: list[Wording], most: int = MOST_NAMED) -> Wording:
    summary = Plural(
        "{count} part of the translation is broken, and is not used.",
        "{count} parts of the translation are broken, and are not used.",
        len(faults),
    )
    return Paragraph((summary, *faults[:most]))
