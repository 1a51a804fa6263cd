"""The story's length as a strip of scenes over the recording's waveform: to scrub, and to drag the scenes' ends."""

import math
from bisect import bisect_left
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.work import Scene
from engine.teaching.story import place_of_scene
from engine.teaching.timing import dragged_to
from engine.text import numbers
from engine.text.sentences import tr
from ui.export.recording import PEAKS_A_SECOND, Recording
from ui.state.store import Store
from ui.theme import SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Panel, explain

INSET, RULER, STRIP, WAVE, GRIP = 6, 16, 24, 44, 5
STEP_SECONDS, NUDGE_SECONDS, NARROWEST_SECONDS = 0.2, 0.1, 5
HEADROOM = 1.02
"""The timeline shows a little more than there is, so that the last end can be dragged to the right."""
TICKS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200)
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class Timeline(Panel):
    """The timeline draws each scene's move in a pale shade, and its hold in a darker one. The wheel zooms it."""

    scrubbed = Signal(float)
    retimed = Signal(object)  # the scenes, with other ends

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.time, self._chosen = 0.0, 0
        self._scenes: tuple[Scene, ...] = ()
        self._starts = [0.0]
        self._recording: Recording | None = None
        self._left, self._zoomed = 0.0, math.inf  # the first second that shows, and at most how many do
        self._gripped: int | None = None  # the scene whose end the mouse holds
        self._dragged: tuple[Scene, ...] | None = None
        self._still: tuple[object, QPixmap] | None = None
        self.setObjectName("timeline")
        self.setAccessibleName(tr("Timeline"))
        set_role(self, Role.Slider)
        self._tip = tr(
            "Drag to see any moment, or drag a scene's end; with Shift, the later ends move too. The wheel zooms. "
            "Space plays, the arrow keys step, and Enter ends the scene here."
        )
        explain(self, self._tip)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.show_recording(None)

    @property
    def length(self) -> float:
        return max(self._starts[-1], self._recording.seconds if self._recording else 0)

    def show_recording(self, recording: Recording | None) -> None:
        self._recording = recording
        self.wish(120, RULER + STRIP + (WAVE if recording else 0))
        self.updateGeometry()
        self.update()

    def show_time(self, scenes: tuple[Scene, ...], time: float, chosen: int) -> None:
        """Show a time. If it is new and lies outside a zoomed view, the view turns to it."""
        if scenes is not self._scenes:
            self._scenes, self._starts = scenes, [0.0, *accumulate(scene.seconds for scene in scenes)]
        is_outside = time != self.time and not 0 <= time - self._left <= self._span
        self._look_from(time - self._span / 10 if is_outside else self._left)
        self.time, self._chosen = time, chosen
        set_value(self, numbers.fixed(time, 1))

    def x_of(self, time: float) -> float:
        """Return the place of a time, in units."""
        return INSET + (time - self._left) * self._pace

    @property
    def _span(self) -> float:
        return min(self._zoomed, self.length * HEADROOM) or 1

    @property
    def _pace(self) -> float:
        return (self.width() / self.store.theme.scale - 2 * INSET) / self._span

    def _time_at(self, event: QMouseEvent | QWheelEvent) -> float:
        return self._left + (event.position().x() / self.store.theme.scale - INSET) / self._pace

    def _look_from(self, left: float) -> None:
        self._left = max(min(left, self.length * HEADROOM - self._span), 0)
        self.update()

    # Drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ratio, scenes = self.store.theme, self.devicePixelRatioF(), self._dragged or self._scenes
        size = self.width() / theme.scale, self.height() / theme.scale
        strip = [(scene.name, scene.move, scene.hold) for scene in scenes]
        key = strip, self._chosen, self._recording, self._left, self._span, size, theme, ratio
        if self._still is None or self._still[0] != key:
            self._still = key, QPixmap(self.size() * ratio)
            self._still[1].setDevicePixelRatio(ratio)
            self._still[1].fill(Qt.GlobalColor.transparent)
            with QPainter(self._still[1]) as painter:
                self._draw_still(Canvas(painter, theme, *size), scenes)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still[1])
            canvas, x = Canvas(painter, theme, *size), self.x_of(self.time)
            canvas.line(x, 6, x, canvas.height, "ink", 2)
            canvas.dot(x, 7, 5 if self.hasFocus() else 3.5, "ink")

    def _draw_still(self, canvas: Canvas, scenes: tuple[Scene, ...]) -> None:
        theme, pace, left = canvas.theme, self._pace, self.x_of(0)
        self._draw_ruler(canvas)
        if self._recording:
            self._draw_wave(canvas, self._recording)
        for index, scene in enumerate(scenes):
            right, colour = left + scene.seconds * pace, "ink" if index == self._chosen else "tn"
            if index == len(scenes) - 1 and self._recording:  # it stays until the recording is over
                outline = QRectF(left, RULER, self.x_of(self._recording.seconds) - left, STRIP - 2)
                if outline.right() > right:
                    canvas.box(outline.adjusted(0.5, 0.5, -0.5, -0.5), None, 4, canvas.pen("tn", dashed=True))
            if right > 0 and left < canvas.width:
                box = QRectF(left + 1, RULER, max(right - left - 2, 1), STRIP - 2)
                canvas.box(box, theme.tint(colour, 0.16), 4)
                canvas.box(box.adjusted(min(scene.move * pace, box.width()), 0, 0, 0), theme.tint(colour, 0.34), 4)
                self._draw_name(canvas, box.intersected(QRectF(0, 0, canvas.width, canvas.height)), index, scene)
                if right - left > 3 * GRIP:
                    canvas.line(right, RULER + 3, right, canvas.height - 3, "muted", 2 if index == self._gripped else 1)
            left = right

    @staticmethod
    def _draw_name(canvas: Canvas, box: QRectF, index: int, scene: Scene) -> None:
        """Write the scene's number, and its name where all of it fits."""
        number, y = numbers.count(index + 1), box.center().y()
        if scene.name and box.width() > 16 + text_width(number, SMALL, STRONG) + text_width(scene.name, SMALL):
            x = box.left() + 12 + canvas.text(box.left() + 6, y, number, "ink", SMALL, STRONG)
            canvas.text(x, y, scene.name, "ink", SMALL)
        elif box.width() > 8 + 7 * len(number):
            canvas.text(box.center().x(), y, number, "ink", SMALL, STRONG, "centre")

    def _draw_ruler(self, canvas: Canvas) -> None:
        step = next((each for each in TICKS if each * self._pace >= 70), TICKS[-1])
        for time in range(math.ceil(self._left / step) * step, math.ceil(self._left + self._span), step):
            x = self.x_of(time)
            canvas.line(x, 4, x, RULER - 2, "tn")
            if x < canvas.width - 44:
                canvas.text(x + 7, 7, f"{time // 60}:{time % 60:02}", "muted", 11)

    def _draw_wave(self, canvas: Canvas, recording: Recording) -> None:
        """Draw a bar for each unit of width, as high as the loudest moment in it."""
        columns = np.arange(INSET, canvas.width - INSET + 1)
        edges = ((self._left + (columns - INSET) / self._pace) * PEAKS_A_SECOND).astype(int)
        edges = edges[edges < len(recording.peaks)]
        middle, colour = RULER + STRIP + WAVE / 2, canvas.theme.tint("muted", 0.75)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for x, peak in zip(columns.tolist(), np.maximum.reduceat(recording.peaks, edges)[:-1].tolist(), strict=False):
            half = max(peak * (WAVE / 2 - 2), 0.5)
            canvas.box(QRectF(x, middle - half, 1, 2 * half), colour)
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    # The hand

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gripped = self._end_under(event)
        if self._gripped is None:
            self._scrub(self._time_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self.setCursor(
                Qt.CursorShape.ArrowCursor if self._end_under(event) is None else Qt.CursorShape.SplitHCursor
            )
            explain(self, self._tip_at(event))
        elif self._gripped is None:
            self._scrub(self._time_at(event))
        elif self._gripped < len(self._scenes):
            pushes = _SHIFT in event.modifiers()
            self._dragged = dragged_to(self._scenes, self._gripped, round(self._time_at(event), 2), pushes)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A drag of an end is one edit, when it is let go."""
        gripped, dragged, self._gripped, self._dragged = self._gripped, self._dragged, None, None
        if dragged:
            self.retimed.emit(dragged)
        elif gripped is not None:
            self._scrub(self._time_at(event))
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        time, turn, span = self._time_at(event), event.angleDelta(), self._span
        zoomed = max(span * 0.8 ** (turn.y() / 120), NARROWEST_SECONDS)
        self._zoomed = zoomed if zoomed < self.length * HEADROOM else math.inf
        self._look_from(time - (time - self._left) * self._span / span - turn.x() / 1200 * span)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = Qt.Key(event.key()), Qt.Key
        way = {keys.Key_Left: -1, keys.Key_Right: 1}.get(key)
        if way and _SHIFT in event.modifiers() and self._scenes:
            end = self._starts[self._chosen + 1] + way * NUDGE_SECONDS
            self.retimed.emit(dragged_to(self._scenes, self._chosen, end))
        elif way:
            self._scrub(self.time + way * STEP_SECONDS)
        elif key in (keys.Key_Home, keys.Key_End):
            self._scrub(0 if key == keys.Key_Home else self.length)
        else:
            event.ignore()

    def _end_under(self, event: QMouseEvent) -> int | None:
        """Find the scene whose end the mouse is on. The ruler and the narrowest scenes are left for scrubbing."""
        time, reach = self._time_at(event), GRIP / self._pace
        index = bisect_left(self._starts, time - reach, 1) - 1
        if index >= len(self._scenes) or event.position().y() < self.store.theme.px(RULER):
            return None
        return index if self._starts[index + 1] <= time + reach and self._scenes[index].seconds > 3 * reach else None

    def _tip_at(self, event: QMouseEvent) -> str:
        """Name the scene under the mouse, for which its strip may lack the room, before what the timeline does."""
        index = bisect_left(self._starts, self._time_at(event), 1) - 1
        return f"{place_of_scene(index, self._scenes[index])}: {self._tip}" if index < len(self._scenes) else self._tip

    def _scrub(self, time: float) -> None:
        self.scrubbed.emit(min(max(time, 0), self.length))
