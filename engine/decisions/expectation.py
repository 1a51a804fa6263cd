"""What a cutoff that was searched for should save on new cases, by cross-validating the search.

The observed cases are dealt into folds as counts in bands of scores, so the cost does not grow with the data.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.bands import band_edges, from_nobody, ratio, shares_of_bands
from engine.decisions.costs import Prices
from engine.decisions.ties import Tie

FOLDS = 10
REPEATS = 10
BANDS = 400


@dataclass(frozen=True, eq=False)
class _Part:
    """The arrays are indexed by class, search and band. What is worked out from them is by search and band edge."""

    counts: Floats
    cases: Floats
    amounts: Floats

    @property
    def observed(self) -> Floats:
        return from_nobody(self.counts[0] + self.counts[1])

    def savings(self, prices: Prices) -> Floats:
        return from_nobody(prices.savings(self.cases, self.amounts))


def expected_saving(
    choices: Choices, ledger: Ledger, prices: Prices, capacity: int | None, seed: int, tie: Tie | None = None
) -> float:
    """Estimate what the cheapest cutoff within the step and the capacity saves on as many new cases.

    Each fold may choose the cutoffs that fit the capacity on all the rows, and the same share of any `tie`.
    """
    last = choices.last if capacity is None else choices.place_within(ledger.row_within(capacity))
    rows = choices.rows(band_edges(choices, last, BANDS))
    if tie:
        rows = np.union1d(rows, [tie.policy.row - 1, tie.policy.row])
    seen, unseen = dealt_into_folds(ledger, rows, seed)
    searched, judged = seen.savings(prices), unseen.savings(prices)
    if tie:
        for savings in (searched, judged):
            savings[:, -1] -= float(1 - tie.share) * (savings[:, -1] - savings[:, -2])
    return on_unseen(judged, seen.observed, _first_best(searched))


def expected_saving_of_pair(choices: Choices, ledger: Ledger, prices: Prices, capacity: int | None, seed: int) -> float:
    """Estimate what the cheapest tiers with at most `capacity` reviews save, as a sum over their two cutoffs."""
    rows = choices.rows(band_edges(choices, choices.last, BANDS))
    seen, unseen = dealt_into_folds(ledger, rows, seed)
    parts, flagged = (prices.of_acting, prices.of_reviewing), ledger.flagged(rows)
    acting, reviewing = map(seen.savings, parts)
    ends = np.arange(len(rows))
    firsts = 0 if capacity is None else flagged.searchsorted(flagged - capacity * (1 + 1e-12))
    # For each review cutoff, act from the allowed edge that is nearest to the best one.
    starts = np.clip(_first_best(acting)[:, None], firsts, ends)
    end = _first_best(reviewing + np.take_along_axis(acting, starts, axis=1))
    start, observed = starts[np.arange(len(end)), end], seen.observed
    return sum(on_unseen(unseen.savings(part), observed, edge) for part, edge in zip(parts, (start, end), strict=True))


def dealt_into_folds(ledger: Ledger, rows: Ints, seed: int) -> tuple[_Part, _Part]:
    """Return what each search sees, and what is kept from it."""
    bands, random = ledger.masses(rows), np.random.default_rng(seed)
    if repeats := ledger.sweep.repeats:  # a customer's rows stay in one fold
        folds = random.integers(FOLDS, size=(REPEATS, repeats.size), dtype=np.int8)
        is_kept = (folds[:, None] == np.arange(FOLDS)[:, None]).reshape(REPEATS * FOLDS, -1)
        of_weights, of_amounts = repeats.shares(ledger.sweep.flagged(rows), is_kept, 1 / FOLDS)
        dealt = of_weights * bands.cases
    else:
        sizes = bands.cases.astype(np.int64)[:, None, :].repeat(REPEATS, axis=1)
        counts = random.multinomial(sizes, np.full(FOLDS, 1 / FOLDS)).transpose(1, 3, 0, 2)  # repeat, fold, class, band
        dealt = counts.astype(np.float64, order="C")
        of_weights, of_amounts = (
            shares * ratio(np.ones(1), shares.sum(axis=1, keepdims=True))
            for shares in shares_of_bands(bands, dealt, random)
        )
    wholes = bands.cases.astype(np.float64), bands.w, bands.wa
    kept = dealt, of_weights * bands.w, of_amounts * bands.wa

    def part(*sizes: Floats) -> _Part:
        return _Part(*(each.reshape(REPEATS * FOLDS, 2, -1).swapaxes(0, 1) for each in sizes))

    return part(*(whole - each for whole, each in zip(wholes, kept, strict=True))), part(*kept)


def _first_best(savings: Floats) -> Ints:
    """Rounding must not decide between equal savings: the fewest flagged wins."""
    best = savings.max(axis=1, keepdims=True)
    return np.asarray((savings >= best - 1e-12 * np.abs(best) - 1e-13 * np.abs(best).max()).argmax(axis=1))


def on_unseen(savings: Floats, observed: Floats, edges: Ints) -> float:
    """A found cutoff lies amid the gap between two seen scores, so the edges in that gap share the result."""
    chosen = observed[np.arange(len(edges)), edges][:, None]
    in_gap = np.where(chosen > 0, observed == chosen, np.arange(observed.shape[1]) == 0)
    return float(np.average(savings, axis=1, weights=in_gap).sum()) / REPEATS
