"""The case dots and the cutoff's handle.

The dots are painted once in each of two colourings. A move shows one picture left of the line and
the other right of it, and repaints only the strip that the line has crossed.
"""

import html

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS, MADE_OF
from engine.geometry.axis import Axis
from engine.geometry.stops import Stop
from engine.text import numbers
from ui.plots.dragging import CutoffPlot
from ui.plots.swarm import HANDLE_BAND, DotLayout
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import dot_text

HANDLE_HEIGHT = 26
GRIP = 7
WHEEL_ZOOM = 1.3
FLAGGED, NOT_FLAGGED = "flagged →", "not flagged"


def lit_cells(spot: str | None) -> tuple[str, ...]:
    """The cells that pointing at `spot` keeps bright."""
    return (spot,) if spot in CELLS else ("fp", "fn") if spot == "cost" else MADE_OF.get(spot or "", CELLS)


class CasesPlot(CutoffPlot):
    typed = Signal(str)  # the first character of a cutoff

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Cases and cutoff")
        self._dots: tuple[object, DotLayout] | None = None
        self._pictures: list[QPixmap] = []
        self._shown: tuple[object, list[float], list[QRectF]] = (None, [], [])
        self._places: tuple[object, tuple[list[float], list[QRectF]]] | None = None
        self._grab_offset = 0.0
        self.setObjectName("cases")
        self.setAccessibleDescription("Arrow keys move the cutoff: with Shift by one score, with Ctrl by a tenth.")
        self.setMouseTracking(True)
        self.wish(600, 260, least=(400, 130))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def dots(self) -> DotLayout:
        results, theme = self.store.results, self.store.theme
        chosen = results.settings
        key = (results.study, chosen.axis, chosen.zoom, chosen.segment, self.size(), self.devicePixelRatioF(), theme)
        if self._dots is None or self._dots[0] != key:
            self._dots, self._pictures = (key, DotLayout(results, *self.units, theme.scale)), []
        return self._dots[1]

    def axis(self, results: Results) -> Axis:
        return self.dots.axis

    def present(self, results: Results) -> None:
        lines, chosen = self._lines(results), results.settings
        handles = [self._handle(results, bool(index)).adjusted(-90, -4, 90, 4) for index in range(len(lines))]
        rest = (self.dots, self.moves_review, self.store.lit, chosen.capacity, self._pair(results))
        before, self._shown = self._shown, (rest, lines, handles)
        if before[0] != rest or len(before[1]) != len(lines):
            self.update()
            return
        px = self.store.theme.px
        for old, new in zip(before[1], lines, strict=True):
            self.update(QRect(px(min(old, new) - 14), 0, px(abs(new - old) + 28), self.height()))
        for area in map(QRectF.united, before[2], handles):
            self.update(px(area.x()) - 1, px(area.y()) - 1, px(area.width()) + 2, px(area.height()) + 2)

    def hideEvent(self, event: QHideEvent) -> None:
        self._dots, self._pictures, self._shown = None, [], (None, [], [])
        self._places = None
        super().hideEvent(event)

    # Drawing

    def draw(self, canvas: Canvas, results: Results) -> None:
        dots, (x, *review) = self.dots, self._lines(results)
        self._draw_dots(canvas, x, results.current.row)
        bottom, line = dots.rect.bottom(), dots.line
        left, right, top = dots.rect.left() - 10, canvas.width, HANDLE_BAND - 4.0
        quadrants = {"fn": (left, top, x, line), "tp": (x, top, right, line)}
        quadrants |= {"tn": (left, line + 1, x, bottom), "fp": (x, line + 1, right, bottom)}
        for cell in quadrants.keys() - lit_cells(self.store.lit):
            x0, y0, x1, y1 = quadrants[cell]
            canvas.box(QRectF(x0, y0, x1 - x0, y1 - y0), canvas.theme.veil("card", 0.72))
        self._draw_capacity(canvas, results)
        for review_x in review:
            canvas.box(QRectF(review_x, top, x - review_x, bottom - top), canvas.theme.veil("review", 0.12))
            canvas.line(review_x, top, review_x, bottom, "review", 2)
        canvas.line(x, HANDLE_BAND - 8, x, bottom, "ink", 2)
        self._draw_handle(canvas, results, review=False)
        if review:
            self._draw_handle(canvas, results, review=True)
        if pair := self._pair(results):
            ends = [dots.case_at(positive, rank) for positive, rank in zip((True, False), pair, strict=True)]
            canvas.line(ends[0].x(), ends[0].y(), ends[1].x(), ends[1].y(), "ink", 1.5, dashed=True)
            for end in ends:
                canvas.dot(end.x(), end.y(), 8, None, canvas.pen("card", 5))
                canvas.dot(end.x(), end.y(), 8, None, canvas.pen("ink", 2.5))

    def _draw_dots(self, canvas: Canvas, x: float, row: int) -> None:
        dots, painter, scale = self.dots, canvas.painter, canvas.theme.scale
        if not self._pictures and not self.store.theme.is_for_export:
            self._pictures = [
                self.picture(lambda still: dots.draw(still, flagged=False)),
                self.picture(lambda still: dots.draw(still, flagged=True)),
            ]
        if self.store.theme.is_for_export:
            dots.draw_whole(canvas, x, row)
            return
        painter.save()
        painter.scale(1 / scale, 1 / scale)
        edge, ratio = round(x * scale), self.devicePixelRatioF()
        for picture, start, end in zip(self._pictures, (0, edge), (edge, self.width()), strict=True):
            part = QRectF(start * ratio, 0, (end - start) * ratio, picture.height())
            painter.drawPixmap(QPointF(start, 0), picture, part)
        painter.restore()
        dots.draw_straddlers(canvas, x, row)

    def _draw_capacity(self, canvas: Canvas, results: Results) -> None:
        full, dots = results.plan.full_list, self.dots
        if full is None or results.tiers or not 0 <= (place := dots.axis.place(full.cutoff, full.row)) <= 1.001:
            return
        x, text = dots.x(place), f"capacity {results.settings.capacity:,}"
        canvas.line(x, dots.rect.top(), x, dots.rect.bottom(), "muted", dashed=True)
        width = text_width(text, SMALL, STRONG) + 8
        box = QRectF(x + 3 if x + width + 6 < canvas.width else x - width - 3, dots.rect.bottom() - 20, width, 17)
        canvas.box(box, canvas.theme.veil("card", 0.85), 4)
        canvas.text(box.left() + 4, box.center().y(), text, "muted", SMALL, STRONG)

    def _draw_handle(self, canvas: Canvas, results: Results, review: bool) -> None:
        handle, y = (rect := self._handle(results, review)), rect.center().y()
        if (
            self.hasFocus()
            and not self.store.theme.is_for_audience
            and review == (self.moves_review and bool(results.tiers))
        ):
            canvas.box(handle.adjusted(-3, -3, 3, 3), None, HANDLE_HEIGHT / 2 + 3, canvas.pen("tp", 1.5))
        canvas.box(handle, "review" if review else "ink", HANDLE_HEIGHT / 2)
        canvas.text(
            handle.center().x(), y, self._handle_text(results, review), "card", LARGE, BOLD, "centre", digits=True
        )
        canvas.text(handle.left() + 12, y - 1, "‹", "card", LARGE, BOLD, "centre")
        canvas.text(handle.right() - 12, y - 1, "›", "card", LARGE, BOLD, "centre")
        if not review:
            if handle.left() > 100:
                canvas.text(handle.left() - 10, y, NOT_FLAGGED, "muted", align="right")
            if handle.right() < canvas.width - 80:
                canvas.text(handle.right() + 10, y, "act →" if results.tiers else FLAGGED, "ink", BODY, STRONG)

    def _lines(self, results: Results) -> list[float]:
        """The x of the cutoff, and of the review cutoff if there is one."""
        return self._placed(results)[0]

    def _handle(self, results: Results, review: bool) -> QRectF:
        return self._placed(results)[1][review]

    def _placed(self, results: Results) -> tuple[list[float], list[QRectF]]:
        """The lines and their handles, worked out once a move."""
        key = (self.dots, results, self.store.cutoff_places)
        if self._places is None or self._places[0] != key:
            lines = self._place_lines(results)
            self._places = key, (lines, [self._place_handle(results, x, bool(at)) for at, x in enumerate(lines)])
        return self._places[1]

    def _place_lines(self, results: Results) -> list[float]:
        dots, stops = self.dots, [(results.settings.cutoff, results.current.row)]
        if results.tiers:
            stops.append((results.tiers.review_cutoff, results.sweep.row_at(results.tiers.review_cutoff)))
        return [dots.x(dots.axis.place(*stop)) + (8 if stop[0] is None else 0) for stop in stops]

    def _handle_text(self, results: Results, review: bool) -> str:
        cutoff = results.settings.review_cutoff if review else results.settings.cutoff
        return "review " * review + numbers.cutoff(cutoff, self.store.cutoff_places)

    def _place_handle(self, results: Results, x: float, review: bool) -> QRectF:
        width = max(text_width(self._handle_text(results, review), LARGE, BOLD, True) + 48, 92)
        left = min(max(x - width / 2, 2), self.units[0] - width - 2)
        return QRectF(left, self.dots.rect.bottom() - HANDLE_HEIGHT - 4 if review else 4, width, HANDLE_HEIGHT)

    def _pair(self, results: Results) -> tuple[int, int] | None:
        is_shown = results.settings.view == "ranking.pairs" and self.dots.shown is results.sweep
        return (pairs.positive_rank, pairs.negative_rank) if is_shown and (pairs := results.pairs) else None

    # Input

    def grab_at(self, point: QPointF) -> None:
        results = self.store.results
        lines = self._lines(results)
        held = [self._handle(results, bool(index)).contains(point) for index in range(len(lines))]
        on_review_line = abs(point.x() - lines[-1]) < min(GRIP, abs(point.x() - lines[0]))
        self.moves_review = len(lines) > 1 and not held[0] and (held[1] or on_review_line)
        self._grab_offset = lines[self.moves_review] - point.x() if held[self.moves_review] else 0.0
        self.update()

    def stop_at(self, point: QPointF) -> Stop | None:
        return self.dots.stops.at(self.dots.position(point.x() + self._grab_offset))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        QToolTip.hideText()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons():
            return
        if found := self.dots.dot_near(self.in_units(event)):
            (side, index), results = found, self.store.results
            row = int(side.swarm.rows[index])
            text = dot_text(results, row, side.flagged if row <= results.current.row else side.unflagged)
            QToolTip.showText(event.globalPosition().toPoint(), f"<nobr>{html.escape(text)}</nobr>", self)
        else:
            QToolTip.hideText()

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, up = event.angleDelta().x() / 120, event.angleDelta().y() / 120
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(up):
            self.store.change("zoom", zoom=self.dots.axis.panned(-0.1 * (across + up)))
        else:
            around = self.dots.position(event.position().x() / self.store.theme.scale)
            self.store.change("zoom", zoom=self.dots.axis.zoomed(WHEEL_ZOOM**up, min(max(around, 0), 1)))

    def zoom_by(self, factor: float) -> None:
        """Around the cutoff, where that is in view."""
        around = self.dots.position(self._lines(self.store.results)[0])
        self.store.change(
            zoom=self.dots.axis.zoomed(factor, min(max(around, 0), 1) if -0.002 < around < 1.002 else 0.5)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.store.results.tiers:
            self.moves_review = event.key() == Qt.Key.Key_Down
            self.update()
        elif event.text() and event.text() in "0123456789.-":
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)
            self._keep_in_view(event)

    def _keep_in_view(self, event: QKeyEvent) -> None:
        results, axis = self.store.results, self.dots.axis
        place = axis.place(results.settings.cutoff, results.current.row)
        if event.isAccepted() and not self.moves_review and not 0 <= place <= 1:
            self.store.change_quietly(zoom=axis.panned(place - 0.5))
