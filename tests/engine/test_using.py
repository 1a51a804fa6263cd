"""A decision on later cases: its rule against brute force, and its verdicts where the truth is known."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.results import start
from engine.cases import Cases, Categories, Reading
from engine.decisions.rules import ACT, IGNORE, REVIEW
from engine.deployment.applying import CONTROL, TREATED, Applied
from engine.deployment.checking import check
from engine.deployment.given_scores import rule_for_new_cases
from engine.deployment.promise import promise_of
from engine.geometry.plain_dots import plain_dots

COSTS = {"miss_cost": 60, "false_alarm_cost": 15}


def drawn(random, size, rate=0.2, gap=1.4, moved=0.0):
    """Scores that are honest at the default rate and gap."""
    labels = random.random(size) < rate
    odds = 1.4 * (random.normal(gap * labels - (gap - 1.4) / 5) - 0.7) + np.log(0.25) + moved
    return Cases("drawn", 1 / (1 + np.exp(-odds)), labels)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    "chosen", [{}, {"power": 2.5}, {"power": 0.3}, {"repaired": True}, {"repaired": True, "power": 2}], ids=str
)
def test_the_rule_flags_what_the_changed_scores_would(lower, chosen):
    random = np.random.default_rng(1)
    cases = drawn(random, 400)
    cases = replace(cases, scores=abs(lower - cases.scores).round(3), reading=Reading(lower_is_positive=lower))
    new = np.concatenate([cases.scores, random.random(3000), [0, 1]])
    for cutoff in (0, 0.04, 0.3, 0.81, 1):
        results = start(cases, {**chosen, "cutoff": cutoff})
        changed = new ** chosen.get("power", 1)
        changed = results.study.repair(changed) if chosen.get("repaired") else changed
        wanted = changed <= cutoff if lower and not chosen.get("repaired") else changed >= cutoff
        assert (rule_for_new_cases(results).assign(new) == ACT).tolist() == wanted.tolist()


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"base_rate": 0.02, "volume": 10**5},
        {"review_cutoff": 0.1, "review_cost": 3},
        {"action_cost": 4, "success_share": 0.4, "false_alarm_amount": 0.1},
        {"test_share": 0.3, "power": 2},
        {"swapped": True},
        {"action_cost": 2, "success_share": 0.6},
        {"action_cost": 2, "success_share": 0.6, "review_cutoff": 0.1, "review_cost": 3},
    ],
    ids=str,
)
def test_what_is_promised_is_what_the_tiles_show(chosen):
    random = np.random.default_rng(2)
    sizes = {"counts": random.integers(1, 4, 500), "weights": random.random(500), "amounts": 90 * random.random(500)}
    cases = replace(drawn(random, 500), other_scores=random.random(500), **sizes)
    results = start(cases, {**COSTS, "cutoff": 0.3, **chosen})
    measures, decision = promise_of(results).measures, results.decision
    found = [each.value for each in (measures.recall, measures.precision, measures.acted, measures.saving)]
    saving = float(decision.saving / results.outcomes.expected("cases"))
    wanted = [decision.outcomes.recall, decision.outcomes.precision, results.outcomes.flagged_share, saving]
    assert found == pytest.approx(wanted, rel=1e-6)


def verdicts(trials, before, after, chosen=None, **later):
    random, found, changes = np.random.default_rng(5), Counter(), Counter()
    for _ in range(trials):
        promise = promise_of(start(drawn(random, before), {**COSTS, "cutoff": 0.2, **(chosen or {})}))
        checked = check(promise, drawn(random, after, **later), was_acted_on=False)
        found[checked.verdict] += 1 / trials
        changes.update(dict.fromkeys([*checked.changes, *(each.code for each in checked.warnings)], 1 / trials))
    return found, changes


@pytest.mark.parametrize(("before", "after"), [(150, 3000), (3000, 60), (2000, 2000)])
def test_a_decision_that_holds_is_seldom_called_worse(before, after):
    found, changes = verdicts(50, before, after)
    assert found["worse"] <= 0.101
    assert max(changes.values(), default=0) <= 0.061
    assert found["holds"] > 0.7 if before == after else found["unclear"] > 0.5


def test_choosing_the_cutoff_on_the_earlier_cases_is_allowed_for():
    assert verdicts(40, 500, 5000, {"cutoff": "cheapest"})[0]["worse"] <= 0.101


def test_a_weaker_model_is_found_out_and_never_said_to_hold():
    found, changes = verdicts(15, 2000, 2000, gap=0.6)
    assert min(found["worse"], changes["ranking"]) > 0.99
    assert changes["base_rate"] < 0.1
    assert verdicts(30, 2000, 100, gap=0.6)[0]["holds"] <= 0.04


def test_what_changed_is_named():
    _, rarer = verdicts(10, 3000, 3000, rate=0.1)
    _, moved = verdicts(10, 3000, 3000, moved=-0.8)
    assert min(rarer["base_rate"], moved["calibration"], moved["score_shift"]) > 0.89
    assert max(rarer["ranking"], moved["ranking"], moved["base_rate"]) < 0.11


def test_a_balanced_sample_promises_for_the_real_base_rate():
    random, shifts, worse = np.random.default_rng(3), 0, 0
    for _ in range(20):
        promise = promise_of(start(drawn(random, 800, rate=0.5), {**COSTS, "cutoff": 0.4, "base_rate": 0.1}))
        checked = check(promise, drawn(random, 4000, rate=0.1))
        shifts, worse = shifts + bool(checked.applied.shift), worse + (checked.verdict == "worse")
    assert shifts <= 1 and worse <= 2


def test_a_control_group_measures_the_action_and_clears_the_model():
    random, covered, worse, naive = np.random.default_rng(4), 0, 0, 0
    for seed in range(40):
        promise, cases = promise_of(start(drawn(random, 2000), {**COSTS, "cutoff": 0.2})), drawn(random, 4000)
        groups = Applied(promise, cases, 0.25, seed).groups
        labels = cases.labels & ~((groups == TREATED) & (random.random(4000) < 0.4))
        seen = replace(cases, labels=labels, segments=Categories(groups.astype(np.int32), ("", "treated", "control")))
        checked = check(promise, seen)
        low, high = checked.effect.share_interval
        covered, worse = covered + (low < 0.4 < high), worse + (checked.verdict == "worse")
        naive += check(promise, replace(seen, segments=None), was_acted_on=False).verdict == "worse"
    assert covered >= 34 and worse <= 4 and naive >= 38


def test_one_lower_rate_does_not_outweigh_a_saving_that_holds():
    def cases(*counts):
        return Cases("counted", np.array([0.9, 0.9, 0.1, 0.1]), np.array([True, False] * 2), counts=np.array(counts))

    before, later = cases(640, 860, 960, 9540), cases(182, 266, 345, 3207)
    chosen = {"miss_cost": 200, "false_alarm_cost": 15}
    for more, verdict in (({}, "unclear"), ({"required_recall": 0.3}, "worse")):
        checked = check(promise_of(start(before, {**chosen, **more})), later, was_acted_on=False)
        assert [checked.comparisons[name].verdict for name in ("saving", "recall")] == ["holds", "worse"]
        assert checked.verdict == verdict


def after_acting(trials, success, share=0.0, **later):
    """The verdicts where the action is assumed to save 40%, and a `share` is held back from it."""
    random, found = np.random.default_rng(7), Counter()
    for seed in range(trials):
        assumed = {"miss_cost": 200, "action_cost": 15, "success_share": 0.4, "cutoff": 0.2}
        promise, cases = promise_of(start(drawn(random, 2000), assumed)), drawn(random, 4000, **later)
        groups = Applied(promise, cases, share, seed).groups
        labels = cases.labels & ~((groups == TREATED) & (random.random(4000) < success))
        segments = Categories(groups.astype(np.int32), ("", "treated", "control")) if share else None
        checked = check(promise, replace(cases, labels=labels, segments=segments), was_acted_on=True)
        found[checked.verdict] += 1 / trials
        if implied := checked.implied_success:
            found["covered"] += (implied[1][0] < success < implied[1][1]) / trials
    return found


@pytest.mark.parametrize("success", [0, 0.4, 0.9])
def test_without_a_control_group_no_action_is_called_worse_or_said_to_hold(success):
    found = after_acting(30, success)
    assert found["worse"] <= 0.07 and not found["holds"] and found["covered"] > 0.85


def test_more_misses_are_worse_whatever_the_action_did():
    assert after_acting(10, 0.4, gap=0.6)["worse"] > 0.99


def test_a_decision_does_not_hold_where_its_control_group_shows_that_the_action_fails():
    assert after_acting(10, 0, share=0.3)["worse"] > 0.89
    assert after_acting(20, 0.4, share=0.3)["worse"] <= 0.101


def test_the_capacity_limits_the_reviews_and_spares_the_control_group():
    random = np.random.default_rng(6)
    chosen = {"cutoff": 0.6, "review_cutoff": 0.2, "capacity": 50}
    promise, cases = promise_of(start(drawn(random, 1000), chosen)), drawn(random, 1000)
    applied = Applied(promise, cases, 0.2, 7)
    reviews = applied.tiers == REVIEW
    assert np.count_nonzero(reviews & (applied.groups == TREATED)) == 50
    assert cases.scores[reviews & ~applied.is_reached].max() < cases.scores[applied.groups > 0].min()
    assert np.count_nonzero((applied.tiers == ACT) & (applied.groups == CONTROL)) == round(applied.flagged / 5)
    assert not applied.groups[applied.tiers == IGNORE].any()
    assert (Applied(promise, cases, 0.2, 7).groups == applied.groups).all()
    assert (Applied(promise, cases, 0.2, 8).groups != applied.groups).any()


def test_the_list_alone_is_judged_by_its_precision():
    random = np.random.default_rng(8)
    promise, cases = promise_of(start(drawn(random, 3000), {**COSTS, "cutoff": 0.2})), drawn(random, 3000)
    listed = cases.scores >= 0.2
    checked = check(promise, Cases("list", cases.scores[listed], cases.labels[listed]))
    assert (list(checked.comparisons), checked.verdict, checked.new_cutoff) == (["precision"], "holds", None)
    assert [each.code for each in checked.warnings] == ["only_flagged"]


@pytest.mark.parametrize("lower", [False, True])
def test_no_plain_dot_is_on_the_wrong_side(lower):
    scores = np.random.default_rng(0).random(900).round(2)
    tiers = np.where(scores <= 0.3 if lower else scores >= 0.3, ACT, IGNORE).astype(np.uint8)
    found = plain_dots(scores, None, tiers, [0.3], lower)
    centres = found.low + found.width * (np.arange(found.dots.shape[1]) + 0.5)
    assert not found.dots[ACT][(centres > 0.3) == lower].any()
    assert not found.dots[IGNORE][(centres > 0.3) != lower].any()
    assert found.dots.sum(axis=1) * found.unit == pytest.approx(np.bincount(tiers), abs=found.unit)
