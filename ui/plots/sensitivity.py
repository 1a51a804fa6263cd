"""How much of the best saving the current cutoff would bring, were the costs different."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.analysis.results import Results
from engine.decisions.sensitivity import KEPT_PERCENT, ratios_around
from engine.geometry.scales import Scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import Chart, cutoff_label
from ui.plots.rulers import Ruler, Ticks, share_ruler
from ui.plots.shapes import WHOLE, Box, Curve, Mark, Point, Shape, upright
from ui.state.store import Store
from ui.wording.policies import charted_safe_ratios

POINTS, THINNEST = 48, 3


class SensitivityChart(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Share of the best saving at other costs"))

    def still_key(self, results: Results) -> object:
        return results.tradeoff, results.assumptions.has_costs

    def plot(self, results: Results, width: float) -> Plot:
        tradeoff, ratio = results.tradeoff, results.tradeoff.ratio
        self._ratios = ratios = ratios_around(ratio, POINTS)
        self._best_savings = tradeoff.best_savings(ratios)
        whose = tr("your costs") if results.assumptions.has_costs else tr("no costs set")
        shapes: list[Shape] = [replace(upright(math.log10(ratio), whose, "ink"), at=0.1)] if ratio else []
        across = Scale(math.log10(ratios[0]), math.log10(ratios[-1]))
        title = tr("how many false alarms one catch is worth")
        up = share_ruler(tr("share of the best saving"))
        return Plot(Ruler(title, across, lambda length: _ratio_ticks(across, length)), up, shapes)

    def marks(self, results: Results) -> Sequence[Mark]:
        marks: list[Mark] = []
        if safe := charted_safe_ratios(results):
            left, right = map(math.log10, safe)
            if self.frame.x(right) - self.frame.x(left) < THINNEST:
                left = right = (left + right) / 2
            marks.append(Box((left, right), WHOLE, "good", 0.16, THINNEST))
        tradeoff, ratios = results.tradeoff, self._ratios
        marks.append(Curve(np.log10(ratios), tradeoff.share_kept(results.current.row, ratios, self._best_savings)))
        if ratio := tradeoff.ratio:
            kept = _share_kept(results)
            is_enough = 100 * kept >= KEPT_PERCENT
            marks.append(Point(math.log10(ratio), kept, "good" if is_enough else "ink", label=numbers.percent(kept)))
        return marks

    def value(self, results: Results) -> str:
        said = {"cutoff": cutoff_label(results), "share": numbers.percent(_share_kept(results))}
        return tr("{cutoff}: it brings {share} of the best saving", **said)


def _share_kept(results: Results) -> float:
    """The share of the best saving at the user's own costs."""
    tradeoff, ratio = results.tradeoff, np.array([results.tradeoff.ratio or 0])
    return round(float(tradeoff.share_kept(results.current.row, ratio, tradeoff.best_savings(ratio))[0]), 9)


def _ratio_ticks(scale: Scale, length: float) -> Ticks:
    decade = length / (scale.high - scale.low)
    leads = (1, 2, 5) if decade > 90 else (1,)
    powers = range(math.floor(scale.low), math.ceil(scale.high) + 1, math.ceil(30 / decade))
    ratios = (lead * 10.0**power for power in powers for lead in leads)
    return [(log, numbers.rough(ratio)) for ratio in ratios if scale.low <= (log := math.log10(ratio)) <= scale.high]
