"""A painter that works in units and takes the theme's colours by name."""

from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen

from ui.theme import BODY, REGULAR, Theme, font, metrics
from ui.widgets.glyphs import shaped, text_width

Colour = str | QColor
Align = Literal["left", "centre", "right"]
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.364


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme, width: float, height: float) -> None:
        self.painter, self.theme, self.width, self.height = painter, theme, width, height
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self.repainted: QRect | None = None  # in pixels; None for all of it
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(theme.scale, theme.scale)

    def needs(self, rect: QRectF) -> bool:
        """Whether any of `rect` is being repainted."""
        scale = self.theme.scale
        pixels = QRectF(rect.topLeft() * scale, rect.size() * scale)
        return self.repainted is None or pixels.intersects(self.repainted)

    def colour(self, colour: Colour) -> QColor:
        return self.theme.colour(colour) if isinstance(colour, str) else colour

    def pen(self, colour: Colour, width: float = 1, dashed: bool = False) -> QPen:
        pen = QPen(self.colour(colour), width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dashed:
            pen.setDashPattern([4 / width, 3 / width])
        return pen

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

        A line wider than `room` is set smaller, and then cut short. A number is never cut.
        """
        if not text:
            return 0
        is_number, digits = digits, digits and self.theme.has_even_digits
        width = text_width(text, size, weight, digits)
        if width > room:
            size = max(int(size * room / width), 7 if is_number else min(size, 11))
            if not is_number:
                text = metrics(size, weight).elidedText(text, Qt.TextElideMode.ElideRight, max(room, 0))
            width = text_width(text, size, weight, digits)
        self.painter.setPen(self.colour(colour))
        self.painter.setFont(font(size, weight, digits))
        left, baseline = x - width * _ANCHORS[align], y + size * _HALF_CAP_HEIGHT
        if self.is_raster and not is_number:
            words, ascent = shaped(text, size, weight)
            self.painter.drawStaticText(QPointF(left, baseline - ascent), words)
        else:  # a number is seldom drawn twice, and in a document text must stay text
            self.painter.drawText(QPointF(left, baseline), text)
        return width

    def box(self, rect: QRectF, fill: Colour | None, radius: float = 0, border: QPen | None = None) -> None:
        if fill is not None and not radius and border is None:
            self.painter.fillRect(rect, self.colour(fill))
            return
        self.painter.setPen(border or Qt.PenStyle.NoPen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else self.colour(fill))
        self.painter.drawRoundedRect(rect, radius, radius)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        """A level or upright line is drawn on whole pixels, which keeps it crisp and quick."""
        is_straight = x1 == x2 or y1 == y2
        if is_straight:
            width = self.crisp(width)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_straight)
        self.painter.setPen(self.pen(colour, width, dashed))
        self.painter.drawLine(QLineF(x1, y1, x2, y2))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dot(self, x: float, y: float, radius: float, fill: Colour | None, ring: QPen | None = None) -> None:
        self.painter.setPen(ring or Qt.PenStyle.NoPen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else self.colour(fill))
        self.painter.drawEllipse(QPointF(x, y), radius, radius)
