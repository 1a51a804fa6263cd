import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox

from engine.analysis import segment_rules
from engine.analysis.settings import VIEWS
from engine.analysis.work import Scene
from engine.cases import Reading
from engine.files.saved.archive import save_work
from engine.source import Source
from ui.plots.lane import Lane
from ui.state import store

COSTS = ("--miss-cost", 5, "--false-alarm-cost", 2)
BY_REGION = ("--segment", "region", "--segment-cutoffs", "North: 0.5; South: 0.2", "--cutoff", 0.8)


def rows(regions=("North", "South", "East"), size=900):
    random = np.random.default_rng(0)
    scores = random.random(size).round(3)
    return list(zip(scores, (random.random(size) < scores).astype(int), random.choice(regions, size), strict=True))


def as_text(cases):
    return "\n".join(["score,label,region", *(",".join(map(str, each)) for each in cases)])


def flagged(cases):
    return [each for each in cases if each[0] >= {"North": 0.5, "South": 0.2}.get(each[2], 0.8)]


def cutoffs(app):
    return [policy.cutoff for policy in app.store.results.by_segment.values()]


def test_a_lane_moves_its_own_cutoff_by_mouse_and_keys(launch):
    app = launch(Source(example="lending", chosen={"view": "segments.cutoffs"}))
    before, (first, second, *_) = app.tiles, app.all(Lane)
    assert first.accessibleName() == "Cutoff of Salaried"
    rect = first.lane.rect
    app.drag(app.point(first, (rect.left() + 0.2 * rect.width()) / first.units[0], 0.8))
    assert cutoffs(app) == [pytest.approx(0.2, abs=0.005), 0.5, 0.5, 0.5, 0.5]
    assert app.headline.startswith("With a cutoff for each segment you flag")
    assert app.tiles[0] == sum(each.outcomes.tp for each in app.store.results.by_segment.values()) > before[0]
    app.press("Down", "Right")
    assert second.hasFocus()
    assert cutoffs(app)[1:] == [0.51, 0.5, 0.5, 0.5]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.tiles, app.store.settings.segment_cutoffs) == (before, ())


@pytest.mark.parametrize("chosen", [{"segment_cutoffs": "cheapest"}, {"rank_by": "gain"}])
def test_tiers_are_refused_where_there_can_be_none(launch, table, chosen):
    head, *lines = as_text(rows()).splitlines()
    path = table("\n".join([f"{head},amount", *(f"{line},{at % 50}" for at, line in enumerate(lines))]))
    chosen = {**chosen, "false_alarm_cost": 9, "view": "policies.tiers"}
    app = launch(Source(path, reading=Reading(segment="region", amount="amount"), chosen=chosen))
    before = app.store.settings
    app.click(app.named("tiers"))
    assert (app.store.settings, app.named("tiers").isChecked()) == (before, False)
    assert "review" in app.messages


def test_a_preset_holds_on_every_view_until_it_is_taken_back(launch):
    app = launch(Source(example="lending", chosen={"view": "segments.cutoffs"}))
    assert [row[0] for row in app.table] == ["One for all", "Cheapest for each", "Equal recall", "Equal flag rate"]
    cost = app.table[2][1]
    app.click_row("Equal recall")
    assert app.headline.endswith(f"That costs {cost}.")
    for view in VIEWS:
        app.view(view)
        assert len(app.all(Lane)) == 5
        assert not app.window.grab().isNull()
    app.view("outcomes")
    app.click("A cutoff for each segment  ×")
    assert not app.all(Lane)
    assert app.headline.startswith(f"At {app.cutoff} you flag")


def test_the_cutoff_of_a_lane_is_typed(launch):
    app = launch(Source(example="lending", chosen={"view": "segments.cutoffs"}))
    first, second, *_ = app.all(Lane)
    middle = first.lane.handle(app.store.results).center()
    app.drag(app.point(first, middle.x() / first.units[0], middle.y() / first.units[1]))
    app.press("0", ".", "3", "Return", "Down", ".", "7", "Return")
    assert cutoffs(app) == [0.3, 0.7, 0.5, 0.5, 0.5]
    app.press("Ctrl+G", ".", "6", "Return", ".", "9", "Escape")
    assert cutoffs(app) == [0.3, 0.6, 0.5, 0.5, 0.5]
    assert second.hasFocus()
    app.press("Ctrl+G", "X", "Return")
    assert app.messages
    assert cutoffs(app)[1] == 0.6


def test_the_lanes_offer_no_choice_of_chart(launch):
    app = launch(Source(example="lending", chosen={"segment_cutoffs": "cheapest"}))
    assert not app.all(QComboBox, "chart")
    app.click("A cutoff for each segment  ×")
    assert app.all(QComboBox, "chart")


def test_many_cases_are_searched_off_the_windows_thread(launch, monkeypatch):
    app, threads, search = (
        launch(Source(example="lending", chosen={"view": "segments.cutoffs"})),
        set(),
        segment_rules.search,
    )
    app.click_row("Equal recall")
    monkeypatch.setattr(store, "QUICK_ROWS", 10)
    monkeypatch.setattr(
        segment_rules, "search", lambda *given: threads.add(threading.current_thread()) or search(*given)
    )
    for cost, view in enumerate(("outcomes", "sure.saving", "sure.intervals", "policies.compare"), 700):
        app.view(view)
        app.store.change(miss_cost=cost)
        app.settle()
        assert (app.store.settings.display.view, app.store.settings.assumptions.miss_cost) == (view, cost)
    app.press("Ctrl+Z")
    assert app.store.settings.assumptions.miss_cost == 702
    assert threads
    assert threading.main_thread() not in threads


def test_other_data_takes_the_lanes_away(launch, table):
    app = launch(Source(example="lending", chosen={"segment_cutoffs": "cheapest"}))
    app.store.open(launch().store.results)
    app.settle()
    assert not app.all(Lane)
    assert app.cutoff == 0.5


@pytest.mark.parametrize("flags", [(), ("--without-cases",)])
def test_a_saved_decision_is_applied_and_checked_by_segment(run, decide, table, flags):
    decision = decide(*COSTS, *BY_REGION, *flags, text=as_text(rows()))
    later = rows(("North", "South", *(f"Town {number}" for number in range(40))), 3000)
    found = run("apply", decision, table(as_text(later)), "--json")
    assert found["flagged"] == len(flagged(later))
    assert "other_segments" in [each["code"] for each in found["warnings"]]
    actual = run("check", decision, table(as_text(later)), "--acted", "no", "--json")["actual"]
    assert (actual["flagged"], actual["tp"]) == (len(flagged(later)), sum(each[1] for each in flagged(later)))
    assert "North: 0.5 or more. South: 0.2 or more." in " ".join(run("apply", decision, "q3.csv").split())
    assert run("check", decision, "q3.csv", "--acted", "no", "--json")["verdict"] == "holds"
    for command in ("apply", "check"):
        assert 'a cutoff for each "region"' in run(command, decision, table("score,label\n0.3,1\n0.6,0"))


def test_a_control_group_is_told_from_the_segments(run, decide, table):
    decision, cases = decide(*COSTS, *BY_REGION, text=as_text(rows())), rows()
    groups = (f"{line},{'control' if at % 2 else 'treated'}" for at, line in enumerate(as_text(cases).split("\n")[1:]))
    effect = run("check", decision, table("\n".join(["score,label,region,group", *groups])), "--json")["effect"]
    assert effect["control"]["cases"] == len(flagged(cases[::-1][::2]))


def test_the_report_and_the_exports_follow_the_rule(run, table):
    path, today = table(as_text(rows())), ("--options", "Now: 0.5 segments North=0.3/South=0.6 today")
    found = run("report", path, *COSTS, *BY_REGION, *today, "--json")
    assert found["at_cutoff"]["flagged"] == len(flagged(rows()))
    assert found["segments"]["South"]["at_cutoff"]["cutoff"] == 0.2
    assert found["options"][0]["segment_cutoffs"] == {"North": 0.3, "South": 0.6}
    assert found["recommendation"]["against"] == "today"
    assert "unlawful in many settings" in " ".join(run("report", path, *COSTS, *BY_REGION).split())
    for name in ("memo.pdf", "figure.png", "figure.svg"):
        assert run("export", path, *COSTS, *BY_REGION, *today, "--to", name) == ""
        assert Path(name).stat().st_size
    assert "needs a column of segments" in run("report", path, "--segment-cutoffs", "cheapest")


def test_a_story_passes_from_one_cutoff_to_lanes_and_back(run, tmp_path):
    work = Source(example="lending").open()
    one = work.results.settings
    each = work.results.under(work.results.plan.segment_rules.found("equal_recall"))
    scenes = tuple(Scene(f"Scene {at}", settings) for at, settings in enumerate((one, each, one)))
    save_work(tmp_path / "story.cutline", replace(work, scenes=scenes))
    assert Source(tmp_path / "story.cutline").open().scenes[1].settings.segment_cutoffs == each.segment_cutoffs
    assert run("export", "story.cutline", "--to", "story.gif", "--size", "480x270", "--fps", 5) == ""
    assert Path("story.gif").stat().st_size
