"""The guides, and the pages of the reference that they link to, in a window that stays open beside the work."""

import re
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTabBar, QTextBrowser, QWidget

from engine.release import RELEASE
from engine.text.sentences import tr
from ui.dialogs.base import Dialog
from ui.widgets.controls import button, label
from ui.widgets.panel import row
from ui.wording.guides import GUIDES, page, picture_for

MARGIN = 22


class Pages(QTextBrowser):
    """It shows the manual's own files, and follows no link to anything else."""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = Path(self.document().baseUrl().resolved(QUrl(name)).toLocalFile())
        if kind != QTextDocument.ResourceType.ImageResource:
            return QByteArray(page(path).encode())
        ratio, room = self.devicePixelRatioF(), self.viewport().width() - 3 * MARGIN
        picture = QImage(str(picture_for(path)))
        width = round(min(room, picture.width()) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def go_to(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if not (target.isLocalFile() and target.path().endswith(".md") and Path(target.toLocalFile()).exists()):
            return
        self.setSource(target)
        if heading := next((each for each in self._blocks() if _anchor(each) == target.fragment() != ""), None):
            self.verticalScrollBar().setValue(round(self.document().documentLayout().blockBoundingRect(heading).top()))

    def loosen(self) -> None:
        """Leave room above the headings and between the passages, which Qt's Markdown sets tight."""
        for block in self._blocks():
            spacing, cursor = block.blockFormat(), QTextCursor(block)
            if (table := cursor.currentTable()) and table.firstPosition() == block.position():
                grid = table.format().toTableFormat()
                grid.setTopMargin(10)
                grid.setCellPadding(5)
                table.setFormat(grid)
            elif not (table or spacing.nonBreakableLines()):
                spacing.setTopMargin(24 if spacing.headingLevel() else 0)
                spacing.setBottomMargin(6 if block.textList() else 12)
                cursor.setBlockFormat(spacing)

    def mark_links(self) -> None:
        """Qt's Markdown makes them a blue that is lost on a dark ground, so underline them in the text's own colour."""
        for block in self._blocks():
            for piece in (each for each in block.textFormats() if each.format.isAnchor()):
                cursor, look = QTextCursor(block), piece.format
                cursor.setPosition(block.position() + piece.start)
                cursor.setPosition(cursor.position() + piece.length, QTextCursor.MoveMode.KeepAnchor)
                look.clearForeground()
                look.setFontUnderline(True)
                cursor.setCharFormat(look)

    def _blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(number) for number in range(self.document().blockCount())]


def _anchor(block: QTextBlock) -> str:
    """The name by which Markdown links to a heading, or nothing for other text."""
    is_heading = block.blockFormat().headingLevel() > 0
    return re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-") if is_heading else ""


class Guides(Dialog):
    def __init__(self, parent: QWidget, first: int) -> None:
        super().__init__(parent, tr("Guides"))
        self.tabs, self.pages = QTabBar(expanding=False, drawBase=False), Pages(openLinks=False)
        for title in GUIDES.values():
            self.tabs.addTab(str(title))
        self.tabs.setCurrentIndex(first)
        self.tabs.currentChanged.connect(self._open)
        self.tabs.tabBarClicked.connect(self._open)
        self.pages.setAccessibleName(tr("Guides"))
        self.pages.document().setDocumentMargin(MARGIN)
        self.pages.anchorClicked.connect(self.pages.go_to)
        self.pages.sourceChanged.connect(self.pages.loosen)
        self.pages.sourceChanged.connect(self.pages.mark_links)
        back = button(tr("Back"), self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        release = label(tr("Cutline, version {release}", release=RELEASE))
        self.fill(self.tabs, (self.pages, 1), row(release, 1, back, self.default_button(tr("Close")), gap=6))
        self.size_within_parent(860, 900)
        self.show()
        self._open(first)

    def _open(self, index: int) -> None:
        if index >= 0:
            self.pages.go_to(QUrl.fromLocalFile(list(GUIDES)[index]))
