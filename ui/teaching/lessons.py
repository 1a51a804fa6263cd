"""The list of lessons, and the walk through one of them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QScrollArea, QStackedLayout, QWidget

from engine.progress import Progress
from engine.teaching.course import Course, prepare_lesson
from engine.teaching.lessons import Lesson, built_in_lessons, read_lesson
from engine.text.sentences import tr
from ui.dialogs.base import ask, choose_file
from ui.filing.loader import Loader
from ui.panels.stage import Stage
from ui.state.document import Document, OpenWork
from ui.state.preferences import Preferences
from ui.teaching.step import StepCard
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, explain, row

SCENE_MS = 500


class LessonsPage(Panel):
    def __init__(
        self,
        document: Document,
        loader: Loader,
        preferences: Preferences,
        stage: Stage,
        come_forward: Callable[[], None],
    ) -> None:
        super().__init__(document.store)
        self._document, self._loader, self._preferences = document, loader, preferences
        self._stage, self._come_forward = stage, come_forward
        self.course: Course | None = None
        self.index = 0
        self.card: StepCard | None = None
        self.list, self._summary, self._where, self._scroller = (
            QListWidget(),
            label(wrap=True),
            label(wrap=True),
            QScrollArea(),
        )
        self.list.setAccessibleName(tr("Lessons"))
        self.list.setSpacing(2)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemEntered.connect(self.list.setCurrentItem)
        self.list.currentRowChanged.connect(lambda: self._summary.setText(self._chosen().summary))
        self.list.itemClicked.connect(lambda: self.start(self._chosen()))
        self.list.itemActivated.connect(lambda: self.start(self._chosen()))
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back, self.next = button(tr("Back"), lambda: self.go(self.index - 1)), button(tr("Next"), self.go_on)
        for keys, move in (("Alt+Left", self.back), ("Alt+Right", self.next)):
            QShortcut(QKeySequence(keys), move).activated.connect(move.click)
            explain(move, keys)
        extras = row(
            button(tr("Open a lesson file…"), self.choose_file, "small"),
            button(tr("Clear progress"), self._clear, "small"),
            1,
            gap=6,
        )
        choosing, learning, self._stack = QWidget(), QWidget(), QStackedLayout(self)
        choosing.setLayout(column((self.list, 1), self._summary, extras, gap=10))
        moves = row(button(tr("All lessons"), self.leave), 1, self.back, self.next, gap=6)
        learning.setLayout(column(self._where, (self._scroller, 1), moves))
        self._stack.addWidget(choosing)
        self._stack.addWidget(learning)
        self._list_lessons()

    def choose_file(self) -> None:
        choose_file(self._stage.window(), tr("Open a lesson"), {tr("Lessons"): (".toml",)}, self.start)

    def start(self, lesson: Lesson | Path) -> None:
        def prepare(progress: Progress) -> Course:
            return prepare_lesson(read_lesson(lesson) if isinstance(lesson, Path) else lesson, progress)

        def visit(course: Course) -> None:
            done = self._preferences.lesson_steps.get(course.lesson.name, 0)
            first = done if 0 < done < len(course.steps) else 0
            self._loader.show(OpenWork(course.steps[first].results, is_visit=True), lambda: self._begin(course, first))

        self._loader.run(prepare, visit)

    def go(self, index: int) -> None:
        assert self.course
        self.index, prepared, steps = index, self.course.steps[index], len(self.course.steps)
        self._put_card_away()
        self.store.finish_glide()
        if prepared.results.study.cases is self.store.results.study.cases:
            self.store.glide(prepared.results.settings, SCENE_MS)
            self.store.home = prepared.results.settings
        else:
            self._document.revise(prepared.results)
        self.card = StepCard(self.store, prepared, self._mark_next)
        self._scroller.setWidget(self.card)
        self._where.setText(
            tr("{lesson} · step {step} of {steps}", lesson=self.course.lesson.title, step=index + 1, steps=steps)
        )
        self.back.setEnabled(index > 0)
        self.next.setText(tr("Next") if index + 1 < steps else tr("Finish"))
        self._mark_next()

    def go_on(self) -> None:
        assert self.course
        name = self.course.lesson.name
        if self.card and self.card.is_done and self._preferences.lesson_steps.get(name, 0) == self.index:
            self._preferences.note_steps(name, self.index + 1)  # a skipped step is not done
        self.go(self.index + 1) if self.index + 1 < len(self.course.steps) else self.leave()

    def leave(self) -> None:
        """Back to the list, with the whole window showing again."""
        if self.course:
            names, last, self.course = list(built_in_lessons()), self.course.lesson.name, None
            self._put_card_away()
            self.store.change_quietly(hidden=frozenset(), spotlight=None)
            self.store.home = self.store.settings
            self._list_lessons(after=names.index(last) if last in names else -1)

    def _put_card_away(self) -> None:
        if self.card:
            self._scroller.takeWidget()
            self.card.deleteLater()
            self.card = None

    def _begin(self, course: Course, first: int) -> None:
        self._come_forward()
        self.course = course
        self._stack.setCurrentIndex(1)
        self.go(first)

    def _mark_next(self) -> None:
        """One may always go on, but the button stands out only once the step is done. The keys follow the task."""
        is_done = self.card is not None and self.card.is_done
        self.next.setProperty("role", "primary" if is_done else "")
        self.next.style().polish(self.next)
        self.next.update()
        if self.card and not self.card.is_answered:
            self._focus(self.card.answers[0])
        elif self.card and not self.card.is_reached:
            self._focus(self._tool())
        elif self.card and not self.card.has_goal:  # a goal is met in mid-move, and the keys stay with the cutoff
            self._focus(self.next)

    def _tool(self) -> QWidget:
        """The control with which the goal is met: that of the setting in its solution, or else the dots."""
        assert self.course
        stage, goal = self._stage, self.course.steps[self.index].scene.goal
        settings = goal.solution.keys() - {"cutoff", "review_cutoff"} if goal else ()
        controls = (each for name in settings for each in stage.findChildren(QWidget, name) if each.isVisible())
        return next(controls, stage.dots.plot)

    def _focus(self, widget: QWidget) -> None:
        self.setFocusProxy(widget if self.isAncestorOf(widget) else self.next)
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)  # a field selects its text

    def _chosen(self) -> Lesson:
        return list(built_in_lessons().values())[max(self.list.currentRow(), 0)]

    def _list_lessons(self, after: int = -1) -> None:
        self.list.clear()
        unfinished = []
        for index, lesson in enumerate(built_in_lessons().values()):
            done, steps = self._preferences.lesson_steps.get(lesson.name, 0), len(lesson.steps)
            mark = "✓" if done >= steps else tr("({done} of {steps})", done=done, steps=steps) if done > 0 else ""
            self.list.addItem(QListWidgetItem(f"{index + 1}.  {lesson.title}  {mark}".rstrip()))
            unfinished += [index] * (done < steps)
        self.list.setCurrentRow(min(unfinished, key=lambda index: (index < after, index), default=0))
        self._stack.setCurrentIndex(0)
        self._focus(self.list)

    def _clear(self) -> None:
        def clear() -> None:
            self._preferences.prefer(lesson_steps={})
            self._list_lessons()

        ask(
            self.window(),
            tr("Clear progress"),
            tr("Forget which lessons are done, for the next student?"),
            {tr("Clear"): clear},
        )
