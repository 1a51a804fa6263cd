"""This module cumulates the weights and amounts of the cases, beside a sweep's counts."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import Bools, Floats, Ints

EXACT_IN_A_FLOAT = 1e15
CACHED = 1 << 16
MOST_PLACES = 100
KNOTS = 1 << 14
"""Up to three times this many rows of a class, the moments are exact. Beyond, they are so at the ends and the knots."""


@dataclass(frozen=True, eq=False)
class Sums:
    """Weights or amounts are cumulated by row in whole multiples of a decimal `unit`, so sums and ties are exact."""

    tp: Ints
    fp: Ints
    unit: Fraction

    def at(self, rows: Bools) -> "Sums":
        return Sums(self.tp[rows], self.fp[rows], self.unit)


@dataclass(frozen=True, eq=False)
class Moments:
    """The second moments of one class, for intervals. With w a weight and a an amount, "wwa" is the sum of w × w × a.

    They are cumulated against the number of its observed cases, most suspect first.
    """

    cases: Floats
    sums: dict[str, Floats]

    def among(self, name: str, cases: Ints) -> Floats:
        return np.interp(cases, self.cases, self.sums[name])


def cumulated(sizes: Floats, labels: Bools, ends_run: Bools | slice, most: float) -> Sums:
    """Cumulate sorted rows in the finest decimal unit that keeps the total within `most`. This overwrites `sizes`."""
    total, largest = float(sizes.sum()), float(sizes.max())
    room = min(most / total, EXACT_IN_A_FLOAT / largest) if largest > 1e-200 else 1.0
    places = min(math.floor(math.log10(room)), MOST_PLACES)
    sizes *= 10.0**places
    tp, fp = by_class(np.rint(sizes, out=sizes), labels, ends_run)
    return Sums(tp, fp, Fraction(10) ** -places)


def by_class(sizes: Floats | Ints | None, labels: Bools, ends_run: Bools | slice) -> tuple[Ints, Ints]:
    """The cumulative whole `sizes`, or else rows, of the positives and of the negatives, from 0."""
    tp, fp = np.empty(len(labels) + 1, np.int64), np.empty(len(labels) + 1, np.int64)
    tp[0] = fp[0] = 0
    for start in range(0, len(labels), CACHED):
        rows, after = slice(start, start + CACHED), slice(start + 1, start + CACHED + 1)
        everyone = np.ones(len(labels[rows]), np.int64) if sizes is None else sizes[rows].astype(np.int64)
        positives = everyone * labels[rows]
        for own, sums in ((positives, tp), (everyone - positives, fp)):
            own[0] += sums[start]
            own.cumsum(out=sums[after])
    return tp[ends_run], fp[ends_run]


def coarsest(sums: Sums) -> Sums:
    """Restate sums in the largest unit that loses nothing, so that their products seldom overflow."""
    common = math.gcd(int(np.gcd.reduce(sums.tp)), int(np.gcd.reduce(sums.fp))) or 1
    return Sums(sums.tp // common, sums.fp // common, sums.unit * common)


def moments_of(rows: Bools, counts: Ints | None, weights: Floats | None, amounts: Floats | None) -> Moments:
    """Cumulate the second moments of the class that these sorted `rows` hold."""
    size = int(np.count_nonzero(rows))
    knots = np.arange(min(size, 3 * KNOTS) + 1)
    if size > 3 * KNOTS:
        ends = knots[:KNOTS]
        knots = np.unique(np.concatenate([ends, np.linspace(0, size, KNOTS).astype(np.int64), size - ends]))
    times, w, a = (None if each is None else each.compress(rows) for each in (counts, weights, amounts))

    def summed(*factors: Floats | Ints | None) -> Floats:
        first, *others = (each for each in (times, *factors) if each is not None)
        for each in others:
            first = first * each
        return np.append(0.0, np.add.reduceat(first, knots[:-1]).cumsum()) if size else np.zeros(1)

    sums = {} if w is None else {"ww": summed(w, w)}
    if a is not None:
        sums["wwaa"] = sums["waa"] = summed(w, a, a)
    if a is not None and w is not None:
        sums |= {"wwa": summed(w, w, a), "wwaa": summed(w, w, a, a)}
    return Moments(knots.astype(np.float64) if times is None else summed(), sums)
