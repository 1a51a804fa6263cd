"""One step of a lesson: its text, and then its tasks, each once the one before is settled."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.teaching.classroom.hiding import concealed, covered
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.teaching.inquiry import InquiryTask
from ui.teaching.prose import as_html, breakable, prose
from ui.teaching.sorting import SortingBoard
from ui.teaching.tasks import KINDS, AnswerButton, QuestionTask, StepContext, Task
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column
from ui.wording.lessons import filled, filled_code

_KINDS = {**KINDS, InquiryTask.name: InquiryTask}


class StepCard(Panel):
    """This card shows one step. Figures in its text follow the window, and those in a task stay as first asked."""

    minds_moves = True

    def __init__(self, sitting: StepContext, progressed: Callable[[], None]) -> None:
        super().__init__(sitting.store)
        self._sitting, self._opening, scene = sitting, sitting.step.results, sitting.step.scene
        self._scene, self._text = scene, prose()
        self.tasks: dict[str, Task] = {name: _KINDS[name](sitting) for name in scene.tasks}
        self.inquiry = next((task for task in self.tasks.values() if isinstance(task, InquiryTask)), None)
        self.board = SortingBoard(self.store, self._opening, progressed) if scene.by_hand else None
        self._open: Task | None = None
        self._put_back = button(
            tr("Go back to the cutoff of {cutoff}", cutoff=numbers.cutoff(scene.settings.cutoff)),
            lambda: self.store.go_to(scene.settings.cutoff),
            "badge",
            tr("The question is about that cutoff."),
        )
        parts: list[QWidget] = [label(breakable(plain(filled(scene.name, self._opening))), "heading", wrap=True)]
        parts += [self._text, *([self._code(scene.code)] if scene.code else [])]
        parts += [self.board.prompt] if self.board else []
        self.setLayout(column(*parts, *self.tasks.values(), self._put_back, 1, gap=6, margins=(0, 0, 4, 0)))
        self.refresh()

    @property
    def task(self) -> Task | None:
        """Return the task that waits for the learner."""
        return self._open

    @property
    def answers(self) -> list[AnswerButton]:
        """Return the answers in the order in which they are written, which is not the order shown."""
        question = self.tasks.get("question")
        return question.answers if isinstance(question, QuestionTask) else []

    @property
    def ringed(self) -> tuple[float, ...]:
        """Return the scores of the cases that the latest feedback names, or else those that the step's text does."""
        tried = [task for task in self.tasks.values() if task.effort.tries and not self._sitting.in_test]
        return tried[-1].ringed if tried else self._scene.settings.display.ringed

    @property
    def is_done(self) -> bool:
        return self._open is None and (self.board is None or self.board.is_revealed)

    @property
    def is_covered(self) -> bool:
        """Whether answers are being kept off the screen. A test keeps them off unless a goal needs the view."""
        if self._open is None:
            return self._sitting.in_test and "goal" not in self.tasks
        return self._open.name != "goal"

    @property
    def hides_figures(self) -> bool:
        return self._scene.is_bare or (self.is_covered and "figures" in concealed(self._scene))

    @property
    def bars_assumptions(self) -> bool:
        """The drawer prints the base rate and each case's cost, so it stays shut while an answer is kept back."""
        is_subject = self.staged(self._opening.settings).display.view == "policies.costs"
        keeps_back = self.is_covered and (bool(concealed(self._scene) or self.inquiry) or self._sitting.in_test)
        return self._open is not None and keeps_back and not is_subject

    def staged(self, settings: Settings) -> Settings:
        """Return the settings with only the parts and the view that the step now allows."""
        allowed = ((self.inquiry and self.inquiry.evidence) or self._scene.settings).display
        settings = settings.replace(hidden=allowed.hidden, view=allowed.view)
        return covered(self._scene, settings) if self.is_covered else settings

    def refresh(self) -> None:
        self._open = None
        for task in self.tasks.values():
            task.setHidden(self._open is not None)
            task.refresh()
            task.stakes.setHidden(bool(task.effort.tries) or task.effort.shown or self._sitting.is_from_front)
            if self._open is None and not task.is_settled:
                self._open = task
        self._bring_into_view(self._open or next(reversed(self.tasks.values()), self._text))

    def present(self, results: Results) -> None:
        super().present(results)
        is_working_out = self._open is not None and self._open.name == "calculation"
        self._text.setText(as_html(filled(self._scene.caption, self._opening if is_working_out else results)))
        has_moved = results.outcomes != self._opening.outcomes and not self.store.is_busy if is_working_out else False
        self._put_back.setVisible(has_moved)
        if self._is_uncovered():
            QTimer.singleShot(0, self, self._cover)

    def _is_uncovered(self) -> bool:
        """By a menu or a key, while an answer is awaited."""
        keeps_back = self.is_covered and (concealed(self._scene) or self.inquiry)
        is_guarded = keeps_back or self._scene.is_bare or self._sitting.in_test
        if self._open is None or not is_guarded:
            return False
        now = self.store.settings
        allowed = self.staged(now)
        return not now.display.hidden >= allowed.display.hidden or (
            now.display.view != allowed.display.view and "tabs" in allowed.display.hidden
        )

    def _cover(self) -> None:
        if self.isVisible() and self._is_uncovered():
            allowed = self.staged(self.store.settings)
            self.store.change_quietly(hidden=allowed.display.hidden, view=allowed.display.view)

    def _code(self, code: str) -> QLabel:
        made = label(role="code", wrap=True)
        made.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bind(lambda results: made.setText(filled_code(code, results)))
        return made

    def _bring_into_view(self, widget: QWidget) -> None:
        """Scroll to a widget once the layout has made room for it."""
        viewport = self.parentWidget()
        scroller = viewport and viewport.parentWidget()
        if isinstance(scroller, QScrollArea):
            QTimer.singleShot(30, self, lambda: scroller.ensureWidgetVisible(widget, 0, 0))
