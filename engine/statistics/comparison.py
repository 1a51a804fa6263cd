"""DeLong's paired test of two models' AUCs on the same cases."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.counting.building import sorted_with_order
from engine.counting.repeats import design_effect
from engine.counting.sweep import Sweep
from engine.statistics.intervals import SIGNIFICANCE, lower_tail
from engine.statistics.ranking import placements


@dataclass(frozen=True)
class AucComparison:
    """DeLong's `z` is above 0 where the first model ranks better, and None where the gap has no variance."""

    z: float | None
    p_value: float | None  # two-sided
    is_reversed: bool = False  # the two scores run in opposite directions, so `z` gives no verdict and no `p_value`

    @property
    def is_significant(self) -> bool:
        return self.p_value is not None and self.p_value < SIGNIFICANCE

    def among(self, models: int) -> "AucComparison":
        """Allow for this pair being one of all those that so many models make, by Bonferroni's rule."""
        return replace(self, p_value=self.p_value and min(self.p_value * math.comb(models, 2), 1.0))


@dataclass(frozen=True, eq=False)
class Scored:
    """One model's table, with the scores and labels that it was counted from."""

    sweep: Sweep
    scores: Floats
    labels: Bools

    @cached_property
    def placements(self) -> Floats:
        """The share of the other class that each case is rightly ranked against."""
        table = self.sweep.weighted
        keys, order = sorted_with_order(self.scores * self.sweep.sign)
        levels = self.sweep.keys.searchsorted(keys)  # sorted queries stay in the cache
        beats, beaten = placements(table, table.tp, table.fp)
        found = np.empty(len(keys))
        found[order] = np.where(self.labels[order], beats[levels], beaten[levels])
        return found


def compare(
    first: Scored, second: Scored, counts: Ints | None, weights: Floats | None, ids: Ints | None = None
) -> AucComparison:
    """Test the gap between two AUCs."""
    labels, sizes = first.labels, first.sweep.effective_sizes
    if min(sizes) < 2:
        return AucComparison(None, None)
    gaps = first.placements - second.placements
    if not gaps.any():  # the same ranking
        return AucComparison(0.0, 1.0)
    difference = variance = 0.0
    totals = []
    for side, size in zip((labels, ~labels), sizes, strict=True):
        once = twice = None if counts is None else counts[side].astype(np.float64)
        if weights is not None:  # in the variance, a case counts for the square of its weight
            once = weights[side] * (1 if once is None else once)
            twice = once * weights[side]
        difference = float(np.average(gaps[side], weights=once))  # the same for either class
        variance += float(np.average((gaps[side] - difference) ** 2, weights=twice)) / (size - 1)
        totals.append(np.count_nonzero(side) if once is None else once.sum())
    if ids is not None and (repeats := first.sweep.repeats):  # the sizes hold the first AUC's effect, and not the gap's
        residuals = (gaps - difference) / np.where(labels, *totals) * (1 if weights is None else weights)
        variance *= design_effect(ids, residuals, counts) / repeats.effect_on_ranking
    is_reversed = _run_opposite_ways(first, second)
    if variance < (difference * 1e-12) ** 2 or not variance:
        return AucComparison(None, None, is_reversed)
    z = difference / math.sqrt(variance)
    return AucComparison(z, None if is_reversed else 2 * lower_tail(-abs(z)), is_reversed)


def _run_opposite_ways(first: Scored, second: Scored) -> bool:
    """The AUCs lie on either side of a half, and the lower is not just a useless model's bad luck."""
    low, high = sorted(_auc(each.sweep.weighted) for each in (first, second))
    if not low < 0.5 < high:
        return False
    positives, negatives = first.sweep.effective_sizes
    chance = math.sqrt((positives + negatives + 1) / (12 * positives * negatives))  # a coin's standard error
    if 2 * lower_tail((low - 0.5) / chance) < SIGNIFICANCE:
        return True
    ranks, other_ranks = (each.sweep.flagged(each.sweep.rows_at(each.scores)) for each in (first, second))
    return bool(np.corrcoef(ranks, other_ranks)[0, 1] < -0.5)


def _auc(sweep: Sweep) -> float:
    wins = np.diff(sweep.fp).astype(float) @ (sweep.tp[:-1] + sweep.tp[1:])
    return float(wins) / (2 * sweep.positives * sweep.negatives)
