"""The four outcomes of a cutoff, and the rates made of them. A rate over nothing is None."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Cell = Literal["tp", "fp", "fn", "tn"]
CELLS: tuple[Cell, ...] = ("tp", "fp", "fn", "tn")

MADE_OF: dict[str, tuple[Cell, ...]] = {
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "f1": ("tp", "fp", "fn"),
    "specificity": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "accuracy": ("tp", "tn"),
    "balanced_accuracy": CELLS,
    "mcc": CELLS,
    "lr_positive": CELLS,
    "lr_negative": CELLS,
    "chance_before": CELLS,
    "chance_after_positive": ("tp", "fp"),
    "chance_after_negative": ("fn", "tn"),
}
"""Each metric of `Outcomes` that reports list, and the cells that light up when one points at it."""


def rate(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _times_as_likely(part: int, whole: int, other_part: int, other_whole: int) -> float | None:
    """Divide one share by another. The ratio is infinite where only the second is 0, and None where both are."""
    if not (whole and other_whole and (part or other_part)):
        return None
    return part * other_whole / (other_part * whole) if other_part else math.inf


@dataclass(frozen=True)
class Outcomes:
    """The four cells of the confusion matrix are held as Python integers, so that no product overflows."""

    tp: int
    fp: int
    fn: int
    tn: int

    def count(self, cell: Cell) -> int:
        return int(getattr(self, cell))

    def expected(self, name: str) -> Fraction:
        """A count, such as "tp" or "flagged", that a `Workload` has not rounded."""
        return Fraction(getattr(self, name))

    def amount(self, name: str) -> Fraction:
        """The sum of those cases' amounts."""
        return Fraction()

    @property
    def amount_recall(self) -> float | None:
        return None

    def metric(self, name: str) -> float | None:
        value: float | None = getattr(self, name)
        return value

    @property
    def flagged(self) -> int:
        return self.tp + self.fp

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def cases(self) -> int:
        return self.positives + self.negatives

    @property
    def flagged_share(self) -> float:
        return rate(self.flagged, self.cases) or 0.0

    @property
    def base_rate(self) -> float | None:
        return rate(self.positives, self.cases)

    @property
    def precision(self) -> float | None:
        return rate(self.tp, self.flagged)

    @property
    def npv(self) -> float | None:
        return rate(self.tn, self.fn + self.tn)

    @property
    def recall(self) -> float | None:
        return rate(self.tp, self.positives)

    @property
    def f1(self) -> float | None:
        return rate(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def plain_average(self) -> float | None:
        """The arithmetic mean of precision and recall, which F1 is there to improve on."""
        return rate(self.tp * (self.flagged + self.positives), 2 * self.flagged * self.positives)

    @property
    def specificity(self) -> float | None:
        return rate(self.tn, self.negatives)

    @property
    def false_positive_rate(self) -> float | None:
        return rate(self.fp, self.negatives)

    @property
    def lr_positive(self) -> float | None:
        """Return how many times as often a positive is flagged as a negative is."""
        return _times_as_likely(self.tp, self.positives, self.fp, self.negatives)

    @property
    def lr_negative(self) -> float | None:
        """Return how many times as often a positive is left unflagged as a negative is."""
        return _times_as_likely(self.fn, self.positives, self.tn, self.negatives)

    @property
    def chance_before(self) -> float | None:
        return self.base_rate

    @property
    def chance_after_positive(self) -> float | None:
        return self.precision

    @property
    def chance_after_negative(self) -> float | None:
        return rate(self.fn, self.fn + self.tn)

    @property
    def accuracy(self) -> float | None:
        return rate(self.tp + self.tn, self.cases)

    @property
    def balanced_accuracy(self) -> float | None:
        return rate(self.tp * self.negatives + self.tn * self.positives, 2 * self.positives * self.negatives)

    @property
    def mcc(self) -> float | None:
        margins = self.flagged * (self.fn + self.tn) * self.positives * self.negatives
        return rate(self.tp * self.tn - self.fp * self.fn, math.sqrt(margins))
