"""Two cutoffs part the cases into three tiers: act, review and ignore. A reviewed case is decided rightly."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, exact
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.counting.outcomes import CELLS, Outcomes
from engine.counting.sweep import Sweep
from engine.decimals import round_unit
from engine.decisions.costs import Costs, Prices
from engine.decisions.policies import Policy, policy_at, saving_most
from engine.progress import Progress, unwatched
from engine.text.sentences import tr


@dataclass(frozen=True)
class Tier:
    cases: int  # rounded, as a workload's counts are
    positives: int
    cost: Fraction
    expected_cases: Fraction
    expected_positives: Fraction


@dataclass(frozen=True)
class Tiers:
    """What a pair of cutoffs leads to. It has the same figures as a `Policy`, but counts them after the reviews."""

    before_review: Policy
    review_cutoff: float | None
    act: Tier
    review: Tier
    ignore: Tier
    saving: Fraction  # against doing nothing
    outcomes: Outcomes  # after the reviews
    review_row: int

    @property
    def cutoff(self) -> float | None:
        return self.before_review.cutoff

    @property
    def last_rows(self) -> tuple[int, ...]:
        return self.before_review.row, self.review_row

    @property
    def rows(self) -> Outcomes:
        acted, seen = self.before_review.rows, self.before_review.ledger.sweep.outcomes(self.review_row)
        return Outcomes(seen.tp, acted.fp, seen.fn, acted.tn)

    @property
    def workload(self) -> tuple[int, Fraction]:
        return self.review.cases, self.review.expected_cases

    @property
    def cost(self) -> Fraction:
        return self.act.cost + self.review.cost + self.ignore.cost

    @property
    def caught(self) -> int:
        return self.act.positives + self.review.positives


def tiers_at(
    table: Sweep | Ledger, costs: Costs, cutoff: float | None, review_cutoff: float | None, row: int | None = None
) -> Tiers:
    """`review_cutoff` flags at least the cases that `cutoff` does. `row` is that of `cutoff`, where it is known."""
    policy = policy_at(table, costs, cutoff, row)
    ledger, acted = policy.ledger, policy.outcomes
    review_row = ledger.sweep.row_at(review_cutoff)
    seen, after = ledger.outcomes(review_row), ledger.outcomes(policy.row, review_row)
    (flagged, caught), (looked_at, found) = ((each.expected("flagged"), each.expected("tp")) for each in (acted, seen))
    acting = costs.of_cell(acted, "tp") + costs.of_cell(acted, "fp")
    ignoring = costs.of_cell(seen, "fn") + costs.of_cell(seen, "tn")
    reviewing = costs.prices.review.fixed * (looked_at - flagged)
    between = costs.total(after) - acting - ignoring + reviewing
    return Tiers(
        policy,
        review_cutoff,
        Tier(acted.flagged, acted.tp, acting, flagged, caught),
        Tier(seen.flagged - acted.flagged, seen.tp - acted.tp, between, looked_at - flagged, found - caught),
        Tier(seen.fn + seen.tn, seen.fn, ignoring, seen.expected("cases") - looked_at, seen.expected("fn")),
        costs.saving(after) - reviewing,
        after,
        review_row,
    )


def break_even_review_cost(costs: Costs) -> Fraction | None:
    """Return the cost from which a review never beats both acting and ignoring. With amounts there is none."""
    return None if costs.prices.has_shares else _break_even(costs.catch_worth, costs.alarm_price)


def _break_even(worth: Fraction, alarm: Fraction) -> Fraction:
    return worth * alarm / (worth + alarm) if worth > 0 else Fraction()


def suggested_review_cost(ledger: Ledger, costs: Costs) -> float:
    """A round cost at which reviewing pays for some cases, to start from."""
    everyone, prices = ledger.everyone, costs.prices
    worth, alarm = (
        price.of(everyone, cell) / size if size else price.fixed
        for price, cell, size in zip((prices.catch, prices.alarm), CELLS[:2], ledger.sizes, strict=True)
    )
    limit = float(_break_even(worth, alarm))
    return float(round_unit(limit / 3)) if limit else 0.0


def cheapest_pair(choices: Choices, ledger: Ledger, costs: Costs) -> tuple[int, int] | None:
    """The rows of the cheapest cutoff and review cutoff, with any number of reviews.

    The total falls into one part for each cutoff, and each is made least by itself. With amounts the two may
    then cross, which gives None.
    """
    prices, limit = costs.prices, break_even_review_cost(costs)
    if limit is not None and prices.review.fixed >= limit:
        row = saving_most(choices, ledger, prices)
        return row, row
    act, review = (saving_most(choices, ledger, part) for part in (prices.of_acting, prices.of_reviewing))
    return (act, review) if act <= review else None


def cheapest_pair_within(
    choices: Choices,
    ledger: Ledger,
    costs: Costs,
    capacity: int | None,
    progress: Progress = unwatched,
) -> tuple[int, int]:
    """`cheapest_pair` with at most `capacity` reviews. Where that finds none, this passes over every choice."""
    if pair := cheapest_pair(choices, ledger, costs):
        acted, seen = (ledger.outcomes(row).expected("flagged") for row in pair)
        if capacity is None or seen - acted <= capacity:
            return pair
    acting, totals, slack = _parts(choices, ledger, costs.prices)
    firsts = _earliest_to_act(choices, ledger, capacity)
    lengths = np.arange(1, len(firsts) + 1) - firsts

    # Add to each review place the least `acting` in its window, from minima over doubling spans.
    least, span, longest = acting, 1, int(lengths.max())
    while span <= longest:
        progress(tr("Finding the cheapest pair"), span.bit_length() / longest.bit_length())
        ends = np.flatnonzero((lengths >= span) & (lengths < 2 * span))
        totals[ends] += np.minimum(least[firsts[ends]], least[ends - span + 1])
        least, span = np.minimum(least[:-span], least[span:]), 2 * span
    end = int((totals <= totals.min() + slack).argmax())
    window = acting[firsts[end] : end + 1]
    return choices.row(int(firsts[end] + (window <= window.min() + slack).argmax())), choices.row(end)


def _parts(choices: Choices, ledger: Ledger, prices: Prices) -> tuple[NDArray[Any], NDArray[Any], float]:
    """By place, the cost that the cutoff adds and that the review cutoff does; and what rounding may have changed."""
    if ledger.is_estimate or prices.has_shares:
        rows = choices.rows(np.arange(choices.last + 1))
        cases, amounts = ledger.counts(rows), ledger.amounts(rows)
        acting, reviewing = (-part.savings(cases, amounts) for part in (prices.of_acting, prices.of_reviewing))
        return acting, reviewing, 1e-14 * float(np.abs(acting).max() + np.abs(reviewing).max())
    fixed = [price.fixed for price in (prices.catch, prices.alarm, prices.review)]
    scale = math.lcm(*(price.denominator for price in fixed))
    worth, alarm, review = (int(price * scale) for price in fixed)
    largest = (worth + alarm + 2 * review) * choices.sweep.cases
    tp, fp = exact(choices.tp, largest), exact(choices.fp, largest)
    return (alarm - review) * fp - review * tp, review * fp - (worth - review) * tp, 0


def _earliest_to_act(choices: Choices, ledger: Ledger, capacity: int | None) -> Ints:
    """For each review place, the first place for the cutoff that keeps the reviews within the capacity."""
    if capacity is None:
        return np.zeros(choices.last + 1, np.int64)
    flagged = ledger.flagged(choices.rows(np.arange(choices.last + 1)))
    return flagged.searchsorted(flagged * (1 - 1e-15 if ledger.is_estimate else 1.0) - capacity)
