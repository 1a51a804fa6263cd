"""Slow, obvious versions of the engine, and small data sets full of ties to try them on."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from engine.analysis.results import start
from engine.cases import Cases, Reading


@st.composite
def small_cases(draw, unit=False):
    values = st.integers(0, 20).map(lambda k: k / 20) | st.floats(0, 1)
    if not unit:
        values |= st.integers(-30, 30).map(lambda k: k / 10) | st.floats(-1e6, 1e6)
    rows = draw(st.lists(st.tuples(values, st.booleans(), st.integers(1, 5)), min_size=1, max_size=30))
    scores, labels, counts = map(np.array, zip(*rows, strict=True))
    reading = Reading(lower_is_positive=not unit and draw(st.booleans()))
    return Cases("small", scores, labels, counts if draw(st.booleans()) else None, reading=reading)


COSTS = st.sampled_from([0, 0.1, 0.3, 0.9, 1, 2.5, 15, 60])
GAINS = st.sampled_from([0, 0, -0.2, -5])
four_costs = st.fixed_dictionaries(
    {"miss_cost": COSTS, "false_alarm_cost": COSTS, "hit_cost": GAINS, "pass_cost": GAINS}
)


def results_for(scores, labels, **chosen):
    return start(Cases("test", np.array(scores, float), np.array(labels, bool)), chosen)


def random_cases(size, seed=0):
    random = np.random.default_rng(seed)
    scores = random.beta(1.2, 5, size)
    return Cases("random", scores, random.random(size) < scores)


def spelled_out(cases):
    """One entry a case."""
    counts = 1 if cases.counts is None else cases.counts
    return cases.scores.repeat(counts), cases.labels.repeat(counts)


def counts_at(cases, cutoff):
    scores, labels = spelled_out(cases)
    if cutoff is None:
        flagged = np.zeros(len(scores), bool)
    else:
        flagged = scores <= cutoff if cases.reading.lower_is_positive else scores >= cutoff
    cells = (flagged & labels, flagged & ~labels, ~flagged & labels, ~flagged & ~labels)
    return tuple(int(cell.sum()) for cell in cells)


def every_split(cases):
    """The four counts of every policy, from fewest flagged to most."""
    cutoffs = sorted(set(cases.scores.tolist()), reverse=not cases.reading.lower_is_positive)
    return [counts_at(cases, cutoff) for cutoff in (None, *cutoffs)]


def cost_of(counts, costs):
    names = ("hit_cost", "false_alarm_cost", "miss_cost", "pass_cost")
    return sum(count * Fraction(str(costs.get(name, 0))) for count, name in zip(counts, names, strict=True))


def counts_of(policy):
    outcomes = policy.outcomes
    return outcomes.tp, outcomes.fp, outcomes.fn, outcomes.tn
