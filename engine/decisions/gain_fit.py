"""This module fits each case's chance on a sample of the cases, and tries that fit on folds that it did not see."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.cases import Cases
from engine.counting.ledger import Ledger
from engine.decisions.costs import Prices
from engine.decisions.expectation import FOLDS
from engine.decisions.gain import Gain, fit_log_odds, terms

MOST_OF_A_CLASS = 25_000
"""Four coefficients need no more cases than this, so the fit takes no longer on large data."""


@dataclass(frozen=True, eq=False)
class GainFit:
    """The fit of the chance depends on no cost, so one serves every `Gain` of a study."""

    sample: Cases  # one row a case, with the main model's scores
    stands_for: Floats  # how many observed cases each sampled one does
    of_probabilities: bool
    seed: int

    def gain(self, prices: Prices, ledger: Ledger) -> Gain:
        """Price the fit, and shift it to the ledger's base rate."""
        intercept, first, second, third = self._coefficients.tolist()
        worth, waste = ((float(price.fixed), float(price.share)) for price in (prices.catch, prices.alarm))
        return Gain(
            (intercept - math.log(ledger.odds_ratio), first, second, third), self.of_probabilities, worth, waste
        )

    def optimism(self, prices: Prices, ledger: Ledger, cutoff: float) -> float:
        """How much less this cutoff saves when each case is judged by a fit that did not see it.

        Only the sampled cases were seen, so only they count. A place on the list is charged at the cutoff, which is
        what the next case would bring, so that a list that comes out a little longer gains nothing by it.
        """
        sample, gain = self.sample, self.gain(prices, ledger)
        unseen = gain.at(self._unseen_log_odds - math.log(ledger.odds_ratio), *sample.both_amounts) >= cutoff
        seen = gain.of(sample, sample.scores) >= cutoff
        values = (savings_if_flagged(sample, prices) - cutoff) * workloads(sample, ledger)
        return max(float(values[seen & ~unseen].sum() - values[unseen & ~seen].sum()), 0.0)

    @cached_property
    def _terms(self) -> Floats:
        return np.array(terms(self.sample.scores, self.sample.both_amounts[0], self.of_probabilities))

    @cached_property
    def _coefficients(self) -> Floats:
        return self._fitted(slice(None))

    @cached_property
    def _unseen_log_odds(self) -> Floats:
        ids = self.sample.case_ids  # the rows of one customer share a fold
        owners = np.arange(len(self.stands_for)) if ids is None else np.unique(ids, return_inverse=True)[1]
        folds = np.random.RandomState(self.seed).permutation(owners.max() + 1)[owners] % FOLDS
        log_odds = np.zeros(len(folds))
        for fold in range(min(FOLDS, len(folds))):
            is_kept = folds == fold
            fitted = self._fitted(~is_kept)
            log_odds[is_kept] = fitted[0] + fitted[1:] @ self._terms[:, is_kept]
        return log_odds

    def _fitted(self, rows: Bools | slice) -> Floats:
        weights = self.stands_for if self.sample.weights is None else self.stands_for * self.sample.weights
        return fit_log_odds(self._terms[:, rows], self.sample.labels[rows], weights[rows])


def fit_gain(cases: Cases, counts: Bools | Ints | None, of_probabilities: bool, seed: int) -> GainFit:
    """Sample each class by itself, so that a rare one is kept whole. `counts` says how many cases of a row to use."""
    random, picked, stands_for = np.random.RandomState(seed), [], []
    for is_in_class in (cases.labels, ~cases.labels):
        rows = np.flatnonzero(is_in_class)
        ends = None if counts is None else counts[rows].cumsum()
        size = len(rows) if ends is None else int(ends.max(initial=0))
        places = np.arange(min(size, MOST_OF_A_CLASS))
        if size > MOST_OF_A_CLASS:  # one case from each of as many equal stretches
            places = ((places + random.random_sample(len(places))) * (size / len(places))).astype(np.int64)
            places = np.minimum(places, size - 1)
        picked.append(rows[places if ends is None else ends.searchsorted(places, "right")])
        stands_for.append(np.full(len(places), size / max(len(places), 1)))
    sample = cases.with_columns(counts=None).take(np.concatenate(picked))
    return GainFit(sample, np.concatenate(stands_for), of_probabilities, seed)


def savings_if_flagged(cases: Cases, prices: Prices) -> Floats:
    """Return what flagging one case of each row really saves."""
    amounts, negative_amounts = cases.both_amounts
    caught = float(prices.catch.fixed) + float(prices.catch.share) * amounts
    return np.where(cases.labels, caught, -float(prices.alarm.fixed) - float(prices.alarm.share) * negative_amounts)


def workloads(cases: Cases, ledger: Ledger) -> Floats:
    """Return how many cases of the operation one case of each row stands for."""
    scales = np.where(cases.labels, float(ledger.scale[0]), float(ledger.scale[1]))
    return scales if cases.weights is None else scales * cases.weights
