"""Whether the scores can be read as probabilities, and the isotonic repair where they cannot."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger, Masses
from engine.counting.outcomes import rate
from engine.counting.sweep import Sweep
from engine.statistics.evidence import effective_share
from engine.statistics.honesty import Honesty, ScoreBins, clearest_miss, judge_honesty
from engine.statistics.intervals import Interval, wilson

BANDS = 10
_BAND_EDGES = np.arange(BANDS + 1) / BANDS
_STRIP_EDGES = np.array(sorted({*_BAND_EDGES[:-1], *(1 / (1 + np.exp(np.arange(-10, 14, 0.25))))}))
"""Even in the log odds, so that the scores of a rare outcome do not all share one strip."""


@dataclass(frozen=True)
class CalibrationBin:
    """A bin holds the cases with `low <= score < high`. The last bin holds a score of 1 too."""

    low: float
    high: float
    cases: float  # weighted
    positives: float
    expected: float  # the sum of the scores
    effective: float  # how many unweighted cases would say as much

    @property
    def mean_score(self) -> float | None:
        return rate(self.expected, self.cases)

    @property
    def actual_rate(self) -> float | None:
        return rate(self.positives, self.cases)

    @property
    def interval(self) -> Interval | None:
        if self.effective == self.cases:
            return wilson(self.positives, self.cases)
        return wilson((self.actual_rate or 0) * self.effective, self.effective)


@dataclass(frozen=True, eq=False)
class Calibration:
    bands: tuple[CalibrationBin, ...]
    error: float  # the gap between score and rate, averaged over the bands by their size
    brier: float
    expected_positives: float
    miscalibration: float  # the Brier score less that of the isotonic fit
    discrimination: float  # the Brier score of the base rate less that of the fit
    strips: ScoreBins
    rarer: float  # the effective number of cases of the rarer class

    @cached_property
    def error_at_most(self) -> float:
        """Give an upper 95% bound on the `error` that the bands' true rates would have.

        The true error exceeds the measured one by at most a signed sum of the bands' independent sampling errors.
        Each is taken as the longer arm of its band's interval, and they add in squares.
        """
        filled = ((band.cases, band.positives, band.interval) for band in self.bands if band.interval)
        arms = (max(positives - low * cases, high * cases - positives) for cases, positives, (low, high) in filled)
        return min(self.error + math.hypot(*arms) / sum(band.cases for band in self.bands), 1.0)

    @cached_property
    def verdict(self) -> Honesty:
        return judge_honesty(self.strips, self.discrimination, self.rarer)

    @cached_property
    def clearest_miss(self) -> tuple[float, float]:
        return clearest_miss(self.strips)


def measure_calibration(observed: Sweep, choices: Choices) -> Calibration | None:
    """Measure the weighted rows, whose `choices` have no step. Return None if the scores are not probabilities."""
    sweep, hull = choices.sweep, choices.hull
    if not (sweep.has_probabilities and sweep.cases):
        return None
    rows = np.append(sweep.rows_at(_STRIP_EDGES), 0)
    positives, negatives = -np.diff(sweep.tp[rows]), -np.diff(sweep.fp[rows])
    cases, (expected, squared_error) = positives + negatives, _sums(sweep, rows)
    firsts = _STRIP_EDGES.searchsorted(_BAND_EDGES[:-1])
    totals = [np.add.reduceat(each, firsts) for each in (cases, positives, expected)]
    effective, strips = totals[0], ScoreBins(cases[cases > 0], positives[cases > 0], expected[cases > 0])
    unit = float(observed.weights.unit) if observed.weights else 1
    if observed.weights:
        of_bands = _weighed(observed, rows[np.append(firsts, -1)])
        (ours, theirs), (our_size, their_size) = of_bands.w.tolist(), _typical(of_bands).tolist()
        effective = np.array([share.whole for share in map(effective_share, ours, our_size, theirs, their_size)])
        strips = _effective_strips(strips, _weighed(observed, rows, cases > 0))
    if observed.repeats:
        effect = observed.repeats.effect_on_calibration
        effective, strips = effective / effect, strips.thinned(effect)
    edges = _BAND_EDGES.tolist()
    bands = tuple(
        map(CalibrationBin, edges, edges[1:], *((each * unit).tolist() for each in totals), effective.tolist())
    )
    pooled, others = np.diff(hull.tp).astype(float), np.diff(hull.fp).astype(float)
    brier, of_fit = squared_error / sweep.cases, float((pooled * others / (pooled + others)).sum()) / sweep.cases
    return Calibration(
        bands,
        error=sum(abs(band.expected - band.positives) for band in bands) / (sweep.cases * unit),
        brier=brier,
        expected_positives=sum(band.expected for band in bands),
        miscalibration=max(brier - of_fit, 0.0),
        discrimination=max(sweep.positives * sweep.negatives / sweep.cases**2 - of_fit, 0.0),
        strips=strips,
        rarer=min(observed.effective_sizes),
    )


def _weighed(observed: Sweep, rows: Ints, kept: Bools | slice = slice(None)) -> Masses:
    """Between each two of the falling `rows`."""
    return Masses(*(each[:, ::-1][:, kept] for each in vars(Ledger(observed).masses(rows[::-1])).values()))


def _typical(masses: Masses) -> Floats:
    """The mean weight in each class and band, each case counting for its own; where there is none, in the class."""
    pooled = masses.ww.sum() / masses.w.sum()
    usual = np.array(
        [[rate(squares.sum(), weight.sum()) or pooled] for weight, squares in zip(masses.w, masses.ww, strict=True)]
    )
    return np.asarray(np.divide(masses.ww, masses.w, out=usual.repeat(masses.w.shape[1], axis=1), where=masses.w > 0))


def _effective_strips(strips: ScoreBins, masses: Masses) -> ScoreBins:
    (of_positive, of_negative), scores = _typical(masses), strips.scores
    cases = masses.w.sum(axis=0) / ((1 - scores) * of_positive + scores * of_negative)
    return ScoreBins(cases, strips.positives / strips.cases * cases, scores * cases, masses)


def _sums(sweep: Sweep, rows: Ints) -> tuple[Floats, float]:
    """The sum of the scores between each two of the falling `rows`, and the squared error of them all."""
    expected, squared_error, start = np.zeros(len(rows) - 1), 0.0, 0
    for keys, tp, fp in sweep.blocks():
        scores, positives, negatives = -keys, np.diff(tp), np.diff(fp)
        squared_error += float((positives * (1 - scores) ** 2 + negatives * scores**2).sum())
        ends = np.clip(rows - start, 0, len(keys))
        present = np.flatnonzero(ends[:-1] > ends[1:])[::-1]
        expected[present] += np.add.reduceat(scores * (positives + negatives), ends[present + 1])
        start += len(keys)
    return expected, squared_error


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
