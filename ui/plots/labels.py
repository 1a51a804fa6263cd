"""Finds each label of a chart a place beside what it names, clear of the curves, the cutoff and the others.

Each place that a label could take is judged once, against what does not move. A move only walks down them to
the first that is free.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from heapq import heappop, heappush
from itertools import product
from operator import itemgetter

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from engine.arrays import Floats
from ui.plots.frame import Frame
from ui.plots.shapes import Box, Curve, Cutoff, Guide, Mark, Pair, Point, Shape
from ui.theme import SMALL, STRONG, metrics
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width

Lines = tuple[str, ...]
LINE, GRAIN, WIDEST, OVERHANG = 15, 2, 230, 15
NEAR = 13
"""A label farther than this from its point gets a line that leads to it."""
INKED, MISTAKABLE, CROSSED = 7, 70, 400
"""What a place loses, in units of distance: for a grain of ink, nearer another mark, and under a moving mark."""
FORM_LOSSES = (0, 6, 150)
_GAPS = (0, 12, 26, 42, 60, 85, 115, 150)
_SLIDES = (0, -0.08, 0.08, -0.18, 0.18, -0.3, 0.3, -0.45, 0.45, -0.6, -0.8)


@dataclass(frozen=True, eq=False)
class Placed:
    lines: Lines
    colour: str
    box: QRectF
    anchor: QPointF
    covers: bool  # some ink, so that it needs a ground of its own

    @cached_property
    def reach(self) -> QRectF:
        """All that it draws on."""
        return self.box.united(QRectF(self.anchor, self.anchor).adjusted(-1, -1, 1, 1)).adjusted(-1, -1, 1, 1)

    @cached_property
    def covering(self) -> "Placed":
        return replace(self, covers=True)

    def draw(self, canvas: Canvas) -> None:
        box, x, y = self.box, self.anchor.x(), self.anchor.y()
        end_x, end_y = min(max(x, box.left()), box.right()), min(max(y, box.top()), box.bottom())
        if (length := math.hypot(end_x - x, end_y - y)) > NEAR:
            start = x + (end_x - x) * 7 / length, y + (end_y - y) * 7 / length
            canvas.line(*start, end_x, end_y, canvas.theme.veil(self.colour, 0.55))
        if self.covers:
            canvas.box(box, canvas.theme.veil("card", 0.88), 3)
        for index, text in enumerate(self.lines):
            canvas.text(box.left() + 2, box.top() + LINE * (index + 0.5), text, self.colour, SMALL, STRONG)


_Judge = Callable[[], tuple[float, Placed]]
_Place = tuple[float, float, _Judge]
"""Its loss on a clear chart, by which places are ordered; its loss with this chart's ink; and the rest of it."""


class _Wish:
    """A label with the places that it could take, best first. Each is judged only when it is first needed."""

    def __init__(self, places: Iterator[_Place]) -> None:
        self._unseen = _by_real_loss(places)
        self._seen: list[tuple[float, Placed]] = []

    def best(self, moving: list[QRectF], taken: list[QRectF]) -> Placed | None:
        least, best = CROSSED if taken else math.inf, None
        for loss, label in self._places():
            if loss >= least:
                break
            if not any(map(label.box.intersects, taken)):
                crossed = sum(map(label.box.intersects, moving))
                if not crossed:
                    return label
                if loss + CROSSED * crossed < least:
                    least, best = loss + CROSSED * crossed, label
        return best and best.covering

    def _places(self) -> Iterator[tuple[float, Placed]]:
        yield from self._seen
        for place in self._unseen:
            self._seen.append(place)
            yield place


def _by_real_loss(places: Iterator[_Place]) -> Iterator[tuple[float, Placed]]:
    """A place is judged in full only when its turn could have come, and given out once no later one can beat it."""
    waiting: list[tuple[float, int, Placed | _Judge]] = []

    def due(at_best: float) -> Iterator[tuple[float, Placed]]:
        while waiting and waiting[0][0] <= at_best:
            loss, order, place = heappop(waiting)
            if isinstance(place, Placed):
                yield loss, place
            else:
                more, label = place()
                heappush(waiting, (loss + more, order, label))

    for order, (at_best, loss, judge) in enumerate(places):
        heappush(waiting, (loss, order, judge))
        yield from due(at_best)
    yield from due(math.inf)


class _Ground:
    """What is already on a chart: its ink, counted in grains, and the points that have names."""

    def __init__(self, frame: Frame, shapes: Sequence[Shape]) -> None:
        rect = frame.rect
        self._room = rect.left() + 1, max(rect.top() - 9, 0), rect.right() + OVERHANG, rect.bottom()
        self.widest = min(WIDEST, rect.width() + OVERHANG - 5)
        ink = np.zeros((int((rect.bottom() + 3 * LINE) / GRAIN) + 2, int(self._room[2] / GRAIN) + 9), np.int32)
        self._curves: dict[Shape, Floats] = {}
        for shape in shapes:
            if isinstance(shape, Curve | Guide):
                points = _along(*frame.path(shape), GRAIN)
                x, y = (points / GRAIN).astype(np.int64)
                ink[y, x] = 1
                if isinstance(shape, Curve) and x.size:
                    self._curves[shape] = points[:, ::2]
            elif isinstance(shape, Point) or (isinstance(shape, Box) and shape.thickness):
                box = _box_of(frame, shape)
                edges = (box.top(), box.bottom(), box.left(), box.right())
                top, bottom, left, right = (max(int(edge / GRAIN), 0) for edge in edges)
                ink[top : bottom + 1, left : right + 1] = 3 if isinstance(shape, Point) else 1
        self._ink_before = np.pad(ink.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
        self._named = [(frame.x(each.x), frame.y(each.y)) for each in shapes if isinstance(each, Point) and each.label]
        guides = (each for each in shapes if isinstance(each, Guide) and each.label)
        self._levels = [frame.y(each.y[0]) for each in guides if each.y[0] == each.y[1]]

    def places(
        self, shape: Point | Curve | Guide, anchors: dict[float, Pair], clear: float, gaps: int, curve: Floats | None
    ) -> Iterator[_Place]:
        """Around `anchors`, which are keyed by their loss. `curve` has the points of moving curves: ink too."""
        forms = _forms(shape.label, self.widest)
        (least_x, least_y, most_x, most_y), before = self._room, self._ink_before.item
        for at_best, anchor, right, down, width, height, form in _offsets(forms, tuple(anchors), clear, gaps):
            x, y = anchors[anchor]
            left, top = max(min(x + right, most_x - width), least_x), max(min(y + down, most_y - height), least_y)
            x0, x1 = int(left / GRAIN), int((left + width) / GRAIN) + 1
            y0, y1 = int((top + 1) / GRAIN), int((top + height - 1) / GRAIN) + 1
            ink = before(y1, x1) - before(y0, x1) - before(y1, x0) + before(y0, x0)
            if curve is not None:
                within = curve[1][slice(*curve[0].searchsorted((left, left + width)))].tolist()
                ink += 3 * sum(top < each < top + height for each in within)
            judge = partial(self._judged, shape, form, (left, top, width, height), x, y, ink > 0)
            yield at_best, at_best + (ink and 45 + INKED * ink), judge

    def _judged(
        self, shape: Point | Curve | Guide, form: Lines, at: tuple[float, ...], x: float, y: float, covers: bool
    ) -> tuple[float, Placed]:
        """With what it loses where it would be taken for the name of something else."""
        box, loss = QRectF(*at), 0.0
        if self._named:  # another point
            nearest = min(_distance(box, *other) for other in self._named)
            own = 2 * NEAR if isinstance(shape, Guide) else _distance(box, x, y)  # a line has other places
            loss += MISTAKABLE * (nearest < min(own, 2 * NEAR) - 1)
        if isinstance(shape, Point):  # a named level that it rests on
            loss += MISTAKABLE / 3 * any(box.top() - 6 < level < box.bottom() + 6 for level in self._levels)
        if len(self._curves) > 1 and isinstance(shape, Curve) and shape in self._curves:  # another curve
            apart = {each: _distance_to_line(box, points) for each, points in self._curves.items()}
            loss += MISTAKABLE * (apart.pop(shape) + 2 > min(apart.values()))
        return loss, Placed(form, shape.colour, box, QPointF(x, y), covers)


class Labels:
    def __init__(self, frame: Frame, shapes: Sequence[Shape]) -> None:
        self._frame, self._ground = frame, _Ground(frame, shapes)
        self._still = list(self._wishes(sorted(shapes, key=lambda shape: isinstance(shape, Point))[::-1]))
        self._moving: tuple[list[Mark], list[_Wish]] = ([], [])

    def place(self, marks: Sequence[Mark]) -> list[Placed]:
        """The labels of the marks and the shapes. All but the first are left out where they would be in the way."""
        frame = self._frame
        named = [mark for mark in marks if isinstance(mark, Point | Curve | Guide) and mark.label]
        curve = next((mark for mark in marks if isinstance(mark, Curve)), None) if named else None
        if curve or named != self._moving[0]:
            ink = _along(*frame.points(curve.x, curve.y), 6) if curve else None
            self._moving = [*named], list(self._wishes(named, ink))
        wishes, placed, taken = (*self._moving[1], *self._still), [], list[QRectF]()
        moving = [_box_of(frame, mark) for mark in marks if wishes and isinstance(mark, Point | Cutoff)]
        for wish in wishes:
            if label := wish.best(moving, taken):
                placed.append(label)
                taken.append(label.box.adjusted(-3, 0, 3, 0))
        return placed

    def _wishes(self, shapes: Iterable[Shape], curve: Floats | None = None) -> Iterator[_Wish]:
        frame, places = self._frame, self._ground.places
        for shape in shapes:
            if isinstance(shape, Point) and shape.label:
                anchor = frame.x(shape.x), frame.y(shape.y)
                yield _Wish(places(shape, {0: anchor}, round(shape.radius) + 2, len(_GAPS), curve))
            elif isinstance(shape, Curve | Guide) and shape.label and (anchors := _anchors(frame, shape)):
                is_upright = isinstance(shape, Guide) and shape.x[0] == shape.x[1]  # it cannot slide off the cutoff
                yield _Wish(places(shape, anchors, 4, len(_GAPS) if is_upright else 2, curve))


def _anchors(frame: Frame, line: Curve | Guide) -> dict[float, Pair]:
    """Points of a line that its label may stand beside, by what that loses."""
    x, y = _along(*frame.path(line), GRAIN)
    shares = {3.0 * order: line.at + slide for order, slide in enumerate(_SLIDES)}
    places = {loss: int(share * (len(x) - 1)) for loss, share in shares.items() if len(x) and 0 <= share <= 1}
    return {loss: (x.item(place), y.item(place)) for loss, place in places.items()}


def _box_of(frame: Frame, mark: Point | Box | Cutoff) -> QRectF:
    if isinstance(mark, Box):
        return frame.area(mark)
    if isinstance(mark, Cutoff):
        return QRectF(frame.x(mark.x) - 3, frame.rect.top(), 6, frame.rect.height())
    reach = mark.radius - 1
    return QRectF(frame.x(mark.x) - reach, frame.y(mark.y) - reach, 2 * reach, 2 * reach)


def _distance(box: QRectF, x: float, y: float) -> float:
    return math.hypot(max(box.left() - x, x - box.right(), 0), max(box.top() - y, y - box.bottom(), 0))


def _distance_to_line(box: QRectF, points: Floats) -> float:
    middle = box.center()
    across, down = abs(points[0] - middle.x()) - box.width() / 2, abs(points[1] - middle.y()) - box.height() / 2
    return float(np.hypot(across.clip(0), down.clip(0)).min())


@lru_cache(maxsize=256)
def _forms(label: str, widest: float) -> tuple[Lines, ...]:
    """On one line if that fits, on its own lines, and as a last resort its first line alone."""
    own, joined = label.split("\n")[:3], label.replace("\n", " · ")
    cut = tuple(
        text
        if _width((text,)) <= widest
        else metrics(SMALL, STRONG).elidedText(text, Qt.TextElideMode.ElideRight, widest)
        for text in own
    )
    return ((joined,) if _width((joined,)) <= widest else cut, cut, cut[:1]) if len(own) > 1 else (cut,)


def _width(lines: Lines) -> float:
    return max(text_width(text, SMALL, STRONG) for text in lines)


def _offsets(
    forms: tuple[Lines, ...], anchors: tuple[float, ...], clear: float, gaps: int
) -> Iterator[tuple[float, float, float, float, float, float, Lines]]:
    """Best first: a loss, the anchor, the corner from there, the size and the form."""
    sizes = [(math.ceil(_width(form)) + 4, LINE * len(form)) for form in forms]
    for loss, anchor, form, x, y, width_share, height_share in _around(len(forms), anchors, clear, gaps):
        width, height = sizes[form]
        yield loss, anchor, x - width * width_share, y - height * height_share, width, height, forms[form]


@cache
def _around(
    forms: int, anchors: tuple[float, ...], clear: float, gaps: int
) -> list[tuple[float, float, int, float, float, float, float]]:
    """A loss, an anchor and a form; a point from the anchor, and where in the box that lies. Down and right is best."""
    spots: list[tuple[float, float, float, float, float]] = []
    for gap in _GAPS[:gaps]:
        for (up, y), (back, x) in product(((0, 1), (1, -1)), repeat=2):
            spots.append((gap, x * clear, y * (clear / 2 + gap), back, up))
            if gap:
                spots.append((gap + 8, x * (clear + gap), y * clear / 2, back, up))
                spots.append((gap + 14, x * (clear + gap), y * (clear / 2 + gap / 3), back, up))
                spots.append((gap + 14, x * (clear + NEAR), y * (clear / 2 + gap), back, up))
        for side, sign in ((0, 1), (1, -1)):
            spots.append((gap + 2, sign * (clear + 1 + gap), 0, side, 0.5))
            spots += [(gap + 4, 0, sign * (clear + gap), share, side) for share in (0.5, 0.2, 0.8)]
    places = [
        (spot[0] + anchor + FORM_LOSSES[form], anchor, form, *spot[1:])
        for form, anchor, spot in product(range(forms), anchors, spots)
    ]
    return sorted(places, key=itemgetter(0))


def _along(x: Floats, y: Floats, step: float) -> Floats:
    """Two rows, x and y, of points about `step` apart on a line."""
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    if len(x) < 2:
        return np.array([x, y])
    length = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    steps = np.arange(0, length[-1] + step, step)
    return np.array([np.interp(steps, length, x), np.interp(steps, length, y)])
