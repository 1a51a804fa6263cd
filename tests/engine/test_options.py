"""Pinned options: their figures against a direct count, and their intervals against a known truth."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.pin_comparison import applied, interval_against, options_json, pin_of, weigh
from engine.analysis.pins import Pin, read_pins, typed_pins
from engine.analysis.report import as_json, complete
from engine.analysis.results import revised, start
from engine.analysis.settings import Settings
from engine.cases import Cases, Reading
from engine.stored import from_stored, to_stored
from engine.text.errors import InputError
from tests.brute import random_cases
from tests.simulations import SETTINGS, covers, measured

PINS = (Pin("Today", 0.5, is_today=True), Pin("Tiers", 0.8, 0.3, 10), Pin("Nobody"), Pin("Wide", 0.2, capacity=5000))
COSTS = {"miss_cost": 7, "false_alarm_cost": 2, "review_cost": 0.5}


def cost_of(cases, pin):
    acted = cases.scores >= (np.inf if pin.cutoff is None else pin.cutoff)
    seen = acted if pin.review_cutoff is None else cases.scores >= pin.review_cutoff
    return 7 * (cases.labels & ~seen).sum() + 2 * (acted & ~cases.labels).sum() + 0.5 * (seen & ~acted).sum()


@pytest.mark.parametrize("scores", [{}, {"power": 2}, {"repaired": True}])
def test_an_option_is_counted_on_the_scores_as_they_came(scores):
    cases = random_cases(900)
    found = options_json(start(cases, {**COSTS, **scores, "options": PINS, "capacity": 3}))
    assert [each["cost"] for each in found] == [cost_of(cases, pin) for pin in PINS]
    assert [each["over_capacity"] > 0 for each in found] == [False, True, False, False]
    assert found[0]["against_today"] is None
    for each in found[1:]:
        gap = each["against_today"]
        assert gap["difference"] == found[0]["cost"] - each["cost"]
        assert gap["interval"][0] < gap["difference"] < gap["interval"][1]


def test_the_json_has_options_only_when_there_are_some():
    plain, pinned = (as_json(complete(start(random_cases(200), {"options": each}))) for each in ((), PINS))
    assert pinned.keys() - plain.keys() == {"options"}
    assert [each["name"] for each in json.loads(json.dumps(pinned))["options"]] == [pin.name for pin in PINS]


def test_a_pin_made_on_distorted_scores_flags_the_same_cases_later():
    distorted = start(random_cases(900), {"power": 3, "cutoff": 0.2})
    plain = revised(distorted, distorted.settings.replace(power=1))
    assert revised(plain, applied(plain, pin_of(distorted))).outcomes == distorted.outcomes


def test_where_low_scores_are_flagged_the_comparison_is_mirrored():
    cases = random_cases(900)
    turned = replace(cases, scores=-cases.scores, reading=Reading(lower_is_positive=True))
    pins = (Pin("Today", -0.5, is_today=True), Pin("Tiers", -0.8, -0.3, 10))
    mirrored, straight = (
        options_json(start(data, {**COSTS, "options": each, "cutoff": None}))[1]["against_today"]
        for data, each in ((turned, pins), (cases, PINS))
    )
    assert mirrored == straight
    assert weigh(start(turned, {"options": PINS}))[1].results is None


def test_a_volume_scales_the_gap_and_its_interval_alike():
    own, scaled = (
        options_json(start(random_cases(900), {**COSTS, "options": PINS, "volume": volume}))[3]["against_today"]
        for volume in (None, 90_000)
    )
    assert scaled["difference"] == pytest.approx(100 * own["difference"])
    assert scaled["interval"] == pytest.approx([100 * end for end in own["interval"]])


def test_pairing_tells_apart_two_policies_whose_own_intervals_overlap():
    cases = Cases("", np.array([0.9, 0.9, 0.6, 0.1]), np.array([1, 0, 1, 0], bool), np.array([500, 500, 12, 3000]))
    wide, today = (start(cases, {**COSTS, "cutoff": cutoff}) for cutoff in (0.5, 0.7))
    assert wide.decision.interval[0] < today.decision.interval[1]
    assert interval_against(wide, today)[0] > 0


NAMES = st.text("ab;: <&'\"1", min_size=1, max_size=9).map(lambda name: " ".join(name.split())).filter(bool)
CUTOFFS = st.none() | st.floats(-1e9, 1e9, allow_subnormal=False)


@given(
    st.lists(
        st.builds(Pin, NAMES, CUTOFFS, CUTOFFS, st.none() | st.integers(0, 10**9)),
        max_size=4,
        unique_by=lambda pin: pin.name,
    )
)
def test_options_come_back_from_their_text_and_from_storage(pins):
    assert read_pins(typed_pins(tuple(pins)), "") == tuple(pins)
    settings = Settings.of(options=tuple(pins))
    assert from_stored(Settings, to_stored(settings)) == settings


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("0.5", "bad_option"),
        ("A: 0.5 tomorrow", "bad_option"),
        ("A: 0.5 review 0.1 review 0.2", "bad_option"),
        (": 0.5", "bad_option_name"),
        ("A: high", "not_a_number"),
        ("A: 0.5 capacity -1", "out_of_range"),
        ("A: 0.5; A: 0.6", "same_option_name"),
        ("A: 0.5 today; B: 0.6 today", "two_todays"),
        ("; ".join(f"{n}: 0.5" for n in range(9)), "many_options"),
    ],
)
def test_nonsense_is_refused(text, code):
    with pytest.raises(InputError) as refusal:
        read_pins(text, "options")
    assert refusal.value.code == code


def gaps(world, random):
    """Today's cutoff is fixed beforehand. The amounts are skewed, have a mean of 1, and say nothing of the class."""
    cases, old, new, miss = world.draw(random), 2.5 * world.rate, 1.5 * world.rate, world.costs["miss_cost"]
    uneven = replace(
        cases, weights=random.choice([0.5, 1.5], world.size), amounts=random.lognormal(-0.5, 1, world.size)
    )
    priced = {"false_alarm_cost": 1, "miss_amount": miss, "volume": world.size}

    def interval(data, chosen, **policy):
        results = start(data, {**chosen, **policy})
        today = results.changed(results.settings.replace(cutoff=old, review_cutoff=None))
        return interval_against(results, today), results.settings.cutoff

    rebased = {**world.costs, "base_rate": world.rate}
    gain = world.saving(new) - world.saving(old)
    caught, cleared = np.subtract(world.rates(new), world.rates(old)) * (world.rate, 1 - world.rate) * world.size
    of_tuned, tuned = interval(cases, world.costs, cutoff="cheapest")
    of_tiers, _ = interval(cases, {**world.costs, "review_cost": 0.3}, cutoff=old, review_cutoff=new)
    return {
        "fixed": covers(interval(cases, world.costs, cutoff=new)[0], gain),
        "tuned": covers(of_tuned, world.saving(tuned) - world.saving(old)),
        "tiers": covers(of_tiers, miss * caught - 0.3 * (caught + cleared)),
        "catches": covers(interval(cases, {}, cutoff=new)[0], caught),
        "base rate": covers(interval(cases, rebased, cutoff=new)[0], gain) if cases.labels.any() else None,
        "weights and amounts": covers(interval(uneven, priced, cutoff=new)[0], gain),
    }


@pytest.mark.parametrize(("size", "rate"), SETTINGS)
def test_the_interval_of_a_gap_covers_the_truth(size, rate):
    assert min(measured(gaps, size, rate, 40).values()) >= 0.85


if __name__ == "__main__":
    for setting in SETTINGS:
        print(setting, measured(gaps, *setting, 1000))


def test_moving_the_cutoffs_gives_what_replacing_them_would():
    chosen = Settings.of(miss_cost=4, capacity=10)
    moved = chosen.with_cutoffs(0.7, 0.2)
    assert moved == replace(chosen, cutoff=0.7, review_cutoff=0.2)
    assert (chosen.cutoff, moved.assumptions.costs.miss) == (0.5, 4)
    with pytest.raises(InputError):
        chosen.with_cutoffs(float("nan"), None)
