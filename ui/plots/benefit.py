"""The decision curve: the net benefit of each cutoff, against flagging everyone and flagging nobody."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.results import Results
from engine.arrays import Floats, Ints
from engine.geometry.curves import Rates, as_scored
from engine.geometry.scales import Scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import AxisChart, cutoff_label
from ui.plots.rulers import axis_ruler, ruler
from ui.plots.shapes import Curve, Mark, Point, Shape, level
from ui.state.store import Store
from ui.wording.benefit import in_a_hundred

BELOW_NOTHING = 0.3
"""Of the most that can be gained. The harm of a high cutoff has no bound, and would flatten the rest."""


class BenefitChart(AxisChart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Net benefit at each cutoff"))
        self.setObjectName("decision_curve")

    def still_key(self, results: Results) -> object:
        return results.study, results.ledger.scale, self.axis_key(results)

    def plot(self, results: Results, width: float) -> Plot:
        axis, sweep = self.axis(results), results.sweep
        positions = np.linspace(0, 1, max(round(width), 2))
        if axis.kind == "rank":
            cutoffs = sweep.keys[np.maximum(axis.rows_at(positions), 1) - 1] * sweep.sign
        else:
            cutoffs = axis.heights(positions)
        is_defined = (cutoffs >= 0) & (cutoffs < 1)
        positions, cutoffs, scale = positions[is_defined], cutoffs[is_defined], self._scale(results)

        def benefit(rows: Ints) -> Floats:
            return Rates(results.ledger, rows).net_benefit(cutoffs)

        everyone = benefit(np.full(len(cutoffs), sweep.last_row))
        shapes: list[Shape] = [
            level(0, tr("flag nobody")),
            Curve(positions, everyone, "muted", 1.5, True, tr("flag everyone"), 0.7),
        ]
        if (odds_ratio := float(results.ledger.odds_ratio)) != 1:
            adjusted = benefit(sweep.rows_at(as_scored(cutoffs, odds_ratio)))
            shapes.append(Curve(positions, adjusted, "muted", label=tr("adjusted to the base rate"), at=0.2))
        shapes.append(
            Curve(
                positions,
                benefit(sweep.rows_at(cutoffs)),
                "ink",
                label=tr("the model"),
                at=0.02 if odds_ratio > 2 else 0.45,
            )
        )
        up = ruler(tr("net catches in 100"), scale, lambda benefit: numbers.general(100 * benefit, 4).replace("-", "−"))
        return Plot(axis_ruler(axis), up, shapes)

    def marks(self, results: Results) -> Sequence[Mark]:
        place, benefit = self.place(results), results.current.net_benefit
        if benefit is None or benefit < self._scale(results).low:
            return (self.line(results),)
        return self.line(results), Point(place, benefit, "ink", 6)

    def value(self, results: Results) -> str:
        benefit = in_a_hundred(results.current.net_benefit)
        return tr("{cutoff}: net benefit {benefit} in 100", cutoff=cutoff_label(results), benefit=benefit)

    @staticmethod
    def _scale(results: Results) -> Scale:
        most = results.outcomes.base_rate or 0.01
        return Scale(-BELOW_NOTHING * most, 1.08 * most)
