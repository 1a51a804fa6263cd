"""Draw a few cases as people, each with their score, and ring the cases that a lesson points at."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath

from engine.analysis.results import Results
from engine.geometry.flight import Moment
from engine.geometry.gather import Flagged
from engine.text import numbers
from ui.plots.stamps import Palette
from ui.plots.swarm import DotLayout
from ui.theme import BODY, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width

SCORE_BAND = 20


def draw_person(canvas: Canvas, box: QRectF, colour: QColor) -> None:
    """Draw a figure that fills the height of `box`, standing in its middle."""
    painter, figure = canvas.painter, QPainterPath()
    figure.setFillRule(Qt.FillRule.WindingFill)
    figure.addEllipse(QPointF(0, 11), 10.5, 10.5)
    figure.addRoundedRect(QRectF(-19, 25, 38, 40), 9, 9)
    for left in (-12, 1.5):
        figure.addRoundedRect(QRectF(left, 55, 10.5, 45), 4.5, 4.5)
    painter.save()
    painter.translate(box.center().x(), box.top())
    painter.scale(box.height() / 100, box.height() / 100)
    painter.fillPath(figure, colour)
    painter.restore()


def draw_people(canvas: Canvas, dots: DotLayout, moment: Moment, flagged: Flagged, palette: Palette) -> None:
    """Each score is written on a patch of its own, so that the cutoff's line does not strike it out."""
    scores = dots.scores_of(moment)
    places = min(max(map(numbers.places_of, scores), default=0), 3)
    for x, y, outcome, score in zip(moment.x, moment.y, moment.outcomes(flagged), scores, strict=True):
        box, text = dots.figure_at(x, y), numbers.fixed(score, places)
        draw_person(canvas, box.adjusted(0, 4, 0, -SCORE_BAND), QColor.fromRgba(palette[outcome]))
        size, middle = BODY if box.width() > 32 else SMALL, QPointF(box.center().x(), box.bottom() - SCORE_BAND / 2)
        width = min(text_width(text, size, STRONG), box.width())
        canvas.box(QRectF(middle.x() - width / 2 - 1, middle.y() - 7, width + 2, 14), "card", 4)
        canvas.text(middle.x(), middle.y(), text, "ink", size, STRONG, "centre", box.width())


def draw_rings(canvas: Canvas, dots: DotLayout, moment: Moment, results: Results) -> None:
    for x, y, score in zip(moment.x, moment.y, dots.scores_of(moment), strict=True):
        if score in results.display.ringed:
            if dots.shows_people(results):
                canvas.box(dots.figure_at(x, y), canvas.theme.veil("ink", 0.06), 8, canvas.pen("ink", 2.5))
            else:
                middle = dots.point(x, y)
                canvas.dot(middle.x(), middle.y(), moment.pitch / dots.unit / 2 + 3, None, canvas.pen("ink", 2.5))
