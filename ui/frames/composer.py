"""Draws any frame of a story at one size, on pixels or into a document.

In a move, the parts that leave fade, those that stay make room, and then the new ones fade in, so that no two
pictures lie over one another. The picture of a part is
kept for as long as its look holds.
"""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from engine.analysis.brand import Brand
from engine.analysis.dot_counts import dot_counts
from engine.analysis.motion import can_travel, eased
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.analysis.work import CURVES, Callout
from engine.teaching.continuity import Peers, extended
from engine.teaching.story import EASED, Shot, StoryFrame
from ui.frames import callouts
from ui.frames.branding import Logo, branded
from ui.frames.counts import TERM_SIZE, Rate, Tiles
from ui.frames.curves import TitledChart
from ui.frames.dots import Dots
from ui.frames.lanes import FramedLanes
from ui.frames.layout import ANY_RATES, FOR_ALL_PANELS, SIDE, Room, crossing, lay_out, part_way
from ui.frames.part import Look, Part, Passage, Title, notices
from ui.frames.plotted import Plotted
from ui.frames.slide import Slide
from ui.plots.swarm import is_magnified
from ui.plots.telling import Telling
from ui.theme import BOLD, Theme
from ui.widgets.canvas import Canvas
from ui.wording import frames as words

ENTRY_SECONDS, POINTING_SECONDS, ARRIVAL_SECONDS = 1.1, 1.6, 2.6
KEPT_PARTS, KEPT_UNITS = 20, 16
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

    @property
    def unit(self) -> float:
        """In pixels."""
        return min(self.pixels[0] / (FOR_ALL_PANELS if self.keeps_all else SIDE), self.pixels[1] / SIDE)

    @property
    def room(self) -> Room:
        width, height = (side / self.unit for side in self.pixels)
        return Room(width, height, self.has_captions, self.is_bare, self.keeps_all)


@dataclass(frozen=True)
class PlacedPart:
    """A part, what it shows, and where."""

    part: Part
    look: Look
    rect: QRectF

    def in_frame(self, point: QPointF) -> QPointF:
        return self.rect.topLeft() + point * self.part.zoom

    def box_in_frame(self, box: QRectF) -> QRectF:
        return QRectF(self.in_frame(box.topLeft()), self.in_frame(box.bottomRight()))


class Composer(QObject):
    outdated = Signal()  # a worker has brought something that a part was waiting for

    def __init__(self, form: Format, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.form, self.unit, self.room = form, form.unit, form.room
        self.theme = self._plain = replace(form.theme, scale=1, is_for_audience=True, is_for_export=True)
        self.placed: dict[str, PlacedPart] = {}  # in the last frame
        self.labels: dict[Callout, tuple[QRectF, QPointF]] = {}  # likewise: each callout's box and its target
        self.held: dict[Callout, QPointF] = {}  # the offset of a callout that is being dragged
        self._brand = Brand()
        self._units: dict[object, int] = {}
        self._parts: dict[object, Part] = {}
        self._pictures: dict[Part, tuple[object, QImage]] = {}
        self._offsets: dict[Shot, dict[Callout, callouts.Spot]] = {}

    def close(self) -> None:
        self._forget()
        self.deleteLater()

    def _forget(self) -> None:
        for part in self._parts.values():
            part.close()
        self._parts, self._pictures, self._offsets, self.placed = {}, {}, {}, {}

    def image(self, frame: StoryFrame) -> QImage:
        image = QImage(*self.form.pixels, LAYER if self.form.is_transparent else QImage.Format.Format_RGB32)
        image.fill(0 if self.form.is_transparent else self.theme.colour("card"))
        with QPainter(image) as painter:
            self.draw(painter, frame)
        return image

    def draw(self, painter: QPainter, frame: StoryFrame) -> None:
        """Over the ground, which is the caller's."""
        if (brand := frame.shot.continuity.brand) != self._brand:
            self._forget()
            self._brand, self.theme = brand, branded(self._plain, brand)
        offsets = {shot: self._offsets_of(shot) for shot in (frame.earlier, frame.shot) if shot}
        old, new = self._draw_parts(painter, frame)
        self.placed, self.labels = self._coming(frame) if frame.earlier else new, {}
        painter.save()
        painter.scale(self.unit, self.unit)
        canvas = Canvas(painter, self.theme, self.room.width, self.room.height)
        self._draw_arrivals(canvas, new)
        before = offsets[frame.earlier] if frame.earlier else {}
        starts = {_unplaced(callout): spot for callout, spot in before.items()}
        stays = starts.keys() & map(_unplaced, offsets[frame.shot]) if self._travels(frame) else set()
        for callout, spot in before.items():
            if _unplaced(callout) not in stays and (left := 1 - frame.phase(0, 0.3, ENTRY_SECONDS)):
                self._draw_callout(canvas, callout, old, spot, left, 1)
        for callout, spot in offsets[frame.shot].items():
            if callout in self.held:
                self._draw_callout(canvas, callout, new, callouts.Spot(self.held[callout], False), 1, 1)
            elif _unplaced(callout) in stays:
                first, share = starts[_unplaced(callout)], frame.phase(0, 1, frame.shot.scene.move)
                is_over_axis = spot.is_over_axis and (first.is_over_axis or share == 1)
                moved = callouts.Spot(callouts.swung(first.offset, spot.offset, share), is_over_axis)
                self._draw_callout(canvas, callout, new, moved, 1, 1)
            elif shown := frame.phase(0.6, 0.9, POINTING_SECONDS):
                self._draw_callout(canvas, callout, new, spot, shown, frame.phase(0.65, 1, POINTING_SECONDS))
        painter.restore()
        while len(self._parts) > KEPT_PARTS + len(old) + len(new):
            part = self._parts.pop(next(iter(self._parts)))
            self._pictures.pop(part, None)
            part.close()

    # The parts

    @staticmethod
    def _travels(frame: StoryFrame) -> bool:
        return frame.earlier is not None and can_travel(frame.earlier.results, frame.shot.results)

    def _coming(self, frame: StoryFrame) -> dict[str, PlacedPart]:
        """Arrange the parts of the frame's own shot."""
        shot = frame.shot
        telling, per_dot = Telling(shot.scene.withheld, frame.trail, frame.cost_scale), self._per_dot(frame)
        return self._arranged(shot, Look(shot.scene, frame.results, shot.results, frame.places, 1, telling, per_dot))

    def _going(self, frame: StoryFrame) -> dict[str, PlacedPart]:
        """Arrange the parts of the earlier shot, as far as they have travelled."""
        shot, results = frame.earlier, frame.fading
        if shot is None or results is None:
            return {}
        own, goes_on = shot.continuity, self._travels(frame) and not frame.shot.scene.is_title
        scale = frame.cost_scale if goes_on and frame.shot.scene.shows_cost_curve else own.cost_scale
        telling = Telling(shot.scene.withheld, own.trail and extended(own.trail, results), scale)
        per_dot = self._per_dot(frame) if goes_on and "dots" in frame.shot.scene.parts else self._unit_of(shot)
        return self._arranged(shot, Look(shot.scene, results, shot.results, frame.places, 1, telling, per_dot))

    def _per_dot(self, frame: StoryFrame) -> int:
        """A zoom, which is there to show finer dots, keeps no unit while it is under way or under the hand."""
        is_steady = frame.results.display.zoom == frame.shot.results.display.zoom
        return self._unit_of(frame.shot) if is_steady else 1

    def _unit_of(self, shot: Shot) -> int:
        """Return the cases that a dot stands for all through the story: the most that any of its scenes needs."""
        story = shot.continuity
        key = story.peers.key, bool(story.brand.logo)
        if story.peers != Peers() and key not in self._units:
            unit, rooms = 1, []
            for scene, results in story.peers.staged:
                rects = lay_out(scene, self.room, len(notices(scene, results)), story)
                part = self._part("dots", rects["dots"].size(), Shot(scene, results), False)
                assert isinstance(part, Dots)
                rooms.append((part, Look(scene, results, results)))
            while (needed := max(part.per_dot(replace(look, per_dot=unit)) for part, look in rooms)) > unit:
                unit = needed
            self._units = dict([*list(self._units.items())[-KEPT_UNITS:], (key, unit)])
        return self._units.get(key, 1)

    def _arranged(self, shot: Shot, look: Look) -> dict[str, PlacedPart]:
        notes = 0 if shot.scene.is_title else len(notices(shot.scene, shot.results))
        rects, results = lay_out(shot.scene, self.room, notes, shot.continuity), look.results
        is_alone = len(rects.keys() - {"caption", "headline", "notes", "logo"}) == 1 and "dots" not in rects
        placed = {name: PlacedPart(self._part(name, at.size(), shot, is_alone), look, at) for name, at in rects.items()}
        if "dots" in placed and isinstance(dots := placed["dots"].part, Dots):
            for each in placed.values():
                if isinstance(each.part, TitledChart) and each.rect.width() == rects["dots"].width():
                    each.part.show(look)
                    each.part.line_up(*dots.span, results)
        return {name: each for name, each in placed.items() if look.shows(name)}

    def _part(self, name: str, room: QSizeF, shot: Shot, is_alone: bool) -> Part:
        results, chosen = shot.results, shot.results.settings
        # Two looks that turn into each other have a widget each, which so keeps its layout.
        kind = (
            id(results.study.cases),
            chosen.display.axis,
            is_magnified(chosen.display),
            chosen.display.segment,
            chosen.display.view if name == "tab" else (chosen.assumptions.costs, results.ledger.scale),
            name == "dots" and results.shows_lanes,
        )
        key = (name, room.toTuple(), is_alone, name in ("dots", "tab", *CURVES) and kind)
        part = self._parts.pop(key, None) or self._make(name, room, results, is_alone)
        self._parts[key] = part
        return part

    def _make(self, name: str, room: QSizeF, results: Results, is_alone: bool) -> Part:
        sizes = {"caption": self.room.caption_size, "headline": 26 if self.room.is_tall else 23, "notes": 16}
        if name in sizes:
            return Passage(name, room, sizes[name], name == "caption" and self.form.is_bare)
        if name == "logo":
            return Logo(room, self._brand)
        if name in ANY_RATES:
            return Rate(name, room, is_alone, 260 if self.room.is_tall else 170)
        if name in ("title", "tiles"):
            return (Title if name == "title" else Tiles)(name, room, is_alone)
        if name == "dots" and results.shows_lanes:
            return FramedLanes(name, room, is_alone, len(results.by_segment))
        part = {"dots": Dots, "tab": Slide}.get(name, TitledChart)(name, room, is_alone, results, self.theme, self)
        if isinstance(part, TitledChart):
            part.has_title = not (self.form.is_bare and self.form.has_title)
        if isinstance(part, Dots):
            part.plot.fix_unit(self.unit * part.zoom)
        part.store.changed.connect(lambda: self._outdate(part))
        return part

    def _outdate(self, part: Plotted) -> None:
        self._pictures.pop(part, None)
        self.outdated.emit()

    def _draw_parts(self, painter: QPainter, frame: StoryFrame) -> tuple[dict[str, PlacedPart], dict[str, PlacedPart]]:
        new, old = self._coming(frame), self._going(frame)
        stays = {name for name in old.keys() & new.keys() if self._stays(name, old[name], new[name], frame)}
        stays -= crossing({name: (old[name].rect, new[name].rect) for name in new if name in stays})
        turns = (0.22, 0.78) if any(old[name].rect != new[name].rect for name in stays) else (0.5, 0.5)
        spans = (0, turns[0]), (0.2, 0.8), (turns[1], 1)
        leaving, room, coming = (frame.phase(start, end, ENTRY_SECONDS) for start, end in spans)
        for name in [name for name in old if name not in stays]:
            if name == "caption":  # its figures must not run on under its old words
                old[name] = replace(old[name], look=replace(old[name].look, results=old[name].look.at_rest))
            self._put(painter, old[name], 1 - leaving)
        for name, placed in new.items():
            if name in stays:
                old[name] = new[name] = self._put_between(painter, old[name], placed, room)
                continue
            arrived = frame.phase(0.42, 1, ARRIVAL_SECONDS) if self._has_sources(placed, new) else 1
            look = replace(placed.look, arrived=arrived)
            new[name] = placed = PlacedPart(placed.part, look, placed.rect.translated(0, 14 * (1 - coming)))
            self._put(painter, placed, coming)
        return old, new

    def _stays(self, name: str, old: PlacedPart, new: PlacedPart, frame: StoryFrame) -> bool:
        """Whether the one can turn into the other. If not, it has gone before the other comes."""
        if not self._travels(frame) or name in ("title", "logo"):
            return name == "logo"
        first, last = old.look.scene, new.look.scene
        if isinstance(old.part, Rate) and isinstance(new.part, Rate):
            return old.part.is_large == new.part.is_large
        if name in ("dots", "tiles"):
            return type(old.part) is type(new.part)
        if name == "caption":
            return first.caption == last.caption
        is_alike = _substance(old.look.results.settings) == _substance(new.look.results.settings)
        if name == "tab":
            return is_alike and old.part is new.part
        return is_alike and (name != "headline" or first.money == last.money)

    def _put_between(self, painter: QPainter, old: PlacedPart, new: PlacedPart, share: float) -> PlacedPart:
        """One picture at any moment. Only the spotlight and what is withheld dissolve, since they move nothing."""
        near = old if share < 0.5 else new
        if not 0 < share < 1:
            self._put(painter, near, 1)
            return near
        part = new.part if old.part is new.part else new.part.on_the_way(old.part, (old.look, new.look), share)
        placed = PlacedPart(part, near.look, part_way(old.rect, new.rect, share))
        ends = {(end.look.results.display.spotlight, end.look.telling): end.look for end in (old, new)}
        draw = self._picture if part is new.part else self._drawn
        picture, *later = (draw(part, _dressed(near.look, end)) for end in ends.values())
        if later:
            picture = picture.copy()
            with QPainter(picture) as mixer:  # mixed, so that what they have in common does not pale on the way
                mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                mixer.setOpacity(share)
                mixer.drawImage(0, 0, later[0])
        painter.drawImage((placed.rect.topLeft() * self.unit).toPoint(), picture)
        return placed

    def _paint(self, painter: QPainter, part: Part, look: Look) -> None:
        painter.save()
        painter.scale(self.unit * part.zoom, self.unit * part.zoom)
        part.draw(Canvas(painter, self.theme, part.size.width(), part.size.height()), look)
        painter.restore()

    def _drawn(self, part: Part, look: Look) -> QImage:
        image = QImage((part.size * part.zoom * self.unit).toSize().expandedTo(QSize(1, 1)), LAYER)
        image.fill(0)
        with QPainter(image) as painter:
            self._paint(painter, part, look)
        return image

    def _picture(self, part: Part, look: Look) -> QImage:
        kept = self._pictures.get(part)
        if kept is None or kept[0] != part.key(look):
            kept = self._pictures[part] = part.key(look), self._drawn(part, look)
        return kept[1]

    def _put(self, painter: QPainter, placed: PlacedPart, opacity: float) -> None:
        if opacity <= 0:
            return
        painter.save()
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            painter.setOpacity(opacity)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage((placed.rect.topLeft() * self.unit).toPoint(), self._picture(placed.part, placed.look))
        else:
            painter.translate(placed.rect.topLeft() * self.unit)
            self._paint(painter, placed.part, placed.look)
        painter.restore()

    # What lies over them

    @staticmethod
    def _has_sources(placed: PlacedPart, others: dict[str, PlacedPart]) -> bool:
        terms = placed.part.terms(placed.look.results) if isinstance(placed.part, Rate) else []
        sources = [term for term, _ in terms if term.source]
        needed = ("rates.working", "rates.value", *(f"tiles.{term.source}" for term in sources))
        return bool(terms) and all(_source(term, others) for term in sources) and all(map(placed.look.shows, needed))

    def _draw_arrivals(self, canvas: Canvas, parts: dict[str, PlacedPart]) -> None:
        """A new formula's numbers fly in from where they were counted, one after another."""
        for placed in parts.values():
            if not isinstance(placed.part, Rate) or not 0 < placed.look.arrived < 1:
                continue
            flying = [(term, box) for term, box in placed.part.terms(placed.look.results) if term.source]
            for turn, (term, box) in enumerate(flying):
                source = _source(term, parts)
                assert source
                assert isinstance(source.part, Tiles | Rate | Dots)
                own = min(max((placed.look.arrived - 0.25 * turn / len(flying)) / 0.6, 0), 1)
                middle, size = source.part.number(term.source, placed.look.results)
                start, end = source.in_frame(middle), placed.in_frame(QPointF(box.center().x(), box.top() + 16))
                at = start + (end - start) * eased(own) - QPointF(0, 140 * own * (1 - own))
                first = size * source.part.zoom / TERM_SIZE
                scale = first + (placed.part.zoom - first) * eased(own)
                canvas.painter.save()
                canvas.painter.translate(at)
                canvas.painter.scale(scale, scale)
                canvas.painter.setOpacity(min(8 * own, 1))
                canvas.text(0, 0, term.text, "ink", TERM_SIZE, BOLD, "centre", box.width() - 8, digits=True)
                canvas.painter.restore()

    def _label(self, callout: Callout, results: Results) -> callouts.Label:
        return callouts.Label(
            words.callout_text(callout, results), 28 if self.room.is_tall else callouts.LABEL_SIZE, 340
        )

    def _target(self, callout: Callout, parts: dict[str, PlacedPart]) -> tuple[QPointF, float] | None:
        placed = parts.get(callout.part)
        found = placed.part.anchor(callout, placed.look) if placed and callout.text.strip() else None
        return (placed.in_frame(found[0]), found[1] * placed.part.zoom) if placed and found else None

    def _offsets_of(self, shot: Shot) -> dict[Callout, callouts.Spot]:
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
            free.setBottom(max((each.rect.bottom() for name, each in parts.items() if name != "logo"), default=0))
            for each in parts.values():
                if isinstance(each.part, Dots):  # its picture may have been kept from before another look
                    each.part.show(each.look)
            fields = [each.box_in_frame(each.part.field()) for each in parts.values()]
            labels = [each.box_in_frame(box) for each in parts.values() for box in each.part.labels()]
            lanes = [each.box_in_frame(box) for each in parts.values() for box in each.part.lanes()]
            axes = {name: each.box_in_frame(each.part.axis_band()) for name, each in parts.items()}
            bands = [band for band in axes.values() if not band.isEmpty()]
            ground = callouts.Obstacles(callouts.ink_of(image, self.theme), free, fields, labels + bands, lanes + bands)
            for callout in sorted(shot.scene.callouts, key=lambda each: each.offset is None):
                if target := self._target(callout, parts):
                    size = self._label(callout, shot.results).box(self.theme)
                    if callout.offset:
                        offsets[callout] = callouts.Spot(QPointF(*callout.offset), False)
                        ground.take(callouts.within(QRectF(image.rect()), target[0] + offsets[callout].offset, size))
                        continue
                    offset = callouts.place(ground, *target, size, callouts.LEANS.get(callout.on, 0))
                    is_over_axis = (target[0] + offset).y() < axes[callout.part].top()
                    offsets[callout] = callouts.Spot(offset, is_over_axis)
            self._offsets = dict([*list(self._offsets.items())[-2:], (shot, offsets)])
        return self._offsets[shot]

    def _draw_callout(
        self,
        canvas: Canvas,
        callout: Callout,
        parts: dict[str, PlacedPart],
        spot: callouts.Spot,
        opacity: float,
        grown: float,
    ) -> None:
        if target := self._target(callout, parts):
            canvas.painter.setOpacity(opacity)
            label = self._label(callout, parts[callout.part].look.results)
            placed, offset, size = parts[callout.part], spot.offset, label.box(self.theme)
            is_gathered = placed.look.results.display.gathered == placed.look.at_rest.display.gathered == 1
            if is_gathered and callout.offset is None and callout not in self.held:
                lanes = [placed.box_in_frame(lane) for lane in placed.part.lanes()]
                offset = offset + QPointF(0, callouts.clear_of(lanes, target[0] + offset, size))
            elif spot.is_over_axis:
                band = placed.box_in_frame(placed.part.axis_band())
                shown = max(1 - 2 * placed.look.results.display.gathered, 0)  # the blocks have no axis
                offset = offset - QPointF(0, shown * callouts.over(band, target[0] + offset, size))
            box = callouts.within(QRectF(0, 0, canvas.width, canvas.height), target[0] + offset, size)
            callouts.draw_callout(canvas, label, box, *target, grown)
            self.labels[callout] = box, target[0]


def _substance(settings: Settings) -> dict[str, object]:
    """The settings that would give a curve another shape, or a sentence other words."""
    passing = (*EASED, "spotlight", "hidden", "view", "magnify")
    return {name: value for name, value in settings.with_notes_of(Settings()).flat().items() if name not in passing}


def _source(term: words.Term, parts: dict[str, PlacedPart]) -> PlacedPart | None:
    """Return the part that shows a formula's number. Gathered dots stand in for the tiles, if they count alike."""
    if term.part in parts or term.part != "tiles" or not (dots := parts.get("dots")):
        return parts.get(term.part)
    results = dots.look.results
    is_labelled = isinstance(dots.part, Dots) and results.display.gathered == 1 and dots.look.shows("dots.counts")
    return dots if is_labelled and dot_counts(results) == results.decision.outcomes else None


def _unplaced(callout: Callout) -> Callout:
    return replace(callout, offset=None)


def _dressed(look: Look, end: Look) -> Look:
    """Return a look with the spotlight of one end of a move, and with what that end withholds."""
    look, results, spot = replace(look, telling=end.telling), look.results, end.results.display.spotlight
    if results.display.spotlight == spot:
        return look
    return replace(look, results=results.changed(results.settings.replace(spotlight=spot), results.current.row))
