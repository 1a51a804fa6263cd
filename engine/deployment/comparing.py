"""One promised figure beside the later one, allowing for chance in both. docs/checking.md gives the tests."""

import math
from dataclasses import dataclass
from typing import Literal

from engine.deployment.control import Effect
from engine.deployment.measures import Estimate, Measures, gap_error
from engine.statistics.intervals import NORMAL, SIGNIFICANCE, Interval, Z, normal_interval

Verdict = Literal["holds", "worse", "unclear"]

MATTERS = 0.1
"""A change by less than this share of what was promised is not called one."""
RULED_OUT = 1 / 3
"""A decision holds only where losing this share of each promise can be ruled out."""
LEAST_AUC_CHANGE = 0.02
_WIDEST_MARGIN = math.log(1000)
_CHANGE_Z = NORMAL.inv_cdf(1 - 0.01 / 2)


@dataclass(frozen=True)
class PromiseComparison:
    promised: float
    actual: float | None
    interval: Interval | None  # of the actual value less the promised one
    verdict: Verdict


def compare(
    promised: Estimate,
    actual: Estimate | None,
    tests: int,
    optimism: float,
    sign: int = 1,
    stake: float | None = None,
    is_share: bool = True,
) -> PromiseComparison:
    """Judge one of so many `tests`. With a `sign` of -1, less is better.

    `stake` is what the decision gains in this figure, where that is not the whole figure.
    Two shares differ by at most 1, so their interval ends there.
    """
    if actual is None:
        return PromiseComparison(promised.value, None, None, "unclear")
    fair, error = promised.value - sign * optimism, gap_error(promised, actual)
    lost, stake = sign * (fair - actual.value), abs(fair) if stake is None else stake
    verdict: Verdict = "unclear"
    if lost > max(NORMAL.inv_cdf(1 - SIGNIFICANCE / tests) * error, MATTERS * max(abs(fair), stake)):
        verdict = "worse"
    elif lost + NORMAL.inv_cdf(1 - SIGNIFICANCE) * error <= RULED_OUT * stake:
        verdict = "holds"
    low, high = normal_interval(actual.value - promised.value, error**2)
    interval = (max(low, -1.0), min(high, 1.0)) if is_share else (low, high)
    return PromiseComparison(promised.value, actual.value, interval, verdict)


def compare_success(assumed: float, effect: Effect) -> PromiseComparison:
    found, interval = effect.share_saved, effect.share_interval
    if found is None or interval is None:
        return PromiseComparison(assumed, None, None, "unclear")
    (low, high), is_short = interval, found < (1 - MATTERS) * assumed
    verdict: Verdict = "holds" if low >= (1 - RULED_OUT) * assumed else "unclear"
    return PromiseComparison(
        assumed, found, (low - assumed, high - assumed), "worse" if is_short and high < assumed else verdict
    )


def missed(measures: Measures) -> Estimate | None:
    """The share of all cases that are positive and not listed. No action on the list can change it."""
    rate, recall = measures.base_rate, measures.recall
    if recall is None:
        return None
    variance = rate.value**2 * recall.variance + (1 - recall.value) ** 2 * rate.variance
    return Estimate(rate.value * (1 - recall.value), variance, variance * rate.size, rate.size)


def among_passed(measures: Measures) -> Estimate | None:
    """The rate of positives among the cases that are not listed."""
    misses, passed = missed(measures), 1 - measures.listed.value
    if misses is None or passed <= 1e-12:
        return None
    variance, size = misses.variance / passed**2, misses.size * passed
    return Estimate(misses.value / passed, variance, variance * size, size)


def share_gone(then: Estimate, now: Estimate) -> tuple[float, Interval] | None:
    """By what share of itself a rate has fallen, with the interval of the logarithm of their ratio.

    It is None where the samples cannot tell.
    """
    if not (then.value and now.value):
        return None
    left = now.value / then.value
    margin = Z * math.sqrt(then.variance / then.value**2 + now.variance / now.value**2)
    if margin > _WIDEST_MARGIN:
        return None
    return 1 - left, (1 - left * math.exp(margin), 1 - left * math.exp(-margin))


def changes_between(then: Measures, now: Measures) -> tuple[str, ...]:
    """List which of "base_rate", "ranking" and "calibration" differ beyond chance, and by enough to matter."""

    def differs(before: Estimate | None, after: Estimate | None, least: float) -> bool:
        if before is None or after is None:
            return False
        return abs(after.value - before.value) > max(_CHANGE_Z * gap_error(before, after), least)

    rarer = min(then.base_rate.value, 1 - then.base_rate.value)
    found = {
        "base_rate": differs(then.base_rate, now.base_rate, MATTERS * rarer),
        "ranking": differs(then.auc, now.auc, LEAST_AUC_CHANGE),
        "calibration": _bands_differ(then, now, MATTERS * rarer),
    }
    return tuple(name for name, has_changed in found.items() if has_changed)


def _bands_differ(then: Measures, now: Measures, least: float) -> bool:
    """Whether the same scores go with other rates of positives: band by band, or in all."""
    squares, gaps, total, variance, bands = 0.0, 0.0, 0.0, 0.0, 0
    for before, after in zip(then.bands, now.bands, strict=True):
        if before.size and after.size:
            pooled = (before.rate * before.size + after.rate * after.size + 1) / (before.size + after.size + 2)
            gap, own = after.rate - before.rate, pooled * (1 - pooled) * (1 / before.size + 1 / after.size)
            squares, bands, gaps = squares + gap**2 / own, bands + 1, gaps + after.share * abs(gap)
            total, variance = total + after.share * gap, variance + after.share**2 * own
    if not bands:
        return False
    # Wilson and Hilferty's cube root makes a chi-square normal.
    of_bands = ((squares / bands) ** (1 / 3) - 1 + 2 / (9 * bands)) / math.sqrt(2 / (9 * bands))
    return gaps > least and max(of_bands, abs(total) / math.sqrt(variance)) > _CHANGE_Z
