"""What other samples of the same size might have shown.

Cases are resampled as counts in about a thousand bands of scores. At the bands' edges that is the
ordinary bootstrap exactly, and its cost does not grow with the data.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.outcomes import Outcomes
from engine.decisions.costs import Costs
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval

BANDS = 1000
SAMPLES = 400
SAMPLES_AT_ONE_CUTOFF = 2000
ENDS = (0.025, 0.975)


@dataclass(frozen=True, eq=False)
class Bootstrap:
    rows: Ints  # (edges,) the rows of the table at the bands' edges
    costs: Floats  # (SAMPLES, edges) each sample's cost curve
    low: Floats  # (edges,) the band that holds 95% of them
    high: Floats
    cheapest: Ints  # (SAMPLES,) the edge at which each sample is cheapest
    cheapest_range: tuple[int, int]  # the rows between which 95% of those lie


def resample(choices: Choices, costs: Costs, cheapest_row: int, seed: int, progress: Progress = unwatched) -> Bootstrap:
    """`cheapest_row` is made an edge, so that a sample can agree with the data."""
    places = _edges(choices, choices.place_within(cheapest_row))
    sizes = np.stack([np.diff(choices.tp[places]), np.diff(choices.fp[places])])
    cases, random = choices.sweep.cases, np.random.default_rng(seed)
    filled = sizes > 0  # rounding must not leak a case into an empty band
    counts = np.zeros((SAMPLES, 2, len(places)), np.int64)
    for index, sample in enumerate(counts):
        progress("Resampling", index / SAMPLES)
        sample[:, 1:][filled] = random.multinomial(cases, sizes[filled] / cases)
    tp, fp = counts.cumsum(axis=2).transpose(1, 0, 2)
    curves = costs.totals(tp, fp, tp[:, -1:], fp[:, -1:])
    # Rounding must not decide between equal costs: the fewest flagged wins.
    slack = 1e-14 * np.abs(curves).max()
    cheapest = (curves <= curves.min(axis=1, keepdims=True) + slack).argmax(axis=1)
    rows = choices.rows(places)
    low, high = np.quantile(curves, ENDS, axis=0)
    first, last = np.quantile(rows[cheapest], ENDS, method="nearest").tolist()
    return Bootstrap(rows, curves, low, high, cheapest, (first, last))


def _edges(choices: Choices, wanted: int) -> Ints:
    """Half of them spread evenly over the positives and half over the negatives, however rare."""
    if choices.last <= BANDS:
        return np.arange(choices.last + 1)
    shares = np.linspace(0, 1, BANDS // 2 + 1)
    spread = [side.searchsorted((shares * side[-1]).astype(np.int64)) for side in (choices.tp, choices.fp)]
    return np.unique(np.concatenate([*spread, [wanted, choices.last]]))


def saving_interval(outcomes: Outcomes, costs: Costs, seed: int, others: Sequence[tuple[int, float]] = ()) -> Interval:
    """The 95% percentile interval of the saving at a cutoff that is fixed beforehand.

    Only the flagged cases matter to it, and any `others`: how many cases, and what each of them saves.
    """
    groups = [(outcomes.tp, float(costs.catch_worth)), (outcomes.fp, -float(costs.alarm_price)), *others]
    random, undrawn, left = np.random.default_rng(seed), outcomes.cases, np.full(SAMPLES_AT_ONE_CUTOFF, outcomes.cases)
    savings = np.zeros(SAMPLES_AT_ONE_CUTOFF)
    for cases, each in groups:
        if cases:  # a multinomial, drawn one group at a time
            drawn = random.binomial(left, cases / undrawn)
            savings += each * drawn
            left, undrawn = left - drawn, undrawn - cases
    savings.sort()
    tail = int(ENDS[0] * SAMPLES_AT_ONE_CUTOFF)
    return float(savings[tail - 1]), float(savings[-tail])
