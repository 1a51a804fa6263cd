"""The figures of a goal as they stand now, each beside what the goal asks of it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from engine.teaching.goals import Gauge
from ui.state.store import Store
from ui.widgets.controls import label
from ui.widgets.panel import Panel
from ui.wording.lessons import written
from ui.wording.tries import figure_title, wanted


class Gauges(Panel):
    """Nothing lights up when a bound is met, so the learner has to read the figures before locking them in."""

    minds_moves = True

    def __init__(self, store: Store, gauges: list[Gauge]) -> None:
        super().__init__(store, "card")
        self.setObjectName("gauges")
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 4, 8, 4)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        for index, gauge in enumerate(gauges):
            self._add(grid, 3 * index, gauge)
            if index:
                grid.setRowMinimumHeight(3 * index - 1, store.theme.px(5))

    def _add(self, grid: QGridLayout, row: int, gauge: Gauge) -> None:
        title, value, bounds = label(role="", wrap=True), label(role="heading"), label(wrap=True)
        value.setObjectName(f"gauge_{gauge.figure}")
        grid.addWidget(title, row, 0)
        grid.addWidget(value, row, 1, 2, 1, Qt.AlignmentFlag.AlignRight)
        if gauge.least is not None or gauge.most is not None:
            grid.addWidget(bounds, row + 1, 0)
            self.bind(lambda results: bounds.setText(wanted(results, gauge)))
        self.bind(lambda results: title.setText(figure_title(results, gauge.figure)))
        self.bind(lambda results: value.setText(written(results, gauge.figure)))
