"""Pages that content flows through, so that nothing shrinks or is cut.

A document is a list of blocks (see `ui.export.blocks`). Each block sets itself as strips, mostly of one line, and
the strips are dealt out to pages. Sizes are in units of 1/96 inch. All of it belongs on the window's thread.

    Paper([blocks.title(name), blocks.text(sentence), blocks.table(figures)], "letter", name).as_pdf()
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from engine.text.sentences import tr
from ui.theme import THEMES
from ui.widgets.canvas import Canvas

PAPER = replace(THEMES["light"], has_even_digits=False, is_for_export=True)  # even digits could not be searched
SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
UNITS_AN_INCH = 96
SIDE, TOP, BOTTOM = 60, 52, 60
FOOTER_SIZE = 10
_TAB = re.compile(rb"<0009>(?=[^\[\]\n]*\]|\n)")  # as a meaning, and not as a glyph's number

Draw = Callable[[Canvas, float, float], object]


@dataclass(frozen=True)
class Strip:
    """A strip is content that no page break may divide. `draw` gets its left and its top."""

    height: float
    draw: Draw
    above: float = 0  # air, which is dropped at the top of a page
    holds_next: bool = False
    starts_page: bool = False
    head: tuple["Strip", ...] = ()  # repeated where this strip comes first on a page


Block = Callable[[float], list[Strip]]
"""Sets itself at a width."""


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.above + strip.height for strip in strips)


class Paper:
    """Content is laid out on pages, each of which has the `footer` beside its number."""

    def __init__(self, blocks: Sequence[Block], size: str = "a4", title: str = "", footer: str = "") -> None:
        self._size, self._title, self._footer = QPageSize(SIZES[size]), title, footer
        whole = self._size.sizePixels(UNITS_AN_INCH)
        self.width, self.height = whole.width(), whole.height()
        strips = [strip for block in blocks for strip in block(self.width - 2 * SIDE)]
        self.pages = _dealt(strips, self.height - TOP - BOTTOM)

    def as_pdf(self) -> bytes:
        buffer = QBuffer()
        writer = pdf_writer(buffer, self._size, self._title)
        with QPainter(writer) as painter:
            for index in range(len(self.pages)):
                if index:
                    writer.newPage()
                self._draw(painter, index)
        return pdf_in(buffer)

    def as_image(self, index: int, scale: float) -> QImage:
        image = QImage(round(self.width * scale), round(self.height * scale), QImage.Format.Format_RGB32)
        image.fill(PAPER.colour("card"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._draw(painter, index)
        return image

    def _draw(self, painter: QPainter, index: int) -> None:
        canvas, y = Canvas(painter, PAPER, self.width, self.height), float(TOP)
        for strip in self.pages[index]:
            strip.draw(canvas, SIDE, y + strip.above)
            y += strip.above + strip.height
        number = tr("Page {page} of {pages}", page=index + 1, pages=len(self.pages)) if self.pages[1:] else ""
        y = self.height - BOTTOM / 2 - 4
        canvas.text(SIDE, y, self._footer, "muted", FOOTER_SIZE, room=self.width - 2 * SIDE - 110)
        canvas.text(self.width - SIDE, y, number, "muted", FOOTER_SIZE, align="right")


def pdf_writer(buffer: QBuffer, size: QPageSize, title: str) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(UNITS_AN_INCH)
    writer.setTitle(title)
    writer.setCreator("Cutline")
    return writer


def pdf_in(buffer: QBuffer) -> bytes:
    """Return the finished PDF, mended: Qt's table of glyphs calls a space a tab, so a reader would copy tabs."""
    pdf = bytes(buffer.data().data())
    return re.sub(rb"(?s)beginbfrange\n.*?endbfrange", lambda table: _TAB.sub(b"<0020>", table[0]), pdf)


def _dealt(strips: list[Strip], room: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    for run in _runs(strips, room):
        if pages[-1] and (run[0].starts_page or height_of(pages[-1]) + height_of(run) > room):
            pages.append([])
        if not pages[-1]:
            first, *rest = *run[0].head, *run
            run = [replace(first, above=0), *rest]
        pages[-1] += run
    return pages


def _runs(strips: list[Strip], room: float) -> Iterator[list[Strip]]:
    """The strips that hold on to each other. A run that no page could take lets go."""
    run: list[Strip] = []
    for strip, after in zip(strips, [*strips[1:], None], strict=False):
        run.append(strip)
        if strip.holds_next and after and not after.starts_page:
            continue
        yield from [run] if height_of((*run[0].head, *run)) <= room else ([each] for each in run)
        run = []
