"""Setting the ends of scenes."""

import numpy as np
import pytest

from engine.analysis.settings import Settings
from engine.analysis.work import Scene
from engine.teaching.timing import dragged_to, tapped_at

SCENES = (Scene("", Settings(), move=1, hold=3),) * 3


def ends(scenes):
    return np.cumsum([scene.seconds for scene in scenes]).tolist()


@pytest.mark.parametrize(
    ("time", "pushes", "wanted"),
    [(6, False, [6, 8, 12]), (99, False, [7.8, 8, 12]), (-1, False, [0.2, 8, 12]), (500, True, [121, 125, 129])],
)
def test_a_dragged_end_stops_at_its_limits(time, pushes, wanted):
    assert ends(dragged_to(SCENES, 0, time, pushes)) == pytest.approx(wanted)


def test_a_tap_keeps_the_later_ends_where_there_is_room():
    assert (ends(tapped_at(SCENES, 0, 5)), ends(tapped_at(SCENES, 0, 7.5))) == ([5, 8, 12], [7.5, 11.5, 15.5])


def test_two_hundred_taps_land_where_they_were_made_and_keep_each_move():
    times = np.cumsum(np.random.default_rng(0).uniform(1.1, 30, 200)).round(2)
    scenes = SCENES[:1] * 200
    for index, time in enumerate(times.tolist()):
        scenes = tapped_at(scenes, index, time)
    assert (ends(scenes), {scene.move for scene in scenes}) == (pytest.approx(times, abs=1e-6), {1})
