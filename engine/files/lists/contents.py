"""What a list holds: its cases, the columns that it makes from them, and the names of all its columns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.cases import Cases
from engine.counting.building import sorted_with_order
from engine.roles import ROLES, holding

BLOCK = 2**19
"""Rows handled at a time, so that the temporaries stay small."""


@dataclass(frozen=True)
class OwnColumn:
    name: str
    values: Callable[[Ints], NDArray[Any]]  # of these cases
    texts: tuple[str, ...] = ()  # with them, a value is an index; without, a number to show
    is_from_source: bool = False  # so it keeps its name in a clash

    def values_of(self, cases: NDArray[Any]) -> NDArray[Any]:
        """Return the columns' values as floats, or as the smallest integers that can index their texts."""
        found = np.empty(len(cases), np.min_scalar_type(len(self.texts)) if self.texts else float)
        for start in range(0, len(cases), BLOCK):
            found[start : start + BLOCK] = self.values(cases[start : start + BLOCK])
        return found


@dataclass(frozen=True, eq=False)
class Contents:
    cases: Cases
    within: Callable[[int, int], Ints]  # the listed cases from a start to a stop, counted from that start
    own: tuple[OwnColumn, ...]  # those that follow "rank" and "row"
    ranked_by: int  # the place among them of the score as given
    lower_is_positive: bool
    is_source_first: bool = False  # its columns follow the rank, so that a list to work from starts with whom
    has_unscored: bool = False  # the rows that were skipped go beside the list

    @cached_property
    def listed(self) -> NDArray[np.int32]:
        starts = range(0, len(self.cases.scores), BLOCK)
        return np.concatenate([(self.within(start, start + BLOCK) + start).astype(np.int32) for start in starts])

    def ranks(self) -> NDArray[np.int32]:
        """Rank the listed cases, from 1 for the most likely. Cases that tie keep their order."""
        listed = self.listed
        keys = self.own[self.ranked_by].values_of(listed)
        keys *= 1 if self.lower_is_positive else -1
        keys += 0.0  # so that 0 and -0 tie
        ranks = np.empty_like(listed)
        ranks[sorted_with_order(keys)[1]] = np.arange(1, len(listed) + 1, dtype=np.int32)
        return ranks


def size_columns(cases: Cases) -> list[OwnColumn]:
    shown = [getattr(cases.reading, role) for role in holding("scores")]
    sizes = [(getattr(cases.reading, role) or role, cases.columns.get(ROLES[role].column)) for role in holding("sizes")]
    return [
        OwnColumn(name, values.__getitem__, is_from_source=True)
        for name, values in sizes
        if isinstance(values, np.ndarray) and name not in shown
    ]


def headings(own: tuple[OwnColumn, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """Distinct even where case is ignored. The source keeps its names, and ours become "rank (Cutline)"."""
    theirs = {name.casefold() for name in (*(each.name for each in own if each.is_from_source), *others)}
    ours = [("rank", False), ("row", False), *((each.name, each.is_from_source) for each in own)]
    names = [f"{name} (Cutline)" if not kept and name.casefold() in theirs else name for name, kept in ours]
    distinct: dict[str, str] = {}
    for name in (*names, *others):
        unique, times = name, 1
        while unique.casefold() in distinct or (unique != name and unique.casefold() in theirs):
            times += 1
            unique = f"{name} ({times})"
        distinct[unique.casefold()] = unique
    return tuple(distinct.values())
