"""The curves of the Ranking tab."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.results import Results
from engine.arrays import Floats, Ints
from engine.geometry.curves import Rates, along_axis, along_ranking
from engine.geometry.stops import Stop
from engine.text import numbers
from ui.plots.chart import TICK_ROOM, AxisChart, Chart, size_as_chart
from ui.plots.dragging import CutoffPlot
from ui.plots.frame import Frame, axis_title, percent_ticks, round_ticks
from ui.state.store import Store
from ui.widgets.canvas import Canvas

POINTS = 250


@dataclass(frozen=True)
class CurveKind:
    """`x` and `y` name two properties of `Rates`."""

    name: str
    x: str
    y: str
    x_title: str
    y_title: str

    def of(self, rates: Rates) -> tuple[Floats, Floats]:
        return getattr(rates, self.x), getattr(rates, self.y)


ROC = CurveKind("ROC curve", "false_positive_rate", "recall", "false-positive rate", "recall")
PRECISION_RECALL = CurveKind("Precision-recall curve", "recall", "precision", "recall", "precision")
GAINS = CurveKind("Cumulative gains", "flagged_share", "recall", "share flagged, from the top", "share caught")


def share_frame(canvas: Canvas, x_title: str, y_title: str) -> Frame:
    ticks = percent_ticks(canvas.width / 80), percent_ticks(canvas.height / 40)
    return Frame(canvas, (0, 1), (0, 1), *ticks, x_title, y_title)


class RankingCurve(CutoffPlot):
    """A drag takes the cutoff to the nearest point of the curve."""

    def __init__(self, store: Store, kind: CurveKind, compares: bool = False) -> None:
        super().__init__(store, kind.name)
        self._kind, self._compares = kind, compares
        self._stops: tuple[object, Ints, Floats, Floats] | None = None
        size_as_chart(self)

    def still_key(self, results: Results) -> object:
        return results.study, self._kind is GAINS and results.settings.top_share

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        kind, models, base_rate = self._kind, results.study.models, results.outcomes.base_rate or 0
        self.frame = frame = share_frame(canvas, kind.x_title, kind.y_title)
        random = (base_rate, base_rate) if kind is PRECISION_RECALL else (0, 1)
        frame.guide(canvas, (0, 1), random)
        x, y = kind.of(along_ranking(models.main.every_cutoff, POINTS))
        if kind is PRECISION_RECALL:  # steps, as average precision sums them: a slope would promise too much
            x, y = x.repeat(2)[:-1], y.repeat(2)[1:]
        if self._compares and models.other:
            frame.trace(canvas, *kind.of(along_ranking(models.other.every_cutoff, POINTS)), "review", 2, True)
        elif kind is not GAINS and (known := np.isfinite(x + y)).any():
            frame.band(canvas, x[known], np.zeros(known.sum()), y[known], canvas.theme.veil("tp", 0.1))
        frame.trace(canvas, x, y)
        top = results.plan.top_by_share
        if kind is GAINS and top.capture is not None:
            share = results.settings.top_share
            frame.point(canvas, share, top.capture, "good", 5)
            frame.label(canvas, share, top.capture, f"top {numbers.short_percent(share)}", "good")
        frame.label(canvas, 0.6, random[0] + 0.6 * (random[1] - random[0]), "random")

    def draw(self, canvas: Canvas, results: Results) -> None:
        (x,), (y,) = self._kind.of(Rates(results.sweep, np.array([results.current.row])))
        if np.isfinite(x + y):
            self.frame.point(canvas, x, y, "tp", 7.5)

    def grab_at(self, point: QPointF) -> None:
        self.repaint()  # the frame is that of the last painting

    def stop_at(self, point: QPointF) -> Stop | None:
        choices = self.store.results.plan.choices
        if self._stops is None or self._stops[0] is not choices:
            rates = along_ranking(choices, POINTS * 2)
            self._stops = (choices, rates.rows, *self.frame.points(*self._kind.of(rates)))
        _, rows, x, y = self._stops
        distances = np.hypot(x - point.x(), y - point.y())
        if np.isnan(distances).all():
            return None
        row = int(rows[np.nanargmin(distances)])
        return choices.cutoff_for(row), row

    def release(self) -> None:
        self._stops = None


class RatesChart(AxisChart):
    """Precision, recall and F1 against the cutoff."""

    LINES = (("recall", "bad", False, 0.12), ("precision", "tp", False, 0.7), ("f1", "ink", True, 0.3))

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Precision, recall and F1 at each cutoff")

    def still_key(self, results: Results) -> object:
        return results.study, results.settings.axis

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        axis = self.axis(results)
        frame = self.set_frame(canvas, axis, (0, 1), percent_ticks(canvas.height / 40), f"cutoff ({axis_title(axis)})")
        positions, rates = along_axis(axis, round(canvas.width))
        for name, colour, dashed, _ in self.LINES:
            frame.trace(canvas, positions, getattr(rates, name), colour, 1.5 if dashed else 2, dashed)
        for name, colour, _, along in self.LINES:
            values = getattr(rates, name)
            if len(known := np.flatnonzero(np.isfinite(values))):
                index = known[int(along * len(known))]
                frame.label(canvas, positions[index], values[index], name.replace("f1", "F1"), colour)

    def draw(self, canvas: Canvas, results: Results) -> None:
        place = self.place(results)
        self.frame.upright(canvas, place)
        for name, colour, _, _ in self.LINES:
            if (value := results.outcomes.metric(name)) is not None:
                self.frame.point(canvas, place, value, colour)


class TallyChart(Chart):
    """The share of pairs ranked the right way round, as it closes in on the AUC."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Running tally of pairs")

    def still_key(self, results: Results) -> object:
        return results.study, results.settings.pairs, results.settings.seed

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        auc, pairs, most = results.study.main.auc, results.pairs, max(results.settings.pairs, 10)
        ticks = (
            round_ticks((0, most), min(canvas.width / 80, 10), numbers.count),
            percent_ticks(canvas.height / TICK_ROOM),
        )
        frame = Frame(canvas, (0, most), (0, 1), *ticks, "pairs drawn", "right way round")
        if pairs:
            drawn = np.unique(np.linspace(1, pairs.drawn, 600).astype(np.int64))
            frame.trace(canvas, drawn.astype(np.float64), pairs.running_share[drawn - 1], "tp")
            frame.point(canvas, pairs.drawn, float(pairs.running_share[-1]), "tp")
        if auc:
            frame.guide(canvas, (0, most), (auc.value, auc.value), "ink")
            frame.label(canvas, most * 0.8, auc.value, f"AUC {numbers.fixed(auc.value)}", "ink")
