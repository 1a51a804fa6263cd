"""The pinned options on the cost curve."""

from engine.analysis.pin_comparison import weigh
from engine.analysis.results import Results
from engine.geometry.axis import Axis
from engine.text.sentences import tr
from ui.plots.shapes import Point, Shape
from ui.wording.compare import shortened


def pins_key(results: Results) -> object:
    """What the pins depend on, besides the plan."""
    return results.settings.options


def pin_points(results: Results, axis: Axis) -> list[Shape]:
    """The curve is of one cutoff, so an option with tiers stands at its cutoff's cost before any review.

    An option that ranks the cases the other way, or has a cutoff for each segment, has no place on this axis.
    """
    names: dict[tuple[float, float], list[str]] = {}
    for option in weigh(results, with_gains=bool(results.study.gain)):
        if option.results and option.results.study.gain == results.study.gain and not option.pin.segment_cutoffs:
            policy, name = option.results.decision.drawn, shortened(option.pin.name)
            cutoff, row = policy.cutoff, policy.row
            if option.results.sweep is not results.sweep:  # a repair has merged the scores at its cutoff
                row = results.sweep.row_within(policy.rows.flagged)
                cutoff = results.sweep.cutoff_for(row)
            place = axis.place(cutoff, row), float(policy.cost)
            names.setdefault(place, []).append(tr("{name}, before review", name=name) if option.results.tiers else name)
    return [Point(x, y, "muted", 4.5, " · ".join(each)) for (x, y), each in names.items()]
