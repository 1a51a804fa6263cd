"""Draws any frame of a story at one size, on pixels or into a document.

In a move, the parts that leave fade, those that stay make room, and the new ones fade in. The picture of a part is
kept for as long as its look holds.
"""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from engine.analysis.motion import eased
from engine.analysis.results import Results
from engine.analysis.work import CURVES, Callout
from engine.teaching.story import Frame, Shot, can_travel
from ui.frames import callouts
from ui.frames.counts import TERM_SIZE, Rate, Tiles
from ui.frames.layout import ANY_RATES, FOR_ALL_PANELS, SIDE, Room, lay_out, part_way
from ui.frames.part import Look, Part, Title, Words, notices
from ui.frames.plotted import Curve, Dots, Plotted
from ui.frames.slide import Slide
from ui.theme import BOLD, Theme
from ui.widgets.canvas import Canvas
from ui.wording import frames as words

ENTRY_SECONDS, POINTING_SECONDS, ARRIVAL_SECONDS = 1.1, 1.6, 2.6
KEPT_PARTS = 20
LAYER = QImage.Format.Format_ARGB32_Premultiplied


@dataclass(frozen=True)
class Format:
    pixels: tuple[int, int]
    theme: Theme
    has_captions: bool = True
    is_bare: bool = False
    is_transparent: bool = False
    has_title: bool = False  # the user's, in the place of a lone chart's own
    keeps_all: bool = False  # a narrow frame has smaller panels, rather than fewer


@dataclass(frozen=True)
class Placed:
    """A part, what it shows, and where."""

    part: Part
    look: Look
    rect: QRectF

    @property
    def area(self) -> QRectF:
        if self.part.stretches:
            return self.rect
        size = self.part.size * min(self.rect.width() / self.part.size.width(), self._height_zoom)
        return QRectF(self.rect.center() - QPointF(size.width(), size.height()) / 2, size)

    @property
    def zoom(self) -> float:
        return self.area.height() / self.part.size.height()

    def in_frame(self, point: QPointF) -> QPointF:
        area, size = self.area, self.part.size
        return area.topLeft() + QPointF(point.x() * area.width() / size.width(), point.y() * self.zoom)

    def box_in_frame(self, box: QRectF) -> QRectF:
        return QRectF(self.in_frame(box.topLeft()), self.in_frame(box.bottomRight()))

    @property
    def _height_zoom(self) -> float:
        return self.rect.height() / self.part.size.height()


class Composer(QObject):
    outdated = Signal()  # a worker has brought something that a part was waiting for

    def __init__(self, form: Format, parent: QObject | None = None) -> None:
        super().__init__(parent)
        width, height = form.pixels
        self.form, self.unit = form, min(width / (FOR_ALL_PANELS if form.keeps_all else SIDE), height / SIDE)
        self.theme = replace(form.theme, scale=1, is_for_audience=True, is_for_export=True)
        self.room = Room(width / self.unit, height / self.unit, form.has_captions, form.is_bare, form.keeps_all)
        self.placed: dict[str, Placed] = {}  # in the last frame
        self._parts: dict[object, Part] = {}
        self._pictures: dict[Part, tuple[object, QImage]] = {}
        self._offsets: dict[Shot, dict[Callout, QPointF]] = {}

    def close(self) -> None:
        for part in self._parts.values():
            part.close()
        self._parts, self._pictures, self._offsets, self.placed = {}, {}, {}, {}
        self.deleteLater()

    def image(self, frame: Frame) -> QImage:
        image = QImage(*self.form.pixels, LAYER if self.form.is_transparent else QImage.Format.Format_RGB32)
        image.fill(0 if self.form.is_transparent else self.theme.colour("card"))
        with QPainter(image) as painter:
            self.draw(painter, frame)
        return image

    def draw(self, painter: QPainter, frame: Frame) -> None:
        """Over the ground, which is the caller's."""
        offsets = {shot: self._offsets_of(shot) for shot in (frame.earlier, frame.shot) if shot}
        old, new = self._draw_parts(painter, frame)
        self.placed = new
        painter.save()
        painter.scale(self.unit, self.unit)
        canvas = Canvas(painter, self.theme, self.room.width, self.room.height)
        self._draw_arrivals(canvas, new)
        before = offsets[frame.earlier] if frame.earlier else {}
        stays = before.keys() & offsets[frame.shot].keys() if self._travels(frame) else set()
        for callout, offset in before.items():
            if callout not in stays and (left := 1 - frame.phase(0, 0.3, ENTRY_SECONDS)):
                self._draw_callout(canvas, callout, old, offset, left, 1)
        for callout, offset in offsets[frame.shot].items():
            if callout in stays:
                moved = callouts.swung(before[callout], offset, frame.phase(0, 1, frame.shot.scene.move))
                self._draw_callout(canvas, callout, new, moved, 1, 1)
            elif shown := frame.phase(0.6, 0.9, POINTING_SECONDS):
                self._draw_callout(canvas, callout, new, offset, shown, frame.phase(0.65, 1, POINTING_SECONDS))
        painter.restore()
        while len(self._parts) > KEPT_PARTS + len(old) + len(new):
            part = self._parts.pop(next(iter(self._parts)))
            self._pictures.pop(part, None)
            part.close()

    # The parts

    @staticmethod
    def _travels(frame: Frame) -> bool:
        return frame.earlier is not None and can_travel(frame.earlier.results, frame.shot.results)

    def _arranged(self, shot: Shot, results: Results, places: int) -> dict[str, Placed]:
        notes = 0 if shot.scene.is_title else len(notices(shot.scene, shot.results))
        rects, look = lay_out(shot.scene, self.room, notes), Look(shot.scene, results, shot.results, places)
        is_alone = len(rects.keys() - {"caption", "headline", "notes"}) == 1 and "dots" not in rects
        placed = {name: Placed(self._part(name, at.size(), shot, is_alone), look, at) for name, at in rects.items()}
        if "dots" in placed and isinstance(dots := placed["dots"].part, Dots):
            for each in placed.values():
                if isinstance(each.part, Curve) and each.rect.width() == rects["dots"].width():
                    each.part.line_up(*dots.span, results)
        return placed

    def _part(self, name: str, room: QSizeF, shot: Shot, is_alone: bool) -> Part:
        results, chosen = shot.results, shot.results.settings
        # Two looks that dissolve into each other have a widget each, which so keeps its layout.
        kind = (
            id(results.study.cases),
            chosen.axis,
            chosen.magnify,
            chosen.costs,
            results.ledger.scale,
            name == "tab" and chosen.view,
        )
        key = (name, room.toTuple(), is_alone, name in ("dots", "tab", *CURVES) and kind)
        part = self._parts.pop(key, None) or self._make(name, room, results, is_alone)
        self._parts[key] = part
        return part

    def _make(self, name: str, room: QSizeF, results: Results, is_alone: bool) -> Part:
        sizes = {"caption": self.room.caption_size, "headline": 26 if self.room.is_tall else 23, "notes": 16}
        if name in sizes:
            return Words(name, room, sizes[name], name == "caption" and self.form.is_bare)
        if name in ANY_RATES:
            return Rate(name, room, is_alone, 260 if self.room.is_tall else 170)
        if name in ("title", "tiles"):
            return (Title if name == "title" else Tiles)(name, room, is_alone)
        part = {"dots": Dots, "tab": Slide}.get(name, Curve)(name, room, is_alone, results, self.theme, self)
        if isinstance(part, Curve):
            part.has_title = not (self.form.is_bare and self.form.has_title)
        part.store.changed.connect(lambda: self._outdate(part))
        return part

    def _outdate(self, part: Plotted) -> None:
        self._pictures.pop(part, None)
        self.outdated.emit()

    def _draw_parts(self, painter: QPainter, frame: Frame) -> tuple[dict[str, Placed], dict[str, Placed]]:
        new = self._arranged(frame.shot, frame.results, frame.places)
        old = self._arranged(frame.earlier, frame.fading, frame.places) if frame.earlier and frame.fading else {}
        stays = {name for name in old.keys() & new.keys() if self._stays(name, old[name], new[name], frame)}
        leaving, room, coming = (frame.phase(a, b, ENTRY_SECONDS) for a, b in ((0, 0.5), (0.1, 0.9), (0.45, 1)))
        is_reshaped = any(old[name].rect != new[name].rect for name in stays)
        if is_reshaped:
            coming = frame.phase(0.7, 1, ENTRY_SECONDS)
            leaving = frame.phase(0, 0.3, ENTRY_SECONDS)
        for name in [name for name in old if name not in stays]:
            if name == "caption":  # its figures must not run on under its old words
                old[name] = replace(old[name], look=replace(old[name].look, results=old[name].look.at_rest))
            self._put(painter, old[name], 1 - leaving)
        for name, placed in new.items():
            if name in stays:
                rect = part_way(old[name].rect, placed.rect, room)
                old[name], new[name] = replace(old[name], rect=rect), replace(placed, rect=rect)
                self._dissolve(painter, old[name], new[name], frame.phase(0.25, 0.75, ENTRY_SECONDS))
                continue
            arrived = frame.phase(0.42, 1, ARRIVAL_SECONDS) if self._has_sources(placed, new) else 1
            look = replace(placed.look, arrived=arrived)
            new[name] = placed = Placed(placed.part, look, placed.rect.translated(0, 14 * (1 - coming)))
            self._put(painter, placed, coming)
        return old, new

    def _stays(self, name: str, old: Placed, new: Placed, frame: Frame) -> bool:
        """Other cases, and other words, never lie over one another."""
        if not self._travels(frame) or name == "title":
            return False
        if name == "caption":
            return old.look.scene.caption == new.look.scene.caption
        if isinstance(old.part, Rate) and isinstance(new.part, Rate):
            return old.part.is_large == new.part.is_large
        return name != "tab" or old.look.results.settings.view == new.look.results.settings.view

    def _paint(self, painter: QPainter, part: Part, look: Look) -> None:
        painter.save()
        painter.scale(self.unit * part.zoom, self.unit * part.zoom)
        part.draw(Canvas(painter, self.theme, part.size.width(), part.size.height()), look)
        painter.restore()

    def _picture(self, placed: Placed) -> QImage:
        part, look = placed.part, placed.look
        kept = self._pictures.get(part)
        if kept is None or kept[0] != part.key(look):
            image = QImage((part.size * part.zoom * self.unit).toSize().expandedTo(QSize(1, 1)), LAYER)
            image.fill(0)
            with QPainter(image) as painter:
                self._paint(painter, part, look)
            kept = self._pictures[part] = part.key(look), image
        return kept[1]

    def _pixels(self, rect: QRectF) -> QRect:
        return QRect((rect.topLeft() * self.unit).toPoint(), (rect.size() * self.unit).toSize())

    def _put(self, painter: QPainter, placed: Placed, opacity: float) -> None:
        if opacity <= 0:
            return
        painter.save()
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            painter.setOpacity(opacity)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._pixels(placed.area), self._picture(placed))
        else:
            painter.translate(placed.rect.topLeft() * self.unit)
            self._paint(painter, placed.part, placed.look)
        painter.restore()

    def _dissolve(self, painter: QPainter, old: Placed, new: Placed, share: float) -> None:
        """By mixing the two, so that what they have in common does not pale on the way."""
        is_same = old.part is new.part and old.part.key(old.look) == new.part.key(new.look)
        if is_same or not 0 < share < 1:
            self._put(painter, new if is_same or share else old, 1)
            return
        whole = self._pixels(new.rect)
        blend, later = QImage(whole.size(), LAYER), QImage(whole.size(), LAYER)
        for image, placed in ((blend, old), (later, new)):
            image.fill(0)
            with QPainter(image) as mixer:
                mixer.translate(-whole.topLeft())
                self._put(mixer, placed, 1)
        with QPainter(blend) as mixer:
            mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            mixer.setOpacity(share)
            mixer.drawImage(0, 0, later)
        painter.drawImage(whole.topLeft(), blend)

    # What lies over them

    @staticmethod
    def _has_sources(placed: Placed, others: dict[str, Placed]) -> bool:
        terms = placed.part.terms(placed.look.results) if isinstance(placed.part, Rate) else []
        return bool(terms) and all(term.part in others for term, _ in terms if term.source)

    def _draw_arrivals(self, canvas: Canvas, parts: dict[str, Placed]) -> None:
        """A new formula's numbers fly in from where they were counted, one after another."""
        for placed in parts.values():
            if not isinstance(placed.part, Rate) or not 0 < placed.look.arrived < 1:
                continue
            flying = [(term, box) for term, box in placed.part.terms(placed.look.results) if term.source]
            for turn, (term, box) in enumerate(flying):
                source = parts[term.part]
                assert isinstance(source.part, Tiles | Rate)
                own = min(max((placed.look.arrived - 0.25 * turn / len(flying)) / 0.6, 0), 1)
                middle, size = source.part.number(term.source, placed.look.results)
                start, end = source.in_frame(middle), placed.in_frame(QPointF(box.center().x(), box.top() + 16))
                at = start + (end - start) * eased(own) - QPointF(0, 140 * own * (1 - own))
                first = size * source.zoom / TERM_SIZE
                scale = first + (placed.zoom - first) * eased(own)
                canvas.painter.save()
                canvas.painter.translate(at)
                canvas.painter.scale(scale, scale)
                canvas.painter.setOpacity(min(8 * own, 1))
                canvas.text(0, 0, term.text, "ink", TERM_SIZE, BOLD, "centre", box.width() - 8, digits=True)
                canvas.painter.restore()

    def _label(self, callout: Callout, results: Results) -> callouts.Label:
        return callouts.Label(words.live(callout.text, results), 28 if self.room.is_tall else 23, 340)

    def _target(self, callout: Callout, parts: dict[str, Placed]) -> tuple[QPointF, float] | None:
        placed = parts.get(callout.part)
        found = placed.part.anchor(callout, placed.look) if placed and callout.text.strip() else None
        return (placed.in_frame(found[0]), found[1] * placed.zoom) if placed and found else None

    def _offsets_of(self, shot: Shot) -> dict[Callout, QPointF]:
        if not shot.scene.callouts:
            return {}
        if shot not in self._offsets:
            image = QImage(round(self.room.width), round(self.room.height), QImage.Format.Format_RGB32)
            image.fill(self.theme.colour("card"))
            with QPainter(image) as painter:
                painter.scale(1 / self.unit, 1 / self.unit)
                _, parts = self._draw_parts(painter, shot.at_rest)
            free, offsets = QRectF(image.rect()), {}
            free.setTop(
                max((parts[name].rect.bottom() for name in ("caption", "headline") if name in parts), default=0)
            )
            free.setBottom(min(free.bottom(), max(each.rect.bottom() for each in parts.values()) if parts else 0))
            fields = [each.box_in_frame(each.part.field()) for each in parts.values()]
            labels = [each.box_in_frame(box) for each in parts.values() for box in each.part.labels()]
            ground = callouts.Ground(callouts.ink_of(image, self.theme), free, fields, labels)
            for callout in shot.scene.callouts:
                if target := self._target(callout, parts):
                    size = self._label(callout, shot.results).box(self.theme)
                    offsets[callout] = callouts.place(ground, *target, size, callouts.LEANS.get(callout.on, 0))
            self._offsets = dict([*list(self._offsets.items())[-2:], (shot, offsets)])
        return self._offsets[shot]

    def _draw_callout(
        self, canvas: Canvas, callout: Callout, parts: dict[str, Placed], offset: QPointF, opacity: float, grown: float
    ) -> None:
        if target := self._target(callout, parts):
            canvas.painter.setOpacity(opacity)
            label = self._label(callout, parts[callout.part].look.results)
            callouts.draw_callout(canvas, label, *target, offset, grown)
