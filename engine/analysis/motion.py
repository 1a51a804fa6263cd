"""This module interpolates between two settings, for animations and clips."""

import math
from dataclasses import replace

from engine.analysis.assumptions import AMOUNT_SHARES, COSTS
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, find_stops
from engine.text.errors import InputError

STOPS = 1000
CROSSING_SECONDS = 8.0
"""From one end of the axis to the other."""
MOST_RECOUNTED = 50_000
"""Up to this many rows, a power travels too, at the cost of a count a frame."""
PRICES = (*COSTS, *AMOUNT_SHARES, "action_cost", "success_share", "review_cost")


def eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2


def between(origin: Results, target: Settings, share: float) -> Settings:
    """`target`, with its cutoff, zoom, power, base rate, gathering and build-up only `share` of the way there."""
    start, sweep = origin.settings, origin.sweep
    if share >= 1 or replace(target.preparation, power=start.preparation.power) != start.preparation:
        return target

    def part_way(first: float, last: float) -> float:
        return first + (last - first) * share

    cutoff = target.cutoff
    if cutoff != start.cutoff:
        ends = (min(start.display.zoom[0], target.display.zoom[0]), max(start.display.zoom[1], target.display.zoom[1]))
        axis = Axis(sweep, target.display.axis, ends, origin.ledger)
        first, last = (min(max(axis.place(end, sweep.row_at(end)), 0), 1) for end in (start.cutoff, cutoff))
        cutoff, _ = find_stops(axis, origin.plan.choices, STOPS).at(part_way(first, last))
    zoom = (
        part_way(start.display.zoom[0], target.display.zoom[0]),
        min(part_way(start.display.zoom[1], target.display.zoom[1]), 1),
    )
    power = (
        target.preparation.power
        if target.preparation.power == start.preparation.power
        else round(part_way(start.preparation.power, target.preparation.power), 2)
    )
    gather, build = (
        part_way(start.display.gather, target.display.gather),
        part_way(start.display.build, target.display.build),
    )
    per_thousand = (
        target.display.per_thousand if target.display.gather else start.display.per_thousand
    )  # dots leave the blocks they were in
    eased_in = target.replace(zoom=zoom, power=power, gather=gather, build=build, per_thousand=per_thousand)
    if (
        target.assumptions.base_rate not in (None, start.assumptions.base_rate)
        and 0 < (common := origin.outcomes.base_rate or 0) < 1
    ):
        on_the_way = common * ((target.assumptions.base_rate or common) / common) ** share
        eased_in = eased_in.replace(base_rate=min(max(float(f"{on_the_way:.3g}"), 1e-9), 0.999))
    return eased_in if target.segment_cutoffs else replace(origin, settings=eased_in).moved(cutoff)


def repriced(start: Settings, target: Settings, share: float) -> Settings:
    """Return `target` with each price that both name only `share` of the way there, as a number fit to be read."""
    prices = {}
    for name in PRICES:
        first, last = start.value(name), target.value(name)
        if first != last and None not in (first, last):
            places = math.ceil(math.log10(40 / abs(last - first)))  # so that there are 40 steps or more
            price = round(first + (last - first) * share, places)
            if places > 0 and price == round(price) and price not in (first, last):  # its decimals must not flicker
                price = round(price + 10**-places, places)
            prices[name] = min(max(price, min(first, last)), max(first, last))
    try:
        return target.replace(**prices)
    except InputError:  # rounding has put a mistake below the cost of being right
        return target


def can_travel(origin: Results, target: Results) -> bool:
    """Whether the same dots are in both."""
    first, last = origin.study, target.study
    power = first.preparation.power if len(first.cases.scores) <= MOST_RECOUNTED else last.preparation.power
    has_same_order = first.cases is last.cases and first.gain == last.gain
    return has_same_order and replace(last.preparation, power=power) == first.preparation


def stop_at(results: Results, position: float) -> Stop:
    """Where a sweep puts the cutoff at a `position` of the visible axis."""
    return find_stops(results.axis, results.plan.choices, STOPS).at(position)
