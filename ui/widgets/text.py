"""Live text: a sentence that fits its box, and a list of figures."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy

from engine.results import Results
from ui.store import Store
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG, Theme, font
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted, explain
from ui.wording.glossary import meaning_of
from ui.wording.markup import Fact, plain, spans

LINE = 1.28
SMALLEST = 10


def set_text(sentence: str, theme: Theme, size: int, width: float, weight: int = REGULAR) -> tuple[QTextLayout, float]:
    """Wrap a sentence with emphasis to `width` units; gives its height too."""
    layout, formats, start = QTextLayout(plain(sentence), font(size, weight)), [], 0
    for style, text in spans(sentence):
        length = len(text.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts in UTF-16
        if style:
            look, span = QTextCharFormat(), QTextLayout.FormatRange()
            look.setFont(font(size, STRONG, digits=theme.has_even_digits and any(map(str.isdigit, text[:2]))))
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


class Sentence(Painted):
    """Takes a smaller size when its text outgrows the box, and keeps it so as not to flicker in a drag."""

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
        self._write, self._largest, self._colour = write, size, colour
        self._fitted: tuple[object, int] = (None, size)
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
        key = (canvas.width, canvas.height, id(results.plan))
        for size in range(self._fitted[1] if self._fitted[0] == key else self._largest, SMALLEST - 1, -1):
            layout, height = set_text(self.text, canvas.theme, size, canvas.width)
            is_worth_wrapping = layout.lineCount() == 1 or size <= self._largest * 0.85
            if height <= canvas.height + 1 and (is_worth_wrapping or self._largest <= LARGE):
                break
        self._fitted = (key, size)
        canvas.painter.setPen(canvas.colour(self._colour))
        layout.draw(canvas.painter, QPointF(0, max(canvas.height - height, 0) / 2))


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
