"""Reads every text off the window, painted or not, and notes what is cut short."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontMetrics, QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionFrame,
    QTabBar,
    QTableWidget,
    QTextBrowser,
    QWidget,
)

from engine.text.markup import plain
from ui.widgets import text as live_text
from ui.widgets.canvas import Canvas

SPARE_PADDING = 2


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
            found |= {
                widget.windowTitle(),
                widget.toolTip(),
                widget.accessibleName(),
                widget.accessibleDescription(),
                *_own_texts(widget),
            }
        return {html.unescape(re.sub(r"<[^<>]+>", " ", text)) for text in found if isinstance(text, str)}

    def cut(self):
        """After `texts`: what was cut short since this was last asked, and the labels that lack room."""
        found, self._cut = self._cut, set()
        return found | {text for widget in self._app.all(QWidget) for text in _cut_texts(widget)}


def _cut_texts(widget):
    width_of = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, QLabel | QAbstractButton) and _is_cut(widget):
        yield widget.text()
    elif isinstance(widget, QLineEdit) and widget.placeholderText():
        widget.initStyleOption(option := QStyleOptionFrame())
        room = widget.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, widget).width() - 4
        yield from [widget.placeholderText()] * (width_of(widget.placeholderText()) > room)
    elif isinstance(widget, QComboBox):
        widget.initStyleOption(option := QStyleOptionComboBox())
        part = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, widget
        yield from [widget.currentText()] * (
            width_of(widget.currentText()) > widget.style().subControlRect(*part).width()
        )
    elif isinstance(widget, QListWidget) and not widget.wordWrap() and not _paints_its_rows(widget):
        yield from (text for text in _own_texts(widget) if width_of(text) > widget.viewport().width())
    elif isinstance(widget, QTableWidget):
        yield from (text for text in _own_texts(widget) if text and text.endswith("…"))
    elif isinstance(widget, QScrollArea) and widget.widget() and widget.widget().width() > widget.viewport().width():
        yield f"{type(widget.parent()).__name__} scrolls sideways"
    elif isinstance(widget, QDialog) and widget.width() > widget.parent().window().width():
        yield f"{widget.windowTitle()} is wider than its window"


def _paints_its_rows(widget):
    """Such rows are drawn on a canvas, where `Reader` notes each cut."""
    return type(widget.itemDelegate()) is not QStyledItemDelegate


def _is_cut(widget):
    if not widget.text() or not widget.maximumWidth():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    if isinstance(widget, QPushButton) and widget.width() < widget.sizeHint().width() - SPARE_PADDING:
        return True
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
    elif isinstance(widget, QTextBrowser):
        yield from widget.toPlainText().splitlines()
    elif isinstance(widget, QAbstractItemView) and (
        hasattr(model := widget.model(), "table") or isinstance(widget, QTableWidget)
    ):
        for column in range(model.columnCount()):
            yield model.headerData(column, Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole)
            yield from (model.index(row, column).data() for row in range(model.rowCount()))
