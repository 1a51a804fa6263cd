"""The task in which the learner chooses which questions to ask. Each answer puts its evidence on the stage."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from engine.analysis.settings import Settings
from engine.teaching.classroom.tasks import is_settled
from engine.teaching.drawn import shuffled
from engine.teaching.inquiry import overlooked
from engine.text.markup import plain, strong
from engine.text.sentences import paragraph, tr, tr_n
from ui.teaching.prose import prose, say
from ui.teaching.tasks import AnswerButton, StepContext, Task
from ui.widgets.controls import change_role, label
from ui.widgets.panel import column
from ui.wording.lessons import filled

COLUMNS = 3


class LeadCard(AnswerButton):
    """A card offers one question, and keeps a note of the answer once it is asked."""

    def __init__(self, question: str) -> None:
        super().__init__(question)
        self.note = label(" ", "title", wrap=True)
        lines = self.layout()
        assert isinstance(lines, QBoxLayout)
        lines.setDirection(QBoxLayout.Direction.TopToBottom)
        lines.setSpacing(0)
        lines.addWidget(self.note)


class InquiryTask(Task):
    """The `cards` go above the stage. Outside a test, those left unasked open once the whole step is done."""

    name = "inquiry"

    def __init__(self, sitting: StepContext) -> None:
        super().__init__(sitting)
        inquiry = self.step.scene.inquiry
        assert inquiry
        self._inquiry, self._showing, self._peeked = inquiry, -1, set[int]()
        self.buttons = [LeadCard(plain(filled(lead.ask, self.step.results))) for lead in inquiry.leads]
        self._order = shuffled(len(self.buttons), *sitting.seed, self.name)
        self.cards, grid = QWidget(), QGridLayout()
        grid.setContentsMargins(0, 4, 0, 8)
        self.cards.setLayout(grid)
        for seat, place in enumerate(self._order):
            grid.addWidget(self.buttons[place], *divmod(seat, COLUMNS))
            grid.setColumnStretch(seat % COLUMNS, 1)
            self.buttons[place].clicked.connect(partial(self._ask, place))
        self.destroyed.connect(self.cards.deleteLater)
        self._status = prose()
        self.setProperty("role", "goal")
        self.setLayout(column(self._status, self.stakes, self.feedback, gap=4, margins=(10, 6, 10, 8)))
        self.setFocusProxy(self.buttons[self._order[0]])

    @property
    def evidence(self) -> Settings | None:
        """Return the settings that show the answer which is being read."""
        return self.step.findings[self._showing].settings if self._showing >= 0 else None

    @property
    def _is_over(self) -> bool:
        sitting = self.sitting
        return not sitting.in_test and all(
            is_settled(self.step, task, sitting.effort(task), sitting.in_test) for task in self.step.scene.tasks
        )

    def _ask(self, place: int, _checked: bool = False) -> None:
        self._showing = place
        self.setFocusProxy(self.buttons[place])
        self.sitting.store.visit(self.step.findings[place].settings)
        if self.is_settled or place in self.effort.tries:
            self._peeked.add(place)
            self.refresh()
        else:
            self._try(place)

    def refresh(self) -> None:
        asked, is_over = self.effort.tries, self._is_over
        missed = overlooked(self._inquiry, asked) if is_over else []
        for place, (card, lead) in enumerate(zip(self.buttons, self._inquiry.leads, strict=True)):
            note = plain(filled(lead.note, self.step.findings[place])) if place in (*asked, *self._peeked) else ""
            card.note.setText(note or " ")
            card.setAccessibleDescription(note)
            card.setEnabled(place in asked or is_over or not self.is_settled)
            change_role(card, "wrong" if place in missed else "right" if is_over and lead.is_telling else "")
        say(self._status, self._standing(len(missed)))
        if self._showing < 0:
            say(self.feedback, "")
            return
        lead = self._inquiry.leads[self._showing]
        say(self.feedback, filled(lead.finding, self.step.findings[self._showing]))

    def _standing(self, missed: int) -> str:
        if not self._is_over:
            left = 0 if self.is_settled else self._inquiry.most - len(self.effort.tries)
            ask = "" if self.effort.tries or not left else plain(filled(self._inquiry.ask, self.step.results))
            return strong(paragraph(ask, tr_n("{count} question is left.", "{count} questions are left.", left)))
        if missed:
            return strong(
                tr_n(
                    "You left out {count} question that matters. Open its dashed card.",
                    "You left out {count} questions that matter. Open their dashed cards.",
                    missed,
                )
            )
        return strong(tr("You asked every question that matters."))
