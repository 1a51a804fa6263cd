"""This module measures how much the observed cases say about a rate, whatever weight each carries."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.counting.ledger import Ledger
from engine.counting.outcomes import CELLS, Outcomes, rate
from engine.statistics.intervals import Interval, Z, wilson

RateName = Literal["base_rate", "flag_rate", "precision", "npv", "recall", "specificity", "false_positive_rate"]

_MADE_OF: dict[RateName, tuple[list[int], list[int]]] = {
    "base_rate": ([0, 2], [1, 3]),
    "flag_rate": ([0, 1], [2, 3]),
    "precision": ([0], [1]),
    "npv": ([3], [2]),
    "recall": ([0], [2]),
    "specificity": ([3], [1]),
    "false_positive_rate": ([1], [3]),
}
"""The places in `CELLS` of a rate's part, and of the rest of its whole."""


@dataclass(frozen=True)
class Proportion:
    """A proportion is `part` of `whole` observed cases. With weights, both are effective sample sizes."""

    part: float
    whole: float
    is_certain: bool = False  # the rule alone fixes it, so no other sample could give another

    @property
    def value(self) -> float | None:
        return rate(self.part, self.whole)

    @property
    def interval(self) -> Interval | None:
        return self.interval_at(Z)

    def interval_at(self, z: float) -> Interval | None:
        if self.is_certain and self.value is not None:
            return self.value, self.value
        return wilson(self.part, self.whole, z)


@dataclass(frozen=True, eq=False)
class Evidence:
    """The observed outcomes of a cutoff. Where cases differ in weight, each cell has their sum and its square's."""

    rows: Outcomes
    sums: Floats | None = None  # (2, cell)
    flags_nobody: bool = False  # whatever the score, unlike a cutoff that these cases happen not to reach
    effect: Callable[[RateName], float] | None = None  # the design effect of each rate, where cases repeat

    def without(self, part: "Evidence") -> "Evidence":
        rows = Outcomes(*(self.rows.count(cell) - part.rows.count(cell) for cell in CELLS))
        if self.sums is None or part.sums is None:
            return Evidence(rows, effect=self.effect)
        sums = self.sums - part.sums
        return Evidence(rows, np.where(sums > 1e-12 * self.sums, sums, 0), effect=self.effect)

    def towards(self, longer: "Evidence", share: float) -> "Evidence":
        """Take in a random share of the cases that a longer list adds."""
        return replace(longer, sums=(1 - share) * self._sums + share * longer._sums)

    @property
    def _sums(self) -> Floats:
        return np.array([[self.rows.count(cell) for cell in CELLS]] * 2, float) if self.sums is None else self.sums

    def within(self, whole: "Evidence") -> "Evidence":
        """Give a segment at least the design effects of all cases, since its few customers may understate its own."""
        own, least = self.effect, whole.effect
        return replace(self, effect=lambda name: max(own(name), least(name))) if own and least else self

    def share(self, name: RateName) -> Proportion:
        found = self._of_unrelated_cases(name)
        if self.effect is None:
            return found
        effect = self.effect(name)
        return Proportion(found.part / effect, found.whole / effect, found.is_certain)

    def _of_unrelated_cases(self, name: RateName) -> Proportion:
        ours, theirs = _MADE_OF[name]
        is_certain = self.flags_nobody and name not in ("base_rate", "npv")
        if self.sums is None:
            count = (self.rows.tp, self.rows.fp, self.rows.fn, self.rows.tn).__getitem__
            part = sum(map(count, ours))
            return Proportion(part, part + sum(map(count, theirs)), is_certain)
        sums = self.sums.tolist()

        def side(places: list[int]) -> tuple[float, float]:
            """Return these cells' weight, and that of a typical case in them. If they are empty, others stand in."""
            weight = sum(sums[0][place] for place in places)
            pools = (places, [*places, *((place + 2) % 4 for place in places)], range(4))
            sizes = (rate(*(sum(sums[power][place] for place in pool) for power in (1, 0))) for pool in pools)
            return weight, next(filter(None, sizes), 1.0)

        return replace(effective_share(*side(ours), *side(theirs)), is_certain=is_certain)


def effective_share(part: float, part_size: float, rest: float, rest_size: float) -> Proportion:
    """Return a proportion with the weighted share's variance. A size is the weighted mean of the weights."""
    if not (total := part + rest):
        return Proportion(0, 0)
    share = part / total
    whole = total / ((1 - share) * part_size + share * rest_size)
    return Proportion(share * whole, whole)


def evidence_at(ledger: Ledger, row: int, flags_nobody: bool = False) -> Evidence:
    rows, effect = ledger.sweep.outcomes(row), _design_effects(ledger, row)
    if ledger.sweep.weights is None and ledger.scale[0] == ledger.scale[1]:
        return Evidence(rows, None, flags_nobody, effect)
    cells = ledger.masses(np.array([0, row, ledger.sweep.last_row]))
    return Evidence(rows, np.array([cells.w.T.ravel(), cells.ww.T.ravel()]), flags_nobody, effect)


def _design_effects(ledger: Ledger, row: int) -> Callable[[RateName], float] | None:
    if (repeats := ledger.sweep.repeats) is None:
        return None
    positions = ledger.sweep.flagged(np.array([0, row, ledger.sweep.last_row]))
    cells = np.eye(4).reshape(4, 2, 2).swapaxes(1, 2) * np.array(ledger.scale, float)[:, None]  # (cell, class, group)

    @cache
    def effect(name: RateName) -> float:
        part, rest = (cells[places].sum(axis=0) for places in _MADE_OF[name])
        return repeats.effect(positions, part, part + rest)

    return effect


def predictive_interval(
    ledger: Ledger, evidence: Evidence, name: Literal["precision", "npv"], z: float = Z
) -> Interval | None:
    """Return Mercaldo's logit interval of a predictive value, which takes the base rate as certain."""
    if not ledger.has_base_rate:
        return evidence.share(name).interval_at(z)
    right, wrong = evidence.share("recall"), evidence.share("false_positive_rate")
    odds = float(ledger.sizes[0] / ledger.sizes[1])
    if name == "npv":
        right, wrong, odds = *(Proportion(each.whole - each.part, each.whole) for each in (wrong, right)), 1 / odds
    if not (right.part or wrong.part):
        return None
    if right.part and wrong.part:
        odds *= right.part / right.whole / (wrong.part / wrong.whole)
        reach = math.exp(min(z * math.sqrt(sum(1 / each.part - 1 / each.whole for each in (right, wrong))), 300))
        return odds / (odds + reach), odds / (odds + 1 / reach)
    # With none of a class on this side, the log odds are infinite: take the ends of the two rates' own intervals.
    (least, most), (fewest, commonest) = right.interval_at(z) or (0, 1), wrong.interval_at(z) or (0, 1)
    return odds * least / (odds * least + commonest), odds * most / (odds * most + fewest)
