"""The named scenes of the open data set, and whether they have been saved."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.analysis.work import Scene
from ui.dialogs.base import ask
from ui.export.request import Request
from ui.state.preferences import Recent

if TYPE_CHECKING:
    from ui.shell.window import Window

SUFFIX = ".cutline"
OnDisk = tuple[tuple[Scene, ...], Path | None, tuple[str, ...] | None]
"""The saved scenes, the file, and the other columns that it keeps."""


class Documents(QObject):
    scenes_changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._kept: tuple[str, ...] | None = None  # the other columns, once the user has picked them
        self.scenes: tuple[Scene, ...] = ()
        self.path: Path | None = None  # of the file that was opened or last saved
        self._saved: tuple[Scene, ...] = ()
        self._own: OnDisk = ((), None, None)  # of the user's data, which waits during an example or a lesson

    @property
    def has_unsaved_scenes(self) -> bool:
        return self.scenes != self._saved

    def take(self, scenes: tuple[Scene, ...], path: Path | None = None) -> None:
        """Scenes as they are on disk."""
        self._note((scenes, path, None))
        self.edit(scenes)

    def clear(self) -> None:
        """Before invented data opens, or the window closes."""
        self._saved, self.path, self._kept = (), None, None
        self.edit(())

    def return_to_own(self) -> None:
        scenes, path, _ = own = self._own
        if self._window.loader.return_to_own(scenes, path):
            self._note(own)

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

    def save(self, then: Callable[[], object] = lambda: None, anew: bool = False) -> None:
        """Over the saved work that is open, unless there is none or it is to be saved `anew`."""
        from engine.files.lists.listing import other_columns
        from ui.dialogs.exporting import KeepDialog

        window, cases = self._window, self._window.store.results.study.cases
        columns = other_columns(cases)
        wanted = self._kept if self._kept is not None else () if cases.path else columns
        kept = tuple(name for name in wanted if name in columns)

        def write(path: Path, keep: tuple[str, ...]) -> None:
            scenes = self.scenes

            def saved() -> None:
                if window.store.results.study.cases.scores is cases.scores:  # still the same data
                    self._note((scenes, path, keep))
                window.preferences.remember(Recent(str(path.resolve())))
                then()

            window.exporter.write(Request(path, keep=keep), saved)

        def choose(keep: tuple[str, ...]) -> None:
            window.exporter.choose(f"Saved work (*{SUFFIX})", SUFFIX, lambda path: write(_as_work(path), keep))

        if self.path and self.path.suffix.lower() == SUFFIX and not anew:
            write(self.path, kept)
        elif columns:
            KeepDialog(window, columns, kept, choose).open()
        else:
            choose(())

    def _note(self, on_disk: OnDisk) -> None:
        self._saved, self.path, self._kept = on_disk
        if not self._window.store.results.study.cases.invented:
            self._own = on_disk


def _as_work(path: Path) -> Path:
    """A name such as "v1.2" has a dot, but not yet the ending."""
    return path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
