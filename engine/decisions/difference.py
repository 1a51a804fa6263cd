"""This module estimates how much more one policy saves than another on the same cases."""

from collections import Counter

import numpy as np

from engine.arrays import Floats
from engine.counting.ledger import Ledger, Masses
from engine.decisions.costs import Price, Prices
from engine.decisions.rules import BySegment, Rule
from engine.decisions.saving_interval import DRAWS, ends_of, evidence_of_saving, of_unlike_cases
from engine.statistics.intervals import Interval

IGNORED = Prices(Price(), Price())


def difference_interval(ledger: Ledger, one: Rule, other: Rule, prices: Prices, seed: int) -> Interval:
    """The 95% interval of what `one` saves beyond `other`, both being fixed beforehand.

    It is paired: the cutoffs divide the cases into bands, and only those that the two treat differently count.
    The bands are redrawn as the outcomes of a saving are.
    """
    random, each = np.random.default_rng(seed), [_bands(*part, prices) for part in _parts(ledger, one, other)]
    gains = [gain for _, own in each for gain in own]
    bands = Masses(*map(np.hstack, zip(*(vars(own).values() for own, _ in each), strict=True)))
    if ledger.is_even and not prices.has_shares:
        drawn = _of_like_cases(bands, gains, random) * ledger.cases
        return ends_of(drawn, drawn)
    return of_unlike_cases(bands, gains, ledger.has_base_rate, random)


def treat_alike(ledger: Ledger, one: Rule, other: Rule) -> bool:
    """Whether two rules do the same with every one of these cases."""
    return all(
        set(map(part.sweep.row_at, own.cutoffs)) == set(map(part.sweep.row_at, its.cutoffs))
        for part, own, its in _parts(ledger, one, other)
    )


def _parts(ledger: Ledger, one: Rule, other: Rule) -> list[tuple[Ledger, Rule, Rule]]:
    """Part the cases so that, within a part, both rules go by the score alone."""
    if isinstance(one, BySegment) or isinstance(other, BySegment):
        return [(ledger.of(part), one.within(name), other.within(name)) for name, part in ledger.parts.items()]
    return [(ledger, one, other)]


def _bands(ledger: Ledger, one: Rule, other: Rule, prices: Prices) -> tuple[Masses, list[Prices]]:
    """Return the bands between the rules' cutoffs, and what a case in each saves under `one` beyond `other`."""
    sweep = ledger.sweep
    ends = sorted({cutoff * sweep.sign for cutoff in (*one.cutoffs, *other.cutoffs) if cutoff is not None})

    def treatment(rule: Rule, end: float) -> Prices:
        acts, sees = end <= rule.last_keys
        return prices if acts else prices.of_reviewing if sees else IGNORED

    pairs = ((treatment(one, end), treatment(other, end)) for end in ends)
    gains = [*(Prices(own.catch - its.catch, own.alarm - its.alarm) for own, its in pairs), IGNORED]
    rows = np.array([0, *(sweep.row_at(end * sweep.sign) for end in ends), sweep.last_row])
    return evidence_of_saving(ledger, rows, gains), gains


def _of_like_cases(bands: Masses, gains: list[Prices], random: "np.random.Generator") -> Floats:
    """Draw the mean gain per case from the Dirichlet posterior of the bands."""
    groups: Counter[float] = Counter()  # the cases, by what each adds to the difference
    for gain, (positives, negatives) in zip(gains, bands.cases.T, strict=True):
        groups[float(gain.catch.fixed)] += positives
        groups[float(-gain.alarm.fixed)] += negatives
    worths, counts = np.array(list(groups.items()), float).T
    return np.asarray(random.dirichlet(counts + 0.5, DRAWS) @ worths)
