"""Makes a virtual environment with the pinned packages, and needs no network once it is made."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bootstrap.project import CONSTRAINTS, SetupError


def prepared(folder: Path, wanted: list[str], constraints: Path = CONSTRAINTS) -> Path:
    """The environment's Python. Progress goes to standard error, so that `--json` stays clean."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():  # also when the Python that it was made from is gone
        _create(folder)
    record = folder / "cutline-installed.txt"
    pins = hashlib.sha256(constraints.read_bytes()).hexdigest()
    lines = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    installed = lines[1:] if lines[:1] == [pins] else []
    if not set(wanted) <= set(installed):
        _install(python, wanted, constraints)
        record.write_text("\n".join([pins, *sorted({*installed, *wanted})]), encoding="utf-8")
    return python


def _create(folder: Path) -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        raise SetupError(
            "This Python lacks its venv module. On Debian or Ubuntu, install it with:\n"
            f"  sudo apt-get install python3.{sys.version_info.minor}-venv"
        )
    command = [sys.executable, "-m", "venv", "--clear", "--without-pip", str(folder)]
    if subprocess.call(command, stdout=sys.stderr):
        raise SetupError(f"{folder} could not be made. Put the checkout in a folder that you can write to.")


def _install(python: Path, wanted: list[str], constraints: Path) -> None:
    print(f"cutline: Installing the pinned packages into {python.parents[1]}, once.", file=sys.stderr, flush=True)
    pip = [str(python), "-I", "-m", "pip", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:
        subprocess.call([str(python), "-I", "-m", "ensurepip", "--default-pip"], stdout=subprocess.DEVNULL)
    if subprocess.call([*pip, "install", "--quiet", "--constraint", str(constraints), *wanted], stdout=sys.stderr):
        raise SetupError(
            "The packages could not be installed; pip's reason is above. This step needs the network. "
            "Run the same command to try again."
        )
