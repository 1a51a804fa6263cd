"""Keeps a record of unsaved work while the window is open, and offers it back after a crash.

Each window has a folder of its own, which it locks. A folder whose lock is stale belongs to one that died.
"""

import os
import secrets
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from engine.analysis.assumptions import Assumptions
from engine.analysis.memo_words import MemoWords
from engine.analysis.results import start
from engine.analysis.work import Work
from engine.cases import Cases, Reading, SavedFile, TableFile
from engine.files.atomic import not_written, remove_dead_drafts
from engine.files.digest import digest_of_saved
from engine.files.reading.other_cells import other_columns
from engine.files.saved.unsaved import Unsaved, read_record, write_record
from engine.progress import Progress
from engine.source import Source
from engine.stored import values_of
from engine.teaching.examples import example_of
from engine.text.errors import InputError
from engine.text.sentences import Paragraph, Text, Wording, tr
from ui.dialogs.base import ask
from ui.filing.loader import Loader
from ui.state import preferences
from ui.state.document import Document, OpenWork, from_file
from ui.state.troubles import Troubles
from ui.state.worker import Worker

MOST_BEHIND_MS, MOST_BEHIND_TYPING_MS = 300, 2000
RECORD = "unsaved.json"


class Recovery(QObject):
    def __init__(self, window: QWidget, document: Document, loader: Loader, troubles: Troubles) -> None:
        super().__init__(window)
        self._window, self._document, self._loader, self._troubles = window, document, loader, troubles
        self._folder = preferences.folder() / "unsaved" / secrets.token_hex(8)
        self._lock = _lock_of(self._folder)
        self._copier = Worker(self)
        self._writer = ThreadPoolExecutor(1)  # in order, and a slow disk does not hold up a move
        self._writing: Future[None] | None = None
        self._copies: dict[OpenWork, tuple[Path, Cases]] = {}
        self._writing_to: str | None = None
        self._recorded: object = ((), None)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._record_behind)
        document.store.changed.connect(self._record_soon)
        document.changed.connect(self._follow)

    @property
    def is_behind(self) -> bool:
        return self._pause.isActive() or self._copier.is_busy or bool(self._writing and not self._writing.done())

    def note_target(self, target: Path) -> None:
        self._writing_to = str(target.resolve().parent)
        self.record()

    def record(self) -> None:
        """Record the unsaved work, and return once the record is on the disk."""
        self._record_behind()
        self._wait()

    def close(self) -> None:
        self._pause.stop()
        self._copier.stop()
        self._wait()
        _remove(self._folder, self._lock)

    def offer(self) -> None:
        """The newest work that a dead window left. Cancel keeps it for the next start."""
        for folder in sorted(self._folder.parent.glob("*/"), key=_age):
            lock = _lock_of(folder)
            if not lock.tryLock(0):
                continue
            record = read_record(folder / RECORD)
            if record and record.writing_to:
                remove_dead_drafts(Path(record.writing_to))
            if record and record.works:
                answers = {
                    tr("Discard them"): partial(_remove, folder, lock),
                    tr("Restore them"): partial(self._restore, record.works, folder, lock),
                }
                question = tr(
                    "Cutline stopped before your changes to {name} were saved. Do you want them back?",
                    name=record.works[0].name,
                )
                ask(self._window, tr("Unsaved changes"), question, answers)
                return
            if record or not (folder / RECORD).exists():
                _remove(folder, lock)

    def _follow(self) -> None:
        """Record a change at once, but typing only now and then, since the record grows with the story."""
        if self._document.is_mid_edit:
            self._record_soon(MOST_BEHIND_TYPING_MS)
        else:
            self.record()

    def _record_soon(self, within_ms: int = MOST_BEHIND_MS) -> None:
        """Schedule a record. Further changes do not put it off."""
        if not 0 <= self._pause.remainingTime() <= within_ms:
            self._pause.start(within_ms)

    def _record_behind(self) -> None:
        at_risk = [each for each in reversed(self._document.everything) if each.is_modified or each.has_new_costs]
        try:
            state = tuple(filter(None, map(self._unsaved, at_risk))), self._writing_to
            if state != self._recorded:
                self._prepare_folder()
                if self._writing:
                    self._writing.cancel()  # if it has not begun, it is out of date
                self._recorded = state
                self._writing = self._writer.submit(self._write, *state)
            for gone in self._copies.keys() - at_risk:
                self._copies.pop(gone)[0].unlink(missing_ok=True)
        except OSError as error:
            if at_risk:
                self._report("record", not_written(self._folder, error))

    def _write(self, works: tuple[Unsaved, ...], writing_to: str | None) -> None:
        try:
            write_record(self._folder / RECORD, works, writing_to)
        except InputError as error:
            self._recorded = None  # so that the next change tries again
            if works:
                self._report("record", error)
        else:
            self._troubles.end("record")

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _copied(self) -> None:
        self._troubles.end("copy")
        self.record()

    def _report(self, trouble: str, error: InputError) -> None:
        risk = Text("Cutline cannot keep a record of your unsaved work, so a crash would lose it. Save it soon.")
        self._troubles.report(trouble, risk, error.text.sentences[0])

    def _restore(self, works: tuple[Unsaved, ...], folder: Path, lock: QLockFile) -> None:
        """Work that does not open holds up no other, and stays in its record."""
        failed: list[Unsaved] = []
        remarks: list[Wording] = []

        def reopen(progress: Progress) -> list[OpenWork]:
            restored = []
            for each in sorted(works, key=lambda each: each.is_visit):  # a visit keeps what is open; a file does not
                try:
                    restored.append(opened := _reopened(each, progress))
                except InputError as error:
                    failed.append(each)
                    later = Text(
                        "Your changes to {name} could not be restored, and are offered again at the next start.",
                        name=each.name,
                    )
                    remarks.append(Paragraph((later, error.text)))
                else:
                    remarks.extend(_changed_since(each, opened))
            return restored

        def show(restored: list[OpenWork]) -> None:
            if restored:
                self._loader.show(restored[0], partial(show, restored[1:]))
                return
            _keep_only(failed, folder, lock) if failed else _remove(folder, lock)
            for remark in remarks:
                self._troubles.report(str(remark), remark)

        self._loader.run(reopen, show)

    def _unsaved(self, opened: OpenWork) -> Unsaved | None:
        cases, saved = opened.cases, opened.saved
        unsaved = Unsaved(
            opened.name, opened.results.settings, opened.scenes, cases.reading, cases.words, opened.is_visit
        )
        unsaved = replace(unsaved, saved_as=str(saved.path) if saved else None, saved_digest=opened.saved_digest)
        unsaved = replace(unsaved, voice=str(opened.voice) if opened.voice else None)
        if saved and (opened.has_stored_cases or isinstance(cases.origin, SavedFile)):
            return replace(unsaved, cases_in=str(saved.path))
        if cases.path and self._loader.is_permanent(cases.path):
            return replace(unsaved, cases_in=str(cases.path.resolve()), table_digest=_table_digest(cases))
        if example := example_of(cases):
            return replace(unsaved, example=example)
        return replace(unsaved, cases_in=str(self._copy_of(opened)), is_copy=True) if opened.is_modified else None

    def _copy_of(self, opened: OpenWork) -> Path:
        """Pasted cells, arrays from Python and the sandbox have no file to open again."""
        from engine.files.saved.archive import save_work

        path, copied = self._copies.get(opened, (self._folder / f"{id(opened)}.cutline", None))
        if copied is not opened.cases and not self._copier.is_busy:
            self._copies[opened], work = (path, opened.cases), Work(opened.results)
            self._prepare_folder()
            self._copier.start(
                lambda progress: save_work(path, work, other_columns(work.results.study.cases), progress),
                lambda _: self._copied(),
                partial(self._report, "copy"),
            )
        return path

    def _prepare_folder(self) -> None:
        if not self._lock.isLocked():
            self._folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._lock.tryLock(0)
        self._folder.mkdir(exist_ok=True)


def _reopened(unsaved: Unsaved, progress: Progress) -> OpenWork:
    path = Path(unsaved.cases_in) if unsaved.cases_in else None
    is_table = path is not None and not unsaved.is_copy and unsaved.cases_in != unsaved.saved_as
    # A copy is no save.
    as_new = {**values_of(Assumptions()), **values_of(MemoWords()), "options": ()} if unsaved.is_copy else {}
    work = Source(path, unsaved.example, unsaved.reading if is_table else Reading(), as_new).open(progress)
    cases = work.results.study.cases
    opened = OpenWork(work.results) if unsaved.is_copy else from_file(work, path)
    if unsaved.saved_as and not opened.saved:
        with suppress(InputError):  # the cases are elsewhere, so without it the work is merely unsaved
            stored = Source(Path(unsaved.saved_as)).open(progress)
            opened.note_stored(stored, from_file(stored, None).saved)
    if opened.saved:
        opened.saved_digest = unsaved.saved_digest or digest_of_saved(opened.saved.path)
    if (cases.reading, cases.words) != (unsaved.reading, unsaved.words):
        cases = replace(cases, reading=unsaved.reading, words=unsaved.words)
    opened.results = start(cases, unsaved.settings.flat(), progress)
    opened.scenes, opened.is_visit = unsaved.scenes, unsaved.is_visit
    opened.voice = Path(unsaved.voice) if unsaved.voice else None
    return opened


def _table_digest(cases: Cases) -> str | None:
    return cases.origin.digest if isinstance(cases.origin, TableFile) else None


def _changed_since(unsaved: Unsaved, opened: OpenWork) -> list[Wording]:
    """A sentence for each of its files that no longer holds what it did."""
    files = []
    if unsaved.cases_in and unsaved.table_digest not in (None, _table_digest(opened.cases)):
        files += [unsaved.cases_in]
    if opened.saved and opened.saved_digest != digest_of_saved(opened.saved.path):
        files += [str(opened.saved.path)]
    return [
        Text(
            "{name} has changed since Cutline read it. Your changes are back, but the figures may differ.",
            name=Path(each).name,
        )
        for each in files
    ]


def _keep_only(works: list[Unsaved], folder: Path, lock: QLockFile) -> None:
    with suppress(OSError, InputError):  # then all of it is offered again
        write_record(folder / RECORD, tuple(works), None)
        for copy in set(folder.glob("*.cutline")) - {Path(each.cases_in) for each in works if each.cases_in}:
            copy.unlink()
        os.utime(folder, (0, 0))  # the work of other windows comes first from now on
    lock.unlock()


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


def _age(folder: Path) -> float:
    try:
        return -folder.stat().st_mtime
    except OSError:  # its window has just closed
        return 0


def _remove(folder: Path, lock: QLockFile) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.unlock()
