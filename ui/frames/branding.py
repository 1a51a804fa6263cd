"""A story's own colours and logo: reading them, drawing them, and judging their contrast."""

import base64
import math
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from engine.analysis.brand import LOGO_PIXELS, Brand
from engine.counting.outcomes import CELLS, Cell
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.frames.part import Look, Part
from ui.theme import Theme
from ui.widgets.canvas import Canvas

LEAST_CONTRAST = 3
"""WCAG asks this ratio of a graphic against its ground."""
LEAST_APART = 90
"""Two colours that are nearer than this, by `_distance`, are hard to tell apart as small dots."""
KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


def branded(theme: Theme, brand: Brand) -> Theme:
    colours: dict[str, Any] = brand.colours
    return replace(theme, **colours)


def contrast(first: str, second: str) -> float:
    """Return the contrast ratio of two colours as WCAG defines it, from 1 to 21."""
    darker, lighter = sorted(_luminance(QColor(colour)) for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def faint_cells(theme: Theme, brand: Brand) -> dict[Cell, float]:
    """Return the outcomes whose own colours stand out too little from the frame's ground, with their ratios."""
    ratios = {cell: contrast(brand.colours[cell], theme.card) for cell in CELLS if cell in brand.colours}
    return {cell: ratio for cell, ratio in ratios.items() if ratio < LEAST_CONTRAST}


def alike_cells(theme: Theme, brand: Brand) -> list[tuple[Cell, Cell]]:
    """Return the pairs of outcomes that a story's own colour makes hard to tell apart."""
    shown = branded(theme, brand)
    pairs = (pair for pair in combinations(CELLS, 2) if brand.colours.keys() & pair)
    return [pair for pair in pairs if _distance(*map(shown.colour, pair)) < LEAST_APART]


def read_logo(path: Path) -> str:
    """Return a picture as `Brand` keeps it: made smaller if need be, and without the file's other data."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    most, size = QSize(*LOGO_PIXELS), reader.size()
    if size.isValid() and reader.format().startsWith(b"svg"):
        reader.setScaledSize(size.scaled(most, KEEP_SHAPE))
    image = reader.read().convertToFormat(QImage.Format.Format_ARGB32)
    if image.isNull():
        refusal = Text("{name} cannot be read as a picture. Choose a PNG or SVG file.", name=path.name)
        raise InputError("unreadable_logo", refusal)
    size = image.size().scaled(most.boundedTo(image.size()), KEEP_SHAPE).expandedTo(QSize(1, 1))
    image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    bare, written = QImage(image.constBits(), image.width(), image.height(), image.format()), QBuffer()
    bare.save(written, "PNG")  # type: ignore[call-overload]
    return base64.b64encode(written.data().data()).decode()


class Logo(Part):
    """The logo stands in the bottom right corner of its room."""

    def __init__(self, room: QSizeF, brand: Brand) -> None:
        super().__init__("logo", room, False)
        self._image = QImage.fromData(brand.png)

    def key(self, look: Look) -> object:
        return None

    def draw(self, canvas: Canvas, look: Look) -> None:
        box = QRectF(QPointF(), QSizeF(self._image.size()).scaled(self.size, KEEP_SHAPE))
        box.moveBottomRight(QPointF(self.size.width(), self.size.height()))
        image = self._image
        if canvas.is_raster and not image.isNull():  # a painter's own scaling would skip pixels
            pixels = canvas.painter.deviceTransform().mapRect(box).size().toSize()
            image = image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        canvas.painter.drawImage(box, image)


def _luminance(colour: QColor) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _distance(first: QColor, second: QColor) -> float:
    """Weigh the differences in red, green and blue roughly as the eye does. Black and white are 765 apart."""
    red, green, blue = first.red() - second.red(), first.green() - second.green(), first.blue() - second.blue()
    return math.sqrt(2 * red**2 + 4 * green**2 + 3 * blue**2)
