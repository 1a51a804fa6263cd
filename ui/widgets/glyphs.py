"""How wide a text is, and words and numbers that are shaped once."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGlyphRun, QStaticText, QTextLayout

from ui.theme import BODY, REGULAR, font, metrics

_DIGITS = "0123456789"
_AS_ZEROS = str.maketrans(_DIGITS, "0" * 10)


@lru_cache(maxsize=256)
def as_zeros(text: str) -> str:
    return text.translate(_AS_ZEROS)


def text_width(text: str, size: int = BODY, weight: int = REGULAR, digits: bool = False) -> float:
    """Even `digits` all have one width, so a number is as wide as its zeros."""
    return _width(as_zeros(text) if digits else text, size, weight, digits)


@lru_cache(maxsize=2048)
def _width(text: str, size: int, weight: int, digits: bool) -> float:
    return metrics(size, weight, digits).horizontalAdvance(text)


@lru_cache(maxsize=512)
def shaped(text: str, size: int, weight: int) -> tuple[QStaticText, float]:
    """With its ascent. Qt shapes it when it is first drawn, and again only for another font or scale."""
    words = QStaticText(text)
    words.setTextFormat(Qt.TextFormat.PlainText)
    return words, metrics(size, weight).ascent()


@dataclass(frozen=True)
class Figures:
    """A text with even digits, shaped with zeros. Other digits take their places without shaping it again."""

    run: QGlyphRun
    glyphs: dict[str, int]
    width: float
    ascent: float

    def reading(self, text: str) -> QGlyphRun:
        self.run.setGlyphIndexes(list(map(self.glyphs.__getitem__, text)))
        return self.run


@lru_cache(maxsize=512)
def figures(pattern: str, size: int, weight: int) -> Figures | None:
    """None unless each character is one glyph of one font, from left to right."""
    run, digits = _run(pattern, size, weight), _run(_DIGITS, size, weight)
    if run is None or digits is None or run.rawFont() != digits.rawFont():
        return None
    glyphs = dict(zip(pattern + _DIGITS, run.glyphIndexes() + digits.glyphIndexes(), strict=True))
    if [glyphs[character] for character in pattern] != run.glyphIndexes():
        return None
    return Figures(run, glyphs, _width(pattern, size, weight, True), run.positions()[0].y())


@lru_cache(maxsize=64)
def _run(text: str, size: int, weight: int) -> QGlyphRun | None:
    layout = QTextLayout(text, font(size, weight, True))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    is_plain = len(runs) == 1 and len(runs[0].glyphIndexes()) == len(text) and not runs[0].isRightToLeft()
    return runs[0] if is_plain else None
