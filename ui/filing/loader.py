"""The loader opens files and examples on a worker. What was open stays until the new work has opened whole."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results, results_of, start
from engine.analysis.work import Work
from engine.cases import Reading
from engine.files.atomic import remove_dead_drafts
from engine.files.digest import digest_of_saved
from engine.files.endings import is_saved_work
from engine.files.errors import Ambiguous
from engine.files.inputs import note_inputs
from engine.files.scratch import scratch_folder
from engine.progress import Progress
from engine.source import FROM_PYTHON, Source, flipped
from engine.stored import to_stored
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.filing.deployment import Deployment
from ui.filing.handed import FileOpening
from ui.filing.saver import Saver
from ui.state.document import Document, OpenWork, from_file
from ui.state.preferences import Preferences, Recent
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal

SETTLED_MS = 400


class Loader(QObject):
    def __init__(self, window: QWidget, document: Document, saver: Saver, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._document, self._saver, self._preferences = window, document, saver, preferences
        self._store, self.worker = document.store, Worker(self)
        self.deployment = Deployment(window, document, saver.exporter, self.worker, preferences)
        self._scratch: Path | None = None
        self._until_closed = ExitStack()
        self._noted: Recent | None = None
        self._pause = QTimer(self, singleShot=True, interval=SETTLED_MS)
        self._pause.timeout.connect(self._remember)
        self._store.changed.connect(self._pause.start)
        document.changed.connect(self._remember)
        if sys.platform == "darwin" and (app := QCoreApplication.instance()):  # a filter costs time at every event
            app.installEventFilter(FileOpening(self, lambda path: self.open(Source(path))))
        self.refusal: Callable[[], InputError | None] = lambda: None  # why no other work may open just now

    def open(self, source: Source, then: Callable[[], object] = lambda: None) -> None:
        """A table comes back with the answers and the costs that it last had, as far as they still fit."""
        if refusal := self.refusal():
            self._refuse(refusal)
            return
        self._remember()
        tries = self._as_remembered(source)
        saved_digest = None

        def read(progress: Progress) -> Work:
            nonlocal saved_digest
            if source.path:
                remove_dead_drafts(source.path.parent)
                saved_digest = digest_of_saved(source.path) if is_saved_work(source.path) else None
            for each in tries[:-1]:
                with suppress(InputError):
                    return each.open(progress)
            return tries[-1].open(progress)

        def unless_new(guessed: Reading, go_on: Callable[[], object]) -> None:
            """A table of new cases may have a column of two values that is not their outcome."""
            own = next((each.cases for each in self._document.everything if not each.is_visit), None)
            if not (own and source.path and tries[0].reading == Reading()) or guessed.label == own.reading.label:
                go_on()
                return
            from engine.files.reading.later_cases import lacks_outcomes

            path = source.path

            def settle(is_new: bool) -> None:
                self.deployment.offer(path, go_on, guessed.label) if is_new else go_on()

            self.worker.start(partial(lacks_outcomes, path, guessed, own.reading), settle, lambda _: settle(False))

        def opened(work: Work) -> None:
            cases, take = work.results.study.cases, partial(self._take, source, work, then, saved_digest)
            unless_new(cases.reading, take) if cases.path else take()

        def refused(error: InputError) -> None:
            from engine.files.saved.without_cases import WithoutCases

            if source.path and isinstance(error, WithoutCases):
                note_inputs(source.path)
                self._preferences.remember(Recent(str(source.path.resolve())))
                self.deployment.show_decision(source.path, error.promise)
            elif source.path and isinstance(error, Ambiguous):
                choose = partial(self._ask_about, replace(tries[-1], reading=error.reading), self._take)
                if error.code == "no_label":
                    self.deployment.offer(source.path, choose)
                else:
                    unless_new(error.reading, choose)
            else:
                self._refuse(error)

        self.worker.start(read, opened, refused)

    def run(self, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        self.worker.start(work, done, self._refuse)

    def show(self, opened: OpenWork, then: Callable[[], object] = lambda: None) -> None:
        """Put work in the window. The question about what it replaces comes now, so it covers the last edit."""
        left = self._document.left_by_a_visit if opened.is_visit else self._document.everything
        before = [each.saved for each in left]

        def take() -> None:
            resaved = [each for each, saved in zip(left, before, strict=True) if each.saved is not saved]
            # The answer may have been to save over the very file that was read.
            self._document.open(next((each for each in resaved if each.path == opened.path), opened))
            then()

        self._saver.leave(left, take)

    def come_back(self, waiting: OpenWork) -> None:
        if refusal := self.refusal():
            self._refuse(refusal)
            return
        self.worker.cancel()
        self._saver.leave(self._document.left_by_a_visit, partial(self._document.come_back, waiting))

    def open_pasted(self, text: str) -> None:
        if not text.strip():
            nothing = Text("There is no table to paste. Copy the cells, with their header, first.")
            self._refuse(InputError("nothing_to_paste", nothing))
            return
        self._scratch = self._scratch or self._until_closed.enter_context(scratch_folder())
        path = Path(tempfile.mkdtemp(dir=self._scratch), tr("Pasted cells"))
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
        self.open(Source(path))

    def flip(self) -> None:
        cases, chosen = self._store.results.study.cases, self._store.settings.beyond_the_scores()
        self.run(lambda progress: start(flipped(cases), chosen, progress), self._document.revise)

    def choose_columns(self) -> None:
        """Read the open table another way. Costs and scenes stay, and so does all else if the scores do."""
        self.worker.cancel()
        before = self._store.results
        cases, carried = before.study.cases, before.settings.beyond_the_scores()
        if cases.negative_amounts is None and not carried["false_alarm_amount"]:
            del carried["false_alarm_amount"]  # so that a new column of negative amounts counts in full

        def take(_source: Source, work: Work) -> None:
            results, now = work.results, work.results.study.cases.reading
            self._document.revise(results)
            if (now.score, now.lower_is_positive) == (cases.reading.score, cases.reading.lower_is_positive):
                kept = {name: before.settings.value(name) for name in ("cutoff", "review_cutoff", "zoom")}
                if now.segment == cases.reading.segment:
                    kept["segment_cutoffs"] = before.settings.segment_cutoffs
                is_plain = before.study.preparation == replace(
                    results.study.preparation, step=before.settings.preparation.step
                )
                self._store.change_quietly(**(kept if is_plain else {}), step=before.settings.preparation.step)

        self._ask_about(Source(cases.path, None, cases.reading, words=cases.words, carried=carried), take)

    def is_permanent(self, path: Path) -> bool:
        """Say whether a file will be there at the next launch. Pasted cells and arrays from Python will not."""
        return not (self._scratch and path.is_relative_to(self._scratch)) and path.name != FROM_PYTHON

    def close(self) -> None:
        self.worker.stop()
        self._remember()
        self._until_closed.close()

    def _as_remembered(self, source: Source) -> list[Source]:
        """The ways to try, the fullest first. What the source itself says always wins."""
        recent = source.path and self._preferences.recalled(source.path)
        if not recent:
            return [source]
        priced = replace(source, carried=to_stored(recent.assumptions), words=recent.words)
        is_unsaid = source.reading == Reading() != recent.reading
        # The costs of a case with an amount mean something else without it.
        plain = replace(priced, carried={}) if recent.reading.amount and not source.reading.amount else priced
        return [replace(priced, reading=recent.reading), plain] if is_unsaid else [plain]

    def _ask_about(self, source: Source, take: Callable[[Source, Work], None]) -> None:
        from ui.dialogs.importing import ImportDialog

        def accept(answered: Source, results: Results) -> None:
            study = replace(results.study, cases=replace(results.study.cases, words=answered.words))
            take(answered, Work(results_of(study, results.settings.replace(currency=answered.chosen["currency"]))))

        ImportDialog(self._window, self._store.theme, source, accept).open()

    def _take(
        self, source: Source, work: Work, then: Callable[[], object] = lambda: None, saved_digest: str | None = None
    ) -> None:
        self._remember()
        if source.path is None:
            self.show(OpenWork(work.results, work.scenes, is_visit=True), then)
            return
        opened = from_file(work, source.path.absolute() if self.is_permanent(source.path) else None, saved_digest)
        if opened.saved:
            self._preferences.remember(Recent(str(opened.saved.path.resolve())))
        self.show(opened, then)

    def _remember(self) -> None:
        """The table's answers and costs, when this window has changed them. Saved work holds its own."""
        for opened in self._document.everything:
            cases = opened.cases
            if cases.path and self.is_permanent(cases.path):
                recent = Recent(str(cases.path.resolve()), cases.reading, cases.words, opened.results.assumptions)
                if recent != self._noted:
                    self._noted = recent
                    self._preferences.remember(recent)

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)
