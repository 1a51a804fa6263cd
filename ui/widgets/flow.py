"""A row of buttons that goes on in a second line where a language's words need it."""

from functools import reduce

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


def flow(*widgets: QWidget, gap: int, apart: int = 0) -> QWidget:
    """The last few, as many as `apart`, keep to the right edge."""
    holder = QWidget()
    layout = _Flow(holder, gap, apart)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


class _Flow(QLayout):
    def __init__(self, holder: QWidget, gap: int, apart: int) -> None:
        self._items: list[QLayoutItem] = []
        self._gap, self._apart = gap, apart
        super().__init__(holder)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem, /) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int, /) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int, /) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int, /) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return reduce(QSize.expandedTo, (item.sizeHint() for item in self._items), QSize(0, 0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect, /) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, line = [], 0, 0, self.sizeHint().height()
        for index, item in enumerate(self._items):
            size, start = item.sizeHint(), 0
            if item.isEmpty():
                continue
            if index == len(self._items) - self._apart:
                start = width - sum(each.sizeHint().width() + self._gap for each in self._items[index:]) + self._gap
            if x and (x + size.width() > width or 0 < start < x):
                x, y = 0, y + line + self._gap
            x = max(x, start)
            places.append((item, QRect(QPoint(x, y + (line - size.height()) // 2), size)))
            x += size.width() + self._gap
        return places
