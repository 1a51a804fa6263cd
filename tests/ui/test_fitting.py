"""Everything stays within reach in a small window and at the largest text."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit

from engine.analysis.settings import VIEWS
from engine.teaching.lessons import built_in_lessons
from ui.widgets.panel import Painted

OWN_LESSON = Path(__file__).parents[1] / "fixtures" / "lesson-1.toml"


def out_of_sight(app):
    def is_whole(widget):
        parent = widget.parentWidget()
        while parent and parent.rect().contains(QRect(widget.mapTo(parent, QPoint()), widget.size())):
            parent = parent.parentWidget()
        return parent is None

    widgets = (each for kind in (QAbstractButton, QLineEdit, Painted) for each in app.all(kind))
    return [each.objectName() or each.accessibleName() or each for each in widgets if not is_whole(each)]


@pytest.mark.parametrize(("size", "larger"), [((900, 500), 0), ((910, 440), 0), ((1366, 705), 3)])
def test_every_view_fits(launch, size, larger):
    app = launch(size=size)
    app.press(*["Ctrl+."] * larger)
    assert app.window.size().toTuple() == size
    assert app.store.theme.scale > 1.35 or not larger
    for view in VIEWS:
        app.view(view)
        assert out_of_sight(app) == [], view


def test_a_lesson_fits_beside_the_stage_of_a_small_window(launch):
    app = launch(lesson=built_in_lessons()["costs"], size=(910, 440))
    assert out_of_sight(app) == []


def test_a_long_answer_wraps(launch, table):
    long = "Because " + "x" * 70 + " and many more words follow, " * 4
    app = launch(size=(900, 500))
    app.drop(table(OWN_LESSON.read_text().replace('text = "Right"', f'text = "{long}"'), "long.toml"))
    card = app.window.side.lessons.card
    text = card.answers[0].findChild(QLabel)
    assert text.text().startswith("Because")
    assert card.width() <= card.parentWidget().width()
    assert text.height() >= text.heightForWidth(text.width())
