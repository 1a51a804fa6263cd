"""A painter that works in units and takes the theme's colours by name."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen

from ui.theme import BODY, REGULAR, Theme, font, metrics
from ui.widgets.glyphs import shaped, text_width

Colour = str | QColor
Align = Literal["left", "centre", "right"]
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.364
NARROWEST = 0.72
"""How far words are squeezed, as a share of their width. Another language may need 40% more room."""
# Looking up one of Qt's enums takes as long as a call.
_RASTER, _SMOOTH = QPaintEngine.Type.Raster, QPainter.RenderHint.Antialiasing
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


class Canvas:
    def __init__(
        self, painter: QPainter, theme: Theme, width: float, height: float, ratio: float | None = None
    ) -> None:
        """A screen gives its pixel `ratio`, which spares asking the painter what it paints on."""
        self.painter, self.theme, self.width, self.height = painter, theme, width, height
        self.is_raster = bool(ratio) or painter.paintEngine().type() == _RASTER
        self._ratio = ratio or painter.device().devicePixelRatioF()
        self.repainted: QRect | None = None  # in pixels; None for all of it
        painter.setRenderHint(_SMOOTH)
        painter.scale(theme.scale, theme.scale)

    def needs(self, rect: QRectF) -> bool:
        """Whether any of `rect` is being repainted."""
        return self.repainted is None or self.theme.to_pixels.mapRect(rect).intersects(self.repainted)

    def colour(self, colour: Colour) -> QColor:
        return self.theme.colour(colour) if isinstance(colour, str) else colour

    def pen(self, colour: Colour, width: float = 1, dashed: bool = False) -> QPen:
        return QPen(_pen(self.colour(colour).rgba(), width, dashed))

    def crisp(self, width: float) -> float:
        """The nearest width that is whole pixels."""
        if not self.is_raster:
            return width
        density = self.painter.deviceTransform().m11()
        return max(round(width * density), 1) / density

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = "ink",
        size: int = BODY,
        weight: int = REGULAR,
        align: Align = "left",
        room: float = 1e6,
        digits: bool = False,
    ) -> float:
        """Write one line with its middle at `y`, and return its width.

        A line wider than `room` is set smaller, then narrower, and then cut short. A number is never cut.
        """
        if not text:
            return 0
        is_number, digits = digits, digits and self.theme.has_even_digits
        width = text_width(text, size, weight, digits)
        if width > room:
            size = max(int(size * room / width), 7 if is_number else min(size, 11))
            if not is_number:
                text = metrics(size, weight).elidedText(text, Qt.TextElideMode.ElideRight, max(room, 0) / NARROWEST)
            width = text_width(text, size, weight, digits)
            if not is_number and width > room > 0:
                self.painter.save()
                self.painter.translate(x, 0)
                self.painter.scale(room / width, 1)
                self.text(0, y, text, colour, size, weight, align)
                self.painter.restore()
                return room
        painter = self.painter
        painter.setPen(self.theme.colour(colour) if isinstance(colour, str) else colour)
        painter.setFont(font(size, weight, digits))
        left, baseline = x - width * _ANCHORS[align], y + size * _HALF_CAP_HEIGHT
        if self.is_raster and not is_number:
            words, ascent = shaped(text, size, weight)
            painter.drawStaticText(QPointF(left, baseline - ascent), words)
        else:  # in a document text must stay text
            painter.drawText(QPointF(left, baseline), text)
        return width

    def box(self, rect: QRectF, fill: Colour | None, radius: float = 0, border: QPen | None = None) -> None:
        if fill is not None and not radius and border is None:
            self.painter.fillRect(rect, self.colour(fill))
            return
        self.painter.setPen(border or _NO_PEN)
        self.painter.setBrush(_NO_BRUSH if fill is None else self.colour(fill))
        self.painter.drawRoundedRect(rect, radius, radius)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        """A level or upright line is drawn on whole pixels, which keeps it crisp and quick."""
        is_straight = x1 == x2 or y1 == y2
        if is_straight:
            width = self.crisp(width)
        self.painter.setRenderHint(_SMOOTH, not is_straight)
        if x1 == x2 and self.is_raster and not dashed:  # as the cutoff's is: filling is far quicker than stroking
            self.painter.fillRect(QRectF(x1 - width / 2, min(y1, y2), width, abs(y2 - y1)), self.colour(colour))
        else:
            self.painter.setPen(_pen(self.colour(colour).rgba(), width, dashed))
            self.painter.drawLine(QLineF(x1, y1, x2, y2))
        self.painter.setRenderHint(_SMOOTH)

    def dot(self, x: float, y: float, radius: float, fill: Colour | None, ring: QPen | None = None) -> None:
        self.painter.setPen(ring or _NO_PEN)
        self.painter.setBrush(_NO_BRUSH if fill is None else self.colour(fill))
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def badge(
        self, x: float, y: float, width: float, height: float, draw: Callable[..., None], *look: Hashable
    ) -> None:
        """Have `draw(canvas, x, y, *look)` draw a small thing around a point.

        On screen it is drawn once and then copied to whole pixels, since smooth edges are the dearest part of a move.
        """
        painter, theme = self.painter, self.theme
        if theme.is_for_export or not self.is_raster:
            draw(self, x, y, *look)
            return
        image, across, down, density = _badge(theme, self._ratio, width, height, draw, look)
        painter.drawImage(
            QPointF((round(x * density) - across) / density, (round(y * density) - down) / density), image
        )


@lru_cache(maxsize=128)
def _pen(rgba: int, width: float, dashed: bool) -> QPen:
    pen = QPen(QColor.fromRgba(rgba), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern([4 / width, 3 / width])
    return pen


@lru_cache(maxsize=32)
def _badge(
    theme: Theme, ratio: float, width: float, height: float, draw: Callable[..., None], look: tuple[Hashable, ...]
) -> tuple[QImage, int, int, float]:
    """With the pixel of its middle, and its pixels to a unit."""
    density = theme.scale * ratio
    across, down = math.ceil(width * density / 2), math.ceil(height * density / 2)
    image = QImage(2 * across, 2 * down, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        draw(Canvas(painter, theme, width, height), across / density, down / density, *look)
    image.setDevicePixelRatio(density)
    return image, across, down, density
