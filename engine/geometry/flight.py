"""This module places every dot at a moment of an animation. The places depend only on that moment."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.geometry.dots import Piles, fading
from engine.geometry.gather import Flagged, Gathering

STAGGER = 0.25
"""The share of a flight that passes between the first dot's start and the last one's."""


@dataclass(frozen=True, eq=False)
class ClassDots:
    """The dots of one class."""

    ranks: Ints
    x: Floats
    y: Floats
    opacity: Floats


@dataclass(frozen=True, eq=False)
class Moment:
    flocks: tuple[ClassDots, ClassDots]
    pitch: float

    @cached_property
    def x(self) -> Floats:
        return np.concatenate([flock.x for flock in self.flocks])

    @cached_property
    def y(self) -> Floats:
        return np.concatenate([flock.y for flock in self.flocks])

    @cached_property
    def opacity(self) -> Floats:
        return np.concatenate([flock.opacity for flock in self.flocks])

    def outcomes(self, flagged: Flagged) -> Ints:
        """Return each dot's outcome, as an index into `CELLS`."""
        above, below = self.flocks
        return np.concatenate([2 * (above.ranks >= flagged[0]), 1 + 2 * (below.ranks >= flagged[1])])

    def crossed(self, before: Flagged, after: Flagged) -> list[tuple[int, int, int]]:
        """The runs of piled dots that a move changes: where each starts and ends, and its new place in `CELLS`."""
        runs, offset = [], 0
        for side, flock in enumerate(self.flocks):
            ranks = flock.ranks.data  # in a pile they are in order
            old, new = offset + bisect_left(ranks, before[side]), offset + bisect_left(ranks, after[side])
            if old != new:
                runs.append((old, new, side) if old < new else (new, old, side + 2))
            offset += len(flock.ranks)
        return runs


@dataclass(frozen=True, eq=False)
class Piled:
    """The piles, and the one pile of plain dots that they are split from."""

    dots: Piles

    @cached_property
    def at_rest(self) -> Moment:
        above, below = (
            ClassDots(pile.ranks[seen], pile.x[seen], pile.y[seen], pile.opacity[seen])
            for pile in self.dots.piles
            for seen in [pile.level < pile.rows]
        )
        return Moment((above, below), self.dots.pitch)

    @cached_property
    def plain_heights(self) -> Ints:
        return self.dots.piles[0].heights + self.dots.piles[1].heights

    def split(self, share: float) -> Moment:
        """Place the dots part of the way from one mixed pile on the axis, at 0, to a pile for each class."""
        if share >= 1:
            return self.at_rest
        room, pitch, flocks = self.dots.room, self.dots.pitch, []
        for pile, level in zip(self.dots.piles, self._plain_levels, strict=True):
            y = room.height - room.gap - (np.minimum(level, room.rows(pitch)) + 0.5) * pitch
            opacity = fading(level, self.plain_heights[pile.column], room.rows(pitch))
            done = _progress(share, pile.x / room.width)
            flocks.append(ClassDots(pile.ranks, pile.x, _mixed(y, pile.y, done), _mixed(opacity, pile.opacity, done)))
        return Moment((flocks[0], flocks[1]), pitch)

    @cached_property
    def _plain_levels(self) -> list[Ints]:
        """The negatives keep their order from the top down, so that their pile does not turn over on its way."""
        above, below = piles = self.dots.piles
        column = np.concatenate([pile.column for pile in piles])
        upward = above.level, np.bincount(below.column)[below.column] - 1 - below.level
        shares = [(level + 0.5) / pile.heights[pile.column] for level, pile in zip(upward, piles, strict=True)]
        order = np.lexsort((np.concatenate(shares), column))
        level = np.empty(len(order), np.int64)
        level[order] = np.arange(len(order)) - column[order].searchsorted(column[order])
        return np.split(level, [len(piles[0].column)])


@dataclass(frozen=True, eq=False)
class Flight:
    """A flight moves the dots from the piles to the blocks. Where the scales differ, dots merge or part on the way."""

    piled: Piled
    blocks: Gathering

    def lines(self, share: float, flagged: Flagged, cutoff_x: float) -> tuple[float, float]:
        """The x of the cutoff's line, and the y of the line between the classes."""
        across, down = self.blocks.divider(flagged, cutoff_x) - cutoff_x, self.blocks.line - self.piled.dots.line
        return cutoff_x + across * share, self.piled.dots.line + down * share

    def at(self, share: float, flagged: Flagged, cutoff_x: float) -> Moment:
        """Each dot keeps pace with the two lines, whenever it sets off, so it is never on the wrong side of one."""
        flocks, divider = [], self.blocks.divider(flagged, cutoff_x)
        across, down = divider - cutoff_x, self.blocks.line - self.piled.dots.line
        for side in (0, 1):
            x, y = self.blocks.places(side, flagged, divider)
            if share >= 1:
                flocks.append(ClassDots(self._block_ranks[side], x, y, np.ones(len(x))))
            elif len(x):
                start, slots = self._starts[side]
                done = _progress(share, 1 - start.ranks / self.blocks.cases[side])
                x = _mixed(start.x, x[slots] - across, done) + across * share
                y = _mixed(start.y, y[slots] - down, done) + down * share
                flocks.append(ClassDots(start.ranks, x, y, _mixed(start.opacity, 1.0, np.minimum(3 * done, 1))))
            else:
                start = self.piled.at_rest.flocks[side]
                flocks.append(
                    ClassDots(
                        start.ranks, start.x + across * share, start.y + down * share, start.opacity * (1 - share)
                    )
                )
        first, last = self.piled.dots.pitch, self.blocks.pitch
        # Dots shrink early and grow late, so that they do not smear into each other.
        return Moment((flocks[0], flocks[1]), first + (last - first) * share ** (2 if last > first else 0.5))

    @cached_property
    def _block_ranks(self) -> list[Ints]:
        return [self.blocks.ranks(side) for side in (0, 1)]

    @cached_property
    def _starts(self) -> list[tuple[ClassDots, Ints]]:
        """Every dot of a pile, and one more for each place in a block that none of those would reach."""
        starts = []
        for side, flock in enumerate(self.piled.at_rest.flocks):
            dots, cases = self.blocks.dots[side], max(self.blocks.cases[side], 1)
            slots = np.minimum((2 * flock.ranks + 1) * dots // (2 * cases), dots - 1)
            unreached = np.setdiff1d(np.arange(dots), slots)
            ranks = self._block_ranks[side][unreached]
            x, y = self.piled.dots.places(side, ranks)
            start = ClassDots(
                np.append(ranks, flock.ranks),
                np.append(x, flock.x),
                np.append(y, flock.y),
                np.append(np.zeros(len(x)), flock.opacity),
            )
            starts.append((start, np.append(unreached, slots)))
        return starts


def _progress(share: float, lateness: Floats) -> Floats:
    own = np.clip((share - STAGGER * np.clip(lateness, 0, 1)) / (1 - STAGGER), 0, 1)
    return own * own * (3 - 2 * own)


def _mixed(first: Floats, last: Floats | float, share: Floats) -> Floats:
    return first + (last - first) * share
