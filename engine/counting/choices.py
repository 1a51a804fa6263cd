"""This module indexes the cutoffs that may be chosen, so that no search has to try them all."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.counting.hull import Hull, thin_out, upper_hull
from engine.counting.sweep import BLOCK, Sweep
from engine.decimals import as_decimal, multiples, round_values
from engine.text.errors import InputError
from engine.text.sentences import Text


@dataclass(frozen=True, eq=False)
class Choices:
    """The rows of a table that cutoffs can reach, numbered from 0 as *places*.

    Without a step every row is a place. Places 0 and `last` flag nobody and everyone. The
    `skeleton` holds the hull of each block of places, so the hull of any range is that of the
    skeleton within it and of the two blocks at its ends.
    """

    sweep: Sweep
    step: float | None
    step_rows: Ints | None
    tp: Ints  # by place
    fp: Ints
    skeleton: Ints  # places
    hull: Hull  # of all the places

    @property
    def last(self) -> int:
        return len(self.tp) - 1

    def rows(self, places: Ints) -> Ints:
        return places if self.step_rows is None else self.step_rows[places]

    def row(self, place: int) -> int:
        return place if self.step_rows is None else int(self.step_rows[place])

    def places_within(self, rows: Ints) -> Ints:
        """Return, for each row, the last place that flags no more cases than the row does."""
        return rows if self.step_rows is None else self.step_rows.searchsorted(rows, "right") - 1

    def place_within(self, row: int) -> int:
        return int(self.places_within(np.array([row]))[0])

    def cutoff_for(self, row: int) -> float | None:
        return self.sweep.cutoff_for(row, self.step)

    def hull_between(self, first: int, last: int) -> Hull:
        """The hull of the places from `first` to `last`, both included."""
        head_end = min(-(-first // BLOCK) * BLOCK, last)
        tail_start = max(last // BLOCK * BLOCK, head_end)
        inner = self.skeleton[(self.skeleton > head_end) & (self.skeleton <= tail_start)]
        head, tail = np.arange(first, head_end + 1), np.arange(tail_start + 1, last + 1)
        places = np.concatenate([head, inner, tail])
        return upper_hull(self.rows(places), self.tp[places], self.fp[places])


def index_choices(sweep: Sweep, step: float | None = None) -> Choices:
    """Index every row of `sweep`, or those that the decimal multiples of `step` reach."""
    rows = _rows_of_multiples(sweep, step) if step else None
    tp, fp = (sweep.tp, sweep.fp) if rows is None else (sweep.tp[rows], sweep.fp[rows])
    corners = [
        start + thin_out(tp[start : start + BLOCK + 1], fp[start : start + BLOCK + 1])[1:]
        for start in range(0, len(tp) - 1, BLOCK)
    ]
    skeleton = np.concatenate([[0], *corners])
    hull = upper_hull(skeleton if rows is None else rows[skeleton], tp[skeleton], fp[skeleton])
    return Choices(sweep, step, rows, tp, fp, skeleton, hull)


def _rows_of_multiples(sweep: Sweep, step: float) -> Ints:
    # The multiples are symmetric about 0, so they can be taken as keys whichever way the scores run.
    unit, low, high = as_decimal(step), float(sweep.keys[0]), float(sweep.keys[-1])
    if max(abs(low), abs(high)) / step > 1e14:
        refusal = Text("A step of {step} is too fine for these scores. Use a larger one, or none.", step=float(step))
        raise InputError("step_too_fine", refusal)
    if (high - low) / step <= sweep.last_row:
        keys = round_values(low, high, unit)
    else:  # more multiples than scores: take those next to each score
        below = np.floor(sweep.keys / step)
        keys = multiples(np.add.outer(below, (0, 1, 2)).ravel(), unit)
    reached = np.zeros(sweep.last_row + 1, bool)
    reached[sweep.keys.searchsorted(keys, "right")] = reached[0] = reached[-1] = True
    return np.flatnonzero(reached)
