"""This module applies a decision to cases whose outcomes are not known yet."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.analysis.repeated import repeat_notices
from engine.arrays import Bools, Floats, Ints
from engine.cases import Cases, Notice
from engine.counting.repeats import design_effect
from engine.counting.sweep import BLOCK
from engine.decisions.experiment import chance_to_find
from engine.decisions.rules import ACT, IGNORE, REVIEW, BySegment
from engine.decisions.ties import Draw, fill
from engine.deployment.forecast import Forecast
from engine.deployment.measures import Estimate, gap_error
from engine.deployment.promise import Promise
from engine.skipped import describe_skipped
from engine.statistics.intervals import NORMAL
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Paragraph, Text, Wording

UNASSIGNED, TREATED, CONTROL = range(3)
MOST_NAMED = 5
FALSE_SHIFTS = 0.01
"""How often, at most, scores that have not moved are said to have."""
LEAST_SHIFT = 0.05
"""Of all cases, past one of the promise's edges."""
LEAST_CHANGE = 0.1
"""Of the share that was promised, at a cutoff."""


@dataclass(frozen=True, eq=False)
class Applied:
    """A decision is applied to one period's new cases. Their outcomes are unknown, so their labels mean nothing."""

    promise: Promise
    cases: Cases
    control_share: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.control_share < 1:
            raise InputError("bad_control_share", Text("The control group's share must be from 0 to below 100%."))
        if self.control_share and self.cases.counts is not None:
            cause = Text("A control group is drawn case by case, and these rows stand for several cases each.")
            raise InputError("control_of_counts", cause, Text("Use a table with one row a case."))

    @cached_property
    def ranked(self) -> Floats:
        """What the rule cuts: each row's score, or its expected gain."""
        return self.promise.ranked(self.cases).scores

    @cached_property
    def tiers(self) -> NDArray[np.uint8]:
        if self.draw is None:
            return self._by_the_rule
        return np.where(self.draw.counts > 0, ACT, IGNORE).astype(np.uint8)

    @cached_property
    def _by_the_rule(self) -> NDArray[np.uint8]:
        scores, segments = self.ranked, self.cases.segments
        blocks = (slice(at, at + BLOCK) for at in range(0, len(scores), BLOCK))
        return np.concatenate([self.promise.rule.assign(scores[rows], segments and segments[rows]) for rows in blocks])

    @cached_property
    def draw(self) -> Draw | None:
        """The cases that fill the capacity, where the decision draws from a tie and too many pass its cutoff."""
        capacity, cases = self.promise.settings.assumptions.capacity, self.cases
        if self.promise.tied is None or capacity is None:
            return None
        counts = np.where(self._by_the_rule == ACT, 1 if cases.counts is None else cases.counts, 0)
        room = math.floor(capacity / (1 - self.control_share))  # those held back take none of the capacity
        if counts.sum() <= room:
            return None
        return fill(self.ranked * self.promise.rule.sign, counts, room, self.seed)

    @property
    def counts(self) -> Ints | None:
        """How many listed cases each row stands for."""
        return self.draw.counts if self.draw and self.cases.counts is not None else self.cases.counts

    @cached_property
    def total(self) -> int:
        return len(self.tiers) if self.cases.counts is None else int(self.cases.counts.sum())

    @cached_property
    def flagged(self) -> int:
        return self._count(self.tiers == ACT)

    @cached_property
    def to_review(self) -> int:
        return self._count(self.tiers == REVIEW)

    @property
    def expected(self) -> float:
        """How many of this many cases the decision should flag."""
        passing, capacity = self.promise.measures.acted.value * self.total, self.promise.settings.assumptions.capacity
        return min(passing, capacity / (1 - self.control_share)) if self.promise.tied and capacity else passing

    @cached_property
    def forecast(self) -> Forecast | None:
        """How many of the flagged cases should prove positive. None where the decision saved no calibration."""
        if self.promise.calibration is None:
            return None
        rows = self.tiers == ACT
        counts = None if self.counts is None else self.counts[rows]
        return self.promise.calibration.forecast(self.ranked[rows], counts, self.promise.rule.sign)

    @cached_property
    def held_back(self) -> int:
        return int(np.count_nonzero(self.groups == CONTROL)) if self.control_share else 0

    @cached_property
    def chance_to_show(self) -> float | None:
        """How often this one list would show that the action works, if it works as often as the decision assumes."""
        success, precision = self.promise.settings.assumptions.success_share, self.promise.measures.precision
        if not (self.control_share and success and precision and precision.value):
            return None
        held, treated = (self._count((self.groups == each) & (self.tiers == ACT)) for each in (CONTROL, TREATED))
        share = self.forecast.positives / self.flagged if self.forecast and self.flagged else precision.value
        return chance_to_find(share, share * (1 - success), held, treated / held) if held and treated else None

    @cached_property
    def groups(self) -> NDArray[np.uint8]:
        """Only cases that the team reaches are in the test, so that both groups come from the same scores."""
        groups = np.where(self.is_reached, self._drawn, UNASSIGNED)
        return groups.astype(np.uint8, copy=False)

    @cached_property
    def workload(self) -> int:
        """What a capacity limits: the reviews with tiers, and otherwise the flagged cases, less any held back."""
        return self._count((self.tiers == self._limited) & (self._drawn != CONTROL))

    @property
    def over_capacity(self) -> int:
        capacity = self.promise.settings.assumptions.capacity
        return 0 if capacity is None else max(self.workload - capacity, 0)

    @property
    def spare_capacity(self) -> int:
        capacity = self.promise.settings.assumptions.capacity
        return 0 if capacity is None else max(capacity - self.workload, 0)

    @cached_property
    def is_reached(self) -> Bools:
        """Whether the team gets through each row, working from the most likely and through ties at random."""
        reached: Bools = self.tiers != IGNORE
        if self.over_capacity:
            rows = np.flatnonzero(self.tiers == self._limited)
            np.random.RandomState([self.seed, 1]).shuffle(rows)  # so that the file's order does not settle a tie
            rows = rows[(self.ranked[rows] * self.promise.rule.sign).argsort(kind="stable")]
            work = (self._drawn[rows] != CONTROL) * (1 if self.cases.counts is None else self.cases.counts[rows])
            reached[rows[work.cumsum() > (self.promise.settings.assumptions.capacity or 0)]] = False
        return reached

    @cached_property
    def shift(self) -> Wording | None:
        """Where the scores lie otherwise than the promise's did: beyond chance in both, and by enough to matter."""
        before, words = self.promise.measures, self.promise.nouns
        edges = np.multiply(self.promise.edges, self.promise.rule.sign)
        (acted, listed), size = self._shares_within(self.promise.rule.last_keys)
        if isinstance(self.promise.rule, BySegment):
            sizes = [each for each in (self.cases.counts, self.cases.weights) if each is not None]
            acted = listed = np.average(self.tiers == ACT, weights=np.prod(sizes, axis=0) if sizes else None)
        least_z = NORMAL.inv_cdf(1 - FALSE_SHIFTS / 2 / (len(edges) + 2))

        def is_moved(then: Estimate, share: float, least: float, last_key: float) -> bool:
            if (gap := abs(share - then.value)) < least:
                return False
            cases = size / self._design_effect(last_key, share)
            now = Estimate(share, share * (1 - share) / cases, 0, cases)
            # Half a case allows for counts being whole.
            return gap - 0.5 / cases > least_z * gap_error(then, now)

        for then, share, key in zip(
            (before.acted, before.listed), (acted, listed), self.promise.rule.last_keys, strict=True
        ):
            if is_moved(then, share, LEAST_CHANGE * then.value, key):
                return Text(
                    "The scores have moved: {now} of these {cases} pass the cutoff, where {then} did before.",
                    now=numbers.percent(share),
                    then=numbers.percent(then.value),
                    cases=words.cases,
                )
        shares, earlier = self._shares_within(edges)[0], np.cumsum([band.share for band in before.bands[:-1]])
        for at in np.argsort(-abs(shares - earlier)):
            spread = max(earlier[at] * (1 - earlier[at]), 0)
            then = Estimate(earlier[at], spread / min(before.base_rate.size, before.listed.size), spread, 1)
            if is_moved(then, shares[at], LEAST_SHIFT, edges[at]):
                now, was = ((share if self.promise.rule.sign < 0 else 1 - share) for share in (shares[at], earlier[at]))
                if self.promise.gain:
                    return Text(
                        "The scores or the amounts have moved: {now} of these {cases} have an expected gain above "
                        "{edge}, where {then} did before.",
                        now=numbers.percent(now),
                        then=numbers.percent(was),
                        cases=words.cases,
                        edge=numbers.cutoff(self.promise.edges[at]),
                    )
                return Text(
                    "The scores have moved: {now} of these {cases} score above {edge}, where {then} did before.",
                    now=numbers.percent(now),
                    then=numbers.percent(was),
                    cases=words.cases,
                    edge=numbers.cutoff(self.promise.edges[at]),
                )
        return None

    @cached_property
    def warnings(self) -> tuple[Notice, ...]:
        found = list(reading_notices(self.promise, self.cases))
        rule, segments = self.promise.rule, self.cases.segments
        if isinstance(rule, BySegment) and segments and (others := sorted(set(segments.names) - rule.named.keys())):
            text = Text(
                "These segments have no cutoff of their own, and take the one for any other: {names}.",
                names=", ".join(others[:MOST_NAMED] + ["…"] * (len(others) > MOST_NAMED)),
            )
            found.append(Notice("other_segments", text))
        if self.shift:
            advice = Text("The model or the {cases} may have changed.", cases=self.promise.nouns.cases)
            found.append(Notice("score_shift", Paragraph((self.shift, advice))))
        if over := self.over_capacity:
            text = Text(
                "The team's work comes to {work}, which is {over} more than its capacity of {capacity}. "
                "The list marks where the capacity ends.",
                work=self.workload,
                over=over,
                capacity=self.promise.settings.assumptions.capacity,
            )
            found.append(Notice("over_capacity", text))
        chosen = self.promise.settings
        if (
            chosen.assumptions.volume
            and chosen.assumptions.capacity is not None
            and not 2 / 3 <= self.total / chosen.assumptions.volume <= 3 / 2
        ):
            text = Text(
                "The decision expects {volume} {cases} in a period, and this file has {total}. "
                "It is still set against one period's capacity.",
                volume=chosen.assumptions.volume,
                total=self.total,
                cases=self.promise.nouns.cases,
            )
            found.append(Notice("other_volume", text))
        return tuple(found)

    @property
    def _limited(self) -> int:
        return REVIEW if self.promise.rule.has_reviews else ACT

    @cached_property
    def _drawn(self) -> NDArray[np.uint8]:
        """The same share of each tier goes to the control group."""
        drawn: NDArray[np.uint8] = (self.tiers != IGNORE).view(np.uint8)
        random = np.random.RandomState(self.seed)  # whose numbers no release of numpy changes
        if self.control_share and (ids := self.cases.case_ids) is not None:  # a customer is in one group
            listed = np.unique(ids[self.tiers != IGNORE])
            held = random.permutation(listed)[: math.floor(len(listed) * self.control_share + 0.5)]
            drawn[(self.tiers != IGNORE) & np.isin(ids, held)] = CONTROL
            return drawn
        for tier in (ACT, REVIEW) if self.control_share else ():
            rows = np.flatnonzero(self.tiers == tier)
            random.shuffle(rows)
            drawn[rows[: math.floor(len(rows) * self.control_share + 0.5)]] = CONTROL
        return drawn

    def _design_effect(self, last_key: float, share: float) -> float:
        """Return how much less the rows say of the `share` up to a key, where several are one customer."""
        cases = self.cases
        if cases.case_ids is None:
            return 1.0
        residuals = np.where(self.ranked * self.promise.rule.sign <= last_key, 1 - share, -share)
        return design_effect(cases.case_ids, residuals, cases.counts)

    def _count(self, rows: Bools) -> int:
        return int(np.count_nonzero(rows) if self.counts is None else self.counts.sum(where=rows))

    def _shares_within(self, last_keys: Floats) -> tuple[Floats, float]:
        """The weighted share of the cases up to each key, and the number of equal cases that would tell as much."""
        cases, held, squared = self.cases, np.zeros(len(last_keys) + 1), 0.0
        if cases.weights is None and cases.counts is None:  # a few comparisons are much quicker than a search
            size, within = len(self.ranked), np.zeros(len(last_keys))
            for start in range(0, size, BLOCK):
                keys = self.ranked[start : start + BLOCK] * self.promise.rule.sign
                within += [np.count_nonzero(keys <= last) for last in last_keys]
            return within / size, size
        for start in range(0, len(self.ranked), BLOCK):
            part = slice(start, start + BLOCK)
            places: Ints = last_keys.searchsorted(self.ranked[part] * self.promise.rule.sign)
            weights = np.ones(len(places)) if cases.weights is None else cases.weights[part]
            each = weights if cases.counts is None else weights * cases.counts[part]
            held += np.bincount(places, each, len(held))
            squared += float((each * weights).sum())
        return np.minimum(held.cumsum()[:-1] / held.sum(), 1), held.sum() ** 2 / squared


def reading_notices(promise: Promise, cases: Cases) -> tuple[Notice, ...]:
    found = [Notice("skipped_rows", describe_skipped(cases.skipped))] if cases.skipped else []
    found += repeat_notices(cases)
    if promise.invented:
        text = Text("This decision was chosen on an example, whose data are invented.")
        found.append(Notice("invented_decision", text))
    return (*found, *cases.notices)


def as_json(applied: Applied) -> dict[str, Any]:
    draw = applied.draw
    return {
        "cases": applied.total,
        "flagged": applied.flagged,
        "review": applied.to_review,
        "expected_flagged": applied.expected,
        "expected_real": applied.forecast and applied.forecast.positives,
        "expected_real_interval": applied.forecast and applied.forecast.interval,
        "control": applied.held_back,
        "tied": draw and {"score": draw.key * applied.promise.rule.sign, "cases": draw.tied, "taken": draw.taken},
        "skipped": sum(group.rows for group in applied.cases.skipped),
        "warnings": [{"code": each.code, "message": each.message} for each in applied.warnings],
    }
