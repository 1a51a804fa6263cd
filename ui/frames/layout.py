"""Where the parts of a scene go in a frame. Lengths are units, of which the frame's short side has `SIDE`."""

from dataclasses import dataclass
from itertools import combinations

from PySide6.QtCore import QRectF, QSizeF

from engine.analysis.work import CURVES, RATES, Scene
from engine.teaching.continuity import Continuity
from engine.text.catalogue import speech
from ui.panels.rates import CLINICAL_RATES, shown_rates

SIDE = 720
FOR_ALL_PANELS = 1130
MARGIN, GAP = 36, 18
ROOMY = 290
LOGO = QSizeF(150, 36)
ALONE = Continuity()
WIDE = 1.25
"""From this ratio of width to height, panels stand side by side."""
WIDTHS = {"tiles": 1.0, "cost": 1.25, "by-cutoff": 1.25, "tab": 3.0}
"""Beside one another; the others have 1."""
ANY_RATES = frozenset((*RATES, *CLINICAL_RATES))
Block = tuple[str, ...]
"""One panel, or rates above one another."""


@dataclass(frozen=True)
class Room:
    """What a frame's scenes share, so that its panels hold still from one to the next."""

    width: float
    height: float
    has_captions: bool = False  # a band is kept for them
    is_bare: bool = False  # one panel alone, close to the edges
    keeps_all: bool = False  # every panel, side by side, whatever the shape

    @property
    def is_wide(self) -> bool:
        return self.keeps_all or self.width >= WIDE * self.height

    @property
    def is_tall(self) -> bool:
        return not self.keeps_all and self.height >= WIDE * self.width

    @property
    def caption_size(self) -> int:
        return 40 if self.is_tall else 31


def lay_out(scene: Scene, room: Room, notes: int = 0, story: Continuity = ALONE) -> dict[str, QRectF]:
    """By the names of its parts, and "caption", "title", "notes" and "logo". What is left out leaves its room."""
    margin = MARGIN / 2 if room.is_bare else MARGIN
    free = QRectF(0, 0, room.width, room.height).adjusted(margin, margin * 0.7, -margin, -margin * 0.7)
    if room.is_tall and not room.is_bare:  # a phone's own buttons cover both ends
        free.adjust(0, 40, 0, -40)
    rects, parts = {}, parts_of(scene)
    if story.brand.logo:
        rects["logo"] = QRectF(free.right() - LOGO.width(), free.bottom() - LOGO.height(), LOGO.width(), LOGO.height())
        rects["logo"].translate(0, margin * 0.4)
        free.setBottom(rects["logo"].top() - 2)
    if scene.is_title:
        return {"title": free, **rects}

    def take(name: str, height: float) -> None:
        rects[name] = QRectF(free.left(), free.top(), free.width(), height)
        free.setTop(free.top() + height + (24 if room.is_tall else 12 if name == "caption" else 4))

    if room.has_captions and scene.caption:
        take("caption", 60 if room.is_bare else 82 if room.is_wide else 212 if room.is_tall else 122)
    if "headline" in parts:
        take("headline", 42 if room.is_wide else 104 if room.is_tall else 62)
    if notes:
        height = notes * (22 if room.is_wide else 44)
        rects["notes"] = QRectF(free.left(), free.bottom() - height, free.width(), height)
        free.setBottom(free.bottom() - height - 6)
    blocks = _in_order(_blocks(scene, room), story.order)
    if "dots" in parts:
        share = 1 if not blocks else 0.48 if scene.show and {"tab", *CURVES} & set(parts) else 0.55
        if blocks == [("tab",)] and not room.is_wide:
            share = 0.38 if room.is_tall else 0.48
        rects["dots"] = QRectF(
            free.left(), free.top(), free.width(), free.height() * share - (GAP / 2 if blocks else 0)
        )
        free.setTop(rects["dots"].bottom() + GAP)
    for block, rect in zip(blocks, _rooms(blocks, free, room.is_wide, "dots" in parts), strict=True):
        is_broad = room.is_wide and len(blocks) == 1
        across = len(block) if is_broad and rect.width() > 3 * rect.height() else 1 + (is_broad and len(block) > 2)
        lines = [block[at : at + across] for at in range(0, len(block), across)]
        gap = 1.5 * GAP if rect.height() > ROOMY * len(lines) else 4  # a bar must be seen to be its own rate's
        for line, band in zip(lines, shared(rect, [1] * len(lines), False, gap), strict=True):
            rects |= dict(zip(line, shared(band, [1] * len(line), True, 2 * GAP), strict=True))
    return rects


def parts_of(scene: Scene) -> tuple[str, ...]:
    """The Outcomes tab is its panels. With clinical words, the four rates are those that the window shows."""
    tab = ("tiles", *RATES, "cost") if scene.settings.display.view == "outcomes" else ("tab",)
    parts = tuple(dict.fromkeys(each for part in scene.parts for each in (tab if part == "tab" else (part,))))
    is_pointed_at = any(callout.part in RATES and callout.part not in CLINICAL_RATES for callout in scene.callouts)
    if not speech().is_clinical or is_pointed_at or not set(RATES) <= set(parts):
        return parts
    rates = iter(shown_rates(CLINICAL_RATES, scene.settings))
    return tuple(next(rates) if part in RATES else part for part in parts)


def _rooms(blocks: list[Block], free: QRectF, is_wide: bool, has_dots: bool) -> list[QRectF]:
    if is_wide and len(blocks) == 3 and not has_dots:  # abreast, each would be twice as high as wide
        left, right = shared(free, [1, 1.2], True, 2 * GAP)
        return [*shared(left, [1, 1], False, GAP), right]
    return shared(free, [WIDTHS.get(block[0], 1) if is_wide else 1 for block in blocks], is_wide, 2 * GAP)


def _blocks(scene: Scene, room: Room) -> list[Block]:
    """A narrow frame has room for one under the dots: that which the scene points at, or else the one added last."""
    parts, lit = (
        [part for part in parts_of(scene) if part not in ("headline", "dots")],
        scene.settings.display.spotlight,
    )
    has_own_column = scene.show is not None and len(parts) <= 3
    rates = tuple(part for part in parts if part in ANY_RATES and not (part == lit and has_own_column))
    blocks = list(dict.fromkeys(rates if part in rates else (part,) for part in parts))
    most = len(blocks) if room.is_wide else 1 if "dots" in scene.parts else 3 if room.is_tall else 2
    wanted = [*(callout.part for callout in scene.callouts), lit if lit in parts or not lit else "tiles"]
    by_turn = blocks if scene.show is None else blocks[::-1]
    kept = sorted(by_turn, key=lambda block: (scene.withheld.issuperset(block), set(block).isdisjoint(wanted)))[:most]
    return [block for block in blocks if block in kept]


def _in_order(blocks: list[Block], order: tuple[str, ...]) -> list[Block]:
    """Arrange the blocks as the story has them. Panels that it does not name stay as they are."""
    if not all(part in order for block in blocks for part in block):
        return blocks
    return sorted((tuple(sorted(block, key=order.index)) for block in blocks), key=lambda block: order.index(block[0]))


def shared(whole: QRectF, weights: list[float], is_row: bool, gap: float) -> list[QRectF]:
    length = (whole.width() if is_row else whole.height()) - gap * (len(weights) - 1)
    rects, at = [], 0.0
    for weight in weights:
        size = length * weight / sum(weights)
        rect = QRectF(at, 0, size, whole.height()) if is_row else QRectF(0, at, whole.width(), size)
        rects.append(rect.translated(whole.topLeft()))
        at += size + gap
    return rects


def part_way(first: QRectF, last: QRectF, share: float) -> QRectF:
    corner = first.topLeft() + (last.topLeft() - first.topLeft()) * share
    return QRectF(corner, first.size() + (last.size() - first.size()) * share)


def crossing(ways: dict[str, tuple[QRectF, QRectF]]) -> set[str]:
    """The parts that would run into an earlier one on their way from one place to another."""
    found: set[str] = set()
    for (first, way), (second, other) in combinations(ways.items(), 2):
        meets = (part_way(*way, step / 10).intersects(part_way(*other, step / 10)) for step in range(1, 10))
        if first not in found and any(meets):
            found.add(second)
    return found
