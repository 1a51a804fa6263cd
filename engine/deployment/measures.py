"""This module estimates a rule's rates and its money per case, and summarises the distribution of the scores.

They are totals over many cases, so they can be handed on where the cases cannot.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.analysis.results import Results
from engine.analysis.study import validation_counts
from engine.arrays import Floats
from engine.counting.sweep import BLOCK, Sweep
from engine.decimals import shortest_between
from engine.decisions.rules import Rule, rule_of
from engine.decisions.ties import Tie

MOST_BANDS = 20
LEAST_IN_A_BAND = 20

# Each has a row for each tier, and in it the negatives and the positives.
_ALL = np.ones((3, 2))
_POSITIVE = _ALL * [0, 1]
_ACTED = _ALL * [[1], [0], [0]]
_LISTED = _ALL * [[1], [1], [0]]


@dataclass(frozen=True)
class Estimate:
    value: float
    variance: float  # of the value
    spread: float  # the variance among single cases
    size: float  # the number of equal cases that would tell as much


@dataclass(frozen=True)
class ScoreBand:
    share: float  # of all cases
    rate: float  # of positives within it
    size: float


@dataclass(frozen=True)
class Measures:
    """A rule's measures are in the operation's terms. Recall, precision and money are those after any reviews."""

    base_rate: Estimate
    acted: Estimate  # the share of the cases
    listed: Estimate  # the share that is acted on or reviewed
    recall: Estimate | None
    precision: Estimate | None
    saving: Estimate  # a case
    auc: Estimate | None
    bands: tuple[ScoreBand, ...]  # from the most likely, parted by the promise's edges


def band_edges(sweep: Sweep, top: int | None = None) -> tuple[float, ...]:
    """Round numbers that part the cases, or the `top` so many, into nearly equal groups. None is a case's score."""
    cases = sweep.cases if top is None else top
    bands = min(MOST_BANDS, cases // LEAST_IN_A_BAND)
    edges, behind = [], 0
    for row in np.unique(sweep.rows_within(np.arange(1, bands) * cases // max(bands, 1))).tolist():
        ahead = int(sweep.flagged(np.array([row]))[0])
        if min(ahead - behind, cases - ahead) >= LEAST_IN_A_BAND / 2:
            beyond = sweep.score(row + 1)
            if (inside := math.nextafter(sweep.score(row), beyond)) != beyond:
                edges.append(shortest_between(inside, beyond))
                behind = ahead
    return tuple(edges)


def measure(results: Results, rule: Rule, edges: tuple[float, ...], tie: Tie | None = None) -> Measures:
    """A `tie` takes the rule's place. Its cases are the middle tier, and each counts by its chance of being drawn."""
    acted, listed, rows = _ACTED, _LISTED, (results.decision.tally.last_rows[0], results.decision.tally.last_rows[-1])
    if tie:
        acted = listed = _ACTED + float(tie.share) * (_LISTED - _ACTED)
        rows = tie.policy.row - 1, tie.policy.row
        ahead, last = (results.study.as_given(results.sweep.cutoff_for(row)) for row in rows)
        rule = rule_of(ahead, last, lower_is_positive=rule.lower_is_positive)
    flagged = np.maximum(acted, listed * _POSITIVE)  # in the end, after any reviews
    by_tier, by_band = np.zeros((2, 3, 3, 2)), np.zeros((2, len(edges) + 1, 2))
    segments = results.study.cases.segments
    for block, (scores, labels, counts, weights, amounts) in enumerate(_blocks(results)):
        cells = 2 * rule.assign(scores, segments and segments[block * BLOCK : (block + 1) * BLOCK]) + labels
        bands = 2 * np.searchsorted(np.multiply(edges, rule.sign), scores * rule.sign) + labels
        for times, held in enumerate((counts * weights, counts * weights**2)):
            by_band[times] += np.bincount(bands, held, by_band[0].size).reshape(-1, 2)
            for power in range(3):
                by_tier[times, power] += np.bincount(cells, held * amounts**power, 6).reshape(3, 2)
    classes, assumed = by_band[0].sum(axis=0), results.assumptions.base_rate
    is_fixed = assumed is not None and bool(classes.all())
    if assumed is not None and is_fixed:
        scale = np.array([1 - assumed, assumed]) / classes
        for sums in (by_tier, by_band):
            sums[0] *= scale
            sums[1] *= scale**2

    table = results.current.ledger.sweep
    repeats, ends = table.repeats, table.flagged(np.array([0, *rows, table.last_row]))
    of_bands = repeats.effect_on_calibration if repeats else 1

    def thinned(found: Estimate, values: Floats, whole: Floats) -> Estimate:
        effect = repeats.effect(ends, values.T[::-1], whole.T[::-1]) if repeats else 1
        return Estimate(found.value, found.variance * effect, found.spread, found.size / effect)

    def mean(fixed: Floats, of_amount: Floats) -> Estimate:
        typical = by_tier[0, 1] / np.maximum(by_tier[0, 0], 1e-300)
        return thinned(_ratio(by_tier, fixed, of_amount, _ALL, is_fixed), fixed + of_amount * typical, _ALL)

    def share(part: Floats, whole: Floats) -> Estimate | None:
        if not (by_tier[0, 0] * whole).any():
            return None
        return _never_certain(thinned(_ratio(by_tier, part * whole, 0 * _ALL, whole, is_fixed), part * whole, whole))

    auc, held, squared = results.study.given.main.auc, by_band[0].sum(axis=1), by_band[1].sum(axis=1)
    paired = float(np.prod(sizes) / sum(sizes)) if all(sizes := results.study.given.main.sweep.effective_sizes) else 1
    return Measures(
        base_rate=_never_certain(mean(_POSITIVE, 0 * _ALL)),
        acted=_never_certain(mean(acted, 0 * _ALL)),
        listed=_never_certain(mean(listed, 0 * _ALL)),
        recall=share(flagged, _POSITIVE),
        precision=share(_POSITIVE, flagged),
        saving=mean(*_savings(results, flagged, listed - acted)),
        auc=Estimate(auc.value, auc.variance, auc.variance * paired, paired)
        if auc and auc.variance is not None
        else None,
        bands=tuple(
            ScoreBand(float(own / held.sum()), float(positive / own), float(own**2 / square / of_bands))
            if square
            else ScoreBand(0, 0, 0)
            for own, positive, square in zip(held, by_band[0, :, 1], squared, strict=True)
        ),
    )


def gap_error(before: Estimate, now: Estimate) -> float:
    """The standard error of their difference. Few catches understate `now`'s, so `before` sets its least."""
    return math.sqrt(before.variance + max(now.variance, before.spread / now.size))


def _savings(results: Results, flagged: Floats, reviewed: Floats) -> tuple[Floats, Floats]:
    """What a case saves against doing nothing: a fixed part, and a share of its amount."""
    prices = results.plan.costs.prices
    fixed = flagged * [-float(prices.alarm.fixed), float(prices.catch.fixed)]
    of_amount = flagged * [-float(prices.alarm.share), float(prices.catch.share)]
    return fixed - reviewed * float(prices.review.fixed), of_amount


def _blocks(results: Results) -> Iterator[tuple[Floats, ...]]:
    """The scores, labels, counts, weights and amounts of the rows in use."""
    cases, preparation = results.study.cases, results.study.preparation
    scores = results.study.ranked
    in_use = validation_counts(cases, preparation)
    arrays = (scores, cases.labels, cases.counts if in_use is None else in_use, cases.weights, cases.real_amounts)
    for start in range(0, len(scores), BLOCK):
        ones = np.ones(min(BLOCK, len(scores) - start))
        yield tuple(ones if each is None else each[start : start + BLOCK] for each in arrays)  # type: ignore[misc]


def _ratio(sums: Floats, fixed: Floats, of_amount: Floats, whole: Floats, is_fixed: bool) -> Estimate:
    """The weighted mean of `fixed + of_amount × amount` over the cells of `whole`, with its linearized variance.

    `sums[k, j]` holds the totals of `weight ** (k + 1) × amount ** j`. Where the classes' shares are `is_fixed`,
    only what varies within a class is chance.
    """
    total = (sums[0, 0] * whole).sum()
    value = (sums[0, 0] * fixed + sums[0, 1] * of_amount).sum() / total
    off = fixed - value * whole

    def squares(times: int, off: Floats) -> float:
        own = sums[times]
        return max(float((own[0] * off**2 + 2 * own[1] * off * of_amount + own[2] * of_amount**2).sum()), 0.0)

    centres = (sums[0, 0] * off + sums[0, 1] * of_amount).sum(axis=0) / sums[0, 0].sum(axis=0) if is_fixed else 0
    variance, size = squares(1, off - centres) / total**2, total**2 / (sums[1, 0] * whole).sum()
    return Estimate(float(value), float(variance), float(squares(0, off) / total), float(size))


def _never_certain(share: Estimate) -> Estimate:
    """A share of 0 or 1 shows no variance. Agresti and Coull's four added cases give it one."""
    added = (share.value * share.size + 2) / (share.size + 4)
    more = max(added * (1 - added) - share.value * (1 - share.value), 0)
    return Estimate(share.value, share.variance + more / (share.size + 4), share.spread, share.size)
