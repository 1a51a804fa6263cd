import logging
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QScrollBar, QToolTip, QWidget

from engine.analysis.settings import VIEWS
from engine.source import Source
from tests.brute import counts_at
from ui.shell.app import report_errors_to
from ui.theme import THEMES


def test_a_drag_moves_everything_and_is_one_step_of_undo(app):
    assert app.tiles == (109, 52, 625, 3214)
    app.drag(*map(app.at_position, (0.7, 0.4, 0.3, 0.19)))
    assert (app.cutoff, app.tiles) == (0.19, (490, 930, 244, 2336))
    assert app.headline == "At 0.19 you flag 1,420 customers and catch 490 of 734 leavers. That costs $28,590."
    assert app.named("precision").accessibleDescription().startswith("34.5%, 490 / (490 + 930)")
    assert app.named("accuracy").accessibleDescription() == "70.7%; doing nothing scores 81.7%"
    app.press("Ctrl+Z")
    assert app.cutoff == 0.5
    app.press("Ctrl+Shift+Z")
    assert app.cutoff == 0.19
    app.press("Ctrl+R")
    assert app.cutoff == 0.5


def check_pixels_after_drags(app, *ends):
    for last in ends:
        app.drag(*(app.at_position(last + offset) for offset in (0.04, 0.03, 0.02, 0.01, 0)))
        on_screen = app.window.screen().grabWindow(app.window.winId()).toImage()
        assert on_screen == app.window.grab().toImage().convertToFormat(on_screen.format()), (
            app.store.settings.display.view
        )


@pytest.mark.parametrize("size", [(1366, 745), (1920, 1080)])
@pytest.mark.parametrize("chosen", [{}, {"capacity": 400, "review_cutoff": 0.1}, {"gather": 1}])
def test_what_a_drag_leaves_on_screen_equals_a_fresh_painting(launch, size, chosen):
    check_pixels_after_drags(launch(size=size, **chosen), 0.7, 0.88, 0.87, 0.3, 0.05, 0.44)


def test_no_view_keeps_a_stale_pixel(launch):
    app = launch(Source(example="lending", chosen={"pairs": 30, "trials": 5}))
    for view in (each for each in VIEWS if each != "segments.cutoffs"):  # where lanes take the place of the dots
        app.view(view)
        check_pixels_after_drags(app, 0.6, 0.1)


def test_a_drag_reaches_nobody_and_everyone(app):
    app.drag(app.at_position(0.5), app.at_position(1.1))
    assert app.headline == "You flag nobody and catch 0 of 734 leavers. That costs $44,040."
    assert "Undefined: nobody is flagged" in app.named("precision").accessibleDescription()
    app.drag(app.at_position(-0.03))
    assert "flag all 4,000 customers" in app.headline
    assert "$48,990, more than doing nothing" in app.headline


def test_the_keys_move_in_three_sizes(launch):
    app = launch(step=None)
    flagged = sum(app.tiles[:2])
    app.press("Shift+Left")
    assert sum(app.tiles[:2]) == flagged + 1
    seen = []
    for key in ("Ctrl+Left", "Left", "PgUp", "Right", "End", "Home"):
        app.press(key)
        seen.append(app.cutoff)
    assert seen == [0.4, 0.39, 0.4, 0.41, None, 0]


@pytest.mark.parametrize(("typed", "cutoff"), [("0.1234", 0.1234), ("0,3", 0.3), ("25%", 0.25), ("Nobody", None)])
def test_a_cutoff_can_be_typed(app, typed, cutoff):
    app.type("cutoff", typed)
    assert (app.cutoff, app.tiles) == (cutoff, counts_at(app.store.results.study.cases, cutoff))


def test_a_digit_over_the_dots_starts_typing(app):
    app.press("0", ".", "3", "Return", "Left")
    assert app.cutoff == 0.29


def test_the_cost_curve_is_dragged_and_one_click_goes_to_the_cheapest(launch):
    app = launch(motion=True)
    curve = app.named("cost_curve")
    app.drag(app.point(curve, 0.5), app.point(curve, curve.frame.x(0.8) / curve.units[0]))
    assert app.cutoff == 0.8
    app.type("miss_cost", "$135")
    app.click(app.named("use_recommendation"))
    assert app.cutoff == 0.11
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.cutoff, app.named("miss_cost").text()) == (0.8, "$60")


@pytest.mark.parametrize(
    ("view", "field", "typed", "message"),
    [
        ("outcomes", "miss_cost", "lots", "must be a number"),
        ("outcomes", "cutoff", "nan", "must be a number"),
        ("policies.costs", "capacity", "-3", "not negative"),
        ("policies.costs", "capacity", "2.5", "whole number"),
        ("policies.costs", "hit_cost", "100", "mistake would be better"),
        ("policies.costs", "step", "1e-30", "too fine"),
        ("policies.tiers", "review_cutoff", "half", "must be a number"),
    ],
)
def test_nonsense_gets_a_message_and_changes_nothing(app, view, field, typed, message):
    app.view(view)
    if field == "review_cutoff":
        app.click("Send some to a person")
    if field in ("hit_cost", "step"):
        app.unfold()
    before, shown = app.store.settings, app.named(field).text()
    app.type(field, typed)
    assert message in app.messages
    assert (app.store.settings, app.named(field).text()) == (before, shown)


def test_pointing_at_a_metric_dims_the_dots_that_it_is_not_made_of(app):
    def count_of_misses_colour():
        image, wanted = app.named("cases").grab().toImage(), QColor(THEMES["light"].fn).rgb()
        return sum(image.pixel(x, y) == wanted for x in range(200, 500) for y in range(40, 120))

    app.hover(app.point(app.named("recall")))
    assert count_of_misses_colour() > 100
    app.hover(app.point(app.named("precision")))
    assert count_of_misses_colour() == 0


def test_hovering_a_dot_tells_its_score_and_outcome(launch):
    app = launch(Source(example="first-look"))
    plot = app.named("cases")
    app.hover(plot.mapTo(app.window, plot.dots.case_at(True, 0).toPoint()))
    assert (
        f"Score {app.store.results.sweep.score(1)} · one of the positives · Caught (true positive)" in QToolTip.text()
    )


def test_the_wheel_zooms_to_single_cases_and_rank_spreads_a_pile(launch):
    app = launch(Source(example="fraud", chosen={"axis": "rank"}))
    legend = app.window.stage.dots.tools.legend
    assert "scroll to zoom" in legend.text
    app.drag(app.at_position(0.9))
    assert sum(app.tiles[:2]) == pytest.approx(100_000, rel=0.03)
    app.wheel(0.9, 25)
    assert legend.text == "1 dot = 1 payment"


def test_an_unexpected_error_is_logged_and_shown_and_the_window_lives(app, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_to(app.window, None)
    with caplog.at_level(logging.ERROR):
        timer = QTimer(app.window, singleShot=True)
        timer.timeout.connect(lambda: 1 / 0)
        timer.start(0)
        app.until(lambda: app.messages)
    assert "ZeroDivisionError" in app.messages
    assert "Traceback" in caplog.text
    app.drag(app.at_position(0.19))
    assert app.cutoff == 0.19


@pytest.mark.parametrize("size", [(1000, 600), (1366, 700), (1920, 1080)])
def test_every_view_fits_and_keeps_the_counts_and_names_its_controls(launch, size):
    app = launch(Source(example="lending", chosen={"capacity": 500}), size=size)
    for view in VIEWS:
        app.view(view)
        assert app.all(QWidget, "drawer") if view == "policies.costs" else sum(app.tiles) == 8000
        assert app.window.stage.size() == app.window.stage.parentWidget().size()
        for widget in app.all(QWidget):
            if widget.focusPolicy().value & 1 and not widget.focusProxy() and not isinstance(widget, QScrollBar):
                assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
        app.window.stage.show_assumptions(False)


def test_tab_reaches_every_control_of_the_first_view(app):
    reached = set()
    for _ in range(40):
        app.press("Tab")
        reached.add(app.window.focusWidget().objectName())
    assert reached >= {"cases", "cutoff", "tabs", "tile_tp", "f1", "miss_cost", "cost_curve", "use_recommendation"}


def contrast(*colours):
    def light(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa(theme):
    grounds = [theme.colour("card"), theme.colour("ground"), *(theme.tint(c, 0.14) for c in ("tp", "fp", "fn", "tn"))]
    for ink in ("ink", "muted", "tp", "good", "bad"):
        assert min(contrast(theme.colour(ink), ground) for ground in grounds) >= 4.5, ink
    assert contrast(theme.colour("card"), theme.colour("review")) >= 4.5


@pytest.mark.parametrize(
    "finish", [lambda app: app.click(app.named("use_recommendation")), lambda app: app.press("Ctrl+B")]
)
def test_a_cost_counts_without_enter(app, finish):
    field = app.named("miss_cost")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "135")
    finish(app)
    assert (app.store.settings.assumptions.miss_cost, app.cutoff) == (135, 0.11)


def test_a_cost_with_a_sign_sets_the_currency(launch):
    app = launch(Source(example="first-look"))
    app.type("miss_cost", "$2")
    assert "That costs $121" in app.headline


def test_a_warning_does_not_make_a_laptop_scroll(app):
    app.type("cutoff", "half")
    assert app.messages
    assert app.window.stage.size() == app.window.stage.parentWidget().size()


def test_redo_goes_past_a_step_that_a_change_of_tab_has_already_made(app):
    app.store.change(view="ranking.roc")
    app.drag(*map(app.at_position, (0.5, 0.3)))
    app.press("Ctrl+Z")
    app.press("Ctrl+Z")
    app.view("ranking.roc")
    app.press("Ctrl+Y")
    app.press("Ctrl+Y")
    assert app.cutoff == 0.3


def test_the_top_bar_goes_between_the_three_modes(app):
    def chosen():
        return [
            each.text() for each in app.all(QAbstractButton) if each.property("role") == "mode" and each.isChecked()
        ]

    assert (chosen(), app.window.side.isVisible()) == (["Explore"], False)
    app.type("cutoff", "0.19")
    for mode in ("Learn", "Learn", "Story", "Explore", "Explore"):
        app.click(mode)
        assert chosen() == [mode]
        assert app.window.side.isVisible() == (mode != "Explore")
        assert app.window.side.lessons.isVisible() == (mode == "Learn")
    assert app.cutoff == 0.19


def test_with_no_costs_the_advice_leads_to_them_and_has_nothing_to_use(launch):
    app = launch(Source(example="search"))
    for tab in ("Outcomes", "Policies"):
        app.click_tab(tab)
        assert not app.all(QWidget, "use_recommendation")
    app.click("Enter the costs…")
    assert app.window.focusWidget() is app.named("miss_cost")
    app.press("5", "Return")
    assert not app.all(QWidget, "use_recommendation")
    app.type("false_alarm_cost", "1")
    assert app.named("use_recommendation").text().startswith("Use ")
