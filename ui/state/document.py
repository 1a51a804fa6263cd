"""The one owner of the open work: its data, its scenes, what of it is saved, and what waits during a visit."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.analysis.results import Results
from engine.analysis.settings import Display, Settings
from engine.analysis.work import Scene, Work, brand_of, with_brand
from engine.cases import Cases, SavedFile, TableFile
from engine.files.inputs import forget_input, note_inputs
from ui.state.history import History
from ui.state.store import Store


@dataclass(eq=False)
class OpenWork:
    """One data set with all that the user has made of it."""

    results: Results
    scenes: tuple[Scene, ...] = ()
    path: Path | None = None  # the permanent file that it came from or was last saved as
    is_visit: bool = False  # an example, a lesson or the sandbox, rather than something that the user opened
    saved: SavedFile | None = None  # where Save writes, and the other columns that are kept there
    edits: History[tuple[Scene, ...]] = field(default_factory=History)  # of the scenes
    saved_digest: str | None = None  # of the saved file, as this window last read or wrote it
    voice: Path | None = None  # the story's recording

    def __post_init__(self) -> None:
        self.note_stored(Work(self.results, self.scenes, self.voice), self.saved)

    @property
    def cases(self) -> Cases:
        return self.results.study.cases

    @property
    def name(self) -> str:
        return self.saved.path.name if self.saved else self.cases.title

    @property
    def is_own(self) -> bool:
        """Whether it waits during a visit. An example is the user's own once they save it or make scenes on it."""
        return not self.is_visit or self.saved is not None or self.has_new_story

    @property
    def has_new_story(self) -> bool:
        return self.scenes != self._scenes or self.voice != self._voice

    @property
    def has_stored_cases(self) -> bool:
        """Whether the cases are still the ones that were opened or last saved."""
        return self.cases is self._cases

    @property
    def kept_cells(self) -> SavedFile | None:
        """The other columns as they were last saved, while the same rows of the same table are the cases."""
        before, now = self._cases, self.cases
        return self.saved if before and _rows_of(before) == _rows_of(now) else None

    @property
    def has_new_costs(self) -> bool:
        return self.results.assumptions != self._settings.assumptions

    @property
    def stored_settings(self) -> Settings:
        """Return the settings as they were opened or last saved."""
        return self._settings

    @property
    def is_modified(self) -> bool:
        """Whether leaving it would lose something.

        Trying things on an example is no work, and the preferences remember the costs of a table.
        """
        if self.has_new_story or self._settings.with_notes_of(self.results.settings) != self._settings:
            return True
        if self.saved:
            return not self.has_stored_cases or _as_work(self.results.settings) != self._settings
        return self.has_new_costs and not self.is_visit and self.path is None

    def note_stored(self, work: Work, saved: SavedFile | None) -> None:
        """`work` is what the disk holds, which may be behind by now."""
        self._settings, self._scenes, self.saved = _as_work(work.results.settings), work.scenes, saved
        self._voice = work.voice
        self._cases = work.results.study.cases if saved else None
        self.path = saved.path if saved else self.path


def _rows_of(cases: Cases) -> object:
    origin = cases.origin
    return origin.digest if isinstance(origin, TableFile) else None, cases.reading.sheet, cases.row_numbers


def _as_work(settings: Settings) -> Settings:
    """Looking around is no edit."""
    return settings.replace(view=Display.view, zoom=Display.zoom, hidden=frozenset(), spotlight=None)


class Document(QObject):
    """The document owns the open work. It never asks before a change, because `Saver.leave` has asked already."""

    changed = Signal()  # the scenes, the file, or which work is open
    replaced = Signal()  # other work is open

    def __init__(self, store: Store, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store = store
        self.current = OpenWork(store.results, is_visit=True)
        self.aside: list[OpenWork] = []  # the user's own work that waits, the last to show first
        self.scenes_changed_last = False  # rather than the settings
        self.is_mid_edit = False  # while `changed` tells of one more key in a run of typing
        self._files: set[Path] = set()
        store.changed.connect(self._follow)
        self.changed.connect(self._guard_files)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self.current.scenes

    @property
    def everything(self) -> list[OpenWork]:
        return [self.current, *self.aside]

    @property
    def left_by_a_visit(self) -> list[OpenWork]:
        """What another visit, or coming back, would replace."""
        return [] if self.current.is_own else [self.current]

    def work(self, opened: OpenWork | None = None) -> Work:
        """Return open work as it stands now. The default is the work on show."""
        self.store.finish_glide()
        opened = opened or self.current
        return Work(opened.results, opened.scenes, opened.voice)

    def edit_scenes(self, scenes: tuple[Scene, ...], gesture: object = None) -> None:
        """Edits in a row that name the same `gesture` are one step of undo. The story keeps its brand."""
        scenes = with_brand(scenes, brand_of((*scenes, *self.scenes)))
        if scenes != self.scenes:
            self.is_mid_edit = not self.current.edits.record(self.scenes, gesture)
            self._put_scenes(scenes)
            self.is_mid_edit = False

    def set_voice(self, voice: Path | None) -> None:
        self.current.voice = voice
        self.changed.emit()

    def retrace_scenes(self, back: bool) -> None:
        edits = self.current.edits
        if steps := edits.past if back else edits.future:
            scenes = steps[-1]
            edits.step(back, self.scenes)
            self._put_scenes(scenes)

    def _put_scenes(self, scenes: tuple[Scene, ...]) -> None:
        self.current.scenes, self.scenes_changed_last = scenes, True
        self.changed.emit()

    def open(self, opened: OpenWork) -> None:
        """A visit sets the user's own work aside, and other work of their own replaces it."""
        self._turn_to(opened, self.everything if opened.is_visit else [])

    def come_back(self, waiting: OpenWork) -> None:
        self._turn_to(waiting, self.everything)

    def _turn_to(self, opened: OpenWork, others: list[OpenWork]) -> None:
        self.store.finish_glide()
        self.current, self.aside = opened, [each for each in others if each.is_own and each is not opened]
        self.store.open(opened.results)
        self.replaced.emit()
        self.changed.emit()

    def revise(self, results: Results) -> None:
        """Other cases in the same work: another reading of its table, or another sample in the sandbox."""
        self.store.open(results.changed(results.settings.with_notes_of(self.store.settings)))
        self.changed.emit()

    def note_saved(self, opened: OpenWork, work: Work, saved: SavedFile, digest: str | None) -> None:
        opened.note_stored(work, saved)
        opened.saved_digest = digest
        self.changed.emit()

    def _guard_files(self) -> None:
        """Saved work counts as an input for as long as it is open."""
        files = {each.saved.path for each in self.everything if each.saved}
        if files != self._files:
            for left in self._files - files:
                forget_input(left)
            note_inputs(*files)
            self._files = files

    def _follow(self) -> None:
        self.scenes_changed_last &= self.current.results is self.store.results
        self.current.results = self.store.results


def from_file(work: Work, path: Path | None, saved_digest: str | None = None) -> OpenWork:
    """`path` is None for data that will be gone by the next start, such as pasted cells."""
    origin = work.results.study.cases.origin
    saved = origin if isinstance(origin, SavedFile) else None
    return OpenWork(work.results, work.scenes, path, saved=saved, saved_digest=saved_digest, voice=work.voice)
