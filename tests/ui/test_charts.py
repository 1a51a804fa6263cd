import gc
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QBuffer, QPoint, QRectF, QSize
from PySide6.QtGui import QAccessible, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.analysis.results import start
from engine.source import Source
from engine.teaching.examples import examples
from tests.brute import random_cases
from ui.plots.board import Plot, draw_plot
from ui.plots.calibration import Reliability, RepairCurve
from ui.plots.cost import CostCurve
from ui.plots.frame import straightened
from ui.plots.live_test import PowerCurve, SavingLine, TrialsChart
from ui.plots.ranking import ROC, RankingCurve, RatesChart
from ui.plots.rulers import share_ruler
from ui.plots.sensitivity import SensitivityChart
from ui.plots.shapes import Band, Curve, Point
from ui.plots.uncertainty import IntervalBars
from ui.qt import application
from ui.state.store import Store
from ui.theme import THEMES
from ui.widgets import accessible
from ui.widgets.canvas import Canvas
from ui.wording.quantities import money

LIGHT = THEMES["light"]
CHARTS = {
    "cost": CostCurve,
    "roc": lambda store: RankingCurve(store, ROC),
    "rates": RatesChart,
    "reliability": Reliability,
    "repair": RepairCurve,
    "sensitivity": SensitivityChart,
    "intervals": IntervalBars,
    "saving": SavingLine,
    "power": PowerCurve,
    "trials": TrialsChart,
}


@pytest.fixture
def show(qapp, qtbot):
    """One chart alone."""
    application()

    def shown(make, results, size=(480, 170)):
        chart = make(Store(results, LIGHT))
        qtbot.addWidget(chart)
        chart.resize(*size)
        chart.show()
        qapp.processEvents()
        return chart

    return shown


def example(name, **chosen):
    results = examples()[name].results()
    return results.changed(results.settings.replace(**chosen))


def move(chart, cutoff):
    chart.store.move((cutoff, chart.store.results.sweep.row_at(cutoff)))
    application().processEvents()


def pixels(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., 2::-1].astype(int)


def where(picture, colour):
    return np.abs(pixels(picture) - LIGHT.colour(colour).getRgb()[:3]).sum(axis=2) < 60


def svg_of(draw):
    buffer, drawing = QBuffer(), QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setSize(QSize(480, 220))
    with QPainter(drawing) as painter:
        draw(Canvas(painter, LIGHT, 480, 220))
    return bytes(buffer.data().data()).decode()


@pytest.mark.parametrize(("view", "kind"), [("ranking.roc", RankingCurve), ("calibration.reliability", Reliability)])
def test_a_plot_with_a_diagonal_is_square_and_labels_the_current_point(launch, view, kind):
    app = launch(view=view, cutoff=0.19)
    chart = app.all(kind)[0]
    assert chart.frame.rect.width() == pytest.approx(chart.frame.rect.height())
    assert chart.frame.rect.height() > 100
    assert " · ".join(chart.labels[0].lines) in ("cutoff 0.19", "really 14.1% · at 0.1 to 0.2")


@pytest.mark.parametrize("axis", ["score", "rank", "logit"])
def test_the_cost_curve_follows_the_dots_axis_and_always_shows_the_current_cost(show, axis):
    chart = show(CostCurve, example("spam", axis=axis))
    frame = chart.frame
    for cutoff in (0.0, 0.1, 0.5, 0.93, None):
        move(chart, cutoff)
        results = chart.store.results
        place = results.plan.axes[axis].place(cutoff, results.current.row)
        x, y = frame.x(place), frame.y(float(results.current.cost))
        is_named = f"↑ {money(results, results.current.cost)}" in [" ".join(each.lines) for each in chart.labels]
        assert frame.rect.top() <= y < frame.rect.bottom()
        assert is_named == (y == frame.rect.top())
        assert where(chart.grab(), "ink")[round(y) - 2 : round(y) + 2, round(x) - 2 : round(x) + 2].all()


@pytest.mark.parametrize(("make", "name"), [(CostCurve, "churn"), (SensitivityChart, "screening")])
def test_a_curve_crosses_its_whole_chart(show, make, name):
    chart = show(make, example(name))
    rect = chart.frame.rect.toRect()
    inked = where(chart.grab(), "ink")[rect.top() + 2 : rect.bottom(), rect.left() : rect.right()]
    assert inked.any(axis=0).mean() > 0.9


def test_a_cost_curve_that_would_flatten_its_valley_leaves_by_the_top(show):
    chart = show(CostCurve, example("spam", cutoff=None))
    rect = chart.frame.rect.toRect()
    inked = where(chart.grab(), "ink")[rect.top() : rect.bottom(), rect.left() : rect.right()]
    first = inked.any(axis=0).argmax()
    assert first > rect.width() / 4 and inked[:4, first : first + 4].any()
    assert inked[:, first:].any(axis=0).mean() > 0.9


@pytest.mark.parametrize("name", ["churn", "fraud", "search", "spam"])
def test_labels_keep_clear_of_the_cutoff_and_each_other(show, name):
    chart = show(CostCurve, example(name))

    def lasting():
        """A cost above the chart has a label of its own."""
        return [label.lines for label in chart.labels if not label.lines[0].startswith("↑")]

    count = len(lasting())
    for cutoff in np.linspace(0, 1, 41).round(3).tolist():
        move(chart, cutoff)
        line, boxes = chart.frame.x(chart.place(chart.store.results)), [label.box for label in chart.labels]
        assert len(lasting()) == count >= 3
        assert not any(box.left() < line < box.right() for box in boxes)
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        assert all(QRectF(chart.rect()).contains(box) for box in boxes)


@pytest.mark.parametrize("name", CHARTS)
def test_moves_leave_no_trace_and_a_screen_reader_hears_them(show, name):
    chart = show(CHARTS[name], example("churn", trials=5, success_share=0.8))
    reader, heard = QAccessible.queryAccessibleInterface(chart), set()
    for cutoff in (0.45, 0.3, 0.21, 0.19, None, 0.0, 0.7, 0.69):
        move(chart, cutoff)
        heard.add(reader.text(QAccessible.Text.Value))
    on_screen = pixels(chart.screen().grabWindow(chart.winId()))
    assert np.abs(on_screen - pixels(chart.grab())).max() < 40
    assert reader.role() in (QAccessible.Role.Slider, QAccessible.Role.Chart)
    assert len(heard - {""}) > 1


def test_a_listening_screen_reader_is_told_of_each_new_value_once(show, monkeypatch):
    chart, told = show(CostCurve, example("churn")), []
    listener = SimpleNamespace(isActive=lambda: True, updateAccessibility=lambda event: told.append(event.value()))
    monkeypatch.setattr(accessible, "QAccessible", listener)
    for cutoff in (0.19, None):
        move(chart, cutoff)
        chart.present(chart.store.results)
    assert told == ["cutoff 0.19: total cost $28,590", "flag nobody: total cost $44,040"]


def test_a_move_does_not_draw_the_axes_again(show):
    chart = show(CostCurve, example("churn"))
    frame = chart.frame
    move(chart, 0.3)
    assert chart.frame is frame


@pytest.mark.parametrize("name", CHARTS)
@pytest.mark.parametrize("chosen", [{"miss_cost": 1e12, "false_alarm_cost": 1e-6}, {"false_alarm_cost": 0}])
def test_odd_costs_and_tiny_room_still_give_a_chart(show, name, chosen):
    chart = show(CHARTS[name], start(random_cases(30), chosen), size=(130, 64))
    assert QRectF(chart.rect()).contains(chart.frame.rect)
    assert chart.frame.rect.height() > 20


def test_a_document_gets_vectors_and_titles_and_text_stays_text(show):
    chart = show(CostCurve, example("churn"))
    results = chart.store.results
    drawing = svg_of(lambda canvas: (chart.draw_still(canvas, results), chart.draw(canvas, results)))
    assert all(text in drawing for text in ("total cost", "cutoff (score)", "$30k", "cheapest 0.19"))
    assert "<image" not in drawing
    # Slide programs ignore this effect, and would draw such a line at any width.
    assert all('stroke="none"' in group for group in drawing.split("<g ") if "non-scaling-stroke" in group)
    plot = Plot(share_ruler("<b>R&D</b>"), share_ruler(""))
    assert "&lt;b&gt;R&amp;D&lt;/b&gt;" in svg_of(lambda canvas: draw_plot(canvas, plot, QRectF(0, 0, 480, 220)))


def test_a_chart_on_a_page_is_not_filled_by_what_was_drawn_before(qapp):
    application()
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(LIGHT.colour("card"))
    with QPainter(image) as painter:
        canvas = Canvas(painter, LIGHT, 300, 200)
        canvas.dot(0, 0, 1, "fn")
        frame = draw_plot(canvas, Plot(share_ruler("a"), share_ruler("b")), QRectF(0, 0, 300, 200))
    assert image.pixelColor(round(frame.x(0.5)), round(frame.y(0.5))) == LIGHT.colour("card")


def test_a_drawing_leaves_no_items_behind(qapp):
    def alive():
        svg_of(lambda canvas: draw_plot(canvas, plot, QRectF(0, 0, 480, 220)))
        gc.collect()
        return sum(issubclass(type(each), pg.GraphicsItem) for each in gc.get_objects())

    application()
    x = np.linspace(0, 1, 9)
    plot = Plot(share_ruler("a"), share_ruler("b"), [Band(x, 0 * x, x), Curve(x, x), Point(0.5, 0.5)])
    assert alive() == alive() == alive()


def test_no_rate_is_drawn_in_the_colour_of_a_mistake(launch):
    app = launch(cutoff=None)
    assert not where(app.named("recall").grab(), "fn").any()
    app.type("cutoff", "0.19")
    recall = app.named("recall")
    assert where(recall.grab(), "tp").sum(axis=1).max() / (recall.width() - 16) == pytest.approx(0.668, abs=0.01)
    app.view("ranking.rates")
    assert not any(where(app.all(RatesChart)[0].grab(), colour).any() for colour in ("fn", "bad", "fp"))


def test_f1_is_made_of_the_two_rates_and_no_question_changes_in_a_drag(launch):
    app = launch(Source(example="churn"), size=(1200, 700))
    asked = set()
    for cutoff in ("0", "0.8", "0.99", "0.19"):
        app.type("cutoff", cutoff)
        asked.add(tuple(app.named(name).drawing(app.store.results).question for name in ("precision", "recall", "f1")))
    assert len(asked) == 1
    assert all(*asked)
    assert app.named("f1").accessibleDescription().startswith("45.5%, 2×34.5%×66.8% / (34.5% + 66.8%)")


def test_with_tiers_the_rates_count_what_the_reviews_find(launch):
    app = launch(cutoff=0.5, review_cutoff=0.19)
    assert app.named("recall").accessibleDescription().startswith("66.8%, 490 / (490 + 244)")
    assert app.named("precision").accessibleDescription().startswith("90.4%, 490 / (490 + 52)")


def test_the_cost_curve_is_dragged_along_its_axis(app):
    curve = app.named("cost_curve")
    app.drag(curve.mapTo(app.window, QPoint(round(curve.frame.x(0.3) * app.store.theme.scale), 40)))
    assert app.cutoff == 0.3


@pytest.mark.parametrize(
    "rows",
    [
        "0.1,0\n0.2,0\n0.8,1\n0.9,1",
        "0.5,0\n0.5,1\n0.5,0",
        "0.1,0\n0.4,0\n0.7,0",
        "0.3,1\n0.6,1",
        "-1e200,1\n3,0\n1e200,1",
    ],
    ids=["separated", "tied", "no_positives", "no negatives", "vast"],
)
def test_every_chart_draws_odd_data(launch, table, rows):
    app = launch(Source(table(f"score,label\n{rows}\n")))
    for make in CHARTS.values():
        chart = make(app.store)
        chart.resize(400, 200)
        assert where(chart.grab(), "muted").any()
        chart.deleteLater()


def test_a_straightened_curve_keeps_its_shape_its_spikes_and_its_gaps():
    x = np.arange(900.0)
    y = 100 * np.sin(x / 200)
    y[301], y[500:503] = y[301] + 5, np.nan
    across, up = straightened(x, y)
    assert len(across) < 200
    assert np.interp(x, across, up) == pytest.approx(y, abs=0.1, nan_ok=True)
    upright = straightened(np.zeros(4), np.array([0.0, 9, 1, 2]))
    assert upright[1].tolist() == [0, 9, 1, 2]
    assert straightened(x[:0], y[:0])[0].size == 0
