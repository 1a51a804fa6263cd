"""The two kinds of widget that follow the store. Hidden, they do no work and hold no data."""

import html
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QPainter, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from engine.analysis.results import Results
from ui.state.store import Store
from ui.theme import GAP
from ui.widgets.canvas import Canvas

Item = QWidget | QLayout | int | tuple[QWidget | QLayout, int]
"""In a row or a column: a widget or layout, with its stretch in a pair; a bare number is stretchy space."""


class Panel(QFrame):
    """Shows the store's results when they change, and itself when it appears."""

    minds_moves = False
    """Whether it shows anything that changes when only a cutoff does."""

    if not TYPE_CHECKING:  # PySide first searches Qt's own properties for every attribute
        __getattribute__ = object.__getattribute__

    def __init__(self, store: Store, role: str = "") -> None:
        super().__init__()
        self.store = store
        self._bound: list[Callable[[Results], object]] = []
        self._least = self._wished = (0.0, 0.0)
        self.setProperty("role", role)
        store.restyled.connect(self.updateGeometry)

    def bind(self, show: Callable[[Results], object]) -> None:
        """Have `show` called whenever this panel presents."""
        self._bound.append(show)

    def present(self, results: Results) -> None:
        for show in self._bound:
            show(results)

    def wish(self, width: float, height: float, least: tuple[float, float] | None = None) -> None:
        """Ask layouts for a size in units."""
        self._wished, self._least = (width, height), least or (width, height)

    def sizeHint(self) -> QSize:
        return QSize(*map(self.store.theme.px, self._wished)) if any(self._wished) else super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(*map(self.store.theme.px, self._least)) if any(self._wished) else super().minimumSizeHint()

    def showEvent(self, event: QShowEvent) -> None:
        self.store.followers[self._follow] = self.minds_moves
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.store.followers.pop(self._follow, None)

    def _follow(self) -> None:
        self.present(self.store.results)


class Painted(Panel):
    """Draws itself in two layers: a still one that is kept as a picture, and a live one over it."""

    ground = "card"
    minds_moves = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._still: tuple[tuple[object, ...], QPixmap] | None = None
        self._focus_by_key = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        store.restyled.connect(self.update)

    @property
    def units(self) -> tuple[float, float]:
        scale = self.store.theme.scale
        return self.width() / scale, self.height() / scale

    @property
    def shows_focus(self) -> bool:
        return self._focus_by_key and self.hasFocus()

    def still_key(self, results: Results) -> object:
        """What the still layer depends on, besides the size and the theme. None: there is no such layer."""
        return None

    def draw_still(self, canvas: Canvas, results: Results) -> None: ...

    def draw(self, canvas: Canvas, results: Results) -> None: ...

    def present(self, results: Results) -> None:
        self.update()

    def holds_still(self, results: Results) -> bool:
        """Whether the kept picture is still the one to show. A new size repaints all by itself."""
        return self._still is not None and self._still[0][:2] == (self.still_key(results), self.store.theme)

    def picture(self, draw: Callable[[Canvas], None]) -> QPixmap:
        ratio = self.devicePixelRatioF()
        picture = QPixmap(self.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(self.store.theme.colour(self.ground))
        with QPainter(picture) as painter:
            draw(Canvas(painter, self.store.theme, *self.units))
        return picture

    def prepare(self) -> bool:
        """Draw the still layer ahead of its painting, and say whether there was anything to draw."""
        before = self._still
        self._kept(self.width(), self.height(), self.devicePixelRatioF())
        return self._still is not before

    def _kept(self, width: int, height: int, ratio: float) -> QPixmap | None:
        results, theme = self.store.results, self.store.theme
        key = self.still_key(results), theme, width, height, ratio
        if key[0] is None or theme.is_for_export:
            return None
        if self._still is None or self._still[0] != key:
            self._still = key, self.picture(lambda canvas: self.draw_still(canvas, results))
        return self._still[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, ratio, area = self.width(), self.height(), self.devicePixelRatioF(), event.rect()
        results, theme, kept = self.store.results, self.store.theme, self._kept(width, height, ratio)
        with QPainter(self) as painter:
            if kept is None:
                painter.fillRect(area, theme.colour(self.ground))
            elif ratio == 1:  # naming the part spares Qt clipping the rest, line by line
                painter.drawPixmap(area, kept, area)
            else:
                painter.drawPixmap(0, 0, kept)
            canvas = Canvas(painter, theme, width / theme.scale, height / theme.scale, None if kept is None else ratio)
            canvas.repainted = area
            if kept is None:
                self.draw_still(canvas, results)
            self.draw(canvas, results)
            if self.shows_focus:
                canvas.box(QRectF(1, 1, canvas.width - 2, canvas.height - 2), None, 7, canvas.pen("ink", 2))

    def hideEvent(self, event: QHideEvent) -> None:
        self._still = None
        super().hideEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._focus_by_key = event.reason() in by_key
        super().focusInEvent(event)


def explain(widget: QWidget, text: str) -> None:
    """Give a widget a tooltip. Qt reads tooltips as HTML, so the text is escaped."""
    tip = f"<qt>{html.escape(text)}</qt>" if text else ""
    if tip != widget.toolTip():
        widget.setToolTip(tip)


def row(*items: Item, gap: int = GAP, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margins: tuple[int, int, int, int]) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, int):
            layout.addStretch(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
