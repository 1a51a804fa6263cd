"""Windows as a target on Linux: conda-forge's Windows Python and Windows wheels, run by Wine."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from bootstrap import system_packages
from bootstrap.project import BUILD, SetupError, requirements, wine_constraints
from bundle.target import Target
from bundle.visitor import Visitor

PYTHON = "3.11"
_ONLY_ON_WINDOWS = ("pefile", "pywin32-ctypes")
"""PyInstaller needs them there, but pip reads such conditions for the system that it runs on."""
_NO_DIALOGS = "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe="
_MICROSOFT_RUNTIME = ";ucrtbase=n,b;vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2=n"
"""numpy needs the real ucrtbase. Wine's stand-ins for the others would hide that an app lacks them."""


class Wine(Target):
    def __init__(self) -> None:
        super().__init__()
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise SetupError("--windows needs Linux on x86-64. On Windows, plain `build` makes the Windows app.")
        self.system, self.python_home = "windows", BUILD / "windows-python"
        self.python = ["wine", str(self.python_home / "python.exe")]
        self.packages = self.python_home / "Lib" / "site-packages"
        self.variables.pop("PYTHONPATH", None)
        self.variables |= {
            "WINEPREFIX": str(BUILD / "wine-prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _NO_DIALOGS + _MICROSOFT_RUNTIME,
            "WINEPATH": f"{self.spell(self.python_home)};{self.spell(self.python_home / 'Library' / 'bin')}",
            "LC_ALL": "C.UTF-8",
        }

    def prepare(self) -> None:
        system_packages.provide(system_packages.FOR_WINE)
        self._install_python()
        if not Path(self.variables["WINEPREFIX"], "system.reg").exists():
            variables = self.variables | {"WINEDLLOVERRIDES": _NO_DIALOGS}
            subprocess.run(["wine", "winecfg", "-v", "win10"], env=variables, capture_output=True, check=True)

    def spell(self, path: Path) -> str:
        return str(PureWindowsPath(f"Z:{path}"))

    def locate(self, spelled: str) -> Path:
        path = PureWindowsPath(spelled)
        found = Path(self.variables["WINEPREFIX"], "dosdevices", path.drive.lower())
        for part in path.parts[1:]:  # Windows ignores case
            found /= (
                part if (found / part).exists() else {n.name.lower(): n.name for n in found.iterdir()}[part.lower()]
            )
        return found.resolve()

    @contextmanager
    def visitor(self, home: Path) -> Iterator[Visitor]:
        """A new Windows, which has never seen Python."""
        visitor = Visitor(home)
        visitor.runner = ["wine"]
        visitor.variables |= {"PATH": os.environ["PATH"], "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _NO_DIALOGS}
        del visitor.variables["TEMP"], visitor.variables["TMP"]
        try:
            visitor.run("winecfg", "-v", "win10")
            self._complete(home / ".wine" / "drive_c" / "windows" / "system32")
            visitor.variables["WINEDLLOVERRIDES"] += _MICROSOFT_RUNTIME
            yield visitor
        finally:
            visitor.runner = []
            visitor.start("wineserver", "--kill").communicate()

    def _complete(self, system32: Path) -> None:
        """Add two parts of every Windows 10 that Wine 8 lacks. Neither goes into the app."""
        (system32 / "ucrtbase.dll").unlink()
        shutil.copyfile(self.python_home / "ucrtbase.dll", system32 / "ucrtbase.dll")
        random_source = system32 / "bcryptprimitives.dll"
        if not random_source.exists():  # python-calamine's Rust needs one function of it, which has an older twin
            exports = random_source.with_suffix(".def")
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(["ld", "-m", "i386pep", "--dll", "-e", "0", "-o", random_source, exports], check=True)

    def _install_python(self) -> None:
        constraints, wanted = wine_constraints(), [*requirements("bundle"), *_ONLY_ON_WINDOWS]
        record, state = self.python_home / "cutline-installed.txt", "\n".join([constraints.read_text(), *wanted])
        if record.exists() and record.read_text() == state:
            return
        if not shutil.which("micromamba"):
            raise SetupError("--windows gets its Windows Python with micromamba. Install that, and put it on the path.")
        shutil.rmtree(self.python_home, ignore_errors=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(self.python_home), "--platform", "win-64"]
        subprocess.run([*create, "--override-channels", "-c", "conda-forge", f"python={PYTHON}"], check=True)
        for laid_out_for_linux in ("lib", "bin"):  # Wine would take `lib` for `Lib`
            shutil.rmtree(self.python_home / laid_out_for_linux, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", str(self.packages)]
        wheels = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
        subprocess.run([*pip, *wheels, "--constraint", str(constraints), *wanted], check=True)
        record.write_text(state)
