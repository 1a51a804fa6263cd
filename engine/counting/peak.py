"""This module finds the row at which a sum of cumulative columns is largest, without reading every row.

Each column only rises, so the two ends of a stretch bound all that lies within it. Stretches that cannot hold the
peak are dropped, and the rest are split. That looks at about the square root of the rows, and needs no index.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from engine.arrays import Ints
from engine.counting.choices import Choices

SPLIT = 8
FIRST_SPLIT = 1024


def peak_row(choices: Choices, terms: Sequence[tuple[Fraction, Ints]], last: int) -> int:
    """The first row, up to the place `last`, that maximizes the sum of factor × column, exactly."""
    terms = [(factor, column) for factor, column in terms if factor and column[-1]]
    if not (terms and last):
        return 0
    slack = 1e-14 * sum(abs(float(factor)) * int(column[-1]) for factor, column in terms)
    starts, ends, pieces = np.array([0]), np.array([last]), FIRST_SPLIT
    best, finalists = 0.0, [np.array([0])]
    while len(starts):
        places = starts[:, None] + (ends - starts)[:, None] * np.arange(pieces + 1) // pieces
        rows = choices.rows(places)
        values, rise = np.zeros(places.shape), np.zeros((len(starts), pieces))
        for factor, column in terms:
            sums = column[rows]
            values += float(factor) * sums
            rise += max(float(factor), 0.0) * np.diff(sums)
        best = max(best, float(values.max()))
        finalists.append(rows[:, 1:][(values[:, 1:] >= best - slack) & (rise > 0)])
        is_open = (rise > 0) & (values[:, :-1] + rise >= best - slack) & (np.diff(places) > 1)
        starts, ends, pieces = places[:, :-1][is_open], places[:, 1:][is_open], SPLIT
    rows = np.unique(np.concatenate(finalists))
    denominator = math.lcm(*(factor.denominator for factor, _ in terms))
    totals = sum(int(factor * denominator) * column[rows].astype(object) for factor, column in terms)
    return int(rows[np.argmax(totals)])
