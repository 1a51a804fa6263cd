"""Invented cases. `RandomState` promises the same draws on every machine and numpy version."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.cases import Cases, Categories, Reading
from engine.counting.outcomes import Outcomes
from engine.progress import Progress, unwatched
from engine.statistics.intervals import NORMAL
from engine.teaching.example_names import MODELS
from engine.text.sentences import tr

BAND_GRID = 10**6
PLACES = 9
"""Rounding hides the last bits of `exp`, which differ between processors."""
AGREEMENT = 0.7
"""The correlation between two invented models' errors."""


def from_bands(name: str, seed: int, bands: Sequence[tuple[float, float, int, int]]) -> Cases:
    """Each band is (from, below, positives, negatives), and its scores are spread evenly at random."""
    random = np.random.RandomState(seed)
    scores, labels = [], []
    for low, high, positives, negatives in bands:
        ends = round(low * BAND_GRID), round(high * BAND_GRID)
        scores.append(random.randint(*ends, size=positives + negatives, dtype=np.int64) / BAND_GRID)
        labels.append(np.arange(positives + negatives) < positives)
    order = random.permutation(sum(map(len, scores)))
    return Cases(name, np.concatenate(scores)[order], np.concatenate(labels)[order], invented=True)


def from_outcomes(name: str, seed: int, outcomes: Outcomes) -> Cases:
    """Invent cases that have just these outcomes at the cutoff 0.5.

    Each class's evidence is the quantiles of a bell curve, shifted until the right number of them lie above zero.
    """

    def scores(size: int, flagged: int) -> Floats:
        quantiles = np.array([NORMAL.inv_cdf((index + 0.5) / size) for index in range(size)])
        shift = NORMAL.inv_cdf(min(max(flagged, 0.25), size - 0.25) / size)
        return np.asarray(np.round(1 / (1 + np.exp(-quantiles - shift)), PLACES))

    both = np.concatenate((scores(outcomes.positives, outcomes.tp), scores(outcomes.negatives, outcomes.fp)))
    order = np.random.RandomState(seed).permutation(outcomes.cases)
    return Cases(name, both[order], order < outcomes.positives, invented=True)


@dataclass(frozen=True)
class Population:
    """Cases whose evidence is a bell curve, shifted for the positives by as much as gives `auc`."""

    cases: int
    positives: int
    auc: float
    name: str = ""
    believed_auc: float | None = None  # what the model takes its AUC here to be; by default the truth
    other_auc: float | None = None  # of a second model


def from_groups(
    name: str, seed: int, groups: Sequence[Population], test_share: float = 0, progress: Progress = unwatched
) -> Cases:
    """Scores that are true probabilities, except where a model believes too well of itself."""
    random = np.random.RandomState(seed)
    scores, others, labels = [], [], []
    for group in groups:
        progress(tr("Inventing cases"), None)
        is_positive = np.arange(group.cases) < group.positives
        noise = random.standard_normal(group.cases)
        labels.append(is_positive)
        scores.append(_probabilities(noise, is_positive, group.auc, group.believed_auc or group.auc))
        if group.other_auc:
            noise = AGREEMENT * noise + math.sqrt(1 - AGREEMENT**2) * random.standard_normal(group.cases)
            others.append(_probabilities(noise, is_positive, group.other_auc, group.other_auc))
    codes = np.arange(len(groups), dtype=np.int32).repeat([group.cases for group in groups])
    segments = Categories(codes, tuple(group.name for group in groups)) if len(groups) > 1 else None
    return Cases(
        name,
        np.concatenate(scores),
        np.concatenate(labels),
        segments=segments,
        is_test=random.random_sample(len(codes)) < test_share if test_share else None,
        other_scores=np.concatenate(others) if others else None,
        reading=Reading(score=MODELS[0], compare=MODELS[1]) if others else Reading(),
        invented=True,
    )


def with_amounts(cases: Cases, seed: int, median: float, spread: float, slope: float) -> Cases:
    """Log-normal amounts in whole cents, whose logarithm changes by `slope` from a score of 0 to one of 1."""
    noise = np.random.RandomState(seed + 1).standard_normal(len(cases.scores))
    amounts = median * np.exp(spread * noise + slope * (cases.scores - 0.5))
    return cases.with_columns(amounts=amounts.round(2))


def _probabilities(noise: Floats, labels: Bools, auc: float, believed_auc: float) -> Floats:
    shift, believed = (math.sqrt(2) * NORMAL.inv_cdf(value) for value in (auc, believed_auc))
    rate = float(labels.mean())
    evidence = noise + shift * labels + (believed - shift) * rate
    log_odds = believed * evidence - believed**2 / 2 + math.log(rate / (1 - rate))
    return np.asarray(np.round(1 / (1 + np.exp(-log_odds)), PLACES))
