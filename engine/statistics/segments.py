"""Groups of cases scored apart, and the test for one that the model ranks worse than the rest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.cases import Segments
from engine.counting.sweep import Sweep
from engine.progress import Progress, unwatched
from engine.statistics.intervals import SIGNIFICANCE, holm, lower_tail
from engine.statistics.model import Model
from engine.statistics.ranking import Auc, measure_auc

MOST_SEGMENTS = 50
POOL = "other"
FEWEST_TO_JUDGE = 20
"""Of each class. With fewer, DeLong's variance is too rough to test with."""
SMALLEST_GAP = 0.02
"""With millions of cases any gap in AUC is significant; one below this is not worth pointing out."""


def group_rows(segments: Segments, counts: Ints | None) -> tuple[dict[str, Ints], int]:
    """The rows of each segment, largest first, and how many small segments were pooled as "other"."""
    sizes = np.bincount(segments.codes, counts, len(segments.names))
    present = sorted(np.flatnonzero(sizes).tolist(), key=lambda code: (-sizes[code], segments.names[code]))
    kept = present
    if len(present) > MOST_SEGMENTS:
        kept = [code for code in present if segments.names[code].lower() != POOL][: MOST_SEGMENTS - 1]
    pooled = len(present) - len(kept)
    names = [segments.names[code] for code in kept] + [POOL] * bool(pooled)
    group_of_code = np.full(len(segments.names), len(kept), np.uint8)
    group_of_code[kept] = np.arange(len(kept))
    groups = group_of_code[segments.codes]
    rows = np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])
    return dict(zip(names, rows, strict=True)), pooled


@dataclass(frozen=True)
class Verdict:
    """A segment's AUC against that of all the other cases together."""

    rest_auc: float
    p_value: float  # one-sided, after Holm's correction
    is_weak: bool


def is_large_enough(positives: int, negatives: int) -> bool:
    return min(positives, negatives) >= FEWEST_TO_JUDGE


def judge_segments(whole: Sweep, segments: Mapping[str, Model], progress: Progress = unwatched) -> dict[str, Verdict]:
    """A verdict for each segment that, like the rest without it, is large enough to judge."""
    tests: dict[str, tuple[float, float, float]] = {}
    room = np.empty((3, len(whole.tp)), np.int64)
    for index, (name, segment) in enumerate(segments.items()):
        progress("Comparing the segments", index / len(segments))
        part = segment.sweep
        others = (whole.positives - part.positives, whole.negatives - part.negatives)
        if is_large_enough(part.positives, part.negatives) and is_large_enough(*others):
            own, rest = segment.auc, measure_auc(_without(whole, part, room))
            assert own and rest
            tests[name] = (rest.value, rest.value - own.value, _chance_of_gap(own, rest))
    adjusted = holm([p_value for _, _, p_value in tests.values()])
    return {
        name: Verdict(rest_auc, p_value, p_value < SIGNIFICANCE and gap >= SMALLEST_GAP)
        for (name, (rest_auc, gap, _)), p_value in zip(tests.items(), adjusted, strict=True)
    }


def _chance_of_gap(own: Auc, rest: Auc) -> float:
    spread = math.sqrt((own.variance or 0) + (rest.variance or 0))
    return lower_tail((own.value - rest.value) / spread) if spread else float(own.value >= rest.value)


def _without(whole: Sweep, part: Sweep, room: Ints) -> Sweep:
    """The counts of the other cases, on the rows of `whole`; subtracting saves sorting them again.

    They are written into `room`, of three rows. Freeing a large array keeps the interpreter's lock,
    as do `repeat` and accumulating in place, and that would stall a drag.
    """
    starts = np.minimum(whole.keys.searchsorted(part.keys) + 1, whole.last_row)
    tp, fp, steps = room
    steps[:] = 0
    for rest, everyone, own in ((tp, whole.tp, part.tp), (fp, whole.fp, part.fp)):
        steps[starts] = own[1:]
        np.subtract(everyone, np.maximum.accumulate(steps, out=rest), out=rest)
    return Sweep(whole.keys, tp, fp)
