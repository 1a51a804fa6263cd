"""The tests for a segment that the model serves worse than the rest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from engine.counting.sweep import Sweep
from engine.statistics.evidence import Evidence, RateName
from engine.statistics.gaps import Gap, find_gaps
from engine.statistics.intervals import SIGNIFICANCE, holm, lower_tail
from engine.statistics.model import Model
from engine.statistics.ranking import Auc, typical_variance

MOST_SEGMENTS = 50
FEWEST_TO_JUDGE = 20
"""Of each class. With fewer, DeLong's variance is too rough to test with."""
FEWEST_FOR_OWN_VARIANCE = 50
ERROR_RATES: tuple[RateName, ...] = ("recall", "false_positive_rate")
MOST_ROUNDS = 4
"""Of taking a segment out of the rest and testing again, which is done at every move of the cutoff."""
SMALLEST_GAP = 0.02
"""With millions of cases any gap in AUC is significant; one below this is not worth pointing out."""

_Gaps = dict[tuple[str, RateName], Gap]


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

    def against(name: str, among: list[str]) -> tuple[float, float]:
        """Return the mean AUC of the others, and the chance of falling so far below it."""
        others = [other for other in among if other != name]
        rest = fmean(aucs[other].value for other in others)
        gap, shared = rest - aucs[name].value, fmean(aucs[each].value for each in (name, *others))
        own, *theirs = (_variance(aucs[each], shared, *sizes[each]) for each in (name, *others))
        spread = math.sqrt(own + fmean(theirs) / len(theirs))
        return rest, lower_tail(-gap / spread) if spread else float(gap <= 0)

    def verdicts(tests: dict[str, tuple[float, float]]) -> dict[str, Verdict]:
        adjusted = holm([p_value for _, p_value in tests.values()])
        return {
            name: Verdict(rest, p_value, p_value < SIGNIFICANCE and rest - aucs[name].value >= SMALLEST_GAP)
            for (name, (rest, _)), p_value in zip(tests.items(), adjusted, strict=True)
        }

    left = [name for name in large if len(aucs) > 1 and is_large_enough(*_size_of_rest(whole, segments, name))]
    tests = {name: against(name, large if len(large) > 1 else list(aucs)) for name in left}
    now = verdicts(tests)
    found = {name: replace(verdict, is_weak=False) for name, verdict in now.items()}
    while len(left) > 2 and any(verdict.is_weak for verdict in now.values()):
        # The one that stands out most may be a strong one, beside which the others only look weak.
        differing = [name for name in left if now[name].is_weak or tests[name][1] > 1 - SIGNIFICANCE / len(left)]
        odd = max(differing, key=lambda name: abs(tests[name][0] - aucs[name].value))
        found[odd] = now[odd]
        left.remove(odd)
        tests = {name: against(name, left) for name in left}
        now = verdicts(tests)
    return found | {name: verdict for name, verdict in now.items() if verdict.is_weak}


def _size_of_rest(whole: Sweep, segments: Mapping[str, Model], name: str) -> list[float]:
    if whole.weights is None and whole.repeats is None:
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
    rates: tuple[RateName, ...] = ("flag_rate", *ERROR_RATES)
    gaps = _named_in_turn(whole, segments, ERROR_RATES) | _named_in_turn(whole, segments, ("flag_rate",))
    return {name: RateGaps(*(gaps.get((name, rate)) for rate in rates)) for name in segments}


def _named_in_turn(whole: Evidence, segments: Mapping[str, Evidence], rates: tuple[RateName, ...]) -> _Gaps:
    """Name the segment that differs most, take it out of the rest, and test the others again.

    Otherwise one odd segment would make all the others differ from their rest. A segment that is not named keeps its
    figures against all other cases.
    """
    left = {name: own.within(whole) for name, own in segments.items()}

    def test() -> _Gaps:
        rests = {name: whole.without(own) for name, own in left.items()}
        return find_gaps(
            {(name, rate): (left[name].share(rate), rests[name].share(rate)) for name in left for rate in rates}
        )

    now = test()
    found = {key: replace(gap, is_explained=True) if gap.is_clear else gap for key, gap in now.items()}
    for _ in range(MOST_ROUNDS):
        if not (clear := {key: gap for key, gap in now.items() if gap.is_clear}):
            break
        if len(left) == 2:
            odd = _worse_off(now, clear)
        else:
            odd, _rate = max(clear, key=lambda key: _surprise(clear[key]))
        found |= {key: gap for key, gap in now.items() if key[0] == odd}
        whole = whole.without(left.pop(odd))
        now = test() if len(left) > 1 else {}
    return found | {key: gap for key, gap in now.items() if gap.is_clear}


def _surprise(gap: Gap) -> float:
    """Rank gaps by their chi-square, since with many cases all their p-values are 0."""
    pooled = (gap.own.part + gap.other.part) / (gap.own.whole + gap.other.whole)
    return gap.difference**2 / (pooled * (1 - pooled) * (1 / gap.own.whole + 1 / gap.other.whole))


def _worse_off(gaps: _Gaps, clear: _Gaps) -> str:
    """Choose one of two segments, which share every gap: one with clearly more errors, and then the most in all."""
    excess = {key: -gap.difference if key[1] == "recall" else gap.difference for key, gap in gaps.items()}
    harmed = [name for name, rate in clear if excess[name, rate] > 0]
    return max(harmed, key=lambda name: sum(more for key, more in excess.items() if key[0] == name))
