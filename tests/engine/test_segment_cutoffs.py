from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from engine.analysis.pin_comparison import applied, pin_of
from engine.analysis.pins import read_pins, typed_pins
from engine.analysis.results import start
from engine.cases import Cases, Categories
from engine.decisions.rules import ACT
from engine.decisions.segment_cutoffs import SEARCHES, SegmentCutoff, read_segment_cutoffs, typed_segment_cutoffs
from engine.deployment.given_scores import rule_for_new_cases
from engine.files.lists.selection import Selection
from engine.text.errors import InputError

COSTS = {"miss_cost": 5, "false_alarm_cost": 2}
NAMES = ("A", "King's; Road: 2", "C")


def invent(seed, size, places=2, **columns):
    random = np.random.default_rng(seed)
    codes = random.integers(3, size=size)
    scores = random.beta(1 + codes, 4).round(places)
    labels = random.random(size) < scores ** (1 + codes / 3)
    more = {name: random.lognormal(0, 1, size).round(2) + 0.01 for name in columns}
    return Cases("invented", scores, labels, segments=Categories(codes, NAMES), **more)


def every_cut(cases):
    """For each segment, the caught, flagged and saving of every cutoff."""
    for code in range(3):
        scores, labels = (each[cases.segments.codes == code] for each in (cases.scores, cases.labels))
        cuts = [labels[scores >= cutoff] for cutoff in (2, *np.unique(scores)[::-1])]
        yield [(int(each.sum()), len(each), int(5 * each.sum() - 2 * (~each).sum())) for each in cuts]


@pytest.mark.parametrize("capacity", [None, 0, 7, 20])
@pytest.mark.parametrize("seed", range(6))
def test_the_cheapest_for_each_is_the_best_of_all_combinations(seed, capacity):
    cases = invent(seed, 70)
    totals = ([sum(each) for each in zip(*cuts, strict=True)] for cuts in product(*every_cut(cases)))
    best = max(saving for _, flagged, saving in totals if capacity is None or flagged <= capacity)
    decision = start(cases, {**COSTS, "capacity": capacity, "segment_cutoffs": "cheapest"}).decision
    assert (decision.saving, decision.over_capacity) == (best, 0)


@pytest.mark.parametrize("capacity", [None, 90])
@pytest.mark.parametrize(("search", "at"), [("equal_recall", 0), ("equal_flag_rate", 1)])
@pytest.mark.parametrize("seed", range(4))
def test_an_equal_rate_is_the_cheapest_of_all_that_the_coarsest_segment_reaches(seed, search, at, capacity):
    cases = invent(seed, 600, 3)
    segments = list(every_cut(cases))
    rates = [{Fraction(cut[at], cuts[-1][at]) for cut in cuts} for cuts in segments]
    savings = []
    for rate in min((each for each in rates if len(each) > 20), key=len):
        near = [min(cuts, key=lambda cut: abs(Fraction(cut[at], cuts[-1][at]) - rate)) for cuts in segments]
        if capacity is None or sum(cut[1] for cut in near) <= capacity:
            savings.append(sum(cut[2] for cut in near))
    assert start(cases, {**COSTS, "capacity": capacity, "segment_cutoffs": search}).decision.saving == max(savings)


@pytest.mark.parametrize("chosen", [{}, {"base_rate": 0.1, "volume": 5000}, {"power": 2}, {"repaired": True}])
def test_the_same_cutoff_in_each_segment_is_one_cutoff(chosen):
    one = start(invent(0, 500, weights=1, amounts=1), {**COSTS, "cutoff": 0.2, **chosen})
    each = one.changed(one.moved_in("A", 0.2))
    assert each.decision.is_by_segment
    assert (each.decision.cost, each.decision.rows) == (one.decision.cost, one.decision.rows)
    assert each.npv_interval == pytest.approx(one.npv_interval)
    width = [np.ptp(results.decision.interval) - results.decision.optimism for results in (each, one)]
    assert width[0] == pytest.approx(width[1])


@pytest.mark.parametrize("chosen", [{}, {"power": 2}, {"repaired": True}])
def test_the_list_the_saved_rule_and_a_pin_flag_what_the_tiles_count(chosen):
    cases = invent(1, 900)
    results = start(cases, {**COSTS, "segment_cutoffs": "equal_recall", **chosen})
    flagged = np.flatnonzero(rule_for_new_cases(results).assign(cases.scores, cases.segments) == ACT)
    assert (len(flagged), cases.labels[flagged].sum()) == (results.outcomes.flagged, results.outcomes.tp)
    assert Selection(results, "flagged").within(0, 900).tolist() == flagged.tolist()
    [pin] = read_pins(typed_pins((pin_of(results),)), "options")
    plain = results.changed(results.moved(0.5))
    assert plain.changed(applied(plain, pin)).outcomes == results.outcomes


def test_searched_cutoffs_are_tuned_and_tried_on_the_test_rows_but_never_recommended():
    cases = invent(2, 2000, 4)
    results = start(cases, {**COSTS, "segment_cutoffs": "cheapest", "test_share": 0.3})
    assert results.decision.is_tuned
    assert results.decision.expected < results.decision.saving
    assert not results.recommendation.decision.is_by_segment
    assert not results.recommended().segment_cutoffs
    everywhere = (results.decision.rule.assign(cases.scores, cases.segments) == ACT).sum()
    assert results.decision.on_test_rows.outcomes.flagged == everywhere - results.outcomes.flagged
    assert not start(cases, {**COSTS, "segment_cutoffs": (SegmentCutoff("A", 0.7),)}).decision.is_tuned


@pytest.mark.parametrize("search", SEARCHES)
def test_the_saving_to_expect_is_nearer_to_that_of_new_cases_than_the_one_seen(search):
    later, found = invent(99, 100_000, 4), []
    worth = np.where(later.labels, 5, -2)
    for seed in range(30):
        decision = start(invent(seed, 400, 4), {**COSTS, "segment_cutoffs": search}).decision
        real = worth[decision.rule.assign(later.scores, later.segments) == ACT].sum() / 250
        found.append((float(decision.saving), decision.expected, real))
    seen, expected, real = np.mean(found, axis=0)
    assert abs(expected - real) < min(seen - real, 0.1 * real)


def test_cutoffs_are_read_as_they_are_written():
    cutoffs = tuple(map(SegmentCutoff, NAMES, (0.25, None, -3)))
    assert read_segment_cutoffs(typed_segment_cutoffs(cutoffs), "cutoffs") == cutoffs


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"segment_cutoffs": (SegmentCutoff("a", 0.1),)}, 'no segment "a"'),
        ({"segment_cutoffs": (SegmentCutoff("A", 0.1),) * 2}, "two cutoffs"),
        ({"segment_cutoffs": "cheapest", "review_cutoff": 0.01}, "review cutoff"),
        ({"segment_cutoffs": "cheapest", "rank_by": "gain", **COSTS}, "expected gain"),
    ],
)
def test_senseless_cutoffs_are_refused(chosen, words):
    with pytest.raises(InputError, match=words):
        start(invent(0, 100, amounts=1), chosen)
