"""The stops at which a page's cutoff can stand.

A reader can subtract the figures of one stop from those of the next. So among real cases the stops are kept far enough
apart that the difference is never one case's outcome, amount or weight.
"""

from bisect import bisect
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from engine.counting.choices import Choices
from engine.counting.sweep import Sweep
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, find_stops, of_place

FEWEST_CASES = 5
"""Between two stops there are no real cases, or at least this many."""
FINEST = 251
"""Stops are sought at this many places along the axis, which between 0 and 1 gives every 0.005."""

Cutoff = float | None


@dataclass(frozen=True, eq=False)
class Ladder:
    """A ladder holds all the stops that a page has on one set of scores, from flagging everyone to flagging nobody."""

    choices: Choices
    stops: list[Stop]
    fixed: Collection[Cutoff]  # the ends, and the cutoffs that the author chose or Cutline recommends

    def rungs(self, axis: Axis, most: int) -> list[Stop]:
        """Return the fixed stops and up to `most` others that are in view, as round and as evenly spread as can be."""
        places = np.array([axis.place(*stop) for stop in self.stops])
        wanted = (axis.place(*stop) for stop in _across(axis, self.choices, most))
        nearest = {int(np.abs(places - place).argmin()) for place in wanted}
        return [stop for index, stop in enumerate(self.stops) if index in nearest or stop[0] in self.fixed]


def ladder_of(
    axes: Iterable[Axis], choices: Choices, chosen: Iterable[Cutoff], advised: Iterable[Cutoff], private: Sweep | None
) -> Ladder:
    """Find stops along each of the axes. `private` is the table of the cases to protect, which may be a segment.

    The ends and the `chosen` cutoffs are always stops. The `advised` ones come next, and then the round numbers.
    """
    sweep, kept = choices.sweep, list[Cutoff]()

    def order(cutoff: Cutoff) -> float:
        return -np.inf if cutoff is None else cutoff * sweep.sign

    def add(cutoffs: Iterable[Cutoff], cases: Sweep | None) -> None:
        for cutoff in sorted(set(cutoffs) - set(kept), key=order):
            place = bisect(kept, order(cutoff), key=order)
            if not cases or all(_are_apart(cases, cutoff, each) for each in kept[place - 1 : place + 1]):
                kept.insert(place, cutoff)

    add((None, of_place(choices, choices.last)[0], *chosen), None)
    add(advised, private)
    fixed = set(kept)
    add((cutoff for axis in axes for cutoff, _ in _across(axis, choices, FINEST)), private)
    return Ladder(choices, [(cutoff, sweep.row_at(cutoff)) for cutoff in reversed(kept)], fixed)


def _across(axis: Axis, choices: Choices, places: int) -> set[Stop]:
    stops = find_stops(axis, choices, places)
    return {stops.at(position) for position in np.linspace(0, 1, places).tolist()}


def _are_apart(cases: Sweep, first: Cutoff, second: Cutoff) -> bool:
    counts = [abs(int(each[cases.row_at(first)] - each[cases.row_at(second)])) for each in (cases.tp, cases.fp)]
    has_lone_sum = bool(cases.amounts or cases.weights) and 1 in counts
    return not any(counts) or (sum(counts) >= FEWEST_CASES and not has_lone_sum)
