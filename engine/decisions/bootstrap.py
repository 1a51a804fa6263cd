"""The bootstrap resamples the cases, to show what other samples of the same size might have given.

Cases are resampled as counts in about a thousand bands of scores. At the bands' edges that is the
ordinary bootstrap exactly, unless a band's cases differ in weight or amount. Its cost does not grow with the data.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.counting.sweep import Sweep
from engine.decisions.bands import band_edges, from_nobody, ratio, shares_of_bands
from engine.decisions.costs import Costs
from engine.progress import Progress, unwatched
from engine.text.sentences import tr

BANDS = 1000
SAMPLES = 400
ENDS = (0.025, 0.975)
FEWEST_TO_RESAMPLE = 20


def has_enough_to_resample(sweep: Sweep) -> bool:
    """Say whether both classes are large enough to resample. With fewer cases, the intervals are too narrow."""
    return min(sweep.effective_sizes) >= FEWEST_TO_RESAMPLE


@dataclass(frozen=True, eq=False)
class Bootstrap:
    rows: Ints  # (edges,) the rows of the table at the bands' edges
    costs: Floats  # (SAMPLES, edges) each sample's cost curve
    low: Floats  # (edges,) the band that holds 95% of them
    high: Floats
    cheapest: Ints  # (SAMPLES,) the edge at which each sample is cheapest
    cheapest_range: tuple[int, int]  # the rows between which 95% of those lie


def resample(
    choices: Choices, ledger: Ledger, costs: Costs, cheapest_row: int, seed: int, progress: Progress = unwatched
) -> Bootstrap:
    """`cheapest_row` is made an edge, so that a sample can agree with the data."""
    rows = choices.rows(np.union1d(band_edges(choices, choices.last, BANDS), [choices.place_within(cheapest_row)]))
    bands, cases, random = ledger.masses(rows), ledger.sweep.cases, np.random.default_rng(seed)
    if repeats := ledger.sweep.repeats:  # whole customers are drawn
        progress(tr("Resampling"), None)
        drawn = (
            np.bincount(random.integers(repeats.size, size=repeats.size), None, repeats.size) for _ in range(SAMPLES)
        )
        times = np.array([each.astype(np.uint8) for each in drawn])
        of_weights, of_amounts = repeats.shares(ledger.sweep.flagged(rows), times, 1.0)
    else:
        filled = bands.cases > 0  # rounding must not leak a case into an empty band
        counts = np.zeros((SAMPLES, *filled.shape), np.int64)
        for index, sample in enumerate(counts):
            progress(tr("Resampling"), index / SAMPLES)
            sample[filled] = random.multinomial(cases, bands.cases[filled] / cases)
        of_weights, of_amounts = shares_of_bands(bands, counts, random)
    weights, amounts = of_weights * bands.w, of_amounts * bands.wa
    axes = -1 if ledger.has_base_rate else (-2, -1)  # each sample is scaled to the operation, as the data is
    to_size = ratio(bands.w.sum(axis=axes, keepdims=True), weights.sum(axis=axes, keepdims=True))
    curves = costs.totals(*(from_nobody(each * to_size).swapaxes(0, 1) for each in (weights, amounts)))
    # Rounding must not decide between equal costs: the fewest flagged wins.
    slack = 1e-14 * np.abs(curves).max()
    cheapest = (curves <= curves.min(axis=1, keepdims=True) + slack).argmax(axis=1)
    low, high = np.quantile(curves, ENDS, axis=0)
    first, last = np.quantile(rows[cheapest], ENDS, method="nearest").tolist()
    return Bootstrap(rows, curves, low, high, cheapest, (first, last))
