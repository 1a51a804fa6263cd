"""The buttons that withhold a panel, a label, a mark or a footnote: in one scene, or in all those before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from engine.analysis.work import Scene
from engine.text.sentences import tr
from ui.frames.layout import parts_of
from ui.teaching.reel import Reel
from ui.widgets.controls import button, literal
from ui.widgets.panel import row
from ui.wording.stories import withheld_names


class Withholding(QWidget):
    def __init__(self, reel: Reel) -> None:
        super().__init__()
        self._reel = reel
        tip = tr("Leave something out of this scene, and keep its place.")
        self._withhold = self._button("withhold", tip, self._is_withheld, self._set_withheld)
        tip = tr("Withhold something in every scene before this one.")
        self._reveal = self._button("reveal", tip, self._is_revealed, self._set_revealed)
        self._reveal.setText(tr("Reveal here…"))
        self.setLayout(row(self._withhold, self._reveal, 1, gap=6))

    def show_scene(self, scene: Scene) -> None:
        count = len(scene.withheld.intersection(self._names()))
        self._withhold.setText(tr("Withheld: {count}…", count=count) if count else tr("Withhold…"))
        self._reveal.setEnabled(self._reel.index > 0)

    def _button(
        self, name: str, tip: str, is_on: Callable[[str], bool], switch: Callable[[str, bool], None]
    ) -> QPushButton:
        made, menu = button("", lambda: None, "small", tip, f"scene_{name}"), QMenu(self)

        def fill() -> None:
            menu.clear()
            kind = ""
            for detail, title in self._names().items():
                if kind != (kind := detail.rpartition(".")[0]):
                    menu.addSeparator()
                action = menu.addAction(literal(title))
                action.setCheckable(True)
                action.setChecked(is_on(detail))
                action.triggered.connect(partial(switch, detail, not is_on(detail)))

        menu.aboutToShow.connect(fill)
        made.setMenu(menu)
        return made

    def _names(self) -> dict[str, str]:
        shot = self._reel.shot
        return withheld_names(shot.results, parts_of(shot.scene)) if shot else {}

    def _is_withheld(self, detail: str) -> bool:
        return detail in self._reel.scenes[self._reel.index].withheld

    def _is_revealed(self, detail: str) -> bool:
        before = self._reel.scenes[: self._reel.index]
        return not self._is_withheld(detail) and all(detail in scene.withheld for scene in before)

    def _set_withheld(self, detail: str, on: bool, _checked: bool = False) -> None:
        self._edit(detail, lambda index: on if index == self._reel.index else None)

    def _set_revealed(self, detail: str, on: bool, _checked: bool = False) -> None:
        self._edit(detail, lambda index: on and index < self._reel.index)

    def _edit(self, detail: str, is_withheld: Callable[[int], bool | None]) -> None:
        """Withhold or show a detail in each scene, by its place. None leaves a scene as it is."""
        scenes = list(self._reel.scenes)
        for index, scene in enumerate(scenes):
            if (wanted := is_withheld(index)) is not None and wanted != (detail in scene.withheld):
                scenes[index] = replace(scene, withheld=scene.withheld ^ {detail})
        self._reel.document.edit_scenes(tuple(scenes))
