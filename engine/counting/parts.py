"""This module adds up what several parts of the cases flag, each at a row of its own table."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from engine.counting.sums import Moments, Sums
from engine.counting.sweep import Sweep

Cut = tuple[Sweep, int]
"""A part's table, and the row at which it is cut."""

LARGEST_SUM = 2**61


def joined(cuts: Sequence[Cut]) -> Sweep:
    """Make a table of all the cases in which row 1 flags what the parts flag, and row 2 flags everyone.

    Whatever is worked out for a row of a table, such as its outcomes or an interval, then holds for the parts together.
    """
    seen = np.array([[(0, side.item(row), side.item(-1)) for side in (part.tp, part.fp)] for part, row in cuts])
    tp, fp = seen.sum(axis=0)
    weights = _summed([(part.weights, row) for part, row in cuts if part.weights])
    amounts = _summed([(part.amounts, row) for part, row in cuts if part.amounts])
    held = [part.moments for part, _ in cuts if part.moments]

    def moments(side: int) -> Moments:
        sums = {
            name: np.sum([own[side].among(name, cases[side]) for own, cases in zip(held, seen, strict=True)], axis=0)
            for name in held[0][side].sums
        }
        return Moments((tp, fp)[side].astype(np.float64), sums)

    return Sweep(np.array([-1.0, 0.0]), tp, fp, False, weights, amounts, (moments(0), moments(1)) if held else None)


def _summed(cuts: list[tuple[Sums, int]]) -> Sums | None:
    """The parts have different units. The sum is exact wherever it fits in 64 bits in a unit that they share."""
    if not cuts:
        return None
    denominator = math.lcm(*(sums.unit.denominator for sums, _ in cuts))
    cells = [0, 0, 0, 0]
    for sums, row in cuts:
        times = sums.unit.numerator * denominator // sums.unit.denominator
        own = sums.tp.item(row), sums.tp.item(-1), sums.fp.item(row), sums.fp.item(-1)
        cells = [total + each * times for total, each in zip(cells, own, strict=True)]
    coarser = max(cells) // LARGEST_SUM + 1
    tp, fp = (np.array([0, *(each // coarser for each in side)]) for side in (cells[:2], cells[2:]))
    return Sums(tp, fp, Fraction(coarser, denominator))
