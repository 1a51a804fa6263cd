"""How a story has a chart drawn: without what it withholds, only where the cutoff has been, and on a steady scale."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.results import Results
from engine.geometry.scales import Scale
from engine.geometry.stops import Stop
from engine.teaching.continuity import Trail
from ui.plots.shapes import Curve, Mark, Point, Shape


@dataclass(frozen=True)
class Telling:
    """The default draws all of a chart, as the window does."""

    withheld: frozenset[str] = frozenset()
    trail: Trail | None = None
    cost_scale: Scale | None = None

    def shows(self, shape: Shape | Mark) -> bool:
        return f"curves.{shape.detail}" not in self.withheld

    def ends(self, results: Results) -> list[Stop]:
        """Return the two ends of the trail, or nothing where curves are whole."""
        cutoffs = (end if math.isfinite(end) else None for end in self.trail or ())
        return [(cutoff, results.sweep.row_at(cutoff)) for cutoff in cutoffs]


def within(shapes: list[Shape], left: float, right: float) -> list[Shape]:
    """Cut the curves of a chart to a stretch of its x, and leave out the points that lie beyond it.

    A curve is named at its right end, which holds still while the cutoff is lowered.
    """
    kept: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Curve):
            x = np.unique(shape.x.clip(left, right))
            if len(x) > 1:
                kept.append(replace(shape, x=x, y=np.interp(x, shape.x, shape.y), at=1))
        elif not isinstance(shape, Point) or left - 1e-9 <= shape.x <= right + 1e-9:
            kept.append(shape)
    return kept
