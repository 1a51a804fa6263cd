from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.results import start
from engine.cases import Cases
from engine.geometry.axis import Axis
from engine.geometry.dots import MOST_DOTS, lay_out
from engine.geometry.stops import find_stops, next_score, stepped
from tests.brute import random_cases, results_for, small_cases

KINDS = st.sampled_from(["score", "rank", "logit"])
STEPS = st.sampled_from([None, 0.05, 0.3])


@given(small_cases(), KINDS)
def test_every_case_is_a_dot_on_its_own_side_of_every_cutoff(cases, kind):
    sweep = start(cases, {}).sweep
    axis = Axis(sweep, kind)
    dots = lay_out(axis)
    for row in range(sweep.last_row + 1):
        line = axis.place(sweep.cutoff_for(row), row)
        for swarm, counts in ((dots.positives, sweep.tp), (dots.negatives, sweep.fp)):
            flagged = swarm.rows <= row
            assert (len(flagged), flagged.sum()) == (counts[-1], counts[row])
            assert (swarm.x[flagged] >= line - 1e-9).all()
            assert (swarm.x[~flagged] <= line + 1e-9).all()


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
            stop = stepped(axis, choices, stop, direction * share)
        assert stop[1] == end == choices.sweep.row_at(stop[0])


def test_the_fine_step_passes_one_score():
    choices = results_for([0.2, 0.2001, 0.7], [0, 1, 1]).plan.choices
    assert [next_score(choices, 2, direction) for direction in (-1, 1)] == [(0, 3), (0.5, 1)]


def test_a_rare_class_keeps_its_own_scale():
    random = np.random.default_rng(0)
    dots = lay_out(Axis(start(Cases("", random.random(200_000), np.arange(200_000) < 90), {}).sweep))
    assert (dots.positives.per_dot, len(dots.positives.x), dots.negatives.per_dot) == (1, 90, 50)
    assert len(dots.negatives.x) <= MOST_DOTS


@pytest.mark.parametrize(("kind", "places"), [("score", 17), ("rank", 17), ("rank", 1)])
def test_zooming_in_reaches_single_cases(kind, places):
    cases = random_cases(200_000)
    sweep = start(Cases("", cases.scores.round(places), cases.labels), {}).sweep
    dots = lay_out(Axis(sweep, kind, Axis(sweep, kind).zoomed(500, 0.3)))
    assert dots.positives.per_dot == dots.negatives.per_dot == 1
    assert 100 < len(dots.negatives.x) < 1000
