"""Opens things on a worker. Until one has opened whole, what was open stays."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results, results_of, start
from engine.analysis.work import Scene, Work
from engine.files.errors import Unclear
from engine.progress import Progress
from engine.source import FROM_PYTHON, Source, beyond_the_scores, flipped
from engine.text.errors import InputError
from ui.state.preferences import Preferences, Recent
from ui.state.store import Store
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal


class Loader(QObject):
    loaded = Signal(Work, object)  # and its path, if it is a file

    def __init__(self, window: QWidget, store: Store, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._store, self._preferences = window, store, preferences
        self.worker = Worker(self)
        self._own: Results | None = None  # the user's data, set aside for an example or a lesson
        store.leaving.connect(self._set_aside)
        store.leaving.connect(self._note_costs)
        store.opened.connect(self._set_aside)
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def open(self, source: Source) -> None:
        def refused(error: InputError) -> None:
            if isinstance(error, Unclear):
                self._ask_about(replace(source, reading=error.reading), self._take)
            else:
                self._refuse(error)

        self.worker.start(source.open, lambda work: self._take(source, work), refused)

    def run(self, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        self.worker.start(work, done, self._refuse)

    def return_to_own(self, scenes: tuple[Scene, ...], path: Path | None) -> bool:
        """Whether there was anything to return to."""
        if self._own is None or not self._store.results.study.cases.invented:
            return False
        self.worker.cancel()
        self._store.open(self._own)
        self.loaded.emit(Work(self._own, scenes), path)
        return True

    def open_recent(self, recent: Recent) -> None:
        self._note_costs()  # it may be the file that is open
        recent = next((each for each in self._preferences.recent if each.path == recent.path), recent)
        self.open(Source(Path(recent.path), None, recent.reading, recent.chosen, recent.words))

    def open_pasted(self, text: str) -> None:
        if not text.strip():
            show_refusal(
                self._window, InputError("There is no table to paste. Copy the cells, with their header, first.")
            )
            return
        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="cutline-", ignore_cleanup_errors=True)
        path = Path(tempfile.mkdtemp(dir=self._scratch.name), "Pasted cells")
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
        self.open(Source(path))

    def flip(self) -> None:
        cases, chosen = self._store.results.study.cases, beyond_the_scores(self._store.settings)
        self.run(lambda progress: start(flipped(cases), chosen, progress), self._revise)

    def choose_columns(self) -> None:
        """Read the open table another way. Costs and scenes stay, and so does all else if the scores do."""
        before = self._store.results
        cases = before.study.cases

        def take(source: Source, work: Work) -> None:
            results, now = work.results, work.results.study.cases.reading
            if (now.score, now.lower_is_positive) == (cases.reading.score, cases.reading.lower_is_positive):
                kept = {name: getattr(before.settings, name) for name in ("cutoff", "review_cutoff", "zoom")}
                is_plain = before.study.preparation == replace(results.study.preparation, step=before.settings.step)
                self._revise(results)
                self._store.change_quietly(**(kept if is_plain else {}), step=before.settings.step)
            else:
                self._revise(results)

        self._ask_about(Source(cases.path, None, cases.reading, beyond_the_scores(before.settings), cases.words), take)

    def is_passing(self, path: Path) -> bool:
        """Pasted cells and arrays from Python are gone by the next launch."""
        return bool(self._scratch and path.is_relative_to(self._scratch.name)) or path.name == FROM_PYTHON

    def close(self) -> None:
        self.worker.stop()
        self._note_costs()
        if self._scratch:
            self._scratch.cleanup()

    def _ask_about(self, source: Source, take: Callable[[Source, Work], None]) -> None:
        from ui.dialogs.importing import ImportDialog

        def accept(answered: Source, results: Results) -> None:
            study = replace(results.study, cases=replace(results.study.cases, words=answered.words))
            take(answered, Work(results_of(study, replace(results.settings, currency=answered.chosen["currency"]))))

        ImportDialog(self._window, self._store.theme, source, accept).open()

    def _set_aside(self) -> None:
        if not self._store.results.study.cases.invented:
            self._own = self._store.results

    def _take(self, source: Source, work: Work) -> None:
        self._store.open(work.results)
        self._remember(source.path, work.results)
        self.loaded.emit(work, source.path)

    def _revise(self, results: Results) -> None:
        self._store.open(results)
        self._remember(results.study.cases.path, results)

    def _remember(self, path: Path | None, results: Results) -> None:
        cases = results.study.cases
        if path is None or self.is_passing(path):
            return
        recent = Recent(str(path.resolve()))
        if path == cases.path:  # saved work holds all this itself
            recent = replace(recent, reading=cases.reading, words=cases.words).with_costs(results.settings)
        self._preferences.remember(recent)

    def _note_costs(self) -> None:
        if path := self._store.results.study.cases.path:
            self._preferences.note_costs(str(path.resolve()), self._store.settings)

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)
