"""Which of the later cases have an outcome, and so what a check can judge.

Outcomes are seldom missing by chance. A declined loan never gets one, only flagged payments are investigated, and a
company may record nothing but its leavers. Skipping such cases would judge the decision on a part that it chose itself.
"""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from engine.arrays import Bools, Floats
from engine.cases import FIRST_ROWS, NO_OUTCOME, Cases, Skipped
from engine.decisions.rules import ACT, IGNORE, REVIEW
from engine.deployment.promise import Promise
from engine.statistics.intervals import NORMAL

Coverage = Literal["all", "passed", "passed_only", "flagged", "positives", "no_positives"]
"""The cases whose outcomes are known. With "passed" the flagged cases are there without outcomes, and with
"passed_only" they are missing from the table. With "no_positives", the outcomes may not have arrived."""

KNOWN_CELLS: dict[Coverage, set[str]] = {
    "all": {"tp", "fp", "fn", "tn"},
    "passed": {"fn", "tn"},
    "passed_only": {"fn", "tn"},
    "flagged": {"tp", "fp"},
    "positives": {"tp", "fn"},
    "no_positives": {"tp", "fp", "fn", "tn"},
}
LEAST_GAP = 0.05
"""By how much the shares with no outcome must differ between tiers. Less moves no rate by enough to matter."""
_GAP_Z = NORMAL.inv_cdf(1 - 0.01 / 2)


def cases_to_judge(promise: Promise, known: Cases, everyone: Cases | None) -> tuple[Cases, Coverage, Bools | None]:
    """The cases that a check rests on, their coverage, and which of them are flagged and have no outcome.

    `known` holds the cases with an outcome. `everyone` holds those without one too, if there are any.
    """
    if known.lists_only_positives:
        return known, "positives", None
    if everyone is not None:
        lacks = ~np.isin(everyone.source_rows, known.source_rows, kind="table")
        tiers = promise.rule.assign(promise.ranked(everyone).scores, everyone.segments)
        gaps = [_gap(everyone, lacks, tiers == tier, tiers == IGNORE) for tier in (ACT, REVIEW)]
        if max(gaps) > 0:
            kept, unknown = _with_the_flagged(everyone, lacks, tiers != IGNORE)
            return kept, "passed" if known.labels.any() else "no_positives", unknown
        if (
            min(gaps) < 0
            and (listed := promise.rule.assign(promise.ranked(known).scores, known.segments) != IGNORE).any()
        ):
            flagged = known.take(listed)
            return flagged, "flagged" if flagged.labels.any() else "no_positives", None
    return known, _coverage_of_whole(promise, known), None


def _coverage_of_whole(promise: Promise, cases: Cases) -> Coverage:
    """Where no outcome is missing, whole rows may be."""
    is_listed, promised = (
        promise.rule.assign(promise.ranked(cases).scores, cases.segments) != IGNORE,
        promise.measures.listed.value,
    )
    if not cases.labels.any():
        return "no_positives"
    if is_listed.all() and promised < 0.9:
        return "flagged"
    if cases.labels.all():
        return "positives"
    sizes = _sizes(cases)
    is_nearly_none = sizes[is_listed].sum() <= 0.1 * promised * sizes.sum()
    return "passed_only" if is_nearly_none and promised * _counts(cases).sum() >= 10 else "all"


def _gap(cases: Cases, lacks: Bools, tier: Bools, passed: Bools) -> float:
    """The share of a tier with no outcome, less that of the passed cases; 0 where it is small or may be chance."""
    counts = _counts(cases)
    sizes = [float(counts[rows].sum()) for rows in (tier, passed)]
    if not all(sizes):
        return 0
    lacking = [float(counts[rows & lacks].sum()) for rows in (tier, passed)]
    gap, pooled = lacking[0] / sizes[0] - lacking[1] / sizes[1], sum(lacking) / sum(sizes)
    error = math.sqrt(pooled * (1 - pooled) * (1 / sizes[0] + 1 / sizes[1]))
    return gap if abs(gap) > max(LEAST_GAP, min(_GAP_Z * error, 0.5)) else 0


def _with_the_flagged(everyone: Cases, lacks: Bools, is_listed: Bools) -> tuple[Cases, Bools]:
    """Every listed case stays. The passed ones that have an outcome stand for all that passed."""
    left_out, sizes = lacks & ~is_listed, _sizes(everyone)
    if left_out.any() and (held := sizes[~is_listed & ~lacks].sum()):
        weights = np.ones(len(lacks)) if everyone.weights is None else everyone.weights
        rows = everyone.source_rows[left_out]
        skipped = Skipped(NO_OUTCOME[0], len(rows), tuple(rows[:FIRST_ROWS].tolist()))
        weights = np.where(is_listed, weights, weights * sizes[~is_listed].sum() / held)
        everyone = replace(everyone.with_columns(weights=weights), skipped=(*everyone.skipped, skipped))
    everyone = replace(everyone, reading=replace(everyone.reading, no_outcome="skip"))  # their labels are never read
    return everyone.take(~left_out), lacks[~left_out]


def _counts(cases: Cases) -> Floats:
    return np.ones(len(cases.scores)) if cases.counts is None else cases.counts.astype(np.float64)


def _sizes(cases: Cases) -> Floats:
    return _counts(cases) if cases.weights is None else _counts(cases) * cases.weights
