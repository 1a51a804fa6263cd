"""One figure over time, as a line within the band that chance allows."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainter

from engine.analysis.results import Results
from engine.geometry.scales import Scale, rounded_up
from engine.text import numbers
from engine.text.markup import plain
from ui.plots.board import Plot
from ui.plots.chart import Chart
from ui.plots.rulers import Ruler, Ticks, ruler, share_ruler
from ui.plots.shapes import Box, Curve, Mark, Point
from ui.state.store import Store
from ui.widgets.canvas import Canvas
from ui.wording.periods import figure_titles, steadiness_sentence

LABEL_ROOM = 90
MOST_SMOOTH = 24


class PeriodChart(Chart):
    def __init__(self, store: Store, figure: str) -> None:
        super().__init__(store, figure_titles(store.results)[figure])
        self._figure = figure
        self.setObjectName(f"{figure}_by_period")

    def still_key(self, results: Results) -> object:
        return results.plan, self._scale(results)

    def plot(self, results: Results, width: float) -> Plot:
        names, late = list(results.timeline.policies), len(results.timeline.late)
        title, scale, end = figure_titles(results)[self._figure], self._scale(results), max(len(names), 1) - 0.5

        def ticks(length: float) -> Ticks:
            step = int(len(names) * LABEL_ROOM / max(length, 1)) + 1
            return [(place, names[place]) for place in range(min(step, len(names)) // 2, len(names), step)]

        up = ruler(title, scale, numbers.rough) if self._figure == "cost" else share_ruler(title, scale)
        shapes = [Box((end - late, end), (scale.low, scale.high), "muted", 0.12)] if late else []
        return Plot(Ruler("", Scale(-0.5, end), ticks), up, shapes)

    def marks(self, results: Results) -> Sequence[Mark]:
        timeline = results.timeline
        if not timeline.policies:
            return ()
        values, change = timeline.series[self._figure].values, timeline.change
        marks: list[Mark] = [
            Curve(np.arange(len(values), dtype=float), values, width=2 if len(values) <= MOST_SMOOTH else 1)
        ]
        if len(values) == 1 and np.isfinite(values[0]):
            marks.append(Point(0, values[0], radius=4))
        if change and change.rate == self._figure:
            place = list(timeline.policies).index(change.period)
            marks += [Point(place, values[place], "bad", 4)] if np.isfinite(values[place]) else []
        return marks

    def draw(self, canvas: Canvas, results: Results) -> None:
        canvas.painter.save()
        if results.timeline.policies:
            series, scale = results.timeline.series[self._figure], self._scale(results)
            places = np.arange(len(series.values)).repeat(2) + np.tile([-0.5, 0.5], len(series.values))
            ends = np.concatenate([series.low.repeat(2), series.high.repeat(2)[::-1]])
            heights = np.clip(np.nan_to_num(ends), scale.low, scale.high)
            path = pg.arrayToQPath(*self.frame.points(np.concatenate([places, places[::-1]]), heights))
            canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # smoothing many steps is slow
            canvas.painter.fillPath(path, canvas.theme.veil("tn", 0.25))
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(results.timeline.policies) <= MOST_SMOOTH)
        super().draw(canvas, results)
        canvas.painter.restore()

    def value(self, results: Results) -> str:
        return plain(steadiness_sentence(results))

    def _scale(self, results: Results) -> Scale:
        """It moves in round steps, so that it holds still in a drag."""
        if not results.timeline.policies:
            return Scale(0, 1)
        values = np.nan_to_num(results.timeline.series[self._figure].values)
        low, high = -rounded_up(-1.1 * values.min()), rounded_up(1.1 * values.max())
        if self._figure != "cost":
            high = min(high, 1)
        return Scale(low, high if high > low else 1)
