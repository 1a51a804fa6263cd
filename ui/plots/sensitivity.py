"""How much more than the cheapest the current cutoff would cost, were the costs different."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.decisions.sensitivity import excess, least_costs
from engine.text import numbers
from ui.plots.chart import TICK_ROOM, Chart
from ui.plots.frame import Frame, percent_ticks
from ui.state.store import Store
from ui.widgets.canvas import Canvas

DECADES = 1.1
"""Shown on each side of the ratio that the costs give."""
TOP = 0.3


class SensitivityChart(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Extra cost at other cost ratios")

    def still_key(self, results: Results) -> object:
        return results.plan

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        ratio = results.plan.costs.ratio
        centre = math.log10(ratio or 1)
        ends = centre - DECADES, centre + DECADES
        rounds = [lead * 10.0**power for power in range(math.floor(ends[0]), math.ceil(ends[1])) for lead in (1, 2, 5)]
        ticks = [
            (math.log10(value), numbers.rough(value)) for value in rounds if ends[0] <= math.log10(value) <= ends[1]
        ]
        titles = "how many false alarms are as bad as one miss", "what your cutoff costs above the cheapest"
        self.frame = frame = Frame(
            canvas, ends, (0, TOP), ticks, percent_ticks(canvas.height / TICK_ROOM, TOP), *titles
        )
        self._logs = np.linspace(*ends, 90)
        self._least_costs = least_costs(results.plan.choices.hull, 10**self._logs)
        if ratio:
            frame.guide(canvas, (centre, centre), (0, TOP), "ink")
            frame.label(canvas, centre, TOP * 0.9, "your costs", "ink")

    def draw(self, canvas: Canvas, results: Results) -> None:
        frame, rect = self.frame, self.frame.rect
        if safe := results.safe_ratios:
            left, right = (frame.x(math.log10(max(end, 1e-300))) for end in safe)
            canvas.box(QRectF(left, rect.top(), right - left, rect.height()), canvas.theme.veil("good", 0.16))
        frame.curve(canvas, self._logs, np.minimum(excess(results.outcomes, 10**self._logs, self._least_costs), 9))
