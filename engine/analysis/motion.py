"""The settings on the way from one state to another, for glides, sweeps and clips."""

import math
from dataclasses import replace

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop, find_stops

STOPS = 1000
CROSSING_SECONDS = 8.0
"""From one end of the axis to the other."""


def eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2


def between(origin: Results, target: Settings, share: float) -> Settings:
    """`target`, with its cutoff, zoom, power, gathering and build-up only `share` of the way there from `origin`."""
    start, sweep = origin.settings, origin.sweep
    if share >= 1 or replace(target.preparation, power=start.power) != start.preparation:
        return target

    def part_way(first: float, last: float) -> float:
        return first + (last - first) * share

    cutoff = target.cutoff
    if cutoff != start.cutoff:
        ends = (min(start.zoom[0], target.zoom[0]), max(start.zoom[1], target.zoom[1]))
        axis = Axis(sweep, target.axis, ends)
        first, last = (min(max(axis.place(end, sweep.row_at(end)), 0), 1) for end in (start.cutoff, cutoff))
        cutoff, _ = find_stops(axis, origin.plan.choices, STOPS).at(part_way(first, last))
    zoom = part_way(start.zoom[0], target.zoom[0]), min(part_way(start.zoom[1], target.zoom[1]), 1)
    power = target.power if target.power == start.power else round(part_way(start.power, target.power), 2)
    gather, build = part_way(start.gather, target.gather), part_way(start.build, target.build)
    per_thousand = target.per_thousand if target.gather else start.per_thousand  # dots leave the blocks they were in
    eased_in = replace(target, zoom=zoom, power=power, gather=gather, build=build, per_thousand=per_thousand)
    return Results(origin.plan, eased_in, origin.current).moved(cutoff)


def stop_at(results: Results, position: float) -> Stop:
    """Where a sweep puts the cutoff at a `position` of the visible axis."""
    axis = Axis(results.sweep, results.settings.axis, results.settings.zoom)
    return find_stops(axis, results.plan.choices, STOPS).at(position)
