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
from engine.files.formats.decoding import is_gzip, unpacked
from engine.files.formats.delimited import open_delimited
from engine.files.formats.json_records import open_json
from engine.files.formats.table import Table
from engine.files.formats.typed import open_arrays, open_parquet
from engine.files.formats.workspace import Workspace, workspace
from engine.progress import Progress
from engine.text.errors import InputError

_ZIP, _OLD_OFFICE, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15"

_OTHER_KINDS = {
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "an archive other than gzip",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\x93NUMPY": "a single numpy array",
    rb"ARROW1\0|FEA1": "an Arrow or Feather file",
    rb"RD[XA]\d\n|X\n\0": "an R data file",
    rb"SQLite format": "an SQLite database",
    rb"%PDF-": "a PDF document",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": "a web page or XML",
    rb"version https://git-lfs": "a Git LFS pointer to a file that was not fetched",
}


@contextmanager
def opened(
    path: Path, reading: Reading, progress: Progress, *, may_ask: bool = True
) -> Iterator[tuple[Table, Workspace]]:
    """The file's table, for the length of the block. What fails in the block is an `InputError` too."""
    no_disk = (
        f"The disk of the temporary folder {tempfile.gettempdir()} ran out of space while reading "
        f"{path.name}. Free some, or set TMPDIR to a folder on another disk."
    )
    try:
        with workspace(progress) as space:
            yield _open(path, reading, space, may_ask), space
    except (MemoryError, duckdb.OutOfMemoryException):
        raise InputError(
            f"There is not enough memory to read {path.name}. Close other programs, or group the rows "
            "by score and label and name the column of counts with --count."
        ) from None
    except (BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile):
        raise InputError(f"{path.name} is damaged or cut short. Copy or export it again.") from None
    except FileNotFoundError:
        raise InputError(f"{path} was not found: there is no such file. Check its name and folder.") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(no_disk) from None
        raise InputError(
            f"{path} cannot be read: {error.strerror or error}. Check that you may open it, "
            "and that no other program holds it."
        ) from None
    except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException):
        raise  # the query is at fault, not the file
    except duckdb.Error as error:
        if re.search("No space left|not enough space|quota exceeded", str(error)):
            raise InputError(no_disk) from None
        detail = re.sub(r"^[\w ]*Error: ", "", str(error).partition("\n")[0])[:300].rstrip(". ")
        raise InputError(f"{path.name} is damaged or cut short ({detail}). Copy or export it again.") from None


def _open(path: Path, reading: Reading, space: Workspace, may_ask: bool) -> Table:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Open a file in it; from Spark, write one with coalesce(1).")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a pipe or a device. Save the table as a file, and open that.")
    with unpacked(path) as file:
        head = file.read(4096)
    if head.startswith((_ZIP, _OLD_OFFICE, _PARQUET)) and is_gzip(path):
        raise InputError(f"{path.name} is gzipped, which only text may be. Unpack it first.")
    if head.startswith(_PARQUET):
        return open_parquet(path, space)
    if head.startswith(_ZIP) and path.suffix.lower() == ".npz":
        return open_arrays(path, space)
    if head.startswith((_ZIP, _OLD_OFFICE)):
        from engine.files.formats.workbook import open_workbook

        return open_workbook(path, reading, space, may_ask=may_ask)
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, head):
            raise InputError(f"{path.name} is {kind}. Save the table as CSV, Parquet or xlsx.")
    letters = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.match(rb'\{\s*["}]|\[\s*[{\[\]]', letters):
        return open_json(path, letters, space)
    if {".json", ".jsonl", ".ndjson"} & set(path.suffixes[-2:]) and re.search(rb'\{\s*"', letters):
        raise InputError(f"{path.name} has other text before its JSON. Remove what precedes the first {{ or [.")
    return open_delimited(path, space)
