"""What other samples of the same size might have shown.

Cases are resampled as counts in about a thousand bands of scores. At the bands' edges that is the
ordinary bootstrap exactly, and its cost does not grow with the data.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.decisions.costs import Costs, Prices
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval
from engine.text.sentences import tr

BANDS = 1000
SAMPLES = 400
SAMPLES_AT_ONE_CUTOFF = 2000
ENDS = (0.025, 0.975)
FEWEST_TO_RESAMPLE = 20


def has_enough_to_resample(sweep: Sweep) -> bool:
    """With fewer observed cases of a class, what is drawn from them understates luck."""
    return min(sweep.positives, sweep.negatives) >= FEWEST_TO_RESAMPLE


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
    places = np.union1d(band_edges(choices, choices.last, BANDS), [choices.place_within(cheapest_row)])
    sizes = np.stack([np.diff(choices.tp[places]), np.diff(choices.fp[places])])
    cases, random = choices.sweep.cases, np.random.default_rng(seed)
    filled = sizes > 0  # rounding must not leak a case into an empty band
    counts = np.zeros((SAMPLES, 2, len(places)), np.int64)
    for index, sample in enumerate(counts):
        progress(tr("Resampling"), index / SAMPLES)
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


def band_edges(choices: Choices, last: int, bands: int) -> Ints:
    """Places up to `last`: half of them spread evenly over the positives and half over the negatives, however rare."""
    if last <= bands:
        return np.arange(last + 1)
    shares = np.linspace(0, 1, bands // 2 + 1)
    spread = [side.searchsorted((shares * side[last]).astype(np.int64)) for side in (choices.tp, choices.fp)]
    return np.unique(np.concatenate([*spread, [last]]))


def saving_interval(evidence: Outcomes, prices: Prices, seed: int, reviewed: tuple[int, int] | None = None) -> Interval:
    """The 95% interval of what a cutoff that is fixed beforehand saves, on average, on as many cases.

    The shares of the outcomes are drawn from a Dirichlet distribution with half a case added to each. Unlike
    resampling, that allows for a catch where none was seen. `reviewed` counts the positives and negatives in review.
    """
    groups = [(evidence.tp, prices.catch), (evidence.fp, -prices.alarm)]
    if reviewed:
        groups += [(reviewed[0], prices.catch - prices.review), (reviewed[1], -prices.review)]
    groups.append((evidence.cases - sum(cases for cases, _ in groups), 0.0))
    counts, worths = np.array(groups, float).T
    shares = np.random.default_rng(seed).dirichlet(counts + 0.5, SAMPLES_AT_ONE_CUTOFF)
    savings, tail = np.sort((shares * worths).sum(axis=1)) * evidence.cases, int(ENDS[0] * SAMPLES_AT_ONE_CUTOFF)
    return float(savings[tail - 1]), float(savings[-tail])
