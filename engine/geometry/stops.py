"""This module finds where a drag or a key can put the cutoff. It does so once a view, so a move is a lookup."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.decimals import as_decimal, round_unit, round_values
from engine.geometry.axis import Axis

Stop = tuple[float | None, int]
"""A cutoff and its row."""

OVERSHOOT = 6
"""Pixels beyond an end of the axis from which a drag flags nobody, or everyone."""

PIECES = 48
"""A stretched axis is taken in this many pieces, each with round numbers of its own size."""
SMALL_SHARE = 0.009


@dataclass(frozen=True, eq=False)
class Stops:
    """A drag can put the cutoff at one stop for each pixel column of an axis."""

    axis: Axis
    choices: Choices
    rows: Ints
    cutoffs: Floats | None  # None: the shortest decimal of each row

    def at(self, position: float) -> Stop:
        pixel = round(position * (len(self.rows) - 1))
        if pixel >= len(self.rows) + OVERSHOOT and self.axis.zoom[1] == 1:
            return None, 0
        if pixel <= -OVERSHOOT and self.axis.zoom[0] == 0:
            return of_place(self.choices, self.choices.last)
        pixel = min(max(pixel, 0), len(self.rows) - 1)
        row = int(self.rows[pixel])
        return self.choices.cutoff_for(row) if self.cutoffs is None else float(self.cutoffs[pixel]), row


def find_stops(axis: Axis, choices: Choices, pixels: int) -> Stops:
    positions = np.linspace(0, 1, max(pixels, 2))
    if not _moves_by_rows(axis):
        values = _round_heights(axis, len(positions), choices.step)
        if len(values):
            nearest = values[((values[1:] + values[:-1]) / 2).searchsorted(axis.heights(positions))]
            cutoffs = nearest * -axis.sweep.sign + 0.0
            return Stops(axis, choices, axis.sweep.rows_at(cutoffs), cutoffs)
    places = choices.places_within(axis.rows_at(positions))
    if axis.kind == "rank":  # a tie is one wide stretch: take its nearer end
        further = np.minimum(places + 1, choices.last)
        right, left = (axis.places_of_rows(choices.rows(side)) for side in (places, further))
        places = np.where(positions - left < right - positions, further, places)
    return Stops(axis, choices, choices.rows(places), None)


def of_place(choices: Choices, place: int) -> Stop:
    row = choices.row(min(max(place, 0), choices.last))
    return choices.cutoff_for(row), row


def next_score(choices: Choices, row: int, direction: int) -> Stop:
    """The smallest step that changes the counts: to the right (1) it flags fewer, to the left (-1) more."""
    place = choices.place_within(row)
    return of_place(choices, place if direction > 0 and choices.row(place) < row else place - direction)


def stepped(axis: Axis, choices: Choices, stop: Stop, share: float) -> Stop:
    """The round stop about `share` of the view to the right of `stop` (left, if below 0)."""
    cutoff, row = stop
    direction, sweep = (1 if share > 0 else -1), axis.sweep
    if _moves_by_rows(axis):
        target = axis.rows_at(np.array([min(axis.place(cutoff, row), 1e3) + share]))
        far = of_place(choices, int(choices.places_within(target)[0]))
        near = next_score(choices, row, direction)
        return far if (near[1] - far[1]) * direction > 0 and (not axis.blocks or abs(share) > 0.05) else near
    low, high = axis.extent
    reach = (axis.ends[1] - axis.ends[0]) * abs(share)
    if axis.stretch:  # a round number is round for its own neighbourhood, so go there first
        leap = direction * max(abs(share) - SMALL_SHARE, 0)
        here = min(max(axis.place(cutoff, row) + leap, float(axis.position(np.array(low)))), axis.place(None, 0))
        around = np.clip(axis.heights(here + np.array([-SMALL_SHARE, 0, SMALL_SHARE])), low, high).tolist()
        reach = max((around[2] - around[0]) / 2, 1e-15)
        cutoff = around[1] * -sweep.sign if leap and cutoff is not None else cutoff
    unit = _unit(reach, choices.step)
    if cutoff is None:
        height = math.floor(as_decimal(high) / unit) * unit if direction < 0 else None
    else:
        units = as_decimal(min(max(-cutoff * sweep.sign, low), high)) / unit
        height = (math.floor(units) + 1 if direction > 0 else math.ceil(units) - 1) * unit
    if height is None or height > as_decimal(high):
        return None, 0
    if height < as_decimal(low):
        return of_place(choices, choices.last)
    cutoff = float(height) * -sweep.sign + 0.0
    return cutoff, sweep.row_at(cutoff)


def _round_heights(axis: Axis, pixels: int, step: float | None) -> Floats:
    """Return round heights, about one for each pixel."""
    pieces = PIECES if axis.stretch else 1
    edges = [axis.ends[0], *axis.heights(np.arange(1, pieces) / pieces).tolist(), axis.ends[1]]
    found = [
        round_values(low, high, _unit((high - low) * pieces / pixels * 1.25, step))
        for low, high in pairwise(edges)
        if high > low
    ]
    return np.unique(np.concatenate([np.empty(0), *found]))


def _moves_by_rows(axis: Axis) -> bool:
    return axis.kind == "rank" or axis.blocks is not None


def _unit(least: float, step: float | None) -> Fraction:
    """A round distance of at least `least`; with a step, a round multiple of it."""
    return as_decimal(step) * round_unit(max(1.0, least / step)) if step else round_unit(least)
