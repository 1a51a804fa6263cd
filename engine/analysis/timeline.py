"""What a rule did in each period, and whether that was steady."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from engine.analysis.plan import Plan
from engine.arrays import Floats
from engine.counting.ledger import Ledger, ledger_for
from engine.decisions.policies import Policy, policy_at
from engine.decisions.rules import BySegment, Rule
from engine.statistics.evidence import RateName
from engine.statistics.intervals import Z
from engine.statistics.steadiness import Change, clearest_change

RATES: tuple[RateName, ...] = ("base_rate", "flag_rate", "precision", "recall")
FEWEST_OF_A_CLASS = 100
"""With fewer positives or negatives in all, finding no change says too little to call a decision steady."""
Steadiness = Literal["steady", "changed", "unclear"]


@dataclass(frozen=True, eq=False)
class Series:
    """One figure in each period, with the band in which chance keeps 19 of 20 periods if nothing changes."""

    values: Floats  # not a number where a period has no such figure
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Timeline:
    """The periods hold every row, the held-out ones too. A given base rate scales them, and a volume does not."""

    plan: Plan
    rule: Rule
    current: Policy  # of all the periods together

    @cached_property
    def policies(self) -> dict[str, Policy]:
        plan, cutoff = self.plan, self.current.cutoff
        scale = ledger_for(plan.sweep, plan.assumptions.base_rate, None).scale
        periods = plan.study.periods(plan.assumptions.period)
        if periods and isinstance(rule := self.rule, BySegment):
            parts = plan.study.segments_by_period(plan.assumptions.period)
            ledgers = {name: Ledger(each, scale, parts=parts[name]) for name, each in periods.items()}
            return {name: rule.count(ledger, plan.costs) for name, ledger in ledgers.items()}
        return {name: policy_at(Ledger(each, scale), plan.costs, cutoff) for name, each in periods.items()}

    @property
    def late(self) -> tuple[str, ...]:
        return self.plan.study.late_periods(self.plan.assumptions.period)

    @cached_property
    def change(self) -> Change | None:
        """The clearest change among the periods whose outcomes seem to have arrived."""
        if not self.policies:
            return None
        names = list(self.policies)[: self._arrived]
        rates = {rate: (part[: len(names)], whole[: len(names)]) for rate, (part, whole) in self._shares.items()}
        return clearest_change(names, rates)

    @property
    def verdict(self) -> Steadiness:
        if self.change:
            return "changed"
        positives, cases = (each[: self._arrived].sum() for each in self._shares["base_rate"])
        fewest = min(self._shares["recall"][1][: self._arrived].sum(), cases - positives)
        return "steady" if self._arrived > 1 and fewest >= FEWEST_OF_A_CLASS else "unclear"

    @cached_property
    def series(self) -> dict[str, Series]:
        """Each of `RATES`, and "cost", which is that of one case."""
        found: dict[str, Series] = {}
        with np.errstate(divide="ignore", invalid="ignore"):
            for rate, (part, whole) in self._shares.items():
                usual = part[: self._arrived].sum() / whole[: self._arrived].sum()
                reach = Z * np.sqrt(usual * (1 - usual) / whole)
                found[rate] = Series(part / whole, np.maximum(usual - reach, 0), np.minimum(usual + reach, 1))
            costs, sizes = np.array([(float(each.cost), each.outcomes.cases) for each in self.policies.values()]).T
            usual = costs[: self._arrived].sum() / sizes[: self._arrived].sum()
            reach = Z * np.sqrt(self._cost_spread / self._shares["base_rate"][1])
            return found | {"cost": Series(costs / sizes, usual - reach, usual + reach)}

    @property
    def _arrived(self) -> int:
        return len(self.policies) - len(self.late)

    @cached_property
    def _shares(self) -> dict[RateName, tuple[Floats, Floats]]:
        """The effective part and whole of each rate. The largest period's design effect stands for all of them."""
        every = [policy.evidence for policy in self.policies.values()]
        effect = max(every, key=lambda each: each.rows.cases).effect
        every = [replace(each, effect=effect) if effect or each.effect else each for each in every]
        shares = {rate: [each.share(rate) for each in every] for rate in RATES}
        return {
            rate: (np.array([each.part for each in own], float), np.array([each.whole for each in own], float))
            for rate, own in shares.items()
        }

    @property
    def _cost_spread(self) -> float:
        """The variance of the cost among single cases, each counted by its squared weight."""
        ledger, each = self.current.ledger, self.plan.costs.each
        cells = ledger.masses(np.array([0, self.current.row, ledger.sweep.last_row]))
        prices = [[each["tp"], each["fn"]], [each["fp"], each["tn"]]]
        fixed, share = np.array([[(price.fixed, price.share) for price in row] for row in prices], float).transpose(
            2, 0, 1
        )
        off = fixed - float(self.current.cost) / ledger.cases
        squares = cells.ww * off**2 + 2 * cells.wwa * off * share + cells.wwaa * share**2
        return max(float(squares.sum() / cells.ww.sum()), 0.0)
