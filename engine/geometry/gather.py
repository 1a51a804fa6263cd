"""The dots as four blocks, one for each outcome, which meet at the line and at a divider."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.geometry.dot_columns import class_counts
from engine.geometry.dots import Area, level_y, round_scales

FEWEST_OF_A_CLASS = 5
"""With fewer than this out of every 1,000, it is out of every 10,000, and so on."""
LEAST_PIXELS_OF_A_SHARE = 4
"""Finer than the piles allow, so that a laptop has room for all of 10,000."""
WIDEST_PITCH, LABEL_ROOM, LABEL_BAND, DIVIDER_GAP = 20, 150, 22, 6
"""In units."""

Flagged = tuple[int, int]
"""How many of the positives, and of the negatives, are on the flagged side."""


@dataclass(frozen=True, eq=False)
class Gathering:
    """The blocks of dots keep one size and shape for every cutoff, so that a drag changes only their lengths."""

    room: Area
    cases: tuple[int, int]  # of each class
    out_of: int | None  # None: whole cases
    told: tuple[int, int]  # what each class is counted as: its cases, or its part of `out_of`
    per_dot: int
    dots: tuple[int, int]
    pitch: int
    rows: tuple[int, int]

    @property
    def line(self) -> int:
        return (self.room.height + (self.rows[0] - self.rows[1]) * self.pitch) // 2

    def counts(self, flagged: Flagged) -> Outcomes:
        """What the blocks are labelled with. They add up to the cases, or to `out_of`."""
        return as_told(flagged, self.cases, self.told)

    def flagged_dots(self, flagged: Flagged) -> tuple[int, int]:
        above, below = map(_part, flagged, self.cases, self.dots)
        return above, below

    def ranks(self, side: int) -> Ints:
        """Return the rank of the case in the middle of each dot's share of its class."""
        return (2 * np.arange(self.dots[side]) + 1) * self.cases[side] // max(2 * self.dots[side], 1)

    def divider(self, flagged: Flagged, wanted: float) -> int:
        """Place the divider as near to `wanted` as leaves room for the blocks and their labels."""
        right = self.flagged_dots(flagged)
        left = self.dots[0] - right[0], self.dots[1] - right[1]
        least, most = (
            max(
                _label_room(self.room),
                *(math.ceil(n / rows) * self.pitch for n, rows in zip(dots, self.rows, strict=True)),
            )
            + _gap(self.room)
            for dots in (left, right)
        )
        return round(min(max(wanted, least), self.room.width - most))

    def places(self, side: int, flagged: Flagged, divider: int) -> tuple[Floats, Floats]:
        """The dots nearest to the cutoff are next to the divider, so they are the first to cross it."""
        beyond = np.arange(self.dots[side]) - self.flagged_dots(flagged)[side]
        column, level = np.divmod(np.where(beyond < 0, -beyond - 1, beyond), self.rows[side])
        x = divider + np.where(beyond < 0, 1, -1) * (_gap(self.room) + (column + 0.5) * self.pitch)
        return x, level_y(self.room, self.pitch, self.line, side, level)


def natural_total(table: Sweep | Ledger) -> int:
    """The "out of every" in which the rarer class is still a few whole cases."""
    sizes = [int(counts[-1]) for counts in class_counts(table)]
    total = 1000
    while 0 < min(sizes) * total < FEWEST_OF_A_CLASS * sum(sizes) and total < sum(sizes):
        total *= 10
    return total


def out_of_every(table: Sweep | Ledger) -> tuple[int, int]:
    """The two classes' parts of the natural total."""
    positives, negatives = (int(counts[-1]) for counts in class_counts(table))
    total = natural_total(table)
    share = _part(positives, positives + negatives, total)
    return share, total - share


def as_told(flagged: Flagged, cases: tuple[int, int], told: tuple[int, int]) -> Outcomes:
    """The four outcomes, where each class is counted as `told`."""
    tp, fp = map(_part, flagged, cases, told)
    return Outcomes(tp, fp, told[0] - tp, told[1] - fp)


def gather(table: Sweep | Ledger, room: Area, per_thousand: bool) -> Gathering:
    told = cases = int(class_counts(table)[0][-1]), int(class_counts(table)[1][-1])
    out_of, (least, fair, _) = None, room.pitches
    if per_thousand:
        told, least = out_of_every(table), max(LEAST_PIXELS_OF_A_SHARE, round(least * 0.75))
        out_of = sum(told)
    for per_dot in round_scales(1 if per_thousand else room.least_per_dot):
        dots = (told[0] + per_dot // 2) // per_dot, (told[1] + per_dot // 2) // per_dot
        finest = least if per_dot <= max(2, 1 if per_thousand else room.least_per_dot) else fair
        for pitch in range(max(round(WIDEST_PITCH * room.unit), finest), finest - 1, -1):
            if sum(dots) * pitch**2 <= room.width * room.height and (rows := _rows(dots, room, pitch)):
                return Gathering(room, cases, out_of, told, per_dot, dots, pitch, rows)
        if not any(dots):
            break
    return Gathering(room, cases, out_of, told, per_dot, dots, least, (1, 1))  # a box too small for anything


def _rows(dots: tuple[int, int], room: Area, pitch: int) -> tuple[int, int] | None:
    """The most is needed when one class is all flagged and the other is not at all."""
    rows = int(room.height - 2 * room.gap - 2 * LABEL_BAND * room.unit) // pitch
    above = np.arange(1, rows)
    slender = max(2 * room.height / room.width, 1)  # a narrow box has blocks that are higher than wide
    shapes = np.minimum([above, rows - above], np.maximum(np.ceil(np.sqrt(dots) * slender**0.5), 1)[:, None])
    widths = np.maximum(np.ceil(np.array(dots)[:, None] / shapes) * pitch, _label_room(room)).sum(axis=0)
    if not len(above) or widths.min() > room.width - 2 * _gap(room):
        return None
    best = np.flatnonzero(widths == widths.min())
    first, second = shapes[:, best[len(best) // 2]].tolist()
    return int(first), int(second)


def _part(some: int, whole: int, scaled: int) -> int:
    """`some` of `whole`, out of `scaled`; a half rounds down, as a dot is flagged only with its middle case."""
    return (2 * some * scaled + whole - 1) // (2 * whole) if whole else 0


def _label_room(room: Area) -> int:
    return min(round(LABEL_ROOM * room.unit), room.width * 3 // 10)


def _gap(room: Area) -> int:
    return round(DIVIDER_GAP * room.unit)
