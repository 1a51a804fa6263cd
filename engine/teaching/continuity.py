"""What a scene takes from the rest of its story, so that places, units and scales hold still between scenes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from engine.analysis.brand import Brand
from engine.analysis.motion import can_travel
from engine.analysis.results import Results
from engine.analysis.work import CURVES, Scene, brand_of
from engine.geometry.scales import Scale, cost_scale

Staged = tuple[Scene, Results]
Trail = tuple[float, float]
"""The least and the greatest cutoff that have been visited. To flag nobody is an infinite cutoff."""


@dataclass(frozen=True)
class Peers:
    """The scenes in which a dot must stand for the same number of cases: one for each way of laying them out."""

    key: object = None
    staged: tuple[Staged, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Continuity:
    """The default is that of a scene which stands alone."""

    order: tuple[str, ...] = ()  # of its panels
    trail: Trail | None = None  # along which its curves are drawn; None for whole curves
    cost_scale: Scale | None = None  # None: the curve's own
    peers: Peers = Peers()
    brand: Brand = field(default_factory=Brand)


def continuities(staged: Sequence[Staged]) -> list[Continuity]:
    scenes = [scene for scene, _ in staged]
    each = zip(_orders(scenes), _trails(staged), _cost_scales(staged), _peers(staged), strict=True)
    brand = brand_of(scenes)
    return [Continuity(*parts, brand) for parts in each]


def extended(trail: Trail | None, results: Results) -> Trail:
    """Return a trail that reaches the cutoff of these results."""
    cutoff = results.settings.cutoff
    here = _nobody(results) if cutoff is None else cutoff
    return (min(trail[0], here), max(trail[1], here)) if trail else (here, here)


def own_cost_scale(results: Results) -> Scale:
    policies = results.plan.policies
    ends = np.array([float(policies.flag_all.cost), float(policies.cheapest.cost)])
    return cost_scale(float(policies.flag_none.cost), ends)


def _nobody(results: Results) -> float:
    return -math.inf if results.sweep.lower_is_positive else math.inf


def _panels(scene: Scene) -> tuple[str, ...]:
    return () if scene.is_title else scene.parts


def _goes_on(earlier: Staged, later: Staged) -> bool:
    return not (earlier[0].is_title or later[0].is_title) and can_travel(earlier[1], later[1])


def _orders(scenes: Sequence[Scene]) -> Iterator[tuple[str, ...]]:
    """Two panels keep the order in which they first stood together."""
    is_before: dict[tuple[str, str], bool] = {}
    for scene in scenes:
        order: list[str] = []
        for part in _panels(scene):
            followers = (place for place, other in enumerate(order) if is_before.get((part, other)))
            order.insert(next(followers, len(order)), part)
        for place, first in enumerate(order):
            for second in order[place + 1 :]:
                is_before.setdefault((first, second), True)
                is_before.setdefault((second, first), False)
        yield tuple(order)


def _trails(staged: Sequence[Staged]) -> Iterator[Trail | None]:
    """A trail starts at the cutoff of the scene before. Where there is none, it starts from flagging nobody."""
    trail: Trail | None = None
    for index, (scene, results) in enumerate(staged):
        if not scene.is_traced or set(CURVES).isdisjoint(_panels(scene)):
            trail = None
        elif index and _goes_on(staged[index - 1], staged[index]):
            trail = extended(extended(trail, staged[index - 1][1]), results)
        else:
            trail = extended((_nobody(results), _nobody(results)), results)
        yield trail


def _cost_scales(staged: Sequence[Staged]) -> list[Scale | None]:
    """While the cost curve stays in view, one scale holds all its shapes, from the first change to the last."""
    scales: list[Scale | None] = [None] * len(staged)

    def stays(index: int) -> bool:
        pair = staged[index - 1], staged[index]
        return all(scene.shows_cost_curve for scene, _ in pair) and _goes_on(*pair)

    for is_run, moves in groupby(range(1, len(staged)), stays):
        changes = [index for index in moves if _pricing(staged[index - 1][1]) != _pricing(staged[index][1])]
        if is_run and changes:
            held = range(changes[0] - 1, changes[-1] + 1)
            own = [own_cost_scale(staged[index][1]) for index in held]
            whole = Scale(min(each.low for each in own), max(each.high for each in own))
            scales[held.start : held.stop] = [whole] * len(held)
    return scales


def _pricing(results: Results) -> object:
    return results.assumptions.costs, results.assumptions.base_rate, results.assumptions.volume


def _peers(staged: Sequence[Staged]) -> list[Peers]:
    """A zoom, a segment or a magnified class is asked for to see finer dots, so each has a unit of its own."""
    groups: dict[object, dict[object, Staged]] = {}
    views = []
    for scene, results in staged:
        display, assumed, cases = results.display, results.assumptions, id(results.study.cases)
        view = cases, display.zoom, display.segment, display.magnify, assumed.volume
        views.append(view if "dots" in _panels(scene) and not results.shows_lanes else None)
        layout = (
            *(scene.parts, bool(scene.caption), display.view, display.axis, results.study.preparation),
            *(display.gathered > 0, display.per_thousand, assumed.base_rate, results.tiers is None),
        )
        if views[-1]:
            groups.setdefault(view, {}).setdefault(layout, (scene, results))
    found = {view: Peers((view, *group), tuple(group.values())) for view, group in groups.items() if len(group) > 1}
    return [found.get(view, Peers()) for view in views]
