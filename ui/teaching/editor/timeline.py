"""The story's length as a strip of scenes, to scrub."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.teaching.story import Story
from engine.text import numbers
from engine.text.sentences import tr
from ui.state.store import Store
from ui.theme import SMALL, STRONG
from ui.widgets.accessible import Role, set_role, set_value
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Panel, explain

INSET = 6
STEP_SECONDS = 0.2


class Timeline(Panel):
    """The timeline draws each scene's move in a pale shade, and its hold in a darker one."""

    scrubbed = Signal(float)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.story, self.time, self.chosen = Story(), 0.0, 0
        self.setObjectName("timeline")
        self.setAccessibleName(tr("Timeline"))
        set_role(self, Role.Slider)
        explain(self, tr("Drag to see any moment. The arrow keys step through it."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.wish(120, 36)

    def show_time(self, story: Story, time: float, chosen: int) -> None:
        self.story, self.time, self.chosen = story, time, chosen
        set_value(self, numbers.fixed(time, 1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.store.theme
        with QPainter(self) as painter:
            canvas = Canvas(painter, theme, self.width() / theme.scale, self.height() / theme.scale)
            pace = (canvas.width - 2 * INSET) / (self.story.seconds or 1)
            for index, (shot, start) in enumerate(zip(self.story.shots, self.story.starts, strict=False)):
                box = QRectF(INSET + start * pace, 7, max(shot.scene.seconds * pace - 2, 1), canvas.height - 12)
                colour = "ink" if index == self.chosen else "tn"
                canvas.box(box, theme.tint(colour, 0.2), 4)
                held = box.adjusted(min(shot.scene.move * pace, box.width()), 0, 0, 0)
                canvas.box(held, theme.tint(colour, 0.42), 4)
                if box.width() > 16:
                    number = numbers.count(index + 1)
                    canvas.text(box.center().x(), box.center().y(), number, "ink", SMALL, STRONG, "centre")
            x = INSET + self.time * pace
            canvas.line(x, 4, x, canvas.height, "ink", 2)
            canvas.dot(x, 5, 5 if self.hasFocus() else 3, "ink")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        inset = self.store.theme.px(INSET)
        self._scrub((event.position().x() - inset) / (self.width() - 2 * inset) * self.story.seconds)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        whole, keys = self.story.seconds, Qt.Key
        steps = {keys.Key_Left: -STEP_SECONDS, keys.Key_Right: STEP_SECONDS, keys.Key_Home: -whole, keys.Key_End: whole}
        if step := steps.get(Qt.Key(event.key())):
            self._scrub(self.time + step)
        else:
            event.ignore()

    def _scrub(self, time: float) -> None:
        self.scrubbed.emit(min(max(time, 0), self.story.seconds))
