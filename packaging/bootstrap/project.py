"""What pyproject.toml says about this checkout."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]


class SetupError(Exception):
    """Its message names the cause and the mend, and is shown with no traceback."""


def requirements(*extras: str) -> list[str]:
    return [*_PROJECT["dependencies"], *(line for extra in extras for line in _PROJECT["optional-dependencies"][extra])]
