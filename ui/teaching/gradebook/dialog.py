"""The gradebook: a row a student, a picture of what the class gets wrong, and the answers behind both."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import fill

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHeaderView,
    QScrollArea,
    QStackedLayout,
    QTabBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.analysis.results import Results
from engine.analysis.work import Work
from engine.teaching.classroom.edits import Edits
from engine.teaching.classroom.gradebook import Gradebook, GradedStudent
from engine.teaching.classroom.marks import Mark
from engine.teaching.classroom.syllabus import Unit, units_in
from engine.text.errors import InputError
from engine.text.sentences import paragraph, tr
from ui.dialogs.base import Dialog, choose_target
from ui.filing.loader import Loader
from ui.state.document import Document
from ui.state.store import Store
from ui.state.worker import Worker
from ui.teaching.assigning import ask_roster
from ui.teaching.class_files import write_edits
from ui.teaching.courses import grade_folder
from ui.teaching.gradebook import editing
from ui.teaching.gradebook.workbook import SUFFIX, write_gradebook
from ui.theme import BODY, STRONG
from ui.widgets.activity import Activity
from ui.widgets.canvas import Canvas
from ui.widgets.controls import button, label
from ui.widgets.panel import Painted, column, explain, row
from ui.wording import gradebook as words

BAR = 26
NARROWEST_COLUMN, WIDEST_COLUMN = 10, 32  # in characters


def choose_folder(window: QWidget, document: Document, loader: Loader) -> None:
    """The lessons of the open work are known, beside the built-in ones."""

    def mark(name: str) -> None:
        known = [unit for each in document.everything for unit in units_in(Work(each.results, each.scenes))]
        loader.run(
            partial(grade_folder, Path(name), known),
            lambda book: GradebookDialog(window, document.store, book, Path(name), known).open(),
        )

    dialog = QFileDialog(window, tr("Choose the folder of hand-ins"))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(mark)
    dialog.open()


class MistakeBars(Painted):
    """Each bar shows the share of the class that holds a misconception, with those students beside it."""

    def __init__(self, store: Store, book: Gradebook) -> None:
        super().__init__(store)
        self._class = len(book.students)
        self._bars = [(str(book.mistake_names[each]), count, words.holders(book, each)) for each, count in book.held]
        self.setObjectName("misconceptions")
        self.setAccessibleName("; ".join(f"{name}: {count} ({who})" for name, count, who in self._bars))
        height = BAR * max(len(self._bars), 1) + 10
        self.wish(480, height, least=(300, height))

    def event(self, event: QEvent) -> bool:
        """A long name, or a long list of students, is cut short."""
        if isinstance(event, QHelpEvent):
            index = int((event.pos().y() / self.store.theme.scale - 5) // BAR)
            explain(self, "{0}: {2}".format(*self._bars[index]) if 0 <= index < len(self._bars) else "")
        return super().event(event)

    def draw(self, canvas: Canvas, results: Results) -> None:
        left, room = canvas.width * 0.36, canvas.width * 0.18
        if not self._bars:
            canvas.text(10, 18, tr("No first answer was wrong."), "muted")
        for index, (name, count, who) in enumerate(self._bars):
            y, end = 18 + index * BAR, left + room
            canvas.text(10, y, name, room=left - 20)
            canvas.box(QRectF(left, y - 7, room, 14), canvas.theme.tint("tn", 0.2), 3)
            canvas.box(QRectF(left, y - 7, room * count / self._class, 14), "ink", 3)
            share = tr("{count} of {students}", count=count, students=self._class)
            canvas.text(end + 8, y, share, "ink", BODY, STRONG, room=80)
            canvas.text(end + 92, y, who, "muted", room=canvas.width - end - 102)


class SheetTable(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)

    def show_sheet(self, sheet: words.Sheet) -> None:
        self.setAccessibleName(sheet.title)
        self.setRowCount(0)
        self.setColumnCount(0)
        self.setRowCount(len(sheet.rows))
        self.setColumnCount(len(sheet.columns))
        self.setHorizontalHeaderLabels([fill(each, 24, max_lines=3, placeholder="…") for each in sheet.columns])
        with QSignalBlocker(self.model()):  # or each cell would have its row measured again
            for at, cells in enumerate(sheet.rows):
                for place, cell in enumerate(cells):
                    self.setItem(at, place, QTableWidgetItem(words.shown(cell)))
        widest = WIDEST_COLUMN * self.fontMetrics().averageCharWidth()
        for place in range(self.columnCount()):
            self.resizeColumnToContents(place)
            self.setColumnWidth(place, min(self.columnWidth(place), widest) + 8)

    def bring_remarks_forward(self) -> None:
        """Put the last column beside the names if it says anything, since it would be out of sight."""
        last = self.columnCount() - 1
        if any(item.text() for at in range(self.rowCount()) if (item := self.item(at, last))):
            self.horizontalHeader().moveSection(last, 1)


class FittedTable(SheetTable):
    """Its widest columns wrap their text further, so that the last column stays in sight."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._wanted: list[int] = []

    def show_sheet(self, sheet: words.Sheet) -> None:
        self.horizontalHeader().setStretchLastSection(False)  # or the last column would not show what it needs
        super().show_sheet(sheet)
        self._wanted = [self.columnWidth(place) for place in range(self.columnCount())]
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        header, letter = self.horizontalHeader(), self.fontMetrics().averageCharWidth()
        room = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        least = [header.sectionSizeHint(place) for place in range(len(self._wanted))]
        for most in range(WIDEST_COLUMN + 1, NARROWEST_COLUMN - 1, -1):
            widths = [max(title, min(width, most * letter)) for title, width in zip(least, self._wanted, strict=True)]
            if sum(widths) <= room:
                break
        header.setStretchLastSection(False)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
        header.setStretchLastSection(True)


class GradebookDialog(Dialog):
    """Each of the teacher's edits is written to the folder at once, and the folder is then marked again."""

    def __init__(self, parent: QWidget, store: Store, book: Gradebook, folder: Path, known: list[Unit]) -> None:
        super().__init__(parent, tr("Gradebook"))
        self._store, self._book, self._folder, self._known = store, book, folder, known
        self._said, self._summary = label(words.caution(), wrap=True), label(role="title", wrap=True)
        self._worker, self._is_marking = Worker(self), False
        export = button(tr("Export for Moodle or Canvas…"), partial(self._choose, tr("CSV"), "marks.csv"))
        save = button(tr("Save as a workbook…"), partial(self._choose, tr("Workbooks"), f"grades{SUFFIX}"), "primary")
        self._tables = {name: SheetTable(name) for name in ("grades", "questions", "changes", "files")}
        self._grades, self._answers = self._tables["grades"], FittedTable("answers")
        self._bars, self._tabs, self._pages = QScrollArea(), QTabBar(), QStackedLayout()
        self._bars.setWidgetResizable(True)
        self._tabs.setObjectName("gradebook_tabs")
        self._tabs.setAccessibleName(tr("Tabs"))
        self._tabs.setDrawBase(False)
        self._tabs.setExpanding(False)
        for title, page in (
            (tr("What the class gets wrong"), self._bars),
            (tr("Questions"), self._tables["questions"]),
            (tr("A student's answers"), self._answers),
            (tr("Changes"), self._tables["changes"]),
            (tr("Files"), self._tables["files"]),
        ):
            self._tabs.addTab(title)
            self._pages.addWidget(page)
        self._tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self._grades.itemSelectionChanged.connect(self._show_student)
        self._grades.itemClicked.connect(self._show_student)
        self._answers.itemSelectionChanged.connect(self._enable)
        self._answers.itemActivated.connect(self._override)
        self._list = button(tr("Class list…"), self._ask_roster, "small")
        self._merge = button(tr("Merge…"), partial(self._ask, editing.ask_merge), "small")
        self._split = button(tr("Split…"), partial(self._ask, editing.ask_split), "small")
        self._give = button(tr("Give a mark…"), self._override, "small", tr("Click a student, and then one answer."))
        self._outputs = export, save
        hint = label(tr("Click a student to see their answers."))
        self.fill(
            row((self._summary, 1), hint, self._list, self._merge, self._split, self._give, gap=6),
            (self._grades, 2),
            (column(self._tabs, (self._pages, 1), gap=4), 3),
            row((self._said, 1), Activity(self._worker), button(tr("Close"), self.reject), export, save),
        )
        self.size_within_parent(1280, 680)
        self._show_book(book)
        if words.files_to_look_at(book):
            self._tabs.setCurrentIndex(self._pages.indexOf(self._tables["files"]))
        elif self._tables["changes"].rowCount():
            self._tabs.setCurrentIndex(self._pages.indexOf(self._tables["changes"]))

    @property
    def _student(self) -> GradedStudent | None:
        return next((self._book.students[each.row()] for each in self._grades.selectionModel().selectedRows()), None)

    @property
    def _mark(self) -> Mark | None:
        marks = words.marks_in_order(self._book, self._student) if self._student else []
        rows = (each.row() for each in self._answers.selectionModel().selectedRows())
        return next((marks[at][1] for at in rows if at < len(marks) and marks[at][1].worth), None)

    def _show_book(self, book: Gradebook) -> None:
        chosen = self._student
        self._grades.clearSelection()
        self._book = book
        self._summary.setText(words.summary(book))
        if earlier := self._bars.widget():
            earlier.hide()  # so that it stops following the store before it is deleted
        self._bars.setWidget(MistakeBars(self._store, book))
        for sheet in (words.grades, words.questions, words.changes, words.files):
            self._tables[sheet.__name__].show_sheet(sheet(book))
        self._grades.bring_remarks_forward()
        self._answers.show_sheet(words.answers(book, book.students[:1]))
        if chosen and chosen.name in (names := [student.name for student in book.students]):
            self._grades.selectRow(names.index(chosen.name))
        self._enable()

    def _enable(self) -> None:
        student, is_free = self._student, not self._is_marking
        for each in (self._list, *self._outputs):
            each.setEnabled(is_free)
        self._merge.setEnabled(is_free and bool(student and student.files) and len(self._book.students) > 1)
        self._split.setEnabled(is_free and student is not None and len(student.files) > 1)
        self._give.setEnabled(is_free and self._mark is not None)

    def _show_student(self) -> None:
        if self._student:
            self._answers.show_sheet(words.answers(self._book, [self._student]))
            self._tabs.setCurrentIndex(self._pages.indexOf(self._answers))
            marks = words.marks_in_order(self._book, self._student)
            if waiting := [at for at, (_, mark) in enumerate(marks) if mark.waits]:
                self._answers.selectRow(waiting[0])
        self._enable()

    def _ask_roster(self) -> None:
        ask_roster(self, self._book.roster, lambda roster: self._keep(replace(self._book.edits, roster=roster)))

    def _ask(self, question: Callable[[QWidget, Gradebook, GradedStudent, editing.Keep], None]) -> None:
        if self._student:
            question(self, self._book, self._student, self._keep)

    def _override(self) -> None:
        if self._give.isEnabled() and self._student and self._mark:
            asked = self._answers.item(self._answers.currentRow(), words.QUESTION_COLUMN)
            editing.ask_mark(self, self._book, self._student, self._mark, asked.text() if asked else "", self._keep)

    def _keep(self, edits: Edits) -> None:
        def marked(book: Gradebook | None) -> None:
            self._is_marking = False
            self._show_book(book or replace(self._book, edits=edits))

        def refused(error: InputError) -> None:
            self._said.setText(error.text.written("window"))
            marked(None)

        try:
            write_edits(self._folder, edits)
        except InputError as error:
            self._said.setText(error.text.written("window"))
            return
        self._is_marking = True
        self._enable()
        self._worker.start(partial(grade_folder, self._folder, self._known), marked, refused)

    def _choose(self, kind: str, name: str) -> None:
        choose_target(self, {kind: Path(name).suffix}, self._folder.parent / name, self._save)

    def _save(self, path: Path) -> None:
        self._worker.start(
            partial(write_gradebook, path, self._book),
            lambda _: self._said.setText(
                paragraph(tr("Wrote {path}.", path=path), words.left_out(self._book, path.suffix))
            ),
            lambda error: self._said.setText(error.text.written("window")),
        )

    def done(self, code: int) -> None:
        self._worker.stop()
        super().done(code)
