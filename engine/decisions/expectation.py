"""What a cutoff that was searched for should save on new cases, by cross-validating the search.

The observed cases are dealt into folds as counts in bands of scores, so the cost does not grow with the data.
"""

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.decisions.bootstrap import band_edges
from engine.decisions.costs import Prices

FOLDS = 10
REPEATS = 10
BANDS = 400


def expected_saving(choices: Choices, prices: Prices, capacity: int | None, seed: int) -> float:
    """Of the cheapest cutoff within the step and the capacity, on as many cases again."""
    last = choices.last
    if capacity is not None:  # no fold can reach far beyond it
        last = min(choices.place_within(choices.sweep.row_within(2 * capacity + 20)) + 1, last)
    seen, unseen = _folds(choices, last, seed)
    savings = prices.catch * seen[0] - prices.alarm * seen[1]
    flagged = seen.sum(axis=0)
    if capacity is not None:
        savings[flagged > _scaled(capacity)] = -np.inf
    return _on_unseen(prices.catch * unseen[0] - prices.alarm * unseen[1], flagged, _first_best(savings))


def expected_saving_of_pair(choices: Choices, prices: Prices, capacity: int | None, seed: int) -> float:
    """Of the cheapest pair of tiers, with at most `capacity` reviews. Its saving has one part for each cutoff."""
    seen, unseen = _folds(choices, choices.last, seed)

    def parts(counts: Ints) -> tuple[Floats, Floats]:
        reviews = prices.review * counts.sum(axis=0)
        return reviews - prices.alarm * counts[1], prices.catch * counts[0] - reviews

    (acting, reviewing), flagged = parts(seen), seen.sum(axis=0)
    ends = np.arange(flagged.shape[1])
    firsts = 0 if capacity is None else np.array([each.searchsorted(each - _scaled(capacity)) for each in flagged])
    # For each review cutoff, act from the allowed edge that is nearest to the best one.
    starts = np.clip(_first_best(acting)[:, None], firsts, ends)
    end = _first_best(reviewing + np.take_along_axis(acting, starts, axis=1))
    start = starts[np.arange(len(end)), end]
    return sum(_on_unseen(part, flagged, edge) for part, edge in zip(parts(unseen), (start, end), strict=True))


def _scaled(capacity: int) -> float:
    return capacity * (FOLDS - 1) / FOLDS


def _folds(choices: Choices, last: int, seed: int) -> tuple[Ints, Ints]:
    """The cumulative counts that each search sees, and those kept from it: (class, search, edge)."""
    places = band_edges(choices, last, BANDS)
    whole = np.stack([choices.tp[places], choices.fp[places]])
    sizes = np.diff(whole, prepend=0)[:, None, :].repeat(REPEATS, axis=1)
    dealt = np.random.default_rng(seed).multinomial(sizes, np.full(FOLDS, 1 / FOLDS))
    unseen = dealt.swapaxes(2, 3).reshape(2, REPEATS * FOLDS, -1).cumsum(axis=2)
    return whole[:, None, :] - unseen, unseen


def _first_best(savings: Floats) -> Ints:
    """Rounding must not decide between equal savings: the fewest flagged wins."""
    best = savings.max(axis=1, keepdims=True)
    return np.asarray((savings >= best - 1e-12 * np.abs(best)).argmax(axis=1))


def _on_unseen(savings: Floats, flagged: Ints, edges: Ints) -> float:
    """A found cutoff lies amid the gap between two seen scores, so the edges in that gap share the result."""
    chosen = flagged[np.arange(len(edges)), edges][:, None]
    in_gap = np.where(chosen > 0, flagged == chosen, np.arange(flagged.shape[1]) == 0)
    return float(np.average(savings, axis=1, weights=in_gap).sum()) / REPEATS
