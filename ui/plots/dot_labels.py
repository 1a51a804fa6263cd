"""The counts that are written among the dots: what an edge hides, the capacity, and what each gathered block holds."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.arrays import Bools
from engine.counting.outcomes import CELLS, Outcomes
from engine.geometry.dot_settings import CUT, SPLIT
from engine.geometry.dots import round_scales
from engine.text.sentences import tr
from ui.plots.swarm import DotLayout
from ui.theme import BODY, BOLD, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording.dots import block_count, class_nouns, more_beyond_edge, one_dot
from ui.wording.outcomes import cell_name

PILL_HEIGHT, PILL_PADDING = 20, 9
FEW_FLAGGED_DOTS, CLOSE_UP_DOTS, CLOSE_UP_PITCH = 10, 60, 10


@dataclass(frozen=True)
class Pill:
    box: QRectF
    text: str


@dataclass(frozen=True)
class Capacity:
    x: float
    label: Pill


def place_capacity(dots: DotLayout, results: Results, cutoff_x: float, width: float) -> Capacity | None:
    """Its label is on the right of its line, unless the edge or the cutoff is in the way."""
    full, chosen = results.plan.policies.full_list, results.settings
    if (
        full is None
        or results.tiers
        or chosen.display.gathered
        or not 0 <= dots.axis.place(full.cutoff, full.row) <= 1.001
    ):
        return None
    x, text = dots.x_of(full.cutoff, full.row), tr("capacity {count}", count=chosen.assumptions.capacity)
    across = text_width(text, SMALL, STRONG) + 8
    is_right = x + across + 6 < width and (x < across + 6 or not x + 3 < cutoff_x < x + across + 3)
    y = dots.rect.bottom() - (44 if dots.piles[1].runs_off else 20)
    return Capacity(x, Pill(QRectF(x + 3 if is_right else x - across - 3, y, across, 17), text))


def draw_capacity(canvas: Canvas, dots: DotLayout, capacity: Capacity) -> None:
    box = capacity.label.box
    canvas.line(capacity.x, dots.rect.top(), capacity.x, dots.rect.bottom(), "muted", dashed=True)
    if canvas.needs(box):
        canvas.box(box, canvas.theme.veil("card", 0.85), 4)
        canvas.text(box.left() + 4, box.center().y(), capacity.label.text, "muted", SMALL, STRONG)


def edge_pills(dots: DotLayout, results: Results, lines: list[float]) -> list[Pill]:
    """One on each side of the cutoff, so that neither outcome looks smaller than it is without saying so."""
    chosen, split = results.settings, results.display.built(SPLIT)
    if chosen.display.gathered or 0 < split < 1 or (split and not (dots.piles[0].runs_off or dots.piles[1].runs_off)):
        return []
    is_by_the_names = dots.rect.bottom() - dots.line(results) < PILL_HEIGHT + 42
    words, everywhere = results.words, (dots.rect.left() if is_by_the_names else 4.0, dots.rect.right() + 22)
    if not split:
        heights, per_dot = dots.piled.plain_heights, dots.piles[0].per_dot
        rows = dots.dots.room.rows(dots.dots.pitch)
        hidden = int(np.maximum(heights - rows, 0).sum()) * per_dot
        texts = more_beyond_edge(hidden, words.cases, per_dot, True)
        return [_pill(dots, texts, heights > rows, everywhere, True)] if hidden else []
    pills = []
    for side, (pile, flagged) in enumerate(zip(dots.piles, dots.flagged(results), strict=True)):
        if not pile.runs_off:
            continue
        x, (left, right) = lines[side - 1], pile.beyond_edge(flagged)
        parts = [(left, (everywhere[0], x - 6)), (right, (x + 6, everywhere[1]))]
        taken = 0.0
        for hidden, (start, end) in parts if chosen.display.built(CUT) else [(left + right, everywhere)]:
            if hidden:
                seen = pile.cases_seen if hidden == left + right else None
                texts = more_beyond_edge(hidden, class_nouns(words)[side], pile.per_dot, not side, seen)
                pills.append(_pill(dots, texts, pile.heights > pile.rows, (max(start, taken), end), not side))
                taken = pills[-1].box.right() + 4
        if len(pills) > 1 and (overlap := pills[-2].box.intersected(pills[-1].box).width()):
            pills[-2].box.translate(-overlap - 4, 0)
    return pills


def draw_pills(canvas: Canvas, pills: list[Pill]) -> None:
    for pill in pills:
        canvas.box(pill.box, "card", PILL_HEIGHT / 2, canvas.pen("tn"))
        middle = pill.box.center()
        canvas.text(middle.x(), middle.y(), pill.text, "ink", SMALL, STRONG, "centre", digits=True)


def label_heights(dots: DotLayout, results: Results) -> list[float]:
    """The y of the counts above the blocks, and of those below."""
    blocks, line = dots.blocks(results), dots.line(results)
    above, below = ((rows * blocks.pitch + blocks.room.gap) / dots.unit + 11 for rows in blocks.rows)
    return [line - above, line + below]


def draw_block_labels(canvas: Canvas, dots: DotLayout, results: Results, divider: float, lit: tuple[str, ...]) -> None:
    blocks, (tp, fp) = dots.blocks(results), dots.flagged(results)
    told, true = blocks.counts((tp, fp)), Outcomes(tp, fp, blocks.cases[0] - tp, blocks.cases[1] - fp)
    for index, cell in enumerate(CELLS):
        is_left, y = index > 1, label_heights(dots, results)[index % 2]
        number, name = block_count(told.count(cell), true.count(cell)), cell_name(results, cell)
        used = text_width(number, LARGE, BOLD, True) + 5
        room = (divider - dots.rect.left() if is_left else canvas.width - divider) - 10 - used
        x = divider - 8 - used - min(text_width(name, BODY, STRONG), room) if is_left else divider + 8
        canvas.text(x, y, number, "ink" if cell in lit else "muted", LARGE, BOLD, digits=True)
        canvas.text(x + used, y + 0.7, name, "muted", BODY, STRONG, room=room)
    if blocks.per_dot > 1 and told.flagged and sum(blocks.flagged_dots((tp, fp))) < FEW_FLAGGED_DOTS:
        _draw_close_up(canvas, dots, results, divider, told)


def _draw_close_up(canvas: Canvas, dots: DotLayout, results: Results, divider: float, told: Outcomes) -> None:
    """Show the flagged cases again at a finer scale, where they are too few to make blocks at that of the whole."""
    per_dot = next(each for each in round_scales() if told.flagged <= CLOSE_UP_DOTS * each)
    colours = [cell for cell in ("tp", "fp") for _ in range(math.ceil(told.count(cell) / per_dot - 0.5))]
    across = max(int(min(canvas.width - divider - 40, 190) / CLOSE_UP_PITCH), 1)
    height = 44 + math.ceil(len(colours) / across) * CLOSE_UP_PITCH
    above, below = label_heights(dots, results)
    line = dots.line(results)
    top = line + 16 if below - line > line - above else line - 16 - height
    box = QRectF(divider + 14, top, across * CLOSE_UP_PITCH + 16, height)
    if per_dot >= dots.blocks(results).per_dot or box.top() < above + 10 or box.bottom() > below - 10:
        return
    canvas.box(box, "card", 8, canvas.pen("tn"))
    canvas.text(box.left() + 8, top + 12, tr("The flagged, close up"), "ink", SMALL, STRONG, room=box.width() - 16)
    canvas.text(box.left() + 8, top + 27, one_dot(results.words, per_dot), "muted", SMALL, room=box.width() - 16)
    for index, colour in enumerate(colours):
        down, along = divmod(index, across)
        canvas.dot(box.left() + 13 + along * CLOSE_UP_PITCH, top + 43 + down * CLOSE_UP_PITCH, 4, colour)


def _pill(dots: DotLayout, texts: list[str], runs_off: Bools, span: tuple[float, float], at_top: bool) -> Pill:
    """The longest of `texts` that fits the span, over the middle of the columns that run off."""
    start, end = span
    for text in texts:
        width = text_width(text, SMALL, STRONG, True) + 2 * PILL_PADDING
        if width <= end - start:
            break
    right, left = (min(max(dots.point(x, 0).x(), start), end) for x in dots.dots.column_x[runs_off][[0, -1]].tolist())
    x = (left + right - width) / 2
    if right - left < 40:  # beside a thin spike, which it would hide
        x = right + 8 if right + 8 + width <= end else left - 8 - width
    x = min(max(min(x, end - width), start), dots.rect.right() + 22 - width)
    y = dots.rect.top() + 3 if at_top else dots.rect.bottom() - PILL_HEIGHT - 4
    return Pill(QRectF(x, y, width, PILL_HEIGHT), text)
