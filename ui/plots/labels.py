"""Finds each label of a chart a place beside what it names, clear of the curves, the cutoff and the others.

The places that a label could take are ranked once, against what does not move. A move only walks down that
ranking to the first that is free.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from engine.arrays import Floats
from ui.plots.frame import Frame
from ui.plots.shapes import Box, Curve, Cutoff, Guide, Mark, Point, Shape
from ui.theme import SMALL, STRONG, metrics
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width

LINE, GRAIN, WIDEST, OVERHANG = 15, 2, 230, 15
NEAR = 13
"""A label farther than this from its point gets a line that leads to it."""
INKED, MISTAKABLE, CROSSED = 7, 70, 400
"""What a place loses, in units of distance: for a grain of ink, nearer another point, and under a moving mark."""
FORM_LOSSES = (0, 6, 150)
_GAPS = (0, 12, 26, 42, 60, 85, 115)
_SLIDES = (0, -0.08, 0.08, -0.18, 0.18, -0.3, 0.3, -0.45, 0.45, -0.6, -0.8)


@dataclass(frozen=True, eq=False)
class Placed:
    lines: tuple[str, ...]
    colour: str
    box: QRectF
    anchor: QPointF
    covers: bool  # some ink, so that it needs a ground of its own

    @cached_property
    def reach(self) -> QRectF:
        """All that it draws on."""
        return self.box.united(QRectF(self.anchor, self.anchor).adjusted(-1, -1, 1, 1)).adjusted(-1, -1, 1, 1)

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


class _Ranking:
    """Each row of `places` is a loss, the ink, a box, an anchor, and which of the `forms` it holds."""

    def __init__(self, forms: list[tuple[str, ...]], colour: str, places: Floats) -> None:
        self._forms, self._colour, self._places = forms, colour, places
        self._made: list[tuple[float, QRectF, Placed]] = []

    def best(self, moving: list[QRectF], taken: list[QRectF]) -> Placed | None:
        least, best = CROSSED if taken else math.inf, None
        for index in range(len(self._places)):
            if index == len(self._made):
                self._made.append(self._make(index))
            loss, spaced, label = self._made[index]
            if loss >= least:
                break
            if not any(map(spaced.intersects, taken)):
                crossed = sum(map(label.box.intersects, moving))
                if loss + CROSSED * crossed < least:
                    least, best = loss + CROSSED * crossed, (label, crossed)
        return best and (replace(best[0], covers=True) if best[1] else best[0])

    def _make(self, index: int) -> tuple[float, QRectF, Placed]:
        loss, ink, left, top, width, height, x, y, form = self._places[index].tolist()
        box = QRectF(left, top, width, height)
        return (
            loss,
            box.adjusted(-3, 0, 3, 0),
            Placed(self._forms[int(form)], self._colour, box, QPointF(x, y), ink > 0),
        )


class Labels:
    def __init__(self, frame: Frame, shapes: Sequence[Shape]) -> None:
        self._frame, rect = frame, frame.rect
        self._room = QRectF(rect.left() + 1, max(rect.top() - 9, 0), rect.width() + OVERHANG, 0)
        self._room.setBottom(rect.bottom())
        ink = np.zeros((int((rect.bottom() + 3 * LINE) / GRAIN) + 2, int(self._room.right() / GRAIN) + 9), np.int32)
        for shape in shapes:
            if isinstance(shape, Curve | Guide):
                x, y = (_along(*frame.path(shape), GRAIN) / GRAIN).astype(np.int64)
                ink[y, x] = 1
            elif isinstance(shape, Point) or (isinstance(shape, Box) and shape.thickness):
                box = self._box_of(shape)
                top, bottom, left, right = (
                    max(int(edge / GRAIN), 0) for edge in (box.top(), box.bottom(), box.left(), box.right())
                )
                ink[top : bottom + 1, left : right + 1] = 3 if isinstance(shape, Point) else 1
        self._ink_before = np.pad(ink.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
        named = [shape for shape in shapes if isinstance(shape, Point) and shape.label]
        self._named = [(frame.x(point.x), frame.y(point.y)) for point in named]
        points_first = sorted(shapes, key=lambda shape: isinstance(shape, Point))[::-1]
        self._still = list(self._rankings(points_first))
        self._moving: tuple[list[Mark], list[_Ranking]] = ([], [])

    def place(self, marks: Sequence[Mark]) -> list[Placed]:
        """The labels of the shapes and the marks. All but the first are left out where they would be in the way."""
        moving = [self._box_of(mark) for mark in marks if isinstance(mark, Point | Cutoff)]
        curves = [_along(*self._frame.path(mark), 6) for mark in marks if isinstance(mark, Curve)]
        named = [mark for mark in marks if getattr(mark, "label", "")]
        if curves or named != self._moving[0]:
            self._moving = named, list(self._rankings(named, np.hstack(curves) if curves else None))
        placed: list[Placed] = []
        for ranking in (*self._moving[1], *self._still):
            if label := ranking.best(moving, [each.box for each in placed]):
                placed.append(label)
        return placed

    def _box_of(self, mark: Point | Box | Cutoff) -> QRectF:
        frame = self._frame
        if isinstance(mark, Box):
            return frame.area(mark)
        if isinstance(mark, Cutoff):
            return QRectF(frame.x(mark.x) - 3, frame.rect.top(), 6, frame.rect.height())
        reach = mark.radius - 1
        return QRectF(frame.x(mark.x) - reach, frame.y(mark.y) - reach, 2 * reach, 2 * reach)

    def _rankings(self, shapes: Iterable[Shape | Mark], curve: Floats | None = None) -> Iterator[_Ranking]:
        for shape in shapes:
            if isinstance(shape, Point) and shape.label:
                anchor = np.array([[self._frame.x(shape.x), self._frame.y(shape.y), 0]])
                yield self._ranking(shape, anchor, shape.radius + 2, _GAPS, curve)
            elif isinstance(shape, Curve | Guide) and shape.label:
                path = _along(*self._frame.path(shape), GRAIN)
                if length := path.shape[1]:
                    is_upright = isinstance(shape, Guide) and shape.x[0] == shape.x[1]  # it cannot slide off the cutoff
                    slides = np.array([slide for slide in _SLIDES if 0 <= shape.at + slide <= 1])
                    x, y = path[:, ((shape.at + slides) * (length - 1)).astype(np.int64)]
                    yield self._ranking(
                        shape,
                        np.column_stack([x, y, np.abs(slides) * 40]),
                        4,
                        _GAPS if is_upright else _GAPS[:2],
                        curve,
                    )

    def _ranking(
        self, shape: Point | Curve | Guide, anchors: Floats, clear: float, gaps: tuple[int, ...], curve: Floats | None
    ) -> _Ranking:
        """Each row of `anchors` is a point that the label may stand beside, and what that loses.

        `curve` has the points of moving curves, which are ink too.
        """
        room = self._room
        forms = _forms(shape.label, min(WIDEST, room.width() - 4))
        offsets = _offsets(tuple((math.ceil(_width(form)) + 4, LINE * len(form)) for form in forms), clear, gaps)
        x, y, loss = anchors.T.repeat(len(offsets), axis=1)
        right, down, width, height, order, form = np.concatenate([offsets] * len(anchors)).T
        left = np.maximum(np.minimum(x + right, room.right() - width), room.left())
        top = np.maximum(np.minimum(y + down, room.bottom() - height), room.top())
        x0, x1, y0, y1 = (np.array([left, left + width, top + 1, top + height - 1]) / GRAIN).astype(np.int64)
        before = self._ink_before
        ink = before[y1 + 1, x1 + 1] - before[y0, x1 + 1] - before[y1 + 1, x0] + before[y0, x0]
        if curve is not None:
            across, down = (curve[0] - left[:, None], curve[1] - top[:, None])
            ink = ink + 3 * ((across > 0) & (across < width[:, None]) & (down > 0) & (down < height[:, None])).sum(1)
        loss = loss + order + INKED * ink + 25 * (ink > 0)
        if self._named:  # a label that stands nearer to another point would be taken for that one's
            others = np.array(self._named)[:, :, None]
            own, *rest = (
                np.hypot(across - np.clip(across, left, left + width), up - np.clip(up, top, top + height))
                for across, up in ((x, y), *others)
            )
            loss += MISTAKABLE * (np.min(rest, axis=0) < np.minimum(own, 2 * NEAR) - 1)
        places = np.array([loss, ink, left, top, width, height, x, y, form]).T
        return _Ranking(forms, shape.colour, places[loss.argsort(kind="stable")])


@lru_cache(maxsize=256)
def _forms(label: str, widest: float) -> list[tuple[str, ...]]:
    """On one line if that fits, on its own lines, and as a last resort its first line alone."""
    own, joined = label.split("\n")[:3], label.replace("\n", " · ")
    cut = tuple(metrics(SMALL, STRONG).elidedText(text, Qt.TextElideMode.ElideRight, widest) for text in own)
    return [(joined,) if _width((joined,)) <= widest else cut, cut, cut[:1]] if len(own) > 1 else [cut]


def _width(lines: tuple[str, ...]) -> float:
    return max(text_width(text, SMALL, STRONG) for text in lines)


@lru_cache(maxsize=256)
def _offsets(sizes: tuple[tuple[int, int], ...], clear: float, gaps: tuple[int, ...]) -> Floats:
    """The boxes around an anchor: corner, size, loss and form. Below and to the right is liked best."""
    rows = []
    for form, (width, height) in enumerate(sizes):
        for gap in gaps:
            sides = (clear, -clear - width)
            for down in (clear / 2 + gap, -clear / 2 - gap - height):
                rows += [(right, down, width, height, gap, form) for right in sides]
            for down in (clear + gap, -clear - gap - height):
                shares = (0.5, 0.2, 0.8)
                rows += [(-width * share, down, width, height, gap + 4, form) for share in shares]
            sides = (clear + 1 + gap, -clear - 1 - gap - width)
            rows += [(right, -height / 2, width, height, gap + 2, form) for right in sides]
            if gap:
                downs = (clear / 2, -clear / 2 - height)
                rows += [(right, down, width, height, gap + 8, form) for right in sides for down in downs]
    offsets = np.array(rows, np.float64)
    offsets[:, 4] += np.array(FORM_LOSSES)[offsets[:, 5].astype(np.int64)]
    return offsets


def _along(x: Floats, y: Floats, step: float) -> Floats:
    """Two rows, x and y, of points about `step` apart on a line."""
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    if len(x) < 2:
        return np.array([x, y])
    length = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    steps = np.arange(0, length[-1] + step, step)
    return np.array([np.interp(steps, length, x), np.interp(steps, length, y)])
