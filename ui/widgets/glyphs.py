"""Text that is shaped once. Shaping is most of the cost of drawing a line, and a move draws dozens."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGlyphRun, QPainter, QTextLayout, QTextOption

from ui.theme import BODY, REGULAR, font

DIGITS = "0123456789"
_AS_ZEROS = str.maketrans(DIGITS, "0" * len(DIGITS))
_WITH_SPACES = QTextOption()
_WITH_SPACES.setFlags(QTextOption.Flag.IncludeTrailingSpaces)


@dataclass(frozen=True)
class Shape:
    runs: list[QGlyphRun]
    width: float
    ascent: float
    glyphs: list[int]  # one for each character, or none where the two do not pair off


def as_zeros(text: str) -> str:
    return text.translate(_AS_ZEROS)


def text_width(text: str, size: int = BODY, weight: int = REGULAR, digits: bool = False) -> float:
    return _shape(as_zeros(text) if digits else text, size, weight, digits).width


def draw_glyphs(painter: QPainter, x: float, baseline: float, text: str, size: int, weight: int, digits: bool) -> None:
    """Even digits all have one width, so a number takes the shape of its zeros with its own glyphs put in."""
    shape = _shape(as_zeros(text) if digits else text, size, weight, digits)
    if digits and shape.glyphs:
        own = _digit_glyphs(size, weight)
        shape.runs[0].setGlyphIndexes(list(map(own.get, text, shape.glyphs)))
    elif digits:
        shape = _shape(text, size, weight, digits)
    for run in shape.runs:
        painter.drawGlyphRun(QPointF(x, baseline - shape.ascent), run)


@cache
def _digit_glyphs(size: int, weight: int) -> dict[str, int]:
    return dict(zip(DIGITS, _shape(DIGITS, size, weight, True).glyphs, strict=True))


@lru_cache(maxsize=1024)
def _shape(text: str, size: int, weight: int, digits: bool) -> Shape:
    layout = QTextLayout(text, font(size, weight, digits))
    layout.setTextOption(_WITH_SPACES)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    glyphs = runs[0].glyphIndexes() if len(runs) == 1 and not runs[0].isRightToLeft() else []
    return Shape(runs, line.naturalTextWidth(), line.ascent(), glyphs if len(glyphs) == len(text) else [])
