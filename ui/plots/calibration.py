"""The reliability diagram and the isotonic staircase."""

import numpy as np

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from ui.plots.chart import Chart
from ui.plots.frame import Frame, axis_ticks, percent_ticks, round_ticks
from ui.state.store import Store
from ui.widgets.canvas import Canvas

RATE_TITLE = "real rate"


class Reliability(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Reliability diagram")

    def still_key(self, results: Results) -> object:
        return results.study

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        ticks = round_ticks((0, 1), canvas.width / 70, "{:.1f}".format), percent_ticks(canvas.height / 40)
        self.frame = frame = Frame(canvas, (0, 1), (0, 1), *ticks, "score", f"{RATE_TITLE}, with 95% intervals")
        frame.guide(canvas, (0, 1), (0, 1))
        calibration = results.study.main.calibration
        bands = [band for band in (calibration.bands if calibration else ()) if band.cases]
        scores = np.array([band.mean_score for band in bands], np.float64)
        rates = np.array([band.actual_rate for band in bands], np.float64)
        colour = "bad" if results.settings.power != 1 and not results.settings.repaired else "tp"
        frame.trace(canvas, scores, rates, colour, 1.5)
        for band, score, rate in zip(bands, scores.tolist(), rates.tolist(), strict=True):
            low, high = band.interval or (rate, rate)
            canvas.line(frame.x(score), frame.y(low), frame.x(score), frame.y(high), canvas.theme.tint(colour, 0.5), 2)
            frame.point(canvas, score, rate, colour, 3.8 + 4 * (band.cases / results.sweep.cases) ** 0.5)
        frame.label(canvas, 0.8, 0.8, "honest")

    def draw(self, canvas: Canvas, results: Results) -> None:
        cutoff = results.settings.cutoff
        if results.sweep.has_probabilities:
            self.frame.upright(canvas, 1 if cutoff is None else cutoff)


class RepairCurve(Chart):
    """From each score before the repair to the real rate at it."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Isotonic repair")

    def still_key(self, results: Results) -> object:
        return results.study

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        sweep = results.study.unrepaired.sweep
        axis = Axis(sweep)
        ticks = axis_ticks(axis, canvas.width * 0.8), percent_ticks(canvas.height / 40)
        titles = "score before the repair", f"{RATE_TITLE}, fitted on these rows"
        self.frame = frame = Frame(canvas, (0, 1), (0, 1), *ticks, *titles)
        positions = np.linspace(0, 1, round(canvas.width))
        frame.trace(canvas, positions, results.study.repair(axis.heights(positions) * -sweep.sign), "tp")
        if sweep.has_probabilities:
            zero, one = axis.position(np.array([0.0, 1.0])).tolist()
            frame.guide(canvas, (zero, one), (0, 1))
            frame.label(canvas, zero + 0.8 * (one - zero), 0.8, "no change")

    def draw(self, canvas: Canvas, results: Results) -> None:
        sweep = results.study.unrepaired.sweep
        row = sweep.row_within(results.outcomes.flagged)
        cutoff = sweep.cutoff_for(row) if results.settings.repaired else results.settings.cutoff
        self.frame.upright(canvas, Axis(sweep).place(cutoff, row))
