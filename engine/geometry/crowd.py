"""Stand a few cases side by side as figures, each at its very score and as large as the box allows."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.geometry.axis import Axis
from engine.geometry.dots import Piles

MOST_IN_A_CROWD = 50
HEIGHTS = range(108, 29, -6)
"""In units: the heights that are tried for a figure with its score, the largest first."""
SLENDERNESS = 0.4
"""A figure's width, as a share of its height."""
LEAST_WIDTH = 25
"""In units: the room that a figure's score needs."""


@dataclass(frozen=True, eq=False)
class Crowd:
    """A crowd is piles whose dots are the middles of figures. Its lengths are pixels."""

    dots: Piles
    width: float
    height: float


def as_crowd(dots: Piles, axis: Axis) -> Crowd | None:
    """Return the piles as figures that do not overlap, or None where the cases are too many for that."""
    sweep, room = axis.sweep, dots.room
    if sweep.cases > MOST_IN_A_CROWD or any(pile.per_dot > 1 or pile.runs_off for pile in dots.piles):
        return None
    across = [
        axis.places_of_rows(counts.searchsorted(pile.ranks + 1)) * room.width
        for counts, pile in zip((sweep.tp, sweep.fp), dots.piles, strict=True)
    ]
    for units in HEIGHTS:
        height, width = units * room.unit, max(units * SLENDERNESS, LEAST_WIDTH) * room.unit
        levels = [_levels(x, width) for x in across]
        rows_above, rows_below = (int(each.max(initial=0)) + 1 for each in levels)
        if (rows_above + rows_below) * height + 3 * room.gap <= room.height:
            line = int(room.height - 2 * room.gap - rows_below * height)
            above, below = (
                replace(pile, x=x, y=line + way * (room.gap + (level + 0.5) * height))
                for pile, x, level, way in zip(dots.piles, across, levels, (-1, 1), strict=True)
            )
            return Crowd(replace(dots, line=line, piles=(above, below), is_crowd=True), width, height)
    return None


def _levels(across: Floats, width: float) -> Ints:
    """Put each figure, from the right, in the row nearest to the line that has room for it."""
    ends: list[float] = []
    levels = []
    for x in across.tolist():
        level = next((at for at, end in enumerate(ends) if end - x >= width), len(ends))
        ends[level : level + 1] = [x]
        levels.append(level)
    return np.array(levels, np.int64)
