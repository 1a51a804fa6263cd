"""A lesson's text in a label."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.text.markup import spans
from ui.widgets.controls import label

LONGEST_WORD = 20
_FRACTION = re.compile(r"[\w$€.,]{1,7} / \([\w$€.,]{1,7} \+ [\w$€.,]{1,7}\)")


def breakable(text: str) -> str:
    """A label wraps only between words, so one long word would widen the panel past its edge."""
    return re.sub(rf"(\S{{{LONGEST_WORD}}})(?=\S)", "\\1\N{ZERO WIDTH SPACE}", text)


def as_html(text: str) -> str:
    """The lesson's text stays text: only our own marks become tags. A short formula stays on one line."""
    marked = "".join(
        f"<b>{html.escape(part)}</b>" if style else html.escape(part) for style, part in spans(breakable(text.strip()))
    )
    marked = _FRACTION.sub(r"<nobr>\g<0></nobr>", marked)
    return "".join(f"<p style='margin:3px 0; line-height:108%'>{part}</p>" for part in marked.split("\n\n"))


def prose(text: str = "", role: str = "prose") -> QLabel:
    made = label(role=role, wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setText(as_html(text))
    return made


def say(made: QLabel, text: str) -> None:
    """Set the text. An empty text takes no room."""
    made.setText(as_html(text))
    made.setHidden(not text)
