"""The fields for the figures that a goal asks for, each with its bound."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.analysis.results import Results
from engine.analysis.work import Goal
from engine.teaching.quantities import quantity
from engine.text import numbers, parsing
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.state.store import Store
from ui.teaching.editor.section import chooser, named, offer, show_text
from ui.widgets.panel import column, row
from ui.widgets.requests import show_refusal
from ui.wording.stories import asked_figure_names

ROWS = 2
SIDES = ("at_least", "at_most")
BETTER_LOW = (
    "flagged",
    "fp",
    "fn",
    "cost",
    "extra_cost",
    "false_positive_rate",
    "lr_negative",
    "chance_after_negative",
)

Bound = tuple[str, str, float]  # a figure, one of `SIDES`, and the value


class BoundFields(QWidget):
    """These fields edit the bounds of a goal, and pass its new `at_least` and `at_most` to `revise`."""

    def __init__(self, store: Store, revise: Callable[..., None]) -> None:
        super().__init__()
        self._store, self._revise = store, revise
        self._bounds: list[Bound] = []  # in the order of the rows, which a goal does not keep
        self._rows, lines = [], column(gap=4)
        for index in range(ROWS):
            figure = chooser(f"bound_figure_{index}", tr("The figure"), partial(self._set_figure, index))
            side = chooser(f"bound_side_{index}", tr("At least or at most"), partial(self._set_side, index))
            value = QLineEdit()
            named(value, f"bound_{index}", tr("Bound"))
            value.editingFinished.connect(partial(self._set_value, index))
            lines.addWidget(figure)
            lines.addLayout(row((side, 3), (value, 2), gap=4, margins=(14, 0, 0, 0)))
            self._rows.append((figure, side, value))
        self.setLayout(lines)

    def show_goal(self, goal: Goal | None, results: Results) -> None:
        if sorted(bounds := _bounds_of(goal)) != sorted(self._bounds):
            self._bounds = bounds
        figures = {"": tr("Nothing more"), **asked_figure_names(results)}
        shown = [*self._bounds, *[("", SIDES[0], 0.0)] * ROWS]
        for (box, sides, field), (figure, side, value) in zip(self._rows, shown, strict=False):
            offer(box, figures, figure)
            offer(sides, {"at_least": tr("At least"), "at_most": tr("At most")}, side)
            write = numbers.short_percent if _is_share(results, figure) else numbers.exactly
            with QSignalBlocker(field):
                show_text(field, write(value) if figure else "")
                for each in (sides, field):
                    each.setVisible(bool(figure))

    def _set_figure(self, index: int, figure: str) -> None:
        """Another figure starts from what it is now, on the side that makes it better."""
        if not figure:
            self._put(index)
        elif figure not in [bound[0] for bound in self._bounds[index : index + 1]]:
            value = float(quantity(self._store.results, figure)[0] or 0)
            now = round(value, 2) if math.isfinite(value) else 1
            sides = SIDES[::-1] if figure in BETTER_LOW else SIDES
            is_taken = (figure, sides[0]) in [bound[:2] for bound in self._bounds]
            self._put(index, (figure, sides[is_taken], now))

    def _set_side(self, index: int, side: str) -> None:
        figure, _, value = self._bounds[index]
        self._put(index, (figure, side, value))

    def _set_value(self, index: int) -> None:
        field = self._rows[index][2]
        if not field.isModified() or index >= len(self._bounds):
            return
        field.setModified(False)
        figure, side, _ = self._bounds[index]
        read = parsing.read_share if _is_share(self._store.results, figure) else parsing.read_number
        try:
            self._put(index, (figure, side, read(field.text(), tr("bound"))))
        except InputError as error:
            show_refusal(self, error)

    def _put(self, index: int, *instead: Bound) -> None:
        self._bounds[index : index + 1] = instead
        self._revise(**{side: {name: value for name, on, value in self._bounds if on == side} for side in SIDES})


def demands(goal: Goal, results: Results) -> Iterator[str]:
    """What will be marked, which the goal's own words may not say."""
    names = asked_figure_names(results)
    for figure, side, value in _bounds_of(goal):
        bound = numbers.short_percent(value) if _is_share(results, figure) else numbers.exactly(value)
        if side == "at_least":
            yield tr("{figure}: at least {bound}.", figure=names.get(figure, figure), bound=bound)
        else:
            yield tr("{figure}: at most {bound}.", figure=names.get(figure, figure), bound=bound)


def _is_share(results: Results, figure: str) -> bool:
    return bool(figure) and quantity(results, figure)[1] == "share"


def _bounds_of(goal: Goal | None) -> list[Bound]:
    return [(figure, side, value) for side in SIDES if goal for figure, value in getattr(goal, side).items()]
