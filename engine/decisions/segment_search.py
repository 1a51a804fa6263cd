"""The searches for a cutoff for each segment, and what their answers should save on new cases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.bands import band_edges, from_nobody
from engine.decisions.costs import Prices
from engine.decisions.expectation import BANDS, FOLDS, REPEATS, dealt_into_folds, on_unseen

FEWEST_STEPS = 20
"""A segment whose rate has fewer steps than this follows the others, so that it cannot hold them to a few values."""
BUDGETS, BUDGETS_IN_A_FOLD = 2000, 200
"""A capacity is shared out in at most this many equal parts."""
SLACK = 1 + 1e-12
"""Rounding must not put a list that just fits over the capacity."""


@dataclass(frozen=True, eq=False)
class Curve:
    """What one segment catches, flags and saves at each of its cutoffs, from flagging nobody to flagging everyone."""

    caught: Floats
    flagged: Floats
    savings: Floats

    @staticmethod
    def of(cases: Floats, amounts: Floats, prices: Prices) -> "Curve":
        return Curve(cases[0], cases[0] + cases[1], prices.savings(cases, amounts))


def search(name: str, curves: Sequence[Curve], capacity: float | None, budgets: int = BUDGETS) -> list[int]:
    """Return the place on each curve that the search of this name ends at."""
    if name != "cheapest":
        counts = [each.caught if name == "equal_recall" else each.flagged for each in curves]
        return _with_equal_rates(curves, counts, capacity)
    best = [_first_best(each.savings) for each in curves]
    if capacity is None or sum(each.flagged[at] for each, at in zip(curves, best, strict=True)) <= capacity * SLACK:
        return best
    return _sharing(curves, capacity, budgets)


def curve_of(choices: Choices, ledger: Ledger, prices: Prices) -> Curve:
    rows = choices.rows(np.arange(choices.last + 1))
    return Curve.of(ledger.counts(rows), ledger.amounts(rows), prices)


def expected_saving(
    name: str, segments: Sequence[tuple[Choices, Ledger]], prices: Prices, capacity: int | None, seed: int
) -> float:
    """Cross-validate a search: run it on all but one fold of every segment, and count it on that fold."""
    folds = [
        dealt_into_folds(ledger, choices.rows(band_edges(choices, choices.last, BANDS)), seed + at)
        for at, (choices, ledger) in enumerate(segments)
    ]
    limit = None if capacity is None else capacity * (FOLDS - 1) / FOLDS

    def found(fold: int) -> list[int]:
        sizes = ((from_nobody(seen.cases[:, fold]), from_nobody(seen.amounts[:, fold])) for seen, _ in folds)
        curves = [Curve.of(*each, prices) for each in sizes]
        return search(name, curves, limit, BUDGETS_IN_A_FOLD)

    edges = np.array([found(fold) for fold in range(FOLDS * REPEATS)]).T
    return sum(
        on_unseen(unseen.savings(prices), seen.observed, own) for (seen, unseen), own in zip(folds, edges, strict=True)
    )


def _first_best(savings: Floats) -> int:
    """Rounding must not decide between equal savings: the fewest flagged wins."""
    best = savings.max()
    return int((savings >= best - 1e-12 * abs(best)).argmax())


def _with_equal_rates(curves: Sequence[Curve], counts: Sequence[Floats], capacity: float | None) -> list[int]:
    """Try every rate that the coarsest segment can reach, with each other segment as near to it as it can come.

    Of the cutoffs that give a segment the same rate, it takes the one that flags fewest. A segment that has no such
    rate, as one with no positives has no recall, flags nobody.
    """
    steps = [np.flatnonzero(np.diff(each, prepend=-1)) for each in counts]
    rates = [each[places] / (each[-1] or 1) for each, places in zip(counts, steps, strict=True)]
    targets = min((each for each in rates if len(each) > FEWEST_STEPS), key=len, default=max(rates, key=len))
    savings, flagged = np.zeros((2, len(targets)))

    def nearest(segment: int, wanted: Floats) -> Ints:
        own = rates[segment]
        return np.asarray(steps[segment][((own[1:] + own[:-1]) / 2 * SLACK).searchsorted(wanted)])

    for segment, curve in enumerate(curves):
        places = nearest(segment, targets)
        savings += curve.savings[places]
        flagged += curve.flagged[places]
    if capacity is not None:
        savings[flagged > capacity * SLACK] = -np.inf
    best = targets[[_first_best(savings)]]
    return [int(nearest(segment, best)[0]) for segment in range(len(curves))]


def _sharing(curves: Sequence[Curve], capacity: float, budgets: int) -> list[int]:
    """Share out a capacity so that it saves most, by dynamic programming. It is exact where a part is one case."""
    is_whole = capacity <= budgets and not any((each.flagged % 1).any() for each in curves)
    limits = np.arange(int(capacity) + 1.0) if is_whole else np.linspace(0, capacity, budgets + 1)
    spent, most, taken = np.arange(len(limits)), np.zeros(len(limits)), []
    lasts = [each.flagged.searchsorted(limits * SLACK, "right") - 1 for each in curves]
    for curve, last in zip(curves, lasts, strict=True):
        own = np.maximum.accumulate(curve.savings[: last[-1] + 1])[last]
        useful = np.flatnonzero(np.diff(own, prepend=-np.inf) > 0)
        left = spent[:, None] - useful
        totals = np.where(left >= 0, most[left] + own[useful], -np.inf)
        most = totals.max(axis=1)
        taken.append(useful[totals.argmax(axis=1)])
    budget, places = _first_best(most), []
    for curve, last, share in reversed(list(zip(curves, lasts, taken, strict=True))):
        places.append(_first_best(curve.savings[: last[share[budget]] + 1]))
        budget -= share[budget]
    return places[::-1]
