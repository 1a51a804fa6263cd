"""The 95% interval of what a cutoff that is fixed beforehand saves, on average, on as many cases.

The shares of the outcomes are drawn from a Dirichlet distribution with half a case added to each. Unlike
resampling, that allows for a catch where none was seen.
"""

import numpy as np

from engine.arrays import Floats
from engine.counting.ledger import Ledger, Masses
from engine.decisions.bands import ratio
from engine.decisions.costs import Prices
from engine.statistics.intervals import Interval

DRAWS = 2000
TAIL = 50


def saving_interval(ledger: Ledger, prices: Prices, seed: int, row: int, reviewed_to: int | None = None) -> Interval:
    random = np.random.default_rng(seed)
    rows = np.array([0, row, *([] if reviewed_to is None else [reviewed_to]), ledger.sweep.last_row])
    groups = ledger.masses(rows)
    if ledger.is_even and not prices.has_shares:
        savings = _of_like_cases(groups, prices, random) * ledger.cases
    else:
        cases, amounts = _redrawn(groups, ledger.has_base_rate, random)
        savings = prices.savings(cases[:, 0], amounts[:, 0])
        if reviewed_to is not None:
            savings += prices.of_reviewing.savings(cases[:, 1], amounts[:, 1])
    savings.sort()
    return float(savings[TAIL - 1]), float(savings[-TAIL])


def _of_like_cases(groups: Masses, prices: Prices, random: np.random.Generator) -> Floats:
    """For one case."""
    catch, alarm, review = (price.fixed for price in (prices.catch, prices.alarm, prices.review))
    counts = np.append(groups.cases[:, :-1].T, groups.cases[:, -1].sum())
    worths = np.array([*(catch, -alarm, catch - review, -review)[: len(counts) - 1], 0], float)
    return np.asarray((random.dirichlet(counts + 0.5, DRAWS) * worths).sum(axis=1))


def _redrawn(groups: Masses, by_class: bool, random: np.random.Generator) -> tuple[Floats, Floats]:
    """The workload and the amounts of each group in other operations that would fit: (class, group, draw).

    A group counts for its effective number of cases. A sample of skewed amounts usually lacks the largest, so the
    added half case is a large one of its class, and a group's mean amount is drawn with a long upper tail.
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
    sureness = 1 / np.clip(spread, 1e-12, 1)[..., None] + 1
    means = mean[..., None] * sureness / random.standard_gamma(sureness, shape)
    cases, amounts = seen + unseen, seen * means + unseen * typical(groups.wwaa, groups.wwa)
    axes = 1 if by_class else (0, 1)
    to_size = groups.w[..., None].sum(axis=axes, keepdims=True) / cases.sum(axis=axes, keepdims=True)
    return cases * to_size, amounts * to_size
