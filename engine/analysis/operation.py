"""The operation that the user described, and a study's tables read in its terms."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from engine.analysis.options import OPTIONS
from engine.analysis.study import Models
from engine.counting.ledger import Ledger, ledger_for
from engine.text.errors import InputError
from engine.text.sentences import Text


@dataclass(frozen=True, eq=False)
class Ledgers:
    models: Models
    base_rate: float | None
    volume: int | None
    period: str | None
    periods_covered: Fraction = Fraction(1)  # by the rows
    covers_test_rows: bool = False  # whether the validation rows stand for all the rows, as they do with a period

    def __post_init__(self) -> None:
        table = self.models.main.sweep.weighted
        if self.base_rate is not None and not (table.positives and table.negatives):
            raise InputError(
                "base_rate_needs_both",
                Text("These cases are all of one class, so they cannot stand for another base rate."),
                Text("Leave out {option}.", option=OPTIONS["base_rate"].control),
            )

    @cached_property
    def main(self) -> Ledger:
        whole = ledger_for(self.models.main.sweep, self.base_rate, self._total)
        return replace(whole, parts=self.models.segments.sweeps)

    @cached_property
    def test(self) -> Ledger | None:
        """The test rows stand for the same operation by themselves."""
        return ledger_for(self.models.test.sweep, self.base_rate, self._total) if self.models.test else None

    @cached_property
    def segments(self) -> dict[str, Ledger]:
        return {name: self.main.of(model.sweep) for name, model in self.models.segments.items()}

    @cached_property
    def other(self) -> Ledger | None:
        return self.main.of(self.models.other.sweep) if self.models.other else None

    @cached_property
    def _total(self) -> Fraction | None:
        """With no volume, a period or a capacity is for all the rows, the held-out ones too."""
        if self.volume is not None:
            return Fraction(self.volume)
        if not (self.period or self.covers_test_rows):
            return None
        parts = (model.sweep for model in (self.models.main, self.models.test) if model)
        total = sum((size for part in parts for size in Ledger(part).sizes), Fraction())
        return total / self.periods_covered
