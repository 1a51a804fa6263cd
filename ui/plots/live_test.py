"""The charts of the Live test tab."""

import numpy as np

from engine.analysis.results import Results
from engine.decisions.experiment import chance_to_find, real_saving
from engine.text import numbers
from ui.plots.chart import TICK_ROOM, Chart, money_ticks
from ui.plots.frame import Frame, padded, percent_ticks, round_ticks
from ui.state.store import Store
from ui.widgets.canvas import Canvas

SHOWN_TRIALS = 20


class SavingLine(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Real saving at each share saved")

    def draw(self, canvas: Canvas, results: Results) -> None:
        none, every = (float(real_saving(results.outcomes, results.plan.costs, share).left) for share in (0, 1))
        ends = padded(np.array([none, every, 0.0]))
        ticks = percent_ticks(canvas.width / 80), money_ticks(canvas, results, ends)
        frame = Frame(canvas, (0, 1), ends, *ticks, "share really saved", "real saving")
        frame.guide(canvas, (0, 1), (0, 0))
        frame.trace(canvas, np.array([0.0, 1.0]), np.array([none, every]))
        real = results.real_saving
        if real.break_even_share is not None and real.break_even_share <= 1:
            frame.point(canvas, real.break_even_share, 0, "muted", 4.5)
            frame.label(canvas, real.break_even_share, 0, "break-even")
        frame.point(canvas, results.settings.save_share, float(real.left), "good" if real.left >= 0 else "bad", 7)


class PowerCurve(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Chance to find the effect at each group size")

    def draw(self, canvas: Canvas, results: Results) -> None:
        experiment = results.experiment
        most = max(2 * experiment.per_group, 10) if experiment else 100
        ticks = round_ticks((0, most), min(canvas.width / 90, 10), numbers.count), percent_ticks(canvas.height / 40)
        frame = Frame(canvas, (0, most), (0, 1), *ticks, "cases in each group", "chance to find the effect")
        if experiment:
            sizes = np.linspace(0, most, 40)
            frame.curve(canvas, sizes, np.array([chance_to_find(experiment, size) for size in sizes.tolist()]))
            frame.point(canvas, experiment.per_group, chance_to_find(experiment, experiment.per_group), "tp", 7)


class TrialsChart(Chart):
    """The latest simulated tests. One whose bar crosses zero has missed the effect."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Simulated tests")

    def draw(self, canvas: Canvas, results: Results) -> None:
        effect = results.experiment.effect if results.experiment else 0.1
        ends, trials = (-1.1 * effect, 3 * effect), results.trials[-SHOWN_TRIALS:]
        ticks = round_ticks(ends, canvas.height / (TICK_ROOM - 14), lambda value: f"{100 * value:.4g}")
        frame = Frame(
            canvas, (0, SHOWN_TRIALS + 4), ends, [], ticks, y_title="SIMULATED effect in points, 95% intervals"
        )
        across = (0, SHOWN_TRIALS + 4)
        canvas.line(frame.rect.left(), frame.y(0), frame.rect.right(), frame.y(0), "ink")
        frame.label(canvas, across[1], 0, "no effect", "ink")
        if results.experiment:
            frame.guide(canvas, across, (effect, effect))
            frame.label(canvas, across[1], effect, "true effect")
        for place, trial in enumerate(trials, start=1):
            colour, (low, high) = "tp" if trial.found_effect else "bad", trial.interval
            canvas.line(frame.x(place), frame.y(low), frame.x(place), frame.y(high), colour, 2)
            frame.point(canvas, place, trial.effect, colour, 4.5)
