"""From a forecast to a result: what the action would really save, and the test that would show it."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.counting.outcomes import Outcomes
from engine.decimals import as_decimal
from engine.decisions.costs import Costs
from engine.statistics.intervals import NORMAL, Interval, Z, lower_tail, normal_interval

LARGEST_GROUP = 10**15


@dataclass(frozen=True)
class RealSaving:
    """The action is taken to cost what a false alarm adds, and is paid for every flagged case."""

    avoided: Fraction  # share × true positives × (miss − hit)
    spent: Fraction  # flagged × (false alarm − pass)
    break_even_share: float | None  # may be above 1; None where nothing is caught

    @property
    def left(self) -> Fraction:
        return self.avoided - self.spent


def real_saving(outcomes: Outcomes, costs: Costs, share: float) -> RealSaving:
    at_stake, spent = costs.catch_worth * outcomes.tp, costs.alarm_price * outcomes.flagged
    return RealSaving(as_decimal(share) * at_stake, spent, float(spent / at_stake) if at_stake > 0 else None)


@dataclass(frozen=True)
class Experiment:
    """Flagged cases are split at random into two equal groups, and only one gets the action."""

    control_rate: float
    treated_rate: float
    per_group: int  # to show that the action works at all
    weeks: int | None  # with the capacity as the cases enrolled a week, both groups together
    per_group_to_pay: int | None  # to show that it saves more than it costs; None where it would not
    weeks_to_pay: int | None

    @property
    def effect(self) -> float:
        return self.control_rate - self.treated_rate

    @property
    def paying_group(self) -> int | None:
        """A test that shows that it pays must also show that it works."""
        return self.per_group_to_pay and max(self.per_group_to_pay, self.per_group)


def plan_experiment(
    outcomes: Outcomes, costs: Costs, share: float, power: float, capacity: int | None
) -> Experiment | None:
    """Size a two-sided z-test of two proportions at 5%. None where there is no effect to find."""
    control = outcomes.precision or 0.0
    treated = control * (1 - share)
    if control == treated:
        return None
    if_none, if_real = _spreads(control, treated)
    per_group = math.ceil(((Z * if_none + NORMAL.inv_cdf(power) * if_real) / (control - treated)) ** 2)
    if per_group > LARGEST_GROUP:
        return None
    to_pay = None
    if (left := real_saving(outcomes, costs, share).left) > 0:
        margin = float(left / (costs.catch_worth * outcomes.flagged))  # the effect beyond the one that breaks even
        size = math.ceil(((Z + NORMAL.inv_cdf(power)) * if_real / margin) ** 2)
        to_pay = max(size, 1) if size <= LARGEST_GROUP else None

    def weeks(size: int | None) -> int | None:
        return -(-2 * size // capacity) if size and capacity else None

    return Experiment(control, treated, per_group, weeks(per_group), to_pay, weeks(to_pay and max(to_pay, per_group)))


def chance_to_find(experiment: Experiment, per_group: float) -> float:
    """The power that the experiment would have with groups of another size."""
    if_none, if_real = _spreads(experiment.control_rate, experiment.treated_rate)
    margin = experiment.effect * math.sqrt(per_group) - Z * if_none
    return lower_tail(margin / if_real) if if_real else float(margin > 0)


def chance_to_show_pay(planned: int, power: float, per_group: float) -> float:
    """The power, with groups of another size, of a test of paying that has this `power` with `planned` in each."""
    return lower_tail((Z + NORMAL.inv_cdf(power)) * math.sqrt(per_group / planned) - Z)


def _spreads(control: float, treated: float) -> tuple[float, float]:
    """The standard deviation of the gap between one case of each group: with no effect, and with this one."""
    mean = (control + treated) / 2
    return math.sqrt(2 * mean * (1 - mean)), math.sqrt(control * (1 - control) + treated * (1 - treated))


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
