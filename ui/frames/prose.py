"""Wrapped text in large type, with even digits so that a live figure holds still."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from engine.text.markup import plain, spans
from ui.theme import BOLD, REGULAR, Theme, font
from ui.widgets.canvas import Canvas

LINE, SMALLEST = 1.27, 9


@lru_cache(maxsize=64)
def set_prose(
    text: str, theme: Theme, size: int, width: float, weight: int = REGULAR, is_centred: bool = False
) -> tuple[QTextLayout, QSizeF]:
    layout = QTextLayout(plain(text).replace("\n", "\N{LINE SEPARATOR}"), font(size, weight))
    formats, start = [], 0
    for style, piece in spans(text):
        length = len(piece.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16
        if style:
            look, span = QTextCharFormat(), QTextLayout.FormatRange()
            is_number = piece[:1] in "0123456789$€£¥−" and "-" not in piece
            look.setFont(font(size, BOLD, digits=is_number and theme.has_even_digits))
            if style != "strong":
                look.setForeground(theme.colour(style))
            span.start, span.length, span.format = start, length, look
            formats.append(span)
        start += length
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if is_centred else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    widest = height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height + (size * LINE - line.height()) / 2))
        widest, height = max(widest, line.naturalTextWidth()), height + size * LINE
    layout.endLayout()
    return layout, QSizeF(widest, height)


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
