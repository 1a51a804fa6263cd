"""Draws thousands of dots: as circles in a document, and on pixels by copying one dot into an image.

The image is kept, so a move of the cutoff stamps again only the dots whose colour it has changed.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from engine.arrays import Floats, Ints
from engine.geometry.flight import Moment
from ui.widgets.canvas import Canvas

SHADES = 10
"""The steps of opacity."""
Palette = tuple[int, ...]
"""Colours, as `QColor.rgba` gives them."""
Pixels = NDArray[np.uint32]
_SMOOTHING = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def radius_at(pitch: float) -> float:
    return (pitch - max(0.13 * pitch, 0.8)) / 2


class Stamps:
    def __init__(self) -> None:
        self._pixels: Pixels = np.zeros((0, 0), np.uint32)
        self._image = QImage()
        self._moment: Moment | None = None
        self._palette: Palette = ()
        self._colours = self._corners = self._shades = self._inside = np.zeros(0, np.int64)

    def draw(
        self, canvas: Canvas, origin: QPointF, unit: float, moment: Moment, colours: Ints, palette: Palette
    ) -> None:
        """The moment's lengths are pixels from `origin`, `unit` of them to a unit. `colours` index the palette."""
        painter = canvas.painter
        painter.save()
        painter.scale(1 / unit, 1 / unit)
        left, top = round(origin.x() * unit), round(origin.y() * unit)
        if canvas.is_raster:
            self._stamp(
                (math.ceil(canvas.height * unit), math.ceil(canvas.width * unit)), left, top, moment, colours, palette
            )
            corner = painter.deviceTransform().map(QPointF())
            part = self._image.rect()
            if canvas.repainted is not None:
                zoom = unit / canvas.theme.scale
                part &= QTransform.fromScale(zoom, zoom).mapRect(canvas.repainted).adjusted(-2, -2, 2, 2)
            painter.setRenderHints(_SMOOTHING, False)
            painter.drawImage(QPointF(corner.toPoint() + part.topLeft()) - corner, self._image, part)
        else:
            _draw_circles(painter, moment.x + left, moment.y + top, moment, colours, palette)
        painter.restore()

    def _stamp(
        self, shape: tuple[int, int], left: int, top: int, moment: Moment, colours: Ints, palette: Palette
    ) -> None:
        if shape != self._pixels.shape:
            self._pixels, self._moment = np.zeros(shape, np.uint32), None
            self._image = QImage(self._pixels.data, shape[1], shape[0], QImage.Format.Format_ARGB32_Premultiplied)
        side = math.ceil(moment.pitch)
        if moment is self._moment and palette == self._palette:
            dots = (colours[self._inside] != self._colours).nonzero()[0]
        else:
            x, y = ((at + (by - side / 2 + 0.5)).astype(np.int64) for at, by in ((moment.x, left), (moment.y, top)))
            shades = _shades(moment)
            self._inside = inside = np.flatnonzero(
                (shades > 0) & (x >= 0) & (y >= 0) & (x <= shape[1] - side) & (y <= shape[0] - side)
            )
            self._corners, self._shades, dots = (y * shape[1] + x)[inside], shades[inside], np.arange(len(inside))
            self._pixels.fill(0)
        self._moment, self._palette, self._colours = moment, palette, colours[self._inside]
        if len(dots):
            down, across, sprites = _sprites(side, round(radius_at(moment.pitch), 1), palette)
            looks = self._colours[dots] * (SHADES + 1) + self._shades[dots]
            self._pixels.reshape(-1)[self._corners[dots, None] + (down * shape[1] + across)] = sprites[looks]


def _shades(moment: Moment) -> Ints:
    return (moment.opacity * SHADES + 0.5).astype(np.int64)


@lru_cache(maxsize=64)
def _coverage(side: int, radius: float) -> tuple[Ints, Ints, Floats]:
    """The pixels that a dot touches, and how much of each."""
    fine = (np.arange(4 * side) + 0.5) / 4 - side / 2
    covered = np.clip((radius - np.hypot(fine, fine[:, None])) * 4 + 0.5, 0, 1).reshape(side, 4, side, 4).mean((1, 3))
    down, across = np.nonzero(covered > 0.02)
    return down, across, covered[down, across]


@lru_cache(maxsize=8)
def _sprites(side: int, radius: float, palette: Palette) -> tuple[Ints, Ints, Pixels]:
    """Those pixels, premultiplied, for each colour in each shade."""
    down, across, covered = _coverage(side, radius)
    shifts, colours = np.array([24, 16, 8, 0]), np.array(palette)[:, None]
    ramps = ((((colours | 0xFF000000) >> shifts & 255)[:, None] * np.arange(256)[:, None] + 127) // 255 << shifts).sum(
        2
    )
    alphas = ((colours >> 24) * np.arange(SHADES + 1) / SHADES)[:, :, None] * covered + 0.5
    sprites = ramps[np.arange(len(palette))[:, None, None], alphas.astype(np.int64)]
    return down, across, sprites.reshape(-1, len(covered)).astype(np.uint32)


def _draw_circles(painter: QPainter, x: Floats, y: Floats, moment: Moment, colours: Ints, palette: Palette) -> None:
    radius, looks = radius_at(moment.pitch), colours * (SHADES + 1) + _shades(moment)
    painter.setPen(Qt.PenStyle.NoPen)
    for look in np.unique(looks).tolist():
        index, shade = divmod(look, SHADES + 1)
        if shade:
            colour = QColor.fromRgba(palette[index])
            colour.setAlphaF(colour.alphaF() * shade / SHADES)
            painter.setBrush(colour)
            for centre in zip(x[looks == look].tolist(), y[looks == look].tolist(), strict=True):
                painter.drawEllipse(QPointF(*centre), radius, radius)
