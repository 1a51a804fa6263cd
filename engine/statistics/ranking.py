"""How well the scores order the cases, whatever the cutoff."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, exact
from engine.counting.ledger import Ledger
from engine.counting.outcomes import rate
from engine.counting.sweep import Sweep
from engine.statistics.intervals import Interval, Z, lower_tail, normal_interval

FEWEST_FOR_NORMAL = 30
FEWEST_MISRANKED = 6
"""The normal interval needs this many of the rarer class, and this many cases' worth of them out of order."""


@dataclass(frozen=True)
class Auc:
    """The chance that a random positive outscores a random negative; a tie counts half."""

    value: float
    variance: float | None  # DeLong's; None with fewer than two cases of a class
    interval: Interval | None


def measure_auc(sweep: Sweep) -> Auc | None:
    """Return the AUC with its interval, or None if there is only one class."""
    if sweep.weights:
        return _weighted_auc(sweep)
    positives, negatives = sweep.positives, sweep.negatives
    pairs = positives * negatives
    if not pairs:
        return None
    doubled_wins = sum(int((exact(np.diff(fp), 2 * pairs) * (tp[1:] + tp[:-1])).sum()) for _, tp, fp in sweep.blocks())
    value = doubled_wins / (2 * pairs)
    if min(sweep.effective_sizes) < 2:
        return Auc(value, None, None)
    variance = 0.0
    for _, tp, fp in sweep.blocks():
        beats, beaten = placements(sweep, tp, fp)
        variance += (np.diff(tp) * (beats - value) ** 2).sum() / (positives * (positives - 1))
        variance += (np.diff(fp) * (beaten - value) ** 2).sum() / (negatives * (negatives - 1))
    if sweep.repeats:
        variance *= sweep.repeats.effect_on_ranking
    return Auc(value, float(variance), _interval(value, float(variance), *sweep.effective_sizes))


def _weighted_auc(sweep: Sweep) -> Auc | None:
    """In DeLong's variance, each case counts for the square of its weight."""
    table, sizes = sweep.weighted, sweep.effective_sizes
    if not (table.positives and table.negatives):
        return None
    value = min(
        sum(float(np.diff(tp) @ placements(table, tp, fp)[0]) for _, tp, fp in table.blocks()) / table.positives, 1
    )
    if min(sizes) < 2:
        return Auc(value, None, None)
    assert sweep.moments
    variance = 0.0
    for (_, *seen), (_, tp, fp) in zip(sweep.blocks(), table.blocks(), strict=True):
        for moments, cases, placed, size in zip(sweep.moments, seen, placements(table, tp, fp), sizes, strict=True):
            squares = np.diff(moments.among("ww", cases)) / moments.sums["ww"][-1]
            variance += float(squares @ (placed - value) ** 2) / (size - 1)
    return Auc(value, variance, _interval(value, variance, *sizes))


def _interval(value: float, variance: float, positives: float, negatives: float) -> Interval:
    """DeLong's. Few cases, or few out of order, understate its variance: it is then widened to Newcombe's."""
    low, high = normal_interval(value, variance)
    rarer = min(positives, negatives)
    if rarer < FEWEST_FOR_NORMAL or rarer * min(value, 1 - value) < FEWEST_MISRANKED:
        ends = [_score_limit(value, towards, positives, negatives) for towards in (0.0, 1.0)]
        low, high = min(low, ends[0]), max(high, ends[1])
    return max(low, 0.0), min(high, 1.0)


def typical_variance(auc: float, positives: float, negatives: float) -> float:
    """Return the variance of a sample's AUC around a true `auc`, by Newcombe's form of Hanley and McNeil's."""
    shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
    return auc * (1 - auc) * (1 + ((positives + negatives) / 2 - 1) * shape) / (positives * negatives)


def _score_limit(value: float, towards: float, positives: float, negatives: float) -> float:
    """The furthest true AUC, on one side, under which `value` is no surprise."""
    near, far = value, towards
    for _ in range(40):
        middle = (near + far) / 2
        is_plausible = (middle - value) ** 2 <= Z**2 * typical_variance(middle, positives, negatives)
        near, far = (middle, far) if is_plausible else (near, middle)
    return far


def runs_backwards(auc: Auc, sweep: Sweep) -> bool:
    """Whether the AUC is further below a coin's than chance explains, at 1%."""
    return lower_tail((auc.value - 0.5) / typical_variance(0.5, *sweep.effective_sizes) ** 0.5) < 0.01


def placements(sweep: Sweep, tp: Ints, fp: Ints) -> tuple[Floats, Floats]:
    """Return, for each score in a run of rows, the shares of negatives below it and of positives above it."""
    return 1 - (fp[1:] + fp[:-1]) / (2 * sweep.negatives), (tp[1:] + tp[:-1]) / (2 * sweep.positives)


def average_precision(sweep: Sweep, odds_ratio: float = 1) -> float | None:
    """The step sum: each gain in recall times the precision that it comes at. A negative counts `odds_ratio` times."""
    total, table = 0.0, sweep.weighted
    for _, tp, fp in table.blocks():
        flagged = tp[1:] + (fp[1:] if odds_ratio == 1 else fp[1:] * odds_ratio)
        flagged[: flagged.searchsorted(0, "right")] = 1  # rows of no weight
        total += float((np.diff(tp) * (tp[1:] / flagged)).sum())
    return rate(total, table.positives)


@dataclass(frozen=True)
class TopCases:
    """The highest-ranked cases, taken as a list."""

    cases: float
    positives: float
    precision: float
    capture: float | None  # the share of all positives that it holds
    lift: float | None  # how many times as many as a random list of its length holds


def top_of(ledger: Ledger, size: float) -> TopCases:
    """`size` is above 0, and need not be whole. A tie on the boundary counts pro rata."""
    total, positives = ledger.cases if ledger.is_estimate else ledger.sweep.cases, float(ledger.sizes[0])
    size = min(size, total)
    row = min(int(ledger.rows_within(np.array([float(size)]))[0]), ledger.sweep.last_row - 1)
    (found, more), (alarms, others) = ledger.counts(np.array([row, row + 1])).tolist()
    before = found + alarms
    found += (rate(size - before, more + others - before) or 0.0) * (more - found)
    return TopCases(size, found, found / size, rate(found, positives), rate(found * total, size * positives))
