"""The bound on the calibration error is tested in worlds whose true chances are known. `-s` prints the coverage."""

import numpy as np
import pytest

from engine.cases import Cases
from tests.simulations import start

SAMPLES = 200
WORLDS = {
    "honest": ((1.2, 3), lambda scores: scores),
    "doubled odds": ((1.2, 3), lambda scores: 2 * scores / (1 + scores)),
    "overconfident": ((2, 2), lambda scores: 0.25 + scores / 2),
    "rare, and three times too low": ((1, 400), lambda scores: 3 * scores),
}


def true_error(scores, chances):
    return np.abs(np.bincount((scores * 10).astype(int), chances - scores)).sum() / len(scores)


def bound_of_a_sample(random, world, size, is_weighted):
    """A weighted sample keeps one negative in four."""
    shape, chance_of = WORLDS[world]
    scores = random.beta(*shape, size)
    labels = random.random(size) < chance_of(scores)
    kept = labels | (random.random(size) < 0.25) if is_weighted else slice(None)
    weights = np.where(labels, 1.0, 4.0)[kept] if is_weighted else None
    return start(Cases("sample", scores[kept], labels[kept], weights=weights), {}).study.calibration_error_at_most


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(("size", "is_weighted"), [(200, False), (4000, False), (4000, True)])
def test_it_covers_the_true_error_and_stays_near_it(world, size, is_weighted):
    random, (shape, chance_of) = np.random.default_rng(1), WORLDS[world]
    population = random.beta(*shape, 500_000)
    truth = true_error(population, chance_of(population))
    bounds = np.array([bound_of_a_sample(random, world, size, is_weighted) for _ in range(SAMPLES)])
    coverage, slack = np.mean(bounds >= truth), np.median(bounds) - truth
    print(f"{world}, {size}, weighted {is_weighted}: covers {coverage:.1%}, median slack {slack:.1%}")
    assert coverage >= 0.95
    assert slack < (4 if is_weighted else 2.5) / size**0.5
