"""The pinned options under the present costs and data, and each against today's policy."""

from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from engine.analysis.decision import Decision
from engine.analysis.pins import Pin
from engine.analysis.results import Results, revised
from engine.analysis.settings import Settings
from engine.decisions.costs import Price, Prices
from engine.decisions.difference import difference_interval
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval
from engine.text.sentences import tr

CATCHES = Prices(catch=Price(Fraction(1)), alarm=Price())
"""Where no costs are given, options differ by what they catch."""


@dataclass(frozen=True, eq=False)
class Weighed:
    pin: Pin
    results: Results | None  # None: its cutoffs are the wrong way round for these scores


def pin_of(results: Results, name: str = "") -> Pin:
    """The present policy."""
    chosen = results.settings
    cutoff, review_cutoff = map(results.as_given, (chosen.cutoff, chosen.review_cutoff))
    return Pin(name or tr("Option"), cutoff, review_cutoff, chosen.capacity)


def applied(results: Results, pin: Pin) -> Settings | None:
    """The settings that make it the present policy. A repair that has merged the scores at its cutoff is undone."""
    given, sweep = results.study.given.main.sweep, results.sweep
    cutoffs = [pin.cutoff, pin.review_cutoff]
    if pin.cutoff is not None and pin.review_cutoff is not None and (pin.review_cutoff - pin.cutoff) * given.sign < 0:
        return None
    settings = replace(results.settings, capacity=pin.capacity)
    if given is not sweep:
        flagged = given.flagged(np.array([given.row_at(cutoff) for cutoff in cutoffs]))
        rows = sweep.rows_within(flagged)
        if (sweep.flagged(rows) == flagged).all():
            cutoffs = [sweep.cutoff_for(int(row)) for row in rows]
        else:
            settings = replace(settings, power=1, repaired=False)
    return replace(settings, cutoff=cutoffs[0], review_cutoff=cutoffs[1])


def weigh(results: Results) -> list[Weighed]:
    each = ((pin, applied(results, pin)) for pin in results.settings.options)
    return [Weighed(pin, revised(results, settings) if settings else None) for pin, settings in each]


def today_of(options: list[Weighed]) -> Results | None:
    return next((option.results for option in options if option.pin.is_today), None)


def difference(decision: Decision, today: Decision) -> Fraction:
    """In the bottom line, or without costs in catches."""
    if decision.bottom_line is None or today.bottom_line is None:
        return decision.outcomes.expected("tp") - today.outcomes.expected("tp")
    return decision.bottom_line - today.bottom_line


def interval_against(results: Results, today: Results | None) -> Interval | None:
    """Of the `difference`; with no policy of today's, of the saving. It allows for tuning, and so may be slow."""
    chosen = results.settings
    if today is None:
        return results.decision.bottom_interval if chosen.has_costs else None
    one, other = ((pin.cutoff, pin.review_cutoff) for pin in map(pin_of, (results, today)))
    ledger = replace(results.ledger, sweep=results.study.given.main.sweep)
    if one == other:
        return 0.0, 0.0
    if not chosen.has_costs:
        return difference_interval(ledger, one, other, CATCHES, chosen.seed)
    prices = results.plan.costs.prices(chosen.review_cost, chosen.save_share if chosen.has_share else None)
    low, high = difference_interval(ledger, one, other, prices, chosen.seed)
    return low - _optimism(results.decision), high + _optimism(today.decision)


def intervals(options: list[Weighed], progress: Progress = unwatched) -> dict[str, Interval | None]:
    """By name, for all but today's."""
    found, today = {}, today_of(options)
    for option in options:
        progress(tr("Comparing the options"), None)
        if option.results and option.results is not today:
            found[option.pin.name] = interval_against(option.results, today)
    return found


def options_json(results: Results) -> list[dict[str, Any]]:
    options = weigh(results)
    today, ranges = today_of(options), intervals(options)

    def entry(pin: Pin, decision: Decision) -> dict[str, Any]:
        outcomes, interval = decision.outcomes, ranges.get(pin.name)
        against = (
            today and interval and {"difference": _number(difference(decision, today.decision)), "interval": interval}
        )
        return {
            "flagged": _number(decision.policy.outcomes.expected("flagged")),
            "reviewed": _number(decision.tiers.review.expected_cases) if decision.tiers else 0,
            "caught": _number(outcomes.expected("tp")),
            "over_capacity": decision.over_capacity,
            "cost": _number(decision.cost),
            "saving": _number(decision.saving),
            "real_saving": _number(decision.real_saving) if results.settings.has_share else None,
            "against_today": against,
        }

    return [
        {**asdict(each.pin), **(entry(each.pin, each.results.decision) if each.results else {})} for each in options
    ]


def _number(value: Fraction | int) -> float:
    return int(value) if value.denominator == 1 else float(value)


def _optimism(decision: Decision) -> float:
    """How far tuning has lowered the interval of its bottom line."""
    if not decision.is_tuned:
        return 0.0
    return replace(decision, is_held_out=True).bottom_interval[0] - decision.bottom_interval[0]
