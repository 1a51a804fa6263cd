"""This module measures what the action achieved, from a control group among the later cases."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Ints
from engine.cases import Cases, Categories
from engine.counting.repeats import design_effect
from engine.decisions.rules import ACT, IGNORE, REVIEW, BySegment, Rule
from engine.statistics.intervals import Interval, Z, wilson
from engine.text.errors import InputError
from engine.text.sentences import Text

COLUMN = "test group"
GROUPS = ("", "treated", "control")
"""What the list calls them. Programs read these back, so they are not translated."""
_CONTROL = {"control", "holdout", "untreated"}
_TREATED = {"treated", "treatment"}
_YES = {"1", "true", "yes"}


@dataclass(frozen=True)
class Arm:
    cases: int
    positives: int

    @property
    def rate(self) -> float:
        return self.positives / self.cases


@dataclass(frozen=True)
class Effect:
    control: Arm
    treated: Arm
    design_effect: float = 1  # by which the evidence is divided, where several rows are one customer

    @property
    def drop(self) -> float:
        """Return how much lower the rate of positives is among the treated than in the control group."""
        return self.control.rate - self.treated.rate

    @property
    def interval(self) -> Interval:
        """Return Newcombe's interval of the drop, from the two Wilson intervals."""
        (low, high), (least, most) = (wilson(*each) or (0, 1) for each in self._evidence)
        below = math.hypot(self.control.rate - low, most - self.treated.rate)
        return self.drop - below, self.drop + math.hypot(high - self.control.rate, self.treated.rate - least)

    @property
    def share_saved(self) -> float | None:
        return self.drop / self.control.rate if self.control.positives else None

    @property
    def share_interval(self) -> Interval | None:
        """Return the interval of the share prevented, from the log risk ratio with half a case added to each count."""
        if not self.control.positives:
            return None
        before, after = ((positives + 0.5) / (cases + 0.5) for positives, cases in self._evidence)
        margin = Z * math.sqrt(sum(1 / (positives + 0.5) - 1 / (cases + 0.5) for positives, cases in self._evidence))
        return 1 - after / before * math.exp(margin), 1 - after / before * math.exp(-margin)

    @property
    def _evidence(self) -> list[tuple[float, float]]:
        arms = self.control, self.treated
        return [(arm.positives / self.design_effect, arm.cases / self.design_effect) for arm in arms]


@dataclass(frozen=True, eq=False)
class SegmentsInTest(Categories):
    """These are the segments that a rule goes by, together with each case's group in a live test."""

    groups: Categories

    def __getitem__(self, rows: Bools | Ints | slice) -> "SegmentsInTest":
        return SegmentsInTest(self.codes[rows], self.names, self.groups[rows])


def without_the_treated(cases: Cases, rule: Rule, unknown: Bools | None = None) -> tuple[Cases, Effect | None]:
    """The segments of `cases` are the groups. Each control case then stands for its tier's treated ones too.

    Where no row is marked as treated, every listed row outside the control group was. Listed rows whose outcome is
    `unknown` count as treated.
    """
    segments, plain = cases.segments, cases.with_columns(segments=None)
    if isinstance(rule, BySegment):
        segments, plain = segments.groups if isinstance(segments, SegmentsInTest) else None, cases
    if segments is None:
        return plain, None

    def marked(words: set[str]) -> Bools:
        return np.take([name.casefold() in words for name in segments.names], segments.codes)

    tiers, counts = (
        rule.assign(cases.scores, cases.segments),
        np.ones(len(cases.scores), int) if cases.counts is None else cases.counts,
    )
    is_control = (marked(_CONTROL) if marked(_CONTROL).any() else marked(_YES)) & (tiers != IGNORE)
    is_treated = (marked(_TREATED) if marked(_TREATED).any() else ~is_control) & (tiers != IGNORE)
    if unknown is not None:
        is_control, is_treated = is_control & ~unknown, is_treated | unknown
    if not is_control.any() and (unknown is not None or not marked(_TREATED).any()):
        return plain, None
    weights = np.ones(len(tiers)) if cases.weights is None else cases.weights.copy()
    for tier in (ACT, REVIEW):
        held, treated = ((weights * counts)[rows & (tiers == tier)].sum() for rows in (is_control, is_treated))
        if treated and not held:
            cause = Text("The file marks treated cases but no control case like them, so the model cannot be judged.")
            raise InputError("no_control_cases", cause, Text("Add the control group's outcomes."))
        weights[is_control & (tiers == tier)] *= 1 + (treated and treated / held)
    if not is_treated.any():
        return plain, None
    control, others = (
        Arm(int(counts[rows].sum()), int(counts[rows & cases.labels].sum())) for rows in (is_control, is_treated)
    )
    effect = Effect(control, others)
    if cases.case_ids is not None:
        residuals = np.zeros(len(tiers))
        residuals[is_control] = (cases.labels[is_control] - control.rate) / control.cases
        residuals[is_treated] = (others.rate - cases.labels[is_treated]) / others.cases
        effect = Effect(control, others, design_effect(cases.case_ids, residuals, cases.counts))
    return plain.with_columns(weights=weights).take(~is_treated), effect
