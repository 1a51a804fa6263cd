"""Checks on later cases of which only a chosen part has an outcome, by simulation with a known truth."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.results import start
from engine.cases import NO_OUTCOME, Categories, RowNumbers, Skipped
from engine.deployment.applying import CONTROL, Applied
from engine.deployment.checking import as_json, check
from engine.deployment.promise import promise_of
from tests.engine.test_using import COSTS, drawn


def checked(promise, cases, has_outcome, **options):
    """As the reader hands them over: the cases with an outcome, and all of them with the others negative."""
    known = replace(
        cases.take(has_outcome),
        row_numbers=RowNumbers(1, np.packbits(has_outcome).tobytes()),
        skipped=(Skipped(NO_OUTCOME[0], int((~has_outcome).sum()), (1,)),),
    )
    return check(promise, known, everyone=replace(cases, labels=cases.labels & has_outcome), **options)


def declined(trials, cutoff=0.2, also_missing=0.0, before=2000, after=3000, **later):
    """The verdicts where no flagged case gets an outcome, nor a share of the others."""
    random, found = np.random.default_rng(11), Counter()
    for _ in range(trials):
        promise = promise_of(start(drawn(random, before), {**COSTS, "cutoff": cutoff}))
        cases = drawn(random, after, **later)
        has_outcome = (promise.rule.assign(cases.scores) > 0) & (random.random(after) >= also_missing)
        found[checked(promise, cases, has_outcome).verdict] += 1 / trials
    return found


@pytest.mark.parametrize("options", [{}, {"also_missing": 0.3}, {"cutoff": "cheapest"}], ids=str)
def test_declining_with_an_unchanged_model_mostly_holds(options):
    found = declined(40, **options)
    assert found["worse"] <= 0.076 and found["holds"] > 0.7


@pytest.mark.parametrize("cutoff", [0.2, 0.7])
def test_declining_with_a_broken_model_never_holds(cutoff):
    found = declined(20, cutoff, gap=0.0)
    assert not found["holds"] and (cutoff > 0.5 or found["worse"] > 0.99)


@pytest.fixture
def month():
    random = np.random.default_rng(12)
    promise, cases = promise_of(start(drawn(random, 4000), {**COSTS, "cutoff": 0.2})), drawn(random, 6000)
    return promise, cases, cases.scores >= 0.2


def test_declined_cases_stay_flagged_and_no_unseen_figure_is_given(month):
    promise, cases, flagged = month
    found = as_json(checked(promise, cases, ~flagged))
    actual = found["actual"]
    assert (found["cases"], found["skipped"], actual["flagged"]) == (6000, 0, flagged.sum())
    assert actual["fn"] == (cases.labels & ~flagged).sum()
    assert {actual[name] for name in ("tp", "fp", "precision", "recall", "cost", "saving")} == {None}
    assert found["compared"]["passed_rate"]["actual"] == pytest.approx(cases.labels[~flagged].mean())
    assert (found["changes"], found["new_cutoff"]) == ((), None)


def test_a_control_group_that_is_let_through_shows_the_saving(month):
    promise, cases, flagged = month
    groups = Applied(promise, cases, 0.3).groups
    grouped = replace(cases, segments=Categories(groups.astype(np.int32), ("", "treated", "control")))
    found = as_json(checked(promise, grouped, ~flagged | (groups == CONTROL)))
    whole = as_json(check(promise, cases, was_acted_on=False))
    assert (found["verdict"], found["effect"]) == ("holds", None)
    assert found["actual"]["saving"] == pytest.approx(whole["actual"]["saving"], rel=0.15)


def test_a_table_without_the_declined_is_not_called_worse(month):
    promise, cases, flagged = month
    found = check(promise, cases.take(~flagged), was_acted_on=False)
    assert (found.verdict, list(found.comparisons)) == ("unclear", ["passed_rate"])
    assert as_json(found)["actual"]["saving"] is None


def test_where_mostly_flags_are_investigated_the_recall_is_not_judged(month):
    promise, cases, flagged = month
    found = checked(promise, cases, flagged | (np.arange(6000) % 20 == 0), was_acted_on=False)
    assert (list(found.comparisons), as_json(found)["actual"]["recall"]) == (["precision"], None)


def test_outcomes_that_are_missing_by_chance_are_skipped(month):
    promise, cases, _ = month
    found = as_json(checked(promise, cases, np.arange(6000) % 5 > 0, was_acted_on=False))
    assert (found["cases"], found["skipped"], found["coverage"], found["verdict"]) == (4800, 1200, "all", "holds")


def test_the_positives_alone_never_hold(month):
    promise, cases, _ = month
    coin = replace(cases, scores=np.random.default_rng(0).random(6000))
    found = as_json(checked(promise, coin, cases.labels, was_acted_on=False))
    assert (found["verdict"], found["actual"]["precision"]) == ("unclear", None)


def test_outcomes_that_are_all_negative_are_not_judged(month):
    promise, cases, _ = month
    found = check(promise, replace(cases, labels=np.zeros(6000, bool)), was_acted_on=False)
    assert (found.verdict, found.comparisons, found.changes) == ("unclear", {}, ())


@pytest.mark.parametrize(
    ("success", "gap", "never", "mostly"),
    [
        (0, 1.4, "worse", "holds"),
        (0.6, 1.4, "worse", "unclear"),
        (0, 0.3, "holds", "worse"),
        (0.6, 0.3, "holds", "worse"),
    ],
)
def test_unless_told_whether_anyone_acted_the_verdict_is_right_either_way(success, gap, never, mostly):
    random, found = np.random.default_rng(13), Counter()
    for _ in range(20):
        promise = promise_of(start(drawn(random, 2000), {**COSTS, "cutoff": 0.2}))
        cases = drawn(random, 3000, gap=gap)
        kept = (cases.scores >= 0.2) & (random.random(3000) < success)
        result = check(promise, replace(cases, labels=cases.labels & ~kept))
        assert (result.changes, result.new_cutoff) == ((), None)
        found[result.verdict] += 1
    assert found[never] <= 1 and found[mostly] >= 16
