"""The tests for a segment that the model serves worse than the rest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from engine.counting.sweep import Sweep
from engine.statistics.evidence import Evidence, Proportion, RateName
from engine.statistics.gaps import Gap, find_gaps
from engine.statistics.intervals import SIGNIFICANCE, holm, lower_tail
from engine.statistics.model import Model
from engine.statistics.ranking import Auc, typical_variance

MOST_SEGMENTS = 50
FEWEST_TO_JUDGE = 20
"""Of each class. With fewer, DeLong's variance is too rough to test with."""
FEWEST_FOR_OWN_VARIANCE = 50
ERROR_RATES: tuple[RateName, ...] = ("recall", "false_positive_rate")
SMALLEST_GAP = 0.02
"""With millions of cases any gap in AUC is significant; one below this is not worth pointing out."""


@dataclass(frozen=True)
class Verdict:
    """A verdict compares a segment's AUC with the mean of the other segments' AUCs.

    The AUC of their pooled cases would not do: it gains from any difference between their base rates.
    """

    rest_auc: float
    p_value: float  # one-sided, after Holm's correction
    is_weak: bool


def is_large_enough(positives: float, negatives: float) -> bool:
    return min(positives, negatives) >= FEWEST_TO_JUDGE


def judge_segments(whole: Sweep, segments: Mapping[str, Model]) -> dict[str, Verdict]:
    """A verdict for each segment that, like the rest without it, is large enough to judge."""
    aucs = {name: model.auc for name, model in segments.items() if model.auc}
    sizes = {name: segments[name].sweep.effective_sizes for name in aucs}
    large = [name for name in aucs if is_large_enough(*sizes[name])]
    tests: dict[str, tuple[float, float, float]] = {}
    for name in large:
        others = [other for other in (large if len(large) > 1 else aucs) if other != name]
        if others and is_large_enough(*_size_of_rest(whole, segments, name)):
            rest = fmean(aucs[other].value for other in others)
            gap, shared = rest - aucs[name].value, fmean(aucs[each].value for each in (name, *others))
            own, *theirs = (_variance(aucs[each], shared, *sizes[each]) for each in (name, *others))
            spread = math.sqrt(own + fmean(theirs) / len(theirs))
            tests[name] = (rest, gap, lower_tail(-gap / spread) if spread else float(gap <= 0))
    adjusted = holm([p_value for _, _, p_value in tests.values()])
    return {
        name: Verdict(rest_auc, p_value, p_value < SIGNIFICANCE and gap >= SMALLEST_GAP)
        for (name, (rest_auc, gap, _)), p_value in zip(tests.items(), adjusted, strict=True)
    }


def _size_of_rest(whole: Sweep, segments: Mapping[str, Model], name: str) -> list[float]:
    if whole.weights is None:
        return [whole.positives - segments[name].sweep.positives, whole.negatives - segments[name].sweep.negatives]
    return [
        sum(each.sweep.effective_sizes[side] for other, each in segments.items() if other != name) for side in (0, 1)
    ]


def _variance(auc: Auc, shared: float, positives: float, negatives: float) -> float:
    """A small segment with a lucky AUC understates its own variance, so it gets at least the typical one."""
    is_small = min(positives, negatives) < FEWEST_FOR_OWN_VARIANCE
    return max(auc.variance or 0.0, typical_variance(shared, positives, negatives) if is_small else 0.0)


@dataclass(frozen=True)
class RateGaps:
    """Each of a segment's rates is compared with that of all other cases. A gap is None if a side has no such case."""

    flag_rate: Gap | None
    recall: Gap | None
    false_positive_rate: Gap | None

    @property
    def has_error_gap(self) -> bool:
        """The flag rate is no error: it should differ where the base rate does."""
        return any(gap.is_clear for gap in (self.recall, self.false_positive_rate) if gap)


def compare_rates(whole: Evidence, segments: Mapping[str, Evidence]) -> dict[str, RateGaps]:
    """The two error rates of all the segments are one family of tests."""
    rests = {name: whole.without(own) for name, own in segments.items()}

    def pair(name: str, rate: RateName) -> tuple[Proportion, Proportion]:
        return segments[name].share(rate), rests[name].share(rate)

    errors = find_gaps({(name, rate): pair(name, rate) for name in segments for rate in ERROR_RATES})
    flags = find_gaps({name: pair(name, "flag_rate") for name in segments})
    return {name: RateGaps(flags.get(name), *(errors.get((name, rate)) for rate in ERROR_RATES)) for name in segments}
