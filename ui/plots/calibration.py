"""The reliability diagram and the isotonic staircase."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from engine.statistics.calibration import CalibrationBin
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import RIGHT, Plot, draw_plot
from ui.plots.chart import Chart, cutoff_label
from ui.plots.frame import Frame
from ui.plots.moving import draw_mark, reach_of
from ui.plots.rulers import UNIT, Ruler, axis_ruler, count_ruler, ruler, share_ruler
from ui.plots.shapes import Box, Curve, Cutoff, Guide, Mark, Point, Shape, lines
from ui.state.store import Store
from ui.widgets.canvas import Canvas

LEAST_FOR_SIZES = 165


def _bands(results: Results) -> tuple[CalibrationBin, ...]:
    calibration = results.study.main.calibration
    return calibration.bands if calibration else ()


def _band_at_cutoff(results: Results) -> CalibrationBin | None:
    cutoff = results.settings.cutoff
    return None if cutoff is None else next((band for band in reversed(_bands(results)) if band.low <= cutoff), None)


def _score_ruler() -> Ruler:
    return ruler(tr("score"), UNIT, numbers.exactly)


class Reliability(Chart):
    """Square, with the number of cases in each band beside it where there is room."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Reliability diagram"))
        self._sizes: Frame | None = None

    def still_key(self, results: Results) -> object:
        return results.study

    def plot(self, results: Results, width: float) -> Plot:
        bands = [band for band in _bands(results) if band.cases]
        scores = np.array([band.mean_score for band in bands], np.float64)
        rates = np.array([band.actual_rate for band in bands], np.float64)
        shapes: list[Shape] = [Guide((0, 1), (0, 1), tr("honest"), 0.8), Curve(scores, rates, "ink", 1.5)]
        for band, score, rate in zip(bands, scores.tolist(), rates.tolist(), strict=True):
            shapes.append(Box((score, score), band.interval or (rate, rate), "tn", 0.7, thickness=2))
            shapes.append(Point(score, rate, "ink", 3.3 + 3 * (band.cases / sum(each.cases for each in bands)) ** 0.5))
        return Plot(_score_ruler(), share_ruler(tr("real rate (95% interval)")), shapes, is_square=True)

    def marks(self, results: Results) -> Sequence[Mark]:
        line, band = self._line(results), _band_at_cutoff(results)
        if band is None or band.mean_score is None or band.actual_rate is None:
            return [line]
        scores = numbers.span(numbers.exactly(band.low), numbers.exactly(band.high))
        label = lines(tr("really {rate}", rate=numbers.percent(band.actual_rate)), tr("at {scores}", scores=scores))
        return line, Point(band.mean_score, band.actual_rate, "ink", 5.5, label)

    def value(self, results: Results) -> str:
        band = _band_at_cutoff(results)
        rate = numbers.percent(band.actual_rate if band else None)
        return tr("{cutoff}: the real rate in its band is {rate}", cutoff=cutoff_label(results), rate=rate)

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        super().draw_still(canvas, results)
        left, bands, self._sizes = self.frame.rect.right() + RIGHT + 8, _bands(results), None
        if bands and canvas.width - left >= LEAST_FOR_SIZES:
            bars = [Box((band.low + 0.006, band.high - 0.006), (0, band.cases), "tn", 0.7) for band in bands]
            up = count_ruler(tr("cases in each band"), max(band.cases for band in bands) * 1.05)
            room = QRectF(left, 0, canvas.width - left, self.frame.rect.bottom() + 35)
            self._sizes = draw_plot(canvas, Plot(_score_ruler(), up, bars), room)

    def draw(self, canvas: Canvas, results: Results) -> None:
        if self._sizes:
            draw_mark(canvas, self._sizes, self._line(results))
        super().draw(canvas, results)

    def live_parts(self, results: Results) -> list[QRectF]:
        beside = [reach_of(self._sizes, self._line(results))] if self._sizes else []
        return [*beside, *super().live_parts(results)]

    @staticmethod
    def _line(results: Results) -> Cutoff:
        return Cutoff(1 if results.settings.cutoff is None else results.settings.cutoff)


class RepairCurve(Chart):
    """From each score before the repair to the real rate at it."""

    is_square = True

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Isotonic repair"))

    def still_key(self, results: Results) -> object:
        return results.study

    def plot(self, results: Results, width: float) -> Plot:
        sweep = results.study.unrepaired.sweep
        axis, positions = Axis(sweep), np.linspace(0, 1, round(width))
        shapes: list[Shape] = [Curve(positions, results.study.repair(axis.heights(positions) * -sweep.sign), "ink")]
        if sweep.has_probabilities:
            zero, one = axis.position(np.array([0.0, 1.0])).tolist()
            shapes.insert(0, Guide((zero, one), (0, 1), tr("no change"), 0.8))
        across = axis_ruler(axis, tr("gain") if results.study.gain else tr("score before the repair"))
        return Plot(across, share_ruler(tr("real rate, fitted on these rows")), shapes, is_square=True)

    def marks(self, results: Results) -> Sequence[Mark]:
        cutoff, row, rate = self._at_cutoff(results)
        place = Axis(results.study.unrepaired.sweep).place(cutoff, row)
        if rate is None:
            return [Cutoff(place)]
        return Cutoff(place), Point(place, rate, label=tr("really {rate}", rate=numbers.percent(rate)))

    def value(self, results: Results) -> str:
        rate = numbers.percent(self._at_cutoff(results)[2])
        return tr("{cutoff}: the fitted real rate is {rate}", cutoff=cutoff_label(results), rate=rate)

    @staticmethod
    def _at_cutoff(results: Results) -> tuple[float | None, int, float | None]:
        """The cutoff and its row before the repair, and the fitted rate there."""
        sweep = results.study.unrepaired.sweep
        row = sweep.row_within(results.current.rows.flagged)
        cutoff = results.settings.cutoff
        if (
            results.settings.preparation.repaired
        ):  # the last flagged score, since a round cutoff would lie on the step below
            cutoff = float(sweep.keys[row - 1]) * sweep.sign if row else None
        return cutoff, row, None if cutoff is None else float(results.study.repair(np.array([cutoff]))[0])
