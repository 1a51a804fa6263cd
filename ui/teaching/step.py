"""One step of a lesson: its text, then a question to predict with, then a goal to act on."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QPushButton, QScrollArea, QSizePolicy, QWidget

from engine.analysis.results import Results
from engine.analysis.work import Answer, Goal, Question
from engine.teaching.course import PreparedStep, is_met
from engine.text.markup import plain, spans
from engine.text.sentences import paragraph, tr
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row
from ui.wording.lessons import filled

SHOW_ME_MS = 1200
LONGEST_WORD = 20


def breakable(text: str) -> str:
    """A label wraps only between words, so one long word would widen the panel past its edge."""
    return re.sub(rf"(\S{{{LONGEST_WORD}}})(?=\S)", "\\1\N{ZERO WIDTH SPACE}", text)


def as_html(text: str) -> str:
    """The lesson's text stays text: only our own marks become tags."""
    marked = "".join(
        f"<b>{html.escape(part)}</b>" if style else html.escape(part) for style, part in spans(breakable(text.strip()))
    )
    return "".join(f"<p style='margin:4px 0; line-height:112%'>{part}</p>" for part in marked.split("\n\n"))


class AnswerButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.label = label(breakable(text), "", wrap=True)
        self.setLayout(row(self.label, margins=(10, 6, 10, 6)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAutoDefault(True)  # Enter chooses it too

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class StepCard(Panel):
    """Figures in the text and the goal follow the window; those in a question hold still, as it was asked."""

    minds_moves = True

    def __init__(self, store: Store, prepared: PreparedStep, progressed: Callable[[], None]) -> None:
        super().__init__(store)
        step = prepared.scene
        self._prepared, self._progressed = prepared, progressed
        self.is_answered, self.is_reached = step.question is None, step.goal is None
        self.answers: list[AnswerButton] = []
        self.feedback = self._prose("")
        self.feedback.hide()
        parts: list[QWidget] = [
            label(breakable(plain(filled(step.name, prepared.results))), "heading", wrap=True),
            self._prose(step.caption),
        ]
        if step.code:
            parts.append(self._code(step.code))
        if step.question:
            parts += self._question(step.question)
        self._goal_box = self._goal(step.goal) if step.goal else None
        self.setLayout(column(*parts, *filter(None, [self._goal_box]), 1, gap=7, margins=(0, 0, 4, 0)))

    @property
    def is_done(self) -> bool:
        return self.is_answered and self.is_reached

    @property
    def has_goal(self) -> bool:
        return self._goal_box is not None

    def present(self, results: Results) -> None:
        super().present(results)
        goal = self._prepared.scene.goal
        if goal is None or self._goal_box is None:
            return
        self._goal_box.setVisible(self.is_answered)
        met = not self.store.is_entering(self._prepared.results.settings) and is_met(goal, results)
        if met != self.success.isVisibleTo(self._goal_box):
            self.success.setVisible(met)
            self._aids.setHidden(met)
            self._hint.hide()
            self._bring_into_view(self._goal_box)
        if met and not self.is_reached:
            self.is_reached = True
            self._progressed()

    def _prose(self, text: str, role: str = "prose") -> QLabel:
        made = label(role=role, wrap=True)
        made.setTextFormat(Qt.TextFormat.RichText)
        if text:
            self.bind(lambda results: made.setText(as_html(filled(text, results))))
        return made

    def _code(self, code: str) -> QLabel:
        made = label(role="code", wrap=True)
        made.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bind(lambda results: made.setText(filled(code.strip(), results, emphasis=False)))
        return made

    def _question(self, question: Question) -> list[QWidget]:
        opening, asked, group = self._prepared.results, self._prose(""), QButtonGroup(self)
        asked.setText(f"<b>{as_html(filled(question.ask, opening))}</b>")
        for answer in question.answers:
            choice = AnswerButton(plain(filled(answer.text, opening)))
            choice.clicked.connect(partial(self._answer, choice, answer))
            self.answers.append(choice)
            group.addButton(choice)  # the arrow keys stay among the answers
        return [asked, *self.answers, self.feedback]

    def _answer(self, choice: AnswerButton, answer: Answer, _checked: bool = False) -> None:
        verdict = tr("<strong>Right.</strong>") if answer.right else tr("<strong>Not quite.</strong>")
        self.feedback.setText(as_html(filled(paragraph(verdict, answer.feedback), self._prepared.results)))
        self.feedback.show()
        choice.setProperty("role", "right" if answer.right else "wrong")
        choice.style().polish(choice)
        if answer.right and not self.is_answered:
            self.is_answered = True
            for other in self.answers:
                other.setVisible(other is choice)
            self.present(self.store.results)
            self._progressed()
        self._bring_into_view(self._goal_box if self.is_answered and self._goal_box else self.feedback)

    def _goal(self, goal: Goal) -> QFrame:
        box, self._aids = QFrame(), QWidget()
        self._hint, self.success = (
            self._prose(goal.hint, "muted"),
            self._prose(paragraph(tr("<strong>✓ Done.</strong>"), goal.done)),
        )
        self._hint.hide()
        self.success.hide()
        hint, self.show_me = (
            button(tr("Hint (F3)"), self._give_hint, "small"),
            button(tr("Show me (F4)"), self._show_me, "small"),
        )
        for key, aid in (("F3", hint), ("F4", self.show_me)):
            QShortcut(QKeySequence(key), aid).activated.connect(aid.click)
        self._aids.setLayout(row(hint, self.show_me, 1, gap=6))
        box.setProperty("role", "goal")
        parts = (
            self._prose(paragraph(tr("<strong>Your turn.</strong>"), goal.ask)),
            self._hint,
            self.success,
            self._aids,
        )
        box.setLayout(column(*parts, gap=4, margins=(10, 6, 10, 8)))
        return box

    def _give_hint(self) -> None:
        self._hint.show()
        self._bring_into_view(self._aids)
        self._progressed()  # which hands the keys back to the task

    def _show_me(self) -> None:
        assert self._prepared.solution
        self.store.glide(replace(self._prepared.solution, axis=self.store.settings.axis), SHOW_ME_MS)

    def _bring_into_view(self, widget: QWidget) -> None:
        """Once the layout has made room for it."""
        viewport = self.parentWidget()
        scroller = viewport and viewport.parentWidget()
        if isinstance(scroller, QScrollArea):
            QTimer.singleShot(30, self, lambda: scroller.ensureWidgetVisible(widget, 0, 0))
