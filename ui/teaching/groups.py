"""Draw the rows of the list of lessons, with each one's minutes and a heading above the first of each group."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

HEADING, MINUTES = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
AIR = 3
Index = QModelIndex | QPersistentModelIndex
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class GroupedRows(QStyledItemDelegate):
    """A heading is part of its group's first row, so that every row of the list is a lesson."""

    def __init__(self, rows: QListWidget) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._rows.viewport().width()
        room = self._title_box(QRect(0, 0, width, 10_000), index)
        height = self._rows.fontMetrics().boundingRect(room, _WRAPPED, index.data()).height()
        return QSize(width, height + 2 * AIR + self._heading_height(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rows, whole, lesson = self._rows, option.rect, QStyleOptionViewItem(option)
        lesson.rect = whole.adjusted(0, self._heading_height(index), 0, 0)
        rows.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, lesson, painter, rows)
        painter.save()
        painter.setPen(option.palette.color(QPalette.ColorRole.Text))
        painter.setFont(rows.font())
        painter.drawText(self._title_box(lesson.rect, index), _WRAPPED, index.data())
        painter.setOpacity(0.75)
        painter.setFont(self._small(is_bold=False))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(lesson.rect.adjusted(0, 0, -2 * AIR, 0), right, index.data(MINUTES) or "")
        painter.setFont(self._small(is_bold=True))
        above = QRect(whole.left() + AIR, whole.top(), whole.width(), self._heading_height(index) - AIR)
        painter.drawText(above, Qt.AlignmentFlag.AlignBottom, index.data(HEADING) or "")
        painter.restore()

    def _small(self, is_bold: bool) -> QFont:
        font = self._rows.font()
        font.setPixelSize(round(self._rows.fontInfo().pixelSize() * 0.82))
        font.setBold(is_bold)
        return font

    def _heading_height(self, index: Index) -> int:
        return self._rows.fontMetrics().height() + 2 * AIR if index.data(HEADING) else 0

    def _title_box(self, row: QRect, index: Index) -> QRect:
        minutes = QFontMetrics(self._small(is_bold=False)).horizontalAdvance(index.data(MINUTES) or "")
        return row.adjusted(AIR, 0, -minutes - 4 * AIR, 0)
