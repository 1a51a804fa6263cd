"""The named scenes of the open data set, and whether they have been saved."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.work import Scene
from ui.dialogs.base import ask
from ui.worker import Worker

if TYPE_CHECKING:
    from ui.window import Window


class Documents(QObject):
    scenes_changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.worker = Worker(self)  # saves and exports
        self.scenes: tuple[Scene, ...] = ()
        self.path: Path | None = None  # of the file that was opened or last saved
        self._saved: tuple[Scene, ...] = ()

    @property
    def has_unsaved_scenes(self) -> bool:
        return self.scenes != self._saved

    def take(self, scenes: tuple[Scene, ...], path: Path | None = None) -> None:
        """Scenes as they are on disk."""
        self._saved, self.path = scenes, path
        self.edit(scenes)

    def edit(self, scenes: tuple[Scene, ...]) -> None:
        self.scenes = scenes
        self.scenes_changed.emit()

    def then(self, leave: Callable[[], object]) -> None:
        """Do something that would lose the scenes, asking first if they are unsaved."""
        if not self.has_unsaved_scenes:
            leave()
            return
        answers = {"Discard them": leave, "Save…": lambda: self.save(then=leave)}
        ask(self._window, "Unsaved scenes", "Your scenes are not saved. Save them first?", answers)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        raise NotImplementedError
