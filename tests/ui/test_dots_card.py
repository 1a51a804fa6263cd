import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from engine.analysis.work import Scene
from engine.counting.outcomes import CELLS
from engine.source import Source
from engine.teaching.examples import example_named
from engine.teaching.story import Shot
from engine.words import Words
from ui.export.figures import _svg
from ui.frames.composer import Composer, Format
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


def choose(app, text, wait=True):
    menu = app.named("axis").menu()
    menu.popup(app.named("axis").mapToGlobal(app.named("axis").rect().topLeft()))
    [action] = [each for each in menu.actions() if each.text().replace("&", "").startswith(text)]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    app.activate()
    if wait:
        app.settle()


@pytest.mark.parametrize("example", ["churn", "first-look", "screening", "spam", "search", "lending"])
def test_each_colour_covers_its_share_of_the_picture_at_any_cutoff(launch, example):
    app = launch(Source(example=example), size=(1366, 800))  # high enough that no pile runs off the edge
    for position in (0.15, 0.45, 0.8):
        app.drag(app.at_position(0.5), app.at_position(position))
        seen = dots_on_screen(app)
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
    app = launch(Source(example="fraud", chosen={"cutoff": 0.2}))
    plot, legend, seen = app.named("cases"), app.window.stage.dots.legend, dots_on_screen(app)
    assert "stretched" in legend.text
    assert seen[0] / seen[:2].sum() == pytest.approx(app.tiles[0] / sum(app.tiles[:2]), abs=0.03)
    assert seen[[0, 2]].sum() < 0.1 * seen.sum()
    assert re.fullmatch(r"↓ about 9\d\d,000 more honest payments, \d+ times what you see", plot.marks.pills[0].text)
    for position in (0.3, 0.32, 0.55, 0.4):
        app.drag(app.at_position(position + 0.01), app.at_position(position))
        on_screen = app.window.screen().grabWindow(app.window.winId()).toImage()
        assert on_screen == app.window.grab().toImage().convertToFormat(on_screen.format())
        assert len(plot.marks.pills) == 2
    app.click("Magnify the rare class ×200")
    assert "The frauds are magnified ×200" in legend.text
    assert not plot.marks.pills


def test_the_first_screen_has_no_switch_for_a_rare_class(app):
    assert not app.all(QCheckBox, "magnify")


def test_the_dots_gather_and_the_cutoff_still_drags(launch):
    app = launch(Source(example="screening", chosen={"cutoff": 0.1}), motion=True)
    plot = app.named("cases")
    choose(app, "Gather out of every 1,000", wait=False)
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
        choose(app, f"Step {step}")
        pictures.append(app.named("cases").grab().toImage())
        assert dots_on_screen(app)[:3].any() == (step == "4")
    assert all(pictures.count(picture) == 1 for picture in pictures)


def test_the_menu_changes_the_axis(app):
    choose(app, "Rank axis")
    app.drag(app.at_position(0.75))
    assert sum(app.tiles[:2]) == pytest.approx(1000, rel=0.05)
    choose(app, "Score axis with stretched ends")
    assert "stretched" in app.window.stage.dots.legend.text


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
    card = app.window.stage.dots
    app.wheel(0.5, 2)
    app.settle()
    assert card.legend.y() > card.controls.geometry().bottom()
    assert card.legend.width() > 0.9 * card.width()
    app.window.resize(1900, 700)
    app.settle()
    assert card.legend.y() < card.controls.geometry().bottom()
