"""This module turns a cutoff on the expected gain into the scores that pass it, for each amount."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.study import Study
from engine.arrays import Floats, Ints
from engine.decisions.gain import Gain

SCORES, HALVINGS = 64, 12


@dataclass(frozen=True, eq=False)
class Boundary:
    """The boundary parts the flagged cases from the others, in the plane of amount and score."""

    gain: Gain
    scores: Floats  # a grid over those observed, from the most likely
    negative_share: float  # the usual negative amount, as a share of the amount; 1 where there is no such column
    usual_amounts: Floats  # round ones, rising, from among the small cases to among the largest

    def passing(self, cutoff: float | None, amounts: Floats) -> tuple[Floats, Floats]:
        """Return, for each amount, the most and the least likely score that pass. Both are NaN where none does."""
        least = np.inf if cutoff is None else cutoff
        negative_amounts, last = amounts * self.negative_share, len(self.scores) - 1
        passes = self.gain(self.scores[:, None], amounts[None], negative_amounts[None]) >= least

        def end(places: Ints, outwards: int) -> Floats:
            inside, outside = self.scores[places], self.scores[np.clip(places + outwards, 0, last)]
            for _ in range(HALVINGS if (inside != outside).any() else 0):
                middle = (inside + outside) / 2
                is_inside = self.gain(middle, amounts, negative_amounts) >= least
                inside, outside = np.where(is_inside, middle, inside), np.where(is_inside, outside, middle)
            return np.where(passes.any(axis=0), inside, np.nan)

        return end(passes.argmax(axis=0), -1), end(last - passes[::-1].argmax(axis=0), 1)


def boundary_of(study: Study) -> Boundary:
    """The study is one of the gains."""
    assert study.gain
    sweep, fit = study.plain.given.main.sweep, study.gain_fit
    observed = sweep.keys[np.linspace(0, sweep.last_row - 1, SCORES).astype(np.int64)]
    keys = np.union1d(observed, np.linspace(observed[0], observed[-1], SCORES))
    amounts, negative_amounts = fit.sample.both_amounts
    if not (is_above_0 := amounts > 0).any():
        return Boundary(study.gain, keys * sweep.sign, 1, np.zeros(1))
    share = float(np.median(negative_amounts[is_above_0] / amounts[is_above_0]))
    ends = np.quantile(amounts[is_above_0], [0.1, 0.995])
    usual = np.unique([float(f"{amount:.1g}") for amount in np.geomspace(ends[0], ends[1], 6)])
    return Boundary(study.gain, keys * sweep.sign + 0.0, share, usual)
