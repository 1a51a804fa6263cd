"""The cutoffs among the dots: their lines, their handles, and the words beside those."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.swarm import AXIS_BAND, DotLayout
from ui.theme import BODY, BOLD, LARGE, REGULAR, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import block_moral, to_a_person

HEIGHT, TOP, BESIDE, RING, ARROW = 26, 4, 10, 4, 20
_LOOKS = (("ink", LARGE), ("review", BODY))


@dataclass(frozen=True)
class Caption:
    left: float
    width: float
    text: str
    colour: str
    weight: int
    has_digits: bool = False


@dataclass(frozen=True)
class Handles:
    """Each list has the cutoff's, and then the review cutoff's if there is one."""

    lines: list[float]  # on the axis
    texts: list[str]
    boxes: list[QRectF]
    divider: float  # between the flagged dots and the others, which takes the handle off the axis when they gather
    captions: list[Caption]

    @property
    def areas(self) -> list[QRectF]:
        """All that is drawn, but for the lines."""
        first, *rest = (box.adjusted(-RING, -RING, RING, RING) for box in self.boxes)
        for caption in self.captions:
            first |= QRectF(caption.left, TOP, caption.width, HEIGHT)
        return [first, *rest]


def place_handles(dots: DotLayout, results: Results, places: int, width: float) -> Handles:
    stops = [(results.settings.cutoff, results.current.row)]
    texts = [numbers.cutoff(results.settings.cutoff)]
    if tiers := results.tiers:
        stops.append((tiers.review_cutoff, results.sweep.row_at(tiers.review_cutoff)))
        texts.append(tr("review {cutoff}", cutoff=numbers.cutoff(tiers.review_cutoff)))
    lines = [dots.x_of(*stop) for stop in stops]
    divider = dots.divider(results, lines[0])
    boxes: list[QRectF] = []
    for x, (cutoff, _), text, (_, size) in zip((divider, *lines[1:]), stops, texts, _LOOKS, strict=False):
        spare = "0" * max(places - numbers.places_of(cutoff or 0), 0)  # so that the handle holds still in a drag
        across = max(text_width(text + spare, size, BOLD, True) + 48, 92)
        top, height = (dots.rect.bottom() + 1, AXIS_BAND - 3) if boxes else (TOP, HEIGHT)
        middle = round(min(max(x, RING + across / 2), width - across / 2 - RING) * dots.unit) / dots.unit
        boxes.append(QRectF(middle - across / 2, top, across, height))
    return Handles(lines, texts, boxes, divider, _captions(dots, results, boxes[0], width))


def draw_lines(canvas: Canvas, dots: DotLayout, results: Results, handles: Handles) -> None:
    review, gathered = handles.lines[1:], results.display.gathered
    bottom = dots.rect.bottom() + (0 if review else (dots.band - 4) * gathered)
    for x in review if gathered < 1 else ():
        canvas.line(x, max(bottom * gathered, TOP + HEIGHT), x, bottom + 2, "review", 2)
    end = bottom if dots.has_axis or gathered else canvas.height
    canvas.line(handles.divider, TOP + HEIGHT - 2, handles.divider, end, "ink", 2)


def draw_handles(canvas: Canvas, handles: Handles, focused: int | None) -> None:
    for index, (box, text) in enumerate(zip(handles.boxes, handles.texts, strict=True)):
        x, y, width, height = box.center().x(), box.center().y(), box.width(), box.height()
        canvas.badge(x, y, width + 2 * RING, height + 2 * RING, draw_grip, width, height, index, index == focused)
        canvas.text(x, y, text, "card", _LOOKS[index][1], BOLD, "centre", digits=True)
    for each in handles.captions:
        canvas.text(each.left, TOP + HEIGHT / 2, each.text, each.colour, BODY, each.weight, digits=each.has_digits)


def draw_grip(canvas: Canvas, x: float, y: float, width: float, height: float, index: int, is_focused: bool) -> None:
    box, radius = QRectF(x - width / 2, y - height / 2, width, height), height / 2
    if is_focused:
        air = 2 if index else 3
        canvas.box(box.adjusted(-air, -air, air, air), None, radius + air, canvas.pen("tn", 1.5))
    canvas.box(box, _LOOKS[index][0], radius)
    if canvas.theme.is_for_export:  # a figure cannot be dragged
        return
    canvas.text(box.left() + 12, y - 1, "‹", "card", LARGE, BOLD, "centre")
    canvas.text(box.right() - 12, y - 1, "›", "card", LARGE, BOLD, "centre")


def arrow_at(handle: QRectF, x: float) -> int:
    """Return -1 on a handle's left arrow, 1 on its right one, and 0 on the number between them."""
    return (x > handle.right() - ARROW) - (x < handle.left() + ARROW)


def _captions(dots: DotLayout, results: Results, handle: QRectF, width: float) -> list[Caption]:
    """Each goes on the first of its sides that has room, or is left out."""
    captions, left, right = [], handle.left() - BESIDE, handle.right() + BESIDE

    def put(text: str, colour: str, weight: int, sides: tuple[str, ...], has_digits: bool = False) -> bool:
        nonlocal left, right
        across = text_width(text, BODY, weight, has_digits)
        side = next((side for side in sides if across + 4 <= (left if "left" in side else width - right)), None)
        if side is None:
            return False
        x = {"left": left - across, "right": right, "far left": 8, "far right": width - across - 4}[side]
        captions.append(Caption(x, across, text, colour, weight, has_digits))
        left, right = (x - 2 * BESIDE, right) if "left" in side else (left, x + across + 2 * BESIDE)
        return True

    put(tr("act →") if results.tiers else tr("flagged →"), "ink", STRONG, ("right",))
    if results.tiers:
        shown, chosen = dots.shown, results.settings
        seen, acted = (
            dots.ledger.outcomes(shown.row_at(each)).flagged for each in (chosen.review_cutoff, chosen.cutoff)
        )
        put(to_a_person(seen - acted), "review", STRONG, ("left", "right"), has_digits=True)
        return captions
    put(tr("not flagged"), "muted", REGULAR, ("left",))
    if results.display.gathered == 1:
        blocks = dots.blocks(results)
        morals = block_moral(
            results.words, blocks.counts(dots.flagged(results)), blocks.out_of, results.display.spotlight
        )
        any(put(text, "ink", STRONG, ("far left", "far right"), has_digits=True) for text in morals)
    return captions
