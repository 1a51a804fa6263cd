"""Pinning options for a meeting, in the window."""

import pytest
from PySide6.QtWidgets import QListWidget

from engine.analysis.pins import Pin
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.plots.cost import CostCurve

PINS = (Pin("Today", 0.5, is_today=True), Pin("<b>Hire</b> & co", 0.6, 0.3, 700))


@pytest.fixture
def meeting(launch):
    return launch(view="policies.compare", options=PINS)


def row(app, name):
    return next(cells for cells in app.table if cells[0] == name)


def test_options_are_pinned_and_compared_with_todays(launch):
    app = launch(view="policies.compare")
    app.click("Pin this policy…")
    app.type("option_name_0", "Today")
    app.click_row("Cheapest")
    app.press("Ctrl+Shift+P")
    app.type("option_name_1", "Wider")
    *figures, interval = row(app, "Wider")[2:]
    assert figures == ["0.19", "1,420", "490", f"${244 * 60 + 930 * 15:,}", f"+${(490 - 109) * 60 - (930 - 52) * 15:,}"]
    assert interval.startswith("+$6,")
    assert row(app, "Today")[1] == "today's policy"
    app.press("Ctrl+Z")
    assert [pin.name for pin in app.store.settings.options] == ["Today"]


def test_an_option_follows_the_costs_and_shows_on_their_curve(meeting):
    meeting.view("outcomes")
    meeting.type("miss_cost", "100")
    [curve] = meeting.all(CostCurve)
    labels = [getattr(shape, "label", "") for shape in curve.plot(meeting.store.results, 400).shapes]
    assert {"Today", "<b>Hire</b> & co, before review"} <= set(labels)
    meeting.view("policies.compare")
    assert row(meeting, "Today")[5] == f"${625 * 100 + 52 * 15:,}"


def test_a_click_applies_the_whole_policy(meeting):
    meeting.click_row("<b>Hire</b> & co")
    assert meeting.headline.startswith("At 0.6 you act on 73 customers, send 538 to a person")
    assert meeting.store.settings.assumptions.capacity == 700
    meeting.click_row("Today")
    assert (meeting.tiles, meeting.store.settings.assumptions.capacity) == ((109, 52, 625, 3214), None)


def test_options_are_renamed_marked_and_removed(meeting):
    meeting.click("Edit options…")
    meeting.click(meeting.named("option_today_1"))
    meeting.type("option_name_1", "Today")
    assert meeting.top() is not meeting.window  # two of one name are refused
    meeting.click(meeting.named("option_remove_0"))
    meeting.click("Done")
    assert meeting.store.settings.options == (Pin("Today", 0.6, 0.3, 700, is_today=True),)


def test_empty_and_repeated_rows_are_left_out(launch):
    app = launch(view="policies.compare", capacity=4000)
    assert row(app, "Cheapest")[1] == 'in steps of 0.01 · same as "Cheapest within capacity"'
    assert "Cheapest within capacity" not in [cells[0] for cells in app.table]
    assert not [cells for cells in launch(view="policies.compare").table if cells[2] == "–"]


def test_options_are_saved(meeting, tmp_path):
    meeting.press("Ctrl+S")
    if meeting.top().windowTitle() == "Save work":
        meeting.click("Save…")
    meeting.name_file(tmp_path / "plan.cutline")
    assert Source(tmp_path / "plan.cutline").open().results.settings.options == PINS


@pytest.mark.parametrize("keys", [["Ctrl+R"], ["F5", "Home", "Page Down", "Esc"], ["scene"], ["flip"]])
def test_no_other_view_takes_back_an_option_or_the_memos_words(app, keys):
    app.press("Ctrl+M", "Ctrl+B", "Ctrl+M")
    app.store.change(options=PINS, note="Mine")
    app.press("Ctrl+D", "End")
    if keys == ["scene"]:
        [scenes] = app.all(QListWidget)
        app.drag(scenes.viewport().mapTo(app.window, scenes.visualItemRect(scenes.item(0)).center()))
    elif keys == ["flip"]:
        app.window.loader.flip()
    else:
        app.press(*keys)
    app.settle()
    assert app.cutoff is not None or app.store.results.sweep.lower_is_positive
    assert (app.store.settings.options, app.store.settings.memo.note) == (PINS, "Mine")


def test_a_lessons_next_step_keeps_the_options(launch):
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    app.store.change(options=PINS)
    app.press("Alt+Right", "Alt+Right")
    assert app.store.settings.options == PINS
