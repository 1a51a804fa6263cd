"""Scores of 1 to 5, with more fives than the team can handle."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine.cases import Reading
from engine.geometry.plain_dots import plain_dots
from engine.source import Source
from ui.plots.cost import CostCurve
from ui.widgets.controls import Slider
from ui.wording.segment_cutoffs import cutoffs_sentence

RATINGS = "\n".join(["score,label", *["5,1", "5,0", "4,1", "4,0", "4,0", "3,0", "2,0", "1,0"] * 50])


def test_the_chart_and_the_table_give_the_cost_after_the_draw(launch, table):
    chosen = {"miss_cost": 10, "false_alarm_cost": 1, "capacity": 40, "cutoff": 5, "view": "policies.compare"}
    app = launch(Source(table(RATINGS), chosen=chosen))
    results, (chart,) = app.store.results, app.all(CostCurve)
    assert "That costs 820." in app.headline
    assert chart.value(results).endswith("total cost 820")
    assert chart.points(results, results.axis)[-1].y == chart.marks(results)[-1].y == 820
    assert app.table[0][1] == 'the baseline · same as "Cheapest with no draw"'


def test_the_other_models_and_the_segments_are_set_against_the_cost_after_the_draw(launch, table):
    rows = (f"{row},{at % 7},{'ab'[at // 8 % 2]}" for at, row in enumerate(RATINGS.split()[1:]))
    path, reading = table("\n".join(["score,label,other,area", *rows])), Reading(compare="other", segment="area")
    chosen = {"miss_cost": 10, "false_alarm_cost": 1, "capacity": 40, "cutoff": 5}
    results = launch(Source(path, None, reading, chosen=chosen)).store.results
    assert results.decision.drawn.cost == 820
    apart = results.changed(results.moved_in("a", None))
    assert (apart.decision.cost, "45 less" in cutoffs_sentence(apart)) == (775, True)


def test_half_the_costs_do_not_pass_for_the_fewest_mistakes(launch, table):
    app = launch(Source(table(RATINGS), chosen={"action_cost": 10, "view": "policies.compare"}))
    assert app.table[0][1] == 'the baseline · same as "Cheapest"'


def test_the_wheel_over_a_slider_changes_no_assumption(app):
    app.click("Assumptions")
    before, slider = app.store.settings, app.all(Slider)[0]
    place = slider.mapTo(app.window, slider.rect().center())
    QTest.wheelEvent(app.window.windowHandle(), place, QPoint(0, 240))
    app.settle()
    assert app.store.settings == before


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("cutoff", [3, 3.5])
def test_new_ratings_stand_over_their_own_numbers(lower, cutoff):
    scores = np.arange(1.0, 6).repeat(20)
    found = plain_dots(scores, None, np.zeros(100, np.uint8), [cutoff], lower)
    middles = found.low + found.width * (np.flatnonzero(found.dots[0]) + 0.5)
    assert (middles - found.shift).tolist() == [1, 2, 3, 4, 5]
