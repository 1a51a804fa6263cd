"""The cost curve, plain and with the bootstrap's band."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.arrays import Floats
from engine.decisions.bootstrap import Bootstrap
from engine.decisions.policies import Policy
from engine.geometry.axis import Axis
from engine.geometry.curves import along_axis
from engine.text import numbers
from ui.plots.chart import AxisChart, money_ticks
from ui.plots.frame import Range, padded
from ui.state.store import Store
from ui.widgets.canvas import Canvas
from ui.wording.outcomes import cutoff_of, money
from ui.wording.uncertainty import drawn_sample

UNITS_A_POINT = 1.5
TRAIL = 20
SQUEEZED = 0.05
NO_LIMIT = "no limit"


def cost_range(nothing: float, *curves: Floats) -> Range:
    """With a rare outcome, flagging everyone can dwarf the valley; the curve then leaves at the top."""
    low, high = float(min(map(np.min, curves))), float(max(map(np.max, curves)))
    depth = max(nothing - low, abs(nothing) * 0.2)
    if depth and high > nothing + 3 * depth:
        high = nothing + depth
    ends = padded(np.array([min(low, nothing), max(high, nothing)]), share=0.13)
    return ends[0] - (ends[1] - ends[0]) * 0.1, ends[1]


class CostCurve(AxisChart):
    def __init__(self, store: Store, shows_default: bool = True) -> None:
        super().__init__(store, "Total cost at each cutoff")
        self._shows_default = shows_default
        self.setObjectName("cost_curve")

    def axis(self, results: Results) -> Axis:
        """Where few are worth flagging, ranks would squeeze the whole valley against the right edge."""
        is_squeezed = 0 < results.plan.cheapest.outcomes.flagged_share < SQUEEZED
        return results.plan.axes["score"] if is_squeezed else super().axis(results)

    def still_key(self, results: Results) -> object:
        return results.plan, results.settings.axis, results.settings.currency

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        plan, axis = results.plan, self.axis(results)
        nothing = float(plan.flag_none.cost)
        positions, rates = along_axis(axis, round(canvas.width / UNITS_A_POINT))
        costs = rates.costs(plan.costs)
        ends = cost_range(nothing, costs, np.array([float(plan.cheapest.cost)]), *self.also_in_view(results))
        frame = self.set_frame(canvas, axis, ends, money_ticks(canvas, results, ends))
        frame.guide(canvas, (0, 1), (nothing, nothing))
        frame.obstacle(positions, costs)
        self.draw_under(canvas, results, axis)
        frame.curve(canvas, positions, costs)
        self.draw_marks(canvas, results, axis)
        frame.label(canvas, 1, nothing, f"do nothing {money(results, nothing)}")

    def also_in_view(self, results: Results) -> list[Floats]:
        return []

    def draw_under(self, canvas: Canvas, results: Results, axis: Axis) -> None:
        full = results.plan.full_list
        if full and not results.tiers:
            rect, place = self.frame.rect, axis.place(full.cutoff, full.row)
            over = QRectF(rect.left(), rect.top(), self.frame.x(place) - rect.left(), rect.height())
            canvas.box(over, canvas.theme.veil("tn", 0.15))
            self.frame.guide(canvas, (place, place), (-math.inf, math.inf))
            self.frame.label(canvas, place, math.inf, f"capacity {results.plan.criteria.capacity:,}")

    def draw_marks(self, canvas: Canvas, results: Results, axis: Axis) -> None:
        plan = results.plan
        marks: list[tuple[str, Policy, str]] = [("cheapest", plan.cheapest, "good")]
        if plan.recommended.row != plan.cheapest.row:
            marks = [("within capacity", plan.recommended, "good"), (NO_LIMIT, plan.cheapest, "muted")]
        if plan.default and self._shows_default and len(marks) == 1:
            marks.append(("default", plan.default, "muted"))
        for _, policy, colour in reversed(marks):
            self.frame.point(canvas, axis.place(policy.cutoff, policy.row), float(policy.cost), colour)
        for name, policy, colour in marks:
            text = f"{name} {cutoff_of(results, policy)} · {money(results, policy.cost)}"
            text = name if name == NO_LIMIT else text  # it stands in the narrow part beyond the capacity
            self.frame.label(canvas, axis.place(policy.cutoff, policy.row), float(policy.cost), text, colour)

    def draw(self, canvas: Canvas, results: Results) -> None:
        place, cost = self.place(results), float(results.current.cost)
        self.frame.upright(canvas, place)
        is_best = results.current.row == results.plan.recommended.row
        self.frame.point(canvas, place, cost, "good" if is_best else "ink", 6)


def bootstrap_of(store: Store) -> Bootstrap | None:
    plan = store.results.plan
    return store.from_worker("bootstrap", plan, plan.bootstrap)


class ResampledCost(CostCurve):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setAccessibleName("Total cost, and how it varies between samples")

    def still_key(self, results: Results) -> object:
        return super().still_key(results), bootstrap_of(self.store), results.settings.samples

    def also_in_view(self, results: Results) -> list[Floats]:
        bootstrap = bootstrap_of(self.store)
        return [bootstrap.low, bootstrap.high] if bootstrap else []

    def draw_under(self, canvas: Canvas, results: Results, axis: Axis) -> None:
        bootstrap, frame, drawn = bootstrap_of(self.store), self.frame, drawn_sample(results)
        if bootstrap is None:
            return
        edges = axis.places_of_rows(bootstrap.rows)
        positions = np.linspace(0, 1, round(canvas.width / UNITS_A_POINT))
        nearest = np.maximum((-edges).searchsorted(-positions, "right") - 1, 0)
        frame.band(canvas, positions, bootstrap.low[nearest], bootstrap.high[nearest], canvas.theme.veil("tp", 0.17))
        right, left = (frame.x(axis.place(results.sweep.cutoff_for(row), row)) for row in bootstrap.cheapest_range)
        canvas.box(QRectF(left - 2, frame.rect.bottom() - 5, right - left + 4, 5), "good", 2.5)
        if drawn is not None:
            frame.trace(canvas, positions, bootstrap.costs[drawn][nearest], "tp", 1.5)

    def draw_marks(self, canvas: Canvas, results: Results, axis: Axis) -> None:
        bootstrap, drawn = bootstrap_of(self.store), drawn_sample(results)
        if bootstrap is None or drawn is None:
            super().draw_marks(canvas, results, axis)
            return
        for sample in range(max(drawn - TRAIL, 0), drawn + 1):
            row = int(bootstrap.rows[bootstrap.cheapest[sample]])
            cutoff = results.plan.choices.cutoff_for(row)
            place, cost = axis.place(cutoff, row), float(bootstrap.costs[sample].min())
            self.frame.point(canvas, place, cost, "tp", 5.5 if sample == drawn else 3.5)
        self.frame.label(
            canvas, place, cost, f"sample {results.settings.samples}: cheapest at {numbers.cutoff(cutoff)}", "tp"
        )
