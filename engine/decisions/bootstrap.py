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
CONTENDERS = 48
"""The spread of the cheapest cutoff is found among this many edges."""
OUT_OF_REACH = 4
"""An edge that is dearer than the cheapest by so many standard errors is next to never cheapest in a sample."""
_AT_A_TIME = 20  # samples
ENDS = (0.025, 0.975)
FEWEST_TO_RESAMPLE = 20


def has_enough_to_resample(sweep: Sweep) -> bool:
    """Say whether both classes are large enough to resample. With fewer cases, the intervals are too narrow."""
    return min(sweep.effective_sizes) >= FEWEST_TO_RESAMPLE


@dataclass(frozen=True, eq=False)
class Bootstrap:
    cheapest_range: tuple[int, int]  # the rows between which 95% of the samples are cheapest


@dataclass(frozen=True, eq=False)
class BootstrapCurves(Bootstrap):
    """Whole cost curves are only for drawing, and take many times as long as the range."""

    rows: Ints  # (edges,) the rows of the table at the bands' edges
    costs: Floats  # (SAMPLES, edges) each sample's cost curve
    low: Floats  # (edges,) the band that holds 95% of them
    high: Floats
    cheapest: Ints  # (SAMPLES,) the edge at which each sample is cheapest


def resample(
    choices: Choices, ledger: Ledger, costs: Costs, cheapest_row: int, seed: int, progress: Progress = unwatched
) -> Bootstrap:
    rows = _edges(choices, cheapest_row)
    if not ledger.sweep.repeats:  # the standard errors hold only for unrelated rows
        rows = _contenders(rows, ledger, costs, cheapest_row)
    cheapest = _cheapest(_curves(rows, ledger, costs, seed, progress))
    first, last = np.quantile(rows[cheapest], ENDS, method="nearest").tolist()
    return Bootstrap((first, last))


def resample_curves(
    choices: Choices, ledger: Ledger, costs: Costs, cheapest_row: int, seed: int, progress: Progress = unwatched
) -> BootstrapCurves:
    spread, rows = resample(choices, ledger, costs, cheapest_row, seed, progress), _edges(choices, cheapest_row)
    curves = _curves(rows, ledger, costs, seed, progress)
    low, high = np.quantile(curves, ENDS, axis=0)
    return BootstrapCurves(spread.cheapest_range, rows, curves, low, high, _cheapest(curves))


def _edges(choices: Choices, cheapest_row: int) -> Ints:
    """`cheapest_row` is made an edge, so that a sample can agree with the data."""
    return choices.rows(np.union1d(band_edges(choices, choices.last, BANDS), [choices.place_within(cheapest_row)]))


def _contenders(rows: Ints, ledger: Ledger, costs: Costs, cheapest_row: int) -> Ints:
    """Keep both ends, and the cheapest of each of `CONTENDERS` runs of the edges that are within reach."""
    bands, prices = ledger.masses(rows), (costs.prices.catch, costs.prices.alarm)
    fixed, share = np.array([(price.fixed, price.share) for price in prices], float).T[..., None]
    variances = from_nobody((fixed**2 * bands.ww + 2 * fixed * share * bands.wwa + share**2 * bands.wwaa).sum(axis=0))
    savings, best = from_nobody(costs.prices.savings(bands.w, bands.wa)), rows.searchsorted(cheapest_row, "right") - 1
    near = np.flatnonzero(savings[best] - savings <= OUT_OF_REACH * np.sqrt(abs(variances - variances[best])))
    runs = np.array_split(near, min(len(near), CONTENDERS))
    kept: Ints = np.unique([0, best, len(rows) - 1, *(run[savings[run].argmax()] for run in runs)])
    return rows[kept]


def _curves(rows: Ints, ledger: Ledger, costs: Costs, seed: int, progress: Progress) -> Floats:
    """Draw each sample's cost at each of the `rows`, which run from flagging nobody to flagging everyone."""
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
        for start in range(0, SAMPLES, _AT_A_TIME):
            progress(tr("Resampling"), start / SAMPLES)
            counts[start : start + _AT_A_TIME, filled] = random.multinomial(
                cases, bands.cases[filled] / cases, _AT_A_TIME
            )
        of_weights, of_amounts = shares_of_bands(bands, counts, random)
    weights, amounts = of_weights * bands.w, of_amounts * bands.wa
    axes = -1 if ledger.has_base_rate else (-2, -1)  # each sample is scaled to the operation, as the data is
    to_size = ratio(bands.w.sum(axis=axes, keepdims=True), weights.sum(axis=axes, keepdims=True))
    return costs.totals(*(from_nobody(each * to_size).swapaxes(0, 1) for each in (weights, amounts)))


def _cheapest(curves: Floats) -> Ints:
    """Rounding must not decide between equal costs: the fewest flagged wins."""
    slack = 1e-14 * np.abs(curves).max()
    return np.asarray((curves <= curves.min(axis=1, keepdims=True) + slack).argmax(axis=1))
