"""The cost curve, plain and with the bootstrap's band."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.analysis.decision import Decision
from engine.analysis.results import Results
from engine.arrays import Floats
from engine.decisions.bootstrap import BootstrapCurves
from engine.decisions.policies import Policy
from engine.geometry.axis import Axis
from engine.geometry.curves import along_axis
from engine.geometry.scales import cost_scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import AxisChart, cutoff_label
from ui.plots.pins import pin_points, pins_key
from ui.plots.rulers import axis_ruler, cost_ruler
from ui.plots.shapes import WHOLE, Band, Box, Curve, Mark, Point, Shape, level, lines, named, upright
from ui.state.store import Store
from ui.wording.outcomes import default_name, workable_name
from ui.wording.quantities import money
from ui.wording.uncertainty import drawn_sample

UNITS_A_POINT = 1.5
TRAIL = 20


class CostCurve(AxisChart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Total cost at each cutoff"))
        self.setObjectName("cost_curve")

    def still_key(self, results: Results) -> object:
        return results.plan, self.axis_key(results), pins_key(results), self._shows_default(results)

    def plot(self, results: Results, width: float) -> Plot:
        plan, axis = results.plan, self.axis(results)
        positions, rates = along_axis(axis, round(width / UNITS_A_POINT))
        costs, nothing = rates.costs(plan.costs), float(plan.policies.flag_none.cost)
        extremes = np.array([float(plan.policies.cheapest.cost)])
        more = self.also_in_view(results)
        if held := self.telling.cost_scale:
            scale = replace(held, low=min([held.low, *(float(each.min()) for each in more)]))
        else:
            scale = cost_scale(nothing, costs, extremes, *more)
        shapes = [
            *self.under(results, axis, width),
            *named("nothing", level(nothing, lines(tr("do nothing"), money(results, nothing)))),
            Curve(positions, costs),
            *named("options", *pin_points(results, axis)),
            *self.points(results, axis),
        ]
        return Plot(axis_ruler(axis), cost_ruler(scale, results), shapes)

    def also_in_view(self, results: Results) -> list[Floats]:
        return []

    def under(self, results: Results, axis: Axis, width: float) -> list[Shape]:
        full = results.plan.policies.full_list
        if not full or results.tiers:
            return []
        place = axis.place(full.cutoff, full.row)
        if self.dots:  # they carry the label
            return named("capacity", upright(place))
        label = lines(tr("capacity"), numbers.count(results.plan.assumptions.capacity or 0))
        return named("capacity", Box((-math.inf, place), WHOLE, "tn", 0.15), upright(place, label))

    def points(self, results: Results, axis: Axis) -> list[Shape]:
        """The last lies on top, and its label is placed first."""
        plan = results.plan

        def point(policy: Policy, name: str, colour: str) -> Point:
            cost = float(Decision.of(plan, policy).cost)
            label = lines(name, money(results, cost)) if self._shows_default(results) else name
            return Point(axis.place(policy.cutoff, policy.row), cost, colour, label=label, detail="cheapest")

        best = point(plan.policies.workable, workable_name(results), "good" if is_backed(results) else "muted")
        if plan.policies.workable.row != plan.policies.cheapest.row:
            return [replace(point(plan.policies.cheapest, "", "muted"), label=tr("cheapest with no limit")), best]
        if plan.policies.default and self._shows_default(results) and not plan.policies.tie:
            return [*named("default", point(plan.policies.default, default_name(results), "muted")), best]
        return [best]

    def marks(self, results: Results) -> Sequence[Mark]:
        plan, place = results.plan, self.place(results)
        is_best = results.current.row == plan.policies.workable.row and is_backed(results)
        is_best = is_best and "curves.cheapest" not in self.telling.withheld
        cost = float(results.decision.drawn.cost)  # off the curve with a tie, since the curve flags whole ties
        label = f"↑ {money(results, cost)}" if cost > self.frame.up.high else ""
        return self.line(results), Point(place, cost, "good" if is_best else "ink", 6, label, "cutoff")

    def _shows_default(self, results: Results) -> bool:
        """Lessons and stories speak of the default cutoff, and the plain window leaves it out."""
        return self.dots is None or bool(results.display.hidden)

    def value(self, results: Results) -> str:
        cost = money(results, results.decision.drawn.cost)
        return tr("{cutoff}: total cost {cost}", cutoff=cutoff_label(results), cost=cost)


def is_backed(results: Results) -> bool:
    """Whether the cheapest cutoff may be shown as a good one, because costs are given and they decide."""
    return results.assumptions.has_costs and not results.plan.goals.deciding


def bootstrap_of(store: Store) -> BootstrapCurves | None:
    plan = store.results.plan
    return store.from_worker("bootstrap", plan, plan.tuning.bootstrap)


class ResampledCost(CostCurve):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setAccessibleName(tr("Total cost, and how it varies between samples"))

    def still_key(self, results: Results) -> object:
        return super().still_key(results), bootstrap_of(self.store), results.display.samples

    def also_in_view(self, results: Results) -> list[Floats]:
        bootstrap = bootstrap_of(self.store)
        return [bootstrap.low, bootstrap.high] if bootstrap else []

    def under(self, results: Results, axis: Axis, width: float) -> list[Shape]:
        bootstrap, drawn = bootstrap_of(self.store), drawn_sample(results)
        if bootstrap is None:
            return []
        edges = axis.places_of_rows(bootstrap.rows)
        positions = np.linspace(0, 1, round(width / UNITS_A_POINT))
        nearest = np.maximum((-edges).searchsorted(-positions, "right") - 1, 0)
        right, left = (axis.place(results.sweep.cutoff_for(row), row) for row in bootstrap.cheapest_range)
        shapes: list[Shape] = [
            Band(positions, bootstrap.low[nearest], bootstrap.high[nearest], opacity=0.3),
            Box((left - 0.003, right + 0.003), (-math.inf, -math.inf), "good", thickness=5),
        ]
        return shapes if drawn is None else [*shapes, Curve(positions, bootstrap.costs[drawn][nearest], "ink", 1.5)]

    def points(self, results: Results, axis: Axis) -> list[Shape]:
        bootstrap, drawn = bootstrap_of(self.store), drawn_sample(results)
        if bootstrap is None or drawn is None:
            return super().points(results, axis)
        trail: list[Shape] = []
        for sample in range(max(drawn - TRAIL, 0), drawn + 1):
            row = int(bootstrap.rows[bootstrap.cheapest[sample]])
            cutoff = results.plan.choices.cutoff_for(row)
            place, cost = axis.place(cutoff, row), float(bootstrap.costs[sample].min())
            trail.append(Point(place, cost, "ink", 3.5))
        found = tr("cheapest {cutoff}", cutoff=numbers.cutoff(cutoff)) if row else tr("cheapest: flag nobody")
        label = lines(tr("sample {number}", number=results.display.samples), found)
        return [*trail[:-1], Point(place, cost, "ink", label=label)]
