"""This module tests whether rates held steady over time, and whether the latest outcomes seem to be missing."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.counting.sweep import Sweep
from engine.statistics.evidence import RateName
from engine.statistics.gaps import LARGEST_RATIO, SMALLEST_GAP
from engine.statistics.grouping import Grouping
from engine.statistics.intervals import NORMAL, SIGNIFICANCE

FALSE_LATENESS = 0.01
LATE_RATIO = 0.75
"""Outcomes may be late where the positives are at most this share of those that the scores lead one to expect."""
BANDS = 10


@dataclass(frozen=True)
class Change:
    """A rate differed in one period, or from that period on, by more than chance and by enough to matter."""

    rate: RateName
    period: str
    has_lasted: bool
    value: float
    otherwise: float  # in the other periods


def clearest_change(names: list[str], rates: Mapping[RateName, tuple[Floats, Floats]]) -> Change | None:
    """Test each period, and each run of the latest periods, against the rest. A rate is its parts and its wholes.

    The tests are likelihood-ratio tests with a continuity correction, and Bonferroni's correction for their number.
    """
    if len(names) < 2:
        return None
    counts = np.array(list(rates.values())).swapaxes(0, 1)  # (part or whole, rate, period)
    runs = counts[..., ::-1].cumsum(axis=-1)[..., ::-1][..., 1:-1]
    (part, whole), (hits, cases) = np.concatenate([counts, runs], axis=-1), counts.sum(axis=-1, keepdims=True)
    with np.errstate(divide="ignore", invalid="ignore"):
        own, other = part / whole, (hits - part) / (cases - whole)
        surplus = part - whole * hits / cases
        surplus = np.sign(surplus) * np.maximum(np.abs(surplus) - 0.5, 0)
        deviance = np.zeros_like(part)
        for size, side in ((whole, 1), (cases - whole, -1)):
            for kind, sign in ((hits, side), (cases - hits, -side)):
                expected = size * kind / cases
                deviance += 2 * (expected + sign * surplus) * np.log1p(sign * surplus / expected)
    low, high = np.minimum(own, other), np.maximum(own, other)
    matters = (high - low >= SMALLEST_GAP) | (low <= LARGEST_RATIO * high)
    deviance = np.where(matters, np.nan_to_num(deviance, posinf=0), 0)
    if len(names) == 2:  # the two tests are one, and it is the later period that has changed
        deviance[:, 0] = 0
    rate, place = divmod(int(deviance.argmax()), deviance.shape[1])
    if deviance[rate, place] <= NORMAL.inv_cdf(SIGNIFICANCE / 2 / deviance.size) ** 2:
        return None
    has_lasted = place >= len(names)
    period = names[place - len(names) + 1 if has_lasted else place]
    return Change(list(rates)[rate], period, has_lasted, float(own[rate, place]), float(other[rate, place]))


def late_periods(periods: Grouping[Sweep], whole: Sweep) -> tuple[str, ...]:
    """Name the latest periods, if they hold clearly fewer positives than cases with such scores did earlier.

    `whole` gives the bands of scores. A fall that the scores foretold is a real one, and is not named.
    """
    if len(periods) < 2:
        return ()
    rows = np.unique(np.maximum(whole.rows_within(np.arange(1, BANDS) * whole.cases // BANDS), 1))
    edges = np.array([whole.score(row) for row in rows.tolist()])

    def by_band(sweep: Sweep) -> Floats:
        """Return the positives and the cases, scaled to as many equal and unrelated cases as would say as much."""
        ends, table = np.array([0, *sweep.rows_at(edges), sweep.last_row]), sweep.weighted
        counts = np.diff([table.tp[ends], table.flagged(ends)]).astype(float)
        return np.asarray(counts * sum(sweep.effective_sizes) / max(table.cases, 1))

    counts = np.array([by_band(sweep) for sweep in periods.values()])
    before = counts.cumsum(axis=0)[:-1]
    rates = before[:, 0] / np.maximum(before[:, 1], 1e-9)

    def shortfall(later: Floats) -> tuple[Floats, Floats]:
        """Return the positives as a share of those expected, and how many standard errors they fall short."""
        seen, expected = later[..., 0, :].sum(axis=-1), (later[..., 1, :] * rates).sum(axis=-1)
        sizes = later[..., 1, :]
        variance = (sizes * rates * (1 - rates) * (1 + sizes / np.maximum(before[:, 1], 1))).sum(axis=-1)
        return seen / np.maximum(expected, 1e-9), (expected - seen - 0.5) / np.sqrt(np.maximum(variance, 1))

    ratios, errors = shortfall(counts.sum(axis=0) - before)
    is_low = (ratios <= LATE_RATIO) & (shortfall(counts[-1])[0] <= LATE_RATIO)
    is_low &= np.arange(1, len(counts)) >= len(counts) // 2  # a fall that long ago is a change, and no delay
    errors = np.where(is_low, errors, 0)
    if errors.max() <= NORMAL.inv_cdf(1 - FALSE_LATENESS / len(errors)):
        return ()
    return tuple(periods)[int(errors.argmax()) + 1 :]
