"""Where the files that come with the program are."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
MANUAL = ASSETS.parent / "docs"
