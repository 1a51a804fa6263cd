"""A live table drawn to fill a frame. A narrow frame breaks it into bands of columns, each with the rows' names."""

from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QRectF, QSizeF

from engine.text.sentences import tr_n
from ui.theme import SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.table import MARGIN, LiveTable, on_two_lines

HEAD, BETWEEN = 34, 14
ROW_HEIGHTS = (20, 48)
LEAST_ZOOM = 0.75
MOST_BANDS = 3


@dataclass(frozen=True)
class Setting:
    """Lengths are the table's own, which `zoom` turns into the frame's."""

    bands: list[dict[int, float]]  # the columns' widths, by their places
    rows: int  # how many are shown
    row_height: float
    zoom: float
    height: float


def set_table(widths: list[float], count: int, room: QSizeF, may_break: bool, most_zoom: float) -> Setting:
    """As large as it can be. Rows that could be had only in illegible type are left out, and counted."""

    def widest(bands: list[dict[int, float]]) -> float:
        return max(sum(band.values()) for band in bands)

    def zoom_of(bands: list[dict[int, float]]) -> float:
        height = len(bands) * (HEAD + BETWEEN + count * ROW_HEIGHTS[0]) - BETWEEN
        return min(room.width() / widest(bands), room.height() / height, most_zoom)

    ways = (_banded(widths, number) for number in range(1, (MOST_BANDS if may_break else 1) + 1))
    bands = max(ways, key=lambda each: zoom_of(each) / 1.15 ** len(each))  # a break must be worth it
    zoom = min(max(zoom_of(bands), LEAST_ZOOM), room.width() / widest(bands))
    for_rows = (room.height() / zoom + BETWEEN) / len(bands) - HEAD - BETWEEN
    lines = max(min(count, int(for_rows / ROW_HEIGHTS[0] + 1e-6)), 1)
    row_height = min(max(for_rows / lines, ROW_HEIGHTS[0]), ROW_HEIGHTS[1])
    height = len(bands) * (HEAD + BETWEEN + lines * row_height) - BETWEEN
    return Setting(bands, count if lines == count else lines - 1, row_height, zoom, height)


def draw_table(canvas: Canvas, table: LiveTable, setting: Setting) -> None:
    shown, top = table.shown, 0.0
    for band in setting.bands:
        spare = (canvas.width - sum(band.values())) / len(band)
        edges = list(accumulate((width + spare for width in band.values()), initial=0.0))
        spans = {place: (edges[index], edges[index + 1]) for index, place in enumerate(band)}
        for place, span in spans.items():
            _draw_title(canvas, shown.columns[place], span, top + HEAD, place < shown.text_columns)
        top += HEAD
        canvas.line(0, top - 1, canvas.width, top - 1, "border")
        for entry in shown.rows[: setting.rows]:
            table.draw_row(canvas, entry, QRectF(0, top, canvas.width, setting.row_height), spans)
            top += setting.row_height
        if left_out := len(shown.rows) - setting.rows:
            more = tr_n("{count} more row is not shown.", "{count} more rows are not shown.", left_out)
            canvas.text(MARGIN, top + setting.row_height / 2, more, "muted")
            top += setting.row_height
        top += BETWEEN


def _draw_title(canvas: Canvas, title: str, span: tuple[float, float], bottom: float, is_text: bool) -> None:
    left, right = span[0] + MARGIN, span[1] - MARGIN
    lines = [title] if text_width(title, SMALL, STRONG) + 8 <= right - left else on_two_lines(title)
    for place, line in enumerate(reversed(lines)):
        x, y = left if is_text else right, bottom - 11 - 14 * place
        canvas.text(x, y, line, "muted", SMALL, STRONG, "left" if is_text else "right", right - left)


def _banded(widths: list[float], number: int) -> list[dict[int, float]]:
    """Of about one width."""
    bands, each, used = [{0: widths[0]} for _ in range(number)], sum(widths[1:]) / number, 0.0
    for place, width in enumerate(widths[1:], start=1):
        bands[int((used + width / 2) / each)][place] = width
        used += width
    return [band for band in bands if len(band) > 1] or bands[:1]
