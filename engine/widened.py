"""This module recognises float32 scores that arrive with more digits, as 0.699999988 does for 0.7."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats

_BLOCK = 2**16
_GLANCE = 64
_LEAST_DIGITS_OF_PROOF = 6
"""True doubles pass for float32 once in ten to this power, at most."""
_POWERS = np.array([float(10**power) for power in range(23)])  # those that a double holds exactly


class _Writing(NamedTuple):
    """How a program writes numbers: with so many digits in all, or so many after the point."""

    digits: int
    is_fixed: bool

    def places(self, values: Floats) -> Floats:
        if self.is_fixed:
            return np.full(len(values), float(self.digits))
        places: Floats = self.digits - 1 - np.floor(np.log10(abs(values)))
        return places


_WRITINGS = (
    *(_Writing(digits, False) for digits in range(15, 8, -1)),
    *(_Writing(digits, True) for digits in range(15, 7, -1)),
)


def narrowed(scores: Floats) -> Floats:
    """The scores as their float32 prints, if all those with many digits prove to be float32. Otherwise, themselves."""
    if _writing(_long(scores[:_GLANCE])) is None:
        return scores
    long = np.concatenate([_long(scores[at : at + _BLOCK]) for at in range(0, len(scores) or 1, _BLOCK)])
    if not len(long) or _writing(long[:_GLANCE]) is None:
        return scores
    long = np.unique(long)
    if (writing := _writing(long)) is None or not _is_proof(long, writing.places(long)):
        return scores
    plain = scores.copy()
    for at in range(0, len(plain), _BLOCK):
        block = plain[at : at + _BLOCK]
        is_long = _is_long(block)
        block[is_long] = _shortest(block[is_long])
    return plain


def _is_long(values: Floats) -> Bools:
    with np.errstate(over="ignore"):
        is_long: Bools = (np.rint(values * 1e6) / 1e6 != values) & (abs(values) < 2**24)
    return is_long


def _long(values: Floats) -> Floats:
    return values[_is_long(values)]


def _rounded(values: Floats, places: Floats) -> Floats:
    """The doubles nearest to the decimals with so many places."""
    powers = _POWERS[places.clip(0, len(_POWERS) - 1).astype(np.intp)]
    rounded: Floats = np.rint(values * powers) / powers
    for at in np.flatnonzero(places >= len(_POWERS)):
        rounded[at] = round(float(values[at]), int(places[at]))
    return rounded


def _writing(values: Floats) -> _Writing | None:
    """The finest way of writing float32 that gives all these values."""
    singles = values.astype(np.float32).astype(np.float64)
    gaps, slack = abs(singles - values), 2 * np.spacing(abs(values))
    for writing in _WRITINGS:
        if (gaps[:_GLANCE] > 0.5 * 10 ** -writing.places(values[:_GLANCE]) + slack[:_GLANCE]).any():
            continue
        places = writing.places(values)
        # Past 15 digits a value may be the float32 itself, so only a shorter one must end where its writing does.
        is_cut = (gaps <= 1e-14 * abs(values)) | (abs(_rounded(values, places) - values) <= slack)
        if (is_cut & (gaps <= 0.5 * 10**-places + slack)).all():
            return writing
    return None


def _is_proof(distinct: Floats, places: Floats) -> bool:
    """A fraction such as 513/1024 is a float32 as well as a true double, and so proves nothing."""
    singles = distinct.astype(np.float32)
    is_informative = (singles.view(np.uint32) & 0xFF != 0) & (distinct * 2**12 % 1 != 0)
    digits = (np.log10(np.spacing(abs(singles)), dtype=np.float64) + places)[is_informative].clip(0).sum()
    if digits >= _LEAST_DIGITS_OF_PROOF:
        return True
    informative = distinct[is_informative]
    return bool((informative.round(4).astype(np.float32) == singles[is_informative]).any())


def _shortest(values: Floats) -> Floats:
    singles = values.astype(np.float32)
    shortest, left = singles.astype(np.float64), np.flatnonzero(singles)
    places = _Writing(6, False).places(shortest[left])
    while len(left):  # nine digits tell any two float32 apart
        rounded = _rounded(shortest[left], places)
        is_same = rounded.astype(np.float32) == singles[left]
        shortest[left[is_same]] = rounded[is_same]
        left, places = left[~is_same], places[~is_same] + 1
    return shortest
