"""Freeze, add the papers, zip, and try the zip. Only a zip that passed its trial reaches dist/."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bootstrap import system_packages
from bootstrap.project import ROOT, VERSION, SetupError
from bundle import archive
from bundle.freezing import freeze
from bundle.licences import gather_licences
from bundle.readme import write_readme
from bundle.screen import screen
from bundle.target import Target
from bundle.trial import try_out
from bundle.wine import Wine
from ui.cli import desktop

LARGEST_ZIP = 100_000_000


def main() -> int:
    parser = argparse.ArgumentParser(prog="launch.py build", description="Make a double-click app, zipped, in dist/.")
    parser.add_argument("--windows", action="store_true", help="on Linux, make the Windows app under Wine")
    parser.add_argument("--with", dest="work", type=Path, metavar="FILE.cutline", help="open on this saved work")
    options = parser.parse_args()
    try:
        work = options.work and _checked(options.work)
        system_packages.provide(desktop.FOR_DRAWING + system_packages.FOR_BUILDING)
        with screen():
            target = Wine() if options.windows and sys.platform != "win32" else Target()
            print(build(target, work))
    except (SetupError, OSError, subprocess.SubprocessError) as error:
        print(f"cutline: The build failed. {error}", file=sys.stderr)
        return 1
    return 0


def build(target: Target, work: Path | None) -> Path:
    title = [re.sub(r"\W+", "-", work.stem).strip("-")] if work else []
    name = "-".join(["Cutline", VERSION, *title, target.system, target.processor])
    _say(f"Building {name}")
    target.prepare()
    app = freeze(target, ROOT / "packaging" / "frozen" / "start.py", target.folder, work)
    gather_licences(app.sources, target, app.folder / "Licences")
    write_readme(app.folder, target.system, work)
    zipped = archive.pack(app.folder, target.folder / f"{name}.zip")
    size = zipped.stat().st_size
    if size - (work.stat().st_size if work else 0) > LARGEST_ZIP:
        raise SetupError(f"{zipped} is {size / 1e6:.0f} MB, and the limit is {LARGEST_ZIP / 1e6:.0f}.")
    _say(f"Trying the zip, of {size / 1e6:.1f} MB")
    try_out(zipped, target, work)
    (ROOT / "dist").mkdir(exist_ok=True)
    shipped = Path(shutil.move(zipped, ROOT / "dist" / zipped.name))
    archive.write_checksum(shipped)
    return shipped


def _checked(work: Path) -> Path:
    """Refuses at once what would otherwise fail the trial a minute later."""
    if work.suffix.lower() != ".cutline":
        raise SetupError(f"--with takes saved work, and {work} is not a .cutline file. Save one from the File menu.")
    work = work.absolute()
    report = subprocess.run([sys.executable, ROOT / "main.py", "report", work], capture_output=True)
    if report.returncode:
        raise SetupError(report.stderr.decode(errors="replace").strip().removeprefix("cutline: "))
    return work


def _say(stage: str) -> None:
    print(f"cutline: {stage}.", file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
