"""From the score to the gain rule, its memo and next month's list."""

import csv
from pathlib import Path

import numpy as np
import pytest

from engine.analysis.pins import read_pins
from engine.analysis.results import revised
from engine.analysis.work import Scene, Work
from engine.cases import Reading
from engine.files.saved.archive import save_work
from engine.source import Source
from ui.plots.cases import CasesPlot
from ui.plots.pins import pin_points
from ui.state import store
from ui.wording import memo
from ui.wording.dots import pile_legend

FLAGS = ("--amount", "amount", "--action-cost", 25, "--capacity", 100, "--currency", "$")


def fraud(seed, size=3000):
    random = np.random.default_rng(seed)
    scores = (1 / (1 + np.exp(-random.normal(-2.4, 1.4, size)))).round(6)
    amounts, labels = np.exp(4.2 + random.normal(size=size)).round(2), random.random(size) < scores
    lines = (f"c{at},{scores[at]},{amounts[at]},{labels[at]:d},{at % 7}" for at in range(size))
    return "\n".join(["id,score,amount,label,margin", *lines])


def lines_of(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("quick_rows", [10, 50_000])
def test_the_window_recommends_the_gain_and_counts_again_after_a_cost(launch, table, run, monkeypatch, quick_rows):
    monkeypatch.setattr(store, "QUICK_ROWS", quick_rows)
    path, chosen = table(fraud(0)), {"action_cost": 25, "currency": "$", "view": "policies.compare"}
    app = launch(Source(path, reading=Reading(amount="amount"), chosen=chosen))
    app.settle()
    before = app.tiles

    def reported(cost):
        found = run("report", path, "--amount", "amount", "--action-cost", cost, "--rank-by", "gain", "--json")
        return tuple(found["at_cutoff"][cell] for cell in ("tp", "fp", "fn", "tn"))

    assert next(row for row in app.table if row[0] == "By expected gain")[1].endswith("on unseen folds")
    app.click("Rank by expected gain")
    assert app.headline.startswith("At an expected gain of $0 you flag")
    assert app.tiles == reported(25)
    assert app.named("gain_chart").isVisible()
    app.drag(app.at_position(0.3), app.at_position(0.4))
    assert app.cutoff > 0 and app.tiles[0] < reported(25)[0]
    app.press("Ctrl+Z")
    app.press("Ctrl+J")
    app.type("action_cost", "40")
    app.settle()
    app.press("Ctrl+J")
    assert app.tiles == reported(40)
    app.press("Ctrl+Z")
    assert app.tiles == reported(25)
    app.press("Ctrl+Z")
    assert app.tiles == before
    app.click_row("By expected gain")
    app.click_row("By score")
    assert "expected gain" not in app.headline


def test_the_report_and_the_json_give_one_recommendation(run, table):
    path = table(fraud(0))
    found, text = run("report", path, *FLAGS, "--json"), " ".join(run("report", path, *FLAGS).split())
    assert found["recommendation"]["rank_by"] == "gain"
    assert found["recommendation"]["cutoff"] == found["gain"]["by_gain"]["cutoff"] > 0
    assert "Rank by expected gain, and flag from" in text
    assert f"${found['recommendation']['expected_saving']:,.0f}" in text
    followed = run("report", path, *FLAGS, "--cutoff", "recommended", "--json")
    assert followed["recommendation"] == found["recommendation"]
    assert "Scores flagged" in run("report", path, *FLAGS, "--rank-by", "gain")


@pytest.mark.parametrize("more", [(), ("--without-cases",), ("--without-cases", "--negative-amount", "margin")])
def test_a_saved_gain_rule_is_applied_and_checked(run, table, decide, more):
    past, later = table(fraud(0), "past.csv"), table(fraud(1), "later.csv")
    decision = decide(*FLAGS, "--rank-by", "gain", *more, text=fraud(0))
    assert run("apply", decision, past, "--json")["flagged"] == 100
    assert "whose expected gain is" in run("apply", decision, later, "--to", "list.csv")
    listed = lines_of("list.csv")
    gains = [float(line["expected gain"]) for line in listed]
    assert gains == sorted(gains, reverse=True)
    margin = 1 if "margin" in more else 0
    real = sum(float(each["amount"]) if each["label"] == "1" else -margin * float(each["margin"]) for each in listed)
    checked = run("check", decision, later, "--acted", "no", "--json")
    assert checked["actual"]["saving"] == pytest.approx(real - 25 * len(listed))
    assert checked["verdict"] != "worse"
    assert "whose expected gain is" in " ".join(run("check", decision, later, "--acted", "no").split())
    renamed = table(fraud(1).replace("amount", "sum"), "renamed.csv")
    for command in ("apply", "check"):
        assert 'needs the column "amount"' in run(command, decision, renamed)
    assert run("apply", decision, renamed, "--amount", "sum", "--json")["flagged"] == len(listed)


def test_scores_on_another_scale_are_still_refused(run, table, decide):
    decision = decide(*FLAGS, "--rank-by", "gain", "--without-cases", text=fraud(0))
    percents = table("score,amount\n" + "\n".join(f"{at % 90 + 0.5},100" for at in range(200)))
    assert "another scale" in run("apply", decision, percents)


def test_the_list_has_each_flagged_case_with_its_gain(run, table):
    path = table(fraud(0))
    run("export", path, *FLAGS, "--rank-by", "gain", "--to", "list.csv")
    found, listed = run("report", path, *FLAGS, "--rank-by", "gain", "--json")["at_cutoff"], lines_of("list.csv")
    assert sum(line["label"] == "1" for line in listed) == found["tp"]
    assert len(listed) == 100 and float(listed[-1]["expected gain"]) >= found["cutoff"]


def test_a_story_goes_from_the_score_to_the_gain_and_is_saved_with_it(table, tmp_path):
    source = Source(table(fraud(0)), reading=Reading(amount="amount"), chosen={"action_cost": 25})
    results = source.open().results
    scenes = Scene("Score", results.settings), Scene("Gain", results.recommended())
    save_work(tmp_path / "story.cutline", Work(results, scenes))
    work = Source(tmp_path / "story.cutline").open()
    assert work.scenes == scenes
    assert revised(work.results, work.scenes[1].settings).decision.rows == results.recommendation.decision.rows


def test_a_pin_of_the_other_ranking_is_in_the_table_and_not_on_the_curve(launch, table):
    chosen = {"action_cost": 25, "options": read_pins("Now: 0.5; New: gain 0", "options"), "view": "policies.compare"}
    app = launch(Source(table(fraud(0)), reading=Reading(amount="amount"), chosen=chosen))

    def on_the_curve():
        results = app.window.store.results
        return [point.label for point in pin_points(results, results.axis)]

    assert on_the_curve() == ["Now"]
    app.click_row("New")
    assert app.headline.startswith("At an expected gain of 0") and on_the_curve() == ["New"]
    app.click_row("Now")
    assert app.cutoff == 0.5


def test_the_dots_tell_of_the_gains_out_of_view_and_the_memo_of_the_plain_cutoff(launch, table):
    chosen = {"action_cost": 25, "capacity": 100, "rank_by": "gain"}
    app = launch(Source(table(fraud(0)), reading=Reading(amount="amount"), chosen=chosen))
    results, (plot,) = app.store.results, app.all(CasesPlot)
    beyond = (results.study.ranked > results.axis.ends[1]).sum()
    assert f"{beyond} more lie off to the right" in pile_legend(results, plot.dots.dots, results.axis, True)
    assert [row.cells[0] for row in memo.options_table(results).rows] == ["Proposed here", "By score", "Do nothing"]
