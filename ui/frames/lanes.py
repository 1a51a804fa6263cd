"""The segments' lanes in a frame, in the place of the dots."""

from PySide6.QtCore import QRectF, QSizeF

from ui.frames.part import Look, Part
from ui.frames.prose import draw_prose, fitting_size
from ui.plots.cases import VECTOR_UNIT
from ui.plots.lane import AXIS_HEIGHT, LEAST_HEIGHT, LaneLayout, draw_lane_axis
from ui.theme import SMALL
from ui.widgets.canvas import Canvas
from ui.wording import frames as words
from ui.wording.quantities import assumptions

LEGEND = 20


class FramedLanes(Part):
    """Every lane is shown, so many are drawn smaller."""

    most_zoom = 1.5

    def __init__(self, name: str, room: QSizeF, is_alone: bool, lanes: int) -> None:
        self.least = QSizeF(560, lanes * LEAST_HEIGHT + AXIS_HEIGHT + LEGEND)
        super().__init__(name, room, is_alone)

    def draw(self, canvas: Canvas, look: Look) -> None:
        results, painter, width = look.results, canvas.painter, self.size.width()
        unit = painter.deviceTransform().m11() if canvas.is_raster else VECTOR_UNIT
        height = int((self.size.height() - AXIS_HEIGHT - LEGEND) / len(results.by_segment) * unit) / unit
        painter.save()
        for segment in results.by_segment:
            lane = LaneLayout(results, segment, width, height, unit)
            lane.draw_ground(canvas, results)
            lane.draw(canvas, results, results.display.spotlight)
            painter.translate(0, height)
        draw_lane_axis(canvas, results.axis, 0, width)
        text = " · ".join(filter(None, (assumptions(results), *words.caveats(results))))
        line = QRectF(8, AXIS_HEIGHT, width - 8, LEGEND)
        draw_prose(canvas, line, text, fitting_size(text, canvas.theme, SMALL, line.size()), "muted")
        painter.restore()
