"""Whether the scores can be read as probabilities, and the isotonic repair where they cannot."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.counting.choices import Choices
from engine.counting.outcomes import rate
from engine.counting.sweep import Sweep
from engine.statistics.intervals import Interval, wilson

BANDS = 10
NOTICEABLE_ERROR = 0.03


@dataclass(frozen=True)
class Band:
    """The cases with `low <= score < high`; the last band holds 1 too."""

    low: float
    high: float
    cases: int
    positives: int
    expected: float  # the sum of the scores

    @property
    def mean_score(self) -> float | None:
        return rate(self.expected, self.cases)

    @property
    def actual_rate(self) -> float | None:
        return rate(self.positives, self.cases)

    @property
    def interval(self) -> Interval | None:
        return wilson(self.positives, self.cases)


@dataclass(frozen=True)
class Calibration:
    bands: tuple[Band, ...]
    error: float  # the gap between score and rate, averaged over the bands by their size
    brier: float
    expected_positives: float
    error_by_chance: float  # about the error that honest probabilities would show on so few cases

    @property
    def tolerance(self) -> float:
        """Where one class is rare, even scores that are several times too high miss by few points."""
        cases, positives = sum(band.cases for band in self.bands), sum(band.positives for band in self.bands)
        return min(NOTICEABLE_ERROR, min(positives, cases - positives) / cases / 4)

    @property
    def is_close(self) -> bool:
        return self.error <= self.tolerance

    @property
    def is_clearly_off(self) -> bool:
        return self.error > max(self.tolerance, 2 * self.error_by_chance)


def measure_calibration(sweep: Sweep) -> Calibration | None:
    """None where the scores are not probabilities."""
    if not sweep.has_probabilities:
        return None
    edges = np.arange(BANDS + 1) / BANDS
    rows = [*sweep.rows_at(edges[:-1]).tolist(), 0]
    bands, squared_error, by_chance = [], 0.0, 0.0
    for index in range(BANDS):
        first, last = rows[index + 1], rows[index]
        part = Sweep(sweep.keys[first:last], sweep.tp[first : last + 1], sweep.fp[first : last + 1])
        expected = variance = 0.0
        for keys, tp, fp in part.blocks():
            scores, positives, negatives = -keys, np.diff(tp), np.diff(fp)
            sums = scores * (positives + negatives)
            expected += float(sums.sum())
            variance += float((sums * (1 - scores)).sum())
            squared_error += float((positives * (1 - scores) ** 2 + negatives * scores**2).sum())
        by_chance += (2 * variance / np.pi) ** 0.5  # the mean size of a normal deviation
        found, others = int(part.tp[-1] - part.tp[0]), int(part.fp[-1] - part.fp[0])
        bands.append(Band(float(edges[index]), float(edges[index + 1]), found + others, found, expected))
    return Calibration(
        tuple(bands),
        error=sum(abs(band.expected - band.positives) for band in bands) / sweep.cases,
        brier=squared_error / sweep.cases,
        expected_positives=sum(band.expected for band in bands),
        error_by_chance=by_chance / sweep.cases,
    )


@dataclass(frozen=True, eq=False)
class Repair:
    """The isotonic fit: a staircase from scores to the rate of positives at them."""

    sign: float  # of the table that it was fitted on
    last_keys: Floats  # where each stair ends
    rates: Floats

    def __call__(self, scores: Floats) -> Floats:
        """A score between two stairs takes the lower one."""
        return self.rates[self.last_keys[:-1].searchsorted(scores * self.sign)]


def fit_repair(choices: Choices) -> Repair:
    """Each edge of the hull of all rows is one pool of the pool-adjacent-violators algorithm."""
    hull, sweep = choices.hull, choices.sweep
    return Repair(sweep.sign, sweep.keys[hull.rows[1:] - 1], np.diff(hull.tp) / np.diff(hull.tp + hull.fp))
