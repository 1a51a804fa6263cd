"""Reads every text off the window, painted or not, and notes what is cut short."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontMetrics, QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QTabBar,
    QWidget,
)

from engine.text.markup import plain
from ui.widgets import text as live_text
from ui.widgets.canvas import Canvas


class Reader:
    def __init__(self, app, monkeypatch):
        self._app, self._painted, self._cut = app, set(), set()
        write, set_text = Canvas.text, live_text.set_text

        def written(canvas, x, y, text, *more, **named):
            self._painted.add(text)
            return write(canvas, x, y, text, *more, **named)

        def wrapped(sentence, *more, **named):
            self._painted.add(plain(sentence))
            self._cut.update([sentence] * sentence.endswith("…"))
            return set_text(sentence, *more, **named)

        def noting(elide):
            def elided(metrics, text, *more):
                shown = elide(metrics, text, *more)
                self._cut.update([text] * (shown != text))
                return shown

            return elided

        for kind in (QFontMetrics, QFontMetricsF):
            monkeypatch.setattr(kind, "elidedText", noting(kind.elidedText))
        monkeypatch.setattr(Canvas, "text", written)
        monkeypatch.setattr(live_text, "set_text", wrapped)

    def texts(self):
        """What shows or is spoken now, and what was painted since this was last asked."""
        self._app.pump()
        found, self._painted = self._painted, set()
        found |= {self._app.window.windowTitle(), *(each.text() for each in self._app.window.findChildren(QAction))}
        for widget in self._app.all(QWidget):
            found |= {widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), *_own_texts(widget)}
        return {html.unescape(re.sub(r"<[^<>]+>", " ", text)) for text in found if isinstance(text, str)}

    def cut(self):
        """After `texts`: what was cut short since this was last asked, and the labels that lack room."""
        found, self._cut = self._cut, set()
        return found | {
            each.text() for kind in (QLabel, QAbstractButton) for each in self._app.all(kind) if _is_cut(each)
        }


def _is_cut(widget):
    if not widget.text() or not widget.maximumWidth():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    shown = widget.visibleRegion().boundingRect().width() or widget.width()
    return shown < widget.fontMetrics().horizontalAdvance(widget.text().replace("&", ""))


def _own_texts(widget):
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, QLineEdit):
        yield from (widget.text(), widget.placeholderText())
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QListWidget):
        yield from (widget.item(row).text() for row in range(widget.count()))
    elif isinstance(widget, QAbstractItemView) and (model := widget.model()) and hasattr(model, "table"):
        for column in range(model.columnCount()):
            yield model.headerData(column, Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole)
            yield from (model.index(row, column).data() for row in range(model.rowCount()))
