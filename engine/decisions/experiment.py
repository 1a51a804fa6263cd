"""This module sizes and simulates the randomised test that would show what the action saves."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.counting.outcomes import Outcomes
from engine.decimals import as_decimal
from engine.decisions.costs import Costs
from engine.decisions.policies import Policy
from engine.statistics.intervals import NORMAL, Interval, Z, lower_tail, normal_interval

LARGEST_GROUP = 10**15
WEEKS = {
    "day": Fraction(1, 7),
    "week": Fraction(1),
    "month": Fraction(13, 3),
    "quarter": Fraction(13),
    "year": Fraction(52),
}
"""In each period."""


@dataclass(frozen=True)
class Experiment:
    """Flagged cases are split at random into two equal groups, and only one gets the action."""

    control_rate: float
    treated_rate: float
    per_group: int  # to show that the action works at all
    weeks: int | None  # to enrol both groups
    per_group_to_pay: int | None  # to show that it saves more than it costs; None where it would not
    weeks_to_pay: int | None

    @property
    def effect(self) -> float:
        return self.control_rate - self.treated_rate

    @property
    def paying_group(self) -> int | None:
        """A test that shows that it pays must also show that it works."""
        return self.per_group_to_pay and max(self.per_group_to_pay, self.per_group)


def weekly_intake(outcomes: Outcomes, capacity: int | None, period: str | None) -> Fraction:
    """The flagged cases that a test can enrol. With no period, a capacity is taken to be a week's."""
    if period is None:
        return Fraction(capacity or 0)
    flagged = outcomes.expected("flagged")
    return (flagged if capacity is None else min(flagged, Fraction(capacity))) / WEEKS[period]


def plan_experiment(policy: Policy, costs: Costs, power: float, a_week: Fraction) -> Experiment | None:
    """Size a two-sided z-test of two proportions at 5%. None where there is no effect to find."""
    control = policy.outcomes.precision or 0.0
    treated = control * (1 - costs.success)
    if control == treated:
        return None
    if_none, if_real = _spreads(control, treated)
    per_group = math.ceil(((Z * if_none + NORMAL.inv_cdf(power) * if_real) / (control - treated)) ** 2)
    if per_group > LARGEST_GROUP:
        return None
    to_pay = None
    if policy.saving > 0:
        margin = float(policy.saving / policy.outcomes.expected("flagged"))  # what one flag gains beyond breaking even
        size = math.ceil((Z + NORMAL.inv_cdf(power)) ** 2 * _variance_of_gap(policy, costs) / margin**2)
        to_pay = max(size, 1) if size <= LARGEST_GROUP else None

    def weeks(size: int | None) -> int | None:
        return math.ceil(2 * size / a_week) if size and a_week else None

    return Experiment(control, treated, per_group, weeks(per_group), to_pay, weeks(to_pay and max(to_pay, per_group)))


def _variance_of_gap(policy: Policy, costs: Costs) -> float:
    """Between what is lost on one flagged case that is left alone, and on one that is treated."""
    outcomes, ledger, stake = policy.outcomes, policy.ledger, costs.at_stake
    squares = stake.fixed**2 * outcomes.expected("tp") + 2 * stake.fixed * stake.share * outcomes.amount("tp")
    if stake.share and ledger.sweep.moments and ledger.sweep.amounts:
        of_amounts = ledger.sweep.moments[0].among("waa", ledger.sweep.tp[[policy.row]])[0]
        drawn = outcomes.expected("tp") / ledger.outcomes(policy.row).expected("tp")  # below 1 only with a tie
        squares += stake.share**2 * ledger.scale[0] * Fraction(of_amounts) * drawn
    flagged, left = outcomes.expected("flagged"), 1 - as_decimal(costs.success)
    return max(float((1 + left) * squares / flagged - (1 + left**2) * (stake.of(outcomes, "tp") / flagged) ** 2), 0.0)


def chance_to_find(control: float, treated: float, controls: float, times: float = 1) -> float:
    """The power of the test at these two rates, with this many cases left alone and `times` as many treated."""
    if_none, if_real = _spreads(control, treated, times)
    margin = (control - treated) * math.sqrt(controls) - Z * if_none
    return lower_tail(margin / if_real) if if_real else float(margin > 0)


def chance_to_show_pay(planned: int, power: float, per_group: float) -> float:
    """The power, with groups of another size, of a test of paying that has this `power` with `planned` in each."""
    return lower_tail((Z + NORMAL.inv_cdf(power)) * math.sqrt(per_group / planned) - Z)


def _spreads(control: float, treated: float, times: float = 1) -> tuple[float, float]:
    """The standard deviation of the gap between one control and `times` treated: with no effect, and with this one."""
    mean = (control + treated * times) / (1 + times)
    if_real = control * (1 - control) + treated * (1 - treated) / times
    return math.sqrt((1 + 1 / times) * mean * (1 - mean)), math.sqrt(if_real)


@dataclass(frozen=True)
class Trial:
    """One simulated run of an experiment."""

    control_rate: float
    treated_rate: float
    interval: Interval  # of the effect, from the pooled variance: it leaves out 0 just when the test says so

    @property
    def effect(self) -> float:
        return self.control_rate - self.treated_rate

    @property
    def found_effect(self) -> bool:
        return self.interval[0] > 0


def simulate(experiment: Experiment, count: int, seed: int) -> list[Trial]:
    """The first `count` runs of the seed's sequence."""
    size, rates = experiment.per_group, (experiment.control_rate, experiment.treated_rate)
    trials = []
    for control, treated in (np.random.default_rng(seed).binomial(size, rates, (count, 2)) / size).tolist():
        variance = _spreads(control, treated)[0] ** 2 / size
        low, high = normal_interval(control - treated, variance)
        trials.append(Trial(control, treated, (max(low, -1.0), min(high, 1.0))))
    return trials
