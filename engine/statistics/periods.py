"""This module parts dated cases into calendar periods. A day is a number, counted from 1970."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from engine.arrays import Bools, Ints
from engine.cases import Categories
from engine.counting.sweep import Sweep
from engine.statistics.grouping import Grouping, group

USUAL_PERIOD = "month"
MOST_PERIODS = 400
_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SINCE_MONDAY = 3
"""The first day of 1970 was a Thursday."""


def _numbers(days: Ints, period: str) -> Ints:
    if period in _DAYS:
        return (days + _SINCE_MONDAY) // _DAYS[period]
    return days.astype("M8[D]").astype("M8[M]").astype(np.int64) // _MONTHS[period]


def _first_day(number: int, period: str) -> int:
    if period in _DAYS:
        return number * _DAYS[period] - _SINCE_MONDAY
    return int(np.datetime64(number * _MONTHS[period], "M").astype("M8[D]").astype(np.int64))


def _name(number: int, period: str) -> str:
    day = np.datetime64(_first_day(number, period), "D").item()
    forms = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "quarter": f"%Y-Q{number % 4 + 1}", "year": "%Y"}
    return format(day, forms[period])


def distinct_days(dates: Ints) -> Ints:
    first = int(dates.min())
    is_present = np.zeros(int(dates.max()) - first + 1, bool)
    is_present[dates - first] = True
    return np.flatnonzero(is_present) + first


def by_period(column: str, dates: Ints, period: str, count: Callable[[Ints], Sweep]) -> Grouping[Sweep]:
    """Part the rows by period, in order of time. Where there would be too many, a longer period is taken."""
    first, present, kinds = int(dates.min()), distinct_days(dates), [*_DAYS, *_MONTHS]
    for kind in kinds[kinds.index(period) :]:
        numbers, codes = np.unique(_numbers(present, kind), return_inverse=True)
        if len(numbers) <= MOST_PERIODS:
            break
    code_of_day = np.zeros(present[-1] - first + 1, np.int16)
    code_of_day[present - first] = codes
    names = tuple(_name(number, kind) for number in numbers.tolist())
    return group(column, Categories(code_of_day[dates - first], names), None, len(names), count)


def periods_covered(days: Ints, period: str) -> Fraction:
    """Return how many periods these distinct days cover. The last stands for as long as the usual gap between two.

    Periods with no case are left out, unless the dates are further apart than a period. A tenth of a period more or
    less than a whole number is taken for a weekend or a short month.
    """
    if len(days) == 1:
        return Fraction(1)
    gap, numbers = int(np.median(np.diff(days))), _numbers(days, period)

    def place(day: int) -> Fraction:
        number = int(_numbers(np.array([day]), period)[0])
        start, end = _first_day(number, period), _first_day(number + 1, period)
        return number + Fraction(day - start, end - start)

    covered = place(int(days[-1]) + gap) - place(int(days[0]))
    if np.median(steps := np.diff(numbers)) <= 1:
        covered -= int(np.maximum(steps - 1, 0).sum())
    return Fraction(round(covered)) if round(covered) and abs(covered - round(covered)) <= 0.11 else covered


def earlier_rows(dates: Ints, counts: Ints | None, test_share: float) -> Bools:
    """Say which rows stay when the latest are held out. No day is parted, so the share is met only nearly."""
    first = int(dates.min())
    sizes = np.bincount(dates - first, counts).cumsum()
    last = np.abs(sizes[:-1] - (1 - test_share) * sizes[-1]).argmin() if len(sizes) > 1 else 0
    return np.asarray(dates <= first + last)
