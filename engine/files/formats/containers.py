"""A table inside a zip archive, or spread over the parts in a folder."""

import zipfile
from pathlib import Path, PurePosixPath

from engine.files import limits
from engine.files.digest import files_of
from engine.files.endings import SUFFIXES
from engine.files.errors import listed
from engine.files.formats.decoding import BLOCK, unpacked
from engine.files.formats.workspace import Workspace
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from engine.text.spelling import rough_number

_UNPACK = Text("Unpack it and open the table.")


def is_workbook(path: Path) -> bool:
    """Say whether a file that begins like a zip archive is a workbook."""
    with zipfile.ZipFile(path) as archive:
        return any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist())


def only_table(path: Path, space: Workspace) -> Path:
    """The archive's one table, unpacked among the scratch files. Notes beside it do not count."""
    with zipfile.ZipFile(path) as archive:
        files = {PurePosixPath(part.filename): part for part in archive.infolist() if not part.is_dir()}
        names = [name for name in files if not name.name.startswith((".", "_"))]
        names = [name for name in names if name.suffix.lower() in SUFFIXES] or names
        names = [name for name in names if not name.name.lower().startswith(("readme", "licen"))] or names
        if len(names) != 1:
            problem = Text("{file} is a zip archive with no table in it.", file=path.name)
            if names:
                inner = listed(map(str, names), 5)
                problem = Text("{file} is a zip archive of several files: {files}.", file=path.name, files=inner)
            raise InputError("not_one_table", problem, _UNPACK)
        part = files[names[0]]
        limits.check_unpacked(part.file_size, limits.MOST_GZIP_BYTES, _UNPACK)
        copy = space.new_file(
            "".join(letter if letter.isalnum() or letter in ".- " else "_" for letter in names[0].name)
        )
        try:
            with archive.open(part) as file, copy.open("wb") as out:
                while block := file.read(BLOCK):
                    space.progress(tr("Unpacking the file"), min(out.tell() / part.file_size, 1.0))
                    out.write(block)
        except RuntimeError:  # a password, or a rare kind of compression
            problem = Text("{file} has a password, or is packed in a way that Cutline cannot undo.", file=path.name)
            raise InputError("unsupported_format", problem, _UNPACK) from None
    return copy


def parts_of(folder: Path) -> list[Path]:
    parts = [part for part in files_of(folder) if part.stat().st_size]
    if (folder / "_delta_log").exists():
        problem = Text("{folder} is a Delta table, whose parts may hold rows that were deleted.", folder=str(folder))
        raise InputError("unsupported_format", problem, Text("Write it as Parquet or CSV, and open that."))
    if not parts:
        problem = Text("{folder} is a folder, and holds no parts such as Spark writes.", folder=str(folder))
        raise InputError("not_one_table", problem, Text("Open a file in it."))
    return parts


def joined_text(folder: Path, parts: list[Path], space: Workspace) -> Path:
    """The parts one after another, with the header only once."""
    if any(part.parent != folder for part in parts):
        problem = Text("{folder} keeps some columns in the names of its folders.", folder=str(folder))
        raise InputError("unsupported_format", problem, Text("Write it as Parquet, or without partitions."))
    copy, header = space.new_file("parts.txt"), None
    with copy.open("wb") as out:
        for done, part in enumerate(parts):
            with unpacked(part) as file:
                block = file.readline(limits.LONGEST_LINE)
                if block == header:
                    block = file.read(BLOCK)
                elif not out.tell() and _is_header(block):
                    header = block
                end = b"\n"
                while block:
                    space.progress(tr("Joining the parts"), done / len(parts))
                    limits.check_unpacked(out.tell(), limits.MOST_GZIP_BYTES, Text("Write it as Parquet."))
                    out.write(block)
                    end, block = block[-1:], file.read(BLOCK)
                out.write(b"" if end == b"\n" else b"\n")
    return copy


def _is_header(line: bytes) -> bool:
    cells = line.decode(errors="replace").translate(str.maketrans(",;|", "   ")).split()
    return not line.startswith((b"{", b"[")) and all(rough_number(cell) is None for cell in cells)
