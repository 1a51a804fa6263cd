"""A policy is a cutoff with its consequences. These find the ones that meet a goal, exactly."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from engine.arrays import Ints
from engine.counting.choices import Choices
from engine.counting.hull import Hull
from engine.counting.ledger import Ledger, as_ledger
from engine.counting.outcomes import Outcomes
from engine.counting.peak import peak_row
from engine.counting.sweep import BLOCK, Sweep
from engine.decimals import as_decimal
from engine.decisions.costs import Costs, Prices
from engine.statistics.evidence import Evidence, evidence_at
from engine.statistics.intervals import SIGNIFICANCE, binomial_bound

DEFAULT_CUTOFF = 0.5


@dataclass(frozen=True)
class Policy:
    """One cutoff with what it leads to: the four outcomes, their cost, and the saving against doing nothing."""

    cutoff: float | None  # None: flag nobody
    row: int
    outcomes: Outcomes  # the operation's
    cost: Fraction
    saving: Fraction  # against doing nothing
    ledger: Ledger = field(compare=False, repr=False)

    @property
    def rows(self) -> Outcomes:
        """The observed cases."""
        return self.ledger.sweep.outcomes(self.row)

    @property
    def before_review(self) -> "Policy":
        return self

    @property
    def last_rows(self) -> tuple[int, ...]:
        return (self.row,)

    @property
    def workload(self) -> tuple[int, Fraction]:
        """The cases that count towards a capacity, rounded and as expected."""
        return self.outcomes.flagged, self.outcomes.expected("flagged")

    @property
    def evidence(self) -> Evidence:
        return evidence_at(self.ledger, self.row, flags_nobody=self.cutoff is None)

    @property
    def net_benefit(self) -> float | None:
        """Catches for each case, less the false alarms at the odds that the cutoff implies."""
        cutoff, outcomes = self.cutoff or 0, self.outcomes
        if not (self.ledger.sweep.has_probabilities and 0 <= cutoff < 1 and self.ledger.cases):
            return None
        odds = as_decimal(cutoff) / (1 - as_decimal(cutoff))
        return float((outcomes.expected("tp") - outcomes.expected("fp") * odds) / outcomes.expected("cases"))


def policy_at(table: Sweep | Ledger, costs: Costs, cutoff: float | None, row: int | None = None) -> Policy:
    """One binary search, or a plain lookup where the `row` of the cutoff is already known."""
    ledger = as_ledger(table)
    row = ledger.sweep.row_at(cutoff) if row is None else row
    outcomes = ledger.outcomes(row)
    return Policy(cutoff, row, outcomes, costs.total(outcomes), costs.saving(outcomes), ledger)


def policy_of_row(choices: Choices, ledger: Ledger, costs: Costs, row: int) -> Policy:
    return policy_at(ledger, costs, choices.cutoff_for(row), row)


def saving_most(choices: Choices, ledger: Ledger, prices: Prices, capacity: int | None = None) -> int:
    """Return the row that saves most, and among equals flags fewest. A capacity never splits equal scores."""
    last = choices.last if capacity is None else choices.place_within(ledger.row_within(capacity))
    worth, alarm = prices.catch.fixed * ledger.case_units[0], prices.alarm.fixed * ledger.case_units[1]
    if (amounts := ledger.sweep.amounts) is None or not prices.has_shares:
        return (choices.hull if capacity is None else choices.hull_between(0, last)).best_row(worth, alarm)
    terms = (
        (worth, choices.sweep.tp),
        (-alarm, choices.sweep.fp),
        (prices.catch.share * ledger.amount_units[0], amounts.tp),
        (-prices.alarm.share * ledger.amount_units[1], amounts.fp),
    )
    return peak_row(choices, terms, last)


def best_f1_row(choices: Choices, ledger: Ledger) -> int | None:
    positives, odds_ratio = choices.sweep.positives, ledger.odds_ratio
    if not positives:
        return None
    up, down = odds_ratio.as_integer_ratio()
    return _best_corner(choices.hull, lambda tp, fp: (Fraction(tp * down, (tp + positives) * down + fp * up), -fp))


def best_balanced_accuracy_row(choices: Choices) -> int | None:
    positives, negatives = choices.sweep.positives, choices.sweep.negatives
    if not positives or not negatives:
        return None
    return choices.hull.best_row(Fraction(1, positives), Fraction(1, negatives))


def best_precision_row(choices: Choices, recall: float) -> int | None:
    """The most precise row with at least this recall; among equals, the one that catches most."""
    needed = max(1, math.ceil(as_decimal(recall) * choices.sweep.positives))
    first = int(choices.tp.searchsorted(needed))
    if first > choices.last:
        return None
    return _best_corner(choices.hull_between(first, choices.last), lambda tp, fp: (Fraction(tp, tp + fp), tp))


def best_recall_row(choices: Choices, ledger: Ledger, precision: float) -> int | None:
    """The row that catches most with at least this precision; among equals, the most precise."""
    wanted = as_decimal(precision)
    wanted = wanted * ledger.odds_ratio / (wanted * ledger.odds_ratio + 1 - wanted)  # in the rows' own mix

    def last_precise(places: Ints) -> int:
        """Floats rule most places out, and whole numbers decide."""
        tp, flagged = choices.tp[places], choices.tp[places] + choices.fp[places]
        likely = np.flatnonzero(tp >= flagged * (float(wanted) * (1 - 1e-15)))
        return next(int(places[each]) for each in likely[::-1] if int(tp[each]) >= wanted * int(flagged[each]))

    # A block with a precise enough place has such a corner, so the last one is within a block of this.
    corner = last_precise(choices.skeleton)
    caught = choices.tp[last_precise(np.arange(corner, min(corner + BLOCK, choices.last) + 1))]
    return choices.row(int(choices.tp.searchsorted(caught))) if caught else None


def guaranteed_recall_row(choices: Choices, ledger: Ledger, recall: float) -> int | None:
    """The first row whose recall on new cases is at least this, with 95% confidence. None with too few positives.

    It counts observed positives, and so holds for any distribution of their scores, but not under weights.
    """
    if ledger.sweep.weights:
        return None
    positives, repeats = choices.sweep.positives, ledger.sweep.repeats
    trials = max(round(positives / repeats.rows_a_positive), 1) if repeats and positives else positives
    if (needed := binomial_bound(trials, recall)) > trials:
        return None
    return choices.row(int(choices.tp.searchsorted(-(-needed * positives // trials))))


def fewest_to_guarantee(recall: float) -> int | None:
    """The positives that it takes. No number of them guarantees a recall of 1."""
    return max(math.ceil(math.log(SIGNIFICANCE) / math.log(recall)), 1) if recall < 1 else None


def best_recall_at_specificity_row(choices: Choices, specificity: float) -> int | None:
    """The row that catches most with at least this specificity; among equals, the one that flags fewest."""
    if not choices.sweep.positives or not choices.sweep.negatives:
        return None
    allowed = math.floor((1 - as_decimal(specificity)) * choices.sweep.negatives)
    caught = choices.tp[choices.fp.searchsorted(allowed, "right") - 1]
    return choices.row(int(choices.tp.searchsorted(caught)))


def _best_corner(hull: Hull, merit: Callable[[int, int], tuple[Fraction, int]]) -> int:
    """Along the hull, a ratio of two linear functions of the counts rises to a peak at a corner, and then falls."""

    def at(corner: int) -> tuple[Fraction, int]:
        return merit(int(hull.tp[corner]), int(hull.fp[corner]))

    return int(hull.rows[bisect_left(range(len(hull.rows) - 1), True, key=lambda each: at(each) >= at(each + 1))])
