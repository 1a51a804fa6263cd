"""The list of a tile or of the flagged cases: exactly the rows that the tiles count."""

import math
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.analysis.results import Results
from engine.analysis.study import validation_counts
from engine.arrays import Bools, Floats, Ints
from engine.decisions.rules import ACT, IGNORE, REVIEW
from engine.decisions.ties import Tie, fill
from engine.deployment.given_scores import rule_for_new_cases
from engine.files.lists.contents import Contents, OwnColumn, size_columns

Which = Literal["flagged", "tp", "fp", "fn", "tn"]

TIERS = ("act", "review", "ignore")
_FLAGGED = ("flagged", "tp", "fp")


def contents_of(results: Results, which: Which) -> Contents:
    selection = Selection(results, which)
    cases, study, words = selection.cases, results.study, results.words
    columns = []
    if study.preparation.power != 1 or study.preparation.repaired:
        columns.append(OwnColumn("score in use", selection.scores_in_use))
    ranked_by = len(columns)
    if study.gain:
        columns.append(OwnColumn("expected gain", study.ranked.__getitem__))
    for score in (study.scores.main, *study.scores.compared.values()):
        columns.append(OwnColumn(score.column, score.values.__getitem__, is_from_source=True))
    if cases.counts is not None:
        columns.append(OwnColumn(cases.reading.count or "count", selection.counts, is_from_source=True))
    columns += [
        *size_columns(cases),
        OwnColumn("really", cases.labels.__getitem__, (words.is_negative, words.is_positive)),
        OwnColumn("outcome", selection.outcomes, (words.tn, words.fn, words.fp, words.tp)),
        OwnColumn("tier", selection.tiers, TIERS),
    ]
    if segments := cases.segments:
        columns.append(OwnColumn(study.models.segments.column, segments.codes.__getitem__, segments.names, True))
    return Contents(cases, selection.within, tuple(columns), ranked_by, selection.given.lower_is_positive)


class Selection:
    """A selection picks the cases of a list by the sort keys of their scores as given.

    A power or a repair keeps the order of the scores, so each cutoff is a bound on those keys. No score is computed a
    second time, which could change its last bit.
    """

    def __init__(self, results: Results, which: Which) -> None:
        self.results, self.which = results, which
        study = results.study
        self.cases, self.given = study.cases, study.given.main.sweep
        self.scores = study.ranked
        self._in_use = validation_counts(self.cases, study.preparation)
        self._rule = rule_for_new_cases(results)
        self._drawn = self._draw(results.decision.tie) if results.decision.tie else None

    def _draw(self, tie: Tie) -> Ints:
        """Count each row's cases that are on the list, which takes the tie's share of those with the last score."""
        sweep, row, counts = self.results.sweep, tie.policy.row, self._counts
        ahead, whole = sweep.flagged(np.array([row - 1, row])).tolist()
        keys = self.scores_in_use(np.arange(len(counts))) * sweep.sign  # a repair makes ties too
        room = ahead + math.floor(tie.share * (whole - ahead))
        return fill(keys, counts, room, self.results.settings.preparation.seed).counts

    @cached_property
    def _counts(self) -> Ints:
        counts = self.cases.counts if self._in_use is None else self._in_use
        return np.ones(len(self.scores), np.int64) if counts is None else counts.astype(np.int64, copy=False)

    def keys(self, rows: Ints | slice) -> Floats:
        """Return the sort keys of these rows, which rise from the most likely case."""
        return self.scores[rows] * self.given.sign

    def ends_flagged(self, rows: Ints | slice) -> Bools:
        """Say which rows are flagged after the reviews, which flag the positives among the reviewed."""
        if self._drawn is not None:
            return self._drawn[rows] > 0 if self.which in _FLAGGED else self._drawn[rows] == self._counts[rows]
        return self.tiers(rows) <= np.where(self.cases.labels[rows], REVIEW, ACT)

    def within(self, start: int, stop: int) -> Ints:
        """The listed rows among these, counted from `start`."""
        part = slice(start, stop)
        labels = self.cases.labels[part]
        listed: Bools
        if self.which == "flagged" and self._drawn is not None:
            listed = self.ends_flagged(part)
        elif self.which == "flagged":
            listed = self.tiers(part) != IGNORE
        else:
            is_flagged, is_positive = self.which in ("tp", "fp"), self.which in ("tp", "fn")
            listed = (self.ends_flagged(part) == is_flagged) & (labels == is_positive)
        return np.flatnonzero(listed if self._in_use is None else listed & (self._in_use[part] > 0))

    def outcomes(self, rows: Ints) -> Ints:
        """Name each case's tile. The flagged list is worked from, so it tells how things stand before its reviews."""
        is_flagged = self.tiers(rows) == ACT if self.which == "flagged" else self.ends_flagged(rows)
        return 2 * is_flagged.astype(np.int64) + self.cases.labels[rows]

    def tiers(self, rows: Ints | slice) -> NDArray[np.uint8]:
        if self._drawn is not None:
            return np.where(self.ends_flagged(rows), np.uint8(ACT), np.uint8(IGNORE))
        segments = self.cases.segments
        return self._rule.assign(self.scores[rows], segments and segments[rows])

    def counts(self, rows: Ints) -> Ints:
        """Return how many cases each row stands for, less any that a random split holds back."""
        if self._drawn is None:
            return self._counts[rows]
        return self._drawn[rows] if self.which in _FLAGGED else self._counts[rows] - self._drawn[rows]

    def scores_in_use(self, rows: Ints) -> Floats:
        """Look up the scores after the power and the repair, in the table that the tiles are read from."""
        sweep = self.results.sweep
        ahead = self.given.flagged(self.given.keys.searchsorted(self.keys(rows)))
        return sweep.keys[sweep.rows_within(ahead)] * sweep.sign + 0.0
