"""The saver writes the open work, and asks the user before anything would lose it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.cases import SavedFile
from engine.files.digest import digest_of_saved
from engine.files.endings import SAVED_SUFFIX
from engine.files.inputs import saving_over
from engine.files.reading.other_cells import other_columns
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.dialogs.base import ask
from ui.filing.exporter import Exporter
from ui.state.document import Document, OpenWork
from ui.state.preferences import Preferences, Recent

Act = Callable[[], object]


class Saver:
    def __init__(self, window: QWidget, document: Document, exporter: Exporter, preferences: Preferences) -> None:
        self._window, self._document, self._preferences = window, document, preferences
        self.exporter, self.is_saving = exporter, False
        exporter.worker.ended.connect(self._ended)

    def leave(self, left: list[OpenWork], then: Act) -> None:
        """Do something that replaces this work, once each modified part is saved or given up."""
        if self.is_saving:
            self.exporter.when_written(partial(self.leave, left, then))
            return
        unsaved = next((each for each in left if each.is_modified), None)
        if unsaved is None:
            then()
            return
        go_on = partial(self.leave, [each for each in left if each is not unsaved], then)
        answers = {
            tr("Discard them"): go_on,
            tr("Save") if unsaved.saved else tr("Save…"): partial(self.save, unsaved, then=go_on),
        }
        ask(self._window, tr("Unsaved work"), _question(unsaved), answers)

    def save(self, opened: OpenWork | None = None, anew: bool = False, then: Act = lambda: None) -> None:
        """Save work over its file, unless it has none or is to be saved `anew`. The default is the work on show."""
        from ui.dialogs.exporting import KeepDialog

        opened = opened or self._document.current
        columns = other_columns(opened.cases)
        kept = tuple(name for name in (opened.saved.columns if opened.saved else ()) if name in columns)

        def choose(keep: tuple[str, ...]) -> None:
            kinds = {tr("Saved work"): SAVED_SUFFIX}
            self.exporter.choose(kinds, Path(opened.name).stem, lambda path: self._write(opened, path, keep, then))

        if opened.saved and not anew:
            self._write(opened, opened.saved.path, kept, then)
        elif columns:
            KeepDialog(self._window, columns, kept, choose).open()
        else:
            choose(())

    def _write(self, opened: OpenWork, path: Path, keep: tuple[str, ...], then: Act, is_forced: bool = False) -> None:
        """Unless it `is_forced`, it asks before it erases what another window has saved in the work's own file."""
        from engine.files.saved.archive import save_work

        work, earlier = self._document.work(opened), opened.kept_cells
        own, known = opened.saved.path if opened.saved else None, opened.saved_digest

        def write(progress: Progress) -> tuple[SavedFile, str | None]:
            if own and not is_forced and _has_changed(path, own, known):
                changed = Text(
                    "{name} has changed since you opened or saved it, perhaps in another window. "
                    "Replacing it erases those changes.",
                    name=path.name,
                )
                raise InputError("saved_meanwhile", changed)
            with saving_over(own):
                return save_work(path, work, keep, progress, earlier), digest_of_saved(path)

        def done(saved: tuple[SavedFile, str | None]) -> None:
            self._document.note_saved(opened, work, *saved)
            self._preferences.remember(Recent(str(path.resolve())))
            self.exporter.wrote.emit(tr("Wrote {path}", path=path))
            then()

        def refused(error: InputError) -> None:
            if error.code == "saved_meanwhile":
                answers = {
                    tr("Replace"): partial(self._write, opened, path, keep, then, True),
                    tr("Save under another name…"): partial(self.save, opened, True, then),
                }
                ask(self._window, tr("The file has changed"), error.text.written("window"), answers)
                return
            safe = tuple(name for name in keep if earlier and name in earlier.columns)
            self.exporter.offer_without_source(error, partial(self._write, opened, path, safe, then, is_forced))

        self.is_saving = self.is_saving or not self.exporter.worker.is_busy
        self.exporter.start(write, done, refused, path)

    def _ended(self) -> None:
        self.is_saving = False


def _has_changed(target: Path, own: Path, known: str | None) -> bool:
    """Whether `target` is the work's own file, and no longer holds what it did."""
    with suppress(OSError):  # a file that has gone holds nothing to lose
        return target.samefile(own) and digest_of_saved(target) != known
    return False


def _question(unsaved: OpenWork) -> str:
    """It lists what would be lost, which is never anything in the user's table."""
    now, before = unsaved.results.settings, unsaved.stored_settings
    parts = {
        tr("The costs and the operation"): unsaved.has_new_costs and bool(unsaved.saved or not unsaved.path),
        tr("The cutoff"): now.cutoffs != before.cutoffs,
        tr("The pinned options"): now.options != before.options,
        tr("The memo's words"): now.memo != before.memo,
        tr("The scenes"): unsaved.has_new_story,
    }
    lost = [part for part, is_lost in parts.items() if is_lost] or [tr("The settings")]
    if unsaved.saved:
        lead = tr("These changes to {name} are not saved:", name=unsaved.name)
    else:
        lead = tr("What you set up in Cutline for {name} is not saved:", name=unsaved.name)
    return "\n".join([lead, *(f"•  {part}" for part in lost)])
