"""Describing the operation in the window, and all that follows it."""

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QWidget

from engine.analysis.settings import VIEWS
from engine.cases import Reading
from engine.source import Source
from tests.brute import counts_at
from tests.ui.test_fitting import out_of_sight
from ui.panels.assumptions import ASSUMED


def legend(app):
    return app.window.stage.dots.tools.legend.text


def tiles(app):
    """They are behind the open drawer."""
    app.press("Ctrl+J")
    counts = app.tiles
    app.press("Ctrl+J")
    return counts


def fields(app):
    return sorted(each.objectName() for each in app.all(QLineEdit) if each.objectName() in ASSUMED)


def prices(app):
    """Of a miss, a catch, a right skip and a false alarm, as the drawer's ending has them."""
    return [each[each.index("$") :] for each in app.named("each_case").accessibleName().split("; ")]


def test_the_drawer_takes_the_place_of_the_counts_and_gives_it_back(app):
    app.click("Assumptions")
    assert app.named("assumptions").isChecked() and not app.all(QWidget, "tile_tp")
    app.click(next(each for each in app.named("drawer").findChildren(QPushButton) if each.text() == "×"))
    assert not app.named("assumptions").isChecked() and not app.all(QWidget, "drawer")
    assert app.tiles == (109, 52, 625, 3214)


def test_the_drawer_has_every_input_once_and_folds_the_rarer_away(launch):
    app = launch(Source(example="invoices", chosen={"review_cutoff": 0.01}))
    app.press("Ctrl+J")
    usual = fields(app)
    assert set(ASSUMED) - set(usual) == {"hit_cost", "pass_cost", "hit_amount", "pass_amount", "step"}
    app.unfold()
    for tab in app.tabs:
        app.click_tab(tab)
        assert fields(app) == sorted(ASSUMED), tab
    app.unfold()
    assert fields(app) == usual


def test_dragging_a_cost_moves_the_recommendation_as_one_step_of_undo(app):
    app.press("Ctrl+J")
    slider, use = app.named("miss_cost_slider"), app.named("use_recommendation")
    assert use.text() == "Use 0.19"
    app.drag(*(app.point(slider, x) for x in (slider.value() / slider.maximum(), 0.6, 0.65, 0.7)))
    app.settle()
    cost, cases = int(app.named("miss_cost").text().lstrip("$")), app.store.results.study.cases
    counts = {step / 100: counts_at(cases, step / 100) for step in range(101)}
    cheapest = min(counts, key=lambda cutoff: 15 * counts[cutoff][1] + cost * counts[cutoff][2])
    assert cost > 100 and cheapest < 0.19
    assert (use.text(), app.cutoff) == (f"Use {cheapest}", 0.5)
    app.press("Ctrl+Z")
    assert (app.named("miss_cost").text(), use.text()) == ("$60", "Use 0.19")


def test_the_drawer_ends_in_what_each_outcome_costs_with_the_action(app):
    app.press("Ctrl+J")
    assert prices(app) == ["$60", "$0", "$0", "$15"]
    app.type("action_cost", "5")
    app.type("success_share", "70")
    assert prices(app) == ["$60", f"${5 + 60 * 30 // 100}", "$0", f"${15 + 5}"]


def test_the_drawer_ends_in_what_each_outcome_costs_with_amounts(launch):
    app = launch(Source(example="invoices"))
    app.press("Ctrl+J")
    typed = {"miss_cost": "$10", "miss_amount": "60", "false_alarm_cost": "0", "false_alarm_amount": "5"}
    for name, text in {**typed, "action_cost": "2", "success_share": "50"}.items():
        app.type(name, text)
    assert prices(app) == ["$10 + 60%", "$7 + 30%", "$0", "$2 + 5%"]


def test_a_down_sampled_loan_file_gives_a_cutoff_and_a_monthly_figure(launch, table):
    random = np.random.default_rng(0)
    labels = random.random(1500) < 0.3
    scores = (1 / (1 + np.exp(1.5 - 1.6 * labels - random.standard_normal(1500)))).round(4)
    loans = random.lognormal(8, 0.7, 1500).round(2)
    lines = (f"{score},{label:d},{loan}" for score, label, loan in zip(scores, labels.tolist(), loans, strict=True))
    app = launch(Source(table("\n".join(["score,label,loan", *lines]))))
    app.view("policies.costs")
    app.unfold()
    app.window.stage.drawer._scroller.ensureWidgetVisible(app.named("amount"))
    app.click("Add amounts…")
    app.choose(app.top().findChild(QComboBox, "amount"), "loan")
    app.click("Open")
    app.type("volume", "50,000")
    app.choose(app.named("period"), "a month")
    app.type("base_rate", "3")
    app.type("miss_amount", "60")
    app.type("false_alarm_amount", "5")
    app.click(app.named("use_recommendation"))
    app.press("Ctrl+J")

    work = 50_000 * np.where(labels, 0.03 / labels.sum(), 0.97 / (~labels).sum())

    def saving(cutoff):
        return (work * loans * np.where(labels, 0.6, -0.05))[scores >= cutoff].sum()

    flagged = scores >= app.cutoff
    assert saving(app.cutoff) == pytest.approx(max(map(saving, scores)))
    assert app.tiles[:2] == tuple(round(work[flagged & side].sum()) for side in (labels, ~labels))
    assert sum(app.tiles) == 50_000
    cost = (work * loans * 0.6)[labels].sum() - saving(app.cutoff)
    assert f"That costs about {float(f'{cost:.3g}'):,.0f} a month." in app.headline
    assert "cases a month and catch" in app.headline
    assert "Assumes 50,000 cases a month, 3% of them positives. Rests on 1,500 observed cases" in legend(app)
    app.view("outcomes")
    money = loans[flagged & labels].sum() / loans[labels].sum()
    assert f"{money:.1%} of the money" in app.named("recall").accessibleDescription()


def test_the_headline_says_where_its_total_is_rounder_than_the_tiles(launch):
    app = launch(Source(example="lending", chosen={"capacity": 300}))
    tp, _, fn, _ = app.tiles
    assert (tp, tp + fn) == (287, 1061)
    assert "catch 287 of about 1,060 bad loans" in app.headline
    app.store.change(volume=4741)
    assert "catch 170 of 629 bad loans" in app.headline


def test_the_base_rate_slider_moves_the_piles_and_the_precision_alone(launch):
    app = launch(view="policies.costs", cutoff=0.3)
    (tp, fp, fn, tn), piles = tiles(app), app.named("cases").dots.piles
    slider = app.named("base_rate_slider")
    app.window.stage.drawer._scroller.ensureWidgetVisible(slider)
    app.drag(app.point(slider, slider.value() / slider.maximum()), app.point(slider, 0.6), app.point(slider, 0.5))
    now, moved = tiles(app), app.named("cases").dots.piles
    assert (app.cutoff, sum(now)) == (0.3, 4000)
    assert now[0] / (now[0] + now[2]) == pytest.approx(tp / (tp + fn), abs=0.01)
    assert now[3] / (now[1] + now[3]) == pytest.approx(tn / (fp + tn), abs=0.001)
    assert now[0] / (now[0] + now[1]) < tp / (tp + fp) / 2
    assert moved[0].heights.sum() * moved[0].per_dot == pytest.approx(now[0] + now[2], abs=moved[0].per_dot)
    assert piles[0].heights.sum() * piles[0].per_dot == pytest.approx(tp + fn, abs=piles[0].per_dot)
    app.press("Ctrl+Z")
    assert tiles(app) == (tp, fp, fn, tn)
    assert "Assumes" not in legend(app)


def test_the_live_test_uses_the_operations_action_and_period(launch):
    app = launch(view="policies.costs", cutoff=0.3)
    app.type("action_cost", "15")
    app.type("success_share", "70")
    app.type("capacity", "400")
    app.choose(app.named("period"), "a quarter")
    app.type("false_alarm_cost", "")
    tp, fp, fn, _ = tiles(app)
    app.view("live.saving")
    assert f"must work on {15 * (tp + fp) / (60 * tp):.1%} of the leavers it reaches. You expect 70%." in app.sentence
    app.type("success_share", "90")
    assert f"That costs ${60 * fn + 6 * tp + 15 * (tp + fp):,} a quarter." in app.headline
    app.view("live.plan")
    assert f"takes {-(-2 * app.store.results.experiment.paying_group * 13 // 400)} weeks." in app.sentence


def test_the_sandbox_keeps_its_test_and_shows_before_and_now(app):
    app.press("Ctrl+K")
    cutoff = app.cutoff
    app.press(*["Left"] * 8)
    rows = {name: pair for name, *pair in app.table}
    assert (app.cutoff, rows["Base rate"]) == (cutoff, ["30.0%", "2.0%"])
    assert all(before == now for before, now in (rows["Recall"], rows["Specificity"], rows["AUC"]))
    before, now = (float(each.rstrip("%")) for each in rows["Precision"])
    assert now < before / 4
    app.click("Pin as before")
    assert all(before == now for _, before, now in app.table)


def test_the_decision_curve_says_whether_the_model_beats_both_defaults(launch):
    app = launch(view="ranking.benefit", cutoff=0.2)
    assert "4 to 1" in app.sentence
    assert "beats flagging everyone or nobody" in app.sentence
    curve = app.named("decision_curve")
    app.drag(app.point(curve, 0.5))
    assert 0.4 < app.cutoff < 0.55
    app.store.change(base_rate=0.01)
    assert "rows' base rate" in app.sentence


@pytest.mark.parametrize("size", [(900, 500), (910, 440)])
def test_every_view_fits_with_amounts(launch, size):
    app = launch(Source(example="invoices"), size=size)
    for view in VIEWS:
        app.view(view)
        app.window.stage.show_assumptions(False)  # it scrolls
        assert out_of_sight(app) == [], view


def test_every_view_draws_a_workload_of_less_than_one_case(launch, table):
    rows = "".join(
        f"0.{place:02},{place % 3 == 0:d},{place % 4}e-5,{place},{'ab'[place % 4 > 0]}\n" for place in range(99)
    )
    reading = Reading(weight="w", amount="loan", segment="area")
    app = launch(Source(table(f"score,label,w,loan,area\n{rows}"), reading=reading, chosen={"review_cutoff": 0.2}))
    for chosen in ({"axis": "rank"}, {"gather": 1, "per_thousand": True}, {"segment": "a"}, {"gather": 0, "pairs": 3}):
        app.store.change(**chosen)
        for view in VIEWS:
            app.view(view)
    assert "nobody" not in app.headline
    assert "Assumes 0.0015 cases" in legend(app)


def test_a_screening_goal_gives_its_precision_at_another_prevalence(launch):
    app = launch(Source(example="screening", chosen={"cutoff": "guaranteed_recall"}))
    tp, fp, fn, tn = app.tiles
    app.type("base_rate", "2")
    found, alarms = 0.02 * tp / (tp + fn), 0.98 * fp / (fp + tn)
    assert tp / (tp + fn) >= 0.95
    assert app.named("precision").accessibleDescription().startswith(f"{found / (found + alarms):.1%}")
    app.type("volume", "500")
    assert "10 of 10" not in app.headline
