"""The outcomes to expect in an operation, which need not be whole, with the amounts at stake in them."""

from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any

from engine.counting.outcomes import CELLS, Outcomes, rate


def _unrounded(name: str) -> Any:
    return property(attrgetter(f"parts.{name}"))


@dataclass(frozen=True)
class Workload(Outcomes):
    """A workload rounds its four counts for people to read. Rates and money come from the exact `parts`."""

    parts: Outcomes  # in units of 1 / `denominator`
    amounts: Outcomes | None  # likewise
    denominator: int

    @staticmethod
    def of(parts: Outcomes, amounts: Outcomes | None, denominator: int) -> "Workload":
        """The counts add up to the rounded total. Half a false alarm rounds down, so a list that fits looks it."""

        def whole(part: int) -> int:
            return (2 * part + denominator) // (2 * denominator)

        positives, tp = whole(parts.positives), whole(parts.tp)
        negatives = whole(parts.cases) - positives
        fp = min(-whole(-parts.fp), negatives) if parts.tn else negatives
        return Workload(tp, fp, positives - tp, negatives - fp, parts, amounts, denominator)

    def expected(self, name: str) -> Fraction:
        return Fraction(getattr(self.parts, name), self.denominator)

    def amount(self, name: str) -> Fraction:
        return Fraction(getattr(self.amounts, name) if self.amounts else 0, self.denominator)

    @property
    def amount_recall(self) -> float | None:
        return rate(self.amounts.tp, self.amounts.positives) if self.amounts else None

    flagged_share = _unrounded("flagged_share")
    base_rate = _unrounded("base_rate")
    precision = _unrounded("precision")
    npv = _unrounded("npv")
    recall = _unrounded("recall")
    f1 = _unrounded("f1")
    plain_average = _unrounded("plain_average")
    specificity = _unrounded("specificity")
    false_positive_rate = _unrounded("false_positive_rate")
    lr_positive = _unrounded("lr_positive")
    lr_negative = _unrounded("lr_negative")
    chance_after_negative = _unrounded("chance_after_negative")
    accuracy = _unrounded("accuracy")
    balanced_accuracy = _unrounded("balanced_accuracy")

    @property
    def mcc(self) -> float | None:
        """The product of four exact margins may be too large for a float."""
        surplus = max(self.parts.cases.bit_length() - 250, 0)
        return Outcomes(*(self.parts.count(cell) >> surplus for cell in CELLS)).mcc
