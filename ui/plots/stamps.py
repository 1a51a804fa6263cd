"""Draws thousands of dots: as circles in a document, and on pixels by copying one dot into an image.

The image is kept, so a move of the cutoff stamps again only the dots whose colour it has changed.
"""

import math
from bisect import bisect_left
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from engine.arrays import Floats, Ints
from engine.geometry.flight import Moment
from engine.geometry.gather import Flagged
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
        self._flagged: Flagged = (0, 0)
        self._corners = self._shades = self._inside = self._offsets = np.zeros(0, np.int64)
        self._sprites: Pixels = self._pixels

    def draw(
        self, canvas: Canvas, origin: QPointF, unit: float, moment: Moment, flagged: Flagged, palette: Palette
    ) -> None:
        """The moment's lengths are pixels from `origin`, `unit` of them to a unit. The palette is that of `CELLS`."""
        painter = canvas.painter
        painter.save()
        painter.scale(1 / unit, 1 / unit)
        left, top = round(origin.x() * unit), round(origin.y() * unit)
        if canvas.is_raster:
            shape = math.ceil(canvas.height * unit), math.ceil(canvas.width * unit)
            self._stamp(shape, left, top, moment, flagged, palette)
            corner = painter.deviceTransform().map(QPointF())
            part = self._image.rect()
            if canvas.repainted is not None:
                zoom = unit / canvas.theme.scale
                part &= QTransform.fromScale(zoom, zoom).mapRect(canvas.repainted).adjusted(-2, -2, 2, 2)
            painter.setRenderHints(_SMOOTHING, False)
            painter.drawImage(QPointF(corner.toPoint() + part.topLeft()) - corner, self._image, part)
        else:
            _draw_circles(painter, moment.x + left, moment.y + top, moment, moment.outcomes(flagged), palette)
        painter.restore()

    def _stamp(
        self, shape: tuple[int, int], left: int, top: int, moment: Moment, flagged: Flagged, palette: Palette
    ) -> None:
        if shape != self._pixels.shape:
            self._pixels, self._moment = np.zeros(shape, np.uint32), None
            self._image = QImage(self._pixels.data, shape[1], shape[0], QImage.Format.Format_ARGB32_Premultiplied)
        if moment is self._moment and palette == self._palette:
            inside = self._inside.data
            for first, last, colour in moment.crossed(self._flagged, flagged):
                self._put(slice(bisect_left(inside, first), bisect_left(inside, last)), colour)
        else:
            self._lay_out(left, top, moment, palette)
            self._put(slice(None), moment.outcomes(flagged)[self._inside])
        self._moment, self._palette, self._flagged = moment, palette, flagged

    def _lay_out(self, left: int, top: int, moment: Moment, palette: Palette) -> None:
        (height, width), side, shades = self._pixels.shape, math.ceil(moment.pitch), _shades(moment)
        x, y = ((at + (by - side / 2 + 0.5)).astype(np.int64) for at, by in ((moment.x, left), (moment.y, top)))
        self._inside = inside = np.flatnonzero(
            (shades > 0) & (x >= 0) & (y >= 0) & (x <= width - side) & (y <= height - side)
        )
        down, across, self._sprites = _sprites(side, round(radius_at(moment.pitch), 1), palette)
        self._corners, self._shades, self._offsets = (y * width + x)[inside], shades[inside], down * width + across
        self._pixels.fill(0)

    def _put(self, dots: slice, colours: Ints | int) -> None:
        sprites = self._sprites[colours, self._shades[dots]]
        self._pixels.reshape(-1)[self._corners[dots, None] + self._offsets] = sprites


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
    return down, across, sprites.astype(np.uint32)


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
