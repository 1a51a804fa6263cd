import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible, QImage

from engine.analysis.work import Scene
from engine.counting.outcomes import CELLS
from engine.source import Source
from engine.teaching.examples import example_named
from engine.teaching.story import Shot
from engine.words import Words
from ui.export.figures import _svg
from ui.frames.composer import Composer, Format
from ui.plots.chart import AxisChart
from ui.theme import THEMES
from ui.wording.dots import class_headings


def ink(image, theme="light"):
    """The pixels of each outcome's own colour."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return np.array([np.count_nonzero(pixels == THEMES[theme].colour(cell).rgb()) for cell in CELLS])


def dots_on_screen(app):
    """Below the handle and off the two lines, whose colours some dots share."""
    plot = app.named("cases")
    image = plot.grab().toImage()
    px, line = app.store.theme.px, app.store.theme.px(plot.dots.line(app.store.results))
    top, bottom = px(plot.dots.rect.top()), px(plot.dots.rect.bottom())
    return ink(image.copy(0, top, image.width(), line - 2 - top)) + ink(
        image.copy(0, line + 2, image.width(), bottom - line - 2)
    )


def shares(counts):
    return pytest.approx(np.array(counts) / sum(counts), abs=0.012)


@pytest.mark.parametrize("example", ["churn", "first-look", "screening", "spam", "search", "lending"])
def test_each_colour_covers_its_share_of_the_picture_at_any_cutoff(launch, example):
    app = launch(Source(example=example), size=(1366, 1000))  # high enough that no pile runs off the edge
    for position in (0.15, 0.45, 0.8):
        app.drag(app.at_position(0.5), app.at_position(position))
        seen = dots_on_screen(app)
        assert not app.named("cases").marks.pills
        assert seen / seen.sum() == pytest.approx(np.array(app.tiles) / sum(app.tiles), abs=0.02)


def test_with_tiers_the_dots_the_tiles_and_the_headline_agree(launch):
    app = launch(cutoff=0.4, review_cutoff=0.19)
    tp, _, fn, _ = app.tiles
    assert (tp, fn, sum(app.tiles)) == (490, 244, 4000)
    [reviewed] = re.findall(r"send ([\d,]+) to a person and catch 490 of 734", app.headline)
    assert f"{reviewed} go to a person" in [each.text for each in app.named("cases").marks.handles.captions]
    seen = dots_on_screen(app)
    assert seen / seen.sum() == shares(app.tiles)


def test_a_rare_outcome_runs_off_the_edge_until_it_is_magnified(launch):
    app = launch(Source(example="fraud", chosen={"cutoff": 0.2, "axis": "logit"}))
    plot, legend, seen = app.named("cases"), app.window.stage.dots.tools.legend, dots_on_screen(app)
    assert "stretched" in legend.text
    assert seen[0] / seen[:2].sum() == pytest.approx(app.tiles[0] / sum(app.tiles[:2]), abs=0.03)
    assert seen[[0, 2]].sum() < 0.1 * seen.sum()
    assert re.fullmatch(r"↓ about 9\d\d,000 more honest payments, \d+ times what you see", plot.marks.pills[0].text)
    for position in (0.3, 0.32, 0.55, 0.4):
        app.drag(app.at_position(position + 0.01), app.at_position(position))
        on_screen = app.window.screen().grabWindow(app.window.winId()).toImage()
        assert on_screen == app.window.grab().toImage().convertToFormat(on_screen.format())
        assert len(plot.marks.pills) == 2
    app.pick("axis", "Magnify the rare class ×200")
    assert "The frauds are magnified ×200" in legend.text
    assert not plot.marks.pills


def test_gathered_fraud_shows_its_false_alarms(launch):
    app = launch(Source(example="fraud", chosen={"cutoff": 0.2}))
    assert "stretched" not in app.window.stage.dots.tools.legend.text
    app.pick("axis", "Gather into the four outcomes")
    seen = dots_on_screen(app)
    assert seen[1] > 200
    assert seen[1] / seen[:2].sum() == pytest.approx(app.tiles[1] / sum(app.tiles[:2]), abs=0.05)


def test_the_dots_gather_and_the_cutoff_still_drags(launch):
    app = launch(Source(example="screening", chosen={"cutoff": 0.1}), motion=True)
    plot = app.named("cases")
    app.pick("axis", "Gather out of every 1,000", wait=False)
    app.until(lambda: 0 < app.store.settings.display.gather < 1)
    app.store.finish_glide()
    app.settle()
    moral = "Out of every 1,000 people, 102 are flagged, and 22 of those are cancers."
    assert moral in [each.text for each in plot.marks.handles.captions]
    app.drag(app.at_position(0.2))
    assert app.cutoff == 0.1
    app.drag(app.at_position(0.5), app.at_position(0.3))
    assert app.cutoff < 0.02
    seen = dots_on_screen(app)
    assert seen / seen.sum() == shares(app.tiles)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.cutoff, app.store.settings.display.gather) == (0.1, 0)


def test_the_picture_is_built_up_in_four_steps(app):
    pictures = []
    for step in "1234":
        app.pick("axis", f"Step {step}")
        pictures.append(app.named("cases").grab().toImage())
        assert dots_on_screen(app)[:3].any() == (step == "4")
    assert all(pictures.count(picture) == 1 for picture in pictures)


def test_the_menu_changes_the_axis(app):
    app.pick("axis", "Rank axis")
    app.drag(app.at_position(0.75))
    assert sum(app.tiles[:2]) == pytest.approx(1000, rel=0.05)
    app.pick("axis", "Score axis with stretched ends")
    assert "stretched" in app.window.stage.dots.tools.legend.text


def test_a_figure_has_the_same_dots_as_pixels_and_as_circles(app):
    results = example_named("first-look").results()
    frame = Shot(Scene("", results.settings, show=("dots",)), results).at_rest
    composer = Composer(Format((1700, 600), THEMES["dark"], has_captions=False, is_bare=True))
    try:
        counts, seen = [results.outcomes.count(cell) for cell in CELLS], ink(composer.image(frame), "dark")
        assert seen / seen.sum() == pytest.approx(np.array(counts) / 500, abs=0.03)
        drawing = _svg(composer, frame)
        assert (drawing.count("<circle"), drawing.count("<image")) == (500, 0)
    finally:
        composer.close()


def test_a_screen_reader_gets_roles_and_values(app):
    app.press("Left")
    found = [QAccessible.queryAccessibleInterface(app.named(name)) for name in ("cases", "tile_tp")]
    assert [(each.role(), each.text(QAccessible.Text.Value)) for each in found] == [
        (QAccessible.Role.Slider, "0.49"),
        (QAccessible.Role.Button, "120"),
    ]


@pytest.mark.parametrize(
    ("words", "headings"),
    [
        (Words(), ["Positives", "Negatives"]),
        (Words(cases="customers", positives="leavers", is_negative="stayed"), ["Leavers", "Other customers"]),
        (Words(positives="eBooks", negatives="paper books"), ["eBooks", "Paper books"]),
    ],
)
def test_the_classes_are_named_by_nouns(words, headings):
    assert class_headings(words) == headings


def test_a_crowded_legend_takes_a_line_of_its_own(launch):
    app = launch(Source(example="screening", chosen={"power": 2, "magnify": True}), size=(1000, 640))
    tools, bar = app.window.stage.dots.tools, app.named("tabs")
    app.wheel(0.5, 2)
    app.settle()
    assert tools.y() > bar.geometry().bottom()
    assert tools.width() > 0.9 * app.window.stage.tabs.width()
    app.window.resize(1900, 700)
    app.settle()
    assert tools.y() < bar.geometry().bottom()


@pytest.mark.parametrize("title", ["Total cost", "Precision, recall and F1", "Decision curve"])
def test_the_dots_and_the_chart_share_their_axis_zoom_and_cutoff(app, title):
    app.choose(app.named("chart"), title)
    [chart], cutoffs = app.all(AxisChart), []
    for change in (app.pump, lambda: app.wheel(0.3, 4), lambda: app.pick("axis", "Rank axis")):
        change()
        spot = app.at_position(0.7)
        app.drag(spot)
        cutoffs.append(app.cutoff)
        app.drag(app.at_position(0.1))
        app.drag(QPoint(spot.x(), app.point(chart).y()))
        assert app.cutoff == cutoffs[-1]
        image, x = app.window.grab().toImage(), round(app.named("cases").marks.handles.lines[0])
        x += app.point(app.named("cases"), 0).x()
        for y in (app.point(app.named("cases"), y=0.97).y(), app.point(chart, y=0.03).y()):
            assert min(image.pixelColor(x + aside, y).lightness() for aside in (-1, 0)) < 90
    assert len(set(cutoffs)) == 3


def click_handle(app, index):
    plot = app.named("cases")
    app.drag(plot.mapTo(app.window, plot.marks.handles.boxes[index].center().toPoint()))
    return app.window.focusWidget()


def test_a_click_on_the_handle_types_the_cutoff_and_escape_gives_up(app):
    assert app.named("cutoff").size().isEmpty()
    field = click_handle(app, 0)
    assert (field.selectedText(), app.cutoff) == ("0.5", 0.5)
    assert field.geometry().contains(app.named("cases").marks.handles.boxes[0].toRect())
    app.press(*"0.19", "Return")
    assert app.tiles == (490, 930, 244, 2336) and field.size().isEmpty()
    app.press("Ctrl+G", *"0.7", "Esc")
    assert (app.cutoff, field.text()) == (0.19, "0.19") and field.size().isEmpty()
    app.press("Right")
    assert app.cutoff == 0.2


def test_a_click_on_an_arrow_of_the_handle_steps_as_the_key_does(app):
    plot, seen = app.named("cases"), []
    for side in (-1, -1, 1):
        box = plot.marks.handles.boxes[0]
        arrow = app.store.theme.to_pixels.map(box.translated(side * (box.width() / 2 - 12), 0).center())
        app.drag(plot.mapTo(app.window, arrow.toPoint()))
        seen.append(app.cutoff)
    assert (seen, app.named("cutoff").size().isEmpty()) == ([0.49, 0.48, 0.49], True)


def test_the_review_cutoff_is_typed_in_its_own_handle(launch):
    app = launch(cutoff=0.6, review_cutoff=0.3)
    assert click_handle(app, 1).selectedText() == "0.3"
    app.press(*"0.19", "Return")
    assert app.headline.startswith("At 0.6 you act on 73 customers, send 1,347 to a person")
    app.press(*"0.4", "Esc")
    assert (app.cutoff, app.named("review_cutoff").text()) == (0.6, "0.19")
    app.press(*"0.9", "Return")  # it pushes the cutoff ahead of it, as a drag does
    assert (app.cutoff, app.named("review_cutoff").text()) == (0.9, "0.9")
