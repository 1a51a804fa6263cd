"""Emphasis inside sentences, and tables as plain data.

The marks are Unicode noncharacters, not tags, so a user's `<b>` or `*` is only ever text.
"""

import re
from dataclasses import dataclass, field

STYLES = ("strong", "tp", "good", "bad")
_FIRST, _END = 0xFDD0, "\ufdef"
_SPAN = re.compile(f"([\ufdd0-\ufdd3])(.*?){_END}", re.DOTALL)


def styled(style: str, text: str) -> str:
    return f"{chr(_FIRST + STYLES.index(style))}{text}{_END}"


def strong(text: str) -> str:
    return styled("strong", text)


def plain(sentence: str) -> str:
    return _SPAN.sub(r"\2", sentence)


def spans(sentence: str) -> list[tuple[str, str]]:
    """Pairs of a style ("" for none) and a piece of text."""
    first, *rest = _SPAN.split(sentence)
    pieces = [("", first)]
    for mark, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [(STYLES[ord(mark) - _FIRST], inside), ("", after)]
    return pieces


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    note: str = ""
    style: str = ""


@dataclass(frozen=True)
class Row:
    key: str
    cells: tuple[str, ...]
    style: str = ""
    order: tuple[float | str, ...] = ()  # what each cell sorts by


@dataclass(frozen=True)
class Table:
    """The first `text_columns` columns hold text, and the others numbers."""

    columns: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    text_columns: int = 1
