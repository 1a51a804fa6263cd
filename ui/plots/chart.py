"""Bases for the charts under the dots: one that is only read, and one along the cutoff's axis."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, Stops, find_stops
from engine.text import numbers
from ui.plots.dragging import CutoffPlot
from ui.plots.frame import Frame, Range, Ticks, axis_ticks, round_ticks
from ui.state.store import Store
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted

TICK_ROOM = 46
"""Units between the ticks of an upright axis."""


def size_as_chart(chart: Painted) -> None:
    chart.wish(360, 150, least=(200, 90))
    chart.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)


def money_ticks(canvas: Canvas, results: Results, ends: Range) -> Ticks:
    return round_ticks(ends, canvas.height / 34, lambda cost: numbers.short_money(cost, results.settings.currency))


class Chart(Painted):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self.setAccessibleName(name)
        size_as_chart(self)


class AxisChart(CutoffPlot):
    """Its x is the axis of the dots, unzoomed."""

    frame: Frame

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self._stops: Stops | None = None
        size_as_chart(self)

    def set_frame(self, canvas: Canvas, axis: Axis, y: Range, y_ticks: Ticks, x_title: str = "") -> Frame:
        self.frame = Frame(canvas, (0, 1), y, axis_ticks(axis, canvas.width * 0.8), y_ticks, x_title)
        return self.frame

    def place(self, results: Results) -> float:
        return self.axis(results).place(results.settings.cutoff, results.current.row)

    def live_parts(self, results: Results) -> list[QRectF]:
        return [QRectF(self.frame.x(self.place(results)) - 9, 0, 18, self.units[1])]

    def grab_at(self, point: QPointF) -> None:
        self.repaint()  # the frame is that of the last painting
        self._stops = None

    def stop_at(self, point: QPointF) -> Stop | None:
        results, rect = self.store.results, self.frame.rect
        if self._stops is None or self._stops.choices is not results.plan.choices:
            self._stops = find_stops(self.axis(results), results.plan.choices, self.store.theme.px(rect.width()))
        return self._stops.at((point.x() - rect.left()) / rect.width())

    def release(self) -> None:
        self._stops = None
