"""Makes a virtual environment with the pinned packages, and needs no network once it is made."""

import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from bootstrap.project import CONSTRAINTS, SetupError

TESTED_PYTHONS = "3.11 to 3.15"
PIP_LINES = 12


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
    # Wheels only: building DuckDB or numpy takes an hour and a compiler.
    command = [*pip, "install", "--only-binary=:all:", "--constraint", str(constraints), *wanted]
    if not sys.dont_write_bytecode:
        command.append("--no-compile")  # Python then compiles the little that is imported
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if run.returncode:
        print(*run.stdout.splitlines()[-PIP_LINES:], sep="\n", file=sys.stderr)
        raise SetupError(f"The packages could not be installed. {cause_of(run.stdout)}")


def cause_of(said: str) -> str:
    """What to tell the user, from what pip printed."""
    if re.search(r"No space left|not enough space|Disk quota", said):
        return "The disk is full. Free about 1 GB, and run the same command again."
    if re.search(r"Permission denied|Access is denied|Read-only file system", said):
        return "The folder cannot be written. Put the checkout in a folder that you can write to."
    if re.search(r"Retrying|ConnectionError|ProxyError|SSLError|timed out", said):
        return "The package index did not answer, and this step needs the network. Run the same command to try again."
    if absent := re.search(r"(?:No matching distribution found for|\(constraint\)) ([\w.-]+)", said):
        return (
            f"There is no ready-made {absent[1]} for Python {platform.python_version()} on {sysconfig.get_platform()}. "
            f"Delete .venv, and use a 64-bit Python from {TESTED_PYTHONS}, or the packaged app."
        )
    return "pip's reason is above."
