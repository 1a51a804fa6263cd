"""The pinned options on the cost curve."""

from engine.analysis.results import Results
from engine.geometry.axis import Axis
from ui.plots.shapes import Shape


def pins_key(results: Results) -> object:
    """What the pins depend on, besides the plan."""
    return None


def pin_points(results: Results, axis: Axis) -> list[Shape]:
    return []
