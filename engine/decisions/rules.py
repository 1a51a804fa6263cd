"""The rules by which scores become actions."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.cases import Categories
from engine.counting.ledger import Ledger
from engine.decisions.costs import Costs
from engine.decisions.policies import Policy, policy_at
from engine.decisions.segment_cutoffs import (
    SegmentCutoff,
    SegmentCutoffs,
    SegmentedPolicy,
    each_changed,
    loose_name,
    policy_by_segment,
)
from engine.decisions.tiers import Tiers, tiers_at
from engine.text import numbers
from engine.text.sentences import paragraph, tr

ACT, REVIEW, IGNORE = range(3)
EVERYONE = sys.float_info.max
"""The size of a cutoff that every score passes."""

Tally = Policy | Tiers
"""What a rule leads to on some cases."""


@dataclass(frozen=True)
class Rule(ABC):
    """A rule says what is done with a case, given its score and perhaps its segment.

    A rule does three things. It assigns each score to `ACT`, `REVIEW` or `IGNORE`, for lists and for new cases. It
    counts what that leads to on cases whose outcomes are known. And it says itself in a sentence. A new kind is a
    subclass, and docs/contributing.md lists what else it needs.

    A score that equals a cutoff passes it. A saved decision holds the fields of its rule under these names.
    """

    cutoff: float | None  # from which cases are acted on; None: nobody is
    lower_is_positive: bool = False

    @property
    @abstractmethod
    def cutoffs(self) -> tuple[float | None, ...]:
        """Where each tier ends, from the most likely cases on."""

    @abstractmethod
    def count(self, ledger: Ledger, costs: Costs, row: int | None = None) -> Tally:
        """`row` is that of `cutoff` in the ledger's table. Giving it saves a search."""

    @abstractmethod
    def sentence(self, action: str, case: str, score: str | None = None) -> str:
        """The rule in words, with a verb such as "Call", the noun for one case, and the score's column if known."""

    @property
    def sign(self) -> float:
        """A score times this is its key, which rises from the most likely case."""
        return 1.0 if self.lower_is_positive else -1.0

    @property
    def last_keys(self) -> Floats:
        """The last key that is acted on, and the last that is acted on or reviewed."""
        ends = self.cutoffs[0], self.cutoffs[-1]
        return np.array([-np.inf if cutoff is None else cutoff * self.sign for cutoff in ends])

    @property
    def has_reviews(self) -> bool:
        return len(self.cutoffs) > 1

    @property
    def is_in_order(self) -> bool:
        """Whether the reviews start where acting ends, and not before."""
        acted, reviewed = self.last_keys
        return bool(acted <= reviewed)

    def within(self, segment: str) -> "Rule":
        """The rule as it holds for the cases of one segment."""
        return self

    def restated(self, change: Callable[[float | None], float | None], lower_is_positive: bool) -> "Rule":
        """The same kind of rule with `change` applied to each cutoff, for scores on another scale."""
        return rule_of(*map(change, self.cutoffs), lower_is_positive=lower_is_positive)

    def assign(self, scores: Floats, segments: Categories | None = None) -> NDArray[np.uint8]:
        """Return `ACT`, `REVIEW` or `IGNORE` for each score."""
        keys, (acted, reviewed) = scores * self.sign, self.last_keys
        tiers: NDArray[np.uint8] = (keys > acted).view(np.uint8) + (keys > reviewed)
        return tiers


@dataclass(frozen=True)
class OneCutoff(Rule):
    """Act on the cases from the cutoff on, and ignore the others."""

    @property
    def cutoffs(self) -> tuple[float | None]:
        return (self.cutoff,)

    def count(self, ledger: Ledger, costs: Costs, row: int | None = None) -> Policy:
        return policy_at(ledger, costs, self.cutoff, row)

    def sentence(self, action: str, case: str, score: str | None = None) -> str:
        fields = {"action": action, "case": case, "score": score, "cutoff": spelled(self.cutoff)}
        if self.cutoff is None:
            return tr("{action} no {case}.", **fields)
        if abs(self.cutoff) == EVERYONE:
            return tr("{action} every {case}.", **fields)
        if score is None and self.lower_is_positive:
            return tr("{action} each {case} that scores <strong>{cutoff} or less</strong>.", **fields)
        if score is None:
            return tr("{action} each {case} that scores <strong>{cutoff} or more</strong>.", **fields)
        if self.lower_is_positive:
            return tr('{action} each {case} whose "{score}" is <strong>{cutoff} or less</strong>.', **fields)
        return tr('{action} each {case} whose "{score}" is <strong>{cutoff} or more</strong>.', **fields)


@dataclass(frozen=True, kw_only=True)
class Tiered(Rule):
    """Act on the cases from the cutoff on, and send those from the review cutoff up to it to a person."""

    review_cutoff: float

    @property
    def cutoffs(self) -> tuple[float | None, float]:
        return self.cutoff, self.review_cutoff

    def count(self, ledger: Ledger, costs: Costs, row: int | None = None) -> Tiers:
        return tiers_at(ledger, costs, self.cutoff, self.review_cutoff, row)

    def sentence(self, action: str, case: str, score: str | None = None) -> str:
        acting = OneCutoff(self.cutoff, self.lower_is_positive).sentence(action, case, score)
        if self.cutoff is None:
            acting = tr("{action} no {case} outright.", action=action, case=case)
        elif abs(self.cutoff) == EVERYONE:
            return acting
        if abs(self.review_cutoff) == EVERYONE:
            return paragraph(acting, tr("Send all the others to a person."))
        cutoff = spelled(self.review_cutoff)
        if self.lower_is_positive:
            return paragraph(acting, tr("Send the others up to {cutoff} to a person.", cutoff=cutoff))
        return paragraph(acting, tr("Send the others down to {cutoff} to a person.", cutoff=cutoff))


@dataclass(frozen=True, kw_only=True)
class BySegment(Rule):
    """Act on a case from the cutoff of its segment on. A segment that is not named takes `cutoff`."""

    column: str  # which holds the segments
    segment_cutoffs: SegmentCutoffs

    @property
    def cutoffs(self) -> tuple[float | None]:
        return (self.cutoff,)

    @cached_property
    def named(self) -> dict[str, float | None]:
        return {each.segment: each.cutoff for each in self.segment_cutoffs}

    def names_like(self, segment: str) -> list[str]:
        """The names in this rule that differ from `segment` only as `loose_name` allows."""
        return self._by_loose_name.get(loose_name(segment), [])

    def name_for(self, segment: str) -> str:
        """What this rule calls a later table's segment: the only name that is loosely the same, or else its own."""
        alike = self.names_like(segment)
        return alike[0] if len(alike) == 1 else segment

    def telling_apart(self, segments: Iterable[str]) -> "BySegment":
        """The same rule, which also names those of these segments that it would later take for another."""
        twins = (each for each in segments if self.name_for(each) != each)
        added = tuple(SegmentCutoff(each, self.cutoff) for each in twins)
        return replace(self, segment_cutoffs=self.segment_cutoffs + added)

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.named:
            found.setdefault(loose_name(name), []).append(name)
        return found

    def within(self, segment: str) -> OneCutoff:
        return OneCutoff(self.named.get(segment, self.cutoff), self.lower_is_positive)

    def restated(self, change: Callable[[float | None], float | None], lower_is_positive: bool) -> "BySegment":
        own = each_changed(self.segment_cutoffs, change)
        return replace(self, cutoff=change(self.cutoff), lower_is_positive=lower_is_positive, segment_cutoffs=own)

    def assign(self, scores: Floats, segments: Categories | None = None) -> NDArray[np.uint8]:
        assert segments
        last_keys = np.array([self.within(name).last_keys[0] for name in segments.names])
        return np.where(scores * self.sign <= last_keys[segments.codes], np.uint8(ACT), np.uint8(IGNORE))

    def count(self, ledger: Ledger, costs: Costs, row: int | None = None) -> SegmentedPolicy:
        rows = {name: part.row_at(self.named.get(name, self.cutoff)) for name, part in ledger.parts.items()}
        return policy_by_segment(ledger, costs, self.cutoff, rows)

    def sentence(self, action: str, case: str, score: str | None = None) -> str:
        def told(cutoff: float | None) -> str:
            if cutoff is None or abs(cutoff) == EVERYONE:
                return numbers.cutoff(None) if cutoff is None else tr("all")
            if self.lower_is_positive:
                return tr("{cutoff} or less", cutoff=spelled(cutoff))
            return tr("{cutoff} or more", cutoff=spelled(cutoff))

        fields = {"action": action, "case": case, "column": self.column, "score": score}
        if score is None:
            opening = tr('{action} each {case} by its score, with a cutoff for each "{column}".', **fields)
        else:
            opening = tr('{action} each {case} by its "{score}", with a cutoff for each "{column}".', **fields)
        each = (
            tr("{segment}: <strong>{scores}</strong>.", segment=name, scores=told(cutoff))
            for name, cutoff in self.named.items()
        )
        return paragraph(opening, *each, tr("Any other: {scores}.", scores=told(self.cutoff)))


def rule_of(cutoff: float | None, review_cutoff: float | None = None, *, lower_is_positive: bool = False) -> Rule:
    if review_cutoff is None:
        return OneCutoff(cutoff, lower_is_positive)
    return Tiered(cutoff, lower_is_positive, review_cutoff=review_cutoff)


def spelled(value: float | None) -> str:
    """A cutoff for a sentence. One that was worked back through a power has digits that nobody chose."""
    if value is None:
        return numbers.cutoff(None)
    exact = numbers.cutoff(value)
    return exact if len(exact) < 15 else numbers.cutoff(float(f"{value:.12g}"))
