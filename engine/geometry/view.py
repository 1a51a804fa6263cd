"""The settings that say how the dots are shown."""

from dataclasses import dataclass
from typing import Literal, get_args

from engine.counting.sweep import Sweep
from engine.options import Option, check_name, read_text
from engine.text.errors import InputError
from engine.text.sentences import Text

AxisKind = Literal["score", "rank", "logit"]
AXIS_KINDS: tuple[AxisKind, ...] = get_args(AxisKind)

DOT_OPTIONS = (
    Option("axis", Text("axis"), Text("score, rank, or logit to stretch both ends of a probability"), read=read_text),
)


@dataclass(frozen=True, kw_only=True)
class DotSettings:
    """Part of `Settings`, and stored under the same names."""

    axis: AxisKind = "score"
    zoom: tuple[float, float] = (0.0, 1.0)  # the visible part of the axis
    segment: str | None = None  # whose dots are shown

    def __post_init__(self) -> None:
        check_name(Text("axis"), self.axis, AXIS_KINDS)
        if not 0 <= self.zoom[0] < self.zoom[1] <= 1:
            raise InputError("bad_zoom", Text("The zoom must be a rising pair of shares between 0 and 1."))


def opening_axis(sweep: Sweep) -> AxisKind:
    """The axis for scores whose user has chosen none."""
    return "score"
