"""The questions about a later table whose columns or outcomes are not as the decision's were."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.cases import LISTED, Reading
from engine.files.errors import Ambiguous
from engine.roles import ROLES, Role
from engine.text.errors import InputError
from engine.text.sentences import Control, paragraph, tr
from engine.words import Words
from ui.state.worker import Worker
from ui.widgets.requests import show_refusal

Act = Callable[[], object]


@dataclass(frozen=True)
class ColumnQuestion:
    """One attempt to read `path` as `asked`. After the user's answer, `again` makes the next one."""

    window: QWidget
    worker: Worker
    choose_table: Callable[[str, Callable[[Path], object]], None]  # with this title
    words: Words
    path: Path
    asked: Reading
    again: Callable[[Path, Reading], object]
    needs_outcomes: bool

    def ask(self, error: InputError) -> None:
        """Ask for the column or the value that the message names. Any other message is a refusal."""
        from engine.files.reading.chosen_rows import LongForm
        from engine.files.reading.later_columns import choices_for

        controls = (each for sentence in error.text.sentences for each in sentence.values.values())
        control = next((each for each in controls if isinstance(each, Control)), None)
        role = next((each for each in ROLES.values() if each.control == control and each.kind != "switch"), None)
        if not isinstance(error, Ambiguous) or role is None or role.field == "negatives":
            show_refusal(self.window, error)
        elif isinstance(error, LongForm):
            self._offer(error, role, error.choices)
        elif role.field == "no_outcome":
            self._ask_about_the_rest(error)
        elif role.field == "encoding":
            self._ask_for_the_encoding(error)
        else:
            choices = partial(choices_for, role.field, self.path, self.asked)
            self.worker.start(choices, partial(self._offer, error, role), partial(show_refusal, self.window))

    def _answer(self, **answers: Any) -> None:
        self.again(self.path, replace(self.asked, **answers))

    def _ask_about_the_rest(self, error: InputError) -> None:
        from ui.dialogs.deployment import ChoiceDialog

        question = tr("Are only the {positives} recorded?", positives=self.words.positives)
        answers: dict[str, Act] = {
            tr("No, the other outcomes are not known"): partial(self._answer, no_outcome="skip"),
            tr("Yes, count all the others as negative"): partial(self._answer, no_outcome="negative"),
        }
        problem = paragraph(error.text.sentences[0].written("window"), question)
        ChoiceDialog(self.window, str(ROLES["no_outcome"].title), problem, answers).open()

    def _ask_for_the_encoding(self, error: InputError) -> None:
        from ui.dialogs.deployment import EncodingDialog

        problem = paragraph(error.text.sentences[0].written("window"), tr("Say below what to use."))
        EncodingDialog(self.window, problem, self.asked.encoding, lambda name: self._answer(encoding=name)).open()

    def _offer(self, error: InputError, role: Role, names: tuple[str, ...]) -> None:
        from ui.dialogs.deployment import ColumnDialog

        def take(name: str) -> None:
            self._answer(**{role.field: (name,) if role.kind == "values" else name})

        if role.field == "id" and len(names) == 1 and self.asked.id is None:
            take(names[0])
            return
        problem = paragraph(error.text.sentences[0].written("window"), tr("Say below what to use."))
        ColumnDialog(self.window, problem, str(role.title), names, take, self._other_ways(role)).open()

    def _other_ways(self, role: Role) -> dict[str, Act]:
        """The answers that are no column of this table."""

        def with_outcomes(other: Path) -> None:
            self._answer(labels=str(other), label=None, positive=None)

        def with_scores(other: Path) -> None:
            self.again(other, replace(self.asked, labels=str(self.path), label=None, sheet=None, encoding=None))

        ways: dict[str, Act] = {}
        if not self.needs_outcomes:
            return ways
        if role.field == "label" and self.asked.labels:
            only_positives = tr("The file lists only the {positives}", positives=self.words.positives)
            ways[only_positives] = partial(self._answer, label=LISTED, no_outcome="negative")
        if role.field in ("label", "positive"):
            choose = partial(self.choose_table, tr("Choose the file of outcomes"), with_outcomes)
            ways[tr("The outcomes are in another file…")] = choose
        elif role.field == "score" and not self.asked.labels:
            choose = partial(self.choose_table, tr("Choose the file of scores"), with_scores)
            ways[tr("The scores are in another file…")] = choose
        return ways
