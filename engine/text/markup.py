"""Emphasis inside sentences.

A template has tags, such as `<strong>…</strong>`. They become Unicode noncharacters before any value is put in,
so a user's `<b>` or `*` is only ever text.
"""

import re

STYLES = ("strong", "tp", "good", "bad")
_FIRST, _END = 0xFDD0, "\ufdef"
_SPAN = re.compile(f"([\ufdd0-\ufdd3])(.*?){_END}", re.DOTALL)


def styled(style: str, text: str) -> str:
    return f"{chr(_FIRST + STYLES.index(style))}{text}{_END}"


def with_marks(template: str) -> str:
    return re.sub(rf"(?s)<({'|'.join(STYLES)})>(.*?)</\1>", lambda found: styled(found[1], found[2]), template)


def strong(text: str) -> str:
    return styled("strong", text)


def plain(sentence: str) -> str:
    pieces = _SPAN.split(sentence)
    del pieces[1::3]
    return "".join(pieces)


def spans(sentence: str) -> list[tuple[str, str]]:
    """Pairs of a style ("" for none) and a piece of text."""
    first, *rest = _SPAN.split(sentence)
    pieces = [("", first)]
    for mark, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [(STYLES[ord(mark) - _FIRST], inside), ("", after)]
    return pieces
