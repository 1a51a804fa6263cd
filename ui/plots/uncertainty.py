"""Intervals as bars, and the models' costs side by side."""

from collections.abc import Sequence

from engine.analysis.decision import Decision
from engine.analysis.results import Results
from engine.geometry.curves import along_ranking
from engine.geometry.scales import Scale, cost_scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import Chart, cutoff_label
from ui.plots.ranking import POINTS
from ui.plots.rulers import Ruler, cost_ruler, money_ruler, share_ruler
from ui.plots.shapes import Box, Curve, Mark, Point, Shape, upright
from ui.state.store import Store
from ui.wording.models import name_of
from ui.wording.quantities import money
from ui.wording.uncertainty import money_range

NAMED_CURVES = 4


class IntervalBars(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Precision, recall and AUC with their intervals"))

    def still_key(self, results: Results) -> object:
        return "the sides alone"

    def plot(self, results: Results, width: float) -> Plot:
        names = [(2.5, tr("Precision")), (1.5, tr("Recall")), (0.5, tr("AUC"))]
        return Plot(share_ruler(tr("value, with its 95% interval")), Ruler("", Scale(0, 3), lambda _: names))

    def marks(self, results: Results) -> Sequence[Mark]:
        outcomes, auc, marks = results.decision.listed, results.study.main.auc, list[Mark]()
        thickness = min(self.frame.rect.height() / 4, 22)
        for y, value, interval in (
            (2.5, outcomes.precision, results.precision_interval),
            (1.5, outcomes.recall, results.recall_interval),
            (0.5, auc.value if auc else None, auc.interval if auc else None),
        ):
            if value is not None and interval:
                marks += [Box(interval, (y, y), "tn", 0.5, thickness), Point(value, y, "ink", 5)]
        return marks

    def value(self, results: Results) -> str:
        precision, recall = map(numbers.percent_range, (results.precision_interval, results.recall_interval))
        return tr("precision {precision}, recall {recall}", precision=precision, recall=recall)


def _bar(decision: Decision, y: float) -> tuple[Box, Point]:
    colour = {"saves": "good", "loses": "bad"}.get(decision.standing, "tn")
    return Box(decision.interval, (y, y), colour, 0.45, 26), Point(decision.expected, y, "ink", 5)


class SavingBar(Chart):
    """The intervals of the saving at the recommendation and at the cutoff, on a scale that holds still in a drag."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("The saving with its interval"))

    def still_key(self, results: Results) -> object:
        return results.plan, self.store.recommendation(), self._scale(results)

    def plot(self, results: Results, width: float) -> Plot:
        best, scale = found.decision if (found := self.store.recommendation()) else None, self._scale(results)
        shapes: list[Shape] = [upright(0, tr("do nothing"), "ink"), *(_bar(best, 1.4) if best else ())]
        names = [(1.4, tr("Recommended")), (0.6, tr("Your cutoff"))]
        across = money_ruler(tr("saving against doing nothing"), scale, results)
        return Plot(across, Ruler("", Scale(0, 2), lambda _: names), shapes)

    def _scale(self, results: Results) -> Scale:
        """Its left end doubles as often as a loss needs, so that most moves keep it."""
        policies, found = results.plan.policies, self.store.recommendation()
        intervals = [each.interval for each in (found.decision, results.decision) if each] if found else []
        top = 1.3 * max(float(policies.cheapest.saving), abs(float(policies.flag_none.cost)) / 20) or 1
        low = -0.3 * top
        while any(end < low for end, _ in intervals):
            low *= 2
        while any(end > top for _, end in intervals):
            top *= 1.5
        return Scale(low, top)

    def marks(self, results: Results) -> Sequence[Mark]:
        """With tiers the interval needs the cheapest pair, which a worker may still be finding."""
        return _bar(results.decision, 0.6) if self.store.recommendation() else ()

    def value(self, results: Results) -> str:
        return money_range(results, results.decision.interval) if self.store.recommendation() else ""


class ComparedCosts(Chart):
    """Against the share flagged, since the models' scores need not be on one scale."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Total cost of each model"))

    def still_key(self, results: Results) -> object:
        return results.plan, results.assumptions.currency, self.store.has_contest()

    def plot(self, results: Results, width: float) -> Plot:
        plan, curves, points = results.plan, list[Curve](), list[Shape]()
        entries = list(plan.contest.entries.values()) if self.store.has_contest() else []
        for entry in sorted(
            entries, key=lambda each: (each is plan.contest.main, each.expected)
        ):  # the last lies on top
            is_main, tie = entry is plan.contest.main, entry.policies.tie
            best = tie.drawn if tie else entry.best
            colour = "ink" if is_main else "good" if entry is entries[0] and plan.assumptions.has_costs else "muted"
            rates = along_ranking(entry.model.every_cutoff, best.ledger, POINTS)
            curves.append(Curve(rates.flagged_share, rates.costs(plan.costs), colour, 2.5 if is_main else 1.2))
            label = name_of(results, entry) if is_main or entry in entries[:NAMED_CURVES] else ""
            points.append(Point(best.outcomes.flagged_share, float(best.cost), colour, label=label))
        scale = cost_scale(float(plan.policies.flag_none.cost), *(curve.y for curve in curves))
        return Plot(share_ruler(tr("share flagged")), cost_ruler(scale, results), [*curves, *points])

    def marks(self, results: Results) -> Sequence[Mark]:
        own = results.decision.drawn
        return [Point(own.outcomes.flagged_share, float(own.cost), "ink", 7, cutoff_label(results))]

    def value(self, results: Results) -> str:
        cost = money(results, results.decision.drawn.cost)
        return tr("{cutoff}: total cost {cost}", cutoff=cutoff_label(results), cost=cost)
