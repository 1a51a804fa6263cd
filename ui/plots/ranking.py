"""The curves of the Ranking tab."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.results import Results
from engine.arrays import Floats, Ints
from engine.geometry.curves import Rates, along_axis, along_ranking
from engine.geometry.stops import Stop
from engine.text import numbers
from engine.text.numbers import percent
from engine.text.sentences import Text, tr
from ui.plots.board import Plot
from ui.plots.chart import AxisChart, Chart, DraggedChart, cutoff_label
from ui.plots.rulers import axis_ruler, count_ruler, share_ruler
from ui.plots.shapes import Band, Curve, Guide, Mark, Point, Shape, level, named
from ui.state.store import Store

POINTS = 250


@dataclass(frozen=True)
class CurveKind:
    """`x` and `y` name two properties of both `Rates` and `Outcomes`."""

    name: Text
    x: str
    y: str
    x_title: Text
    y_title: Text

    def of(self, rates: Rates) -> tuple[Floats, Floats]:
        return getattr(rates, self.x), getattr(rates, self.y)


ROC = CurveKind(Text("ROC curve"), "false_positive_rate", "recall", Text("false-positive rate"), Text("recall"))
PRECISION_RECALL = CurveKind(Text("Precision-recall curve"), "recall", "precision", Text("recall"), Text("precision"))
GAINS = CurveKind(Text("Cumulative gains"), "flagged_share", "recall", Text("share flagged"), Text("share caught"))


class RankingCurve(DraggedChart):
    """A drag takes the cutoff to the nearest point of the curve."""

    is_square = True

    def __init__(self, store: Store, kind: CurveKind, compares: bool = False) -> None:
        super().__init__(store, str(kind.name))
        self._kind, self._compares = kind, compares
        self._stops: tuple[object, Ints, Floats, Floats] | None = None

    def still_key(self, results: Results) -> object:
        return results.study, results.ledger.scale, self._kind is GAINS and results.display.top_share

    def plot(self, results: Results, width: float) -> Plot:
        kind, models, base_rate = self._kind, results.study.models, results.outcomes.base_rate or 0
        random = (base_rate, base_rate) if kind is PRECISION_RECALL else (0, 1)
        shapes = named("random", Guide((0, 1), random, tr("random"), 0.2 if kind is PRECISION_RECALL else 0.62))
        rates = along_ranking(models.main.every_cutoff, results.ledger, POINTS)
        if rows := sorted(row for _, row in self.telling.ends(results)):
            rates = Rates(results.ledger, np.unique(rates.rows.clip(rows[0], rows[1])))
        x, y = kind.of(rates)
        if kind is PRECISION_RECALL:  # steps, as average precision sums them: a slope would promise too much
            x, y = x.repeat(2)[:-1], y.repeat(2)[1:]
        if kind is GAINS and results.outcomes.amount_recall is not None:
            shapes.append(Curve(x, rates.amount_recall, "muted", 1.5, True, tr("of the money"), 0.3))
        if self._compares and models.other and (ledger := results.plan.ledgers.other):
            theirs = along_ranking(models.other.every_cutoff, ledger, POINTS)
            shapes.append(Curve(*kind.of(theirs), "muted", is_dashed=True))
        elif kind is not GAINS and (known := np.isfinite(x + y)).any():
            shapes.append(Band(x[known], np.zeros(known.sum()), y[known]))
        shapes.append(Curve(x, y))
        top, share = results.top_by_share, results.display.top_share
        if kind is GAINS and top.capture is not None:
            label = tr("top {share}", share=numbers.short_percent(share))
            shapes.append(Point(share, top.capture, "muted", 5, label, "top"))
        return Plot(share_ruler(str(kind.x_title)), share_ruler(str(kind.y_title)), shapes, is_square=True)

    def marks(self, results: Results) -> Sequence[Mark]:
        x, y = map(results.outcomes.metric, (self._kind.x, self._kind.y))
        return [] if x is None or y is None else [Point(x, y, "ink", 7, cutoff_label(results), "cutoff")]

    def value(self, results: Results) -> str:
        kind = self._kind
        x, y = (percent(results.outcomes.metric(name)) for name in (kind.x, kind.y))
        said = {"cutoff": cutoff_label(results), "up": kind.y_title, "y": y, "across": kind.x_title, "x": x}
        return tr("{cutoff}: {up} {y}, {across} {x}", **said)

    def stop_at(self, point: QPointF) -> Stop | None:
        choices = self.store.results.plan.choices
        if self._stops is None or self._stops[0] is not choices:
            rates = along_ranking(choices, self.store.results.ledger, POINTS * 2)
            self._stops = (choices, rates.rows, *self.frame.points(*self._kind.of(rates)))
        _, rows, x, y = self._stops
        distances = np.hypot(x - point.x(), y - point.y())
        if np.isnan(distances).all():
            return None
        row = int(rows[np.nanargmin(distances)])
        return choices.cutoff_for(row), row

    def release(self) -> None:
        self._stops = None


class RatesChart(AxisChart):
    """Precision, recall and F1 against the cutoff. None has the colour of an outcome."""

    COLOURS = (("f1", "muted"), ("recall", "ink"), ("precision", "muted"))

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Precision, recall and F1 at each cutoff"))

    def still_key(self, results: Results) -> object:
        return results.study, results.ledger.scale, self.axis_key(results), results.display.spotlight

    def plot(self, results: Results, width: float) -> Plot:
        axis, colours = self.axis(results), dict(self.COLOURS)
        positions, rates = along_axis(axis, round(width))
        curves = [
            Curve(positions, rates.f1, colours["f1"], 1.5, True, tr("F1"), 0.3, "f1"),
            Curve(positions, rates.recall, colours["recall"], label=tr("recall"), at=0.15, detail="recall"),
            Curve(positions, rates.precision, colours["precision"], label=tr("precision"), at=0.5, detail="precision"),
        ]
        lit = results.display.spotlight
        curves = [
            replace(each, colour="ink", width=4, is_dashed=False) if each.detail == lit else each for each in curves
        ]
        return Plot(axis_ruler(axis), share_ruler(tr("rate")), curves)

    def marks(self, results: Results) -> Sequence[Mark]:
        place = self.place(results)
        rates = ((results.outcomes.metric(name), colour, name) for name, colour in self.COLOURS)
        points = [Point(place, rate, colour, detail=name) for rate, colour, name in rates if rate is not None]
        return () if "curves.cutoff" in self.telling.withheld else (self.line(results), *points)

    def value(self, results: Results) -> str:
        rates = {name: percent(results.outcomes.metric(name)) for name, _ in self.COLOURS}
        return tr("{cutoff}: precision {precision}, recall {recall}, F1 {f1}", cutoff=cutoff_label(results), **rates)


class TallyChart(Chart):
    """The share of pairs ranked the right way round, as it closes in on the AUC."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Running tally of pairs"))

    def still_key(self, results: Results) -> object:
        return results.study, results.display.pairs, results.settings.preparation.seed

    def plot(self, results: Results, width: float) -> Plot:
        auc, pairs = results.study.main.auc, results.pairs
        shapes: list[Shape] = [level(auc.value, tr("AUC {auc}", auc=numbers.fixed(auc.value)), "ink")] if auc else []
        if pairs:
            drawn = np.unique(np.linspace(1, pairs.drawn, 600).astype(np.int64))
            shapes.append(Curve(drawn.astype(np.float64), pairs.running_share[drawn - 1], "ink"))
            shapes.append(Point(pairs.drawn, float(pairs.running_share[-1]), "ink"))
        across = count_ruler(tr("pairs drawn"), max(results.display.pairs, 10))
        return Plot(across, share_ruler(tr("right way round")), shapes)

    def value(self, results: Results) -> str:
        if results.pairs is None:
            return tr("No pair is drawn yet.")
        return tr("{share} the right way round", share=percent(float(results.pairs.running_share[-1])))
