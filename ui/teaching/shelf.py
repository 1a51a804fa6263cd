"""The list of lessons, with whose progress it shows."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QWidget

from engine.files.atomic import replacing
from engine.teaching.classroom.assignment import Assignment
from engine.teaching.classroom.handin import LONGEST_NAME, SUFFIX, HandIn, encoded, now, tidy_name
from engine.teaching.classroom.roster import near_name
from engine.teaching.classroom.syllabus import Unit, built_in_units, earlier_units
from engine.teaching.drawn import student_key
from engine.teaching.lessons import built_in_lessons
from engine.text.errors import InputError
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.dialogs.base import Dialog, ask, choose_target
from ui.teaching.groups import HEADING, MINUTES, GroupedRows
from ui.teaching.journal import Journal
from ui.widgets.controls import button, label
from ui.widgets.flow import flow
from ui.widgets.panel import column, explain, row
from ui.widgets.requests import show_refusal
from ui.wording.lessons import duration, group_of


def _name_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setObjectName(name)
    field.setMaxLength(LONGEST_NAME)
    field.setPlaceholderText(tr("Type your name"))
    field.setAccessibleName(tr("Your name or number"))
    return field


class LessonList(QWidget):
    rewritten = Signal()  # the work has changed outside its lesson: it was signed, or handed in

    def __init__(
        self,
        journal: Journal,
        start: Callable[[Unit], None],
        open_course: Callable[[Path], object],
        say: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._journal, self._say = journal, say
        self.units: list[Unit] = []
        self._own: list[Unit] = []
        self.assignment: Assignment | None = None
        self._title, self._picker, self._who = label(role="heading", wrap=True), QComboBox(), label(tr("Your name"))
        self._picker.setObjectName("listed_student")
        self._picker.setAccessibleName(tr("Your name"))
        self._picker.setPlaceholderText(tr("Pick your name"))
        self._picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._picker.activated.connect(self._picked)
        self._close = button(tr("Close the assignment"), partial(self.assign, None, []), "small")
        self._forget = button(tr("Clear progress"), self._clear, "small")
        self._disowned: set[str] = set()  # the students who said that the unsigned work is not theirs
        self.list, self._summary, self.name = QListWidget(), label(wrap=True), _name_field("student")
        self.test_mode = QCheckBox(tr("Test mode"))
        self.test_mode.setObjectName("test_mode")
        self.test_mode.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        explain(self.test_mode, tr("One try at each task, with no hints, no Show me and no verdict."))
        self.test_mode.clicked.connect(journal.set_test_mode)
        self.from_front = QCheckBox(tr("Teach from the front"))
        self.from_front.setObjectName("from_front")
        self.from_front.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        explain(self.from_front, tr("Each lesson starts afresh and has notes for the speaker. No answer is kept."))
        self.test_mode.toggled.connect(self.from_front.setDisabled)
        self.list.setItemDelegate(GroupedRows(self.list))
        self.name.editingFinished.connect(self._renamed)
        self.name.returnPressed.connect(self.list.setFocus)
        self.list.setAccessibleName(tr("Lessons"))
        self.list.setMouseTracking(True)
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemEntered.connect(self.list.setCurrentItem)
        self.list.currentRowChanged.connect(lambda at: self._summary.setText(self.units[at].summary[:200]))
        for chosen in (self.list.itemClicked, self.list.itemActivated):
            chosen.connect(lambda: start(self.units[self.list.currentRow()]))
        self._summary.setMinimumHeight(34)
        extras = flow(
            button(tr("Hand in…"), self.hand_in, "small"),
            self._forget,
            self._close,
            gap=4,
        )
        self._course = button(tr("Open your course again"), lambda: open_course(Path(journal.course)))
        who = column(row(self._who, 1, self.test_mode), self._picker, self.name, gap=2)
        self.setLayout(column(self._title, who, self._course, (self.list, 1), self._summary, self.from_front, extras))
        self.setFocusProxy(self.list)

    def assign(self, assignment: Assignment | None, units: list[Unit]) -> None:
        """List only the lessons of an assignment, or with None all lessons again."""
        self.assignment, self.units, self._journal.assignment = assignment, units, assignment.id if assignment else ""
        self._picker.clear()
        self._picker.addItems([*self._listed, tr("I am not on the list")])
        self.fill()

    @property
    def is_from_front(self) -> bool:
        return self.from_front.isChecked() and not (self.assignment or self._journal.in_test)

    @property
    def _listed(self) -> tuple[str, ...]:
        return self.assignment.students if self.assignment else ()

    def _picked(self, at: int) -> None:
        if at < len(self._listed):
            self.turn_to(self._listed[at])
        else:
            self._show_student()  # in case no name is typed
            self._ask_typed(tr("Type your name as your teacher knows it."), self.turn_to)

    def _show_student(self) -> None:
        student, listed = self._journal.student, self._listed
        self.name.setText(student)
        self.name.setHidden(bool(listed))
        self._picker.setVisible(bool(listed))
        self._picker.setPlaceholderText(student or tr("Pick your name"))
        self._picker.setCurrentIndex(listed.index(student) if student in listed else -1)
        self._mark()

    def fill(self, own: list[Unit] | None = None, after: Unit | None = None) -> None:
        """A course's `own` lessons come first. The first unfinished lesson `after` the given one is chosen."""
        self._own = self._own if own is None else own
        self._journal.refresh()
        if assignment := self.assignment:
            self._title.setText(
                tr("{title} (a test)", title=assignment.title) if assignment.is_test else assignment.title
            )
        for widget in (self._title, self._close):
            widget.setVisible(bool(assignment))
        for for_practice in (self.test_mode, self.from_front, self._forget):
            for_practice.setHidden(bool(assignment))
        self.test_mode.setChecked(self._journal.in_test)
        has_course = os.path.isfile(self._journal.course)  # noqa: PTH113  (never raises)
        self._course.setVisible(not (self._own or assignment) and has_course)
        explain(self._course, self._journal.course)
        self._show_student()
        editions = [unit.edition for unit in self.units]
        last = editions.index(after.edition) if after and after.edition in editions else -1
        unfinished = (at for at, unit in enumerate(self.units) if len(self._journal.record(unit).done) < unit.steps)
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(-1)  # so that the summary follows, though the row may be the same
        self.list.setCurrentRow(min(unfinished, key=lambda at: (at < last, at), default=0))

    def free_laptop(self) -> None:
        """Clear the name of a student who has handed in, so that the next one starts clean."""
        if self._journal.has_handed_in:
            self._journal.turn_to("")
            self.fill()

    def _mark(self) -> None:
        """List the lessons with the student's progress. An earlier edition shows only for one who has work at it."""
        if not self.assignment:
            begun = (unit for unit in earlier_units() if unit.edition in self._journal.records)
            self.units = [*self._own, *built_in_units(), *begun]
        if self.list.count() != len(self.units):
            with QSignalBlocker(self.list):
                self.list.clear()
                self.list.addItems([""] * len(self.units))
        groups = ["" if self.assignment else group_of(unit.lesson) for unit in self.units]
        for index, unit in enumerate(self.units):
            done, steps = len(self._journal.record(unit).done), unit.steps
            mark = "✓" if done >= steps else tr("({done} of {steps})", done=done, steps=steps) if done else ""
            place, item = index - len(self._own), self.list.item(index)
            number = f"{place + 1}." if 0 <= place < len(built_in_lessons()) and not self.assignment else "•"
            item.setText(f"{number}  {unit.title}  {mark}".rstrip())
            item.setData(MINUTES, duration(unit.lesson))
            item.setData(HEADING, groups[index] if groups.index(groups[index]) == index else "")
        self.list.doItemsLayout()

    def _renamed(self) -> None:
        if tidy_name(self.name.text()) != self._journal.student:
            self.turn_to(self.name.text())

    def turn_to(self, name: str, then: Callable[[], None] = lambda: None) -> None:
        """Offer a near match among the listed names, or else among those that have work on this laptop."""
        is_new = tidy_name(name) != self._journal.student
        near = near_name(name, self._listed or self._journal.names) if is_new else None
        self._journal.turn_to(name)
        self._show_student()
        if near is None:
            self._take_name(name, then)
            return
        answers = {
            tr("No, I am someone else"): partial(self._take_name, name, then),
            tr("Yes, that is me"): partial(self._take_name, near, then),
        }
        ask(self.window(), tr("Your name"), tr("Are you {student}?", student=near), answers)

    def _take_name(self, name: str, then: Callable[[], None]) -> None:
        """Work that was done before any name was given would be left behind, so the student is asked about it."""
        journal = self._journal
        journal.turn_to(name)
        self._show_student()
        if self.assignment or not (journal.student and journal.unsigned) or student_key(name) in self._disowned:
            then()
            return

        def answer(is_mine: bool) -> None:
            self._sign(name) if is_mine else self._disowned.add(student_key(name))
            then()

        titles = {unit.edition: unit.title for unit in self.units}
        question = paragraph(
            tr(
                "Work was done here without a name, at: {lessons}.",
                lessons=" · ".join(titles.get(edition, each.title) for edition, each in journal.unsigned.items()),
            ),
            tr("Is it yours, {student}? If so, it is handed in with the rest.", student=journal.student),
        )
        answers = {tr("It is not mine"): partial(answer, False), tr("It is mine"): partial(answer, True)}
        ask(self.window(), tr("Earlier work"), question, answers, is_risky=True)

    def ask_name(self, why: str, then: Callable[[str], None]) -> None:
        if self._listed:
            show_refusal(self, InputError("no_student", Text("Pick your name above the lessons first.")))
        else:
            self._ask_typed(why, then)

    def _ask_typed(self, why: str, then: Callable[[str], None]) -> None:
        dialog, field = Dialog(self.window(), tr("Your name or number")), _name_field("student_name")
        go = dialog.default_button(tr("Go on"))
        go.setEnabled(False)
        field.textChanged.connect(lambda text: go.setEnabled(bool(tidy_name(text))))
        dialog.accepted.connect(lambda: then(field.text()))
        dialog.fill(label(why, "", wrap=True), field, dialog.closing_row(go))
        dialog.size_within_parent(420, 0)
        field.setFocus()
        dialog.open()

    def hand_in(self) -> None:
        self.turn_to(self.name.text(), self._choose_target)

    def _choose_target(self) -> None:
        journal = self._journal
        if not journal.work:
            show_refusal(self, InputError("no_work", Text("There is nothing to hand in yet. Answer a lesson first.")))
        elif not journal.student:
            why = tr("The work that was done here without a name will be handed in as yours.")
            self.ask_name(why, self._hand_in_as)
        else:
            stem = "-".join("".join(each if each.isalnum() else " " for each in journal.student).split()) or "-"
            choose_target(self.window(), {tr("Hand-ins"): SUFFIX}, Path(stem + SUFFIX), self._write)

    def _hand_in_as(self, name: str) -> None:
        self._sign(name)
        self._choose_target()

    def _sign(self, name: str) -> None:
        self._journal.sign(name)
        self._show_student()
        self.rewritten.emit()

    def _write(self, path: Path) -> None:
        records = {edition: record.handed_in() for edition, record in self._journal.work.items()}
        work = HandIn(self._journal.student, now(), records, self._journal.assignment)
        try:
            with replacing(path) as draft:
                draft.write_bytes(encoded(work))
        except InputError as error:
            show_refusal(self, error)
        else:
            self._journal.note_handed_in()
            self.rewritten.emit()
            if self.isVisible():
                self.free_laptop()
            self._say(
                tr_n(
                    "The work of {student} at {count} lesson is in {file}. Give it to your teacher.",
                    "The work of {student} at {count} lessons is in {file}. Give it to your teacher.",
                    len(records),
                    student=work.student,
                    file=path,
                )
            )

    def _clear(self) -> None:
        def clear() -> None:
            self._journal.clear()
            self.fill()

        self._journal.turn_to(self.name.text())
        self._mark()
        named = tr("Forget all the answers of {student}? The others' stay.", student=self._journal.student)
        question = named if self._journal.student else tr("Forget all the answers that were given without a name?")
        ask(self.window(), tr("Clear progress"), question, {tr("Clear"): clear}, is_risky=True)
