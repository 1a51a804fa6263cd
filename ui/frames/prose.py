"""A frame's wrapped text is set in large type, with bold emphasis, and sized to fit its box."""

from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, QSizeF

from ui.theme import BOLD, REGULAR, Theme
from ui.widgets.canvas import Canvas
from ui.widgets.text import set_text

SMALLEST = 9

set_prose = lru_cache(maxsize=64)(partial(set_text, emphasis=BOLD))


def fitting_size(text: str, theme: Theme, largest: int, room: QSizeF, weight: int = REGULAR) -> int:
    sizes = range(largest, SMALLEST, -1)
    fits = (size for size in sizes if set_prose(text, theme, size, room.width(), weight)[1].height() <= room.height())
    return next(fits, SMALLEST)


def draw_prose(
    canvas: Canvas,
    rect: QRectF,
    text: str,
    size: int,
    colour: str = "ink",
    weight: int = REGULAR,
    is_centred: bool = False,
    down: float = 0.5,
) -> None:
    """`down` is the share of the spare height that goes above it."""
    layout, used = set_prose(text, canvas.theme, size, rect.width(), weight, is_centred)
    canvas.painter.setPen(canvas.colour(colour))
    layout.draw(canvas.painter, rect.topLeft() + QPointF(0, (rect.height() - used.height()) * down))
