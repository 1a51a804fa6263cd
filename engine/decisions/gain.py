"""The expected gain of flagging a case: its formula, and the fit of the chance that goes into it."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.cases import Cases
from engine.counting.sweep import BLOCK

MARGIN = 1e-6
"""A probability is kept this far from 0 and 1, where its logarithms have no value."""
LARGEST_LOG_ODDS = 40.0
RIDGE = 1.0
"""The penalty on each squared coefficient of a standardized term. It keeps a fit on few cases finite."""
MOST_STEPS = 50

Coefficients = tuple[float, float, float, float]


@dataclass(frozen=True)
class Gain:
    """This is the whole formula for what flagging a case should save, given its score s and its amount a.

        log odds = b₀ + b₁ ln(s) + b₂ ln(1 − s) + b₃ ln(1 + a)    with s kept within `MARGIN` of 0 and 1
                 = b₀ + b₁ s + b₃ ln(1 + a)                       where the score is no probability
        p        = 1 / (1 + exp(−log odds))                       with the log odds kept within `LARGEST_LOG_ODDS`
        gain     = p × (worth₀ + worth₁ a) − (1 − p) × (waste₀ + waste₁ n)

    n is the case's negative amount, or a where there is none. A saved decision holds these fields by name.
    """

    coefficients: Coefficients
    of_probabilities: bool
    worth: tuple[float, float]  # what catching a positive saves: a fixed part, and a share of its amount
    waste: tuple[float, float]  # what flagging a negative costs, likewise

    def __call__(self, scores: Floats, amounts: Floats, negative_amounts: Floats) -> Floats:
        intercept, *slopes = self.coefficients
        first, second, third = map(np.multiply, slopes, terms(scores, amounts, self.of_probabilities))
        return self.at(first + second + third + intercept, amounts, negative_amounts)

    def at(self, log_odds: Floats, amounts: Floats, negative_amounts: Floats) -> Floats:
        """Return the gain of cases whose log odds of being positive are known."""
        chance = _chance(log_odds)
        worth, waste = self.worth[0] + self.worth[1] * amounts, self.waste[0] + self.waste[1] * negative_amounts
        return chance * worth - (1 - chance) * waste

    def of(self, cases: Cases, scores: Floats) -> Floats:
        """Return the gain of each of these cases, which have amounts."""
        (amounts, negative_amounts), gains = cases.both_amounts, np.empty(len(scores))
        for start in range(0, len(scores), BLOCK):
            rows = slice(start, start + BLOCK)
            gains[rows] = self(scores[rows], amounts[rows], negative_amounts[rows])
        return gains


def terms(scores: Floats, amounts: Floats, of_probabilities: bool) -> tuple[Floats, Floats, Floats]:
    """Return what b₁, b₂ and b₃ multiply."""
    if not of_probabilities:
        return scores, np.zeros_like(scores), np.log(1 + amounts)
    within = np.clip(scores, MARGIN, 1 - MARGIN)
    return np.log(within), np.log(1 - within), np.log(1 + amounts)


def fit_log_odds(values: Floats, labels: Bools, weights: Floats) -> Floats:
    """Fit a logistic regression on `values`, of the shape (term, case), and return the intercept and the slopes."""
    if not weights.any():
        return np.zeros(len(values) + 1)
    weights = weights / weights.mean()
    sizes = np.maximum(np.abs(values).max(axis=1), 1e-300)  # so that no square overflows
    values = values / sizes[:, None]
    centres = np.average(values, axis=1, weights=weights)
    spreads = np.sqrt(np.average((values - centres[:, None]) ** 2, axis=1, weights=weights))
    spreads[spreads < 1e-12] = np.inf  # a term that does not vary gets no slope
    design = np.vstack([np.ones(len(labels)), (values - centres[:, None]) / spreads[:, None]])
    penalty = RIDGE * np.array([1e-3, *np.ones(len(values))])

    def loss(fitted: Floats) -> float:
        log_odds = fitted @ design
        return float(weights @ (np.logaddexp(0, log_odds) - np.where(labels, log_odds, 0)) + penalty @ fitted**2 / 2)

    fitted = np.zeros(len(design))
    fitted[0] = np.log((weights[labels].sum() + 0.5) / (weights[~labels].sum() + 0.5))
    for _ in range(MOST_STEPS):  # Newton's method, with a long step halved until it lowers the loss
        chance = _chance(fitted @ design)
        curvature = (design * (weights * chance * (1 - chance))) @ design.T + np.diag(penalty)
        step = np.linalg.solve(curvature, design @ (weights * (labels - chance)) - penalty * fitted)
        while np.abs(step).max() > 0.5 and loss(fitted + step) > loss(fitted):
            step /= 2
        fitted += step
        if np.abs(step).max() < 1e-4:
            break
    slopes = fitted[1:] / spreads
    return np.append(fitted[0] - slopes @ centres, slopes / sizes)


def _chance(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS))))
