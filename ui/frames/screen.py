"""A widget that shows frames as they will be exported, and lets the hand move the cutoff in them."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.work import Callout
from engine.teaching.story import StoryFrame
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.frames.composer import Composer, Format, PlacedPart
from ui.frames.curves import TitledChart
from ui.frames.dots import Dots
from ui.frames.plotted import Plotted
from ui.state.store import Store
from ui.wording.frames import caption

CHECKER = 10


class Screen(QWidget):
    released = Signal()
    callout_placed = Signal(Callout, QPointF)  # by a drag, with its label's new offset
    places_callouts = False

    def __init__(self, form: Format, fills: bool = False) -> None:
        """It draws at the size of `form` and scales that, since the dots depend on the pixels. Or else it `fills`."""
        super().__init__()
        self.form, self._fills = form, fills
        self.frame: StoryFrame | None = None
        self.store: Store | None = None  # which hears of a drag
        self._composer: Composer | None = None
        self._picture: tuple[StoryFrame, QImage] | None = None
        self._held: PlacedPart | None = None
        self._gesture: object = None
        self._grip: tuple[Callout, QPointF] | None = None  # a held callout, and its offset less the pointer
        self.setAccessibleName(tr("The frame"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, fills)
        self.setMinimumSize(120, 90)
        self.setMouseTracking(True)

    def show_frame(self, frame: StoryFrame | None) -> None:
        if frame is not self.frame:
            self.frame = frame
            self.setAccessibleDescription(plain(caption(frame.shot.scene, frame.shot.results)) if frame else "")
            self.update()

    def reshape(self, form: Format) -> None:
        self.form = form
        self.update()

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def area(self) -> QRectF:
        whole = QRectF(self.rect())
        if self._fills:
            return whole
        size = QSizeF(*self.form.pixels).scaled(whole.size() - QSizeF(2, 2), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF((whole.width() - size.width()) // 2, (whole.height() - size.height()) // 2), size)

    def place_of(self, part: str) -> QRectF | None:
        """In the widget, as it was last painted."""
        if not self._composer or part not in self._composer.placed:
            return None
        return self._in_widget(self._composer.placed[part].rect)

    def place_of_label(self, callout: Callout) -> QRectF | None:
        """Return the box of a callout in the widget, as it was last painted."""
        if not self._composer or callout not in self._composer.labels:
            return None
        return self._in_widget(self._composer.labels[callout][0])

    def _in_widget(self, rect: QRectF) -> QRectF:
        return QRectF(self.area.topLeft() + rect.topLeft() * self._scale, rect.size() * self._scale)

    @property
    def _scale(self) -> float:
        return self.area.width() / self._composer.room.width if self._composer else 1

    def paintEvent(self, event: QPaintEvent) -> None:
        area, ratio, theme = self.area, self.devicePixelRatioF(), self.form.theme
        pixels = (area.size() * ratio).toSize()
        form = replace(self.form, pixels=(pixels.width(), pixels.height())) if self._fills else self.form
        if not self._composer or self._composer.form != form:
            self._forget()
            self._composer = Composer(form, self)
            self._composer.outdated.connect(self._outdate)
        with QPainter(self) as painter:
            painter.fillRect(area, theme.colour("card"))
            if form.is_transparent:
                self._draw_checkers(painter, area)
            if self.frame and self._fills:
                painter.scale(1 / ratio, 1 / ratio)
                self._composer.draw(painter, self.frame)
            elif self.frame:
                if not self._picture or self._picture[0] is not self.frame or self._picture[1].size() != pixels:
                    image = self._composer.image(self.frame)
                    self._picture = self.frame, image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
                painter.drawImage(area, self._picture[1])
            if not self._fills:
                painter.setPen(theme.colour("ink" if self.hasFocus() else "tn"))
                painter.drawRect(area.adjusted(-1, -1, 0, 0))

    def hideEvent(self, event: QHideEvent) -> None:
        self._forget()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._composer and (callout := self._callout_at(event.position())):
            box, target = self._composer.labels[callout]
            self._grip = callout, box.center() - target - event.position() / self._scale
            return
        self._held, self._gesture = self._plot_at(event.position()), object()
        self._hand_on(event, lambda widget, moved: widget.mousePressEvent(moved))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip and self._composer:
            self._composer.held = {self._grip[0]: self._grip[1] + event.position() / self._scale}
            self._outdate()
        elif self._callout_at(event.position()) and not self._held:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.unsetCursor()
        self._hand_on(event, lambda widget, moved: widget.mouseMoveEvent(moved))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._hand_on(event, lambda widget, moved: widget.mouseReleaseEvent(moved))
        self._held = self._grip = None
        if self._composer and self._composer.held:
            self.callout_placed.emit(*self._composer.held.popitem())
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        placed = self._plot_at(event.position())
        if placed and isinstance(placed.part, Dots):
            at, turn = self._local(placed, event.position()), event.angleDelta()
            moved = QWheelEvent(at, at, turn, turn, event.buttons(), event.modifiers(), event.phase(), False)
            self._act(placed, lambda widget: widget.wheelEvent(moved), "zoom")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = self._composer.placed.values() if self._composer else ()
        if placed := next((each for each in shown if isinstance(each.part, Dots | TitledChart)), None):
            self._gesture = self._gesture if event.isAutoRepeat() else object()
            self._act(placed, lambda widget: widget.keyPressEvent(event), self._gesture)
        else:
            event.ignore()

    def _callout_at(self, point: QPointF) -> Callout | None:
        callouts = self.frame.shot.scene.callouts if self.frame and self.places_callouts else ()
        return next((each for each in callouts[::-1] if (self.place_of_label(each) or QRectF()).contains(point)), None)

    def _plot_at(self, point: QPointF) -> PlacedPart | None:
        for name, placed in self._composer.placed.items() if self._composer else ():
            if isinstance(placed.part, Dots | TitledChart) and (rect := self.place_of(name)) and rect.contains(point):
                return placed
        return None

    def _local(self, placed: PlacedPart, point: QPointF) -> QPointF:
        part, rect = placed.part, self.place_of(placed.part.name) or self.area
        inside = (point - rect.topLeft()) * part.size.width() / rect.width()
        return inside - QPointF(part.left, part.above) if isinstance(part, TitledChart) else inside

    def _hand_on(self, event: QMouseEvent, send: Callable[[QWidget, QMouseEvent], None]) -> None:
        if self._held and (event.buttons() or event.type() == QEvent.Type.MouseButtonRelease):
            at = self._local(self._held, event.position())
            moved = QMouseEvent(event.type(), at, at, event.button(), event.buttons(), event.modifiers())
            self._act(self._held, lambda widget: send(widget, moved), self._gesture)

    def _act(self, placed: PlacedPart, act: Callable[[QWidget], None], gesture: object) -> None:
        """The part's own widget works out what the hand means."""
        part, store = placed.part, self.store
        if store is None or not isinstance(part, Plotted) or part.store.results.study is not store.results.study:
            return
        if not part.is_drawn:
            return
        store.finish_glide()
        part.show(replace(placed.look, results=store.results, places=store.cutoff_places))
        act(part.widget)
        before, after = store.settings, part.store.settings
        if after.replace(cutoff=before.cutoff) == before != after:
            store.move((after.cutoff, part.store.results.current.row), gesture)
        elif after != before:
            store.change(gesture, **after.flat())

    def _outdate(self) -> None:
        self._picture = None
        self.update()

    def _forget(self) -> None:
        if self._composer:
            self._composer.close()
        self._composer = self._held = self._picture = self._grip = None

    def _draw_checkers(self, painter: QPainter, area: QRectF) -> None:
        for down in range(0, int(area.height()), CHECKER):
            for across in range(down % (2 * CHECKER), int(area.width()), 2 * CHECKER):
                square = QRectF(area.left() + across, area.top() + down, CHECKER, CHECKER)
                painter.fillRect(square & area, self.form.theme.tint("tn", 0.14))
