"""AUC by experiment: draw a positive and a negative at random, and see which scores higher."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.counting.sweep import Sweep

MOST_PAIRS = 100_000


@dataclass(frozen=True, eq=False)
class Pairs:
    """The tally so far, and the pair drawn last. A rank counts within a class of the table, from its top and from 0."""

    drawn: int
    wins: int
    ties: int
    running_share: Floats  # of wins after each pair, a tie counting half
    positive_rank: int
    negative_rank: int
    positive_score: float
    negative_score: float
    last_win: float  # 1, 0.5 for a tie, or 0


def draw_pairs(sweep: Sweep, count: int, seed: int) -> Pairs | None:
    """The first `count` pairs of the seed's sequence; None with no pairs, or one class only."""
    if not (count and sweep.positives and sweep.negatives):
        return None
    shares = np.random.RandomState(seed).random_sample((count, 2))
    ranks = (shares * (sweep.positives, sweep.negatives)).astype(np.int64)
    above, below = sweep.tp.searchsorted(ranks[:, 0] + 1), sweep.fp.searchsorted(ranks[:, 1] + 1)
    wins = (np.sign(below - above) + 1) / 2
    return Pairs(
        count,
        wins=int((wins == 1).sum()),
        ties=int((wins == 0.5).sum()),
        running_share=wins.cumsum() / np.arange(1, count + 1),
        positive_rank=int(ranks[-1, 0]),
        negative_rank=int(ranks[-1, 1]),
        positive_score=sweep.score(above[-1]),
        negative_score=sweep.score(below[-1]),
        last_win=float(wins[-1]),
    )
