"""The settings that say how the dots are shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from engine.option_spec import Option, between, check_name, read_text
from engine.text.errors import InputError
from engine.text.sentences import Text

AxisKind = Literal["score", "rank", "logit"]
AXIS_KINDS: tuple[AxisKind, ...] = get_args(AxisKind)

PLAIN, SPLIT, CUT, COLOURED = range(4)
"""The steps in which the picture is built up."""
MOST_BLOCKS = 120
"""Up to this many much-tied scores are drawn as blocks."""

DOT_OPTIONS = (
    Option("axis", Text("axis"), Text("score, rank, or logit to stretch both ends of a probability"), read=read_text),
    Option("magnify", Text("magnification"), Text("draw a rare class at a larger scale than the other"), read=None),
    Option("gather", Text("gathering"), Text("1 gathers the dots into the four outcomes; less is on the way there"),
           between(0, 1)),
    Option("per_thousand", Text("count per thousand"),
           Text("count the gathered dots out of every 1,000, or 10,000 for a rarer outcome"), read=None),
    Option("build", Text("build-up"),
           Text("0 plain dots, 1 split by truth, 2 with the cutoff, 3 in the outcomes' colours (3)"),
           between(PLAIN, COLOURED)),
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class DotSettings:
    """The part of the display that the layout of the dots reads."""

    axis: AxisKind = "score"
    zoom: tuple[float, float] = (0.0, 1.0)  # the visible part of the axis
    segment: str | None = None  # whose dots are shown
    magnify: bool = False  # a rare class
    gather: float = 0  # from the piles to the four blocks, at 1
    per_thousand: bool = False  # of the blocks
    build: float = COLOURED

    def __post_init__(self) -> None:
        check_name(Text("axis"), self.axis, AXIS_KINDS)
        if not 0 <= self.zoom[0] < self.zoom[1] <= 1:
            raise InputError("bad_zoom", Text("The zoom must be a rising pair of shares between 0 and 1."))

    def built(self, step: int) -> float:
        """How much of a step of the build-up is there, from 0 to 1."""
        return min(max(self.build - step + 1, 0), 1)

    @cached_property
    def gathered(self) -> float:
        """There are no outcomes to gather into until there is a cutoff."""
        return self.gather * self.built(CUT)
