"""Where a capacity ends among cases with one score, the rest of it can be filled from them at random."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.outcomes import CELLS, Outcomes
from engine.counting.workload import Workload
from engine.decisions.costs import Costs
from engine.decisions.policies import Policy, policy_of_row
from engine.statistics.evidence import Evidence, evidence_at

LEAST_GAIN = Fraction(5, 100)
"""A draw is worth its trouble only where it adds more than this share to the saving."""


@dataclass(frozen=True)
class Tied:
    """These are a tie's figures, as the JSON and a saved decision hold them."""

    score: float
    cases: float  # that have this score
    taken: float  # of those
    saving: float  # of the whole list, on average over the draws


@dataclass(frozen=True, eq=False)
class Tie:
    """A tie's policy flags all its cases, and the team takes a random `share` of those with the last score.

    The outcomes, the cost and the saving are the means over all such draws.
    """

    policy: Policy
    cases: Fraction
    taken: Fraction
    outcomes: Outcomes
    cost: Fraction
    saving: Fraction

    @property
    def share(self) -> Fraction:
        return self.taken / self.cases

    @property
    def drawn(self) -> Policy:
        """The policy with the figures of the cases that the team takes."""
        return replace(self.policy, outcomes=self.outcomes, cost=self.cost, saving=self.saving)

    @property
    def evidence(self) -> Evidence:
        return evidence_at(self.policy.ledger, self.policy.row - 1).towards(self.policy.evidence, float(self.share))

    @property
    def figures(self) -> Tied:
        cases, taken = (int(each) if each.denominator == 1 else float(each) for each in (self.cases, self.taken))
        return Tied(self.policy.ledger.sweep.score(self.policy.row), cases, taken, float(self.saving))


def tie_worth_filling(choices: Choices, costs: Costs, capacity: int, unsplit: Policy) -> Tie | None:
    """Find the tie in which the capacity ends, if filling it clearly beats the best list that splits none."""
    ledger = unsplit.ledger
    row = ledger.row_within(capacity) + 1
    if choices.row(choices.place_within(min(row, ledger.sweep.last_row))) != row:
        return None
    if ledger.sweep.outcomes(row).flagged - ledger.sweep.outcomes(row - 1).flagged < 2:
        return None
    tie = tie_filling(policy_of_row(choices, ledger, costs, row), costs, capacity)
    return tie if tie.saving > (1 + LEAST_GAIN) * unsplit.saving else None


def tie_filling(policy: Policy, costs: Costs, capacity: int) -> Tie:
    """Fill the capacity from the cases with the policy's last score, among which it must end."""
    ahead, whole = policy.ledger.outcomes(policy.row - 1), policy.outcomes
    cases, taken = whole.expected("flagged") - ahead.expected("flagged"), capacity - ahead.expected("flagged")
    outcomes = _between(ahead, whole, taken / cases)
    return Tie(policy, cases, taken, outcomes, costs.total(outcomes), costs.saving(outcomes))


@dataclass(frozen=True, eq=False)
class Draw:
    """A draw is one seeded choice of the cases that fill a capacity."""

    counts: Ints  # how many of each row's cases are on the list
    key: float  # of the score at which the capacity ends
    tied: int
    taken: int


def fill(keys: Floats, counts: Ints, room: int, seed: int) -> Draw:
    """Take `room` cases by their rising keys, and at random among those with the last key. Some must be left over."""
    rows = np.flatnonzero(counts)
    rows = rows[keys[rows].argsort()]
    key = float(keys[rows[counts[rows].cumsum().searchsorted(room, "right")]])
    listed, tied = np.where(keys < key, counts, 0), np.flatnonzero(keys == key)
    taken = room - int(listed.sum())
    listed[tied] = _drawn_from(counts[tied], taken, seed)
    return Draw(listed, key, int(counts[tied].sum()), taken)


def _drawn_from(counts: Ints, taken: int, seed: int) -> Ints:
    """Draw so many cases without replacement from rows that stand for `counts` each, and count them by row."""
    total = int(counts.sum())
    if total > max(len(counts), 10**7):  # too many to shuffle, and so many that each row gets its share
        return np.asarray(np.diff(np.rint(counts.cumsum() / total * taken), prepend=0), np.int64)
    chosen = np.random.RandomState([seed, 2]).permutation(total)[:taken]  # whose numbers no release of numpy changes
    return np.bincount(counts.cumsum().searchsorted(np.sort(chosen), "right"), minlength=len(counts))


def _between(ahead: Outcomes, whole: Outcomes, share: Fraction) -> Workload:
    cases = [ahead.expected(cell) * (1 - share) + whole.expected(cell) * share for cell in CELLS]
    amounts = [ahead.amount(cell) * (1 - share) + whole.amount(cell) * share for cell in CELLS]
    denominator = math.lcm(*(each.denominator for each in (*cases, *amounts)))
    parts, sums = (Outcomes(*(int(each * denominator) for each in cells)) for cells in (cases, amounts))
    return Workload.of(parts, sums if any(amounts) else None, denominator)
