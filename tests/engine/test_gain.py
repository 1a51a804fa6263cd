"""Ranking by expected gain, against the slow and obvious way."""

import math
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.gain_boundary import boundary_of
from engine.analysis.pin_comparison import intervals, pin_of, weigh
from engine.analysis.pins import read_pins, typed_pins
from engine.analysis.results import revised, start
from engine.analysis.two_rankings import paired_error
from engine.cases import Cases
from engine.decisions import gain_fit
from engine.text.errors import InputError

BY_GAIN = {"action_cost": 25, "rank_by": "gain"}


def invent(size=2000, seed=0):
    random = np.random.default_rng(seed)
    evidence, scale = random.normal(-2.4, 1.4, size), random.normal(size=size)
    labels = random.random(size) < 1 / (1 + np.exp(0.5 * scale - evidence))
    return Cases("invented", 1 / (1 + np.exp(-evidence)), labels, amounts=np.exp(4.2 + scale).round(2))


def chances(gain, cases):
    b = gain.coefficients
    rows = zip(cases.scores, cases.amounts, strict=True)
    odds = [math.exp(b[0] + b[1] * math.log(s) + b[2] * math.log(1 - s) + b[3] * math.log(1 + a)) for s, a in rows]
    return np.array([each / (1 + each) for each in odds])


@pytest.mark.parametrize("capacity", [None, 0, 60])
@pytest.mark.parametrize("has_margins", [False, True])
def test_the_cheapest_flags_the_cases_that_should_pay_most(capacity, has_margins):
    cases = invent()
    margins = np.random.default_rng(1).uniform(0, 30, 2000).round(2) if has_margins else None
    cases = cases.with_columns(negative_amounts=margins)
    results = start(cases, {**BY_GAIN, "success_share": 0.8, "capacity": capacity})
    worth, waste = 0.8 * cases.amounts - 25, 25 + (margins if has_margins else 0)
    p = chances(results.study.gain, cases)
    gains = p * worth - (1 - p) * waste
    listed = [row for row in np.argsort(-gains) if gains[row] >= 0][:capacity]
    assert results.outcomes.flagged == len(listed)
    assert float(results.decision.saving) == pytest.approx(np.where(cases.labels, worth, -waste)[listed].sum())
    assert capacity is not None or results.settings.cutoff == 0


def test_the_fit_finds_the_true_coefficients_from_a_sample(monkeypatch):
    monkeypatch.setattr(gain_fit, "MOST_OF_A_CLASS", 10_000)
    cases = invent(100_000)
    gain = start(cases, BY_GAIN).study.gain
    assert gain.coefficients[1:] == pytest.approx((1, -1, -0.5), abs=0.15)
    assert chances(gain, cases).mean() == pytest.approx(cases.labels.mean(), rel=0.03)


def test_counts_fit_as_repeated_rows_do():
    cases, counts = invent(300), np.arange(300) % 3 + 1
    counted = start(cases.with_columns(counts=counts), BY_GAIN)
    repeated = start(cases.take(np.arange(300).repeat(counts)), BY_GAIN)
    assert counted.study.gain == repeated.study.gain
    assert counted.decision.expected == pytest.approx(repeated.decision.expected)


def test_scores_that_run_the_other_way_and_are_no_probabilities_rank_as_well():
    cases = invent()
    points = cases.with_columns(scores=600 - 50 * np.log(cases.scores / (1 - cases.scores)))
    points = replace(points, reading=replace(points.reading, lower_is_positive=True))
    assert np.corrcoef(*(start(each, BY_GAIN).study.ranked for each in (cases, points)))[0, 1] > 0.99


def test_a_change_of_cost_or_base_rate_counts_again_and_a_move_does_not():
    cases = invent()
    results = start(cases, BY_GAIN)
    assert results.changed(results.moved(5)).plan is results.plan
    for change in ({"action_cost": 60}, {"base_rate": 0.02}):
        changed = revised(results, results.settings.replace(**change))
        assert changed.decision.rows == start(cases, {**BY_GAIN, **change}).decision.rows != results.decision.rows
    odds = cases.labels.mean() / (1 - cases.labels.mean())
    shift = changed.study.gain.coefficients[0] - results.study.gain.coefficients[0]
    assert shift == pytest.approx(math.log(0.02 / 0.98 / odds))


def test_the_gain_is_recommended_only_where_it_is_clearly_better():
    cases = invent(20_000)
    advised = start(cases, {"action_cost": 25, "cutoff": "recommended"})
    assert (advised.settings.preparation.rank_by, advised.settings.cutoff) == ("gain", 0)
    assert advised.recommendation.is_followed_by(advised.decision)
    alike = start(cases.with_columns(amounts=np.full(20_000, 100.0)), {"action_cost": 25})
    assert alike.recommendation.rankings.clearly_better is None
    assert alike.recommendation.decision.plan is alike.plan


def test_pins_of_both_rankings_keep_their_figures_under_either():
    cases = invent(10_000)
    by_gain, by_score = start(cases, BY_GAIN), start(cases, {"action_cost": 25, "cutoff": 0.3})
    pins = (replace(pin_of(by_score, "Now"), is_today=True), pin_of(by_gain, "New"))
    assert read_pins(typed_pins(pins), "options") == pins
    lead = by_gain.decision.saving - by_score.decision.saving
    for results in (by_gain, by_score):
        pinned = results.changed(results.settings.replace(options=pins))
        options = weigh(pinned)
        assert [each.results.decision.saving for each in options] == [by_score.decision.saving, by_gain.decision.saving]
        low, high = intervals(options)["New"]
        assert 0 < low < lead < high
        assert pinned.recommendation.outlook.expected == pytest.approx(float(lead) - by_gain.decision.optimism)


def test_the_boundary_is_where_the_gain_meets_the_cutoff():
    study, amounts = start(invent(), BY_GAIN).study, np.array([10.0, 100, 500])
    scores = boundary_of(study).passing(5, amounts)[1]
    assert np.isnan(scores[0])
    assert study.gain(scores[1:], amounts[1:], amounts[1:]) == pytest.approx(5, abs=0.01)


@pytest.mark.parametrize("size", [1, 2, 12])
def test_a_few_cases_still_get_an_answer(size):
    results = start(invent(size), BY_GAIN)
    assert math.isfinite(results.recommendation.worked_out().outlook.expected)


@pytest.mark.parametrize(
    ("chosen", "named"),
    [
        ({"power": 2}, "power"),
        ({"repaired": True}, "repair"),
        ({"review_cutoff": -5}, "review"),
        ({"action_cost": None}, "--action-cost"),
        ({"rank_by": "amount"}, "score, gain"),
    ],
)
def test_a_senseless_combination_is_named(chosen, named):
    with pytest.raises(InputError, match=named):
        start(invent(50), {**BY_GAIN, **chosen})


def test_the_gain_and_a_negative_amount_need_amounts():
    bare = invent(50).with_columns(amounts=None)
    for cases, chosen in ((bare, BY_GAIN), (bare.with_columns(negative_amounts=np.ones(50)), {})):
        with pytest.raises(InputError, match="--amount"):
            start(cases, chosen)


def test_copies_of_each_customer_make_the_lead_no_surer():
    cases, ids = invent(1000), np.arange(1000).repeat(10)
    copies = cases.take(ids).with_columns(case_ids=ids)
    once, tenfold = (start(each, BY_GAIN).recommendation.rankings for each in (cases, copies))
    errors = [paired_error(each.by_gain, each.by_score, each.by_gain.plan.costs.prices) for each in (once, tenfold)]
    assert errors[1] == pytest.approx(10 * errors[0], rel=0.2)
