"""The cutoffs that serve a goal other than the least cost, and which goal decides."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from engine.analysis.assumptions import Assumptions
from engine.analysis.named_policies import NamedPolicies
from engine.analysis.policy_names import GOALS
from engine.decisions import policies as search
from engine.decisions.policies import Policy


@dataclass(frozen=True, eq=False)
class Goals:
    policies: NamedPolicies
    assumptions: Assumptions
    _found: dict[str, Policy | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def every(self) -> dict[str, Policy | None]:
        return {goal: self.policy(goal) for goal in self._searches}

    def policy(self, goal: str) -> Policy | None:
        """Return the policy for one of `GOALS`, or None where no cutoff reaches it."""
        if goal not in self._found:
            row = self._searches[goal]()
            self._found[goal] = None if row is None else self.policies.of_row(row)
        return self._found[goal]

    @property
    def _searches(self) -> dict[str, Callable[[], int | None]]:
        choices, ledger, least = self.policies.choices, self.policies.ledger, self.assumptions.required
        return {
            "best_f1": lambda: search.best_f1_row(choices, ledger),
            "best_balanced_accuracy": lambda: search.best_balanced_accuracy_row(choices),
            "best_precision_at_recall": lambda: search.best_precision_row(choices, least("recall")),
            "guaranteed_recall": lambda: search.guaranteed_recall_row(choices, ledger, least("recall")),
            "best_recall_at_precision": lambda: search.best_recall_row(choices, ledger, least("precision")),
            "best_recall_at_specificity": lambda: search.best_recall_at_specificity_row(choices, least("specificity")),
        }

    @cached_property
    def own(self) -> dict[str, Policy]:
        """The reachable goals that are the user's, foremost first: one that was chosen, or those of a requirement."""
        wanted = self.assumptions
        asked = [goal for goal, rate in GOALS.items() if rate in wanted.requirements]
        names = [wanted.goal, *asked] if wanted.goal else asked
        return {name: policy for name in names if (policy := self.policy(name))}

    @cached_property
    def deciding(self) -> str | None:
        """The goal that decides. A requirement does so by itself only where there are no costs."""
        if self.assumptions.has_costs and not self.assumptions.goal:
            return None
        return next(iter(self.own), None)

    @property
    def chosen(self) -> Policy:
        """The single cutoff that the deciding goal chooses, or else the costs."""
        return self.own[self.deciding] if self.deciding else self.policies.workable
