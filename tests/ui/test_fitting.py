"""Everything stays within reach in a small window and at the largest text."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit

from engine.analysis.settings import VIEWS
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.panels.outcomes import ChartChoice
from ui.panels.tiles import Heading, Tile
from ui.plots.lane import Lane
from ui.theme import BODY
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted

OWN_LESSON = Path(__file__).parents[1] / "fixtures" / "lesson-1.toml"


def out_of_sight(app):
    def is_whole(widget):
        parent = widget.parentWidget()
        if isinstance(widget, Lane):  # the lanes scroll where there are too many
            return True
        while parent and parent.rect().contains(QRect(widget.mapTo(parent, QPoint()), widget.size())):
            parent = parent.parentWidget()
        return parent is None

    widgets = (each for kind in (QAbstractButton, QLineEdit, Painted) for each in app.all(kind) if each.width())
    return [each.objectName() or each.accessibleName() or each for each in widgets if not is_whole(each)]


def clipped(app):
    return [each.text() for each in app.all(QAbstractButton) if each.width() < each.sizeHint().width() - 2]


@pytest.mark.parametrize(("size", "larger"), [((900, 500), 0), ((860, 420), 0), ((1366, 705), 3)])
def test_every_view_fits(launch, size, larger):
    app = launch(Source(example="lending"), size=size)
    app.press(*["Ctrl+."] * larger)
    assert app.window.size().toTuple() == size
    assert app.store.theme.scale > 1.35 or not larger
    for view in VIEWS:
        app.view(view)
        app.window.stage.show_assumptions(False)  # it scrolls
        app.pump()
        assert (out_of_sight(app), clipped(app)) == ([], []), view


def test_the_projector_theme_enlarges_the_type_also_beside_a_side_panel(launch):
    app = launch(size=(1366, 728))
    app.press("Ctrl+L")
    usual = app.store.theme.px(BODY)
    app.window.menus.run("theme.projector")
    app.settle()
    assert app.store.theme.px(BODY) >= usual + 2
    assert out_of_sight(app) == []


def test_a_lesson_fits_beside_the_stage_of_a_small_window(launch):
    app = launch(lesson=built_in_lessons()["costs"], size=(910, 440))
    assert out_of_sight(app) == []


@pytest.mark.parametrize("size", [(1366, 705), (1161, 653), (900, 500)])
def test_beside_a_side_panel_the_tiles_and_the_costs_keep_their_words(launch, monkeypatch, size):
    app = launch(Source(example="lending"), size=size)
    app.press("Ctrl+L")
    written, write = [], Canvas.text

    def noted(canvas, x, y, text, *rest, **named):
        written.append((text, x + (used := write(canvas, x, y, text, *rest, **named)) <= canvas.width))
        return used

    monkeypatch.setattr(Canvas, "text", noted)
    tiles = app.all(Tile)
    for tile in tiles:
        tile.picture(lambda canvas, tile=tile: tile.draw_still(canvas, app.store.results))
    assert written and all(is_inside for _, is_inside in written)
    (heading,) = (each for each in app.all(Heading) if each.accessibleName() == "Good loans")
    heading.setFixedWidth(int(text_width("Good loans", 12) * 0.6))
    written.clear()
    heading.grab()
    assert [text for text, _ in written] == ["Good", "loans"]
    for name in app.all(ChartChoice)[0].findChildren(QLabel):
        assert not name.isVisible() or name.width() >= name.minimumSizeHint().width(), name.text()


def test_a_long_answer_wraps(launch, table):
    long = "Because " + "x" * 70 + " and many more words follow, " * 4
    app = launch(size=(900, 500))
    app.drop(table(OWN_LESSON.read_text().replace('text = "Right"', f'text = "{long}"'), "long.toml"))
    card = app.window.side.lessons.card
    text = card.answers[0].label
    assert text.text().startswith("Because")
    assert card.width() <= card.parentWidget().width()
    assert text.height() >= text.heightForWidth(text.width())
