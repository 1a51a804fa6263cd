"""What the groups of the editor's fields share."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from engine.teaching.story import Shot
from ui.state.store import Store
from ui.teaching.reel import Reel
from ui.widgets.panel import Panel


class Section(Panel):
    """A section of fields edits the chosen scene through the reel. Its store holds that scene's results."""

    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store)
        self.reel = reel

    def show_shot(self, shot: Shot) -> None:
        raise NotImplementedError


class _Chooser(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the column of fields, so that scrolling it changes no scene."""
        event.ignore()


def named(widget: QWidget, name: str, title: str) -> None:
    widget.setObjectName(f"scene_{name}")
    widget.setAccessibleName(title)


def chooser(name: str, title: str, chosen: Callable[[Any], object]) -> QComboBox:
    box = _Chooser()
    named(box, name, title)
    box.setMaxVisibleItems(24)
    box.setMinimumContentsLength(8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.activated.connect(lambda index: chosen(box.itemData(index)))
    return box


def offer(box: QComboBox, titles: Mapping[Any, str], chosen: object) -> None:
    if [(box.itemData(at), box.itemText(at)) for at in range(box.count())] != list(titles.items()):
        box.clear()
        for value, title in titles.items():
            box.addItem(title, value)
    box.setCurrentIndex(list(titles).index(chosen) if chosen in titles else -1)


def show_text(field: QLineEdit, text: str) -> None:
    """Set a field's text only if it differs, so that the cursor stays put while the user types."""
    if field.text() != text:
        field.setText(text)
        field.setCursorPosition(0)
