"""This module tests calibration, by comparing the true labels with labels that are drawn from the scores.

It works on narrow bands of scores, so its cost does not grow with the data.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Masses
from engine.statistics.intervals import NORMAL, SIGNIFICANCE

Honesty = Literal["honest", "off", "unclear"]

REDRAWS = 499
CHANCE = 0.01
SHARE_OF_DISCRIMINATION = 0.05
LARGEST_GAP = 0.05
SMALLEST_RELATIVE_GAP = 0.1
LEAN = 10
FEWEST_TO_TRUST = 100
"""Of each class. With fewer, the bound on the miscalibration is too rough to call scores honest."""


@dataclass(frozen=True, eq=False)
class ScoreBins:
    """The cases are counted in narrow bins of rising scores. No bin is empty, and the labels do not set the edges."""

    cases: Ints | Floats  # with weights, as many unweighted ones as would vary as much, were the scores honest
    positives: Ints | Floats
    expected: Floats  # the sum of the scores
    weighted: Masses | None = None

    @property
    def scores(self) -> Floats:
        return np.asarray(np.clip(self.expected / self.cases, 0, 1))

    def thinned(self, effect: float) -> "ScoreBins":
        """Return the same rates on so many times fewer cases. A bin of less than one case joins its neighbour."""
        ends = np.unique(np.rint(self.cases.cumsum() / effect), return_index=True)[1]
        cases, positives, expected = (
            np.add.reduceat(each, ends) for each in (self.cases, self.positives, self.expected)
        )
        fewer = np.maximum(np.rint(cases / effect), 1)
        return ScoreBins(fewer, positives / cases * fewer, expected / cases * fewer)


def judge_honesty(strips: ScoreBins, discrimination: float, observed_rarer: float) -> Honesty:
    cases, positives, scores = float(strips.cases.sum()), float(strips.positives.sum()), strips.scores
    samples, sizes = _samples(strips)
    found = _miscalibrations(scores, samples, sizes)
    observed, by_chance = float(found[0]), found[1:]
    excess, rarer = max(observed - float(by_chance.mean()), 0.0), min(positives, cases - positives)
    tolerance = _tolerance(discrimination - float(by_chance.mean()), rarer / cases)
    if 1 + np.count_nonzero(by_chance >= observed * (1 - 1e-9)) <= CHANCE * (REDRAWS + 1) and excess > tolerance:
        return "off"
    # A rare class's miscalibration is so noisy that it can hide scores that are all several times too low.
    gaps = (samples - sizes * scores).sum(axis=1) / sizes.sum(axis=1)
    if gaps[0] ** 2 > max(float((gaps[1:] ** 2).max()) * (1 + 1e-9), tolerance):
        return "off"
    noise = scores * (1 - scores)
    if observed_rarer < FEWEST_TO_TRUST:
        return "unclear"
    # The variance that the measure would have if the scores were off by just the tolerance, in their log odds.
    typical = float(np.average(noise, weights=strips.cases * noise**2)) if (noise**2).any() else 0.0
    variance = float(by_chance.var()) + 4 * tolerance * typical / cases
    return "honest" if excess + NORMAL.inv_cdf(1 - SIGNIFICANCE) * variance**0.5 < tolerance else "unclear"


def _samples(strips: ScoreBins) -> tuple[Floats, Floats]:
    """The positives and the cases of each strip: as observed, and then with labels redrawn from the scores."""
    random, scores, masses = np.random.default_rng(0), strips.scores, strips.weighted
    if masses is None:
        redrawn = random.binomial(strips.cases.astype(np.int64), scores, (REDRAWS, len(scores)))
        return np.vstack([strips.positives, redrawn]).astype(float), np.tile(strips.cases, (REDRAWS + 1, 1)).astype(
            float
        )
    # A class that weighs more was sampled less, so an honest score's rows are not positive at that very rate.
    means, rows = _mean_weights(masses), masses.cases.sum(axis=0)
    found = random.binomial(
        rows, scores * means[1] / (scores * means[1] + (1 - scores) * means[0]), (REDRAWS, len(rows))
    )
    spread = (masses.ww / means**2).sum(axis=1) / np.maximum((masses.w / means).sum(axis=1), 1e-9) - 1
    spread = np.maximum(spread, 1e-9)[:, None]
    drawn = random.standard_gamma(np.stack([found, rows - found], axis=1) / spread) * spread * means
    weights = np.concatenate([masses.w[None], drawn])
    return weights[:, 0], np.maximum(weights.sum(axis=1), 1e-12 * means.min(axis=0))


def _mean_weights(masses: Masses) -> Floats:
    """Of each class in each strip. Where a strip has few of a class, it leans on the classes' usual ratio."""
    rows, weights = masses.cases.sum(axis=0), masses.w
    crossed = (weights * masses.cases[::-1] / rows).sum(axis=1)
    overall = weights.sum(axis=1) / np.maximum(masses.cases.sum(axis=1), 1)
    usual = next((each for each in (crossed, overall) if each.all()), np.ones(2))[:, None]
    return np.asarray((weights + LEAN * usual * (weights / usual).sum(axis=0) / rows) / (masses.cases + LEAN))


def _tolerance(discrimination: float, rarer_share: float) -> float:
    """The least miscalibration that matters. It is a mean squared gap, hence the squares."""
    return max(
        min(SHARE_OF_DISCRIMINATION * discrimination, LARGEST_GAP**2), (SMALLEST_RELATIVE_GAP * rarer_share) ** 2
    )


def _miscalibrations(scores: Floats, samples: Floats, sizes: Floats) -> Floats:
    """For each sample's positives: the mean squared gap between the scores and their isotonic fit, and its cross term.

    Together they are the Brier score less that of the fit. Adjacent violators are pooled in all samples at once.
    """
    count, width = samples.shape
    positives, cases = samples.ravel(), sizes.ravel()
    starts = np.arange(count * width)
    while True:
        rates = positives / cases
        kept = np.flatnonzero(np.append(True, rates[1:] > rates[:-1]) | (starts % width == 0))
        if len(kept) == len(starts):
            break
        positives, cases, starts = np.add.reduceat(positives, kept), np.add.reduceat(cases, kept), starts[kept]
    fit = rates.repeat(np.diff(starts, append=count * width)).reshape(count, width)
    gaps = fit - scores
    return np.asarray((gaps * (sizes * gaps + 2 * (samples - sizes * fit))).sum(axis=1) / sizes.sum(axis=1))


def clearest_miss(strips: ScoreBins) -> tuple[float, float]:
    """The mean score and the real rate in the run of strips where chance explains their gap least."""
    cases, positives, expected = (
        np.subtract.outer(sums, sums)[np.tril_indices(len(sums), -1)]
        for sums in (np.append(0.0, each.cumsum()) for each in (strips.cases, strips.positives, strips.expected))
    )
    middle = (positives + expected) / 2
    run = int(((positives - expected) ** 2 / (middle * (1 - middle / cases) + 1)).argmax())
    return max(float(expected[run] / cases[run]), 0.0), float(positives[run] / cases[run])
