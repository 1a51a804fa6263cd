"""PyInstaller's recipe. Its arguments: SCRIPT ICON SOURCES.json [WORK.cutline]. freezing.py runs it."""

import glob
import json
import sys
from pathlib import Path

from PyInstaller import isolated
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

HERE = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
sys.path[:0] = map(str, HERE.parents[:2])

from bootstrap.project import ROOT, VERSION  # noqa: E402
from bundle import contents  # noqa: E402
from frozen import precompiled  # noqa: E402

script, icon, sources, *work = sys.argv[1:]
is_windows = sys.platform == "win32"


@isolated.decorate
def precompile(folder):
    from pathlib import Path

    from frozen import precompiled

    precompiled.write(Path(folder))


precompile(workpath)  # noqa: F821 (PyInstaller defines it)
found = Analysis(
    [script],
    pathex=[str(ROOT)],
    datas=[
        *((str(ROOT / folder), folder) for folder in ("assets", "docs")),
        (str(ROOT / "CHANGELOG.md"), "."),
        (glob.escape(str(Path(workpath, precompiled.FILE))), "."),  # noqa: F821
        *((glob.escape(path), "work") for path in work),
    ],
    excludes=contents.UNUSED_MODULES,
    hookspath=[str(HERE / "hooks")],
    runtime_hooks=[str(HERE.parent / "frozen" / "under_wine.py")] if is_windows else [],
)
files = [entry for entry in found.binaries + found.datas if contents.is_carried(*entry)]
if is_windows:
    from bundle import windows

    files = windows.with_one_runtime(files)
carried = [source for _, source, kind in files + found.pure + found.scripts if kind != "SYMLINK" and source != "-"]
Path(sources).write_text(json.dumps(carried), encoding="utf-8")

modules = PYZ(found.pure)


def program(name, console):
    details = {"version": windows.version_resource(name)} if is_windows else {}
    details |= {} if sys.platform == "linux" else {"icon": icon}
    return EXE(modules, found.scripts, name=name, console=console, exclude_binaries=True, upx=False, **details)


programs = [program("Cutline", console=False), *([program("cutline-console", console=True)] if is_windows else [])]
folder = COLLECT(*programs, files, name="Cutline", upx=False)
if sys.platform == "darwin":
    saved_work = {"CFBundleTypeName": "Cutline work", "CFBundleTypeExtensions": ["cutline"], "LSHandlerRank": "Owner"}
    facts = {"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [saved_work | {"CFBundleTypeRole": "Editor"}]}
    BUNDLE(folder, name="Cutline.app", icon=icon, version=VERSION, info_plist=facts)
