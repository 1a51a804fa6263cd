"""A saved decision on a caller's scores."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def apply(
    decision: str | PathLike[str],
    scores: Iterable[Any],
    *,
    reviewed: bool = False,
    segments: Iterable[Any] | None = None,
) -> "NDArray[np.bool_]":
    """Whether the decision in a .cutline file flags each score, in their order. It does not import Qt.

    The scores are the model's own for the positive class: any saved power, repair or direction is applied here.
    A missing or infinite one is not flagged, with a warning, and nor is a code such as 999 among probabilities.
    With `reviewed`, the cases that the decision's tiers send to a person are True too. Raises `ValueError` for a
    file or scores that cannot be used, such as scores on another scale. A decision with a cutoff for each segment
    also needs the `segments`, one for each score.
    """
    import warnings

    import numpy as np

    from cutline import _handover
    from cutline._call import as_value_errors
    from cutline._private import engine

    values = _handover.doubles(scores, "scores")
    is_finite = np.isfinite(values)
    is_usable = is_finite.copy()
    with as_value_errors():
        promise = engine("source").open_decision(Path(decision))
        if is_finite.any():
            is_usable[is_finite] = engine("deployment.scale").screened(promise, values[is_finite])
    groups = None
    if column := promise.reading.segment:
        texts = [] if segments is None else [_segment_name(each) for each in segments]
        if len(texts) != len(values):
            raise ValueError(f'This decision has a cutoff for each "{column}". Give segments, one for each score.')
        names, places = np.unique(texts, return_inverse=True)
        groups = engine("cases").Categories(places, tuple(names.tolist()))
    values[is_usable] = engine("widened").narrowed(values[is_usable])
    if codes := int(is_finite.sum() - is_usable.sum()):
        warnings.warn(f"Codes in place of a score are not flagged. There are {codes:,}.", stacklevel=2)
    if unusable := len(values) - int(is_finite.sum()):
        warnings.warn(f"Scores that are missing or infinite are not flagged. There are {unusable:,}.", stacklevel=2)
    flags: NDArray[np.bool_] = (promise.rule.assign(values, groups) <= int(reviewed)) & is_usable
    return flags


def _segment_name(value: Any) -> str:
    """Spell a value as the same cell of a table is read."""
    text = "" if value is None or value != value else str(value)
    return " ".join(text.split()) or "(blank)"
