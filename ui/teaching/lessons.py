"""The walk through a lesson, from the list to what to remember."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QScrollArea, QStackedLayout, QWidget

from engine.analysis.settings import PARTS
from engine.analysis.work import Sliders, Work
from engine.files.endings import is_saved_work
from engine.files.inputs import note_inputs
from engine.source import Source
from engine.teaching.cards import lessons_among
from engine.teaching.classroom import assignment as assignments
from engine.teaching.classroom import handin
from engine.teaching.classroom.assignment import Assignment
from engine.teaching.classroom.handin import HandIn, LessonRecord, read_hand_in
from engine.teaching.classroom.hiding import spoiled_by
from engine.teaching.classroom.marks import is_practice
from engine.teaching.classroom.matching import begun
from engine.teaching.classroom.syllabus import Unit, built_in_units, earlier_units, unit_of, units_in
from engine.teaching.classroom.tasks import Effort, is_settled, last_outcome, task_id
from engine.teaching.course import Course, reworded
from engine.teaching.drawn import student_key
from engine.teaching.goals import gauges
from engine.teaching.lessons import Lesson, read_lesson
from engine.teaching.story import open_data
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text, tr, tr_n
from ui.dialogs.base import ask
from ui.filing.loader import Loader
from ui.panels.assumptions import ASSUMED
from ui.panels.stage import Stage
from ui.state.document import Document, OpenWork
from ui.state.history import History
from ui.state.preferences import Preferences
from ui.teaching.class_files import open_assignment
from ui.teaching.ending import ending
from ui.teaching.guide import SpeakerNotes
from ui.teaching.journal import Journal
from ui.teaching.prose import breakable
from ui.teaching.shelf import LessonList
from ui.teaching.step import StepCard
from ui.teaching.tasks import StepContext
from ui.widgets.controls import button, change_role, label
from ui.widgets.flow import flow
from ui.widgets.panel import Panel, column, explain, row
from ui.widgets.requests import show_refusal
from ui.wording import lessons as words

SCENE_MS = 500
BESIDE_A_TEST = Sliders(size=400)
"""These cases show before and after a test, since its own, or an example's, would give answers away."""


class LessonsPage(Panel):
    staged = Signal()  # `needs_stage`, `is_asking`, `is_testing` or `bars_assumptions` has changed

    def __init__(
        self,
        document: Document,
        loader: Loader,
        preferences: Preferences,
        stage: Stage,
        come_forward: Callable[[], None],
    ) -> None:
        super().__init__(document.store)
        self.setParent(stage)  # until the side panel takes it, so that its questions belong to the window
        self.hide()
        self._document, self._loader, self._stage, self._come_forward = document, loader, stage, come_forward
        self.journal = Journal(preferences.lesson_steps, preferences.troubles)
        self.course: Course | None = None
        self.unit: Unit | None = None
        self.index = 0  # one past the last step is the page of what to remember
        self.card: StepCard | None = None
        self._unkept: LessonRecord | None = None  # the class's answers, while the lesson is taught from the front
        self._curtained: OpenWork | None = None
        self._visited: OpenWork | None = None
        self.needs_stage = False  # since a presenter's frame would show what the step keeps back
        self.is_asking = False  # a task waits, so no command may find the answer
        self.bars_assumptions = self._in_test = self._was_covered = False
        self.shelf = LessonList(self.journal, self.start, self.open_file, lambda text: stage.notices.say(text, "done"))
        self.shelf.rewritten.connect(lambda: self._return_to(self.index) if self.course else None)
        self._where, self._scroller = label(wrap=True), QScrollArea()
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back, self.next = button(tr("Back"), lambda: self.go(self.index - 1)), button(tr("Next"), self.go_on)
        for keys, move in (("Alt+Left", self.back), ("Alt+Right", self.next)):
            QShortcut(QKeySequence(keys), move).activated.connect(move.click)
            explain(move, keys)
        learning, self._stack = QWidget(), QStackedLayout(self)
        moves = flow(button(tr("All lessons"), self.leave), self.back, self.next, gap=6, apart=2)
        self.notes = SpeakerNotes(self)
        self._show_notes = button(tr("Notes"), self.notes.show, "small", tr("Notes for the speaker"))
        learning.setLayout(column(row((self._where, 1), self._show_notes, gap=4), (self._scroller, 1), moves))
        self._stack.addWidget(self.shelf)
        self._stack.addWidget(learning)
        self.list_lessons()
        loader.refusal = self._refusal

    def _refusal(self, unit: Unit | None = None) -> InputError | None:
        """Say why this lesson, or other work, may not open: it could show the answers of a test."""
        if (assignment := self.shelf.assignment) and assignment.is_test:
            why = Text("A test is open. Hand in your work and close the assignment before you open anything else.")
            return None if unit in self.shelf.units else InputError("test_is_open", why)
        return self.journal.refusal(unit.edition) if unit else None

    @property
    def units(self) -> list[Unit]:
        """The one that is under way comes first."""
        every = [*([self.unit] if self.course and self.unit else []), *self.own_units, *built_in_units()]
        return list({unit.edition: unit for unit in every}.values())

    @property
    def _own_work(self) -> OpenWork | None:
        """The open work if it has lessons, or that which waits during one."""
        return next((each for each in self._document.everything if lessons_among(each.scenes)), None)

    @property
    def own_work(self) -> Work | None:
        return Work(own.results, own.scenes) if (own := self._own_work) else None

    @property
    def own_units(self) -> list[Unit]:
        return units_in(work) if (work := self.own_work) else []

    @property
    def _work(self) -> LessonRecord:
        assert self.unit
        return self.journal.record(self.unit) if self._unkept is None else self._unkept

    @property
    def _student(self) -> str:
        """A class has no name, so its answers are lettered as on the worksheet."""
        return self.journal.student if self._unkept is None else ""

    @property
    def is_testing(self) -> bool:
        return self.course is not None and self._in_test

    @property
    def keeps_key(self) -> bool:
        """Say whether a test is set or under way, during which no command may show a key."""
        return self.is_testing or bool(self.shelf.assignment and self.shelf.assignment.is_test)

    def open_file(self, path: Path) -> None:
        """Open an assignment, the student's own hand-in, a course or a lesson file."""
        note_inputs(path)
        if path.suffix.lower() == assignments.SUFFIX:
            self._loader.run(lambda _: open_assignment(path), lambda found: self._assign(path, *found))
        elif path.suffix.lower() == handin.SUFFIX:
            self._loader.run(lambda _: read_hand_in(path), self._resume)
        elif is_saved_work(path):
            self._loader.open(Source(path))
        else:
            self.start(path)

    def _assign(self, path: Path, assignment: Assignment, units: list[Unit]) -> None:
        def assign() -> None:
            self.leave()
            self._come_forward()
            self.journal.note_course(path)
            self.shelf.assign(assignment, units)

        if assignment.is_test:
            self._loader.show(OpenWork(open_data(BESIDE_A_TEST), is_visit=True), assign)
        else:
            assign()

    def _resume(self, hand_in: HandIn) -> None:
        self.leave()
        self.journal.resume(hand_in)
        self._come_forward()
        self.shelf.fill()
        known = [unit.edition for unit in self.shelf.units]
        if hand_in.assignment == self.journal.assignment and hand_in.records.keys() <= set(known):
            text = tr("The work of {student} is here. Choose a lesson to go on.", student=hand_in.student)
        else:
            text = tr("The work of {student} is here. Open your teacher's file to go on.", student=hand_in.student)
        self._stage.notices.say(text, "done")

    def start(self, lesson: Lesson | Path | Unit) -> None:
        if isinstance(lesson, Path):
            self._loader.run(lambda _: read_lesson(lesson), self.start)
            return
        self.journal.has_handed_in = False  # whoever goes on to the next lesson is still the same student
        if isinstance(lesson, Lesson) and lesson.student:
            self.journal.turn_to(lesson.student)
            self.shelf.fill()
        if isinstance(lesson, Lesson) and not lesson.is_built_in:
            note_inputs(Path(lesson.name))
            self.journal.note_course(Path(lesson.name))
        unit, student = unit_of(lesson) if isinstance(lesson, Lesson) else lesson, self.journal.student
        if refusal := self._refusal(unit):
            self._loader.run(lambda _: None, lambda _: show_refusal(self, refusal))
        elif self.shelf.is_from_front and not (unit.lesson and unit.lesson.is_test):
            self._loader.run(lambda progress: unit.prepare("", progress), partial(self._visit, unit))
        elif (unit.is_personal or self.shelf.assignment) and not student:
            self._loader.run(lambda _: None, lambda _: self._ask_whose(unit))  # once the window shows
        else:
            drawn_for = self.journal.record(unit).drawn_for
            self._loader.run(lambda progress: unit.prepare(student, progress, drawn_for), partial(self._visit, unit))

    def _ask_whose(self, unit: Unit) -> None:
        drawn = tr("Your cases are drawn from this, so type it as your teacher asks.")
        why = drawn if unit.is_personal else tr("Your marks are kept under this name.")
        self.shelf.ask_name(why, lambda name: self.shelf.turn_to(name, partial(self.start, unit)))

    def _visit(self, unit: Unit, course: Course) -> None:
        self.journal.fit(unit, course)
        done = () if self._is_from_front(course) else self.journal.record(unit).done
        first = next((index for index in range(unit.steps) if index not in done), 0)
        opened = OpenWork(course.steps[first].results, is_visit=True)
        self._loader.show(opened, partial(self._begin, unit, course, first))

    def _is_from_front(self, course: Course) -> bool:
        return self.shelf.is_from_front and not course.lesson.is_test

    def _begin(self, unit: Unit, course: Course, first: int) -> None:
        self._put_card_away()  # while a draft can still be kept with its own lesson
        self._come_forward()
        self.course, self.unit, self._visited = course, unit, self._document.current
        self._unkept = LessonRecord() if self._is_from_front(course) else None
        assignment = self.shelf.assignment
        self._in_test = course.lesson.is_test or (assignment.is_test if assignment else self.journal.in_test)
        if assignment and assignment.is_test:
            self.journal.begin_test(assignment)
        self._stack.setCurrentIndex(1)
        self.go(first)
        self.staged.emit()

    def take_over(self, old: "LessonsPage") -> None:
        """Goes on where a page in other words left off. The journal has the answers."""
        self.journal.take_over(old.journal)
        self._curtained, self._visited = old._curtained, old._visited
        self._unkept = old._unkept
        self.shelf.from_front.setChecked(old.shelf.from_front.isChecked())
        in_language = {unit.edition: unit for unit in (*built_in_units(), *earlier_units())}
        self.shelf.assign(old.shelf.assignment, [in_language.get(unit.edition, unit) for unit in old.shelf.units])
        if old.course is None or old.unit is None:
            return
        built_in = old.unit.lesson if old.unit.name else None
        self.course = reworded(old.course, built_in) if built_in else old.course
        self.unit, self._in_test = unit_of(built_in) if built_in else old.unit, old._in_test
        self._stack.setCurrentIndex(1)
        self._return_to(old.index)
        if old.card and old.card.board and self.card and self.card.board:
            self.card.board.take_over(old.card.board)

    def _return_to(self, index: int) -> None:
        """Entering a step sets its scene, so what the learner has done since is put back."""
        store = self.store
        results, home, history = store.results, store.home, store.history
        store.history = History()
        self.go(index)
        store.finish_glide()
        store.home, store.history = home, history
        store.show(results)

    def go(self, index: int) -> None:
        course, student = self.course, self._student
        assert course and self.unit
        self.index, steps = index, len(course.steps)
        self._put_card_away()
        self.store.finish_glide()
        self._stage.show_assumptions(False)
        self._where.setText(breakable(words.whereabouts(course, index, student, self._in_test)))
        self.back.setEnabled(index > 0)
        self._show_notes.setVisible(self._unkept is not None)
        self.notes.show_step(course.lesson, index)
        if index == steps:
            self._close()
            return
        step = course.steps[index]
        self.card = card = StepCard(self._context(index), self._keep_up)
        self._was_covered, settings = card.is_covered, card.staged(step.results.settings)
        if step.results.study.cases is self.store.results.study.cases:
            self.store.glide(settings, SCENE_MS)
        else:
            self._document.revise(step.results.changed(settings))
        self.store.home = settings
        self._stage.show_assumptions(settings.display.view == "policies.costs")
        self._scroller.setWidget(card)
        self._stage.give_way_to(card.board)
        if card.inquiry:
            self._stage.introduce(card.inquiry.cards)
        self.next.setText(tr("Next"))
        self._keep_up()

    def _context(self, index: int) -> StepContext:
        assert self.course and self.unit
        steps, in_test = self.course.steps, self._in_test
        unanswered = [
            each
            for at, each in enumerate(steps)
            if each.scene.calculation and not is_settled(each, "calculation", self._effort(at, "calculation"), in_test)
        ]
        return StepContext(
            self.store,
            steps[index],
            in_test,
            (student_key(self._student), self.unit.edition, index),
            partial(self._effort, index),
            self._note,
            partial(self._record, index),
            is_practice(steps[index], "question", self._work),
            tuple(gauges(steps[index], unanswered)),
            is_from_front=self._unkept is not None,
        )

    def go_on(self) -> None:
        if self.card:
            if self.card.is_done:  # a skipped step is not done
                self._note_done()
            self._go_ahead(self.index + 1)
        elif following := self._following():
            self.start(following)
        else:
            self.leave()

    def _go_ahead(self, index: int) -> None:
        """A skipped task whose answer shows there counts as shown. A presenter may skip freely, except in a test."""
        assert self.course and self.unit
        spoiled = spoiled_by(index, self.course, self._work, self._in_test)
        if not spoiled or self._unkept is not None or (self.store.theme.is_for_audience and not self._in_test):
            self.go(index)
            return

        def go() -> None:
            for earlier, task in spoiled:
                self._record(earlier, task, lambda effort: replace(effort, shown=True))
            self.go(index)

        steps = list(dict.fromkeys(numbers.count(earlier + 1) for earlier, _ in spoiled))
        question = tr_n(
            "The next step shows an answer to step {steps}. If you go on now, that answer earns no point.",
            "The next step shows answers to steps {steps}. If you go on now, those answers earn no points.",
            len(steps),
            steps=", ".join(steps),
        )
        ask(self.window(), tr("Not answered yet"), question, {tr("Go on"): go}, is_risky=True)

    def draw_curtain(self) -> None:
        """A course opens on its dots alone, since its saved view may show what a lesson is about to ask."""
        self._curtained = self._document.current
        self.store.change_quietly(hidden=frozenset(PARTS), view="outcomes")

    def leave(self) -> None:
        """Back to the list, with the whole window showing again. A test takes its cases with it."""
        if self._curtained is self._document.current:
            self.store.change_quietly(hidden=frozenset())
        self._curtained = None
        if self.course:
            self._put_card_away()
            self.course = None
            self.notes.hide()
            self._stage.tabs.withhold(figures=False, shortcuts=False)
            self._restage(needs_stage=False, is_asking=False)
            if self._in_test and self._visited is self._document.current:
                self.store.finish_glide()
                self._document.revise(open_data(BESIDE_A_TEST))
            self.store.change_quietly(hidden=frozenset(), spotlight=None, ringed=(), build=3)
            self.store.home = self.store.settings
            self.staged.emit()
            self.list_lessons()

    def list_lessons(self) -> None:
        if self.course is None:
            if (own := self._own_work) and own.saved and not self.shelf.assignment:
                self.journal.note_course(own.saved.path)
            self.shelf.fill(self.own_units, self.unit)
            self.shelf.free_laptop()
            self._stack.setCurrentIndex(0)
            self._focus(self.shelf.list)

    def _effort(self, index: int, task: str) -> Effort:
        return self._work.efforts.get(task_id(index, task), Effort())

    def _record(self, index: int, task: str, change: Callable[[Effort], Effort]) -> None:
        assert self.unit and self.course
        key, fresh = task_id(index, task), begun(self.course.steps[index].scene, index, task)
        self._keep(
            lambda record: replace(record, efforts=record.efforts | {key: change(record.efforts.get(key, fresh))})
        )

    def _keep(self, change: Callable[[LessonRecord], LessonRecord]) -> None:
        assert self.unit
        if self._unkept is None:
            self.journal.note(self.unit, change)
        else:
            self._unkept = change(self._unkept)

    def _note(self, task: str, change: Callable[[Effort], Effort]) -> None:
        assert self.card
        self._record(self.index, task, change)
        self.card.refresh()
        self._keep_up()

    def _note_done(self) -> None:
        if self.index not in self._work.done:
            self._keep(lambda record: replace(record, done=record.done | {self.index}))

    def _keep_up(self) -> None:
        """One may always go on, but the button stands out only once the step is done. The keys follow the task."""
        card = self.card
        assert card and self.course
        step = self.course.steps[self.index]
        if card.is_covered != self._was_covered:
            self.store.finish_glide()
            self._was_covered, staged = card.is_covered, card.staged(self.store.settings)
            self.store.change_quietly(hidden=staged.display.hidden, view=staged.display.view)
            self.store.home = card.staged(step.results.settings)
        if card.ringed != self.store.settings.display.ringed and (card.ringed or not self.store.is_busy):
            self.store.change_quietly(ringed=card.ringed)
        if step.unseen and (month := last_outcome(step, self._effort(self.index, "goal"))):
            self._document.revise(
                month.changed(month.settings.replace(hidden=month.settings.display.hidden - {"cost"}))
            )
        self._stage.tabs.withhold(figures=card.hides_figures, shortcuts=not card.is_done)
        has_bare_view = card.hides_figures and self.store.settings.display.view != "outcomes"
        self._restage(needs_stage=bool(card.board or card.inquiry) or has_bare_view, is_asking=card.task is not None)
        if card.is_done and (card.tasks or card.board):
            self._note_done()
        if card.isVisible():
            card.present(self.store.results)
        self._mark_next()
        is_dragged = card.task and card.task.name == "goal" and not card.task.focusProxy()
        self._focus(self.next if card.is_done else self._tool() if is_dragged else card.task or card.board or self.next)

    def _restage(self, needs_stage: bool, is_asking: bool) -> None:
        now = needs_stage, is_asking, self.card is not None and self.card.bars_assumptions
        if now != (self.needs_stage, self.is_asking, self.bars_assumptions):
            self.needs_stage, self.is_asking, self.bars_assumptions = now
            self.staged.emit()

    def _close(self) -> None:
        assert self.course and self.unit
        record, following = self._work if self._unkept is None else None, self._following()
        self._scroller.setWidget(ending(self.course, record, self._in_test, following, self.shelf.hand_in))
        self._restage(self.needs_stage, is_asking=False)
        self.next.setText(tr("Next lesson") if following else tr("Finish"))
        self._mark_next()
        self._focus(self.next)

    def _following(self) -> Unit | None:
        assert self.unit
        row_of = [unit for unit in self.shelf.units if self.shelf.assignment or bool(unit.name) == bool(self.unit.name)]
        return next((after for unit, after in pairwise(row_of) if unit.edition == self.unit.edition), None)

    def _put_card_away(self) -> None:
        self._stage.give_way_to(None)
        self.card = None
        if page := self._scroller.takeWidget():
            page.deleteLater()

    def _mark_next(self) -> None:
        is_done = self.card is None or self.card.is_done
        change_role(self.next, "primary" if is_done else "")

    def _tool(self) -> QWidget:
        """The control with which the goal is met: that of the setting in its solution, or else the dots."""
        assert self.course
        stage, goal = self._stage, self.course.steps[self.index].scene.goal
        settings = goal.solution.keys() - {"cutoff", "review_cutoff"} if goal else ()
        controls = (each for name in settings for each in stage.findChildren(QWidget, name) if each.isVisible())
        assumed = next((name for name in settings if name in ASSUMED), None)
        if assumed and not any(each.isVisible() for each in stage.findChildren(QWidget, assumed)):
            stage.show_assumptions(True, assumed)
        return next(controls, stage.dots.plot)

    def _focus(self, widget: QWidget) -> None:
        self.setFocusProxy(widget if self.isAncestorOf(widget) else self.next)
        if isinstance(widget, QLineEdit) and not widget.hasFocus():
            widget.selectAll()  # Qt would not, while a question still has the keys
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
