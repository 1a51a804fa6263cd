"""The dialogs in which a teacher gives a class list and sets an assignment."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from engine.analysis.work import Work
from engine.files.inputs import note_inputs
from engine.progress import Progress
from engine.teaching.cards import new_id
from engine.teaching.classroom.assignment import SUFFIX, Assignment, read_assignment
from engine.teaching.classroom.handin import LONGEST_NAME, tidy_name
from engine.teaching.classroom.roster import Roster, read_roster, typed_roster
from engine.teaching.classroom.syllabus import Unit, built_in_units, units_in
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, choose_file, choose_target, labelled
from ui.filing.loader import Loader
from ui.teaching.class_files import write_assignment
from ui.teaching.courses import open_course
from ui.widgets.controls import button, label
from ui.widgets.panel import column, row


class RosterField(QWidget):
    """A class list is typed here, or read from a file. A file's own columns are kept while its names stay as read."""

    def __init__(self, roster: Roster | None = None) -> None:
        super().__init__()
        self._names, self._fault = QPlainTextEdit(), label(role="bad", wrap=True)
        self._names.setObjectName("class_list")
        self._names.setAccessibleName(tr("Class list"))
        self._names.setPlaceholderText(tr("One student on each line, perhaps with an id: Ana Ruiz (17)"))
        self._names.setTabChangesFocus(True)
        kinds: dict[str, tuple[str, ...]] = {tr("Class lists"): (".csv", ".txt")}
        read = button(
            tr("Read it from a CSV…"), lambda: choose_file(self, tr("Class list"), kinds, self._read), "small"
        )
        self.setLayout(column(row(label(tr("Class list")), 1, read), (self._names, 1), self._fault, gap=4))
        self.show_roster(roster)

    def show_roster(self, roster: Roster | None) -> None:
        lines = (f"{each.name} ({each.id})" if each.id else each.name for each in (roster.students if roster else ()))
        self._names.setPlainText("\n".join(lines))
        self._roster, self._as_read = roster, self._names.toPlainText()
        self._fault.clear()

    def _read(self, path: Path) -> None:
        note_inputs(path)
        try:
            self.show_roster(read_roster(path))
        except InputError as error:
            self._fault.setText(error.text.written("window"))

    def take(self, then: Callable[[Roster | None], None]) -> None:
        """Go on with the list, or with None if it is empty, unless it has a mistake to show."""
        text = self._names.toPlainText()
        try:
            roster = self._roster if text == self._as_read else typed_roster(text) if text.strip() else None
        except InputError as error:
            self._fault.setText(error.text.written("window"))
        else:
            then(roster)


def ask_roster(parent: QWidget, roster: Roster | None, then: Callable[[Roster | None], None]) -> None:
    dialog, field = Dialog(parent, tr("Class list")), RosterField(roster)

    def use(given: Roster | None) -> None:
        dialog.accept()
        then(given)

    dialog.fill((field, 1), dialog.closing_row(button(tr("Use this list"), partial(field.take, use), "primary")))
    dialog.size_within_parent(460, 420)
    dialog.open()


class AssignmentDialog(Dialog):
    def __init__(self, window: QWidget, loader: Loader, work: Work | None, say: Callable[[str], None]) -> None:
        super().__init__(window, tr("Set an assignment"))
        self._window, self._loader, self._work, self._say = window, loader, work, say
        self._units = [*(units_in(work) if work else ()), *built_in_units()]
        kinds: dict[str, tuple[str, ...]] = {tr("Lessons"): (".toml",)}
        add = button(tr("Add a lesson file…"), lambda: choose_file(self, tr("Lessons"), kinds, self._add), "small")
        earlier: dict[str, tuple[str, ...]] = {tr("Assignments"): (SUFFIX,)}
        revise = button(
            tr("Revise an earlier one…"), lambda: choose_file(self, tr("Assignments"), earlier, self._revise), "small"
        )
        self._revised: Path | None = None
        self._fault = label(role="bad", wrap=True)
        self._title, self._lessons, self._roster = QLineEdit(tr("Assignment")), QListWidget(), RosterField()
        self._title.setObjectName("assignment_title")
        self._title.setMaxLength(LONGEST_NAME)
        self._test = QCheckBox(tr("As a test: one try, no help"))
        self._test.setObjectName("assignment_test")
        self._lessons.setObjectName("assignment_lessons")
        self._lessons.setAccessibleName(tr("Lessons"))
        for unit in self._units:
            QListWidgetItem(unit.title, self._lessons).setCheckState(Qt.CheckState.Unchecked)
        self._save = button(tr("Save the students' copy…"), partial(self._roster.take, self._choose_target), "primary")
        self._lessons.itemChanged.connect(self._check)
        self._title.textChanged.connect(self._check)
        lessons = column(row(label(tr("Lessons")), 1, add), (self._lessons, 1), self._fault, gap=4)
        self.fill(
            row((labelled((tr("Title"), self._title)), 1), revise, gap=12),
            (row((lessons, 1), (self._roster, 1), gap=12), 1),
            self.closing_row(self._save, self._test, 1),
        )
        self.size_within_parent(760, 520)
        self._title.selectAll()
        self._check()

    def _add(self, path: Path) -> None:
        """Tick a lesson file at the head of the list. It takes the place of one with its name or its edition."""
        try:
            [unit] = open_course(path)
        except InputError as error:
            self._fault.setText(error.text.written("window"))
            return
        self._fault.clear()
        with QSignalBlocker(self._lessons):
            for at, each in reversed(list(enumerate(self._units))):
                if each.edition == unit.edition or (each.path and unit.path and each.path.name == unit.path.name):
                    self._lessons.takeItem(at)
                    del self._units[at]
            item = QListWidgetItem(unit.title)
            item.setCheckState(Qt.CheckState.Checked)
            self._lessons.insertItem(0, item)
            self._units.insert(0, unit)
        self._check()

    def _revise(self, path: Path) -> None:
        """Fill the dialog from an assignment, and offer to save over it."""
        try:
            earlier = read_assignment(path)
            roster = typed_roster("\n".join(earlier.students)) if earlier.students else None
        except InputError as error:
            self._fault.setText(error.text.written("window"))
            return
        self._revised = path
        self._title.setText(earlier.title)
        self._test.setChecked(earlier.is_test)
        self._roster.show_roster(roster)
        editions = [unit.as_set(earlier.files).edition for unit in self._units]
        for at, edition in enumerate(editions):
            state = Qt.CheckState.Checked if edition in earlier.lessons else Qt.CheckState.Unchecked
            self._lessons.item(at).setCheckState(state)
        lacking = ", ".join(tidy_name(title) for edition, title in earlier.lessons.items() if edition not in editions)
        warning = tr("To keep these lessons, open their course or add their files: {lessons}.", lessons=lacking)
        self._fault.setText(warning if lacking else "")

    @property
    def _chosen(self) -> list[Unit]:
        ticks = (self._lessons.item(at).checkState() == Qt.CheckState.Checked for at in range(len(self._units)))
        return [unit for unit, is_ticked in zip(self._units, ticks, strict=True) if is_ticked]

    def _check(self) -> None:
        self._save.setEnabled(bool(self._chosen and tidy_name(self._title.text())))

    def _choose_target(self, roster: Roster | None) -> None:
        students = tuple(each.label for each in roster.students) if roster else ()
        title, work, loader, say = tidy_name(self._title.text()), self._work, self._loader, self._say
        chosen, fresh = self._chosen, Assignment(new_id(), title, {}, self._test.isChecked(), students)

        def write(path: Path, progress: Progress) -> None:
            for unit in chosen:
                if not unit.name:
                    unit.prepare("", progress)  # a lesson that does not play must not reach the class
            earlier = fresh
            with suppress(InputError):  # a corrected copy carries on the students' work
                earlier = read_assignment(path)
            units = [unit.as_set(earlier.files) for unit in chosen]
            lessons = {unit.edition: unit.title for unit in units}
            files = {unit.path.name: unit.edition for unit in units if unit.path}
            assignment = replace(fresh, id=earlier.id, lessons=lessons, files=files)
            write_assignment(path, assignment, work, [unit.path for unit in units if unit.path])

        def save(path: Path) -> None:
            done = tr("Wrote {path}. Hand it out, and keep a copy in the folder of hand-ins.", path=path)
            loader.run(partial(write, path), lambda _: say(done))

        self.accept()
        stem = "".join(each if each.isalnum() else "-" for each in title)
        choose_target(self._window, {tr("Assignments"): SUFFIX}, self._revised or Path(stem + SUFFIX), save)
