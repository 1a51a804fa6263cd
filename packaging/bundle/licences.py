"""Traces every file in an app to the package that it came from, and copies that package's licence."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bootstrap.project import ROOT, SetupError
from bundle.compiled_in import add_notices
from bundle.contents import MICROSOFT_RUNTIME
from bundle.target import Target

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|/sboms/")
_QT = ("pyside6_essentials", "shiboken6")
_NOTICES = """\
Qt and PySide6 are copyright The Qt Company Ltd. and other contributors. They are
used unmodified, under the GNU Lesser General Public License, version 3. They are
shared libraries in the app's PySide6 and shiboken6 folders: you may replace them
with your own builds, and reverse-engineer the app to debug such changes. The
source of each version is at https://download.qt.io/archive/qt/ and
https://download.qt.io/official_releases/QtForPython/.

Qt includes the work of the FreeType Project and of others, who are listed in the
PySide6_Essentials folder here. Qt keeps its own list at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


@dataclass(frozen=True)
class Part:
    name: str
    texts: tuple[Path, ...]
    terms: str = ""


def gather_licences(sources: list[Path], target: Target, folder: Path) -> None:
    """Raises `SetupError` for a file whose licence cannot be found."""
    wheels, conda = _wheel_owners(target.packages), _conda_owners(target.python_home)
    files = set(map(Path.resolve, sources))
    parts = {Part("Inter typeface", (ROOT / "assets" / "fonts" / "OFL.txt",), "OFL-1.1")}
    for wheel in {wheels[file] for file in files & wheels.keys()}:
        own = _wheel_part(wheel)
        parts.add(own)
        add_notices(wheel, folder / own.name)
    debian = _debian_owners(files - wheels.keys() - conda.keys())
    for file in files - wheels.keys():
        if part := conda.get(file) or debian.get(file) or _other_owner(file, target):
            parts.add(part)
    lines = []
    for part in sorted(parts, key=lambda part: part.name.lower()):
        if not part.texts and not part.terms:
            raise SetupError(f"No licence was found for {part.name}.")
        for text in part.texts:
            _copy_beside_namesakes(text, folder / part.name)
        lines.append(f"  {part.name}: {part.terms}".removesuffix(": "))
    index = ["This app carries the following. Their licence texts are in the folders here.", "", *lines, "", _NOTICES]
    (folder / "Contents.txt").write_text("\n".join(index), encoding="utf-8")


def _copy_beside_namesakes(text: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / text.name
    for parent in text.parents:
        if not copy.exists():
            break
        copy = copy.with_name(f"{parent.name}-{copy.name}")
    shutil.copyfile(text, copy)


def _wheel_owners(packages: Path) -> dict[Path, Distribution]:
    packages = packages.resolve()
    return {packages / file: wheel for wheel in distributions(path=[str(packages)]) for file in wheel.files or ()}


def _wheel_part(wheel: Distribution) -> Part:
    name = f"{wheel.name} {wheel.version}"
    if wheel.name.lower() in _QT:  # these wheels come without their open licence, which `add_notices` writes
        return Part(name, (), "LGPL-3.0")
    files = [file for file in wheel.files or () if _LICENCE_FILE.search(str(file)) and ".py" not in file.suffix]
    texts = tuple(Path(str(file.locate())) for file in files)
    return Part(name, texts, "".join(wheel.metadata.get_all("License-Expression", [])) if texts else "")


def _conda_owners(home: Path) -> dict[Path, Part]:
    owners: dict[Path, Part] = {}
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        found = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = tuple(sorted(filter(Path.is_file, found)))
        part = Part(f"{package['name']} {package['version']}", texts, package["license"] if texts else "")
        owners |= dict.fromkeys((home.resolve() / file for file in package["files"]), part)
    return owners


def _other_owner(source: Path, target: Target) -> Part | None:
    """None for what is Cutline's own, or was written by the build."""
    own = [ROOT / name for name in ("engine", "ui", "assets", "docs", "CHANGELOG.md", "packaging")]
    if any(map(source.is_relative_to, [*own, target.folder.resolve()])) or source.suffix.lower() == ".cutline":
        return None
    if MICROSOFT_RUNTIME.fullmatch(source.name):
        return Part("Microsoft Visual C++ runtime", (), "Distributable Code under the Visual Studio licence terms")
    if part := _rpm_owner(source):
        return part
    home = target.python_home.resolve()
    if source.is_relative_to(home):
        return Part("Python", (*home.glob("LICENSE.txt"), *home.glob("lib/python3*/LICENSE.txt")))
    raise SetupError(f"The app would carry {source}, and no package that holds its licence was found.")


def _debian_owners(files: set[Path]) -> dict[Path, Part]:
    """In one question, since dpkg reads all its lists for each. It knows some of /usr/lib by the old place in /lib."""
    binaries = (file for file in files if file.suffix != ".py" and not file.is_relative_to(ROOT))
    places = {place: file for file in binaries for place in (str(file), str(file).removeprefix("/usr"))}
    answer = _answer("dpkg-query", "--search", *places) if places and shutil.which("dpkg-query") else ""
    return {
        places[place]: Part(name, (Path("/usr/share/doc", name, "copyright"),))
        for name, place in re.findall(r"(?m)^([^\s:,]+)(?:[:,].*)?: (/.*)$", answer)
        if place in places
    }


def _rpm_owner(source: Path) -> Part | None:
    if source.suffix == ".py":  # the standard library; asking about each file would take minutes
        return None
    if shutil.which("rpm") and (answer := _answer("rpm", "-qf", "--qf", "%{NAME}\n%{LICENSE}", str(source))):
        name, _, terms = answer.partition("\n")
        if terms:
            texts = map(Path, _answer("rpm", "-qf", "--licensefiles", str(source)).splitlines())
            return Part(name, tuple(filter(Path.is_file, texts)), terms)
    return None


def _answer(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
