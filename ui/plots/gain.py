"""The score against the amount, with the curved boundary of a cutoff on the expected gain."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.decision import Decision
from engine.analysis.gain_boundary import boundary_of
from engine.analysis.results import Results
from engine.geometry.scales import Scale
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.plots.board import Plot
from ui.plots.chart import Chart
from ui.plots.rulers import Ruler, Ticks, ruler
from ui.plots.shapes import Curve, Mark, Point, Shape, level
from ui.state.store import Store
from ui.wording import gain as words

CASES, STEPS = 300, 48


def shown_gain(store: Store) -> Decision | None:
    """Return the rule on the gain that is in use, or else the one that is recommended."""
    if store.results.study.gain:
        return store.results.decision
    found = store.recommendation()
    return found.decision if found and found.changes_ranking else None


class GainChart(Chart):
    """It draws a sample of each class, so that rare positives show, and those darker. The amounts are logarithmic."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Score against amount; the dark dots are the positives"))
        self.setObjectName("gain_chart")
        self.setToolTip(self.accessibleName())

    def still_key(self, results: Results) -> object:
        return results.plan, self.store.recommendation()

    def plot(self, results: Results, width: float) -> Plot:
        if (shown := shown_gain(self.store)) is None:
            return Plot(ruler("", Scale(0, 1), str), ruler("", Scale(0, 1), str))
        fit, currency = shown.plan.study.gain_fit, results.assumptions.currency
        self._boundary = boundary = boundary_of(shown.plan.study)
        shares = np.random.RandomState(0).uniform(size=CASES // 2)
        classes = ((fit.stands_for * rows).cumsum() for rows in (fit.sample.labels, ~fit.sample.labels))
        sample = fit.sample.take(np.unique([sizes.searchsorted(shares * sizes[-1]) for sizes in classes]))
        least, most = (float(boundary.usual_amounts[end]) or 1.0 for end in (0, -1))
        across = Scale(float(np.log10(least / 3)), float(np.log10(most * 2)))
        self._places = np.linspace(across.low, across.high, STEPS)
        places = np.log10(np.clip(sample.both_amounts[0], least / 3, most * 2))
        cases = sorted(zip(sample.labels.tolist(), places.tolist(), sample.scores.tolist(), strict=True))
        shapes: list[Shape] = [
            Point(x, y, "ink" if is_positive else "muted", 2.4 if is_positive else 1.6) for is_positive, x, y in cases
        ]
        found = self.store.recommendation()
        if found and found.rankings and (cutoff := found.rankings.by_score.on_given_scores.cutoff) is not None:
            shapes.append(level(cutoff, tr("one cutoff")))

        def ticks(length: float) -> Ticks:
            leads = (1, 3) if length > 90 * (across.high - across.low) else (1,)
            amounts = (
                lead * 10.0**power for power in range(int(across.low) - 1, int(across.high) + 1) for lead in leads
            )
            placed = ((float(np.log10(amount)), numbers.short_money(amount, currency)) for amount in amounts)
            return [tick for tick in placed if across.low <= tick[0] <= across.high]

        low, high = float(boundary.scores.min()), float(boundary.scores.max())
        up = ruler(tr("score"), Scale(low, high if high > low else low + 1), lambda score: numbers.general(score, 4))
        return Plot(Ruler(tr("amount"), across, ticks), up, shapes)

    def marks(self, results: Results) -> Sequence[Mark]:
        if (shown := shown_gain(self.store)) is None:
            return ()
        scores = self._boundary.passing(shown.rule.cutoff, 10**self._places)[1]
        is_on = np.isfinite(scores)
        return [Curve(self._places[is_on], scores[is_on], "good", 2.5)] if is_on.sum() > 1 else ()

    def value(self, results: Results) -> str:
        shown = shown_gain(self.store)
        return plain(words.rule(results.settings.with_cutoffs(shown.rule.cutoff), results.words.case)) if shown else ""
