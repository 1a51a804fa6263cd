"""The labels of the axis that the dots and the charts share."""

from itertools import pairwise

from engine.geometry.axis import Axis
from engine.text import numbers
from engine.text.sentences import tr
from ui.theme import SMALL
from ui.widgets.glyphs import text_width

MOST_TICKS = 11
AIR = 14


def axis_ticks(axis: Axis, width: float) -> list[tuple[float, str]]:
    """Positions from 0 to 1 with their labels: as many as have room in `width` units."""
    for most in range(min(max(int(width / 48), 2), MOST_TICKS), 1, -1):
        ticks = written_ticks(axis, most)
        if all(
            abs(right - left) * width >= (text_width(first, SMALL) + text_width(second, SMALL)) / 2 + AIR
            for (left, first), (right, second) in pairwise(ticks)
        ):
            break
    return ticks


def axis_title(axis: Axis) -> str:
    if axis.kind == "rank":
        return tr("top share")
    if axis.is_of_gains:
        return tr("gain")
    return tr("score, ends stretched") if axis.stretch else tr("score")


def written_ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    ticks = axis.ticks(most)
    if axis.kind == "rank":
        return [(position, numbers.short_percent(value)) for position, value in ticks]
    if axis.is_of_gains and all(round(value, 2) == value for _, value in ticks):
        return [(position, numbers.money(value, axis.currency)) for position, value in ticks]
    places = 0 if axis.stretch else max((numbers.places_of(value) for _, value in ticks), default=0)
    return [(position, numbers.exactly(value, places)) for position, value in ticks]
