"""All that the user chose, as one frozen value. A `Settings` that exists is valid."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from engine.analysis.goals import GOALS, REQUIRED_RATES
from engine.analysis.meeting import MeetingSettings
from engine.analysis.options import OPTIONS
from engine.counting.outcomes import CELLS
from engine.decisions.costs import Action, Costs
from engine.decisions.experiment import WEEKS
from engine.geometry.view import DotSettings
from engine.options import check_name
from engine.text.errors import InputError
from engine.text.sentences import Text

VIEWS = (
    "outcomes",
    *(f"policies.{name}" for name in ("compare", "capacity", "goals", "costs", "sensitivity", "tiers")),
    *(f"ranking.{name}" for name in ("roc", "precision-recall", "gains", "rates", "benefit", "pairs")),
    *(f"calibration.{name}" for name in ("reliability", "bands", "distort", "repair")),
    "segments",
    "segments.table",
    *(f"sure.{name}" for name in ("intervals", "resample", "held-out", "compare")),
    *(f"live.{name}" for name in ("saving", "plan", "simulate")),
)
"""Saved work and lessons use these names, and those below, so none may be renamed."""
PARTS = ("tiles", "precision", "recall", "f1", "accuracy", "cost", "headline", "tabs")
"""What can be hidden, in the order in which a presenter reveals it. The dots always show."""
SPOTS = (*CELLS, "precision", "recall", "f1", "accuracy", "cost")

COSTS = ("miss_cost", "false_alarm_cost", "hit_cost", "pass_cost")
AMOUNT_SHARES = ("hit_amount", "false_alarm_amount", "miss_amount", "pass_amount")
"""In the order of `CELLS`."""
ASSUMED = (*COSTS, "save_share", *(f"required_{rate}" for rate in REQUIRED_RATES))
"""Their defaults only stand in, so no verdict may rest on one until the user has given it."""

LONGEST_CURRENCY = 8
LONGEST_VERSION = 120
_VIEW, _PART, _SPOTLIGHT, _GOAL = Text("view"), Text("part"), Text("spotlight"), Text("goal")
_PERIOD = Text("period")


@dataclass(frozen=True)
class Preparation:
    """The settings that change the tables themselves, and so may take time on a large data set."""

    swapped: bool = False
    test_share: float | None = None
    seed: int = 0
    power: float = 1
    repaired: bool = False
    step: float | None = None


@dataclass(frozen=True, kw_only=True)
class Settings(DotSettings, MeetingSettings):
    # The decision
    cutoff: float | None = 0.5  # None: flag nobody
    step: float | None = None
    miss_cost: float = 1
    false_alarm_cost: float = 1
    hit_cost: float = 0
    pass_cost: float = 0
    currency: str = ""
    capacity: int | None = None
    review_cutoff: float | None = None  # None: no tiers
    review_cost: float = 0
    required_recall: float = 0.8
    required_precision: float = 0.5
    required_specificity: float = 0.95
    goal: str | None = None  # one of `GOALS`, which the user chose over the cheapest cutoff
    confirmed: frozenset[str] = frozenset()  # those of `ASSUMED` that the user set to their very defaults

    # The operation
    base_rate: float | None = None  # None: that of the weighted rows
    volume: int | None = None
    period: str | None = None  # one of `WEEKS`
    miss_amount: float | None = None  # None: the cases have no amounts
    false_alarm_amount: float = 0
    hit_amount: float = 0
    pass_amount: float = 0
    action_cost: float | None = None  # either of these two replaces the costs of a false alarm and a hit
    success_share: float | None = None

    # The scores and rows in use
    model_version: str = ""
    power: float = 1
    repaired: bool = False
    swapped: bool = False  # the compared model is the main one
    test_share: float | None = None  # of a random split
    seed: int = 0

    # Questions asked of them
    top_share: float = 0.1
    top_k: int = 100
    save_share: float = 0.3  # of flagged positives whom the action really saves
    test_power: float = 0.8
    pairs: int = 0  # how many have been drawn
    samples: int = 0
    trials: int = 0

    # The view
    view: str = "outcomes"  # one of `VIEWS`
    hidden: frozenset[str] = frozenset()  # of `PARTS`
    spotlight: str | None = None  # one of `SPOTS`

    def __post_init__(self) -> None:
        DotSettings.__post_init__(self)
        MeetingSettings.__post_init__(self)
        for name, option in OPTIONS.items():
            option.check(getattr(self, name))
        if self.period is not None:
            check_name(_PERIOD, self.period, tuple(WEEKS))
        if self.miss_amount is not None:
            self._check_shares()
        if self.miss_cost < self.hit_cost and not self.has_action:
            refusal = Text(
                "The miss cost ({wrong}) is below the cost of catching that case ({right}), so a mistake would be "
                "better than being right. Make it at least {right}.",
                wrong=_signed(self.miss_cost),
                right=float(self.hit_cost),
            )
            raise InputError("miss_too_cheap", refusal)
        if self._flag_cost < self.pass_cost:
            refusal = Text(
                "The false alarm cost ({wrong}) is below the cost of rightly skipping that case ({right}), so a "
                "mistake would be better than being right. Make it at least {right}.",
                wrong=_signed(self._flag_cost),
                right=float(self.pass_cost),
            )
            raise InputError("false_alarm_too_cheap", refusal)
        if len(self.currency) > LONGEST_CURRENCY:
            refusal = Text("The currency is a sign or a code of at most {most} characters.", most=LONGEST_CURRENCY)
            raise InputError("long_currency", refusal)
        if len(self.model_version) > LONGEST_VERSION:
            refusal = Text("The model's version may have at most {most} characters.", most=LONGEST_VERSION)
            raise InputError("long_version", refusal)
        check_name(_VIEW, self.view, VIEWS)
        check_name(_SPOTLIGHT, self.spotlight or "tp", SPOTS)
        for part in self.hidden:
            check_name(_PART, part, PARTS)
        if self.goal is not None:
            check_name(_GOAL, self.goal, tuple(GOALS))
        # Only what the values do not show is kept, so that saved work seldom needs an entry that is newer than them.
        shown = self._changed | set(() if self._changed.isdisjoint(COSTS) else COSTS)
        object.__setattr__(self, "confirmed", self.confirmed - shown)

    def with_cutoffs(self, cutoff: float | None, review_cutoff: float | None) -> "Settings":
        """As `replace` would give, but nothing else is checked or worked out again, since a drag asks at every move."""
        OPTIONS["cutoff"].check(cutoff)
        OPTIONS["review_cutoff"].check(review_cutoff)
        moved = object.__new__(Settings)
        vars(moved).update(vars(self), cutoff=cutoff, review_cutoff=review_cutoff)
        return moved

    def _check_shares(self) -> None:
        for wrong, right in (("miss_amount", "hit_amount"), ("false_alarm_amount", "pass_amount")):
            if getattr(self, wrong) < getattr(self, right):
                refusal = Text(
                    "The {wrong} is below the {right}, so a mistake would be better than being right.",
                    wrong=OPTIONS[wrong].title,
                    right=OPTIONS[right].title,
                )
                raise InputError("mistake_too_cheap", refusal)

    @cached_property
    def _changed(self) -> frozenset[str]:
        return frozenset(name for name in ASSUMED if getattr(self, name) != getattr(Settings, name))

    @cached_property
    def given(self) -> frozenset[str]:
        """Those of `ASSUMED` that the user set. Earlier saved work holds them all, so there only a change counts."""
        return self.confirmed | self._changed

    @property
    def has_costs(self) -> bool:
        return not self.given.isdisjoint(COSTS) or self.action_cost is not None or self.miss_amount is not None

    @property
    def has_share(self) -> bool:
        """Whether a real saving can be stated beside the one on paper. With an action, there is only the real one."""
        return "save_share" in self.given and self.has_costs and not self.has_action

    @property
    def has_action(self) -> bool:
        return self.action_cost is not None or self.success_share is not None

    @property
    def knows_success(self) -> bool:
        """Whether `share` is the user's, and not a stand-in."""
        return self.has_share or (self.has_action and self.has_costs)

    @property
    def share(self) -> float:
        """Of the flagged positives, those on whom the action works."""
        if self.success_share is not None:
            return self.success_share
        return 1 if self.has_action and "save_share" not in self.given else self.save_share

    @property
    def _flag_cost(self) -> float:
        return self.false_alarm_cost if self.action_cost is None else self.action_cost

    @cached_property
    def costs(self) -> Costs:
        shares = (self.hit_amount, self.false_alarm_amount, self.miss_amount or 0, self.pass_amount)
        action = Action(self._flag_cost, self.share) if self.has_action else None
        return Costs(self.miss_cost, self.false_alarm_cost, self.hit_cost, self.pass_cost, shares, action)

    @property
    def preparation(self) -> Preparation:
        seed = self.seed if self.test_share else 0
        return Preparation(self.swapped, self.test_share, seed, self.power, self.repaired, self.step)


def fields_of(settings: Settings) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in fields(settings)}


def _signed(cost: float) -> Text | float:
    return Text("{cost}, negative", cost=float(cost)) if cost < 0 else float(cost)
