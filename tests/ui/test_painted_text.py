"""Painted text is compared with what Qt itself draws, so a fault in the painter cannot vouch for itself."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from engine.text import numbers
from ui.qt import application
from ui.theme import BOLD, REGULAR, STRONG, THEMES, font
from ui.widgets.canvas import Canvas
from ui.widgets.text import wrapped


def ink(image):
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return 255.0 - rows[:, : image.width()]


def painted(draw):
    image = QImage(500, 90, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        draw(painter)
    return ink(image)


def by_qt(text, size, weight, digits, scale=1):
    def draw(painter):
        painter.scale(scale, scale)
        painter.setPen(THEMES["light"].colour("ink"))
        painter.setFont(font(size, weight, digits))
        painter.drawText(QPointF(10, 20 + size * 0.364), text)

    return painted(draw)


def trimmed(picture):
    rows, columns = (np.flatnonzero((picture > 120).any(axis=axis)) for axis in (1, 0))
    return picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    ("text", "digits"), [("1,234,567,890", True), ("−$98.60", True), ("top 15%", False), ("<b>x</b> &amp;", False)]
)
def test_the_canvas_writes_what_qt_writes(qapp, text, digits, scale):
    application()
    theme = replace(THEMES["light"], scale=scale)
    for size, weight in ((12, REGULAR), (21, BOLD)):
        ours = painted(lambda on: Canvas(on, theme, 500, 90).text(10, 20, text, "ink", size, weight, digits=digits))  # noqa: B023
        qts = by_qt(text, size, weight, digits, scale)
        assert np.abs(ours - qts).sum() < 0.03 * qts.sum()


@pytest.mark.parametrize("weight", [REGULAR, STRONG, BOLD])
def test_a_changing_number_keeps_its_width(qapp, weight):
    application()
    width_of = QFontMetricsF(font(21, weight, digits=True)).horizontalAdvance
    widths = [width_of(f"${digit},{digit * 3}.{digit}%") for digit in "0123456789"]
    assert max(widths) - min(widths) < 0.3  # Inter's bold 4 is a twentieth of a pixel narrower than the others


def test_a_live_number_shows_its_own_digits(app):
    app.type("cutoff", "0.19")
    rate = app.named("precision")
    shown = trimmed(ink(rate.grab().toImage())[: rate.height() // 2 - 4, rate.width() - 90 :])

    def likeness(text):
        wanted = trimmed(by_qt(text, 21, BOLD, True))
        height, width = np.minimum(shown.shape, wanted.shape)
        return np.corrcoef(shown[:height, :width].ravel(), wanted[:height, :width].ravel())[0, 1]

    assert likeness("34.5%") > max(0.8, *map(likeness, ("00.0%", "67.7%", "34.6%")))


def test_a_cutoff_has_one_spelling_and_the_headline_holds_still(launch):
    app = launch(view="policies.compare", step=None)
    gesture, pictures = object(), []
    for cutoff in (0.501, 0.5):
        app.store.move((cutoff, app.store.results.sweep.row_at(cutoff)), gesture)
        app.pump()
        pictures.append(ink(app.named("headline").grab().toImage()))
    assert app.headline.startswith("At 0.5 you")
    assert app.named("cutoff").text() == numbers.cutoff(0.5) == "0.5"
    assert "0.5" in app.table[-1]
    assert (pictures[0][:, 85:140] == pictures[1][:, 85:140]).all()


def test_a_note_wraps_and_is_then_cut_short(qapp):
    application()
    note = "the share of the flagged who are really positive"
    assert " ".join(wrapped(note, 170, 2)) == note
    [cut] = wrapped(note, 170, 1)
    assert cut.endswith("…")
    assert QFontMetricsF(font(12)).horizontalAdvance(cut) <= 170
