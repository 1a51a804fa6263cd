"""Live text: a sentence that fits its box, and a list of figures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import plain, spans
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG, Theme, font, metrics
from ui.widgets.canvas import NARROWEST, Canvas
from ui.widgets.glyphs import as_zeros, text_width
from ui.widgets.panel import Painted, explain
from ui.wording.glossary import meaning_of
from ui.wording.tables import Fact

LINE = 1.27
WIDE, COLUMN, GUTTER, FIGURE = 520, 165, 16, 28
SMALLEST, ONE_LINE_LEAST = 10, 16
_NUMBER = re.compile("([$€£¥]?[0-9](?:[0-9,.]*[0-9])?)")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def set_text(
    sentence: str,
    theme: Theme,
    size: int,
    width: float,
    weight: int = REGULAR,
    is_centred: bool = False,
    emphasis: int = STRONG,
) -> tuple[QTextLayout, QSizeF]:
    """Wrap a sentence to `width` units, and give its layout with the size that it covers.

    The marked parts take the weight `emphasis`. A marked number has even digits, so that it holds still as it changes.
    """
    layout = QTextLayout(plain(sentence).replace("\n", "\N{LINE SEPARATOR}"), font(size, weight))
    formats, start = [], 0
    for style, text in spans(sentence):
        length = len(text.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16
        if style:
            look, span = QTextCharFormat(), QTextLayout.FormatRange()
            is_number = text[:1] in "0123456789$€£¥−" and "-" not in text
            look.setFont(font(size, emphasis, digits=is_number and theme.has_even_digits))
            look.setForeground(theme.colour("ink" if style == "strong" else style))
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


@dataclass(frozen=True)
class Line:
    """A sentence set on one line. Its numbers are kept apart, so that a drag redraws only them."""

    size: int
    words: list[tuple[float, str, str, int]]  # x, text, colour and weight
    numbers: list[tuple[float, float, str, int]]  # x, width, colour and weight
    width: float


@lru_cache(maxsize=256)
def _line(pattern: str, size: int, plain_colour: str) -> Line:
    """`pattern` is a sentence with every digit a zero."""
    x, words, figures = 0.0, [], []
    for style, span in spans(pattern):
        colour, weight = {"": plain_colour, "strong": "ink"}.get(style, style), STRONG if style else REGULAR
        for place, text in enumerate(_NUMBER.split(span)):
            width = text_width(text, size, weight, digits=bool(place % 2))
            if place % 2:
                figures.append((x, width, colour, weight))
            else:
                words.append((x, text, colour, weight))
            x += width
    return Line(size, words, figures, x)


@lru_cache(maxsize=256)
def _number_spans(pattern: str) -> list[slice]:
    return [slice(*found.span()) for found in _NUMBER.finditer(pattern)]


def _taken_apart(sentence: str, cutoff: float | None, places: int) -> tuple[str, list[str]]:
    """Its pattern and its numbers.

    In the pattern the cutoff has room for `places` decimals, so that the words after it hold still in a drag.
    """
    pattern = as_zeros(sentence)
    number_spans = _number_spans(pattern)
    figures, written = [sentence[span] for span in number_spans], numbers.cutoff(cutoff).lstrip("-")
    if places and written in figures and (decimals := written.partition(numbers.decimal_mark())[2]):
        end = number_spans[figures.index(written)].stop
        pattern = pattern[:end] + "0" * (places - len(decimals)) + pattern[end:]
    return pattern, figures


class Sentence(Painted):
    """One line where that fits at about its size, and otherwise wrapped, as small as it must be."""

    def __init__(
        self,
        store: Store,
        write: Callable[[Results], str],
        size: int = LARGE,
        height: float = 36,
        colour: str = "ink",
        ground: str = "card",
    ) -> None:
        super().__init__(store)
        self.ground, self.text, self._pattern = ground, "", ""
        self._figures: list[str] = []
        self._places = 0
        self.longest = ""  # the size is chosen for this too, so that it holds still in a drag
        self._write, self._size, self._colour = write, size, colour
        self.wish(60, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_ground(self, ground: str) -> None:
        self.ground, self._still = ground, None
        self.update()

    def present(self, results: Results) -> None:
        text, places, before = self._write(results), self.store.cutoff_places, self._figures
        if text == self.text and places == self._places:
            return
        self.text, self._places = text, places
        self._pattern, self._figures = _taken_apart(text, results.settings.cutoff, places)
        self.setAccessibleName(plain(text))
        if not (self.holds_still(results) and self._line and len(before) == len(self._figures)):
            self.update()
            return
        changed = [area for area, old, new in zip(self._areas, before, self._figures, strict=True) if old != new]
        if changed:  # as one, since each rectangle more makes all the drawing dearer
            self.update(changed[0].united(changed[-1]))

    def still_key(self, results: Results) -> object:
        return self._pattern, self.longest

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        line = self._line = self._one_line()
        if line and canvas.is_raster:
            for x, text, colour, weight in line.words:
                canvas.text(x, canvas.height / 2, text, colour, line.size, weight)
            top, pixels = canvas.height / 2 - line.size * 0.6, canvas.theme.to_pixels.mapRect
            boxes = (QRectF(x - 1, top, width + 2, line.size * 1.25) for x, width, _, _ in line.numbers)
            self._areas = [pixels(box).toAlignedRect() for box in boxes]

    def draw(self, canvas: Canvas, results: Results) -> None:
        line = self._line
        if line and canvas.is_raster:  # an SVG has no even digits, so its pieces would not join up
            for (x, width, colour, weight), text in zip(line.numbers, self._figures, strict=True):
                canvas.text(x + width / 2, canvas.height / 2, text, colour, line.size, weight, "centre", digits=True)
            return
        for size in range(line.size if line else min(self._size, ONE_LINE_LEAST), SMALLEST - 1, -1):
            layout, used = set_text(self.text, canvas.theme, size, canvas.width)
            if used.height() <= canvas.height + size * (LINE - 1):  # the air around the letters may stick out
                break
        else:  # cut short, rather than through the middle of a line
            if layout.lineCount() > (lines := max(int(canvas.height / (size * LINE)), 1)):
                kept = plain(self.text)[: max(layout.lineAt(lines).textStart() - 3, 0)]
                layout, used = set_text(f"{kept.rstrip()}…", canvas.theme, size, canvas.width)
        canvas.painter.setPen(canvas.colour(self._colour))
        layout.draw(canvas.painter, QPointF(0, max(canvas.height - used.height(), size * (1 - LINE)) / 2))

    def _one_line(self) -> Line | None:
        room = self.units[0]
        widest = max(*(_line(text, self._size, self._colour).width for text in (self._pattern, self.longest)), 1)
        size = min(max(int(self._size * (room - 4) / widest), ONE_LINE_LEAST), self._size)
        line = _line(self._pattern, size, self._colour)
        return line if line.width <= room and not _RIGHT_TO_LEFT.search(self._pattern) else None


def lead(store: Store, write: Callable[[Results], str], ground: str = "card") -> Sentence:
    """Make the sentence in which a page makes its point."""
    made = Sentence(store, write, LARGE, 38, ground=ground)
    made.setObjectName("sentence")
    return made


def note(store: Store, write: Callable[[Results], str], height: float = 34) -> Sentence:
    return Sentence(store, write, SMALL, height, "muted")


class Facts(Painted):
    """Figures with their names, and a line of explanation under each."""

    def __init__(self, store: Store, gather: Callable[[Results], list[Fact]]) -> None:
        super().__init__(store)
        self.facts: list[Fact] = []
        self._gather = gather
        self.wish(330, 100, least=(170, 66))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def present(self, results: Results) -> None:
        facts = self._gather(results)
        if facts != self.facts:
            before, self.facts = self.facts, facts
            self.setAccessibleName("; ".join(f"{fact.label} {fact.value}" for fact in facts))
            explain(self, " ".join(filter(None, (meaning_of(fact.label) for fact in facts))))
            self._update_changed(before)

    def _update_changed(self, before: list[Fact]) -> None:
        if len(before) != len(self.facts) or self._column_size(before) != self._column_size(self.facts):
            self.update()
            return
        scale = self.store.theme.to_pixels
        for cell, fact, earlier in zip(self._cells(), self.facts, before, strict=True):
            if fact != earlier:
                self.update(scale.mapRect(cell.adjusted(-2, -2, 2, 2)).toAlignedRect())

    @property
    def _is_wide(self) -> bool:
        """In a wide box, rows would put each figure far from its name."""
        width, height = self.units
        return width >= max(WIDE, COLUMN * len(self.facts)) and height >= 96

    def _cells(self) -> list[QRectF]:
        (width, height), count = self.units, len(self.facts)
        if self._is_wide:
            step, top = (width + 2 * GUTTER) / max(count, 1), min(max(height / 2 - 58, 0), 40)
            return [QRectF(index * step, top, step - 2 * GUTTER, min(height, 116)) for index in range(count)]
        step = min(height / max(count, 1), 66)
        return [QRectF(0, index * step, width, step) for index in range(count)]

    def draw(self, canvas: Canvas, results: Results) -> None:
        size = self._column_size(self.facts)
        for index, (fact, cell) in enumerate(zip(self.facts, self._cells(), strict=True)):
            if not canvas.needs(cell.adjusted(-GUTTER - 1, -1, 1, 1)):
                continue
            if size:
                _draw_column(canvas, fact, cell, index > 0, size)
            else:
                _draw_row(canvas, fact, cell, index > 0)

    def _column_size(self, facts: list[Fact]) -> int | None:
        """Figures side by side share the size that fits the longest. None where they stand in rows."""
        if not facts or not self._is_wide:
            return None
        widest = max(text_width(fact.value, FIGURE, BOLD, True) for fact in facts)
        return min(max(int(FIGURE * self._cells()[0].width() / max(widest, 1)), LARGE), FIGURE)


def _draw_row(canvas: Canvas, fact: Fact, cell: QRectF, is_ruled: bool) -> None:
    """A note keeps its size whatever it says: a long one takes a second line, or is cut short."""
    width, height = cell.width(), cell.height()
    lines = _note_lines(fact.note, width, 2 if height >= 52 else 1 if height >= 33 else 0)
    if is_ruled:
        canvas.line(0, cell.top(), width, cell.top(), "border")
    y = cell.center().y() - (0, 8, 15)[len(lines)]
    room = max(width * 0.5, width - text_width(fact.label, BODY + 1, STRONG) - 10)
    if len(lines) == 2 and text_width(fact.value, SMALL, BOLD, True) > room:  # too small to read beside its name
        canvas.text(0, y, fact.label, "ink", BODY + 1, STRONG, room=width)
        y, lines = y + 17, _note_lines(fact.note, width, 1)
        canvas.text(0, y, fact.value, fact.style or "ink", BODY + 1, BOLD, "left", width, True)
    else:
        used = canvas.text(width, y, fact.value, fact.style or "ink", 18, BOLD, "right", room, True)
        canvas.text(0, y, fact.label, "ink", BODY + 1, STRONG, room=width - used - 8)
    for place, text in enumerate(lines):
        canvas.text(0, y + 18 + 14 * place, text, "muted", SMALL, room=width)


def _draw_column(canvas: Canvas, fact: Fact, cell: QRectF, is_ruled: bool, size: int) -> None:
    left, top, room = cell.left(), cell.top(), cell.width()
    if is_ruled:
        canvas.line(left - GUTTER, top, left - GUTTER, top + 96, "border")
    canvas.text(left, top + 10, fact.label, "ink", BODY + 1, STRONG, room=room)
    canvas.text(left, top + 40, fact.value, fact.style or "ink", size, BOLD, room=room, digits=True)
    for place, text in enumerate(_note_lines(fact.note, room, 2 if cell.height() < 116 else 3)):
        canvas.text(left, top + 71 + 16 * place, text, "muted", SMALL, room=room)


@lru_cache(maxsize=256)
def _note_lines(text: str, width: float, most: int) -> tuple[str, ...]:
    """As wide as they must be to hold it all, as far as the canvas can squeeze them."""
    widths = (width, width * 1.15, width / NARROWEST)
    return wrapped(text, next((each for each in widths if len(wrapped(text, each, 99)) <= most), widths[-1]), most)


@lru_cache(maxsize=256)
def wrapped(text: str, width: float, most: int) -> tuple[str, ...]:
    """Small text on at most `most` lines, the last cut short if need be."""
    if not text or not most:
        return ()
    if text_width(text, SMALL) <= width:
        return (text,)
    breaks = (place for place in range(len(text) - 1, 0, -1) if text[place] == " ")
    end = next((place for place in breaks if text_width(text[:place], SMALL) <= width), 0) if most > 1 else 0
    if not end:
        return (metrics(SMALL).elidedText(text, Qt.TextElideMode.ElideRight, width),)
    return text[:end], *wrapped(text[end + 1 :], width, most - 1)
