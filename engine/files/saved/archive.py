"""Saved work: a zip archive of a JSON manifest and raw arrays. docs/formats.md gives the format."""

import gzip
import io
import json
import re
import zipfile
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.analysis.scores import with_model_named
from engine.analysis.settings import Settings
from engine.analysis.work import Scene, Work
from engine.cases import Cases, Categories, RowNumbers, SavedFile
from engine.files import limits
from engine.files.atomic import replacing
from engine.files.endings import MANIFEST
from engine.files.reading.other_cells import exact_columns, kept_blocks, other_cells
from engine.files.saved import without_cases
from engine.files.saved.links import link_to, linked
from engine.files.saved.manifest import (
    VERSION,
    Manifest,
    NewerFormat,
    check_cases,
    check_fit,
    encoded,
    parsed,
    require,
)
from engine.files.saved.stored_notices import restored_notice, stored_notice
from engine.progress import Progress, unwatched
from engine.release import RELEASE
from engine.roles import DTYPES, HELD
from engine.text.errors import InputError
from engine.text.sentences import Text, tr, tr_as

Contents = tuple[Cases, Settings, tuple[Scene, ...], Path | None]
"""The last is the story's recording."""
_DETAILS = "details.json"
_USED_ROWS = "used_rows"
_CELLS = "columns.jsonl.gz"
_BLOCK = 2**20  # bytes
_JSON_TEXT = r' *+"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+" *+'
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    gzip.BadGzipFile,
    EOFError,
    LookupError,
    ArithmeticError,
    ValueError,
    TypeError,
    AttributeError,
    RuntimeError,
)


def save_work(
    target: Path,
    work: Work,
    columns: tuple[str, ...] | None = None,
    progress: Progress = unwatched,
    earlier: SavedFile | None = None,
) -> SavedFile:
    """Write all that opens `work` again with no source.

    Of the source's other columns only `columns` go in: by default those that saved work already keeps, and none
    of a table's. An `earlier` save of the same rows gives the columns that it has, whatever has become of the table.
    """
    cases = work.results.study.cases
    if isinstance(cases.origin, SavedFile) and columns is None:
        columns = cases.origin.columns
    columns = exact_columns(cases, columns or ())
    if earlier and set(columns) <= set(earlier.columns):
        cases = replace(cases, origin=earlier)
    arrays = cases.arrays()
    if cases.row_numbers.used:
        arrays[_USED_ROWS] = np.frombuffer(cases.row_numbers.used, np.uint8)
    groups = {name: column.names for name, column in cases.columns.items() if isinstance(column, Categories)}
    manifest = Manifest(
        version=VERSION,
        saved_by=RELEASE,
        name=cases.name,
        invented=cases.invented,
        rows=len(cases.scores),
        first_row=cases.row_numbers.first,
        members=(*arrays, *([_CELLS] if columns else [])),
        segments=groups.pop("segments", ()),
        other_groups=groups,
        columns=columns,
        reading=replace(cases.reading, labels=cases.reading.labels and Path(cases.reading.labels).name),
        words=cases.words,
        skipped=cases.skipped,
        notices=tuple(map(stored_notice, cases.notices)),
        settings=work.results.settings,
        scenes=work.scenes,
        voice=link_to(work.voice, target) if work.voice else "",
    )
    text = encoded(manifest)
    try:  # what could not be opened must not replace an earlier file
        check_fit(cases, parsed(json.loads(text)))
    except InputError as error:
        raise InputError(
            "cannot_save",
            Text("The work cannot be saved as it is."),
            error.text,
            Text("Change or remove that, and save again."),
        ) from None
    cells = _packed_cells(cases, columns, progress) if columns else b""
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(MANIFEST, "w") as member:
            member.write(text)
        for name, array in arrays.items():
            _write_array(archive, name, array, progress)
        if columns:
            archive.writestr(zipfile.ZipInfo(_CELLS), cells)
        _check_size(archive, target, manifest.rows)
    return SavedFile(target.absolute(), columns, cells)


def read_work(path: Path, progress: Progress = unwatched) -> Contents:
    """Raises `InputError` unless the whole file is sound, and `WithoutCases` for a decision alone."""
    damaged = Text("{name} is damaged, cut short or not saved work. Copy or save it again.", name=path.name)
    try:
        with path.open("rb") as file:
            try:
                with zipfile.ZipFile(file) as archive:
                    return _read(archive, path, progress)
            except (*_DAMAGE, OSError):  # a damaged offset fails as a seek
                raise InputError("damaged_work", damaged) from None
    except MemoryError:
        no_memory = Text("There is not enough memory to open {name}. Close other programs.", name=path.name)
        raise InputError("no_memory", no_memory) from None
    except OSError as error:
        unreadable = Text(
            "{path} cannot be read: {cause}. Check that you may open it.", path=path, cause=error.strerror or error
        )
        raise InputError("unreadable", unreadable) from None


def _write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any], progress: Progress) -> None:
    # A bare ZipInfo is stored as it is: scores pack slowly and hardly shrink.
    entry = zipfile.ZipInfo(name) if array.dtype.kind == "f" else name
    raw = array.view(np.uint8).data
    with archive.open(entry, "w") as member:
        for start in range(0, len(raw), _BLOCK):
            progress(tr_as("progress", "Saving"), start / len(raw))
            member.write(raw[start : start + _BLOCK])


def _packed_cells(cases: Cases, columns: tuple[str, ...], progress: Progress) -> bytes:
    cells = io.BytesIO()
    with gzip.GzipFile("", "wb", 1, cells, mtime=0) as packed, closing(other_cells(cases, columns, progress)) as blocks:
        for block in filter(None, blocks):
            text = b"\n".join(block) + b"\n"
            limits.check_kept(packed.tell() + len(text), max(map(len, block)))
            packed.write(text)
    return cells.getvalue()


def _check_size(archive: zipfile.ZipFile, path: Path, rows: int = 0) -> None:
    """A member is never unpacked past the size that it states."""
    unpacked, stated = sum(part.file_size for part in archive.infolist()), archive.getinfo(MANIFEST).file_size
    for size, limit, amount in (
        (unpacked, limits.MOST_SAVED_BYTES, Text("{size} bytes unpacked", size=unpacked)),
        (stated, limits.MOST_MANIFEST_BYTES, Text("{size} bytes of settings, scenes and names", size=stated)),
        (rows, limits.MOST_ROWS, Text("{size} rows", size=rows)),
    ):
        if size > limit:
            raise InputError(
                "work_too_large",
                Text(
                    "{name} is too large for saved work: it has {amount}, and the limit is {limit}.",
                    name=path.name,
                    amount=amount,
                    limit=limit,
                ),
                Text("Save it with fewer cases, columns or scenes."),
            )


def _read(archive: zipfile.ZipFile, path: Path, progress: Progress) -> Contents:
    def unsound(error: InputError) -> InputError:
        cause = Text("{name} is damaged, or was saved by a newer Cutline.", name=path.name)
        return InputError("unsound_work", cause, error.text, Text("Copy it again, or update Cutline."))

    _check_size(archive, path)
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()):
        raise zipfile.BadZipFile
    try:
        stored = json.loads(_text_of(archive, MANIFEST))
        details = _text_of(archive, _DETAILS) if _DETAILS in archive.namelist() else b""
        manifest = without_cases.promise_in(stored) or parsed(stored, details)
    except NewerFormat as newer:
        cause = Text(
            "{name} was saved by a newer Cutline, version {theirs}. This is version {ours}.",
            name=path.name,
            theirs=str(newer),
            ours=RELEASE,
        )
        raise InputError("newer_work", cause, Text("Update Cutline to open it.")) from None
    except InputError as error:
        raise unsound(error) from None
    if not isinstance(manifest, Manifest):
        raise without_cases.WithoutCases(path, manifest)
    _check_size(archive, path, manifest.rows)
    try:
        cases = _read_cases(archive, manifest, path, progress)
        check_cases(cases)
        check_fit(cases, manifest)
    except InputError as error:
        raise unsound(error) from None
    scenes = (
        each if each.data else replace(each, settings=with_model_named(each.settings, cases))
        for each in manifest.scenes
    )
    voice = linked(manifest.voice, path) if manifest.voice else None
    return cases, with_model_named(manifest.settings, cases), tuple(scenes), voice


def _text_of(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(limits.MOST_MANIFEST_BYTES)


def _read_cases(archive: zipfile.ZipFile, manifest: Manifest, path: Path, progress: Progress) -> Cases:
    sizes = {name: archive.getinfo(name).file_size for name in manifest.members}
    require(sizes.keys() <= {*HELD, _USED_ROWS, _CELLS}, Text("It has a part of an unknown kind."))
    grouped = {name for name, role in HELD.items() if name in sizes and role.holds == "groups"}
    require(manifest.groups.keys() == grouped, Text("Its segments are incomplete."))
    require(bool(manifest.columns) == (_CELLS in sizes), Text("Its kept columns are incomplete."))
    require(sizes.get(_USED_ROWS, 0) * 8 < limits.MOST_ROWS + 8, Text("The row numbers do not match the cases."))
    kinds = {name: np.dtype(DTYPES[role.holds]) for name, role in HELD.items() if name in {"scores", "labels", *sizes}}
    for name, kind in kinds.items():
        require(
            sizes[name] == manifest.rows * kind.itemsize, Text('"{name}" does not have one entry a case.', name=name)
        )
    parts = {name: _read_bytes(archive, name, progress) for name in sizes}
    arrays = {name: parts[name].view(kind) for name, kind in kinds.items()}
    used, cells = (parts[name].tobytes() if name in parts else b"" for name in (_USED_ROWS, _CELLS))
    if manifest.columns:
        _check_cells(cells, manifest, progress)
    return Cases(
        manifest.name,
        columns=arrays | {name: Categories(arrays[name], names) for name, names in manifest.groups.items()},
        reading=manifest.reading,
        skipped=manifest.skipped,
        notices=tuple(map(restored_notice, manifest.notices)),
        words=manifest.words,
        invented=manifest.invented,
        row_numbers=RowNumbers(manifest.first_row, used),
        origin=SavedFile(path.absolute(), manifest.columns, cells),
    )


def _read_bytes(archive: zipfile.ZipFile, name: str, progress: Progress) -> NDArray[Any]:
    """Reading a member to its end checks its CRC."""
    raw = np.empty(archive.getinfo(name).file_size, np.uint8)
    with archive.open(name) as member:
        for start in range(0, len(raw), _BLOCK):
            progress(tr("Opening the saved work"), start / len(raw))
            raw.data[start : start + _BLOCK] = member.read(_BLOCK)
    return raw


def _check_cells(cells: bytes, manifest: Manifest, progress: Progress) -> None:
    fault = Text("Its kept columns do not have one text a case.")
    limits.check_kept(int.from_bytes(cells[-4:], "little"))  # gzip ends with its unpacked size
    # Quicker than parsing the JSON, since it makes no objects.
    pattern = re.compile(rf"(?:\[{_JSON_TEXT}(?:,{_JSON_TEXT}){{{len(manifest.columns) - 1}}}\]\n)*+")
    lines = 0
    for block in kept_blocks(cells, progress):
        lines += len(block)
        require(lines <= manifest.rows and pattern.fullmatch(b"\n".join(block).decode() + "\n"), fault)
    require(lines == manifest.rows, fault)
