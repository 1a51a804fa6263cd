"""What pyproject.toml says about this checkout."""

import re
import runpy
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
WINE_QT = "6.9.3"
"""From 6.10, Qt for Windows needs an icuuc.dll that Wine 8 lacks."""

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = runpy.run_path(str(ROOT / "engine" / "release.py"))["RELEASE"]


class SetupError(Exception):
    """Its message names the cause and the mend, and is shown with no traceback."""


def requirements(*extras: str) -> list[str]:
    return [*_PROJECT["dependencies"], *(line for extra in extras for line in _PROJECT["optional-dependencies"][extra])]


def wine_constraints() -> Path:
    """The same pins, but for Qt."""
    pins = re.sub(
        r"(?m)^(PySide6_Essentials|shiboken6)==.*", rf"\1=={WINE_QT}", CONSTRAINTS.read_text(encoding="utf-8")
    )
    path = BUILD / "wine-constraints.txt"
    BUILD.mkdir(exist_ok=True)
    path.write_text(pins, encoding="utf-8")
    return path
