"""Live text: a sentence that fits its box, and a list of figures."""

import re
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy

from engine.results import Results
from ui.store import Store
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG, Theme, font
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted, explain
from ui.wording.glossary import meaning_of
from ui.wording.markup import Fact, plain, spans

LINE = 1.28
SMALLEST, ONE_LINE_LEAST = 10, 16
_NUMBER = re.compile(r"([$€£¥]?\d(?:[\d,.]*\d)?)")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def set_text(sentence: str, theme: Theme, size: int, width: float, weight: int = REGULAR) -> tuple[QTextLayout, float]:
    """Wrap a sentence with emphasis to `width` units; gives its height too."""
    layout, formats, start = QTextLayout(plain(sentence), font(size, weight)), [], 0
    for style, text in spans(sentence):
        length = len(text.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16
        if style:
            look, span = QTextCharFormat(), QTextLayout.FormatRange()
            look.setFont(font(size, STRONG))
            look.setForeground(theme.colour("ink" if style == "strong" else style))
            span.start, span.length, span.format = start, length, look
            formats.append(span)
        start += length
    option = QTextOption(Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height + (size * LINE - line.height()) / 2))
        height += size * LINE
    layout.endLayout()
    return layout, height


def _pieces(sentence: str) -> list[tuple[str, str, int, bool]]:
    """Text, style, weight, and whether it is a number, whose digits then get one width."""
    return [
        (text, style, STRONG if style else REGULAR, bool(place % 2))
        for style, span in spans(sentence)
        for place, text in enumerate(_NUMBER.split(span))
        if text
    ]


def _width(pieces: list[tuple[str, str, int, bool]], size: int) -> float:
    return sum(text_width(text, size, weight, digits) for text, _, weight, digits in pieces)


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
        self.ground, self.text = ground, ""
        self.longest = ""  # the size is chosen for this too, so that it holds still in a drag
        self._write, self._size, self._colour = write, size, colour
        self.wish(60, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        store.restyled.connect(self.update)

    def present(self, results: Results) -> None:
        text = self._write(results)
        if text != self.text:
            self.text = text
            self.setAccessibleName(plain(text))
            self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        pieces, least = _pieces(self.text), min(self._size, ONE_LINE_LEAST)
        width = max(_width(pieces, self._size), _longest_width(self.longest, self._size), 1)
        size = max(min(int(self._size * (canvas.width - 4) / width), self._size), least)
        if _width(pieces, size) <= canvas.width and not _RIGHT_TO_LEFT.search(self.text):
            x = 0.0  # piece by piece is several times as quick as a layout
            for text, style, weight, digits in pieces:
                colour = {"": self._colour, "strong": "ink"}.get(style, style)
                x += canvas.text(x, canvas.height / 2, text, colour, size, weight, digits=digits)
            return
        for size in range(least, SMALLEST - 1, -1):
            layout, height = set_text(self.text, canvas.theme, size, canvas.width)
            if height <= canvas.height + 1:
                break
        canvas.painter.setPen(canvas.colour(self._colour))
        layout.draw(canvas.painter, QPointF(0, max(canvas.height - height, 0) / 2))


@lru_cache(maxsize=8)
def _longest_width(sentence: str, size: int) -> float:
    return _width(_pieces(sentence), size)


def note(store: Store, write: Callable[[Results], str], height: float = 34) -> Sentence:
    return Sentence(store, write, SMALL, height, "muted")


class Facts(Painted):
    """Figures with their names, and a line of explanation under each."""

    def __init__(self, store: Store, gather: Callable[[Results], list[Fact]]) -> None:
        super().__init__(store)
        self.facts: list[Fact] = []
        self._gather = gather
        self.wish(330, 100, least=(220, 80))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        store.restyled.connect(self.update)

    def present(self, results: Results) -> None:
        facts = self._gather(results)
        if facts != self.facts:
            self.facts = facts
            self.setAccessibleName("; ".join(f"{fact.label} {fact.value}" for fact in facts))
            explain(self, " ".join(filter(None, (meaning_of(fact.label) for fact in facts))))
            self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        height = min(canvas.height / max(len(self.facts), 1), 66)
        for index, fact in enumerate(self.facts):
            top = index * height
            if index:
                canvas.line(0, top, canvas.width, top, "border")
            y = top + height / 2 - (9 if fact.note else 0)
            colour = fact.style or "ink"
            used = canvas.text(canvas.width, y, fact.value, colour, 18, BOLD, "right", canvas.width * 0.58, True)
            canvas.text(0, y, fact.label, "ink", BODY + 1, STRONG, room=canvas.width - used - 10)
            canvas.text(0, y + 20, fact.note, "muted", SMALL, room=canvas.width)
