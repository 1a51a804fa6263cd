"""The lanes, which take the picture's place where each segment has, or may be given, its own cutoff."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.panels.cutoff_fields import LaneField
from ui.plots.lane import AXIS_HEIGHT, Lane, draw_lane_axis
from ui.state.store import Store
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted, Panel, column


class _ScrolledLane(Lane):
    def __init__(self, store: Store, segment: str, area: QScrollArea) -> None:
        super().__init__(store, segment)
        self._area = area
        self._field: LaneField | None = None  # made when it is first wanted
        self.typed.connect(self.start_typing)

    def start_typing(self, first: str = "") -> None:
        self._field = self._field or LaneField(self, self)
        self._area.ensureWidgetVisible(self, 0, 0)
        self._field.start_typing(first)

    def present(self, results: Results) -> None:
        super().present(results)
        if self._field:
            self._field.present(results)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._area.ensureWidgetVisible(self, 0, 0)


class _Ruler(Painted):
    minds_moves = False

    def __init__(self, store: Store, area: QScrollArea) -> None:
        super().__init__(store)
        self._area = area
        self.setAccessibleName(tr("score"))
        self.wish(300, AXIS_HEIGHT)
        area.verticalScrollBar().rangeChanged.connect(self.update)

    def draw(self, canvas: Canvas, results: Results) -> None:
        draw_lane_axis(canvas, results.axis, 0, self._area.viewport().width() / self.store.theme.scale)


def _naming(results: Results) -> tuple[list[str], bool]:
    """The segments, and whether they are an example's, whose names are translated."""
    return list(results.study.models.segments), results.study.cases.invented


class Lanes(Panel):
    """The lanes share the height, and scroll over their one axis where there are too many."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._lanes: list[_ScrolledLane] = []
        self._made_for: object = None
        self._making = QTimer(self, singleShot=True)  # many lanes take a turn of the event loop to themselves
        self._making.timeout.connect(self._make_lanes)
        self._area, self._column, self._holder = QScrollArea(), column(gap=0), QWidget()
        self._holder.setLayout(self._column)
        self._area.setWidget(self._holder)
        self._area.setWidgetResizable(True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column((self._area, 1), _Ruler(store, self._area), gap=0))
        self.wish(600, 260, least=(300, 96))

    def start_typing(self) -> None:
        """Type the cutoff of the lane that has the keys, or else of the first."""
        if lane := max(self._lanes, key=QWidget.hasFocus, default=None):
            lane.start_typing()

    def present(self, results: Results) -> None:
        if _naming(results) != self._made_for:
            self._holder.hide()  # or each new lane would lay out all the earlier ones again
            self._making.start()

    def _make_lanes(self) -> None:
        for lane in self._lanes:
            lane.hide()
            lane.deleteLater()
        names, _ = self._made_for = _naming(self.store.results)
        self._lanes = [_ScrolledLane(self.store, name, self._area) for name in names]
        for lane in self._lanes:
            self._column.addWidget(lane, 1)
        self._holder.show()
        if self._lanes:
            self.setFocusProxy(self._lanes[0])
