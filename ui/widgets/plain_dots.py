"""New cases under a saved cutoff. Their outcomes are not known, so no dot has the colour of one."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.decimals import round_unit, round_values
from engine.decisions.rules import EVERYONE, BySegment, spelled
from engine.deployment.applying import Applied
from engine.geometry.plain_dots import ROWS, PlainDots, plain_dots
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from ui.theme import SMALL, STRONG, Theme
from ui.widgets.canvas import Align, Canvas
from ui.wording.deployment import applied_sentence

_COLOURS = ("ink", "review", "tn")
_SIDE, _TOP, _BOTTOM = 20, 52, 46


def cutoffs_of(applied: Applied) -> list[float]:
    rule = applied.promise.rule
    if isinstance(rule, BySegment):  # no one line parts its colours
        return []
    return [each for each in rule.cutoffs if each is not None and abs(each) != EVERYONE]


def dots_of(applied: Applied) -> PlainDots:
    cases, is_lower = applied.cases, applied.promise.rule.lower_is_positive
    return plain_dots(applied.ranked, cases.counts, applied.tiers, cutoffs_of(applied), is_lower)


class NewDots(QWidget):
    def __init__(self, theme: Theme, applied: Applied, dots: PlainDots) -> None:
        super().__init__()
        self._theme, self._applied, self._dots = theme, applied, dots
        self.setMinimumHeight(theme.px(170))
        self.setAccessibleName(tr("The new cases, sorted by score"))
        self.setAccessibleDescription(plain(applied_sentence(applied)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("card"))
            canvas = Canvas(painter, theme, self.width() / theme.scale, self.height() / theme.scale)
            self._draw_axis(canvas)
            self._draw_legend(canvas, is_cut=self._draw_dots(canvas))

    def _x(self, canvas: Canvas, score: float) -> float:
        return _SIDE + (score - self._dots.low) / (self._dots.high - self._dots.low) * (canvas.width - 2 * _SIDE)

    def _draw_axis(self, canvas: Canvas) -> None:
        dots, floor = self._dots, canvas.height - _BOTTOM
        canvas.line(_SIDE, floor, canvas.width - _SIDE, floor, "border")
        low, high = dots.low - dots.shift, dots.high - dots.shift
        for value in round_values(low, high, round_unit((high - low) / 10)).tolist():
            x = self._x(canvas, value + dots.shift)
            canvas.text(x, floor + 12, numbers.exactly(value), "muted", SMALL, align="centre")
        name = tr("expected gain") if self._applied.promise.gain else self._applied.cases.reading.score or ""
        canvas.text(canvas.width / 2, floor + 31, name, "muted", SMALL, align="centre", room=canvas.width / 2)
        rule = self._applied.promise.rule
        for at, cutoff in enumerate(cutoffs_of(self._applied)):
            is_review = bool(at) or rule.cutoff is None
            x, colour, shown = self._x(canvas, cutoff), _COLOURS[is_review], spelled(cutoff)
            text = tr("Review {cutoff}", cutoff=shown) if is_review else tr("Cutoff {cutoff}", cutoff=shown)
            canvas.line(x, _TOP - 18 + 14 * at, x, floor, colour, 1.5, dashed=is_review)
            is_left = x > canvas.width - 130 or (x > 130 and is_review != rule.lower_is_positive)
            align: Align = "right" if is_left else "left"
            canvas.text(x + (-6 if is_left else 6), _TOP - 12 + 14 * at, text, colour, SMALL, STRONG, align)

    def _draw_dots(self, canvas: Canvas) -> bool:
        """Whether a column is cut short."""
        dots, floor, is_cut = self._dots, canvas.height - _BOTTOM, False
        across = (canvas.width - 2 * _SIDE) / dots.dots.shape[1]
        pitch = min((floor - _TOP - 10) / (ROWS + 1), across)
        for column, tiers in enumerate(dots.dots.T.tolist()):
            x = _SIDE + (column + 0.5) * across
            colours = [colour for colour, count in zip(_COLOURS, tiers, strict=True) for _ in range(min(count, 99))]
            for level, colour in enumerate(colours[: ROWS + 1]):
                canvas.dot(x, floor - (level + 0.6) * pitch, pitch * 0.42, colour)
            if len(colours) > ROWS + 1:
                is_cut = True
                canvas.text(x, floor - (ROWS + 1.8) * pitch, "+", "muted", SMALL, STRONG, "centre")
        return is_cut

    def _draw_legend(self, canvas: Canvas, is_cut: bool) -> None:
        applied, x = self._applied, float(_SIDE)
        entries = [
            tr("Flagged: {count}", count=applied.flagged),
            tr("To review: {count}", count=applied.to_review) if applied.promise.rule.has_reviews else "",
            tr("Not flagged: {count}", count=applied.total - applied.flagged - applied.to_review),
        ]
        for colour, text in zip(_COLOURS, entries, strict=True):
            if text:
                canvas.dot(x + 4, 17, 4, colour)
                x += canvas.text(x + 14, 17, text, "ink", SMALL) + 32
        words = applied.promise.nouns
        unit = tr("A dot is {cases}.", cases=numbers.counted(self._dots.unit, words.case, words.cases))
        note = paragraph(unit, tr("A column with + goes on.") * is_cut)
        canvas.text(canvas.width - _SIDE, 17, note, "muted", SMALL, align="right", room=canvas.width - _SIDE - x)
