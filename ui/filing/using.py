"""Applying a decision and checking it, from the window. The open work is never replaced."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialog, QWidget

from engine.cases import Cases, Reading
from engine.files.endings import SAVED_SUFFIX, SUFFIXES
from engine.files.errors import Unclear
from engine.files.lists.dialect import Dialect
from engine.progress import Progress
from engine.roles import ROLES
from engine.source import open_decision
from engine.text.errors import InputError
from engine.text.sentences import Control, Text, paragraph, tr
from ui.filing.exporter import Exporter
from ui.state.document import Document
from ui.state.preferences import Preferences, Recent
from ui.state.worker import Worker
from ui.widgets.controls import button
from ui.widgets.requests import show_refusal

if TYPE_CHECKING:
    from engine.using.applying import Applied
    from engine.using.checking import Check
    from engine.using.promise import Promise

Use = Callable[["Promise", Path], object]


class Using:
    def __init__(
        self, window: QWidget, document: Document, exporter: Exporter, worker: Worker, preferences: Preferences
    ) -> None:
        self._window, self._document, self._exporter, self._worker = window, document, exporter, worker
        self._preferences = preferences
        self._handed: Path | None = None  # the last saved decision that was used
        document.replaced.connect(lambda: setattr(self, "_handed", None))

    def ask_to_apply(self) -> None:
        self._with_decision(lambda promise: self._choose_table(promise, tr("Apply to new cases"), self.apply))

    def ask_to_check(self) -> None:
        self._with_decision(lambda promise: self._choose_table(promise, tr("Check on new outcomes"), self.check))

    def offer(self, path: Path, go_on: Callable[[], object], guess: str | None = None) -> None:
        """For a table that was opened and seems to have no outcomes, unless they are in the column `guess`."""
        question = paragraph(
            tr("No column of {name} clearly holds the true outcomes.", name=path.name),
            tr("If these are new cases, a decision can flag them."),
        )
        answers = self._decisions(lambda promise: self.apply(promise, path))
        opening = tr('Take "{column}" for the outcomes', column=guess[:24]) if guess else tr("Choose the outcomes…")
        self._ask(tr("New cases?"), question, {opening: go_on, **answers})

    def show_decision(self, path: Path, promise: "Promise") -> None:
        from ui.dialogs.using import DecisionDialog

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
        from engine.files.saved.decision import save_decision

        results, saved = self._document.work().results, self._document.current.saved

        def write(path: Path) -> None:
            if saved and path.resolve() == saved.path.resolve():
                cause = Text("{name} holds the open work with its cases. Choose another name.", name=path.name)
                raise InputError("is_the_source", cause)
            self._write(path, lambda _: save_decision(path, results), then=partial(self._remember, path))

        name = tr("{name} decision", name=Path(self._document.current.name).stem)
        self._exporter.choose({tr("Decision without its cases"): SAVED_SUFFIX}, name, write)

    def apply(self, promise: "Promise", path: Path, asked: Reading | None = None) -> None:
        from engine.files.reading.new_cases import read_new_cases
        from engine.using.applying import Applied
        from ui.dialogs.using import ApplyDialog
        from ui.widgets.plain_dots import dots_of

        reading = asked or Reading()

        def work(progress: Progress) -> tuple[Applied, Any]:
            applied = Applied(promise, read_new_cases(path, promise.reading, reading, progress))
            _ = applied.warnings, applied.to_review
            return applied, dots_of(applied)

        def show(found: tuple[Applied, Any]) -> None:
            theme = self._document.store.theme
            dialog: QDialog = ApplyDialog(
                self._window, theme, *found, lambda share: self._list(found[0], share, dialog)
            )
            dialog.open()

        self._worker.start(work, show, partial(self._refused, path, reading, partial(self.apply, promise), False))

    def check(self, promise: "Promise", path: Path, asked: Reading | None = None) -> None:
        from engine.files.reading.outcomes import read_outcomes
        from engine.using.checking import check
        from ui.dialogs.using import CheckDialog
        from ui.wording.review import acted_question

        reading = asked or Reading()

        def work(progress: Progress) -> "Check":
            return check(promise, read_outcomes(path, promise.reading, reading, progress), progress, was_acted_on=False)

        def show(found: "Check") -> None:
            dialog: QDialog = CheckDialog(
                self._window, self._document.store.theme, found, lambda: self._review(found, dialog)
            )
            dialog.open()

        def settle(found: "Check") -> None:
            answers: dict[str, Callable[[], object]] = {
                tr("No, they were left alone"): partial(show, found),
                tr("Yes, they were acted on"): partial(show, replace(found, was_acted_on=True)),
            }
            if found.may_be_masked:
                self._ask(tr("Check on new outcomes"), acted_question(found), answers)
            else:
                show(found)

        self._worker.start(
            work,
            settle,
            partial(self._refused, path, reading, partial(self.check, promise), True),
        )

    def _with_decision(self, then: Callable[["Promise"], None]) -> None:
        """The user's own work needs no question. An example may only be what the window opened with."""
        answers = self._decisions(then)
        if self._document.current.is_visit or self._handed:
            self._ask(tr("Which decision?"), tr("Which decision should be used?"), answers)
        else:
            [*answers.values()][-1]()

    def _decisions(self, then: Callable[["Promise"], None]) -> dict[str, Callable[[], object]]:
        """The likeliest comes last."""
        own = next((each for each in self._document.everything if not each.is_visit), None)

        def from_open() -> None:
            from engine.using.promise import promise_of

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
        if last := self._handed or next(recent, None):
            answers[tr("Use {name}", name=last.name)] = partial(from_file, last)
        return answers

    def _ask(self, title: str, question: str, answers: dict[str, Callable[[], object]]) -> None:
        from ui.dialogs.using import ChoiceDialog

        ChoiceDialog(self._window, title, question, answers).open()

    def _choose_table(self, promise: "Promise", title: str, use: Use) -> None:
        self._choose(title, partial(use, promise))

    def _choose(self, title: str, take: Callable[[Path], object]) -> None:
        self._exporter.choose_to_read(title, {tr("Tables"): SUFFIXES, tr("All files"): ("",)}, take)

    def _remember(self, decision: Path) -> None:
        self._preferences.remember(Recent(str(decision.resolve())))

    def _refused(
        self, path: Path, asked: Reading, again: Callable[[Path, Reading], object], has_labels: bool, error: InputError
    ) -> None:
        """Where the message names a column or a value to set, ask for it."""
        controls = (each for sentence in error.text.sentences for each in sentence.values.values())
        control = next((each for each in controls if isinstance(each, Control)), None)
        role = next((each for each in ROLES.values() if each.control == control and each.kind != "switch"), None)
        if not isinstance(error, Unclear) or role is None or role.field == "negatives":
            self._refuse(error)
            return
        from engine.files.reading.later import choices_for
        from ui.dialogs.using import ColumnDialog

        def take(name: str) -> None:
            answer: dict[str, Any] = {role.field: name}
            again(path, replace(asked, **answer))

        def with_outcomes(other: Path) -> None:
            again(path, replace(asked, labels=str(other), label=None))

        def with_scores(other: Path) -> None:
            again(other, replace(asked, labels=str(path), label=None, sheet=None, encoding=None))

        def show(names: tuple[str, ...]) -> None:
            def elsewhere(text: str, title: str, use: Callable[[Path], None]) -> QWidget:
                def choose() -> None:
                    dialog.reject()
                    self._choose(title, use)

                return button(text, choose)

            if role.field == "id" and len(names) == 1 and asked.id is None:
                take(names[0])
                return
            others = []
            if has_labels and role.field == "label":
                others = [
                    elsewhere(tr("The outcomes are in another file…"), tr("Choose the file of outcomes"), with_outcomes)
                ]
            elif has_labels and role.field == "score" and not asked.labels:
                others = [
                    elsewhere(tr("The scores are in another file…"), tr("Choose the file of scores"), with_scores)
                ]
            problem = paragraph(error.text.sentences[0].written("window"), tr("Say below what to use."))
            dialog = ColumnDialog(self._window, problem, str(role.title), names, take, *others)
            dialog.open()

        self._worker.start(partial(choices_for, role.field, path, asked), show, self._refuse)

    def _list(self, applied: "Applied", share: float, dialog: QDialog) -> None:
        from engine.files.lists.applied import contents_of_applied
        from engine.files.lists.writing import write_contents
        from ui.wording.using import control_sentence

        held = replace(applied, control_share=share, seed=applied.promise.settings.seed)

        def write(path: Path, dialect: Dialect) -> None:
            dialog.reject()
            self._write(
                path,
                lambda progress: write_contents(path, contents_of_applied(held), progress, dialect=dialect),
                partial(control_sentence, held),
            )

        name = tr("{name} flagged", name=_stem(applied.cases))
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
        more: Callable[[], str] = str,
        then: Callable[[], object] = str,
    ) -> None:
        def done(_: object) -> None:
            then()
            self._exporter.wrote.emit(paragraph(more(), tr("Wrote {path}", path=path)))

        self._exporter.start(work, done, self._refuse, path)

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)


def _is_saved(path: Path) -> bool:
    return path.suffix.lower() == SAVED_SUFFIX and path.is_file()


def _stem(cases: Cases) -> str:
    return Path(cases.name).stem
