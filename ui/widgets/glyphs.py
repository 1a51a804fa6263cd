"""The widths of texts, and their shaped glyphs, are worked out once and kept here."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QStaticText

from ui.theme import BODY, REGULAR, font, metrics

_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def as_zeros(text: str) -> str:
    """By way of bytes, which takes a tenth of the time."""
    return text.encode("utf-8", "surrogatepass").translate(_AS_ZEROS).decode("utf-8", "surrogatepass")


def text_width(text: str, size: int = BODY, weight: int = REGULAR, digits: bool = False) -> float:
    """Even `digits` all have one width, so a number is as wide as its zeros."""
    return _width(as_zeros(text) if digits else text, size, weight, digits)


@lru_cache(maxsize=2048)
def _width(text: str, size: int, weight: int, digits: bool) -> float:
    return QFontMetricsF(font(size, weight, digits)).horizontalAdvance(text)


@lru_cache(maxsize=512)
def shaped(text: str, size: int, weight: int) -> tuple[QStaticText, float]:
    """With its ascent. Qt shapes it when it is first drawn, and again only for another font or scale."""
    words = QStaticText(text)
    words.setTextFormat(Qt.TextFormat.PlainText)
    return words, metrics(size, weight).ascent()
