"""Intervals as bars, and two models' costs side by side."""

from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.geometry.curves import along_ranking
from ui.plots.chart import Chart, money_ticks
from ui.plots.cost import cost_range
from ui.plots.frame import Frame, percent_ticks
from ui.plots.ranking import POINTS
from ui.state.store import Store
from ui.widgets.canvas import Canvas


class IntervalBars(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Precision, recall and AUC with their intervals")

    def still_key(self, results: Results) -> object:
        return "the frame alone"

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        names = [(2.5, "Precision"), (1.5, "Recall"), (0.5, "AUC")]
        self.frame = Frame(canvas, (0, 1), (0, 3), percent_ticks(canvas.width / 70), names)

    def draw(self, canvas: Canvas, results: Results) -> None:
        frame, outcomes, auc = self.frame, results.outcomes, results.study.main.auc
        for y, value, interval in (
            (2.5, outcomes.precision, results.precision_interval),
            (1.5, outcomes.recall, results.recall_interval),
            (0.5, auc.value if auc else None, auc.interval if auc else None),
        ):
            if value is not None and interval:
                left, right = map(frame.x, interval)
                canvas.box(QRectF(left, frame.y(y) - 11, right - left, 22), canvas.theme.tint("tp", 0.35), 4)
                frame.point(canvas, value, y, "tp", 5)


class ComparedCosts(Chart):
    """Against the share flagged, since two models' scores need not be on one scale."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Total cost of both models")

    def still_key(self, results: Results) -> object:
        return results.plan, results.settings.currency

    def draw_still(self, canvas: Canvas, results: Results) -> None:
        plan, models = results.plan, results.study.models
        pairs = zip((models.main, models.other), (plan.cheapest, plan.cheapest_of_other), strict=True)
        found = [(along_ranking(model.every_cutoff, POINTS), best) for model, best in pairs if model and best]
        ends = cost_range(float(plan.flag_none.cost), *(rates.costs(plan.costs) for rates, _ in found))
        ticks = percent_ticks(canvas.width / 80), money_ticks(canvas, results, ends)
        self.frame = frame = Frame(canvas, (0, 1), ends, *ticks, "share flagged", "total cost")
        colours = ("ink", "review")
        for (rates, _), colour in zip(found, colours, strict=False):
            frame.trace(canvas, rates.flagged_share, rates.costs(plan.costs), colour, dashed=colour != "ink")
        for (_, best), colour, name in zip(found, colours, results.study.model_names, strict=False):
            frame.point(canvas, best.outcomes.flagged_share, float(best.cost), colour)
            frame.label(canvas, best.outcomes.flagged_share, float(best.cost), name, colour)

    def draw(self, canvas: Canvas, results: Results) -> None:
        self.frame.point(canvas, results.outcomes.flagged_share, float(results.current.cost), "tp", 7.5)
