"""One part of a frame at one size, and the parts that are only words."""

from copy import copy
from dataclasses import dataclass, field
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSizeF

from engine.analysis.notices import study_notices
from engine.analysis.results import Results
from engine.analysis.work import Callout, Scene
from ui.frames.prose import draw_prose, fitting_size, set_prose
from ui.panels.notices import FOR_THE_OPERATOR, SHOWN_ELSEWHERE
from ui.plots.telling import Telling
from ui.theme import BOLD, REGULAR
from ui.widgets.canvas import Canvas
from ui.wording import frames as words

WHATEVER_THE_CUTOFF = ("ranking.pairs", "sure.held-out")


@dataclass(frozen=True)
class Look:
    """All that the picture of a part may depend on."""

    scene: Scene
    results: Results
    at_rest: Results
    places: int = 0  # of the cutoff
    arrived: float = 1  # how far a formula's numbers have come
    telling: Telling = field(default_factory=Telling)
    per_dot: int = 1  # the fewest cases that a dot may stand for

    def shows(self, detail: str) -> bool:
        return detail not in self.telling.withheld


class Part:
    least = QSizeF(1, 1)
    """The room that it is laid out in before it is magnified, by no more than `most_zoom`."""
    most_zoom = 1.0

    def __init__(self, name: str, room: QSizeF, is_alone: bool) -> None:
        fit = min(room.width() / self.least.width(), room.height() / self.least.height())
        self.name, self.zoom = name, min(fit, self.most_zoom * (1.5 if is_alone and self.most_zoom > 1 else 1))
        self.size = room / self.zoom

    def on_the_way(self, first: Self, looks: tuple[Look, Look], share: float) -> Self:
        """Laid out anew, `share` of the way from the size of `first` to its own."""
        part = self._stand_in()
        part.zoom = first.zoom + (self.zoom - first.zoom) * share
        part.size = (first.size * first.zoom * (1 - share) + self.size * self.zoom * share) / part.zoom
        return part

    def _stand_in(self) -> Self:
        return copy(self)

    def key(self, look: Look) -> object:
        """What of a look its picture depends on."""
        return look

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def anchor(self, callout: Callout, look: Look) -> tuple[QPointF, float] | None:
        """Where it last drew the callout's target, and the radius of a ring to put round that."""
        return None

    def field(self) -> QRectF:
        """Where it last drew marks, which a callout may cover at a pinch. Its ink outside that is words."""
        return QRectF()

    def labels(self) -> list[QRectF]:
        """The words within its field."""
        return []

    def lanes(self) -> list[QRectF]:
        """The bands along which its words slide with the cutoff."""
        return []

    def axis_band(self) -> QRectF:
        """The labels under its field, which no callout or arrow comes between."""
        return QRectF()

    def close(self) -> None: ...


def notices(scene: Scene, results: Results) -> list[str]:
    """Warnings about the data, which an audience sees too, and without the dots what their legend would say of it."""
    unwanted = (*SHOWN_ELSEWHERE, *FOR_THE_OPERATOR)
    found = [each.written("window") for each in study_notices(results.study) if each.code not in unwanted]
    is_fixed = scene.parts == ("tab",) and scene.settings.display.view in WHATEVER_THE_CUTOFF
    names_cutoff = "headline" not in scene.parts and not is_fixed
    caveats = "" if "dots" in scene.parts else words.caveats_without_dots(results, names_cutoff)
    return [*found, caveats] if caveats else found


def _notes(scene: Scene, results: Results) -> str:
    return "\n".join(notices(scene, results))


class Passage(Part):
    """The caption, the headline or the notes."""

    def __init__(self, name: str, room: QSizeF, size: int, is_title: bool = False) -> None:
        super().__init__(name, room, False)
        self._largest, self._is_title = size, is_title

    def draw(self, canvas: Canvas, look: Look) -> None:
        write = {"caption": words.caption, "headline": words.headline_of, "notes": _notes}[self.name]
        text, longest = write(look.scene, look.results), write(look.scene, look.at_rest)
        if self.name == "headline":
            longest = write(
                look.scene, look.results.changed(look.results.moved(look.results.plan.policies.flag_all.cutoff))
            )
        size = min(fitting_size(each, canvas.theme, self._largest, self.size) for each in (longest, text))
        colour = "muted" if self.name == "notes" else "ink"
        is_at_top = self.name == "caption" and self.size.height() < 150  # a deep band would leave a hole under it
        down = 0 if is_at_top and not self._is_title else 0.5
        draw_prose(canvas, QRectF(QPointF(), self.size), text, size, colour, REGULAR, self._is_title, down)


class Title(Part):
    """The name, a rule in the colours of the four outcomes, and the caption."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, width, height = canvas.theme, min(canvas.width, 1000), canvas.height
        name, caption = words.live(look.scene.name, look.results), words.caption(look.scene, look.results)
        large = fitting_size(name, theme, 76, QSizeF(width, height * 0.45), BOLD)
        small = fitting_size(caption, theme, 34, QSizeF(width, height * 0.4))
        above = set_prose(name, theme, large, width, BOLD)[1].height()
        below = set_prose(caption, theme, small, width)[1].height() if caption else 0
        left, top = (canvas.width - width) / 2, (height - above - below - 76) / 2
        draw_prose(canvas, QRectF(left, top, width, above), name, large, "ink", BOLD, True)
        for place, cell in enumerate(("tn", "fn", "fp", "tp")):
            canvas.dot(canvas.width / 2 + (place - 1.5) * 30, top + above + 34, 9, cell)
        draw_prose(canvas, QRectF(left, top + above + 76, width, below), caption, small, "muted", REGULAR, True)
