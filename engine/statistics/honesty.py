"""The test of whether scores are honest probabilities: what would labels drawn from them have looked like?

It works on narrow bands of scores, so its cost does not grow with the data.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints
from engine.statistics.intervals import NORMAL, SIGNIFICANCE

Honesty = Literal["honest", "off", "unclear"]

REDRAWS = 499
CHANCE = 0.01
SHARE_OF_DISCRIMINATION = 0.05
LARGEST_GAP = 0.05
SMALLEST_RELATIVE_GAP = 0.1
FEWEST_TO_TRUST = 100
"""Of each class. With fewer, the bound on the miscalibration is too rough to call scores honest."""


@dataclass(frozen=True, eq=False)
class Strips:
    """The evidence in narrow bands of rising scores. None is empty, and the labels had no say in their edges."""

    cases: Ints
    positives: Ints | Floats
    expected: Floats  # the sum of the scores

    @property
    def scores(self) -> Floats:
        return np.asarray(np.clip(self.expected / self.cases, 0, 1))


def judge_honesty(strips: Strips, discrimination: float, observed_rarer: float) -> Honesty:
    cases, positives, scores = int(strips.cases.sum()), float(strips.positives.sum()), strips.scores
    redrawn = np.random.default_rng(0).binomial(strips.cases, scores, (REDRAWS, len(scores)))
    found = _miscalibrations(strips, np.vstack([strips.positives, redrawn]))
    observed, by_chance = float(found[0]), found[1:]
    excess, rarer = max(observed - float(by_chance.mean()), 0.0), min(positives, cases - positives)
    tolerance = _tolerance(discrimination - float(by_chance.mean()), rarer / cases)
    if 1 + np.count_nonzero(by_chance >= observed * (1 - 1e-9)) <= CHANCE * (REDRAWS + 1) and excess > tolerance:
        return "off"
    noise = scores * (1 - scores)
    if observed_rarer < FEWEST_TO_TRUST:
        return "unclear"
    # The variance that the measure would have if the scores were off by just the tolerance, in their log odds.
    typical = float(np.average(noise, weights=strips.cases * noise**2)) if (noise**2).any() else 0.0
    variance = float(by_chance.var()) + 4 * tolerance * typical / cases
    return "honest" if excess + NORMAL.inv_cdf(1 - SIGNIFICANCE) * variance**0.5 < tolerance else "unclear"


def _tolerance(discrimination: float, rarer_share: float) -> float:
    """The least miscalibration that matters. It is a mean squared gap, hence the squares."""
    return max(
        min(SHARE_OF_DISCRIMINATION * discrimination, LARGEST_GAP**2), (SMALLEST_RELATIVE_GAP * rarer_share) ** 2
    )


def _miscalibrations(strips: Strips, samples: Ints) -> Floats:
    """For each sample's positives: the mean squared gap between the scores and their isotonic fit, and its cross term.

    Together they are the Brier score less that of the fit. Adjacent violators are pooled in all samples at once.
    """
    count, width = samples.shape
    positives, cases = samples.ravel().astype(float), np.tile(strips.cases, count).astype(float)
    starts = np.arange(count * width)
    while True:
        rates = positives / cases
        kept = np.flatnonzero(np.append(True, rates[1:] > rates[:-1]) | (starts % width == 0))
        if len(kept) == len(starts):
            break
        positives, cases, starts = np.add.reduceat(positives, kept), np.add.reduceat(cases, kept), starts[kept]
    fit = rates.repeat(np.diff(starts, append=count * width)).reshape(count, width)
    gaps = fit - strips.scores
    return np.asarray(
        (gaps * (strips.cases * gaps + 2 * (samples - strips.cases * fit))).sum(axis=1) / strips.cases.sum()
    )


def clearest_miss(strips: Strips) -> tuple[float, float]:
    """The mean score and the real rate in the run of strips where chance explains their gap least."""
    cases, positives, expected = (
        np.subtract.outer(sums, sums)[np.tril_indices(len(sums), -1)]
        for sums in (np.append(0.0, each.cumsum()) for each in (strips.cases, strips.positives, strips.expected))
    )
    middle = (positives + expected) / 2
    run = int(((positives - expected) ** 2 / (middle * (1 - middle / cases) + 1)).argmax())
    return max(float(expected[run] / cases[run]), 0.0), float(positives[run] / cases[run])
