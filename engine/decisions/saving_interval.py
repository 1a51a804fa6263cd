"""The 95% interval of what a cutoff that is fixed beforehand saves, on average, on as many cases.

The shares of the outcomes are drawn from a Dirichlet distribution with half a case added to each. Unlike
resampling, that allows for a catch where none was seen.
"""

import math
from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger, Masses
from engine.decisions.bands import ratio
from engine.decisions.costs import Price, Prices
from engine.decisions.ties import Tie
from engine.statistics.intervals import Interval, Z
from engine.text.numbers import modest

DRAWS = 2000
TAIL = 50


def saving_interval(ledger: Ledger, prices: Prices, seed: int, row: int, reviewed_to: int | None = None) -> Interval:
    random = np.random.default_rng(seed)
    rows = np.array([0, row, *([] if reviewed_to is None else [reviewed_to]), ledger.sweep.last_row])
    gains = (prices, prices.of_reviewing)[: len(rows) - 2]
    groups = evidence_of_saving(ledger, rows, gains)
    if ledger.is_even and not prices.has_shares:
        drawn = _of_like_cases(groups, prices, random) * ledger.cases
        return ends_of(drawn, drawn)
    return of_unlike_cases(groups, gains, ledger.has_base_rate, random)


def interval_of_tie(tie: Tie, prices: Prices, seed: int) -> Interval:
    """Each tied case brings only the share of its price that is its chance of being drawn."""
    ledger, row = tie.policy.ledger, tie.policy.row
    drawn = Prices(*(Price(each.fixed * tie.share, each.share * tie.share) for each in (prices.catch, prices.alarm)))
    groups = evidence_of_saving(ledger, np.array([0, row - 1, row, ledger.sweep.last_row]), (prices, drawn))
    return of_unlike_cases(groups, (prices, drawn), ledger.has_base_rate, np.random.default_rng(seed))


def evidence_of_saving(ledger: Ledger, rows: Ints, gains: Sequence[Prices]) -> Masses:
    """Sum the groups between the `rows`. Where cases repeat, thin them by the design effect of what they gain."""
    groups = ledger.masses(rows)
    if (repeats := ledger.sweep.repeats) is None:
        return groups
    values, amounts = np.zeros(groups.w.shape), ratio(groups.wa, groups.w)
    for group, gain in enumerate(gains):
        values[:, group] = gain.savings(np.eye(2), np.diag(amounts[:, group]))
    scale = np.array(ledger.scale, float)[:, None] * np.ones(values.shape)
    return groups.thinned(repeats.effect(ledger.sweep.flagged(rows), values * scale, scale))


def ends_of(low: Floats, high: Floats) -> Interval:
    """Return the ends of the interval, each from its own draws. The two sets of draws may be the same."""
    return float(np.sort(low)[TAIL - 1]), float(np.sort(high)[-TAIL])


def of_unlike_cases(groups: Masses, gains: Sequence[Prices], by_class: bool, random: "np.random.Generator") -> Interval:
    """Where cases differ in weight or amount. Groups beyond the `gains` add nothing."""
    cases, amounts, unseen = _redrawn(groups, by_class, random)
    low, high = np.zeros((2, DRAWS))
    for group, gain in enumerate(gains):
        savings = gain.savings(cases[:, group], amounts[:, group])
        stakes = np.array([[gain.catch.share], [-gain.alarm.share]], float) * unseen[:, group]
        low += savings + stakes.clip(max=0).sum(axis=0)
        high += savings + stakes.clip(min=0).sum(axis=0)
    return ends_of(low, high)


def _of_like_cases(groups: Masses, prices: Prices, random: "np.random.Generator") -> Floats:
    """Draw the mean saving per case from the Dirichlet posterior of the groups."""
    catch, alarm, review = (price.fixed for price in (prices.catch, prices.alarm, prices.review))
    counts = np.append(groups.cases[:, :-1].T, groups.cases[:, -1].sum())
    worths = np.array([*(catch, -alarm, catch - review, -review)[: len(counts) - 1], 0], float)
    return np.asarray((random.dirichlet(counts + 0.5, DRAWS) * worths).sum(axis=1))


def _redrawn(groups: Masses, by_class: bool, random: "np.random.Generator") -> tuple[Floats, Floats, Floats]:
    """The workload, amounts and unseen amounts of each group in operations that would fit: (class, group, draw).

    A group counts for its effective number of cases. A sample of skewed amounts usually lacks the largest, so each
    group may hold one more large amount of its class: an end of the interval takes that only where it widens it.
    """
    shape = (*groups.w.shape, DRAWS)

    def typical(second: Floats, first: Floats) -> Floats:
        """The mean of a class, each case counting for its size; of both classes where one has none."""
        pooled = ratio(second.sum(), first.sum())
        return ratio(second.sum(axis=1), first.sum(axis=1), pooled)[:, None, None]

    effective, mean = ratio(groups.w**2, groups.ww), ratio(groups.wa, groups.w)
    seen = random.standard_gamma(effective[..., None], shape) * ratio(groups.ww, groups.w)[..., None]
    unseen = random.standard_gamma(0.5, shape) * typical(groups.ww, groups.w)
    spread = ratio(groups.wwaa - 2 * mean * groups.wwa + mean**2 * groups.ww, groups.wa**2)
    sureness = 1 / np.clip(spread, 1e-12, 1)[..., None]
    means = mean[..., None] * (sureness + 1) / random.standard_gamma(sureness + 1, shape)
    cases = seen + unseen
    axes = 1 if by_class else (0, 1)
    to_size = groups.w[..., None].sum(axis=axes, keepdims=True) / cases.sum(axis=axes, keepdims=True)
    large = random.standard_exponential(shape) * typical(groups.ww, groups.w) * typical(groups.wwaa, groups.wwa)
    return cases * to_size, seen * means * to_size, large * to_size


def rounded_saving(expected: float, interval: Interval) -> float:
    """End a saving at the first digit that chance could change. It is never rounded up."""
    error = (interval[1] - interval[0]) / (2 * Z)
    if not (expected and error):
        return modest(expected)
    digits = math.floor(math.log10(abs(expected))) - math.floor(math.log10(error)) + 1
    return modest(expected, min(max(digits, 1), 3))
