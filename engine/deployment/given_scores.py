"""This module restates a decision's rule for the scores as they come, so that it holds for new cases too."""

from bisect import bisect_left

import numpy as np

from engine.analysis.results import Results
from engine.arrays import Floats
from engine.decisions.rules import EVERYONE, Rule
from engine.widened import narrowed


def rule_for_new_cases(results: Results) -> Rule:
    """A power or a repair keeps the scores' order, so it is worked into the cutoffs."""
    is_lower = results.study.given.main.sweep.lower_is_positive
    return results.decision.rule.restated(lambda cutoff: _as_given(results, cutoff), is_lower)


def taking_in_narrowed(rule: Rule) -> Rule:
    """A cutoff that is a widened float32, such as 0.400000006, must pass that score when it is read as 0.4."""

    def wider(cutoff: float | None) -> float | None:
        if cutoff is None:
            return None
        return max(cutoff, float(narrowed(np.array([cutoff], float))[0]), key=lambda each: each * rule.sign)

    return rule.restated(wider, rule.lower_is_positive)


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
    is_alike = given.row_at(bound) == given.row_at(same_split := results.study.as_given(cutoff))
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
