"""A manager's operation: the figures agree, heed the capacity, and say what they assume."""

import re

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog, QLabel

from engine.analysis.pins import read_pins
from engine.decisions.experiment import chance_to_find
from engine.deployment.control import Arm, Effect
from engine.source import Source
from tests.ui.test_using import history
from ui.widgets.table import LiveTable
from ui.wording.questions import answers

COSTS = {"miss_cost": 200, "false_alarm_cost": 15, "currency": "$"}


@pytest.fixture
def manager(launch, table):
    def open_with(**chosen):
        return launch(Source(table(history(0), "q3.csv"), chosen={**COSTS, **chosen}))

    return open_with


def labels(app):
    return " ".join(each.text() for each in app.top().findChildren(QLabel) if each.isVisible())


def first_page(app, path):
    app.click("Save…")
    app.name_file(path)
    return " ".join(PdfReader(path).pages[0].extract_text().split())


def test_the_memo_asks_for_the_success_rate_and_says_what_it_assumes(manager, tmp_path):
    app = manager(cutoff=0.3)
    app.press("Ctrl+E")
    assert "Can the action fail?" in labels(app)
    page = first_page(app, tmp_path / "best.pdf")
    assert "Every catch counts in full" in page and "live test" not in page
    app.press("Ctrl+E")
    app.type("memo_success", "300%")
    assert app.top() is not app.window and not app.all(QFileDialog)
    app.type("memo_success", "30%")
    app.name_file(tmp_path / "real.pdf")
    page = " ".join(PdfReader(tmp_path / "real.pdf").pages[0].extract_text().split())
    caught, needless = app.tiles[:2]
    assert f"{caught} {needless} ${app.tiles[2] * 200 + caught * 140 + needless * 15:,}" in page
    assert f"Below {needless * 15 / (caught * 200):.1%} it loses" in page


def test_an_action_adds_to_the_costs_and_replaces_none(manager):
    app = manager(view="policies.costs", cutoff=0.3)
    app.type("action_cost", "20")
    app.type("success_share", "30%")
    field = app.named("false_alarm_cost")
    assert (field.text(), field.isEnabled()) == ("$15", True)
    app.press("Ctrl+J")
    caught, needless, missed, _ = app.tiles
    assert f"costs ${caught * (20 + 140) + needless * (15 + 20) + missed * 200:,}" in app.headline


def test_the_headline_counts_as_the_tiles_do(manager):
    app = manager(volume=500)
    for cutoff in range(20, 40):
        app.type("cutoff", f"0.{cutoff}")
        assert int(re.search(r"flag about (\d+)", app.headline)[1]) == sum(app.tiles[:2])


def test_the_capacity_is_heeded_wherever_policies_are_compared(manager):
    app = manager(capacity=200, cutoff="within_capacity", success_share=0.5)
    app.view("policies.compare")
    notes = {row[0]: row[1] for row in app.table}
    assert notes["Cheapest"].endswith(" over capacity") and "within the capacity" in app.sentence
    app.view("policies.sensitivity")
    assert "that fit the capacity" in app.sentence and "never" not in app.sentence
    app.type("cutoff", "0.1")
    assert "That leaves out the capacity" in app.sentence


def test_a_narrow_comparison_still_shows_its_saving(launch):
    app = launch(Source(example="fraud", chosen={"view": "policies.compare"}), size=(1030, 745))
    assert not app.all(LiveTable)[0].horizontalScrollBar().maximum()


def test_the_question_before_quitting_lists_what_would_be_lost(manager):
    app = manager()
    app.press("Ctrl+Shift+P", "Return", "Ctrl+Q")
    asked = labels(app)
    assert "What you set up in Cutline for q3.csv" in asked and "The pinned options" in asked
    assert "changes" not in asked and "scenes" not in asked


def test_a_lesson_file_is_offered_among_the_files_to_open(app):
    app.press("Ctrl+O")
    assert "*.toml" in app.all(QFileDialog)[0].selectedNameFilter()


def counted(cutoff):
    """The catches and the flags among the manager's cases."""
    flagged = [int(line[-1]) for line in history(0).splitlines()[1:] if float(line.split(",")[1]) >= cutoff]
    return sum(flagged), len(flagged)


def test_the_memo_says_when_todays_policy_would_be_cheaper(manager, tmp_path):
    today = read_pins("Now: 0.6 today", "options")
    app = manager(cutoff="cheapest", false_alarm_cost=0, action_cost=15, success_share=0.3, options=today)
    app.view("sure.saving")
    likely = re.search(r"would likely save (\$\S+ to \$\S+) more than today's policy", app.sentence)[1]
    app.press("Ctrl+E")
    page = first_page(app, tmp_path / "memo.pdf")
    (caught, needless, _, _), (caught_today, flagged_today) = app.tiles, counted(0.6)
    share = (caught + needless - flagged_today) * 15 / ((caught - caught_today) * 200)
    assert f"Below {share:.1%}, today's policy is cheaper." in page and f"Likely range: {likely}" in page


@pytest.mark.parametrize(
    "costs",
    [
        {"miss_cost": 320, "false_alarm_cost": 0, "action_cost": 18, "success_share": 0.3, "capacity": 200},
        {"miss_cost": 200, "false_alarm_cost": 5, "action_cost": 20, "success_share": 0.3},
        {"miss_cost": 60, "false_alarm_cost": 15},
    ],
)
def test_each_entered_cost_may_be_as_far_off_as_is_said(table, costs):
    path = table(history(0))
    results = Source(path, chosen={**costs, "cutoff": "recommended"}).open().results
    [verdict] = (each.verdict for each in answers(results, None) if each.view == "policies.sensitivity")
    said = int(re.fullmatch(r"Either may be (\d+)% off", verdict)[1]) / 100
    labels = [
        label
        for _, label in sorted((-float(line.split(",")[1]), int(line[-1])) for line in history(0).splitlines()[1:])
    ]
    caught = np.cumsum([0, *labels])[: costs.get("capacity", len(labels)) + 1]
    flags = np.arange(len(caught))

    def kept(name, times):
        true = {"action_cost": 0, "success_share": 1, **costs, name: costs[name] * times}
        savings = caught * true["miss_cost"] * true["success_share"] - flags * true["action_cost"]
        savings = savings - (flags - caught) * true["false_alarm_cost"]
        return savings[results.outcomes.flagged] / savings.max()

    def least_kept(off):
        return min(kept(name, 1 + side * off) for name in costs if name.endswith("_cost") for side in (-1, 1))

    assert least_kept(said) >= 0.95 > least_kept(said + 0.01)


def test_those_held_back_take_none_of_the_capacity(manager, table):
    flagged = counted(0.3)[1]
    app = manager(cutoff=0.3, capacity=flagged - 10, success_share=0.3)
    app.window.menus.run("apply")
    app.settle()
    app.name_file(table(history(0), "next.csv"))
    assert "10 more than its capacity" in labels(app) and "chance of showing" not in labels(app)
    app.click(app.top().holding.text())
    held = round(flagged / 10)
    assert "more than its capacity" not in labels(app) and f"room for {held - 10} more" in labels(app)
    assert f"With {held} held back, this list alone has about a" in labels(app)


@pytest.mark.parametrize(("held", "treated"), [(41, 373), (207, 207), (20, 380)])
def test_the_chance_of_showing_that_an_action_works_is_that_of_the_check(held, treated):
    runs = np.random.default_rng(0).binomial((held, treated), (0.45, 0.315), (2000, 2)).tolist()
    shown = [Effect(Arm(held, left), Arm(treated, despite)).interval[0] > 0 for left, despite in runs]
    assert chance_to_find(0.45, 0.315, held, treated / held) == pytest.approx(np.mean(shown), abs=0.04)


def test_a_review_of_one_period_does_not_repeat_itself_over_time(run, decide, table):
    head, *rows = history(1).splitlines()

    def review(months):
        dated = [f"{head},day", *(f"{row},2026-0{1 + at % months}-{1 + at % 28:02}" for at, row in enumerate(rows))]
        return run("check", decide(), table("\n".join(dated), "later.csv"), "--date", "day", "--period", "month")

    assert "Over time" in review(2) and "Over time" not in review(1)


def test_the_lists_of_several_months_show_the_precision_of_each(run, decide, table):
    months = {"2026-01": 60, "2026-02": 45}
    rows = [f"0.9,{int(at < left)},{month}-{1 + at % 28:02}" for month, left in months.items() for at in range(100)]
    later = table("\n".join(["score,label,day", *rows]), "lists.csv")
    said = run("check", decide(), later, "--date", "day", "--period", "month", "--acted", "no")
    assert re.findall(r"(2026-0\d) +100 +100 +– +(\S+) +–", said) == [("2026-01", "60.0%"), ("2026-02", "45.0%")]


def test_a_review_does_not_point_to_an_encoding_that_it_cannot_change(run, decide, tmp_path, qapp):
    later = tmp_path / "later.csv"
    later.write_text(history(1).replace("Zed", "Müller"), encoding="cp1252")
    assert "cp1252" in run("check", decide(), later, "--acted", "no", "--to", "review.pdf")
    assert "Encoding" not in PdfReader("review.pdf").pages[0].extract_text()
