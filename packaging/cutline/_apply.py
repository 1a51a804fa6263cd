"""A saved decision on a caller's scores."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def apply(decision: str | PathLike[str], scores: Iterable[Any], *, reviewed: bool = False) -> "NDArray[np.bool_]":
    """Whether the decision in a .cutline file flags each score, in their order. It does not import Qt.

    The scores are the model's own for the positive class: any saved power, repair or direction is applied here.
    A missing or infinite one is not flagged, with a warning. With `reviewed`, the cases that the decision's tiers
    send to a person are True too. Raises `ValueError` for a file or scores that cannot be used.
    """
    import warnings

    import numpy as np

    from cutline import _handover
    from cutline._call import as_value_errors
    from cutline._private import engine

    values = _handover.doubles(scores, "scores")
    with as_value_errors():
        rule = engine("source").open_decision(Path(decision)).rule
    is_usable = np.isfinite(values)
    if unusable := len(values) - int(is_usable.sum()):
        warnings.warn(f"Scores that are missing or infinite are not flagged. There are {unusable:,}.", stacklevel=2)
    flags: NDArray[np.bool_] = (rule.tiers(values) <= int(reviewed)) & is_usable
    return flags
