"""Later scores on another scale are refused, a drift is not, and a code is no score."""

from dataclasses import replace

import numpy as np
import pytest

from engine.deployment.promise import promise_of
from engine.deployment.scale import screened
from engine.source import Source
from engine.text.errors import InputError

SCALES = {
    "probabilities": lambda p: p,
    "percentages": lambda p: 100 * p,
    "logits": lambda p: np.log(p / (1 - p)),
    "points": lambda p: (300 + 550 * p).round(),
}


def chances(seed, size=1500, shape=(1.2, 3)):
    return np.random.default_rng(seed).beta(*shape, size).clip(1e-6, 1 - 1e-6)


@pytest.fixture(params=["stored with its scale", "stored without"])
def decide(request, tmp_path):
    def decide(scores):
        path = tmp_path / "past.csv"
        path.write_text("score,label\n" + "".join(f"{each},{at % 2}\n" for at, each in enumerate(scores)))
        promise = promise_of(Source(path, chosen={"cutoff": float(np.quantile(scores, 0.8))}).open().results)
        return promise if "its" in request.param else replace(promise, are_probabilities=None)

    return decide


@pytest.mark.parametrize("shape", [(1.2, 3), (2, 2), (0.8, 40)])
@pytest.mark.parametrize("then", SCALES)
def test_each_other_scale_is_refused_and_the_same_one_is_not(decide, then, shape):
    promise = decide(SCALES[then](chances(0, shape=shape)))
    for now, scale in SCALES.items():
        later = scale(chances(1, 300, shape))
        if now == then:
            assert screened(promise, later).all()
            assert screened(promise, later[later >= promise.rule.cutoff]).all()  # the flagged cases alone
            assert all(screened(promise, later[at : at + 2]).all() for at in range(100))
            for drifted in ((4, 2), (0.6, 6)) if shape != (0.8, 40) else ((1.5, 30),):
                assert screened(promise, scale(chances(2, 300, drifted))).all()
        else:
            with pytest.raises(InputError, match="another scale"):
                screened(promise, later)


@pytest.mark.parametrize(
    ("then", "now"), [("probabilities", "percentages"), ("probabilities", "logits"), ("percentages", "probabilities")]
)
def test_the_refusal_names_both_scales(decide, then, now):
    with pytest.raises(InputError, match=f"look like {now}.*chosen on {then}"):
        screened(decide(SCALES[then](chances(0))), SCALES[now](chances(1, 12)).round(2))


def test_whole_percentages_are_no_codes(decide):
    with pytest.raises(InputError, match="percentages"):
        screened(decide(chances(0)), np.array([12.0, 85, 0, 40]))


@pytest.mark.parametrize("codes", [[999], [-1], [-1, 9999, -99.9], [2, 9], [-1] * 500])
def test_codes_among_probabilities_are_no_scores(decide, codes):
    assert (
        screened(decide(chances(0)), np.array([*codes, *chances(1, 50)])).tolist() == [False] * len(codes) + [True] * 50
    )


def test_codes_among_percentages_are_no_scores(decide):
    assert screened(decide(100 * chances(0)), np.array([999, -1, 99, 12.5])).tolist() == [False, False, True, True]


def test_real_scores_outside_the_usual_range_stay(decide):
    tail = np.random.default_rng(0).lognormal(-2.5, 1.3, 4000).round(2)
    assert screened(decide(tail[:2000]), np.array([*tail[2000:], 7])).all()
    assert screened(decide(chances(0)), np.array([1.02, -0.03, *chances(1, 20)])).all()
    assert screened(decide(SCALES["logits"](chances(0))), np.array([-1, 0.5, 0.25, -2.5])).all()
    assert screened(decide(SCALES["points"](chances(0))), np.array([999.0, 400, 520])).all()
