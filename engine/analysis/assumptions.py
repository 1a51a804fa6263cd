"""What the user says about the real operation: its costs, its size, its limits and its goal."""

from dataclasses import dataclass
from functools import cached_property

from engine.analysis.options import OPTIONS, check_ranges
from engine.analysis.policy_names import GOALS
from engine.decisions.costs import Costs
from engine.decisions.experiment import WEEKS
from engine.option_spec import check_name
from engine.text.errors import InputError
from engine.text.sentences import Text

COSTS = ("miss_cost", "false_alarm_cost", "hit_cost", "pass_cost")
AMOUNT_SHARES = ("hit_amount", "false_alarm_amount", "miss_amount", "pass_amount")
USUAL_REQUIREMENTS = {"recall": 0.8, "precision": 0.5, "specificity": 0.95}
"""What a goal asks of a rate for which the user has named no least value."""
LONGEST_CURRENCY = 8


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    """The part of `Settings` that turns counted cases into money and a recommendation.

    None means that the user has not said. A search still needs a number, so a mistake whose cost is not given counts
    as 1, unless an amount or the action already prices it. No verdict in money rests on such a stand-in.
    """

    miss_cost: float | None = None
    false_alarm_cost: float | None = None
    hit_cost: float = 0
    pass_cost: float = 0
    miss_amount: float | None = None  # a share of each case's amount; None where the cases have none
    false_alarm_amount: float = 0
    hit_amount: float = 0
    pass_amount: float = 0
    action_cost: float | None = None
    success_share: float | None = None  # of the flagged positives, those on whom the action works
    review_cost: float = 0
    currency: str = ""

    capacity: int | None = None  # of flagged cases, or with tiers of reviews
    base_rate: float | None = None  # None: that of the weighted rows
    volume: int | None = None
    period: str | None = None  # one of `WEEKS`

    required_recall: float | None = None
    required_precision: float | None = None
    required_specificity: float | None = None
    goal: str | None = None  # one of `GOALS`, which the user chose over the cheapest cutoff

    def __post_init__(self) -> None:
        check_ranges(vars(self))
        if self.period is not None:
            check_name(Text("period"), self.period, tuple(WEEKS))
        if self.goal is not None:
            check_name(Text("goal"), self.goal, tuple(GOALS))
        if len(self.currency) > LONGEST_CURRENCY:
            refusal = Text("The currency is a sign or a code of at most {most} characters.", most=LONGEST_CURRENCY)
            raise InputError("long_currency", refusal)
        self._refuse_cheap_mistakes()

    @cached_property
    def costs(self) -> Costs:
        has_amounts = self.miss_amount is not None
        miss, false_alarm = self.miss_cost, self.false_alarm_cost
        if miss is None:
            miss = 0 if has_amounts else 1
        if false_alarm is None:
            false_alarm = 0 if has_amounts or self.action_cost is not None else 1
        shares = (self.hit_amount, self.false_alarm_amount, self.miss_amount or 0, self.pass_amount)
        action, success = self.action_cost or 0, 1 if self.success_share is None else self.success_share
        return Costs(miss, false_alarm, self.hit_cost, self.pass_cost, shares, action, success, self.review_cost)

    @property
    def prices_positives(self) -> bool:
        """Whether the user has said what a miss or a catch costs."""
        return self.miss_cost is not None or self.miss_amount is not None or self.hit_cost != 0

    @property
    def prices_negatives(self) -> bool:
        """Whether the user has said what a false alarm or the action costs."""
        is_given = self.false_alarm_cost is not None or self.action_cost is not None
        return is_given or (self.miss_amount is not None and bool(self.costs.prices.alarm))

    @cached_property
    def has_costs(self) -> bool:
        """Say whether a verdict in money can be given."""
        return self.prices_positives and self.prices_negatives

    @property
    def has_action(self) -> bool:
        return self.action_cost is not None or self.success_share is not None

    def required(self, rate: str) -> float:
        """The least recall, precision or specificity that a goal asks for."""
        return float(getattr(self, f"required_{rate}") or USUAL_REQUIREMENTS[rate])

    @cached_property
    def requirements(self) -> dict[str, float]:
        """The least value of each rate that the user asked for, by giving it or by choosing its goal."""
        of_goal = GOALS.get(self.goal or "")
        asked = (rate for rate in USUAL_REQUIREMENTS if getattr(self, f"required_{rate}") or rate == of_goal)
        return {rate: self.required(rate) for rate in asked}

    def _refuse_cheap_mistakes(self) -> None:
        """An action may cost more than it brings, so with one a catch may be dearer than a miss."""
        costs = self.costs
        pairs = [("false_alarm_amount", "pass_amount")]
        if not self.has_action:
            pairs.insert(0, ("miss_amount", "hit_amount"))
        for wrong, right in pairs:
            if self.miss_amount is not None and getattr(self, wrong) < getattr(self, right):
                refusal = Text(
                    "The {wrong} is below the {right}, so a mistake would be better than being right.",
                    wrong=OPTIONS[wrong].title,
                    right=OPTIONS[right].title,
                )
                raise InputError("mistake_too_cheap", refusal)
        if costs.miss < costs.hit and not self.has_action:
            refusal = Text(
                "The miss cost ({wrong}) is below the cost of catching that case ({right}), so a mistake would be "
                "better than being right. Make it at least {right}.",
                wrong=_signed(costs.miss),
                right=float(costs.hit),
            )
            raise InputError("miss_too_cheap", refusal)
        if costs.alarm_price < 0:
            refusal = Text(
                "The false alarm cost ({wrong}) is below the cost of rightly skipping that case ({right}), so a "
                "mistake would be better than being right. Make it at least {right}.",
                wrong=_signed(float(costs.each["fp"].fixed)),
                right=float(costs.pass_),
            )
            raise InputError("false_alarm_too_cheap", refusal)


def _signed(cost: float) -> Text | float:
    return Text("{cost}, negative", cost=float(cost)) if cost < 0 else float(cost)
