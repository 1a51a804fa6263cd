"""All that the user chose, as one frozen value. A `Settings` that exists is valid."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from engine.counting.outcomes import CELLS
from engine.decisions.costs import Costs
from engine.statistics.pairs import MOST_PAIRS
from engine.text.errors import InputError

AxisKind = Literal["score", "rank"]

VIEWS = (
    "outcomes",
    *(f"policies.{name}" for name in ("compare", "capacity", "goals", "costs", "sensitivity", "tiers")),
    *(f"ranking.{name}" for name in ("roc", "precision-recall", "gains", "rates", "pairs")),
    *(f"calibration.{name}" for name in ("reliability", "bands", "distort", "repair")),
    "segments",
    *(f"sure.{name}" for name in ("intervals", "resample", "held-out", "compare")),
    *(f"live.{name}" for name in ("saving", "plan", "simulate")),
)
"""Saved work and lessons use these names, and those below, so none may be renamed."""
PARTS = ("tiles", "precision", "recall", "f1", "accuracy", "cost", "headline", "tabs")
"""What can be hidden, in the order in which a presenter reveals it. The dots always show."""
SPOTS = (*CELLS, "precision", "recall", "f1", "accuracy", "cost")

LARGEST_COST = 1e15
SMALLEST_COST = 1e-12
MOST_DRAWS = 1000
LONGEST_CURRENCY = 8
LONGEST_VERSION = 120


@dataclass(frozen=True)
class Preparation:
    """The settings that change the tables themselves, and so may take time on a large data set."""

    swapped: bool = False
    test_share: float | None = None
    seed: int = 0
    power: float = 1
    repaired: bool = False
    step: float | None = None


@dataclass(frozen=True)
class Settings:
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
    axis: AxisKind = "score"
    zoom: tuple[float, float] = (0.0, 1.0)  # the visible part of the axis
    segment: str | None = None  # whose dots are shown
    view: str = "outcomes"  # one of `VIEWS`
    hidden: frozenset[str] = frozenset()  # of `PARTS`
    spotlight: str | None = None  # one of `SPOTS`

    def __post_init__(self) -> None:
        for name in _RULES:
            check_setting(name, getattr(self, name))
        for mistake, wrong, correct, right in (
            ("miss", self.miss_cost, "catching that case", self.hit_cost),
            ("false alarm", self.false_alarm_cost, "rightly skipping that case", self.pass_cost),
        ):
            if wrong < right:
                raise InputError(
                    f"The {mistake} cost ({wrong:g}{', negative' if wrong < 0 else ''}) is below the cost of "
                    f"{correct} ({right:g}), so a mistake would be better than being right. "
                    f"Make it at least {right:g}."
                )
        if len(self.currency) > LONGEST_CURRENCY:
            raise InputError(f"The currency is a sign or a code of at most {LONGEST_CURRENCY} characters.")
        if len(self.model_version) > LONGEST_VERSION:
            raise InputError(f"The model's version may have at most {LONGEST_VERSION} characters.")
        for title, names, known in (
            ("view", [self.view], VIEWS),
            ("axis", [self.axis], ("score", "rank")),
            ("part", self.hidden, PARTS),
            ("spotlight", [self.spotlight or "tp"], SPOTS),
        ):
            if unknown := next((name for name in names if name not in known), None):
                raise InputError(f'There is no {title} "{unknown}". Choose from: {", ".join(known)}.')
        if not 0 <= self.zoom[0] < self.zoom[1] <= 1:
            raise InputError("The zoom must be a rising pair of shares between 0 and 1.")

    @cached_property
    def costs(self) -> Costs:
        return Costs(self.miss_cost, self.false_alarm_cost, self.hit_cost, self.pass_cost)

    @property
    def preparation(self) -> Preparation:
        seed = self.seed if self.test_share else 0
        return Preparation(self.swapped, self.test_share, seed, self.power, self.repaired, self.step)


def fields_of(settings: Settings) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in fields(settings)}


def check_setting(name: str, value: object) -> None:
    """Refuse a number that makes no sense, whatever the other settings are."""
    if name in _RULES and isinstance(value, int | float):
        title, valid, wanted = _RULES[name]
        if not (abs(value) < math.inf and valid(value)):
            shown = value if isinstance(value, int) else f"{value:g}"
            raise InputError(f"The {title} cannot be {shown}. It must be {wanted}.")


def _is_cost(value: float) -> bool:
    return value == 0 or SMALLEST_COST <= abs(value) <= LARGEST_COST


_COST = f"0 or a number with a size from {SMALLEST_COST:g} to {LARGEST_COST:g}"
_SHARE = "above 0 and at most 1 (100%)"
_RULES: dict[str, tuple[str, Callable[[float], bool], str]] = {
    "cutoff": ("cutoff", lambda _: True, "a finite number"),
    "review_cutoff": ("review cutoff", lambda _: True, "a finite number"),
    "step": ("step", lambda value: value > 0, "a number above 0, such as 0.01"),
    "miss_cost": ("miss cost", _is_cost, _COST),
    "false_alarm_cost": ("false alarm cost", _is_cost, _COST),
    "hit_cost": ("hit cost", _is_cost, _COST),
    "pass_cost": ("pass cost", _is_cost, _COST),
    "review_cost": ("review cost", lambda value: value >= 0 and _is_cost(value), f"{_COST}, not negative"),
    "capacity": ("capacity", lambda value: value >= 0, "a number of cases, and so not negative"),
    "required_recall": ("required recall", lambda value: 0 < value <= 1, _SHARE),
    "required_precision": ("required precision", lambda value: 0 < value <= 1, _SHARE),
    "power": ("power", lambda value: 0.01 <= value <= 100, "between 0.01 and 100"),
    "test_share": ("share of test rows", lambda value: 0 < value < 1, "above 0 and below 1 (100%)"),
    "seed": ("seed", lambda value: 0 <= value < 2**32, "between 0 and 4,294,967,295"),
    "top_share": ("top share", lambda value: 0 < value <= 1, _SHARE),
    "top_k": ("length of the top list", lambda value: value >= 1, "1 or more"),
    "save_share": ("share saved", lambda value: 0 <= value <= 1, "between 0 and 1 (100%)"),
    "test_power": ("power of the test", lambda value: 0.5 <= value < 1, "at least 0.5 (50%) and below 1"),
    "pairs": ("number of pairs", lambda value: 0 <= value <= MOST_PAIRS, f"between 0 and {MOST_PAIRS:,}"),
    "samples": ("number of samples", lambda value: 0 <= value <= MOST_DRAWS, f"between 0 and {MOST_DRAWS:,}"),
    "trials": ("number of trials", lambda value: 0 <= value <= MOST_DRAWS, f"between 0 and {MOST_DRAWS:,}"),
}
