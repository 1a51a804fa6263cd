"""The bar under the menus: what is open, the three modes, the main actions, and the progress of long work."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFrame

from engine.analysis.results import Results
from engine.source import Source
from engine.teaching.examples import example_of, examples
from engine.text.catalogue import translated
from engine.text.sentences import tr
from ui.shell.menus import Menus
from ui.shell.parts import Parts
from ui.state.document import OpenWork
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, explain, row
from ui.wording.outcomes import data_summary
from ui.wording.scenes import with_scenes

WIDEST_LIST = 480
_TIP = Qt.ItemDataRole.ToolTipRole


class TopBar(Panel):
    """Its list has the examples, then the user's own work, which keeps its place during a visit."""

    def __init__(self, parts: Parts, menus: Menus) -> None:
        super().__init__(parts.store, "bar")
        document, self._side, self._stage = parts.document, parts.side, parts.stage
        self._document, self._loader, self.chooser = document, parts.loader, QComboBox()
        self.chooser.setAccessibleName(tr("Data set"))
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.setMaxVisibleItems(20)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, example in examples().items():
            self.chooser.addItem(translated(example.title), name)
            self.chooser.setItemData(self.chooser.count() - 1, translated(example.about), _TIP)
        self.chooser.activated.connect(self._chosen)
        self._modes = {
            None: button(tr("Explore"), partial(self._enter, None), "mode", tr("Choose a cutoff for the open cases.")),
            "lessons": button(
                tr("Learn"), partial(self._enter, "lessons"), "mode", tr("Take the lessons, or teach them.")
            ),
            "scenes": button(
                tr("Story"), partial(self._enter, "scenes"), "mode", tr("Present scenes, or make a video of them.")
            ),
        }
        modes, export = QFrame(), button(tr("Export"), lambda: None)
        modes.setProperty("role", "modes")
        modes.setLayout(row(*self._modes.values(), gap=0))
        export.setMenu(menus.named["export"])
        tip = tr("Enter the costs, the team's capacity and the size of the real operation.")
        self._assumptions = button(tr("Assumptions"), partial(menus.run, "assumptions"), tip=tip, name="assumptions")
        for each in (*self._modes.values(), self._assumptions):
            each.setCheckable(True)
        left = row(label("Cutline", "brand"), self.chooser, 1, gap=14)
        right = row(
            1, parts.activity, button(tr("Open…"), partial(menus.run, "open")), self._assumptions, export, gap=6
        )
        self.setLayout(row((left, 1), modes, (right, 1), gap=14, margins=(14, 3, 14, 6)))
        parts.side.turned.connect(self._mark)
        parts.stage.drawn.connect(self._mark)
        self._mark()
        document.changed.connect(self._list)
        self._list()

    def present(self, results: Results) -> None:
        about = shorten(data_summary(results), 400, placeholder="…")
        explain(self.chooser, about)
        self.chooser.setAccessibleDescription(about)

    def _enter(self, mode: str | None) -> None:
        if mode is None:
            self._side.dismiss()
        elif mode != self._side.showing:
            self._side.turn_to(mode)
        self._mark()

    def _mark(self) -> None:
        showing = "lessons" if self._side.is_teaching else self._side.showing
        for mode, each in self._modes.items():
            each.setChecked(mode == showing)
        self._assumptions.setChecked(self._stage.shows_assumptions)
        self._assumptions.setEnabled(not (self._side.is_editing or self._side.bars_assumptions))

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
