"""Tell a file's format from its first bytes, open it as a table, and put failures in plain words."""

import errno
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path

import duckdb

from engine.cases import Reading
from engine.files.formats import arff, containers
from engine.files.formats.decoding import is_gzip, unpacked
from engine.files.formats.delimited import open_delimited
from engine.files.formats.json_records import open_json
from engine.files.formats.nested import parsed
from engine.files.formats.other_kinds import refuse_other_kinds
from engine.files.formats.table import SourceTable
from engine.files.formats.typed import open_arrays, open_parquet
from engine.files.formats.vectors import with_vectors
from engine.files.formats.workspace import Workspace, workspace
from engine.progress import Progress
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text

_ZIP, _OLD_OFFICE, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15"
_AGAIN = Text("Copy or export it again.")


@contextmanager
def opened(
    path: Path, reading: Reading, progress: Progress, *, may_ask: bool = True, is_for_figures: bool = False
) -> Iterator[tuple[SourceTable, Workspace]]:
    """The file's table, for the length of the block. What fails in the block is an `InputError` too."""
    with in_plain_words(path), workspace(progress, is_for_figures=is_for_figures) as space:
        table = open_table(path, reading, space, may_ask=may_ask)
        yield table, space.with_room_for(len(table.columns))


@contextmanager
def in_plain_words(path: Path) -> Iterator[None]:
    """Turns what fails while `path` is read into an `InputError`."""
    no_disk = InputError(
        "no_disk_space",
        Text(
            "The disk of the temporary folder {folder} ran out of space while reading {file}.",
            folder=tempfile.gettempdir(),
            file=path.name,
        ),
        Text("Free some, or set TMPDIR to a folder on another disk."),
    )
    try:
        yield
    except (MemoryError, duckdb.OutOfMemoryException):
        raise InputError(
            "no_memory",
            Text("There is not enough memory to read {file}.", file=path.name),
            Text(
                "Close other programs, or group the rows by score and label and name the column of counts "
                "with {option}.",
                option=control("count"),
            ),
        ) from None
    except (BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile):
        raise InputError("damaged_file", Text("{file} is damaged or cut short.", file=path.name), _AGAIN) from None
    except FileNotFoundError:
        problem = Text("{file} was not found: there is no such file. Check its name and folder.", file=str(path))
        raise InputError("file_not_found", problem) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise no_disk from None
        raise InputError(
            "unreadable_file",
            Text("{file} cannot be read: {detail}.", file=str(path), detail=error.strerror or str(error)),
            Text("Check that you may open it, and that no other program holds it."),
        ) from None
    except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException):
        raise  # the query is at fault, not the file
    except duckdb.Error as error:
        if re.search("No space left|not enough space|quota exceeded", str(error)):
            raise no_disk from None
        if codec := re.search(r"(?i)unsupported compression codec\W*(\w+)", str(error)):
            raise InputError(
                "unsupported_codec",
                Text(
                    "{file} is compressed with {codec}, a codec that Cutline cannot read.",
                    file=path.name,
                    codec=codec[1],
                ),
                Text("Write it again with the compression snappy, zstd or gzip."),
            ) from None
        detail = re.sub(r"^[\w ]*Error: ", "", str(error).partition("\n")[0])[:300].rstrip(". ")
        problem = Text("{file} is damaged or cut short ({detail}).", file=path.name, detail=detail)
        raise InputError("damaged_file", problem, _AGAIN) from None


def open_table(path: Path, reading: Reading, space: Workspace, *, may_ask: bool = True) -> SourceTable:
    if path.is_dir():
        parts = containers.parts_of(path)
        if _head(parts[0]).startswith(_PARQUET):
            return with_vectors(open_parquet(parts, space, is_partitioned=parts[0].parent != path))
        refuse_other_kinds(parts[0].name, _head(parts[0]))
        path = containers.joined_text(path, parts, space)
    elif path.exists() and not path.is_file():
        problem = Text("{file} is a pipe or a device. Save the table as a file, and open that.", file=str(path))
        raise InputError("not_a_file", problem)
    elif _is_archive(path):
        path = containers.only_table(path, space)
    return with_vectors(_open_file(path, reading, space, may_ask))


def _head(path: Path) -> bytes:
    with unpacked(path) as file:
        return file.read(2**16)


def _begins_with_a_list(letters: bytes) -> bool:
    return isinstance(parsed(letters.partition(b"\n")[0].decode(errors="replace")), list)


def _is_archive(path: Path) -> bool:
    is_zip = not is_gzip(path) and _head(path).startswith(_ZIP)
    return is_zip and path.suffix.lower() != ".npz" and not containers.is_workbook(path)


def _open_file(path: Path, reading: Reading, space: Workspace, may_ask: bool) -> SourceTable:
    head = _head(path)
    if head.startswith((_ZIP, _OLD_OFFICE, _PARQUET)) and is_gzip(path):
        problem = Text("{file} is gzipped, which only text may be. Unpack it first.", file=path.name)
        raise InputError("unsupported_format", problem)
    if head.startswith(_PARQUET):
        return open_parquet([path], space)
    if head.startswith(_ZIP) and path.suffix.lower() == ".npz":
        return open_arrays(path, space)
    if head.startswith((_ZIP, _OLD_OFFICE)):
        from engine.files.formats.workbook import open_workbook

        return open_workbook(path, reading, space, may_ask=may_ask)
    refuse_other_kinds(path.name, head)
    letters = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if arff.SIGNATURE.match(letters):
        return arff.open_arff(path, reading, space)
    if re.match(rb'\{\s*["}]|\[\s*[{\[\]]', letters) or _begins_with_a_list(letters):
        return open_json(path, letters, reading, space)
    if {".json", ".jsonl", ".ndjson"} & set(path.suffixes[-2:]) and re.search(rb'\{\s*"', letters):
        problem = Text(
            "{file} has other text before its JSON. Remove all that precedes the first bracket.", file=path.name
        )
        raise InputError("text_before_json", problem)
    return open_delimited(path, reading, space)
