"""This module says how many flagged cases should prove positive, before their outcomes are known."""

import math
from dataclasses import dataclass

import numpy as np

from engine.analysis.results import Results
from engine.arrays import Floats, Ints
from engine.counting.ledger import Ledger
from engine.decisions.rules import BySegment, Rule
from engine.deployment.measures import band_edges
from engine.statistics.intervals import Interval, Z


@dataclass(frozen=True)
class Forecast:
    positives: float
    interval: Interval


@dataclass(frozen=True)
class SavedCalibration:
    """The share of positives in each band of scores, from the most likely. A saved decision holds these fields."""

    edges: tuple[float, ...]
    rates: tuple[float, ...]
    sizes: tuple[float, ...]  # the number of equal, unrelated cases behind each rate

    def forecast(self, scores: Floats, counts: Ints | None, sign: float) -> Forecast:
        """The interval allows for chance in the saved rates and in the new cases."""
        rates, sizes = np.array(self.rates), np.array(self.sizes)
        cases = np.bincount(np.multiply(self.edges, sign).searchsorted(scores * sign), counts, len(rates))
        unsure = (rates * sizes + 0.5) / (sizes + 1)  # so that a rate of 0 or 1 is not taken as certain
        reach = Z * math.sqrt((cases * unsure * (1 - unsure) * (1 + cases / np.maximum(sizes, 1))).sum())
        positives = float(cases @ rates)
        return Forecast(positives, (max(positives - reach, 0), min(positives + reach, float(cases.sum()))))


def saved_calibration(results: Results, rule: Rule) -> SavedCalibration:
    """The flagged cases get bands of their own, which end at each cutoff. All the others are one band."""
    sweep = results.study.given.main.sweep
    cutoffs = [rule.cutoff, *(rule.named.values() if isinstance(rule, BySegment) else ())]
    last = max(map(sweep.row_at, cutoffs))
    by_row = {sweep.row_at(edge): edge for edge in (*band_edges(sweep, sweep.outcomes(last).flagged), *cutoffs)}
    edges = tuple(edge for row, edge in sorted(by_row.items()) if edge is not None and 0 < row < sweep.last_row)
    rows = np.array([0, *sweep.rows_at(np.array(edges, float)), sweep.last_row])
    bands = Ledger(sweep, results.ledger.scale).masses(rows)
    held, effect = bands.w.sum(axis=0), sweep.repeats.effect_on_calibration if sweep.repeats else 1
    rates, sizes = bands.w[0] / np.maximum(held, 1e-300), held**2 / np.maximum(bands.ww.sum(axis=0), 1e-300) / effect
    return SavedCalibration(edges, tuple(rates.tolist()), tuple(sizes.tolist()))
