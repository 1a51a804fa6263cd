"""The bar under the menus: what is open, the main actions, and the progress of long work."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from engine.analysis.results import Results
from engine.teaching.examples import examples
from ui.state.store import Store
from ui.widgets.activity import Activity
from ui.widgets.controls import label
from ui.widgets.panel import Panel, explain, row
from ui.widgets.text import Sentence
from ui.wording.outcomes import data_summary


class TopBar(Panel):
    def __init__(
        self, store: Store, activity: Activity, buttons: list[QWidget], pick: Callable[[str | None], None]
    ) -> None:
        """`pick` gets an example's name, or None for the user's own data, which keeps its place in the list."""
        super().__init__(store, "bar")
        self._pick = pick
        self.chooser, self.summary = (
            QComboBox(),
            Sentence(store, lambda results: shorten(data_summary(results), 120, placeholder="…"), 13, 30, "muted"),
        )
        self.summary.minds_moves = False
        self.chooser.setAccessibleName("Data set")
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.setMinimumContentsLength(14)
        self.chooser.setMaxVisibleItems(20)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, example in examples().items():
            self.chooser.addItem(example.title, name)
            self.chooser.setItemData(self.chooser.count() - 1, example.about, Qt.ItemDataRole.ToolTipRole)
        self.chooser.activated.connect(self._chosen)
        parts = (label("Cutline", "brand"), self.chooser, (self.summary, 1), activity, row(*buttons, gap=6))
        self.setLayout(row(*parts, gap=14, margins=(16, 3, 16, 6)))
        self._name = self._own = ""

    def present(self, results: Results) -> None:
        cases = results.study.cases
        if cases.name != self._name:
            self._name, titles = cases.name, [each.title for each in examples().values()]
            self._own = self._own if cases.invented else cases.name
            while self.chooser.count() > len(titles):
                self.chooser.removeItem(len(titles))
            self.chooser.addItems(
                [name for name in dict.fromkeys([self._own, cases.name]) if name and name not in titles]
            )
            self.chooser.setCurrentIndex(self.chooser.findText(cases.name))
            explain(self.chooser, self.chooser.currentData(Qt.ItemDataRole.ToolTipRole) or cases.name)

    def _chosen(self, index: int) -> None:
        name, is_own, self._name = self.chooser.itemData(index), self.chooser.itemText(index) == self._own, ""
        self.present(self.store.results)  # the choice shows once it has really opened
        if name or is_own:
            self._pick(name)
