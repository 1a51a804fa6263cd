"""What a step can ask: to choose an answer, to work out a figure, to lock in a cutoff, or to write an answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from engine.teaching.classroom import tasks
from engine.teaching.classroom.tasks import Effort
from engine.teaching.course import PreparedStep
from engine.teaching.drawn import shuffled
from engine.teaching.example_names import shown_name
from engine.teaching.goals import Gauge, scores_at_fault
from engine.text.errors import InputError
from engine.text.markup import plain, strong
from engine.text.sentences import paragraph, tr
from ui.state.store import Store
from ui.teaching.gauges import Gauges
from ui.teaching.prose import breakable, prose, say
from ui.teaching.scoreboard import Scoreboard
from ui.widgets.controls import button, change_role, label
from ui.widgets.panel import Item, column, row
from ui.wording import tries as words
from ui.wording.lessons import filled

SHOW_ME_MS = 1200
TYPING_PAUSE_MS = 700


@dataclass(frozen=True)
class StepContext:
    """The tasks of a step share this state of one learner at that step."""

    store: Store
    step: PreparedStep
    in_test: bool
    seed: tuple[object, ...]  # of the order of the answers
    effort: Callable[[str], Effort]
    note: Callable[[str, Callable[[Effort], Effort]], None]
    keep: Callable[[str, Callable[[Effort], Effort]], None]  # as `note`, but the screen stays as it is
    is_practice: bool = False  # its question is not marked
    gauges: tuple[Gauge, ...] = ()  # of its goal
    is_from_front: bool = False  # nothing is marked


def _on_ctrl_enter(target: QPushButton) -> None:
    for keys in ("Ctrl+Return", "Ctrl+Enter"):
        QShortcut(QKeySequence(keys), target).activated.connect(target.click)


class AnswerButton(QPushButton):
    """A button whose text wraps, behind the letter by which a class can vote for it."""

    def __init__(self, text: str, letter: str = "") -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.letter, self.label = label(letter, "heading"), label(breakable(text), "", wrap=True)
        self.setLayout(row(self.letter, (self.label, 1), gap=8, margins=(10, 3, 10, 3)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.letter.setVisible(bool(letter))
        self.setAutoDefault(True)  # Enter chooses it too

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class Task(QFrame):
    """A task draws itself only from the learner's tries, so a step that is visited again is as it was left."""

    name = ""

    def __init__(self, sitting: StepContext) -> None:
        super().__init__()
        self.sitting, self.step, self.feedback = sitting, sitting.step, prose()
        self._aids, self._hint = QWidget(), prose(role="muted")
        is_practice = sitting.is_practice and self.name == "question"
        self.stakes = label(words.stakes(self.step, self.name, sitting.in_test, is_practice), wrap=True)

    @property
    def effort(self) -> Effort:
        return self.sitting.effort(self.name)

    @property
    def is_settled(self) -> bool:
        return tasks.is_settled(self.step, self.name, self.effort, self.sitting.in_test)

    @property
    def ringed(self) -> tuple[float, ...]:
        """Return the scores of the cases that the feedback speaks of."""
        return ()

    def refresh(self) -> None:
        raise NotImplementedError

    def _try(self, attempt: Any) -> None:
        if not self.is_settled:
            self.sitting.note(
                self.name, lambda effort: effort.tried(self.step, self.name, attempt, self.sitting.in_test)
            )

    def _box(self, *parts: Item, has_hint: bool) -> None:
        hint = button(tr("Hint (F3)"), partial(self._use, hinted=True), "small", tr("A hint halves the mark."))
        show = button(tr("Show me (F4)"), self._show_me, "small", tr("What is shown earns no mark."))
        for key, aid in (("F3", hint), ("F4", show)):
            QShortcut(QKeySequence(key), aid).activated.connect(aid.click)
        self._aids.setLayout(row(hint, show, 1, gap=6))
        self.setProperty("role", "goal")
        self.setLayout(
            column(*parts, self.stakes, self.feedback, self._hint, self._aids, gap=4, margins=(10, 6, 10, 8))
        )
        hint.setVisible(has_hint)

    def _offer_help(self, hint: str) -> None:
        has_help = not (self.is_settled or self.sitting.in_test)
        self._aids.setVisible(has_help)
        say(self._hint, filled(hint, self.step.results) if has_help and self.effort.hinted else "")

    def _use(self, **aid: Any) -> None:
        self.sitting.note(self.name, lambda effort: replace(effort, **aid))

    def _show_me(self) -> None:
        self._use(shown=True)


class QuestionTask(Task):
    name = "question"

    def __init__(self, sitting: StepContext) -> None:
        super().__init__(sitting)
        question, opening, group = self.step.scene.question, self.step.results, QButtonGroup(self)
        assert question
        self._question = question
        order = shuffled(len(question.answers), *sitting.seed)
        letters = dict(zip(order, ascii_uppercase, strict=False))
        self.answers = [
            AnswerButton(plain(filled(answer.text, opening)), letters.get(index, ""))
            for index, answer in enumerate(question.answers)
        ]
        self.in_order = [self.answers[index] for index in order]
        for choice in self.in_order:
            choice.clicked.connect(partial(self._choose, self.answers.index(choice)))
            group.addButton(choice)  # the arrow keys stay among the answers
        self.setLayout(
            column(
                prose(strong(plain(filled(question.ask, opening)))), *self.in_order, self.stakes, self.feedback, gap=5
            )
        )
        self.setFocusProxy(self.in_order[0])

    @property
    def ringed(self) -> tuple[float, ...]:
        tries = self.effort.tries
        return self._question.answers[tries[-1]].ringed if tries and tries[-1] is not None else ()

    def _choose(self, index: int, _checked: bool = False) -> None:
        self._try(index)

    def refresh(self) -> None:
        tries, in_test, is_settled = self.effort.tries, self.sitting.in_test, self.is_settled
        for index, (choice, answer) in enumerate(zip(self.answers, self._question.answers, strict=True)):
            choice.setHidden(is_settled and index not in tries[-1:])
            if index in tries and not in_test:
                change_role(choice, "right" if answer.right else "wrong")
        if not tries or in_test or tries[-1] is None:
            say(self.feedback, tr("Your answer is recorded.") if tries else "")
            return
        answer = self._question.answers[tries[-1]]
        self.setFocusProxy(self.answers[tries[-1]])
        said = paragraph(words.verdict(answer.right), filled(answer.feedback, self.step.results))
        say(self.feedback, said if is_settled else f"{said}\n\n{tr('Try another choice.')}")


class CalculationTask(Task):
    name = "calculation"

    def __init__(self, sitting: StepContext) -> None:
        super().__init__(sitting)
        asked = self.step.scene.calculation
        assert asked
        self._asked, self.field, self._entry = asked, QLineEdit(), QWidget()
        ask = plain(filled(asked.ask, self.step.results))
        self.field.setObjectName("answer")
        self.field.setAccessibleName(ask)
        self.field.setMaxLength(60)
        self.field.setPlaceholderText(words.how_to_type(self.step))
        self.field.returnPressed.connect(self._check, Qt.ConnectionType.QueuedConnection)
        self._entry.setLayout(row((self.field, 1), button(tr("Answer"), self._check, "primary"), gap=6))
        self._ask = prose(strong(ask))
        self._box(self._ask, self._entry, has_hint=bool(asked.hint))
        self.setFocusProxy(self.field)

    def _check(self) -> None:
        try:
            if self.field.text().strip():
                self._try(tasks.read_answer(self.step, self.field.text()))
        except InputError as error:  # which is no try
            say(self.feedback, error.text.written("window"))
        self.field.selectAll()

    def refresh(self) -> None:
        self._entry.setHidden(self.is_settled)
        self._offer_help(self._asked.hint)
        say(self.feedback, words.calculation_feedback(self.step, self.effort, self.sitting.in_test))


class GoalTask(Task):
    name = "goal"

    def __init__(self, sitting: StepContext) -> None:
        super().__init__(sitting)
        goal, store = self.step.scene.goal, sitting.store
        assert goal
        self._goal = goal
        self.lock = button(tr("Lock it in (Ctrl+Enter)"), self._lock, "primary", name="lock_in")
        _on_ctrl_enter(self.lock)
        ask = prose(paragraph(tr("<strong>Your turn.</strong>"), filled(goal.ask, self.step.results)))
        self._board = Scoreboard(store) if self.step.unseen else None
        self._chosen = next((name for name in ("segment", "model") if name in goal.solution), "")
        self._choices = self._chooser() if self._chosen else None
        self._gauges = Gauges(store, list(sitting.gauges)) if sitting.gauges else None
        extras = filter(None, (self._choices, self._gauges, self._board))
        self._box(ask, *extras, row(self.lock, 1), has_hint=bool(goal.hint))

    @property
    def ringed(self) -> tuple[float, ...]:
        missed = tasks.last_outcome(self.step, self.effort)
        return scores_at_fault(self._goal, missed) if missed else ()

    def _chooser(self) -> QComboBox:
        """Offer the segments or the models. The Compare tab would print the answer beside each name."""
        box, is_segment = QComboBox(), self._chosen == "segment"
        box.setObjectName(f"lesson_{self._chosen}")
        box.setPlaceholderText(tr("Choose a segment") if is_segment else tr("Choose a score"))
        box.setAccessibleName(box.placeholderText())
        store, study = self.sitting.store, self.step.results.study
        for name in study.models.segments if is_segment else study.scores.by_name:
            box.addItem(shown_name(study.cases, name), name)
        box.activated.connect(lambda: store.change(**{self._chosen: box.currentData()}))
        store.changed.connect(self._show_choice)
        self.setFocusProxy(box)
        return box

    def _show_choice(self) -> None:
        """Show me, undo and the chip under the dots change it too."""
        if self._choices:
            self._choices.setCurrentIndex(self._choices.findData(self.sitting.store.settings.value(self._chosen)))

    def _lock(self) -> None:
        """A try is judged with the step's own settings, so it counts only while the screen agrees with those."""
        store = self.sitting.store
        store.finish_glide()
        attempt = tasks.locked(self.step, store.settings)
        if self.step.unseen or tasks.is_as_judged(self.step, store.results):
            self._try(attempt)
        else:
            store.visit(tasks.outcome_of(self.step, attempt).settings)
            say(self.feedback, tr("This task needs its own settings, so they are put back. That was not a try."))

    def _show_me(self) -> None:
        store, solution = self.sitting.store, self.step.solution
        assert solution
        super()._show_me()
        if not self.step.unseen:  # those cases are shown at the solution
            store.glide(solution.replace(axis=store.settings.display.axis), SHOW_ME_MS)

    def refresh(self) -> None:
        effort = self.effort
        self.lock.setHidden(self.is_settled)
        if self._gauges:
            self._gauges.setHidden(self.is_settled)
        self._offer_help(self._goal.hint)
        say(self.feedback, words.goal_feedback(self.step, effort, self.sitting.in_test))
        if self._board:
            self._board.show_month(tasks.last_outcome(self.step, effort))


class WritingTask(Task):
    name = "writing"

    def __init__(self, sitting: StepContext) -> None:
        super().__init__(sitting)
        assert self.step.scene.writing
        ask, self.field = plain(filled(self.step.scene.writing.ask, self.step.results)), QPlainTextEdit()
        self.field.setObjectName("written_answer")
        self.field.setAccessibleName(ask)
        self.field.setTabChangesFocus(True)
        self.field.setFixedHeight(sitting.store.theme.px(96))
        self.field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.field.setPlainText(self.effort.draft)
        self.field.installEventFilter(self)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._keep_draft)
        self.field.textChanged.connect(self._pause.start)
        self._send = button(tr("Answer"), self._record, "primary")
        _on_ctrl_enter(self._send)
        self._box(prose(strong(ask)), self.field, row(self._send, 1), has_hint=False)
        self._aids.hide()
        self.setFocusProxy(self.field)

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        """Keep what is typed whenever the learner turns away from it."""
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._keep_draft()
        return False

    def _keep_draft(self) -> None:
        if self.field.document().isModified():
            self.field.document().setModified(False)
            if not self.is_settled:
                draft, in_test = self.field.toPlainText(), self.sitting.in_test
                self.sitting.keep(self.name, lambda effort: replace(effort, draft=draft, in_test=in_test))
                self._check_length()

    def _check_length(self) -> bool:
        """Return whether the answer is short enough, and tell the learner if it is not."""
        most = tasks.LONGEST_WRITING
        fits = len(self.field.toPlainText().strip()) <= most
        say(self.feedback, "" if fits else tr("Shorten your answer to {most} characters.", most=most))
        return fits

    def _record(self) -> None:
        if self._check_length() and (text := self.field.toPlainText().strip()):
            self._try(text)

    def refresh(self) -> None:
        if tries := self.effort.tries:
            self.field.setPlainText(str(tries[0]))
            say(self.feedback, tr("Your answer is recorded."))
        self.field.setReadOnly(self.is_settled)
        self._send.setHidden(self.is_settled)


KINDS = {kind.name: kind for kind in (QuestionTask, CalculationTask, GoalTask, WritingTask)}
