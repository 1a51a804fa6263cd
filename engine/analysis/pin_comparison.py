"""This module prices the pinned options under the present costs, and compares each with today's policy."""

from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from engine.analysis.decision import Decision
from engine.analysis.pins import Pin
from engine.analysis.results import Results, results_of, revised
from engine.analysis.settings import Settings
from engine.analysis.two_rankings import paired_error
from engine.decisions.costs import Price, Prices
from engine.decisions.difference import difference_interval
from engine.decisions.segment_cutoffs import each_changed
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval, Z
from engine.text.sentences import tr

CATCHES = Prices(catch=Price(Fraction(1)), alarm=Price())
"""Where no costs are given, options differ by what they catch."""


@dataclass(frozen=True, eq=False)
class PinComparison:
    pin: Pin
    results: Results | None  # None: its cutoffs are the wrong way round, or it lacks amounts, costs or segments


def pin_of(results: Results, name: str = "") -> Pin:
    cutoff, review_cutoff = map(results.study.as_given, (results.settings.cutoff, results.settings.review_cutoff))
    own = each_changed(results.settings.segment_cutoffs, results.study.as_given)
    return Pin(
        name or tr("Option"),
        cutoff,
        review_cutoff,
        results.assumptions.capacity,
        is_by_gain=bool(results.study.gain),
        segment_cutoffs=own,
    )


def applied(results: Results, pin: Pin) -> Settings | None:
    """The settings that make it the present policy. A repair that has merged the scores at its cutoff is undone."""
    if pin.is_by_gain:
        has_gains = results.study.cases.can_rank_by_gain and results.assumptions.has_costs
        return results.settings.with_ranking("gain", pin.cutoff).replace(capacity=pin.capacity) if has_gains else None
    given, sweep = results.study.plain.given.main.sweep, results.study.plain.main.sweep
    cutoffs = [pin.cutoff, pin.review_cutoff, *(each.cutoff for each in pin.segment_cutoffs)]
    if pin.segment_cutoffs and not results.study.models.segments:
        return None
    if pin.cutoff is not None and pin.review_cutoff is not None and (pin.review_cutoff - pin.cutoff) * given.sign < 0:
        return None
    settings = results.settings.with_ranking("score", None) if results.study.gain else results.settings
    settings = settings.replace(capacity=pin.capacity)
    if given is not sweep:
        flagged = given.flagged(np.array([given.row_at(cutoff) for cutoff in cutoffs]))
        rows = sweep.rows_within(flagged)
        if (sweep.flagged(rows) == flagged).all():
            cutoffs = [sweep.cutoff_for(int(row)) for row in rows]
        else:
            settings = settings.replace(power=1, repaired=False)
    own = tuple(replace(each, cutoff=cutoff) for each, cutoff in zip(pin.segment_cutoffs, cutoffs[2:], strict=True))
    return settings.replace(cutoff=cutoffs[0], review_cutoff=cutoffs[1], segment_cutoffs=own)


def weigh(results: Results, with_gains: bool = True) -> list[PinComparison]:
    each = ((pin, applied(results, pin)) for pin in results.settings.options if with_gains or not pin.is_by_gain)
    return [PinComparison(pin, _on_the_same_scale(results, settings) if settings else None) for pin, settings in each]


def _on_the_same_scale(results: Results, settings: Settings) -> Results:
    found = revised(results, settings)
    if found.plan.covers_test_rows == results.plan.covers_test_rows:
        return found
    return results_of(found.study, settings, covers_test_rows=True)


def today_of(options: list[PinComparison]) -> Results | None:
    return next((option.results for option in options if option.pin.is_today), None)


def difference(decision: Decision, today: Decision) -> Fraction:
    """How much more the decision saves, or without costs how many more it catches."""
    if not decision.plan.assumptions.has_costs:
        return decision.outcomes.expected("tp") - today.outcomes.expected("tp")
    return decision.saving - today.saving


def interval_against(results: Results, today: Results | None) -> Interval | None:
    """The interval of the `difference`, or with no `today` of the saving. It allows for tuning, so it may be slow."""
    decision, has_costs, seed = results.decision, results.assumptions.has_costs, results.study.preparation.seed
    if today is None:
        return decision.interval if has_costs else None
    if results.study.gain != today.study.gain:
        gap, reach = (
            difference(decision, today.decision),
            Z * paired_error(decision, today.decision, results.plan.costs.prices),
        )
        return float(gap) - reach - decision.optimism, float(gap) + reach + today.decision.optimism
    one, other = decision.on_given_scores, today.decision.on_given_scores
    ledger = results.plan.given_ledger
    if one == other:
        return 0.0, 0.0
    if not has_costs:
        low, high = difference_interval(ledger, one, other, CATCHES, seed)
        undrawn = decision.undrawn_catches - today.decision.undrawn_catches
        return low - undrawn, high - undrawn
    low, high = difference_interval(ledger, one, other, results.plan.costs.prices, seed)
    undrawn = decision.undrawn_saving - today.decision.undrawn_saving
    return low - undrawn - decision.optimism, high - undrawn + today.decision.optimism


def intervals(options: list[PinComparison], progress: Progress = unwatched) -> dict[str, Interval | None]:
    """Return the interval of each option's gain over today's policy, by the option's name."""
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
            "against_today": against,
        }

    def own(pin: Pin) -> dict[str, Any]:
        found = {name: value for name, value in asdict(pin).items() if name != "segment_cutoffs"}
        cutoffs = {each.segment: each.cutoff for each in pin.segment_cutoffs}
        return {**found, "segment_cutoffs": cutoffs} if cutoffs else found

    return [{**own(each.pin), **(entry(each.pin, each.results.decision) if each.results else {})} for each in options]


def _number(value: Fraction | int) -> float:
    return int(value) if value.denominator == 1 else float(value)
