"""What a document is made of: text, tables and pictures, for `ui.export.paper` to flow.

Text may carry the emphasis of `engine.text.markup`, and is otherwise only ever text. Empty text takes no room.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from PySide6.QtCore import QPointF, QRectF

from ui.export.paper import PAPER, Block, Draw, Strip, height_of
from ui.export.table_widths import CELL_GAP, Fitted, fitted
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG
from ui.widgets.canvas import Canvas, Colour
from ui.widgets.panel import Painted
from ui.widgets.text import set_text
from ui.wording.tables import Fact, Table

LEADING = 1.4
CELL_AIR = 3


def text(
    words: str,
    size: int = BODY,
    colour: str = "ink",
    weight: int = REGULAR,
    above: float = 6,
    align: float = 0,
    leading: float = LEADING,
) -> Block:
    """A paragraph, which leaves no single line behind at a page break. `align` is 0 for left and 1 for right."""

    def set_at(width: float) -> list[Strip]:
        if not words:
            return []
        layout, _ = set_text("\n".join(words.splitlines()), PAPER, size, width, weight)
        height, last = size * leading, layout.lineCount() - 1

        def strip(index: int) -> Strip:
            def draw(canvas: Canvas, x: float, y: float) -> None:
                line = layout.lineAt(index)
                canvas.painter.setPen(canvas.colour(colour))
                left, top = align * (width - line.naturalTextWidth()), (height - line.height()) / 2 - line.y()
                line.draw(canvas.painter, QPointF(x + left, y + top))

            return Strip(height, draw, 0 if index else above, holds_next=index < last and index in (0, last - 1))

        return [strip(index) for index in range(last + 1)]

    return set_at


def title(words: str, above: float = 0) -> Block:
    return text(words, 24, weight=BOLD, above=above, leading=1.22)


def heading(words: str, above: float = 18) -> Block:
    return together(text(words, LARGE, weight=STRONG, above=above), holds_next=True)


def bullet(words: str, size: int = SMALL, above: float = 3) -> Block:
    def dot(canvas: Canvas, x: float, y: float) -> None:
        canvas.dot(x + 4, y + size * LEADING / 2, 1.8, "ink")

    def set_at(width: float) -> list[Strip]:
        lines = _indented(text(words, size, above=above), 15)(width)
        return [*(_over(dot, line) for line in lines[:1]), *lines[1:]]

    return set_at


def barred(block: Block, colour: Colour) -> Block:

    def set_at(width: float) -> list[Strip]:
        def with_bar(strip: Strip, air: float) -> Strip:
            return _over(lambda canvas, x, y: canvas.box(QRectF(x, y - air, 3, strip.height + air), colour), strip)

        return [with_bar(strip, strip.above if n else 0) for n, strip in enumerate(_indented(block, 13)(width))]

    return set_at


def boxed(*blocks: Block, fill: Colour | None = None, above: float = 12, pad: float = 14) -> Block:
    """Set blocks on a tinted background, and on one page if they fit."""
    ground = fill or PAPER.tint("tn", 0.12)

    def set_at(width: float) -> list[Strip]:
        def on_ground(strip: Strip) -> Strip:
            def draw(canvas: Canvas, x: float, y: float) -> None:
                # The overlap leaves no hairline between two strips.
                canvas.box(QRectF(x, y, width, strip.above + strip.height + 1), ground)
                strip.draw(canvas, x + pad, y + strip.above)

            return Strip(strip.above + strip.height, draw, holds_next=True)

        inner, edge = _opening(stack(*blocks)(width - 2 * pad), 0), on_ground(_air(pad * 0.75))
        return inner and [replace(edge, above=above), *map(on_ground, inner), replace(edge, holds_next=False)]

    return set_at


def rule(above: float = 8, colour: str = "border") -> Block:
    return lambda width: [
        Strip(1, lambda canvas, x, y: canvas.line(x, y, x + width, y, colour), above, holds_next=True)
    ]


def gap(height: float) -> Block:
    return lambda _: [_air(height)]


def new_page() -> Block:
    return lambda _: [replace(_air(0), starts_page=True, holds_next=True)]


def stack(*blocks: Block) -> Block:
    return lambda width: [strip for block in blocks for strip in block(width)]


def together(*blocks: Block, holds_next: bool = False) -> Block:
    """Keep blocks on one page if they fit."""

    def set_at(width: float) -> list[Strip]:
        strips = stack(*blocks)(width)
        return [replace(strip, holds_next=holds_next or strip is not strips[-1]) for strip in strips]

    return set_at


def beside(*columns: Block, shares: Sequence[float] = (), between: float = 24, above: float = 0) -> Block:
    """Side by side, as one strip: for what is surely shorter than a page."""

    def set_at(width: float) -> list[Strip]:
        parts, room = shares or [1] * len(columns), width - between * (len(columns) - 1)
        widths = [room * part / sum(parts) for part in parts]
        stacks = [_opening(column(each), 0) for column, each in zip(columns, widths, strict=True)]

        def draw(canvas: Canvas, x: float, y: float) -> None:
            for left, strips in zip(_lefts(widths, between), stacks, strict=True):
                for index, strip in enumerate(strips):
                    strip.draw(canvas, x + left, y + height_of(strips[:index]) + strip.above)

        return [Strip(max(map(height_of, stacks)), draw, above)]

    return set_at


def figures(facts: Sequence[Fact], above: float = 12, size: int = 22) -> Block:
    """Large figures side by side, each between its label and its note."""
    between = 24

    def set_at(width: float) -> list[Strip]:
        each = (width + between) / len(facts) - between
        labels = [text(fact.label, SMALL, "muted", above=0) for fact in facts]
        heights = [height_of(label(each)) for label in labels]
        columns = (
            stack(
                gap(max(heights) - height),
                label,
                text(fact.value, size, fact.style or "ink", BOLD, 1, leading=1.25),
                text(fact.note, SMALL, "muted", above=1, leading=1.3),
            )
            for fact, label, height in zip(facts, labels, heights, strict=True)
        )
        return beside(*columns, between=between, above=above)(width)

    return set_at if facts else stack()


def entry(*cells: Block, widths: Sequence[float], above: float = 4) -> Block:
    """Text of one size side by side, line for line. The last cell takes the width that is left."""

    def set_at(width: float) -> list[Strip]:
        every = [*widths, width - sum(widths) - CELL_GAP * len(widths)]
        return _opening(_line_for_line(cells, every), above)

    return set_at


def table(content: Table, size: int = SMALL, above: float = 4) -> Block:
    """Set a table whose cells wrap and whose head is repeated on each page. A "strong" row is tinted."""
    return lambda width: stack(*(_grid(part, size, above) for part in fitted(content, size, width)))(width)


def _grid(part: Fitted, size: int, above: float) -> Block:
    content, widths = part.table, part.widths

    def set_at(width: float) -> list[Strip]:
        def lines(cells: Sequence[str], style: str, note: str = "", is_head: bool = False) -> list[Strip]:
            ink = style if style in ("good", "bad", "muted") else "ink"
            weight = STRONG if style in ("strong", "good", "bad") else REGULAR
            blocks = [
                text(cell, size, "muted", above=0, leading=1.3)
                if 0 < place < content.text_columns
                else text(cell, size, ink, weight, 0, place >= content.text_columns, 1.3)
                for place, cell in enumerate(cells)
            ]
            under = text(note, size - 1, "muted", above=0, leading=1.3)(width)
            return [_air(CELL_AIR), *_line_for_line(blocks, widths, is_head), *under, _air(CELL_AIR)]

        def tinted(strip: Strip) -> Strip:
            height, tint = strip.height + 0.5, PAPER.chosen
            return _over(lambda canvas, x, y: canvas.box(QRectF(x - 5, y, width + 10, height), tint), strip)

        head = [replace(strip, holds_next=True) for strip in lines(content.columns, "muted", is_head=True)]
        head += rule(0, "muted")(width)
        strips = _opening(head, above)
        for index, row in enumerate(content.rows):
            is_held = index < len(content.rows) - 1 and index in (0, len(content.rows) - 2)
            body = lines(row.cells, row.style, part.notes[index])
            body = [*(map(tinted, body) if row.style == "strong" else body), *rule(0)(width)]
            strips += [replace(each, head=tuple(head), holds_next=is_held or each is not body[-1]) for each in body]
        return strips

    return set_at


def picture(height: float, draw: Callable[[Canvas], object], above: float = 6) -> Block:
    """`draw` gets a canvas of the picture's own size."""

    def set_at(width: float) -> list[Strip]:
        def draw_at(canvas: Canvas, x: float, y: float) -> None:
            canvas.painter.save()
            canvas.painter.translate(x, y)
            draw(Canvas(canvas.painter, PAPER, width, height))
            canvas.painter.restore()

        return [Strip(height, draw_at, above)]

    return set_at


def painted(height: float, make: Callable[[], Painted], above: float = 6) -> Block:
    """One of the window's own widgets, as vectors. Its store should have the theme `PAPER`."""

    def draw(canvas: Canvas) -> None:
        widget = make()
        results = widget.store.results
        widget.present(results)
        widget.draw_still(canvas, results)
        widget.draw(canvas, results)
        widget.deleteLater()

    return picture(height, draw, above)


def _air(height: float) -> Strip:
    return Strip(height, lambda *_: None)


def _opening(strips: list[Strip], above: float) -> list[Strip]:
    return [*(replace(first, above=above) for first in strips[:1]), *strips[1:]]


def _over(under: Draw, strip: Strip) -> Strip:
    return replace(strip, draw=lambda canvas, x, y: (under(canvas, x, y), strip.draw(canvas, x, y)))


def _indented(block: Block, indent: float) -> Block:
    def moved(strip: Strip) -> Strip:
        return replace(strip, draw=lambda canvas, x, y: strip.draw(canvas, x + indent, y))

    return lambda width: [moved(strip) for strip in block(width - indent)]


def _lefts(widths: Sequence[float], between: float) -> list[float]:
    return list(accumulate((width + between for width in widths[:-1]), initial=0.0))


def _line_for_line(cells: Sequence[Block], widths: Sequence[float], ends_level: bool = False) -> list[Strip]:
    """With `ends_level` the cells' last lines are level, and otherwise their first."""
    order = -1 if ends_level else 1
    columns = [cell(width)[::order] for cell, width in zip(cells, widths, strict=True)]
    levels = list(zip_longest(*columns, fillvalue=_air(0)))[::order]

    def strip(level: tuple[Strip, ...]) -> Strip:
        placed = list(zip(_lefts(widths, CELL_GAP), level, strict=True))
        return Strip(
            max(each.height for each in level),
            lambda canvas, x, y: [each.draw(canvas, x + left, y) for left, each in placed],
            holds_next=level is not levels[-1],
        )

    return [strip(level) for level in levels]
