"""DeLong's paired test of two models' AUCs on the same cases."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Floats, Ints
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


def compare(
    first: tuple[Sweep, Floats],
    second: tuple[Sweep, Floats],
    labels: Bools,
    counts: Ints | None,
    weights: Floats | None,
    ids: Ints | None = None,
) -> AucComparison:
    """Test the gap between two AUCs. Each model is given as its table and the scores that it was counted from."""
    sizes = first[0].effective_sizes
    if min(sizes) < 2:
        return AucComparison(None, None)
    gaps = _case_placements(*first, labels) - _case_placements(*second, labels)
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
    if ids is not None and (repeats := first[0].repeats):  # the sizes hold the first AUC's effect, and not the gap's
        residuals = (gaps - difference) / np.where(labels, *totals) * (1 if weights is None else weights)
        variance *= design_effect(ids, residuals, counts) / repeats.effect_on_ranking
    is_reversed = _run_opposite_ways(first, second)
    if variance < (difference * 1e-12) ** 2 or not variance:
        return AucComparison(None, None, is_reversed)
    z = difference / math.sqrt(variance)
    return AucComparison(z, None if is_reversed else 2 * lower_tail(-abs(z)), is_reversed)


def _run_opposite_ways(first: tuple[Sweep, Floats], second: tuple[Sweep, Floats]) -> bool:
    """The AUCs lie on either side of a half, and the lower is not just a useless model's bad luck."""
    low, high = sorted(_auc(sweep.weighted) for sweep, _ in (first, second))
    if not low < 0.5 < high:
        return False
    positives, negatives = first[0].effective_sizes
    chance = math.sqrt((positives + negatives + 1) / (12 * positives * negatives))  # a coin's standard error
    if 2 * lower_tail((low - 0.5) / chance) < SIGNIFICANCE:
        return True
    ranks, other_ranks = (table.flagged(table.rows_at(scores)) for table, scores in (first, second))
    return bool(np.corrcoef(ranks, other_ranks)[0, 1] < -0.5)


def _auc(sweep: Sweep) -> float:
    wins = np.diff(sweep.fp).astype(float) @ (sweep.tp[:-1] + sweep.tp[1:])
    return float(wins) / (2 * sweep.positives * sweep.negatives)


def _case_placements(sweep: Sweep, scores: Floats, labels: Bools) -> Floats:
    keys = scores * sweep.sign
    order = keys.argsort()
    levels = np.empty(len(keys), np.int64)
    levels[order] = sweep.keys.searchsorted(keys[order])  # sorted queries stay in the cache
    beats, beaten = placements(sweep.weighted, sweep.weighted.tp, sweep.weighted.fp)
    return np.where(labels, beats[levels], beaten[levels])
