"""Which rows a list holds: exactly those that the tiles count."""

from functools import cached_property
from typing import Literal

import numpy as np

from engine.analysis.results import Results
from engine.analysis.study import validation_counts
from engine.arrays import Bools, Floats, Ints

Which = Literal["flagged", "tp", "fp", "fn", "tn"]

BLOCK = 2**17
"""Rows handled at a time, so that no temporary grows with the list."""


class Selection:
    """Works on the keys of the scores as given. A power or a repair keeps their order, so each cutoff
    is a bound on those keys, and no score is computed a second time with another last bit."""

    def __init__(self, results: Results, which: Which) -> None:
        self.results, self.which = results, which
        study = results.study
        self.cases, self.given = study.cases, study.given.main.sweep
        other = self.cases.other_scores
        self.scores = other if study.preparation.swapped and other is not None else self.cases.scores
        self._in_use = validation_counts(self.cases, study.preparation)
        tiers = results.tiers
        self.last_acted = self._last_key(results.outcomes.flagged)
        self.last_reviewed = self._last_key(results.outcomes.flagged + (tiers.review.cases if tiers else 0))

    def keys(self, rows: Ints | slice) -> Floats:
        """They rise from the most likely case."""
        return self.scores[rows] * self.given.sign

    def ends_flagged(self, rows: Ints | slice) -> Bools:
        """After the reviews, which flag the positives among them."""
        return self.keys(rows) <= np.where(self.cases.labels[rows], self.last_reviewed, self.last_acted)

    def within(self, start: int, stop: int) -> Ints:
        """The listed rows among these, counted from `start`."""
        part = slice(start, stop)
        keys, labels = self.keys(part), self.cases.labels[part]
        listed: Bools
        if self.which == "flagged":
            listed = keys <= self.last_reviewed
        else:
            is_flagged, is_positive = self.which in ("tp", "fp"), self.which in ("tp", "fn")
            listed = (self.ends_flagged(part) == is_flagged) & (labels == is_positive)
        return np.flatnonzero(listed if self._in_use is None else listed & (self._in_use[part] > 0))

    @cached_property
    def rows(self) -> int:
        return sum(len(self.within(start, start + BLOCK)) for start in range(0, len(self.scores), BLOCK))

    def counts(self, rows: Ints) -> Ints:
        """Only for cases that have counts. A random split holds part of each row back."""
        return np.asarray(self.cases.counts if self._in_use is None else self._in_use)[rows]

    def scores_in_use(self, rows: Ints) -> Floats:
        """After the power and the repair, looked up in the table that the tiles are read from."""
        sweep = self.results.sweep
        ahead = self.given.flagged(self.given.keys.searchsorted(self.keys(rows)))
        return sweep.keys[sweep.rows_within(ahead)] * sweep.sign + 0.0

    def _last_key(self, flagged: int) -> float:
        return float(self.given.keys[self.given.row_within(flagged) - 1]) if flagged else -np.inf
