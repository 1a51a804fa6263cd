from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.motion import between
from engine.analysis.results import start
from engine.cases import Cases, Reading
from engine.counting.outcomes import CELLS
from engine.geometry.axis import Axis
from engine.geometry.dot_settings import AXIS_KINDS
from engine.geometry.dots import LINE_PLAY, Area, lay_out, magnification
from engine.geometry.flight import Flight, Piled
from engine.geometry.gather import gather
from engine.geometry.stops import find_stops, next_score, stepped
from engine.teaching.examples import example_named
from tests.brute import random_cases, results_for, small_cases

KINDS = st.sampled_from(["score", "rank", "logit"])
STEPS = st.sampled_from([None, 0.05, 0.3])


ROOMS = st.sampled_from([Area(1212, 216), Area(860, 110, 0.85), Area(2200, 580, 3), Area(150, 30, 0.25)])
LAPTOP = Area(1212, 216)


def flagged_at(sweep, row):
    return int(sweep.tp[row]), int(sweep.fp[row])


def invented(kind, size=60_000):
    random = np.random.default_rng(3)
    chance = random.beta(1.5, 4, size)
    scores = {
        "smooth": chance,
        "signed": np.log(chance / (1 - chance)),
        "five": (chance * 5).round(),
        "hundredths": chance.round(2),
        "fine ties": (chance * 200).round() / 200,
    }[kind]
    return start(Cases("", scores, random.random(size) < chance), {}).sweep


@given(small_cases(), KINDS, ROOMS)
def test_every_case_is_a_dot_on_its_own_side_of_every_cutoff(cases, kind, room):
    sweep = start(cases, {}).sweep
    axis = Axis(sweep, kind)
    dots = lay_out(axis, room)
    moment = Piled(dots).at_rest
    assert len(set(zip(moment.x, moment.y, strict=True))) == len(moment.x)
    assert ((moment.y > 0) & (moment.y < room.height)).all()
    for pile, size in zip(dots.piles, (sweep.positives, sweep.negatives), strict=True):
        assert pile.cases_seen + sum(pile.beyond_edge(0)) == pytest.approx(size, abs=pile.per_dot / 2)
    for row in range(sweep.last_row + 1):
        flagged, on_axis = flagged_at(sweep, row), axis.place(sweep.cutoff_for(row), row) * room.width
        line, colours = dots.between(on_axis, flagged), moment.outcomes(flagged)
        play = LINE_PLAY * room.unit + 1e-6 if room.unit >= 1 and kind != "rank" else dots.pitch
        assert (moment.x[colours < 2] >= line - play).all()
        assert (moment.x[colours >= 2] <= line + play).all()
        assert abs(line - on_axis) <= max(2 * dots.pitch, 0.06 * room.width * (kind == "rank"))
        if len(moment.x) == sweep.cases:
            assert np.bincount(colours, minlength=4).tolist() == [sweep.outcomes(row).count(cell) for cell in CELLS]


@pytest.mark.parametrize("kind", ["smooth", "signed", "five", "hundredths", "fine ties"])
@pytest.mark.parametrize("axis", ["score", "rank", "logit"])
def test_area_is_count(kind, axis):
    sweep = invented(kind)
    dots = lay_out(Axis(sweep, axis), LAPTOP)
    [per_dot], moment = {pile.per_dot for pile in dots.piles}, Piled(dots).at_rest
    assert dots.pitch >= 5
    assert len(moment.x) > 500
    for row in np.linspace(0, sweep.last_row, 9).astype(int):
        flagged = flagged_at(sweep, row)
        (fn, tp), (tn, fp) = (pile.beyond_edge(cases) for pile, cases in zip(dots.piles, flagged, strict=True))
        told = np.bincount(moment.outcomes(flagged), minlength=4) * per_dot + [tp, fp, fn, tn]
        assert told == pytest.approx([sweep.outcomes(row).count(cell) for cell in CELLS], abs=per_dot)


@given(small_cases(), KINDS, ROOMS, st.data())
def test_a_move_recolours_just_the_dots_that_it_crosses(cases, kind, room, data):
    sweep = start(cases, {}).sweep
    moment = Piled(lay_out(Axis(sweep, kind), room)).at_rest
    before, after = (flagged_at(sweep, data.draw(st.integers(0, sweep.last_row))) for _ in range(2))
    colours = moment.outcomes(before)
    for first, last, colour in moment.crossed(before, after):
        assert (colours[first:last] != colour).all()
        colours[first:last] = colour
    assert colours.tolist() == moment.outcomes(after).tolist()


def test_rounded_scores_do_not_beat_with_the_columns():
    heights = lay_out(Axis(invented("fine ties", 400_000)), LAPTOP).piles[1].heights
    assert np.abs(np.diff(heights[:-8], 2)).max() <= 3


@given(small_cases(), KINDS, STEPS)
def test_a_drag_runs_from_everyone_to_nobody_and_each_stop_knows_its_row(cases, kind, step):
    choices = start(cases, {"step": step}).plan.choices
    stops = find_stops(Axis(choices.sweep, kind), choices, 200)
    found = [stops.at(position) for position in np.linspace(-0.1, 1.1, 60)]
    rows = [row for _, row in found]
    assert (rows[0], rows[-1], rows) == (choices.sweep.last_row, 0, sorted(rows, reverse=True))
    assert [choices.sweep.row_at(cutoff) for cutoff, _ in found] == rows
    assert not step or all(Fraction(repr(cutoff or 0)) % Fraction(repr(step)) == 0 for cutoff, _ in found)


@given(small_cases(), KINDS, STEPS, st.sampled_from([0.009, 0.09]))
def test_the_keys_reach_both_ends(cases, kind, step, share):
    choices = start(cases, {"step": step}).plan.choices
    axis, stop = Axis(choices.sweep, kind), (None, 0)
    for direction, end in ((-1, choices.sweep.last_row), (1, 0)):
        for _ in range(250):
            if stop[1] == end:
                break
            stop = stepped(axis, choices, stop, direction * share)
        assert stop[1] == end == choices.sweep.row_at(stop[0])


def test_the_fine_step_passes_one_score():
    choices = results_for([0.2, 0.2001, 0.7], [0, 1, 1]).plan.choices
    assert [next_score(choices, 2, direction) for direction in (-1, 1)] == [(0, 3), (0.5, 1)]


def test_a_rare_class_stays_rare_until_it_is_magnified():
    random = np.random.default_rng(0)
    axis = Axis(start(Cases("", random.random(200_000), np.arange(200_000) < 90), {}).sweep)
    rare, common = lay_out(axis, LAPTOP).piles
    assert (rare.per_dot, rare.cases_seen, common.per_dot) == (1, 90, 1)
    assert common.cases_seen + sum(common.beyond_edge(5000)) == 199_910
    assert common.cases_seen > 50 * rare.cases_seen
    rare, common = lay_out(axis, LAPTOP, magnify=True).piles
    assert (magnification(axis.sweep), common.per_dot // rare.per_dot, common.runs_off) == (2000, 2000, False)


def test_a_segment_is_counted_on_the_axis_of_the_whole():
    results = example_named("lending").results()
    part = results.study.models.segments["Students"].sweep
    for kind in AXIS_KINDS:
        piles = lay_out(Axis(results.sweep, kind), LAPTOP, part).piles
        assert [pile.cases_seen for pile in piles] == [part.positives, part.negatives]


@pytest.mark.parametrize(("kind", "places"), [("score", 17), ("rank", 17), ("rank", 1)])
def test_zooming_in_reaches_single_cases(kind, places):
    cases = random_cases(200_000)
    sweep = start(Cases("", cases.scores.round(places), cases.labels), {}).sweep
    positives, negatives = lay_out(Axis(sweep, kind, Axis(sweep, kind).zoomed(500, 0.3)), LAPTOP).piles
    assert positives.per_dot == negatives.per_dot == 1
    assert 100 < len(negatives.x) < 1000


def test_only_piled_probabilities_open_on_the_stretched_axis():
    random = np.random.default_rng(0)
    even, labels = random.random(3000), random.random(3000) < 0.3
    scores = [even**8, 1 - even**8, even, even**8 * 7, np.where(even < 0.6, 0, even), (even**8).round(1)]
    assert [start(Cases("", each, labels), {}).settings.display.axis for each in scores] == ["logit"] * 2 + [
        "score"
    ] * 4
    assert start(Cases("", even**8, labels), {"axis": "score"}).settings.display.axis == "score"


@pytest.mark.parametrize(("rare", "axis"), [((0.2, 0.8), "score"), ((0.99, 0.999), "logit")])
def test_a_very_rare_class_opens_on_the_plain_axis_unless_it_is_piled_too(rare, axis):
    scores = np.concatenate([np.linspace(*rare, 20), np.linspace(0.0001, 0.01, 3000)])
    assert start(Cases("", scores, np.arange(3020) < 20), {}).settings.display.axis == axis


@pytest.mark.parametrize("lower", [False, True])
def test_the_stretched_axis_spreads_a_pile_and_its_ticks_and_stops_are_round(lower):
    random = np.random.default_rng(0)
    scores = np.append(1 / (1 + np.exp(-random.normal(-9, 3, 5000))), [0, 1])
    cases = Cases("", scores, random.random(5002) < 0.3, reading=Reading(lower_is_positive=lower))
    choices = start(cases, {}).plan.choices
    axis = Axis(choices.sweep, "logit")
    heights = np.sort(-choices.sweep.keys)
    assert axis.heights(axis.position(heights)) == pytest.approx(heights, rel=1e-6)
    assert axis.position(heights[[0, -1]]) == pytest.approx([0, 1])
    assert np.ptp(axis.position(np.quantile(heights, [0.1, 0.9]))) > 0.3
    assert {0, 1e-5, 0.001, 0.5, 1} <= {value for _, value in axis.ticks(11)}
    cutoffs = find_stops(axis, choices, 1000).cutoffs
    assert len(set(cutoffs)) > 400
    assert all(float(f"{cutoff:.5g}") == cutoff for cutoff in cutoffs)


@given(small_cases(), ROOMS, st.booleans())
def test_the_blocks_hold_the_outcomes_and_stay_in_their_box(cases, room, per_thousand):
    sweep = start(cases, {}).sweep
    blocks = gather(sweep, room, per_thousand)
    flight = Flight(Piled(lay_out(Axis(sweep), room)), blocks)
    for row in range(sweep.last_row + 1):
        flagged, true = flagged_at(sweep, row), sweep.outcomes(row)
        told, times = blocks.counts(flagged), 1000 / sweep.cases if per_thousand else 1
        assert told.cases == (1000 if per_thousand else sweep.cases)
        assert all(abs(told.count(cell) - true.count(cell) * times) <= per_thousand for cell in CELLS)
        moment, (x, y) = flight.at(1, flagged, row * 50), flight.lines(1, flagged, row * 50)
        colours = moment.outcomes(flagged)
        assert (colours == 2 * (moment.x < x) + (moment.y > y)).all()
        assert ((moment.x > 0) & (moment.x < room.width) & (moment.y > 0) & (moment.y < room.height)).all()
        if blocks.per_dot == 1:
            assert np.bincount(colours, minlength=4).tolist() == [told.count(cell) for cell in CELLS]


@pytest.mark.parametrize(
    ("positives", "total"), [(0, 1000), (1000, 1000), (600, 10_000), (199_400, 10_000), (20, 100_000)]
)
def test_a_rarer_outcome_is_counted_out_of_more(positives, total):
    sweep = start(Cases("", np.arange(200_000) % 7.0, np.arange(200_000) < positives), {}).sweep
    assert gather(sweep, LAPTOP, True).out_of == total


@pytest.mark.parametrize("per_thousand", [False, True])
def test_a_flight_starts_on_the_piles_ends_on_the_blocks_and_crosses_no_line(per_thousand):
    sweep = invented("smooth")
    piled, flagged = Piled(lay_out(Axis(sweep), LAPTOP)), flagged_at(sweep, sweep.row_at(0.5))
    flight = Flight(piled, gather(sweep, LAPTOP, per_thousand))

    def seen(moment):
        return {
            (round(x, 1), round(y, 1))
            for x, y, shade in zip(moment.x, moment.y, moment.opacity, strict=True)
            if shade > 0.01
        }

    assert seen(flight.at(1e-9, flagged, 606)) == seen(piled.at_rest)
    assert seen(flight.at(1 - 1e-9, flagged, 606)) == seen(flight.at(1, flagged, 606))
    for share in (0.7, 0.2, 0.5):
        moment, (x, y) = flight.at(share, flagged, 606), flight.lines(share, flagged, 606)
        assert (moment.outcomes(flagged) == 2 * (moment.x < x) + (moment.y > y)).mean() > 0.997


def test_the_plain_dots_are_one_pile_that_hides_the_truth():
    piled = Piled(lay_out(Axis(invented("smooth")), LAPTOP))
    plain = piled.split(0)
    assert (plain.x == piled.at_rest.x).all()
    assert len(set(zip(plain.x, plain.y, strict=True))) == len(plain.x)
    above, below = (flock.y[abs(flock.x - 400) < 40].mean() for flock in plain.flocks)
    assert above == pytest.approx(below, abs=piled.dots.pitch)


def test_gathering_and_building_ease_like_the_cutoff():
    origin = results_for([0.2, 0.4, 0.7], [0, 1, 1], build=1)
    halfway = between(origin, origin.settings.replace(gather=1, build=3), 0.5)
    assert (halfway.display.gather, halfway.display.build) == (0.5, 2)
