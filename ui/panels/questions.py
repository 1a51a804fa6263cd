"""The list of the How sure? tab: plain questions, each with its verdict. The chosen one's chart stands beside it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.analysis.results import Results
from engine.text.sentences import paragraph, tr
from ui.plots.cost import bootstrap_of
from ui.state.store import Store
from ui.theme import BODY, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Panel, column
from ui.wording.questions import MARKS, Answer, answers

VIEWS = (
    *("sure.saving", "sure.intervals", "sure.resample", "sure.held-out"),
    *("policies.sensitivity", "policies.capacity", "live.saving", "live.plan", "live.simulate"),
)
"""The views of this tab. A question about another view leads to that view's tab."""
ROW_HEIGHTS = (35, 52)
_SIGNS = {"done": "✓", "problem": "!", "open": ""}


class Questions(Panel):
    minds_moves = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.answers: list[Answer] = []
        self.list = QListWidget()
        self.list.setObjectName("questions")
        self.list.setAccessibleName(tr("Questions"))
        self.list.setItemDelegate(_Row(self))
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.currentRowChanged.connect(self._stepped)
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda item: store.change_quietly(view=self.answers[self.list.row(item)].view))
        self.setLayout(column(self.list))
        self.wish(245, 200, least=(170, 60))

    def present(self, results: Results) -> None:
        if self.store.recommendation() is None:  # the verdicts need the cheapest pair, which a worker is finding
            return
        before, self.answers = self.answers, answers(results, bootstrap_of(self.store))
        view = "live.saving" if results.display.view.startswith("live.") else results.display.view
        with QSignalBlocker(self.list):
            if len(before) != len(self.answers):
                self.list.clear()
                self.list.addItems([""] * len(self.answers))
            for index, answer in enumerate(self.answers):
                item: QListWidgetItem = self.list.item(index)
                item.setText(paragraph(answer.question, f"{MARKS[answer.mark][0]}: {answer.verdict}"))
                if answer.view == view:
                    self.list.setCurrentRow(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.doItemsLayout()

    def _stepped(self, index: int) -> None:
        if index >= 0 and self.answers[index].view in VIEWS:
            self.store.change_quietly(view=self.answers[index].view)


class _Row(QStyledItemDelegate):
    def __init__(self, owner: Questions) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        lowest, highest = map(self._owner.store.theme.px, ROW_HEIGHTS)
        return QSize(10, min(max((self._owner.height() - 4) // max(len(self._owner.answers), 1), lowest), highest))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, answer, rect = self._owner.store.theme, self._owner.answers[index.row()], option.rect
        painter.save()
        painter.translate(rect.topLeft())
        canvas = Canvas(painter, theme, rect.width() / theme.scale, rect.height() / theme.scale)
        if option.state & QStyle.StateFlag.State_Selected:
            canvas.box(QRectF(0, 1, canvas.width, canvas.height - 2), theme.chosen, 7)
        y, colour, room = canvas.height / 2 - 7.5, MARKS[answer.mark][1], canvas.width - 34
        if answer.mark == "open":
            canvas.dot(14, y, 6, None, canvas.pen(colour, 1.5))
        else:
            canvas.dot(14, y, 7, colour)
            canvas.text(14, y, _SIGNS[answer.mark], "card", 10, STRONG, "centre")
        question = answer.question if answer.view in VIEWS else f"{answer.question} →"
        canvas.text(29, y, question, "ink", BODY, STRONG, room=room)
        canvas.text(29, y + 16, answer.verdict, "bad" if answer.mark == "problem" else "muted", SMALL, room=room)
        painter.restore()
