import pytest
from PySide6.QtCore import QPoint, Qt

from engine.analysis.checklist import checklist
from engine.analysis.report import complete
from engine.analysis.results import start
from engine.analysis.settings import VIEWS
from engine.cases import Reading
from engine.source import Source
from tests.brute import counts_at, random_cases
from ui.panels.ranking import CURVES
from ui.panels.tabs import TABS
from ui.plots.calibration import Reliability
from ui.plots.cost import CostCurve, ResampledCost
from ui.plots.live_test import SavingLine
from ui.plots.ranking import RankingCurve
from ui.plots.segments import SegmentRates
from ui.plots.sensitivity import SensitivityChart
from ui.plots.uncertainty import IntervalBars, SavingBar
from ui.state.store import QUICK_ROWS
from ui.widgets.table import LiveTable
from ui.widgets.text import Sentence


def test_the_tabs_hold_exactly_the_views_that_settings_name():
    assert sorted(name for tab in TABS for name in tab.views) == sorted(VIEWS)


def test_the_keys_go_round_the_tabs_and_each_keeps_the_tiles_and_rates(launch):
    app = launch(Source(example="lending"))
    tiles, recall, seen = app.tiles, app.named("recall").accessibleDescription(), []
    for key in ("F6", "Ctrl+Tab") * 3:
        app.press(key)
        seen.append(app.tabs[app.named("tabs").currentIndex()])
        assert (app.tiles, app.named("recall").accessibleDescription()) == (tiles, recall)
    assert seen == ["Policies", "Ranking", "Calibration", "How sure?", "Compare", "Outcomes"]


@pytest.mark.parametrize(
    ("reading", "view"), [(Reading(segment="area"), "segments"), (Reading(compare="old"), "sure.compare")]
)
def test_compare_appears_only_with_something_to_compare(launch, table, reading, view):
    assert launch().tabs == ["Outcomes", "Policies", "Ranking", "Calibration", "How sure?"]
    rows = "".join(f"0.{at + 10},{at % 2},{'ab'[at % 3 > 0]},0.{99 - at}\n" for at in range(60))
    app = launch(Source(table(f"score,label,area,old\n{rows}"), reading=reading))
    app.click_tab("Compare")
    assert app.store.settings.display.view == view


def test_a_click_applies_a_policy(app):
    app.click_tab("Policies")
    assert [row[0] for row in app.table] == ["Do nothing", "Cheapest", "Your cutoff"]
    app.click_row("Cheapest")
    assert (app.cutoff, app.table[-1][2:]) == (0.19, app.table[1][2:])
    assert app.table[1][2:] == ["0.19", "1,420", "490", "$28,590"]
    app.pick("goal", "Compare them all")
    app.click_row("The formula")
    assert app.headline == "At 0.2 you flag 1,313 customers and catch 463 of 734 leavers. That costs $29,010."


def test_a_goal_adds_a_row_until_it_is_removed(app):
    app.click_tab("Policies")
    usual = [row[0] for row in app.table]
    app.pick("goal", "Guaranteed recall")
    app.type("required_recall", "90")
    app.click_row("Your goal")
    assert app.headline.startswith("Your goal: recall ≥ 90%.")
    assert app.tiles[0] / 734 >= 0.9
    app.pick("goal", "Remove the goal")
    assert [row[0] for row in app.table] == usual
    assert "goal" not in app.headline


def test_tiers_add_a_row_until_they_are_switched_off(app):
    app.click_tab("Policies")
    usual = app.table
    app.click("Send some to a person")
    assert [row[0] for row in app.table] == ["Do nothing", "Cheapest", "Cheapest pair", "Your cutoff"]
    app.click_row("Cheapest pair")
    assert app.table[-1][1:] == app.table[-2][1:]
    assert app.table[-1][-1] == "$17,625"
    app.click("Show the tiers")
    assert app.table[-1][-1] == "$17,625"
    app.click("Back to the policies")
    app.click("Send some to a person")
    assert app.table[:-1] == usual[:-1]


def questions(app):
    """Each question's mark and verdict, as a screen reader gets them."""
    listed = app.named("questions")
    texts = (listed.item(row).text().partition("? ") for row in range(listed.count()))
    return {f"{question}?": answer for question, _, answer in texts}


@pytest.mark.parametrize(
    ("example", "chosen"),
    [("lending", {"capacity": 5}), ("lending", {"cutoff": "cheapest", "power": 3}), ("churn", {"cutoff": 0})],
)
def test_the_marks_of_the_questions_are_those_of_the_memos_checklist(launch, example, chosen):
    app = launch(Source(example=example, chosen=chosen))
    app.click_tab("How sure?")
    items = {
        "baseline": "Does it beat doing nothing?",
        "cutoff": "Does it last on unseen cases?",
        "capacity": "Can the team cope?",
        "calibration": "Are the scores honest?",
        "segments": "Does it serve every segment?",
    }
    words, shown = {"done": "Checked", "problem": "Problem", "open": "Open"}, questions(app)
    memo = checklist(complete(app.store.results).results)
    marks = {item: shown.get(question, "Open").split(":")[0] for item, question in items.items()}
    assert marks == {item: words[memo[item]] for item in items}
    assert "Problem" in marks.values()


def test_a_verdict_follows_the_cutoff(launch):
    app = launch(view="sure.saving", capacity=400)
    assert questions(app)["Can the team cope?"] == "Checked: Yes, the list fits"
    app.drag(app.at_position(0.19))
    assert questions(app)["Can the team cope?"] == "Problem: No, 1,020 too many"


def ask(app, question):
    app.click_tab("How sure?")
    listed = app.named("questions")
    item = listed.item(list(questions(app)).index(question))
    listed.scrollToItem(item)
    app.drag(listed.viewport().mapTo(app.window, listed.visualItemRect(item).center()))
    app.settle()


def test_each_question_leads_to_its_chart(launch):
    app = launch(Source(example="lending", chosen={"view": "sure.intervals"}))
    charts = {
        "Does it beat doing nothing?": SavingBar,
        "How exact are the rates?": IntervalBars,
        "Would another sample agree?": ResampledCost,
        "Does it last on unseen cases?": LiveTable,
        "What if the costs are off?": SensitivityChart,
        "Can the team cope?": CostCurve,
        "Does the action work?": SavingLine,
        "Are the scores honest?": Reliability,
        "Does it serve every segment?": SegmentRates,
    }
    assert list(questions(app)) == list(charts)
    for question, chart in charts.items():
        assert not app.all(chart), question
        ask(app, question)
        assert app.all(chart), question


def test_a_capacity_warns_and_has_its_own_cheapest(launch):
    app = launch(cutoff=0.19, view="policies.capacity")
    app.click("Enter the capacity…")
    app.press(*"400", "Return")
    assert app.sentence == "The list of 1,420 is 1,020 too long for a capacity of 400."
    assert app.headline.endswith("1,020 over capacity.")
    app.press("Ctrl+B")
    assert (app.cutoff, app.sentence) == (0.36, "The list of 381 fits the capacity of 400.")
    app.type("capacity", "")
    assert app.store.settings.assumptions.capacity is None


def test_an_unreachable_goal_says_so(launch, table):
    app = launch(Source(table("score,label\n0.9,0\n0.8,1\n0.1,0\n"), chosen={"view": "policies.goals"}))
    app.type("required_precision", "90")
    assert ["Best recall with precision ≥ 90%", "unreachable"] in [row[:2] for row in app.table]


def test_tiers_have_a_second_handle(launch):
    app = launch(view="policies.tiers")
    app.click("Send some to a person")
    app.drag(app.at_position(app.store.settings.review_cutoff), app.at_position(0.19))
    assert [row[2] for row in app.table] == ["161", "1,259", "2,580", "4,000"]
    assert (app.cutoff, app.table[-1][-1]) == (0.5, "$21,715")
    assert any("if every review is right" in each.accessibleName() for each in app.all(Sentence))
    app.press("Left", "Up", "Right")
    assert (app.store.settings.review_cutoff, app.cutoff) == (0.18, 0.51)
    app.click("Use the cheapest pair")
    assert app.table[-1][-1] == "$17,625"
    app.press("Right", "Ctrl+B")
    assert app.table[-1][-1] == "$17,625"


@pytest.mark.parametrize("view", ["ranking.roc", "ranking.precision-recall", "ranking.gains"])
def test_the_point_on_a_ranking_curve_is_dragged(launch, view):
    app = launch(view=view)
    curve = app.all(RankingCurve)[CURVES.index(view)]
    x, y = {"ranking.roc": (0.285, 0.668), "ranking.precision-recall": (0.668, 0.345)}.get(view, (0.355, 0.668))
    app.drag(app.point(curve), curve.mapTo(app.window, QPoint(round(curve.frame.x(x)), round(curve.frame.y(y)))))
    assert app.cutoff == 0.19


def test_pairs_are_tallied(launch):
    app = launch(view="ranking.pairs")
    app.click("Draw a pair")
    assert app.sentence.startswith("After 1 pair ")
    app.click("Draw a thousand")
    assert app.sentence.startswith("After 1,001 pairs the model has ranked 7")


def test_squaring_is_one_click_and_the_window_says_so(launch):
    app = launch(view="calibration.distort", motion=True)
    app.click("Square the scores")
    assert "distorted by a power of 2" in app.sentence
    app.press("Ctrl+1")
    app.click("Distorted: scores to the power 2  ×")
    assert app.tiles == (109, 52, 625, 3214)


def test_large_data_is_distorted_on_a_worker_while_a_drag_goes_on(app):
    cases = random_cases(QUICK_ROWS + 1)
    app.store.open(start(cases, {"view": "calibration.distort"}))
    app.pump()
    app.click("Square the scores", wait=False)
    app.drag(app.at_position(0.09))
    app.settle()
    assert app.store.settings.preparation.power == 2
    assert app.tiles == counts_at(cases, app.cutoff**0.5)


def test_deciles_are_not_probabilities_until_repaired(launch, table):
    rows = "".join(f"{decile},{int(case < decile)}\n" for decile in range(1, 11) for case in range(10))
    app = launch(Source(table(f"score,label\n{rows}"), chosen={"view": "calibration.reliability"}))
    assert "not probabilities: they run from 1 to 10" in app.sentence
    app.drag(app.at_position(0.3))
    assert (app.cutoff, app.tiles) == (4, (49, 21, 6, 24))
    app.click("Turn them into probabilities")
    assert (app.cutoff, app.tiles) == (0.4, (49, 21, 6, 24))


def test_segments_are_sorted_and_shown_alone(launch):
    app = launch(Source(example="lending", chosen={"view": "segments"}))
    assert app.sentence.startswith("The model ranks clearly worse within Self-employed")
    header = app.all(LiveTable)[0].horizontalHeader()
    app.drag(header.mapTo(app.window, QPoint(header.sectionPosition(3) + 9, 5)))
    assert [row[:2] for row in app.table[:2]] == [["Self-employed", "weak"], ["Students", "too small"]]
    app.click_row("Students")
    assert sum(len(side.x) for side in app.named("cases").dots.piles) == 51


def test_a_table_that_empties_and_fills_again_keeps_its_headings(launch):
    app = launch(Source(example="lending", chosen={"view": "segments"}))
    [table], lending = app.all(LiveTable), app.store.results
    header = table.horizontalHeader()
    app.drag(header.mapTo(app.window, QPoint(header.sectionPosition(2) + 9, 5)))
    table.present(start(random_cases(100), {}))
    assert app.table == []
    table.present(lending)
    assert table.model().headerData(2, Qt.Orientation.Horizontal) == "Size ↑"


def test_few_cases_bring_a_gentle_note(launch):
    assert "rests on only 13 customers" in launch(cutoff=0.8).named("precision").accessibleDescription()


def test_another_sample_a_random_split_and_a_swap(launch):
    app = launch(view="sure.resample")
    assert "the cheapest cutoff would likely be 0.1" in app.sentence
    app.click("Draw another sample")
    assert app.store.settings.display.samples == 1
    ask(app, "Does it last on unseen cases?")
    app.click("Hold out 30% at random")
    assert sum(int(row[1].replace(",", "")) for row in app.table) == 4000
    assert "held out" in app.window.top_bar.chooser.toolTip()
    app.view("sure.compare")
    app.click("Try it on the loan example")
    app.view("sure.compare")
    before = app.tiles
    app.click_row("older model")
    assert app.tiles != before
    app.click("The closest rival")
    assert app.sentence.startswith("current model ranks clearly better than older model")


def test_the_live_test_is_planned_and_simulated(launch):
    app = launch(view="live.saving", cutoff=0.19, capacity=200)
    app.type("success_share", "30")
    assert f"must work on {930 * 15 / (490 * 60):.1%} of the leavers it reaches. You expect 30%." in app.sentence
    app.click("Plan a live test")
    assert "treat 303 flagged customers" in app.sentence
    assert app.sentence.endswith("takes 4 weeks, if the capacity is a week's.")
    app.click("Simulate it")
    app.click("Run 20 more")
    assert app.sentence.startswith("Simulated, not measured")
    assert " of 20 tests" in app.sentence
