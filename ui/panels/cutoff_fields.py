"""The fields in which a cutoff is typed."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from engine.analysis.results import Results
from engine.text import numbers, parsing
from ui.plots.cases import CasesPlot
from ui.plots.dragging import CutoffPlot
from ui.plots.lane import Lane
from ui.theme import font
from ui.widgets.controls import Field, FieldFormat
from ui.widgets.panel import Panel

CUTOFF = FieldFormat(lambda value, _: numbers.cutoff(value), lambda text, what, _: parsing.read_cutoff(text, what))


class CutoffField(Field):
    def __init__(self, owner: Panel, is_review: bool = False) -> None:
        self._is_review = is_review
        super().__init__(owner, "review_cutoff" if is_review else "cutoff", CUTOFF, width=96)
        self.setFont(font(digits=True))

    def written(self, results: Results) -> str:
        return numbers.cutoff(results.settings.review_cutoff if self._is_review else results.settings.cutoff)

    def take(self, value: Any) -> None:
        self.store.move((value, self.store.results.sweep.row_at(value)), review=self._is_review)

    def present(self, results: Results) -> None:
        super().present(results)
        self.setAccessibleDescription(self.written(results))


class _OverHandle(CutoffField):
    """Lies over a handle while it has the keys. Otherwise it has no size, though a screen reader still finds it."""

    def __init__(self, owner: Panel, plot: CutoffPlot, is_review: bool) -> None:
        super().__init__(owner, is_review)
        self._under = plot
        self.setParent(plot)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setProperty("role", "handle")
        self.resize(0, 0)

    def present(self, results: Results) -> None:
        super().present(results)
        self.setHidden(self._is_review and results.tiers is None)
        if self.hasFocus():
            self._cover_handle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._cover_handle()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.resize(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._under.setFocus()
        event.accept()  # the dots around it must not take the same key

    def start_typing(self, first: str = "") -> None:
        self.present(self.store.results)
        self.setFocus()
        self.selectAll()
        if first:
            self.insert(first)

    def _handle(self) -> QRectF:
        raise NotImplementedError

    def _cover_handle(self) -> None:
        box = self._handle()
        self.setGeometry(self.store.theme.to_pixels.mapRect(box).toAlignedRect().adjusted(-1, -1, 1, 1))


class HandleField(_OverHandle):
    def __init__(self, owner: Panel, plot: CasesPlot, is_review: bool) -> None:
        self._plot = plot
        super().__init__(owner, plot, is_review)

    def _handle(self) -> QRectF:
        return self._plot.marks.handles.boxes[-1 if self._is_review else 0]


class LaneField(_OverHandle):
    """A lane's field edits the cutoff of that segment alone."""

    def __init__(self, owner: Panel, lane: Lane) -> None:
        self._lane = lane
        super().__init__(owner, lane, False)
        self.setObjectName("segment_cutoffs")
        self.setAccessibleName(lane.accessibleName())
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def written(self, results: Results) -> str:
        return numbers.cutoff(results.decision.rule.within(self._lane.segment).cutoff)

    def take(self, value: Any) -> None:
        self.store.move_in(self._lane.segment, value)

    def _handle(self) -> QRectF:
        return self._lane.lane.handle(self.store.results)
