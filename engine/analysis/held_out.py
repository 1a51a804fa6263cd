"""This module compares a policy on the rows that chose it with the same policy on held-out rows."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine.decisions.policies import Policy
from engine.statistics.evidence import RateName
from engine.statistics.gaps import Gap, find_gaps
from engine.statistics.intervals import Interval

COMPARED: tuple[RateName, ...] = ("base_rate", "recall", "false_positive_rate")


@dataclass(frozen=True)
class HeldOut:
    validation: Policy
    test: Policy
    saving_interval: Interval  # on the test rows

    @property
    def costs_per_case(self) -> tuple[float, float]:
        return per_case(self.validation.cost, self.validation), per_case(self.test.cost, self.test)

    @property
    def gap_per_case(self) -> float:
        """Return the gap in cost per case, which is above 0 where the test rows cost more."""
        validation, test = self.costs_per_case
        return test - validation

    @cached_property
    def shifts(self) -> dict[RateName, Gap]:
        """The rates that clearly differ. `own` is of the test rows. A base rate that was given cannot."""
        test, validation = self.test.evidence, self.validation.evidence
        names = COMPARED[self.validation.ledger.has_base_rate :]
        gaps = find_gaps({name: (test.share(name), validation.share(name)) for name in names})
        return {name: gap for name, gap in gaps.items() if gap.is_clear}


def per_case(amount: Fraction, policy: Policy) -> float:
    return float(amount / policy.outcomes.expected("cases"))
