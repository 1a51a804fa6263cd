"""Any text file, gzipped or not, as UTF-8 with plain line ends."""

import codecs
import gzip
import locale
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path

import numpy as np

from engine.cases import Notice, Reading
from engine.files import limits
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import Workspace
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

BLOCK = 2**18
"""Bytes handled at once: few enough to stay in the processor's cache, and under the longest line."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NOT_TEXT = Text("Save the table as CSV in UTF-8, as Parquet or as xlsx.")
_SAMPLE = 2**12
"""The bytes that settle the encoding. They are few, so that one stray line further down does not outvote them."""


@dataclass(frozen=True)
class Decoded:
    path: Path
    lines: int  # up to the last one that is not empty
    has_quotes: bool
    code_page: str | None = None  # None for Unicode
    is_guessed: bool = False

    def told(self, table: SourceTable) -> SourceTable:
        """The table that was found in this text, with what the user must know of its encoding."""
        if not self.is_guessed:
            return replace(table, code_page=self.code_page)
        text = Text(
            "The file does not say how its letters are stored, so {encoding} was guessed. "
            "If names look wrong, choose another with {option}.",
            encoding=self.code_page,
            option=control("encoding"),
        )
        notices = (Notice("guessed_encoding", text), *table.notices)
        return replace(table, code_page=self.code_page, notices=notices)


@dataclass
class _LineCount:
    """Counts lines block by block, whichever way they end, and holds them to the limits."""

    is_limited: bool
    ends: int = 0
    lines: int = 0
    open_length: int = 0
    has_quotes: bool = False

    def add(self, block: bytes) -> None:
        self.has_quotes = self.has_quotes or b'"' in block
        end = b"\n" if b"\n" in block else b"\r"
        ends = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(end)))
        self.open_length += block.find(end) if ends else len(block)
        if self.is_limited:
            limits.check_line(self.open_length, self.ends + 1)
            limits.check_rows(self.ends + ends - 1)
        if ends:
            self.open_length = len(block) - block.rfind(end) - 1
        self.ends += ends
        if filled := len(block.rstrip(end)):
            self.lines = self.ends - (len(block) - filled) + 1


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def unpacked(path: Path) -> BufferedIOBase:
    return gzip.open(path) if is_gzip(path) else path.open("rb")


def decoded_text(path: Path, reading: Reading, space: Workspace, *, has_a_row_a_line: bool = True) -> Decoded:
    """The file itself where it is plain already, and otherwise a copy among the scratch files.

    Unicode is always read as Unicode. `reading.encoding` is for other text, so one that was remembered does no harm.
    """
    count = _LineCount(has_a_row_a_line)
    packed, has_returns = is_gzip(path), False
    whole = path.stat().st_size
    size = 0
    non_ascii = b""  # the bytes from the first that is not ASCII, which may come late
    with unpacked(path) as file:
        while block := file.read(BLOCK):
            size += len(block)
            space.progress(tr("Checking the file"), None if packed else min(size / whole, 1.0))
            if packed:
                limits.check_unpacked(size, limits.MOST_GZIP_BYTES, Text("Unpack it first, or export Parquet."))
            count.add(block)
            has_returns = has_returns or b"\r" in block
            if non_ascii:
                non_ascii += block[: max(_SAMPLE - len(non_ascii), 0)]
            elif (not block.isascii() or b"\0" in block) and (odd := re.search(rb"[^\x01-\x7f]", block)):
                non_ascii = block[max(odd.start() - 64, 0) // 2 * 2 :][:_SAMPLE]
    named = _named_encoding(reading)
    if not (packed or has_returns or non_ascii):
        return Decoded(path, count.lines, count.has_quotes)
    found = _detected(non_ascii) if non_ascii else "utf-8"
    is_unicode = found in _UNICODE
    if found and is_unicode:
        with suppress(UnicodeError):
            return _copy(path, found, size, space)
    encoding = named or found
    if encoding is None:
        raise InputError("binary_file", Text("The file holds binary data, not a table."), _NOT_TEXT)
    if not is_unicode or (named and found == "utf-8"):  # without a byte order mark, its start may mislead
        with suppress(UnicodeError):
            return replace(_copy(path, encoding, size, space), code_page=encoding, is_guessed=not named)
    problem = Text("Part of the file is not in the encoding {encoding}.", encoding=found if is_unicode else encoding)
    mend = Text("Name its encoding with {option}, or save it as CSV in UTF-8.", option=control("encoding"))
    if found in ("utf-8", "utf-8-sig"):
        mend = Text(
            "Retype line {line} and any others like it, or export the whole file again in UTF-8. "
            "Naming another encoding with {option} may garble names.",
            line=_first_stray_line(path, space),
            option=control("encoding"),
        )
    raise Ambiguous("wrong_encoding", reading, problem, mend)


def _first_stray_line(path: Path, space: Workspace) -> int:
    """The number of the first line that is not UTF-8."""
    line = 1
    with unpacked(path) as file, TextIOWrapper(file, "utf-8", "surrogateescape") as text:  # type: ignore[type-var]
        while block := text.read(BLOCK):
            space.progress(tr("Checking the file"), None)
            if stray := re.search("[\udc80-\udcff]", block):
                return line + block.count("\n", 0, stray.start())
            line += block.count("\n")
    return line


def own_code_page() -> str:
    """The one in which this computer's spreadsheets save text that is not Unicode."""
    page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    return "cp1252" if codecs.lookup(page).name == "utf-8" else page


def _named_encoding(reading: Reading) -> str | None:
    if reading.encoding is None:
        return None
    try:
        "".encode(reading.encoding)  # refuses the codecs that are not for text, too
    except (LookupError, ValueError):
        raise Ambiguous(
            "unknown_encoding",
            replace(reading, encoding=None),
            Text("There is no encoding {name}.", name=quoted(reading.encoding)),
            Text("Give {option} one such as utf-8, cp1252 or shift_jis.", option=control("encoding")),
        ) from None
    return reading.encoding


def _detected(non_ascii: bytes) -> str | None:
    """Tables have too few letters to tell one code page from another, so only this computer's is offered."""
    import chardet

    page = own_code_page()
    found = chardet.detect(non_ascii, include_encodings=(*_UNICODE, page), no_match_encoding=page, compat_names=False)
    return found["encoding"]


def _copy(path: Path, encoding: str, size: int, space: Workspace) -> Decoded:
    copy = space.new_file("plain.txt")
    count = _LineCount(is_limited=False)
    with unpacked(path) as file, TextIOWrapper(file, encoding) as text, copy.open("wb") as out:  # type: ignore[type-var]
        while block := text.read(BLOCK).encode():
            space.progress(tr("Decoding the text"), min(file.tell() / size, 1.0))
            if b"\0" in block:
                problem = Text("The file holds binary data (zero bytes) among its text.")
                raise InputError("binary_file", problem, _NOT_TEXT)
            count.add(block)
            out.write(block)
    return Decoded(copy, count.lines, count.has_quotes)
