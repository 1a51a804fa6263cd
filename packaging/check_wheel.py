"""Installs a wheel, and then the last commit by its git URL, into a new environment elsewhere, and uses each.

    python3 packaging/check_wheel.py

It needs Linux and the network, so it is a step of CI and not one of the tests.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bootstrap import system_packages
from bootstrap.project import CONSTRAINTS, ROOT
from ui.cli import desktop

TOP_LEVEL = """
from importlib.metadata import files
print(*sorted({file.parts[0] for file in files("cutline") if not file.parts[0].endswith(("..", ".dist-info"))}))
"""
SHOW = """
import os, pathlib, time, cutline
window = cutline.show([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
settings = pathlib.Path(os.environ["XDG_CONFIG_HOME"], "Cutline")
deadline = time.monotonic() + 60
while window.poll() is None and not (settings / "preferences.json").exists() and time.monotonic() < deadline:
    time.sleep(0.1)
time.sleep(2)
print(window.poll(), sorted(path.name for path in settings.iterdir() if path.stat().st_size))
window.terminate()
"""


def main() -> None:
    system_packages.provide(desktop.FOR_DRAWING)
    with tempfile.TemporaryDirectory(prefix="cutline-wheel-") as scratch:
        environment = Path(scratch, "environment")
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        pip = [str(environment / "bin" / "pip"), "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
        for name, source in {"wheel": str(next(Path(scratch).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}.items():
            subprocess.run([*pip, "install", "--no-compile", "--constraint", CONSTRAINTS, source], check=True)
            use(environment, Path(scratch, name))
            print(f"Installed from {name}: the command and cutline.show work, and `cutline` is the only new name.")
            subprocess.run([*pip, "uninstall", "--yes", "cutline"], check=True)


def use(environment: Path, project: Path) -> None:
    """From a project that has an `engine` and a `ui` of its own."""
    project.mkdir()
    for name in ("engine.py", "ui.py"):
        (project / name).write_text("raise SystemExit('Cutline imported a module of its user.')")
    (project / "scores.csv").write_text("score,label\n0.1,0\n0.6,0\n0.4,1\n0.8,1\n0.9,1\n")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    variables |= {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(project), "TMPDIR": str(project)}

    def run(program: str, *words: str) -> str:
        command = [str(environment / "bin" / program), *words]
        return subprocess.check_output(command, cwd=project, env=variables, text=True, timeout=120).strip()

    assert (names := run("python", "-c", TOP_LEVEL)) == "cutline", names
    counts = json.loads(run("cutline", "report", "scores.csv", "--json"))["at_cutoff"]
    assert [counts[cell] for cell in ("tp", "fp", "fn", "tn")] == [2, 1, 1, 1], counts
    assert "accuracy-trap" in run("python", "-m", "cutline", "lessons")
    run("cutline", "export", "--example", "churn", "--to", "memo.pdf")
    assert (project / "memo.pdf").read_bytes().startswith(b"%PDF")
    run("cutline", "export", "scores.csv", "--to", "page.html")
    assert "you flag 3 cases" in (project / "page.html").read_text(encoding="utf-8")
    assert (state := run("python", "-c", SHOW)) == "None ['preferences.json']", f"running, with an empty log: {state}"


if __name__ == "__main__":
    main()
