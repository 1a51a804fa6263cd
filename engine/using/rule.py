"""What a decision does to a score: one or two cutoffs on the scores as they come."""

import sys
from bisect import bisect_left
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.analysis.results import Results
from engine.arrays import Floats
from engine.widened import narrowed

ACT, REVIEW, IGNORE = range(3)
EVERYONE = sys.float_info.max
"""The size of a cutoff that every score passes."""


@dataclass(frozen=True)
class Rule:
    """A power or a repair keeps the scores' order, so it is already worked into these cutoffs."""

    cutoff: float | None  # None: flag nobody
    review_cutoff: float | None = None  # None: no tiers
    lower_is_positive: bool = False

    @property
    def sign(self) -> float:
        """A score times this is its key, which rises from the most likely case."""
        return 1.0 if self.lower_is_positive else -1.0

    @property
    def last_keys(self) -> Floats:
        """Those of the first two tiers."""
        acted = -np.inf if self.cutoff is None else self.cutoff * self.sign
        return np.array([acted, acted if self.review_cutoff is None else self.review_cutoff * self.sign])

    def tiers(self, scores: Floats) -> NDArray[np.uint8]:
        """`ACT`, `REVIEW` or `IGNORE` for each."""
        keys, (acted, reviewed) = scores * self.sign, self.last_keys
        tiers: NDArray[np.uint8] = (keys > acted).view(np.uint8) + (keys > reviewed)
        return tiers

    def taking_in_narrowed(self) -> "Rule":
        """A cutoff that is a widened float32, such as 0.400000006, must pass that score when it is read as 0.4."""

        def wider(cutoff: float | None) -> float | None:
            if cutoff is None:
                return None
            return max(cutoff, float(narrowed(np.array([cutoff], float))[0]), key=lambda each: each * self.sign)

        return replace(self, cutoff=wider(self.cutoff), review_cutoff=wider(self.review_cutoff))


def rule_of(results: Results) -> Rule:
    chosen, given = results.settings, results.study.given.main.sweep
    return Rule(_as_given(results, chosen.cutoff), _as_given(results, chosen.review_cutoff), given.lower_is_positive)


def _as_given(results: Results, cutoff: float | None) -> float | None:
    study, given = results.study, results.study.given.main.sweep
    power, bound = study.preparation.power, cutoff
    if cutoff is None or (power == 1 and not study.preparation.repaired):
        return cutoff
    if study.preparation.repaired:
        stairs = int(np.count_nonzero(study.repair.rates >= cutoff))
        if stairs in (0, len(study.repair.rates)):
            return EVERYONE * given.sign if stairs else None
        bound = float(study.repair.last_keys[stairs - 1]) * given.sign + 0.0
    if power != 1 and bound is not None:
        bound = _before_power(bound, power, given.lower_is_positive)
    # A vectorized power can be off by a last bit, and the rule must split these very cases as the tiles do.
    is_alike = given.row_at(bound) == given.row_at(same_split := results.as_given(cutoff))
    return bound if is_alike else same_split


def _before_power(cutoff: float, power: float, is_lower: bool) -> float | None:
    """The last score from 0 to 1 that passes `cutoff` once it is raised to the power."""

    def score(bits: int) -> Floats:
        return np.array([bits], np.int64).view(np.float64)

    def is_above(bits: int) -> bool:
        raised = (score(bits) ** power)[0]
        return bool(raised > cutoff if is_lower else raised >= cutoff)

    every = range(int(np.float64(1).view(np.int64)) + 1)  # doubles rise with their bits
    last = bisect_left(every, True, key=is_above) - is_lower
    return float(score(last)[0]) if last in every else None
