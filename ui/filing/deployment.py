"""Applying a decision and checking it, from the window. The open work is never replaced."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from engine.analysis.settings import Settings
from engine.cases import Cases, Reading
from engine.files.endings import SAVED_SUFFIX, SUFFIXES
from engine.files.inputs import saving_over
from engine.files.lists.dialect import Dialect
from engine.progress import Progress
from engine.source import open_decision
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import paragraph, tr
from ui.filing.exporter import Exporter
from ui.filing.later_columns import ColumnQuestion
from ui.state.document import Document, OpenWork
from ui.state.preferences import Preferences, Recent
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal

if TYPE_CHECKING:
    from engine.deployment.applying import Applied
    from engine.deployment.checking import Check
    from engine.deployment.promise import Promise

Use = Callable[["Promise", Path], object]


class Deployment:
    def __init__(
        self, window: QWidget, document: Document, exporter: Exporter, worker: Worker, preferences: Preferences
    ) -> None:
        self._window, self._document, self._exporter, self._worker = window, document, exporter, worker
        self._preferences = preferences
        self._handed: Path | None = None  # the last saved decision that was used
        self._saved_alone: tuple[Path, Settings] | None = None  # the open work's, without its cases
        document.replaced.connect(self._forget)

    def ask_to_apply(self) -> None:
        self._with_decision(lambda promise: self._choose_table(promise, tr("Apply to new cases"), self.apply))

    def ask_to_check(self) -> None:
        self._with_decision(lambda promise: self._choose_table(promise, tr("Check on new outcomes"), self.check))

    def offer(self, path: Path, go_on: Callable[[], object], guess: str | None = None) -> None:
        """Offer to treat a table that seems to have no outcomes as new cases. They may be in the column `guess`."""
        question = paragraph(
            tr("No column of {name} clearly holds the true outcomes.", name=path.name),
            tr("If these are new cases, a decision can flag them."),
            self._difference(),
        )
        answers = self._decisions(lambda promise: self.apply(promise, path))
        opening = tr('Take "{column}" for the outcomes', column=guess[:24]) if guess else tr("Choose the outcomes…")
        self._ask(tr("New cases?"), question, {opening: go_on, **answers})

    def show_decision(self, path: Path, promise: "Promise") -> None:
        from ui.dialogs.deployment import DecisionDialog

        def use(title: str, act: Use) -> None:
            dialog.accept()
            self._choose_table(promise, title, act)

        self._handed = path
        apply, check = (
            partial(use, tr("Apply to new cases"), self.apply),
            partial(use, tr("Check on new outcomes"), self.check),
        )
        dialog = DecisionDialog(self._window, self._document.store.theme, path.name, promise, apply, check)
        dialog.open()

    def save_decision(self) -> None:
        from engine.files.saved.without_cases import save_decision

        results = self._document.work().results

        def write(path: Path) -> None:
            earlier = self._saved_alone[0] if self._saved_alone else None

            def work(_: Progress) -> None:
                with saving_over(earlier):  # it may have been applied since, and so count as an input
                    save_decision(path, results)

            self._write(path, work, then=partial(note_saved, path))

        def note_saved(path: Path) -> None:
            self._saved_alone = path, results.settings
            self._remember(path)

        name = tr("{name} decision", name=Path(self._document.current.name).stem)
        self._exporter.choose({tr("Decision without its cases"): SAVED_SUFFIX}, name, write)

    def apply(self, promise: "Promise", path: Path, asked: Reading | None = None) -> None:
        from engine.deployment.applying import Applied
        from engine.files.reading.new_cases import read_new_cases
        from engine.files.reading.preview import accented_cells
        from ui.dialogs.deployment import ApplyDialog
        from ui.widgets.plain_dots import dots_of

        reading = asked or Reading()
        show_refusal(self._window, None)  # the last refusal is out of date

        def counted(applied: Applied) -> tuple[Applied, Any]:
            _ = applied.warnings, applied.to_review, applied.forecast, applied.held_back, applied.chance_to_show
            return applied, dots_of(applied)

        def work(progress: Progress) -> tuple[Applied, Any, tuple[str, ...]]:
            cases = read_new_cases(path, promise, reading, progress)
            applied = Applied(promise, cases, seed=promise.settings.preparation.seed)
            return *counted(applied), accented_cells(path, cases.reading, progress)

        def show(found: tuple[Applied, Any, tuple[str, ...]]) -> None:
            def present(held: tuple[Applied, Any]) -> None:
                if isValid(dialog):  # it may have been closed meanwhile
                    dialog.present(*held)

            def hold_back(share: float) -> None:
                self._worker.start(lambda _: counted(replace(found[0], control_share=share)), present, self._refuse)

            dialog: ApplyDialog = ApplyDialog(
                self._window,
                self._document.store.theme,
                *found,
                write=lambda share: self._list(replace(found[0], control_share=share), dialog),
                hold_back=hold_back,
                reread=lambda encoding: self.apply(promise, path, replace(reading, encoding=encoding)),
            )
            dialog.open()

        self._worker.start(work, show, self._question(promise, path, reading, self.apply, False).ask)

    def check(self, promise: "Promise", path: Path, asked: Reading | None = None) -> None:
        from engine.deployment.checking import check
        from engine.files.reading.later_cases import read_outcomes
        from engine.files.reading.later_columns import choices_for
        from ui.dialogs.deployment import CheckDialog, ColumnDialog
        from ui.wording.review import acted_question

        reading = asked or Reading()
        show_refusal(self._window, None)  # the last refusal is out of date

        def work(progress: Progress) -> "Check":
            cases, everyone = read_outcomes(path, promise, reading, progress)
            return check(promise, cases, progress, was_acted_on=False, everyone=everyone)

        def show(found: "Check") -> None:
            def check_by(date: str) -> None:
                dialog.reject()
                self.check(promise, path, replace(reading, date=date))

            def ask(columns: tuple[str, ...]) -> None:
                question = tr("With a column of dates, each period is checked by itself.")
                if isValid(dialog):  # it may have been closed while the columns were read
                    ColumnDialog(dialog, question, tr("Date"), columns, check_by, {}).open()

            def choose_dates() -> None:
                failed = self._question(promise, path, reading, self.check, True).ask
                self._worker.start(partial(choices_for, "date", path, reading), ask, failed)

            dialog: QDialog = CheckDialog(
                self._window, self._document.store.theme, found, lambda: self._review(found, dialog), choose_dates
            )
            dialog.open()

        def settle(found: "Check") -> None:
            answers: dict[str, Callable[[], object]] = {
                tr("No, they were left alone"): partial(show, found),
                tr("Yes, they were acted on"): partial(show, replace(found, was_acted_on=True)),
                tr("I do not know"): partial(show, replace(found, was_acted_on=None)),  # what Enter gives
            }
            if found.may_be_masked:
                self._ask(tr("Check on new outcomes"), acted_question(found), answers)
            else:
                show(found)

        self._worker.start(work, settle, self._question(promise, path, reading, self.check, True).ask)

    def _with_decision(self, then: Callable[["Promise"], None]) -> None:
        """The user's own work needs no question. An example may only be what the window opened with."""
        answers = self._decisions(then)
        if self._document.current.is_visit or self._handed or self._left_behind():
            self._ask(
                tr("Which decision?"), paragraph(self._difference(), tr("Which decision should be used?")), answers
            )
        else:
            [*answers.values()][-1]()

    @property
    def _own(self) -> OpenWork | None:
        return next((each for each in self._document.everything if not each.is_visit), None)

    def _left_behind(self) -> tuple[Path, Settings] | None:
        """The file and the settings of the saved decision, where the open work would now decide otherwise."""
        if (own := self._own) is None:
            return None
        now = self._document.work(own).results.settings
        saved = [(own.saved.path, own.stored_settings)] if own.saved else []
        if self._saved_alone:
            saved.append(self._saved_alone)
        is_saved = any(_decisive(settings) == _decisive(now) for _, settings in saved)
        return None if is_saved or not saved else saved[-1]

    def _difference(self) -> str:
        if (left := self._left_behind()) is None or self._own is None:
            return ""
        name, then, now = left[0].name, left[1].cutoff, self._own.results.settings.cutoff
        if then == now:
            return tr("The open decision has been changed since it was saved as {name}.", name=name)
        return tr(
            "The cutoff is now {now}, but {name} was saved with {then}.",
            now=numbers.cutoff(now),
            name=name,
            then=numbers.cutoff(then),
        )

    def _forget(self) -> None:
        self._handed = self._saved_alone = None

    def _decisions(self, then: Callable[["Promise"], None]) -> dict[str, Callable[[], object]]:
        """List the decisions on offer, the likeliest last."""
        own = self._own

        def from_open() -> None:
            from engine.deployment.promise import promise_of

            results = self._document.work(own).results
            self._worker.start(lambda _: promise_of(results), then, self._refuse)

        def from_file(path: Path) -> None:
            def take(promise: "Promise") -> None:
                self._handed = path
                self._remember(path)
                then(promise)

            self._worker.start(partial(open_decision, path), take, self._refuse)

        kinds: dict[str, tuple[str, ...]] = {tr("Saved work"): (SAVED_SUFFIX,)}
        choose = partial(self._exporter.choose_to_read, tr("Choose a saved decision"), kinds, from_file)
        saved = tr("Use a saved decision…"), choose
        answers: dict[str, Callable[[], object]]
        if own is None:
            answers = dict([(tr("Use the example's"), from_open), saved])
        elif own is self._document.current:
            answers = dict([saved, (tr("Use the open decision"), from_open)])
        else:
            answers = dict([saved, (tr("Use {name}", name=own.name), from_open)])
        recent = filter(_is_saved, (Path(each.path) for each in self._preferences.recent if own is None))
        if (left := self._left_behind()) and not self._handed:
            answers[tr("Use {name} as it was saved", name=left[0].name)] = partial(from_file, left[0])
        elif last := self._handed or next(recent, None):
            answers[tr("Use {name}", name=last.name)] = partial(from_file, last)
        return answers

    def _ask(self, title: str, question: str, answers: dict[str, Callable[[], object]]) -> None:
        from ui.dialogs.deployment import ChoiceDialog

        ChoiceDialog(self._window, title, question, answers).open()

    def _choose_table(self, promise: "Promise", title: str, use: Use) -> None:
        self._choose(title, partial(use, promise))

    def _choose(self, title: str, take: Callable[[Path], object]) -> None:
        self._exporter.choose_to_read(title, {tr("Tables"): SUFFIXES, tr("All files"): ("",)}, take)

    def _remember(self, decision: Path) -> None:
        self._preferences.remember(Recent(str(decision.resolve())))

    def _question(
        self, promise: "Promise", path: Path, asked: Reading, again: Callable[..., object], needs_outcomes: bool
    ) -> ColumnQuestion:
        use = partial(again, promise)
        return ColumnQuestion(self._window, self._worker, self._choose, promise.nouns, path, asked, use, needs_outcomes)

    def _list(self, held: "Applied", dialog: QDialog) -> None:
        from engine.files.lists.applied import contents_of_applied
        from engine.files.lists.writing import write_contents
        from ui.wording.deployment import control_sentence, skipped_sentence

        def write(path: Path, dialect: Dialect) -> None:
            dialog.reject()
            self._write(
                path,
                lambda progress: write_contents(path, contents_of_applied(held), progress, dialect=dialect),
                lambda written: paragraph(control_sentence(held), skipped_sentence(written)),
            )

        name = tr("{name} flagged", name=_stem(held.cases))
        self._exporter.choose_list(name, write)

    def _review(self, found: "Check", dialog: QDialog) -> None:
        from ui.export.review import write_review

        def write(path: Path) -> None:
            dialog.reject()
            self._write(path, lambda progress: write_review(path, found, self._exporter.bridge(progress)))

        self._exporter.choose({tr("PDF"): ".pdf"}, tr("{name} review", name=_stem(found.applied.cases)), write)

    def _write(
        self,
        path: Path,
        work: Callable[[Progress], object],
        more: Callable[[Any], str] = lambda _: "",
        then: Callable[[], object] = str,
    ) -> None:
        def done(result: object) -> None:
            then()
            self._exporter.wrote.emit(paragraph(more(result), tr("Wrote {path}", path=path)))

        self._exporter.start(work, done, self._refuse, path)

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)


def _decisive(settings: Settings) -> list[object]:
    """The settings that change a list or a check."""
    return [settings.cutoffs, settings.preparation, settings.assumptions]


def _is_saved(path: Path) -> bool:
    return path.suffix.lower() == SAVED_SUFFIX and path.is_file()


def _stem(cases: Cases) -> str:
    return Path(cases.name).stem
