"""Textbook 95% intervals and tests."""

import math
from statistics import NormalDist

import numpy as np

Interval = tuple[float, float]

NORMAL = NormalDist()
SIGNIFICANCE = 0.05
Z = NORMAL.inv_cdf(1 - SIGNIFICANCE / 2)
TUNED_Z = 2.33
"""By simulation, a rate at a tuned cutoff needs this many standard errors to cover 95%."""


def normal_interval(estimate: float, variance: float) -> Interval:
    margin = Z * math.sqrt(variance)
    return estimate - margin, estimate + margin


def wilson(successes: float, trials: float, z: float = Z) -> Interval | None:
    """Wilson's score interval for a share; None with no trials."""
    if not trials:
        return None
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return centre - margin if successes else 0.0, centre + margin if successes < trials else 1.0


def lower_tail(z: float) -> float:
    """The normal distribution function, accurate far out in the tail."""
    return math.erfc(-z / math.sqrt(2)) / 2


def holm(p_values: list[float]) -> list[float]:
    """The p-values adjusted for their number by Holm's step-down method, in their own order."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for smaller, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - smaller) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def binomial_bound(trials: int, share: float) -> int:
    """The least k with Pr[Binomial(trials, share) >= k] <= 5%. Above `trials`, no count is that surprising."""
    mean, spread = trials * share, math.sqrt(trials * share * (1 - share))
    if share == 1:
        return trials + 1
    if spread > 1e4:  # Cornish and Fisher's expansion, whose error here is far below one case
        z = NORMAL.inv_cdf(1 - SIGNIFICANCE)
        return math.ceil(mean + z * spread + (z**2 - 1) * (1 - 2 * share) / 6 + 0.5)
    reach = 9 * spread + 30
    counts = np.arange(max(int(mean - reach), 0), min(int(mean + reach), trials) + 1)
    logs = np.append(0, np.log((trials - counts[:-1]) / counts[1:] * (share / (1 - share))).cumsum())
    tails = np.exp(logs - logs.max())[::-1].cumsum()
    return int(counts[-1]) + 1 - int(np.count_nonzero(tails <= SIGNIFICANCE * (1 + 1e-12) * tails[-1]))
