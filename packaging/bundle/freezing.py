"""Runs PyInstaller on cutline.spec."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bootstrap.project import ROOT, SetupError
from bundle.icon import draw_icon
from bundle.target import Target

_ICONS = {"linux": "Cutline.png", "windows": "Cutline.ico", "macos": "Cutline.icns"}


@dataclass(frozen=True)
class App:
    folder: Path
    sources: list[Path]  # every file that went into it, where it was found


def freeze(target: Target, script: Path, folder: Path, work: Path | None = None) -> App:
    """Empties `folder`, and makes the app in `folder`/Cutline."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    icon, sources, app = folder / _ICONS[target.system], folder / "sources.json", folder / "Cutline"
    draw_icon(icon)
    made = folder / "made"
    paths = {"--distpath": made, "--workpath": folder / "work"}
    spec = [ROOT / "packaging" / "bundle" / "cutline.spec", script, icon, sources, *([work] if work else [])]
    command = [*target.python, "-m", "PyInstaller", *(f"{flag}={target.spell(path)}" for flag, path in paths.items())]
    command += [target.spell(spec[0]), "--", *map(target.spell, spec[1:])]
    run = subprocess.run(command, cwd=folder, env=target.variables, input=b"", capture_output=True)
    (folder / "pyinstaller.log").write_bytes(run.stdout + run.stderr)
    if run.returncode:
        raise SetupError(f"PyInstaller stopped:\n{run.stderr.decode(errors='replace')[-3000:]}")
    if target.system == "macos":
        app.mkdir()
        (made / "Cutline.app").rename(app / "Cutline.app")
    else:
        (made / "Cutline").rename(app)
    if target.system == "linux":
        shutil.copy(icon, app)  # a Linux program cannot hold its icon
        # Python's own files only: 9 MB of the zip. Stripping breaks the patched libraries of wheels.
        if pythons := [*app.glob("_internal/libpython*"), *app.glob("_internal/python3*/lib-dynload/*.so")]:
            subprocess.run(["strip", "--strip-debug", *pythons], check=True)
    found = [target.locate(source) for source in json.loads(sources.read_text(encoding="utf-8"))]
    return App(app, found)
