"""What a chart is made of, as plain values in the chart's own numbers.

A `label` is plain text. Its lines are written side by side or one above the other, whichever has room.
A `detail` is the name under which a story's scene can withhold the shape.
"""

from dataclasses import dataclass, replace

from engine.arrays import Floats

Pair = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Curve:
    """Values that are not finite leave a gap. The label stands about `at` this share of the way along.

    As a moving mark it runs from left to right, through few points.
    """

    x: Floats
    y: Floats
    colour: str = "ink"
    width: float = 2
    is_dashed: bool = False
    label: str = ""
    at: float = 0.5
    detail: str = ""


@dataclass(frozen=True)
class Guide:
    """A thin straight line from (x[0], y[0]) to (x[1], y[1]). An infinite end is the edge of the chart."""

    x: Pair
    y: Pair
    label: str = ""
    at: float = 1
    colour: str = "muted"
    is_dashed: bool = True
    detail: str = ""


@dataclass(frozen=True, eq=False)
class Band:
    """The area between two curves. It cannot be a moving mark."""

    x: Floats
    low: Floats
    high: Floats
    colour: str = "tn"
    opacity: float = 0.2
    detail: str = ""


@dataclass(frozen=True)
class Box:
    """Where both ends of a side are one value, the box is a bar `thickness` units across."""

    x: Pair
    y: Pair
    colour: str
    opacity: float = 1
    thickness: float = 0
    detail: str = ""


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    colour: str = "ink"
    radius: float = 5.5
    label: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Cutoff:
    """The upright line of the cutoff, which labels step aside for. It can only be a moving mark."""

    x: float
    joins: float | None = None  # the x, in units, of the line among the dots above, which it then continues
    detail: str = "cutoff"


Shape = Curve | Guide | Band | Box | Point
Mark = Curve | Guide | Box | Point | Cutoff
WHOLE = (-float("inf"), float("inf"))


def level(y: float, label: str = "", colour: str = "muted", is_dashed: bool = True) -> Guide:
    return Guide(WHOLE, (y, y), label, 1, colour, is_dashed)


def upright(x: float, label: str = "", colour: str = "muted") -> Guide:
    return Guide((x, x), WHOLE, label, 1, colour)


def named(detail: str, *shapes: Shape) -> list[Shape]:
    """Return the shapes as one detail, which a scene can withhold."""
    return [replace(shape, detail=detail) for shape in shapes]


def lines(*texts: str) -> str:
    """A label of several lines."""
    return "\n".join(texts)
