"""The sides of a chart: what each shows, its title, and how its ticks are written."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from engine.geometry.scales import Scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.score_axis import axis_ticks, axis_title

Ticks = list[tuple[float, str]]
UNIT = Scale(0, 1)
TICK_ROOM = 26
"""The least units between two ticks, before the width of their labels is heeded."""
MOST_TICKS = 10


@dataclass(frozen=True)
class Ruler:
    """`ticks` is given the length of the side, in units."""

    title: str
    scale: Scale
    ticks: Callable[[float], Ticks]


def ruler(title: str, scale: Scale, write: Callable[[float], str]) -> Ruler:
    def ticks(length: float) -> Ticks:
        most = min(length / TICK_ROOM, MOST_TICKS)
        found = scale.ticks(most)
        return [(value, write(value)) for value in (found if len(found) > 1 else scale.ticks(most * 2))]

    return Ruler(title, scale, ticks)


def share_ruler(title: str, scale: Scale = UNIT) -> Ruler:
    return ruler(title, scale, numbers.short_percent)


def count_ruler(title: str, most: float) -> Ruler:
    counted = ruler(title, Scale(0, most), numbers.count)
    return Ruler(title, counted.scale, lambda length: [tick for tick in counted.ticks(length) if not tick[0] % 1])


def money_ruler(title: str, scale: Scale, results: Results) -> Ruler:
    currency = results.assumptions.currency
    return ruler(title, scale, lambda amount: numbers.short_money(amount, currency))


def cost_ruler(scale: Scale, results: Results) -> Ruler:
    is_priced = results.assumptions.prices_positives or results.assumptions.prices_negatives
    return money_ruler(tr("total cost") if is_priced else tr("mistakes"), scale, results)


def axis_ruler(axis: Axis, title: str = "") -> Ruler:
    """The axis of the dots, on which a value is a position from 0 to 1."""
    return Ruler(title or tr("cutoff ({axis})", axis=axis_title(axis)), UNIT, lambda length: axis_ticks(axis, length))
