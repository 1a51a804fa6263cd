"""What only a Windows app needs. The spec imports this, on Windows or under Wine."""

from pathlib import PurePath

from PyInstaller.utils.win32 import versioninfo

from bootstrap.project import VERSION
from bundle.contents import MICROSOFT_RUNTIME

Entry = tuple[str, str, str]
"""PyInstaller's destination, source and kind of a file."""


def version_resource(program: str) -> object:
    """What Explorer shows under Properties, Details."""
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"ProductName": "Cutline", "FileDescription": "Cutline", "OriginalFilename": f"{program}.exe"}
    texts |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    english = versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*pair) for pair in texts.items()])
    languages = versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 0x04B0])])
    fixed = versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers)
    return versioninfo.VSVersionInfo(fixed, [versioninfo.StringFileInfo([english]), languages])


def with_one_runtime(files: list[Entry]) -> list[Entry]:
    """Keep only the newest copy of each file of Microsoft's C++ runtime.

    A process loads each name once, and a library crashes on a runtime older than the one it was built for.
    """
    copies = [entry for entry in files if MICROSOFT_RUNTIME.fullmatch(PurePath(entry[0]).name)]
    newest = {PurePath(name).name.lower(): source for name, source, _ in sorted(copies, key=_version)}
    return [entry for entry in files if entry not in copies] + [(*pair, "BINARY") for pair in newest.items()]


def _version(entry: Entry) -> tuple[int, int]:
    fixed = versioninfo.read_version_info_from_executable(entry[1]).ffi
    return fixed.fileVersionMS, fixed.fileVersionLS
