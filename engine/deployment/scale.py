"""This module checks that later scores are on the scale that a decision was chosen on, and screens out the rest."""

import math

import numpy as np

from engine.arrays import Bools, Floats
from engine.decisions.rules import EVERYONE, BySegment
from engine.deployment.promise import Promise
from engine.skipped import is_nines
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text

LEAST_MISFIT = 0.3
"""The share of all cases that must have crossed one score, before a new range is taken for a new scale."""
FALSE_MISFITS = 0.02
MOST_CODES = 5
"""More different values than this are the tail of the scores."""


def screened(promise: Promise, scores: Floats, weights: Floats | None = None) -> Bools:
    """Which of these finite scores are real ones, and not a code such as 999 or -1.

    Raises `InputError` where they are on another scale. A drift within one scale passes.
    """
    is_score = ~np.isin(scores, _codes(promise, scores))
    if is_score.all():
        _refuse_other_scale(promise, scores, weights)
    else:
        _refuse_other_scale(promise, scores[is_score], None if weights is None else weights[is_score])
    if promise.are_probabilities:
        is_score &= ~_is_far_from_probability(scores)
    return is_score


def _is_far_from_probability(scores: Floats) -> Bools:
    """A score such as 1.02 is not, since a linear model or a similarity can overshoot."""
    return (scores <= -1) | (scores >= 2)


def _landmarks(promise: Promise) -> list[float]:
    """The scores that the decision knows, in rising order."""
    cutoffs = promise.rule.cutoffs
    return sorted([*promise.edges, *(each for each in cutoffs if each is not None and abs(each) != EVERYONE)])


def usual_codes(promise: Promise) -> list[float]:
    """List the codes among scores from 0 to 100, for a program that sees one row at a time."""
    if not all(0 <= mark <= 100 for mark in _landmarks(promise)):
        return []
    nines = [*(10**digits - 1 for digits in range(3, 10)), 999.9, 999.99, 9999.9, 9999.99]
    return [-1, *nines, *(-each for each in nines)]


def _codes(promise: Promise, scores: Floats) -> list[float]:
    """A few round values that lie far from all the others, where those are probabilities or percentages."""
    marks = _landmarks(promise)
    if not all(0 <= mark <= 100 for mark in marks):
        return []
    top = 1 if promise.are_probabilities or all(mark <= 1 for mark in marks) else 100
    is_far = _is_far_from_probability(scores) if top == 1 else (scores <= -1) | (scores > top)
    far: list[float] = np.unique(scores[is_far]).tolist()
    if not 0 < len(far) <= MOST_CODES or is_far.all():
        return []
    rest = scores[~is_far]
    is_graded = top == 1 and bool((rest != rest.round()).any())
    is_bounded = promise.are_probabilities or (rest.min() >= 0 and rest.max() <= top)

    def is_code(value: float) -> bool:
        if is_nines(value) and (is_graded or abs(value) >= 999):
            return True
        is_whole_among_probabilities = is_graded and value.is_integer() and promise.are_probabilities is not False
        was_real = top == 1 and promise.are_probabilities is False  # as among scores of -1, 0 and 1
        return bool(is_bounded) and ((value == -1 and not was_real) or is_whole_among_probabilities)

    codes = list(filter(is_code, far))
    return codes if codes == far or promise.are_probabilities else [each for each in codes if abs(each) >= 999]


def _refuse_other_scale(promise: Promise, scores: Floats, weights: Floats | None) -> None:
    low, high = float(scores.min()), float(scores.max())
    if cause := _other_scale(promise, scores, weights, low, high):
        found = Text(
            "The scores are on another scale than the decision's: they run from {low} to {high}.",
            low=numbers.cutoff(float(f"{low:.4g}")),
            high=numbers.cutoff(float(f"{high:.4g}")),
        )
        advice = Text("Give the scores on the earlier scale, or choose a new cutoff on this one.")
        raise InputError("other_scale", found, cause, advice)


def _other_scale(promise: Promise, scores: Floats, weights: Floats | None, low: float, high: float) -> Text | None:
    """It takes both a range that the earlier scores did not have, and most of the cases in other places."""
    marks, bands = _landmarks(promise), promise.measures.bands
    is_unit = all(0 <= mark <= 1 for mark in marks)
    if promise.are_probabilities or (promise.are_probabilities is None and is_unit):
        if low >= -0.5 and high <= 1.5:
            return None
        is_sure = promise.are_probabilities or bands[0].share + bands[-1].share < 0.25
        is_mostly_outside = np.count_nonzero((scores < 0) | (scores > 1)) >= len(scores) / 2
        if not ((is_sure and is_mostly_outside) or _is_misfit(promise, scores, weights)):
            return None
        if low < 0:
            return Text("They look like logits, and the decision was chosen on probabilities from 0 to 1.")
        if high <= 100:
            return Text("They look like percentages, and the decision was chosen on probabilities from 0 to 1.")
        return Text("The decision was chosen on probabilities from 0 to 1.")
    if not marks:
        return None
    if low >= 0 and high <= 1 and (scores != scores.round()).any():
        was_wider = marks[0] < -0.5 or marks[-1] > 1.5
        if not _is_misfit(promise, scores, weights) or (not was_wider and _is_misfit(promise, scores * 100, weights)):
            return None
        if marks[0] < 0:
            return Text("They look like probabilities, and the decision seems to have been chosen on logits.")
        if marks[-1] <= 100:
            return Text("They look like probabilities, and the decision seems to have been chosen on percentages.")
    elif len(promise.edges) < 4 or not (_is_mostly_beyond(marks, scores) and _is_misfit(promise, scores, weights)):
        return None
    return Text(
        "The decision was chosen on scores of which most lay from {low} to {high}.",
        low=numbers.cutoff(float(f"{marks[0]:.4g}")),
        high=numbers.cutoff(float(f"{marks[-1]:.4g}")),
    )


def _is_mostly_beyond(marks: list[float], scores: Floats) -> bool:
    """Whether most scores are far from the earlier ones, or none is negative where nearly all were."""
    if marks[-1] < 0 <= scores.min() and len(scores) >= 10:
        return True
    reach = 2 * (marks[-1] - marks[0])
    floor = max(marks[0] - reach, marks[0] / 4) if marks[0] > 0 else marks[0] - reach
    return bool(np.count_nonzero((scores < floor) | (scores > marks[-1] + reach)) > len(scores) / 2)


def _is_misfit(promise: Promise, scores: Floats, weights: Floats | None) -> bool:
    """Kolmogorov and Smirnov's test, at the scores whose shares the decision holds."""
    before, rule = promise.measures, promise.rule
    lasts = [*np.multiply(promise.edges, rule.sign), *rule.last_keys]
    shares = [*np.cumsum([band.share for band in before.bands[:-1]]), before.acted.value, before.listed.value]
    if isinstance(rule, BySegment):  # no one score parts its flagged cases from the others
        lasts, shares = lasts[:-2], shares[:-2]
    keys, weights = scores * rule.sign, weights if weights is not None and weights.any() else None
    gaps = (abs(np.average(keys <= last, weights=weights) - share) for last, share in zip(lasts, shares, strict=True))
    gap = max(gaps, default=0)
    chance = math.sqrt(math.log(2 / FALSE_MISFITS) / 2 * (1 / len(scores) + 1 / before.base_rate.size))
    return bool(gap > max(LEAST_MISFIT, chance))
