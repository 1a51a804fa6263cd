"""The bar under the menus: what is open, the main actions, and the progress of long work."""

from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from engine.source import Source
from engine.teaching.examples import example_of, examples
from engine.text.catalogue import translated
from engine.text.sentences import tr
from ui.filing.loader import Loader
from ui.state.document import Document, OpenWork
from ui.widgets.activity import Activity
from ui.widgets.controls import label
from ui.widgets.panel import Panel, explain, row
from ui.widgets.text import Sentence
from ui.wording.outcomes import data_summary
from ui.wording.scenes import with_scenes

WIDEST_LIST = 480
_TIP = Qt.ItemDataRole.ToolTipRole


class TopBar(Panel):
    """Its list has the examples, then the user's own work, which keeps its place during a visit."""

    def __init__(self, document: Document, loader: Loader, activity: Activity, buttons: list[QWidget]) -> None:
        super().__init__(document.store, "bar")
        self._document, self._loader, self.chooser = document, loader, QComboBox()
        self.summary = Sentence(
            self.store, lambda now: shorten(data_summary(now), 200, placeholder="…"), 13, 30, "muted"
        )
        self.summary.minds_moves = False
        self.chooser.setAccessibleName(tr("Data set"))
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.setMaxVisibleItems(20)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, example in examples().items():
            self.chooser.addItem(translated(example.title), name)
            self.chooser.setItemData(self.chooser.count() - 1, translated(example.about), _TIP)
        self.chooser.activated.connect(self._chosen)
        parts = (label("Cutline", "brand"), self.chooser, (self.summary, 1), activity, row(*buttons, gap=6))
        self.setLayout(row(*parts, gap=14, margins=(16, 3, 16, 6)))
        document.changed.connect(self._list)
        self._list()

    def _list(self) -> None:
        current, aside, chooser = self._document.current, self._document.aside, self.chooser
        while chooser.count() > len(examples()):
            chooser.removeItem(len(examples()))
        chooser.addItems([_title(each) for each in aside])
        example = None if current.is_own else example_of(current.cases)
        if example is None:
            chooser.addItem(_title(current))
        chooser.setCurrentIndex(chooser.findData(example) if example else chooser.count() - 1)
        metrics, title = chooser.fontMetrics(), chooser.currentText() * current.cases.invented  # a file's has no limit
        needed = metrics.horizontalAdvance(title[:40]) - chooser.iconSize().width()  # Qt leaves room for an icon too
        chooser.setMinimumContentsLength(max(14, needed // metrics.horizontalAdvance("X") + 1))
        chooser.view().setMinimumWidth(min(chooser.view().sizeHintForColumn(0) + 24, WIDEST_LIST))
        explain(chooser, chooser.currentData(_TIP) or current.name)

    def _chosen(self, index: int) -> None:
        example = self.chooser.itemData(index)
        self._list()  # the choice shows once it has really opened
        if example:
            self._loader.open(Source(example=example))
        elif (place := index - len(examples())) < len(self._document.aside):
            self._loader.come_back(self._document.aside[place])


def _title(opened: OpenWork) -> str:
    """A story on an example must not pass for that example."""
    is_story = opened.is_visit and opened.is_own and not opened.saved
    return with_scenes(opened.name, len(opened.scenes)) if is_story else opened.name
