"""A view's figures as cards: a name, a large value, and a note."""

from PySide6.QtCore import QRectF, QSizeF

from ui.frames.prose import draw_prose, fitting_size
from ui.theme import BOLD, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.wording.tables import Fact

CARD = QSizeF(250, 100)
"""The least room of one."""


def draw_cards(canvas: Canvas, facts: list[Fact]) -> None:
    """Above one another."""
    top = (canvas.height - CARD.height() * len(facts)) / 2
    for place, fact in enumerate(facts):
        y = top + place * CARD.height()
        if place:
            canvas.line(0, y, canvas.width, y, "border")
        canvas.text(0, y + 17, fact.label, "ink", 14, STRONG, room=canvas.width)
        canvas.text(0, y + 43, fact.value, fact.style or "ink", 24, BOLD, room=canvas.width, digits=True)
        note = QRectF(0, y + 61, canvas.width, 34)
        draw_prose(canvas, note, fact.note, fitting_size(fact.note, canvas.theme, SMALL, note.size()), "muted", down=0)
