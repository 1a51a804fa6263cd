"""Which font a text takes, how wide it is, and words that are shaped once."""

import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QStaticText

from ui.theme import BODY, REGULAR, figures_font, font, metrics

_BEYOND_LATIN = re.compile("[^ -\u024f\u2010-\u22ff]")  # and beyond punctuation, currencies and mathematics
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def as_zeros(text: str) -> str:
    """By way of bytes, which takes a tenth of the time."""
    return text.encode("utf-8", "surrogatepass").translate(_AS_ZEROS).decode("utf-8", "surrogatepass")


def font_for(text: str, size: int, weight: int, digits: bool) -> QFont:
    """A number may stand beside the user's own words, in a script that must be shaped."""
    if digits and (text.isascii() or not _BEYOND_LATIN.search(text)):
        return figures_font(size, weight)
    return font(size, weight, digits)


def text_width(text: str, size: int = BODY, weight: int = REGULAR, digits: bool = False) -> float:
    """Even `digits` all have one width, so a number is as wide as its zeros."""
    return _width(as_zeros(text) if digits else text, size, weight, digits)


@lru_cache(maxsize=2048)
def _width(text: str, size: int, weight: int, digits: bool) -> float:
    return QFontMetricsF(font_for(text, size, weight, digits)).horizontalAdvance(text)


@lru_cache(maxsize=512)
def shaped(text: str, size: int, weight: int) -> tuple[QStaticText, float]:
    """With its ascent. Qt shapes it when it is first drawn, and again only for another font or scale."""
    words = QStaticText(text)
    words.setTextFormat(Qt.TextFormat.PlainText)
    return words, metrics(size, weight).ascent()
