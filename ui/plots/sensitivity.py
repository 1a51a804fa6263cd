"""How much more than the cheapest the current cutoff would cost, were the costs different."""

import math
from collections.abc import Sequence

import numpy as np

from engine.analysis.results import Results
from engine.decisions.sensitivity import ratios_around
from engine.geometry.scales import Scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import Chart, cutoff_label
from ui.plots.rulers import Ruler, Ticks, ruler
from ui.plots.shapes import WHOLE, Box, Curve, Mark, Point, Shape, level, upright
from ui.state.store import Store
from ui.wording.policies import charted_safe_ratios

KNEE, HIGHEST = 0.02, 10_000
POINTS, THINNEST = 48, 3


class SensitivityChart(Chart):
    """High enough for any cutoff, up to ten thousand times the cheapest."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Extra cost at other cost ratios"))

    def still_key(self, results: Results) -> object:
        return results.tradeoff, results.settings.has_costs

    def plot(self, results: Results, width: float) -> Plot:
        tradeoff, ratio = results.tradeoff, results.tradeoff.ratio
        self._ratios = ratios = ratios_around(ratio, POINTS)
        self._least_costs = least = tradeoff.least_costs(ratios)
        whose = tr("your costs") if results.settings.has_costs else tr("no costs set")
        shapes: list[Shape] = [upright(math.log10(ratio), whose, "ink")] if ratio else []
        if least.all():
            positives, negatives = map(float, results.ledger.sizes)
            top = float((((ratios * positives + negatives) / least).max() - 1).clip(1, HIGHEST))
        else:
            top = 10
            shapes.append(level(top, tr("the cheapest makes no mistakes"), is_dashed=False))
        across = Scale(math.log10(ratios[0]), math.log10(ratios[-1]))
        title = tr("how many false alarms are as bad as one miss")
        up = ruler(tr("extra cost (uneven scale)"), Scale(0, top, KNEE), _written_share)
        return Plot(Ruler(title, across, lambda length: _ratio_ticks(across, length)), up, shapes)

    def marks(self, results: Results) -> Sequence[Mark]:
        marks: list[Mark] = []
        if safe := charted_safe_ratios(results):
            left, right = map(math.log10, safe)
            if self.frame.x(right) - self.frame.x(left) < THINNEST:
                left = right = (left + right) / 2
            marks.append(Box((left, right), WHOLE, "good", 0.16, THINNEST))
        tradeoff, ratios = results.tradeoff, self._ratios
        marks.append(Curve(np.log10(ratios), tradeoff.excess(results.current.row, ratios, self._least_costs)))
        ratio, extra = tradeoff.ratio, _extra(results)
        if ratio and extra is not None:
            label = tr("{share} more", share=numbers.percent(extra)) if extra else tr("the cheapest")
            marks.append(Point(math.log10(ratio), extra, "ink" if extra else "good", label=label))
        return marks

    def value(self, results: Results) -> str:
        said = {"cutoff": cutoff_label(results), "share": numbers.percent(_extra(results))}
        return tr("{cutoff}: its mistakes cost {share} more than the cheapest cutoff's", **said)


def _extra(results: Results) -> float | None:
    """The excess at the user's own costs. None where the cheapest cutoff's mistakes are free."""
    tradeoff, ratio = results.tradeoff, results.tradeoff.ratio
    cheapest = results.plan.recommended if results.is_within_limit else results.plan.cheapest
    now, best = (tradeoff.mistakes(policy.row) for policy in (results.current, cheapest))
    if ratio is None or (least := ratio * best[0] + best[1]) <= 0:
        return None
    return max(round((ratio * now[0] + now[1]) / least - 1, 9), 0.0)


def _written_share(share: float) -> str:
    return numbers.short_percent(share) if share < 10 else tr("{count}%", count=round(share * 100))


def _ratio_ticks(scale: Scale, length: float) -> Ticks:
    decade = length / (scale.high - scale.low)
    leads = (1, 2, 5) if decade > 90 else (1,)
    powers = range(math.floor(scale.low), math.ceil(scale.high) + 1, math.ceil(30 / decade))
    ratios = (lead * 10.0**power for power in powers for lead in leads)
    return [(log, numbers.rough(ratio)) for ratio in ratios if scale.low <= (log := math.log10(ratio)) <= scale.high]
