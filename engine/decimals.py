"""Numbers as people type them. A float stands for the shortest decimal that prints as it."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count

import numpy as np

from engine.arrays import Floats


def as_decimal(value: float) -> Fraction:
    """0.3 as three tenths, not as the binary fraction nearest to it."""
    return _as_decimal(float(value))


@lru_cache(1024)
def _as_decimal(value: float) -> Fraction:
    return Fraction(Decimal(repr(value)))


def multiples(factors: Floats, unit: Fraction) -> Floats:
    """Whole `factors` times `unit`, each the float that its decimal reads as: 0.35, not 35 * 0.01."""
    largest = int(np.abs(factors).max(initial=0)) * unit.numerator
    if max(largest, unit.numerator) < 2**53 and float(min(unit.denominator, 10**23)) == unit.denominator:
        return factors * unit.numerator / unit.denominator  # exact operands: one correct rounding
    return np.array([float(int(factor) * unit) for factor in factors])


def round_unit(least: float) -> Fraction:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least` (above 0)."""
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(power * lead for lead in (1, 2, 5, 10) if power * lead >= least * (1 - 1e-9))


def round_values(low: float, high: float, unit: Fraction) -> Floats:
    """Return the multiples of `unit` from `low` to `high`."""
    first, last = math.ceil(as_decimal(low) / unit), math.floor(as_decimal(high) / unit)
    if max(abs(first), abs(last)) >= 2**53:
        return np.array([float(factor * unit) for factor in range(first, last + 1)])
    return multiples(np.arange(first, last + 1, dtype=np.float64), unit)


def shortest_between(inside: float, outside: float, step: float | None = None) -> float:
    """The decimal with the fewest places from `inside` up to, but not including, `outside`.

    Of several it is the nearest to the middle, ties upward; where `outside` is infinite, the nearest
    to `inside`. With a `step` it is a multiple of that, and the gap must hold one.
    """
    edge = as_decimal(inside)
    middle = (edge + as_decimal(outside)) / 2 if math.isfinite(outside) else edge
    grain = as_decimal(step) if step else None
    for places in count():
        unit = Fraction(1, 10**places)
        if grain:
            unit = grain * (unit / grain).numerator  # the least common multiple of the two
        whole = middle.denominator * unit.numerator
        below, part = divmod(middle.numerator * unit.denominator, whole)
        for factor in (below + 1, below) if 2 * part >= whole else (below, below + 1):
            value = factor * unit.numerator / unit.denominator
            if inside <= value < outside or outside < value <= inside:
                return value
        if unit == grain:
            break
    raise ValueError(f"no multiple of {step} lies between {inside} and {outside}")
