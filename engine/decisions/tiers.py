"""Two cutoffs: act, send to a person, ignore. A reviewed case is then decided rightly."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import exact
from engine.counting.choices import Choices
from engine.counting.outcomes import Outcomes
from engine.counting.sweep import Sweep
from engine.decimals import as_decimal, round_unit
from engine.decisions.costs import Costs
from engine.decisions.policies import cheapest_row
from engine.progress import Progress, unwatched
from engine.text.sentences import tr


@dataclass(frozen=True)
class Tier:
    cases: int
    positives: int
    cost: Fraction


@dataclass(frozen=True)
class Tiers:
    cutoff: float | None
    review_cutoff: float | None
    act: Tier
    review: Tier
    ignore: Tier
    saving: Fraction  # against doing nothing

    @property
    def cost(self) -> Fraction:
        return self.act.cost + self.review.cost + self.ignore.cost

    @property
    def caught(self) -> int:
        return self.act.positives + self.review.positives


def tiers_at(
    sweep: Sweep, costs: Costs, review_cost: float, cutoff: float | None, review_cutoff: float | None
) -> Tiers:
    """`review_cutoff` flags at least the cases that `cutoff` does."""
    acted, seen = sweep.outcomes(sweep.row_at(cutoff)), sweep.outcomes(sweep.row_at(review_cutoff))
    reviewed = Outcomes(tp=seen.tp - acted.tp, fp=0, fn=0, tn=seen.fp - acted.fp)
    reviewing = as_decimal(review_cost) * reviewed.cases
    act = Tier(acted.flagged, acted.tp, costs.total(Outcomes(acted.tp, acted.fp, 0, 0)))
    review = Tier(reviewed.cases, reviewed.tp, costs.total(reviewed) + reviewing)
    ignore = Tier(seen.fn + seen.tn, seen.fn, costs.total(Outcomes(0, 0, seen.fn, seen.tn)))
    saving = costs.total(sweep.outcomes(0)) - act.cost - review.cost - ignore.cost
    return Tiers(cutoff, review_cutoff, act, review, ignore, saving)


def break_even_review_cost(costs: Costs) -> Fraction:
    """From this cost up, a review never beats the better of acting and ignoring."""
    stakes = costs.catch_worth + costs.alarm_price
    return costs.catch_worth * costs.alarm_price / stakes if stakes else Fraction()


def suggested_review_cost(costs: Costs) -> float:
    """A round cost at which reviewing pays for some cases, to start from."""
    limit = float(break_even_review_cost(costs))
    return float(round_unit(limit / 3)) if limit else 0.0


def cheapest_pair(choices: Choices, costs: Costs, review_cost: float) -> tuple[int, int]:
    """The rows of the cheapest cutoff and review cutoff, with any number of reviews.

    The total falls into one part for each cutoff, and each part is least on the hull.
    """
    review = as_decimal(review_cost)
    if review >= break_even_review_cost(costs):
        row = cheapest_row(choices, costs)
        return row, row
    act = choices.hull.best_row(review, costs.alarm_price - review)
    return act, choices.hull.best_row(costs.catch_worth - review, review)


def cheapest_pair_within(
    choices: Choices, costs: Costs, review_cost: float, capacity: int | None, progress: Progress = unwatched
) -> tuple[int, int]:
    """`cheapest_pair` with at most `capacity` reviews.

    Where the capacity binds, the best pair may lie off the hull, and this passes over every choice.
    """
    pair = cheapest_pair(choices, costs, review_cost)
    acted, seen = choices.sweep.flagged(np.array(pair))
    if capacity is None or seen - acted <= capacity:
        return pair
    prices = (costs.catch_worth, costs.alarm_price, as_decimal(review_cost))
    scale = math.lcm(*(price.denominator for price in prices))
    worth, alarm, review = (int(price * scale) for price in prices)
    largest = (worth + alarm + 2 * review) * choices.sweep.cases
    tp, fp = exact(choices.tp, largest), exact(choices.fp, largest)
    acting = (alarm - review) * fp - review * tp
    totals = review * fp - (worth - review) * tp
    flagged = choices.tp + choices.fp
    firsts = flagged.searchsorted(flagged - capacity)
    lengths = np.arange(1, len(firsts) + 1) - firsts

    # Add to each review place the least `acting` in its window, from minima over doubling spans.
    least, span, longest = acting, 1, int(lengths.max())
    while span <= longest:
        progress(tr("Finding the cheapest pair"), span.bit_length() / longest.bit_length())
        ends = np.flatnonzero((lengths >= span) & (lengths < 2 * span))
        totals[ends] += np.minimum(least[firsts[ends]], least[ends - span + 1])
        least, span = np.minimum(least[:-span], least[span:]), 2 * span
    end = int(totals.argmin())
    start = int(firsts[end] + acting[firsts[end] : end + 1].argmin())
    return choices.row(start), choices.row(end)
