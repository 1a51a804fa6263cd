"""Bases for the charts under the dots.

A chart says what it shows and draws nothing itself: `plot` gives the sides and the shapes that hold still while
`still_key` does, `marks` those that follow the cutoff, and `value` is what a screen reader says.
"""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, Stops, find_stops
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot, draw_plot
from ui.plots.cases import CasesPlot
from ui.plots.dragging import CutoffPlot
from ui.plots.frame import Frame
from ui.plots.labels import Labels, Placed
from ui.plots.moving import draw_mark, reach_of
from ui.plots.shapes import Cutoff, Guide, Mark, Point, Shape
from ui.plots.telling import Telling, within
from ui.state.store import Store
from ui.theme import SMALL
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted

if TYPE_CHECKING:
    _Widget = Painted
else:  # PySide crashes on a class that inherits a widget by two paths
    _Widget = object

MOST_PARTS = 8
BESIDE_A_SQUARE = 48
"""How much wider than high a square chart is, with its titles and ticks."""


def cutoff_label(results: Results) -> str:
    cutoff = results.settings.cutoff
    return tr("flag nobody") if cutoff is None else tr("cutoff {cutoff}", cutoff=numbers.cutoff(cutoff))


class _Plotted(_Widget):
    frame: Frame
    """That of the last drawing."""
    is_square = False
    """If so, it leaves the width that it cannot use to its neighbours."""

    marks_the_cutoff = False
    """If so, it has no marks while each segment has its own."""
    telling = Telling()

    def _set_up(self, role: Role) -> None:
        self.labels: list[Placed] = []
        self._marks: Sequence[Mark] = ()
        self._live: list[QRectF] | None = None
        self._marked: Callable[[], Results | None] = lambda: None
        set_role(self, role)
        self.wish(360, 150, least=(130, 64))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def plot(self, results: Results, width: float) -> Plot:
        """`width` is in units, for a chart that takes a point of its curves every unit or two."""
        raise NotImplementedError

    def fitted(self, plot: Plot) -> Plot:
        return plot

    def marks(self, results: Results) -> Sequence[Mark]:
        return ()

    def value(self, results: Results) -> str:
        return ""

    def present(self, results: Results) -> None:
        """Repaint where the marks were and where they will be."""
        set_value(self, self._spoken)
        before, live = self._live, self.live_parts(results) if self.holds_still(results) else None
        self._live = live
        if before is None or live is None:
            self.update()
            return
        pixels = self.store.theme.to_pixels.mapRect
        for part in map(QRectF.united, before, live) if len(before) == len(live) else (*before, *live):
            self.update(pixels(part).toAlignedRect())

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        plot = self.fitted(self.plot(results, canvas.width))
        plot = replace(plot, shapes=[shape for shape in plot.shapes if self.telling.shows(shape)])
        self.frame = draw_plot(canvas, plot, QRectF(0, 0, canvas.width, canvas.height))
        self._placer, self._marked, self._live = Labels(self.frame, plot.shapes), lambda: None, None

    def draw(self, canvas: Canvas, results: Results) -> None:
        self._mark(results)
        for mark in self._marks:
            draw_mark(canvas, self.frame, mark)
        for label in self.labels:
            if canvas.needs(label.reach):
                label.draw(canvas)

    def live_parts(self, results: Results) -> list[QRectF]:
        """Where the marks are drawn, in units, and any label that has stepped aside."""
        before = self.labels
        self._mark(results)
        stepped = set(before).symmetric_difference(self.labels)
        if len(self._marks) > MOST_PARTS:
            return [QRectF(0, 0, *self.units)]
        return [*(reach_of(self.frame, mark) for mark in self._marks), *(label.reach for label in stepped)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.is_square:
            widest = self.height() + self.store.theme.px(BESIDE_A_SQUARE)
            self.setMaximumWidth(max(widest, self.minimumSizeHint().width()))

    def _spoken(self) -> str:
        return self.value(self.store.results) if self.isVisible() and not self._is_unmarked(self.store.results) else ""

    def _is_unmarked(self, results: Results) -> bool:
        return self.marks_the_cutoff and results.decision.is_by_segment

    def _mark(self, results: Results) -> None:
        if self._marked() is not results:
            self._marks = () if self._is_unmarked(results) else [*filter(self.telling.shows, self.marks(results))]
            self._marked = weakref.ref(results)
            self.labels = self._placer.place(self._marks)


class Chart(_Plotted, Painted):
    """A chart that is only read."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store)
        self.setAccessibleName(name)
        self._set_up(Role.Chart)


class DraggedChart(_Plotted, CutoffPlot):
    """A chart on which the pointer and the keys move the cutoff."""

    marks_the_cutoff = True

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self._set_up(Role.Slider)

    def grab_at(self, point: QPointF) -> None:
        self.prepare()  # the frame is that of the last drawing
        self.release()


class AxisChart(DraggedChart):
    """Its x is the axis of the dots.

    Alone it shows the whole axis. Under the dots it takes their ends and their zoom, and continues their cutoff.
    """

    dots: CasesPlot | None = None
    _stops: Stops | None = None

    def axis(self, results: Results) -> Axis:
        return results.axis if self.dots else super().axis(results)

    def axis_key(self, results: Results) -> object:
        """What its x depends on, for `still_key`."""
        return results.display.axis, self.dots and (results.display.zoom, self.dots.span)

    def holds_still(self, results: Results) -> bool:
        return (self.dots is None or self.dots.dots.is_laid_out) and super().holds_still(results)

    def place(self, results: Results) -> float:
        return self.axis(results).place(results.settings.cutoff, results.current.row)

    def line(self, results: Results) -> Cutoff:
        """Gathered dots have left the axis, so their line is not continued."""
        dots = None if results.display.gathered else self.dots
        return Cutoff(self.place(results), float(dots.marks.handles.lines[0]) if dots else None)

    def fitted(self, plot: Plot) -> Plot:
        results = self.store.results
        if places := sorted(self.axis(results).place(*end) for end in self.telling.ends(results)):
            plot = replace(plot, shapes=within([*plot.shapes], *places))
        if self.dots is None:
            return plot
        shapes = [each for each in plot.shapes if not _is_beside_the_view(each)]
        return replace(plot, across=replace(plot.across, title=""), shapes=shapes, span=self.dots.span)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        super().draw_still(canvas, results)
        if self.dots:
            title, rect = self.dots.dots.title, self.frame.rect
            canvas.text(8, rect.bottom() + 12, title, "muted", SMALL, room=rect.left() - 30)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.dots:
            self.dots.wheelEvent(event)

    def stop_at(self, point: QPointF) -> Stop | None:
        results, rect = self.store.results, self.frame.rect
        if self._stops is None or self._stops.choices is not results.plan.choices:
            self._stops = find_stops(self.axis(results), results.plan.choices, self.store.theme.px(rect.width()))
        return self._stops.at((point.x() - rect.left()) / rect.width())

    def release(self) -> None:
        self._stops = None


def _is_beside_the_view(shape: Shape) -> bool:
    if isinstance(shape, Guide) and shape.x[0] == shape.x[1]:
        return not -0.02 <= shape.x[0] <= 1.02
    return isinstance(shape, Point) and not -0.02 <= shape.x <= 1.02
