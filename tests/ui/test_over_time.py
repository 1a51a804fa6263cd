"""Dated cases: reading them, their periods, the check of several months, and the forecast before outcomes."""

import json
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QPushButton

import cutline
from engine.analysis.results import start
from engine.cases import Reading
from engine.deployment.applying import Applied
from engine.deployment.promise import promise_of
from engine.files.limits import SAMPLE_ROWS
from engine.source import Source
from tests.dated_simulations import COSTS, as_text, checks, dated, verdicts
from ui.cli.commands import main

FLAGS = ("--miss-cost", 60, "--false-alarm-cost", 15, "--cutoff", 0.2)


def months(seed=0, **how):
    return dated(np.random.default_rng(seed), **how)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT23:30:00-05:00", "%d/%m/%y", "%m/%d/%Y 1:05 PM", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%Y%m%d"]
)
def test_dates_are_read_however_they_are_written(run, table, form):
    cases = months(months=3, size=200)
    found = run("report", table(as_text(cases, form)), "--date", "day", *FLAGS, "--json")
    assert list(found["periods"]) == ["2026-01", "2026-02", "2026-03"]
    assert found["periods"]["2026-02"]["at_cutoff"]["tp"] == (cases.labels & (cases.scores >= 0.2))[200:400].sum()
    assert (found["operation"]["volume"], found["operation"]["period"]) == (200, "month")


@pytest.mark.parametrize(
    ("days", "said"),
    [
        (("01/02/2026", "03/04/2026"), "day or the month"),
        (("13/02/2026", "02/14/2026"), "day or the month"),
        ("ab", "as a date"),
    ],
)
def test_dates_that_are_not_settled_are_refused(run, table, days, said):
    assert said in run("report", table(f"day,score,label\n{days[0]},0.2,0\n{days[1]},0.7,1\n"), "--date", "day")


@pytest.mark.parametrize(
    "late", ["31/03/26", "31/03/26 12:00", "2026/03/31", "31-Mar-2026", "46112", "2026-03-31T09:00Z"]
)
def test_a_late_date_in_another_form_is_read_and_a_gap_is_skipped(run, table, late):
    rows = "2026-01-15,0.2,0\n" * SAMPLE_ROWS + f"{late},0.7,1\nNA,0.7,1\n,0.7,1\n"
    found = run("report", table(f"day,score,label\n{rows}"), "--date", "day", "--period", "day", "--json")
    assert {name: each["cases"] for name, each in found["periods"].items()} == {"2026-01-15": 2000, "2026-03-31": 1}
    assert [(each["reason"], each["rows"]) for each in found["skipped_rows"]] == [("a missing or unreadable date", 2)]


def test_day_numbers_of_a_spreadsheet_are_dates(run, table):
    path = table("day,score,label\n46112.75,0.2,0\n46113,0.7,1\n")
    assert list(run("report", path, "--date", "day", "--period", "day", "--json")["periods"]) == [
        "2026-03-31",
        "2026-04-01",
    ]


def test_the_latest_rows_are_held_out_and_an_undated_one_is_skipped(run, table):
    path = table(as_text(months(months=4, size=300)) + ",0.4,1\n")
    found = run("report", path, "--date", "day", "--test-share", 0.25, "--period", "quarter", *FLAGS, "--json")
    assert (found["cases"], found["positives"]) == (900, months(months=4, size=300).labels[:900].sum())
    assert {name: each["cases"] for name, each in found["periods"].items()} == {"2026-Q1": 900, "2026-Q2": 300}
    assert found["skipped_rows"][0]["reason"] == "a missing or unreadable date"


def test_each_period_is_counted_under_the_cutoffs_of_the_segments(run, table):
    cases = months(months=2, size=200)
    head, *lines = as_text(cases).splitlines()
    path = table("\n".join([f"{head},zone", *(f"{line},{'AB'[at % 2]}" for at, line in enumerate(lines))]))
    found = run("report", path, "--date", "day", "--segment", "zone", "--segment-cutoffs", "A: 0.1; B: 0.4", "--json")
    assert found["periods"]["2026-01"]["at_cutoff"]["flagged"] == (cases.scores[:200] >= np.tile([0.1, 0.4], 100)).sum()


def test_steadiness_has_few_false_alarms_and_finds_a_drift():
    steady = verdicts(300)
    assert steady["steady"] >= 0.95 and steady["late"] <= 0.02
    assert verdicts(20, weak=[3, 4, 5])["changed"] >= 0.9
    assert verdicts(20, arrived={5: 0.5})["late"] >= 0.9


def test_the_window_names_the_month_and_follows_the_period(launch, table):
    path = table(as_text(months(size=2000, weak=[4])))
    app = launch(Source(path, reading=Reading(date="day"), chosen=COSTS))
    app.click_tab("Compare")
    assert "not steady" in app.sentence and "in 2026-05" in app.sentence
    assert app.named("recall_by_period").isVisible()
    app.click("Counts by period")
    before = app.table
    assert [row[:3] for row in before[3:5]] == [["2026-04", "", "2,000"], ["2026-05", "changed", "2,000"]]
    app.drag(app.at_position(0.3), app.at_position(0.5))
    assert app.table[0][3] != before[0][3]
    app.store.change(period="quarter")
    app.settle()
    assert [row[0] for row in app.table] == ["2026-Q1", "2026-Q2"]


def test_saved_work_keeps_its_dates_and_the_memo_is_written(run, table):
    path = table(as_text(months(arrived={5: 0.3})))
    run("export", path, "--date", "day", *FLAGS, "--to", "w.cutline")
    assert "From 2026-06 on there are clearly fewer positives" in " ".join(run("report", "w.cutline").split())
    run("export", "w.cutline", "--to", "memo.pdf")
    assert Path("memo.pdf").read_bytes().startswith(b"%PDF")


def test_a_check_names_the_month_that_broke_and_fails_a_pipeline(run, table, decide, capsys):
    decision = decide("--date", "day", *FLAGS, text=as_text(months(1)))
    words = ["check", str(decision), str(table(as_text(months(size=2000, weak=[4])))), "--acted", "no"]
    said = run(*words, "--to", "review.pdf")
    assert "did worse than promised in 2026-05" in said and "Find out what happened in 2026-05" in said
    assert main([*words, "--fail-if-worse", "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert [name for name, each in found["periods"].items() if each["verdict"] == "worse"] == [found["broke_in"]]


def test_late_outcomes_take_no_part_in_the_verdict_or_a_new_cutoff(run, table, decide):
    decision, cases = decide("--date", "day", *FLAGS, text=as_text(months(1))), months(arrived={5: 0.2})
    every, arrived = (
        run("check", decision, table(as_text(each)), "--acted", "no", "--json")
        for each in (cases, cases.take(np.arange(5000)))
    )
    assert every["verdict"] == "holds" and every["periods"]["2026-06"]["may_be_late"]
    assert every["new_cutoff"] == arrived["new_cutoff"]


def test_no_cutoff_is_recommended_from_late_outcomes(run, table, launch):
    cases = months(arrived={5: 0.2})
    path, costs = table(as_text(cases)), {"miss_cost": 60, "false_alarm_cost": 15}
    app = launch(Source(path, reading=Reading(date="day"), chosen=costs))
    said = "No cutoff is recommended, since the outcomes from 2026-06 on may not have arrived."
    assert said in " ".join(run("report", path, "--date", "day", *FLAGS).split())
    assert not [each for each in app.all(QPushButton) if each.isVisible() and each.text().startswith("Use ")]
    with pytest.raises(ValueError, match=said):
        cutline.decide(cases.labels, cases.scores, dates=cases.dates.astype("M8[D]"), **costs)
    held_out = start(cases, {**costs, "test_share": 1 / 6}).recommendation.decision
    assert held_out.rule == start(cases.take(np.arange(5000)), costs).recommendation.decision.rule


def test_a_check_of_unchanged_months_is_seldom_worse():
    assert checks(100)["worse"] <= 0.05


def test_fewer_positives_at_a_lower_cost_are_not_called_worse(run, table, decide):
    decision = decide("--miss-cost", 60, "--false-alarm-cost", 5, "--cutoff", 0.2, text=as_text(months(1)))
    path = table(as_text(months(months=1, size=5000, arrived={0: 0.7})))
    assert "fewer positives than promised" in run("check", decision, path, "--acted", "no", "--fail-if-worse")


def test_apply_foretells_the_real_ones_from_the_scores_that_it_flags(run, table, decide):
    decision, cases = decide(*FLAGS, text=as_text(months(1))), months()
    cases = cases.take(cases.scores > 0.4)
    found, real = run("apply", decision, table(as_text(cases)), "--json"), cases.scores.sum()
    assert found["expected_real"] == pytest.approx(real, rel=0.1)
    assert "should prove to be positives" in run("apply", decision, table(as_text(cases)))


def test_the_range_of_the_forecast_covers_the_real_ones():
    random, covered = np.random.default_rng(0), 0
    for _ in range(100):
        promise, cases = promise_of(start(dated(random, 1, 3000), COSTS)), dated(random, 1, 3000)
        low, high = Applied(promise, cases).forecast.interval
        covered += low <= cases.labels[cases.scores >= 0.2].sum() <= high
    assert covered >= 90


def test_the_review_in_the_window_takes_a_date_column(launch, table, decide):
    app = launch(Source(decide(*FLAGS, text=as_text(months(1)))))
    app.window.menus.run("check")
    app.settle()
    app.name_file(table(as_text(months(size=2000, weak=[4]))))
    app.click("No, they were left alone")
    app.click("Choose a date column…")
    app.choose(app.top().choice, "day")
    app.click("Go on")
    app.click("No, they were left alone")
    assert "did worse than promised in 2026-05" in app.top().sheet.accessibleName()


def test_python_takes_dates_with_times():
    cases = months(months=2, size=100)
    found = cutline.report(cases.labels, cases.scores, dates=cases.dates.astype("M8[D]") + np.timedelta64(5, "h"))
    assert {name: each["cases"] for name, each in found["periods"].items()} == {"2026-01": 100, "2026-02": 100}
