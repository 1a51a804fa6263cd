"""Describing the operation in the window, and all that follows it."""

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox
from ui.panels.dots import DotsCard

from engine.analysis.settings import VIEWS
from engine.cases import Reading
from engine.source import Source
from tests.ui.test_fitting import out_of_sight


def legend(app):
    return app.all(DotsCard)[0].legend.text


def test_a_down_sampled_loan_file_gives_a_cutoff_and_a_monthly_figure(launch, table):
    random = np.random.default_rng(0)
    labels = random.random(1500) < 0.3
    scores = (1 / (1 + np.exp(1.5 - 1.6 * labels - random.standard_normal(1500)))).round(4)
    loans = random.lognormal(8, 0.7, 1500).round(2)
    lines = (f"{score},{label:d},{loan}" for score, label, loan in zip(scores, labels.tolist(), loans, strict=True))
    app = launch(Source(table("\n".join(["score,label,loan", *lines]))))
    app.view("policies.costs")
    app.click("Add amounts…")
    app.choose(app.top().findChild(QComboBox, "amount"), "loan")
    app.click("Open")
    app.type("volume", "50,000")
    app.choose(app.named("period"), "a month")
    app.type("base_rate", "3")
    app.type("miss_amount", "60")
    app.type("false_alarm_amount", "5")
    app.click(app.named("use_recommendation"))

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


def test_the_base_rate_slider_moves_the_piles_and_the_precision_alone(launch):
    app = launch(view="policies.costs", cutoff=0.3)
    (tp, fp, fn, tn), piles = app.tiles, app.named("cases").dots.sides
    slider = app.named("base_rate_slider")
    app.drag(app.point(slider, slider.value() / slider.maximum()), app.point(slider, 0.6), app.point(slider, 0.5))
    now, moved = app.tiles, app.named("cases").dots.sides
    assert (app.cutoff, sum(now)) == (0.3, 4000)
    assert now[0] / (now[0] + now[2]) == pytest.approx(tp / (tp + fn), abs=0.01)
    assert now[3] / (now[1] + now[3]) == pytest.approx(tn / (fp + tn), abs=0.001)
    assert now[0] / (now[0] + now[1]) < tp / (tp + fp) / 2
    assert moved[0].heights.sum() * moved[0].per_dot == pytest.approx(now[0] + now[2], abs=moved[0].per_dot)
    assert piles[0].heights.sum() * piles[0].per_dot == pytest.approx(tp + fn, abs=piles[0].per_dot)
    app.press("Ctrl+Z")
    assert app.tiles == (tp, fp, fn, tn)
    assert "Assumes" not in legend(app)


def test_the_live_test_uses_the_operations_action_and_period(launch):
    app = launch(view="policies.costs", cutoff=0.3)
    app.type("action_cost", "15")
    app.type("success_share", "70")
    app.type("capacity", "400")
    app.choose(app.named("period"), "a quarter")
    app.type("false_alarm_cost", "")
    tp, fp, fn, _ = app.tiles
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
    app = launch(Source(example="screening", chosen={"cutoff": "guaranteed_recall", "view": "policies.costs"}))
    tp, fp, fn, tn = app.tiles
    app.type("base_rate", "2")
    found, alarms = 0.02 * tp / (tp + fn), 0.98 * fp / (fp + tn)
    assert tp / (tp + fn) >= 0.95
    app.view("outcomes")
    assert app.named("precision").accessibleDescription().startswith(f"{found / (found + alarms):.1%}")
    app.view("policies.costs")
    app.type("volume", "500")
    assert "10 of 10" not in app.headline
